import pytest

from kit import Player, Table
from kit.games import tqb
from kit.games.tqb.widgets import RewardSequencer
from kit.table import Note
from kit.ui import is_shown
from kit.ui.odds_bar import NO_ODDS
from tests.games.tqb.house_rules import Totals


def announced(game=None):
    table = Table(game or tqb.Game(), ["Al", "Bo", "Cy"], gm="Cy")
    table["Al"].play(tqb.Announce())
    return table


def test_a_mistyped_number_shows_no_figures_and_plays_nothing():
    table = announced()
    panel = RewardSequencer(table["Bo"])
    panel.dice.enter("2.7")
    assert (panel.punish.description, is_shown(panel.odds)) == ("Punish", False)
    panel.punish.click()
    assert "whole number" in panel.message
    assert table.state.pools["Al"] == 20


def test_a_choice_outlasts_others_moves_and_not_its_own():
    table = announced()
    panel = RewardSequencer(table)
    panel.dice.enter(7)
    table.gm.play(Note("Tea."))
    assert panel.punish.description == "Punish 7"
    panel.punish.click()
    assert panel.punish.description == "Punish 1"


def test_half_written_motifs_stay_with_their_character():
    table = announced()
    panel = RewardSequencer(table)
    panel.motif_form.is_open = True
    panel.text.enter("Never runs")
    panel.decline.click()
    panel.motif_form.is_open = False
    panel.motif_form.is_open = True
    again = RewardSequencer(table)
    again._kept_drafts.restore(panel._kept_drafts.packed())
    again.save_motifs.click()
    assert table.state.motifs == {"Al": "", "Bo": "Never runs", "Cy": ""}
    table["Bo"].play(tqb.SetMotifs("Always runs", "Bo"))
    assert again.text.value == "Always runs"
    again.text.enter("Walks")
    again.whose.enter("Al")
    assert again.text.value == ""


@pytest.mark.parametrize(
    ("held", "said"), [(13, "Gail 2 takes 13 dice"), (1, "Gail 2 takes 1 die"), (0, "Gail 2 takes no dice")]
)
def test_the_banner_tells_what_a_punishment_took(held, said):
    table = Table(tqb.Game(rescue=True), [Player("Al 7", details={"dice": held}), "Gail 2", "Cy"])
    table["Al 7"].play(tqb.Announce())
    assert RewardSequencer.moment_of(table["Gail 2"].play(tqb.Punish(20)), table.game).headline == said


def test_a_drawing_uses_only_the_view_that_it_is_given():
    table = announced()
    panel = RewardSequencer(table["Al"])
    for seat, move in (("Bo", tqb.Pass()), ("Cy", tqb.Pass()), ("Al", tqb.Roll(3))):
        table[seat].play(move)
    sharing = table.state
    table["Al"].play(tqb.Share())
    panel.draw(sharing)
    assert panel.status(sharing) == "Al names the harmed"
    assert is_shown(panel._sharing)
    assert "Cy, as GM, takes the 3 dice" in panel.split.html


def test_an_amendment_does_not_stay_set():
    panel = RewardSequencer(announced())
    panel.gm_tools.is_open = True
    panel.taker.enter("Bo")
    panel.moving.enter(5)
    panel.amend.click()
    panel.amend.click()
    assert (panel.table.state.pools["Bo"], panel.moving.value) == (25, 1)


def test_play_goes_on_with_the_odds_that_can_be_counted():
    panel = RewardSequencer(announced(Totals()))
    panel.dice.enter(17)
    assert NO_ODDS in panel.odds.html
    assert "Victory: punish 62.5%" in panel.odds.html
    panel.decline.click()
    panel.decline.click()
    panel.dice.enter(3)
    assert "62.5%" in panel.odds.html
    assert "best chance" not in panel.odds.html
    assert list(panel.chart.data[0]["x"]) == [1, 2, 3, 4, 5, 6]
    panel.dice.enter(20)
    assert NO_ODDS in panel.odds.html
    panel.roller.faces.enter("1 6 " * 10)
    panel.roller.use.click()
    assert panel.table.state.result == "victory"
    assert "pk-good" not in panel.result.html
    assert "pk-bad" not in panel.result.html
