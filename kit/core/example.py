"""Worked examples as data: tests, lessons and sample tables all replay the same ones."""

from typing import Any

from msgspec import Struct

from kit.core.game import Game, Move
from kit.core.seats import Player


class Beat(Struct, frozen=True):
    """One move of an `Example`: `seat` makes `move`, and `dice` are the faces that it rolls, if any.

    >>> Beat("Alex", tqb.Announce("I bar the door"))
    Beat(seat='Alex', move=Announce(action='I bar the door'), dice=None)
    """

    seat: str
    move: Move
    dice: tuple[int, ...] | None = None


class Example(Struct, frozen=True):
    """A scripted stretch of play, which `kit.table.replay` plays onto a new table.

    >>> Example("A first move", tqb.Game(), ("Alex", "Betty"), (Beat("Alex", tqb.Announce("I bar the door")),))
    Example(...)

    `game`, `players` and `gm` are as for a `Table`, and `beats` are the moves in order. `setup` is played before the
    first beat, and is not part of the story.
    """

    title: str
    game: Game[Any]
    players: tuple[str | Player, ...]
    beats: tuple[Beat, ...]
    gm: str | None = None
    setup: tuple[Beat, ...] = ()
