import re

from playwright.sync_api import expect

from kit.games import plotlights
from kit.table import ChangeRulings
from tests.browser.driving import (
    PHONE,
    TV,
    access_faults,
    button,
    field,
    one_screen,
    overheard,
    real_dice,
    see,
    settle,
    stage_faults,
    tap,
)

ROLL = re.compile("^Roll with")


def card(page, name):
    return button(page, re.compile(f"^{name}"))


def place(page, name):
    return page.get_by_role("group", name=name, exact=True)


def test_a_round_on_one_screen_by_drag_tap_and_keyboard(server, visit):
    page = visit(server.host("plotlights"))
    see(page, "Ines is about to make an attack")
    expect(card(page, "Jack of diamonds")).to_have_count(0)
    expect(page.locator(".pl-table .pk-playing-card")).to_have_count(8)

    card(page, "Jack of clubs").drag_to(place(page, "Ines"))
    see(page, "Lu gives J♣ to Ines.")
    tap(page, "3")
    see(page, "one card is spent for nothing")

    card(page, "Jack of spades").click()
    see(page, "50.0% rises to 55.0%")
    tap(page, "Give here: Ines")
    see(page, "Using 4 cards gives 55.0%")
    tap(page, "4 for +2")
    see(page, "Roll with 4 cards")
    assert access_faults(page) == []
    real_dice(page, 10)
    see(page, "Success: a total of 15")
    expect(place(page, "Ines").get_by_role("img", name=re.compile(", spent"))).to_have_count(4)
    tap(page, "End turn")

    see(page, "Tam is about to make an attack")
    settle(page)
    card(page, "King of clubs").focus()
    page.keyboard.press("Space")
    give = button(page, "Give K♣ to Tam")
    expect(give).to_be_visible()
    page.keyboard.press("Tab")
    expect(give).to_be_focused()
    page.keyboard.press("Enter")
    see(page, "Lu gives K♣ to Tam.")
    expect(button(page, "Roll with 2 cards")).to_be_focused()
    settle(page)
    page.keyboard.press("Enter")
    see(page, "Tam uses K♣ and J♦ for +1.")

    page.set_viewport_size(PHONE)
    for next_up in ("Omar is about", "Lu is about", "Round 2 begins."):
        one_screen(page, "End turn")
        tap(page, "End turn")
        see(page, next_up)
    one_screen(page, ROLL, "Real dice", field(page, "Modifier"), "Omar", "Lu")
    card(page, "King of spades").click()
    one_screen(page, "Give K♠ to Ines", page.locator(".pl-hint .pk-advice"))
    expect(place(page, "Ines").get_by_role("img", name=re.compile(", passable"))).to_have_count(4)


def test_every_phase_is_one_screen_and_no_secret_leaves_the_gm(server, visit):
    table = server.table(plotlights.Game(), ["Ines", "Omar", "Charles", "Danielle", "Edward", "Lu", "Dana"], gm="Dana")
    gm = visit(server.link(table, "seat", "Dana"), PHONE)
    ines, sent = overheard(visit, server.link(table, "seat", "Ines"))
    stage, projected = overheard(visit, server.link(table, "audience"), TV)

    one_screen(ines, "Make a roll")
    assert place(ines, "Ines").bounding_box()["y"] > place(ines, "Omar").bounding_box()["y"]
    tap(ines, "Pick a suit")
    one_screen(ines, field(ines, "Suit or series"), "Take these cards")
    tap(ines, "Take these cards")
    see(gm, "Ines picks hearts")
    one_screen(gm, "Ines", "Lu")
    tap(gm, "GM: start a combat")
    one_screen(gm, "The foes", "Start combat")
    tap(gm, "Start combat")

    # What she typed and picked outlasts the GM's target, a gift and a reload.
    expect(ines.locator(".pk-cue")).to_have_text("Your turn")
    tap(ines, "None")
    field(ines, "Modifier").fill("4")
    field(gm, "AC or DC").fill("18")
    one_screen(gm, "Tell the table")
    tap(gm, "Tell the table")
    expect(field(ines, "AC or DC")).to_have_value("18")
    table["Omar"].play(plotlights.Give("Ines", ("J♠",)))
    expect(stage.locator(".pk-beat-give")).to_contain_text("Omar gives 1 card")
    assert stage_faults(stage) == []
    see(ines, "Omar gives J♠")
    ines.reload()
    one_screen(ines, "Roll with no cards", "2 for +1", field(ines, "Modifier"), "Tell the table")
    tap(ines, "Real dice")
    one_screen(ines, "Enter a 20", "Use these dice")
    field(ines, re.compile("^Real dice")).fill("20")
    tap(ines, "Use these dice")
    expect(ines.locator(".pk-beat-roll.pk-good")).to_contain_text("an attack at +4 against 18")
    one_screen(ines, ines.locator(".pk-tray"), "End turn", "Confirm a critical")
    tap(ines, "Confirm a critical")
    one_screen(ines, "Roll with no cards")
    table["Ines"].play(plotlights.Roll(), 1)
    expect(stage.locator(".pk-beat-fumble")).to_contain_text("Ines fumbles")
    one_screen(ines, ines.locator(".pk-tray"), "End turn")
    tap(ines, "End turn")

    card(ines, "Jack of hearts").click()
    one_screen(ines, card(ines, "King of hearts"), "Give J♥ to Omar", ines.locator(".pl-hint .pk-advice"))
    tap(ines, "Give J♥ to Omar")
    see(gm, "Ines gives J♥")
    one_screen(gm, "Ines", "Lu", "End the turn of Omar")
    tap(gm, "Ines")
    see(gm, "Ines: a save")
    tap(gm, "Advantage and target options")
    field(gm, "Against").select_option(label="A secret")
    field(gm, "Secret target").fill("777")
    one_screen(gm, field(gm, "Secret target"), "Set the secret target")
    tap(gm, "Set the secret target")
    see(gm, "a secret target of 777")
    table["Lu"].play(plotlights.Give("Ines"))
    see(ines, "Ines must use")
    one_screen(ines, ROLL, ines.get_by_text("Ines: a save at +0 against a secret target"))
    assert access_faults(ines) == stage_faults(stage) == []
    tap(ines, ROLL)
    see(gm, "The secret target was 777.")
    for each, wire in ((ines, sent), (stage, projected)):
        see(each, re.compile(r"Ines rolls \d+ on a save"))
        heard = wire.text()
        assert "a secret target" in heard and not re.search(r"(?<![\w.-])777(?![\w-])", heard)

    tap(gm, "GM: call with a secret target")
    secretly = gm.get_by_role("group", name="Tap all who roll")
    for name in ("Ines", "Lu"):
        settle(gm)
        button(secretly, name).click()
        expect(button(secretly, name)).to_have_attribute("aria-pressed", "true")
    field(gm, "Kind of roll").select_option(label="Check")
    field(gm, "Secret AC or DC").fill("777")
    one_screen(gm, field(gm, "Secret AC or DC"), "Call it secretly")
    tap(gm, "Call it secretly")
    see(ines, "Ines: a check at +0 against a secret target")
    assert not re.search(r"a check at \S+ against \d|(?<![\w.-])777(?![\w-])", sent.text() + projected.text())
    for name in ("Ines", "Lu"):
        table.gm.play(plotlights.CallOff(name))

    table.gm.play(ChangeRulings({"d20": "table"}))
    table.gm.play(plotlights.Redeal())
    table.gm.play(plotlights.Call("Ines"))
    one_screen(ines, "Spend 2 cards: +1", "Spend no cards")
    tap(ines, "Spend 2 cards: +1")
    expect(stage.locator(".pk-beat-roll")).to_contain_text("Ines adds +1")
    assert stage_faults(stage) == []
