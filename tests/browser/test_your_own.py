"""A game's folder and a notebook from outside the checkout reach phones, and come back next week."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, Server, field, ready, see, tabs_of, tap, turn_to, typed_dice
from tests.pages.own import HOUSE_RULE, write_folder_game, write_notebook


def start_with_two_phones(server, visit, title):
    host = visit(server.address)
    host.get_by_role("link", name=f"Start a table of {title}").click()
    field(host, re.compile("^Names")).fill("Alex\nBetty")
    tap(host, "Start the table")
    turn_to(host, "Invite")
    phones = [visit(host.locator(".pk-address").inner_text(), PHONE) for _ in range(2)]
    for phone, name in zip(phones, ("Alex", "Betty"), strict=True):
        tap(phone, name)
    return host, *phones


@pytest.mark.long
def test_pig_from_a_folder_is_played_on_two_phones_across_a_restart(tmp_path, visit):
    write_folder_game(tmp_path / "games" / "pig")
    with Server(tmp_path, "games") as server:
        host, alex, betty = start_with_two_phones(server, visit, "Pig")
        typed_dice(alex, "5")
        see(betty, "Alex rolls 5.")
        server.stop()
        with alex.expect_navigation():
            server.start()
        tap(alex, "Hold 5")
        typed_dice(betty, "1")
        see(alex, "Betty rolls 1, and loses 0.")
        turn_to(alex, "Report")
        see(alex, "Scores over time")
        turn_to(betty, "Take away")
        with betty.expect_download() as arriving:
            tap(betty, "Sheet to print")
        assert "Your turns" in arriving.value.path().read_text("utf-8")

        host.goto(server.address)
        see(host, "bank your points before a 1 takes them")
        host.goto(server.host("lab"))
        tap(host, "Pig")
        field(host, "Question").select_option(label="What comes up in a session? (simulated)")
        see(host, "Rolls until 20 points are at risk.")
        host.goto(server.host("classroom"))
        expect(host.get_by_role("option", name="Pig: Four rolls")).to_be_attached()
        assert "Traceback" not in server.output


@pytest.mark.long
def test_a_house_rule_in_one_notebook_is_played_on_two_phones_across_a_restart(tmp_path, visit):
    (tmp_path / "faces.py").write_text("WINNING = (5, 6)")
    write_notebook(tmp_path / "mine.ipynb", *HOUSE_RULE)
    with Server(tmp_path, "mine.ipynb") as server:
        host, alex, betty = start_with_two_phones(server, visit, "Fives count")
        expect(alex.get_by_text("GM's notes")).to_have_count(0)
        assert "Lab" not in tabs_of(alex)
        typed_dice(alex, "5 1")
        see(betty, re.compile("Alex.*success"))
        turn_to(host, "Lab")
        see(host, "Rulings B: Fives")

        server.stop()
        (tmp_path / "faces.py").write_text("WINNING = (4, 6)")
        with betty.expect_navigation():
            server.start()
        typed_dice(betty, "4 1")
        see(alex, re.compile("Betty.*success"))
        host.goto(server.address)
        ready(host).get_by_role("link", name="Resume").click()
        turn_to(host, "Report")
        see(host, "2 moves")

        (tmp_path / "faces.py").write_text("WINNING = 1 / 0")
        for page in host, alex:
            page.reload()
        see(host, "In cell 2 of mine.ipynb")
        see(host, "ZeroDivisionError")
        see(alex, "This page is not ready")
        assert "ZeroDivision" not in alex.content()
