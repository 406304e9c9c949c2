"""A guess that is locked in before anything is told, and the explanation that waits for it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Protocol

import traitlets

from kit.core import BadInput, TooLarge
from kit.core.html import Html, h, join
from kit.teaching.questions import LESSONS, Question, question, questions
from kit.teaching.questions.model import Answer
from kit.teaching.widgets import drawing
from kit.teaching.widgets.guesser import LOCK_IN, Guesser
from kit.teaching.widgets.waiting import FormPart, Part
from kit.ui.component import confirm
from kit.ui.drafts import remember
from kit.ui.odds_bar import NO_ODDS


class Experiment(Protocol):
    """Rolls of a question: how many, and each case's outcomes."""

    rolls: int
    counts: list[Counter[str]]


def asked_by(source: "Prediction | Question | str | None") -> Question:
    if isinstance(source, Prediction):
        return source.question
    if source is None:
        return questions(next(iter(LESSONS)))[0]
    return source if isinstance(source, Question) else question(source)


def kept_as(asked: Question) -> str:
    """What a device keeps work on it under. A notebook may since have given the key to another question."""
    return f"{asked.key} {asked.fingerprint}"


class Prediction(FormPart):
    """Asks the reader to guess the answer to a question, and to lock the guess in.

    >>> Prediction("quiver-three")
    <Prediction>

    `question` is a `Question` or its key. `after` is a `Prediction` or an `AnswerCheck` to wait for. `value` is the
    guess being chosen, and `guess` is the one locked in.
    """

    name = "The next question"
    awaits = "lock in your guess above"

    def __init__(self, question: Question | str | None = None, *, after: Part | None = None, **traits: Any) -> None:
        self.comm = None
        self.question: Question = asked_by(question)
        self.guess: Answer | None = None
        self.experiments: list[Experiment] = []
        super().__init__(after, **traits)

    def build(self) -> None:
        self._bookmark = self._lasting_bookmark(kept_as(self.question), self._resume)
        remember(self, "guess", lambda: None if self.done else self.guesser.draft(), lambda it: self.guesser.resume(it))

    def draw_open(self) -> Iterator[Any]:
        yield self.board("question", self._wording())
        if self.guess is None:
            self.guesser = Guesser(self, self.question)
            yield self.guesser.controls
            yield self.button(LOCK_IN, lambda: confirm(self, self.guesser.doubt, LOCK_IN, self.lock), "primary")
        else:
            said = "Locked in: ", h("b", self.question.show(self.guess)), ". Now try it below."
            yield self.board("locked in", h("p.pk-note.pk-good", said, role="status"))

    def read_value(self) -> Answer | None:
        return self.guesser.value if self.guess is None else self.guess

    def write_value(self, value: Answer | None) -> None:
        self.guesser.choose(value)

    def _wording(self) -> Html:
        return join(h("p.pk-label", "Your guess"), h("p.ls-question", self.question.text))

    def _on_paper(self) -> object:
        return self._wording(), drawing.choices(self.question)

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

    def lock(self) -> None:
        """Locks in the guess that is showing, for good."""
        if not self.is_open:
            raise BadInput("This question is still waiting for the one before it.")
        if self.done:
            return
        self.value = self.guess = self._bookmark.kept = self.guesser.chosen()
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
        self._revealed = False
        super().__init__(self._prediction, **traits)

    def draw_open(self) -> Iterator[Any]:
        if self._revealed:
            yield self.board("working", self._working())
        else:
            yield self.button("Show the answer, and why", lambda: setattr(self, "_revealed", True))

    def _working(self) -> Html:
        asked, guess = self.question, self._prediction and self._prediction.guess
        try:
            wording = not self._prediction and h("p.ls-question", asked.text)
            return join(wording, drawing.answer(asked, guess), drawing.working(asked))
        except TooLarge:
            return h("p.pk-odds.pk-muted", NO_ODDS)
