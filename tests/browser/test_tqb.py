import re

from playwright.sync_api import expect

from kit.games import tqb
from tests.browser.driving import (
    PHONE,
    TV,
    field,
    one_screen,
    real_dice,
    see,
    set_stepper,
    settle,
    stage_faults,
    tap,
)


def test_the_worked_example(server, visit):
    page = visit(server.address)
    page.get_by_role("link", name="Practise Reward or punish").click()
    tap(page, "Skip")
    see(page, "Practice table")
    field(page, "What does your character do?").fill("I swing across on the chandelier")
    tap(page, "Announce")
    for name, verdict, dice in [
        ("Betty", "Reward", 1),
        ("Charles", "Reward", 5),
        ("Danielle", "Punish", 11),
        ("Edward", "Punish", 4),
    ]:
        see(page, f"{name} decides")
        set_stepper(page, "Dice", dice)
        tap(page, f"{verdict} {dice}")
    see(page, "Frances decides")
    tap(page, "Pass")
    see(page, "Alex rolls")
    set_stepper(page, "Dice", 11)
    see(page, "86.5%")
    expect(page.locator(".pk-plot .scatterlayer .trace")).to_have_count(3)
    page.get_by_text("Show as a table").click()
    expect(page.locator(".pk-chart tr").nth(4)).to_have_text("451.8%28.5%19.8%")

    tap(page, "Real dice")
    field(page, "Real dice: 11d6").fill("1 2 3 4 5 2 3 4 5 2 7")
    tap(page, "Use these dice")
    expect(page.get_by_role("alert")).to_have_text("A d6 cannot show 7: its faces run from 1 to 6.")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    settle(page)
    field(page, "Real dice: 11d6").fill("1,2,3,4,5,2,3,4,5,2,3")
    field(page, "Real dice: 11d6").press("Enter")
    see(page, "Monologue of Victory")
    see(page, re.compile("^real dice$"))
    tap(page, "Betty")
    tap(page, "Danielle")
    see(page, "Betty and Danielle each take 5 dice. Charles, as GM, takes the 1 left over.")
    tap(page, "Share the dice")
    expect(page.locator(".pk-pool")).to_have_text([f"{dice} dice" for dice in (0, 24, 16, 36, 24, 20)])
    tap(page, re.compile("^Undo move"))
    see(page, "Alex names the harmed")


def test_a_number_typed_without_enter_is_played_or_refused(server, visit):
    table = server.table(tqb.Game(), ["Alex", "Betty", "Charles"], gm="Charles")
    table["Alex"].play(tqb.Announce())
    page = visit(server.link(table, "seat", "Betty"), PHONE)
    typed = page.get_by_role("textbox", name="Dice, typed", exact=True)

    def type_and_punish(text):
        typed.select_text()
        page.keyboard.type(text)
        tap(page, re.compile("^Punish"))

    for wrong in ("2.7", "21"):
        type_and_punish(wrong)
        expect(page.get_by_role("alert")).to_have_text(f"Dice must be a whole number from 1 to 20, not “{wrong}”.")
        expect(typed).to_have_value(wrong)
    type_and_punish("7")
    expect(page.locator(".pk-pool")).to_have_text(["13 dice", "27 dice", "20 dice"])


def test_every_phase_is_one_screen_and_the_stage_follows(server, visit):
    table = server.table(tqb.Game(), ["Alex", "Betty", "Charles", "Danielle", "Edward", "Frances"], gm="Charles")
    table["Alex"].play(tqb.SetMotifs("Never takes the stairs", "Alex"))
    page, stage = visit(server.link(table, "seat", "Alex"), PHONE), visit(server.link(table, "audience"), TV)
    slider, own = page.get_by_role("slider", name="Dice"), page.locator(".pk-place").filter(has_text="Alex")
    one_screen(page, field(page, "What does your character do?"), "Announce")
    assert own.bounding_box()["y"] == max(each.bounding_box()["y"] for each in page.locator(".pk-place").all())
    field(page, "What does your character do?").fill("I swing across on the chandelier")
    tap(page, "Announce")
    see(stage, "Betty decides")
    for name in table.state.deciding:
        table[name].play(tqb.Reward(1))
    expect(stage.locator(".pk-beat-give")).to_contain_text("Frances gives 1 die")
    one_screen(page, slider, "Choose 6 dice", "Roll 1 die", "Real dice")
    tap(page, "Choose 3 dice")
    expect(slider).to_have_attribute("aria-valuenow", "3.0")
    see(page, "Roll 3 dice")
    real_dice(page, 6, 2, 2)
    for each in (page, stage):
        expect(each.locator(".pk-beat-roll.pk-bad")).to_contain_text("Monologue of Defeat")
    one_screen(page, page.locator(".pk-tray"), "Betty", "Frances", "Share the dice")
    assert stage_faults(stage) == []
    tap(page, "Share the dice")
    see(page, "Betty announces")
    table["Betty"].play(tqb.Announce("I follow, with rather less grace and rather more noise"))
    for name in table.state.deciding[:-1]:
        table[name].play(tqb.Pass())
    one_screen(page, slider, "Reward 1", "Punish 1", "Pass", page.locator(".pk-advice"))
    assert stage_faults(stage) == []


def test_a_control_that_appears_above_leaves_the_keyboard_where_it_was(server, visit):
    table = server.table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
    page = visit(server.link(table, "seat", "Betty"), PHONE)
    tap(page, "Edit motifs")
    field(page, "Motifs").click()
    page.keyboard.type("Never ")
    table["Alex"].play(tqb.Announce())
    see(page, "Reward 1")
    page.keyboard.type("runs")
    expect(field(page, "Motifs")).to_have_value("Never runs")
    assert page.get_by_text("Reward 1").bounding_box()["y"] < field(page, "Motifs").bounding_box()["y"]
