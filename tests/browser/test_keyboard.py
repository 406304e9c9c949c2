"""Turns played by keyboard alone, with focus in sight. Plotlights' is with its dragging and tapping."""

import re

from playwright.sync_api import expect

from kit.games import janken, quiver
from tests.browser.driving import button, see, settle


def reach(page, control):
    settle(page)
    expect(control).to_be_visible()
    target = control.element_handle()
    for _ in range(30):
        if target.evaluate("(it) => it === document.activeElement"):
            assert target.evaluate("(it) => getComputedStyle(it).outlineStyle") == "solid"
            return
        behind = target.evaluate("(it) => it.compareDocumentPosition(document.activeElement) === 4")
        page.keyboard.press("Shift+Tab" if behind else "Tab")
    raise AssertionError(f"Tab never reached {control}")


def press(page, name):
    reach(page, button(page, name).first)
    page.keyboard.press("Enter")


def announced(page, text):
    expect(page.get_by_role("status").filter(has_text=text).first).to_be_visible()


def test_reward_or_punish(server, visit):
    page = visit(server.host("tqb"))
    press(page, "Announce")
    expect(button(page, "Reward 1")).to_be_focused()
    for name in "Betty", "Charles", "Danielle", "Edward", "Frances":
        see(page, f"{name} decides")
        press(page, "Pass")
    press(page, "Roll 1 die")
    press(page, "Share the dice")
    announced(page, "Nobody is harmed")


def test_upkeep(server, visit):
    page = visit(server.host("upkeep"))
    press(page, "Lost")
    reach(page, page.get_by_role("slider", name="Bids"))
    page.keyboard.press("ArrowRight")
    press(page, "Pay 25 gp and roll")
    announced(page, "Brannoc loses the Ante")


def test_quiver(server, visit):
    table = server.table(quiver.Game(), ["Alex"])
    page = visit(server.link(table, "seat", "Alex"))
    press(page, "Wren, Patient Guide")
    press(page, "Roll")
    press(page, "Assistance")
    press(page, "Real dice")
    reach(page, page.get_by_label(re.compile("^Real dice")).filter(visible=True))
    page.keyboard.type("1 2 3\n")
    press(page, "d6 showing 2")
    press(page, "Push: reroll 2 dice")
    announced(page, "rerolls 2 dice, keeping 2")


def test_janken(server, visit):
    table = server.table(janken.Game(), ["Alex", janken.COMPUTER])
    page = visit(server.link(table, "seat", "Alex"))
    press(page, "Computer")
    press(page, re.compile("^" + table.state.sheets["Alex"].traits("physical")[0]))
    press(page, "Rock")
    announced(page, "throws rock and Computer throws")
