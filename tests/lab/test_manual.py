import json
import re
from pathlib import Path

from kit import lab
from kit.games import quiver

ROOT = Path(__file__).parents[2]


def blocks(page):
    return re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))


def test_the_labs_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks("lab.md")), {"__name__": "manual"})
    assert {"sessions.csv", "report.html"} <= {path.name for path in tmp_path.iterdir()}


def test_the_manual_lists_every_question_as_it_is():
    manual = (ROOT / "docs" / "lab.md").read_text("utf-8")
    for key, question in lab.QUESTIONS.items():
        lists = [[each.name for each in question.settings], getattr(question, "measures", ())]
        cells = [", ".join(f"`{name}`" for name in names) for names in lists if names]
        assert f"| `{key}` | {question.title} | {' | '.join(cells)} |" in manual
        for name, policy in getattr(question, "policies", {}).items():
            assert name == "random" or f"| `{name}` | {policy.__doc__} |" in manual


def test_what_the_study_says_is_so():
    """Only its classes and tables are made here: the notebook is run whole with the others."""
    cells = json.loads((ROOT / "notebooks" / "study-retaliation.ipynb").read_text("utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    exec(code[0], names := {"__name__": "study"})
    before, after, duel, _, reversed_duel = (eval(cell, names) for cell in code[1:6])
    assert (dict(before), "draws 1.50" in before.working, "draws 0.75" in after.working) == (dict(after), True, True)
    assert duel["win"].change.value > 0 > reversed_duel["win"].change.value
    *setup, last = code[-2].splitlines()
    exec("\n".join(setup), names)
    assert "Wren takes 1 damage" in names["table"].log[-1].text
    assert eval(last, names).table.game == names["capped"]
    assert quiver.Game().retaliation(1, 4) == 3
