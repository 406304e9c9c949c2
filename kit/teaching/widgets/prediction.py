"""A guess that is locked in before anything is told, and the explanation that waits for it."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import traitlets

from kit.core import BadInput
from kit.core.html import h
from kit.teaching.questions import LESSONS, Question, question, questions
from kit.teaching.questions.model import Answer
from kit.teaching.widgets import drawing
from kit.teaching.widgets.waiting import Part
from kit.ui import Board, Column, OddsBar, Stepper, show
from kit.ui.board import chip
from kit.ui.bookmark import Bookmark
from kit.ui.component import confirm
from kit.ui.drafts import remember

if TYPE_CHECKING:
    from kit.teaching.widgets.convergence import Convergence

LOCK_IN = "Lock in my guess"


class Guesser(Column):
    """A slider for a chance, or chips for a choice. `value` is None until the user has touched one."""

    value: Any = traitlets.Any()
    # Its owner remembers `draft`, which says what question it answers. The slider alone would not.
    forgotten_at_reload = True

    def __init__(self, guard: Callable[..., Callable[..., None]]) -> None:
        self._question: Question | None = None
        self._asking, self._choosing = "", False
        self.slider, self.chips = Stepper("Chance in %", 0, 100), Board(on_pick=guard(self.choose))
        super().__init__(self.slider, self.chips, cls="ls-guesser")
        self.slider.observe(self._slid, "value")

    @property
    def asked(self) -> Question:
        if self._question is None:
            raise BadInput("There is no question to guess at yet.")
        return self._question

    def offer(self, asked: Question, number: int = 1) -> None:
        """Starts afresh. `number` tells one asking of a question from the next."""
        self._question, self._asking = asked, f"{number} {asked.key}"
        show(self.slider, not asked.choices)
        self.choose(None)

    def _slid(self, change: Any) -> None:
        if not (self._choosing or self.slider.refusal):
            self.value = change.new

    def choose(self, guess: Any) -> None:
        asked = self.asked
        guess = None if guess is None else asked.read(guess)
        self._choosing = True
        try:
            self.slider.value = guess if isinstance(guess, int) else 0
        finally:
            self._choosing = False
        self.value = guess
        chips = [chip(choice, choice, choice == guess) for choice in asked.choices]
        self.chips.draw(bool(chips) and h("div.pk-chips", chips, role="group", aria_label="Your guess"))

    def chosen(self) -> Answer:
        """The guess that is showing."""
        if self.slider.refusal:
            raise BadInput(self.slider.refusal)
        if self.value is None and self.asked.choices:
            raise BadInput("Choose an answer first.")
        guess: Answer = self.slider.value if self.value is None else self.value
        return guess

    def doubt(self) -> str | None:
        """What to ask before locking in a slider that nobody has touched."""
        guess = self.asked.show(self.chosen())
        return f"The slider is still at {guess}. Is that your guess?" if self.value is None else None

    def draft(self) -> list[Any] | None:
        """The guess being made, as `resume` takes it after a reload."""
        if self.value is None and not self.slider.refusal:
            return None
        return [self._asking, self.value if self.asked.choices else self.slider.as_kept()]

    def resume(self, draft: Any) -> None:
        match draft:
            case [self._asking, str(guess)]:
                (self.choose if self.asked.choices else self.slider.enter)(guess)
            case _:
                raise BadInput("The question has changed since you began your guess.")


def asked_by(source: "Prediction | Question | str | None") -> Question:
    if isinstance(source, Prediction):
        return source.question
    return (
        source
        if isinstance(source, Question)
        else questions(next(iter(LESSONS)))[0]
        if source is None
        else question(source)
    )


def kept_as(asked: Question) -> str:
    """What a device keeps work on it under. A notebook may since have given the key to another question."""
    return f"{asked.key} {asked.fingerprint}"


class Prediction(Part):
    """Asks the reader to guess the answer to a question, and to lock the guess in.

    >>> Prediction("quiver-three")
    <Prediction>

    `question` is a `Question` or its key. `after` is a `Prediction` or an `AnswerCheck` to wait for. `value` is the
    guess being chosen, and `guess` is the one locked in.
    """

    name = "The next question"
    awaits = "lock in your guess above"
    value: Any = traitlets.Any()

    def __init__(self, question: Question | str | None = None, *, after: Part | None = None, **traits: Any) -> None:
        self.comm = None
        self.question: Question = asked_by(question)
        self.guess: Answer | None = None
        self.experiments: list[Convergence] = []
        super().__init__(after, **traits)

    def build(self) -> Iterable[Any]:
        self.guesser, self._locked = Guesser(self.guard), Board()
        self.guesser.offer(self.question)
        self.guesser.choose(self.value)
        self.guesser.observe(lambda change: setattr(self, "value", change.new), "value")
        self.lock_in = self.button(LOCK_IN, lambda: confirm(self, self.guesser.doubt, LOCK_IN, self.lock), "primary")
        remember(self, "guess", lambda: None if self.done else self.guesser.draft(), self.guesser.resume)
        heading = Board(h("p.pk-label", "Your guess"), h("p.ls-question", self.question.text))
        self._bookmark = Bookmark(kept_as(self.question), self.guard(self._resume), lasting=True)
        return [heading, self.guesser, self.lock_in, self._locked, self._bookmark]

    def _on_paper(self) -> object:
        return (
            h("p.pk-label", "Your guess"),
            h("p.ls-question", self.question.text),
            drawing.choices(self.question),
        )

    def _draft_place(self) -> str:
        return f"{super()._draft_place()} {self.question.key}"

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
        """Locks in the guess that is showing, for good."""
        if not self.is_open:
            raise BadInput("This question is still waiting for the one before it.")
        if self.done:
            return
        self.value = self.guess = self._bookmark.kept = self.guesser.chosen()
        show(self.guesser, False)
        show(self.lock_in, False)
        said = h("b", self.question.show(self.guess))
        self._locked.draw(h("p.pk-note.pk-good", "Locked in: ", said, ". Now try it below.", role="status"))
        self.finish()


class Explanation(Part):
    """Shows the answer to a question, and its working, when the reader asks for it.

    >>> Explanation(Prediction("quiver-three"))
    <Explanation>

    `source` is a `Question`, its key, or a `Prediction`. Given a `Prediction`, it waits for the guess and says how it
    did.
    """

    name = ""

    def __init__(self, source: Prediction | Question | str | None = None, **traits: Any) -> None:
        self.comm = None
        self.question = asked_by(source)
        self._prediction = source if isinstance(source, Prediction) else None
        super().__init__(self._prediction, **traits)

    def build(self) -> Iterable[Any]:
        self.working = OddsBar()
        self.reveal = self.button("Show the answer, and why", self._reveal)
        return [self.reveal, self.working]

    def _reveal(self) -> None:
        asked, guess = self.question, self._prediction and self._prediction.guess
        show(self.reveal, False)
        with self.working.attempt():
            self.working.draw(
                not self._prediction and h("p.ls-question", asked.text),
                drawing.answer(asked, guess),
                drawing.working(asked),
            )
