"""Run these with pytest. The suite plays the game at random, and you say what is always true."""

from collections.abc import Iterable
from typing import Any

from kit.core import Move
from kit.testing import Conformance

from . import Game, Hold, Roll, State, odds, sample


class TwosToo(Game, frozen=True):
    def outcome(self, face: int) -> str:
        return "bust" if face <= 2 else "success"


class TestGame(Conformance):
    game = Game
    house_rules = (TwosToo,)
    more_rulings = ({"sides": 8},)

    def check_state(self, game: Game, state: State) -> None:
        assert list(state.scores) == state.keys
        assert state.turn in state.scores

    def check_move(self, game: Game, before: State, move: Move, after: State) -> None:
        banked = before.at_risk if isinstance(move, Hold) else 0
        assert sum(after.scores.values()) == sum(before.scores.values()) + banked

    def odds_cases(self, game: Game) -> Iterable[tuple[Any, ...]]:
        state = sample(game).state
        yield odds(game=game), lambda dice: game.play(state, state.turn, Roll(), dice).outcome
