"""What every game's component promises."""

import random
import subprocess
import sys

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

import kit.widgets
from kit import BadInput, Table
from kit.games import janken, quiver, tqb
from kit.table import Note
from kit.ui import Board, Button
from kit.widgets import Dashboard, JankenChallenge, RewardSequencer
from tests.conformance.suite import NAMES, some_legal_move

FIVE = ["DicePoolBuilder", "RewardSequencer", "CardBoard", "UpkeepBidSlider", "JankenChallenge"]


@pytest.fixture(params=[*FIVE, "CharacterSheet", "CombatTracker", "QuiverCamp"])
def kind(request):
    return getattr(kit.widgets, request.param)


def within(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child)


def test_it_works_with_no_arguments_and_two_do_not_interfere(kind):
    one, two = kind(), kind()
    ipywidgets.HBox([one, two])
    drawn = [board.html for board in within(two) if isinstance(board, Board)]
    assert "Practice" in drawn[0]
    seat, move = some_legal_move(one.table, random.Random(0))
    entry = seat.play(move)
    assert any(f">{entry.number}<" in board.html for board in within(one) if isinstance(board, Board))
    assert [board.html for board in within(two) if isinstance(board, Board)] == drawn


def test_wrong_arguments_get_a_sentence(kind):
    with pytest.raises(TypeError, match="did you mean “value”"):
        kind(vlaue=1)
    with pytest.raises(BadInput, match="takes a Table"):
        kind("friday.table")
    with pytest.raises(BadInput, match=" plays "):
        kind(janken.sample() if kind is RewardSequencer else tqb.sample())


def test_closing_frees_every_widget(kind):
    kind().close()
    before = len(_instances)
    kind().close()
    assert len(_instances) == before


@pytest.mark.parametrize("name", FIVE)
@pytest.mark.long
def test_over_500_moves_names_stay_text_and_no_widgets_pile_up(name):
    kind, rng = getattr(kit.widgets, name), random.Random(1)
    table = Table(kind.game_type(), NAMES[:5], seed=1)
    panel = kind(table)
    for turn in range(500):
        seat, move = some_legal_move(table, rng)
        seat.play(move)
        if turn == 100:
            live = len(_instances)
        assert not any("<b>Al</b>" in board.html for board in within(panel) if isinstance(board, Board))
    assert len(_instances) == live


def test_any_button_at_any_time_is_played_or_refused_but_never_crashes(kind):
    panel, rng = kind(), random.Random(2)
    for _ in range(150):
        rng.choice([each for each in within(panel) if isinstance(each, Button)]).click()
        assert "went wrong" not in panel.message
        if rng.random() < 0.3:
            seat, move = some_legal_move(panel.table, rng)
            seat.play(move)


def test_value_links_both_ways_and_a_wrong_one_changes_nothing():
    panel, slider = RewardSequencer(), ipywidgets.IntSlider(3)
    ipywidgets.link((slider, "value"), (panel, "value"))
    panel.control("Announce").click()
    slider.value = 7
    assert panel.control("Reward").description == "Reward 7"
    panel.control("Dice").more.click()
    assert slider.value == 8
    alone = RewardSequencer(value=4)
    with pytest.raises(BadInput, match="whole number"):
        alone.value = "many"
    assert alone.value == 4


def test_an_exception_in_a_callback_is_shown_and_fails_the_tests(callback_errors):
    panel = RewardSequencer()
    panel.button("Crash", lambda: 1 / 0).click()
    assert panel.message.startswith("There is a mistake in test_panels.py, line ")
    panel.button("Crash", panel.guard).click()
    assert "went wrong in the kit" in panel.message
    assert isinstance(callback_errors[0], ZeroDivisionError)
    callback_errors.clear()


def test_a_players_panel_cannot_turn_to_another_seat():
    panel = RewardSequencer(tqb.sample()["Betty"])
    with pytest.raises(BadInput, match="cannot play that seat"):
        panel.playing = "Alex"


def test_the_gm_looking_at_a_phones_secrets_is_logged_and_a_taken_seat_closes():
    table = Table(janken.Game(), ["Jane", "John"])
    panel = JankenChallenge(table, playing="John")
    table.links.claim("John")
    panel.refresh()
    assert (panel.playing != "John", len(table.log)) == (True, 0)
    panel.playing = "John"
    assert "opens the seat of John" in table.audience.log[-1].text


def test_the_log_is_paged():
    panel = RewardSequencer()
    for number in range(40):
        panel.table.gm.play(Note(f"Note {number}."))
    for pick in "all", "older":
        panel._log.pick(pick)
    assert "Moves 11 to 25 of 40" in panel._log.html
    assert panel._log.html.count("Note ") == 15


def test_every_page_turns_to_a_fight_when_it_starts():
    table = Table(quiver.Game(), ["Alex", "Betty"])
    tabs = {
        "Roll": kit.widgets.DicePoolBuilder,
        "Sheet": kit.widgets.CharacterSheet,
        "Fight": kit.widgets.CombatTracker,
    }
    pages = [Dashboard(tabs, seat) for seat in (table["Alex"], table.audience, table["Betty"])]
    assert pages[0].tabs.value == "Sheet"
    pages[2].tabs.value = "How to play"
    table.gm.play(quiver.ReadyParty())
    table.gm.play(quiver.StartFight((quiver.Adversary(6, 1, 6),)))
    assert [page.tabs.value for page in pages] == ["Fight", "Fight", "How to play"]


def test_a_served_page_without_a_link_has_no_table(monkeypatch):
    monkeypatch.setenv("PLAYKIT_SERVED", "http://127.0.0.1:1")
    page = Dashboard(RewardSequencer)
    assert (page.table, page.message) == (None, "This page needs a link from the host.")


def test_rules_and_odds_load_no_widgets_and_widgets_load_no_plotly():
    script = """
import sys, kit.widgets
from kit.games import janken, plotlights, quiver, tqb, upkeep
tqb.odds(11)._repr_html_()
print(sorted({"ipywidgets", "plotly", "numpy"} & set(sys.modules)))
kit.widgets.UpkeepBidSlider()
print(sorted({"ipywidgets", "plotly"} & set(sys.modules)))
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert said.splitlines() == ["[]", "['ipywidgets']"]
