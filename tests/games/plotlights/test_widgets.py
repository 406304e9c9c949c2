import random
import re

import ipywidgets
import pytest

from kit import Table
from kit.games import plotlights
from kit.games.plotlights.rules.state import Terms
from kit.games.plotlights.widgets import CardBoard
from kit.table import ChangeRulings, Join, Leave
from kit.ui.component import agree
from tests.conformance.suite import NAMES, some_legal_move
from tests.finding import on_screen, opened
from tests.games.plotlights.finding import html, press
from tests.games.plotlights.house_rules import Heroic, Thrifty
from tests.games.plotlights.test_conformance import Meddling


def offered(board):
    return set(re.findall(r'data-drag="([^"]+)"', html(board, "table")))


def faces(board, key):
    return [card.face for card in board.table.state.hand(key)]


def test_only_legal_gifts_are_offered():
    table = plotlights.sample()
    assert offered(CardBoard(table)) == {"J♠", "K♠", "J♣", "K♣"}
    assert offered(CardBoard(table["Lu"])) == {"J♣", "K♣"}
    assert offered(CardBoard(table["Tam"])) == offered(CardBoard(table.audience)) == set()


def test_a_gift_on_one_screen_leaves_the_roller_their_controls():
    board = CardBoard()
    board.control("AC or DC").enter(17)
    board.control("table").drop("J♣", "Ines")
    assert (board.playing, board.control("AC or DC").value, faces(board, "Lu")) == ("Ines", 17, ["K♣"])
    assert board.table.log[-1].seat == "Lu"
    assert "45.0% with one more card, from Omar" in html(board, "odds")


def test_tapping_cards_says_what_they_would_buy():
    board = CardBoard()
    assert "55.0% with a card each from Omar and Lu" in html(board, "odds")
    press(board, "table", "J♣")
    assert "stays at 50.0%" in html(board, "hint")
    press(board, "table", "K♣")
    assert "odd number" in html(board, "hint")
    assert not on_screen(board, "give")
    press(board, "table", "J♣")
    board.control("give").click()
    board.control("give").click()
    assert faces(board, "Lu") == ["J♣"]


def test_a_phone_cannot_move_anothers_cards():
    board = CardBoard(plotlights.sample()["Tam"])
    board.control("table").drop("J♣", "Ines")
    assert (board.message, len(faces(board, "Lu"))) == ("Those cards are not yours.", 2)


def test_value_is_the_number_of_cards_and_an_odd_one_is_warned_of():
    board, slider = CardBoard(), ipywidgets.IntSlider()
    ipywidgets.link((board, "value"), (slider, "value"))
    assert (slider.value, html(board, "note")) == (2, "")
    slider.value = 1
    assert "spent for nothing" in html(board, "note")
    assert board.control("roller").roll.description == "Roll with 1 card, wasting one"


def test_a_fumble_on_real_dice_and_a_face_that_no_d20_has():
    board = CardBoard()
    board.control("roller").faces.value = "21"
    board.control("roller").use.click()
    assert "cannot show 21" in board.message
    board.control("roller").faces.value = "1"
    board.control("roller").use.click()
    assert "Fumble: a natural 1" in html(board, "result")


def test_confirming_a_critical_takes_no_cards():
    board = CardBoard()
    board.control("Roll").enter("confirm")
    assert (board.value, board.control("Modifier").value, on_screen(board, "Cards to use")) == (0, 3, False)
    assert "never help damage" in html(board, "note")
    assert offered(board) == set()


def test_a_wild_target_gets_a_sentence():
    board = CardBoard()
    board.control("AC or DC").enter(5000)
    assert "The target must be a whole number" in html(board, "note")
    board.control("roller").roll.click()
    assert "The target must be a whole number" in board.message


def test_a_save_interrupts_the_turn_and_hands_it_back():
    board = CardBoard()
    press(board, "callable", "Tam")
    assert (board.playing, board.control("Roll").value) == ("Tam", "save")
    board.control("roller").roll.click()
    assert (board.playing, board.control("Roll").value, board.control("Modifier").value) == ("Ines", "attack", 3)


def test_the_gm_taps_out_an_initiative_order():
    board = CardBoard(Table(plotlights.Game(), ["A", "B", "C"]))
    board.control("combat").is_open = True
    for key in ("C", plotlights.FOES):
        board.control("Tap the names in initiative order").pick(key)
    board.control("Start combat").click()
    assert (board.table.state.order, board.playing) == (("C", plotlights.FOES, "A", "B"), "C")
    assert not board.control("combat").is_open


def test_without_odds_no_figure_is_sent():
    table = plotlights.sample()
    table.gm.play(ChangeRulings({"show_odds": False}))
    board = CardBoard(table)
    press(board, "table", "J♣")
    assert "%" not in html(board, "odds", "hint")


@pytest.mark.parametrize("seed", range(3))
def test_every_screen_draws_every_state(seed):
    rng = random.Random(seed)
    table = Table(
        Meddling(spend=("any", "all")[seed % 2], returned_cards="barred"), NAMES[:5], gm=NAMES[0] if seed else None
    )
    boards = [CardBoard(each) for each in (table, table.gm, table.audience, table["<b>Al</b>"])]
    boards[0].control("combat").is_open = boards[0].control("economy").is_open = boards[0].control("suits").is_open = (
        True
    )
    for turn in range(50):
        change = {20: Join("Gus"), 30: Leave("Zoë")}.get(turn)
        seat, move = (table.gm, change) if change and not table.gm.check(change) else some_legal_move(table, rng)
        seat.play(move)
        for board in boards:
            assert html(board, "table").count("data-key") == (0 if table.state.collected else len(table.state.cards))
            assert "<b>Al</b>" not in html(board, "table", "odds", "result")


def seated(game=None):
    return Table(game or plotlights.Game(), ["A", "B", "C", "D", "GM"], gm="GM")


def called(table):
    return {key: (roll.terms.roll, roll.terms.target, roll.terms.modifier) for key, roll in table.state.rolls.items()}


def test_the_gms_target_arrives_and_the_players_modifier_stays():
    table = seated()
    gm, phone = CardBoard(table.gm), CardBoard(table["A"])
    press(gm, "callable", "A")
    phone.control("Modifier").enter(4)
    gm.control("Roll").enter("save")
    gm.control("AC or DC").enter(18)
    gm.control("tell").click()
    phone.control("roller").roll.click()
    assert table.state.last.terms == Terms("save", 18, 4)
    press(gm, "callable", "A")
    assert (phone.control("Roll").value, phone.control("Modifier").value, phone._form.is_edited) == ("check", 0, False)


def test_a_gift_leaves_a_choice_of_no_cards_unless_it_must_be_used():
    table = plotlights.sample()
    phone = CardBoard(table["Ines"])
    phone.control("Cards to use").enter(0)
    table["Lu"].play(plotlights.Give("Ines"))
    assert phone.control("roller").roll.description == "Roll with no cards"

    phone = CardBoard(table["Tam"])
    phone.control("call").click()
    phone.control("Cards to use").enter(0)
    table["Omar"].play(plotlights.Give("Tam"))
    assert "“None” can no longer be chosen" in phone.message


@pytest.mark.parametrize(("together", "targets"), [(True, [18, 18, 18]), (False, [15, 18, 15])])
def test_the_gm_sets_one_target_for_all_who_were_called(together, targets):
    table = seated()
    table["A"].play(plotlights.Call(modifier=2))
    gm = CardBoard(table.gm)
    press(gm, "callable", "B")
    gm.control("AC or DC").enter(18)
    press(gm, "callable", "C")
    assert gm.control("together").description == "Same target for A and C"
    gm.control("together").enter(together)
    gm.control("tell").click()
    assert list(called(table).values()) == [("check", *each) for each in zip(targets, (2, 0, 0), strict=True)]


def test_on_one_screen_a_typed_target_lasts_for_all_who_were_called_and_a_modifier_for_one():
    table = seated()
    board = CardBoard(table)
    for key in "ABC":
        press(board, "callable", key)
    board.control("AC or DC").enter(18)
    board.control("Modifier").enter(5)
    rolled = []
    for _ in "ABC":
        board.control("roller").roll.click()
        rolled.append((table.state.last.terms.target, table.state.last.terms.modifier))
    assert rolled == [(18, 5), (18, 0), (18, 0)]


def test_an_attack_is_as_it_was_left_after_a_save_and_after_a_reload():
    table = plotlights.sample()
    board = CardBoard(table)
    board.control("AC or DC").enter(17)
    board.control("Cards to use").enter(0)
    table.gm.play(plotlights.Call("Tam"))
    board.control("roller").roll.click()
    press(board, "table", "J♣")
    again = CardBoard(table)
    again._kept_drafts.restore(board._kept_drafts.packed())
    for each in (board, again):
        assert (each.playing, each.control("AC or DC").value, each.value) == ("Ines", 17, 0)
        assert each.control("give").description == "Give J♣ to Ines"


def test_cards_tapped_for_one_roll_are_not_offered_to_the_next():
    table = seated()
    table.gm.play(plotlights.StartCombat(("A", "C", "B", "D")))
    phone = CardBoard(table["B"])
    press(phone, "table", faces(phone, "B")[0])
    table.gm.play(plotlights.EndTurn())
    assert "can no longer be given" in phone.message and not on_screen(phone, "give")


@pytest.mark.parametrize(
    ("fold", "tool", "loss"),
    [
        ("economy", "Collect the cards", "1 card"),
        ("economy", "Redeal", "1 card"),
        ("combat", "End combat", "Ines had yet to roll"),
    ],
)
def test_the_gm_is_told_what_would_be_lost(fold, tool, loss):
    board = CardBoard()
    board.control("table").drop("J♣", "Ines")
    moves = len(board.table.log)
    opened(board, fold)
    board.control(tool).click()
    assert loss in board.message and len(board.table.log) == moves
    agree(board)
    assert len(board.table.log) == moves + 1


def test_the_words_follow_the_rules():
    assert "uses all that are face up" in " ".join(plotlights.Game(spend="all").how_to_play())
    assert "spent before" in " ".join(plotlights.Game(returned_cards="barred").how_to_play())
    assert "must use it" not in " ".join(Thrifty().how_to_play())
    table = seated(Heroic())
    table["A"].play(plotlights.Call(roll="save"))
    table["B"].play(plotlights.Give("A"))
    assert table["A"].check(plotlights.Call(roll="check")) == "Cards never help damage or a check."
    table["A"].play(plotlights.Call(roll="confirm"))
    table["A"].play(plotlights.Roll(3), 2)
    said = " ".join((*table.game.how_to_play(), *(line.rule for entry in table.log for line in entry.lines)))
    assert not re.search("half a point|natural|critical", said)


def test_a_gift_by_button_or_by_seat_is_not_warned_of_as_lost():
    board = CardBoard()
    press(board, "table", "J♣")
    board.control("give").click()
    assert (board.message, board.table.log[-1].seat) == ("", "Lu")
    press(board, "table", "J♠")
    press(board, "table", "Give here")
    assert (board.message, board.table.log[-1].seat) == ("", "Omar")


def test_one_screen_picks_a_suit_for_whoever_is_named():
    board = CardBoard(seated())
    board.control("suits").is_open = True
    board.control("For").enter("C")
    board.control("Suit or series").enter("Q")
    board.control("Take these cards").click()
    assert (board.table.state.picks, board.control("suits").is_open) == ({"C": "Q"}, False)


def test_a_fold_that_closes_after_its_move_leaves_the_warning_about_tapped_cards():
    board = CardBoard()
    press(board, "table", "J♣")
    opened(board, "combat")
    board.control("End combat").click()
    agree(board)
    assert (board.message, board.control("combat").is_open) == ("J♣ can no longer be given for that roll.", False)
