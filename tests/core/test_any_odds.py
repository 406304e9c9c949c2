"""Sorted faces, several faces as one question, cards, and odds for any rule."""

import random
import time
from collections import Counter
from fractions import Fraction

import pytest

from kit import lab
from kit.core import BadInput, IllegalMove, RandomDice, Roll, TooLarge, explore, odds_of
from kit.testing import count_every_roll
from kit.ui.odds_bar import bar

QUESTIONS = [
    lambda pool, rng: pool.count(*rng.sample(range(7), rng.randint(0, 4))),
    lambda pool, rng: pool.count(*rng.sample(range(1, 6), 2)),
    lambda pool, rng: pool.any(rng.randint(1, 5)),
    lambda pool, rng: pool.highest(rng.randint(0, 5)),
    lambda pool, rng: pool.lowest(rng.randint(0, 5)),
    lambda pool, rng: pool.total(),
    lambda pool, rng: pool.faces,
]


@pytest.mark.parametrize("seeds", [range(at, 300, 3) for at in range(3)])
def test_any_mix_of_questions_is_what_every_roll_gives(seeds):
    for seed in seeds:

        def rule(dice, seed=seed):
            rng = random.Random(seed)
            pool = dice.pool(rng.randint(0, 3), rng.randint(1, 5))
            return tuple(rng.choice(QUESTIONS)(pool, rng) for _ in range(rng.randint(1, 3)))

        assert explore(rule) == count_every_roll(rule), seed


def caught(dice):
    best = (pool := dice.pool(3, 4)).highest(2)
    try:
        return best, best[0] == 3 and pool.total()
    except BaseException:
        return None


@pytest.mark.parametrize(
    "rule",
    [
        caught,
        lambda dice: (best := dice.pool(3, 4).highest(2), best[1] == 2 and dice.roll(3)),
        lambda dice: (faces := (pool := dice.pool(3, 4)).faces, faces[0] == 2 and pool),
        lambda dice: (worst := dice.pool(3, 4).lowest(), worst == (3,) and dice.pool(3, 4).lowest()),
    ],
)
def test_a_rule_that_asks_more_only_of_some_best_faces(rule):
    assert explore(rule) == count_every_roll(rule)


@pytest.mark.parametrize("size", range(4))
def test_a_draw_is_what_every_order_of_the_deck_gives(size):
    def rule(dice):
        hand = dice.draw([1, 1, 2, 3.0, "x", "x"], size)
        return hand.count(lambda card: card == 1), hand.count(lambda card: card in (1, "x")), hand.cards[:2]

    assert explore(rule) == count_every_roll(rule)


def test_a_draw_puts_nothing_back_and_keeps_no_places():
    dice = RandomDice()
    assert sorted(dice.draw("abc", 3, to="Al").cards) == ["a", "b", "c"]
    assert (dice.rolls[0].shown, sorted(dice.rolls[0].cards), dice.rolls[0].to) == ((), ["a", "b", "c"], ("Al",))
    with pytest.raises(IllegalMove, match="draws 4 cards, and there are 3"):
        dice.draw("abc", 4)
    with pytest.raises(TooLarge, match=r"count\(test\) instead"):
        explore(lambda dice: dice.draw(range(52), 5).cards)


def test_the_widest_set_in_eight_dice_is_exact():
    odds = odds_of(lambda dice: max(Counter(dice.pool(8, 10).faces).values()), seconds=60)
    assert (odds.exact, odds.margin, odds[1], odds[8]) == (True, 0, Fraction(1814400, 10**8), Fraction(10, 10**8))


def acing(dice, sides):
    return sides + acing(dice, sides) if (face := dice.roll(sides)) == sides else face


def test_a_roll_that_may_go_on_for_ever_is_within_its_bound():
    odds = odds_of(lambda dice: max(acing(dice, 8), acing(dice, 6)) >= 8, seconds=6)
    assert not odds.exact and not odds.trials
    assert abs(odds[False] - Fraction(7, 8) * Fraction(31, 36)) <= odds.margin < 1e-6


def test_a_long_rule_that_ends_is_exact():
    odds = odds_of(lambda dice: next((at for at in range(60) if dice.roll(2) == 1), 60), seconds=20)
    assert (odds.exact, odds[60]) == (True, Fraction(1, 2**60))


def test_an_estimate_is_within_its_margin_and_says_so_wherever_it_is_shown():
    def eight_d20s(hits=4):
        return odds_of(lambda dice: sum(dice.roll(20) >= 11 for _ in range(8)) == hits, seconds=0.3)

    odds = eight_d20s()
    assert odds.trials and abs(odds[True] - 70 / 256) <= odds.margin
    answer, swept = lab.ask(eight_d20s), lab.sweep(eight_d20s, hits=[4, 9])
    for shown in (repr(odds), odds._repr_html_(), bar(odds), odds.chart(), answer, swept, swept._repr_html_()):
        assert "Estimated" in str(shown) and "Exact" not in str(shown)
    assert not answer[True].exact and "within a margin" in answer.csv() and "Not exact" in str(swept.chart())


def test_a_rule_that_never_ends_or_is_slow_still_gets_an_answer():
    def endless(dice):
        while True:
            dice.pool(2)

    assert (dict(odds := odds_of(endless, seconds=0.2)), odds.margin) == ({}, 1)
    assert odds_of(lambda dice: (time.sleep(0.01), dice.roll(1000))[1], seconds=0.2).trials


@pytest.mark.parametrize("asked", [(8, 9, 10), (range(8, 11),), ([8, 9], 10), ({8, 9, 10, 11},), (lambda it: it >= 8,)])
def test_faces_are_counted_however_they_are_given(asked):
    assert odds_of(lambda dice: dice.pool(10, 10).count(*asked))[0] == Fraction(7, 10) ** 10
    assert odds_of(lambda dice: dice.pool(10, 10).any(*asked))[False] == Fraction(7, 10) ** 10
    assert (Roll(10, (9, 2, 8)).count(*asked), Roll(10, (1, 7)).any(*asked)) == (2, False)


def test_a_card_is_counted_by_name():
    assert odds_of(lambda dice: dice.draw("AAKKQQ", 2).count("A"))[2] == Fraction(1, 15)


def test_a_list_is_no_outcome():
    with pytest.raises(BadInput, match="returns a list"):
        odds_of(lambda dice: sorted(dice.pool(2).shown))


def test_a_rule_that_uses_random_is_estimated_and_never_called_exact():
    odds = odds_of(lambda dice: dice.roll(6) + random.randint(1, 6), seconds=0.5)
    assert not odds.exact and abs(odds[7] - 1 / 6) <= 2 * odds.margin
