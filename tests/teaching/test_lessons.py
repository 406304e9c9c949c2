import ast
import json
from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ExecutePreprocessor

from kit.core import percent
from kit.core.html import join
from kit.teaching.files import preview_work
from kit.teaching.marking import mark
from kit.teaching.questions import LESSONS, puzzle, questions
from kit.teaching.questions import lesson as whole_lesson
from kit.ui import Panel
from kit.widgets import AnswerCheck, Convergence, ExampleStepper, Explanation, HandIn, Later, Prediction, WhatIf
from tests.teaching.pages import held, without_odds

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def run(lesson):
    """The notebook's text, and the widget that each of its cells shows."""
    cells = json.loads((NOTEBOOKS / f"lesson-{lesson}.ipynb").read_text(encoding="utf-8"))["cells"]
    names, shown = {}, []
    for cell in cells:
        if cell["cell_type"] == "code":
            *steps, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(steps, []), lesson, "exec"), names)
            shown.append(eval(compile(ast.Expression(last.value), lesson, "eval"), names))
    return "".join(line for cell in cells for line in cell["source"]), shown


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_goes_in_order_and_tells_nothing_before_the_guess(lesson):
    source, shown = run(lesson)
    first, example, *middle, check, sandbox, practice, hand_in = shown
    assert isinstance(first, Panel) and not first.game.show_odds
    assert isinstance(example, ExampleStepper) and not example.panel.game.show_odds
    middle = [each for each in middle if not isinstance(each, ExampleStepper)]
    assert [type(each) for each in middle] == [Prediction, Convergence, Explanation] * len(questions(lesson))
    assert [type(each) for each in (check, sandbox, practice)] == [AnswerCheck, WhatIf, Later]

    def page():
        return source + "".join(map(held, shown[2:]))

    for step in range(len(example.example.beats) + 1):
        example.value = step
        assert "%" not in without_odds(first) + without_odds(example.panel) + example.control("narration").html
    for asked, at in zip(questions(lesson), range(0, len(middle), 3), strict=True):
        guess, rolling, explanation = middle[at : at + 3]
        assert guess.question == asked and guess.is_open
        assert not any(each.is_open for each in (*middle[at + 1 :], check, sandbox, practice))
        # An earlier question may have used the same figure for something else.
        earlier = [case for each in questions(lesson)[: at // 3] for case in each.cases]
        told = [percent(chance) for case in earlier for chance in case.odds().values()]
        figure = percent(asked.chances[-1])
        assert figure not in page() or figure in asked.text or figure in told
        why = join(asked.working()[0])
        assert why not in page()
        guess.value = asked.choices[0] if asked.choices else 10
        guess.lock()
        rolling.roll(10)
        explanation.control("Show the answer, and why").click()
        assert figure in page() and why in page()
    assert check.is_open and not sandbox.is_open
    check.value = str(puzzle(lesson).answer)
    assert check.check()
    assert all(each.is_open for each in shown[1:])
    assert isinstance(hand_in, HandIn)
    hand_in.value = "Ada"
    (marked,), notes = mark([preview_work(hand_in.control("Download my work").file()).value], whole_lesson(lesson))
    assert not notes and [each.rolls for each in marked.marks] == [10] * len(questions(lesson)) + [None]
    assert marked.marks[-1].right and all(each.guess for each in marked.marks)


def test_an_exported_lesson_asks_every_question_and_answers_none():
    notebook = nbformat.read(NOTEBOOKS / "lesson-tqb.ipynb", 4)
    ExecutePreprocessor(store_widget_state=False).preprocess(notebook)
    text = unescape(HTMLExporter().from_notebook_node(notebook)[0])
    assert all(each.text in text for each in (*questions("tqb"), puzzle("tqb")))
    assert all(choice in text for choice in questions("tqb")[0].choices)
    assert questions("tqb")[1].answer not in text and puzzle("tqb").told not in text
