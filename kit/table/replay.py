"""Plays a worked example onto a table."""

from kit.core import BadInput, Example, whole_number
from kit.core.words import quoted
from kit.table.table import Table


def replay(example: Example, beats: int | None = None, *, seed: int | None = None) -> Table:
    """A new table in memory, with the example's first `beats` played: all of them unless given.

    >>> table = replay(tqb.EXAMPLES[0], 3)

    `seed` is as for a `Table`.
    """
    if not isinstance(example, Example):
        raise BadInput(f"replay takes one of a game's EXAMPLES, not {quoted(example)}.")
    if beats is not None:
        beats = whole_number(beats, "The number of beats", -(10**6), 10**6)
    table = Table(example.game, example.players, gm=example.gm, title=example.title, seed=seed)
    for beat in (*example.setup, *example.beats[:beats]):
        seat = table.gm if beat.seat == table.state.gm else table[beat.seat]
        seat.play(beat.move, beat.dice)
    return table
