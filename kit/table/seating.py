"""Turns names and roster rows into checked seats."""

from collections.abc import Iterable, Sequence
from itertools import count, islice
from typing import Any

import msgspec
from msgspec.structs import replace

from kit.core import HOST, MOST_NAME, BadInput, Game, IllegalMove, Player, counted, listed, plain_text
from kit.core.checks import as_seen
from kit.core.words import quoted, suggest


def free_name(name: object, others: Iterable[Player]) -> str:
    """A tidy name that nobody else has."""
    tidy = plain_text(name, "A name", MOST_NAME)
    for other in others:
        if as_seen(other.name) == as_seen(tidy):
            raise IllegalMove(f"Two seats cannot both be called {quoted(tidy)}: add an initial to one.")
    return tidy


def seated(who: str | Player, others: Sequence[Player], retired: Iterable[str] = ()) -> Player:
    """A newcomer, with a key that no seat has had: their first name, unless they bring their own."""
    player = who if isinstance(who, Player) else Player(who)
    name = free_name(player.name, others)
    try:
        details = msgspec.convert(player.details, dict[str, str | int])
    except msgspec.ValidationError:
        raise BadInput(f"The details of {name} must be text or whole numbers.") from None
    for column, detail in details.items():
        if isinstance(detail, str):
            details[column] = plain_text(detail, f"The {column} of {name}", blank=True)
    taken = {HOST, *retired, *(other.key for other in others)}
    first = plain_text(player.key or name, "A key", MOST_NAME)
    key = next(key for key in (first if n == 1 else f"{first} #{n}" for n in count(1)) if key not in taken)
    return Player(name, bool(player.gm), details, key)


def check_seats(game: Game[Any], seats: Sequence[Player]) -> None:
    if len(seats) > game.most_seats:
        raise IllegalMove(f"{game.title} seats at most {game.most_seats}.")
    if len(seats) < game.least_seats:
        raise IllegalMove(f"{game.title} needs at least {counted(game.least_seats, 'seat')}.")
    gms = [seat.name for seat in seats if seat.gm]
    if len(gms) > 1:
        raise IllegalMove(f"A table has one GM, not {listed(gms)}.")
    if game.needs_gm and not gms:
        raise IllegalMove(f"{game.title} always has a GM: give the role to someone else first.")


def with_gm(seats: Iterable[Player], key: str) -> tuple[Player, ...]:
    return tuple(replace(seat, gm=seat.key == key) for seat in seats)


def first_seats(game: Game[Any], players: Iterable[str | Player], gm: str | None) -> tuple[Player, ...]:
    """The seats of a new table."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise BadInput('Give the players as a list of names, such as ["Alex", "Betty"].')
    seats: tuple[Player, ...] = ()
    for who in islice(players, game.most_seats + 1):
        seats += (seated(who, seats),)
    if gm is not None:
        keys = {seat.name: seat.key for seat in seats}
        name = plain_text(gm, "The GM's name", MOST_NAME)
        if name not in keys:
            raise BadInput(f"The GM {quoted(name)} must be one of the names given{suggest(name, keys)}")
        seats = with_gm(seats, keys[name])
    elif game.needs_gm and seats and not any(seat.gm for seat in seats):
        seats = with_gm(seats, seats[0].key)
    check_seats(game, seats)
    return seats
