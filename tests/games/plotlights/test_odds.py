from fractions import Fraction
from itertools import product

import icepool
import numpy as np
import pytest

from kit import BadInput, Table
from kit.core import explore
from kit.games import plotlights


# Summed over the faces from the rules, apart from the kit's code.
@pytest.mark.parametrize(
    ("target", "modifier", "cards", "success"),
    [(15, 3, 0, "9/20"), (15, 3, 3, "1/2"), (15, 3, 4, "11/20"), (2, 10, 4, "19/20"), (30, 0, 2, "1/20")],
)
def test_reference_attacks(target, modifier, cards, success):
    assert plotlights.odds(target=target, modifier=modifier, cards=cards, roll="attack")["success"] == Fraction(success)


@pytest.mark.parametrize("roll", ["attack", "save", "check"])
def test_odds_agree_with_icepool(roll):
    for target, modifier, cards in product(range(-1, 32, 3), (-4, 0, 7), range(6)):
        natural = {1: -1000} if roll == "check" else {1: -1000, 20: 1000}
        hits = icepool.d20.map(natural) + modifier + cards // 2 >= target
        odds = plotlights.odds(target, modifier, cards, roll)
        assert (odds["success"], odds["fumble"], sum(odds.values())) == (hits.probability(True), Fraction(1, 20), 1)


def test_odds_are_those_of_the_real_move_and_their_code_gives_them():
    table = Table(plotlights.Game(spend="all"), ["Ines", "Lu"])
    move = plotlights.Roll(2, "save", 14, -1)
    odds = plotlights.odds(14, -1, 2, "save", game=table.game)
    assert explore(lambda dice: table.game.play(table.state, "Ines", move, dice).outcome) == dict(odds)
    assert eval(odds.code) == odds
    assert odds.working.endswith("Success on 14 to 20; failure on 2 to 13; fumble on 1.")


def test_a_changed_rule_changes_the_odds():
    class WholePoints(plotlights.Game, frozen=True, kw_only=True):
        def bonus(self, cards):
            return cards

    assert plotlights.worth(15, 3, 2, game=WholePoints()) == Fraction(1, 20)


def test_whether_another_card_matters():
    assert [plotlights.worth(15, 3, cards) * 20 for cards in range(4)] == [0, 1, 0, 1]
    assert plotlights.worth(15, 3, 2, more=2) == Fraction(1, 20)
    assert plotlights.worth(5, 3, 1) == 0
    assert [plotlights.fewest(target, 3, 5) for target in (15, 6, 5, 30)] == [4, 2, 0, 0]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"roll": "damage"}, "never help damage"),
        ({"roll": "confirm", "cards": 2}, "never help damage"),
        ({"roll": "atack"}, "did you mean “attack”"),
        ({"cards": -1}, "number of cards"),
        ({"modifier": 1.5}, "modifier must be a whole number"),
        ({"game": "barred"}, "game= must be"),
    ],
)
def test_bad_questions(given, words):
    with pytest.raises(BadInput, match=words):
        plotlights.odds(15, **given)


def test_a_kind_of_roll_must_be_text():
    with pytest.raises(BadInput, match="must be text"):
        plotlights.odds(15, roll=np.array(["attack", "save"]))
