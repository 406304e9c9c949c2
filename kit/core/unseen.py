"""Stand-ins for faces that `explore` has not settled. They can be stored and told, and any other use is noticed."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, Protocol


class FacesNeeded(BaseException):
    """A rule decides by the faces of a pool. Not an `Exception`, so that the rule cannot catch it."""


class _Unsettled(Protocol):
    size: int

    def any(self, face: int) -> bool: ...

    def count(self, face: int) -> int: ...

    def told(self, at: int) -> int:
        """A face to write in narration."""

    def needed(self) -> NoReturn: ...


class _Unseen:
    def __init__(self, pool: _Unsettled, *places: int) -> None:
        self._pool, self._places = pool, places

    def _needed(self, *_others: object) -> NoReturn:
        self._pool.needed()

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = _needed


class _Face(_Unseen):
    """Arithmetic fails on it, and `explore` answers any failure by settling the faces."""

    __bool__ = __index__ = _Unseen._needed

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int

    def __format__(self, style: str) -> str:
        return format(self._pool.told(*self._places), style)

    def __repr__(self) -> str:
        return format(self)


class Faces(_Unseen, Sequence[Any]):
    """A pool's `shown`."""

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return tuple

    def __len__(self) -> int:
        return self._pool.size

    def __iter__(self) -> Iterator[Any]:
        return (_Face(self._pool, at) for at in range(len(self)))

    def __getitem__(self, at: int | slice) -> Any:
        return tuple(self)[at]

    def __add__(self, other: tuple[int, ...]) -> tuple[int, ...]:
        return (*self, *other)

    def __radd__(self, other: tuple[int, ...]) -> tuple[int, ...]:
        return (*other, *self)

    def __contains__(self, face: object) -> bool:
        return self._pool.any(face) if type(face) is int else self._needed()

    def count(self, face: object) -> int:
        return self._pool.count(face) if type(face) is int else self._needed()

    def __repr__(self) -> str:
        return repr(tuple(self))


TELLINGS = 24
"""How many different rolls a narration is tried with, to see that nothing hangs on its words."""


def telling(number: int, size: int, sides: int) -> list[int]:
    """One of those rolls: all alike, then in a run, then random with ever more of one face."""
    if number < 7:
        return [sides if number == 6 else min(number + 1, sides)] * size
    if number == 7:
        return [at % sides + 1 for at in range(size)]
    source, bias = random.Random(number), max(0, number - 14) / 12
    favourite = (1, sides, source.randint(1, sides))[number % 3]
    return [favourite if source.random() < bias else source.randint(1, sides) for _ in range(size)]
