"""Who is at the table, and the ring that they sit in."""

from collections.abc import Sequence

from msgspec import Struct

from kit.core.checks import ChecksKeywords
from kit.core.errors import IllegalMove
from kit.core.words import quoted, suggest

HOST = "*"
"""The key of whoever runs a table that has no GM's seat. It has the GM's rights and no place in the game."""


class Player(Struct, frozen=True, omit_defaults=True, metaclass=ChecksKeywords):
    """Whoever holds a seat. Give a table one of these in place of a name when there is more to say.

    >>> Table(tqb.Game(), [Player("Alex", details={"dice": 18}), Player("Betty", gm=True)])
    <Table of Reward or punish: Alex, Betty; 0 moves>

    `name` is what is shown, `gm` marks the GM, and `details` is what a roster said. The table fills in `key`, which
    never changes.
    """

    name: str
    gm: bool = False
    details: dict[str, str | int] = {}
    key: str = ""

    @property
    def is_computer(self) -> bool:
        """Whether the game plays this seat, so that no phone is offered it."""
        return self.details.get("computer") == 1


class State(Struct, frozen=True, kw_only=True):
    """The base of every game's state, and of every view. A subclass adds the game's own fields.

    >>> class Scores(State, frozen=True, kw_only=True):
    ...     points: dict[str, int] = {}

    `seats` holds the `Player`s in clockwise order. `keys` are their keys, `gm` is the GM's key, and `name(key)` is the
    name to show.
    """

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
    """Everyone else in `ring`, a list of keys in clockwise order, starting at the left of `key`.

    >>> clockwise_from(["Alex", "Betty", "Charles"], "Betty")
    ('Charles', 'Alex')
    """
    at = ring.index(key)
    return (*ring[at + 1 :], *ring[:at])


def neighbours(ring: Sequence[str], key: str) -> tuple[str, ...]:
    """The seats to the left and right of `key` in `ring`, a list of keys in clockwise order. A ring of two gives one.

    >>> neighbours(["Alex", "Betty", "Charles", "Dana"], "Alex")
    ('Betty', 'Dana')
    """
    others = clockwise_from(ring, key)
    return others if len(others) <= 2 else (others[0], others[-1])
