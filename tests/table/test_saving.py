import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from kit import SaveError, Table
from kit.games import tqb
from kit.pages.saved import SavedTables
from kit.table import Note
from kit.table.shelf import Shelf
from kit.widgets import RewardSequencer

WRITER = """
import sys
from kit import Table
from kit.table import Note
table = Table.open(sys.argv[1])
for n in range(int(sys.argv[3])):
    table.gm.play(Note(f"{sys.argv[2]}-{n}"))
    sys.stdout.write(f"{sys.argv[2]}-{n}\\n")
    sys.stdout.flush()
"""


@pytest.fixture
def path(tmp_path):
    with Table(tqb.Game(), ["Alex", "Betty"], path=tmp_path / "friday #1?.table") as table:
        table["Alex"].play(tqb.Announce("I leap"))
        return table.path


def writer(path, name, moves):
    return subprocess.Popen([sys.executable, "-c", WRITER, path, name, str(moves)], stdout=subprocess.PIPE, text=True)


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def test_the_one_file_is_the_whole_game_even_while_it_is_open(path, tmp_path):
    table = Table.open(path)
    table["Betty"].play(tqb.Reward(5))
    assert list(tmp_path.iterdir()) == [path]
    assert Table.open(shutil.copy(path, tmp_path / "copy.table")).state.pools["Betty"] == 15


def test_many_writers_lose_and_duplicate_nothing(path):
    writers = [writer(path, name, 30) for name in "abcde"]
    told = [line for each in writers for line in each.communicate()[0].split()]
    assert len(told) == 150
    assert sorted(entry.text for entry in Table.open(path).log[1:]) == sorted(told)


def test_writers_killed_mid_move_lose_nothing_acknowledged(path):
    rng, told = random.Random(1), []
    for turn in range(6):
        writers = [writer(path, f"{turn}{name}", 10**6) for name in "ab"]
        while len(Table.open(path).log) < len(told) + 30:
            assert all(each.poll() is None for each in writers)
            time.sleep(0.02)
        time.sleep(rng.random() / 50)
        for each in writers:
            each.kill()
        told += [line for each in writers for line in each.communicate()[0].split()]
        logged = [turn.entry.text for turn in Table.open(path).history()]
        assert len(set(logged)) == len(logged)
        assert set(told) <= set(logged)
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


def test_a_writer_that_dies_with_half_a_move_on_disk_leaves_no_trace(path):
    dying = """
import os, sys
from kit import Table
from kit.table import Note
table = Table.open(sys.argv[1])
table._store.rows("PRAGMA cache_spill = 1")
with table.together():
    for n in range(200):
        table.gm.play(Note("x" * 900))
    os._exit(1)
"""
    before = path.read_bytes()
    subprocess.run([sys.executable, "-c", dying, path], check=False)
    assert path.read_bytes() != before
    assert len(Table.open(path).log) == 1


def cut(keep):
    return lambda path: path.write_bytes(path.read_bytes()[:keep])


def other_database(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE log (x)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (cut(0), "not a play kit table"),
        (cut(50), "not a play kit table|cut short"),
        (cut(5000), "cut short"),
        (cut(-1), "cut short"),
        (lambda path: path.write_text("Name,Dice\n" * 99), "not a play kit table"),
        (other_database, "not a play kit table"),
        (lambda path: sql(path, "PRAGMA user_version = 4"), "newer kit"),
        (lambda path: sql(path, "UPDATE positions SET position = '{'"), "damaged"),
        (lambda path: sql(path, "DELETE FROM log"), "damaged"),
        (lambda path: sql(path, "UPDATE about SET value = 'os.path' WHERE name = 'game'"), "a game of “os.path”"),
    ],
)
def test_a_file_that_cannot_be_opened_is_named_and_left_untouched(path, spoil, message):
    spoil(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(SaveError, match=message):
        Table.open(path)
    listed = SavedTables(Shelf(path.parent))
    assert listed.tables[0].problem or "It needs the game “os.path”" in listed.control("list").html
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_a_full_disk_refuses_the_move_and_play_goes_on_when_there_is_room(path):
    table = Table.open(path)
    table._store.rows("PRAGMA max_page_count = 1")
    with pytest.raises(SaveError, match="disk is full"):
        for _ in range(50):
            before = path.read_bytes(), len(table.log)
            table.gm.play(Note("x" * 1000))
    assert (path.read_bytes(), len(table.log)) == before
    table._store.rows("PRAGMA max_page_count = 1000")
    assert table["Betty"].play(tqb.Pass()).number == before[1] + 1


def test_a_read_only_folder_can_be_read_and_refuses_moves(tmp_path):
    script = """
import os, tempfile
from kit import SaveError, Table
from kit.games import tqb
with tempfile.TemporaryDirectory() as folder:
    Table(tqb.Game(), ["Al", "Bo"], path=f"{folder}/t.table").close()
    os.chmod(folder, 0o555)
    me = os.geteuid()
    os.seteuid(me or 65534)  # Permissions do not bind root.
    table = Table.open(f"{folder}/t.table")
    for act in lambda: table["Al"].play(tqb.Announce()), lambda: Table(tqb.Game(), "Al Bo".split(), path=f"{folder}/u"):
        try:
            act()
        except SaveError as error:
            print(error)
    print(len(table.log), os.listdir(folder))
    os.seteuid(me)
"""
    said = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert "is read-only" in said[0]
    assert "Permission denied" in said[1]
    assert said[2] == "0 ['t.table']"


def test_a_deleted_table_says_so_instead_of_saving_into_nothing(path):
    table = Table.open(path)
    path.unlink()
    with pytest.raises(SaveError, match="moved or deleted"):
        table["Betty"].play(tqb.Pass())


def test_a_table_deleted_under_sqlite_is_not_taken_for_a_read_only_one(path):
    store = Table.open(path)._store

    def write():
        path.unlink()
        store.db.execute("DELETE FROM log")

    with pytest.raises(SaveError, match="moved or deleted"), store.plain_errors():
        write()


def test_a_page_left_on_a_deleted_table_cannot_spoil_its_namesake(path):
    old = Table.open(path)
    panel = RewardSequencer(old)
    path.unlink()
    new = Table(tqb.Game(), ["Al", "Bo"], path=path)
    with new.together():
        new.gm.play(Note("Mine."))
        old.poll()
        assert path.with_name(f"{path.name}-journal").exists()
    assert "has been moved or deleted" in panel._heading.html
    assert Table.open(path).log[-1].text == "Mine."


def test_a_new_table_never_overwrites_and_a_missing_one_is_not_made(path):
    with pytest.raises(FileExistsError, match=r"Table\.open"):
        Table(tqb.Game(), ["Al", "Bo"], path=path)
    with pytest.raises(FileNotFoundError, match="no table at"):
        Table.open(path.with_name("other.table"))
    assert list(path.parent.iterdir()) == [path]


def test_changed_rules_open_only_with_their_game(tmp_path):
    class Nameless(tqb.Game):
        pass

    class Mine(tqb.Game):
        name = "my-tqb"

    Table(Nameless(), ["Al", "Bo"], path=tmp_path / "n.table")
    for game in None, tqb.Game():
        with pytest.raises(SaveError, match="tqb/Nameless"):
            Table.open(tmp_path / "n.table", game=game)
    assert Table.open(tmp_path / "n.table", game=Nameless).game == Nameless()
    Table(Mine(rescue=True), ["Al", "Bo"], path=tmp_path / "t.table")
    for game in None, tqb.Game():
        with pytest.raises(SaveError, match="my-tqb"):
            Table.open(tmp_path / "t.table", game=game)
    assert Table.open(tmp_path / "t.table", game=Mine()).game == Mine(rescue=True)


def test_a_token_opens_only_what_it_was_made_for(tmp_path):
    shelf = Shelf(tmp_path / "shelf")
    one, two = (shelf.start(tqb.Game(), ["Al", "Bo"], gm=None, title="../Zoë's night") for _ in range(2))
    assert [table.path.name for table in (one, two)] == ["tqb-zoe-s-night.table", "tqb-zoe-s-night-2.table"]
    secret = one.links.secret("join")
    assert shelf.admit(shelf.token(one, secret)).role == "join"
    assert shelf.admit(Shelf(shelf.folder).host_token).role == "host"
    for token in (
        "",
        ".",
        secret,
        shelf.token(two, secret),
        shelf.token(one, "é"),
        f"../shelf/{shelf.token(one, secret)}",
    ):
        assert shelf.admit(token) is None
    if os.name == "posix":
        assert (shelf.folder / "host.key").stat().st_mode & 0o077 == 0
