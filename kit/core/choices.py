"""The moves that a kind of move can be, from its annotations."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any, NamedTuple

from msgspec import NODEFAULT

from kit.core.rulings import Ruling, rulings_of
from kit.core.seats import State

MOST_MOVES = 2000
"""Of one kind. Past this, only some of a field's values are tried."""
_SOME_NUMBERS = (*range(41), 50, 100, 500, 1000)


class Tried(NamedTuple):
    """The values that are tried for a field. Unless they are `whole`, it can take others too."""

    values: list[Any]
    whole: bool


def _tried(field: Ruling, state: State) -> Tried:
    usual, named = [] if field.default is NODEFAULT else [field.default], list(field.choices)
    if field.names_seats:
        if field.is_list:
            return Tried([(), *((key,) for key in state.keys), tuple(state.keys)], False)
        return Tried([*state.keys, *named], True)
    if not field.free:
        return Tried(named, True)
    if span := field.span:
        some = span if len(span) <= MOST_MOVES else [*span[:41], *span[:: len(span) // 40], span[-1]]
        return Tried([*dict.fromkeys([*some, *named])], some is span)
    if field.is_number:
        return Tried([*dict.fromkeys([*usual, *filter(field.takes, _SOME_NUMBERS), *named])], False)
    return Tried(usual or [*named, *filter(field.takes, ["…", 1.0, ()])][:1], False)


def tried(kind: type, state: State, most: int = MOST_MOVES) -> dict[str, Tried]:
    """For each of a kind of move's fields, by name."""
    found = {name: _tried(field, state) for name, field in rulings_of(kind).items()}
    while prod(len(each.values) for each in found.values()) > most:
        widest = max(found, key=lambda name: len(found[name].values))
        found[widest] = Tried(found[widest].values[::2], False)
    return found


def every_move(kind: type, state: State, most: int = MOST_MOVES) -> Iterator[Any]:
    """Whether or not they are legal."""
    fields = tried(kind, state, most)
    return (kind(**dict(zip(fields, each, strict=True))) for each in product(*(it.values for it in fields.values())))
