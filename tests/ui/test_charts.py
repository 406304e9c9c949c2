"""The cut of plotly.js, and the figures that go ahead of a slider."""

import pytest

from kit.core import figures
from kit.games import upkeep
from kit.ui import Chart, Stepper, plotly_js
from kit.ui.chart import MOST_AHEAD
from kit.widgets import UpkeepBidSlider


def test_the_installed_plotly_can_be_cut_and_keeps_its_licence():
    whole = plotly_js.whole().read_bytes()
    small = plotly_js.small(whole)
    assert len(small) < len(whole) / 3
    assert b"Licensed under the MIT license" in small[:400] and small.endswith(whole[-500:])


@pytest.mark.parametrize("change", [(b".register([", b".enrol(["), (b'name:"heatmap"', b'name:"other"')])
def test_a_plotly_that_is_laid_out_otherwise_is_left_whole(change):
    other = plotly_js.whole().read_bytes().replace(*change)
    assert plotly_js.small(other) == other


def sent_for(chart, *values):
    return [chart._ahead["halves"][at] for at in chart._ahead["places"][",".join(map(str, values))]]


def test_each_figure_sent_ahead_is_the_one_that_python_then_draws():
    slider = UpkeepBidSlider()
    slider.table.gm.play(upkeep.SetBands((upkeep.Band("Ruin", most=-3),)))
    for won in (True, False):
        slider.control("The Ante").enter(won)
        ahead, places = (
            slider.control("chart")._ahead,
            [tuple(map(int, each.split(","))) for each in slider.control("chart")._ahead["places"]],
        )
        assert (3, 0) in places
        for place in places:
            slider.value = place
            assert (slider.value, sent_for(slider.control("chart"), *place)) == (
                place,
                [slider.control("chart").data, slider.control("chart").plot_layout],
            )
        assert slider.control("chart")._ahead is ahead


def test_nothing_is_ahead_for_a_seat_that_has_rolled_or_may_not_see_the_odds():
    table = upkeep.sample()
    slider = UpkeepBidSlider(table["Brannoc"])
    slider.control("Roll").roll.click()
    assert (
        slider.control("chart")._ahead
        == UpkeepBidSlider(game=upkeep.Game(show_odds=False)).control("chart")._ahead
        == {}
    )


def test_heavy_figures_are_left_to_come_one_by_one():
    chart = Chart("Heavy")
    heavy = (((at,), figures.figure([figures.bars("", range(1000), [at] * 1000)])) for at in range(10**6))
    chart.ahead([Stepper("Size")], heavy)
    assert MOST_AHEAD < len(str(chart._ahead)) < 2 * MOST_AHEAD
