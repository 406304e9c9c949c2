"""Run this with pytest. The suite plays the game at random, and you say what is always true."""

from kit.testing import Conformance

from . import Game, Scores


class TestGame(Conformance):
    game = Game

    def check_state(self, game: Game, state: Scores) -> None:
        assert list(state.score) == state.keys
        assert state.at_risk >= 0
