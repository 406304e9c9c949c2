"""One seat's hold on a table: its moves, and only what it may know."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic

from kit.core import HOST, BadInput, IllegalMove, Move, Roll, State
from kit.core.dice import FirstDie, LowDice, NoDice
from kit.table import undoing
from kit.table.hosting import Undo
from kit.table.log import Entry, Log

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from kit.table.table import Table

    # With a default, so that a bare `Table` is still a whole annotation.
    S = TypeVar("S", bound=State, default=Any)
else:
    from typing import TypeVar

    S = TypeVar("S")


class SeatLost(IllegalMove):
    """The seat was released or removed, or its link was withdrawn."""


class Seat(Generic[S]):
    """One place at a table: its moves, and only what it may know.

    >>> seat = table["Alex"]
    >>> seat.play(seat.moves[0])
    Entry(...)

    Get one with `table[name]`, `table.gm`, or `table.audience`, whose `key` is None.
    """

    def __init__(
        self,
        table: "Table[S]",
        key: str | None,
        *,
        helper: str | None = None,
        link: str | None = None,
        bot: bool = False,
    ) -> None:
        self.table, self.key = table, key
        self._helper, self.link_secret, self._bot = helper, link, bot

    def __repr__(self) -> str:
        return f"<Seat {self.name!r} at {self.table.game.title}>"

    @property
    def name(self) -> str:
        return "The audience" if self.key is None else str(self.table.state.name(self.key))

    @property
    def is_gm(self) -> bool:
        return bool(self.key == self.table.state.gm)

    @property
    def view(self) -> S:
        """What this seat may know of the game."""
        now = self.table._now().position
        self._verify(now.state)
        try:
            view: S = now.game.view(now.state, self.key)
        except LookupError:
            if self.key != HOST:
                raise
            view = now.game.view(now.state, None)  # A game's rules need know nothing of a host who has no seat.
        return view

    @property
    def log(self) -> Log:
        """The log, without what was told only to others."""
        table = self.table
        return Log(
            table._store,
            reader=self.key,
            game=table._kind,
            gm=lambda: table.state.gm,
            secret_moves=lambda: (now := table._now().position).game.secret_moves(now.state),
        )

    @property
    def moves(self) -> list[Move]:
        """A selection of the moves that this seat may make now. `check` decides any other."""
        now = self.table._now().position
        proposed = () if self.key is None else now.game.moves(now.state, self.key)
        return [move for move in proposed if self.check(move) is None]

    def on_move(self, callback: Callable[[Entry], object]) -> Callable[[], None]:
        """As a table's `on_move`, with each entry as this seat may see it. It ends if the seat is lost."""
        return self.table._listen(self.log, callback, lambda: self.view)

    def play(self, move: Move, dice: str | int | Iterable[int] | None = None, *, seen: int | None = None) -> Entry:
        """Makes a move and saves it, or raises `IllegalMove` and changes nothing.

        `dice` are the faces of real dice; without them the kit rolls. `seen` is `len(log)` when the player chose:
        if what they were answering has since passed, the move is refused, so that a repeat lands only once.
        """
        return self.table._play(self, move, dice, seen).seen_by(self.key, self.table._kind, self.is_gm)

    def check(self, move: Move) -> str | None:
        """Why the move would be refused, or None if it is legal. Nothing is rolled or saved."""
        try:
            self.table._decide(self, move, NoDice())
        except FirstDie:
            pass
        except BadInput as refusal:
            return str(refusal)
        return None

    def needs(self, move: Move, given: Iterable[int] = ()) -> list[Roll]:
        """The dice that a legal move asks for, in the order that real ones are typed. `given` are the first faces."""
        dice = LowDice(given)
        self.table._decide(self, move, dice)
        return dice.rolls

    def would_say(self, move: Move) -> list[str]:
        """What this seat would read in the log of a legal move that rolls nothing."""
        lines = self.table._decide(self, move, NoDice())[2].lines
        return [line.text for line in lines if line.to is None or self.key in line.to]

    def undo(self, number: int | None = None) -> Entry:
        """Takes back the newest move: for a player only their own, and only if it rolled and revealed nothing.

        Given a move's `number`, it takes back that one, if nothing since depends on it. Bots' moves that answered a
        player's go with it, unless they rolled or revealed something.
        """
        with self.table.together():
            own = None if self.key is None or self._helper or self.is_gm else [self.key]
            undo = undoing.offered(self.table, own, number) if own and isinstance(number, int | None) else None
            return self.play(undo if undo and undo.answers else Undo(number))

    def acting_for(self, who: str) -> "Seat[S]":
        """Another's seat, played by the GM. The log says so beside each move."""
        state = self.table.state
        state.only_gm(self.key or "", "act for another seat")
        key = next((seat.key for seat in state.seats if seat.name == who), None) or state.find(who)
        return self if key == self.key else Seat(self.table, key, helper=self.key, link=self.link_secret)

    def _verify(self, state: Any) -> None:
        """Rights are checked afresh each time: the GM can release a seat, or hand on the role, at any moment."""
        if self.link_secret is not None and not self.table.links.stands(self.link_secret):
            raise SeatLost("This seat has been released: scan the table's code to join again.")
        if self.key is not None and self.key != state.gm and self.key not in state.keys:
            raise SeatLost("This seat is no longer at the table. If you are added again, scan the table's code.")
        if self._helper is not None and self._helper != state.gm:
            raise SeatLost("Only the GM can act for another seat.")


class SharedSeat(Seat[S]):
    """The host's screen: to a component, every seat that no phone has taken; to anything else, the GM's seat."""

    def __init__(self, table: "Table[S]") -> None:
        super().__init__(table, table.state.gm)
