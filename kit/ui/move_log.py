"""A table's log, as a component by itself."""

from collections.abc import Iterable
from typing import Any

from kit import catalogue
from kit.core import Game
from kit.table import Table, replay
from kit.ui.boxes import show
from kit.ui.panel import Panel


class MoveLog(Panel):
    """The newest moves, with the whole log and Undo a tap away.

    >>> ipywidgets.VBox([RewardSequencer(table, bare=True), MoveLog(table)])
    VBox(...)

    Given a table it shows what everyone may know, given a seat what that seat may, and given nothing a worked example.
    """

    game_type = Game
    title = "Log"
    picks_seat = False

    @staticmethod
    def sample(game: Any = None) -> Table:
        if game is not None:
            return Table(game, [f"Player {number + 1}" for number in range(max(2, game.least_seats))])
        return replay(catalogue.showcase().part("examples").EXAMPLES[0])

    def build(self) -> Iterable[Any]:
        return ()

    def draw(self, view: Any) -> None:
        pass

    def _frame(self, view: Any) -> None:
        show(self._head, False)
        self._log.update()
