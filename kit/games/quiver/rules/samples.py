"""The lists that a table picks from. Quiver's text has none: those in data/ are the kit's own."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kit.core.checks import ChecksKeywords
from kit.games.quiver.rules.sheet import Item

KINDS = ("items", "adversaries", "words", "bonds")


class Adversary(Struct, frozen=True, omit_defaults=True, metaclass=ChecksKeywords):
    """An enemy, for a fight or a duel.

    >>> quiver.Adversary(die=8, armor=2, health=12, name="Troll")
    Adversary(die=8, armor=2, health=12, name='Troll')

    `die` is the number of sides of its attack die: 4, 6, 8, 10 or 12. `armor` wears down as it is grazed, and it is out
    at 0 `health`.
    """

    die: int
    armor: int
    health: int
    name: str = "Adversary"


T = TypeVar("T", Item, Adversary, str)


def title_of(entry: Item | Adversary | str) -> str:
    return entry if isinstance(entry, str) else entry.name


def once_each(entries: Iterable[T]) -> tuple[T, ...]:
    """The first entry of each name."""
    kept: dict[str, T] = {}
    for entry in entries:
        kept.setdefault(title_of(entry).casefold(), entry)
    return tuple(kept.values())


class Lists(Struct, frozen=True, omit_defaults=True):
    """Entries that a table can pick from, as `AddLists` takes them.

    >>> quiver.Lists(items=(quiver.Item("Fiddle", use="instrument"),), words=("Ember",))
    Lists(...)

    `items` are `Item`s, `adversaries` are `Adversary`s, `words` are Words of Power and `bonds` are sentences.
    """

    items: tuple[Item, ...] = ()
    adversaries: tuple[Adversary, ...] = ()
    words: tuple[str, ...] = ()
    bonds: tuple[str, ...] = ()

    def over(self, others: "Lists", without: Collection[str] = ()) -> "Lists":
        """These entries, then those of `others` with other names, bar the kinds in `without`."""
        kinds = (getattr(self, kind) + (() if kind in without else getattr(others, kind)) for kind in KINDS)
        return Lists(*map(once_each, kinds))

    def to_pick(self, signature: bool) -> tuple[Item, ...]:
        """The signature items, or the starting ones. A list that has none of them offers every item instead."""
        return tuple(item for item in self.items if item.signature == signature) or self.items

    def without(self, names: Mapping[str, Collection[str]]) -> "Lists":
        """These entries, bar those that are named under their kind."""
        kept = {kind: tuple(it for it in getattr(self, kind) if title_of(it) not in names[kind]) for kind in names}
        return replace(self, **kept)


class Kit(Struct, frozen=True):
    """A signature item and five starting items that go well together."""

    name: str
    signature: str
    items: tuple[str, ...]


def data(name: str, kind: Any) -> Any:
    from pkgutil import get_data

    return msgspec.json.decode(get_data("kit.games.quiver", f"data/{name}.json") or b"", type=kind)


@cache
def sample_lists() -> Lists:
    lists: Lists = data("lists", Lists)
    return lists


@cache
def sample_kits() -> tuple[Kit, ...]:
    return tuple(data("kits", list[Kit]))
