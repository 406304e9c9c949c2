"""Static challenges, bonus traits and negative traits."""

import pytest
from msgspec.structs import replace

from kit import lab
from kit.games import janken
from kit.games.janken import (
    AbilityRetest,
    Accept,
    Bid,
    Challenge,
    NameFlaw,
    Overbid,
    StaticChallenge,
    Throw,
    WinOutright,
)
from kit.widgets import JankenChallenge
from tests.finding import on_screen, opened
from tests.games.janken.scenes import bid, character, counts, refused, result, table_of, throw
from tests.games.janken.test_widget import buttons, press, sent, tap

ROCK, PAPER = 1, 2


def static(difficulty, jane=5, **rulings):
    table = table_of(jane, 5, **rulings)
    table.gm.play(StaticChallenge("Jane", "physical", difficulty, "Force the door"))
    table["Jane"].play(Bid("Ja-a"))
    return table


@pytest.mark.parametrize(("difficulty", "outcome", "left"), [(4, "win", 5), (5, "draw", 4), (6, "lose", 4)])
def test_the_difficulty_stands_in_for_a_count_at_a_tie(difficulty, outcome, left):
    table = static(difficulty)
    entry = table["Jane"].play(Throw("rock"), dice=[ROCK])
    assert entry.outcome == outcome and f"the difficulty is {difficulty}" in entry.text
    if outcome == "lose":
        table["Jane"].play(Accept())
    assert (counts(table), table.state.under_way) == ((left, 5), [])
    assert "Obstacle" not in repr(lab.report(table))


def test_an_obstacle_never_cancels_matches_or_retests():
    table = static(9)
    table["Jane"].play(Throw("rock"), dice=[PAPER])
    table["Jane"].play(AbilityRetest("Brawl"))
    table["Jane"].play(Throw("paper"), dice=[ROCK])
    assert result(table) == ("Jane", "thrown")
    table = static(9)
    table["Jane"].play(WinOutright())
    assert result(table) == ("Jane", "outright")


@pytest.mark.parametrize(("difficulty", "phase"), [(2, "rebid"), (3, "forfeit")])
def test_an_overbid_is_against_the_difficulty(difficulty, phase):
    table = static(difficulty)
    table["Jane"].play(Throw("rock"), dice=[PAPER])
    table["Jane"].play(Overbid())
    assert table.state.contest("Jane").phase == phase


def test_only_the_gm_sets_and_sees_a_difficulty():
    seen = []
    for difficulty in (2, 3):
        table = static(difficulty)
        table["Jane"].play(Throw("rock"), dice=[PAPER])
        seen.append((table["Jane"].view, repr(table["Jane"].log), sent(JankenChallenge(table["Jane"]))))
    assert seen[0] == seen[1]
    assert "Difficulty 3" in JankenChallenge(table.gm).control("overview").html
    refused(table["John"], StaticChallenge("John", "mental", 1), "Only the GM")
    refused(table.gm, StaticChallenge("Jane", "mental", 1), "in a challenge already")
    refused(table.gm, StaticChallenge("John", "mental", 0), "difficulty")
    table.gm.play(StaticChallenge("John", "mental", 1))
    assert len(table.state.under_way) == 2


def armed(jane, john, bonus):
    table = table_of(jane, john, bonus_traits=True)
    table["Jane"].play(Challenge("John", "physical", "Ja-a", bonus=bonus, reason="a sword"))
    table["John"].play(Bid("Jo-a"))
    return table


def test_bonus_traits_count_at_a_tie_and_are_never_lost():
    table = armed(3, 4, 2)
    assert "Jane has 5 Physical traits and John has 4, bonus traits included" in throw(table, "rock", "rock").text
    table["John"].play(Accept())
    assert counts(table) == (3, 3)


@pytest.mark.parametrize(("jane", "bonus", "phase"), [(3, 4, "rebid"), (3, 3, "forfeit"), (1, 9, "over")])
def test_bonus_traits_count_at_an_overbid_but_cannot_be_bid(jane, bonus, phase):
    table = armed(jane, 3, bonus)
    throw(table, "rock", "paper")
    table["Jane"].play(Overbid())
    assert table.state.latest("Jane").phase == phase
    if phase == "rebid":
        refused(table["Jane"], Bid("Ja-b", 5, "a gun"), "first bid")


def test_a_bonus_needs_its_ruling_a_number_and_a_reason():
    refused(table_of()["Jane"], Challenge("John", "physical", "Ja-a", "", 1, "a sword"), "does not play bonus")
    jane = table_of(bonus_traits=True)["Jane"]
    for bonus, reason, words in ((2, " ", "reason"), (0, "a sword", "number"), (-1, "x", "number"), (196, "x", "200")):
        refused(jane, Challenge("John", "physical", "Ja-a", "", bonus, reason), words)


def flawed(jane=5, john=5):
    return bid(table_of(jane, replace(character("John", john), negative=("Clumsy",)), negative_traits=True))


@pytest.mark.parametrize(("flaw", "owing", "loses"), [("clumsy", "John", (5, 3)), ("Lame", "Jane", (3, 5))])
def test_a_flaw_adds_to_one_bid_and_a_loser_loses_it_all(flaw, owing, loses):
    table = flawed()
    table["John"].play(Throw("rock"))
    table["Jane"].play(NameFlaw(flaw))
    with pytest.raises(Exception, match="only the GM"):
        table["Jane"].undo()
    refused(table[owing], Bid(f"{owing[:2]}-a"), "already")
    table[owing].play(Bid(f"{owing[:2]}-b"))
    refused(table["Jane"], NameFlaw("Dim"), "one negative trait")
    refused(table["John"], NameFlaw("Dim"), "thrown already")
    table["Jane"].play(Throw("paper" if owing == "John" else "scissors"))
    table[owing].play(Accept())
    assert counts(table) == loses


def test_with_no_more_to_bid_the_opponent_risks_nothing():
    table = flawed(john=1)
    table["Jane"].play(NameFlaw("Clumsy"))
    throw(table, "rock", "paper")
    assert "Accept, lose nothing" in buttons(JankenChallenge(table["Jane"]))
    assert "No trait is lost" in table["Jane"].play(Accept()).text
    assert counts(table) == (5, 1)
    refused(bid(table_of())["Jane"], NameFlaw("Clumsy"), "does not play negative")


def test_an_overbid_gives_up_all_that_was_bid():
    table = flawed(6, 2)
    table["Jane"].play(NameFlaw("Lame"))
    table["Jane"].play(Bid("Ja-b"))
    throw(table, "rock", "paper")
    overbid = janken.advice(table["Jane"].view, "Jane", game=table.game).options[-1]
    assert overbid.price.startswith("Ja-a and Ja-b now") and "at most 2 traits" in overbid.risk
    table["Jane"].play(Overbid())
    table["Jane"].play(Bid("Ja-c"))
    assert (counts(table), table.state.contest("Jane").at_risk("Jane")) == ((4, 2), ("Ja-c",))


def test_all_three_on_the_page():
    table = table_of(5, replace(character("John", 5), negative=("Clumsy",)), bonus_traits=True, negative_traits=True)
    jane, john, gm = (JankenChallenge(seat) for seat in (table["Jane"], table["John"], table.gm))
    press(jane, "opponents", "John")
    jane.control("Bonus traits").enter("two")
    press(jane, "prompt", "Ja-a")
    assert "whole number" in jane.message
    jane.control("Bonus traits").enter("2")
    jane.control("From what?").enter("<i>a sword</i>")
    tap(jane, "Ja-a")
    tap(john, "Jo-a")
    assert "+2 &lt;i&gt;a sword" in john.control("stage").html and (
        jane.control("Bonus traits").value,
        jane.control("From what?").value,
    ) == (0, "")
    assert "Clumsy" in john.control("sheet").html
    jane.control("Name a negative trait").enter("Clumsy")
    jane.control("Name it").click()
    tap(john, "Jo-b", "Rock")
    assert not on_screen(jane, "Name a negative trait")
    tap(jane, "Rock")
    tap(john, "Accept, lose Jo-a and Jo-b")
    opened(gm, "Set a static challenge")
    gm.control("Who is tested").enter("John")
    gm.control("Set the challenge").click()
    tap(john, "Jo-c", "Paper")
    assert table.state.latest("John").is_static and table.state.latest("John").tests == 1


def test_a_shared_screen_keeps_no_difficulty_for_the_next_holder():
    panel = JankenChallenge()
    form = opened(panel, "Set a static challenge")
    panel.control("Who is tested").enter(panel.table.seats[0].key)
    panel.control("Difficulty").enter(9)
    panel.control("Set the challenge").click()
    assert panel.table.state.latest(panel.table.seats[0].key).is_static
    assert not form.is_open
    opened(panel, "Set a static challenge")
    assert panel.control("Difficulty").value == 5
