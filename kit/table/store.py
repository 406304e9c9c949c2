"""What a table's file holds, and all the SQL that reads and writes it. docs/saves.md describes the formats."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from kit.core import Player, State
from kit.table import changes
from kit.table.connection import APPLICATION_ID, WAIT_SECONDS, Connection, SaveError

FORMAT = 3
BATCH = 100
"""Rows read at once. A long read would keep every writer waiting."""
DELETED = "deleted"
"""Set in `about` to make every page let go of the file."""

# `standing` is the newest move not undone once a row is written, and `previous` what that was before it, so that undo
# never searches. LogRow 0 is the opening, and is no move.
_LOG = """CREATE TABLE {} (
    number INTEGER PRIMARY KEY, standing INTEGER NOT NULL, previous INTEGER NOT NULL, undoes INTEGER,
    seat TEXT NOT NULL, entry TEXT NOT NULL, move TEXT NOT NULL, change TEXT NOT NULL)"""
_SINCE_FORMAT_1 = (
    "CREATE INDEX undone ON log (undoes) WHERE undoes IS NOT NULL",
    "CREATE TABLE positions (name TEXT PRIMARY KEY, position TEXT NOT NULL)",
)
_SCHEMA = (
    "CREATE TABLE about (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE links (secret TEXT PRIMARY KEY, role TEXT NOT NULL, seat TEXT NOT NULL, UNIQUE (role, seat))",
    _LOG.format("log"),
    *_SINCE_FORMAT_1,
    f"PRAGMA user_version = {FORMAT}",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
_WHOLE = """'{"rulings":' || rulings || ',"state":' || state || '}'"""
"""A position, from a row of format 1."""
_KIND = """substr(move, 3, instr(move, '":') - 3)"""


class LogRow(NamedTuple):
    """A row of the log, bar its change. `entry` and `move` are JSON."""

    number: int
    standing: int
    previous: int
    undoes: int | None
    seat: str
    entry: str
    move: str


def without_links(file: bytes) -> bytes:
    """A table's file with no trace of its links."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        copy.deserialize(file)
        copy.executescript("DELETE FROM links; VACUUM")
        return copy.serialize()


class _Seated(msgspec.Struct):
    state: State


class Store(Connection):
    """A position is the rulings, the state and the bots, as JSON. The first and the newest are kept whole, and between
    them each row holds what it changed. An older file is read as if it were so too, and migrated when it is written to.
    """

    _tidied = False

    def __init__(self, path: Path | None, wait: float = WAIT_SECONDS) -> None:
        super().__init__(path, wait)
        self.searches: dict[object, tuple[int, str, int]] = {}
        """For each search of the log: the last row that it read, that row's entry, and what it found."""

    @classmethod
    @contextmanager
    def starting(cls, path: Path | None, opening: bytes) -> Iterator[Self]:
        """A new store inside its first transaction."""
        with cls.creating(path) as store:
            for statement in _SCHEMA:
                store.rows(statement)
            store.rows("INSERT INTO log VALUES (0, 0, 0, NULL, '', '{}', '{}', '[]')")
            store.keep(opening=opening, now=opening)
            yield store

    @classmethod
    def open(cls, path: Path, wait: float = WAIT_SECONDS) -> Self:
        store = super().open(path, wait)
        try:
            _ = store._format
        except SaveError:
            store.close()
            raise
        return store

    @property
    def _is_old(self) -> bool:
        """Whether each row holds a whole position."""
        return self._format < 2

    @property
    def _format(self) -> int:
        """Asked afresh in each transaction, since another process may migrate the file."""
        if (found := self.one("PRAGMA user_version")) > FORMAT:
            raise SaveError(f"{self.label} was saved by a newer kit (format {found}): upgrade the kit to open it.")
        return int(found)

    def _changed_outside(self) -> None:
        if self.about(DELETED):
            raise self.let_go()

    # Reading.

    def about(self, name: str) -> str:
        return str(self.one("SELECT value FROM about WHERE name = ?", name) or "")

    def newest(self) -> int:
        if (number := self.one("SELECT max(number) FROM log")) is None:
            raise self.damaged()
        return int(number)

    def row(self, number: int) -> LogRow:
        with self.refusing_damage():
            return LogRow(*self.rows(f"SELECT {', '.join(LogRow._fields)} FROM log WHERE number = ?", number)[0])

    def check_links(self) -> None:
        """Refuses a log whose rows are not numbered in order, or point anywhere but back: undo would never end."""
        back = "standing BETWEEN 0 AND number AND previous BETWEEN 0 AND number - 1 AND ifnull(undoes, 1) BETWEEN 1 AND"
        ((count, last, good),) = self.rows(
            f"SELECT count(*), max(number), sum({back} max(1, number - 1)) FROM log WHERE number <> 0"
        )
        if not count == (last or 0) == (good or 0):
            raise self.damaged()

    def entry(self, number: int) -> str:
        return str(self.one("SELECT entry FROM log WHERE number = ?", number))

    def entries(self, first: int, last: int) -> list[tuple[str, str, bool]]:
        """Each row's entry and move, and whether it has been undone."""
        undone = "EXISTS (SELECT 1 FROM log AS later WHERE later.undoes = log.number)"
        return self.rows(
            f"SELECT entry, move, {undone} FROM log WHERE number BETWEEN ? AND ? ORDER BY number", first, last
        )

    def kinds(self, after: int = 0) -> set[tuple[str, str]]:
        """The seats that have moved since a row, each with the kinds of move that it made."""
        return set(self.rows(f"SELECT DISTINCT seat, {_KIND} FROM log WHERE number > ?", after))

    def undone_since(self, number: int) -> list[int]:
        """The moves from before a row that have been undone since it, in the order that they were."""
        found = self.rows("SELECT undoes FROM log WHERE number > ?1 AND undoes < ?1 ORDER BY number", number)
        return [undone for (undone,) in found]

    def standing_before(self, number: int) -> int:
        """The newest move before a row that has not been undone."""
        while 0 <= (earlier := self.row(number).previous) < number:
            if not (number := earlier) or not self.one("SELECT 1 FROM log WHERE undoes = ?", number):
                return number
        raise self.damaged()

    def time_of(self, seat: str, back: int) -> str:
        """When a seat made the move that is this many of its own ago. Blank unless that is among the latest."""
        recent = "number > (SELECT max(number) FROM log) - 10 * ?2"
        sql = f"SELECT entry FROM log WHERE seat = ?1 AND {recent} ORDER BY number DESC LIMIT 1 OFFSET ?2 - 1"
        with self.refusing_damage():
            return str(msgspec.json.decode(entry)["time"]) if (entry := self.one(sql, seat, back)) else ""

    def numbers_of(self, kind: str, after: int = 0) -> list[int]:
        found = self.rows(f"SELECT number FROM log WHERE number > ? AND {_KIND} = ? ORDER BY number", after, kind)
        return [number for (number,) in found]

    def position(self, number: int | None = None) -> bytes:
        """As it was after a row, or as it is now. Only the rows since then are read."""
        with self.reading(), self.refusing_damage():
            newest = self.newest()
            if self._is_old:
                return str.encode(
                    self.one(f"SELECT {_WHOLE} FROM log WHERE number = ?", newest if number is None else number)
                )
            kept = str.encode(
                self.one("SELECT position FROM positions WHERE name = ?", "opening" if number == 0 else "now")
            )
            if not number or number == newest:
                return kept
            return self._before(kept, *range(newest, number, -1))

    def before(self, number: int) -> bytes:
        """The position without the newest move that stands, however many undone ones have come since."""
        with self.reading(), self.refusing_damage():
            return self.position(self.row(number).previous) if self._is_old else self._before(self.position(), number)

    def _before(self, position: bytes, *numbers: int) -> bytes:
        document = msgspec.json.decode(position)
        for number in numbers:
            changes.apply(document, self.one("SELECT change FROM log WHERE number = ?", number), backwards=True)
        return msgspec.json.encode(document)

    def _changes(self, first: int, last: int) -> list[str]:
        with self.reading():
            if not self._is_old:
                found = self.rows("SELECT change FROM log WHERE number BETWEEN ? AND ? ORDER BY number", first, last)
                return [change for (change,) in found]
            return [changes.between(*pair) for pair in pairwise(map(self.position, range(first - 1, last + 1)))]

    def changes(self, last: int) -> Iterator[str]:
        """What each row changed, from 1 to `last`."""
        for first in range(1, last + 1, BATCH):
            with self.refusing_damage():
                yield from self._changes(first, min(last, first + BATCH - 1))

    def seats(self) -> tuple[Player, ...]:
        with self.refusing_damage():
            return msgspec.json.decode(self.position(), type=_Seated).state.seats

    def links(self) -> list[tuple[str, str, str]]:
        """Each link's secret, role and seat."""
        return self.rows("SELECT secret, role, seat FROM links")

    def as_bytes(self) -> bytes:
        """The whole file without its links, which are for this copy alone."""
        with self.reading():
            self.newest()
            return without_links(self.db.serialize())

    def link_role(self, secret: str) -> str | None:
        role: str | None = self.one("SELECT role FROM links WHERE secret = ?", secret)
        return role

    # Writing.

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and on disk when it ends. No other writer can come between its reads and its writes."""
        with super().writing():
            yield
        if not (self._tidied or self.in_transaction):
            self._tidied = True
            # A migration leaves most of the file empty. If there is no room to rebuild it now, a later write will.
            with suppress(SaveError):
                if self.one("PRAGMA freelist_count") > self.one("PRAGMA page_count") / 2:
                    self.rebuild()

    def _write(self, sql: str, *values: object) -> None:
        with self.writing():
            if (found := self._format) < FORMAT:
                if found < 2:
                    self._migrate()
                # Format 3 only adds to 2, but an older kit would pass over whom a roll is for, and show it to all.
                self.rows(f"PRAGMA user_version = {FORMAT}")
            self.rows(sql, *values)

    def _migrate(self) -> None:
        last = self.newest()
        opening, now, columns = self.position(0), self.position(), ", ".join(LogRow._fields)
        self.rows(_LOG.format("new_log"))
        copy = f"INSERT INTO new_log SELECT {columns}, ? FROM log WHERE number = ?"
        self.rows(copy, "[]", 0)
        with self.refusing_damage():
            for number, pair in enumerate(pairwise(map(self.position, range(last + 1))), 1):
                self.rows(copy, changes.between(*pair), number)
        # Blanking the old rows would need as much room again, for the journal. Rebuilding the file drops them instead.
        self.rows("PRAGMA secure_delete = OFF")
        try:
            self.rows("DROP TABLE log")
        finally:
            self.rows("PRAGMA secure_delete = ON")
        for statement in ("ALTER TABLE new_log RENAME TO log", *_SINCE_FORMAT_1):
            self.rows(statement)
        self.keep(opening=opening, now=now)
        self._tidied = False

    def keep(self, **positions: bytes) -> None:
        for name, position in positions.items():
            self.rows("INSERT OR REPLACE INTO positions VALUES (?, ?)", name, position.decode())

    def rebuild(self) -> None:
        """Shrinks the file, and drops the scraps of old rows that SQLite leaves in the unused parts of its pages."""
        self.rows("VACUUM")

    def set_about(self, name: str, value: str) -> None:
        self._write("INSERT OR REPLACE INTO about VALUES (?, ?)", name, value)

    def append(self, row: LogRow, position: bytes) -> None:
        with self.writing():
            change = changes.between(self.position(), position)
            self._write("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row, change)
            self.keep(now=position)

    def rewrite(self, row: LogRow, change: str) -> None:
        edit = "UPDATE log SET seat = ?, entry = ?, move = ?, change = ? WHERE number = ?"
        self._write(edit, row.seat, row.entry, row.move, change, row.number)

    def set_link(self, secret: str, role: str, seat: str) -> None:
        self._write("INSERT OR REPLACE INTO links VALUES (?, ?, ?)", secret, role, seat)

    def drop_link(self, secret: str) -> None:
        self._write("DELETE FROM links WHERE secret = ?", secret)
