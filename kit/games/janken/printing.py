"""Sheets to print, with a box to tick off for every trait, level and point of Willpower."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from kit.core import BadInput
from kit.core.html import Html, h
from kit.files import html_page
from kit.games.janken.rules.sheets import CATEGORIES, Character
from kit.games.janken.rules.state import State
from kit.table import Seat

STYLE = """
article { margin-bottom: 3rem; }
article + article { break-before: page; }
article div { display: grid; grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr)); gap: 0 1.5rem; }
ul { list-style: none; margin: 0; padding: 0; }
li { display: flex; justify-content: space-between; gap: 1em; padding: .2em 0; border-bottom: 1px solid var(--line); }
"""


def printable(characters: Iterable[Character]) -> str:
    """The text of an HTML file that prints one character sheet to a page.

    >>> html = janken.printable([janken.Character("Mara", physical=("Lithe",))])

    `characters` is a list such as `read_characters` returns.
    """
    characters = list(characters) if isinstance(characters, Iterable) else [characters]
    if not characters or not all(isinstance(character, Character) for character in characters):
        raise BadInput("Give a list of characters, such as read_characters returns.")
    return html_page("Character sheets", "\n".join(map(_sheet, characters)), style=STYLE)


def page(seat: Seat, view: State) -> Html:
    return _sheet(replace(view.sheets[seat.key or ""].character, name=seat.name))


def _sheet(character: Character) -> Html:
    lists = [
        _boxes(f"{category.title()} ({len(character.traits(category))})", Counter(character.traits(category)))
        for category in CATEGORIES
    ]
    lists += _boxes("Abilities", character.abilities), _boxes("Willpower", {"Points": character.willpower})
    if character.negative:
        lists.append(_boxes("Negative traits", dict.fromkeys(character.negative, 0)))
    return h("article", h("h1", character.name or "Character"), h("div", lists))


def _boxes(heading: str, counts: Mapping[str, int]) -> Html:
    rows = (h("li", h("span", name), h("span", "☐ " * count)) for name, count in counts.items())
    return h("section", h("h2", heading), h("ul", rows))
