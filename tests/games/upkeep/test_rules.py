import pytest

from kit import BadInput, IllegalMove, Player, Table
from kit.files.printing import printable
from kit.games import upkeep
from kit.games.upkeep import Amend, Band, NextTurn, Roll, SetBands, SetSheet
from kit.table import ChangeRulings, Join, Leave, MakeGM, StaleMove, replay


def party(game=None, **details):
    sheet = {"level": 6, "purse": 140, "ante": 25, "goal": "Food", "temptation": "Drink"} | details
    return Table(game or upkeep.Game(), [Player("Bo", details=sheet), "Sefa", "Judge"], gm="Judge")


def dice(table, **move):
    return [roll.sides for roll in table["Bo"].needs(Roll(**move))]


def refused(seat, move, words):
    with pytest.raises(IllegalMove, match=words):
        seat.play(move)


def test_the_example_takes_food_from_a_d8_goal_to_a_d10_temptation():
    table = replay(upkeep.EXAMPLES[0])
    sheet, result = table.state.sheets["Brannoc"], table.state.results["Brannoc"]
    assert (sheet.temptation, sheet.temptation_die, result.temptation_die, sheet.purse) == ("Food", 8, 10, 65)
    assert [entry.outcome for entry in table.log if entry.dice] == [4, -2, 0]


def test_the_ante_steps_first_for_free_and_stops_at_the_end():
    assert dice(party(), ante_won=True) == [8, 6]
    assert dice(party(), ante_won=False) == [6, 8]
    assert dice(party(temptation_die=4), ante_won=False, indulgences=1) == [6, 4]
    assert dice(party(goal_die=20), ante_won=True) == [20, 6]
    assert dice(party(temptation_die=20), ante_won=False, indulgences=1) == [6, 12]


def test_paying_and_rolling():
    table = party()
    entry = table["Bo"].play(Roll(ante_won=True, bids=2, indulgences=1), "11 4")
    assert (entry.outcome, table.state.sheets["Bo"].purse, table.waiting) == (7, 65, ("Sefa",))
    assert "Food (d12) shows 11 and Drink (d4) shows 4: +7." in entry.text
    refused(table["Bo"], Roll(ante_won=True), "rolled already")
    refused(table["Bo"], SetSheet(purse=500), "rolled already")


@pytest.mark.parametrize(
    ("details", "move", "words"),
    [
        ({"level": 5}, {"bids": 2, "indulgences": 1}, "Level 5 allows 2 Bids and Indulgences in all"),
        ({"level": 1}, {"bids": 1}, "allows no Bids"),
        ({"purse": 49}, {"bids": 2}, "costs 50 gp, and Bo has 49 gp"),
        ({}, {"indulgences": 2}, "ends at d4, so a d6 Temptation has room for only 1 Indulgence"),
        ({"goal_die": 12}, {"bids": 1}, "ends at d20"),
        ({}, {"bids": 3, "indulgences": -1}, "fewer than none"),
    ],
)
def test_level_purse_and_chain_limit_the_steps(details, move, words):
    refused(party(**details)["Bo"], Roll(ante_won=True, **move), words)


def test_rounding_up_and_the_chains():
    assert dice(party(upkeep.Game(round_bids="up"), level=1), ante_won=True, bids=1) == [10, 6]
    assert dice(party(upkeep.Game(chain="extended")), ante_won=True, bids=1, indulgences=2) == [8, 4]
    assert dice(party(upkeep.Game(chain="d2 d8 d100", starting_die=8)), ante_won=True, indulgences=1) == [100, 2]


@pytest.mark.parametrize("chain", [(), (6,), (8, 6), (6, 6), (1, 6), (6, 5000), (4, 8), "simpel"])
def test_a_wrong_chain_is_refused(chain):
    with pytest.raises(BadInput, match="chain"):
        upkeep.Game(chain=chain)


@pytest.mark.parametrize(
    ("ruling", "opulent", "carried"),
    [("opulent", True, True), ("opulent", False, False), ("always", False, True), ("never", True, False)],
)
def test_carry_over(ruling, opulent, carried):
    table = party(upkeep.Game(carry_over=ruling), temptation_die=10)
    table["Bo"].play(Roll(ante_won=True, bids=2, opulent=opulent))
    table.gm.play(NextTurn())
    sheet = table.state.sheets["Bo"]
    expected = ("", 6, "Food", 12) if carried else ("Food", 6, "Drink", 6)
    assert (sheet.goal, sheet.goal_die, sheet.temptation, sheet.temptation_die) == expected
    if carried:
        refused(table["Bo"], Roll(ante_won=True), "name a new Goal")
        refused(table["Bo"], SetSheet(goal="food"), "two different Interests")


def test_who_starts_the_next_turn():
    table = party()
    refused(table.gm, NextTurn(), "Nobody has rolled")
    table["Bo"].play(Roll(ante_won=True))
    refused(table["Bo"], NextTurn(), "Only the GM can start the next turn without Sefa")
    table["Sefa"].play(Roll(ante_won=True))
    table["Bo"].play(NextTurn())
    assert (table.state.turn, table.waiting) == (2, ("Bo", "Sefa"))


def test_the_party_rolls_at_once_and_a_repeat_lands_once():
    table = party()
    table["Bo"].play(Roll(ante_won=True), seen=0)
    table["Sefa"].play(Roll(ante_won=True), seen=0)
    table["Bo"].play(NextTurn(), seen=2)
    with pytest.raises(StaleMove):
        table["Sefa"].play(Roll(ante_won=True), seen=2)
    table.gm.play(Amend("Bo", ante=70))
    with pytest.raises(StaleMove):
        table["Bo"].play(Roll(ante_won=True, bids=2), seen=3)


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({"level": -1}, "The level of Bo"),
        ({"purse": "lots"}, "The purse of Bo"),
        ({"goal_die": 7}, "The Goal die of Bo cannot be a d7"),
        ({"goal": "DRINK"}, "of Bo must be two different"),
    ],
)
def test_a_wrong_roster_is_refused_by_name(details, words):
    with pytest.raises(BadInput, match=words):
        party(**details)


def test_a_gm_has_a_character_only_if_given_one_or_alone():
    game = upkeep.Game()
    assert list(party().state.sheets) == ["Bo", "Sefa"]
    assert list(Table(game, ["Bo"], gm="Bo").state.sheets) == ["Bo"]
    sheets = Table(game, ["Al", Player("Bo", gm=True, details={"goal": "Drink"})]).state.sheets
    assert (sheets["Bo"].goal, sheets["Bo"].temptation) == ("Drink", "Gambling")


def test_seats_come_and_go_in_the_middle_of_a_turn():
    table = party()
    table["Bo"].play(Roll(ante_won=True))
    table.gm.play(Leave("Bo"))
    table.gm.play(Join(Player("Zoë", details={"level": 9})))
    assert (table.state.results, table.state.sheets["Zoë"].level, table.waiting) == ({}, 9, ("Sefa", "Zoë"))


def test_a_new_chain_refits_the_dice():
    table = party(upkeep.Game(chain="extended"), goal_die=14)
    table["Bo"].play(Roll(ante_won=True, opulent=True))
    table.gm.play(ChangeRulings({"chain": "4 8 12 30", "starting_die": 8}))
    assert (table.state.sheets["Bo"].goal_die, table.state.sheets["Sefa"].goal_die) == (12, 8)
    table.gm.play(NextTurn())
    assert table.state.sheets["Bo"].temptation_die == 12


def test_amend():
    table = party()
    refused(table["Sefa"], Amend("Bo", purse=0), "Only the GM")
    table["Bo"].play(Roll(ante_won=True))
    refused(table.gm, Amend("Bo", goal_die=10), "has rolled those dice")
    table.gm.play(Amend("Bo", purse=5, opulent=True))
    table.gm.play(NextTurn())
    assert (table.state.sheets["Bo"].purse, table.state.sheets["Bo"].temptation) == (5, "Food")


def test_bands():
    table = party()
    assert table.state.bands == ()
    refused(table["Bo"], SetBands((Band("Ruin"),)), "Only the GM")
    refused(table.gm, SetBands((Band("Ruin", most=0), Band("Fine", 0, 2))), "overlap")
    refused(table.gm, SetBands((Band("Ruin", 2, 0),)), "backwards")
    table.gm.play(SetBands((Band("Fine", 0, 2), Band("Ruin", most=-3))))
    assert table["Bo"].play(Roll(ante_won=False), "1 8").text.endswith("−7, Ruin.")


def test_a_player_made_gm_sets_their_character_aside_and_has_it_back():
    table = upkeep.sample()
    sheet = table.state.sheets["Sefa"]
    table.gm.play(MakeGM("Sefa"))
    assert table.waiting == ("Brannoc", "Pim")
    table.gm.play(MakeGM("Pim"))
    assert (table.waiting, table.state.sheets["Sefa"]) == (("Brannoc", "Sefa"), sheet)
    table.gm.play(Leave("Brannoc"))
    table.gm.play(Leave("Sefa"))
    assert table.waiting == ("Pim",)


def test_a_character_set_aside_keeps_its_roll_and_follows_the_chain():
    table = upkeep.sample()
    table["Brannoc"].play(Roll(ante_won=True, opulent=True))
    table.gm.play(MakeGM("Brannoc"))
    table.gm.play(MakeGM("Pim"))
    assert table.waiting == ("Sefa",)
    table.gm.play(MakeGM("Brannoc"))
    table["Sefa"].play(Roll(ante_won=True))
    table.gm.play(NextTurn())
    table.gm.play(ChangeRulings({"chain": "5 9", "starting_die": 5}))
    table.gm.play(MakeGM("Pim"))
    sheet = table.state.sheets["Brannoc"]
    assert (sheet.temptation, sheet.goal_die, sheet.temptation_die, table.state.results) == ("Food", 5, 9, {})


def test_a_sheet_printed_after_the_roll_has_the_next_turns_dice():
    table = upkeep.sample()
    table["Brannoc"].play(Roll(ante_won=True, bids=1, opulent=True))
    page = printable(table["Brannoc"])
    assert "<dt>Temptation, d10</dt><dd>Food</dd>" in page
    table.gm.play(NextTurn())
    assert printable(table["Brannoc"]) == page
