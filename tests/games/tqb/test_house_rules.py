from fractions import Fraction

import pytest

from kit import Table, lab
from kit.core import TooLarge
from kit.games import tqb
from kit.pages.paper import printable
from tests.games.tqb.house_rules import HouseCut, Totals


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


def test_the_report_goes_on_past_a_roll_too_large_to_weigh():
    table = Table(Totals(), ["Al", "Bo"], gm="Bo")
    for seat, move in (("Al", tqb.Announce()), ("Bo", tqb.Pass()), ("Al", tqb.Roll(15))):
        table[seat].play(move)
    assert lab.report(table).luck == {}
