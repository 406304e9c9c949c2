"""The moves that a kind of move can be, from its annotations."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, combinations, product
from math import prod
from typing import Any, NamedTuple

from msgspec import NODEFAULT, Struct
from msgspec.structs import astuple, replace

from kit.core.rulings import Ruling, rulings_of
from kit.core.seats import State

MOST_MOVES = 2000
"""Of one kind. Past this, only some of a field's values are tried."""
MOST_IN_A_HAND = 9
ANY_TEXT = "…", ("…",)
"""If the rules allow one of these, a field takes whatever is typed."""
_SOME_NUMBERS = (*range(41), 50, 100, 500, 1000)


class Tried(NamedTuple):
    """The values that are tried for a field. Unless they are `whole`, it can take others too."""

    values: list[Any]
    whole: bool
    thinned: bool = False


def _within(value: object) -> Iterator[object]:
    """The value and all that it holds, in an order that is the same in every process."""
    yield value
    if isinstance(value, set | frozenset):
        yield from _within(sorted(value, key=repr))
    elif isinstance(value, Struct | dict | list | tuple):
        parts = astuple(value) if isinstance(value, Struct) else value
        for each in chain(*parts.items()) if isinstance(parts, dict) else parts:
            yield from _within(each)


def texts_in(value: object) -> Iterator[str]:
    return (each for each in _within(value) if isinstance(each, str))


def _handfuls_in(view: object) -> Iterator[tuple[str, ...]]:
    """Every choice of texts from one short list, the fewest first."""
    lists = (each for each in _within(view) if isinstance(each, list | tuple))
    hands = [each for each in lists if len(each) <= MOST_IN_A_HAND and all(isinstance(it, str) for it in each)]
    return (some for size in range(MOST_IN_A_HAND + 1) for hand in hands for some in combinations(hand, size))


def _tried(field: Ruling, state: State, view: object) -> Tried:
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
    # Text often names what is in sight, such as cards in the hand.
    if field.is_text:
        return Tried([*dict.fromkeys([*filter(field.takes, ["…", *usual, *texts_in(view)]), *named])], False)
    if field.is_list and field.takes(("…",)):
        return Tried([*dict.fromkeys([("…",), *filter(field.takes, _handfuls_in(view))])], False)
    return Tried(usual or [*named, *filter(field.takes, [1.0, ()])][:1], False)


def tried(kind: type, state: State, view: object, most: int = MOST_MOVES) -> dict[str, Tried]:
    """For each of a kind of move's fields, by name."""
    found = {name: _tried(field, state, view) for name, field in rulings_of(kind).items()}
    while prod(len(each.values) for each in found.values()) > most:
        several = (name for name, each in found.items() if each.values[1:])
        widest = max(several, key=lambda name: (not found[name].whole, len(found[name].values)))
        found[widest] = Tried(found[widest].values[::2], False, True)
    return found


def every_move(kind: type, state: State, view: object, most: int = MOST_MOVES) -> Iterator[Any]:
    """Whether or not they are legal."""
    fields = tried(kind, state, view, most)
    return (kind(**dict(zip(fields, each, strict=True))) for each in product(*(it.values for it in fields.values())))


@cache
def _plain_texts(kind: type) -> list[tuple[str, list[Any]]]:
    found = []
    for name, field in rulings_of(kind).items():
        if (field.is_text or field.is_list) and not field.names_seats:
            usual = [field.default] if field.is_text and field.default is not NODEFAULT else []
            found.append((name, [*usual, *filter(field.takes, ANY_TEXT)]))
    return found


def plainer(move: Any) -> Iterator[Any]:
    """The move with one text put back to its default, or to a mere "…"."""
    for name, plain in _plain_texts(type(move)):  # type: ignore[arg-type]
        for value in plain:
            if value == getattr(move, name):
                break
            yield replace(move, **{name: value})
