import csv
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kit import Table
from kit.table import Join
from kit.teaching import classroom
from kit.teaching.questions import questions
from tests.browser.driving import (
    PHONE,
    TV,
    access_faults,
    button,
    field,
    layout_faults,
    one_screen,
    overheard,
    ready,
    see,
    set_stepper,
    stage_faults,
    tap,
    turn_to,
)


def results(teacher):
    with teacher.expect_download() as download:
        tap(teacher, "Download the results")
    with Path(download.value.path()).open(encoding="utf-8-sig", newline="") as file:
        return [(row["Nickname"], row["Guess"], row["Rolls"]) for row in csv.DictReader(file)]


def test_a_class_goes_through_every_phase_on_one_screen_and_the_stage_follows(server, visit):
    teacher = visit(server.host("classroom"))
    turn_to(teacher, "Start your own table")
    field(teacher, "Your name").fill("Ms Rao")
    field(teacher, "Name of the table").fill("Year 9")
    tap(teacher, "Start the table")
    invitation = teacher.locator("a.pk-address").get_attribute("href")
    teacher.set_viewport_size(PHONE)
    table = Table.open(server.shelf.path("classroom-year-9"))

    zoe, sent = overheard(visit, invitation, has_touch=True)
    stage, projected = overheard(visit, server.link(table, "audience"), TV)
    field(zoe, "Your nickname").fill("Zoë")
    one_screen(zoe, field(zoe, "Your nickname"), "Join")
    tap(zoe, "Join")
    see(zoe, "You are in")

    def join(*names):
        for name in names:
            table.gm.play(Join(name))
            table.links.claim(table[name].key)

    def phase(status, pupils, teachers):
        for page in (zoe, teacher, stage):
            see(page, status)
        one_screen(zoe, *pupils)
        one_screen(teacher, *teachers)
        assert stage_faults(stage) == []

    def total(page):
        return page.locator(".ls-charts > :first-child")

    join("<b>Al</b>", "=1+1")
    tap(teacher, "Play")
    field(teacher, "Question").select_option(label="Quiver: Three dice")
    phase("3 pupils here", [], [field(teacher, "Question"), "Ask the class"])
    tap(teacher, "Ask the class")

    typed = zoe.get_by_role("textbox", name="Chance in %, typed")
    phase("0 of 3 guessed", ["Guess now", typed, "Lock in my guess"], ["Show the guesses"])
    assert zoe.locator(".slider-container").bounding_box()["width"] > 120
    typed.tap()
    zoe.keyboard.type("52.5")
    button(zoe, "Lock in my guess").tap()
    see(zoe, "must be a whole number from 0 to 100, not “52.5”.")
    zoe.reload()
    expect(typed).to_have_value("52.5")
    typed.tap()
    zoe.keyboard.type("5")
    table["<b>Al</b>"].play(classroom.Guess(33))
    table["=1+1"].play(classroom.Guess(42))
    see(zoe, "2 of 3 guessed")
    zoe.keyboard.type("0")
    button(zoe, "Lock in my guess").tap()
    see(zoe, "Locked in: 50%")
    see(stage, "3 of 3 guessed")
    assert "33%" not in projected.text() + sent.text()
    tap(teacher, "Show the guesses")
    expect(stage.get_by_role("img", name="Guesses: 33%, 42%, 50%")).to_be_visible()

    see(zoe, "Roll now")
    tap(zoe, "Roll 100")
    table["=1+1"].play(classroom.Roll(100))
    phase("2 of 3 rolled", ["Roll once", "Real dice", total(zoe)], ["Reveal the answer", total(teacher)])
    see(stage, f"{table.state.total.hits[0]} of 200")
    assert table.log[-1].dice != table.log[-2].dice
    # No count of 100 or 200 rolls is itself 42.1%.
    assert not re.search(r"42\.1%|91/216|91 of 216", projected.text() + sent.text())

    tap(teacher, "Reveal the answer")
    expect(zoe.locator(".pk-beat-reveal")).to_contain_text("Answer: 42.1%")
    see(zoe, "You guessed 50%: about 8 points too high.")
    phase("The answer is out", [zoe.locator(".ls-answer"), total(zoe)], ["Ask the class"])
    expect(stage.locator(".ls-answer")).to_contain_text("42.1%")
    assert "91 of 216" in sent.text() and "=1+1" not in projected.text() and access_faults(zoe) == []
    assert results(teacher) == [("Zoë", "50%", "100"), ("<b>Al</b>", "33%", "0"), ("'=1+1", "42%", "100")]

    tap(teacher, "Erase the names")
    tap(teacher, "Yes, erase the names")
    see(zoe, "Pupil 1")
    assert not any(name.encode() in table.path.read_bytes() for name in ("Zoë", "<b>Al</b>", "=1+1"))

    # The longest wording, and then the most cases, in a class too large for full-sized dots.
    join(*(f"Latecomer {number}" for number in range(30)))
    longest = max(questions(), key=lambda each: len(each.text))
    table.gm.play(classroom.Ask(longest.key))
    phase("0 of 33 guessed", [*longest.choices, "Lock in my guess"], ["Show the guesses"])
    expect(stage.get_by_text("42.1%").filter(visible=True)).to_have_count(0)
    assert stage.locator(".pk-scene").bounding_box()["width"] > 0.9 * TV["width"]
    table.gm.play(classroom.Ask(max(questions(), key=lambda each: len(each.cases)).key))
    table.gm.play(classroom.ShowGuesses())
    see(zoe, "0 of 33 rolled")
    tap(zoe, "Roll once")
    phase("1 of 33 rolled", ["Roll once", zoe.locator(".ls-trials"), total(zoe)], [total(teacher)])
    tap(teacher, "Reveal the answer")
    phase("The answer is out", [zoe.locator(".ls-answer"), total(zoe)], ["Ask the class"])


@pytest.mark.long
def test_a_lesson_from_top_to_bottom_on_a_phone(server, visit):
    page = visit(server.host("notebooks/lesson-tqb"), PHONE)
    tap(page, "Next step")
    tap(page, "Next step")
    see(page, "A reward comes from the giver's pool.")
    tap(page, "Back")
    see(page, "Step 1 of 8")

    expect(button(page, "Roll once")).to_have_count(0)
    tap(page, "Lock in my guess")
    see(page, "Choose an answer first.")
    tap(page, "16 dice")
    tap(page, "Lock in my guess")
    for label, total in (("Roll once", "1 roll."), ("Roll 100", "101 rolls."), ("Roll 10,000", "10,101 rolls.")):
        tap(page, label)
        see(page, total)
    expect(page.locator(".pk-plot").filter(visible=True).first.locator(".point")).to_have_count(10)
    tap(page, "Show the answer, and why")
    see(page, "The danger peaks in between, at 4 dice")

    set_stepper(page, "Chance in %", 75)
    tap(page, "Lock in my guess")
    tap(page, "Show the answer, and why")
    see(page, "You guessed 75%: spot on.")

    answer = field(page, re.compile("Your answer"))
    for typed, said in (("28.2", "add the % sign"), ("28,2 %", "✓ Right.")):
        answer.fill(typed)
        answer.press("Enter")
        see(page, said)
    tap(page, "They cancel in pairs")
    see(page, "Motifs")
    assert layout_faults(page) == access_faults(page) == []

    page.reload()
    expect(page.get_by_text("✓ Right.")).to_be_in_viewport()
    expect(page.get_by_text("Locked in:")).to_have_text([re.compile("16 dice"), re.compile("75%")])
    page.get_by_role("link", name="Play kit").click()
    page.goto(server.host("notebooks/lesson-tqb"))
    see(page, "✓ Right.")
    expect(page.get_by_text("Locked in:")).to_have_count(2)
    expect(page.get_by_text("Earlier work on this lesson")).to_be_in_viewport()


def work_outlasts_its_tab_until_the_next_pupil_starts_again(first, load):
    """`load(page, name)` opens a lesson."""
    tap(load(first, "tqb"), "4 dice")
    tap(first, "Lock in my guess")
    tap(first, "Roll 100")
    see(first, "100 rolls.")
    field(first, "Your name").fill("Zoë")
    first.wait_for_function("JSON.stringify(localStorage).includes('Zo')")
    page = first.context.new_page()
    first.close()

    expect(field(load(page, "quiver"), "Your name")).to_have_value("")
    field(page, "Your name").fill("Bo")
    page.wait_for_function("JSON.stringify(localStorage).includes('Bo')")
    expect(page.get_by_text(re.compile("Earlier work|Locked in:"))).to_have_count(0)

    see(load(page, "tqb"), "100 rolls.")
    expect(field(page, "Your name")).to_have_value("Zoë")
    button(page, "Start the lesson again").last.click()
    tap(page, "Keep it")
    assert layout_faults(page) == access_faults(page) == []
    button(page, "Start the lesson again").first.click()
    with page.expect_navigation():
        tap(page, "Yes, clear the work")
    tap(load(page, "tqb"), "Lock in my guess")
    see(page, "Choose an answer first.")
    expect(field(page, "Your name")).to_have_value("")
    expect(button(page, "Start the lesson again")).to_have_count(0)
    expect(field(load(page, "quiver"), "Your name")).to_have_value("Bo")


def test_a_served_lesson_keeps_its_work(server, visit):
    def load(page, name):
        page.goto(server.host(f"notebooks/lesson-{name}"))
        return ready(page)

    work_outlasts_its_tab_until_the_next_pupil_starts_again(visit.blank(PHONE), load)


def test_an_older_tab_catches_up_and_writes_over_nothing(server, visit):
    older = visit(address := server.host("notebooks/lesson-tqb"))
    see(older, "0 of 3 done")
    (newer := older.context.new_page()).goto(address)
    tap(ready(newer), "4 dice")
    tap(newer, "Lock in my guess")
    see(newer, "Your work stays on this device")
    see(newer, "1 of 3 done")
    tap(older, "16 dice")
    expect(older.get_by_text("Locked in:")).to_contain_text("4 dice")


def downloaded(page, label, folder):
    with page.expect_download() as download:
        tap(page, label)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_a_teachers_own_question_goes_from_the_form_to_the_results_file(server, visit, tmp_path):
    table = server.table(classroom.Game(), ["Ms Rao", "Ada"], title="Own questions")
    ada, sent = overheard(visit, server.link(table, "seat", "Ada"))
    teacher = visit(server.host("classroom", table))
    see(ada, "You are in")
    tap(teacher, "Your own questions")
    field(teacher, "Game").select_option(label="Quiver")
    set_stepper(teacher, "Dice", 2)
    field(teacher, "Title").fill("A <b>pair</b>")
    field(teacher, "Wording").fill("Wren has a pair of dice. How often is there a six?")
    tap(teacher, "Show the answer here")
    see(teacher, "11 of 36")
    teacher.reload()
    expect(field(teacher, "Title")).to_have_value("A <b>pair</b>")
    expect(teacher.get_by_text("30.6%")).to_have_count(0)
    tap(teacher, "Save the question")
    see(teacher, "Saved with this class")
    assert layout_faults(teacher) == access_faults(teacher) == []
    assert "pair of dice" not in sent.text()

    tap(teacher, "Ask the class")
    see(ada, "Wren has a pair of dice.")
    set_stepper(ada, "Chance in %", 31)
    tap(ada, "Lock in my guess")
    see(teacher, "1 of 1 guessed")
    tap(teacher, "Show the guesses")
    tap(ada, "Real dice")
    field(ada, re.compile("Real dice: 2d6")).fill("6 3")
    tap(ada, "Use these dice")
    see(teacher, "1 of 1 ·")
    assert "30.6%" not in sent.text()
    tap(teacher, "Reveal the answer")
    see(ada, "You guessed 31%: spot on.")
    rows = downloaded(teacher, "Download the results", tmp_path).read_text(encoding="utf-8-sig").splitlines()
    assert rows[1:] == ["1,The teacher's own,A <b>pair</b>,Ada,31%,30.6%,yes,0.4,1,1"]


def test_a_lesson_is_handed_in_after_a_reload_and_marked(server, visit, tmp_path):
    page = visit(server.host("notebooks/lesson-tqb"), PHONE)
    tap(page, "4 dice")
    tap(page, "Lock in my guess")
    tap(page, "Roll 100")
    see(page, "100 rolls.")
    page.reload()
    see(page, "100 rolls.")
    files = [tmp_path / "empty.json"]
    files[0].touch()
    for name in ("Zoë", "Bo"):
        field(page, "Your name").fill(name)
        files.append(downloaded(page, "Download my work", tmp_path))
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.write(files.pop(), "Bo_12_assignsubmission_file_/work.json")
        archive.writestr("Di_13_assignsubmission_file_/photo.jpg", bytes(100_000))
    files.append(tmp_path / "class.zip")

    teacher = visit(server.host("classroom"))
    tap(teacher, "Worksheets and homework")
    see(teacher, "taken on trust")
    teacher.locator("input[type=file]").set_input_files(files)
    see(teacher, "“empty.json” is empty.")
    tap(teacher, "Mark this work")
    see(teacher, "2 handed in")
    see(teacher, "“photo.jpg” is over the limit")
    with downloaded(teacher, "Download the marks", tmp_path).open(encoding="utf-8-sig", newline="") as file:
        guessed = [(row["Name"], row["Right"], row["Rolls"]) for row in csv.DictReader(file) if row["Guess"]]
    assert guessed == [("Bo", "yes", "100"), ("Zoë", "yes", "100")]
