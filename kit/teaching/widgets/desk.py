"""The teacher's controls in a classroom, which no pupil's page loads."""

from functools import partial
from typing import TYPE_CHECKING, Any

from kit.files import file_name
from kit.table import Undo
from kit.teaching.classroom import Ask, Reveal, ShowGuesses, State, erase_names
from kit.teaching.classroom.erasing import ERASED
from kit.teaching.classroom.records import results_stream
from kit.teaching.classroom.rules import GUESSED
from kit.teaching.questions import LESSONS, Question, lesson_of, question, questions
from kit.teaching.widgets import drawing
from kit.ui import Actions, Board, Column, Fold, Form, MoveButton, Row, Select, show
from kit.ui.component import confirm
from kit.ui.controls import set_class
from kit.ui.download import Download
from kit.ui.log_view import undo_label

if TYPE_CHECKING:
    from kit.teaching.widgets.classroom import Classroom

ANOTHER, ERASE = "Ask another", "Erase the names"
ERASING = (
    "Every pupil becomes Pupil 1, Pupil 2 and so on, all through this table's file. Guesses, rolls and the "
    "wording of your own questions stay. This cannot be undone, and files that you have already downloaded keep "
    "their names."
)


class Desk(Column):
    """The teacher's controls. `steps` are the ones that move the class on."""

    def __init__(self, panel: "Classroom") -> None:
        self._panel = panel
        self._lessons = [(f"{LESSONS[lesson_of(each.key)]}: {each.title}", each.key) for each in questions()]
        self._own: list[Question] = []
        self.pick, self.preview = Select("Question", self._lessons), Board()
        self.ask = MoveButton(
            panel, "Ask the class", lambda: Ask(self.pick.value), by_gm=True, then=self.pick.reset, warn=self._cut_short
        )
        self.show_guesses = MoveButton(panel, "Show the guesses", ShowGuesses, by_gm=True)
        self.reveal = MoveButton(panel, "Reveal the answer", Reveal, by_gm=True)
        self.skip = panel.button(ANOTHER, self._switch_skipping, "quiet")
        self._skipping = 0
        """The number of a question that the teacher wants to leave before its end."""
        self._asking = Column(Form(self.pick, self.ask), self.preview, cls="ls-asking")
        self.steps = Column(Row(self.show_guesses, self.reveal, self.skip, cls="pk-buttons"), self._asking)
        panel.inputs(self.pick)

        def name() -> str:
            return file_name(panel.table.title, "results", suffix=".csv")

        self.undo = Actions(panel)
        self.results = Download(
            panel, "Download the results", name, lambda: results_stream(panel.screen.owner), "quiet"
        )
        self.erase = panel.button(ERASE, lambda: confirm(panel, lambda: ERASING, ERASE, self._erase), "quiet")
        tools = Row(self.results, self.erase, self.undo)
        self.writing = Fold("Your own questions", self._own_questions, panel.refresh)
        self.homework = Fold("Worksheets and homework", self._homework, panel.refresh)
        super().__init__(tools, self.writing, self.homework, cls="ls-desk")

    def _own_questions(self) -> Column:
        from kit.teaching.widgets.question_form import OwnQuestions

        return OwnQuestions(self._panel)

    def _homework(self) -> Column:
        from kit.teaching.widgets.homework import Homework

        return Homework(self._panel)

    def _switch_skipping(self) -> None:
        self._skipping = 0 if self._skipping else self._panel.seat.view.number
        self._panel.refresh()

    def find(self, key: str) -> Question:
        return next((each for each in self._own if each.key == key), None) or question(key)

    def update(self, view: State, *, leads: bool) -> None:
        """`leads` is whether the page's main button is the teacher's, and not one for a pupil on the same screen."""
        panel = self._panel
        show(self.steps, panel.is_gm)
        if not show(self, panel.is_gm):
            return
        self._own = panel.screen.owner.view.own_questions
        own = {each.key: f"Your question {number}: {each.title}" for number, each in enumerate(self._own, 1)}
        self.pick.offer(
            [*((label, key) for key, label in own.items()), *(each for each in self._lessons if each[1] not in own)]
        )
        keys = [key for _, key in self.pick.options]
        self.pick.prefill(keys[(keys.index(view.key) + 1) % len(keys) if view.key in keys else 0])
        for fold in (self.writing, self.homework):
            if fold.content:
                fold.content.update()
        self.pick.description = "Next question" if view.number else "Question"
        choosing = view.phase in ("choosing", "revealed")
        if choosing or self._skipping != view.number:
            self._skipping = 0
        show(self.skip, not choosing)
        self.skip.description = "Keep this one" if self._skipping else ANOTHER
        show(self._asking, choosing or self._skipping)
        # The next question may hint at this one's answer, so its wording waits.
        self.preview.draw(choosing and drawing.wording(self.find(self.pick.value), brief=bool(view.number)))
        self.show_guesses.offer(when=view.phase == "guessing")
        self.reveal.offer(when=view.phase == "rolling")
        self.undo.begin()
        undo = Undo(number) if (number := self._panel.table.standing) else None
        options: Any = {"by_gm": True, "then": self._undone, "warn": partial(self._undoing, number)}
        self.undo.draw(undo and self.undo.move(undo_label(undo), undo, "quiet", **options))
        set_class(self.ask, "pk-primary", leads and (choosing or self._skipping))
        for step in (self.show_guesses, self.reveal):
            set_class(step, "pk-primary", leads and not self._skipping)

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
