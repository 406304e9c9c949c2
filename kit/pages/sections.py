"""The tabs that every dashboard has beside its game."""

from collections.abc import Callable
from typing import Any

from kit.core import Ruling
from kit.core.html import h
from kit.core.pieces import grid
from kit.table import Seat, Table
from kit.ui import Board, Component, Split


class HowToPlay(Component):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._steps, self._rulings = Board(), Board()
        self.fill(Split(self._steps, self._rulings))

    def refresh(self) -> None:
        game = self._table.game
        self._steps.draw(h("h2", "How to play"), h("div.pk-prose", (h("p", each) for each in game.how_to_play())))
        rows = ((ruling.question, Ruling.show(getattr(game, name))) for name, ruling in game.rulings().items())
        self._rulings.draw(h("h2", "Rulings at this table"), h("div.pk-rulings", grid(["Question", "Ruling"], rows)))


def extras(source: Table | Seat) -> dict[str, Callable[[], Any]]:
    """Tabs for anyone with a seat. Each is imported when opened, and its `refresh` is called whenever it is shown."""

    def report() -> Component:
        from kit.lab.widgets.report import Report

        return Report(source)

    def take_away() -> Component:
        from kit.pages.takeaway import TakeAway

        return TakeAway(source)

    tabs: dict[str, Callable[[], Any]] = {"Report": report, "Take away": take_away}
    if (source if isinstance(source, Table) else source.table).game.anyone_may_join:
        del tabs["Report"]  # A class has its own results, and pupils are not to be ranked.
    return tabs
