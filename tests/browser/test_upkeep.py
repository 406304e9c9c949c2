import re

from playwright.sync_api import expect

from kit import Player
from kit.games import upkeep
from tests.browser.driving import (
    PHONE,
    TV,
    access_faults,
    button,
    field,
    layout_faults,
    one_screen,
    ready,
    see,
    settle,
    stage_faults,
    tap,
)


def test_a_party_takes_its_turn_on_one_screen(server, visit):
    page = visit(server.host("upkeep"))
    expect(page.get_by_role("link", name="Play kit")).to_have_count(0)
    bars = page.locator(".pk-plot .barlayer .point")
    expect(bars).to_have_count(len(upkeep.odds(8, 6)))
    page.get_by_role("slider", name="Bids").press("ArrowRight")
    expect(bars).to_have_count(len(upkeep.odds(10, 6)))
    see(page, "Spending nothing")
    tap(page, "Indulge: one more")
    see(page, "75.0%")
    tap(page, "Opulent turn")
    see(page, "Food will be the next Temptation.")
    assert access_faults(page) == []
    tap(page, "Real dice")
    field(page, re.compile("^Real dice: d10 for the Goal then d4")).fill("9,2")
    tap(page, "Use these dice")
    see(page, "Food (d10) shows 9 and Drink (d4) shows 2: +7.")
    see(page, "90 gp")

    see(page, "Food came out ahead of Drink. Brannoc, tell us how.")
    tap(page, "Next: Sefa")
    tap(page, "Lost")
    tap(page, "Roll, spending nothing")
    see(page, "Sefa loses the Ante: Gambling steps up to d8.")
    tap(page, "Next: Pim")
    settle(page)
    page.locator('[data-drag="Goal"]').drag_to(button(page, "1 Bid: Goal d10"))
    tap(page, "Pay 10 gp and roll")
    tap(page, "Start the next turn")
    field(page, "Name a new Goal").fill("Swordplay")
    tap(page, "Set the Goal")
    see(page, "Goal: Swordplay d8")
    see(page, "Temptation: Food d10")


def test_every_phase_is_one_screen_and_the_stage_follows(server, visit):
    sheet = {"level": 8, "purse": 1_250_000, "goal": "<b>Very</b> large hats"}
    table = server.table(upkeep.Game(chain="extended"), [Player('Gorm "the Red"', details=sheet), "Zoë"])
    table.gm.play(upkeep.SetBands((upkeep.Band("Ruin", most=-3), upkeep.Band("Triumph", least=4))))
    page, stage = (
        visit(server.link(table, "seat", table.state.keys[0]), PHONE),
        visit(server.link(table, "audience"), TV),
    )
    chart, sliders = page.locator(".pk-plot"), [page.get_by_role("slider", name=name) for name in ("Bids", "Indulge")]

    places = "1 Bid: Goal d8", "3 Indulgences: Temptation d3"
    one_screen(page, "Won", "Lost", "Opulent turn", *places, *sliders, chart, "Roll, spending nothing", "Real dice")
    tap(page, places[0])
    tap(page, "Opulent turn")
    see(page, "Triumph (+4 or more): 20.8%")
    table["Zoë"].play(upkeep.Roll(ante_won=True), "1 6")
    for each in (page, stage):
        expect(each.locator(".pk-beat-roll.pk-bad")).to_contain_text("Zoë: −5, Temptation ahead")
    tap(page, "Real dice")
    one_screen(page, *sliders, "Enter a 8", "Use these dice")
    tap(page, "Real dice")
    one_screen(page, *sliders, chart, "Pay 25 gp and roll")
    tap(page, "Pay 25 gp and roll")
    one_screen(page, page.locator(".pk-tray"), "Start the next turn")
    see(stage, "everyone has rolled")
    assert stage_faults(stage) == []
    expect(button(stage, "Start the next turn")).to_have_count(0)
    tap(page, "Start the next turn")
    one_screen(page, field(page, "Name a new Goal"), "Set the Goal")
    see(stage, "The party, in turn 2")
    assert table.state.sheets['Gorm "the Red"'].purse == 1_249_975

    # With nothing reaching Python, the page still draws the figure that Python worked out for that purchase.
    dice = table.game.after_bids(*table.game.after_ante(table.state.sheets['Gorm "the Red"'], True), 1, 0)
    page.evaluate("() => void (WebSocket.prototype.send = () => {})")
    sliders[0].press("ArrowRight")
    expect(chart.locator(".barlayer .point")).to_have_count(len(upkeep.odds(*dice)))


def test_a_half_edited_sheet_is_kept_and_a_wrong_purse_is_refused(server, visit):
    table = server.table(upkeep.Game(), ["Mina", "Zoë", "W" * 40])
    page = visit(server.link(table, "seat", "Mina"), PHONE)
    tap(page, "Edit the sheet")
    field(page, "Goal").fill("Hats")
    purse = field(page, "Purse after the Ante")
    for wrong in ("1e3", "250.75"):
        purse.fill(wrong)
        tap(page, "Save the sheet")
        expect(page.get_by_role("alert")).to_have_text(f"Purse after the Ante must be a whole number, not “{wrong}”.")
    table["Zoë"].play(upkeep.Roll(ante_won=True))
    see(page, "Zoë wins the Ante")
    assert layout_faults(page) == []
    page.reload()
    ready(page)
    expect(purse).to_have_value("250.75")
    purse.fill("250")
    tap(page, "Save the sheet")
    see(page, "Mina updates their sheet: purse 250 gp and Goal Hats.")


def test_a_phone_keeps_the_ledgers_of_two_characters(server, visit):
    table = server.table(upkeep.Game(pay_ante=True), ["Mina", "Dob", "Zoë"])
    link = server.link(table, "seat", "Mina")
    table.links.claim_also(table.links.secret("seat", "Mina"), "Dob")
    page = visit(link, PHONE)
    tap(page, "Purse and history")
    tap(page, "Spending")
    field(page, "Amount, in gp").fill("90")
    field(page, "What for").fill("A mule")
    table["Zoë"].play(upkeep.Roll(ante_won=True))
    see(page, "Zoë pays an Ante")
    page.reload()
    ready(page)
    tap(page, "Enter the spending")
    see(page, "The purse cannot pay the Ante")
    table["Zoë"].play(upkeep.AdjustPurse(5))
    see(page, "Zoë gains 5 gp")
    assert layout_faults(page) == access_faults(page) == []
    settle(page)
    button(page.locator(".pk-fold"), f"Undo move {table.standing - 1}").click()
    tap(page, "Pay 25 gp and roll")
    see(page, "Mina: Glory minus Drink")
    expect(page.locator(".up-result")).to_be_in_viewport(ratio=1)
    tap(page, "Next: Dob")
    see(page, "Dob bids and rolls")
    expect(page.locator(".up-purse")).to_be_in_viewport()
    expect(page.locator(".up-result")).to_be_hidden()
    assert [sheet.purse for sheet in table.state.sheets.values()] == [75, 100, 80]
