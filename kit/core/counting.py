"""Counts the rolls of a pool that fit what is known of it, without listing them."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import repeat
from math import comb

from msgspec import Struct
from msgspec.structs import replace


class Known(Struct, frozen=True):
    """What has been settled of `size` dice: how many show some faces, `exactly` or `at_least`, and their `total`.

    `groups` are sets of other faces, each with how many dice show any of them. There are none beside a total.
    """

    size: int
    sides: int
    exactly: Mapping[int, int] = {}
    at_least: Mapping[int, int] = {}
    total: int | None = None
    groups: Mapping[frozenset[int], int] = {}

    def showing(self, face: int, count: int) -> "Known":
        return replace(self, exactly={**self.exactly, face: count})

    def showing_at_least(self, face: int, count: int) -> "Known":
        return replace(self, at_least={**self.at_least, face: max(count, self.at_least.get(face, 0))})

    def together(self, faces: frozenset[int], count: int) -> "Known":
        if len(faces) == 1:
            return self.showing(min(faces), count)
        return replace(self, groups={**self.groups, faces: count})

    def splitter(self, group: frozenset[int], faces: frozenset[int]) -> Callable[[int], "Known"]:
        """From how many of a group's dice show these faces, to what is then known."""
        rest = replace(self, groups={each: count for each, count in self.groups.items() if each != group})
        return lambda count: rest.together(group & faces, count).together(group - faces, self.groups[group] - count)

    @property
    def _free(self) -> int:
        """The number of faces whose count is not settled."""
        return self.sides - len(self.exactly) - sum(map(len, self.groups))

    @property
    def is_blank(self) -> bool:
        return not (self.exactly or self.at_least or self.groups) and self.total is None

    @property
    def cost(self) -> int:
        """Roughly the work of `ways`, in steps."""
        terms = 1
        for face, least in self.at_least.items():
            if face not in self.exactly and (least > 1 or self.total is not None):
                terms *= 1 + least
        return terms * (2 + len(self.exactly) // 4 + self.size // 12)

    def is_possible(self) -> bool:
        """Whether any roll fits."""
        if self.total is not None:
            return self.ways() > 0
        if any(self.exactly.get(face, least) < least for face, least in self.at_least.items()):
            return False
        placed = sum({**self.at_least, **self.exactly}.values()) + sum(self.groups.values())
        return placed == self.size or (placed < self.size and self._free > 0)

    def ways(self) -> int:
        """The number of rolls that fit."""
        floors: dict[int, int] = {}
        for face, least in self.at_least.items():
            if face not in self.exactly:
                floors[face] = least
            elif self.exactly[face] < least:
                return 0
        if floors and (self.total is not None or max(floors.values()) > 1):
            # At least so many is any number, less each smaller one.
            face = max(floors, key=floors.__getitem__)
            least = floors.pop(face)
            rest = replace(self, at_least=floors)
            return rest.ways() - sum(rest.showing(face, count).ways() for count in range(least))
        ways, left = 1, self.size
        for count in self.exactly.values():
            if count > left:
                return 0
            ways *= comb(left, count)
            left -= count
        for group, count in self.groups.items():
            if count > left:
                return 0
            ways *= comb(left, count) * len(group) ** count
            left -= count
        if self.total is None:
            # By inclusion and exclusion, over the faces that must each show once.
            free, needed = self._free, len(floors)
            fitting: int = free**left
            for k in range(1, needed + 1):
                fitting += (-1) ** k * comb(needed, k) * (free - k) ** left
            return ways * fitting
        faces = tuple(face for face in range(1, self.sides + 1) if face not in self.exactly)
        return ways * _totals(left, faces).get(self.total - sum(f * n for f, n in self.exactly.items()), 0)


@lru_cache(maxsize=256)
def _totals(dice: int, faces: tuple[int, ...]) -> dict[int, int]:
    """The ways to make each total: the coefficients of a polynomial's power, by J. C. P. Miller's recurrence."""
    if not dice or not faces:
        return {0: int(not dice)}
    steps = [face - faces[0] for face in faces[1:]]
    ways = [1]
    for at in range(1, dice * (faces[-1] - faces[0]) + 1):
        ways.append(sum((step * (dice + 1) - at) * ways[at - step] for step in steps if step <= at) // at)
    return dict(enumerate(ways, dice * faces[0]))


def runs_of_best(size: int, sides: int, count: int, highest: bool) -> list[tuple[tuple[int, ...], int, bool]]:
    """Each way that the best `count` faces of a pool can be, best first, with the number of rolls that give it."""
    faces = [(rank if highest else sides + 1 - rank,) for rank in range(1, sides + 1)]
    runs: list[list[tuple[int, ...]]] = [[] for _ in range(count + 1)]
    """For each length, the ways that the best faces can end, from the worst up."""
    ways: list[list[int]] = [[] for _ in runs]
    """For each of those, the rolls of the dice that are left for it."""
    for worse, face in enumerate(faces):
        # Longest first, so that the shorter runs hold only worse faces. The best face can only begin the longest.
        for length in range(count, 0 if worse < sides - 1 else count - 1, -1):
            left = size - count + length
            rest = (worse + 1) ** left - worse**left
            for times in range(1, length if worse else 0):
                head, places = face * times, comb(left, times)
                runs[length] += [head + run for run in runs[length - times]]
                ways[length] += [places * each for each in ways[length - times]]
                rest -= places * worse ** (left - times)
            runs[length].append(face * length)
            ways[length].append(rest)
    return list(zip(runs[count], ways[count], repeat(highest)))
