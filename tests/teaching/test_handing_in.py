import csv
import json
import subprocess
import sys
import zipfile
from html import unescape
from io import BytesIO

import pytest
from msgspec.structs import replace

from kit.core import BadInput
from kit.files import File
from kit.pages.notebooks import ROOT
from kit.teaching import classroom
from kit.teaching.files import preview_hand_ins, preview_work
from kit.teaching.marking import mark
from kit.teaching.questions import LESSONS, lesson
from kit.teaching.widgets.worksheet import answer_key, worksheet
from kit.widgets import AnswerCheck, Classroom, Convergence, HandIn, Prediction
from tests.finding import opened
from tests.teaching.pages import held, reloaded
from tests.teaching.test_own_questions import TWO


def handed(name, guess=42, question="quiver-three", **changes):
    prediction = Prediction(question, value=guess)
    prediction.lock()
    Convergence(prediction, value=10)
    work = json.loads(HandIn(prediction, value=name).control("Download my work").file().data)
    work["questions"][0] |= changes
    return File(json.dumps(work).encode(), "work.json")


def marked(*files, table=None):
    page = Classroom(table or classroom.sample())
    opened(page, "Worksheets and homework")
    importer = page.control("work that was handed in")
    listed = {"files": [[file.name, len(file.data)] for file in files]}
    importer._received(None, listed, [b"".join(file.data for file in files)])
    preview = importer.shown.html
    importer.confirm.click()
    rows = csv.DictReader(page.control("Download the marks").file().data.decode("utf-8-sig").splitlines())
    return preview + page.control("marks").html, [row for row in rows if row["Note"] != "Not in this file."]


def test_a_class_is_marked_afresh_and_odd_files_are_named():
    ada = handed("Ada")
    shown, rows = marked(
        *(ada, ada, handed("=1+1", 90, right=True), handed("<b>Al</b>", hits=[11]), handed("Di", key="quiver-push")),
        *(handed("Bo", 1), handed("bo", 2), handed("Eve", 5, "tqb-both")),
        *(File(b"%PDF-1", "essay.pdf"), File(b" " * 20_001, "big.json"), File(b"[" * 9000, "deep.json")),
    )
    first = {row["Name"]: row for row in rows if row["Question"] == "Three dice"}
    assert [*first] == ["<b>Al</b>", "'=1+1", "Ada", "Bo", "bo"]
    assert [first[name]["Right"] for name in ("'=1+1", "Ada")] == ["no", "yes"] and first["Ada"]["Rolls"] == "10"
    assert "impossible" in first["<b>Al</b>"]["Note"] and "2 different files" in first["Bo"]["Note"]
    assert any(row["Name"] == "Di" and "not a guess" in row["Note"] and not row["Right"] for row in rows)
    for said in ("is a PDF", "over the limit", "“deep.json” is not", "more than once: “Ada”", "“Quiver”: “Eve”"):
        assert said in shown
    assert "<b>Al" not in shown


def zipped(files, how=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := BytesIO(), "w", how) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return File(data.getvalue(), "class.zip")


@pytest.mark.parametrize(
    "path",
    [
        "{}_1234_assignsubmission_file_/work.json",
        "{}_1234_5678_work.json",
        "Classroom/7B/Dice/{} - work(1).json",
        "{}\\work.txt",
    ],
)
def test_a_zip_is_marked_and_only_its_bad_files_are_named(path):
    files = {path.format(name): handed(name, guess).data for name, guess in (("Zoë", 42), ("Bo", 50))}
    files |= {"Di/": b"", f"__MACOSX/._{path}": b"\0\5\26\7", "Di/.DS_Store": b"\0"}
    file = zipped(files | {"Di/photo.jpg": bytes(9_000_000), "Eve/work.json": b"%PDF-1"})
    works, notes = preview_hand_ins(file)
    assert [(each.name, each.marks[0].right) for each in mark(works, lesson("quiver")).value] == [
        ("Bo", False),
        ("Zoë", True),
    ]
    assert [note.partition(":")[0] for note in notes] == ["Di/photo.jpg", "Eve/work.json"]
    shown, rows = marked(file, handed("Ada"), File(file.data[:-30], "cut.zip"))
    assert [row["Name"] for row in rows] == ["Ada", "Bo", "Zoë"]
    assert shown.count("Eve/work.json") == shown.count("“cut.zip” is a zip that is damaged") == 2


def test_a_zip_is_sized_before_it_is_unpacked(monkeypatch):
    large, odd = zipped({f"{at}.json": b" " * 20_000 for at in range(201)}), zipped({"a": b"{}"}, zipfile.ZIP_BZIP2)
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("It was unpacked."))
    for file, said in ((large, "unpacks to more than"), (odd, "unzip it first"), (zipped({}), "holds no learner's")):
        with pytest.raises(BadInput, match=said):
            preview_hand_ins(file)


def test_a_pupil_who_hands_in_two_lessons_is_not_left_out():
    shown, rows = marked(handed("Ada"), handed("Bo"), handed("ada", 5, "tqb-both"))
    assert [row["Name"] for row in rows] == ["Ada", "Bo"]
    assert "Left out" not in shown and "also handed in work on another lesson: “ada”" in shown


def test_a_puzzle_alone_is_marked_and_a_mixed_number_is_shown_as_typed():
    check = AnswerCheck("janken", value="33 1/3%")
    check.check()
    check.control("Show the solution").click()
    _, (row,) = marked(HandIn(check, value="Ada").control("Download my work").file())
    assert row["Guess"] == "33 1/3%"


def test_a_misspelt_field_is_not_read_as_no_guess():
    with pytest.raises(BadInput, match="has been changed"):
        preview_work(handed("Ada").data.replace(b'"guess"', b'"Guess"'))


def test_work_on_the_teachers_own_question_counts_after_a_change_of_wording():
    table = classroom.sample()
    table.gm.play(classroom.SaveQuestions((replace(TWO, text="In better words?"),)))
    _, (row,) = marked(handed("Ada", 31, TWO.question), table=table)
    assert (row["Question"], row["Right"]) == (TWO.title, "yes")
    table.gm.play(classroom.SaveQuestions((TWO,)))
    assert len(marked(handed("Ada", 31, TWO.question), table=table)[1]) == 1  # One guess never answers both.


def test_rolls_and_the_puzzle_are_handed_in_as_they_were_before_a_reload():
    def page():
        guess, check = Prediction("quiver-three", value=50), AnswerCheck("quiver")
        guess.lock()
        return Convergence(guess), check, HandIn(guess, check, value="Ada")

    rolls, check, before = page()
    rolls.roll(250)
    check.value = "1/2"
    check.check()
    check.control("Show the solution").click()
    check.value = str(check.puzzle.answer)  # Copied from the solution.
    check.check()
    new_rolls, new_check, after = page()
    for junk in ("{", '[[{"success": 5}], [[0, [1]]]]', "[[], []]"):
        new_rolls._resume(junk)
    assert new_rolls.value == 0
    for old, new in ((rolls, new_rolls), (check, new_check)):
        new._bookmark._received(None, {"kept": old._bookmark.kept}, [])
    reloaded(check, new_check)
    assert (
        after.control("Download my work").file() == before.control("Download my work").file()
        and new_rolls.control("running").data == rolls.control("running").data
    )
    _, (guess, puzzle) = marked(after.control("Download my work").file())
    assert guess["Rolls"] == "250"
    assert (puzzle["Guess"], puzzle["Right"], puzzle["Note"]) == ("1 in 2", "no", "Saw the solution.")


def test_a_file_needs_a_name_and_some_work():
    hand_in = HandIn(Prediction("quiver-three"))
    with pytest.raises(BadInput, match="name cannot be blank"):
        hand_in.control("Download my work").file()
    hand_in.value = "Ada"
    with pytest.raises(BadInput, match="nothing to hand in"):
        hand_in.control("Download my work").file()
    with pytest.raises(BadInput, match="the name cannot be blank"):
        preview_work(b'{"playkit": "hand-in", "name": " "}')


@pytest.mark.parametrize("name", LESSONS)
def test_a_worksheet_asks_and_only_the_key_answers(name):
    whole = lesson(name)
    sheet, key = unescape(worksheet(whole)), unescape(answer_key(whole))
    assert all(each.text in sheet for each in (*whole.questions, whole.puzzle))
    assert all(f"Answer: {each.answer}" in key and each.working()[0] in key for each in whole.questions)
    assert whole.puzzle.solution in key
    for each in (*whole.questions, whole.puzzle):
        sheet = sheet.replace(each.text, "")
    assert not any(each.answer in sheet for each in whole.questions if not each.choices)
    assert whole.puzzle.told not in sheet


def test_only_the_teachers_page_has_the_key():
    table = classroom.sample()
    assert "homework" in held(Classroom(table))
    assert "homework" not in held(Classroom(table["Ada"])) + held(Classroom(table.audience))


def test_handing_in_loads_nothing_that_a_browser_lacks():
    code = (
        "import sys; from kit.widgets import HandIn, Prediction; from kit.teaching.questions import questions;"
        "guess = Prediction(questions()[-1]); guess.finish(); page = HandIn(guess, value='A');"
        "page.control('Download my work').file(); page.control('Download as a worksheet').file();"
        "print({'plotly', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"


@pytest.mark.parametrize("lesson", sorted((ROOT / "notebooks").glob("lesson-*.ipynb")), ids=lambda path: path.stem)
def test_a_lesson_opens_without_numpy_or_plotly(lesson):
    """A published page would have to fetch them before it came alive."""
    cells = (
        "".join(cell["source"]) for cell in json.loads(lesson.read_bytes())["cells"] if cell["cell_type"] == "code"
    )
    code = "\n".join([*cells, "import sys; print({'plotly', 'numpy'} & set(sys.modules))"])
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"
