"""The manual's Pig and Liar's Dice, each one cell, played to the end on two phones with a bot."""

import re
import time

import pytest

from tests.browser.driving import (
    PATIENCE,
    PHONE,
    Server,
    access_faults,
    button,
    field,
    layout_faults,
    see,
    settle,
    tap,
    turn_to,
)
from tests.pages.own import ONE_CLASS, write_notebook


def start_with_a_bot(host):
    field(host, re.compile("^Names")).fill("Alex\nBetty\nCy")
    tap(host, "Start the table")
    see(host, "Whole log")
    turn_to(host, "Seats")
    tap(host, "Cy")
    tap(host, "Let a bot play")
    see(host, "A bot now plays for Cy")


def play_out(*pages):
    """Each page makes the first of these moves that it is offered, until all are offered a rematch."""
    deadline = time.monotonic() + 3 * PATIENCE
    while not all(button(page, "Rematch").count() for page in pages):
        assert time.monotonic() < deadline, "The game did not end."
        for page in pages:
            settle(page)
            offered = (button(page, it) for it in (re.compile("^I am"), "Shake", "Challenge", "Bid", "Hold", "Roll"))
            if first := next((each for each in offered if each.count()), None):
                first.evaluate_all("(all) => all[0]?.click()")
        pages[0].wait_for_timeout(100)
    for page in pages:
        see(page, re.compile(r"^(Alex|Betty|Cy) wins\.$"))
        assert layout_faults(page) == []


def report_and_lab(page):
    turn_to(page, "Report")
    see(page, "Spotlight")
    turn_to(page, "Lab")
    field(page, "Sessions").fill("6")
    tap(page, "Run the sessions")
    see(page, "Player 1 wins")
    see(page, "The bots move at random.")


@pytest.mark.parametrize("name", ONE_CLASS)
def test_on_two_phones(tmp_path, visit, name):
    write_notebook(tmp_path / "own" / f"{name}.ipynb", ONE_CLASS[name])
    with Server(tmp_path, "own") as server:
        start_with_a_bot(host := visit(f"{server.host(f'own/{name}')}&new=1"))
        turn_to(host, "Invite")
        phones = [visit(host.locator(".pk-address").inner_text(), PHONE) for _ in range(2)]
        for phone, player in zip(phones, ("Alex", "Betty"), strict=True):
            tap(phone, player)
            see(phone, "To play")
        assert access_faults(phones[0]) == []
        turn_to(phones[1], "Dice and notes")
        tap(phones[1], "d100")
        see(phones[0], "Betty rolls d100")
        turn_to(phones[1], "Play")
        play_out(*phones)
        tap(phones[0], "Rematch")
        see(phones[1], "Alex starts a rematch.")
        report_and_lab(host)
        assert "Traceback" not in server.output, server.output
