from kit.games import tqb
from tests.conformance.suite import Conformance


class TestTQB(Conformance):
    game = tqb.Game

    def check_state(self, game, state):
        assert list(state.pools) == state.keys
        assert min(state.pools.values()) >= 0
        assert state.total % game.starting_dice == 0

    def check_move(self, game, before, move, after):
        assert after.total == before.total
