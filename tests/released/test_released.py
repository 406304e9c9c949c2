"""Programs written against a release keep working.

Each folder here is named after a release's commit, and is never edited. It holds that release's public names, and
the Python of its manual and its notebooks.
"""

import inspect
import json
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
# One is a game in several files, and the other is JupyterHub's configuration.
NOT_SCRIPTS = ("adding-a-game", "jupyterhub")
SCRIPTS = [path for path in sorted(HERE.glob("*/*/*.md")) if path.stem not in NOT_SCRIPTS]

# Puts the new folder among the kit's games, as if it had been written there.
PIG_CONFTEST = """
from pathlib import Path
import kit.games
kit.games.__path__.append(str(Path(__file__).parent / "kit" / "games"))
"""


def blocks(path):
    return re.findall(r"(?s)```python\n(.*?)```", path.read_text("utf-8"))


def breaks(thing, released):
    """How a call that was right with the `released` parameters could now go wrong."""
    if not released:
        return []
    now = inspect.signature(thing.__init__ if "traitlets" in str(type(thing)) else thing).parameters
    now = {name: each for name, each in now.items() if name != "self"}
    faults = []
    for at, (name, kind) in enumerate(released):
        if name not in now:
            faults.append(f"{name} is gone")
        elif kind != "KEYWORD_ONLY" and (list(now).index(name), now[name].kind.name) != (at, kind):
            faults.append(f"{name} has moved")
    for name in now.keys() - dict(released):
        if now[name].default is inspect.Parameter.empty and not now[name].kind.name.startswith("VAR"):
            faults.append(f"{name} is new and required")
    return faults


def test_a_changed_signature_is_noticed():
    released = [["a", "POSITIONAL_OR_KEYWORD"], ["b", "KEYWORD_ONLY"]]
    assert breaks(lambda a, b, c=1: None, released) == []
    assert breaks(lambda c, a: None, released) == ["a has moved", "b is gone", "c is new and required"]


@pytest.mark.parametrize("names", sorted(HERE.glob("*/names.json")), ids=lambda path: path.parent.name)
def test_every_name_takes_the_arguments_that_it_did(names):
    faults = {}
    for where, released in json.loads(names.read_text("utf-8")).items():
        module, name = where.split(":")
        if found := breaks(getattr(import_module(module), name), released):
            faults[where] = found
    assert faults == {}


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: "/".join(path.parts[-3:]))
def test_a_page_or_notebook_runs_and_prints_what_it_did(path, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "released", "display": repr}
    for block in blocks(path):
        exec(block, names)
        printed = capsys.readouterr().out.splitlines()
        if path.stem in ("README", "api"):
            assert printed == re.findall(r"print\(.*\)  # (.*)", block)


def test_pig_is_built_and_played_as_the_first_manual_said(tmp_path):
    files = {block.split()[1]: block for block in blocks(HERE / "17f201f/manual/adding-a-game.md")}
    files["test_pig.py"] = files.pop("tests/conformance/test_pig.py")
    files |= {"conftest.py": PIG_CONFTEST, "test_played.py": (HERE / "pig_played.py").read_text("utf-8")}
    for name, text in files.items():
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
