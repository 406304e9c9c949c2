import json
import os
import re
import subprocess
import sys
from pathlib import Path

from kit import lab
from kit.games import quiver

ROOT = Path(__file__).parents[2]

# Puts the new folder among the kit's games, as if it had been written there.
CONFTEST = """
from pathlib import Path
import kit.games
kit.games.__path__.append(str(Path(__file__).parent / "kit" / "games"))
"""
PLAYED = """
from pathlib import Path

def test_the_dashboard_plays():
    *imports, last = Path("dashboards/pig.ipynb").read_text().strip().splitlines()
    exec("\\n".join(imports), names := {})
    page = eval(last, names)
    panel = page.tabs.built["Play"]
    panel.hold.click()
    assert panel.message == "There is nothing to bank yet: roll first."
    panel.roller.faces.value = "4"
    panel.roller.use.click()
    panel.hold.click()
    assert (page.table.state.scores["Alex"], panel.playing) == (4, "Betty")
    assert "83.3%" in panel.odds.html
    page.tabs.value = "Report"
    assert page.tabs.built["Report"].report.luck["Alex"].score == 1

def test_the_rest_comes_with_it():
    *lines, last = Path("try_pig.py").read_text().strip().splitlines()
    exec("\\n".join(lines), names := {})
    assert 0 < names["runs"]["bust"].value < 60 / 6
    page = eval(last, names)
    page.settings.run["sessions"].value = 20
    page.run.click()
    assert page.results.shown["bust"].change.value < 0
    page.mode.value = "Play"
    assert "87.5%" in page.tabs.built["Play"].odds.html
"""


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


def test_the_sixth_game_is_built_from_the_manuals_own_text(tmp_path):
    files = {block.splitlines()[0].removeprefix("# "): block for block in blocks("adding-a-game.md")}
    conformance = files.pop("tests/conformance/test_pig.py")
    for name, text in (files | {"conftest.py": CONFTEST, "test_pig.py": conformance, "test_played.py": PLAYED}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--import-mode=importlib"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONSAFEPATH": "1"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"(\d+) passed", run.stdout)[1]) > 30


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
