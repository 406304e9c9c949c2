"""However a rule reads its dice, `explore` is right or refuses."""

import json
from fractions import Fraction

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit.core import TooLarge, explore
from tests.conformance.suite import check_odds, count_every_roll

READINGS = {
    "sum": lambda pool: sum(pool.shown),
    "max": lambda pool: max(pool.shown),
    "first": lambda pool: pool.shown[0] > pool.shown[-1],
    "whole": lambda pool: pool.shown,
    "set": lambda pool: len(set(pool.shown)),
    "sorted": lambda pool: sum(sorted(pool.shown)[1:]),
    "arithmetic": lambda pool: sum(face % 2 for face in pool.shown),
    "lookup": lambda pool: "abcdefg"[pool.shown[1]],
    "equal": lambda pool: pool.shown == (1,) * len(pool.shown),
    "in": lambda pool: (6 in pool.shown, pool.shown.count(1)),
    "index": lambda pool: pool.any(2) and pool.shown.index(2),
    "joined": lambda pool: (3, *pool.shown)[1] + ((1,) + pool.shown)[2],  # noqa: RUF005
    "text": lambda pool: "66" in "".join(map(str, pool.shown)),
    "parsed": lambda pool: int(f"{pool.shown[0]}") == 4,
    "json": lambda pool: json.dumps(pool.shown).count("5"),
    "encoded": lambda pool: len(msgspec.json.decode(msgspec.json.encode(pool.shown))),
    "typed": lambda pool: isinstance(pool.shown, tuple) and isinstance(pool.shown[0], int),
}
QUESTIONS = st.tuples(st.sampled_from(["any", "count", "highest", "lowest"]), st.integers(0, 5)) | st.just(("total",))


@pytest.mark.parametrize("size", [2, 5])
@pytest.mark.parametrize("reading", READINGS.values(), ids=READINGS)
def test_reading_the_faces_gives_what_counting_every_roll_does(reading, size):
    def rule(dice):
        return reading(dice.pool(size))

    assert explore(rule) == count_every_roll(rule)


@settings(deadline=None, derandomize=True, max_examples=150)
@given(st.lists(QUESTIONS, max_size=4), st.integers(0, 4), st.integers(1, 5))
def test_any_run_of_questions_gives_what_counting_every_roll_does(questions, size, sides):
    def rule(dice):
        pool = dice.pool(size, sides)
        return tuple(getattr(pool, name)(*given) for name, *given in questions)

    assert explore(rule) == count_every_roll(rule)


def runs(rule):
    """What `explore` gives, or its refusal, and how often it ran the rule."""
    calls = []
    try:
        return explore(lambda dice: calls.append(1) or rule(dice)), len(calls)
    except TooLarge as refusal:
        return refusal, len(calls)


def test_totals_and_the_best_few_take_few_runs():
    totals, count = runs(lambda dice: dice.pool(20).total())
    assert (count, totals[70]) == (101, Fraction(189456975899496, 6**20))
    best, count = runs(lambda dice: sum(dice.pool(4).highest(3)))
    assert (count, best[18], best[13]) == (56, Fraction(21, 1296), Fraction(172, 1296))


def test_faces_that_are_only_stored_or_narrated_are_not_counted():
    def rule(dice):
        pool = dice.pool(600)
        assert f"{pool.shown} or {' '.join(map(str, pool.shown))}, {pool.shown[0]:2d}"
        return {"faces": pool.shown, "won": pool.any(6)}["won"]

    chances, count = runs(rule)
    assert (chances[False], count < 50) == (Fraction(5, 6) ** 600, True)


def until_a_six(dice):
    while dice.roll(6) != 6:
        pass


@pytest.mark.parametrize(
    "rule",
    [
        lambda dice: sum(dice.pool(7).shown),
        lambda dice: "6" in str(dice.pool(20).shown),
        lambda dice: sum(dice.pool(5).shown) > sum(dice.pool(5).shown),
        lambda dice: sum(dice.roll(6) for _ in range(20)),
        lambda dice: dice.pool(1000, 100).total(),
        until_a_six,
    ],
)
def test_too_many_rolls_are_refused_before_they_are_tried(rule):
    refusal, count = runs(rule)
    assert (type(refusal), count < 600) == (TooLarge, True)


def test_a_fault_in_a_rule_is_its_own():
    with pytest.raises(ZeroDivisionError):
        explore(lambda dice: len(dice.pool(2).shown) / 0)


@pytest.mark.parametrize("tolerance", [0, 0.05])
def test_the_conformance_check_fails_wrong_odds(tolerance):
    check_odds({True: Fraction(1, 6), False: Fraction(5, 6)}, lambda dice: dice.roll(6) == 6, tolerance)
    with pytest.raises(AssertionError, match="play gives it"):
        check_odds({True: Fraction(1, 3), False: Fraction(2, 3)}, lambda dice: dice.roll(6) == 6, tolerance)
