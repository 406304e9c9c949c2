"""Figures at a table are those of the real seat and the real rules, and never tell a secret target."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from kit import IllegalMove, lab
from kit.core import Line, explore
from kit.games import plotlights
from kit.games.plotlights import Call, Give, Roll
from kit.games.plotlights.report import Reader
from kit.table import Seat
from kit.widgets import CardBoard
from tests.finding import on_screen
from tests.games.plotlights.finding import html, press
from tests.games.plotlights.house_rules import Favoured, Heroic
from tests.games.plotlights.test_own_d20 import drawn
from tests.games.plotlights.test_widgets import seated


def called(game):
    table = seated(game)
    table["A"].play(plotlights.Pick("hearts"))
    table.gm.play(Call("B", "check", 15))
    return table


def changing(change):
    class Changed(plotlights.Game, frozen=True, kw_only=True):
        name = "plotlights-changed"

        def play(self, state, seat, move, dice):
            return change(move, dice, lambda: plotlights.Game.play(self, state, seat, move, dice))

    return Changed()


def test_a_house_rule_about_the_seat_and_its_hand_is_counted_from_the_table():
    table = called(Favoured())
    board = CardBoard(table["B"])
    assert board.chances["success"] == Fraction(10, 20) == CardBoard(table.audience).chances["success"]
    assert "55.0% with one more card, from A." in html(board, "odds")
    giver = CardBoard(table["A"])
    press(giver, "table", "K♥")
    assert "50.0% rises to 55.0%" in html(giver, "hint")
    table["A"].play(Give("B"))
    table["B"].play(Roll(2), 10)
    report = lab.report(table)
    assert report.luck["B"].expected == Fraction(11, 20)
    assert "Rolls saved" not in report.sections["What the cards bought"].headings


def refuses_cards(move, dice, usual):
    if isinstance(move, Roll) and move.cards:
        raise IllegalMove("No cards today.")
    return usual()


def gambles_on_gifts(move, dice, usual):
    if isinstance(move, Give):
        dice.roll(6)
    return usual()


@pytest.mark.parametrize(
    ("change", "said", "success"),
    [
        (refuses_cards, "No cards today.", None),
        (gambles_on_gifts, "the dice decide what a gift buys", Fraction(7, 20)),
        (lambda move, dice, usual: replace(usual(), outcome="critical"), "not critical", None),
    ],
)
def test_a_figure_that_cannot_be_counted_gives_way_to_a_sentence(change, said, success):
    board = CardBoard(called(changing(change))["B"])
    board.value = 2
    assert said in html(board, "odds") and (board.chances and board.chances["success"]) == success


@pytest.mark.parametrize("game", [plotlights.Game(), Heroic()])
@pytest.mark.parametrize("edge", ["none", "advantage", "disadvantage"])
@pytest.mark.parametrize("target", [14, "none"])
def test_the_quick_count_is_that_of_play(game, edge, target):
    state, move = seated(game).state, Roll(2, "save", target, 1, edge)
    assert game.outcome_odds(state, "A", move) == explore(lambda dice: game.play(state, "A", move, dice).outcome)


def test_a_roll_keeps_its_chance_when_the_rule_is_edited(monkeypatch):
    table = called(plotlights.Game())
    table["B"].play(Roll(2), 14)
    monkeypatch.setattr(plotlights.Game, "bonus", lambda self, cards: 5 * cards)
    reader = Reader(None)
    reader.rules_since = len(table.log)
    for turn in table.history():
        reader.take(turn)
    assert (reader.luck()["B"].expected, reader.unjudged) == (Fraction(7, 20), 1)


@pytest.mark.parametrize(
    "game", [plotlights.Game(), changing(lambda move, dice, usual: replace(usual(), lines=(Line("Done."),)))]
)
def test_no_chance_is_kept_with_a_roll_against_a_secret(game):
    table = seated(game)
    table.gm.play(Call("A", "check", 12, secret=True))
    table["A"].play(Roll(), 15)
    assert (table["A"].log[-1].outcome, table.log[-1].chances, lab.report(table.gm).luck) == ("success", {}, {})


@pytest.mark.parametrize("shared", [False, True])
def test_the_gm_calls_a_roll_secretly_in_one_move(shared):
    table = seated()
    board = CardBoard(table if shared else table.gm)
    board.control("secretly").is_open = True
    names = board.control("Tap all who roll")
    assert not on_screen(board, "callable")
    for step, refusal in ((lambda: None, "Tap who rolls"), (lambda: [*map(names.pick, "AC")], "Type the secret")):
        step()
        board.control("Call it secretly").click()
        assert refusal in board.message
    board.control("Kind of roll").enter("save")
    board.control("Secret AC or DC").enter("777")
    assert "777" not in board._still() + board._kept_drafts.packed()
    board.control("Call it secretly").click()
    terms = {key: (roll.terms.roll, roll.terms.target, roll.terms.secret) for key, roll in table.state.rolls.items()}
    assert (len(table.log), terms) == (1, dict.fromkeys("AC", ("save", 777, True)))
    assert not table["A"].log.records() and CardBoard.cue_for(table["A"]) == "Make a save"
    assert ("777" in str(drawn(board)), board.control("secretly").is_open) == (not shared, False)


def test_a_drawing_reads_the_view_once(monkeypatch):
    board = CardBoard(seated(), playing="GM")
    board.control("combat").is_open = board.control("secretly").is_open = board.control("economy").is_open = True
    read, view = [], Seat.view.fget
    monkeypatch.setattr(Seat, "view", property(lambda seat: read.append(seat.key) or view(seat)))
    board.refresh()
    assert read == ["GM"]
