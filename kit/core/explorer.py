"""Exact odds of any rule, by running it once for every answer that its dice could give."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from heapq import heappop, heappush
from itertools import product
from math import comb
from operator import add
from typing import Any, NoReturn, TypeVar, cast

from msgspec import UNSET
from msgspec.structs import replace

from kit.core.counting import Known
from kit.core.dice import Dice, Pool, Readers, Roll, how_many, readers
from kit.core.errors import BadInput, TooLarge
from kit.core.words import quoted

MOST_BRANCHES = 200_000
STEPS_A_BRANCH = 7
"""Work is counted in steps, not seconds, so that every machine refuses the same rules. A question is one step."""
MOST_ROLLS = 300
"""Rolls in one run of a rule. One that passes this may go on for ever."""

K = TypeVar("K", bound=Hashable)

_TOO_MANY = "These odds take more work than {:,} branches, the most that the kit explores."
_ENDLESS = "This rule may roll for ever, so its odds cannot be counted: give it a most number of rolls."
_ASK_LESS = " Roll the dice as one pool, and ask it only for any, count, total, highest or lowest."
_READS_FACES = (
    "This rule reads a pool's `shown`, so every roll must be tried, and there are too many. Ask the pool for any, "
    "count, total, highest or lowest instead. The log shows the faces by itself, and a state can keep unread(pool)."
)


def explore(rule: Callable[[Dice], K], *, most: int = MOST_BRANCHES) -> dict[K, Fraction]:
    """The chance of each value that `rule` can return. It must depend on nothing but its dice.

    >>> explore(lambda dice: dice.pool(2).total() >= 10)[True]
    Fraction(1, 6)

    A pool's `any`, `count`, `total`, `highest` and `lowest` are cheap. A rule that reads `shown` is run for every roll.
    Where that would take more than `most` runs, or the rule may never stop, it raises `TooLarge`.
    """
    if not callable(rule):
        raise BadInput(f"explore takes a function of dice, such as lambda dice: dice.roll(6), not {quoted(rule)}.")
    settled: set[int] = set()
    while True:
        try:
            found: dict[Any, Fraction] = _Count(most, settled).of(rule)
            return dict(sorted(found.items())) if all(isinstance(each, int | float) for each in found) else found
        except _Again as again:
            settled.update(again.args)


def unread(pool: Pool, among: Sequence[int | None] = ()) -> tuple[int, ...]:
    """The faces of `pool`, for a state to keep and a page to draw. Unlike `shown`, it costs the odds nothing.

    >>> explore(lambda dice: (unread(pool := dice.pool(40)), pool.any(6))[1])[True]
    Fraction(13358399591826004785459695585951, 13367494538843734067838845976576)

    After a reroll, `among` holds the faces that were kept, with None wherever one of the pool's goes. If the rule goes
    on to use the faces after all, `explore` tries every roll.
    """
    if not isinstance(pool, _OpenPool) or pool.landed:
        fresh = iter(pool.shown)
        return tuple(next(fresh) if face is None else face for face in among) if among else pool.shown
    pool.run.kept.append(pool.number)
    return cast("tuple[int, ...]", _Unread(pool, len(among) or pool.size))


class _Stop(BaseException):
    """Ends a run. Not an `Exception`, so that a rule's own `except` lets it by."""


class _Again(Exception):
    """The count must start again, with these pools' faces settled as they are rolled."""


Path = tuple[int, ...]
"""For each question of a run in turn, the place of its answer among those that it could have had."""


class _Count:
    """One exploration. It takes early forks first, so the branches still to run soon show if there are too many."""

    def __init__(self, most: int, settled: set[int]) -> None:
        self.most, self.settled = most, settled
        self.branches, self.steps_left = 1, most * STEPS_A_BRANCH
        self.reads_faces = False
        self.ending: Exception | None = None
        self.forks: list[tuple[int, Path, tuple[Any, ...], Sequence[Any]]] = []

    def stop(self, ending: Exception) -> NoReturn:
        self.ending = self.ending or ending
        raise _Stop

    def refuse(self) -> NoReturn:
        self.stop(TooLarge(_READS_FACES if self.reads_faces else _TOO_MANY.format(self.most) + _ASK_LESS))

    def spend(self, steps: int, branches: int = 0) -> None:
        self.steps_left -= steps
        self.branches += branches
        if self.steps_left < 0 or self.branches > self.most:
            self.refuse()

    def _runs(self) -> Iterator["_Run"]:
        yield _Run(self, (), ())
        while self.forks:
            _, path, given, answers = heappop(self.forks)
            for at in range(1, len(answers)):
                yield _Run(self, (*path, at), (*given, answers[at]))

    def of(self, rule: Callable[[Dice], K]) -> dict[K, Fraction]:
        tallies: dict[K, dict[int, int]] = {}
        first: dict[K, Path] = {}
        for run in self._runs():
            try:
                outcome = rule(run)
                if (tally := tallies.get(outcome)) is None:
                    tally = tallies[outcome] = {}
                first[outcome] = min(first.get(outcome, run.path), run.path)
                ways, rolls = run.weight()
                tally[rolls] = tally.get(rolls, 0) + ways
            except _Stop:
                pass
            except Exception as error:
                if isinstance(error, RecursionError) and run.rolled:
                    raise TooLarge(_ENDLESS) from None
                # What `unread` gave may be what failed. If not, the rule will fail again on real faces.
                if not (self.ending or (run.kept and not isinstance(error, TooLarge))):
                    raise
                self.ending = self.ending or _Again(*run.kept)
            # Looked at even after a run that ended well, since a bare `except` catches anything.
            if self.ending:
                raise self.ending from None
        in_order = sorted(first, key=first.__getitem__)
        found = {each: reduce(add, map(Fraction, tallies[each].values(), tallies[each])) for each in in_order}
        if sum(found.values()) != 1:
            raise BadInput("This rule went two ways on the same dice: it must depend on nothing else.")
        return found


class _Run:
    """The dice of one run. They repeat the answers `given`, then take the first to each new question."""

    def __init__(self, count: _Count, path: Path, given: tuple[Any, ...]) -> None:
        self.count, self.path, self.given = count, path, given
        self.asked = self.rolled = 0
        self.singles = 1
        self.pools: list[_OpenPool] = []
        self.kept: list[int] = []
        """The pools whose faces the rule holds unread, by their place among its rolls."""

    def choose(self, answers: Callable[..., Sequence[Any]], *question: Any) -> Any:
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
            self.count.stop(TooLarge(_ENDLESS))

    def roll(self, sides: int, label: str = "", *, to: Readers = UNSET) -> int:
        self._note_roll()
        self.singles *= sides
        face: int = self.choose(range, 1, min(sides, self.count.most + 1) + 1)
        return face

    def pool(self, count: int, sides: int = 6, label: str = "", *, to: Readers = UNSET) -> Pool:
        self._note_roll()
        if count * sides.bit_length() > 50_000:
            self.count.refuse()
        self.pools.append(pool := _OpenPool(self, max(0, count), sides, label, to))
        return pool.land() if pool.number in self.count.settled else pool

    def weight(self) -> tuple[int, int]:
        """How many rolls go this way, out of how many."""
        ways, rolls, steps = 1, self.singles, 1 + self.asked // 2
        for pool in self.pools:
            ways, rolls = ways * (1 if pool.landed else pool.known.ways()), rolls * pool.sides**pool.size
            steps += 1 if pool.landed else pool.known.cost
        self.count.spend(steps)
        return ways, rolls


class _OpenPool:
    """A pool of which only the answers given so far are `known`. Once its faces are read, it has `landed`."""

    def __init__(self, run: _Run, size: int, sides: int, label: str, to: Readers) -> None:
        self.run, self.size, self.sides, self.label, self.to = run, size, sides, label, readers(to)
        self.number, self.known = run.rolled, Known(size, sides)
        self.landed: Roll | None = None

    def _fitting(self, answers: range, then: Callable[[int], Known]) -> list[int]:
        """Those that some roll would give. `then` is what each would leave known."""
        self.run.count.spend(len(answers) * (1 if then(answers[0]).total is None else self.known.cost))
        return [each for each in answers if then(each).is_possible()]

    def _up_to(self, most: int, face: int) -> int:
        """How many dice show a face, counting no further than `most`."""
        known = self.known
        if self.landed:
            return min(most, self.landed.count(face))
        if face not in range(1, self.sides + 1):
            return 0
        if (face := int(face)) in known.exactly:
            return min(most, known.exactly[face])
        if known.at_least.get(face, 0) >= most:
            return most

        def then(count: int) -> Known:
            return (known.showing_at_least if count == most < self.size else known.showing)(face, count)

        count: int = self.run.choose(self._fitting, range(most + 1), then)
        self.known = then(count)
        return count

    def any(self, face: int) -> bool:
        return bool(self._up_to(1, face))

    def count(self, face: int) -> int:
        return self._up_to(self.size, face)

    def total(self) -> int:
        known = self.known
        if self.landed:
            return self.landed.total()
        if known.total is not None:
            return known.total
        if self.size * self.sides**2 > 10 * self.run.count.most:
            self.run.count.refuse()
        totals = range(self.size, self.size * self.sides + 1)
        total: int = self.run.choose(self._fitting, totals, lambda total: replace(known, total=total))
        self.known = replace(known, total=total)
        return total

    def _first(self, count: int, faces: range) -> tuple[int, ...]:
        count = min(how_many(count), self.size)
        if self.known.is_blank and comb(self.sides + count - 1, count) > self.run.count.most:
            self.run.count.refuse()
        found: list[int] = []
        for face in faces:
            if len(found) == count:
                break
            found += [face] * self._up_to(count - len(found), face)
        return tuple(found)

    def highest(self, count: int = 1) -> tuple[int, ...]:
        return self._first(count, range(self.sides, 0, -1))

    def lowest(self, count: int = 1) -> tuple[int, ...]:
        return self._first(count, range(1, self.sides + 1))

    def land(self) -> Roll:
        if not self.landed:
            count = self.run.count
            count.reads_faces = True
            if self.sides**self.size > count.most:
                count.refuse()
            if not self.known.is_blank:
                count.stop(_Again(self.number))
            faces = self.run.choose(lambda: list(product(range(1, self.sides + 1), repeat=self.size)))
            self.landed = Roll(self.sides, faces, self.label, self.to)
        return self.landed

    @property
    def shown(self) -> tuple[int, ...]:
        return self.land().shown

    # Real dice give a `Roll`, which can be compared, printed and returned.

    def __eq__(self, other: object) -> bool:
        return self.land() == (other.land() if isinstance(other, _OpenPool) else other)

    def __hash__(self) -> int:
        return hash(self.land())

    def __repr__(self) -> str:
        return repr(self.land())


class _Unread:
    """Holds the place of faces that are not settled. It gives their number. Any other use starts the count again."""

    def __init__(self, pool: _OpenPool, size: int) -> None:
        object.__setattr__(self, "held", (pool, size))

    def __len__(self) -> int:
        return int(object.__getattribute__(self, "held")[1])

    def __getattribute__(self, *_use: object) -> NoReturn:
        pool: _OpenPool = object.__getattribute__(self, "held")[0]
        pool.run.count.stop(_Again(pool.number))

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = __getattribute__
    __iter__ = __getitem__ = __add__ = __radd__ = __mul__ = __rmul__ = __getattribute__
