import random
import re

import pytest

from kit import BadInput, Player, Table
from kit.games import upkeep
from kit.games.upkeep.widgets import UpkeepBidSlider
from kit.table import ChangeRulings, Leave
from kit.ui.component import agree
from tests.conformance.suite import NAMES, some_legal_move
from tests.finding import on_screen, opened, tap
from tests.games.upkeep.house_rules import Dear, Sober


def test_the_sliders_share_the_cap():
    slider = UpkeepBidSlider()
    slider.control("Bids").value = 3
    slider.control("Indulge").value = 1
    assert slider.value == (2, 1)
    slider.control("Bids").value = 3
    assert slider.value == (3, 0)
    assert slider.control("Roll").roll.description == "Pay 75 gp and roll"
    assert "Level 6 allows 3" in slider.control("limits").html


def test_moving_a_die_buys_its_steps():
    slider = UpkeepBidSlider()
    tap(slider, "3 Bids: Goal d20")
    assert (slider.value, slider.chances) == ((3, 0), upkeep.odds(20, 6))
    slider.control("chain").drop("Temptation", slider.taps.labels["1 Indulgence: Temptation d4"])
    assert slider.value == (2, 1)
    tap(slider, "Free: Goal d8")
    assert slider.value == (0, 1)
    late = slider.taps.labels["1 Bid: Goal d10"]
    slider.playing = "Sefa"
    slider.control("chain").pick(late)
    assert slider.value == (0, 0) and "moved on" in slider.message


def test_a_chain_offers_what_a_house_rule_does():
    slider = UpkeepBidSlider(game=Sober())
    assert list(slider.taps.labels) == ["Free: Goal d6", "1 Bid: Goal d20"]


def test_a_long_chain_follows_its_die_to_both_ends():
    rich = Player("Al", details={"level": 100, "purse": 10_000})
    slider = UpkeepBidSlider(Table(upkeep.Game(chain="extended"), [rich]))
    for end, bids in ((-1, 8), (0, 0)):
        for _ in range(3):
            places = re.findall(r'aria-label="([^"]*Goal d\d+)"', slider.control("chain").html)
            assert len(places) <= 7
            tap(slider, places[end])
        assert slider.value == (bids, 0)


@pytest.mark.parametrize(
    ("game", "sheet", "bought", "said"),
    [
        (upkeep.Game(), {}, (0, 1), "Spending 25 gp leaves 115 gp."),
        (upkeep.Game(), {}, (2, 1), "leaves 65 gp. Level 6 allows 3 steps, so that is the most."),
        (upkeep.Game(), {"purse": 60}, (2, 0), "Another step would make it 75 gp, and Brannoc has 60 gp."),
        (upkeep.Game(pay_ante=True), {"purse": 60}, (1, 0), "make it 50 gp, and Brannoc has 35 gp after the Ante."),
        (upkeep.Game(), {"purse": 5}, (0, 0), "A step would cost 25 gp, and Brannoc has 5 gp."),
        (upkeep.Game(), {"level": 1}, (0, 0), "Level 1 allows no steps."),
        (Dear(), {"purse": 900}, (2, 0), "A house rule allows no further step."),
    ],
)
def test_the_hint_never_refuses_a_purchase_that_can_be_made(game, sheet, bought, said):
    table = upkeep.sample(game)
    if sheet:
        table["Brannoc"].play(upkeep.SetSheet(**sheet))
    assert UpkeepBidSlider(table, value=bought).control("limits").html.endswith(f"{said}</p>")


@pytest.mark.parametrize(
    ("faces", "said"),
    [("5 2", "Food came out ahead of Drink."), ("2 2", "Food came out level with"), ("1 6", "Drink came out ahead of")],
)
def test_a_result_says_what_it_means_and_outlasts_anothers_next_turn(faces, said):
    table = upkeep.sample()
    slider = UpkeepBidSlider(table["Brannoc"])
    slider.control("Roll").faces.enter(faces)
    slider.control("Roll").use.click()
    table.gm.play(upkeep.NextTurn())
    table["Pim"].play(upkeep.Roll(ante_won=True))
    assert on_screen(slider, "result") and said in slider.control("result").html
    assert (slider.control("Move on").description, on_screen(slider, "Roll")) == ("On to turn 2", False)
    slider.control("Move on").click()
    assert (on_screen(slider, "result"), on_screen(slider, "Roll")) == (False, True)


def test_starter_figures_say_so_until_they_are_changed():
    table = Table(upkeep.Game(), ["Mina"])
    slider = UpkeepBidSlider(table)
    assert "starter figures" in slider.control("starter").html
    table["Mina"].play(upkeep.SetSheet(level=5))
    assert "starter figures" not in slider.control("starter").html


def test_the_sliders_respect_the_purse_and_the_chain():
    table = upkeep.sample()
    table.gm.play(upkeep.Amend("Brannoc", purse=60))
    slider = UpkeepBidSlider(table, value=(9, 0))
    assert slider.value == (2, 0)
    assert "Brannoc has 60 gp" in slider.control("limits").html
    assert slider.control("Indulge").slider.max == 1
    slider.control("The Ante").value = False
    assert slider.control("Indulge").slider.max == 2
    with pytest.raises(BadInput, match="a pair"):
        slider.value = 3


def test_the_chart_is_the_odds_over_the_outline_of_spending_nothing():
    slider = UpkeepBidSlider(value=(1, 0))
    bars, outline = slider.control("chart").figure.data
    assert dict(zip(bars.x, bars.y, strict=True)) == {k: float(p) for k, p in upkeep.odds(10, 6).items()}
    assert {x: y for x, y in zip(outline.x, outline.y, strict=True) if y} == {
        k: float(p) for k, p in upkeep.odds(8, 6).items()
    }
    assert "1 Indulgence: 68.8% ahead, for the same price." in slider.control("odds").html


def test_the_price_list_finds_the_cheapest_and_sets_the_sliders():
    slider = UpkeepBidSlider()
    opened(slider, "What money buys")
    slider.control("Chance").value = 75
    assert "The cheapest way to 75% is 1 Bid and 1 Indulgence, for 50 gp" in slider.control("prices").html
    tap(slider, "1 Bid and 1 Indulgence")
    assert slider.value == (1, 1)
    slider.control("Chance").value = 99
    assert "out of reach" in slider.control("prices").html


def test_a_party_takes_its_turn_on_one_screen():
    slider = UpkeepBidSlider()
    slider.control("Opulent turn").value = True
    for name in ("Brannoc", "Sefa", "Pim"):
        assert (slider.playing, slider.value) == (name, (0, 0))
        slider.control("Bids").value = 1
        slider.control("Roll").roll.click()
        assert slider.playing == name and f"{name}, tell us how." in slider.control("result").html
        if name != "Pim":
            slider.control("Move on").click()
    assert not on_screen(slider, "Move on")
    slider.control("Next turn").click()
    slider.control("Roll").roll.click()
    assert "name a new Goal" in slider.message
    slider.control("Name a new Goal").value = "Fame"
    slider.control("Set the Goal").click()
    assert "Temptation: Food <b>d10</b>" in slider.control("chain").html


def test_anothers_roll_leaves_a_phones_choice_alone():
    table = upkeep.sample()
    slider = UpkeepBidSlider(table["Sefa"], value=(1, 1))
    table["Pim"].play(upkeep.Roll(ante_won=True))
    assert slider.value == (1, 1)
    assert not on_screen(slider, "GM: name bands of results")


def test_the_sheet_the_chain_and_the_bands():
    slider = UpkeepBidSlider()
    for title in ("Edit the sheet", "GM: change the dice chain", "GM: name bands of results"):
        opened(slider, title)
    slider.control("Purse").value = -5
    slider.control("Save the sheet").click()
    assert "The purse of Brannoc must be" in slider.message
    slider.control("Purse").value = 900
    slider.control("Save the sheet").click()
    assert slider.table.state.sheets["Brannoc"].purse == 900
    slider.control("Dice chain").value = "extended"
    slider.control("Use this chain").click()
    assert "Goal: Food <b>d7</b>" in slider.control("chain").html
    slider.control("Name of the band").value, slider.control("To").value = "Ruin", "−5"
    slider.control("Add the band").click()
    assert slider.control("chart").data[0]["name"] == "Ruin (−5 or less): 2.4%"
    tap(slider, "Remove Ruin")
    assert slider.table.state.bands == ()


@pytest.mark.parametrize("gm", [None, "Zoë"])
def test_every_screen_draws_every_state(gm):
    rng = random.Random(1)
    table = Table(upkeep.Game(), NAMES[:4], gm=gm)
    sliders = [UpkeepBidSlider(each) for each in (table, table.gm, table.audience, table["<b>Al</b>"])]
    opened(sliders[0], "What money buys"), opened(sliders[0], "Edit the sheet")
    changes = {
        7: Leave("李"),
        12: ChangeRulings({"chain": "2 9", "starting_die": 9}),
        20: ChangeRulings({"show_odds": False}),
    }
    for turn in range(30):
        seat, move = (table.gm, changes[turn]) if turn in changes else some_legal_move(table, rng)
        seat.play(move)
        for slider in sliders:
            assert f"in turn {table.state.turn}" in slider.control("party").html
            assert (
                "<b>Al</b>"
                not in slider.control("party").html + slider.control("result").html + slider.control("purse").html
            )


@pytest.mark.parametrize("typed", ["250.75", "1e3", ""])
def test_a_purse_that_is_no_whole_number_is_refused_and_stays_on_screen(typed):
    slider = UpkeepBidSlider()
    opened(slider, "Edit the sheet")
    slider.control("Purse").enter(typed)
    slider.table["Pim"].play(upkeep.Roll(ante_won=True))
    slider.control("Save the sheet").click()
    assert "Purse after the Ante must be a whole number" in slider.message
    assert (slider.control("Purse").as_kept(), slider.table.state.sheets["Brannoc"].purse) == (typed, 140)


def test_mistyped_bids_show_no_figures_and_roll_nothing():
    slider = UpkeepBidSlider(value=(1, 0))
    slider.control("Bids").enter("2.7")
    assert not any(on_screen(slider, name) for name in ("odds", "chart", "chain"))
    slider.control("Roll").roll.click()
    assert "whole number" in slider.message
    assert not slider.table.state.results


def test_undoing_a_roll_turns_back_to_that_character():
    slider = UpkeepBidSlider()
    slider.control("Roll").roll.click()
    slider.control("Move on").click()
    slider.control("Bids").enter(1)
    slider.table.undo()
    assert (slider.playing, slider.value) == ("Brannoc", (0, 0))


def test_a_choice_does_not_outlive_its_roll():
    table = upkeep.sample()
    slider = UpkeepBidSlider(table["Sefa"], value=(1, 1))
    slider.control("Opulent turn").enter(True)
    slider.control("Roll").roll.click()
    table.undo()
    assert (slider.value, slider.control("Opulent turn").value) == ((0, 0), False)


def test_a_choice_that_the_purse_no_longer_covers_is_pointed_out():
    table = upkeep.sample()
    slider = UpkeepBidSlider(table["Sefa"], value=(1, 1))
    table.gm.play(upkeep.Amend("Sefa", purse=20))
    assert sum(slider.value) == 1
    assert "can no longer be 1" in slider.message


def test_half_filled_forms_outlast_others_moves_and_a_reload():
    table = upkeep.sample()
    slider = UpkeepBidSlider(table)
    for title in ("Edit the sheet", "GM: change the dice chain", "GM: name bands of results"):
        opened(slider, title)
    slider.control("Level").enter(9)
    slider.control("Dice chain").enter("extended")
    slider.control("Name of the band").enter("Ruin")
    table["Brannoc"].play(upkeep.Roll(ante_won=True, bids=1))
    table.gm.play(ChangeRulings({"round_bids": "up"}))
    slider.control("Bids").enter(2)
    slider.control("Indulge").enter(1)

    again = UpkeepBidSlider(table)
    again._kept_drafts.restore(slider._kept_drafts.packed())
    assert (again.playing, again.value) == ("Sefa", (1, 1))
    assert (again.control("Dice chain").value, again.control("Name of the band").value) == ("extended", "Ruin")
    again.control("Save the sheet").click()
    assert (table.state.sheets["Brannoc"].level, table.state.sheets["Brannoc"].purse) == (9, 115)
    table.undo()
    assert again.control("Level").value == 6


def test_the_gm_is_asked_before_a_turn_ends_without_someone():
    slider = UpkeepBidSlider()
    slider.control("Roll").roll.click()
    slider.control("Next turn").click()
    assert (slider.message, slider.table.state.turn) == ("Sefa and Pim will not get to roll in turn 1.", 1)
    agree(slider)
    assert slider.table.state.turn == 2


@pytest.mark.parametrize("typed", ["D4, D6, d8", "D4, D6, 1d8"])
def test_a_chain_is_read_as_people_type_it(typed):
    slider = UpkeepBidSlider()
    opened(slider, "GM: change the dice chain")
    slider.control("Dice chain").enter("own")
    slider.control("Dice, smallest first").enter(typed)
    slider.control("Use this chain").click()
    assert slider.table.game.dice == upkeep.Game(chain=typed).dice == (4, 6, 8)


def test_a_sheet_turns_with_the_seat_unless_it_is_half_edited():
    slider = UpkeepBidSlider()
    opened(slider, "Edit the sheet")
    slider.control("Level").enter(9)
    slider.control("Roll").roll.click()
    slider.control("Move on").click()
    assert (slider.playing, slider.control("Sheet of").value, slider.control("Level").value) == ("Sefa", "Brannoc", 9)
    slider.control("Save the sheet").click()
    slider.control("Roll").roll.click()
    slider.control("Move on").click()
    assert (slider.playing, slider.control("Sheet of").value) == ("Pim", "Pim")


def test_a_phones_half_edited_sheet_outlasts_its_roll():
    table = upkeep.sample()
    slider = UpkeepBidSlider(table["Sefa"])
    opened(slider, "Edit the sheet")
    slider.control("Level").enter(9)
    slider.control("Roll").roll.click()
    assert not on_screen(slider, "Level")
    table.gm.play(upkeep.NextTurn())
    assert on_screen(slider, "Level") and slider.control("Level").value == 9
