"""Notebooks as a user would write them."""

import nbformat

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
