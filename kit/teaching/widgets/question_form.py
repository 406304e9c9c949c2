"""Where a teacher writes questions, and moves them between classes. The page may be on the projector."""

import re
from typing import Any, NamedTuple

from kit.core import MOST_NAME, BadInput, counted, listed
from kit.core.html import h
from kit.core.words import quoted
from kit.files import file_name
from kit.teaching.classroom.rules import RemoveQuestion, SaveQuestions
from kit.teaching.files import MOST_QUESTIONS_BYTES, lesson_notebook, preview_questions, questions_text
from kit.teaching.questions import LESSONS, Case, OwnQuestion, Situation
from kit.teaching.questions.own import Numbers, events, situations
from kit.teaching.widgets import drawing
from kit.ui import (
    Board,
    Column,
    Fold,
    MoveButton,
    Panel,
    Row,
    Select,
    Split,
    Text,
    TextArea,
    Toggle,
    show,
)
from kit.ui.component import confirm
from kit.ui.download import Download
from kit.ui.drafts import reading, remember
from kit.ui.fields import field_for
from kit.ui.importer import Importer
from kit.ui.lifetime import discard

SHOW, HIDE = "Show the answer here", "Hide the answer"


class Wording(NamedTuple):
    """The kit's own words for a question, and the `phrases` in them that say what is asked."""

    words: str = ""
    phrases: tuple[str, ...] = ()

    def updated(self, text: str, new: "Wording") -> str:
        """`text`, with whatever it has of these words replaced by the `new` ones."""
        swaps = dict(zip(self.phrases, new.phrases, strict=True)) if len(self.phrases) == len(new.phrases) else {}
        swaps[self.words] = new.words
        old = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{old})(?!\w)", lambda found: swaps[found[0]], text) if self.words else text


class NumberFields(Column):
    """A control for each of a situation's settings. `suffix` tells one set's labels from another's."""

    def __init__(self, panel: Panel, suffix: str = "") -> None:
        super().__init__()
        self._panel, self._suffix = panel, suffix
        self._situation: Situation | None = None
        self.controls: dict[str, Any] = {}

    def offer(self, situation: Situation) -> None:
        if situation is self._situation:
            return
        self._situation, old = situation, self.controls
        self.controls = {
            each.name: field_for(each.label + self._suffix, each.allowed, each.default, spread=True)
            for each in situation.settings
        }
        self._panel.inputs(*self.controls.values())
        self.children = tuple(self.controls.values())
        for control in old.values():
            discard(control)

    def read(self) -> Numbers:
        return {name: control.value for name, control in self.controls.items()}

    def enter(self, numbers: Numbers) -> None:
        for name, value in numbers.items():
            self.controls[name].enter(value)


class QuestionForm(Column):
    def __init__(self, panel: Panel) -> None:
        self._panel, self._editing = panel, ""
        self._revealed: object = None
        self._filling = False
        self._offered = Wording(), Wording()
        self._subject = ""
        """What the form asks, whatever its wording."""
        self._worded_for = ["", ""]
        """The subject at the time that the teacher last changed the title, and the text."""
        self.game = Select("Game", [(title, name) for name, title in LESSONS.items() if situations(name)])
        self.situation, self.event = Select("Situation"), Select("Event to count")
        self.first, self.second = NumberFields(panel), NumberFields(panel, " (second)")
        self.compare = Toggle("Compare with a second")
        self.title, self.text = Text("Title"), TextArea("Wording", rows=3)
        self.heading, self.summary, self.answer = Board(), Board(), Board()
        self.save = MoveButton(
            panel, "Save the question", self._move, "primary", by_gm=True, then=self.clear, warn=self._doubt
        )
        self.peek = panel.button(SHOW, self._peek, "quiet")
        self.cancel = panel.button("Stop editing", self.clear, "quiet")
        panel.inputs(self.game, self.situation, self.event, self.compare)
        remember(panel, "editing", lambda: self._editing or None, self._resume)
        remember(panel, "worded for", lambda: self._worded_for if self._doubt() else None, self._resume_worded_for)
        for control in (self.title, self.text):
            control.observe(self._typed, "value")
        super().__init__(
            self.heading,
            Split(self.game, self.situation),
            Split(self.first, self.second),
            Row(self.compare),
            self.event,
            self.summary,
            self.title,
            self.text,
            Row(self.save, self.peek, self.cancel),
            self.answer,
        )

    def _resume(self, key: object) -> None:
        self._editing = str(key)
        self._panel.refresh()

    def _resume_worded_for(self, kept: object) -> None:
        match kept:
            case [str(title), str(text)]:
                self._worded_for = [title, text]

    def _typed(self, change: Any) -> None:
        if not self._filling:
            self._worded_for[change.owner is self.text] = self._subject

    def _doubt(self) -> str | None:
        """The kit keeps its own words true, but only the teacher can tell whether theirs still are."""
        fields = zip(("title", "wording"), (self.title, self.text), self._offered, self._worded_for, strict=True)
        older = [
            f"{name} {quoted(control.value)}"
            for name, control, offered, subject in fields
            if control.value != offered.words and subject != self._subject
        ]
        return f"The question has changed since you wrote its {listed(older)}. Is that still right?" if older else None

    def _numbers(self) -> tuple[Numbers, Numbers | None]:
        return self.first.read(), self.second.read() if self.compare.value else None

    def read(self) -> OwnQuestion:
        numbers, versus = self._numbers()
        where = {"game": self.game.value, "situation": self.situation.value, "event": self.event.value or ""}
        return OwnQuestion(title=self.title.value, text=self.text.value, numbers=numbers, versus=versus, **where)

    def _move(self) -> SaveQuestions:
        return SaveQuestions((self.read(),), self._editing)

    def _on_show(self) -> object:
        """An answer stays only while neither the question nor the class's own has changed."""
        return self.read().subject, self._panel.table.audience.view.number

    def _peek(self) -> None:
        if not self._revealed:
            self.read().checked()
        self._revealed = None if self._revealed else self._on_show()
        self._panel.refresh()

    def clear(self) -> None:
        self._editing, self._revealed = "", None
        self.title.reset()
        self.text.reset()
        self._panel.refresh()

    def loss(self) -> str | None:
        return "This replaces the wording that is in the form." if self.text.entered and not self._editing else None

    def edit(self, own: OwnQuestion) -> None:
        own, self._editing, self._filling = own.checked(), own.key, True
        try:
            self.game.enter(own.game)
            self._offer_situations()
            self.situation.enter(own.situation)
            situation = self._offer_situations()
            self.first.enter(own.numbers)
            self.second.enter(own.versus or {})
            self.compare.enter(own.versus is not None)
            cases = situation.cases(own.numbers, own.versus)
            self.event.offer(_labelled(events(cases)))
            self._offered, self._worded_for = _wordings(own, cases), [own.subject] * 2
            for control, value in ((self.event, own.event), (self.title, own.title), (self.text, own.text)):
                control.enter(value)
        finally:
            self._filling = False
        self._panel.refresh()

    def _offer_situations(self) -> Situation:
        offered = situations(self.game.value)
        self.situation.offer((each.title, name) for name, each in offered.items())
        situation = offered[self.situation.value]
        self.first.offer(situation)
        self.second.offer(situation)
        return situation

    def update(self, saved: tuple[OwnQuestion, ...]) -> None:
        if self._filling:
            return
        edited = next((each for each in saved if each.key == self._editing), None)
        self._editing = edited.key if edited else ""
        self.heading.draw(h("h3", f"Editing {quoted(edited.title)}" if edited else "A new question"))
        show(self.cancel, edited)
        show(self.second, self.compare.value)
        situation = self._offer_situations()
        try:
            with reading(to_play=True):
                cases = situation.cases(*self._numbers())
            self.event.offer(_labelled(events(cases)))
        except BadInput as refusal:
            self._revealed = None
            self.summary.draw(h("p.pk-note", str(refusal), role="status"))
        else:
            self._suggest(cases)
        # They follow the teacher's own choices, and never a pupil's move.
        self.event.withdrawn = self.situation.withdrawn = ""
        self._draw_answer()

    def _suggest(self, cases: tuple[Case, ...]) -> None:
        """Says what pupils will guess, and keeps the kit's words true, even among the teacher's own."""
        named, own = _named(cases), self.read()
        guess = (
            f"choose {named}, or say that they are the same"
            if cases[1:]
            else f"guess the chance for {named}, as a percentage"
        )
        self.summary.draw(h("p.pk-muted", f"Pupils will {guess}."))
        before, self._offered, self._subject = self._offered, _wordings(own, cases), own.subject
        self._filling = True
        try:
            for control, old, new in zip((self.title, self.text), before, self._offered, strict=True):
                control.prefill(new.words)
                if control.entered and old != new:
                    control.enter(old.updated(control.value, new))
        finally:
            self._filling = False

    def _draw_answer(self) -> None:
        try:
            asked = self.read().question if self._revealed and self._revealed == self._on_show() else None
        except BadInput:
            asked = None
        self._revealed = asked and self._revealed
        self.peek.description = HIDE if asked else SHOW
        self.answer.draw(asked and [drawing.answer(asked, None), drawing.working(asked)])


def _named(cases: tuple[Case, ...]) -> str:
    return " or ".join(f"“{case.label}”" for case in cases)


def _wordings(own: OwnQuestion, cases: tuple[Case, ...]) -> tuple[Wording, Wording]:
    """A title and a text."""
    where, event, named = f"In {LESSONS[own.game]},", f"“{own.event}”", _named(cases)
    if cases[1:]:
        title, text = "Which is likelier?", f"{where} which ends in {event} more often: {named}?"
    else:
        title, text = cases[0].label[:MOST_NAME], f"{where} how often does {named} end in {event}?"
    return Wording(title), Wording(text, (where, event, named))


def _labelled(outcomes: list[str]) -> list[tuple[str, str]]:
    return [(each[:1].upper() + each[1:], each) for each in outcomes]


class OwnQuestions(Column):
    """The form, and the questions that it has saved."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.form, self.pick = QuestionForm(panel), Select("Saved with this class")
        self.edit = panel.button("Edit", lambda: confirm(panel, self.form.loss, "Edit", self._edit))
        self.remove = MoveButton(
            panel,
            "Remove",
            lambda: RemoveQuestion(self._picked().key),
            by_gm=True,
            warn=lambda: f"This removes {quoted(self._picked().title)}. Its results stay.",
        )
        self.as_file = Download(
            panel,
            "Download the questions",
            lambda: file_name(panel.table.title, "questions", suffix=".json"),
            lambda: questions_text(self.saved),
            "quiet",
        )
        self.as_lesson = Download(
            panel,
            "Download as a lesson",
            lambda: file_name(panel.table.title, "lesson", suffix=".ipynb"),
            lambda: lesson_notebook(panel.table.title, self.saved),
            "quiet",
        )
        self.importer = Importer(
            panel,
            "a file of questions",
            preview_questions,
            self._preview,
            lambda found: panel.play(SaveQuestions(found), by_gm=True),
            action="Add these questions",
            kinds="The file from Download the questions",
            most=MOST_QUESTIONS_BYTES,
        )
        self._list = Column(self.pick, Row(self.edit, self.remove, self.as_file, self.as_lesson), cls="ls-desk")
        super().__init__(self.form, self._list, Fold("Add questions from another class", self.importer))

    @property
    def saved(self) -> tuple[OwnQuestion, ...]:
        saved: tuple[OwnQuestion, ...] = self._panel.screen.owner.view.own
        return saved

    def _picked(self) -> OwnQuestion:
        for each in self.saved:
            if each.key == self.pick.value:
                return each
        raise BadInput("That question has been removed.")

    def _edit(self) -> None:
        self.form.edit(self._picked())

    def _preview(self, found: tuple[OwnQuestion, ...]) -> object:
        had = {each.key for each in self.saved}
        rows = (
            h("li", h("b", each.title), " (already here)" if each.key in had else "", f": {each.text}")
            for each in found
        )
        return [h("p", f"{counted(len(found), 'question')}:"), h("ol", rows)]

    def update(self) -> None:
        saved = self.saved
        self.pick.offer((f"{number}. {each.title}", each.key) for number, each in enumerate(saved, 1))
        show(self._list, saved)
        self.form.update(saved)
