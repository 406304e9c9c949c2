"""One table on several devices."""

import re

import pytest
from playwright.sync_api import expect

from kit import Table
from kit.games import tqb
from tests.browser.driving import PHONE, button, field, go_home, see, tabs_of, tap, turn_to, until

NAMES = ['Gorm "the Red"', "Zoë", "<b>Al</b>", "李"]


@pytest.mark.own_server
def test_from_the_home_page_to_a_round_on_phones_and_back_next_week(server, visit):
    host = visit(server.address)
    assert "token" not in host.url
    host.get_by_role("link", name="Start a table of Reward or punish").click()
    names = field(host, re.compile("^Names"))
    names.fill("Zoë\nzoë")
    tap(host, "Start the table")
    see(host, "cannot both be called")
    names.fill("\n".join(NAMES))
    field(host, "Name of the table").fill("<i>Friday</i>")
    field(host, "GM").select_option("李")
    tap(host, "Start the table")
    turn_to(host, "Invite")
    join = host.locator(".pk-address").inner_text()
    assert f"To join <i>Friday</i>: {join}\n█" in server.output

    gorm, zoe = visit(join, PHONE), visit(join, PHONE)
    expect(button(gorm, "李")).to_have_count(0)
    tap(gorm, NAMES[0])
    tap(zoe, f"{NAMES[0]} (taken)")
    see(zoe, "Someone has taken that seat")
    tap(zoe, "Zoë")
    see(host, f"Joined: {NAMES[0]} and Zoë.")
    tap(host, "TV")
    see(host, "It shows no secrets")
    tv = visit(host.locator(".pk-address").inner_text())
    tap(host, "Play")

    see(gorm, "Your turn")
    expect(button(zoe, "Announce")).to_have_count(0)
    tap(gorm, "Announce")
    see(zoe, "Your turn")
    zoe.reload()
    tap(zoe, "Reward 1")
    for name in NAMES[2:]:  # Nobody's phone has these seats, so the host's screen plays them.
        see(host, f"{name} decides")
        tap(host, "Pass")
    see(gorm, f"{NAMES[0]} rolls")
    gorm.goto(join)  # Scanning the code again comes back to the same seat.
    tap(gorm, "Roll 1 die")
    see(tv, "names the harmed")
    expect(button(tv, re.compile("^Undo"))).to_have_count(0)
    tap(gorm, re.compile("^Undo"))
    see(gorm, "only the GM can undo it")
    tap(gorm, "Zoë")
    tap(gorm, "Share the dice")
    expect(tv.locator(".pk-pool")).to_have_text(["20 dice"] * 4)

    tap(host, "Act for Zoë")
    tap(host, "Announce")
    see(zoe, "played by 李")

    tap(go_home(host), "Rename <i>Friday</i>")
    field(host, "New name").fill("Saturday")
    tap(host, "Save the name")
    see(tv, "Saturday")
    host.locator(".pk-listed", has_text="Saturday").get_by_role("link", name="Resume").click()
    see(host, "<b>Al</b> decides")
    tap(go_home(host), "Delete Saturday")
    tap(host, "Delete for good Saturday")
    until(lambda: "Saturday" not in [table.title for table in server.shelf.listing()])


def test_the_gm_changes_the_table_and_a_notebook_is_one_more_seat(server, visit):
    table = server.table(tqb.Game(), ["Alex", "Betty", "Charles"], gm="Charles")
    gm, betty = visit(server.link(table, "seat", "Charles"), PHONE), visit(server.link(table, "seat", "Betty"), PHONE)
    assert tabs_of(gm) == ["Play", "How to play", "Dice and notes", "Seats", "Report", "Take away", "First scene"]
    assert tabs_of(betty) == ["Play", "How to play", "Dice and notes", "Report", "Take away", "First scene"]
    turn_to(gm, "Seats")
    field(gm, "A newcomer's name").fill("Dee")
    tap(gm, "Add")
    see(betty, "Dee brings 20 dice")
    tap(gm, "Alex")
    field(gm, "New name").fill("Sasha")
    tap(gm, "Rename")
    tap(gm, "Move later")
    see(betty, "The seating is now Betty, Sasha, Charles and Dee.")
    tap(gm, "Remove")
    see(gm, "Sasha will lose their seat, and all that it holds. Charles takes their 20 dice.")
    tap(gm, "Yes, remove")
    see(betty, "Charles takes their 20 dice")
    tap(gm, "Rulings")
    field(gm, "Show the odds while playing?").select_option("no")
    tap(gm, "Change the rulings")
    see(betty, "New ruling.")

    Table.open(table.path)["Charles"].play(tqb.Announce("From a notebook"))
    see(betty, "Dee decides")
    expect(betty.get_by_text("Victory").filter(visible=True)).to_have_count(0)
    tap(gm, "Betty · on a phone")
    tap(gm, "Release the seat")
    tap(gm, "Yes, release the seat")
    see(betty, "This seat has been released")
    assert betty.reload().status == 403
