"""Plays a worked example onto a table."""

from kit.core import Example
from kit.table.table import Table


def replay(example: Example, beats: int | None = None) -> Table:
    """A new table in memory, with the example's first `beats` played: all of them unless given."""
    table = Table(example.game, example.players, gm=example.gm, title=example.title)
    for beat in (*example.setup, *example.beats[:beats]):
        seat = table.gm if beat.seat == table.state.gm else table[beat.seat]
        seat.play(beat.move, beat.dice)
    return table
