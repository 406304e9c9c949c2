"""A puzzle that checks a typed chance."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import Any

import msgspec
import traitlets
from msgspec.structs import replace

from kit.core import BadInput, percent
from kit.core.html import Html, h
from kit.core.odds import as_fraction
from kit.teaching.answers import matches, read_chance
from kit.teaching.files import Attempt
from kit.teaching.questions import LESSONS, Puzzle, puzzle
from kit.teaching.widgets.waiting import FormPart, Part
from kit.ui.drafts import remember

NEARLY = Fraction(1, 100)
ANSWER = "Your answer: a fraction, a decimal or a percentage"


class AnswerCheck(FormPart):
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
        self._mark: Html | None = None
        self._hinted = False
        super().__init__(after, **traits)

    def build(self) -> None:
        self._bookmark = self._lasting_bookmark(self.puzzle.text, self._resume)
        remember(self, "attempt", self._attempt_kept, self._resume_attempt)

    def draw_open(self) -> Iterator[Any]:
        yield self.board("puzzle", self._on_paper())
        yield self.form_row(self.text(ANSWER, hint="1/8, 0.125 or 12.5%"), self.button("Check", self.check, "primary"))
        yield self.board("mark", self._mark)
        hint, exact = self.puzzle.hint, self.puzzle.answer
        if self.done:
            solution = self.puzzle.solution or f"The chance is {as_fraction(exact)}, or {percent(exact)}."
            yield self.board("help", _help("Solution", solution))
        else:
            yield self.board("help", self._hinted and _help("Hint", hint))
            yield (
                hint and not self._hinted and self.button("Give me a hint", self._hint, "quiet"),
                self.button("Show the solution", self._give_up, "quiet"),
            )

    def read_value(self) -> str:
        return str(self.control(ANSWER).value)

    def write_value(self, value: str) -> None:
        self.control(ANSWER).value = value

    @traitlets.observe("value")
    def _unmark(self, _change: object) -> None:
        """A mark is for the text that was checked, and no other."""
        if self._mark:
            self._mark = None
            self.refresh()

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
        self._mark = h("p.pk-note", said, cls=right and "pk-good", role="status")
        self.refresh()
        return right

    def _hint(self) -> None:
        self._hinted = True

    def _give_up(self) -> None:
        self.attempt, self._mark = replace(self.attempt, gave_up=not self.solved), None
        self._solve()

    def _solve(self) -> None:
        self._bookmark.kept = self.value if self.solved else ""
        self.finish()


def _help(heading: str, text: str) -> Html:
    return h("p.ls-prose", h("span", h("b", f"{heading}. "), text), role="status")
