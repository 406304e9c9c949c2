"""Exact odds of any rule, by running it once for every answer that its dice could give."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from math import comb
from typing import TypeVar

from kit.core.dice import Dice
from kit.core.errors import BadInput

MOST_BRANCHES = 200_000

K = TypeVar("K", bound=Hashable)


def explore(rule: Callable[[Dice], K]) -> dict[K, Fraction]:
    """The chance of each value that `rule` can return. It must depend on nothing but its dice."""
    tallies: dict[K, dict[int, int]] = {}
    pending: list[tuple[int, ...]] = [()]
    branches = 0
    while pending:
        branch = _Branch(pending.pop(), pending)
        tally = tallies.setdefault(rule(branch), {})
        ways, rolls = branch.weight()
        tally[rolls] = tally.get(rolls, 0) + ways
        branches += 1
        if branches + len(pending) > MOST_BRANCHES:
            raise BadInput(f"This question has more than {MOST_BRANCHES:,} branches, the most that the kit explores.")
    return {
        outcome: sum((Fraction(ways, rolls) for rolls, ways in tally.items()), Fraction())
        for outcome, tally in tallies.items()
    }


class _Branch:
    """One run. It repeats the answers in `path`, then takes each first answer and leaves the others pending."""

    def __init__(self, path: tuple[int, ...], pending: list[tuple[int, ...]]) -> None:
        self.path = path
        self.pending = pending
        self.asked = 0
        self.singles = 1
        self.pools: list[_OpenPool] = []

    def choose(self, answers: Callable[[], Sequence[int]]) -> int:
        if self.asked == len(self.path):
            first, *others = answers()
            self.pending.extend((*self.path, other) for other in reversed(others))
            self.path += (first,)
        self.asked += 1
        return self.path[self.asked - 1]

    def roll(self, sides: int, label: str = "") -> int:
        self.singles *= sides
        return self.choose(lambda: range(1, sides + 1))

    def pool(self, count: int, sides: int = 6, label: str = "") -> "_OpenPool":
        self.pools.append(_OpenPool(self, count, sides))
        return self.pools[-1]

    def weight(self) -> tuple[int, int]:
        ways, rolls = 1, self.singles
        for pool in self.pools:
            ways *= pool.ways(pool.exactly, pool.present)
            rolls *= pool.sides**pool.size
        return ways, rolls


class _OpenPool:
    """A pool of which only the answers given so far are settled."""

    def __init__(self, branch: _Branch, size: int, sides: int) -> None:
        self.branch, self.size, self.sides = branch, size, sides
        self.exactly: dict[int, int] = {}
        self.present: set[int] = set()

    def ways(self, exactly: dict[int, int], present: set[int]) -> int:
        """Rolls with these exact counts and at least one of each face in `present`, by inclusion and exclusion."""
        ways, left = 1, self.size
        for count in exactly.values():
            if count > left:
                return 0
            ways *= comb(left, count)
            left -= count
        free, needed = self.sides - len(exactly), len(present - exactly.keys())
        return ways * sum((-1) ** k * comb(needed, k) * int((free - k) ** left) for k in range(needed + 1))

    def any(self, face: int) -> bool:
        if face in self.present:
            return True
        if face in self.exactly or not 1 <= face <= self.sides:
            return self.exactly.get(face, 0) > 0

        def answers() -> list[int]:
            absent = self.ways({**self.exactly, face: 0}, self.present)
            return [
                shows for shows, ways in enumerate((absent, self.ways(self.exactly, self.present) - absent)) if ways
            ]

        if self.branch.choose(answers):
            self.present.add(face)
            return True
        self.exactly[face] = 0
        return False

    def count(self, face: int) -> int:
        if face not in self.exactly and 1 <= face <= self.sides:
            counts = range(face in self.present, self.size + 1)
            self.exactly[face] = self.branch.choose(
                lambda: [count for count in counts if self.ways({**self.exactly, face: count}, self.present)]
            )
        return self.exactly.get(face, 0)

    @property
    def shown(self) -> tuple[int, ...]:
        faces = [face for face, count in self.exactly.items() for _ in range(count)]
        faces += sorted(self.present - self.exactly.keys())
        filler = next((face for face in range(1, self.sides + 1) if face not in self.exactly), 1)
        return (*faces, *[filler] * (self.size - len(faces)))
