"""A phone is told that it is its turn, and the GM that a phone has gone."""

import re

from playwright.sync_api import expect

from kit.games import tqb
from tests.browser.driving import PHONE, access_faults, button, ready, see, tap, turn_to

# Stands in for the motor and the screen, and counts the real synthesiser's notes.
SENSES = """
  window.felt = { buzzes: 0, notes: 0, locks: 0 };
  navigator.vibrate = () => ++felt.buzzes;
  navigator.wakeLock.request = async () => (felt.locks++, {});
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { felt.notes++; start.call(this, at); };
"""


def test_a_turn_is_seen_felt_and_heard_on_any_tab(server, visit):
    table = server.table(tqb.Game(), ["Alex", "Betty", "Charles"], gm="Charles")
    phone = visit.blank(PHONE, reduced_motion="no-preference")
    phone.add_init_script(SENSES)
    phone.goto(server.link(table, "seat", "Betty"))
    host, icon = visit(server.host("tqb", table)), phone.locator("link[rel=icon]")
    usual = icon.get_attribute("href")
    turn_to(ready(phone), "Sound on my turn")
    expect(button(phone, "Sound on my turn")).to_have_attribute("aria-pressed", "true")
    assert access_faults(phone) == []
    phone.keyboard.press("Escape")
    expect(button(phone, "Report")).to_have_count(0)
    turn_to(phone, "How to play")
    see(phone, "Rulings at this table")
    phone.mouse.wheel(0, 2000)
    before = phone.evaluate("felt.notes")

    tap(host, "Announce")
    see(host, "Waiting for Betty")
    expect(phone).to_have_title("● Your turn · Reward or punish")
    expect(icon).not_to_have_attribute("href", usual)
    expect(button(phone, "Your turn")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("felt") == {"buzzes": 1, "notes": before + 2, "locks": 1}
    phone.reload()
    see(phone, "Rulings at this table")
    expect(phone).to_have_title(re.compile("Your turn"))
    expect(phone.locator("[data-pick=sound]")).to_have_attribute("aria-pressed", "true")
    tap(phone, "Your turn")
    tap(phone, "Reward 1")
    expect(phone.locator(".pk-moment")).to_have_css("animation-name", "pk-hand")
    expect(phone).to_have_title("Reward or punish")
    expect(icon).to_have_attribute("href", usual)

    phone.close()
    tap(host, "Whole log")
    expect(host.locator(".pk-rule").first).to_be_hidden()
    host.locator("summary.pk-entry").first.click()
    expect(host.locator(".pk-rule").first).to_be_visible()
    see(host, "Dropped off: Betty")
    expect(host.locator(".pk-moment")).to_have_count(0)
