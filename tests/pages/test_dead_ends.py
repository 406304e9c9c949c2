"""Setting up, seats and saved tables: nothing is silently changed, and there is always a way on."""

import os
import shutil
from datetime import date

import pytest

from kit import Table
from kit.games import quiver, tqb
from kit.pages.invite import Invite
from kit.pages.saved import SavedTables
from kit.pages.seats import TableSettings
from kit.pages.setup import SetUp
from kit.table import Join, Leave, Note
from kit.table.shelf import Shelf
from kit.ui.component import agree
from kit.widgets import Dashboard, RewardSequencer


@pytest.fixture
def table():
    return Shelf().start(tqb.Game(), ["Alex", "Betty", "Charles"], gm="Charles", title="Friday")


def visit(monkeypatch, table, secret):
    monkeypatch.setenv("PLAYKIT_SERVED", "http://127.0.0.1:1")
    monkeypatch.setenv("QUERY_STRING", f"token={Shelf.token(table, secret)}")
    return Dashboard(RewardSequencer)


@pytest.mark.parametrize("game", [tqb.Game(), quiver.Game()], ids=repr)
def test_correcting_the_gms_name_keeps_them_picked_and_deleting_it_asks_again(game):
    started = []
    form = SetUp(game, Shelf(), started.append)
    form.names.enter("Alex\nCharels\nBetty")
    form.gm.enter("Charels")
    for typed in ("Char", "", "C", "Charles"):
        form.names.enter(f"Alex\n{typed}\nBetty")
    form.names.enter("Dee\nAlex\nCharles\nBetty")
    form.control("Start the table").click()
    assert started.pop().gm.name == "Charles"
    form.names.enter("Dee\nAlex\nBetty")
    form.control("Start the table").click()
    assert (started, form.message.endswith("pick the GM again.")) == ([], True)


def test_a_wrong_ruling_does_not_stop_a_rulings_file_from_mending_it():
    started = []
    form = SetUp(tqb.Game(), Shelf(), started.append)
    form.names.enter("Alex\nBetty")
    form.control("Rulings").heading.click()
    form.control("punish_limit").enter("0")
    form.control("Load a rulings file").heading.click()
    form.control("Start the table").click()
    assert form.message.startswith("The ruling punish_limit cannot be")
    form.control("rulings file").offer("game = tqb\npunish_limit = 3")
    form.control("rulings file").confirm.click()
    form.control("Start the table").click()
    assert started[0].game.punish_limit == 3


def test_a_released_link_stays_dead_and_its_undo_says_so(table):
    secret, settings = table.links.claim("Alex"), TableSettings(table)
    settings.control("seats").pick("Alex")
    settings.control("Release the seat").click()
    assert table.links.find(secret)
    agree(settings)
    assert table.undo().text.endswith("The old link stays dead: the phone rejoins by the table's code.")
    assert table.links.find(secret) is None


def test_a_browser_that_remembers_a_removed_seat_is_offered_the_names(table, monkeypatch):
    old = table.links.claim("Alex")
    table.gm.play(Leave("Alex"))
    table.gm.play(Join("Alex"))
    page = visit(monkeypatch, table, table.links.secret("join"))
    page._address.remembered = Shelf.token(table, old)
    page._body.children[0].control("names").pick("Alex #2")
    assert page.tabs.built["Play"].playing == "Alex #2"


def test_the_gms_link_takes_the_seat_when_it_is_opened_and_not_when_it_is_shown(table, monkeypatch):
    monkeypatch.setenv("PLAYKIT_SERVED", "http://127.0.0.1:1")
    invite = Invite(table)
    invite.whom.enter("seat")
    secret = table.links.offer("Charles")
    assert (table.links.taken, secret in invite.control("about").html) == (set(), True)
    assert visit(monkeypatch, table, secret).tabs.built["Play"].is_gm
    assert (table.links.taken, table.links.offer("Charles")) == ({"Charles"}, secret)


def test_a_page_plays_on_after_a_backup_is_copied_over_its_table(table, tmp_path):
    shutil.copy(table.path, tmp_path / "backup")
    panel = RewardSequencer(table)
    panel.control("Announce").click()
    panel.control("Pass").click()
    shutil.copy(tmp_path / "backup", table.path)
    table.poll()
    assert panel.message == "The table's file was replaced by an earlier copy. Play goes on from move 0."
    panel.control("Announce").click()
    assert [entry.text for entry in Table.open(table.path).log] == ["Alex announces an action."]


@pytest.mark.parametrize("moves", [0, 1])
def test_the_list_names_the_file_and_dates_a_table_by_its_play(table, moves):
    if moves:
        table.gm.play(Note("A move."))
    os.utime(table.path, (0, 0))
    assert Shelf().listing()[0].played.date() == date.today()
    assert "<code>tqb-friday.table</code>" in SavedTables(Shelf()).control("list").html


def test_the_form_for_a_new_name_opens_under_its_own_table(table):
    Shelf().start(tqb.Game(), ["Y", "Z"], gm=None, title="Other")
    saved = SavedTables(Shelf())
    first, last = saved.tables
    saved.control("list").pick(f"name {first.name}")
    assert (first.title in saved.control("list").html, last.title in saved.control("list").html) == (True, False)
