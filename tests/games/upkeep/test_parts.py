from itertools import product

import pytest

from kit import BadInput
from kit.core import percent
from kit.games import upkeep
from kit.games.upkeep.widgets import UpkeepBidSlider
from tests.finding import on_screen


def still(slider):
    return slider._repr_mimebundle_()["text/html"]


def test_a_difference_is_signed_even_if_none_is_below_zero():
    assert upkeep.odds(4, 1).label(2) == "+2"


@pytest.mark.parametrize(("goal", "temptation"), list(product((4, 8, 20), (4, 6, 20)))[1:])
def test_plain_numbers_are_the_dice_rolled_every_time(goal, temptation):
    slider = UpkeepBidSlider(goal=goal, temptation=temptation, bare=True)
    for _ in range(2):
        assert slider.chances == upkeep.odds(goal, temptation)
        slider.control("Roll").faces.enter(f"{goal} {temptation}")
        slider.control("Roll").use.click()
        assert slider.last_move.outcome == goal - temptation
        assert (slider.control("Next turn").description, on_screen(slider, "Next turn")) == ("Roll again", True)
        slider.control("Next turn").click()


def test_rolling_again_gives_back_the_purse_and_the_goal():
    slider = UpkeepBidSlider(goal=8, temptation=6, game=upkeep.Game(carry_over="always"), value=(2, 1))
    before = slider.table.state.sheets
    assert slider.chances == upkeep.odds(12, 4)
    slider.control("Roll").roll.click()
    slider.control("Next turn").click()
    assert (slider.table.state.sheets, slider.table.state.turn) == (before, 2)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"goal": 7}, "cannot be a d7"),
        ({"temptation": "6"}, "whole number"),
        ({"goal": 4, "temptation": 4}, "No Ante"),
        ({"table": upkeep.sample(), "goal": 8}, "practice table"),
    ],
)
def test_impossible_numbers_get_a_sentence(given, said):
    with pytest.raises(BadInput, match=said):
        UpkeepBidSlider(**given)


def test_a_bare_slider_goes_round_the_party_and_on_to_the_next_turn():
    slider = UpkeepBidSlider(bare=True)
    assert "The party" not in still(slider)
    assert percent(upkeep.band_odds(8, 6)["Goal ahead"]) in still(slider)
    for name in ("Brannoc", "Sefa", "Pim"):
        assert (slider.playing, on_screen(slider, "Next turn")) == (name, False)
        slider.control("Roll").roll.click()
        if name != "Pim":
            slider.control("Move on").click()
    assert on_screen(slider, "Next turn")
    slider.control("Next turn").click()
    assert (slider.table.state.turn, on_screen(slider, "Roll")) == (2, True)


def test_a_bare_seat_says_whom_its_next_roll_waits_for():
    table = upkeep.sample()
    slider = UpkeepBidSlider(table["Sefa"], bare=True)
    slider.control("Roll").roll.click()
    assert "waiting for Brannoc and Pim" in still(slider)
    assert on_screen(slider, "Next turn")
    for name in ("Brannoc", "Pim"):
        table[name].play(upkeep.Roll(ante_won=True))
    slider.control("Next turn").click()
    assert on_screen(slider, "Roll")


def test_there_are_no_chances_while_none_are_on_show():
    assert UpkeepBidSlider(game=upkeep.Game(show_odds=False)).chances is None
    slider = UpkeepBidSlider()
    slider.control("Bids").enter("x")
    assert slider.chances is None
