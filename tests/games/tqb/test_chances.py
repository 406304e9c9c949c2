from fractions import Fraction

import icepool
import pytest

from kit import BadInput
from kit.core import explore
from kit.games import tqb

# AnyDice, "The Questing Beast" (anydice.com/articles/the-questing-beast): percentages for 1 to 10 dice.
PUBLISHED = {
    "victory": [16.67, 30.56, 42.13, 51.77, 59.81, 66.51, 72.09, 76.74, 80.62, 83.85],
    "defeat": [16.67, 25.0, 28.24, 28.47, 27.02, 24.71, 22.06, 19.35, 16.78, 14.42],
    "guided": [66.67, 44.44, 29.63, 19.75, 13.17, 8.78, 5.85, 3.9, 2.6, 1.73],
}


def test_the_published_figures():
    assert {name: [round(float(p) * 100, 2) for p in row] for name, row in tqb.curve(10).items()} == PUBLISHED


@pytest.mark.parametrize("ruling", ["victory", "defeat", "cancel"])
@pytest.mark.parametrize("dice", [1, 2, 3, 7, 11, 20])
def test_icepool_agrees(dice, ruling):
    def read(ones, sixes):
        if ruling == "cancel":
            ones, sixes = max(0, ones - sixes), max(0, sixes - ones)
        return ruling if ones and sixes else "victory" if ones else "defeat" if sixes else "guided"

    counts = dice @ icepool.d6.map(lambda face: icepool.Vector((int(face == 1), int(face == 6))))
    theirs = counts.map(read, star=True)
    ours = tqb.odds(dice, game=tqb.Game(one_and_six=ruling))
    assert dict(ours) == {name: theirs.probability(name) for name in ours}


def test_the_closed_form_for_cancelling_is_the_rule_itself():
    game = tqb.Game(one_and_six="cancel")
    assert dict(tqb.odds(45, game=game)) == explore(lambda dice: game.outcome(dice.pool(45)))


def test_the_odds_follow_a_changed_rule():
    class Twos(tqb.Game):
        name = "twos"

        def outcome(self, pool):
            return "victory" if pool.count(2) > 1 else "guided"

    assert tqb.odds(2, game=Twos(one_and_six="cancel"))["victory"] == Fraction(1, 36)


def test_the_line_of_python_gives_the_same_odds():
    odds = tqb.odds(11, game=tqb.Game(one_and_six="cancel"))
    assert eval(odds.code) == odds


@pytest.mark.parametrize("dice", [0, -1, 1001, 2.5, "3", True])
def test_a_wrong_number_of_dice_is_refused(dice):
    with pytest.raises(BadInput, match="from 1 to 1,000"):
        tqb.odds(dice)
