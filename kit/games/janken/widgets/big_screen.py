"""Janken on a TV: the challenge that moved last, the others in brief, and who is free."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kit.core.html import Html, h
from kit.games.janken.examples import sample
from kit.games.janken.rules import Game
from kit.games.janken.rules.state import State
from kit.games.janken.widgets import stage
from kit.games.janken.widgets.prompts import public_odds
from kit.ui import Panel

MOST_CAST = 30


class BigScreen(Panel):
    game_type = Game
    title = "Janken"
    sample = staticmethod(sample)
    styles = (Path(__file__).with_name("janken.css"),)

    @property
    def shows_log(self) -> bool:  # type: ignore[override]
        return not self.game.private

    def status(self, view: State) -> str:
        return stage.headline(view, self.game.private)

    def draw(self, view: State) -> Iterator[Any]:
        busy = {key for contest in view.under_way for key in contest.sides}
        free = [seat.name for seat in view.seats if seat.key not in busy]
        yield self.board(
            "stage",
            stage.newest_first(view) if view.contests else stage.idle(self.game.private),
            public_odds(self.game, view)[0] if view.under_way == list(view.contests[-1:]) else None,
            bool(free) and _cast(free, "Free to challenge" if busy else "The cast"),
            cls="jk-big",
        )


def _cast(names: list[str], label: str) -> Html:
    more = len(names) - MOST_CAST
    drawn = (h("li", name) for name in names[:MOST_CAST])
    return h("ul.jk-names", drawn, more > 0 and h("li", f"and {more} more"), aria_label=label)
