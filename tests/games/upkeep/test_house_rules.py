from fractions import Fraction

import pytest

from kit import IllegalMove, Player, Table, lab
from kit.core import TooLarge
from kit.files.printing import printable
from kit.games import upkeep
from kit.games.upkeep.questions import QUESTIONS
from kit.games.upkeep.widgets import UpkeepBidSlider
from tests.finding import on_screen
from tests.games.upkeep.house_rules import BestOfFive, Dear, Doubled, SecondTry, Sober, Veteran


def alone(game):
    return Table(game, [Player("Al", details={"level": 6, "purse": 500})])


@pytest.mark.parametrize(
    ("game", "untrue"),
    [
        (Doubled(), ["minus Temptation", "Glory minus", "After an opulent"]),
        (Dear(), ["one Ante", "half the level"]),
        (Sober(), ["steps the Goal", "Glory stays"]),
        (upkeep.Game(carry_over="never", round_bids="up"), ["After an opulent", "rounded down"]),
    ],
)
def test_no_words_state_a_rule_that_has_been_changed(game, untrue):
    def words(game):
        table = alone(game)
        slider = UpkeepBidSlider(table)
        entry = table["Al"].play(upkeep.Roll(ante_won=True, bids=1), dice=[4, 1])
        log = [line.text + line.rule for line in entry.lines] + list(game.terms().values())
        return " ".join(
            [*log, printable(table["Al"]), slider.control("result").html, str(slider.control("chart").figure.layout)]
        )

    assert untrue[0] in words(upkeep.Game())
    changed = words(game)
    assert [phrase for phrase in untrue if phrase in changed] == []


def test_the_log_says_what_the_ante_really_did():
    entry = alone(Sober())["Al"].play(upkeep.Roll(ante_won=True))
    assert entry.lines[0].text == "Al wins the Ante: Drink steps down to d4."


@pytest.mark.parametrize(("game", "bids", "indulgences"), [(Dear(), 3, 0), (Sober(), 1, 1), (Sober(), 2, 0)])
def test_play_refuses_what_the_advice_leaves_out(game, bids, indulgences):
    with pytest.raises(IllegalMove, match="house rule"):
        alone(game)["Al"].play(upkeep.Roll(ante_won=False, bids=bids, indulgences=indulgences))


@pytest.mark.parametrize("game", [Doubled(), Dear(), Sober()])
def test_the_bots_play_a_house_rule(game):
    assert lab.simulate(game, policy="shrewd", turns=2, sessions=3)["spent"].value > 0


@pytest.mark.parametrize(("goal", "temptation"), [(4, 4), (8, 6), (7, 3)])
def test_the_odds_follow_a_house_rule_in_play(goal, temptation):
    plain, again = upkeep.odds(goal, temptation), upkeep.odds(goal, temptation, game=SecondTry())
    assert dict(again) == {result: chance * (bool(result) + plain[0]) for result, chance in plain.items()}


def test_the_advice_follows_a_house_rule_in_play():
    assert upkeep.best_splits(6, 6, 0, game=SecondTry())[0].chance == Fraction(15, 36) * Fraction(7, 6)


def test_the_slider_counts_a_rule_in_play_from_the_seat_and_its_choices():
    table = Table(Veteran(), [Player("Al", details={"level": 5, "purse": 500}), Player("Bo", details={"level": 2})])
    slider = UpkeepBidSlider(table["Al"])
    slider.control("What money buys").is_open = True
    assert (slider.chances.mean, UpkeepBidSlider(table["Bo"]).chances.mean) == (4, 1)
    assert eval(slider.chances.code) == slider.chances
    assert list(slider.control("chart").data[0]["x"]) == list(range(-2, 11))
    assert "1 Indulgence: 96.9% ahead, for 20 gp." in slider.control("odds").html
    assert "to spend nothing: 87.5%" in slider.control("prices").html
    slider.control("Bids").enter(2)
    slider.control("Opulent turn").enter(True)
    assert (slider.chances.mean, slider.control("Roll").roll.description) == (8, "Pay 45 gp and roll")
    slider.control("Roll").roll.click()
    assert (slider.chances.mean, table.state.sheets["Al"].purse) == (8, 455)
    assert eval(slider.chances.code) == slider.chances
    assert "−</b>" not in slider.control("result").html


def test_odds_that_hang_on_a_choice_not_yet_made_are_withheld():
    slider = UpkeepBidSlider(alone(Veteran()).audience)
    assert (slider.chances, on_screen(slider, "chart")) == (None, False)
    assert "depend on what Al chooses" in slider.control("odds").html
    assert "starting character" in upkeep.odds(8, 6, game=Veteran()).working


def test_the_bots_and_the_lab_count_a_rule_in_play_from_the_real_level():
    assert QUESTIONS[0].odds(level=3, ante_won=True, game=Veteran())["Goal ahead"] == Fraction(31, 32)
    # At level 6, one opulent Bid and one Indulgence make it certain, so a third step would be wasted.
    settings = {"level": 6, "antes_won": 100, "opulent": 100, "turns": 1, "sessions": 2}
    assert lab.simulate(Veteran(), policy="shrewd", **settings)["spent"].value == 50


def test_a_shrewd_bot_plays_on_without_odds():
    assert lab.simulate(BestOfFive(), policy="shrewd", players=1, turns=1, sessions=2)["spent"].value == 50


def test_the_report_and_the_slider_keep_the_odds_that_a_roll_had(tmp_path):
    class Before(upkeep.Game, frozen=True):
        name = "house"

    class After(Before, frozen=True):
        def outcome(self, goal, temptation):
            return goal - temptation + 5

    table = Table(Before(), [Player("Al", details={"goal_die": 20})], path=tmp_path / "a.table")
    table["Al"].play(upkeep.Roll(ante_won=True), [10, 3])
    edited = Table.open(table.path, game=After)
    assert lab.report(edited).luck["Al"][:3] == (1, 7, 7)
    assert UpkeepBidSlider(edited).chances.mean == 7
    assert [event.result for event in upkeep.history(edited, "Al")] == [None, 7]


def test_the_report_counts_the_money_that_reached_the_purse():
    class Taxed(upkeep.Game, frozen=True):
        name = "taxed"

        def play(self, state, seat, move, dice):
            return super().play(state, seat, upkeep.AdjustPurse(move.amount // 2), dice)

    table = alone(Taxed())
    table["Al"].play(upkeep.AdjustPurse(100))
    assert lab.report(table).sections["Income and outgoings"].rows == [["Al", 50, 0, 0]]


def test_play_goes_on_when_the_odds_are_too_large():
    with pytest.raises(TooLarge):
        upkeep.odds(8, 6, game=BestOfFive())
    slider = UpkeepBidSlider(alone(BestOfFive()))
    slider.control("What money buys").is_open = True
    assert not on_screen(slider, "chart") and "%" not in slider.control("odds").html
    slider.control("Roll").roll.click()
    assert "Al" in slider.table.state.results
    assert lab.report(slider.table).luck == {}


def test_the_report_weighs_a_roll_by_the_house_rule():
    table = alone(SecondTry())
    table["Al"].play(upkeep.Roll(ante_won=True), dice=[2, 2, 5, 1])
    luck = lab.report(table).luck["Al"]
    assert (luck.score, luck.expected) == (4, Fraction(9, 8))
