"""However a rule reads its dice, `explore` is right or refuses."""

import json
from fractions import Fraction
from zlib import crc32

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit.core import BadInput, TooLarge, explore, unread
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
    "exact types": lambda pool: (type(pool.shown) is tuple, type(pool.shown[0]) is int),
    "the pool": lambda pool: (pool, str(pool), pool.sides),
    "no such face": lambda pool: (pool.any(2.5), pool.count("6"), pool.count(6.0)),
    "unread": lambda pool: (pool.any(1), unread(pool).count(2), isinstance(unread(pool), tuple)),
    "unread json": lambda pool: json.dumps(unread(pool)),
    "unread among": lambda pool: max(unread(pool, (3, *[None] * len(unread(pool))))[:2]),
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


USES = {
    **{name: READINGS[name] for name in ("sum", "set", "text", "json", "exact types", "the pool", "unread json")},
    **{f"any {face}": lambda pool, face=face: pool.any(face) for face in (1, 3)},
    **{f"count {face}": lambda pool, face=face: pool.count(face) for face in (1, 2)},
    "total": lambda pool: pool.total(),
    "highest": lambda pool: pool.highest(2),
    "lowest": lambda pool: pool.lowest(),
    "kept": lambda pool: len(unread(pool)),
    "kept and used": lambda pool: unread(pool)[-1],
}
ROLLS = st.tuples(st.just("roll"), st.integers(1, 3)) | st.tuples(st.integers(1, 3), st.integers(1, 3))
STEPS = st.tuples(st.none() | ROLLS, st.integers(0, 2), st.sampled_from(list(USES)))
RULES = st.recursive(st.none(), lambda rest: st.tuples(STEPS, rest, rest), max_leaves=6)


@settings(deadline=None, derandomize=True, max_examples=300)
@given(RULES, st.booleans())
def test_any_generated_rule_gives_what_counting_every_roll_does(tree, forgetful):
    """Each step may roll, then uses one of the pools so far, and what it finds picks the next step."""

    def rule(dice):
        pools, found, node = [dice.pool(2, 3)], [], tree
        while node:
            (roll, which, use), *ways_on = node
            if roll and roll[0] == "roll":
                found.append(dice.roll(roll[1]))
            elif roll and len(pools) < 3:
                pools.append(dice.pool(*roll))
            found.append(USES[use](pools[which % len(pools)]))
            node = ways_on[crc32(repr(found).encode()) % 2]
        return crc32(repr(found).encode()) % 3 if forgetful else tuple(found)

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


def test_faces_that_are_only_kept_are_not_counted():
    def rule(dice):
        pool = dice.pool(600)
        return {"faces": unread(pool), "won": pool.any(6) and len(unread(pool)) == 600}["won"]

    chances, count = runs(rule)
    assert (chances[False], count) == (Fraction(5, 6) ** 600, 2)


def test_narrating_a_large_pool_is_refused_with_what_to_write_instead():
    with pytest.raises(TooLarge, match=r"any, count, total, highest or lowest.*unread\(pool\)"):
        explore(lambda dice: bool(f"{dice.pool(20).shown}"))


@pytest.mark.parametrize("keep", [lambda pool: pool.shown, unread], ids=["shown", "unread"])
def test_text_made_from_the_faces_and_their_types_are_counted_rightly(keep):
    assert explore(lambda dice: "421" in "".join(map(str, keep(dice.pool(5)))))[True] == Fraction(1, 72)
    assert explore(lambda dice: "".join(sorted(map(str, keep(dice.pool(5))))) == "23456")[True] == Fraction(5, 324)
    assert explore(lambda dice: sum(x for x in keep(dice.pool(5)) if type(x) is int))[30] == Fraction(1, 7776)


def hides_refusals(dice):
    try:
        return sum(dice.pool(9).shown)
    except BaseException:
        return 0


def test_a_rule_that_goes_two_ways_on_the_same_dice_is_told_so():
    calls = []
    with pytest.raises(BadInput, match="depend on nothing else"):
        explore(lambda dice: calls.append(1) or (dice.roll(2) if len(calls) == 1 else 0))


def exploding(dice):
    return face + exploding(dice) if (face := dice.roll(6)) == 6 else face


def for_ever(dice):
    while True:
        dice.pool(2)


def until_a_six(dice):
    while dice.roll(6) != 6:
        pass


@pytest.mark.parametrize(
    "rule",
    [
        lambda dice: sum(dice.pool(7).shown),
        lambda dice: "6" in str(dice.pool(20).shown),
        lambda dice: sum(dice.pool(5).shown) > sum(dice.pool(5).shown),
        lambda dice: sum(dice.pool(20, 20).highest(10)),
        lambda dice: dice.roll(10**9),
        lambda dice: dice.pool(10**9).any(1),
        hides_refusals,
        for_ever,
        lambda dice: dice.pool(1000, 100).total(),
        until_a_six,
    ],
)
def test_too_many_rolls_are_refused_before_they_are_tried(rule):
    refusal, count = runs(rule)
    assert (type(refusal), count < 600) == (TooLarge, True)


@pytest.mark.parametrize("rule", [lambda dice: sum(dice.roll(6) for _ in range(20)), exploding])
def test_a_long_run_of_single_dice_is_refused_after_a_hundredth_of_the_runs_or_so(rule):
    refusal, count = runs(rule)
    assert (type(refusal), count < 3000) == (TooLarge, True)


def test_a_fault_in_a_rule_is_its_own():
    with pytest.raises(ZeroDivisionError):
        explore(lambda dice: len(dice.pool(2).shown) / 0)


@pytest.mark.parametrize("tolerance", [0, 0.05])
def test_the_conformance_check_fails_wrong_odds(tolerance):
    check_odds({True: Fraction(1, 6), False: Fraction(5, 6)}, lambda dice: dice.roll(6) == 6, tolerance)
    with pytest.raises(AssertionError, match="play gives it"):
        check_odds({True: Fraction(1, 3), False: Fraction(2, 3)}, lambda dice: dice.roll(6) == 6, tolerance)
