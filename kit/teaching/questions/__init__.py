"""Every lesson's questions and its puzzle, as data that the lessons and the classroom share."""

from collections.abc import Iterator, Mapping
from typing import Any

from kit import catalogue
from kit.core import NotFound, one_of
from kit.core.words import quoted, suggest
from kit.teaching.questions.model import SAME, Case, Puzzle, Question
from kit.teaching.questions.model import Lesson as Lesson
from kit.teaching.questions.own import OwnQuestion, Situation

__all__ = [
    "LESSONS",
    "SAME",
    "Case",
    "OwnQuestion",
    "Puzzle",
    "Question",
    "Situation",
    "puzzle",
    "question",
    "questions",
]


class _Lessons(Mapping[str, str]):
    def __getitem__(self, name: str) -> str:
        if (folder := catalogue.named(name)) and folder.part("lesson"):
            return folder.game.title
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (folder.game.name for folder in catalogue.games(lambda it: it.part("lesson")) if folder.part("lesson"))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))


LESSONS: Mapping[str, str] = _Lessons()
"""Each lesson's title, by the name of its game."""


def _lesson(name: str) -> Any:
    folder = catalogue.named(name if isinstance(name, str) and name in LESSONS else one_of(name, "A lesson", LESSONS))
    return folder and folder.part("lesson")


def questions(lesson: str | None = None) -> list[Question]:
    """The questions of one `lesson` in the order taught, or with no argument those of every lesson.

    >>> len(questions("quiver"))
    3
    """
    return [each for name in (LESSONS if lesson is None else [lesson]) for each in _lesson(name).QUESTIONS]


def lesson(name: str) -> Lesson:
    return Lesson(LESSONS[name], tuple(questions(name)), getattr(_lesson(name), "PUZZLE", None))


def lesson_of(key: str) -> str:
    """A key starts with its lesson's name, so that a page loads only the game that it asks about."""
    return key.rpartition("-")[0]


def question(key: str) -> Question:
    """One of the lessons' questions. `key` is its game's name, a hyphen and a word.

    >>> question("quiver-three").chances
    [Fraction(91, 216)]
    """
    for each in questions(lesson_of(key)) if isinstance(key, str) and lesson_of(key) in LESSONS else ():
        if each.key == key:
            return each
    raise NotFound(f"There is no question {quoted(key)}{suggest(key, (each.key for each in questions()))}")


def puzzle(lesson: str) -> Puzzle:
    """The `Puzzle` that ends a lesson. `lesson` is one of the keys of `LESSONS`.

    >>> puzzle("quiver").answer
    Fraction(121, 1296)
    """
    found: Puzzle | None = getattr(_lesson(lesson), "PUZZLE", None)
    if found is None:
        raise NotFound(f"The lesson on {LESSONS[lesson]} has no puzzle.")
    return found
