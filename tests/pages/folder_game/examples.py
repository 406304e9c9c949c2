"""A table to practise on."""

from kit.table import Table

from .rules import Game


def sample(game: Game | None = None) -> Table:
    return Table(Game.given(game), ["Alex", "Betty"], title="Practice table")
