import pytest

from kit.games import upkeep
from kit.games.upkeep.examples import SCENE
from kit.games.upkeep.widgets import UpkeepBidSlider
from kit.pages.coach import Coach
from kit.ui.lifetime import discard
from tests.finding import tap
from tests.games.upkeep.house_rules import Dear, Doubled, OnCredit, Sober, Veteran


def coached(game, seed=0):
    return Coach(SCENE, game, {"Play": UpkeepBidSlider}, print, seed=seed)


def pointed_at(coach):
    return coach.control("pointer").step["tap"]


def finish(coach):
    """Does only what the coach says, and gives the result."""
    for _ in SCENE.tips:
        name, roll = pointed_at(coach), coach.panel.control("Roll").roll
        if roll.description.startswith(name):
            roll.click()
            break
        tap(coach.panel, next(label for label in coach.panel.taps.labels if label.startswith(name)))
    assert coach.finished and not coach.panel.message
    return coach.table.state.results["Wren"]


def test_the_ending_follows_the_dice():
    endings = {1: "keeps to her sword", 0: "A tie", -1: "Drink has her"}
    seen = set()
    for seed in range(16):
        result = finish(coach := coached(upkeep.Game(), seed))
        assert (result.goal_die, result.temptation_die, result.paid) == (10, 4, 40)
        seen.add(side := max(-1, min(1, result.difference)))
        assert endings[side] in coach.control("coach").html
        assert "Wren, tell us how." in coach.panel.control("result").html
        discard(coach)
    assert seen == set(endings)


@pytest.mark.parametrize(
    "game", [Doubled(), Dear(), OnCredit(), Sober(), Veteran(), upkeep.Game(chain="2 3 7", starting_die=3)]
)
def test_the_scene_ends_under_other_rules(game):
    assert finish(coached(game)).bids == 1


def test_the_coach_follows_a_die_however_it_is_moved():
    coach = coached(upkeep.Game())
    slider = coach.panel
    slider.control("chain").drop("Goal", slider.taps.labels["2 Bids: Goal d12"])
    assert pointed_at(coach) == "1 Indulgence"
    tap(slider, "Free: Goal d8")
    assert pointed_at(coach) == "1 Bid"
    tap(slider, "1 Indulgence: Temptation d4")
    tap(slider, "1 Bid: Goal d10")
    assert pointed_at(coach) == "Pay"
