"""The component. A `Panel` supplies the heading, the choice of seat, the log, undo and other phones' moves."""

from collections.abc import Iterator
from typing import Any

from kit.core.pieces import die, grid, tray
from kit.ui import Panel, h

from .chances import odds
from .examples import sample
from .rules import Game, Hold, Roll, State


class PigTable(Panel):
    game_type = Game
    title = Game.title
    sample = staticmethod(sample)

    def draw(self, view: State) -> Iterator[Any]:
        """Yields what is on screen now. It runs again after every move."""
        scores = grid(["Player", "Score"], ([view.name(key), score] for key, score in view.scores.items()))
        yield self.board("felt", tray([die(view.face, self.game.sides)], h("b", view.at_risk), "at risk"), scores)
        if self.check(Roll()) is None:
            yield self.roller("Roll", Roll, beside=[self.move_button(f"Hold {view.at_risk}", Hold, key="Hold")])
        yield self.odds_bar(lambda: odds(game=self.game, state=view), caption="One more roll:")
