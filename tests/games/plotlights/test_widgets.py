import random
import re

import ipywidgets
import pytest

from kit import Table
from kit.games import plotlights
from kit.games.plotlights.widgets import CardBoard
from kit.table import ChangeRulings, Join, Leave
from kit.ui import is_shown
from tests.conformance.suite import NAMES, some_legal_move
from tests.conformance.test_plotlights import Meddling


def offered(board):
    return set(re.findall(r'data-drag="([^"]+)"', board.board.html))


def faces(board, key):
    return [card.face for card in board.table.state.hand(key)]


def test_only_legal_gifts_are_offered():
    table = plotlights.sample()
    assert offered(CardBoard(table)) == {"J♠", "K♠", "J♣", "K♣"}
    assert offered(CardBoard(table["Lu"])) == {"J♣", "K♣"}
    assert offered(CardBoard(table["Tam"])) == offered(CardBoard(table.audience)) == set()


def test_a_gift_on_one_screen_leaves_the_roller_their_controls():
    board = CardBoard()
    board.target.value = 17
    board.board.drop("J♣", "Ines")
    assert (board.playing, board.target.value, faces(board, "Lu")) == ("Ines", 17, ["K♣"])
    assert board.table.log[-1].seat == "Lu"
    assert "One more card, from Omar, makes it 45.0%" in board.odds.html


def test_tapping_cards_says_what_they_would_buy():
    board = CardBoard()
    assert "one each from Omar and Lu makes it 55.0%" in board.odds.html
    board.board.pick("card J♣")
    assert "stays at 50.0%" in board.hint.html
    board.board.pick("card K♣")
    assert "odd number" in board.hint.html
    assert not is_shown(board.give[0])
    board.board.pick("card J♣")
    board.give[0].click()
    board.give[0].click()
    assert faces(board, "Lu") == ["J♣"]


def test_a_phone_cannot_move_anothers_cards():
    board = CardBoard(plotlights.sample()["Tam"])
    board.board.drop("J♣", "Ines")
    assert (board.message, len(faces(board, "Lu"))) == ("Those cards are not yours.", 2)


def test_value_is_the_number_of_cards_and_an_odd_one_is_warned_of():
    board, slider = CardBoard(), ipywidgets.IntSlider()
    ipywidgets.link((board, "value"), (slider, "value"))
    assert (slider.value, board.note.html) == (2, "")
    slider.value = 1
    assert "spent for nothing" in board.note.html
    assert board.roller.roll.description == "Roll with 1 card, wasting one"


def test_a_fumble_on_real_dice_and_a_face_that_no_d20_has():
    board = CardBoard()
    board.roller.faces.value = "21"
    board.roller.use.click()
    assert "cannot show 21" in board.message
    board.roller.faces.value = "1"
    board.roller.use.click()
    assert "Fumble: a natural 1" in board.result.html


def test_confirming_a_critical_takes_no_cards():
    board = CardBoard()
    board.kind.value = "confirm"
    assert (board.value, board.modifier.value, is_shown(board.cards)) == (0, 3, False)
    assert "never help damage" in board.note.html
    assert offered(board) == set()


def test_a_wild_target_gets_a_sentence():
    board = CardBoard()
    board.target.value = 5000
    assert "The target must be a whole number" in board.note.html
    board.roller.roll.click()
    assert "The target must be a whole number" in board.message


def test_a_save_interrupts_the_turn_and_hands_it_back():
    board = CardBoard()
    board.callable.pick("Tam")
    assert (board.playing, board.kind.value) == ("Tam", "save")
    board.roller.roll.click()
    assert (board.playing, board.kind.value, board.modifier.value) == ("Ines", "attack", 3)


def test_the_gm_taps_out_an_initiative_order():
    board = CardBoard(Table(plotlights.Game(), ["A", "B", "C"]))
    board.combat.is_open = True
    for key in ("C", plotlights.FOES):
        board.combat.content.names.pick(key)
    board.combat.content.start.click()
    assert (board.table.state.order, board.playing) == (("C", plotlights.FOES, "A", "B"), "C")
    assert not board.combat.is_open


def test_without_odds_no_figure_is_sent():
    table = plotlights.sample()
    table.gm.play(ChangeRulings({"show_odds": False}))
    board = CardBoard(table)
    board.board.pick("card J♣")
    assert "%" not in board.odds.html + board.hint.html


@pytest.mark.parametrize("seed", range(3))
def test_every_screen_draws_every_state(seed):
    rng = random.Random(seed)
    table = Table(
        Meddling(spend=("any", "all")[seed % 2], returned_cards="barred"), NAMES[:5], gm=NAMES[0] if seed else None
    )
    boards = [CardBoard(each) for each in (table, table.gm, table.audience, table["<b>Al</b>"])]
    boards[0].combat.is_open = boards[0].economy.is_open = boards[0].suits.is_open = True
    for turn in range(50):
        change = {20: Join("Gus"), 30: Leave("Zoë")}.get(turn)
        seat, move = (table.gm, change) if change and not table.gm.check(change) else some_legal_move(table, rng)
        seat.play(move)
        for board in boards:
            assert board.board.html.count("data-key") == (0 if table.state.collected else len(table.state.cards))
            assert "<b>Al</b>" not in board.board.html + board.odds.html + board.result.html
