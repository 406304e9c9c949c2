from fractions import Fraction
from itertools import product

import icepool
import pytest

from kit import BadInput
from kit.core import explore
from kit.games import upkeep

# Summed over the faces from the rules, apart from the kit's code. Each row starts at 1 − temptation.
REFERENCE = {
    (6, 6): "1/36 1/18 1/12 1/9 5/36 1/6 5/36 1/9 1/12 1/18 1/36",
    (8, 6): "1/48 1/24 1/16 1/12 5/48 1/8 1/8 1/8 5/48 1/12 1/16 1/24 1/48",
    (6, 4): "1/24 1/12 1/8 1/6 1/6 1/6 1/8 1/12 1/24",
}


@pytest.mark.parametrize(("goal", "temptation"), REFERENCE)
def test_reference_figures(goal, temptation):
    expected = dict(enumerate(map(Fraction, REFERENCE[goal, temptation].split()), 1 - temptation))
    assert dict(upkeep.odds(goal=goal, temptation=temptation)) == expected


def test_odds_agree_with_icepool():
    for goal, temptation in product(upkeep.Game(chain="extended").dice, repeat=2):
        die = icepool.d(goal) - icepool.d(temptation)
        assert dict(upkeep.odds(goal, temptation)) == dict(zip(die.outcomes(), die.probabilities(), strict=True))


class Capped(upkeep.Game, frozen=True, kw_only=True):
    def outcome(self, goal, temptation):
        return max(-2, goal - temptation)


@pytest.mark.parametrize("game", [upkeep.Game(), Capped()])
def test_odds_are_those_of_the_real_move_and_their_code_gives_them(game):
    state, move = upkeep.sample().state, upkeep.Roll(ante_won=False, bids=2)
    odds = upkeep.odds(10, 8, game=game)
    assert explore(lambda dice: game.play(state, "Brannoc", move, dice).outcome) == dict(odds)
    assert eval(odds.code) == odds


def test_bands():
    assert list(upkeep.band_odds(8, 6).values()) == [Fraction(9, 16), Fraction(1, 8), Fraction(5, 16)]
    odds = upkeep.band_odds(6, 6, [upkeep.Band("Glory", least=4), upkeep.Band('"Ruin"', most=-5)])
    assert dict(odds) == {'"Ruin"': Fraction(1, 36), "Glory": Fraction(1, 12), "In no band": Fraction(8, 9)}
    assert eval(odds.code) == odds


def test_an_indulgence_beats_a_bid_for_getting_ahead_but_not_for_a_big_lead():
    assert upkeep.best_splits(6, 6, 1)[1] == (0, 1, 6, 4, Fraction(7, 12))
    assert upkeep.best_splits(6, 6, 1, at_least=4)[1] == (1, 0, 8, 6, Fraction(5, 24))


def test_no_split_beats_the_best_at_its_price():
    game = upkeep.Game(chain="extended")
    best = upkeep.best_splits(7, 6, 50, game=game)
    assert [split.steps for split in best] == list(range(12))
    for up, down in product(range(9), range(4)):
        lead = icepool.d(game.dice[4 + up]) > icepool.d(game.dice[3 - down])
        assert lead.probability(True) <= best[up + down].chance


def test_the_cheapest_way_to_a_chance():
    assert upkeep.cheapest(6, 6, 3, 0.4).steps == 0
    assert upkeep.cheapest(6, 6, 3, 0.75)[:2] == (2, 1)
    assert upkeep.cheapest(6, 6, 2, 0.75) is None
    assert upkeep.cheapest(10, 6, 2, 0.65).steps == 0


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: upkeep.odds(0, 6), "Goal die"),
        (lambda: upkeep.odds(6, 10**9), "from 1 to 1,000"),
        (lambda: upkeep.best_splits(7, 6, 1), "cannot be a d7"),
        (lambda: upkeep.cheapest(6, 6, 1, 75), "from 0 to 1"),
        (lambda: upkeep.band_odds(6, 6, ["Ruin"]), "as a list"),
    ],
)
def test_bad_questions(ask, words):
    with pytest.raises(BadInput, match=words):
        ask()
