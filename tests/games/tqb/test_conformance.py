import pytest
from msgspec.structs import replace

from kit import Table
from kit.games import tqb
from tests.conformance.suite import Conformance, check_odds
from tests.games.tqb.house_rules import FreeDie, HouseCut, Totals


def rolling(game, count):
    state = replace(Table(game, ["Al", "Bo"]).state, phase="roll")
    return lambda dice: game.play(state, "Al", tqb.Roll(count), dice).outcome


class TestTQB(Conformance):
    game = tqb.Game
    house_rules = (Totals, HouseCut, FreeDie)
    more_rulings = ({"starting_dice": 3}, {"punish_limit": 1})

    def odds_cases(self, game):
        curve = tqb.curve(3, game=game)
        for count in (1, 2, 3):
            yield tqb.odds(count, game=game), rolling(game, count)
            yield {outcome: row[count - 1] for outcome, row in curve.items()}, rolling(game, count)

    def check_state(self, game, state):
        assert list(state.pools) == state.keys
        assert min(state.pools.values()) >= 0
        assert state.total % game.starting_dice == 0

    def check_move(self, game, before, move, after):
        assert after.total == before.total


@pytest.mark.parametrize("game", [Totals(), FreeDie(), tqb.Game(one_and_six="defeat")])
def test_odds_that_ignored_a_changed_rule_would_be_caught(game):
    with pytest.raises(AssertionError, match="and play gives it"):
        check_odds(tqb.odds(3), rolling(game, 3))
