import pytest

from kit import IllegalMove, Player, Table, lab
from kit.games import upkeep
from kit.games.upkeep.widgets import UpkeepBidSlider
from kit.pages.paper import printable
from tests.games.upkeep.house_rules import Dear, Doubled, Sober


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
        log = [line.text + line.rule for line in entry.lines]
        return " ".join([*log, printable(table["Al"]), slider.result.html, str(slider.chart.figure.layout)])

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
