import ast
import csv
import json
import random
from itertools import product

import nbformat
import pytest
from msgspec.structs import replace

from kit import Table
from kit.core import BadInput, Odds, RandomDice, explore
from kit.files import File, log_json
from kit.pages.notebooks import Page
from kit.teaching import classroom
from kit.teaching.classroom import Ask, Guess, RemoveQuestion, Reveal, Roll, SaveQuestions, ShowGuesses
from kit.teaching.files import lesson_notebook, preview_questions, questions_text
from kit.teaching.questions import LESSONS, SAME, Case, OwnQuestion
from kit.teaching.questions.own import events, situations
from kit.teaching.widgets import drawing
from kit.ui.component import agree
from kit.widgets import Classroom
from tests.finding import opened
from tests.teaching.pages import held, reloaded, visible

PEOPLE = ["Ms Rao", "Ada", "Bo"]
TWO = OwnQuestion(
    title="Zoë's pair", text="Any six in a pair?", game="quiver", situation="pool", numbers={"dice": 2}, event="success"
).checked()
VERSUS = replace(TWO, title="Push", text="Pair or push?", versus={"dice": 1, "push": True}).checked()


def results(table):
    return list(csv.DictReader(classroom.results_csv(table).splitlines()))


def desk_of(table):
    page = Classroom(table)
    opened(page, "Your own questions")
    return page


@pytest.mark.parametrize(("game", "name"), [(game, name) for game in LESSONS for name in situations(game)])
def test_every_corner_of_a_situation_rolls_as_its_odds_say_and_is_explained(game, name):
    situation, dice = situations(game)[name], RandomDice(random.Random(1))
    corners = ({each.allowed[0], each.default, each.allowed[-1]} for each in situation.settings)
    for values in product(*corners):
        numbers = {each.name: value for each, value in zip(situation.settings, values, strict=True)}
        (case,) = situation.cases(numbers, None)
        tries = [case.play(dice) for _ in range(300)]
        assert set(tries) <= set(case.odds())
        for event in events((case,)):
            assert abs(tries.count(event) / 300 - case.odds()[event]) < 0.13, (numbers, event)
            asked = OwnQuestion(title="A", text="B", game=game, situation=name, numbers=numbers, event=event).question
            assert asked.answer.lstrip("<>") in drawing.working(asked)


def test_the_answers_are_the_known_ones():
    assert TWO.question.answer == "30.6%" and "11 of 36" in drawing.working(TWO.question)
    assert VERSUS.question.choices == ("2 dice", "1 die and a push", SAME) and VERSUS.question.answer == SAME
    alike = replace(TWO, situation="reaction", numbers={"fatigue": 2}, versus={"fatigue": 0, "wounds": 1}).question
    assert len(set(alike.choices)) == 3 and alike.answer == SAME


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"game": "chess"}, "needs the game"),
        ({"situation": "pol"}, "pool"),
        ({"numbers": {"dice": 900}}, "from 0 to 6"),
        ({"numbers": {"dise": 2}}, "no setting"),
        ({"versus": {"dice": 2}}, "are the same"),
        ({"event": "victory"}, "event cannot be"),
        ({"text": " "}, "cannot be blank"),
    ],
)
def test_a_question_that_cannot_be_asked_is_not_saved(change, said):
    table = classroom.sample()
    assert said in table.gm.check(SaveQuestions((VERSUS, replace(TWO, **change))))


def test_pupils_hold_no_question_before_it_is_asked_and_no_answer_before_the_reveal(tmp_path):
    table = Table(classroom.Game(), PEOPLE, path=tmp_path / "a.table")
    pupil, teacher = Classroom(table["Ada"]), desk_of(table)
    assert "Only the teacher" in table["Ada"].check(SaveQuestions((TWO,)))
    table.gm.play(SaveQuestions((TWO, VERSUS)))

    def known():
        seats = (table["Ada"], table.audience)
        return held(pupil) + "".join(f"{seat.view}{log_json(seat)}{list(seat.log)}" for seat in seats)

    assert TWO.text not in known()
    table.gm.play(Ask(TWO.key))
    table["Ada"].play(Guess(31))
    table.gm.play(ShowGuesses())
    table.gm.play(RemoveQuestion(TWO.key))
    assert TWO.text in known() and VERSUS.text not in known() and "30.6%" not in known() + held(teacher)
    pupil.control("Roll once").faces.enter("6 2")
    pupil.control("Roll once").use.click()
    assert table.log[-1].real_dice
    table.gm.play(Reveal())
    assert "30.6%" in known()
    again = Table.open(table.path)
    assert again.state.own == (VERSUS,)
    assert [*results(again)[0].values()][2:] == [TWO.title, "Ada", "31%", "30.6%", "yes", "0.4", "1", "1"]


def test_a_full_shelf_of_questions_keeps_moves_small(tmp_path):
    table = Table(classroom.Game(), PEOPLE, path=tmp_path / "a.table")
    table.gm.play(SaveQuestions(tuple(replace(TWO, text=f"{at} {'word ' * 100}") for at in range(50))))
    assert "can keep 50" in table.gm.check(SaveQuestions((TWO,)))
    for each in table.state.own:
        for seat, move in (("Ms Rao", Ask(each.key)), ("Ada", Guess(5)), ("Ms Rao", ShowGuesses()), ("Bo", Roll())):
            table[seat].play(move)
    moves = len(table.log)
    table.close()
    assert table.path.stat().st_size / moves < 3000


def test_the_form_writes_edits_and_removes_and_shows_its_answer_only_on_request():
    table = classroom.sample()
    page = desk_of(table)
    page.control("Game").enter("quiver")
    page.control("Dice").enter("2.5")
    page.control("Save the question").click()
    assert "whole number" in page.message and not table.state.own
    page.control("Dice").enter(2)
    page.control("Wording").enter(TWO.text)
    page.control("Title").enter(TWO.title)
    assert "30.6%" not in held(page)
    page.control("Show the answer here").click()
    assert "30.6%" in visible(page)
    page.control("Dice").enter(3)
    assert "30.6%" not in held(page) and "42.1%" not in held(page)
    page.control("Dice").enter(2)
    page.control("Save the question").click()
    assert table.state.own == (TWO,) and page.value == TWO.key

    page.control("Game").enter("upkeep")
    page.control("Edit").click()
    assert page.desk.own_questions.form.read() == TWO
    page.control("Compare with a second").enter(True)
    for name, value in VERSUS.versus.items():
        page.desk.own_questions.form.second[name].enter(value)
    page.control("Title").enter(VERSUS.title)
    page.control("Wording").enter(VERSUS.text)
    page = reloaded(page, Classroom(table))
    page.control("Save the question").click()
    assert table.state.own == (VERSUS,)
    page.control("Remove").click()
    agree(page)
    assert not table.state.own


def saved_with_four_dice(**words):
    table = classroom.sample()
    page = desk_of(table)
    page.control("Game").enter("quiver")
    page.control("Dice").enter(4)
    for name, change in words.items():
        control = page.control({"title": "Title", "text": "Wording"}[name])
        control.enter(change(control.value))
    page.control("Save the question").click()
    page.control("Edit").click()
    return table, page


@pytest.mark.parametrize("reload", [False, True])
def test_the_kits_wording_follows_an_edit(reload):
    table, page = saved_with_four_dice()
    page = reloaded(page, Classroom(table)) if reload else page
    page.control("Dice").enter(2)
    page.control("Save the question").click()
    (saved,) = table.state.own
    assert (saved.title, saved.text) == ("2 dice", "In Quiver, how often does “2 dice” end in “success”?")
    assert saved.question.answer == "30.6%"
    page.control("Edit").click()
    page.control("Compare with a second").enter(True)
    page.control("Dice (second)").enter(3)
    page.control("Event to count").enter("failure")
    page.control("Save the question").click()
    (saved,) = table.state.own
    assert saved.title == "Which is likelier?"
    assert saved.text == "In Quiver, which ends in “failure” more often: “2 dice” or “3 dice”?"


def test_the_kits_words_follow_among_the_teachers_who_is_asked_about_the_rest():
    table, page = saved_with_four_dice(
        title=lambda title: f"{title}, not 14 dice", text=lambda text: text.replace("how often", "Wren asks how often")
    )
    page.control("Dice").enter(2)
    page = reloaded(page, Classroom(table))
    page.control("Save the question").click()
    assert "has changed since you wrote its title" in page.message and table.state.own[0].numbers["dice"] == 4
    agree(page)
    (saved,) = table.state.own
    assert saved.title == "2 dice, not 14 dice"
    assert saved.text == "In Quiver, Wren asks how often does “2 dice” end in “success”?"


def test_questions_move_between_classes_as_a_file():
    first, second = classroom.sample(), classroom.sample()
    first.gm.play(SaveQuestions((TWO, VERSUS)))
    second.gm.play(SaveQuestions((VERSUS,)))
    opened(page := desk_of(second), "Add questions from another class")
    importer = page.control("a file of questions")
    importer.offer(desk_of(first).control("Download the questions").file())
    assert "already here" in importer.shown.html and "30.6" not in importer.shown.html
    importer.confirm.click()
    assert second.state.own == (VERSUS, TWO)
    found, notes = preview_questions(questions_text([replace(TWO, game="chess"), TWO]).encode("utf-16"))
    assert found == (TWO,) and "Question 1 is left out" in notes[0]
    found, notes = preview_questions(questions_text([replace(TWO, title=7), TWO, TWO]).encode())
    assert found == (TWO,) and "1 is left out. It has been changed" in notes[0] and "3 is left out" in notes[1]
    for text, said in (("a,b", "is not a file of questions"), (questions_text([TWO])[:-9], "cut short")):
        with pytest.raises(BadInput, match=said):
            preview_questions(File.pasted(text))


def test_a_downloaded_lesson_runs_and_its_words_stay_words():
    odd = replace(TWO, title="<b>*x*</b> $1$", text='""" \' \\ {1/0} "); Dashboard(1/0) # 李').checked()
    text = lesson_notebook("# <script>", [odd, VERSUS])
    nbformat.validate(nbformat.reads(text, 4))
    cells, names = json.loads(text)["cells"], {}
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    exec(compile(ast.parse(code), "lesson", "exec"), names)
    assert names["guess_1"].question.text == odd.text and names["guess_2"].question.key == VERSUS.key
    assert cells[0]["source"].startswith(r"# \# \<script\>") and cells[2]["source"] == r"## \<b\>\*x\*\</b\> \$1\$"
    assert "30.6" not in text and not Page("", code=code).names_a_dashboard


def test_a_question_in_python_is_asked_and_its_save_opens_without_it(tmp_path):
    pair = replace(TWO.question, key="pair")
    table = Table(classroom.asking(pair), PEOPLE, path=tmp_path / "a.table")
    page = Classroom(table)
    assert page.value == "pair" and pair.text not in held(Classroom(table["Ada"]))
    page.control("Ask the class").click()
    table["Ada"].play(Guess(31))
    for move in (ShowGuesses(), Roll(), Reveal()):
        table.gm.play(move)
    assert results(Table.open(table.path, game=classroom.asking(pair)))[1]["Right"] == "yes"
    reworded = Table.open(table.path, game=classroom.asking(replace(pair, text="In better words?")))
    assert results(reworded)[1]["Right"] == "yes"
    edited = (replace(each.question, key="pair") for each in (VERSUS, replace(TWO, numbers={"dice": 4})))
    for rules in (*map(classroom.asking, edited), classroom.Game()):
        without = Table.open(table.path, game=rules)
        assert "“pair” is missing" in visible(Classroom(without["Ada"]))
        assert [results(without)[1][column] for column in ("Question", "Guess", "Right")] == ["pair", "31", ""]
    Classroom(without).control("Ask the class").click()
    assert without.state.number == 2


CASE = """
class Six(Case, frozen=True):
    def play(self, dice):
        return "yes" if dice.roll(6) >= {least} else "no"

    def odds(self):
        return Odds(explore(self.play))
"""


def test_guesses_are_not_marked_by_a_case_whose_code_has_been_rewritten(tmp_path):
    def rules(least):
        names = {"__name__": "notebook", "Case": Case, "Odds": Odds, "explore": explore}
        exec(CASE.format(least=least), names)
        return classroom.asking(replace(TWO.question, key="six", cases=(names["Six"]("A die"),), event="yes"))

    table = Table(rules(6), PEOPLE, path=tmp_path / "a.table")
    table.gm.play(Ask("six"))
    table["Ada"].play(Guess(17))
    for move in (ShowGuesses(), Reveal()):
        table.gm.play(move)
    assert [results(Table.open(table.path, game=rules(least)))[0]["Right"] for least in (6, 5)] == ["yes", ""]
