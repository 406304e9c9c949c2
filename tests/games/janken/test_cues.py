"""Cues, moments, the stage and the GM's standing in."""

import pytest
from msgspec.structs import replace

from kit import Table
from kit.core import Line
from kit.games import janken
from kit.games.janken import Accept, Bid, Challenge, Overbid, Relent, StaticChallenge, Throw
from kit.pages.stage import Stage
from kit.table import ChangeRulings, Note
from kit.widgets import Dashboard, JankenChallenge
from tests.finding import opened
from tests.games.janken.scenes import bid, jane_loses, table_of, throw
from tests.games.janken.test_rooms import larp
from tests.games.janken.test_widget import buttons, press, sent, tap


def cues(table):
    seats = (table[key] for key in table.state.keys)
    return {
        seat.key: (cue, JankenChallenge.interrupts(seat)) for seat in seats if (cue := JankenChallenge.cue_for(seat))
    }


def moment(seat):
    found = JankenChallenge.moment_of(seat.log[-1], seat.table.game)
    return found and (found.beat, found.headline, found.detail)


@pytest.mark.parametrize("private", [False, True])
def test_even_the_only_opponent_must_be_picked(private):
    jane = JankenChallenge(table_of(private=private)["Jane"])
    press(jane, "prompt", "Ja-a")
    assert (jane.message, len(jane.table.log)) == ("Choose whom to challenge first.", 0)


@pytest.mark.parametrize("private", [False, True])
def test_only_those_asked_are_cued_and_only_a_challenge_interrupts(private):
    table = larp(private=private)
    table["Jane"].play(Challenge("John", "physical", "Ja-a"))
    assert cues(table) == {"John": ("You are challenged", True)}
    table["John"].play(Bid("Jo-a"))
    assert cues(table) == dict.fromkeys(("Jane", "John"), ("Your throw", False))
    throw(table, "rock", "paper")
    table.gm.play(StaticChallenge("Sam", "mental", 3))
    assert cues(table) == {"Jane": ("Retest or accept", False), "Sam": ("You are challenged", True)}
    assert JankenChallenge.cue_for(table.audience) == ""


def test_a_reveal_names_both_signs_and_the_winner_and_a_sealed_throw_has_no_moment():
    table = bid(table_of())
    table["Jane"].play(Throw("rock"))
    assert moment(table["Jane"]) is None
    table["John"].play(Throw("paper"))
    assert moment(table.audience) == ("reveal", "John wins the test", "Jane throws rock and John throws paper.")
    table["Jane"].play(Accept())
    assert moment(table.audience) == ("give", "John wins the challenge", "Jane does not retest. Jane loses Ja-a.")
    throw(bid(table := table_of()), "rock", "rock")
    assert moment(table.audience)[:2] == ("reveal", "The challenge is drawn")


@pytest.mark.parametrize(("john", "said"), [(3, ("push", "The overbid holds")), (4, ("fumble", "The overbid fails"))])
def test_an_overbids_moment(john, said):
    table = jane_loses(table_of(7, john))
    table["Jane"].play(Overbid())
    assert moment(table.audience)[:2] == said


def test_a_reveal_from_an_older_save_is_told_in_its_own_words():
    table = jane_loses(table_of())
    entry = replace(table.log[-1], lines=(Line("Jane throws rock and John throws paper: John wins the test."),))
    found = JankenChallenge.moment_of(entry, table.game)
    assert (found.headline, found.detail) == ("The throws are shown", entry.text)


def test_a_private_challenge_changes_nothing_on_a_bystanders_page_or_the_stage():
    table = jane_loses(larp(private=False))
    stage, sam = Stage(table.audience, [JankenChallenge]), Dashboard(JankenChallenge, table["Sam"])
    assert "John wins the test" in stage.control("result").html

    def shown():
        return (
            stage.control("heading").html,
            stage.scene.control("stage").html,
            stage.control("result").html + stage.control("recent").html,
            sam._cues.get_state(),
        )

    table.gm.play(ChangeRulings({"private": True}))
    before = shown()
    assert before[2] == "" and "Teller" in before[1] and "Ja-a" not in sent(stage.scene.control("stage"))
    table["Jane"].play(Accept())
    throw(bid(table), "scissors", "paper")
    assert shown() == before
    assert moment(table["John"]) == moment(table.gm) is not None


def test_the_stage_follows_the_newest_move_in_a_large_cast():
    table = Table(janken.Game(), [f"P{number}" for number in range(60)])
    board = Stage(table.audience, [JankenChallenge]).scene.control("stage")
    assert "and 30 more" in board.html
    for number in range(0, 26, 2):
        table[f"P{number}"].play(Challenge(f"P{number + 1}", "social", "Witty", f"Stakes {number}"))
    table["P3"].play(Bid("Earnest"))
    assert "Stakes 2”" in board.html and "Stakes 24" not in board.html and "And 2 more under way" in board.html


@pytest.mark.parametrize("private", [False, True])
def test_the_gm_acts_from_the_overview_and_comes_back(private):
    table = larp(private=private)
    table["Jane"].play(Challenge("John", "physical", "Ja-a"))
    table["Ann"].play(Challenge("Bo", "social", "Witty"))
    gm = JankenChallenge(table.gm)
    assert "Waiting for John and Bo" in gm._heading.html
    press(gm, "overview", "Act for John")
    assert "opens the seat of John" in table["John"].log[-1].text
    assert table["Sam"].log[-1].is_hidden == private
    table["Bo"].play(Relent())
    table.gm.play(Note("Supper."))
    tap(gm, "Jo-a", "Rock")
    assert gm.playing == "Teller" and "Act for Jane" in buttons(gm, "overview")


def test_a_shared_screen_goes_from_a_phones_move_to_its_own_players():
    table = larp()
    table.links.claim("John")
    table["Jane"].play(Challenge("John", "physical", "Ja-a"))
    screen = JankenChallenge(table)
    opened(screen, "All challenges")
    press(screen, "overview", "Act for John")
    tap(screen, "Jo-a", "Rock")
    assert screen.holder is None and "I am Jane" in buttons(screen) and "Jo-b" not in sent(screen)
