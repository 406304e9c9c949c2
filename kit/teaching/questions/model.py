"""What a question is made of. Nothing here draws."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple
from zlib import crc32

from msgspec import Struct
from msgspec.structs import astuple

from kit.core import Dice, Odds, Roll, counted, one_of, percent, whole_number
from kit.core.dice import FaceDice

SAME = "They are the same"

Answer = int | str
"""A guess: a whole percentage, or one of a question's choices."""


def ways(odds: Odds[Any, Fraction], outcome: Hashable) -> str:
    """A chance for the middle of a sentence: "91 of 216, or 42.1%"."""
    return f"{odds.counted(outcome)}, or {percent(odds[outcome])}"


class Case(Struct, frozen=True):
    """One situation to roll in. A subclass plays it by a game's own rules, and gives that game's odds for it.

    >>> class Pool(Case, frozen=True):
    ...     dice: int
    ...     def play(self, dice):
    ...         return tqb.Game().outcome(dice.pool(self.dice))
    ...     def odds(self):
    ...         return tqb.odds(self.dice)

    `label` is what the situation is called, as in `Pool("Five dice", 5)`.
    """

    label: str
    between: ClassVar[str] = "then"
    """The word shown between one roll of dice and the next."""

    def play(self, dice: Dice) -> str:
        """Tries it once. The result is one of the outcomes of `odds`."""
        raise NotImplementedError

    def odds(self) -> Odds[str, Fraction]:
        raise NotImplementedError

    def tone(self, face: int) -> str:
        """How to mark a die that matters: "good", "bad" or blank."""
        return ""

    def told(self, rolls: Iterable[Roll]) -> str:
        """What to show in place of dice that only stood in for something else. Blank shows the dice."""
        return ""

    def by_hand(self) -> str:
        """What someone with real dice needs to be told, if anything."""
        return ""

    def why(self, event: str) -> "Working":
        """How the chance of `event` comes about, for a teacher's own question. Empty uses the working of `odds`."""
        return []


class Trial(NamedTuple):
    """A case, tried once."""

    case: Case
    rolls: list[Roll]
    outcome: str


class Picture(Struct, frozen=True):
    """Equally likely rolls, laid out to be counted. Each cell is its text, and whether it counts."""

    caption: str
    columns: tuple[str, ...]
    rows: dict[str, tuple[tuple[str, bool], ...]]
    headed: bool = True
    """Whether the names of the rows and columns are shown."""

    @classmethod
    def of(
        cls, caption: str, rows: Iterable[Any], columns: Iterable[Any], cell: Callable[[Any, Any], tuple[str, bool]]
    ) -> "Picture":
        across = tuple(columns)
        return cls(caption, tuple(map(str, across)), {str(row): tuple(cell(row, at) for at in across) for row in rows})

    @property
    def count(self) -> int:
        return sum(counts for row in self.rows.values() for _, counts in row)

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)


class Figures(Struct, frozen=True):
    """A small table, whose first column names each row."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Working = list[str | list[Picture] | Figures]
"""Paragraphs, rows of pictures and tables, in reading order."""


class Question(Struct, frozen=True, kw_only=True):
    """Something to guess, and then to try.

    >>> from kit.games.tqb.lesson import Roll as Pool
    >>> five = Question(
    ...     key="five", title="Five dice", text="How often do five dice win?",
    ...     cases=(Pool("Five dice", 5),), event="victory", working=lambda: ["Count the rolls with no 1."],
    ... )

    `key` names it in code, `title` names it in lists, and `text` asks it. `cases` are the `Case`s to roll in, `event`
    is the outcome that is counted, and `working` is a function that returns the explanation.

    With no `choices` it asks for the chance of `event` in the last case; any before it are there to compare with. With
    them it asks in which case the event is likeliest: each is a case's label, or `SAME`.
    """

    key: str
    title: str
    text: str
    cases: tuple[Case, ...]
    event: str
    """The outcome that is counted."""
    working: Callable[[], Working]
    """A function, so that no page has the explanation before it is asked for."""
    choices: tuple[str, ...] = ()

    @property
    def counted(self) -> str:
        """The event, as a heading."""
        return self.event[:1].upper() + self.event[1:]

    @property
    def fingerprint(self) -> int:
        """Changes with what is asked, and not with its wording. It is made from nothing that tells the answer."""
        cases = [[each for each in astuple(case) if isinstance(each, str | int | float)] for case in self.cases]
        return crc32(repr((self.event, self.choices, cases)).encode())

    @property
    def by_hand(self) -> str:
        """What someone with real dice needs to be told."""
        return " ".join(dict.fromkeys(filter(None, (case.by_hand() for case in self.cases))))

    @property
    def chances(self) -> list[Fraction]:
        """The exact chance of the event in each case."""
        return [case.odds()[self.event] for case in self.cases]

    @property
    def answer(self) -> str:
        """The right choice, or the exact chance as a percentage."""
        if not self.choices:
            return percent(self.chances[-1])
        rivals = {case.label: case.odds()[self.event] for case in self.cases if case.label in self.choices}
        best = [label for label, chance in rivals.items() if chance == max(rivals.values())]
        return best[0] if len(best) == 1 else SAME

    def read(self, guess: Any) -> Answer:
        """The guess, if it is one that this question takes."""
        if self.choices:
            return str(one_of(guess, "A guess", self.choices))
        return whole_number(guess, "A guess, in per cent,", 0, 100)

    def show(self, guess: Answer) -> str:
        return str(guess) if self.choices else f"{guess}%"

    def error(self, guess: Answer) -> Fraction:
        """How many percentage points too high a guess of a chance is."""
        return int(guess) - self.chances[-1] * 100

    def points_off(self, guess: Answer) -> float | None:
        """The error as a results file gives it, or None for a choice."""
        return None if self.choices else float(round(self.error(guess), 1))

    def is_right(self, guess: Answer) -> bool:
        """The right choice, or a chance within a percentage point."""
        return guess == self.answer if self.choices else abs(self.error(guess)) < 1

    def verdict(self, guess: Answer) -> str:
        """How a guess did, in a sentence."""
        if self.choices:
            return f"You chose “{guess}”" + (", and you were right." if self.is_right(guess) else ".")
        error = self.error(guess)
        off = f"about {counted(round(abs(error)), 'point')} too {'high' if error > 0 else 'low'}"
        return f"You guessed {self.show(guess)}: {'spot on' if self.is_right(guess) else off}."

    def try_once(self, dice: FaceDice) -> list[Trial]:
        """Tries every case, keeping the dice that each rolled."""
        trials = []
        for case in self.cases:
            before = len(dice.rolls)
            outcome = case.play(dice)
            trials.append(Trial(case, dice.rolls[before:], outcome))
        return trials


class Puzzle(Struct, frozen=True, kw_only=True):
    """A chance for the reader to work out, which an `AnswerCheck` marks.

    >>> Puzzle(text="How often does a die show a 6?", answer=Fraction(1, 6), hint="Count the faces.")
    Puzzle(...)

    `text` asks for the chance, and `answer` is its exact value. `hint` and `solution` are shown on request. `slips`
    maps likely wrong answers to what went wrong.
    """

    text: str
    answer: Fraction
    hint: str = ""
    solution: str = ""
    slips: dict[Fraction, str] = {}

    @property
    def told(self) -> str:
        """The answer as a percentage."""
        return percent(self.answer)


class Lesson(NamedTuple):
    """What a worksheet asks, and what work is marked against."""

    title: str
    questions: tuple[Question, ...]
    puzzle: Puzzle | None = None
