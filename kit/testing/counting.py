"""Checks odds by brute force, on real faces. It shares nothing with `explore`."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any

from kit.core import Dice, RandomDice
from kit.core.dice import FaceDice

Rule = Callable[[Dice], Any]


class _Odometer(FaceDice):
    """Dice that show the faces in `wheels`, and 1 beyond them. Each wheel is a face and its die's sides."""

    def __init__(self, wheels: list[list[int]]) -> None:
        super().__init__()
        self.wheels, self.used = wheels, 0

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        self.used += count
        self.wheels += [[1, sides] for _ in range(self.used - len(self.wheels))]
        return [face for face, _ in self.wheels[self.used - count : self.used]]


def count_every_roll(rule: Rule) -> dict[Any, Fraction]:
    """The chance of each outcome of `rule(dice)`."""
    chances: dict[Any, Fraction] = defaultdict(Fraction)
    wheels: list[list[int]] = []
    while True:
        outcome = rule(_Odometer(wheels))
        chances[outcome] += Fraction(1, prod(sides for _, sides in wheels))
        while wheels and wheels[-1][0] == wheels[-1][1]:
            wheels.pop()
        if not wheels:
            return dict(chances)
        wheels[-1][0] += 1


def check_odds(claimed: Mapping[Any, Any], rule: Rule, tolerance: float = 0) -> None:
    """Asserts that `claimed` is what `rule` gives: over every roll, or with a `tolerance` over a sample."""
    found: Mapping[Any, Any]
    if tolerance:
        # Enough rolls to make the tolerance four standard errors.
        rolls, dice = int(4 / tolerance**2), random.Random(0)
        found = {key: n / rolls for key, n in Counter(rule(RandomDice(dice)) for _ in range(rolls)).items()}
    else:
        found = count_every_roll(rule)
    for outcome in {*claimed, *found}:
        said, counted = dict(claimed).get(outcome, 0), found.get(outcome, 0)
        assert abs(said - counted) <= (tolerance or 1e-12 * isinstance(said, float)), (
            f"{getattr(claimed, 'code', 'The odds')} gives {outcome!r} {said}, and play gives it {counted}"
        )
