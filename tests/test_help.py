"""`help()` gives an example for everything public."""

import doctest
import inspect
import pkgutil
import pydoc
import re
from importlib import import_module

import pytest

from kit import games, widgets

PACKAGES = [
    "kit",
    *(f"kit.{name}" for name in ("core", "files", "lab", "table", "testing", "ui", "widgets")),
    *(f"kit.teaching.{name}" for name in ("classroom", "questions")),
    *(f"kit.games.{found.name}" for found in pkgutil.iter_modules(games.__path__) if found.name[0] != "_"),
]
PUBLIC = {
    f"{package}.{name}": thing
    for package in PACKAGES
    for name in import_module(package).__all__
    if inspect.isclass(thing := getattr(import_module(package), name)) or inspect.isroutine(thing)
}
# These have nothing to choose, and so no `value`.
INSTEAD_OF_VALUE = {
    "Chart": "draw",
    "Dashboard": "last_move",
    "Explanation": "chances",
    "Home": "layout",
    "Later": "chances",
    "OddsBar": "odds",
    "Report": "refresh",
    "WithBots": "last_move",
}


def examples(thing):
    """From its own docstring: `inspect.getdoc` would settle for a base class's."""
    return doctest.DocTestParser().get_examples(thing.__doc__ or "")


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_says_what_it_is_and_gives_an_example(name):
    assert examples(PUBLIC[name])
    assert not PUBLIC[name].__doc__.lstrip().startswith(">>>")


@pytest.mark.filterwarnings("ignore:Widget.*is deprecated")
@pytest.mark.parametrize("name", widgets.__all__)
def test_a_component_offers_what_is_public(name):
    kind, wanted = getattr(widgets, name), INSTEAD_OF_VALUE.get(name, "value")
    page = pydoc.render_doc(kind, renderer=pydoc.plaintext)
    in_help = set(re.findall(r"^ \|  (\w+)(?:\(| = |$)", page, re.MULTILINE))
    for offered in (set(dir(kind)), in_help):
        assert wanted in offered
