"""Cues, moments, and what the board puts first."""

import pytest

from kit.games import plotlights
from kit.games.plotlights import AskForCards, Call, EndTurn, Give, Roll, Spend, StartCombat
from kit.games.plotlights.rules.state import Terms
from kit.ui.lifetime import within
from kit.ui.moments import drawn
from kit.widgets import CardBoard
from tests.finding import on_screen
from tests.games.plotlights.finding import classes, html, press
from tests.games.plotlights.test_widgets import seated


def cues(table):
    seats = (table[key] for key in table.state.keys)
    return {seat.key: cue + "!" * CardBoard.interrupts(seat) for seat in seats if (cue := CardBoard.cue_for(seat))}


def test_each_seat_is_cued_only_while_it_has_a_move():
    table = seated()
    assert cues(table) == {}
    for seat, move, cued in (
        ("GM", StartCombat(("A", plotlights.FOES, "B", "C", "D")), {"A": "Your turn", "B": "Help A?", "D": "Help A?"}),
        ("B", Give("A"), {"A": "Your turn", "D": "Help A?"}),
        ("A", AskForCards(), {"A": "Your turn", "D": "A asks you!"}),
        ("A", Roll(), {"A": "End your turn"}),
        ("A", Call(roll="confirm"), {"A": "Roll to confirm"}),
        ("A", EndTurn(), {"GM": "The foes act"}),
        ("GM", Call("C", target=777, secret=True), {"C": "Make a save!", "B": "Help C?", "D": "Help C?"}),
    ):
        table[seat].play(move)
        assert cues(table) == cued


@pytest.mark.parametrize(
    ("seat", "move", "dice", "beat", "detail"),
    [
        ("A", Roll(2), 14, ("roll", "A succeeds", "good"), "A rolls 14 on a check at +0 against 15: a total of 15"),
        ("A", Roll(), 14, ("roll", "A fails", "bad"), "A rolls 14"),
        ("A", Roll(2), 1, ("fumble", "A fumbles", "bad"), "A rolls 1"),
        ("A", Roll(target="none"), 9, ("roll", "A rolls", ""), "A rolls 9"),
        ("A", Spend(), None, ("roll", "A adds +1", ""), "A uses J♥ and K♥"),
        ("B", Give("A"), None, ("give", "B gives 1 card", ""), "B gives J♠ to A."),
        ("B", Give("A", ("ks",)), None, ("give", "B gives 1 card", ""), "B gives K♠ to A."),
    ],
)
def test_moments(seat, move, dice, beat, detail):
    table = seated()
    assert CardBoard.moment_of(table["A"].play(Call()), table.game) is None
    table[seat].play(move, dice)
    moment = CardBoard.moment_of(table.audience.log[-1], table.game)
    assert moment[:3] == beat and moment.detail.startswith(detail)


def test_even_the_gms_own_moments_leave_out_a_secret_target():
    table = seated()
    table.gm.play(Call("A", target=777, secret=True))
    table["A"].play(Roll(2), 12)
    called, rolled = table.gm.log[-2:]
    assert CardBoard.moment_of(called, table.game) is None
    assert "777" in rolled.text and "777" not in drawn(CardBoard.moment_of(rolled, table.game), rolled)


def test_a_hit_can_be_confirmed_in_two_taps_and_a_miss_cannot():
    for face, offered in ((2, False), (20, True)):
        board = CardBoard()
        board.table["Ines"].play(Roll(), face)
        assert on_screen(board, "Confirm a critical") == offered
    board.control("Confirm a critical").click()
    board.control("roller").roll.click()
    assert board.table.state.last.terms == Terms("confirm", 15, 3) and not on_screen(board, "Confirm a critical")


def test_the_main_button_follows_what_is_being_chosen():
    def main():
        shown = within(board, shown_only=True)
        return [each.description for each in shown if "pk-primary" in getattr(each, "_dom_classes", ())]

    board = CardBoard()
    assert main() == ["Roll with 2 cards"]
    press(board, "table", "J♣")
    assert main() == ["Give J♣ to Ines"]
    board.control("give").click()
    board.control("Against").enter("secret")
    board.control("Secret target").enter("12")
    assert main() == ["Set the secret target"]


@pytest.mark.parametrize("show_odds", [True, False])
def test_a_choice_in_the_closed_fold_is_stated(show_odds):
    board = CardBoard(game=plotlights.Game(show_odds=show_odds))
    board.control("Dice").enter("advantage")
    assert "Ines: an attack with advantage" in html(board, "note", "odds")
    assert "pl-stated" not in classes(board)


@pytest.mark.parametrize(
    ("roll", "face", "headline"),
    [
        ("attack", 15, "A hits"),
        ("attack", 14, "A hits, thanks to the cards"),
        ("attack", 13, "A misses"),
        ("save", 15, "A escapes the worst"),
        ("check", 2, "A falls short"),
        ("check", 1, "A fumbles"),
    ],
)
def test_a_result_says_whose_it_is_and_what_it_means(roll, face, headline):
    table = seated()
    table["A"].play(Roll(2, roll), face)
    assert f"<h3>{headline}</h3>" in html(CardBoard(table["B"]), "result")


def test_a_result_keeps_its_place_until_its_player_moves_on():
    table = seated()
    table.gm.play(Call("A", others=("B",)))
    boards = [CardBoard(each) for each in (table["A"], table, table["B"])]

    def staying():
        return ["pl-past" not in classes(board) and "pk-tumble" in html(board, "result") for board in boards]

    table["A"].play(Roll())
    assert staying() == [True, True, False]
    table.gm.play(Call("C"))
    assert staying() == [True, False, False]
    table.gm.play(Call("A"))
    assert staying() == [False, False, False]
