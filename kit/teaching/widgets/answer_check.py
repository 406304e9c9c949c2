"""A puzzle that checks a typed chance."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import Any

import msgspec
import traitlets
from msgspec.structs import replace

from kit.core import BadInput, percent
from kit.core.html import h
from kit.core.odds import as_fraction
from kit.teaching.answers import matches, read_chance
from kit.teaching.files import Attempt
from kit.teaching.questions import LESSONS, Puzzle, puzzle
from kit.teaching.widgets.waiting import Part
from kit.ui import Board, Form, Row, Text, show
from kit.ui.bookmark import Bookmark
from kit.ui.drafts import remember

NEARLY = Fraction(1, 100)


class AnswerCheck(Part):
    """A puzzle that marks the chance which the reader types.

    >>> AnswerCheck(Puzzle(text="How often does a die show a 6?", answer=Fraction(1, 6)))
    <AnswerCheck>

    `source` is a `Puzzle`, or the name of a lesson that has one. `after` is a `Prediction` or an `AnswerCheck` to wait
    for. `value` is the text typed, and `solved` is whether the reader has got it right.
    """

    name = "The puzzle"
    awaits = "solve the puzzle above, or ask for its solution"
    value = traitlets.Unicode()
    solved = traitlets.Bool(False, read_only=True)

    def __init__(self, source: Puzzle | str | None = None, *, after: Part | None = None, **traits: Any) -> None:
        self.comm = None
        given = source if isinstance(source, Puzzle) else puzzle(next(iter(LESSONS)) if source is None else source)
        exact: Any = given.answer
        if not isinstance(exact, Real) or not 0 <= exact <= 1:  # type: ignore[operator]
            raise BadInput("A puzzle's answer must be a chance from 0 to 1.")
        self.puzzle = replace(given, answer=Fraction(str(exact)))
        self.attempt = Attempt(self.puzzle.text)
        super().__init__(after, **traits)

    def build(self) -> Iterable[Any]:
        self.answer = Text("Your answer: a fraction, a decimal or a percentage", self.value, "1/8, 0.125 or 12.5%")
        traitlets.link((self, "value"), (self.answer, "value"))
        self.submit = self.button("Check", self.check, "primary")
        self.hint = self.button("Give me a hint", self._hint, "quiet")
        self.give_up = self.button("Show the solution", self._give_up, "quiet")
        self.feedback, self._help = Board(), Board()
        # A mark is for the text that was checked, and no other.
        self.observe(lambda _: self.feedback.draw(), "value")
        self._helping = Row(self.hint, self.give_up)
        show(self.hint, self.puzzle.hint)
        heading = Board(h("p.pk-label", "A puzzle"), h("p.ls-question", self.puzzle.text))
        self._bookmark = Bookmark(self.puzzle.text, self.guard(self._resume), lasting=True)
        remember(self, "attempt", self._attempt_kept, self._resume_attempt)
        return [heading, Form(self.answer, self.submit), self.feedback, self._help, self._helping, self._bookmark]

    def _on_paper(self) -> object:
        return h("p.pk-label", "A puzzle"), h("p.ls-question", self.puzzle.text)

    def _attempt_kept(self) -> object:
        return msgspec.to_builtins(self.attempt) if self.attempt.checks or self.attempt.gave_up else None

    def _resume_attempt(self, kept: object) -> None:
        with suppress(msgspec.ValidationError):
            self.attempt = msgspec.convert(kept, Attempt)

    def _draft_place(self) -> str:
        return f"{super()._draft_place()} {self.puzzle.text}"

    def _resume(self, answer: object) -> None:
        """A blank answer is a puzzle that was given up on."""
        self.value, attempt = str(answer), self.attempt
        if answer:
            self.check()
        else:
            self._give_up()
        if attempt.checks or attempt.gave_up:  # The drafts came back first, and they have the whole story.
            self.attempt = attempt

    def check(self) -> bool:
        """Marks `value`. One that cannot be read as a chance raises `BadInput`."""
        if not self.is_open:
            raise BadInput("This puzzle is still waiting for the question before it.")
        self.feedback.draw()
        given, exact = read_chance(self.value), self.puzzle.answer
        if not self.done:
            self.attempt = replace(self.attempt, answer=" ".join(self.value.split()), checks=self.attempt.checks + 1)
        if right := matches(given, exact):
            said = "✓ Right."
            self.set_trait("solved", True)
            self._solve()
        elif slip := next((why for wrong, why in self.puzzle.slips.items() if matches(given, wrong)), None):
            said = f"Not yet. {slip}"
        elif abs(given - exact) < NEARLY:
            said = f"Very close, but {percent(given)} is not quite it. Check your rounding, or give the fraction."
        else:
            said = f"Not yet: {percent(given)} is too {'high' if given > exact else 'low'}."
        self.feedback.draw(h("p.pk-note", said, cls=right and "pk-good", role="status"))
        return right

    def _hint(self) -> None:
        show(self.hint, False)
        self._help.draw(h("p.ls-prose", h("span", h("b", "Hint. "), self.puzzle.hint), role="status"))

    def _give_up(self) -> None:
        self.attempt = replace(self.attempt, gave_up=not self.solved)
        self._solve()

    def _solve(self) -> None:
        exact = self.puzzle.answer
        show(self._helping, False)
        self.feedback.draw()
        solution = self.puzzle.solution or f"The chance is {as_fraction(exact)}, or {percent(exact)}."
        self._help.draw(h("p.ls-prose", h("span", h("b", "Solution. "), solution), role="status"))
        self._bookmark.kept = self.value if self.solved else ""
        self.finish()
