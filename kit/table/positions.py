"""A position: all that a move can change at a table, and its form in the file."""

import re
from typing import Any, NamedTuple

import msgspec

from kit.core import Game
from kit.table.connection import SaveError
from kit.table.store import Store


class Position(NamedTuple):
    """`game` holds the rulings, and `bots` the policy of each seat that a bot plays, by key."""

    game: Game[Any]
    state: Any
    bots: dict[str, str]

    def as_json(self) -> bytes:
        return msgspec.json.encode({"rulings": self.game, "state": self.state, "bots": self.bots})


def read(store: Store, kind: type[Game[Any]], saved: bytes) -> Position:
    with store.sound():
        parts = msgspec.json.decode(saved, type=dict[str, msgspec.Raw])
        # Before format 3 the bots were kept beside the log.
        bots = msgspec.json.decode(parts.get("bots") or store.about("bots") or "{}", type=dict[str, str])
        try:
            game = msgspec.json.decode(parts["rulings"], type=kind)
            return Position(game, msgspec.json.decode(parts["state"], type=kind.state_type), bots)
        except msgspec.ValidationError as error:
            if kind.__module__.startswith("kit."):
                raise
            raise SaveError(f"{store.label} does not fit these rules as they now are. {_misfit(error)}") from None


def _misfit(error: msgspec.ValidationError) -> str:
    problem, _, where = str(error).partition(" - at ")
    if missing := re.search(r"required field `(.+)`", problem):
        return f"It was saved without the field {missing[1]}: give that field a default."
    return f"The field {where.strip('`$.')} was saved as another type ({problem}): put its type back, or rename it."
