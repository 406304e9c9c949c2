"""Every lesson's questions and its puzzle, as data that the lessons and the classroom share."""

from importlib import import_module

from kit.core import NotFound, one_of
from kit.core.words import quoted, suggest
from kit.teaching.questions.model import SAME, Case, Puzzle, Question

__all__ = ["LESSONS", "SAME", "Case", "Puzzle", "Question", "puzzle", "question", "questions"]

LESSONS = {
    "quiver": "Quiver",
    "tqb": "Reward or punish",
    "plotlights": "Plotlights",
    "upkeep": "Upkeep",
    "janken": "Janken",
}
"""Each lesson's title, by the name of its game."""


def questions(lesson: str | None = None) -> list[Question]:
    """One lesson's questions in the order taught, or every lesson's."""
    names = LESSONS if lesson is None else [one_of(lesson, "A lesson", LESSONS)]
    return [each for name in names for each in import_module(f"{__name__}.{name}").QUESTIONS]


def lesson_of(key: str) -> str:
    """A key starts with its lesson's name, so that a page loads only the game that it asks about."""
    return key.partition("-")[0]


def question(key: str) -> Question:
    """A question by its key, such as "quiver-three"."""
    for each in questions(lesson_of(key)) if isinstance(key, str) and lesson_of(key) in LESSONS else ():
        if each.key == key:
            return each
    raise NotFound(f"There is no question {quoted(key)}{suggest(key, (each.key for each in questions()))}")


def puzzle(lesson: str) -> Puzzle:
    """The puzzle that ends a lesson."""
    found: Puzzle = import_module(f"{__name__}.{one_of(lesson, 'A lesson', LESSONS)}").PUZZLE
    return found
