"""The secrets that open a table from another device. They live in its file, so they outlast the server."""

import secrets
from typing import Any, Literal, NamedTuple

from kit.core import IllegalMove
from kit.table.store import Store

Role = Literal["join", "audience", "seat"]
_OFFERED: Any = "offered"
"""A seat's link that has been shown, and that no phone has opened yet."""


class Link(NamedTuple):
    secret: str
    role: Role
    seat: str


class Links:
    """One link to join, one to watch, and one for each seat that has been taken."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def find(self, secret: str) -> Link | None:
        for row in self._store.rows("SELECT secret, role, seat FROM links"):
            if secrets.compare_digest(row[0].encode(), secret.encode(errors="replace")):
                return Link(row[0], "seat" if row[1] == _OFFERED else row[1], row[2])
        return None

    def secret(self, role: Role, seat: str = "") -> str:
        """The secret for a role, made when first asked for."""
        query = "SELECT secret FROM links WHERE role = ? AND seat = ?"
        if self._store.one(query, role, seat) is None:
            self._store.rows("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", secrets.token_urlsafe(16), role, seat)
        return str(self._store.one(query, role, seat))

    @property
    def taken(self) -> set[str]:
        """The keys of the seats that have a link."""
        return {row[0] for row in self._store.rows("SELECT seat FROM links WHERE role = 'seat'")}

    def claim(self, seat: str) -> str:
        """The secret of a seat that nobody has taken yet."""
        with self._store.writing():
            if seat in self.taken:
                raise IllegalMove("Someone has taken that seat: ask the GM to release it.")
            self.withdraw("seat", seat)
            return self.secret("seat", seat)

    def offer(self, seat: str) -> str:
        """The secret of a seat, to show to its player. The seat is not taken until their phone has `opened` it."""
        return self.secret("seat" if seat in self.taken else _OFFERED, seat)

    def opened(self, link: Link) -> None:
        if link.role == "seat" and link.seat not in self.taken:
            self._store.rows("UPDATE OR IGNORE links SET role = 'seat' WHERE secret = ?", link.secret)

    def withdraw(self, role: Role, seat: str = "") -> None:
        """Stops a link working. The next one asked for is new."""
        self._store.rows("DELETE FROM links WHERE role IN (?, ?) AND seat = ?", role, _OFFERED, seat)
