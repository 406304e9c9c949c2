"""Which moves can be taken back, and what the table is like without them."""

from typing import TYPE_CHECKING, Any

from kit.core import Game, IllegalMove, Line, Step
from kit.table.hosting import Join, Note, Release, Rename, StartEvening
from kit.table.log import Entry

if TYPE_CHECKING:
    from kit.table.table import Table

FURTHEST = 500
"""How many moves back one can be picked out from among later ones."""
_BESIDE_PLAY = {kind.__name__ for kind in (Join, Note, Release, Rename, StartEvening)}
"""These depend on no move of the game."""


def _stands(entry: Entry) -> bool:
    return not entry.undone and entry.undoes is None


def newest_move(table: "Table", seat: str | None = None, about: str | None = None) -> int:
    """The number of the newest move that stands and is by this seat, or about this part of the game. 0 if none is."""
    for entry in table.log._newest_first(FURTHEST):
        if _stands(entry) and seat in (None, entry.seat) and (about is None or about in entry.about):
            return entry.number
    return 0


def checked_target(table: "Table", key: str, number: int | None) -> Entry:
    """The move that a seat asks to undo, if it may."""
    if number is None and not (number := table.standing):
        raise IllegalMove("There is nothing to undo.")
    if not 1 <= number <= len(table.log):
        raise IllegalMove(f"There is no move {number}.")
    entry = table.log[number - 1]
    if key != table.state.gm:
        if entry.seat != key:
            raise IllegalMove("Only the GM can undo another's move.")
        if entry.final:
            raise IllegalMove("That move rolled or revealed something, so only the GM can undo it.")
    if not _stands(entry):
        raise IllegalMove(f"Move {number} {'has been undone already' if entry.undone else 'is itself an undo'}.")
    if number != table.standing:
        if len(table.log) - number > FURTHEST:
            raise IllegalMove(f"Move {number} is too far back to be undone by itself.")
        for later in filter(_stands, reversed(table.log[number:])):
            apart = later.kind in _BESIDE_PLAY or (later.about and set(later.about).isdisjoint(entry.about))
            if not (entry.about and apart):
                raise IllegalMove(f"Move {later.number} may depend on move {number}, so undo that first.")
    return entry


def _picked_out(table: "Table", game: Game[Any], state: Any, entry: Entry) -> Any:
    return game.take_back(state, table._read(table._store.position(entry.number - 1))[1], entry.about)


def _without(table: "Table", entry: Entry) -> tuple[Game[Any], Any]:
    store = table._store
    if entry.number != table.standing:
        return table.game, _picked_out(table, table.game, table.state, entry)
    if not (earlier := store.undone_since(entry.number)):
        return table._read(store.before(entry.number))
    # Moves from before it have been picked out since, and stay undone.
    game, state = table._read(store.position(entry.number - 1))
    for number in earlier:
        state = _picked_out(table, game, state, table.log[number - 1])
    return game, state


def undo(table: "Table", key: str, number: int | None, *, dry: bool) -> tuple[Game[Any], Step[Any]]:
    """A `dry` run only checks, and reads no old position."""
    entry = checked_target(table, key, number)
    said = f"{table.state.name(key)} undoes move {entry.number}."
    if entry.kind == Release.__name__:
        said += " The old link stays dead: the phone rejoins by the table's code."
    # Taking back a private move must not tell everyone whose it was.
    private = entry.lines and all(line.to is not None for line in entry.lines)
    to = tuple(dict.fromkeys([key, *(seat for line in entry.lines for seat in line.to or ())])) if private else None
    game, state = (table.game, table.state) if dry else _without(table, entry)
    return game, Step(state, (Line(said, to=to),))
