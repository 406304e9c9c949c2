"""How a player's rolls went against the odds that each of them faced."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import lcm, nextafter
from typing import Any, NamedTuple

import numpy as np

from kit.core import percent

MOST_WHOLE_WORK = 1_000_000
"""Past this many products, weighed by their size, the sum over every way to roll is done in floating point."""


class Trial(NamedTuple):
    """One roll: what it scored, and the chance that it had of each score. Higher is luckier."""

    score: int
    chances: Mapping[int, Fraction]

    def __hash__(self) -> int:
        return hash((self.score, frozenset(self.chances.items())))


def either(good: bool, chance: Fraction) -> Trial:
    """A roll that scores 1 or nothing."""
    return Trial(int(good), {0: 1 - chance, 1: chance})


class Luck(NamedTuple):
    """How one player's rolls went, against their odds.

    >>> {name: luck.verdict for name, luck in lab.report(table).luck.items()}
    {}

    In their `rolls` they made `score`, where `expected` is the average. `at_least` is the chance that the same rolls
    would score this much or more, and `at_most` that they would score this much or less.
    """

    rolls: int
    score: int
    expected: Fraction
    at_least: Fraction | float
    at_most: Fraction | float

    @property
    def verdict(self) -> str:
        """How unusual it is, in words."""
        lucky = self.at_least <= self.at_most
        chance = min(self.at_least, self.at_most)
        if chance == 1:
            return "No luck in it: these rolls could go only one way."
        word = "lucky" if lucky else "unlucky"
        size = f"Very {word}" if chance <= 0.025 else word.capitalize() if chance <= 0.15 else "Ordinary"
        return f"{size}: this {'well or better' if lucky else 'badly or worse'} {percent(chance)} of the time."


class _Spread(NamedTuple):
    """The ways to make each total, from `least` upwards."""

    least: int
    ways: Any

    def plus(self, other: "_Spread") -> "_Spread":
        ways = np.convolve(self.ways, other.ways)
        # Tails too thin to matter are cut, so that a long game's spread grows only as the root of its rolls.
        (kept,) = np.nonzero(ways if ways.dtype == object else ways > 1e-100)
        return _Spread(self.least + other.least + int(kept[0]), ways[kept[0] : kept[-1] + 1])

    def times(self, count: int) -> "_Spread":
        if count == 1:
            return self
        half = self.times(count // 2)
        return half.plus(half).plus(self) if count % 2 else half.plus(half)


def luck_of(trials: Iterable[Trial] | Counter[Trial]) -> Luck:
    """Sums over every way that the rolls could have gone, taking the rolls that were made as given."""
    counts = Counter(trials)
    kinds = [({score: p for score, p in trial.chances.items() if p}, count) for trial, count in counts.items()]
    scales = [lcm(*(chance.denominator for chance in each.values())) for each, _ in kinds]
    width = sum((max(each) - min(each) + 1) * count for each, count in kinds)
    bits = sum(scale.bit_length() * count for scale, (_, count) in zip(scales, kinds, strict=True))
    whole = width**2 * (1 + bits // 256) <= MOST_WHOLE_WORK
    spread = _Spread(0, np.ones(1, dtype=object if whole else float))
    for (each, count), scale in zip(kinds, scales, strict=True):
        chances = (each.get(score, 0) for score in range(min(each), max(each) + 1))
        row = [int(chance * scale) if whole else float(chance) for chance in chances]
        spread = spread.plus(_Spread(min(each), np.array(row, dtype=spread.ways.dtype)).times(count))
    score = sum(trial.score * count for trial, count in counts.items())
    at, ways = score - spread.least, spread.ways

    def share(part: Any, end: Callable[[Iterable[int]], int]) -> Fraction | float:
        if score == sum(end(each) * count for each, count in kinds):
            return Fraction(1)
        if whole:
            return Fraction(part.sum(), ways.sum())
        return min(max(float(part.sum() / ways.sum()), nextafter(0, 1)), nextafter(1, 0))

    expected = sum((score * chance * count for each, count in kinds for score, chance in each.items()), Fraction())
    return Luck(counts.total(), score, expected, share(ways[max(0, at) :], min), share(ways[: max(0, at + 1)], max))
