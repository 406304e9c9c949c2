"""Undoing a move on one sheet from among later moves."""

import random

import pytest
from msgspec.structs import replace

from kit import IllegalMove, Table
from kit.core import TypedDice
from kit.games import quiver as q
from kit.games.quiver.widgets import CharacterSheet, QuiverLists
from kit.table import Join, Undo
from kit.testing import NAMES, candidates
from kit.ui.component import agree
from tests.games.quiver.party import TROLL, create, names, party, sheet
from tests.games.quiver.test_conformance import EveryMove

SALT = q.AddLists(q.Lists(words=("Salt",)))


@pytest.fixture
def table():
    return party(create(), create("Bo"), create("Cy"))


def test_a_slip_is_taken_back_while_others_play_on(table):
    before = sheet(table)
    slip = table["A"].play(q.Gain("Torch"))
    table["B"].play(q.Gain("Torch")), table["B"].play(q.Give("Rope", "C")), table["C"].play(q.Action())
    table["B"].play(q.Bond("C", "We met.")), table.gm.play(Join("D")), table["D"].play(q.ReadyMade())
    others = {key: sheet(table, key) for key in "BCD"}
    table["A"].undo(slip.number)
    assert table.state.characters == {"A": before, **others} and table.state.bonds and table.state.rolls


@pytest.mark.parametrize(
    ("slip", "who", "later"),
    [
        (q.Drop("Rope"), "B", q.Give("Torch", "A")),
        (q.Drop("Rope"), "A", q.Reaction()),
        (q.Drop("Rope"), "GM", q.Harm(2, "A")),
        (q.Drop("Rope"), "GM", q.StartFight([TROLL])),
        (q.Give("Rope", "B"), "B", q.Drop("Rope")),
        (q.Describe(name="Al"), "B", q.Describe(name="Wren")),
        (q.Gain("Torch"), "GM", q.RemoveEntry("items", "Torch")),
    ],
)
def test_not_once_something_depends_on_it(table, slip, who, later):
    number = table["A"].play(slip).number
    table[who].play(later)
    with pytest.raises(IllegalMove, match=f"Move {number + 1} may depend"):
        table["A"].undo(number)


def test_a_house_rule_that_sees_the_whole_table_is_undone_only_in_order():
    class Crowded(q.Game):
        def pool(self, state, seat, move):
            return super().pool(state, seat, replace(move, banes=sum(it.full for it in state.characters.values())))

    class Named(q.Game):
        def play(self, state, seat, move, dice):
            step = super().play(state, seat, move, dice)
            return replace(step, state=replace(step.state, group=f"Friends of {seat}"))

    for game in (Crowded(), Named()):
        table = party(create(), create("Bo"), game=game)
        number = table["A"].play(q.Drop("Rope")).number
        table["B"].play(q.Reaction())
        assert "may depend" in table["A"].check(Undo(number))


@pytest.mark.parametrize("seed", range(12))
def test_the_state_is_always_what_the_standing_moves_give(seed):
    rng = random.Random(seed)
    table = Table(EveryMove(), NAMES[:5], gm=NAMES[0], seed=seed)
    start, picked_out, moves = table.state, 0, {}
    for _ in range(110):
        if rng.random() < 0.3:
            number = rng.randint(max(1, len(table.log) - 8), len(table.log) + 1)
            if table.gm.check(Undo(number)):
                continue
            picked_out += number != table.standing
            table.undo(number)
            state = start
            for entry in table.log:
                if not (entry.undone or entry.undoes):
                    faces = TypedDice([face for roll in entry.dice for face in roll.shown])
                    state = table.game.play(state, entry.seat, moves[entry.number], faces).state
            assert state == table.state
        elif table.state.fight:
            moves[table.gm.play(q.EndFight()).number] = q.EndFight()
        else:
            options = candidates(table)
            weights = {type(move): rng.random() for _, move in options}
            options.sort(key=lambda option: (weights[type(option[1])], rng.random()))
            seat, move = next(option for option in options if not option[0].check(option[1]))
            moves[seat.play(move).number] = move
    assert picked_out


def test_the_undo_button_takes_back_the_sheet_or_the_lists_on_screen(table):
    own, gms, lists = CharacterSheet(table["A"]), CharacterSheet(table, playing="B"), QuiverLists(table)
    table.gm.play(SALT)
    for key in "ABC":
        table[key].play(q.Drop("Rope"))
    for panel in (own, gms, lists):
        panel._log.press_undo()
        assert panel.message.startswith("This takes back move")  # It is not the newest.
        agree(panel)
    assert ["Rope" in names(sheet(table, key).things) for key in "ABC"] == [True, True, False]
    assert not table.state.own_lists.words


def test_the_gms_undo_button_is_never_stuck_behind_a_later_move(table):
    panel = CharacterSheet(table, playing="A")
    table["A"].play(q.Drop("Rope")), table["A"].play(q.Retire())
    panel._log.press_undo()
    assert sheet(table).name == "Wren"
