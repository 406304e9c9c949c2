"""A practice table at which bots take every seat but the learner's."""

from typing import Any

from kit import catalogue
from kit.bots.company import company
from kit.bots.session import policies
from kit.core import BadInput, Game
from kit.table import Table
from kit.ui import Choice, Column, Component, Panel, Row, Select
from kit.ui.panel import practice_table


class WithBots(Component):
    """A game's component, with a choice of seat and of how the bots in the other seats play.

    >>> WithBots(RewardSequencer)
    <WithBots>

    `panel` is the component's class. `table` is the table to play, or else a practice one is laid under the rules in
    `game`.
    """

    frame = ""

    def __init__(
        self,
        panel: type[Panel] | None = None,
        table: Table | None = None,
        *,
        game: Game[Any] | None = None,
        **traits: Any,
    ) -> None:
        self.comm = None
        panel = panel or next(iter(catalogue.showcase().components.values()))
        if not (isinstance(panel, type) and issubclass(panel, Panel) and isinstance(table, Table | None)):
            raise BadInput("WithBots takes a component's class, without its brackets, and a table or none.")
        super().__init__(**traits)
        self.table = table or practice_table(panel, game)
        self._people = [seat for seat in self.table.seats if not seat.is_computer]
        players_first = sorted(self._people, key=lambda seat: seat.gm)
        seats = [(seat.name + (" (GM)" if seat.gm else ""), seat.key) for seat in players_first]
        self.seat = Select("You play", [*seats, ("Everyone, with no bots", "")])
        self.policy = Choice("The bots are", ((name.capitalize(), name) for name in policies(self.table.game)))
        self._seat_bots()
        self.panel = panel(self.table)
        for control in (self.seat, self.policy):
            control.observe(self.guard(self._changed), "value")
        self.fill(Column(Row(self.seat, self.policy), cls="pk-card"), self.panel)

    def _seat_bots(self) -> None:
        mine = self.seat.value
        company(
            self.table,
            [self.table.state.name(seat.key) for seat in self._people if mine and seat.key != mine],
            self.policy.value,
        )

    def _changed(self, _change: object) -> None:
        self._seat_bots()
        if self.seat.value:
            self.panel.playing = self.seat.value
