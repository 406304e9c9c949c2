"""The manual's Python and its recipes run and print what they say, and its links lead somewhere."""

import re
import subprocess
import sys

import nbformat
import pytest

from kit.pages.notebooks import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("name", ["README.md", "docs/api.md", "docs/hosting.md", "docs/recipes.md"])
def test_the_python_prints_what_its_comments_say(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, {})
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", block)


def test_the_recipe_for_exporting_gives_a_page_with_the_odds(tmp_path):
    recipes = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
    (command,) = re.findall(r"^jupyter (nbconvert .*)", recipes, re.MULTILINE)
    cell = nbformat.v4.new_code_cell("from kit.widgets import DicePoolBuilder\nDicePoolBuilder(dice=3, bare=True)")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "my.ipynb")
    subprocess.run([sys.executable, "-m", *command.split()], cwd=tmp_path, check=True)
    page = (tmp_path / "my.html").read_text(encoding="utf-8")
    assert "42.1%" in page
    assert "application/vnd.jupyter.widget-state+json" not in page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(
        r"\]\((?!https?:|#)([^)#\s]+)",
        re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL),
    )
    assert [link for link in links if not (page.parent / link).exists()] == []
