import pytest

from kit import IllegalMove, Table
from kit.games import janken
from kit.games.janken import AbilityRetest, Amend, Bid, Challenge, Overbid, Throw, WinOutright
from kit.table import StaleMove
from tests.games.janken.scenes import bid, character, jane_loses, table_of, throw


def known_to(seat):
    return seat.view, [(entry.lines, entry.dice, entry.outcome, entry.final) for entry in seat.log]


def onlookers(table):
    return [known_to(seat) for seat in (table["John"], table["Sam"], table.gm, table.audience)]


@pytest.mark.parametrize("gm", [None, "John", "Sam"])
def test_nobody_else_learns_a_throw_or_a_sheet_before_the_reveal(gm):
    seen = []
    for sign, jane in (("rock", character("Jane", 2)), ("paper", character("Jane", 9, {}, willpower=0))):
        table = bid(table_of(jane, 5, "Sam", gm=gm))
        table["Jane"].play(Throw(sign))
        assert table["Jane"].view.contest("Jane").sealed == {"Jane": sign}
        seen.append(onlookers(table))
    assert seen[0] == seen[1]


def test_counts_stay_hidden_unless_the_throws_tie():
    seen = []
    for traits in (2, 9):
        seen.append(onlookers(jane_loses(table_of(traits, 5, "Sam"))))
    assert seen[0] == seen[1]
    table = bid(table_of(2, 5))
    throw(table, "rock", "rock")
    assert table.audience.view.contest("Jane").counts == {"Jane": 2, "John": 5}


def test_a_player_with_nothing_to_spend_is_still_asked():
    broke = character("John", 5, {}, willpower=0)
    table = bid(table_of(5, broke))
    table["Jane"].play(WinOutright())
    assert table.waiting == ("John",)
    table = jane_loses(table_of(5, broke))
    table["Jane"].play(AbilityRetest("Brawl"))
    assert table.waiting == ("John",)


def test_a_player_can_undo_a_sealed_throw_but_nothing_that_revealed():
    table = bid(table_of(7, 3, janken.COMPUTER))
    table["Jane"].play(Throw("scissors"))
    table["Jane"].undo()
    throw(table, "rock", "paper")
    with pytest.raises(IllegalMove, match="only the GM"):
        table["John"].undo()
    table["Jane"].play(Overbid())
    with pytest.raises(IllegalMove, match="only the GM"):
        table["Jane"].undo()


def test_two_phones_throw_at_once_while_another_challenge_goes_on(tmp_path):
    table = bid(table_of(5, 5, "Zoë", "李", path=tmp_path / "larp.table"))
    other, seen = Table.open(table.path), len(table.log)
    table["Jane"].play(Throw("rock"), seen=seen)
    table["Zoë"].play(Challenge("李", "mental", "Wily"), seen=seen)
    table["李"].play(Bid("Alert"))
    assert other["John"].play(Throw("scissors"), seen=seen).outcome == "win"


def test_a_double_tap_never_becomes_the_throw_of_a_retest():
    table = bid(table_of())
    seen = len(table.log)
    throw(table, "rock", "paper")
    table["Jane"].play(janken.WillpowerRetest())
    with pytest.raises(StaleMove):
        table["John"].play(Throw("paper"), seen=seen)


@pytest.mark.parametrize(("what", "name"), [("physical", "Ja-e"), ("ability", "Dodge"), ("willpower", "")])
def test_a_gm_cannot_read_a_sheet_by_trying_to_amend_it(what, name):
    guess, seen = Amend("Jane", what, name, strike=True), []
    for jane in (character("Jane", 5), character("Jane", 2, {"Dodgy": 1}, willpower=0)):
        table = table_of(jane, 5, "Sam", gm="John")
        before = table.state
        assert table["John"].check(guess) is None
        told = table["John"].play(guess).text
        seen.append(known_to(table["Sam"]))
    assert seen[0] == seen[1]
    assert table.state == before
    assert told.endswith("to strike out. Nothing changes.")
    assert table["Jane"].log[-1].text == told


def test_a_gm_is_still_corrected_on_their_own_sheet():
    table = table_of(gm="John")
    assert "did you mean “Dodge”" in table["John"].check(Amend("John", "ability", "Doge", strike=True))
