"""Every example in a docstring is a doctest. It runs in an empty folder, with the names that the manual uses."""

import doctest
import random
import warnings
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated

import ipywidgets
import msgspec
import pytest

import kit
from kit import Table, core, files, lab, testing, ui, widgets
from kit.files.printing import printable
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.teaching import classroom, questions

ROOT = Path(kit.__file__).parents[1]
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "kit").rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]
OWNERS = {each.__name__: each for each in (janken, plotlights, quiver, tqb, upkeep, classroom)}


@cache
def public_names():
    names = {module.__name__: module for module in (ipywidgets, kit, msgspec, random, warnings)}
    names |= {"Annotated": Annotated, "lab": lab, "printable": printable}
    for package in (questions, testing, files, ui, widgets, core, kit.table, kit):
        names |= {name: getattr(package, name) for name in package.__all__}
    return names | {name.rpartition(".")[2]: package for name, package in OWNERS.items()}


def names_for(module):
    """`table` is a practice table of the module's game, or else Alex and Betty at Reward or punish, with one move."""
    owner = next((package for name, package in OWNERS.items() if module.__name__.startswith(name)), None)
    if owner in (None, tqb):
        table = Table(tqb.Game(), ["Alex", "Betty"], gm="Betty", seed=1)
        table.gm.play(kit.table.Note("Welcome."))
    else:
        table = owner.sample()
    return public_names() | vars(module) | {"table": table}


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_give_what_they_show(name, tmp_path, monkeypatch):
    module, said = import_module(name), []
    examples = [each for each in doctest.DocTestFinder().find(module) if each.examples]
    assert examples
    for number, example in enumerate(examples):
        (tmp_path / str(number)).mkdir()
        monkeypatch.chdir(tmp_path / str(number))
        example.globs = names_for(module)
        with warnings.catch_warnings():
            doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example, out=said.append)
    assert not said, "".join(said)
