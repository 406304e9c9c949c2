"""In a game with secrets, a roll goes only to those whom the rule names."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from kit import Table, core, lab, testing
from kit.core import Line, Step
from kit.files import log_csv, log_json, log_markdown
from kit.pages.cues import Cues
from kit.ui import Panel
from kit.widgets import MoveLog


class Shake(core.Move, frozen=True):
    pass


class Cups(core.State, frozen=True, kw_only=True):
    hands: dict[str, tuple[int, ...]] = {}


class Liars(core.Game[Cups], frozen=True, kw_only=True):
    name, title, state_type, move_types, has_secrets = "liars", "Liar's Dice", Cups, (Shake,), True

    def start(self, seats):
        return Cups(seats=seats)

    def moves(self, state, seat):
        return [Shake()]

    def view(self, state, seat):
        return replace(state, hands={key: hand if key == seat else () for key, hand in state.hands.items()})

    def roll(self, dice, seat):
        return dice.pool(5, to=(seat,))

    def told(self, name, pool):
        return (Line(f"{name} shakes."),), f"total {pool.total()}"

    def play(self, state, seat, move, dice):
        pool = self.roll(dice, seat)
        return Step(replace(state, hands=state.hands | {seat: pool.shown}), *self.told(state.name(seat), pool))


class NamesNobody(Liars, frozen=True):
    def roll(self, dice, seat):
        return dice.pool(5)


class ToAll(Liars, frozen=True):
    def roll(self, dice, seat):
        return dice.pool(5, to=None)


class Narrates(Liars, frozen=True):
    def told(self, name, pool):
        return (Line(f"{name} shakes {pool.shown}."),), None


def all_that_is_told(seat):
    cues = Cues()
    cues.catch_up(seat, Panel)
    exports = log_csv(seat), log_json(seat), log_markdown(seat), repr(lab.report(seat)), repr(seat.log.records())
    return " ".join([*exports, repr(list(seat.log)), MoveLog(seat)._log.html, json.dumps(cues.moment)])


@pytest.mark.parametrize("game", [Liars, NamesNobody])
def test_what_others_are_told_is_the_same_whatever_was_rolled(game, monkeypatch):
    monkeypatch.setattr("kit.table.table._time", lambda: "2026-01-01T20:00:00+00:00")
    told = set()
    for faces in "4 5 5 3 2", "1 1 1 1 1":
        table = Table(game(), ["Ann", "Bo", "Cy"], gm="Cy")
        played = table["Ann"].play(Shake(), faces)
        told.add(tuple(map(all_that_is_told, (table["Bo"], table.gm, table.audience))))
        assert played == table["Ann"].log[0]
    assert len(told) == 1 and "Ann shakes." in told.pop()[0]
    assert (played.faces, played.outcome) == (((1,) * 5, "total 5") if game is Liars else ((), None))
    assert (table.log[0].faces, table.log[0].outcome, played.chances) == ((1,) * 5, "total 5", {})


def test_a_roll_for_everyone_is_seen_with_its_outcome():
    table = Table(ToAll(), ["Ann", "Bo"])
    table["Ann"].play(Shake(), "4 5 5 3 2")
    assert (table.audience.log[0].faces, table.audience.log[0].outcome) == ((4, 5, 5, 3, 2), "total 19")


@pytest.mark.parametrize(("game", "leaks"), [(Liars, False), (NamesNobody, False), (ToAll, True), (Narrates, True)])
def test_conformance_fails_a_game_whose_log_leaks(game, leaks):
    suite = type("Suite", (testing.Conformance,), {"game": game, "moves": 5})()
    if not leaks:
        return suite.test_the_log_tells_no_more_than_the_view(0)
    with pytest.raises(AssertionError, match="what their view hides"):
        suite.test_the_log_tells_no_more_than_the_view(0)


@pytest.mark.parametrize("saved", ["format-1", "format-2"])
def test_a_saved_class_shows_the_dice_that_it_showed(saved, tmp_path):
    table = Table.open(shutil.copy(Path(__file__).parents[1] / "saves" / saved / "classroom.table", tmp_path))
    assert any(entry.dice for entry in table.log)
    assert [entry.dice for entry in table.audience.log] == [entry.dice for entry in table.log]
