"""Notebooks as a user would write them."""

import re
from pathlib import Path

import nbformat

_MANUAL = (Path(__file__).parents[2] / "docs" / "adding-a-game.md").read_text("utf-8")
PIG, LIARS_DICE = re.findall(r"(?s)```python\n(.*?)```", _MANUAL)[:2]
ONE_CLASS = {
    "pig": PIG.replace("Pig())", "Pig(target=2))"),
    "liars": LIARS_DICE.replace("Dice())", "Dice(dice_each=1))"),
}
"""Short games of each, by a name for its notebook."""
HOUSE_RULE = (
    "# Fives *count*\n\nA kinder Quiver.\n\nGM's notes: the troll is a ruse.",
    """from faces import WINNING
from kit.games import quiver
from kit.widgets import Dashboard, DicePoolBuilder

class Fives(quiver.Game):
    def winning_faces(self):
        return WINNING
""",
    "Dashboard(DicePoolBuilder, game=Fives())",
)


def write_notebook(path, *cells):
    """A cell that starts with a heading is Markdown."""
    made = [(nbformat.v4.new_markdown_cell if it[0] == "#" else nbformat.v4.new_code_cell)(it) for it in cells]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=made), path)


def write_folder_game(folder):
    """A game with a file for every part, as `playkit new` wrote it in the last release."""
    folder.mkdir(parents=True)
    for file in Path(__file__).with_name("folder_game").glob("*.py"):
        text = file.read_text("utf-8").replace('= "pig"', f'= "{folder.name}"')
        text = text.replace('= "Pig"', f'= "{folder.name.replace("_", " ").capitalize()}"')
        (folder / file.name.replace("its_test", "test_game")).write_text(text, "utf-8")
