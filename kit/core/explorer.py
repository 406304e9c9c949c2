"""Exact odds of any rule, by running it once for every answer that its dice could give."""

import random
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import prod
from operator import add
from typing import Any, NoReturn, TypeVar

from msgspec.structs import replace

from kit.core.counting import Known
from kit.core.dice import Dice, Pool, Roll, how_many
from kit.core.errors import TooLarge
from kit.core.unseen import TELLINGS, Faces, FacesNeeded, telling

MOST_BRANCHES = 200_000
FEW_ROLLS = 1296
"""A pool with no more rolls than this has its faces settled even to be narrated."""

K = TypeVar("K", bound=Hashable)


def explore(rule: Callable[[Dice], K]) -> dict[K, Fraction]:
    """The chance of each value that `rule` can return. It must depend on nothing but its dice.

    >>> explore(lambda dice: dice.pool(2).total() >= 10)[True]

    A pool's `any`, `count`, `total`, `highest` and `lowest` are cheap. A rule that decides by `shown` is run for every
    roll, and raises `TooLarge` if there are more than 200,000.
    """
    settled: set[int] = set()
    while True:
        try:
            found: dict[Any, Fraction] = _count(rule, settled)
            return dict(sorted(found.items())) if all(isinstance(each, int | float) for each in found) else found
        except FacesNeeded as needed:
            settled.update(needed.args)


def _too_large() -> TooLarge:
    return TooLarge(f"These odds have more than {MOST_BRANCHES:,} branches, the most that the kit explores.")


def _count(rule: Callable[[Dice], K], settled: set[int]) -> dict[K, Fraction]:
    """`settled` holds the pools, numbered in the order rolled, whose every face is a question of its own."""
    tallies: dict[K, dict[int, int]] = {}
    pending: list[tuple[int, ...]] = [()]
    branches = 0
    while pending:
        branch = _Branch(pending.pop(), settled)
        tally = tallies.setdefault(branch.run(rule), {})
        ways, rolls = branch.weight()
        tally[rolls] = tally.get(rolls, 0) + ways
        pending += branch.others()
        branches += 1
        if branches + len(pending) > MOST_BRANCHES or (branches == 500 and _is_vast(rule, settled)):
            raise _too_large()
    return {outcome: reduce(add, map(Fraction, tally.values(), tally)) for outcome, tally in tallies.items()}


def _is_vast(rule: Callable[[Dice], Hashable], settled: set[int]) -> bool:
    """Whether 20 random runs each had twice the limit to choose among. Within it, that happens once in a million."""
    for seed in range(20):
        branch = _Branch((), settled, random.Random(seed).choice)
        branch.run(rule)
        if prod(len(answers) for _, answers in branch.forks) < 2 * MOST_BRANCHES:
            return False
    return True


class _Branch:
    """One run. It repeats the answers in `path`, then picks one for each new question, and notes the rest."""

    def __init__(
        self, path: tuple[int, ...], settled: set[int], pick: Callable[[Sequence[int]], int] = min, told: int = 0
    ) -> None:
        self.path, self.settled, self.pick, self.telling = path, settled, pick, told
        self.forks: list[tuple[int, Sequence[int]]] = []
        self.asked = self.rolled = 0
        self.singles = 1
        self.pools: list[_OpenPool] = []
        self.narrated: set[int] = set()
        self.handed_out: set[int] = set()

    def run(self, rule: Callable[[Dice], K]) -> K:
        try:
            outcome = rule(self)
            hash(outcome)
            for number in range(1, TELLINGS if self.narrated else 0):
                again = _Branch(self.path, self.settled, told=number)
                if rule(again) != outcome or (again.asked, again.weight()) != (self.asked, self.weight()):
                    raise FacesNeeded(*self.narrated)
        except Exception as error:
            # A stand-in may be what failed. If not, the rule will fail again on real faces.
            if self.handed_out and not isinstance(error, TooLarge):
                raise FacesNeeded(*self.handed_out) from None
            raise
        return outcome

    def choose(self, answers: Callable[[], Sequence[int]]) -> int:
        if self.asked == len(self.path):
            if self.asked == 5000:  # A rule that may roll for ever.
                raise _too_large()
            self.forks.append((self.asked, answers()))
            self.path += (self.pick(self.forks[-1][1]),)
        self.asked += 1
        return self.path[self.asked - 1]

    def others(self) -> Iterable[tuple[int, ...]]:
        """The paths not taken, the one to take next coming last."""
        return ((*self.path[:at], other) for at, answers in self.forks for other in reversed(answers[1:]))

    def roll(self, sides: int, label: str = "") -> int:
        self.singles *= sides
        return self.choose(lambda: range(1, sides + 1))

    def pool(self, count: int, sides: int = 6, label: str = "") -> Pool:
        self.rolled += 1
        if self.rolled not in self.settled:
            self.pools.append(_OpenPool(self, count, sides))
            return self.pools[-1]
        if sides**count > MOST_BRANCHES:
            raise _too_large()
        return Roll(sides, tuple(self.roll(sides) for _ in range(count)), label)

    def weight(self) -> tuple[int, int]:
        ways, rolls = 1, self.singles
        for pool in self.pools:
            ways, rolls = ways * pool.known.ways(), rolls * pool.sides**pool.size
        return ways, rolls


class _OpenPool:
    """A pool of which only the answers given so far are settled."""

    def __init__(self, branch: _Branch, size: int, sides: int) -> None:
        self.branch, self.number, self.size, self.sides = branch, branch.rolled, size, sides
        self.known = Known(size, sides)
        self._told: list[int] = []

    def _ask(self, answers: Iterable[int], then: Callable[[int], Known]) -> int:
        """One of the answers that some roll would give. `then` is what each would leave known."""
        answer = self.branch.choose(lambda: [each for each in answers if then(each).ways()])
        self.known = then(answer)
        return answer

    def _up_to(self, most: int, face: int) -> int:
        """How many dice show a face, counting no further than `most`."""
        known = self.known
        if face in known.exactly or not 1 <= face <= self.sides:
            return min(most, known.exactly.get(face, 0))
        if known.at_least.get(face, 0) >= most:
            return most
        full = known.showing_at_least if most < self.size else known.showing
        return self._ask(range(most + 1), lambda count: (known.showing if count < most else full)(face, count))

    def any(self, face: int) -> bool:
        return bool(self._up_to(1, face))

    def count(self, face: int) -> int:
        return self._up_to(self.size, face)

    def total(self) -> int:
        known = self.known
        if known.total is not None:
            return known.total
        if self.size * self.sides**2 > 10 * MOST_BRANCHES:
            raise _too_large()
        return self._ask(range(self.size, self.size * self.sides + 1), lambda total: replace(known, total=total))

    def _first(self, count: int, faces: range) -> tuple[int, ...]:
        count = min(how_many(count), self.size)
        found: list[int] = []
        for face in faces:
            found += [face] * self._up_to(count - len(found), face)
        return tuple(found)

    def highest(self, count: int = 1) -> tuple[int, ...]:
        return self._first(count, range(self.sides, 0, -1))

    def lowest(self, count: int = 1) -> tuple[int, ...]:
        return self._first(count, range(1, self.sides + 1))

    @property
    def shown(self) -> Any:
        self.branch.handed_out.add(self.number)
        return Faces(self)

    def told(self, at: int) -> int:
        if self.sides**self.size <= FEW_ROLLS:
            self.needed()
        self.branch.narrated.add(self.number)
        self._told = self._told or telling(self.branch.telling, self.size, self.sides)
        return self._told[at]

    def needed(self) -> NoReturn:
        raise FacesNeeded(self.number)
