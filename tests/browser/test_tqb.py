import re

from playwright.sync_api import expect

from kit.games import tqb
from tests.browser.driving import PHONE, field, see, set_stepper, settle, tap


def test_the_worked_example(server, visit):
    page = visit(server.address)
    page.get_by_role("link", name="Practise Reward or punish").click()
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

    tap(page, "Type real dice")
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
    tap(page, "Undo")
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
