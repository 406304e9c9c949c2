"""The log: what happened, as each reader may see it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, overload

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kit.core import Game, Line, Move, Roll
from kit.table.store import Store

BATCH = 500
"""Rows read at once. A long read would keep every writer waiting."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """One row of the log. It never holds the move itself, which may be secret."""

    number: int
    time: str
    seat: str
    name: str
    lines: tuple[Line, ...]
    dice: tuple[Roll, ...] = ()
    real_dice: bool = False
    outcome: str | int | None = None
    helper: str = ""
    """The GM's name, where they made the move for the seat."""
    final: bool = False
    """It rolled or revealed something, so only the GM can undo it."""
    undoes: int | None = None
    undone: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def __str__(self) -> str:
        marks = (
            ("real dice", self.real_dice),
            (f"played by {self.helper}", self.helper),
            ("undone", self.undone),
        )
        return self.text + "".join(f" [{mark}]" for mark, applies in marks if applies)

    def seen_by(self, seat: str | None) -> "Entry":
        """Without the lines meant for others. An entry with nothing left keeps only its place."""
        lines = tuple(line for line in self.lines if line.to is None or seat in line.to)
        if len(lines) == len(self.lines):
            return self
        return replace(self, lines=lines) if lines else replace(self, lines=(), dice=(), outcome=None)


class Turn(NamedTuple):
    """A move that still stands, with everything around it. `move` is None if the game no longer reads it."""

    entry: Entry
    game: Game[Any]
    before: Any
    move: Move | None
    after: Any


class Log(Sequence[Entry]):
    """A live, read-only list of entries, oldest first. Only the rows asked for are read."""

    def __init__(self, store: Store, *, reader: str | None = None, whole: bool = False) -> None:
        self._store, self._reader, self._whole = store, reader, whole

    def __len__(self) -> int:
        return int(self._store.one("SELECT max(number) FROM log"))

    @overload
    def __getitem__(self, at: int) -> Entry: ...

    @overload
    def __getitem__(self, at: slice) -> list[Entry]: ...

    def __getitem__(self, at: int | slice) -> Entry | list[Entry]:
        numbers = range(1, len(self) + 1)
        if not isinstance(at, slice):
            return self._between(numbers[at], numbers[at])[0]
        wanted = numbers[at]
        if not wanted:
            return []
        first, last = sorted((wanted[0], wanted[-1]))
        return self._between(first, last)[:: wanted.step]

    def __iter__(self) -> Iterator[Entry]:
        last = len(self)
        for first in range(1, last + 1, BATCH):
            yield from self._between(first, min(last, first + BATCH - 1))

    def __repr__(self) -> str:
        shown = [f"{entry.number}. {entry}" for entry in self[-20:] if entry.lines]
        return "\n".join(["…"] * (len(self) > 20) + shown) or "Nothing has happened yet."

    def _between(self, first: int, last: int) -> list[Entry]:
        rows = self._store.rows(
            "SELECT entry, EXISTS (SELECT 1 FROM log AS later WHERE later.undoes = log.number) "
            "FROM log WHERE number BETWEEN ? AND ? ORDER BY number",
            first,
            last,
        )
        try:
            entries = [replace(msgspec.json.decode(row, type=Entry), undone=bool(undone)) for row, undone in rows]
        except msgspec.DecodeError as error:
            raise self._store.damaged() from error
        return entries if self._whole else [entry.seen_by(self._reader) for entry in entries]
