"""Pools and hands while their odds are counted: each is settled only as far as the rule's questions require."""

from collections.abc import Callable, Sequence
from itertools import product
from math import comb
from typing import Any, NoReturn, Protocol

from msgspec.structs import replace

from kit.core.counting import Known, runs_of_best
from kit.core.dice import Faces, Readers, Roll, card_test, faces_meant, how_many, readers


class Again(Exception):
    """The count must start again, with these pools' faces settled as they are rolled."""


class Run(Protocol):
    """What they need of one run of a rule."""

    count: Any
    rolled: int
    kept: list[int]

    def choose(self, answers: Callable[..., Sequence[Any]], *question: Any) -> Any: ...

    def weigh(self, ways: int, out_of: int) -> None: ...


class OpenPool:
    """A pool of which only the answers given so far are `known`. Once its faces are read, it has `landed`."""

    landed: Roll | None = None
    _known: Known | None = None
    best: tuple[tuple[int, ...], int, bool] | None = None
    """Where one question has settled the best faces of a blank pool: those, their ways, and if best is highest."""

    def __init__(self, run: Run, size: int, sides: int, label: str, to: Readers) -> None:
        self.run, self.size, self.sides, self.label, self.to, self.number = run, size, sides, label, to, run.rolled

    @property
    def known(self) -> Known:
        if self._known is None:
            self._known = Known(self.size, self.sides)
            if self.best:
                (best, _, highest), last = self.best, self.best[0][-1]
                passed = range(last + 1, self.sides + 1) if highest else range(1, last)
                counts = {face: best.count(face) for face in passed}
                self._known = Known(self.size, self.sides, counts, {last: best.count(last)})
        return self._known

    def weight(self) -> tuple[int, int]:
        """The ways that it can be as it is known, and the steps of work to find that."""
        if self.landed:
            return 1, 1
        if self._known is None:
            return self.best[1] if self.best else self.sides**self.size, 1 + self.size // 12
        return self._known.ways(), self._known.cost

    def _ask(self, answers: range, then: Callable[[int], Known]) -> int:
        """One question. `then` is what each answer would leave known."""
        answer: int = self.run.choose(self._fitting, answers, then)
        self._known = then(answer)
        return answer

    def _fitting(self, answers: range, then: Callable[[int], Known]) -> list[int]:
        self.run.count.spend(len(answers) * (1 if then(answers[0]).total is None else self.known.cost))
        return [each for each in answers if then(each).is_possible()]

    def _apart(self, faces: frozenset[int]) -> None:
        """Splits each group that was counted together, so that none is partly among these faces."""
        for group, count in self.known.groups.items():
            if group & faces and group - faces:
                self._ask(range(count + 1), self.known.splitter(group, faces))

    def _up_to(self, most: int, face: int) -> int:
        """How many dice show a face, counting no further than `most`."""
        if self.landed:
            return min(most, self.landed.count(face))
        if face not in range(1, self.sides + 1):
            return 0
        if self.known.groups:
            self._apart(frozenset([int(face)]))
        known = self.known
        if (face := int(face)) in known.exactly:
            return min(most, known.exactly[face])
        if known.at_least.get(face, 0) >= most:
            return most

        def then(count: int) -> Known:
            return (known.showing_at_least if count == most < self.size else known.showing)(face, count)

        return self._ask(range(most + 1), then)

    def any(self, *faces: Faces) -> bool:
        wanted = faces_meant(faces, self.sides)
        return bool(self._up_to(1, *wanted) if len(wanted) == 1 else self.count(*wanted))

    def count(self, *faces: Faces) -> int:
        if self.landed:
            return self.landed.count(*faces)
        wanted = faces_meant(faces, self.sides)
        self._apart(wanted)
        known = self.known
        free = wanted.difference(known.exactly, known.at_least, *known.groups)
        if len(free) > 1 and known.total is None:
            self._ask(range(self.size + 1), lambda count: known.together(free, count))
        groups = {group: count for group, count in self.known.groups.items() if group <= wanted}
        return sum(groups.values()) + sum(self._up_to(self.size, face) for face in sorted(wanted.difference(*groups)))

    def total(self) -> int:
        if self.landed:
            return self.landed.total()
        for face in sorted(frozenset[int]().union(*self.known.groups)):
            self._up_to(self.size, face)
        if (known := self.known).total is not None:
            return known.total
        if self.size * self.sides**2 > 10 * self.run.count.most:
            self.run.count.refuse()
        return self._ask(range(self.size, self.size * self.sides + 1), lambda total: replace(known, total=total))

    def _best_runs(self, count: int, highest: bool) -> Sequence[tuple[tuple[int, ...], int, bool]]:
        counting = self.run.count
        if (runs := comb(self.sides + count - 1, count)) > counting.most:
            counting.refuse()
        counting.spend(runs * (count // 12 + self.size // 50))
        return runs_of_best(self.size, self.sides, count, highest)

    def _first(self, count: int, highest: bool) -> tuple[int, ...]:
        if self.landed:
            return self.landed.highest(count) if highest else self.landed.lowest(count)
        if not (count := min(count if type(count) is int and 0 <= count <= self.size else how_many(count), self.size)):
            return ()
        if self._known is None and not self.best:
            self.best = self.run.choose(self._best_runs, count, highest)
        if self.best and len(best := self.best[0]) >= count:
            if self.best[2] == highest:
                return best[:count]
            if len(best) == self.size:
                return best[::-1][:count]
        found: list[int] = []
        for face in range(self.sides, 0, -1) if highest else range(1, self.sides + 1):
            if len(found) == count:
                break
            found += [face] * self._up_to(count - len(found), face)
        return tuple(found)

    def highest(self, count: int = 1) -> tuple[int, ...]:
        return self._first(count, True)

    def lowest(self, count: int = 1) -> tuple[int, ...]:
        return self._first(count, False)

    @property
    def faces(self) -> tuple[int, ...]:
        return self._first(self.size, False)

    def land(self) -> Roll:
        if not self.landed:
            count = self.run.count
            count.reads_faces = True
            if self.sides**self.size > count.most:
                count.refuse()
            if not self.known.is_blank:
                count.stop(Again(self.number))
            faces = self.run.choose(lambda: list(product(range(1, self.sides + 1), repeat=self.size)))
            self.landed = Roll(self.sides, faces, self.label, readers(self.to))
        return self.landed

    @property
    def shown(self) -> tuple[int, ...]:
        return self.land().shown

    # Real dice give a `Roll`, which can be compared, printed and returned.

    def __eq__(self, other: object) -> bool:
        return self.land() == (other.land() if isinstance(other, OpenPool) else other)

    def __hash__(self) -> int:
        return hash(self.land())

    def __repr__(self) -> str:
        return repr(self.land())


class AsksMore(BaseException):
    """Not an `Exception`, so that a rule's own `except` lets it by."""


class OnlyTheBest:
    """The dice of a run that rolls one pool like `like`, and asks only for its `best` faces, as a keep-the-best rule
    does thousands of times. Anything else raises `AsksMore`, and the run is made in the usual way."""

    def __init__(self, like: OpenPool) -> None:
        assert like.best
        self.best, _, highest = like.best
        self.is_rolled = self.asked_more = False
        self._size, self._sides, kept, dice = like.size, like.sides, len(self.best), self

        def more(*_use: object, **_options: object) -> NoReturn:
            dice.asked_more = True
            raise AsksMore

        def best(_pool: object, count: int = 1) -> tuple[int, ...]:
            return dice.best if count == kept and type(count) is int else more()

        # Each name in turn, since a `__getattr__` would slow the one that is wanted.
        asks: dict[str, Any] = {name: property(more) for name in (*vars(OpenPool), *vars(like)) if name[0] != "_"}
        asks |= dict.fromkeys(("__eq__", "__hash__", "__repr__"), more)
        asks["highest" if highest else "lowest"] = best
        if kept == like.size and not highest:
            asks["faces"] = property(lambda _: dice.best)
        self._pool, self.roll, self.draw = type("Pool", (), asks)(), more, more

    def pool(self, count: int, sides: int = 6, label: str = "", *, to: object = None) -> Any:
        if self.is_rolled or count != self._size or sides != self._sides:
            self.roll()
        self.is_rolled = True
        return self._pool


class Unread:
    """Holds the place of faces that are not settled. It gives their number. Any other use starts the count again."""

    def __init__(self, pool: OpenPool, size: int) -> None:
        object.__setattr__(self, "held", (pool, size))

    def __len__(self) -> int:
        return int(object.__getattribute__(self, "held")[1])

    def __getattribute__(self, *_use: object) -> NoReturn:
        pool: OpenPool = object.__getattribute__(self, "held")[0]
        pool.run.count.stop(Again(pool.number))
        raise AssertionError

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = __getattribute__
    __iter__ = __getitem__ = __add__ = __radd__ = __mul__ = __rmul__ = __getattribute__


class OpenHand:
    """A hand of which it is known only how many cards came from each of some `piles` of the deck."""

    def __init__(self, run: Run, deck: Sequence[Any], size: int) -> None:
        self._run, self._size = run, size
        self._piles: list[tuple[list[Any], int]] = [(list(deck), size)]
        self._cards: tuple[Any, ...] | None = None
        run.count.spend(len(deck) // 50)

    def count(self, test: Any) -> int:
        test = card_test(test)
        if self._cards is not None:
            return sum(1 for card in self._cards if test(card))
        found, piles = 0, []
        for pile, drawn in self._piles:
            self._run.count.spend(len(pile) // 8)
            passing: list[Any] = []
            failing: list[Any] = []
            for card in pile:
                (passing if test(card) else failing).append(card)
            some = self._run.choose(range, max(0, drawn - len(failing)), min(drawn, len(passing)) + 1)
            self._run.weigh(comb(len(passing), some) * comb(len(failing), drawn - some), comb(len(pile), drawn))
            piles += [each for each in ((passing, some), (failing, drawn - some)) if each[1]]
            found += some
        self._piles = piles
        return found

    @property
    def cards(self) -> tuple[Any, ...]:
        """Drawn one at a time, since their order is part of what was drawn."""
        if self._cards is None:
            self._run.count.reads_cards = True
            owed, cards = [drawn for _, drawn in self._piles], []
            piles = [_alike(pile) for pile, _ in self._piles]
            for left in range(self._size, 0, -1):
                options = [(at, key) for at, pile in enumerate(piles) if owed[at] for key in pile if pile[key]]
                self._run.count.spend(len(options) // 8)
                at, key = options[self._run.choose(range, len(options))]
                self._run.weigh(owed[at] * len(piles[at][key]), left * sum(map(len, piles[at].values())))
                owed[at] -= 1
                cards.append(piles[at][key].pop())
            self._cards = tuple(cards)
        return self._cards

    def __eq__(self, other: object) -> bool:
        return self.cards == getattr(other, "cards", None)

    def __hash__(self) -> int:
        return hash(self.cards)

    def __repr__(self) -> str:
        return f"Drawn(cards={self.cards!r})"


def _alike(pile: list[Any]) -> dict[object, list[Any]]:
    """Its cards, with those that no rule can tell apart together."""
    found: dict[object, list[Any]] = {}
    for at, card in enumerate(pile):
        found.setdefault((card,) if type(card) in (str, int) else at, []).append(card)
    return found
