"""One session, played by bots through the game's own `play`. Only the newest state is kept."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from copy import copy
from math import nan
from random import Random
from typing import Any

from kit import catalogue
from kit.core import BadInput, Game, IllegalMove, Move, Player, RandomDice, Step
from kit.core.words import quoted
from kit.table.seating import first_seats
from kit.table.validation import checked_move

MOST_IN_A_ROW = 5000
"""Moves in one action, round or challenge, past which a policy is taken to be going in circles."""

Playing = Generator[None, None, Mapping[str, float]]
"""A session under way. It yields after each action, round or challenge, and returns its measures."""


class Bot:
    """What a policy is given when it must choose a move.

    >>> def careless(bot):
    ...     return bot.rng.choice(bot.moves)

    It has its `seat`, the `game`, that seat's `view`, some legal `moves`, and a seeded `rng` to choose with.
    `may(move)` says whether a move is legal, and `usual()` gives the default policy's choice.
    """

    __slots__ = ("_only", "_state", "_usual", "game", "rng", "seat")

    def __init__(self, session: "Session", seat: str, only: Callable[[Move], bool] | None) -> None:
        self.game: Any = session.game
        self.seat, self.rng = seat, session.rng
        self._state, self._only, self._usual = session.state, only, session.usual

    @property
    def view(self) -> Any:
        return self.game.view(self._state, self.seat)

    @property
    def moves(self) -> list[Any]:
        """Legal moves, as the game proposes them. A policy may also return a legal move that is not listed."""
        return list(filter(self.may, self.proposed()))

    def usual(self) -> Move | None:
        """What the game's default policy would do, for the decisions that yours does not care about."""
        return self._usual(self)

    def among(self, only: Callable[[Move], bool]) -> "Bot":
        """The same bot, with only these moves proposed to it."""
        narrowed = copy(self)
        narrowed._only = only
        return narrowed

    def may(self, move: Move) -> bool:
        """Whether the rules allow a move now."""
        return self.game.check(self._state, self.seat, move) is None

    def proposed(self) -> Iterator[Any]:
        """The game's candidates, unchecked and so quicker than `moves`."""
        return filter(self._only, self.game.moves(self._state, self.seat))


Policy = Callable[[Bot], Move | None]


def at_random(bot: Bot) -> Move | None:
    """Makes any legal move, at random."""
    # A kind first, so that one with many variations does not crowd out the rest.
    kinds: dict[type, list[Move]] = {}
    for move in bot.proposed():
        kinds.setdefault(type(move), []).append(move)
    for moves in bot.rng.sample(list(kinds.values()), len(kinds)):
        bot.rng.shuffle(moves)
        for move in moves:
            if bot.may(move):
                return move
    return None


def policies(game: Game[Any]) -> dict[str, Policy]:
    """The `POLICIES` in a game's bots.py, by name, and `random` unless it has its own. The first is the default."""
    own: Mapping[str, Policy] = getattr(catalogue.part_of(game, "bots"), "POLICIES", {})
    return {**own, "random": own.get("random", at_random)}


def checked(policy: Policy) -> Policy:
    """A user's policy, whose moves get the same check of types as at a table."""
    return lambda bot: None if (move := policy(bot)) is None else checked_move(bot.game, move)


def seated(game: Game[Any], players: int, *, gm: bool, details: Mapping[str, str | int] = {}) -> Any:
    """The first state for this many players, with a GM's seat after them if wanted."""
    seats = [Player(f"Player {number}", details=dict(details)) for number in range(1, players + 1)]
    return game.start(first_seats(game, seats + ([Player("GM", gm=True)] if gm else []), None))


def part(some: float, whole: float) -> float:
    """A ratio, or NaN where there was nothing to count."""
    return some / whole if whole else nan


class Session:
    """`policies` are those of the first player, and of everyone else."""

    def __init__(self, game: Game[Any], state: Any, policies: Sequence[Policy], usual: Policy, seed: str) -> None:
        self.game: Any = game
        self.state, self.usual = state, usual
        self.first: str = next((key for key in state.keys if key != state.gm), state.gm)
        self.played = 0
        self._first_policy, self._policy = policies
        self._allowed = MOST_IN_A_ROW
        # Apart, so that two sets of rulings meet the same dice for as long as they roll alike.
        self.rng, self._dice = Random(f"bots {seed}"), RandomDice(Random(f"dice {seed}"))

    def paused(self) -> None:
        """Marks the end of an action, a round or a challenge."""
        self._allowed = self.played + MOST_IN_A_ROW

    def play(self, seat: str, move: Move) -> Step[Any]:
        if self.played >= self._allowed:
            raise BadInput(f"The bots made {MOST_IN_A_ROW:,} moves without getting anywhere, the most that is allowed.")
        step: Step[Any] = self.game.play(self.state, seat, move, self._dice)
        self._dice.rolls.clear()
        self.state = step.state
        self.played += 1
        return step

    def offer(self, seat: str, only: Callable[[Move], bool] | None = None) -> Step[Any] | None:
        """Plays what the seat's policy chooses, if anything. `only` narrows the choice."""
        move = (self._first_policy if seat == self.first else self._policy)(Bot(self, seat, only))
        if move is None:
            return None
        if only and not only(move):
            raise BadInput(f"The policy chose {quoted(move)}, which is not on offer here: choose from bot.moves.")
        try:
            return self.play(seat, move)
        except IllegalMove as refusal:
            raise BadInput(f"{self.state.name(seat)} tried {move!r}, which the rules refuse. {refusal}") from None

    def ask(self, seat: str, only: Callable[[Move], bool] | None = None) -> Step[Any]:
        """As `offer`, for a seat that must move."""
        if (step := self.offer(seat, only)) is None:
            raise BadInput(f"The policy gave no move for {self.state.name(seat)}: return one, or bot.usual().")
        return step
