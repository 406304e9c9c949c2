"""A character's purse and history, with income and spending to enter."""

from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.games.upkeep.files.ledger import Event, histories
from kit.games.upkeep.rules.moves import AdjustPurse
from kit.games.upkeep.rules.state import State, sheet_part
from kit.games.upkeep.rules.words import money
from kit.games.upkeep.widgets.whose import Whose
from kit.table import Undo
from kit.ui import Actions, Choice, Column, Form, MoveButton, Number, Panel, Text, reset, show

PAGE = 8


class Ledger(Column):
    """Anyone may read any history. A purse is changed by its own seat, or by the GM."""

    def __init__(self, panel: Panel) -> None:
        self._panel, self._page = panel, 0
        self._events: list[Event] = []
        self._read = "", 0
        self.way = Choice("", (("Income", 1), ("Spending", -1)))
        self.amount, self.note = Number("Amount, in gp"), Text("What for", hint="A share of the loot")
        self.enter = MoveButton(panel, "Enter it", self._adjustment, "primary", then=self._entered)
        self.whose = Whose(panel, "Purse of", self.way, self.amount, self.note)
        self.whose.observe(lambda _: setattr(self, "_page", 0), "value")
        self.rows = Actions(panel)
        self._form = Column(self.way, Form(self.amount, self.note, self.enter))
        panel.inputs(self.way, self.amount)
        super().__init__(self.whose, self._form, self.rows)

    def _adjustment(self) -> AdjustPurse:
        # A typed minus means spending too, and never turns spending into income.
        amount = min(self.amount.value, self.way.value * self.amount.value)
        return AdjustPurse(amount, self.note.value, self.whose.value)

    def _entered(self) -> None:
        reset(self._form)
        self._page = 0

    def _turn_page(self, by: int) -> None:
        self._page += by
        self._panel.refresh()

    def _history(self, view: State, key: str) -> list[Event]:
        """It takes the whole log to read, so it is kept while the new moves are about other sheets."""
        log, (had, seen) = self._panel.table.log, self._read
        # Counted first, so that a move which lands during the reading is still news next time.
        newest = len(log)
        kept = had == key and seen <= newest
        if not (kept and all(entry.about and sheet_part(key) not in entry.about for entry in log[seen:])):
            self._events = histories(self._panel.table, view, [key])[key]
        self._read = key, newest
        return self._events

    def _undo(self, view: State, key: str, event: Event) -> Html | None:
        """Takes back this character's newest move, whatever the others have done since."""
        panel = self._panel
        if not event.number or not panel.table.log[event.number - 1].about:
            return None
        name = view.name(key)

        def loss() -> str | None:
            return None if event.result is None else f"This takes back the roll of {name}, and what it cost."

        undo = Undo(event.number)
        return self.rows.move(
            f"Undo move {event.number}", undo, "quiet", dim=False, warn=loss, by_gm=panel.is_gm, seat=key
        )

    def draw(self, view: State) -> None:
        panel, key = self._panel, self.whose.draw(view, view.sheets)
        mine = show(self._form, key in panel.screen.playable)
        label = "Enter the spending" if self.way.value < 0 or self.amount.value < 0 else "Enter the income"
        self.enter.offer(label, mine, by_gm=panel.is_gm and key != panel.playing, seat=key)
        events = self._history(view, key)
        self._page = max(0, min(self._page, (len(events) - 1) // PAGE))
        end = len(events) - PAGE * self._page
        self.rows.begin()

        def row(event: Event) -> list[object]:
            undo = self._undo(view, key, event) if mine and event is events[-1] else None
            amount = f"{event.amount:+,}".replace("-", "−") if event.amount and event.number else ""
            return [[event.what, h("p.pk-muted", f"Turn {event.turn}"), undo], amount, f"{event.purse:,}"]

        rows = map(row, reversed(events[max(0, end - PAGE) : end]))
        caption = f"{view.name(key)} has {money(view.sheets[key].purse)}"
        self.rows.draw(
            h("div.up-ledger", grid(["What happened", "Change", "Purse"], rows, caption)),
            self._page > 0 and self.rows.plain("Newer", lambda: self._turn_page(-1), "quiet"),
            end > PAGE and self.rows.plain("Older", lambda: self._turn_page(1), "quiet"),
        )
