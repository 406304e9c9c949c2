"""Undoing one move from among later ones, and a table's evenings."""

import random

import pytest
from msgspec.structs import replace

from kit import IllegalMove, Table, core, lab
from kit.files import log_csv, log_markdown
from kit.table import ChangeRulings, Note, StartEvening


class Add(core.Move, frozen=True):
    amount: int
    secret: bool = False


class Double(core.Move, frozen=True):
    pass


class State(core.State, frozen=True, kw_only=True):
    piles: list[tuple[str, int]] = []


class Piles(core.Game[State], frozen=True, kw_only=True):
    """The piles are a list in which places shift, so that a saved change cannot simply be run backwards."""

    name, title, state_type, move_types = "piles", "Piles", State, (Add, Double)

    def start(self, seats):
        return State(seats=seats)

    def play(self, state, seat, move, dice):
        if isinstance(move, Double):
            return core.Step(replace(state, piles=[(key, 2 * n) for key, n in state.piles]), (core.Line("Doubled."),))
        piles = dict(state.piles)
        piles[seat] = piles.get(seat, 0) + move.amount
        line = core.Line(f"{seat} adds {move.amount}.", to=(seat,) if move.secret else None)
        return core.Step(replace(state, piles=sorted(piles.items())), (line,), about=(seat,))

    def take_back(self, state, before, about):
        kept = [pile for pile in state.piles if pile[0] not in about]
        return replace(state, piles=sorted(kept + [pile for pile in before.piles if pile[0] in about]))


@pytest.fixture
def table():
    return Table(Piles(), ["A", "B", "C", "GM"], gm="GM")


def test_a_move_is_picked_out_and_the_rest_stay(table):
    table["A"].play(Add(1)), table["B"].play(Add(2)), table.gm.play(Note("Hush")), table["C"].play(Add(3))
    assert table["A"].undo(1).undoes == 1
    assert table.state.piles == [("B", 2), ("C", 3)]
    assert [table.undo().undoes for _ in range(3)] == [4, 3, 2]
    assert table.state.piles == [] and not table.standing


@pytest.mark.parametrize("later", [Add(5), Double(), ChangeRulings({"show_odds": False})])
def test_not_if_a_later_move_may_depend_on_it(table, later):
    table.gm.play(Add(1)), table.gm.play(later)
    with pytest.raises(IllegalMove, match="Move 2 may depend on move 1"):
        table.undo(1)


def test_refusals(table):
    table["A"].play(Add(1)), table["B"].play(Add(2)), table["A"].undo(1)
    for seat, number, reason in [
        ("A", 1, "already"),
        ("A", 3, "itself"),
        ("A", 2, "Only the GM"),
        ("GM", 0, "no move"),
    ]:
        with pytest.raises(IllegalMove, match=reason):
            table[seat].undo(number)


def test_undoing_a_private_move_is_private(table):
    table["A"].play(Add(1, secret=True)), table["B"].play(Add(2)), table["A"].undo(1)
    assert [entry.is_hidden for entry in table["C"].log] == [True, False, True]


@pytest.mark.parametrize("seed", range(20))
def test_the_state_is_always_what_the_standing_moves_give(table, seed):
    rng = random.Random(seed)
    for _ in range(60):
        try:
            if (luck := rng.random()) < 0.5:
                table[rng.choice("ABC")].play(Add(rng.randint(1, 9)) if luck > 0.03 else Double())
            else:
                table.undo(rng.randint(max(1, len(table.log) - 6), len(table.log) + 1) if luck < 0.9 else None)
        except IllegalMove:
            continue
        again = Table(Piles(), table.seats)
        for turn in table.history():
            again[turn.entry.seat].play(turn.move)
            assert table.game.play(turn.before, turn.entry.seat, turn.move, None).state == turn.after
        assert again.state == table.state


def test_the_log_recap_and_report_show_one_evening(table):
    table["A"].play(Add(1)), table.gm.play(StartEvening("The keep")), table["B"].play(Add(2))
    table.gm.play(StartEvening()), table.undo(), table["B"].play(Add(3))
    first, second = table["A"].log.evenings()
    assert (first.moves, second) == (range(1, 2), ("Evening 2: The keep", range(2, 7)))
    for text in (log_markdown(table, evening=2), log_csv(table, evening=2)):
        assert "B adds 2" in text and "B adds 3" in text and "A adds" not in text
    assert lab.report(table, evening=1).spotlight["A"] == 1
    assert lab.report(table, evening=2).spotlight["B"] == 1
    with pytest.raises(core.BadInput, match="evening"):
        log_csv(table, evening=3)
