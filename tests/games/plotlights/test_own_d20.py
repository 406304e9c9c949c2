"""Beside a game that is played elsewhere: spending with no roll, no target, secret targets and advantage."""

import random
from fractions import Fraction

import icepool
import msgspec
import pytest

from kit import BadInput, IllegalMove, lab
from kit.files import log_csv, log_json, log_markdown
from kit.files.printing import printable
from kit.games import plotlights
from kit.games.plotlights import Call, Give, Roll, Spend, StartCombat
from kit.table import MakeGM
from kit.ui.lifetime import within
from kit.widgets import CardBoard
from tests.conformance.suite import some_legal_move
from tests.finding import on_screen, opened
from tests.games.plotlights.finding import buttons_in, html, press
from tests.games.plotlights.house_rules import Heroic
from tests.games.plotlights.test_widgets import seated


def statuses(table, key):
    return sorted(card.status for card in table.state.hand(key))


def test_spending_uses_cards_as_a_roll_does_and_rolls_nothing():
    table = seated()
    entry = table["A"].play(Spend(2))
    assert ("for +1 on a check" in entry.text, entry.dice, statuses(table, "A")) == (True, (), ["passable"] * 2)
    table["A"].undo()
    table.gm.play(StartCombat())
    table.gm.play(Call("C"))
    table["B"].play(Give("C"))
    assert "must use" in table["C"].check(Spend(0))
    assert "never help damage" in table["A"].check(Spend(2, "confirm"))
    assert "2 cards to use" in table["A"].check(Spend(4))
    assert table["D"].check(Spend(0)) and table.gm.check(Spend()) and table["A"].check(Spend(-1))
    table["C"].play(Spend(2))
    assert (statuses(table, "C"), list(table.state.rolls)) == (["ready", "spent", "spent"], ["A"])
    bought = lab.report(table).sections
    assert ["C", 2, 0] in bought["What the cards bought"].rows and bought["Who gave to whom"].rows == [["B", "C", 1]]


@pytest.mark.parametrize("d20", ["kit", "table"])
def test_spending_is_one_tap_even_with_no_roll_called(d20):
    board = CardBoard(seated(plotlights.Game(d20=d20))["A"])
    assert buttons_in(board, "spend") == ["Spend 2 cards: +1"]
    press(board, "spend", "Spend 2 cards: +1")
    assert "Add +1" in html(board, "result") and not on_screen(board, "spend")


def test_an_odd_card_is_offered_only_when_it_cannot_be_kept():
    table = seated(plotlights.Game(d20="table", spend="all"))
    board = CardBoard(table["A"])
    board.control("call").click()
    assert table.log[-1].text == "A is about to make a check."
    assert buttons_in(board, "spend") == ["Spend 2 cards: +1", "Spend no cards"]
    table["B"].play(Give("A"))
    assert buttons_in(board, "spend") == ["Spend 3 cards: +1, wasting one"]
    assert (
        not any(on_screen(board, name) for name in ("Roll", "Cards to use", "roller", "odds")) and board.chances is None
    )


@pytest.mark.parametrize(
    ("game", "face", "outcome"),
    [
        (plotlights.Game(), 1, "fumble"),
        (plotlights.Game(), 2, None),
        (plotlights.Game(), 20, None),
        (Heroic(), 2, "fumble"),
        (Heroic(), 3, None),
    ],
)
def test_no_target_gives_a_total_and_only_a_fumble_for_a_verdict(game, face, outcome):
    table = seated(game)
    assert table["A"].play(Roll(0, "attack", "none", 3), face).outcome == outcome
    assert table.state.last.total == face + 3
    assert table["B"].play(Roll(0, "attack"), 9).text == "B rolls 9 on an attack at +0: a total of 9."
    assert "Luck" not in lab.report(table).sections


def test_no_target_and_advantage_from_the_form():
    board = CardBoard()
    opened(board, "Advantage and target options")
    board.control("Dice").enter("advantage")
    assert board.chances == plotlights.odds(15, 3, 2, edge="advantage")
    board.control("Against").enter("none")
    assert board.chances is None and not on_screen(board, "AC or DC")
    board, before = CardBoard(board.table), board
    board._kept_drafts.restore(before._kept_drafts.packed())
    board.control("roller").faces.value = "1 12"
    board.control("roller").use.click()
    assert "A total of 16" in html(board, "result") and "d20 showing 1" in html(board, "result")
    board.control("End turn").click()
    assert (board.control("Against").value, board.control("Dice").value, on_screen(board, "tell")) == (
        "none",
        "none",
        False,
    )


@pytest.mark.parametrize(("edge", "kept"), [("advantage", icepool.highest), ("disadvantage", icepool.lowest)])
def test_odds_with_an_edge_agree_with_icepool(edge, kept):
    die = kept(icepool.d20, icepool.d20)
    for target in range(0, 30, 3):
        odds = plotlights.odds(target, 3, 4, edge=edge)
        assert odds["success"] == (die.map({1: -99, 20: 99}) + 5 >= target).probability(True)
        assert odds["fumble"] == die.probability(1) and eval(odds.code) == odds
    assert plotlights.worth(15, 3, 2, more=2, edge=edge) == die.probability(10)
    assert CardBoard(target=15, edge=edge).chances == plotlights.odds(15, 0, 2, edge=edge)


def test_luck_is_weighed_with_the_edge():
    table = seated()
    table["A"].play(Roll(0, "check", 11, 0, "disadvantage"), [20, 1])
    assert (table.log[-1].outcome, lab.report(table).luck["A"].expected) == ("fumble", Fraction(1, 4))


@pytest.mark.parametrize(
    ("seat", "move", "words"),
    [
        ("A", Call(target=12, secret=True), "Only the GM"),
        ("GM", Call("A", secret=True), "Give the number"),
        ("GM", Call("A", target="none", secret=True), "Give the number"),
        ("A", Roll(target="high"), "must be a whole number"),
        ("A", Roll(edge="advantge"), "did you mean “advantage”"),
    ],
)
def test_bad_terms(seat, move, words):
    with pytest.raises(IllegalMove, match=words):
        seated()[seat].play(move)


def test_odds_need_a_target():
    with pytest.raises(BadInput, match="whole number"):
        plotlights.odds("none")


def drawn(board):
    """All that a board has sent to its page, hidden controls too."""
    names = ("html", "value", "description", "tooltip", "placeholder", "options", "_dom_classes")
    return [[getattr(each, name, None) for name in names] for each in within(board)], board.chances


def known_to_players(table, boards):
    readers = (table["A"], table.audience)
    files = (make(seat) for seat in readers for make in (log_csv, log_json, log_markdown))
    return (
        [(msgspec.json.encode(seat.view), seat.moves, seat.log.records()) for seat in readers],
        [*files, printable(table["A"])],
        [repr(lab.report(source)) for source in (*readers, table, table.gm)],
        [drawn(board) for board in boards],
        table._repr_html_(),
    )


@pytest.mark.parametrize("targets", [(-900, -901), (12, 13)])
def test_two_tables_that_differ_only_in_a_secret_target_look_the_same_to_players(targets, monkeypatch):
    monkeypatch.setattr("kit.table.table._time", lambda: "2025-01-01T20:00:00+00:00")
    seen = []
    for target in targets:
        table = seated()
        boards = [CardBoard(each) for each in (table["A"], table["B"], table.audience, table)]
        boards[-1].playing = "GM"
        seen.append([])
        for seat, move, dice in (
            ("GM", StartCombat(), None),
            ("GM", Call("A", target=target, secret=True), None),
            ("B", Give("A"), None),
            ("A", Roll(2), 20),
            ("A", plotlights.EndTurn(), None),
            ("GM", Call("A", "save", target, others=("C",), secret=True), None),
            ("A", Call(modifier=2, edge="advantage"), None),
            ("A", Roll(), (3, 4)),
        ):
            table[seat].play(move, dice)
            seen[-1].append(known_to_players(table, boards))
        seen[-1] += [board._still() for board in (boards[-1], CardBoard(table.gm))]
        assert table.gm.view.rolls["B"].terms.target == table.gm.view.rolls["C"].terms.target == target
        assert f"The secret target was {target}." in log_csv(table.gm)
    assert seen[0] == seen[1]


def test_a_natural_20_does_not_tell_whether_the_total_met_a_secret_target():
    told = set()
    for target in (5, 25):
        table = seated()
        table.gm.play(Call("A", "attack", target, secret=True))
        told.add((table["A"].play(Roll(), 20).text, html(CardBoard(table["A"]), "result")))
    assert len(told) == 1


@pytest.mark.parametrize("seed", range(4))
def test_a_secret_target_stays_out_of_random_play(seed):
    table, rng = seated(), random.Random(seed)
    for _ in range(80):
        seat, move = some_legal_move(table, rng)
        for key in table.state.rolls:
            if rng.random() < 0.3 and not table.gm.check(secret := Call(key, target=777, secret=True)):
                seat, move = table.gm, secret
        seat.play(move)
        assert b"777" not in msgspec.json.encode(table["A"].view)
    assert "777" in log_csv(table) and "777" not in log_csv(table["A"])


@pytest.mark.parametrize("shared", [True, False])
def test_the_gm_sets_a_secret_target_and_only_their_own_link_shows_it_again(shared):
    table = seated()
    board = CardBoard(table if shared else table.gm)
    for key in "AB":
        press(board, "callable", key)
    board.control("Against").enter("secret")
    assert "Type the secret target" in html(board, "note")
    board.control("Secret target").enter("77x")
    board.control("tell").click()
    assert "whole number" in board.message
    board.control("Secret target").enter("777")
    if shared:
        board.control("roller").roll.click()
        assert board.message == "Set the secret target first."
    assert "777" not in board._still() + board._kept_drafts.packed()
    board.control("tell").click()
    assert [(roll.terms.target, roll.terms.secret) for roll in table.state.rolls.values()] == [(777, True)] * 2
    assert ("777" in str(drawn(board)), board.chances is None, on_screen(board, "tell")) == (not shared, shared, False)

    phone = CardBoard(table["A"])
    phone.control("Modifier").enter(4)
    phone.control("roller").roll.click()
    assert (table.state.last.terms.target, table.state.last.terms.modifier) == (777, 4)
    table.gm.play(MakeGM("D"))
    assert table["GM"].view.rolls["B"].terms.target is None


def test_only_its_own_player_is_told_to_add_a_bonus_and_only_until_their_next_roll():
    table = seated(plotlights.Game(d20="table"))
    own, *others = (CardBoard(each) for each in (table["A"], table["B"], table.gm, table.audience, table))
    table["A"].play(Spend(2))
    table.gm.play(Call("C"))
    assert "<h3>Add +1" in html(own, "result")
    table.gm.play(Call("A"))
    assert all("<h3>A adds +1" in html(board, "result") for board in (own, *others))


@pytest.mark.parametrize(
    ("game", "call"),
    [
        (plotlights.Game(), Call("A", target=12, secret=True)),
        (plotlights.Game(), Call("A", target="none")),
        (plotlights.Game(show_odds=False), Call("A", target=99)),
    ],
)
def test_with_no_odds_the_main_button_uses_the_fewest_cards_for_the_best_bonus(game, call):
    table = seated(game)
    table.gm.play(StartCombat())
    table.gm.play(call)
    board = CardBoard(table["A"])
    for giver, cards in (("B", 2), ("D", 4)):
        table[giver].play(Give("A"))
        assert board.control("roller").roll.description == f"Roll with {cards} cards"


def test_with_ones_own_d20_the_main_button_has_the_best_bonus():
    table = plotlights.sample(plotlights.Game(d20="table"))
    for giver in ("Omar", "Lu"):
        table[giver].play(Give("Ines"))
    spend = html(CardBoard(table["Ines"]), "spend")
    assert spend.count("pk-primary") == 1 and spend.index("Spend 2") < spend.index("pk-primary")
