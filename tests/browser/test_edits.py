"""Rules that are edited while they are being played, and mistakes in them."""

import re

from playwright.sync_api import expect

from kit.games import tqb
from tests.browser.driving import PHONE, Server, overheard, see, tap, typed_dice
from tests.browser.test_your_own import start_with_two_phones
from tests.pages.own import write_folder_game, write_notebook


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_an_edit_to_a_served_game_reaches_both_open_phones(tmp_path, visit):
    write_folder_game(tmp_path / "pig")
    with Server(tmp_path, "pig") as server:
        host, alex, betty = start_with_two_phones(server, visit, "Pig")
        typed_dice(alex, "2")
        see(betty, "Bust 16.7%")
        edit(
            tmp_path / "pig" / "rules.py",
            '"bust" if face == 1 else',
            '"bust" if face <= 2 else "double" if face == 6 else',
        )
        edit(tmp_path / "pig" / "about.py", "Roll as often", "Throw as often")
        with alex.expect_navigation(), host.expect_navigation():
            betty.reload()
        for phone in alex, betty:
            see(phone, "The rules have been edited")
            see(phone, "Bust 33.3%")
            see(phone, "Double 16.7%")
        typed_dice(alex, "2")
        see(betty, "Alex rolls 2, and loses 2.")
        assert "Traceback" not in server.output

        edit(tmp_path / "pig" / "rules.py", "state.scores[seat] + state", "state.scores[seat] + stat")
        typed_dice(betty, "5")
        see(alex, "Betty rolls 5.")
        see(visit(server.address), "Throw as often")
        betty.reload()
        see(betty, "This page is not ready")
        see(host, re.compile("mistake in rules.py, line \\d+, in play: NameError"))
        assert "NameError" not in betty.content()


NOTEBOOK = """import ipywidgets
from kit.games import tqb
from kit.widgets import Chart, Dashboard, RewardSequencer

notes, count = ipywidgets.Textarea("The troll is a ruse"), ipywidgets.HTML("Nobody has moved")
chart = Chart("The ambush, as a chart", tqb.odds(3).chart())


def moved(entry):
    notes.value, count.value = "The troll is a friend", "Somebody has moved"
    print("The troll is listening", ipywidgets.Label("The troll is new").model_id)


display(notes, chart)"""
PAGE = """page = Dashboard({"Play": RewardSequencer, "Count": lambda seat: count})
page.table.on_move(moved)
page"""


def test_a_guest_is_sent_only_what_their_page_shows(tmp_path, visit):
    write_notebook(tmp_path / "mine.ipynb", NOTEBOOK, PAGE, "notes")
    with Server(tmp_path, "mine.ipynb") as server:
        table = server.table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
        table.remember("page", "own/mine.ipynb")
        host = visit(server.host("own/mine", table))
        alex, wire = overheard(visit, server.link(table, "seat", "Alex"), PHONE)
        tap(alex, "Announce")
        see(alex, "Betty decides")
        tap(alex, "Count")
        see(alex, "Somebody has moved")
        assert not re.search("troll|ambush", wire.text()) and "Somebody has moved" in wire.text()
        expect(host.locator("textarea").first).to_have_value(re.compile("troll"))
