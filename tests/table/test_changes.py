"""A move costs what it changed, and nothing is lost silently."""

import json
import os
import random
import shutil
import tracemalloc

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit import IllegalMove, SaveError, Table
from kit.files import FileError, log_json, save_log
from kit.games import janken, tqb
from kit.table import Note, changes
from kit.testing import some_legal_move
from kit.ui import Component
from kit.ui.download import Download

KEYS = st.sampled_from("abcde")
LEAVES = st.sampled_from([None, True, 1, 1.0, 0, "", "x" * 50, "y" * 50])
VALUES = st.recursive(LEAVES, lambda it: st.lists(it, max_size=6) | st.dictionaries(KEYS, it), max_leaves=20)


@pytest.fixture
def table(tmp_path):
    return Table(tqb.Game(), ["Alex", "Betty"], path=tmp_path / "a.table")


@settings(max_examples=400, deadline=None, derandomize=True)
@given(VALUES, VALUES)
def test_a_change_leads_there_and_back_to_the_byte(old, new):
    before, after = (msgspec.json.encode({"state": each}) for each in (old, new))
    document, change = msgspec.json.decode(before), changes.between(before, after)
    changes.apply(document, change)
    assert msgspec.json.encode(document) == after
    changes.apply(document, change, backwards=True)
    assert msgspec.json.encode(document) == before


def test_a_move_among_200_characters_costs_little(tmp_path):
    table, rng = Table(janken.Game(), [f"P{n}" for n in range(200)], path=tmp_path / "a.table"), random.Random(1)
    empty = table.path.stat().st_size
    with table.together():
        for _ in range(100):
            seat = table[rng.choice(table.waiting or table.state.keys)]
            seat.play(next(move for move in table.game.moves(table.state, seat.key) if not seat.check(move)))
    assert (table.path.stat().st_size - empty) / 100 < 3000


def test_a_copy_with_as_many_writes_is_not_mistaken_for_the_open_table(table, tmp_path):
    other = Table.open(shutil.copy(table.path, tmp_path / "b.table"))
    table["Alex"].play(tqb.Announce("Here"))
    assert table.state.action == "Here"
    other["Alex"].play(tqb.Announce("Away"))
    was = table.path.stat()
    shutil.copy(other.path, table.path)
    os.utime(table.path, ns=(was.st_atime_ns, was.st_mtime_ns))
    table["Betty"].play(tqb.Pass())
    again = Table.open(table.path)
    assert (again.state.action, again.log[0].text) == ("Away", "Alex announces: “Away”")


def test_a_refusal_within_an_inner_together_takes_back_all_of_that_and_no_more(table):
    with table.together():
        table.gm.play(Note("Outer."))
        with pytest.raises(IllegalMove), table.together():
            table["Alex"].play(tqb.Announce())
            table["Alex"].play(tqb.Announce())
        table.gm.play(Note("After."))
    assert ([entry.text for entry in table.log], table.state.phase) == (["Outer.", "After."], "announce")


def test_a_full_disk_that_is_caught_within_together_saves_none_of_it(table):
    table._store.rows("PRAGMA max_page_count = 1")
    with pytest.raises(SaveError, match="none of these moves"), table.together():
        table["Alex"].play(tqb.Announce())
        with pytest.raises(SaveError, match="disk is full"):
            for _ in range(50):
                table.gm.play(Note("x" * 1000))
    assert len(table.log) == 0


def test_an_export_that_does_not_fit_leaves_the_last_good_one(table, tmp_path, monkeypatch):
    good = save_log(table, tmp_path / "log.csv").read_bytes()
    table.gm.play(Note("More."))

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="no space left"):
        save_log(table, tmp_path / "log.csv")
    assert ((tmp_path / "log.csv").read_bytes(), len(list(tmp_path.iterdir()))) == (good, 2)


def test_exporting_a_log_four_times_as_long_takes_no_more_memory(table, tmp_path):
    peaks, rng = [], random.Random(1)
    for moves in 300, 900:
        with table.together():
            for _ in range(moves):
                seat, move = some_legal_move(table, rng)
                seat.play(move)
        tracemalloc.start()
        save_log(table, tmp_path / "log.json")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
    assert json.loads((tmp_path / "log.json").read_text("utf-8")) == json.loads(log_json(table))


def test_a_long_download_is_handed_over_a_slice_at_a_time_with_its_progress():
    download, sent = Download(Component(), "Log", "a.txt", lambda: ((n / 4, "x" * 300_000) for n in range(4))), []
    download.send = lambda message, buffers=(): sent.append((message.get("done"), sum(map(len, buffers))))
    for _ in range(3):
        download._received(download, {"ask": "1"}, [])
    assert sent == [(0.25, 600_000), (0.75, 600_000), (None, 0)]
