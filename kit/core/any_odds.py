"""Odds for any rule: exact where they can be counted, and otherwise as near as two seconds allow."""

import random
import time
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import log, sqrt
from typing import Any, TypeVar

from kit.core.dice import Dice, RandomDice
from kit.core.errors import TooLarge
from kit.core.explorer import counted_down_to, in_order, missing
from kit.core.odds import Odds

K = TypeVar("K", bound=Hashable)

RAREST = 10**-10, 10**-5
"""A rule that rolls on is followed until its run is as unlikely as the first of these, or failing that the second."""
WIDEST_BOUND = 0.002
MOST_SAMPLES, MOST_DICE_IN_A_SAMPLE = 100_000, 100_000
MISSES = 0.001
"""How often an estimate is further out than its margin."""


def odds_of(rule: Callable[[Dice], K], *, title: str = "", seconds: float = 2.0) -> Odds[K, Any]:
    """The odds of each value that `rule`, a function of dice, can return. It takes about `seconds` at most.

    >>> odds_of(lambda dice: dice.pool(10, sides=10).count(8, 9, 10) >= 3).exact
    True
    >>> def acing(dice):
    ...     return 6 + acing(dice) if (face := dice.roll(6)) == 6 else face
    >>> odds = odds_of(acing)
    >>> odds[7], odds.exact, odds.margin < 1e-9
    (Fraction(1, 36), False, True)

    They are exact where they can be counted in that time. A rule that may roll for ever is counted until what is left
    is very unlikely, and that is the `margin`. Any other is estimated from trial rolls. `title` is as for `Odds`.
    """
    start, shared = time.monotonic(), random.getstate()
    with suppress(TooLarge):
        odds = _counted(rule, title, start, seconds)
        # A rule that also draws on `random` is not settled by its dice, so what was counted is only one sample.
        if random.getstate() == shared:
            return odds
    return _estimated(rule, title, start + seconds * 0.9)


def _counted(rule: Callable[[Dice], K], title: str, start: float, seconds: float) -> Odds[K, Any]:
    for rarest, part in zip(RAREST, (0.45, 0.55), strict=True):
        with suppress(TooLarge):
            chances = counted_down_to(rule, rarest, start + seconds * part)
            if left := missing(chances.values()):
                with suppress(TooLarge):
                    # It may only be long, and end after all.
                    chances, left = counted_down_to(rule, 0, time.monotonic() + seconds / 8), Fraction(0)
            if not left:
                return Odds(chances, title=title, working="Exact, over every way that the rolls can go.")
            if left <= WIDEST_BOUND:
                working = "The rule may roll on and on, so its rarest runs are left out."
                return Odds(chances, title=title, working=working, margin=float(left))
            break
    raise TooLarge


class _Unfinished(BaseException):
    """Ends a trial that may never end. Not an `Exception`, so that a rule's own `except` lets it by."""


class _TrialDice(RandomDice):
    left = MOST_DICE_IN_A_SAMPLE

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        self.left -= 1 + count
        if self.left < 0:
            raise _Unfinished
        return self.source.choices(range(1, sides + 1), k=count)


def _estimated(rule: Callable[[Dice], K], title: str, until: float) -> Odds[K, float]:
    found, trials, dice = Counter[K](), 0, _TrialDice(random.Random(0))
    while not trials or (trials < MOST_SAMPLES and time.monotonic() < until):
        trials, dice.left = trials + 1, MOST_DICE_IN_A_SAMPLE
        dice.rolls.clear()
        try:
            found[rule(dice)] += 1
        except (_Unfinished, RecursionError):
            continue
    unfinished = trials - found.total()
    # Hoeffding's bound, which holds for any chance.
    margin = min(1.0, sqrt(log(2 / MISSES) / (2 * trials)) + unfinished / trials)
    working = f"From {trials:,} trial rolls. A chance is within its margin at least 999 times in 1,000."
    working += f" {unfinished:,} of the trials were stopped before they ended." if unfinished else ""
    chances = in_order({outcome: times / trials for outcome, times in found.items()})
    return Odds(chances, title=title, working=working, margin=margin, trials=trials)
