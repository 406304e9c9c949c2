from itertools import product

import pytest

from kit import Player, Table
from kit.games import upkeep
from tests.conformance.suite import NAMES, Conformance, check_odds, count_every_roll
from tests.games.upkeep.house_rules import Dear, Doubled, OnCredit, Sober

BANDS = (upkeep.Band("Ruin", most=-2), upkeep.Band("Triumph", least=3))


def start(game):
    return game.start((Player("Al", details={"level": 5, "purse": 500}, key="Al"),))


def rolling(game, move, read=lambda result: result):
    state = start(game)
    return lambda dice: read(game.play(state, "Al", move, dice).outcome)


def band(result):
    return "Ruin" if result <= -2 else "Triumph" if result >= 3 else "In no band"


def side(result):
    return "Goal ahead" if result > 0 else "Temptation ahead" if result < 0 else "Tie"


class TestUpkeep(Conformance):
    game = upkeep.Game
    moves = 40
    house_rules = (Doubled, Dear, OnCredit, Sober)
    more_rulings = ({"chain": "2 3 7", "starting_die": 3},)

    def odds_cases(self, game):
        sheet = start(game).sheets["Al"]
        for won in (True, False):
            free = game.after_ante(sheet, won)
            asked = (*free, game.most_steps(sheet))
            found = [*upkeep.best_splits(*asked, at_least=2, game=game)]
            for split in (*found, upkeep.cheapest(*asked, found[-1].chance, at_least=2, game=game)):
                move = upkeep.Roll(ante_won=won, bids=split.bids, indulgences=split.indulgences)
                dice = split.goal, split.temptation
                yield {True: split.chance, False: 1 - split.chance}, rolling(game, move, lambda result: result >= 2)
                yield upkeep.odds(*dice, game=game), rolling(game, move)
                yield upkeep.band_odds(*dice, game=game), rolling(game, move, side)
                yield upkeep.band_odds(*dice, BANDS, game=game), rolling(game, move, band)

    def table(self, game, rng, **options):
        names = NAMES[: rng.randint(self.least_players, len(NAMES))]
        gm = rng.choice([None, *names])
        players = [
            name if name == gm else Player(name, details={"level": rng.randrange(8), "purse": rng.randrange(400)})
            for name in names
        ]
        return Table(game, players, gm=gm, seed=rng.randrange(1000), **options)

    def check_state(self, game, state):
        assert set(state.keys) - {state.gm} <= set(state.sheets) <= set(state.keys)
        assert set(state.results) <= set(state.sheets)
        for sheet in state.sheets.values():
            assert sheet.purse >= 0
            assert sheet.goal != sheet.temptation
            assert {sheet.goal_die, sheet.temptation_die} <= set(game.dice)

    def check_move(self, game, before, move, after):
        if isinstance(move, upkeep.AdjustPurse):
            assert sum(after.sheets[key] != sheet for key, sheet in before.sheets.items()) == 1
        for key, sheet in before.sheets.items():
            rolled = key in after.results and key not in before.results
            steps = move.bids + move.indulgences if rolled else 0
            antes = steps + (rolled and game.pay_ante and sheet.purse >= sheet.ante)
            entered = move.amount if isinstance(move, upkeep.AdjustPurse) and after.sheets[key] != sheet else 0
            assert after.sheets[key].purse == sheet.purse - antes * sheet.ante + entered
            assert 2 * steps <= sheet.level + (game.round_bids == "up")


@pytest.mark.parametrize(
    "game", [upkeep.Game(), upkeep.Game(round_bids="up"), upkeep.Game(pay_ante=True), Doubled(), Dear(), Sober()]
)
def test_the_best_splits_are_the_best_that_play_allows(game):
    state, best = start(game), {}
    for bids, indulgences in product(range(6), repeat=2):
        move = upkeep.Roll(ante_won=False, bids=bids, indulgences=indulgences)
        if not game.check(state, "Al", move):
            chance = count_every_roll(rolling(game, move, side))["Goal ahead"]
            best[bids + indulgences] = max(chance, best.get(bids + indulgences, 0))
    sheet = state.sheets["Al"]
    found = upkeep.best_splits(*game.after_ante(sheet, False), game.most_steps(sheet), game=game)
    assert {split.steps: split.chance for split in found} == best


def test_odds_that_ignored_a_house_rule_would_be_caught():
    move = upkeep.Roll(ante_won=True)
    check_odds(upkeep.odds(8, 6), rolling(upkeep.Game(), move))
    with pytest.raises(AssertionError, match="and play gives it"):
        check_odds(upkeep.odds(8, 6), rolling(Doubled(), move))
