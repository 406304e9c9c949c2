"""Who is at the table, and the ring that they sit in."""

from collections.abc import Sequence

from msgspec import Struct

from kit.core.checks import ChecksKeywords
from kit.core.errors import IllegalMove
from kit.core.words import quoted, suggest

HOST = "*"
"""The key of whoever runs a table that has no GM's seat. It has the GM's rights and no place in the game."""


class Player(Struct, frozen=True, omit_defaults=True, metaclass=ChecksKeywords):
    """A seat's holder. `details` is what a roster said; the table fills in `key`, which never changes."""

    name: str
    gm: bool = False
    details: dict[str, str | int] = {}
    key: str = ""

    @property
    def is_computer(self) -> bool:
        """Whether the game plays this seat, so that no phone is offered it."""
        return self.details.get("computer") == 1


class State(Struct, frozen=True, kw_only=True):
    """The base of every game's state, and of every view. Seats are in clockwise order."""

    seats: tuple[Player, ...]

    @property
    def keys(self) -> list[str]:
        return [seat.key for seat in self.seats]

    @property
    def gm(self) -> str:
        """The GM's key, or `HOST` where no seat has the role."""
        for seat in self.seats:
            if seat.gm:
                return seat.key
        return HOST

    def name(self, key: str) -> str:
        """The name shown for a seat."""
        for seat in self.seats:
            if seat.key == key:
                return seat.name
        return "The GM" if key == HOST else key

    def find(self, who: str) -> str:
        """The key of a seat that a move names, by key or by its present name."""
        for seat in self.seats:
            if seat.key == who:
                return who
        for seat in self.seats:
            if seat.name == who:
                return seat.key
        raise IllegalMove(f"Nobody here is called {quoted(who)}{suggest(who, (seat.name for seat in self.seats))}")

    def only_gm(self, key: str, action: str) -> None:
        """Refuses anyone but the GM. `action` completes "Only the GM can …"."""
        if key != self.gm:
            raise IllegalMove(f"Only the GM can {action}.")


def clockwise_from(ring: Sequence[str], key: str) -> tuple[str, ...]:
    """Everyone else in the ring, starting at the left of `key`."""
    at = ring.index(key)
    return (*ring[at + 1 :], *ring[:at])


def neighbours(ring: Sequence[str], key: str) -> tuple[str, ...]:
    """The seats to the left and right of `key`: one seat in a ring of two."""
    others = clockwise_from(ring, key)
    return others if len(others) <= 2 else (others[0], others[-1])
