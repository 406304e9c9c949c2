"""The board as a part of someone's notebook: bare, from plain numbers, observed, and on paper."""

import pytest

from kit import BadInput, Table
from kit.games import plotlights
from kit.widgets import CardBoard
from tests.finding import on_screen
from tests.games.plotlights.finding import html, press


@pytest.mark.parametrize(
    "given", [{"target": 15, "modifier": 3}, {"target": 15}, {"target": 9, "modifier": -2, "roll": "save"}]
)
def test_plain_numbers_set_the_first_roll(given):
    board = CardBoard(**given, bare=True)
    assert board.chances == plotlights.odds(**given, cards=2)
    board.value = 0
    assert board.chances == plotlights.odds(**given)


def test_plain_numbers_are_checked_and_take_rules():
    for given, words in (({"target": "x"}, "The target"), ({"modifier": 1.5}, "The modifier"), ({"roll": "x"}, "save")):
        with pytest.raises(BadInput, match=words):
            CardBoard(**given)
    with pytest.raises(BadInput, match="target= sets up a practice table"):
        CardBoard(plotlights.sample(), target=3)
    assert CardBoard(target=12, game=plotlights.Game(show_odds=False)).chances is None


def test_a_bare_board_plays_outside_combat_and_through_the_foes_turn():
    table = Table(plotlights.Game(), ["Ines", "Omar", "Dana"], gm="Dana")
    board = CardBoard(table, bare=True)
    assert board.chances is None
    press(board, "callable", "Omar")
    assert board.playing == "Omar" and "a card each" not in html(board, "odds")
    board.control("roller").roll.click()
    assert board.last_move.outcome in ("success", "failure", "fumble") and board.chances is None
    table.gm.play(plotlights.StartCombat(("Ines", plotlights.FOES, "Omar")))
    assert board.playing == "Ines" and not on_screen(board, "callable")
    board.control("End turn").click()
    assert on_screen(board, "callable") and on_screen(board, "move on")
    board.control("move on").click()
    assert board.playing == "Omar"


def test_the_still_form_has_the_cards_and_the_odds():
    still = CardBoard(target=17, modifier=3)._repr_mimebundle_()["text/html"].rpartition("</style>")[2]
    assert "Omar" in still and "♠" in still and "40.0%" in still and "<button" not in still
    assert not any(label in still for label in ("call for a roll", "drag a card", "your own d20"))
