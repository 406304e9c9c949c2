import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from kit import Table
from kit.teaching import classroom
from tests.browser.driving import PHONE, access_faults, button, field, layout_faults, see, set_stepper, tap, turn_to

GUESSES = {"Zoë": 50, "<b>Al</b>": 33, "=1+1": 42}


def overheard(visit, address, size=PHONE):
    """A page, and every websocket frame that it is sent."""
    page, frames = visit.blank(size), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(address)
    return page, frames


def heard(frames, text):
    return any(text.encode() in (frame if isinstance(frame, bytes) else frame.encode()) for frame in frames)


def results(teacher):
    with teacher.expect_download() as download:
        tap(teacher, "Download the results")
    with Path(download.value.path()).open(encoding="utf-8-sig", newline="") as file:
        return [(row["Nickname"], row["Guess"], row["Rolls"]) for row in csv.DictReader(file)]


def test_a_guess_typed_without_enter_is_the_one_exported(server, visit):
    table = server.table(classroom.Game(), ["Ms Rao", "Ada", "Bo"], title="Typing")
    table.gm.play(classroom.Ask("quiver-three"))
    ada = visit(server.link(table, "seat", "Ada"), PHONE, has_touch=True)
    typed = ada.get_by_role("textbox", name="Chance in %, typed")
    typed.tap()
    ada.keyboard.type("52.5")
    button(ada, "Lock in my guess").tap()
    see(ada, "must be a whole number from 0 to 100, not “52.5”.")
    ada.reload()
    expect(typed).to_have_value("52.5")

    typed.tap()
    ada.keyboard.type("5")
    table["Bo"].play(classroom.Guess(10))
    see(ada, "1 of 2 guessed")
    ada.keyboard.type("2")
    button(ada, "Lock in my guess").tap()
    see(ada, "Locked in: 52%")
    assert results(visit(server.host("classroom", table))) == [("Ada", "52%", "0"), ("Bo", "10%", "0")]


def test_a_teacher_takes_three_pupils_through_a_question(server, visit):
    teacher = visit(server.host("classroom"))
    turn_to(teacher, "Start your own table")
    field(teacher, "Your name").fill("Ms Rao")
    field(teacher, "Name of the table").fill("Year 9")
    tap(teacher, "Start the table")
    invitation = teacher.locator("a.pk-address").get_attribute("href")
    table = Table.open(server.shelf.path("classroom-year-9"))

    pupils = {name: overheard(visit, invitation) for name in GUESSES}
    projector, projected = overheard(visit, server.link(table, "audience"), {"width": 1600, "height": 900})
    for name, (page, _) in pupils.items():
        field(page, "Your nickname").fill(name)
        tap(page, "Join")
        see(page, "You are in")
    tap(teacher, "Play")
    see(teacher, "3 pupils here")
    field(teacher, "Question").select_option(label="Quiver: Three dice")
    tap(teacher, "Ask the class")

    for name, (page, _) in pupils.items():
        set_stepper(page, "Chance in %", GUESSES[name])
        tap(page, "Lock in my guess")
        see(page, f"Locked in: {GUESSES[name]}%")
    see(projector, "3 of 3 guessed")
    assert not heard(projected, "33%")
    tap(teacher, "Show the guesses")
    expect(projector.get_by_role("img", name="Guesses: 33%, 42%, 50%")).to_be_visible()

    for rolled, (page, _) in enumerate(pupils.values(), 1):
        tap(page, "Roll 100")
        see(projector, f" of {100 * rolled} ·")
    see(projector, f"{table.state.total.hits[0]} of 300")
    assert len({entry.dice for entry in table.log[-3:]}) == 3
    # No count of 100, 200 or 300 rolls is itself 42.1%.
    everyone = [projected, *(frames for _, frames in pupils.values())]
    assert not any(heard(frames, secret) for frames in everyone for secret in ("42.1%", "91/216", "91 of 216"))

    tap(teacher, "Reveal the answer")
    zoe = pupils["Zoë"][0]
    see(zoe, "You guessed 50%: about 8 points too high.")
    see(pupils["=1+1"][0], "spot on")
    see(projector, "91 of 216")
    assert heard(projected, "42.1%") and not heard(projected, "=1+1")
    assert layout_faults(zoe) == layout_faults(teacher) == access_faults(zoe) == []

    assert results(teacher) == [("Zoë", "50%", "100"), ("<b>Al</b>", "33%", "100"), ("'=1+1", "42%", "100")]

    tap(teacher, "Erase the names")
    tap(teacher, "Yes, erase the names")
    see(zoe, "Pupil 1")
    tap(zoe, "Roll once")
    see(projector, " of 301 ·")
    assert not any(name.encode() in table.path.read_bytes() for name in GUESSES)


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
    tap(page, "Lock in my guess")
    see(page, "Choose an answer first.")


def downloaded(page, label, folder):
    with page.expect_download() as download:
        tap(page, label)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_a_teachers_own_question_goes_from_the_form_to_the_results_file(server, visit, tmp_path):
    table = server.table(classroom.Game(), ["Ms Rao", "Ada"], title="Own questions")
    ada, frames = overheard(visit, server.link(table, "seat", "Ada"))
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
    assert not heard(frames, "pair of dice")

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
    assert not heard(frames, "30.6%")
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

    teacher = visit(server.host("classroom"))
    tap(teacher, "Worksheets and homework")
    see(teacher, "taken on trust")
    teacher.locator("input[type=file]").set_input_files(files)
    see(teacher, "“empty.json” is empty.")
    tap(teacher, "Mark this work")
    see(teacher, "2 handed in")
    with downloaded(teacher, "Download the marks", tmp_path).open(encoding="utf-8-sig", newline="") as file:
        guessed = [(row["Name"], row["Right"], row["Rolls"]) for row in csv.DictReader(file) if row["Guess"]]
    assert guessed == [("Bo", "yes", "100"), ("Zoë", "yes", "100")]
