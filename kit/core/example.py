"""Worked examples as data: tests, lessons and sample tables all replay the same ones."""

from typing import Any

from msgspec import Struct

from kit.core.game import Game, Move
from kit.core.seats import Player


class Beat(Struct, frozen=True):
    """One move of an example, with the faces that its dice show."""

    seat: str
    move: Move
    dice: tuple[int, ...] | None = None


class Example(Struct, frozen=True):
    """A scripted stretch of play. `setup` is played before the first beat, and is not part of the story."""

    title: str
    game: Game[Any]
    players: tuple[str | Player, ...]
    beats: tuple[Beat, ...]
    gm: str | None = None
    setup: tuple[Beat, ...] = ()
