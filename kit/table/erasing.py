"""Erases names from a table for good: the one thing that rewrites its log."""

import re
import secrets
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from kit.core import Line, Player
from kit.table.hosting import Note
from kit.table.log import Entry
from kit.table.positions import Position
from kit.table.seat import Seat
from kit.table.store import Row

ERASED = "The names are erased."

_OPAQUE = re.compile(r"[0-9a-f]{16}")
# These moves name people, or hold free text. Each becomes a note that says only what kind of thing happened.
_RETOLD = {
    "Join": "Someone joins the table.",
    "Leave": "Someone leaves the table.",
    "Rename": "Someone takes a new name.",
    "Reorder": "The seating changes.",
    "MakeGM": "The GM's role is handed on.",
    "Release": "A seat is released.",
    "SeatBots": "The seats that bots play have changed.",
    "Note": "A note was erased.",
    "StartEvening": "A new evening begins.",
}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def erase_names(gm: Seat, rekeyed: Callable[[Any, Mapping[str, str]], Any], called: str) -> None:
    """Renames everyone who ever sat here, bar the GM, to `called` and a number: in every row, and in the file's bytes.

    It suits a game whose own moves and narration hold no names. A key that was made from a name is replaced too, so
    `rekeyed` must give a state with each of its keys, outside `seats`, looked up in a mapping.
    """
    table = gm.table
    store = table._store
    with table.together():
        # First: it checks the right to do this, and a new row is what makes every other page read the file afresh.
        last = gm.play(Note(ERASED)).number
        kept = next(seat for seat in table.seats if seat.gm)
        ever = {(seat.key, seat.name): seat for each in store.positions(last) for seat in table._read(each).state.seats}
        aliases = _aliases(list(ever.values()), kept, called)
        keys = {key: alias.key for key, alias in aliases.items()}

        def retold(row: Row, position: bytes) -> tuple[Row, bytes]:
            game, state, bots = table._read(position)
            seats = tuple(replace(aliases[seat.key], gm=seat.gm) for seat in state.seats)
            if 0 < row.number < last:
                entry, move = _retold(msgspec.json.decode(row.entry, type=Entry), row.move, aliases, kept)
                row = row._replace(seat=entry.seat, entry=_json(entry), move=move)
            return row, Position(
                game, replace(rekeyed(state, keys), seats=seats), {keys[key]: bots[key] for key in bots}
            ).as_json()

        store.rewrite(retold)
        for secret, role, seat in store.links():
            store.set_link(secret, role, keys.get(seat, seat))
        store.set_about("bots", "")
        store.set_about("keys", _json(sorted(keys.values())))
    store.rebuild()


def _aliases(seats: list[Player], kept: Player, called: str) -> dict[str, Player]:
    """Who each key becomes. One that tells nothing stays, so that its holder's page goes on working."""
    names = {seat.name for seat in seats}
    labels = (label for number in count(1) if (label := f"{called} {number}").casefold() != kept.name.casefold())
    aliases = {kept.key: kept}
    for key in dict.fromkeys(seat.key for seat in seats if seat.key != kept.key):
        opaque = _OPAQUE.fullmatch(key) and key not in names
        aliases[key] = Player(next(labels), key=key if opaque else secrets.token_hex(8))
    return aliases


def _retold(entry: Entry, move: str, aliases: Mapping[str, Player], kept: Player) -> tuple[Entry, str]:
    ((kind, fields),) = msgspec.json.decode(move).items()
    who = aliases[entry.seat]
    if entry.undoes is not None:
        lines: tuple[Line, ...] = (Line(f"{who.name} undoes move {entry.undoes}."),)
    elif kind in _RETOLD and not entry.aside and fields.get("text") != ERASED:
        # An earlier erasure's notes are safe as they are.
        text = fields["text"] if fields.get("text") in _RETOLD.values() else _RETOLD[kind]
        lines, move = (Line(text),), _json({Note.__name__: Note(text)})
    else:
        lines = tuple(replace(line, to=line.to and tuple(aliases[key].key for key in line.to)) for line in entry.lines)
    helper = entry.helper if entry.bot or entry.helper in ("", kept.name) else "the GM"
    return replace(entry, seat=who.key, name=who.name, lines=lines, helper=helper), move
