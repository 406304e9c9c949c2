import re

import pytest

from kit import BadInput
from kit.games import tqb
from kit.games.tqb.widgets import RewardSequencer
from tests.finding import on_screen


@pytest.mark.parametrize("dice", [1, 5, 50])
def test_plain_dice_are_a_roll_ready_to_make(dice):
    game = tqb.Game(one_and_six="cancel")
    panel = RewardSequencer(dice=dice, game=game)
    assert (panel.value, panel.chances) == (dice, tqb.odds(dice, game=game))
    panel.control("Roll").faces.enter("6 " * dice)
    panel.control("Roll").use.click()
    assert (panel.last_move.outcome, panel.chances) == ("defeat", None)


@pytest.mark.parametrize("dice", [0, 601, "5", 2.5, True])
def test_impossible_dice_get_a_sentence(dice):
    with pytest.raises(BadInput, match="from 1 to 600"):
        RewardSequencer(dice=dice)


def test_a_bare_sequencer_plays_a_whole_action_without_advice():
    panel = RewardSequencer(bare=True)
    panel.control("Announce").click()
    still = panel._repr_mimebundle_()["text/html"]
    assert "Betty decides" in still
    assert "If Alex rolls all 20 dice" in still
    assert "Alex 20 dice" in re.sub("<[^>]*>", "", still)
    assert "Victory: " not in still
    for _ in range(5):
        panel.control("Pass").click()
    assert (panel.playing, panel.chances, on_screen(panel, "curve")) == ("Alex", tqb.odds(1), False)
    panel.control("Roll").roll.click()
    panel.control("Share the dice").click()
    assert (panel.playing, panel.table.state.phase) == ("Betty", "announce")
