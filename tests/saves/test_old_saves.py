"""Tables saved by released versions. They are never remade: a failure here is a broken promise."""

import gzip
import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from kit import Table
from kit.table import SeatBots
from tests.conformance.suite import some_legal_move

GAMES = ["tqb", "plotlights", "quiver", "upkeep", "janken", "classroom"]


def holds(new, old):
    """Whether everything that was saved is still there. Newer fields may stand beside it."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], each) for key, each in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("game", GAMES)
def test_format_1_opens_whole_and_plays_on(game, tmp_path):
    path = shutil.copy(Path(__file__).with_name("format-1") / f"{game}.table", tmp_path)
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT entry, rulings, state FROM log WHERE number > 0 ORDER BY number").fetchall()
    table = Table.open(path)
    assert (table.title, table.game.name, table["Zoë B"].key, len(table.log)) == ("Friday", game, "Zoë", len(rows))

    turns = list(table.history())
    assert len(turns) == len(rows) - 2
    for turn in turns:
        assert turn.move is not None
        for now, saved in zip((turn.entry, turn.game, turn.after), rows[turn.entry.number - 1], strict=True):
            assert holds(json.loads(msgspec.json.encode(now)), json.loads(saved))

    rng = random.Random(1)
    for _ in range(10):
        seat, move = some_legal_move(table, rng)
        seat.play(move)
    assert len(Table.open(path).log) == len(rows) + 10


def test_a_bot_in_a_table_of_format_2_keeps_its_seat_through_a_move_and_an_undo(tmp_path):
    path = shutil.copy(Path(__file__).with_name("format-2") / "tqb.table", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT OR REPLACE INTO about VALUES ('bots', ?)", ['{"Zoë":"generous"}'])
    table = Table.open(path)
    assert table.bots == {"Zoë": "generous"}
    table.gm.play(SeatBots({}))
    assert (table.bots, table._store.one("PRAGMA user_version")) == ({}, 3)
    table.undo(), table.undo()
    assert Table.open(path).bots == {"Zoë": "generous"}


@pytest.mark.parametrize("saved_as", ["format-2", "format-3"])
@pytest.mark.parametrize("game", GAMES)
def test_later_formats_open_whole_and_play_on(game, saved_as, tmp_path):
    """Each has beside it what it held when it was saved: every move that stands, with the state after it."""
    folder = Path(__file__).with_name(saved_as)
    table = Table.open(shutil.copy(folder / f"{game}.table", tmp_path))
    turns, saved = list(table.history()), json.loads(gzip.decompress((folder / f"{game}.json.gz").read_bytes()))
    assert holds(json.loads(msgspec.json.encode([(turn.entry, turn.move, turn.after) for turn in turns])), saved)
    assert (table.title, table.links.taken, table.state) == ("Friday", {"Zoë"}, turns[-1].after)
    seat, move = some_legal_move(table, random.Random(1))
    seat.play(move)
    for _ in range(len(turns) + 1):
        table.undo()
    assert table.state == turns[0].before
