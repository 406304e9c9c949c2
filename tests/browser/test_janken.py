import re

from playwright.sync_api import expect

from kit.games import janken
from kit.table import Note
from tests.browser.driving import PHONE, access_faults, button, field, layout_faults, ready, see, settle, tap
from tests.games.janken.test_files import XML


def turn(page, name, choice):
    tap(page, f"I am {name}")
    tap(page, re.compile(f"^{choice}"))


def challenge(page, name, opponent, trait):
    tap(page, f"I am {name}")
    field(page, "Challenge").select_option(label=opponent)
    see(page, f"Bid a trait to challenge {opponent}.")
    tap(page, re.compile(f"^{trait}"))


def test_the_four_worked_examples_on_one_screen(server, visit):
    page = visit(server.host("janken"))

    challenge(page, "Jane", "John", "Brutal")
    see(page, "Pass the device to John.")
    expect(page.get_by_text("Tenacious")).to_have_count(0)
    turn(page, "John", "Stalwart")
    turn(page, "Jane", "Scissors")
    turn(page, "John", "Paper")
    turn(page, "John", "Accept, lose Stalwart")
    see(page, "Jane wins. John loses Stalwart.")

    challenge(page, "John", "Jane", "Wiry")
    turn(page, "Jane", "Brutal")
    turn(page, "John", "Rock")
    turn(page, "Jane", "Rock")
    see(page, "John has 6 Physical traits and Jane has 7")
    turn(page, "John", "Accept, lose Wiry")

    challenge(page, "John", "Jane", "Brawny")
    turn(page, "Jane", "Quick")
    turn(page, "John", "Rock")
    turn(page, "Jane", "Paper")
    turn(page, "John", "Retest on Brawl")
    turn(page, "Jane", "Cancel with Dodge")
    see(page, "Jane wins. John loses Brawny.")

    challenge(page, "Bob", "Jane", "Ferocious")
    turn(page, "Jane", "Tenacious")
    turn(page, "Bob", "Paper")
    turn(page, "Jane", "Rock")
    turn(page, "Jane", "Overbid")
    see(page, "Jane has 6 Physical traits and Bob has 3: the overbid holds.")
    tap(page, "Enduring ×2")
    tap(page, "Throw with real hands")
    for name, sign in (("Bob", "Scissors"), ("Jane", "Paper")):
        settle(page)
        button(page.get_by_role("group", name=f"{name} threw"), sign).click()
    tap(page, "Enter the throws")
    see(page, "Bob throws scissors by hand and Jane throws paper by hand")

    for name, count, lost in (("Jane", "5 of 7", ["Tenacious (lost)", "Enduring (lost)"]), ("Bob", "3 of 3", [])):
        tap(page, f"I am {name}")
        see(page, f"Physical {count}")
        expect(page.locator(".jk-sheet s")).to_have_text(lost)
        tap(page, "Hide my sheet")


def test_seating_a_grapevine_file_and_playing_the_computer_on_a_phone(server, visit):
    table = server.table(janken.Game(), ["<b>Al</b>", janken.COMPUTER])
    page = visit(server.host("janken", table), PHONE)
    tap(page, "GM tools")
    page.locator("input[type=file]").set_input_files(
        {"name": "troupe.gex", "mimeType": "text/xml", "buffer": XML.encode("cp1252")}
    )
    see(page, "Found 3 characters.")
    tap(page, re.compile("^Extra"))
    see(page, "2 picked")
    assert (len(table.log), layout_faults(page)) == (0, [])
    tap(page, "Seat those picked")

    challenge(page, 'Noël "Wick" Marsh', "Computer", "Lithe")
    see(page, "If you are level on traits")
    assert (layout_faults(page), access_faults(page)) == ([], [])
    settle(page)
    button(page, "Rock").press("Enter")
    see(page, "throws rock and Computer throws")
    assert table.state.keys[2:] == ['Noël "Wick" Marsh', "Doorstop"]


def listening(visit, address):
    """A phone, and everything that its websockets are sent."""
    page, frames = visit.blank(PHONE), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    page.goto(address)
    return ready(page), frames


def test_two_private_challenges_beside_a_bystander(server, visit):
    traits = {
        "Ada": ("Brutal",),
        "Bram": ("Stalwart", "Wiry"),
        "Cleo": ("Lithe",),
        "Dov": ("Rugged",),
        "Eve": ("Calm",),
    }
    cast = [janken.Character(name, held).as_player() for name, held in traits.items()]
    table = server.table(janken.Game(private=True), cast)
    (ada, adas), (bram, _), (cleo, _), (dov, _), (eve, eves) = (
        listening(visit, server.link(table, "seat", name)) for name in traits
    )
    field(eve, "Challenge").select_option(label="Bram")
    see(eve, "Bid a trait to challenge Bram.")
    # Her own choice is still on its way back to her, as a draft.
    table.gm.play(Note("The doors are open."))
    see(eve, "The doors are open.")
    cast_list = len(eves)

    for page, opponent, stakes, trait in ((ada, "Bram", "The ledger", "Brutal"), (cleo, "Dov", "The cellar", "Lithe")):
        field(page, "Challenge").select_option(label=opponent)
        field(page, "What is at stake?").fill(stakes)
        tap(page, trait)
        see(page, f"Waiting for {opponent}")
        if page is ada:
            tap(bram, "Wiry")
            see(ada, "Make your throw.")
    tap(dov, "Rugged")
    tap(cleo, "Rock")
    see(dov, "Cleo has thrown.")

    later = table.state.contest("Cleo")
    tap(bram, "Undo")
    see(ada, "Waiting for Bram to bid")
    assert table.state.contest("Cleo") == later
    tap(bram, "Stalwart")
    tap(ada, "Paper")
    tap(bram, "Paper")
    tap(ada, "Accept, lose Brutal")
    see(bram, "Bram wins. Ada loses Brutal.")
    tap(dov, "Rock")
    see(cleo, "A draw. Cleo loses Lithe and Dov loses Rugged.")

    # A public move after the rest, so that Eve has been sent all that she will be.
    table.gm.play(Note("Supper is ready."))
    see(eve, "Supper is ready.")
    secrets = r"ledger|cellar|Brutal|Stalwart|Wiry|Lithe|Rugged|in a challenge|unavailable|Waiting for|undoes"
    assert re.findall(secrets, "".join(eves)) == []
    assert re.findall(r"\b(?:Ada|Bram|Cleo|Dov)\b", "".join(eves[cast_list:])) == []
    assert {"ledger", "Stalwart", "undoes"} <= set(re.findall(secrets, "".join(adas)))
    assert re.findall("cellar|Lithe|Rugged", "".join(adas)) == []
