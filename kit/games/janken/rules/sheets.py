"""Characters, and the marks that a session leaves on their sheets."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from kit.core import MOST_NAME, BadInput, Player, plain_text, whole_number
from kit.core.checks import ChecksKeywords
from kit.core.words import quoted
from kit.games.janken.rules.lists import MOST_LEVEL, read_list, read_number, write_list

Category = Literal["physical", "mental", "social"]
CATEGORIES: tuple[Category, ...] = ("physical", "mental", "social")
FIELDS = (*CATEGORIES, "abilities", "willpower", "negative")

MOST_TRAITS = 200
"""Traits in one category, and different Abilities on one sheet."""
MOST_CHARACTERS = 2000
"""Characters in one file."""


class Character(Struct, frozen=True, omit_defaults=True, metaclass=ChecksKeywords):
    """A character at full strength.

    >>> mara = janken.Character("Mara", physical=("Quick", "Quick"), abilities={"Melee": 2}, willpower=3)
    >>> table = Table(janken.Game(), [mara.as_player(), janken.COMPUTER])

    `physical`, `mental` and `social` list the traits, and a trait held twice is listed twice. `abilities` gives each
    Ability's level, and `willpower` the points. `negative` lists the negative traits, which add to no count.
    """

    name: str = ""
    physical: tuple[str, ...] = ()
    mental: tuple[str, ...] = ()
    social: tuple[str, ...] = ()
    abilities: dict[str, int] = {}
    willpower: int = 0
    negative: tuple[str, ...] = ()

    def traits(self, category: Category) -> tuple[str, ...]:
        traits: tuple[str, ...] = getattr(self, category)
        return traits

    def as_player(self) -> Player:
        """A seat that brings this character, for `Table(...)` or `Join`."""
        return Player(self.name, details={**typed(self)})


def gathered(entries: Iterable[tuple[str, int]], what: str) -> dict[str, int]:
    """Tidy names with their totals. Spellings that differ only in case are one, written as it first was."""
    spellings: dict[str, str] = {}
    totals: dict[str, int] = {}
    for given, count in entries:
        name = plain_text(given, what, MOST_NAME)
        name = spellings.setdefault(name.casefold(), name)
        totals[name] = totals.get(name, 0) + count
    return {name: total for name, total in totals.items() if total}


def built(name: str, lists: Mapping[str, Iterable[tuple[str, int]]], willpower: int) -> Character:
    """A character within the kit's limits, from names and counts under each category, "abilities" and "negative"."""
    traits = []
    for category in CATEGORIES:
        counts = gathered(lists.get(category, ()), "A trait")
        if sum(counts.values()) > MOST_TRAITS:
            raise BadInput(f"A character can have at most {MOST_TRAITS} {category.title()} traits.")
        traits.append(tuple(Counter(counts).elements()))
    abilities = gathered(lists.get("abilities", ()), "An Ability")
    if len(abilities) > MOST_TRAITS:
        raise BadInput(f"A character can have at most {MOST_TRAITS} different Abilities.")
    for ability, level in abilities.items():
        whole_number(level, f"The level of {quoted(ability)}", 1, MOST_LEVEL)
    negative = tuple(gathered(lists.get("negative", ()), "A negative trait"))
    if len(negative) > MOST_TRAITS:
        raise BadInput(f"A character can have at most {MOST_TRAITS} negative traits.")
    physical, mental, social = traits
    willpower = whole_number(willpower, "Willpower", 0, MOST_LEVEL)
    return Character(name, physical, mental, social, abilities, willpower, negative)


def checked(character: Character) -> Character:
    """The character as a table keeps it: tidy, within limits, and nameless, since its seat has the name."""
    lists = {str(category): [(trait, 1) for trait in character.traits(category)] for category in CATEGORIES}
    lists["negative"] = [(trait, 1) for trait in character.negative]
    return built("", {**lists, "abilities": character.abilities.items()}, character.willpower)


def typed(character: Character) -> dict[str, str]:
    """Each line of the sheet as a player would type it. `from_typed` takes it back."""
    lines = {str(category): write_list(Counter(character.traits(category))) for category in CATEGORIES}
    lines |= {"abilities": write_list(character.abilities), "willpower": str(character.willpower)}
    return lines | ({"negative": write_list(dict.fromkeys(character.negative, 1))} if character.negative else {})


def from_typed(lines: Mapping[str, str | int]) -> Character:
    lists = {field: read_list(str(lines.get(field, ""))) for field in FIELDS if field != "willpower"}
    return built("", lists, read_number(str(lines.get("willpower", "")).strip() or "0", "Willpower"))


STARTER = Character(
    physical=("Quick", "Quick", "Steady", "Tough", "Nimble"),
    mental=("Alert", "Patient", "Shrewd", "Wily"),
    social=("Charming", "Earnest", "Witty"),
    abilities={"Brawl": 1, "Dodge": 1},
    willpower=2,
)
"""The kit's own character, held by any seat that has not brought or written one."""


class Sheet(Struct, frozen=True, omit_defaults=True):
    """A character, less what this session has cost: traits `lost`, Abilities `used` and Willpower spent."""

    character: Character
    lost: dict[Category, tuple[str, ...]] = {}
    used: dict[str, int] = {}
    willpower_spent: int = 0

    def traits(self, category: Category) -> tuple[str, ...]:
        """The traits still held."""
        held = self.character.traits(category)
        lost = self.lost.get(category)
        return tuple((Counter(held) - Counter(lost)).elements()) if lost else held

    def spare(self, category: Category, staked: Iterable[str]) -> tuple[str, ...]:
        """The traits still held, less those already bid."""
        held = self.traits(category)
        return tuple((Counter(held) - Counter(staked)).elements()) if staked else held

    def count(self, category: Category) -> int:
        return len(self.character.traits(category)) - len(self.lost.get(category, ()))

    @property
    def abilities(self) -> dict[str, int]:
        """The levels left of each Ability that has any."""
        return dict(Counter(self.character.abilities) - Counter(self.used))

    @property
    def willpower(self) -> int:
        """The Willpower left."""
        return self.character.willpower - self.willpower_spent

    def marked(self, category: Category, lost: Iterable[str]) -> Self:
        """With exactly these traits of the category struck out."""
        marks = {**self.lost, category: tuple(lost)}
        return replace(self, lost={each: traits for each, traits in marks.items() if traits})

    def losing(self, category: Category, trait: str) -> Self:
        return self.marked(category, (*self.lost.get(category, ()), trait))

    def using(self, ability: str, levels: int = 1) -> Self:
        used = {**self.used, ability: self.used.get(ability, 0) + levels}
        return replace(self, used={name: count for name, count in used.items() if count})

    def spending(self, willpower: int = 1) -> Self:
        return replace(self, willpower_spent=self.willpower_spent + willpower)

    def rewritten(self, character: Character) -> "Sheet":
        """Another character, keeping the marks that still fit it: editing a sheet does not refresh it."""
        sheet = Sheet(character, willpower_spent=min(self.willpower_spent, character.willpower))
        for category, lost in self.lost.items():
            for old in lost:
                if trait := spelt(old, sheet.traits(category)):
                    sheet = sheet.losing(category, trait)
        for old, levels in self.used.items():
            if ability := spelt(old, character.abilities):
                sheet = sheet.using(ability, min(levels, character.abilities[ability]))
        return sheet


def spelt(name: str, among: Iterable[str]) -> str | None:
    """`name` as the sheet spells it, whatever its case, if it is there."""
    wanted = " ".join(name.split()).casefold()
    return next((each for each in among if each.casefold() == wanted), None)
