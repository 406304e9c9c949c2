"""The connection to a table's SQLite file, its transactions, and plain words for what can go wrong."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Self

from msgspec import DecodeError

from kit.core import BadInput

APPLICATION_ID = 0x504C4B54  # "PLKT"
WAIT_SECONDS = 30


class SaveError(BadInput, OSError):
    """A table's file cannot be made, read or written. It is left as it was.

    >>> try:
    ...     table = Table.open("friday.table")
    ... except SaveError as error:
    ...     print(error)
    There is no table at ...friday.table.
    """


class TableExists(SaveError, FileExistsError):
    """There is already a file where a new table was to go."""


class TableMissing(SaveError, FileNotFoundError):
    """There is no file where a table was looked for."""


class TableHeld(SaveError):
    """Another program has the file locked."""


def address(path: PurePath) -> str:
    """A file's URI. SQLite takes no host in one, so a Windows network path keeps its two slashes instead."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


class _Stamp(NamedTuple):
    file: int | None
    written: tuple[int, ...]


class Connection:
    """One connection. The journal is SQLite's rollback kind, not WAL, so that the one file is always the whole game."""

    db: Any = None
    _writers = 0

    def __init__(self, path: Path | None, wait: float = WAIT_SECONDS) -> None:
        self.path, self._wait = path, wait
        self.label = f"“{path.name}”" if path else "This table"
        # JupyterLab may run widget callbacks on a thread of their own.
        self.lock = threading.RLock()
        self.revision = 0
        """Goes up whenever anything but this store may have changed the file."""
        self._version: int | None = None
        self._identity: int | None = None
        self._stamp = self._look()
        with self.plain_errors():
            self._connect()

    def _connect(self) -> None:
        where = f"{address(self.path)}?mode=rw" if self.path else ":memory:"
        self.db = sqlite3.connect(where, uri=True, timeout=self._wait, isolation_level=None, check_same_thread=False)
        self._closer = weakref.finalize(self, self.db.close)
        # A Mac's drive keeps writes in its own cache unless told otherwise.
        for setting in ("synchronous = EXTRA", "fullfsync = ON", "secure_delete = ON"):
            self.db.execute(f"PRAGMA {setting}")
        # The system's cache is shared by every page of a class, and SQLite's is not. Writes are held back as usual.
        for setting in ("cache_size = 32", "cache_spill = 500"):
            self.db.execute(f"PRAGMA {setting}")

    @classmethod
    @contextmanager
    def creating(cls, path: Path | None) -> Iterator[Self]:
        """A new store inside its first transaction. If that fails, no file is left."""
        if path:
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                raise TableExists(f"“{path.name}” already exists: resume it with Table.open(path).") from None
            except OSError as error:
                raise SaveError(f"“{path.name}” cannot be made in {path.parent}: {error.strerror}.") from None
        try:
            store = cls(path)
            with store.writing():
                yield store
            # Only now: on FAT, macOS gives a file a new number once it is no longer empty.
            store._identity = store._stamp.file
        except BaseException:
            if path:
                with suppress(OSError):
                    path.unlink()
            raise

    @classmethod
    def open(cls, path: Path, wait: float = WAIT_SECONDS) -> Self:
        if not path.is_file():
            raise TableMissing(f"There is no table at {path}.")
        # Looking with `immutable` first leaves some other program's database exactly as it was.
        with suppress(sqlite3.Error), closing(sqlite3.connect(f"{address(path)}?immutable=1", uri=True)) as peek:
            if peek.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise SaveError(f"“{path.name}” is not a play kit table.")
        store = cls(path, wait)
        store._identity = store._stamp.file
        try:
            store._verify(path)
        except SaveError:
            store.close()
            raise
        return store

    def _verify(self, path: Path) -> None:
        with self.reading():
            self.rows("SELECT count(*) FROM sqlite_master")
            if self.one("PRAGMA application_id") != APPLICATION_ID:
                raise SaveError(f"{self.label} is not a play kit table.")
            if path.stat().st_size < self.one("PRAGMA page_count") * self.one("PRAGMA page_size"):
                raise self.damaged()

    def _look(self) -> _Stamp:
        if self.path:
            with suppress(OSError):
                found = self.path.stat()
                return _Stamp(found.st_ino, (found.st_mtime_ns, found.st_ctime_ns, found.st_size))
        return _Stamp(None, ())

    def _dropped(self) -> SaveError:
        return SaveError(f"{self.label} could not be saved, so none of these moves was: try them again.")

    def _gone(self) -> SaveError:
        return SaveError(f"{self.label} has been moved or deleted, or replaced: open it again, or reload the page.")

    def is_gone(self, stamp: _Stamp | None = None) -> bool:
        return self._identity not in (None, (stamp or self._look()).file)

    def _keep_up(self) -> None:
        # SQLite finds its journal by name, so even a read here could undo a write to a new table of the same name.
        if self.is_gone(stamp := self._look()):
            raise self._gone()
        if stamp != self._stamp and self._closer.alive and not self.db.in_transaction:
            # A copy put over the file may hold as many writes as it did, and SQLite would then trust its cache.
            self._stamp, self._version = stamp, None
            self.revision += 1
            self._closer()
            self._connect()

    def poll(self) -> int:
        """The `revision` now. Windows may not stamp a file that is open, so this asks SQLite as well."""
        with self.lock:
            if self._version != (version := self.one("PRAGMA data_version")):
                self._version = version
                self.revision += 1
                self._changed_outside()
            return self.revision

    def _changed_outside(self) -> None:
        """Runs when `poll` finds a change."""

    def let_go(self) -> SaveError:
        """Closes the file so that it can be deleted, and gives the error that every use of it will now raise."""
        self.close()
        self._identity = -1
        return self._gone()

    @contextmanager
    def refusing_damage(self) -> Iterator[None]:
        """Within this, JSON that is missing or makes no sense means that the file is damaged."""
        try:
            yield
        except BadInput:
            raise
        except (
            ValueError,
            TypeError,
            LookupError,
            AttributeError,
            OverflowError,
            RecursionError,
            DecodeError,
        ) as error:
            raise self.damaged() from error

    def damaged(self) -> SaveError:
        return SaveError(f"{self.label} is damaged or cut short, and has been left as it is: try another copy.")

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            if self.db:
                self._keep_up()
            yield
        except sqlite3.Error as error:
            if self.is_gone():  # It went in the middle, which SQLite takes for a bad disk or a read-only file.
                raise self._gone() from error
            code = getattr(error, "sqlite_errorname", "")
            if code.startswith("SQLITE_FULL"):
                reason = "cannot be saved because the disk is full: free some space, then try again"
            elif code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
                reason = "or its folder is read-only: copy it to somewhere that you can write"
            elif code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise TableHeld(
                    f"{self.label} is being held by another program: close that, then try again."
                ) from error
            elif code.startswith("SQLITE_IOERR"):
                reason = "cannot be read or saved: check that its disk is connected and not full"
            elif code == "SQLITE_NOTADB":
                reason = "is not a play kit table"
            elif isinstance(error, sqlite3.ProgrammingError) and "closed" in str(error):
                reason = "has been closed"
            else:
                raise self.damaged() from error
            raise SaveError(f"{self.label} {reason}.") from error

    @contextmanager
    def _transaction(
        self, begin: str, commit: str = "COMMIT", rollback: tuple[str, ...] = ("ROLLBACK",)
    ) -> Iterator[None]:
        with self.plain_errors():
            self.db.execute(begin)
            try:
                yield
                self.db.execute(commit)
            except BaseException:
                self.revision += 1  # Whatever was read within it may no longer be so.
                for statement in rollback if self.db.in_transaction else ():
                    self.db.execute(statement)
                raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """No writer can come between these reads."""
        with self.lock, nullcontext() if self.in_transaction else self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, even within another."""
        with self.lock:
            if self._writers and not self.in_transaction:
                # SQLite drops the whole transaction when a disk fills, and what follows must not be saved without it.
                raise self._dropped()
            inner = ("SAVEPOINT part", "RELEASE part", ("ROLLBACK TO part", "RELEASE part"))
            self._writers += 1
            try:
                with self._transaction(*inner) if self._writers > 1 else self._transaction("BEGIN IMMEDIATE"):
                    yield
                    if not self.in_transaction:
                        raise self._dropped()
            finally:
                self._writers -= 1
            if not self._writers:
                self._stamp = self._look()

    @property
    def is_writing(self) -> bool:
        return bool(self._writers)

    @property
    def in_transaction(self) -> bool:
        with self.lock, suppress(sqlite3.ProgrammingError):
            return bool(self.db.in_transaction)
        return False

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self.lock, self.plain_errors():
            return list(self.db.execute(sql, values))

    def one(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def close(self) -> None:
        with self.lock:
            self._closer()
