"""What a game is: a frozen set of rulings, with methods that take one state to the next."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from inspect import cleandoc
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct, StructMeta
from msgspec.structs import force_setattr

from kit.core.checks import ChecksKeywords, known_keywords
from kit.core.choices import every_move, plainer
from kit.core.dice import Dice, FirstDie, NoDice, readers
from kit.core.errors import BadInput, IllegalMove
from kit.core.explorer import MOST_BRANCHES, explore
from kit.core.rulings import Asks, Ruling, rulings_of
from kit.core.seats import Player, State
from kit.core.words import spaced

S = TypeVar("S", bound=State)
Outcome = str | int | float | bool | None

OVER = "The game is over."
_last_waited: list[tuple[object, object, tuple[str, ...]]] = [(None, None, ())]
"""A page asks many times of one state."""


class Move(Struct, frozen=True, metaclass=ChecksKeywords):
    """The base of every move. A subclass's fields are what the player chooses.

    >>> class Bet(Move, frozen=True):
    ...     coins: int

    The table checks the fields' types, and the game's `play` checks everything else.
    """


class Line(Struct, frozen=True, omit_defaults=True):
    """A sentence of narration for the log.

    >>> Line("Alex draws the ace.", rule="Draw one card a turn.", to=("Alex",))
    Line(text='Alex draws the ace.', rule='Draw one card a turn.', to=('Alex',))

    `text` is the sentence, and `rule` is the rule that it applied. `to` holds the keys of the seats that may read it,
    or is None for everyone.
    """

    text: str
    rule: str = ""
    to: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if self.to is not None and type(self.to) is not tuple:
            force_setattr(self, "to", readers(self.to))


class Step(Struct, Generic[S], frozen=True):
    """What a move did, as a game's `play` returns it.

    >>> Step(table.state, (Line("Alex holds."),), outcome="held")
    Step(...)

    `state` is the state after the move, `lines` tell it in the log, and `outcome` is its result in a word or a number.
    A plain sentence, alone or among the lines, is a `Line` for everyone.
    `revealed` marks a move that showed a secret, which only the GM can then undo. `about` names every part of the game
    that the move read or changed, such as one challenge, if it can be undone apart from the rest: see `take_back`.
    """

    state: S
    lines: tuple[Line, ...] = ()
    outcome: Outcome = None
    revealed: bool = False
    about: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        lines: Any = self.lines
        if type(lines) is not tuple or str in map(type, lines):
            given = (lines,) if isinstance(lines, str | Line) else lines or ()
            force_setattr(self, "lines", tuple(Line(each) if isinstance(each, str) else each for each in given))


class _ChecksRulings(StructMeta):
    """msgspec's constructors check nothing, and a misspelt ruling must not become a house rule."""

    def __call__(cls, *args: Any, **rulings: Any) -> Any:
        known = rulings_of(cls)
        if args:
            raise BadInput(f"Give each ruling by name, as in {next(iter(known))}=….")
        known_keywords(rulings, known, getattr(cls, "title", cls.__name__), "ruling")
        return super().__call__(**{name: known[name].read(value) for name, value in rulings.items()})


class Game(Struct, Generic[S], frozen=True, kw_only=True, metaclass=_ChecksRulings):
    """The base of every game's rules. Its fields are its rulings, and are given as keywords.

    >>> class Capped(quiver.Game, frozen=True):
    ...     name = "quiver-capped"
    ...     def retaliation(self, face, armor):
    ...         return min(1, super().retaliation(face, armor))

    A subclass that changes a rule declares its own `name`. A whole new game needs only `state_type`, `move_types`,
    `start` and `play`: its name and title come from its class, and How to play from its docstring. `playkit new` makes
    one to start from. Every game has the ruling `show_odds`.
    """

    name: ClassVar[str]
    """What a save records."""
    title: ClassVar[str]
    state_type: ClassVar[type[State]]
    move_types: ClassVar[tuple[type[Move], ...]]
    handlers: ClassVar[Mapping[type[Move], Callable[..., Any]]] = {}
    """For a game with many kinds of move: the function or method that plays each. See `handler_for`."""
    least_seats: ClassVar[int] = 1
    most_seats: ClassVar[int] = 40
    needs_gm: ClassVar[bool] = False
    """Whether some seat must be the GM. The first is, unless another is named."""
    anyone_may_join: ClassVar[bool] = False
    """Whether anyone with the join link takes a new seat under a nickname, as in a class."""
    has_secrets: ClassVar[bool] = False
    """Whether `view` hides anything, so that looking at another's seat must show in the log."""
    open_dice: ClassVar[bool] = False
    """Whether a roll with no `to=` is everyone's, although the game has secrets."""
    several_seats: ClassVar[bool] = False
    """Whether one phone may hold several seats, as when a player has several characters."""

    show_odds: Annotated[
        bool, Asks("Show the odds while playing?", "The kit's own. Some tables would rather not know.")
    ] = True

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if hasattr(cls, "state_type"):
            called = cls.__module__.partition(".")[0].strip("_") if cls.__name__ == "Game" else spaced(cls.__name__)
            called = called.replace("_", " ")
            cls.name = getattr(cls, "name", called.lower().replace(" ", "_"))
            cls.title = getattr(cls, "title", called[:1].upper() + called[1:])

    def start(self, seats: tuple[Player, ...]) -> S:
        """The first state."""
        raise NotImplementedError

    def reseat(self, state: S, seats: tuple[Player, ...]) -> Step[S]:
        """Someone joins or leaves, or the order or the GM changes. May refuse in the middle of an action.

        Unless it is overridden, the players and their order can change only until the first move.
        """
        if state == self.start(state.seats):
            return Step(self.start(seats))
        if [seat.key for seat in seats] != state.keys:
            raise IllegalMove("The seats can change only before a game's first move.")
        return Step(msgspec.structs.replace(state, seats=seats))

    def play(self, state: S, seat: str, move: Move, dice: Dice) -> Step[S]:
        """The one place where legality is written. Raises `IllegalMove` before any die is rolled."""
        raise NotImplementedError

    def moves(self, state: S, seat: str) -> Iterable[Move]:
        """Candidates for bots and tests. `play` has the last word on each.

        Unless it is overridden, they are all that the moves' annotations allow, with text taken from the seat's view.
        """
        kinds = self.move_types if seat in state.keys else ()
        every = (move for kind in kinds for move in every_move(kind, state, self.view(state, seat)))
        # Where any text would do, a bot must not read out its hand.
        return (move for move in every if all(self.check(state, seat, each) for each in plainer(move)))

    def winners(self, state: S) -> tuple[str, ...] | None:
        """None while the game goes on, then the winners' keys, or () for a draw. After that it takes no more moves."""
        return None

    def measures(self, state: S) -> Mapping[str, float | bool | None]:
        """What the lab reports of a simulated session, by name, from its last state."""
        return {}

    def odds_in_view(self, view: Any, seat: str, move: Move) -> Mapping[Any, Any] | None:
        """The odds to show beside a legal move, from what `seat` may know. A game with secrets has no others."""
        return None

    def view(self, state: S, seat: str | None) -> Any:
        """What `seat` may know, or with None what anyone may: a `State`, with the secrets left out."""
        return state

    def secret_moves(self, state: S) -> tuple[type[Move], ...]:
        """The kinds of move whose fields only the GM may now read in the log, in a game that is otherwise open."""
        return ()

    def waiting(self, state: S) -> tuple[str, ...]:
        """The seats whose move it is, the likeliest first. Everyone is shown this.

        Unless it is overridden, they are those with a legal move. A game with secrets must write its own.
        """
        if self.has_secrets:
            return ()
        if (last := _last_waited[0])[0] is not state or last[1] != self:
            able = (
                key for key in state.keys if any(self.check(state, key, it) is None for it in self.moves(state, key))
            )
            last = _last_waited[0] = state, self, tuple(able)
        return last[2]

    def prompt(self, state: S, seat: str) -> object:
        """What `seat` is being asked, in a game where seats move at once.

        A move made from an older screen still lands if this has not changed. With None, it never does.
        """
        return None

    def adopt(self, state: S, before: Self) -> Step[S]:
        """These rulings replace `before` in the middle of a game. May refuse, or fit the state to them."""
        return Step(state)

    def take_back(self, state: S, before: S, about: tuple[str, ...]) -> S:
        """`state`, with the parts named in a step's `about` as they were `before` it. No later move touched them."""
        raise BadInput("That move cannot be undone apart from the ones after it.")

    def hides_who_is_playing(self) -> bool:
        """Whether it is a secret who is busy. If so, only its player is told that the GM has opened a seat."""
        return False

    def how_to_play(self) -> tuple[str, ...]:
        """A few short paragraphs for the dashboard and the hand-out, true of these rulings.

        Unless it is overridden, they are the docstrings of the game's class, and of any house rule's.
        """
        written = (cleandoc(vars(kind).get("__doc__") or "") for kind in reversed(lineage(type(self))))
        return tuple(
            " ".join(part.split()) for each in written for part in each.split("\n\n") if part and ">>>" not in part
        )

    def terms(self) -> Mapping[str, str]:
        """The game's own words, each with a sentence. On a page, a word explains itself when it is tapped."""
        return {}

    def handler_for(self, move: Move) -> Callable[..., Step[S]]:
        """For `play` to call. Where `handlers` names a method that a house rule overrides, this is the override."""
        if handler := _handler(type(self), type(move)):
            return handler
        raise IllegalMove(f"That is not a move in {self.title}.")

    def check(self, state: S, seat: str, move: Move) -> str | None:
        """Why `play` would refuse the move, or None. A dry run that stops at the first die."""
        try:
            if self.winners(state) is not None:
                return OVER
            self.play(state, seat, move, NoDice())
        except FirstDie:
            pass
        except BadInput as refusal:
            return str(refusal)
        return None

    def outcome_odds(self, state: S, seat: str, move: Move, most: int = MOST_BRANCHES) -> Mapping[Any, Fraction]:
        """The chance of each `outcome` of a legal move, counted through `play` in at most `most` runs, or `TooLarge`.

        The table keeps this with each roll. A game may override it with a quicker way to the same figures.
        """
        return explore(lambda dice: self.play(state, seat, move, dice).outcome, most=most)

    @classmethod
    def rulings(cls) -> dict[str, Ruling]:
        """The game's rulings by name."""
        return dict(rulings_of(cls))

    def changed(self, **rulings: Any) -> Self:
        """The same game with some rulings changed."""
        return type(self)(**msgspec.structs.asdict(self) | rulings)

    def as_argument(self) -> str:
        """The `game=` that repeats these rulings in a line of Python: blank for the defaults."""
        kind = type(self)
        changes = ", ".join(
            f"{name}={getattr(self, name)!r}"
            for name, ruling in rulings_of(kind).items()
            if name != "show_odds" and getattr(self, name) != ruling.default
        )
        if is_called_game(kind):
            return f", game={self.name}.Game({changes})" if changes else ""
        return f", game={kind.__name__}({changes})"

    @classmethod
    def given(cls, game: object) -> Self:
        """The `game=` argument of an odds function: these rules' defaults for None, and no other game."""
        if game is None:
            return cls()
        if not isinstance(game, cls):
            raise BadInput(f"game= must be a {cls.name}.Game(), or left out.")
        return game


@cache
def _handler(game: Any, move: Any) -> Callable[..., Any] | None:
    handler: Any = next((game.handlers[kind] for kind in move.__mro__ if kind in game.handlers), None)
    is_method = handler and any(vars(each).get(handler.__name__) is handler for each in game.__mro__)
    found: Callable[..., Any] | None = getattr(game, handler.__name__) if is_method else handler
    return found


def lineage(kind: type[Game[Any]]) -> list[type[Game[Any]]]:
    """A game's class, then each class whose rules it changes."""
    return [each for each in kind.__mro__ if issubclass(each, Game) and hasattr(each, "name")]


def is_called_game(kind: type[Game[Any]]) -> bool:
    """Whether Python knows it as `<name>.Game`, unlike a house rule, which has a class name of its own."""
    return kind.__name__ == "Game" and len(lineage(kind)) == 1


def overrides(game: Game[Any], base: type[Game[Any]], *methods: str) -> bool:
    """Whether a house rule has changed any of these methods of `base`. A shortcut that assumes them steps aside."""
    return any(getattr(type(game), name) is not getattr(base, name) for name in methods)


def house_ruled(game: Any, *methods: str) -> bool:
    """Whether a house rule has changed any of these methods, so that the usual words for them may be untrue."""
    return overrides(game, lineage(type(game))[-1], *methods)
