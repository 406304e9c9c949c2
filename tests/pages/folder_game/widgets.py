"""The component. A `Panel` supplies the heading, the choice of seat, the log, undo and other phones' moves."""

from collections.abc import Iterable
from typing import Any

from kit.core.pieces import die, grid, tray
from kit.ui import Board, MoveButton, OddsBar, Panel, Roller, h

from .chances import odds
from .examples import sample
from .rules import Game, Hold, Roll, State


class PigTable(Panel):
    game_type = Game
    title = Game.title
    sample = staticmethod(sample)

    def build(self) -> Iterable[Any]:
        """Makes the controls, once."""
        self.felt, self.odds = Board(), OddsBar()
        self.hold = MoveButton(self, "Hold", Hold)
        self.roller = Roller(self, "Roll", Roll, self.hold)
        return self.felt, self.roller, self.odds

    def draw(self, view: State) -> None:
        """Brings them up to date, after every move."""
        scores = grid(["Player", "Score"], ([view.name(key), score] for key, score in view.scores.items()))
        self.felt.draw(tray([die(view.face, self.game.sides)], h("b", view.at_risk), "at risk"), scores)
        self.roller.offer(when=self.check(Roll()) is None)
        self.hold.offer(f"Hold {view.at_risk}")
        self.odds.update(odds(game=self.game), caption="One more roll:")
