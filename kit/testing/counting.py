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
    """The chance of each outcome of `rule`, a function of dice, found by trying every roll in turn.

    >>> count_every_roll(lambda dice: dice.pool(2).total())[7]
    Fraction(1, 6)

    It is slow, and is for checking `explore` and other quick ways of counting.
    """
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
    """Asserts that the `claimed` odds are what `rule`, a function of dice, gives.

    >>> check_odds(quiver.odds(2), lambda dice: "success" if dice.pool(2).any(6) else "failure")

    It tries every roll. Given a `tolerance`, it tries a sample instead, and allows each chance to be that far out.
    """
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
