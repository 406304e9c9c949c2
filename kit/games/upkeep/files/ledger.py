"""Each character's history. It is read from the log, so the state never grows, and old saves have one too."""

from collections.abc import Iterable
from typing import NamedTuple

from kit.core import listed, signed
from kit.files import csv_text
from kit.games.upkeep.files.characters import characters
from kit.games.upkeep.rules.moves import AdjustPurse
from kit.games.upkeep.rules.state import Result, Sheet, State
from kit.games.upkeep.rules.words import PARTS, purchase, shown
from kit.table import Table, Turn

OPENING = "Opening purse"


class Event(NamedTuple):
    """One line of a character's history. `amount` is what it did to the purse, and `purse` what it left there."""

    number: int
    """The move's, in the log. The opening purse has 0."""
    turn: int
    what: str
    amount: int
    purse: int
    result: int | None = None


def _opening(state: State, sheet: Sheet) -> Event:
    return Event(0, state.turn, OPENING, sheet.purse, sheet.purse)


def _rolled(state: State, sheet: Sheet, result: Result) -> str:
    ante = f"{'Paid and ' if result.ante_paid else ''}{'won' if result.ante_won else 'lost'} the Ante"
    bought = f"bought {purchase(result.bids, result.indulgences)}" if result.bids or result.indulgences else ""
    did = ", ".join(filter(None, (ante, bought, "lived opulently" if result.opulent else "")))
    dice = f"{sheet.goal} d{result.goal_die} against {sheet.temptation} d{result.temptation_die}"
    lead = ", ".join(filter(None, (signed(result.difference), state.band(result.difference))))
    return f"{did[0].upper()}{did[1:]}. {dice}: {lead}"


def _event(turn: Turn, key: str, old: Sheet, new: Sheet) -> Event | None:
    before, after, amount = turn.before, turn.after, new.purse - old.purse
    was, result, lead = before.results.get(key), after.results.get(key), None
    if result and not was and key in before.sheets:
        what, lead = _rolled(after, old, result), result.difference
    elif isinstance(turn.move, AdjustPurse) and amount:
        what = " ".join(turn.move.note.split()) or ("Income" if amount > 0 else "Spending")
    elif old.goal and not new.goal:
        what = f"{new.temptation} becomes the Temptation, at d{new.temptation_die}"
    else:
        # Dice that go back to the start at each new turn are no news.
        parts = [part for part in PARTS if before.turn == after.turn or not part.endswith("_die")]
        changed = [shown(part, getattr(new, part)) for part in parts if getattr(new, part) != getattr(old, part)]
        if was and result and was.opulent != result.opulent:
            changed.append("an opulent turn" if result.opulent else "not an opulent turn")
        if not changed:
            return None
        what = f"Now {listed(changed)}"
    return Event(turn.entry.number, after.turn, what, amount, new.purse, lead)


def histories(table: Table, state: State, keys: Iterable[str]) -> dict[str, list[Event]]:
    """The `history` of each of these characters of `state`, by key."""
    found: dict[str, list[Event]] = {key: [] for key in keys}
    began: dict[str, State] = {}
    for turn in table.history():
        for key, events in found.items():
            old, new = turn.before.character(key), turn.after.character(key)
            if new:
                began.setdefault(key, turn.before)
            if old and new and (event := _event(turn, key, old, new)):
                # Not from an earlier state, which may hold a move that has been picked out since.
                events += [event] if events else [_opening(began[key], old), event]
    sheets = {key: kept.sheet for key, kept in state.aside.items()} | state.sheets
    return {key: events or [_opening(began.get(key, state), sheets[key])] for key, events in found.items()}


def history(table: Table, who: str) -> list[Event]:
    """A character's rolls, income, spending and changes of sheet, oldest first. Undone moves are left out.

    >>> upkeep.history(upkeep.sample(), "Sefa")[-1].purse
    60

    `who` is their name at `table`. Each event has the `number` of its move, its `turn`, `what` happened, the `amount`
    that it added to the purse, the `purse` after it, and a roll's `result`. The first is the opening purse.
    """
    return next(iter(histories(table, table.state, characters(table, who or "")).values()))


def history_csv(table: Table, who: str | None = None) -> str:
    """The `history` of every character at `table` as CSV, or only that of `who`.

    >>> upkeep.history_csv(upkeep.sample()).splitlines()[:2]
    ['Name,Move,Turn,What,Amount,Purse,Result', 'Brannoc,,1,Opening purse,140,140,']
    """
    rows = (
        (table.state.name(key), event.number or None, *event[1:])
        for key, events in histories(table, table.state, characters(table, who)).items()
        for event in events
    )
    return csv_text(("Name", "Move", "Turn", "What", "Amount", "Purse", "Result"), rows)
