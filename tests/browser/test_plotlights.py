import re

from playwright.sync_api import expect

from kit import Player
from kit.games import plotlights
from kit.table import ChangeRulings
from tests.browser.driving import PHONE, access_faults, button, field, layout_faults, see, settle, tap
from tests.browser.test_secrets import listen
from tests.conformance.suite import NAMES


def card(page, name):
    return button(page, re.compile(f"^{name}"))


def place(page, name):
    return page.get_by_role("group", name=name, exact=True)


def roll_real(page, face):
    if not field(page, re.compile("^Real dice")).count():
        tap(page, "Real dice")
    field(page, re.compile("^Real dice")).fill(str(face))
    tap(page, "Use these dice")


def test_a_round_on_one_screen_by_drag_tap_and_keyboard(server, visit):
    page = visit(server.host("plotlights"))
    see(page, "Ines is about to make an attack")
    expect(card(page, "Jack of diamonds")).to_have_count(0)

    card(page, "Jack of clubs").drag_to(place(page, "Ines"))
    see(page, "Lu gives J♣ to Ines.")
    tap(page, "3")
    see(page, "one card is spent for nothing")

    card(page, "Jack of spades").click()
    see(page, "rises from 50.0% to 55.0%")
    tap(page, "Give here: Ines")
    see(page, "Using 4 cards gives 55.0%")
    tap(page, "4 for +2")
    see(page, "Roll with 4 cards")
    assert access_faults(page) == []
    roll_real(page, 10)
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

    for next_up in ("Omar is about", "Lu is about", "Round 2 begins."):
        tap(page, "End turn")
        see(page, next_up)
    expect(place(page, "Ines").get_by_role("img", name=re.compile(", passable"))).to_have_count(4)


def test_a_check_across_two_phones_and_a_tv(server, visit):
    long = [Player(f"Wilhelmina Featherstonehaugh {n}") for n in range(4)]
    table = server.table(plotlights.Game(), [*NAMES, *long])
    zoe, li = (visit(server.link(table, "seat", key), PHONE, has_touch=True) for key in ("Zoë", "李"))
    tv = visit(server.link(table, "audience"))

    tap(zoe, "Make a roll")
    field(zoe, "Modifier").fill("2")
    field(zoe, "Modifier").blur()
    tap(zoe, "Tell the table")
    see(li, "Zoë: a check at +2 against 15")
    expect(card(li, "Jack of hearts")).to_have_count(0)
    card(li, "King of diamonds").tap()
    tap(li, "Give K♦ to Zoë")
    see(zoe, "Zoë must use K♦.")
    assert layout_faults(zoe) == layout_faults(li) == []
    roll_real(zoe, 1)
    see(tv, "Fumble: a natural 1")
    expect(tv.locator("[data-drag]")).to_have_count(0)
    assert [card.status for card in table.state.hand("Zoë")] == ["ready", "passable", "passable"]


def test_what_a_player_typed_and_picked_outlasts_the_gm_a_gift_and_a_reload(server, visit):
    table = server.table(plotlights.Game(), ["Ines", "Omar", "Lu", "Dana"], gm="Dana")
    table.gm.play(plotlights.StartCombat())
    table["Ines"].play(plotlights.Call(target=30))
    page = visit(server.link(table, "seat", "Ines"), PHONE)
    tap(page, "None")  # It is on already, since no card could reach this target.
    field(page, "Modifier").fill("4")
    table.gm.play(plotlights.Call("Ines", target=18))
    table["Lu"].play(plotlights.Give("Ines"))
    see(page, "Lu gives")
    see(page, "Ines: an attack at +4 against 18, with no cards")
    page.reload()
    see(page, "Ines: an attack at +4 against 18, with no cards")
    roll_real(page, 14)
    see(page, "Success: a total of 18")


def test_a_round_with_no_d20_in_the_kit_and_then_a_secret_target(server, visit):
    table = server.table(plotlights.Game(d20="table"), ["Ines", "Omar", "Dana"], gm="Dana")
    gm, omar = (visit(server.link(table, "seat", key), PHONE) for key in ("Dana", "Omar"))
    ines = visit.blank(PHONE)
    frames = listen(ines)
    ines.goto(server.link(table, "seat", "Ines"))

    tap(gm, "GM: start a combat")
    tap(gm, "Start combat")
    see(ines, "Spend 2 cards: +1")
    expect(field(ines, "Modifier")).to_have_count(0)
    card(omar, "Jack of spades").click()
    tap(omar, "Give J♠ to Ines")
    see(ines, "Omar gives")
    assert layout_faults(ines) == access_faults(ines) == []
    tap(ines, "Spend 2 cards: +1")
    see(gm, "Add +1")
    tap(ines, "End turn")
    see(omar, "Omar is about to make an attack")
    tap(omar, "End turn")
    see(gm, "Round 2 begins.")
    assert [card.status for card in table.state.hand("Ines")] == ["ready", "passable", "passable"]
    assert not any(entry.dice for entry in table.log)

    table.gm.play(ChangeRulings({"d20": "kit"}))
    field(gm, "Against").select_option(label="A secret")
    field(gm, "Secret target").fill("777")
    tap(gm, "Set the secret target")
    see(gm, "a secret target of 777")
    see(ines, "an attack at +0 against a secret target")
    field(ines, "Dice").select_option(label="Advantage")
    roll_real(ines, "3 17")
    see(ines, "Failure: a total of 17")
    see(gm, "The secret target was 777.")
    heard = "".join(frame if isinstance(frame, str) else frame.decode(errors="replace") for frame in frames)
    assert "a total of 17" in heard and not re.search(r"(?<![\w.-])777(?![\w-])", heard)
