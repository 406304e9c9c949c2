"""A guess that is locked in before anything is told, and the explanation that waits for it."""

from collections.abc import Callable, Iterable
from typing import Any

import traitlets

from kit.core import BadInput
from kit.core.html import h
from kit.teaching.questions import Question, question
from kit.teaching.questions.model import Answer
from kit.teaching.widgets import drawing
from kit.teaching.widgets.waiting import Part
from kit.ui import Board, Column, Stepper, show
from kit.ui.board import chip
from kit.ui.bookmark import Bookmark

SAMPLE = "quiver-three"
LOCK_IN = "Lock in my guess"


class Guesser(Column):
    """A slider for a chance, or chips for a choice. Neither starts on an answer: `value` is None until one is made."""

    value: Any = traitlets.Any()

    def __init__(self, guard: Callable[..., Callable[..., None]]) -> None:
        self._question: Question | None = None
        self.slider, self.chips = Stepper("Chance in %", 0, 100), Board(on_pick=guard(self.choose))
        super().__init__(self.slider, self.chips, cls="ls-guesser")
        self.slider.observe(lambda change: self._question and self.choose(change.new), "value")

    def offer(self, asked: Question) -> None:
        """Starts afresh."""
        self._question = None
        self.slider.value = 0
        self._question = asked
        show(self.slider, not asked.choices)
        self.choose(None)

    def choose(self, guess: Any) -> None:
        asked = self._question
        if asked is None:
            raise BadInput("There is no question to guess at yet.")
        guess = None if guess is None else asked.read(guess)
        if not asked.choices:
            self._question = None
            self.slider.value = guess or 0
            self._question = asked
        self.value = guess
        chips = [chip(choice, choice, choice == guess) for choice in asked.choices]
        self.chips.draw(bool(chips) and h("div.pk-chips", chips, role="group", aria_label="Your guess"))

    def chosen(self) -> Answer:
        if self.value is None:
            pick = self._question and self._question.choices
            raise BadInput("Choose an answer first." if pick else "Move the slider to your guess first.")
        guess: Answer = self.value
        return guess


def asked_by(source: "Prediction | Question | str | None") -> Question:
    if isinstance(source, Prediction):
        return source.question
    return source if isinstance(source, Question) else question(SAMPLE if source is None else source)


class Prediction(Part):
    """Asks a question, given itself or by key. `value` is the guess being chosen, and `guess` the one locked in."""

    name = "The next question"
    awaits = "lock in your guess above"
    value: Any = traitlets.Any()

    def __init__(self, question: Question | str | None = None, *, after: Part | None = None, **traits: Any) -> None:
        self.comm = None
        self.question: Question = asked_by(question)
        self.guess: Answer | None = None
        super().__init__(after, **traits)

    def build(self) -> Iterable[Any]:
        self.guesser, self._locked = Guesser(self.guard), Board()
        self.guesser.offer(self.question)
        self.guesser.choose(self.value)
        self.guesser.observe(lambda change: setattr(self, "value", change.new), "value")
        self.lock_in = self.button(LOCK_IN, self.lock, "primary")
        heading = Board(h("p.pk-label", "Your guess"), h("p.ls-question", self.question.text))
        self._bookmark = Bookmark(self.question.key, self.guard(self._resume))
        return [heading, self.guesser, self.lock_in, self._locked, self._bookmark]

    def _resume(self, guess: Answer) -> None:
        self.value = guess
        self.lock()

    @traitlets.validate("value")
    def _takes(self, proposal: Any) -> Answer | None:
        if self.done:
            return self.guess
        return None if proposal.value is None else self.question.read(proposal.value)

    @traitlets.observe("value")
    def _written(self, change: Any) -> None:
        if self.is_open:
            self.guesser.choose(change.new)

    def lock(self) -> None:
        """Locks in `value`, for good."""
        if not self.is_open:
            raise BadInput("This question is still waiting for the one before it.")
        if self.done:
            return
        self.guess = self._bookmark.kept = self.guesser.chosen()
        show(self.guesser, False)
        show(self.lock_in, False)
        said = h("b", self.question.show(self.guess))
        self._locked.draw(h("p.pk-note.pk-good", "Locked in: ", said, ". Now try it below.", role="status"))
        self.finish()


class Explanation(Part):
    """The answer to a question, and its working. Given a `Prediction` it waits for the guess, and says how it did."""

    name = ""

    def __init__(self, source: Prediction | Question | str | None = None, **traits: Any) -> None:
        self.comm = None
        self.question = asked_by(source)
        self._prediction = source if isinstance(source, Prediction) else None
        super().__init__(self._prediction, **traits)

    def build(self) -> Iterable[Any]:
        self.working = Board()
        self.reveal = self.button("Show the answer, and why", self._reveal)
        return [self.reveal, self.working]

    def _reveal(self) -> None:
        asked, guess = self.question, self._prediction and self._prediction.guess
        show(self.reveal, False)
        self.working.draw(
            not self._prediction and h("p.ls-question", asked.text),
            drawing.answer(asked, guess),
            drawing.working(asked),
        )
