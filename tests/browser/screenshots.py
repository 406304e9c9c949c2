"""Remakes the pictures in docs/, from real pages: `make screenshots`."""

import re
import tempfile
from base64 import b64encode
from io import BytesIO

from playwright.sync_api import expect, sync_playwright

from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.pages.notebooks import ROOT
from kit.teaching import classroom
from tests.browser.driving import PHONE, Devices, Server, field, launch, ready, see, set_stepper, settle, tap
from tests.browser.test_scenes import SEEDS, follow_the_coach

PICTURES = ROOT / "docs" / "pictures"
SMALL_TV = {"width": 1280, "height": 720}
WINDOW = {"width": 1040, "height": 1400}


def save(page, name, part=".pk-card"):
    settle(page)
    expect(page.locator(".pk-top-bar .pk-moment")).to_have_count(0)
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    page.wait_for_timeout(1200)
    page.locator(part).filter(visible=True).first.screenshot(path=PICTURES / f"{name}.png")


def played(server, example, beats=None):
    table = server.table(example.game, list(example.players), gm=example.gm)
    for beat in (*example.setup, *example.beats[:beats]):
        (table.gm if beat.seat == table.state.gm else table[beat.seat]).play(beat.move, beat.dice)
    return table


def take_all(server, page):
    def go(*where):
        page.goto(server.host(*where))
        ready(page)

    go("tqb", played(server, tqb.EXAMPLES[0], 3))
    set_stepper(page, "Dice", 11)
    save(page, "tqb")
    go("tqb", played(server, tqb.EXAMPLES[0], 6))
    set_stepper(page, "Dice", 4)
    save(page, "tqb-roll")

    go("plotlights")
    save(page, "plotlights")

    go("upkeep")
    set_stepper(page, "Indulge", 1)
    save(page, "upkeep")

    table = played(server, janken.EXAMPLES[2], 4)
    page.goto(server.link(table, "seat", "John"))
    save(ready(page), "janken")

    go("quiver")
    tap(page, "Assistance")
    tap(page, "Real dice")
    field(page, re.compile("^Real dice")).fill("2 5 4")
    tap(page, "Use these dice")
    save(page, "quiver")
    tap(page, "Let it stand")
    tap(page, "Sheet")
    save(page, "quiver-sheet")
    tap(page, "Camp")
    tap(page, "Make camp")
    save(page, "quiver-camp")
    table = server.table(quiver.Game(), ["Alex", "Betty", "Charles"])
    table.gm.play(quiver.ReadyParty())
    go("quiver", table)
    tap(page, "Fight")
    field(page, "From the list").select_option(label="Toll Troll")
    tap(page, "The party has the upper hand")
    tap(page, "Start the fight")
    see(page, "Retaliation")
    save(page, "quiver-fight")

    go("lab")
    save(page, "lab")

    table = server.table(classroom.Game(), ["Teacher", *(f"Pupil {n}" for n in range(1, 13))])
    table.gm.play(classroom.Ask("quiver-three"))
    for seat, guess in zip(list(table)[1:], (50, 50, 50, 50, 45, 50, 33, 60, 50, 40, 17, 55), strict=True):
        seat.play(classroom.Guess(guess))
    table.gm.play(classroom.ShowGuesses())
    for seat in list(table)[1:]:
        seat.play(classroom.Roll(100))
    table.gm.play(classroom.Reveal())
    page.goto(server.link(table, "audience"))
    page.set_viewport_size(SMALL_TV)
    save(ready(page), "classroom", ".pk-stage")


def take_phones(server, devices):
    """A player's phone in each game, side by side, and the first game's stage."""
    circuit = played(server, tqb.EXAMPLES[0], 3)
    fight = server.table(quiver.Game(), ["Charles", "Alex", "Betty"], gm="Charles")
    fight.gm.play(quiver.ReadyParty())
    party = server.table(upkeep.Game(), upkeep.sample().seats)
    cards = server.table(plotlights.Game(), plotlights.sample().seats)
    for turn in plotlights.sample().history():
        (cards.gm if turn.entry.seat == cards.state.gm else cards[turn.entry.seat]).play(turn.move)
    seats = [
        (fight, "Alex"),
        (circuit, circuit.waiting[0]),
        (cards, cards.waiting[0]),
        (party, "Brannoc"),
        (played(server, janken.EXAMPLES[2], 4), "John"),
    ]
    pictures = []
    for table, seat in seats:
        phone = devices(server.link(table, "seat", seat), PHONE)
        phone.wait_for_timeout(1500)
        pictures.append(f'<img src="data:image/png;base64,{b64encode(phone.screenshot()).decode()}">')
        phone.close()
    sheet = devices.blank({"width": 1900, "height": 800})
    style = "display: inline-flex; gap: 12px; padding: 12px; background: #1d2b27"
    sheet.set_content(f'<style>img {{ border-radius: 14px }}</style><main style="{style}">{"".join(pictures)}</main>')
    sheet.locator("main").screenshot(path=PICTURES / "phones.png")
    save(devices(server.link(played(server, tqb.EXAMPLES[0], 7), "audience"), SMALL_TV), "stage", ".pk-stage")


def take_scene(server, devices):
    """Quiver's first scene on a phone, as an animation."""
    from PIL import Image

    phone = devices(f"{server.host('quiver')}&scene=1&seed={SEEDS['quiver'][1][0]}", PHONE)
    frames = []

    def look():
        phone.wait_for_timeout(500)
        frames.append(Image.open(BytesIO(phone.screenshot())).convert("RGB"))

    follow_the_coach(phone, look=look)
    frames[0].save(PICTURES / "scene.gif", save_all=True, append_images=frames[1:], duration=2800, loop=0)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running, sync_playwright() as playwright:
        devices = Devices(launch(playwright))
        take_all(running, devices.blank(WINDOW))
        take_phones(running, devices)
        take_scene(running, devices)
