"""The tray's page: any dice, and notes."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from kit.core import HOST, Game, State
from kit.core.html import h
from kit.core.pieces import die, tray
from kit.table import Entry, RollDice, WriteNote
from kit.table.tray import TRAY_MOVES
from kit.ui import Panel
from kit.ui.log_view import told

SIDES = 4, 6, 8, 10, 12, 20, 100
LOOK_BACK, MOST_LISTED = 200, 5
_KINDS = [kind.__name__ for kind in TRAY_MOVES]


class Tray(Panel):
    """Dice and notes for any game. They go in the log, and change nothing in the game.

    >>> Tray(table["Alex"])
    <Tray>

    `table` is a table or one of its seats. It has no `value`.
    """

    game_type = Game
    title = "Dice and notes"
    offers_link = False
    shows_gm_secrets = True
    _whose: str | None = None

    @staticmethod
    def sample(game: Any = None) -> Any:
        from kit.ui.game_panel import GamePanel

        return GamePanel.sample(game)

    def next_seat(self) -> str | None:
        return self.playing

    def status(self, view: State) -> str:
        return "They go in the log, and change nothing in the game."

    def _lately(self) -> list[Entry]:
        """As the seat in play reads them. A shared screen's own log leaves out what is private."""
        log = self.seat.log
        found = (entry for entry in log._newest_first(log.numbers(None)[-LOOK_BACK:]) if entry.kind in _KINDS)
        return list(islice(found, MOST_LISTED))

    def draw(self, view: State) -> Iterator[Any]:
        if (me := self.playing) is None:
            return
        if self._whose != me:
            self._whose = me
            self.forget_folds("What is private")
        private = self.toggle("For the GM alone")
        faces = (
            self.taps.move(f"d{it}", RollDice(f"d{it}", private.value), tag="button.pk-button.pk-tray-die")
            for it in SIDES
        )
        typed = self.text("Or type a roll", hint="2d6+1")
        roll = self.move_button("Roll", lambda: RollDice(typed.value, private.value), tone="primary", dim=False)
        lately = self._lately()
        last = next((entry for entry in lately if entry.dice and entry.seat == me), None)
        rolled = [(face, each.sides) for each in (last.dice if last else ()) for face in each.shown]
        dice = [die(face, sides, key=f"{last and last.number} {at}") for at, (face, sides) in enumerate(rolled)]
        others = [(seat.name, seat.key) for seat in view.seats if seat.key != me and not seat.is_computer]
        to = self.select("To", [("Everyone", ""), *others, *([("The GM", HOST)] if view.gm == HOST != me else [])])
        note = self.text("A note")
        yield self.split(
            self.column(
                self.board("dice", h("p.pk-label", "Tap a die to roll it"), h("div.pk-chips", faces)),
                self.form_row(typed, roll),
                (private,),
                self.board("result", last and tray(dice, h("h3", last.outcome), h("span", last.text))),
            ),
            self.column(
                self.form_row(
                    to, note, self.move_button("Send", lambda: WriteNote(note.value, to.value or None), note, dim=False)
                ),
                self.screen.shared and self.fold("What is private", lambda: self._private(lately), about=me),
            ),
        )

    def _private(self, lately: list[Entry]) -> Any:
        private = [told(entry) for entry in lately if entry.lines[0].to is not None]
        return self.board("private", private or h("p.pk-muted", "Nothing lately."))
