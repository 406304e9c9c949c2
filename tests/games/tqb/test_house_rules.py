from fractions import Fraction

import pytest

from kit import Table, lab
from kit.core import TooLarge
from kit.files.printing import printable
from kit.games import tqb
from kit.games.tqb.widgets import RewardSequencer
from tests.games.tqb.house_rules import Favoured, Fickle, FreeDie, HouseCut, Totals


def rolled(game, faces):
    table = Table(game, ["Al", "Bo"], gm="Al")
    table["Al"].play(tqb.Announce())
    table["Bo"].play(tqb.Pass())
    return table, table["Al"].play(tqb.Roll(len(faces)), dice=faces)


def test_a_rule_that_adds_the_faces_is_counted_or_refused():
    assert tqb.odds(3, game=Totals())["victory"] == Fraction(5, 8)
    assert "one_and_six" not in tqb.odds(3, game=Totals()).working
    with pytest.raises(TooLarge):
        tqb.odds(20, game=Totals())


def test_the_hand_out_and_the_bots_go_on_without_odds():
    page = printable(Table(Totals(), ["Al", "Bo"])["Bo"])
    assert "62.5%" in page
    assert "too many ways to land" in page
    assert lab.simulate(Totals(), policy="random", actions=20, sessions=5)["victories"].value > 0


@pytest.mark.parametrize(
    ("game", "outcome", "words"),
    [
        (tqb.Game(), "victory", "Any 1 is a victory; otherwise any 6"),
        (tqb.Game(one_and_six="defeat"), "defeat", "Any 6 is a defeat; otherwise any 1"),
        (tqb.Game(one_and_six="cancel"), "guided", "Each 1 cancels a 6"),
        (Totals(), "defeat", "A house rule decides whether"),
    ],
)
def test_the_words_for_a_roll_follow_the_rules(game, outcome, words):
    table, entry = rolled(game, [1, 6])
    assert entry.outcome == outcome
    for text in (entry.lines[0].rule, " ".join(game.how_to_play()), printable(table["Bo"])):
        assert words in text
        assert ("Any 1 is a victory" in text) == (outcome == "victory")


def test_how_to_play_follows_the_limit_and_the_rescue():
    words = tqb.Game(punish_limit=3, rescue=True).how_to_play()[1]
    assert "taking up to 3 dice from yours" in words
    assert "once everyone has decided" in words


def test_the_words_for_sharing_follow_a_house_rule():
    table, _ = rolled(HouseCut(), [2, 3])
    (line,) = table["Al"].play(tqb.Share(("Bo",))).lines
    assert line.text == "No dice go to Bo, and Al, as GM, takes the 2 dice."
    assert "equally" not in line.rule + " ".join(table.game.how_to_play())


def test_the_page_counts_a_rule_in_play_from_the_rewards_and_the_pool():
    table = Table(Favoured(), ["Al", "Bo", "Cy"])
    table["Al"].play(tqb.Announce())
    panel = RewardSequencer(table)
    panel.control("Dice").enter(3)
    assert panel.chances == tqb.odds(20)
    assert "If the rest pass and Al rolls all 20 dice" in panel.control("odds").html
    assert "Victory: reward 100%, punish 95.5%" in panel.control("odds").html
    table["Bo"].play(tqb.Reward(1))
    table["Cy"].play(tqb.Pass())
    assert dict(panel.chances) == {"victory": Fraction(1, 6), "defeat": 0, "guided": Fraction(5, 6)}
    assert eval(panel.chances.code)["guided"] == Fraction(5, 6)
    assert "One more: victory 30.6%, defeat 0%" in panel.control("odds").html
    assert set(panel.control("curve").data[1]["y"]) == {0}
    table["Al"].play(tqb.Amend("Cy", "Al", 2))
    assert panel.chances["victory"] == 1
    assert set(panel.control("curve").data[0]["y"]) == {1}


def test_figures_that_no_real_state_gives_are_withheld_or_say_what_they_assume():
    table = Table(Fickle(), ["Al", "Bo"])
    table["Al"].play(tqb.Announce())
    panel = RewardSequencer(table)
    assert panel.chances is None
    assert "known only once everyone has decided" in panel.control("odds").html
    panel.control("Pass").click()
    assert panel.chances == tqb.odds(1)
    panel.control("Roll").roll.click()
    panel.control("Share the dice").click()
    assert table.state.actor == "Bo"
    assert "only the screen gives them" in printable(table["Al"])
    assert "16.7%" not in printable(table["Al"])
    assert "holds just these dice" in tqb.odds(3, game=Favoured()).working


def test_the_log_counts_the_dice_that_were_rolled():
    table = tqb.sample(FreeDie(), dice=2)
    assert table["Alex"].play(tqb.Roll(2)).text.startswith("Alex rolls 3 dice")


@pytest.mark.parametrize(("dice", "ruling"), [(3, "victory"), (600, "cancel")])
def test_the_report_weighs_a_roll_by_the_rule_as_it_was(tmp_path, dice, ruling):
    class Before(tqb.Game, frozen=True):
        name = "house"

    class After(Before, frozen=True):
        def outcome(self, pool):
            return "victory" if pool.any(2) or pool.any(1) else "guided"

    table = Table(Before(one_and_six=ruling, starting_dice=600), ["Al", "Bo"], path=tmp_path / "a.table")
    table["Al"].play(tqb.Announce())
    table["Bo"].play(tqb.Pass())
    table["Al"].play(tqb.Roll(dice), [1] * dice)
    luck = lab.report(Table.open(table.path, game=After)).luck["Al"]
    assert (luck.score, luck.expected) == (1, tqb.odds(dice, game=tqb.Game(one_and_six=ruling))["victory"])


def test_the_report_weighs_a_rule_in_play_from_the_real_state():
    table = Table(Favoured(one_and_six="cancel"), ["Al", "Bo"])
    for seat, move in (("Al", tqb.Announce()), ("Bo", tqb.Reward(5)), ("Al", tqb.Roll(2))):
        table[seat].play(move)
    assert lab.report(table).luck["Al"].expected == 1


def test_the_report_goes_on_past_a_roll_too_large_to_weigh():
    table = Table(Totals(), ["Al", "Bo"], gm="Bo")
    for seat, move in (("Al", tqb.Announce()), ("Bo", tqb.Pass()), ("Al", tqb.Roll(15))):
        table[seat].play(move)
    assert lab.report(table).luck == {}
