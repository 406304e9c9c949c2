"""Plays a game at random, and shrinks a run that fails to a short list of moves."""

import random
import traceback
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from kit.core import HOST, Game, Move, RandomDice
from kit.table import Entry, Seat, Table

NAMES = ['Gorm "the Red"', "Zoë", "李", "<b>Al</b>", "=1+1", "Frances", "Gus", "Hal"]
"""Awkward names, which every game must take as text."""
MOST_REPLAYS = 1000

Turns = Iterator[tuple[Table, Seat, Move]]
"""Yields the table and a legal move, which is then played."""


class Scripted(NamedTuple):
    """A move with a seed for its own dice, so that it rolls the same whichever other moves are left out."""

    seat: str
    move: Move
    seed: int


def everyone(table: Table) -> list[Seat]:
    """Every seat at `table` that can make a move, including a GM who has no place in the game.

    >>> [seat.name for seat in everyone(table)]
    ['Alex', 'Betty']
    """
    seats = list(table)
    return seats if table.gm.key in table.state.keys else [*seats, table.gm]


def candidates(table: Table) -> list[tuple[Seat, Move]]:
    """Every move that the game proposes at `table` just now, each with its seat. Some may still be refused.

    >>> [move for seat, move in candidates(table) if seat.check(move) is None]
    [Announce(action='')]
    """
    return [(seat, move) for seat in everyone(table) for move in table.game.moves(table.state, seat.key)]


def some_legal_move(table: Table, rng: random.Random) -> tuple[Seat, Move]:
    """A legal move at `table` and its seat, chosen with the generator `rng`.

    >>> seat, move = some_legal_move(table, random.Random(1))
    >>> seat.play(move)
    Entry(...)

    It picks a kind of move first, so that a kind with many variations does not crowd out the rest.
    """
    kinds: dict[type, list[tuple[Seat, Move]]] = {}
    for seat, move in candidates(table):
        kinds.setdefault(type(move), []).append((seat, move))
    for options in rng.sample(list(kinds.values()), len(kinds)):
        for seat, move in rng.sample(options, len(options)):
            if seat.check(move) is None:
                return seat, move
    raise AssertionError(f"Play is stuck at {table.state}")


def turns(table: Table, script: Callable[[], Scripted | None], played: list[Scripted]) -> Turns:
    """Plays what `script` gives until it gives None, bar what is not legal, and notes each move in `played`."""
    while step := script():
        seat = Seat(table, step.seat)
        played.append(step)
        if seat.check(step.move):
            played.pop()
            continue
        yield table, seat, step.move
        table._random = random.Random(step.seed)
        seat.play(step.move)


class Told(NamedTuple):
    """The whole state after a move, with one reader's view of it and entry in the log."""

    state: Any
    view: Any
    entry: Entry


def as_told(game: Game[Any], state: Any, seat: str, move: Move, reader: str | None, seed: int) -> Told | None:
    """None for a move that is refused, or that is meant to reveal something."""
    if game.check(state, seat, move):
        return None
    step = game.play(state, seat, move, dice := RandomDice(random.Random(seed)))
    entry = Entry(1, "", seat, "", step.lines, tuple(dice.rolls), outcome=step.outcome, kind=type(move).__name__)
    return None if step.revealed else Told(step.state, game.view(step.state, reader), entry.seen_by(reader, game))


def _where(error: BaseException) -> object:
    return type(error), traceback.extract_tb(error.__traceback__)[-1][:2]


def shrunk(script: list[Scripted], error: Exception, replay: Callable[[list[Scripted]], object]) -> list[Scripted]:
    """Leaves out runs of moves, ever shorter, while `replay` still fails at the same line."""
    replays, size = 0, len(script)
    while size and replays < MOST_REPLAYS:
        before, at = len(script), 0
        while at < len(script):
            shorter, replays = script[:at] + script[at + size :], replays + 1
            try:
                replay(shorter)
            except Exception as again:
                if _where(again) == _where(error):
                    script = shorter
                    continue
            at += 1 if size < 4 else size
        if len(script) == before:
            size = size // 2 if size > 4 else size - 1
    return script


def told(table: Table, script: list[Scripted], laid: int) -> str:
    """The moves as Python, with the faces that they rolled. The first `laid` of the log set the table up."""
    seats = next((turn.before for turn in table.history()), table.state).seats
    names, gm = [seat.name for seat in seats], next((seat.name for seat in seats if seat.gm), None)
    lines = [f"It takes {len(script)} moves, at Table({table.game!r}, {names!r}, gm={gm!r}):"]
    faces = [[face for roll in entry.dice for face in roll.shown] for entry in table.log[laid:]]
    for step, rolled in zip(script, [*faces, []], strict=False):
        who = f"table[{step.seat!r}]" if step.seat != HOST else "table.gm"
        lines.append(f"  {who}.play({step.move!r}{f', dice={rolled}' if rolled else ''})")
    return "\n".join(lines)
