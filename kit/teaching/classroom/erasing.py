"""Erases names from a table for good: the one thing that rewrites its log."""

import re
import secrets
from collections.abc import Collection, Mapping
from itertools import chain, count
from typing import Any

import msgspec
from msgspec.structs import replace

from kit.core import Line, Player
from kit.table import changes
from kit.table.hosting import Note
from kit.table.log import Entry
from kit.table.seat import Seat
from kit.table.store import Store

ERASED = "The names are erased."

_SEATS = ["state", "seats"]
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


def erase_names(gm: Seat, keyed: Collection[str], called: str) -> None:
    """Renames everyone who ever sat here, bar the GM, to `called` and a number: in every row, and in the file's bytes.

    It suits a game whose own moves and narration hold no names. A key that was made from a name is replaced too, so
    `keyed` must name each field of the state, bar `seats`, that is a dict by seat.
    """
    table = gm.table
    store, places = table.store_to_rewrite(), [["bots"], *(["state", field] for field in keyed)]
    with table.together():
        # First: it checks the right to do this, and a new row is what makes every other page read the file afresh.
        last = gm.play(Note(ERASED)).number
        kept = next(seat for seat in table.seats if seat.gm)
        seating = _seating(store, last)
        ever = {(seat.key, seat.name): seat for seats in seating.values() for seat in seats}
        aliases = _aliases(list(ever.values()), kept, called)
        keys = {key: alias.key for key, alias in aliases.items()}

        def seated(number: int) -> list[Player]:
            return [replace(aliases[seat.key], gm=seat.gm) for seat in seating[number]]

        def rekeyed(path: list[Any], value: Any) -> Any:
            if path in places:
                return {keys[key]: each for key, each in value.items()}
            if path in ([], ["state"]):
                return {name: rekeyed([*path, name], each) for name, each in value.items()}
            return value

        def whole(number: int, seats: int) -> bytes:
            position = msgspec.json.decode(store.position(number))
            position = rekeyed([], {**position, "bots": table.position(number).bots})
            position["state"]["seats"] = seated(seats)
            return msgspec.json.encode(position)

        opening, now, before = whole(0, 0), whole(last, max(seating)), 0
        for number, change in enumerate(store.changes(last), 1):
            edits = []
            for path, *at, old, new in msgspec.json.decode(change):
                if path[:2] != _SEATS:
                    edits.append([_rekeyed_path(path, places, keys), *at, rekeyed(path, old), rekeyed(path, new)])
            if number in seating:
                pair = (msgspec.json.encode({"state": {"seats": seated(each)}}) for each in (before, number))
                edits, before = edits + msgspec.json.decode(changes.between(*pair)), number
            if (row := store.row(number)).number < last:
                entry, move = _retold(msgspec.json.decode(row.entry, type=Entry), row.move, aliases, kept)
                row = row._replace(seat=entry.seat, entry=_json(entry), move=move)
            store.rewrite(row, _json(edits))
        store.keep(opening=opening, now=now)
        for secret, role, seat in store.links():
            store.set_link(secret, role, keys.get(seat, seat))
        for name, text in {"keys": _json(sorted(keys.values())), "bots": "", "mistake": ""}.items():
            store.set_about(name, text)
    store.rebuild()


def _seating(store: Store, last: int) -> dict[int, list[Player]]:
    """The seats at the opening, and after each row that changed them."""
    position, found = msgspec.json.decode(store.position(0)), {}
    for number, change in enumerate(chain(["[]"], store.changes(last))):
        if (edits := [edit for edit in msgspec.json.decode(change) if edit[0][:2] == _SEATS]) or not number:
            changes.apply(position, edits)
            found[number] = msgspec.convert(position["state"]["seats"], list[Player])
    return found


def _rekeyed_path(path: list[Any], places: list[list[str]], keys: Mapping[str, str]) -> list[Any]:
    for place in places:
        if path[: (at := len(place))] == place and path[at:]:
            return [*place, keys[path[at]], *path[at + 1 :]]
    return path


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
