"""A table has one set of rules at a time, and old rolls keep the chances that they had."""

from fractions import Fraction

import pytest

from kit import IllegalMove, SaveError, Table, lab
from kit.table.rules_code import digest

RULES = """
from msgspec.structs import replace
from kit import core

WINNING = {6}

def wins(faces):
    return bool(WINNING & set(faces))

class Throw(core.Move, frozen=True):
    dice: int = 1

class State(core.State, frozen=True, kw_only=True):
    throws: int = 0

class Game(core.Game[State], frozen=True, kw_only=True):
    name, title, state_type, move_types = "sixes", "Sixes", State, (Throw,)

    def start(self, seats):
        return State(seats=seats)

    def play(self, state, seat, move, dice):
        outcome = "success" if wins(dice.pool(move.dice).shown) else "failure"
        return core.Step(replace(state, throws=state.throws + 1), (core.Line(outcome),), outcome)
"""


def rules(old="", new=""):
    names = {"__name__": "__main__"}
    exec(RULES.replace(old, new), names)
    return names["Game"], names["Throw"]


@pytest.fixture
def played(tmp_path):
    game, throw = rules()
    table = Table(game(), ["Ann", "Bo"], path=tmp_path / "sixes.table")
    table["Ann"].play(throw(), [1])
    return table, throw


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("", "", True),
        ("def wins(faces):", '# A comment.\n\n\ndef wins(faces):\n    """And a docstring."""', True),
        ("WINNING = {6}", "WINNING = {6}\nunused = 3", True),
        ("{6}", "{5, 6}", False),
        ("bool(WINNING", "not (WINNING", False),
        ("+ 1", "+ 2", False),
        ("dice: int = 1", "dice: int = 2", False),
    ],
)
def test_an_edit_is_whatever_can_change_how_the_rules_behave(old, new, same):
    assert (digest(rules(old, new)[0]) == digest(rules()[0])) == same


def test_whoever_still_has_the_old_rules_is_refused_and_the_log_tells_of_the_edit(played):
    table, throw = played
    game, new_throw = rules("{6}", "{4, 5, 6}")
    edited = Table.open(table.path, game=game)
    assert edited["Bo"].play(new_throw(), [4]).outcome == "success"
    with pytest.raises(IllegalMove, match="rules have been edited"):
        table["Ann"].play(throw(), [4])
    assert [entry.text for entry in table.log] == [
        "failure",
        "The rules have been edited, and play goes on by the new ones.",
        "success",
    ]
    assert [edited.undo().undoes for _ in range(2)] == [3, 1]
    assert len(Table.open(table.path, game=game).log) == 5


def test_the_report_weighs_each_roll_by_its_own_rule_or_not_at_all(played):
    table, throw = played
    table["Bo"].play(throw(5), [1] * 5)  # Too many rolls to count while the table waits.
    assert lab.report(table).luck["Bo"].expected == 1 - Fraction(5, 6) ** 5
    game, new_throw = rules("{6}", "{2, 3, 4, 5, 6}")
    edited = Table.open(table.path, game=game)
    for expected in Fraction(1, 6), Fraction(1):
        report = lab.report(edited)
        assert ({name: luck.expected for name, luck in report.luck.items()}) == {"Ann": expected}
        assert "leaves out 1 roll" in report.sections["Luck"].about
        edited["Ann"].play(new_throw(), [1])


def test_a_new_field_with_no_default_is_named(played):
    with pytest.raises(SaveError, match="without the field stress: give that field a default"):
        Table.open(played[0].path, game=rules("throws: int = 0", "throws: int = 0\n    stress: int")[0])
