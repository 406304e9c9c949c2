"""The secrets that open a table from another device. They live in its file, so they outlast the server."""

import secrets
from typing import Any, Literal, NamedTuple, cast

from kit.core import IllegalMove
from kit.table.store import Store

Role = Literal["join", "audience", "seat"]
_OFFERED: Any = "offered"
"""A seat's link that has been shown, and that no phone has opened yet."""
_ALSO = "also"
"""A further seat of a phone's. Its secret, which opens nothing, is the phone's own, a space and the seat's key."""


class Link(NamedTuple):
    secret: str
    role: Role
    seat: str


class Links:
    """One link to join, one to watch, and one for each seat that has been taken."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def _all(self) -> dict[tuple[str, str], str]:
        return {(role, seat): secret for secret, role, seat in self._store.links()}

    def find(self, secret: str) -> Link | None:
        for (role, seat), each in self._all().items():
            if role != _ALSO and secrets.compare_digest(each.encode(), secret.encode(errors="replace")):
                return Link(each, "seat" if role == _OFFERED else cast(Role, role), seat)
        return None

    def stands(self, secret: str) -> bool:
        """Whether a link that a page has already been let in by still works. It is asked many times a move."""
        return self._store.link_role(secret) not in (None, _ALSO)

    def secret(self, role: Role, seat: str = "") -> str:
        """The secret for a role, made when first asked for."""
        if (role, seat) not in self._all():
            with self._store.writing():
                if (role, seat) not in self._all():
                    self._store.set_link(secrets.token_urlsafe(16), role, seat)
        return self._all()[role, seat]

    @property
    def taken(self) -> set[str]:
        """The keys of the seats that a phone has."""
        return {seat for role, seat in self._all() if role in ("seat", _ALSO)}

    def others(self, secret: str) -> list[str]:
        """The further seats that the phone with this secret holds."""
        return [seat for (role, seat), each in self._all().items() if role == _ALSO and each == f"{secret} {seat}"]

    def claim_also(self, secret: str, seat: str) -> None:
        with self._store.writing():
            self.claim(seat)
            self.withdraw("seat", seat)
            self._store.set_link(f"{secret} {seat}", _ALSO, seat)

    def claim(self, seat: str) -> str:
        """The secret of a seat that nobody has taken yet."""
        with self._store.writing():
            if seat in self.taken:
                raise IllegalMove("Someone has taken that seat: ask the GM to release it.")
            self.withdraw("seat", seat)
            return self.secret("seat", seat)

    def offer(self, seat: str) -> str:
        """The secret of a seat, to show to its player. The seat is not taken until their phone has `opened` it."""
        return self.secret("seat" if ("seat", seat) in self._all() else _OFFERED, seat)

    def opened(self, link: Link) -> None:
        if (_OFFERED, link.seat) in self._all():
            with self._store.writing():
                if self._all().get((_OFFERED, link.seat)) == link.secret:
                    self._store.set_link(link.secret, "seat", link.seat)

    def withdraw(self, role: Role, seat: str = "") -> None:
        """Stops a link working. The next one asked for is new."""
        with self._store.writing():
            for (each, whose), secret in self._all().items():
                if each in (role, _OFFERED, _ALSO) and whose == seat:
                    for other in (secret, *(f"{secret} {key}" for key in self.others(secret))):
                        self._store.drop_link(other)
