import re
import subprocess
import sys
from fractions import Fraction as F
from pathlib import Path

import pytest

from kit.core import BadInput, explore
from kit.games import tqb
from kit.teaching.answers import matches
from kit.teaching.questions import LESSONS, SAME, puzzle, question, questions
from kit.teaching.questions.model import Picture


def a_six(dice):
    return 1 - F(5, 6) ** dice


# Worked by hand, without the kit.
KNOWN = {
    "quiver-three": ("42.1%", [F(91, 216)]),
    "quiver-push": (SAME, [a_six(6), a_six(6)]),
    "quiver-wound": ("51.8%", [a_six(6), a_six(5), a_six(4)]),
    "tqb-worst": ("4 dice", [F(5, 6) ** dice - F(4, 6) ** dice for dice in (1, 2, 4, 8, 16)]),
    "tqb-both": ("74.2%", [1 - 2 * F(5, 6) ** 11 + F(4, 6) ** 11]),
    "plotlights-one": ("50.0%", [F(10, 20), F(10, 20)]),
    "plotlights-two": ("55.0%", [F(10, 20), F(11, 20)]),
    "upkeep-level": ("41.7%", [F(15, 36)]),
    "upkeep-ahead": ("An Indulgence", [F(27, 48), F(14, 24)]),
    "upkeep-big": ("A Bid", [F(10, 48), F(3, 24)]),
    "janken-trait": ("66.7%", [F(1, 3), F(2, 3)]),
    "janken-retest": ("One more trait", [F(1, 3), F(4, 9), F(2, 3)]),
    "janken-overbid": ("33.3%", [F(1, 3)]),
}
PUZZLES = {"quiver": F(121, 1296), "tqb": F(61, 216), "plotlights": F(8, 20), "upkeep": F(22, 32), "janken": F(5, 9)}


def test_every_answer():
    assert {each.key: (each.answer, each.chances) for each in questions()} == KNOWN
    assert {lesson: puzzle(lesson).answer for lesson in LESSONS} == PUZZLES


@pytest.mark.parametrize("key", KNOWN)
def test_what_is_rolled_is_what_the_exact_bars_count(key):
    for case in question(key).cases:
        assert explore(case.play) == {outcome: chance for outcome, chance in case.odds().items() if chance}


@pytest.mark.parametrize("key", KNOWN)
def test_every_picture_counts_out_a_real_chance(key):
    asked = question(key)
    pictures = [each for part in asked.working() if isinstance(part, list) for each in part]
    assert all(isinstance(each, Picture) for each in pictures)
    expected = [a_six(2)] if key == "quiver-three" else asked.chances
    assert [F(each.count, each.size) for each in pictures] in ([], expected)


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_slip_is_taken_for_the_answer(lesson):
    set_ = puzzle(lesson)
    assert set_.slips
    assert not any(matches(slip, set_.answer) for slip in set_.slips)


def test_the_line_of_python_for_both_faces_gives_its_chance():
    odds = question("tqb-both").cases[0].odds()
    assert eval(odds.code, {"tqb": tqb}) == odds["both faces"]


def test_verdicts():
    chance, choice = question("quiver-three"), question("tqb-worst")
    assert chance.verdict(50) == "You guessed 50%: about 8 points too high."
    assert chance.verdict(41) == "You guessed 41%: about 1 point too low."
    assert chance.verdict(42) == "You guessed 42%: spot on."
    assert not question("plotlights-one").is_right(51)
    assert choice.verdict("4 dice") == "You chose “4 dice”, and you were right."
    assert choice.verdict("1 die") == "You chose “1 die”."


def test_unknown_keys_are_refused():
    with pytest.raises(BadInput, match="did you mean “quiver-three”"):
        question("quiver-tree")
    for key in ("model-x", "", None):
        with pytest.raises(BadInput, match="no question"):
            question(key)


def test_the_classroom_game_loads_no_widgets():
    code = (
        "import sys; from kit.teaching import classroom as c; c.sample().gm.play(c.Ask('tqb-both'));"
        "print({'ipywidgets', 'plotly', 'numpy', 'kit.games.quiver'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"


def test_the_manual_has_every_answer_and_its_code_runs(capsys):
    manual = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
    for each in questions():
        (row,) = (line for line in manual.splitlines() if f"| `{each.key}` |" in line)
        assert each.answer.removeprefix("They are ") in row
    names = {}
    for code in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(code, names)
    assert "Pupil 1,50%,42.1%,no,7.9" in capsys.readouterr().out
    assert names["five"].answer == "59.8%"
