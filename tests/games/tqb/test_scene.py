import re
from html import unescape

import pytest

from kit.games import tqb
from kit.games.tqb.examples import SCENE
from kit.games.tqb.widgets import RewardSequencer
from kit.pages.coach import Coach
from kit.ui.lifetime import discard
from tests.games.tqb.house_rules import Favoured, FreeDie, Totals


def played(game, seed, verdict, touch=True):
    """Does what the coach says after the first verdict. Gives each sentence, and the state at the end."""
    coach = Coach(SCENE, game, {"Play": RewardSequencer}, print, seed=seed)
    panel, said = coach.panel, []
    while True:
        while coach.bots.step():
            pass
        said.append(unescape(re.search("pk-says[^>]*>([^<]*)", coach.control("coach").html)[1]))
        if coach.is_over:
            break
        step = coach.control("pointer").step
        if len(said) == 1:
            coach.seat.play(verdict)
        elif step["tap"].startswith("Choose") and touch:
            panel.control("hand").pick(panel.taps.labels[step["tap"]])
            coach.control("pointer")._handle_custom_msg({"at": step["at"]}, [])
        elif coach.table.state.phase == "roll":
            panel.control("Roll").roll.click()
        else:
            panel.control(step["tap"]).click()
        assert len(said) <= 5
    assert "Wren" in panel.control("result").html or coach.table.state.result == "guided"
    state = coach.table.state
    discard(coach)
    return said, state


def test_the_coach_follows_any_dice_and_says_why_they_were_given_and_taken():
    results = set()
    for seed in range(16):
        said, state = played(tqb.Game(), seed, tqb.Reward(1))
        assert (len(set(said)), len(state.faces)) == (6, 4)
        assert "Ash took 1 die for risking the lamb, and Moss gave 2 for playing your motif" in said[2]
        results.add(state.result)
    assert results == {"victory", "defeat", "guided"}


@pytest.mark.parametrize("game", [tqb.Game(), tqb.Game(rescue=True), Totals(), Favoured(), FreeDie()])
@pytest.mark.parametrize("verdict", [tqb.Pass(), tqb.Reward(5), tqb.Punish(4), tqb.Punish(5)])
def test_any_verdict_under_any_rules_leads_to_wrens_roll(game, verdict):
    said, state = played(game, 1, verdict)
    assert len(said) == 6
    assert state.faces


def test_a_player_may_roll_without_touching_the_die_that_is_pointed_at():
    said, state = played(tqb.Game(), 1, tqb.Pass(), touch=False)
    assert (len(said), len(state.faces)) == (5, 1)
