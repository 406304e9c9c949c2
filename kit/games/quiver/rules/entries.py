"""Checks on items, adversaries and lists, wherever they come from."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from kit.core import MOST_NAME, BadInput, IllegalMove, counted, listed, plain_text, whole_number
from kit.core.words import quoted, suggest
from kit.games.quiver.rules.moves import AddLists
from kit.games.quiver.rules.samples import KINDS, Adversary, Lists, once_each
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import DICE, NEEDED, Item

MOST_ARMOR = 20
MOST_HEALTH = 1000
MOST_STACK = 100
MOST_CHARGES = 20
MOST_SENTENCE = 300
MOST_LISTED = 500
"""Entries of one kind. A table saves its own lists with every move."""

NOUNS = {
    "items": ("item", ""),
    "adversaries": ("adversary", "adversaries"),
    "words": ("Word", ""),
    "bonds": ("bond", ""),
}

T = TypeVar("T", Item, Adversary)


def _bare(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold())).removesuffix("s")


_USES = {_bare(name): use for use, name in NEEDED.items()}


def attack_die(value: object, what: str) -> int:
    try:
        return DICE[DICE.index(whole_number(value, what, DICE[0], DICE[-1]))]
    except ValueError:
        raise BadInput(f"{what} must have {listed(DICE, 'or')} sides, not {quoted(value)}.") from None


def checked_item(item: Item) -> Item:
    """A tidy item. One that bears a name from the rules, such as Rations, serves that rule."""
    name = plain_text(item.name, "An item's name", MOST_NAME)
    whole_number(item.stacks, f"The stack of {name}", 1, MOST_STACK)
    whole_number(item.armor, f"The Armor of {name}", 0, MOST_ARMOR)
    whole_number(item.charges, f"The charges of {name}", 0, MOST_CHARGES)
    if item.die:
        attack_die(item.die, f"The die of {name}")
    use = item.use or _USES.get(_bare(name), "")
    if item.stacks > 1 and item.size != "normal":
        raise BadInput(f"{name} cannot both stack and be {item.size.capitalize()}: a stack takes one whole slot.")
    if item.stacks > 1 and (item.armor or item.charges or use in ("grimoire", "potion", "reagent")):
        raise BadInput(f"{name} cannot stack: each one keeps its own Armor, charges, Words or side effect.")
    origin = plain_text(item.origin, f"The origin of {name}", MOST_NAME, blank=True)
    effect = plain_text(item.effect, f"The effect of {name}", MOST_SENTENCE, blank=True)
    return replace(item, name=name, origin=origin, effect=effect, use=use)


def checked_adversary(adversary: Adversary) -> Adversary:
    name = plain_text(adversary.name, "An adversary's name", MOST_NAME)
    return Adversary(
        attack_die(adversary.die, f"The die of {name}"),
        whole_number(adversary.armor, f"The Armor of {name}", 0, MOST_ARMOR),
        whole_number(adversary.health, f"The health of {name}", 1, MOST_HEALTH),
        name,
    )


def checked_word(word: str) -> str:
    return plain_text(word, "A Word", MOST_NAME)


def checked_bond(sentence: str) -> str:
    return plain_text(sentence, "A bond", MOST_SENTENCE)


def looked_up(name: str, entries: Iterable[T], noun: str) -> T:
    by_name = {entry.name.casefold(): entry for entry in entries}
    if (entry := by_name.get(" ".join(name.split()).casefold())) is None:
        raise IllegalMove(f"There is no {noun} {quoted(name)}{suggest(name, (it.name for it in by_name.values()))}")
    return entry


def summary(lists: Lists) -> str:
    return listed(counted(len(entries), *NOUNS[kind]) for kind in KINDS if (entries := getattr(lists, kind)))


def add_lists(scene: Scene, move: AddLists) -> None:
    scene.only_gm("change the table's lists")
    new = Lists(
        once_each(map(checked_item, move.lists.items)),
        once_each(map(checked_adversary, move.lists.adversaries)),
        once_each(map(checked_word, move.lists.words)),
        once_each(map(checked_bond, move.lists.bonds)),
    )
    given = [kind for kind in KINDS if getattr(new, kind)]
    if not given:
        raise IllegalMove("Those lists are empty.")
    replaced = given if move.replace else []
    own = new.over(scene.state.own_lists, replaced)
    for kind in given:
        if len(getattr(own, kind)) > MOST_LISTED:
            raise IllegalMove(f"A table can list at most {counted(MOST_LISTED, *NOUNS[kind])} of its own.")
    scene.change(own_lists=own, replaced=tuple(sorted({*scene.state.replaced, *replaced})))
    scene.say(f"The table's lists {'are replaced with' if move.replace else 'gain'} {summary(new)}.")
