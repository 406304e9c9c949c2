"""The first scene, the terms, and results that stay in view."""

import re

import pytest

from kit import Table
from kit.games import janken
from kit.games.janken import Accept, CallOff, NameFlaw, StaticChallenge, Throw
from kit.games.janken.examples import SCENE
from kit.pages.coach import Coach
from kit.widgets import Dashboard, JankenChallenge
from tests.finding import on_screen, opened
from tests.games.janken.house_rules import Dogged, Margin, OwnPlay
from tests.games.janken.scenes import bid, jane_loses, table_of, throw
from tests.games.janken.test_rooms import EVERYTHING, larp
from tests.games.janken.test_widget import buttons, press, sent, tap


def followed(game, seed, others=False):
    """The coach at its end, and all that it said. With `others`, the last control on show is the one tapped."""
    coach, said = Coach(SCENE, game, {"Play": JankenChallenge}, print, seed=seed), []
    while True:
        said.append(re.search('pk-says"[^>]*>(.*?)<', coach.control("coach").html)[1])
        if coach.is_over:
            return coach, said
        step, panel = coach.control("pointer").step, coach.panel
        board = "opponents" if step["at"] == 0 else "prompt"
        named = [label for name in (step["tap"], *step["shown"]) for label in buttons(panel, board) if name in label]
        assert named[0].startswith(step["tap"]) and len(said) < 9
        press(panel, board, named[-1 if others else 0])
        assert not panel.message
        if step["at"] == 0:
            coach.control("pointer")._handle_custom_msg({"at": 0}, [])


@pytest.mark.parametrize(
    "game",
    [janken.Game(), janken.Game(retests="each", private=True, **EVERYTHING), Margin(), Dogged(), OwnPlay()],
    ids=["plain", "everything", "margin", "dogged", "own play"],
)
def test_the_coach_follows_every_throw_to_an_ending_that_is_true(game):
    outcomes = set()
    for seed in range(8):
        coach, said = followed(game, seed, others=seed % 2 == 0)
        contest = coach.table.state.latest("Isolde")
        outcomes.add(contest.outcome("Isolde"))
        assert len(set(said)) == len(said)
        assert ("The letter is yours" in said[-1]) == (contest.winner == "Isolde")
        assert all(trait in said[-1] for traits in contest.lost.values() for trait in traits)
        coach.close()
    assert outcomes == {"win", "lose"}


def test_a_seed_settles_the_scene():
    assert followed(janken.Game(), 3)[1] == followed(janken.Game(), 3)[1]


def test_a_practice_table_opens_in_its_first_players_hands():
    for widget in (JankenChallenge(), Dashboard(JankenChallenge).tabs.built["Play"]):
        assert widget.holder == "Jane" and "Brutal" in buttons(widget)
        press(widget, "opponents", "John")
        tap(widget, "Brutal")
        assert buttons(widget) == ["I am John"]


def test_a_saved_table_keeps_its_curtain_whatever_its_title(tmp_path):
    table = Table(janken.Game(), ["Jane", janken.COMPUTER], title="Practice table", path=tmp_path / "a.table")
    assert JankenChallenge(table).holder is None


def test_playing_on_from_the_scene_needs_no_curtain():
    widget = JankenChallenge(followed(janken.Game(), 0)[0].table)
    assert widget.holder == "Isolde" and not on_screen(widget, "Hide my sheet")
    assert "tell us" in widget.control("stage").html


def test_the_terms_follow_the_rulings():
    usual = janken.Game().terms()
    assert "double" in usual["Overbid"] and "higher count" in usual["Test"] and "Bonus trait" not in usual
    assert {"Bonus trait", "Negative trait"} <= janken.Game(**EVERYTHING).terms().keys()
    assert "once each" in janken.Game(retests="each").terms()["Retest"]
    assert all("house rule" in Margin().terms()[term] for term in ("Test", "Overbid"))
    assert "Cancel" not in Dogged().terms() and "no retest" in Dogged().terms()["Ability"]


def test_a_word_on_a_button_is_in_the_text_beside_it():
    def text(table):
        return re.sub("<button.*?</button>", "", JankenChallenge(table["Jane"]).control("prompt").html)

    assert "Or win outright or relent." in text(bid(table_of()))
    assert "Or overbid." in text(jane_loses(table_of()))


def test_a_result_says_what_it_means_and_is_good_or_bad_only_for_its_sides():
    def shown(seat):
        return JankenChallenge(seat).control("stage").html

    table = jane_loses(table_of())
    assert "tell us" not in shown(table["John"])
    table["Jane"].play(Accept())
    for seat, tones in ((table["John"], ["good"]), (table["Jane"], ["bad"]), (table.audience, []), (table, [])):
        assert "John, tell us how." in shown(seat) and re.findall("jk-(good|bad)", shown(seat)) == tones
    throw(bid(table := table_of()), "rock", "rock")
    assert "Nobody gets their way." in shown(table["Jane"])
    table.gm.play(StaticChallenge("Jane", "physical", 3))
    table["Jane"].play(janken.Relent())
    assert "Jane, tell us what goes wrong." in shown(table["Jane"])
    bid(table).gm.play(CallOff("Jane"))
    assert "jk-meaning" not in shown(table["Jane"])


def second_to_throw(**rulings):
    table = bid(larp(**rulings))
    table["Jane"].play(Throw("rock"))
    widget = JankenChallenge(table)
    tap(widget, "I am John")
    return widget


def test_a_private_reveal_stays_on_one_screen_until_the_device_is_passed():
    widget = second_to_throw()
    tap(widget, "Paper")
    assert widget.holder == "John" and "John won the test" in widget.control("stage").html
    assert not on_screen(widget, "Hide my sheet")
    tap(widget, "Pass the device to Jane")
    assert not re.search("won the test|Jo-", sent(widget))
    tap(widget, "I am Jane", "Accept, lose Ja-a", "Show the challenge to both sides")
    assert "John wins" in widget.control("stage").html and "Ja-e" not in sent(widget)


@pytest.mark.parametrize(("sign", "called"), [("Paper", "Jane"), ("Scissors", "John")])
def test_a_private_reveal_can_be_shown_to_both_sides_without_a_sheet(sign, called):
    widget = second_to_throw()
    tap(widget, sign, "Show the challenge to both sides")
    assert "won the test" in widget.control("stage").html and "Jo-e" not in sent(widget)
    assert f"I am {called}" == buttons(widget)[0]


def test_whoever_names_a_flaw_in_private_sees_that_it_was_right():
    table = table_of(janken.Character("Jane", ("Quick", "Wiry"), negative=("Clumsy",)), private=True, **EVERYTHING)
    bid(table)["Jane"].play(Throw("rock"))
    widget = JankenChallenge(table)
    tap(widget, "I am John")
    table["John"].play(NameFlaw("Clumsy"))
    assert "Jane is Clumsy" in widget.control("stage").html
    tap(widget, "Pass the device to Jane", "I am Jane", "Wiry", "I am John")


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("screen", ["own phone", "curtain down", "Teller", "Sam"])
def test_a_static_challenge_is_confirmed_and_calls_its_player(screen, private):
    table = larp(private=private)
    widget = JankenChallenge(table.gm if screen == "own phone" else table)
    tap(widget, *[f"I am {screen}"] * (screen in table.state.keys))
    opened(widget, "Set a static challenge")
    widget.control("Who is tested").enter("Ann")
    widget.control("Set the challenge").click()
    assert widget.message == "The challenge is set, and Ann is called to bid."
    assert widget.playing == "Teller" if screen == "own phone" else buttons(widget) == ["I am Ann"]
