import pytest

from kit import BadInput, Table
from kit.core import Player
from kit.games import janken
from kit.games.janken import (
    AbilityRetest,
    Accept,
    Amend,
    Bid,
    CallOff,
    Cancel,
    Challenge,
    Character,
    Forfeit,
    NewSession,
    Overbid,
    Refresh,
    Relent,
    Throw,
    WillpowerRetest,
    WinOutright,
    WriteSheet,
)
from kit.table import Join, Leave, Rename, replay
from tests.games.janken.scenes import bid, character, counts, jane_loses, refused, result, table_of, throw


@pytest.mark.parametrize(
    ("at", "physical", "winner", "lost", "said"),
    [
        (0, (7, 6, 3), "Jane", {"John": ("Stalwart",)}, "Jane throws scissors and John throws paper"),
        (1, (7, 5, 3), "Jane", {"John": ("Wiry",)}, "John has 6 Physical traits and Jane has 7"),
        (2, (7, 4, 3), "Jane", {"John": ("Brawny",)}, "Jane cancels the retest with Dodge"),
        (3, (5, 4, 3), "Bob", {"Jane": ("Tenacious", "Enduring")}, "Jane has 6 Physical traits and Bob has 3"),
    ],
)
def test_the_worked_examples(at, physical, winner, lost, said):
    table = replay(janken.EXAMPLES[at])
    assert tuple(sheet.count("physical") for sheet in table.state.sheets.values()) == physical
    contest = table.state.latest("Jane")
    assert (contest.phase, contest.winner, contest.lost) == ("over", winner, lost)
    assert any(said in entry.text for entry in table.log)


def test_a_cancel_spends_both_abilities():
    sheets = replay(janken.EXAMPLES[2]).state.sheets
    assert (sheets["John"].used, sheets["Jane"].used) == ({"Brawl": 1}, {"Dodge": 1})


@pytest.mark.parametrize(("strong", "weak"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")])
def test_each_sign_beats_one_other_whatever_the_counts(strong, weak):
    assert throw(bid(table_of(1, 9)), strong, weak).outcome == "win"
    assert throw(bid(table_of(9, 1)), weak, strong).outcome == "lose"


def test_a_draw_costs_both_bids_and_is_not_retested():
    table = bid(table_of())
    assert throw(table, "rock", "rock").outcome == "draw"
    assert (counts(table), result(table)) == ((4, 4), (None, "thrown"))


def test_a_draw_can_be_retested_by_either_under_the_ruling():
    table = bid(table_of(retest_draws=True))
    throw(table, "rock", "rock")
    assert table.waiting == ("Jane",)
    table["Jane"].play(Accept())
    table["John"].play(WillpowerRetest())
    throw(table, "paper", "paper")
    table["Jane"].play(Accept())
    assert (counts(table), result(table)) == ((4, 4), (None, "thrown"))


@pytest.mark.parametrize(("who", "winner"), [("Jane", "John"), ("John", "Jane")])
def test_either_may_relent_before_the_throw_and_lose_nothing(who, winner):
    table = bid(table_of())
    table["Jane"].play(Throw("rock"))
    table[who].play(Relent())
    assert (counts(table), result(table)) == ((5, 5), (winner, "relented"))
    assert "rock" not in repr(table.state)
    refused(jane_loses(table)[who], Relent(), "too late")


def test_with_no_trait_to_bid_one_must_relent():
    table = table_of(5, 0)
    refused(table["John"], Challenge("Jane", "physical", "Quick"), "no Physical trait left")
    table["Jane"].play(Challenge("John", "physical", "ja-A"))
    assert list(table.game.moves(table.state, "John")) == [Relent()]
    refused(table["John"], Bid("Alert"), "no Physical trait left")


def test_a_lost_trait_cannot_be_bid():
    table = jane_loses(table_of())
    table["Jane"].play(Accept())
    refused(table["Jane"], Challenge("John", "physical", "Ja-a"), "already lost Ja-a")


def test_the_challenger_wins_outright_unless_matched():
    table = bid(table_of())
    refused(table["John"], WinOutright(), "Jane, as challenger")
    table["Jane"].play(WinOutright())
    refused(table["John"], Relent(), "too late")
    table["John"].play(Accept())
    assert (counts(table), result(table)) == ((5, 4), ("Jane", "outright"))
    assert [sheet.willpower for sheet in table.state.sheets.values()] == [1, 2]


def test_the_defender_wins_outright_once_the_challenger_has_passed_it_up():
    table = bid(table_of())
    table["Jane"].play(Throw("rock"))
    table["John"].play(WinOutright())
    assert (counts(table), result(table)) == ((4, 5), ("John", "outright"))


def test_if_both_spend_willpower_both_pay_and_throw():
    table = bid(table_of())
    table["John"].play(Throw("rock"))  # An early throw does not cost the defender the chance to match.
    table["Jane"].play(WinOutright())
    table["John"].play(WinOutright())
    assert [sheet.willpower for sheet in table.state.sheets.values()] == [1, 1]
    assert table.waiting == ("Jane", "John")
    refused(table["Jane"], WinOutright(), "only once")


def test_each_player_retests_once_and_only_the_final_loser_loses():
    table = jane_loses(table_of())
    refused(table["John"], WillpowerRetest(), "waiting for Jane to retest")
    table["Jane"].play(WillpowerRetest())
    refused(table["John"], Cancel("Dodge"), "waiting for Jane and John to throw")
    refused(table["Jane"], WinOutright(), "only before the first throw")
    throw(table, "paper", "rock")
    table["John"].play(AbilityRetest("brawl"))
    table["Jane"].play(Accept())
    throw(table, "rock", "paper")
    assert (counts(table), result(table)) == ((4, 5), ("John", "thrown"))
    assert table.state.sheets["John"].abilities == {"Brawl": 1, "Dodge": 1}


def test_once_each_gives_three_retests_and_a_cancel_uses_up_only_one():
    table = jane_loses(table_of(7, 3, retests="each"))
    table["Jane"].play(AbilityRetest("Brawl"))
    table["John"].play(Cancel("Dodge"))
    refused(table["Jane"], AbilityRetest("Brawl"), "no retest left by an Ability")
    table["Jane"].play(WillpowerRetest())
    throw(table, "rock", "paper")
    table["Jane"].play(Overbid())
    table["Jane"].play(Bid("Ja-c"))
    throw(table, "rock", "paper")
    assert (counts(table), result(table)) == ((5, 3), ("John", "thrown"))


def test_what_is_not_held_cannot_be_spent():
    table = jane_loses(table_of(character("Jane", 5, {"Brawl": 1}, willpower=0)))
    refused(table["Jane"], WillpowerRetest(), "no Willpower left")
    refused(table["Jane"], AbilityRetest("Brwal"), "did you mean “Brawl”")
    table["Jane"].play(AbilityRetest("Brawl"))
    table["John"].play(Cancel("Dodge"))
    refused(jane_loses(table)["Jane"], AbilityRetest("Brawl"), "spent every level")


def test_an_overbid_is_compared_after_the_bid_is_lost():
    table = jane_loses(table_of(6, 3))
    table["Jane"].play(Overbid())
    refused(table["Jane"], Accept(), "give up a trait")
    table["Jane"].play(Forfeit("Ja-f"))
    assert (counts(table), result(table)) == ((4, 3), ("John", "mistaken overbid"))
    assert table.state.sheets["Jane"].lost == {"physical": ("Ja-a", "Ja-f")}


def test_a_winning_overbid_still_costs_the_first_bid():
    table = jane_loses(table_of(7, 3))
    table["Jane"].play(Overbid())
    table["Jane"].play(Bid("Ja-b"))
    throw(table, "rock", "rock")
    table["John"].play(Accept())
    assert (counts(table), result(table)) == ((6, 2), ("Jane", "thrown"))


def test_a_mistaken_overbid_with_the_last_trait_ends_there():
    table = jane_loses(table_of(1, 3))
    table["Jane"].play(Overbid())
    assert (counts(table), result(table)) == ((0, 3), ("John", "mistaken overbid"))


def test_willpower_refreshes_one_category_and_a_new_session_everything():
    table = jane_loses(table_of())
    refused(table["Jane"], Refresh("physical"), "only between challenges")
    table["Jane"].play(AbilityRetest("Brawl"))
    table["John"].play(Cancel("Dodge"))
    table.gm.play(Amend("Jane", "mental", "Alert", strike=True))
    refused(table["Jane"], Refresh("social"), "lost no Social")
    table["Jane"].play(Refresh("physical"))
    sheet = table.state.sheets["Jane"]
    assert (sheet.lost, sheet.willpower, sheet.used) == ({"mental": ("Alert",)}, 1, {"Brawl": 1})
    refused(table["Jane"], NewSession(), "Only the GM")
    table.gm.play(NewSession())
    assert table.state.sheets == table_of().state.sheets


def test_editing_a_sheet_does_not_refresh_it():
    table = jane_loses(table_of())
    refused(table["Jane"], WriteSheet(Character()), "only between challenges")
    table["Jane"].play(Accept())
    table["Jane"].play(WriteSheet(Character(physical=(" ja-A ", "Quick", "quick"))))
    assert table.state.sheets["Jane"].traits("physical") == ("Quick", "Quick")
    refused(table["Jane"], WriteSheet(Character(), "John"), "Only the GM")


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (Character(physical=("",)), "cannot be blank"),
        (Character(social=("Sly",) * 201), "at most 200 Social"),
        (Character(abilities={"Brawl": -1}), "level of “Brawl”"),
        (Character(willpower=101), "Willpower must be"),
        (Character(physical="Quick"), "must be a list"),
    ],
)
def test_a_bad_sheet_is_refused(sheet, words):
    refused(table_of()["Jane"], WriteSheet(sheet), words)


@pytest.mark.parametrize(("what", "name"), [("physical", "Ja-b"), ("ability", "Dodge"), ("willpower", "")])
def test_only_the_gm_amends_and_can_amend_back(what, name):
    table = table_of(5, 5, "Sam", gm="Sam")
    before = table.state.sheets
    refused(table["Jane"], Amend("Jane", what, name, strike=True), "Only the GM")
    refused(table["Sam"], Amend("Jane", what, name), "to get back")
    table["Sam"].play(Amend("Jane", what, name, strike=True))
    assert table.state.sheets != before
    assert table["John"].log[-1].text == "Sam amends the sheet of Jane."
    assert "Jane loses" in table["Jane"].log[-1].text
    table["Sam"].play(Amend("Jane", what, name))
    assert table.state.sheets == before


def test_a_character_is_in_one_challenge_at_a_time():
    table = bid(table_of(5, 5, "Zoë", "李"))
    refused(table["Zoë"], Challenge("Jane", "physical", "Quick"), "Jane is in a challenge already")
    refused(table["Zoë"], Challenge("Zoë", "physical", "Quick"), "someone else")
    table["Zoë"].play(Challenge("李", "social", "Witty"))
    assert set(table.waiting) == {"Jane", "John", "李"}


def test_a_challenge_survives_others_joining_and_ends_when_one_side_leaves():
    table = bid(table_of(5, 5, "Zoë"))
    table.gm.play(Join(character("Bob", 3).as_player()))
    table.gm.play(Rename("John", "Jack"))
    assert table.waiting == ("Jane", "John")
    assert "between Jane and Jack is called off" in table.gm.play(Leave("Jack")).text
    assert table.state.contest("Jane") is None
    assert {key: sheet.count("physical") for key, sheet in table.state.sheets.items()} == {
        "Jane": 5,
        "Zoë": 5,
        "Bob": 3,
    }


def test_the_gm_can_call_a_challenge_off():
    table = jane_loses(table_of())
    refused(table["Jane"], CallOff("Jane"), "Only the GM")
    table.gm.play(CallOff("Jane"))
    assert (counts(table), result(table)) == ((5, 5), (None, "called off"))


def test_a_throw_by_hand_is_marked():
    table = bid(table_of())
    table["Jane"].play(Throw("rock", by_hand=True))
    assert "Jane throws rock by hand and John throws paper." in table["John"].play(Throw("paper")).text


def test_the_computer_answers_within_the_move_and_throws_last():
    table = table_of(5, 5, janken.COMPUTER)
    entry = table["Jane"].play(Challenge("Computer", "physical", "Ja-a"))
    assert (entry.lines[-1].text, entry.dice, table.waiting) == ("Computer bids Quick.", (), ("Jane",))
    assert "Computer retests on Brawl" in table["Jane"].play(Throw("paper"), dice=[1]).text
    table["Jane"].play(Accept())
    assert table["Jane"].play(Throw("rock"), dice=[3]).outcome == "win"
    assert table.state.sheets["Computer"].lost == {"physical": ("Quick",)}
    refused(table["Computer"], Challenge("Jane", "mental", "Wily"), "played by the computer")


def test_a_larp_of_two_hundred_all_in_challenges_at_once():
    names = [f"Player {number}" for number in range(200)]
    game = janken.Game()
    table = Table(game, names)
    for one, other in zip(names[::2], names[1::2], strict=True):
        table[one].play(Challenge(other, "mental", "Wily"))
    assert set(table.waiting) == set(names[1::2])
    with pytest.raises(BadInput, match="at most 200"):
        Table(game, [*names, "One more"])


def test_a_bad_sheet_in_a_roster_names_its_seat():
    with pytest.raises(BadInput, match="sheet of Al: “7” is not clear"):
        Table(janken.Game(), [Player("Al", details={"physical": 7}), "Bo"])
