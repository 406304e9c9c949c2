import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from kit.lab.estimates import estimated, exactly


def of(values, unit):
    return estimated(np.array(values, dtype=float), unit)


@pytest.mark.parametrize(
    ("hits", "count", "low", "high"), [(0, 20, 0, 0.1611), (15, 148, 0.0624, 0.1605), (81, 263, 0.2553, 0.3662)]
)
def test_a_chance_has_wilsons_interval(hits, count, low, high):
    found = of([1] * hits + [0] * (count - hits), "chance")
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (7, 2.447), (11, 2.228), (101, 1.984)])
def test_a_mean_has_students_interval(count, t):
    values = np.arange(count)
    found = of(values, "number")
    assert (found.high - found.value) / (values.std(ddof=1) / math.sqrt(count)) == pytest.approx(t, abs=2e-3)


def test_intervals_hold_the_truth_about_19_times_in_20():
    rng = np.random.default_rng(1)
    chances = [of(rng.random(200) < 0.3, "chance") for _ in range(1000)]
    means = [of(rng.integers(1, 7, 30), "count") for _ in range(1000)]
    changes = [one.minus(other) for one, other in itertools.pairwise(chances)]
    for found, truth in ((chances, 0.3), (means, 3.5), (changes, 0)):
        assert 0.925 < np.mean([truth in each for each in found]) < 0.975


def test_what_was_never_seen_is_not_called_impossible():
    assert str(of([0] * 20, "chance")) == "none (simulated, 0% to 16.1%)"
    assert str(of([1] * 20, "share")) == "all (simulated, 83.9% to 100%)"
    assert of([0.25] * 20, "share").high > 0.25


def test_sessions_in_which_a_measure_did_not_arise_are_left_out():
    assert (of([2, math.nan, 4], "count").value, of([2, math.nan, 4], "count").sessions) == (3, 2)
    assert str(of([math.nan], "count")) == "– (no session showed it)"
    assert "too few sessions" in str(of([math.nan, 4], "count"))


def test_exact_figures_say_so_and_a_tiny_change_is_not_zero():
    assert str(exactly(Fraction(91, 216))) == "42.1% (exact)"
    assert str(exactly(Fraction(1, 2)).minus(exactly(Fraction(3, 4)))) == "−25 points (exact)"
    assert exactly(Fraction(50001, 100000)).minus(exactly(Fraction(1, 2))).figure == "+0.001 points"
