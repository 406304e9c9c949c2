"""A practice table at which bots take every seat but the learner's."""

from collections.abc import Iterator
from typing import Any

from kit import catalogue
from kit.bots.company import company
from kit.bots.session import policies
from kit.core import BadInput, Game
from kit.table import Table
from kit.ui import Card, Panel
from kit.ui.panel import practice_table


class WithBots(Card):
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
        self._kind = panel
        self._seated: object = None
        self.refresh()

    def draw(self) -> Iterator[Any]:
        people = [seat for seat in self.table.seats if not seat.is_computer]
        seats = [(f"{it.name} (GM)" if it.gm else it.name, it.key) for it in sorted(people, key=lambda it: it.gm)]
        self.seat = self.select("You play", [*seats, ("Everyone, with no bots", "")])
        self.policy = self.choice("The bots are", ((name.capitalize(), name) for name in policies(self.table.game)))
        before, self._seated = self._seated, (mine := self.seat.value, self.policy.value)
        if before != self._seated:
            company(self.table, [seat.name for seat in people if mine and seat.key != mine], self.policy.value)
        self.panel = self.keep("panel", lambda: self._kind(self.table))
        if before not in (None, self._seated) and mine:
            self.panel.playing = mine
        yield self.column((self.seat, self.policy), cls="pk-card")
        yield self.panel
