"""Exact odds of any rule, by running it once for every answer that its dice could give."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from heapq import heappop, heappush
from math import inf, lcm
from operator import add
from typing import Any, NoReturn, TypeVar, cast

from msgspec import UNSET

from kit.core.dice import Dice, Hand, Pool, Readers, drawable
from kit.core.errors import BadInput, TooLarge
from kit.core.unsettled import Again, AsksMore, OnlyTheBest, OpenHand, OpenPool, Unread
from kit.core.words import quoted

MOST_BRANCHES = 200_000
STEPS_A_BRANCH = 7
"""Work is counted in steps, not seconds, so that every machine refuses the same rules. A question is one step."""
MOST_ROLLS = 300
"""Rolls in one run of a rule. One that passes this may go on for ever."""

K = TypeVar("K", bound=Hashable)

_TOO_MANY = "These odds take more work than {:,} branches, the most that the kit explores."
_CHANGEABLE = "A rule whose odds are counted must return a number, a word or a tuple, and this one returns a {}."
_ENDLESS = "This rule may roll for ever, so its odds cannot be counted: give it a most number of rolls."
_OR_ESTIMATE = " For an answer within a margin, use odds_of."
_ASK_LESS = " Roll the dice as one pool, and ask it only for any, count, total, highest, lowest or faces."
_READS_FACES = (
    "This rule reads a pool's `shown`, so every roll must be tried, and there are too many. Ask the pool for any, "
    "count, total, highest or lowest instead, or its sorted faces. The log shows the faces by itself, and a state can "
    "keep unread(pool)."
)
_READS_CARDS = "This rule reads a hand's `cards`, and there are too many hands to try. Ask it for count(test) instead."


def explore(rule: Callable[[Dice], K], *, most: int = MOST_BRANCHES) -> dict[K, Fraction]:
    """The chance of each value that `rule` can return. It must depend on nothing but its dice.

    >>> explore(lambda dice: dice.pool(2).total() >= 10)[True]
    Fraction(1, 6)

    A pool's `any`, `count`, `total`, `highest` and `lowest` are cheap, and `faces` is run for every combination. A rule
    that reads `shown` is run for every roll. Where that would take more than `most` runs, or the rule may never stop,
    it raises `TooLarge`: `odds_of` always answers.
    """
    return counted_down_to(rule, 0, most=most)


def in_order(found: dict[Any, Any]) -> dict[Any, Any]:
    return dict(sorted(found.items())) if all(isinstance(each, int | float) for each in found) else found


def missing(chances: Collection[Fraction]) -> Fraction:
    """How far they fall short of 1. Over one denominator, which is several times quicker than `sum`."""
    whole = lcm(*(each.denominator for each in chances))
    return Fraction(whole - sum(each.numerator * (whole // each.denominator) for each in chances), whole)


def counted_down_to(
    rule: Callable[[Dice], K], rarest: float, until: float = inf, most: int = MOST_BRANCHES
) -> dict[K, Fraction]:
    """As `explore`, without the runs that roll on once their chance is below `rarest`. It gives up at `until`."""
    if not callable(rule):
        raise BadInput(f"explore takes a function of dice, such as lambda dice: dice.roll(6), not {quoted(rule)}.")
    settled: set[int] = set()
    while True:
        try:
            return in_order(_Count(most, settled, rarest, until).of(rule))
        except Again as again:
            settled.update(again.args)


def unread(pool: Pool, among: Sequence[int | None] = ()) -> tuple[int, ...]:
    """The faces of `pool`, for a state to keep and a page to draw. Unlike `shown`, it costs the odds nothing.

    >>> explore(lambda dice: (unread(pool := dice.pool(40)), pool.any(6))[1])[True]
    Fraction(13358399591826004785459695585951, 13367494538843734067838845976576)

    After a reroll, `among` holds the faces that were kept, with None wherever one of the pool's goes. If the rule goes
    on to use the faces after all, `explore` tries every roll.
    """
    if not isinstance(pool, OpenPool) or pool.landed:
        fresh = iter(pool.shown)
        return tuple(next(fresh) if face is None else face for face in among) if among else pool.shown
    pool.run.kept.append(pool.number)
    return cast("tuple[int, ...]", Unread(pool, len(among) or pool.size))


class _Stop(BaseException):
    """Ends a run. Not an `Exception`, so that a rule's own `except` lets it by."""


Path = tuple[int, ...]
"""For each question of a run in turn, the place of its answer among those that it could have had."""


class _Count:
    """One exploration. It takes early forks first, so the branches still to run soon show if there are too many."""

    def __init__(self, most: int, settled: set[int], rarest: float, until: float) -> None:
        self.most, self.settled, self.rarest, self.until = most, settled, rarest, until
        self.branches, self.steps_left = 1, most * STEPS_A_BRANCH
        self.reads_faces = self.reads_cards = False
        self.tallies: dict[Any, dict[int, int]] = {}
        """For each outcome, the ways out of each number of rolls."""
        self.first: dict[Any, Path] = {}
        self.left_out: list[Fraction] = []
        self.ending: Exception | None = None
        self.forks: list[tuple[int, Path, tuple[Any, ...], Sequence[Any]]] = []

    def stop(self, ending: Exception) -> NoReturn:
        self.ending = self.ending or ending
        raise _Stop

    def refuse(self) -> NoReturn:
        why = _READS_CARDS if self.reads_cards else _TOO_MANY.format(self.most) + _ASK_LESS
        self.stop(TooLarge((_READS_FACES if self.reads_faces else why) + _OR_ESTIMATE))

    def spend(self, steps: int, branches: int = 0) -> None:
        self.steps_left -= steps
        self.branches += branches
        if self.steps_left < 0 or self.branches > self.most:
            self.refuse()

    def _runs(self, rule: Callable[[Dice], K]) -> Iterator["_Run"]:
        yield (first := _Run(self, (), ()))
        if self.forks and first.rolled == first.asked == len(first.pools) == 1 and first.pools[0].best:
            _, _, _, answers = self.forks.pop()
            for at in range(self._only_the_best(rule, first.pools[0], answers), len(answers)):
                yield _Run(self, (at,), (answers[at],))
        while self.forks:
            _, path, given, answers = heappop(self.forks)
            for at in range(1, len(answers)):
                yield _Run(self, (*path, at), (*given, answers[at]))

    def _only_the_best(self, rule: Callable[[Dice], K], pool: OpenPool, answers: Sequence[Any]) -> int:
        """Tallies runs quickly for as long as they ask only for a pool's best faces. Gives the first that does not."""
        dice, found, at = OnlyTheBest(pool), defaultdict[K, int](int), 1
        with suppress(Exception, AsksMore):
            while at < len(answers) and time.monotonic() < self.until:
                for dice.best, ways, _ in answers[at : at + 32]:
                    dice.is_rolled = False
                    outcome = rule(dice)
                    if dice.asked_more or not dice.is_rolled:
                        raise AsksMore
                    found[outcome] += ways
                    at += 1
        rolls = pool.sides**pool.size
        for met, (outcome, ways) in enumerate(found.items(), 1):
            self.first.setdefault(outcome, (met,))
            tally = self.tallies.setdefault(outcome, {})
            tally[rolls] = tally.get(rolls, 0) + ways
        return at

    def of(self, rule: Callable[[Dice], K]) -> dict[K, Fraction]:
        tallies, first = self.tallies, self.first
        for run in self._runs(rule):
            try:
                if self.until < inf and time.monotonic() > self.until:
                    self.refuse()
                outcome = rule(run)
                if run.is_left_out:
                    raise _Stop
                if type(outcome).__hash__ is None:
                    raise BadInput(_CHANGEABLE.format(type(outcome).__name__))
                if (tally := tallies.get(outcome)) is None:
                    tally = tallies[outcome] = {}
                    first[outcome] = run.path
                elif run.path < first[outcome]:
                    first[outcome] = run.path
                ways, rolls = run.weight()
                tally[rolls] = tally.get(rolls, 0) + ways
            except _Stop:
                pass
            except Exception as error:
                if isinstance(error, RecursionError) and run.rolled:
                    raise TooLarge(_ENDLESS + _OR_ESTIMATE) from None
                # What `unread` gave may be what failed. If not, the rule will fail again on real faces.
                if not (self.ending or (run.kept and not isinstance(error, TooLarge))):
                    raise
                self.ending = self.ending or Again(*run.kept)
            # Looked at even after a run that ended well, since a bare `except` catches anything.
            if self.ending:
                raise self.ending from None
        as_met = sorted(first, key=first.__getitem__)
        found = {each: reduce(add, map(Fraction, tallies[each].values(), tallies[each])) for each in as_met}
        if missing([*found.values(), *self.left_out]):
            raise BadInput("This rule went two ways on the same dice: it must depend on nothing else.")
        return found


class _Run:
    """The dice of one run. They repeat the answers `given`, then take the first to each new question."""

    is_left_out = False
    ways = singles = 1
    asked = rolled = 0

    def __init__(self, count: _Count, path: Path, given: tuple[Any, ...]) -> None:
        self.count, self.path, self.given = count, path, given
        self.pools: list[OpenPool] = []
        self.kept: list[int] = []
        """The pools whose faces the rule holds unread, by their place among its rolls."""

    def choose(self, answers: Callable[..., Sequence[Any]], *question: Any) -> Any:
        if self.is_left_out:
            raise _Stop
        at = self.asked
        self.asked += 1
        if at == len(self.given):
            possible = answers(*question)
            if len(possible) > 1:
                self.count.spend(at // 8, len(possible) - 1)
                heappush(self.count.forks, (at, self.path, self.given, possible))
            self.path += (0,)
            self.given += (possible[0],)
        return self.given[at]

    def _note_roll(self) -> None:
        self.rolled += 1
        if self.rolled > MOST_ROLLS:
            self.count.stop(TooLarge(_ENDLESS + _OR_ESTIMATE))
        # A run that is only repeating its answers has passed here before.
        if self.count.rarest and self.asked >= len(self.given) > 0:
            ways, rolls = self.weight()
            if self.is_left_out or ways / rolls < self.count.rarest:
                self.count.left_out += [] if self.is_left_out else [Fraction(ways, rolls)]
                self.is_left_out = True
                raise _Stop

    def weigh(self, ways: int, out_of: int) -> None:
        self.ways, self.singles = self.ways * ways, self.singles * out_of

    def draw(self, cards: Iterable[Any], count: int = 1, label: str = "", *, to: Readers = UNSET) -> Hand[Any]:
        deck = drawable(cards, count)
        self._note_roll()
        return OpenHand(self, deck, count)

    def roll(self, sides: int, label: str = "", *, to: Readers = UNSET) -> int:
        self._note_roll()
        self.singles *= sides
        face: int = self.choose(range, 1, min(sides, self.count.most + 1) + 1)
        return face

    def pool(self, count: int, sides: int = 6, label: str = "", *, to: Readers = UNSET) -> Pool:
        self._note_roll()
        if count * sides.bit_length() > 50_000:
            self.count.refuse()
        self.pools.append(pool := OpenPool(self, max(0, count), sides, label, to))
        return pool.land() if pool.number in self.count.settled else pool

    def weight(self) -> tuple[int, int]:
        """How many rolls go this way, out of how many."""
        ways, rolls, steps = self.ways, self.singles, 1 + self.asked // 2
        for pool in self.pools:
            own, cost = pool.weight()
            ways, rolls, steps = ways * own, rolls * pool.sides**pool.size, steps + cost
        self.count.spend(steps)
        return ways, rolls
