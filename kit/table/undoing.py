"""Which moves can be taken back, and what the table is like without them."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

import msgspec

from kit.core import IllegalMove, Line, Move
from kit.table import positions
from kit.table.hosting import HOST_MOVES, Join, Note, Release, Rename, SeatBots, StartEvening, Undo
from kit.table.log import Entry, Turn
from kit.table.positions import Position
from kit.table.tray import TRAY_MOVES

if TYPE_CHECKING:
    from kit.table.table import Table

LEAVE_THE_GAME_ALONE = {kind.__name__ for kind in (Note, Release, SeatBots, StartEvening, *TRAY_MOVES)}
_ONLY_NAME_SEATS = {Join.__name__, Rename.__name__}


def newest_move(table: "Table", seats: Collection[str] | None = None, about: str | None = None) -> int:
    """The number of the newest move that stands and is by one of these seats, or about this part. 0 if none is."""

    def fits(entry: Entry) -> bool:
        # A bot's leaving is written as its player's move, though they only came back.
        theirs = seats is None or (entry.seat in seats and entry.kind != SeatBots.__name__)
        return entry.stands and theirs and (about is None or about in entry.about)

    return table.log.newest(("move", None if seats is None else tuple(seats), about), fits)


def _depends(later: Entry, entry: Entry) -> bool:
    if entry.kind in LEAVE_THE_GAME_ALONE or later.kind in LEAVE_THE_GAME_ALONE:
        return later.kind == entry.kind == SeatBots.__name__
    apart = later.kind in _ONLY_NAME_SEATS or (later.about and set(later.about).isdisjoint(entry.about))
    return not (entry.about and apart)


def _newest_dependent(table: "Table", entry: Entry, bar: tuple[int, ...] = ()) -> Entry | None:
    def ends_the_search(later: Entry) -> bool:
        return later.number <= entry.number or (later.stands and later.number not in bar and _depends(later, entry))

    number = table.log.newest(("after", entry.number, bar), ends_the_search)
    return table.log[number - 1] if number > entry.number else None


def _answers(table: "Table", entry: Entry, found: tuple[int, ...] = ()) -> tuple[int, ...]:
    """The bots' moves that must be undone before this one, in that order, as far as none rolled or revealed."""
    while (later := _newest_dependent(table, entry, found)) and later.bot and not later.final:
        found = (*_answers(table, later, found), later.number)
    return found


def offered(table: "Table", seats: Collection[str] | None, number: int | None = None) -> Undo | None:
    """The undo of a move by its number, or else of the newest by these seats. `seats` is None for the GM.

    A player's takes the bots' answers with it. It may still be refused.
    """
    if number is None and not (number := table.standing if seats is None else newest_move(table, seats)):
        return None
    if seats is None or not 1 <= number <= len(table.log):
        return Undo(number)
    return Undo(number, _answers(table, table.log[number - 1]))


def checked(table: "Table", key: str, undo: Undo) -> list[Entry]:
    """The moves that a seat asks to undo, in the order that they go, if it may."""
    if (number := undo.number) is None and not (number := table.standing):
        raise IllegalMove("There is nothing to undo.")
    if not 1 <= number <= len(table.log):
        raise IllegalMove(f"There is no move {number}.")
    entry = table.log[number - 1]
    if key != table.state.gm:
        if entry.seat != key:
            raise IllegalMove("Only the GM can undo another's move.")
        if entry.final:
            raise IllegalMove("That move rolled or revealed something, so only the GM can undo it.")
    if not entry.stands:
        why = "has been undone already" if entry.undone else "is only a notice" if entry.aside else "is itself an undo"
        raise IllegalMove(f"Move {number} {why}.")
    if undo.answers and undo.answers != _answers(table, entry):
        raise IllegalMove("The table moved on before that arrived, so nothing was undone.")
    going = [*(table.log[each - 1] for each in undo.answers), entry]
    for at, each in enumerate(going):
        if each.number != table.standing and (later := _newest_dependent(table, each, undo.answers[:at])):
            who = "undo that first" if key == table.state.gm else "only the GM can undo it, after that one"
            raise IllegalMove(f"Move {later.number} may depend on move {number}, so {who}.")
    return going


def told(table: "Table", key: str, entry: Entry) -> Line:
    said = f"{table.state.name(key)} undoes move {entry.number}."
    if entry.kind == Release.__name__:
        said += " The old link stays dead: the phone rejoins by the table's code."
    # Taking back a private move must not tell everyone whose it was.
    private = entry.lines and all(line.to is not None for line in entry.lines)
    to = tuple(dict.fromkeys([key, *(seat for line in entry.lines for seat in line.to or ())])) if private else None
    return Line(said, to=to)


def _taken_out(position: Position, entry: Entry, before: Position) -> Position:
    """`position` without a move that no later one depends on."""
    if entry.kind in LEAVE_THE_GAME_ALONE:
        return position._replace(bots=before.bots) if entry.kind == SeatBots.__name__ else position
    if not entry.about:
        return before._replace(bots=position.bots)
    return position._replace(state=position.game.take_back(position.state, before.state, entry.about))


def without(table: "Table", entry: Entry) -> Position:
    """The table's position without a move that `checked` has passed."""
    store, now = table._store, table._now().position
    if entry.kind in LEAVE_THE_GAME_ALONE or (entry.about and entry.number != table.standing):
        return _taken_out(now, entry, table.position(entry.number - 1))
    if not (earlier := store.undone_since(entry.number)):
        return table._read(store.before(entry.number))._replace(bots=now.bots)
    # Moves from before it have been picked out since, and stay undone.
    position = table.position(entry.number - 1)
    for number in earlier:
        position = _taken_out(position, table.log[number - 1], table.position(number - 1))
    return position._replace(bots=now.bots)


def history(table: "Table") -> Iterator[Turn]:
    """Every move that stands, with the states round it as they would be had the undone ones never been made."""
    known: tuple[type[Move], ...] = (*HOST_MOVES, *table._kind.move_types)
    kinds = {kind.__name__: kind for kind in known}
    # Moves that the file's positions still hold, until the row that undoes each, with the position before it.
    undone: dict[int, tuple[Entry, Position]] = {}

    def as_it_stands(position: Position) -> Position:
        for entry, before in reversed(undone.values()):
            position = _taken_out(position, entry, before)
        return position

    saved = pairwise(positions.each(table._store, table._kind, len(table.log)))
    for (earlier, later), entry in zip(saved, table.log, strict=False):
        if not entry.stands:
            undone.pop(entry.undoes or 0, None)
            if entry.undone:
                undone[entry.number] = entry, earlier
            continue
        before, after = as_it_stands(earlier), as_it_stands(later)
        try:
            move = msgspec.convert(entry.fields, kinds[entry.kind])
        except (KeyError, ValueError, msgspec.DecodeError):
            move = None
        yield Turn(entry, after.game, before.state, move, after.state)
