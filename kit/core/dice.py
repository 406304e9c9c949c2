"""Dice as a rule sees them, and the kinds that show real faces."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import UNSET, Struct, UnsetType

from kit.core.checks import MOST_DICE, whole_number
from kit.core.errors import BadInput, IllegalMove
from kit.core.words import counted, quoted

C = TypeVar("C", covariant=True)

Readers = tuple[str, ...] | UnsetType | None
"""Who sees a roll: the seats with these keys, everyone for None, or if it is left out whoever the game's default is."""
Faces = int | Iterable[int] | Callable[[int], object]
"""A face, several, or a test of one."""


class Pool(Protocol):
    """Dice rolled together, as `Dice.pool` gives them.

    >>> explore(lambda dice: dice.pool(3).any(6))
    {False: Fraction(125, 216), True: Fraction(91, 216)}

    Ask it for `any(face)`, `count(8, 9, 10)`, `total()`, `highest(count)`, `lowest(count)` or its sorted `faces`. Exact
    odds are quickest for a rule that asks only what it needs, and leaves `shown` alone.
    """

    def any(self, *faces: Faces) -> bool: ...

    def count(self, *faces: Faces) -> int:
        """How many dice show any of these."""

    def total(self) -> int: ...

    def highest(self, count: int = 1) -> tuple[int, ...]:
        """The best faces, highest first: `sum(pool.highest(3))` drops the lowest of four."""

    def lowest(self, count: int = 1) -> tuple[int, ...]:
        """The worst faces, lowest first."""

    @property
    def faces(self) -> tuple[int, ...]:
        """Lowest first. Odds count their combinations, which are far fewer than the orders of `shown`."""

    @property
    def shown(self) -> tuple[int, ...]:
        """The faces, in the order rolled. Any use of them makes `explore` try every roll: see `unread`."""


class Hand(Protocol[C]):
    """Cards drawn together, as `Dice.draw` gives them.

    >>> explore(lambda dice: dice.draw(range(52), 5).count(lambda card: card < 4) > 0)[True]
    Fraction(18472, 54145)

    `count(test)` is how many pass a test or are that card, and is quick. `cards` are all of them, in the order drawn.
    """

    def count(self, test: Callable[[C], object] | str | int) -> int: ...

    @property
    def cards(self) -> tuple[C, ...]: ...


class Drawn(Struct, Generic[C], frozen=True):
    cards: tuple[C, ...]

    def count(self, test: Callable[[C], object] | str | int) -> int:
        return sum(map(bool, map(card_test(test), self.cards)))


def drawable(cards: Iterable[Any], count: int) -> list[Any]:
    deck = list(cards)
    if whole_number(count, "The number of cards to draw", 0, MOST_DICE) > len(deck):
        raise IllegalMove(
            f"That draws {counted(count, 'card')}, and there {'is' if len(deck) == 1 else 'are'} {len(deck)}."
        )
    return deck


class Dice(Protocol):
    """Where a rule gets its dice. The same rule then works with random dice, real dice and exact odds.

    >>> def attack(dice: Dice) -> int:
    ...     return dice.roll(20, "the attack") + dice.pool(2, sides=6).total()

    `roll` gives the face of one die, and `pool` rolls `count` dice together. `label` tells someone with real dice what
    to roll. `to` holds the keys of the seats that may see the faces, or is None for everyone. Left out, it is everyone,
    or in a game with secrets nobody. `draw` takes `count` of any sequence of `cards`, without putting any back.
    """

    def roll(self, sides: int, label: str = "", *, to: Readers = UNSET) -> int: ...

    def pool(self, count: int, sides: int = 6, label: str = "", *, to: Readers = UNSET) -> Pool: ...

    def draw(self, cards: Iterable[C], count: int = 1, label: str = "", *, to: Readers = UNSET) -> Hand[C]: ...


class Roll(Struct, frozen=True):
    """Dice that have landed, as a log entry keeps them. It answers the same questions as a `Pool`.

    >>> Roll(6, (2, 4, 5)).total()
    11

    `sides` is the size of the dice, `shown` holds their faces, `label` says what they were rolled for, and `to` who
    may see them, as for `Dice`. A draw is kept as one with no dice, and the names of its `cards`.
    """

    sides: int
    shown: tuple[int, ...]
    label: str = ""
    to: Readers = UNSET
    cards: tuple[str, ...] | UnsetType = UNSET

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(self.shown))

    def any(self, *faces: Faces) -> bool:
        return not faces_meant(faces, self.sides).isdisjoint(self.shown)

    def count(self, *faces: Faces) -> int:
        return sum(map(faces_meant(faces, self.sides).__contains__, self.shown))

    def total(self) -> int:
        return sum(self.shown)

    def highest(self, count: int = 1) -> tuple[int, ...]:
        return tuple(sorted(self.shown, reverse=True)[: how_many(count)])

    def lowest(self, count: int = 1) -> tuple[int, ...]:
        return tuple(sorted(self.shown)[: how_many(count)])


def faces_meant(given: Iterable[Any], sides: int) -> frozenset[int]:
    """Those of a die's faces that `any` or `count` was asked about."""
    found, every = set[int](), range(1, sides + 1)
    for each in given:
        if callable(each):
            found.update(filter(each, every))
        elif isinstance(each, Iterable) and not isinstance(each, str):
            found |= faces_meant(each, sides)
        elif each in every:
            found.add(int(each))
    return frozenset(found)


def card_test(given: object) -> Callable[[Any], object]:
    return given if callable(given) else lambda card: card == given


def readers(to: Readers | Iterable[str]) -> Readers:
    """A rule's `to=`, which may be a list or a single key."""
    if to is UNSET or to is None:
        return to
    return (to,) if isinstance(to, str) else tuple(to)


def how_many(count: int) -> int:
    return whole_number(count, "The number of dice to keep", 0, MOST_DICE)


class FaceDice:
    """Dice that land on real faces, and remember them in `rolls` for the log."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        raise NotImplementedError

    def pool(self, count: int, sides: int = 6, label: str = "", *, to: Readers = UNSET) -> Roll:
        if count > MOST_DICE:
            raise IllegalMove(f"One roll can have at most {MOST_DICE:,} dice.")
        roll = Roll(sides, tuple(self.faces(count, sides, label)), label, readers(to))
        self.rolls.append(roll)
        return roll

    def roll(self, sides: int, label: str = "", *, to: Readers = UNSET) -> int:
        return self.pool(1, sides, label, to=to).shown[0]

    def draw(self, cards: Iterable[C], count: int = 1, label: str = "", *, to: Readers = UNSET) -> Hand[C]:
        """Each card is a die's face, as its place among those left. That is not kept: it would tell what is missing."""
        deck = drawable(cards, count)
        hand = tuple(deck.pop(self.faces(1, len(deck), label)[0] - 1) for _ in range(count))
        self.rolls.append(Roll(0, (), label, readers(to), tuple(map(str, hand))))
        return Drawn(hand)


class RandomDice(FaceDice):
    """Fair dice. They use the system's entropy, unless `source` gives a generator to make them repeatable.

    >>> RandomDice(random.Random(1)).pool(3).total()
    12
    """

    def __init__(self, source: random.Random | None = None) -> None:
        super().__init__()
        self.source = source or random.SystemRandom()

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        return self.source.choices(range(1, sides + 1), k=count)


class TypedDice(FaceDice):
    """Dice whose faces were read off real dice, or scripted in an example.

    >>> TypedDice("2 4 5").pool(3).total()
    11

    `faces` can be written `[2, 4, 5]`, `"2 4 5"`, `"2,4,5"` or `"2.4.5"`. They are used in order.
    """

    def __init__(self, faces: str | int | Iterable[int]) -> None:
        super().__init__()
        self.given = _read_faces(faces)
        self.used = 0

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        faces = self.given[self.used : self.used + count]
        self.used += count
        if len(faces) < count:
            raise self._miscounted(f": the d{sides} for {label} is missing" if label and count == 1 else "")
        for face in faces:
            if not 1 <= face <= sides:
                raise IllegalMove(f"A d{sides} cannot show {face}: its faces run from 1 to {sides}.")
        return faces

    def finish(self) -> None:
        """Refuses faces that the move did not use."""
        if self.used < len(self.given):
            raise self._miscounted()

    def _miscounted(self, detail: str = "") -> IllegalMove:
        needed = counted(self.used, "die", "dice") if self.used else "no dice"
        if detail:
            return IllegalMove(f"You gave {counted(len(self.given), 'die', 'dice')}{detail}.")
        return IllegalMove(f"This move needs {needed}, and you gave {len(self.given)}.")


def _words(faces: str) -> list[str]:
    # A phone's keypad has a point or a dash, and no space.
    return re.findall(r"[^\s,;，、]+", re.sub(r"(?<=\d)(?:[./+–-](?=\d)|\.$)", " ", faces.strip()))


def run_together(faces: str, sides: Sequence[int]) -> list[int] | None:
    """`245` as a face for each of these dice. None if no reading fits, and a refusal if several do."""
    text = " ".join(_words(faces)) + " "
    readings: dict[int, list[tuple[int, ...]]] = {0: [()]}
    for most in sides:
        further: dict[int, list[tuple[int, ...]]] = {}
        for at, found in readings.items():
            for end in range(at + 1, min(at + len(str(most)), len(text) - 1) + 1):
                if text[at:end].isdecimal() and int(text[at]) and (face := int(text[at:end])) <= most:
                    kept = further.setdefault(end + (text[end] == " "), [])
                    kept += [(*each, face) for each in found[: 2 - len(kept)]]
        readings = further
    one, *others = readings.get(len(text), [()])
    if others:
        both = " or ".join(quoted(" ".join(map(str, each))) for each in (one, *others))
        raise IllegalMove(f"That could be {both}: put a space or a point between the dice.")
    return list(one) or None


def _read_faces(faces: str | int | Iterable[int]) -> list[int]:
    given: Iterable[object]
    if isinstance(faces, str):
        given = (int(word) if word.isdecimal() and len(word) < 7 else word for word in _words(faces))
    else:
        given = faces if isinstance(faces, Iterable) else [faces]
    read: list[int] = []
    for face in given:
        if len(read) == MOST_DICE:
            raise IllegalMove(f"One roll can have at most {MOST_DICE:,} dice.")
        try:
            read.append(whole_number(face, "A face", 0, 10**6))
        except BadInput:
            raise IllegalMove(f"No die shows {quoted(face)}: give whole numbers, such as 2 4 5.") from None
    return read


class FirstDie(Exception):
    """A dry run has reached its first die, so the move is legal."""


class NoDice(FaceDice):
    """The dice of a dry run."""

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        raise FirstDie


class LowDice(FaceDice):
    """Dice that show the faces given and then all 1, to learn which dice a move asks for."""

    def __init__(self, given: Iterable[int] = ()) -> None:
        super().__init__()
        self._given = iter(given)

    def faces(self, count: int, sides: int, label: str) -> Sequence[int]:
        return [max(1, min(sides, next(self._given, 1))) for _ in range(count)]
