import re

from msgspec.structs import replace
from playwright.sync_api import expect

from kit.games import janken
from kit.games.janken.examples import CAST
from kit.table import ChangeRulings, Join, Note
from tests.browser.driving import (
    PHONE,
    TV,
    access_faults,
    button,
    field,
    layout_faults,
    one_screen,
    overheard,
    see,
    settle,
    stage_faults,
    tap,
    turn_to,
)
from tests.games.janken.test_files import XML

SIGNS = "Rock", "Paper", "Scissors"


def starting(label):
    return re.compile(f"^{label}")


def move(page, choice, *others):
    """Plays a choice, which must be on one screen with the others."""
    one_screen(page, *map(starting, (choice, *others)))
    tap(page, starting(choice))


def turn(page, name, *choices):
    move(page, f"I am {name}")
    move(page, *choices)


def challenge(page, opponent, trait):
    tap(page, opponent)
    see(page, f"Bid a trait to challenge {opponent}.")
    move(page, trait, opponent, "Social")


def test_a_shared_phone(server, visit):
    table = server.table(janken.Game(), [*(each.as_player() for each in CAST), "Frances", janken.COMPUTER])
    page = visit(server.host("janken", table), PHONE)
    move(page, "I am Jane", "I am Frances")
    challenge(page, "John", "Brutal")
    see(page, "Pass the device to John.")
    expect(page.get_by_text("Tenacious")).to_have_count(0)
    turn(page, "John", "Stalwart", "Relent")
    turn(page, "Jane", "Scissors", "Win outright")
    turn(page, "John", "Paper")
    turn(page, "John", "Retest with Willpower", "Retest on Brawl", "Overbid")
    see(page, "Make your throw.")
    tap(page, "Throw with real hands")
    for name, sign in (("Jane", "Rock"), ("John", "Scissors")):
        settle(page)
        button(page.get_by_role("group", name=f"{name} threw"), sign).click()
    move(page, "Enter the throws")
    see(page, "Jane wins. John loses Stalwart.")
    move(page, "I am John", "I am Frances")
    expect(page.locator(".jk-sheet s")).to_have_text(["Stalwart (lost)"])
    tap(page, "Hide my sheet")

    tap(page, "GM tools")
    page.locator("input[type=file]").set_input_files(
        {"name": "troupe.gex", "mimeType": "text/xml", "buffer": XML.encode("cp1252")}
    )
    see(page, "3 characters to import.")
    page.get_by_role("checkbox", name="Import Extra").click()
    see(page, "2 characters to import.")
    assert layout_faults(page) == []
    tap(page, "Seat those picked")
    tap(page, 'I am Noël "Wick" Marsh')
    challenge(page, "Computer", "Lithe")
    see(page, "If you are level on traits")
    assert access_faults(page) == []
    move(page, "Rock")
    see(page, "throws rock and Computer throws")
    assert table.state.keys[5:] == ['Noël "Wick" Marsh', "Doorstop"]


def test_every_phase_on_a_phone_and_the_stage(server, visit):
    cast = [replace(each, negative=("Clumsy",)).as_player() for each in CAST]
    game = janken.Game(retests="each", bonus_traits=True, negative_traits=True)
    table = server.table(game, [*cast, "Charles", "Frances", "Teller"], gm="Teller")
    john, bob = table["John"], table["Bob"]
    page, tv = visit(server.link(table, "seat", "Jane"), PHONE), visit(server.link(table, "audience"), TV)

    def moment(beat, said):
        expect(tv.locator(f".pk-result .pk-beat-{beat}")).to_contain_text(said)
        assert stage_faults(tv) == []

    assert stage_faults(tv) == []
    turn_to(page, "How to play")
    john.play(janken.Challenge("Jane", "physical", "Wiry", "I twist out of your grip", 1, "a knife"))
    expect(page.locator(".pk-cue")).to_have_text("You are challenged")
    one_screen(page, field(page, "Bonus traits"))
    move(page, "Brutal", "Wiry", "Relent")
    see(page, "Make your throw.")
    one_screen(page, *SIGNS, "Name it")
    john.play(janken.NameFlaw("Clumsy"))
    see(page, "Which trait do you add?")
    move(page, "Wiry", "Relent")
    see(page, "Make your throw.")
    john.play(janken.WinOutright())
    move(page, "Spend Willpower", "Give way")
    move(page, "Rock", *SIGNS)
    see(page, "Your rock is sealed.")
    john.play(janken.Throw("scissors"))
    expect(page.locator(".pk-moment")).to_contain_text("Jane wins the test John throws scissors and Jane throws rock.")
    moment("reveal", "Jane wins the test")
    john.play(janken.AbilityRetest("Brawl"))
    moment("push", "John retests")
    move(page, "Allow the retest", "Cancel with Dodge")
    move(page, "Rock")
    see(page, "Your rock is sealed.")
    john.play(janken.Throw("paper"))
    see(page, "Do you retest?")
    one_screen(page, page.locator(".pk-advice").first)
    move(page, "Overbid", "Retest on Dodge", "Retest with Willpower", "Accept")
    moment("fumble", "The overbid fails")
    move(page, "Tenacious")
    moment("wound", "Jane gives up a trait")

    tap(page, "Refresh Physical for 1 Willpower")
    challenge(page, "Bob", "Brutal")
    see(tv, "Bob to bid")
    bob.play(janken.Bid("Nimble"))
    move(page, "Paper", "Win outright", "Relent")
    see(page, "Your paper is sealed.")
    bob.play(janken.Throw("scissors"))
    tap(page, starting("Overbid"))
    see(page, "Which trait do you risk on the retest?")
    move(page, "Wiry")
    see(page, "Make your throw.")
    table.gm.play(janken.CallOff("Jane"))
    gm = visit(server.link(table, "seat", "Teller"), PHONE)
    move(gm, "Set a static challenge")
    field(gm, "Who is tested").select_option(label="Jane")
    field(gm, "On traits").select_option(label="Mental")
    field(gm, "Difficulty").fill("4")
    one_screen(gm, field(gm, "Who is tested"), field(gm, "Difficulty"), "Set the challenge")
    tap(gm, "Set the challenge")
    see(gm, "Jane vs Obstacle")
    one_screen(gm, gm.get_by_text("The challenge is set, and Jane is called to bid."))
    gm.close()
    move(page, "Alert", "Relent")
    move(page, "Win outright", *SIGNS)
    moment("give", "Jane wins outright")

    with table.together():
        for number in range(14):
            table.gm.play(Join(f"Guest {number + 1}"))
    see(tv, "Guest 14")
    assert stage_faults(tv) == []
    keys = table.state.keys[2:]
    with table.together():
        for one, two in zip(keys[::2], keys[1::2], strict=True):
            table[one].play(janken.Challenge(two, "social", "Witty"))
    see(tv, "9 challenges under way")
    assert stage_faults(tv) == []
    field(page, "Find someone").fill("joh")
    challenge(page, "John", "Wiry")
    see(tv, "10 challenges under way")
    assert stage_faults(tv) == []
    table.gm.play(ChangeRulings({"private": True}))
    see(tv, "Challenges are private")
    expect(tv.locator(".jk-names li")).to_have_count(20)
    expect(tv.locator(".pk-side")).to_be_hidden()
    assert stage_faults(tv) == []


def test_two_private_challenges_beside_a_bystander_and_the_gm(server, visit):
    traits = {"Ada": "Brutal", "Bram": "Stalwart", "Cleo": "Lithe", "Dov": "Rugged", "Eve": "Calm", "Teller": "Tough"}
    cast = [janken.Character(name, (held,)).as_player() for name, held in traits.items()]
    table = server.table(janken.Game(private=True), cast, gm="Teller")
    (ada, adas), (eve, eves), (gm, _) = (
        overheard(visit, server.link(table, "seat", name)) for name in ("Ada", "Eve", "Teller")
    )
    tap(eve, "Bram")
    see(eve, "Bid a trait to challenge Bram.")
    # Her own choice is still on its way back to her, as a draft.
    table.gm.play(Note("The doors are open."))
    see(eve, "The doors are open.")
    cast_list = len(eves.text())

    field(ada, "What is at stake?").fill("The ledger")
    challenge(ada, "Bram", "Brutal")
    see(ada, "Waiting for Bram")
    table["Cleo"].play(janken.Challenge("Dov", "physical", "Lithe", "The cellar"))
    see(gm, "Waiting for Bram and Dov")
    move(gm, "Act for Bram", "Act for Dov")
    move(gm, "Stalwart")
    expect(ada.locator(".pk-cue")).to_have_text("Your throw")
    table["Dov"].play(janken.Relent())
    move(gm, "Paper")
    one_screen(gm, "Act for Ada")
    tap(ada, "Paper")
    see(ada, "A draw. Ada loses Brutal and Bram loses Stalwart.")

    # A public move after the rest, so that Eve has been sent all that she will be.
    table.gm.play(Note("Supper is ready."))
    see(eve, "Supper is ready.")
    secrets = r"ledger|cellar|Brutal|Stalwart|Lithe|Rugged|in a challenge|Waiting for|Your throw|is drawn"
    assert re.findall(secrets, eves.text()) == []
    assert re.findall(r"\b(?:Ada|Bram|Cleo|Dov)\b", eves.text()[cast_list:]) == []
    assert {"ledger", "Stalwart", "Your throw", "is drawn"} <= set(re.findall(secrets, adas.text()))
    assert re.findall("cellar|Lithe|Rugged", adas.text()) == []
