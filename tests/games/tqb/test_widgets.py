import pytest

from kit import Player, Table
from kit.games import tqb
from kit.games.tqb.widgets import RewardSequencer
from kit.table import Note
from kit.ui.odds_bar import NO_ODDS
from tests.finding import on_screen
from tests.games.tqb.house_rules import Favoured, Totals


def announced(game=None):
    table = Table(game or tqb.Game(), ["Al", "Bo", "Cy"], gm="Cy")
    table["Al"].play(tqb.Announce())
    return table


def test_a_mistyped_number_shows_no_figures_and_plays_nothing():
    table = announced()
    panel = RewardSequencer(table["Bo"])
    panel.control("Dice").enter("2.7")
    assert (panel.control("Punish").description, on_screen(panel, "odds")) == ("Punish", False)
    panel.control("Punish").click()
    assert "whole number" in panel.message
    assert table.state.pools["Al"] == 20


def test_a_choice_outlasts_others_moves_and_not_its_own():
    table = announced()
    panel = RewardSequencer(table)
    panel.control("Dice").enter(7)
    table.gm.play(Note("Tea."))
    assert panel.control("Punish").description == "Punish 7"
    panel.control("Punish").click()
    assert panel.control("Punish").description == "Punish 1"


def test_half_written_motifs_stay_with_their_character():
    table = announced()
    panel = RewardSequencer(table)
    panel.control("Edit motifs").is_open = True
    panel.control("Motifs").enter("Never runs")
    panel.control("Pass").click()
    panel.control("Edit motifs").is_open = False
    panel.control("Edit motifs").is_open = True
    again = RewardSequencer(table)
    again._kept_drafts.restore(panel._kept_drafts.packed())
    again.control("Save motifs").click()
    assert table.state.motifs == {"Al": "", "Bo": "Never runs", "Cy": ""}
    table["Bo"].play(tqb.SetMotifs("Always runs", "Bo"))
    assert again.control("Motifs").value == "Always runs"
    again.control("Motifs").enter("Walks")
    again.control("For").enter("Al")
    assert again.control("Motifs").value == ""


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
    with panel.quietly():
        panel._paint(panel._body, lambda: panel.draw(sharing))
        shown = on_screen(panel, "Share the dice"), panel.control("split").html
    assert panel.status(sharing) == "After the tale, Al names the harmed"
    assert shown[0]
    assert "Cy, as GM, takes the 3 dice" in shown[1]


def test_an_amendment_does_not_stay_set():
    panel = RewardSequencer(announced())
    panel.control("GM: hand on the turn, or amend").is_open = True
    panel.control("To").enter("Bo")
    panel.control("Dice to move").enter(5)
    panel.control("Amend").click()
    panel.control("Amend").click()
    assert (panel.table.state.pools["Bo"], panel.control("Dice to move").value) == (25, 1)


def test_play_goes_on_with_the_odds_that_can_be_counted():
    panel = RewardSequencer(announced(Totals()))
    panel.control("Dice").enter(17)
    assert NO_ODDS in panel.control("odds").html
    assert "Victory: punish 62.5%" in panel.control("odds").html
    panel.control("Pass").click()
    panel.control("Pass").click()
    panel.control("Dice").enter(3)
    assert "62.5%" in panel.control("odds").html
    assert "best chance" not in panel.control("odds").html
    assert list(panel.control("curve").data[0]["x"]) == [1, 2, 3, 4, 5, 6]
    panel.control("Dice").enter(20)
    assert NO_ODDS in panel.control("odds").html
    panel.control("Roll").faces.enter("1 6 " * 10)
    panel.control("Roll").use.click()
    assert panel.table.state.result == "victory"
    assert "pk-good" not in panel.control("result").html
    assert "pk-bad" not in panel.control("result").html


def test_touching_a_die_chooses_that_many_and_replaces_a_mistyped_number():
    panel = RewardSequencer(announced())
    panel.control("Dice").enter("2.7")
    assert "tq-chosen" not in panel.control("hand").html
    panel.control("hand").pick(panel.taps.labels["Choose 4 dice"])
    assert (panel.value, panel.control("hand").html.count("tq-chosen")) == (4, 4)
    panel.control("Punish").click()
    assert (panel.table.state.pools["Al"], panel.control("hand").html.count("tq-chosen")) == (16, 1)
    panel.control("Dice").enter(13)
    panel.control("Punish").click()
    assert list(panel.taps.labels) == ["Choose 1 die", "Choose 2 dice", "Choose 3 dice"]


@pytest.mark.parametrize(
    ("game", "on_felt", "said"),
    [
        (tqb.Game(), True, "Any 1 is a victory; otherwise any 6 is a defeat"),
        (tqb.Game(one_and_six="cancel"), True, "Each 1 cancels a 6."),
        (Totals(), False, "A house rule decides"),
        (Favoured(), False, "A house rule may change that."),
    ],
)
def test_the_page_and_its_terms_say_which_faces_win(game, on_felt, said):
    panel = RewardSequencer(dice=2, game=game)
    assert [text in panel.control("ring").html for text in ("A 1 wins", "A 6 loses")] == [on_felt] * 2
    assert said in panel.control("hand").html
    assert said in game.terms()["Victory"]


@pytest.mark.parametrize(
    ("face", "said"),
    [(1, "Al, tell us how it goes right."), (6, "Al, tell us how it goes wrong."), (3, "Cy, tell us what happens.")],
)
def test_a_result_calls_on_its_teller_until_the_next_action(face, said):
    table = announced()
    panel = RewardSequencer(table)
    table["Bo"].play(tqb.Pass())
    table["Cy"].play(tqb.Pass())
    table["Al"].play(tqb.Roll(1), [face])
    assert said in panel.control("result").html
    table["Al"].play(tqb.Share())
    assert said in panel.control("result").html
    table["Bo"].play(tqb.Announce())
    assert not panel.control("result").html
    table["Cy"].play(tqb.Punish(20))
    assert "Bo, tell us how." in panel.control("result").html


def test_a_long_action_is_shown_whole():
    panel, action = RewardSequencer(), "I run " * 50 + "home"
    panel.table["Alex"].play(tqb.Announce(action))
    assert panel.control("ring").html.count(action) == 1
