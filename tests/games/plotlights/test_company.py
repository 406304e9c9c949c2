import random

import pytest

from kit import Table, lab
from kit.games import plotlights
from kit.games.plotlights import AskForCards, Call, EndTurn, KeepCards, StartCombat, WaitForGM
from kit.games.plotlights.bots import SESSION
from kit.widgets import CardBoard
from tests.finding import on_screen
from tests.games.plotlights.finding import press
from tests.games.plotlights.test_widgets import seated


def rest(company):
    assert any(not company.step() for _ in range(150)), "the bots never leave room for the person"


@pytest.mark.parametrize("policy", SESSION.policies)
@pytest.mark.parametrize("person", ["A", "B", "C", "D", "GM"])
def test_bots_always_come_back_to_the_one_person(policy, person):
    table, rng = seated(plotlights.Game(d20="table" if person == "B" else "kit")), random.Random(person)
    company = lab.company(table, [key for key in table.state.keys if key != person], policy)
    for _ in range(15):
        rest(company)
        assert person in table.waiting
        table[person].play(rng.choice(table[person].moves))
    rest(company)
    for turn in table.history():
        if turn.entry.bot and turn.entry.kind in ("EndTurn", "EndCombat"):
            assert turn.before.turn != person or turn.before.waits_for_gm, "a bot ended the person's turn"
        assert not (turn.entry.bot and turn.entry.dice and person == "B")


def test_a_bot_waits_for_a_persons_gift_or_refusal():
    table = seated()
    company, phone = lab.company(table, ["A", "C", "D"], "generous"), CardBoard(table["B"])
    table.gm.play(Call("A"))
    rest(company)
    assert (table.waiting, list(table.state.rolls["A"].gifts)) == (("B",), ["D"])
    assert table["A"].check(AskForCards()) and table["C"].check(KeepCards("A"))
    press(phone, "keep", "Give nothing to A")
    rest(company)
    assert (table.state.last.cards, on_screen(phone, "keep")) == (2, False)


def test_a_ring_of_bots_leaves_each_new_round_to_the_gm():
    table = seated()
    company, board = lab.company(table, list("ABCD")), CardBoard(table, bare=True)
    table.gm.play(StartCombat())
    assert table["A"].check(WaitForGM()) and table["B"].check(WaitForGM())
    rest(company)
    assert (table.state.round, table.waiting, on_screen(board, "move on")) == (1, ("GM",), True)
    table.gm.play(EndTurn())
    rest(company)
    assert table.state.round == 2


def test_with_no_gm_in_a_seat_a_bot_follows_a_persons_roll_with_one_of_its_own():
    table = Table(plotlights.Game(), ["A", "B", "C"])
    company = lab.company(table, ["A", "B"], "selfish")
    table["C"].play(Call())
    table["C"].play(plotlights.Roll())
    rest(company)
    assert list(table.state.rolls) == ["A"]
