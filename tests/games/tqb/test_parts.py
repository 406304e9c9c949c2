import re

import pytest

from kit import BadInput
from kit.games import tqb
from kit.games.tqb.widgets import RewardSequencer
from kit.ui import is_shown


@pytest.mark.parametrize("dice", [1, 5, 50])
def test_plain_dice_are_a_roll_ready_to_make(dice):
    game = tqb.Game(one_and_six="cancel")
    panel = RewardSequencer(dice=dice, game=game)
    assert (panel.value, panel.chances) == (dice, tqb.odds(dice, game=game))
    panel.roller.faces.enter("6 " * dice)
    panel.roller.use.click()
    assert (panel.last_move.outcome, panel.chances) == ("defeat", None)


@pytest.mark.parametrize("dice", [0, 601, "5", 2.5, True])
def test_impossible_dice_get_a_sentence(dice):
    with pytest.raises(BadInput, match="from 1 to 600"):
        RewardSequencer(dice=dice)


def test_a_bare_sequencer_plays_a_whole_action_without_advice():
    panel = RewardSequencer(bare=True)
    panel.announce.click()
    still = panel._repr_mimebundle_()["text/html"]
    assert "Betty decides" in still
    assert "If Alex rolls all 20 dice" in still
    assert "Alex 20 dice" in re.sub("<[^>]*>", "", still)
    assert "Victory: " not in still
    for _ in range(5):
        panel.decline.click()
    assert (panel.playing, panel.chances, is_shown(panel.chart)) == ("Alex", tqb.odds(1), False)
    panel.roller.roll.click()
    panel.share.click()
    assert (panel.playing, panel.table.state.phase) == ("Betty", "announce")
