"""What a control shows is what is played, and a draft is its player's until they play it."""

import json

import numpy as np
import plotly.graph_objects as go
import pytest

from kit import BadInput, Table
from kit.core import listed
from kit.games import tqb
from kit.table import Join, Leave, Note
from kit.ui import Chart, Fold, MoveButton, Number, Panel, Picks, Select, Stepper, Text, reset
from kit.ui.component import agree
from kit.widgets import Lab, RewardSequencer


class Notes(Panel):
    """Writes whatever its controls hold in the log."""

    game_type, title, picks_seat = tqb.Game, "Notes", False

    def build(self):
        self.number, self.stepper, self.whom, self.some = Number("Purse"), Stepper("Dice"), Select("To"), Picks("With")
        self.fold = Fold("More", lambda: Text("Why"))
        controls = (self.number, self.stepper, self.whom, self.some)
        self.loss = None
        self.write = MoveButton(
            self, "Write", lambda: Note(repr([each.value for each in controls])), warn=lambda: self.loss
        )
        return (*controls, self.fold, self.write)

    def draw(self, view):
        self.whom.offer(view.keys)
        self.some.offer((key, key) for key in view.keys)
        self.stepper.limit(0, 2 * len(view.keys))
        self.write.offer(f"Write {self.number.value}")


@pytest.fixture
def notes():
    return Notes(Table(tqb.Game(), ["Alex", "Betty", "Charles"]).gm)


def reloaded(before, after):
    after.guard(after._kept_drafts.restore)(before._kept_drafts.packed())
    return after


@pytest.mark.parametrize("text", ["250.75", "1e3", "", "two", "1 2", "9" * 5000])
def test_a_number_that_is_not_whole_stays_on_screen_and_is_never_played(notes, text):
    notes.number.set_state({"value": "250"})
    notes.number.set_state({"value": text})
    notes.refresh()
    notes.write.click()
    assert notes.message.startswith("Purse must be a whole number")
    assert (len(notes.table.log), notes.number.get_state()["value"], notes.write.tooltip) == (0, text, notes.message)
    notes.number.set_state({"value": "-3"})
    notes.write.click()
    assert notes.table.log[-1].text == "[-3, 0, 'Alex', ()]"


def test_a_stepper_refuses_what_is_out_of_range_until_it_is_moved(notes):
    notes.stepper.typed.set_state({"value": "7"})
    notes.write.click()
    assert notes.message == "Dice must be a whole number from 0 to 6, not “7”."
    notes.stepper.more.click()
    assert notes.stepper.typed.get_state()["value"] == "1"
    notes.stepper.slider.set_state({"value": 4})
    assert (notes.stepper.value, notes.stepper.typed.get_state()["value"], notes.stepper.entered) == (4, "4", True)
    notes.stepper.typed.set_state({"value": "7"})
    notes.table.gm.play(Join("Dee"))
    assert (notes.stepper.slider.value, notes.stepper.refusal) == (7, "")


def test_a_draft_that_another_move_takes_away_is_said_and_a_tap_made_before_is_refused(notes):
    notes.whom.enter("Charles")
    notes.stepper.enter(6)
    notes.table.gm.play(Note("Nothing changes."))
    assert (notes.whom.value, notes.whom.entered, notes.message) == ("Charles", True, "")
    notes._gate._received(None, {"seen": 1, "time": None}, None)
    notes.table.gm.play(Leave("Charles"))
    assert "Dice can no longer be 6 and “Charles” can no longer be chosen" in notes.message
    notes.write.click()
    assert (len(notes.table.log), notes.message.endswith("Nothing was played.")) == (2, True)


def test_prefill_leaves_an_entry_and_reset_forgets_it(notes):
    notes.number.prefill(5)
    notes.number.enter(6)
    notes.number.prefill(7)
    assert notes.number.value == 6
    reset(notes)
    notes.number.prefill(8)
    assert notes.number.value == 8


def test_drafts_outlast_a_reload_even_in_a_closed_fold(notes):
    notes.number.enter("2.5")
    notes.stepper.more.click()
    notes.whom.enter("Charles")
    notes.some.pick("Betty")
    notes.fold.heading.click()
    notes.fold.content.enter("Because")
    notes.fold.heading.click()
    again = reloaded(notes, Notes(notes.table.gm))
    assert again._kept_drafts.packed() == notes._kept_drafts.packed()
    assert (again.fold.content.value, again.whom.value, again.some.value) == ("Because", "Charles", ("Betty",))

    notes.close()
    kept = again._kept_drafts.packed()
    again.table.gm.play(Leave("Charles"))
    again.guard(again._kept_drafts.restore)(kept)
    assert again.message == "What you had chosen is no longer possible, so choose again: To."


@pytest.mark.parametrize("kept", ["", "[1]", '["Alex", 5]', json.dumps(["Alex", {"/Purse#1": [], "/With#1": [[]]}])])
def test_nonsense_from_the_browser_restores_nothing(notes, kept):
    notes.guard(notes._kept_drafts.restore)(kept)
    assert notes._kept_drafts.packed() == ""


def test_a_loss_is_agreed_to_first_and_again_if_it_has_grown(notes):
    notes.loss = "One guess will be lost."
    notes.write.click()
    assert (notes.message, len(notes.table.log)) == (notes.loss, 0)
    notes.loss = "Two guesses will be lost."
    agree(notes)
    assert (notes.message, len(notes.table.log)) == (notes.loss, 0)
    agree(notes)
    assert (notes.message, len(notes.table.log)) == ("", 1)


def test_undo_asks_before_it_takes_back_another_phones_move():
    table = Table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
    panel = RewardSequencer(table["Betty"])
    table["Alex"].play(tqb.Announce())
    panel._log.press_undo()
    assert panel.message == "This takes back move 1, by Alex. Alex announces an action."
    agree(panel)
    assert table.log[0].undone


def test_a_fold_that_cannot_be_built_says_why_and_stays_shut():
    def build():
        raise BadInput("Not yet.")

    fold = Fold("More", build)
    fold.heading.click()
    assert (fold.is_open, "Not yet." in fold.children[1].children[0].html) == (False, True)


def test_the_lab_shows_no_figures_under_a_wrong_number_and_keeps_its_rulings_and_trials():
    lab = Lab()
    lab.control("dice").enter("2.7")
    assert (lab.results, "not “2.7”" in lab.control("words").html) == (None, True)
    lab.control("Rulings B").heading.click()
    lab.b.fields["starting_dice"].enter("7")
    lab.control("mode").enter("Play")
    lab.table["Alex"].play(tqb.Announce())
    for side, moves in ("A", 0), ("B", 1):
        lab.control("Play under rulings").enter(side)
        assert len(lab.table.log) == moves
    lab.control("game").enter(lab.control("game").options[1][1])
    again = reloaded(lab, Lab())
    assert again.value == lab.value
    again.value = "tqb.roll"
    assert again.b.read().starting_dice == 7


def test_a_chart_of_numpy_arrays_keeps_its_numbers():
    chart = Chart("Mine", go.Figure([go.Bar(x=np.arange(2), y=np.array([0.5, np.nan])), go.Heatmap(z=np.eye(2))]))
    assert (chart.data[0]["x"], chart.data[0]["y"], chart.data[1]["z"]) == ([0, 1], [0.5, None], [[1, 0], [0, 1]])


def test_right_to_left_names_are_kept_apart_in_a_list():
    assert listed(["אבי", "Al", "علي", "בני"]) == "אבי\u200e, Al, علي\u200e and בני"
