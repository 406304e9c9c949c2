"""A character's purse and history, with income and spending to enter."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.games.upkeep.files.ledger import Event, histories
from kit.games.upkeep.rules.moves import AdjustPurse
from kit.games.upkeep.rules.state import State, sheet_part
from kit.games.upkeep.rules.words import money
from kit.games.upkeep.widgets.forms import for_a_character
from kit.table import Table, Undo
from kit.ui import Panel

PAGE = 8


class History:
    """One character's events. They take the whole log to read, so they are kept while new moves are about others."""

    def __init__(self, table: Table) -> None:
        self._table, self._read = table, ("", 0)
        self._events: list[Event] = []

    def of(self, view: State, key: str) -> list[Event]:
        log, (had, seen) = self._table.log, self._read
        # Counted first, so that a move which lands during the reading is still news next time.
        newest = len(log)
        kept = had == key and seen <= newest
        if not (kept and all(entry.about and sheet_part(key) not in entry.about for entry in log[seen:])):
            self._events = histories(self._table, view, [key])[key]
        self._read = key, newest
        return self._events


def ledger(panel: Panel, view: State, history: History) -> Any:
    """Anyone may read any history. A purse is changed by its own seat, or by the GM."""
    return for_a_character(panel, view, "Purse of", view.sheets, partial(_ledger, panel, view, history))


def _ledger(panel: Panel, view: State, history: History, key: str) -> Iterator[Any]:
    events, mine = history.of(view, key), key in panel.screen.playable
    # Never shown. As a control, it goes back to 0 with the character, and after an entry.
    page = panel.number("Page")
    page.value = max(0, min(page.value, (len(events) - 1) // PAGE))
    end = len(events) - PAGE * page.value
    if mine:
        yield panel.column(_entry_form(panel, key, page))

    def row(event: Event) -> list[object]:
        undo = _undo(panel, view, key, event) if mine and event is events[-1] else None
        amount = f"{event.amount:+,}".replace("-", "−") if event.amount and event.number else ""
        return [[event.what, h("p.pk-muted", f"Turn {event.turn}"), undo], amount, f"{event.purse:,}"]

    rows = map(row, reversed(events[max(0, end - PAGE) : end]))
    caption = f"{view.name(key)} has {money(view.sheets[key].purse)}"
    yield panel.board(
        "history",
        h("div.up-ledger", grid(["What happened", "Change", "Purse"], rows, caption)),
        page.value > 0 and panel.taps.plain("Newer", partial(page.enter, page.value - 1), "quiet"),
        end > PAGE and panel.taps.plain("Older", partial(page.enter, page.value + 1), "quiet"),
    )


def _entry_form(panel: Panel, key: str, page: Any) -> Iterator[Any]:
    yield (way := panel.choice("", (("Income", 1), ("Spending", -1)), key="Income or spending"))
    amount, note = panel.number("Amount, in gp"), panel.text("What for", hint="A share of the loot")

    def adjustment() -> AdjustPurse:
        # A typed minus means spending too, and never turns spending into income.
        return AdjustPurse(min(amount.value, way.value * amount.value), note.value, key)

    label = "Enter the spending" if way.value < 0 or amount.value < 0 else "Enter the income"
    by_gm = panel.is_gm and key != panel.playing
    enter = panel.move_button(
        label, adjustment, way, amount, note, page, tone="primary", key="Enter it", by_gm=by_gm, seat=key
    )
    yield panel.form_row(amount, note, enter)


def _undo(panel: Panel, view: State, key: str, event: Event) -> Html | None:
    """Takes back this character's newest move, whatever the others have done since."""
    if not event.number or not panel.table.log[event.number - 1].about:
        return None
    loss = None if event.result is None else f"This takes back the roll of {view.name(key)}, and what it cost."
    label, undo = f"Undo move {event.number}", Undo(event.number)
    return panel.taps.move(label, undo, "quiet", dim=False, warn=lambda: loss, by_gm=panel.is_gm, seat=key)
