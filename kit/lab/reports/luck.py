"""How a player's rolls went against the odds that each of them faced."""

from collections.abc import Mapping, Sequence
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


def either(good: bool, chance: Fraction) -> Trial:
    """A roll that scores 1 or nothing."""
    return Trial(int(good), {0: 1 - chance, 1: chance})


class Luck(NamedTuple):
    """`at_least` and `at_most` are the chances that the same rolls would score this much or more, and or less."""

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


def luck_of(trials: Sequence[Trial]) -> Luck:
    """Sums over every way that the rolls could have gone, taking the rolls that were made as given."""
    possible = [{score: chance for score, chance in trial.chances.items() if chance} for trial in trials]
    scales = [lcm(*(chance.denominator for chance in each.values())) for each in possible]
    width = sum(max(each) - min(each) + 1 for each in possible)
    whole = width**2 * (1 + sum(scale.bit_length() for scale in scales) // 256) <= MOST_WHOLE_WORK
    ways: Any = np.ones(1, dtype=object if whole else float)
    for each, scale in zip(possible, scales, strict=True):
        chances = (each.get(score, 0) for score in range(min(each), max(each) + 1))
        row = [int(chance * scale) if whole else float(chance) for chance in chances]
        ways = np.convolve(ways, np.array(row, dtype=ways.dtype))
    score = sum(trial.score for trial in trials)
    at = score - sum(map(min, possible))

    def share(part: Any) -> Fraction | float:
        if whole or len(part) == len(ways):
            return Fraction(part.sum(), ways.sum()) if whole else Fraction(1)
        return min(max(float(part.sum() / ways.sum()), nextafter(0, 1)), nextafter(1, 0))

    expected = sum((score * chance for each in possible for score, chance in each.items()), Fraction())
    return Luck(len(trials), score, expected, share(ways[at:]), share(ways[: at + 1]))
