"""The end of a lesson: the learner's work as a small file."""

from collections.abc import Iterator
from typing import Any

import traitlets

from kit.core import MOST_NAME, BadInput, plain_text
from kit.core.html import h
from kit.files import file_name
from kit.teaching.files import Tried, Work, as_text
from kit.teaching.questions import Lesson
from kit.teaching.widgets.answer_check import AnswerCheck
from kit.teaching.widgets.prediction import Prediction
from kit.teaching.widgets.waiting import FormPart
from kit.teaching.widgets.worksheet import worksheet

NAME = "Your name"


class HandIn(FormPart):
    """Takes the learner's name, and gives them a small file of their guesses, rolls and puzzle for the teacher.

    >>> HandIn(Prediction("quiver-three"), AnswerCheck("quiver"))
    <HandIn>

    `parts` are the lesson's `Prediction`s and `AnswerCheck`s. The rolls are those of each `Convergence` that was given
    one of these predictions. `value` is the name typed.
    """

    value = traitlets.Unicode()

    def __init__(self, *parts: Prediction | AnswerCheck, **traits: Any) -> None:
        self.comm = None
        if not all(isinstance(each, Prediction | AnswerCheck) for each in parts):
            raise BadInput("HandIn takes the lesson's Predictions and AnswerChecks.")
        self._guesses = [each for each in parts if isinstance(each, Prediction)]
        self._puzzles = [each for each in parts if isinstance(each, AnswerCheck)]
        super().__init__(None, **traits)

    def build(self) -> None:
        for part in (*self._guesses, *self._puzzles):
            part.observe(lambda _: self.refresh(), "done")

    def draw_open(self) -> Iterator[Any]:
        parts = (*self._guesses, *self._puzzles)
        progress = h("b", f"{sum(each.done for each in parts)} of {len(parts)} done. ")
        advice = "If a teacher set you this, send them the file. It holds your name, guesses, rolls and answers."
        yield self.board("heading", h("p.pk-label", "Hand it in"))
        yield self.board("progress", h("p", progress, advice))
        yield self.text(NAME)
        yield (
            self.download("Download my work", self._file_name, lambda: as_text(self._work()), "primary"),
            self._guesses and self.download("Download as a worksheet", "worksheet.html", self._worksheet, "quiet"),
        )

    def read_value(self) -> str:
        return str(self.control(NAME).value)

    def write_value(self, value: str) -> None:
        self.control(NAME).value = value

    def _file_name(self) -> str:
        return file_name(self.value, self._guesses[0].question.title if self._guesses else "", suffix=".json")

    def _work(self) -> Work:
        name = plain_text(self.value, NAME, MOST_NAME)
        if not any(each.done for each in (*self._guesses, *self._puzzles)):
            raise BadInput("There is nothing to hand in yet: lock in a guess first.")
        return Work(name, tuple(map(_tried, self._guesses)), tuple(each.attempt for each in self._puzzles))

    def _worksheet(self) -> str:
        puzzle = self._puzzles[0].puzzle if self._puzzles else None
        return worksheet(Lesson("Guess, roll, and work it out", tuple(each.question for each in self._guesses), puzzle))


def _tried(guess: Prediction) -> Tried:
    asked, runs = guess.question, guess.experiments
    hits = (sum(run.counts[at][asked.event] for run in runs) for at in range(len(asked.cases)))
    return Tried(asked.key, guess.guess, sum(run.rolls for run in runs), tuple(hits))
