"""Bots in seats at a live table."""

import pytest

from kit import BadInput, Table, lab
from kit.bots.company import Company
from kit.files import log_csv
from kit.games import tqb
from kit.table import Seat
from kit.widgets import RewardSequencer, WithBots


@pytest.fixture
def table(tmp_path):
    table = Table(tqb.Game(), ["Alex", "Betty", "Charles"], gm="Charles", path=tmp_path / "friday.table")
    table["Alex"].play(tqb.Announce("I leap"))
    return table


def test_a_bots_move_is_marked_and_its_seat_is_saved(table):
    lab.company(table, ["Betty"], "generous")
    again = Table.open(table.path)
    assert again.bots == {"Betty": "generous"}
    assert [Company(again).step() for _ in range(2)] == [True, False]
    assert table.log.records()[-1]["bot"] and "[played by a bot]" in str(table.log[-1]) and "a bot" in log_csv(table)


def test_two_pages_that_choose_at_once_make_one_move(table, monkeypatch):
    first, other = lab.company(table, ["Betty", "Charles"]), Table.open(table.path)
    choice, before = first._choice(), len(table.log)
    monkeypatch.setattr(first, "_choice", lambda: Company(other).step() and choice)
    assert not first.step()
    assert len(table.log) == before + 1


def test_a_bot_leaves_when_its_player_moves(table):
    lab.company(table, ["Betty"])
    Seat(table, "Betty", link=table.links.claim("Betty")).play(tqb.Pass())
    assert table.bots == {}


def test_a_screen_never_turns_to_a_bots_seat_even_the_gms():
    practice = WithBots(RewardSequencer)
    table, mine = practice.table, practice.seat.value
    assert set(table.bots) == set(table.state.keys) - {mine}
    table[mine].play(tqb.Announce("I leap"))
    while Company(table).step():
        assert practice.panel.playing == mine
    assert table.waiting == (mine,) or not table.state.pools[mine]
    practice.seat.value = ""
    assert table.bots == {}


@pytest.mark.parametrize(("seats", "policy"), [("Betty", None), (["Bety"], None), (["Betty"], "kind")])
def test_bad_input(table, seats, policy):
    with pytest.raises(BadInput):
        lab.company(table, seats, policy)
    assert len(table.log) == 1
