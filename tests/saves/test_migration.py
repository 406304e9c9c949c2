"""A table of format 1 is migrated at its first write: all or nothing, whatever happens meanwhile."""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from kit import SaveError, Table
from kit.lab import report
from kit.table import Note
from kit.table.shelf import Shelf
from tests.saves.test_old_saves import GAMES


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def old(game, folder):
    folder.mkdir(exist_ok=True)
    return Path(shutil.copy(Path(__file__).with_name("format-1") / f"{game}.table", folder))


def everything(path):
    with Table.open(path) as table:
        return table.title, table.state, sorted(table._store.links()), list(table.log), list(table.history())


def long(game, folder, rows=300):
    """The same table, with many more notes in format 1."""
    path = old(game, folder)
    with closing(sqlite3.connect(path)) as db, db:
        for _ in range(rows):
            db.execute(
                """INSERT INTO log SELECT number + 1, number + 1, standing, NULL, seat, json_set(entry, '$.number',
                number + 1, '$.undoes', NULL), '{"Note":{"text":"x"}}', rulings, state
                FROM log ORDER BY number DESC LIMIT 1"""
            )
    return path


@pytest.mark.parametrize("game", GAMES)
def test_reading_changes_no_byte_and_the_first_write_keeps_everything(game, tmp_path):
    path = old(game, tmp_path)
    saved, (title, state, links, log, history) = path.read_bytes(), everything(path)
    table, shelf = Table.open(path), Shelf(tmp_path)
    assert (shelf.listing()[0].problem, bool(report(table).summary)) == ("", True)
    assert all(shelf.admit(Shelf.token(table, secret)) for secret, _, _ in links)
    with pytest.raises(ValueError, match="blank"):
        table.gm.play(Note(""))
    assert path.read_bytes() == saved

    table.gm.play(Note("Migrated."))
    now = everything(path)
    assert (sql(path, "PRAGMA user_version"), now[:3], now[3][:-1], now[4][:-1]) == (
        [(3,)],
        (title, state, links),
        log,
        history,
    )
    table.undo()
    for turn in reversed(history):
        table.undo()
        assert table.state == turn.before


@pytest.mark.parametrize("game", GAMES)
def test_a_migration_that_is_killed_at_random_leaves_one_format_or_the_other(game, tmp_path):
    # The writer counts SQLite's steps, and dies at the one that it is given. With a tiny cache, it has spilt by then.
    script = """import os, sys
from kit import Table
from kit.table import Note
table, steps = Table.open(sys.argv[1]), [0]
table._store.rows("PRAGMA cache_size = 1")
def step():
    steps[0] += 1
    if steps[0] == int(sys.argv[2]):
        os.kill(os.getpid(), 9)
table._store.db.set_progress_handler(step, 20)
table.gm.play(Note("Migrated."))
print(steps[0])"""
    original = long(game, tmp_path, 100)
    expected, rng, formats = everything(original), random.Random(game), set()

    def run(kill_at):
        path = Path(shutil.copy(original, tmp_path / f"{kill_at}.table"))
        return path, subprocess.run(
            [sys.executable, "-c", script, path, str(kill_at)], capture_output=True, check=False
        )

    steps = int(run(0)[1].stdout)
    for kill_at in (*rng.sample(range(1, steps - 1), 3), steps - 1):
        path, ended = run(kill_at)
        assert ended.returncode == -9
        found = everything(path)
        formats.add(saved := sql(path, "PRAGMA user_version")[0][0])
        assert (found[:3], found[4][: len(expected[4])]) == (expected[:3], expected[4])
        assert len(found[3]) == len(expected[3]) + (saved == 3)
        Table.open(path).gm.play(Note("And on."))
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    assert formats == {1, 3}


def test_a_full_disk_leaves_format_1_as_it_was_and_with_room_the_file_shrinks(tmp_path):
    path = long("janken", tmp_path)
    saved, table = path.read_bytes(), Table.open(path)
    table._store.rows("PRAGMA max_page_count = 1")
    with pytest.raises(SaveError, match="disk is full"):
        table.gm.play(Note("No room."))
    assert path.read_bytes() == saved
    table._store.rows("PRAGMA max_page_count = 100000")
    table.gm.play(Note("Room."))
    assert path.stat().st_size < len(saved) / 3


def test_others_that_have_the_file_open_play_on_and_the_older_kit_cannot_spoil_it(tmp_path):
    path = long("tqb", tmp_path)
    first, second, older = Table.open(path), Table.open(path), sqlite3.connect(path, isolation_level=None)
    history, reading = list(first.history()), second.history()
    begun = [next(reading)]
    older.execute("SELECT state FROM log").fetchall()
    script = "import sys, kit, kit.table as t; kit.Table.open(sys.argv[1]).gm.play(t.Note('At once.'))"
    racing = [subprocess.Popen([sys.executable, "-c", script, path]) for _ in range(3)]
    while any(each.poll() is None for each in racing):
        assert first.state == history[-1].after
        time.sleep(0.002)
    assert ([each.returncode for each in racing], [*begun, *reading]) == ([0] * 3, history)
    assert second.gm.play(Note("Last.")).number == history[-1].entry.number + 4
    with pytest.raises(sqlite3.OperationalError):
        older.execute("INSERT INTO log VALUES (9999, 0, 0, NULL, '', '{}', '{}', '{}', '{}')")
