"""The folder of saved tables, and what each link's token opens in it."""

import os
import re
import secrets
import tempfile
import time
import unicodedata
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from kit.core import BadInput, Game, Player
from kit.table import changes
from kit.table.connection import WAIT_SECONDS, SaveError, TableExists, TableHeld, TableMissing
from kit.table.links import Link, Links
from kit.table.log import Log, is_a_time
from kit.table.store import DELETED, Store, without_links
from kit.table.table import Table

SUFFIX = ".table"


class Listing(NamedTuple):
    """A file on the shelf. `problem` says why it cannot be opened, if it cannot."""

    name: str
    title: str
    played: datetime
    game: str = ""
    players: tuple[str, ...] = ()
    moves: int = 0
    problem: str = ""
    page: str = ""
    """The route of the user's notebook that it is played in, if any."""


class Access(NamedTuple):
    """What a token gives: the host's powers, the lessons, or one link to the table `name`, a game of `game`."""

    role: Literal["host", "lessons", "join", "audience", "seat"]
    name: str = ""
    game: str = ""
    link: Link | None = None
    page: str = ""


class Shelf:
    """`folder` is, unless given, PLAYKIT_DATA or else the user's data folder. A table's `name` is its file's stem."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        if not (folder := folder or os.environ.get("PLAYKIT_DATA")):
            from platformdirs import user_data_dir

            folder = user_data_dir("rpg-play-kit", appauthor=False)
        self.folder = Path(folder).expanduser().absolute()

    def _make_folder(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SaveError(f"Tables cannot be kept in {self.folder}: {error.strerror}.") from None

    def _files(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file()}

    def path(self, name: str) -> Path:
        """Names are looked up, never joined to the folder, so that none can lead out of it."""
        if found := self._files().get(name):
            return found
        raise TableMissing("That table is no longer here.")

    def start(self, game: Game[Any], players: list[str | Player], *, gm: str | None, title: str) -> Table:
        """A new saved table, in a file named after its title."""
        self._make_folder()
        for path in self._paths("-".join([game.name, *_words(title)])):
            with suppress(TableExists):
                return Table(game, players, gm=gm, path=path, title=title)
        raise AssertionError

    def _paths(self, stem: str) -> Iterator[Path]:
        return (self.folder / f"{stem[:40]}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))

    def file_of(self, name: str) -> bytes:
        """The whole file but for its links, read while nobody can write to it."""
        with closing(Store.open(self.path(name))) as store:
            return store.as_bytes()

    @staticmethod
    def look_at(data: bytes, name: str) -> Listing:
        """What a file from elsewhere holds. Raises `SaveError` if it is no table."""
        stem = "-".join(_words(name.removesuffix(SUFFIX)))[:40] or "table"
        with tempfile.TemporaryDirectory() as scratch:
            (path := Path(scratch, stem + SUFFIX)).write_bytes(data)
            with closing(Store.open(path)) as store:
                store.check_links()
                store.links()
                with store.refusing_damage():
                    position = msgspec.json.decode(store.position(0))
                    for _, change in zip(Log(store), store.changes(store.newest()), strict=True):
                        changes.apply(position, change)
                return _listed(stem, store, datetime.now())

    def add(self, data: bytes, name: str) -> None:
        """Puts a file that `look_at` has passed on the shelf, under a name that is free. Its links will be new."""
        self._make_folder()
        path = next(path for path in self._paths(name) if not path.exists())
        try:
            (arriving := path.with_suffix(f".{secrets.token_hex(4)}")).write_bytes(without_links(data))
            arriving.rename(path)
        except OSError as error:
            arriving.unlink(missing_ok=True)
            raise SaveError(f"The table cannot be kept in {self.folder}: {error.strerror}.") from None

    def delete(self, name: str) -> None:
        path = self.path(name)
        try:
            try:
                path.unlink()
            except PermissionError:
                _delete_open_file(path)
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"“{path.name}” cannot be deleted: {error.strerror}.") from None

    def listing(self) -> list[Listing]:
        """Every table, the last played first."""
        found = []
        for name, path in self._files().items():
            try:
                played = datetime.fromtimestamp(path.stat().st_mtime)
            except OSError:
                continue
            try:
                with closing(Store.open(path, wait=1)) as store:
                    store.check_links()
                    found.append(_listed(name, store, played))
            except BadInput as refusal:
                found.append(Listing(name, name, played, problem=str(refusal)))
        return sorted(found, key=lambda each: each.played, reverse=True)

    @property
    def host_token(self) -> str:
        """The host's secret. It is kept, so that the host's page comes back after a restart."""
        return self._key("host.key")

    @property
    def lessons_token(self) -> str:
        return self._key("lessons.key")

    def withdraw_lessons_token(self) -> None:
        (self.folder / "lessons.key").unlink(missing_ok=True)

    def _key(self, name: str) -> str:
        path = self.folder / name
        try:
            if not path.exists() or not path.read_text().strip():
                self._make_folder()
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(24))
            return path.read_text().strip()
        except OSError as error:
            raise SaveError(f"Tables cannot be kept in {self.folder}: {error.strerror}.") from None

    @staticmethod
    def token(table: Table, secret: str) -> str:
        """What goes in a link's address."""
        assert table.path
        return f"{table.path.stem}.{secret}"

    def admit(self, token: str, wait: float = WAIT_SECONDS) -> Access | None:
        """What a token opens, if anything. Raises `TableHeld` if its table stays locked for `wait` seconds."""
        if secrets.compare_digest(token.encode(errors="replace"), self.host_token.encode()):
            return Access("host")
        given = token.encode(errors="replace")
        if (self.folder / "lessons.key").exists() and secrets.compare_digest(given, self.lessons_token.encode()):
            return Access("lessons")
        name, _, secret = token.rpartition(".")
        try:
            with closing(Store.open(self.path(name), wait)) as store:
                link = Links(store).find(secret)
                return Access(link.role, name, store.about("game"), link, store.about("page")) if link else None
        except TableHeld:
            raise
        except SaveError:
            return None


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower())


def _listed(name: str, store: Store, written: datetime) -> Listing:
    """Read without the game's rules, which may be in a notebook that is not here."""
    log, players = Log(store), tuple(seat.name for seat in store.seats())
    # Renaming it, or making a link, writes to the file too.
    last = log[-1].time if log else store.about("started")
    with store.refusing_damage():
        played = datetime.fromisoformat(last).astimezone().replace(tzinfo=None) if last and is_a_time(last) else written
    title = store.about("title") or name
    return Listing(name, title, played, store.about("game"), players, len(log), page=store.about("page"))


def _delete_open_file(path: Path) -> None:
    """Windows deletes no file that is open. Pages let go of one that is marked, as soon as they see the mark."""

    def mark(value: str) -> None:
        with closing(Store.open(path)) as store:
            store.set_about(DELETED, value)

    mark("yes")
    for _ in range(20):
        time.sleep(0.1)
        with suppress(PermissionError):
            return path.unlink()
    mark("")
    path.unlink()
