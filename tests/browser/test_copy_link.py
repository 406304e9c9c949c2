"""Copy link opens a page at the same choice and rulings."""

import re

from playwright.sync_api import expect

from tests.browser.driving import PHONE, field, ready, see, set_stepper, tap, turn_to


def copied(page):
    tap(page, "Copy link")
    expect(field(page, "The link")).to_have_value(re.compile("&at="))
    address = field(page, "The link").input_value()
    assert "token" not in address
    return address


def a_link_reopens_the_same_odds(load, address):
    page = load(address)
    turn_to(page, "Seats")
    tap(page, "Rulings")
    field(page, re.compile("both a 1 and a 6")).select_option("cancel")
    tap(page, "Change the rulings")
    turn_to(page, "Play")
    tap(page, "Announce")
    for _ in range(5):
        tap(page, "Pass")
    see(page, "Roll 1 die")
    set_stepper(page, "Dice", 2)
    see(page, "Victory 25.0%")
    page = load(link := copied(page))
    see(page, "Roll 2 dice")
    see(page, "Victory 25.0%")
    page = load(link[:-9])
    see(page, "That link does not fit this page")
    see(page, "Alex announces an action")


def test_served(server, visit):
    page = visit.blank(PHONE)

    def load(address):
        page.goto("about:blank")
        page.goto(address)
        return ready(page)

    a_link_reopens_the_same_odds(load, server.host("tqb"))
    tap(load(server.host("lab")), "Quiver")
    field(page, re.compile("health", re.IGNORECASE)).fill("25")
    expect(page.locator(".pk-working code").last).to_contain_text("25")
    figures = page.locator(".pk-compared").inner_text()
    expect(load(copied(page)).locator(".pk-compared")).to_have_text(figures, use_inner_text=True)
