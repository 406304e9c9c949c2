"""The lessons link, bots on several pages, a phone with several seats, and the limits on a link."""

import re

from playwright.sync_api import expect

from kit.games import tqb, upkeep
from kit.teaching import classroom
from tests.browser.driving import PHONE, Server, button, field, layout_faults, ready, see, tabs_of, tap, turn_to, until


def test_the_lessons_link_opens_lessons_and_no_table_and_takes_no_tables_place(tmp_path, visit):
    with Server(tmp_path, "--max-pages", "2") as server:
        table = server.table(tqb.Game(), ["Alex", "Betty"], title="Secret Friday")
        host = visit(server.address)
        tap(host, "Share the lessons")
        link = host.locator("a.pk-address").get_attribute("href")
        pupil = visit(link, PHONE)
        expect(pupil.get_by_text(re.compile("Secret Friday|Start a table|Classroom"))).to_have_count(0)
        pupil.get_by_role("link", name="Reward or punish: how many dice?").click()
        tap(ready(pupil), "Next step")
        see(pupil, "Step 1 of 8")
        pupil.goto(f"{server.origin}/voila/render/tqb.ipynb?table={table.path.stem}&new=1")
        see(pupil, "Practice table")
        assert "New table" not in tabs_of(pupil)
        for page in ("lab", "classroom"):
            assert pupil.request.get(f"{server.origin}/voila/render/{page}.ipynb").status == 403
        until(lambda: len(server.kernels) == 2)
        see(visit(server.link(table), PHONE), "Tap your name")

        tap(host, "Replace this link")
        tap(host, "Yes, replace it")
        see(host, "The old link no longer works.")
        assert pupil.request.get(link).status == pupil.reload().status == 403


def test_a_pupil_reaches_the_lessons_except_while_a_question_is_unrevealed(server, visit):
    table = server.table(classroom.Game(), ["Ms Rao", "Ada"])
    ada = visit(server.link(table, "seat", "Ada"), PHONE)
    turn_to(ada, "Lessons")
    address = ada.get_by_role("link", name="Open the lessons").get_attribute("href")
    lessons = visit(address, PHONE)
    lessons.get_by_role("link", name="Reward or punish: how many dice?").click()
    tap(lessons, "16 dice")
    tap(lessons, "Lock in my guess")
    tap(lessons, "Show the answer, and why")
    see(lessons, "The danger peaks in between")
    table.gm.play(classroom.Ask("tqb-worst"))
    see(ada, "they open again once the teacher has revealed")
    see(lessons, "The lessons are closed just now")
    table.gm.play(classroom.ShowGuesses()), table.gm.play(classroom.Reveal())
    see(lessons, "Locked in: 16 dice")


def test_a_bot_covers_for_an_absent_player_and_moves_once_for_two_pages(server, visit):
    table = server.table(tqb.Game(), ["Alex", "Betty", "Charles"], gm="Charles")
    host, alex = visit(server.host("tqb", table)), visit(server.link(table, "seat", "Alex"), PHONE)
    turn_to(host, "Seats")
    tap(host, "Betty")
    tap(host, "Let a bot play")
    see(host, "Betty · bot")
    tap(alex, "Announce")
    see(alex, "played by a bot")
    tap(host, "Play")
    tap(host, "Pass")
    see(alex, "Alex rolls")
    assert [(entry.name, entry.bot) for entry in table.log[1:]] == [
        ("Alex", False),
        ("Betty", True),
        ("Charles", False),
    ]


def test_one_phone_holds_two_characters_until_every_seat_is_released(server, visit):
    table = server.table(upkeep.Game(), upkeep.sample().seats)
    first, second = (seat.name for seat in table.seats[:2])
    phone = visit(server.link(table), PHONE)
    tap(phone, first)
    turn_to(phone, "My characters")
    tap(phone, second)
    expect(button(phone, second)).to_have_attribute("aria-pressed", "true")
    phone.reload()
    tap(phone, "Play")
    tap(phone, "Roll, spending nothing")
    tap(phone, f"Next: {second}")
    tap(phone, "Roll, spending nothing")
    until(lambda: len(table.log) == 2)
    assert [(entry.name, entry.helper) for entry in table.log] == [(first, ""), (second, "")]
    assert layout_faults(phone) == []

    host = visit(server.host("upkeep", table))
    turn_to(host, "Seats")
    field(host, "A new evening's name").fill("The keep")
    tap(host, "Start the evening")
    field(host, "A note for the log").fill("<b>Rain</b>")
    tap(host, "Add the note")
    see(phone, "<b>Rain</b>")
    tap(phone, "Whole log")
    tap(phone, re.compile("^Evening 1"))
    expect(phone.locator(".pk-entry").filter(visible=True)).to_have_count(2)
    tap(host, "Release every seat")
    tap(host, "Yes, release every seat")
    see(phone, "This seat has been released")
    assert table.links.taken == set()
