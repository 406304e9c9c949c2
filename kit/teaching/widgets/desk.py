"""The teacher's controls in a classroom, which no pupil's page loads."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from kit.files import file_name
from kit.table import Undo
from kit.teaching.classroom import Ask, Reveal, ShowGuesses, State, erase_names
from kit.teaching.classroom.erasing import ERASED
from kit.teaching.classroom.records import results_stream
from kit.teaching.classroom.rules import GUESSED
from kit.teaching.questions import LESSONS, Question, lesson_of, question, questions
from kit.teaching.widgets import drawing
from kit.ui import Panel, Select
from kit.ui.component import confirm
from kit.ui.log_view import undo_label

STEPS = {"guessing": ("Show the guesses", ShowGuesses()), "rolling": ("Reveal the answer", Reveal())}
ERASE = "Erase the names"
ERASING = (
    "Every pupil becomes Pupil 1, Pupil 2 and so on, all through this table's file. Guesses, rolls and the "
    "wording of your own questions stay. This cannot be undone, and files that you have already downloaded keep "
    "their names."
)


class Desk:
    """Draws the teacher's controls on a classroom's `panel`."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._lessons = [(f"{LESSONS[lesson_of(each.key)]}: {each.title}", each.key) for each in questions()]
        self._own: list[Question] = []
        self._skipping = 0
        """The number of a question that the teacher wants to leave before its end."""

    def find(self, key: str) -> Question:
        return next((each for each in self._own if each.key == key), None) or question(key)

    def steps(self, view: State, *, leads: bool) -> Iterator[Any]:
        """The controls that move the class on. `leads` is whether the page's main button is one of these."""
        panel, choosing = self._panel, view.phase in ("choosing", "revealed")
        if choosing or self._skipping != view.number:
            self._skipping = 0
        asking, main = bool(choosing or self._skipping), "primary" if leads else ""
        steps = {
            phase: panel.move_button(label, move, tone="" if asking else main, dim=view.phase == phase, by_gm=True)
            for phase, (label, move) in STEPS.items()
        }
        if not choosing:
            label = "Keep this one" if asking else "Ask another"
            skip = partial(setattr, self, "_skipping", 0 if asking else view.number)
            yield panel.row(steps[view.phase], panel.button(label, skip, "quiet", key="Ask another"), cls="pk-buttons")
        pick = self._question_to_ask(view)
        tone = main if asking else ""
        ask = panel.move_button("Ask the class", Ask, pick, tone=tone, dim=False, by_gm=True, warn=self._cut_short)
        # The next question may hint at this one's answer, so its wording waits.
        preview = panel.board("preview", choosing and drawing.wording(self.find(pick.value), brief=bool(view.number)))
        if asking:
            yield panel.column(panel.form_row(pick, ask), preview, cls="ls-asking")

    def _question_to_ask(self, view: State) -> Select:
        """The list of questions, which starts at the one after the present one."""
        self._own = self._panel.screen.owner.view.own_questions
        own = {each.key: f"Your question {number}: {each.title}" for number, each in enumerate(self._own, 1)}
        options = [*((label, key) for key, label in own.items()), *(it for it in self._lessons if it[1] not in own)]
        keys = [key for _, key in options]
        following = keys[(keys.index(view.key) + 1) % len(keys) if view.key in keys else 0]
        return self._panel.select("Next question" if view.number else "Question", options, following, key="Question")

    def tools(self) -> Iterator[Any]:
        """The controls at the foot of the page."""
        panel = self._panel

        def name() -> str:
            return file_name(panel.table.title, "results", suffix=".csv")

        undo = Undo(number) if (number := panel.table.standing) else None
        options: Any = {"by_gm": True, "then": self._undone, "warn": partial(self._undoing, number)}
        yield (
            panel.download("Download the results", name, lambda: results_stream(panel.screen.owner), "quiet"),
            panel.button(ERASE, lambda: confirm(panel, lambda: ERASING, ERASE, self._erase), "quiet"),
            panel.board("undo", undo and panel.taps.move(undo_label(undo), undo, "quiet", **options)),
        )
        yield panel.fold("Your own questions", lambda: self.own_questions.draw())
        yield panel.fold("Worksheets and homework", lambda: self.homework.draw())

    # Each fold's code is loaded when it is first opened.

    @cached_property
    def own_questions(self) -> Any:
        from kit.teaching.widgets.question_form import OwnQuestions

        return OwnQuestions(self._panel)

    @cached_property
    def homework(self) -> Any:
        from kit.teaching.widgets.homework import Homework

        return Homework(self._panel)

    def _cut_short(self) -> str | None:
        # With no count of the guesses: one more arriving would have the teacher asked all over again.
        view = self._panel.table.audience.view
        if view.phase not in ("guessing", "rolling"):
            return None
        unseen = "its guesses or its answer" if view.phase == "guessing" else "its answer"
        return f"This ends question {view.number}. The class will not see {unseen}, and no guess at it will be marked."

    def _move(self, number: int) -> str:
        """A move in words, from the audience's log: this screen may be the projector."""
        entry = self._panel.table.audience.log[number - 1]
        if entry.text == GUESSED:
            return f"{entry.name}'s guess."
        return f"{entry.name}'s {entry.text}" if entry.dice else f"“{entry.text}”"

    def _undoing(self, number: int) -> str | None:
        return None if self._panel.table.log[number - 1].text == ERASED else f"This takes back {self._move(number)}"

    def _undone(self) -> None:
        log = self._panel.table.audience.log
        if number := log[self._panel._played - 1].undoes:
            erased = log[number - 1].text == ERASED
            self._panel.say("Undo cannot bring the names back." if erased else f"Undone: {self._move(number)}", "good")

    def _erase(self) -> None:
        erase_names(self._panel.screen.owner)
        self._panel.say(ERASED, "good")
