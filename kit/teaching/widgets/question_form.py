"""Where a teacher writes questions, and moves them between classes. The page may be on the projector."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from kit.core import MOST_NAME, BadInput, counted, listed
from kit.core.html import Html, h
from kit.core.words import quoted
from kit.files import file_name
from kit.teaching.classroom.rules import RemoveQuestion, SaveQuestions
from kit.teaching.files import MOST_QUESTIONS_BYTES, lesson_notebook, preview_questions, questions_text
from kit.teaching.questions import LESSONS, Case, OwnQuestion, Question, Situation
from kit.teaching.questions.own import Numbers, events, situations
from kit.teaching.widgets import drawing
from kit.ui import Panel, Text, TextArea
from kit.ui.component import confirm
from kit.ui.drafts import reading, remember
from kit.ui.importer import Importer

SHOW, HIDE = "Show the answer here", "Hide the answer"
SAVED, QUESTIONS_FILE = "Saved with this class", "a file of questions"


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


class Reworded:
    """Keeps the kit's words true in a field that the teacher may rewrite, and knows when the teacher's may not be."""

    field: Text | TextArea

    def __init__(self) -> None:
        self.offered, self._last = Wording(), ""
        self.written_for = ""
        """What the form was asking when the teacher last typed here."""

    def follow(self, field: Text | TextArea, offered: Wording, subject: str) -> Text | TextArea:
        if field.value != self._last:
            self.written_for = subject
        if field.entered and offered != self.offered:
            field.enter(self.offered.updated(field.value, offered))
        self.field, self.offered, self._last = field, offered, field.value
        return field

    def is_older_than(self, subject: str) -> bool:
        return self._last != self.offered.words and self.written_for != subject


def number_fields(panel: Panel, situation: Situation, about: object, suffix: str = "") -> dict[str, Any]:
    """A control for each of a situation's settings, by name. `suffix` tells one set's labels from another's."""
    return {
        each.name: panel.field(each.label + suffix, each.allowed, each.default, spread=True, about=about)
        for each in situation.settings
    }


class QuestionForm:
    """Draws the form for a new question, or for the saved one that is being edited."""

    def __init__(self, panel: Panel) -> None:
        self._panel, self._editing = panel, ""
        self._games = [(title, name) for name, title in LESSONS.items() if situations(name)]
        self._revealed: object = None
        self._title, self._text = Reworded(), Reworded()
        # These three stay as they were while the numbers cannot be rolled.
        self._events: list[str] = []
        self._wordings = Wording(), Wording()
        self._subject = ""
        """What the form asks, whatever its wording."""
        remember(panel, "editing", lambda: self._editing or None, self._resume)
        remember(panel, "worded for", self._written_for, self._resume_written_for)

    def draw(self, saved: tuple[OwnQuestion, ...]) -> Iterator[Any]:
        panel = self._panel
        edited = next((each for each in saved if each.key == self._editing), None)
        self._editing = edited.key if edited else ""
        yield panel.board("heading", h("h3", f"Editing {quoted(edited.title)}" if edited else "A new question"))
        self.game = panel.select("Game", self._games)
        offered = situations(self.game.value)
        self.situation = panel.select("Situation", ((each.title, name) for name, each in offered.items()))
        yield panel.split(self.game, self.situation)
        situation, about = offered[self.situation.value], (self.game.value, self.situation.value)
        self.first = number_fields(panel, situation, about)
        self.second = number_fields(panel, situation, about, " (second)")
        self.compare = panel.toggle("Compare with a second")
        yield panel.split(panel.column(self.first.values()), self.compare.value and panel.column(self.second.values()))
        yield panel.row(self.compare)
        yield from self._event(situation)
        title, text = self._wordings
        yield self._title.follow(panel.text("Title", title.words), title, self._subject)
        yield self._text.follow(panel.text_area("Wording", text.words, rows=3), text, self._subject)
        asked = self._answer_on_show()
        options: Any = {"dim": False, "by_gm": True, "then": self._clear, "warn": self._doubt}
        yield (
            panel.move_button("Save the question", self._move, tone="primary", **options),
            panel.button(HIDE if asked else SHOW, self._peek, "quiet", key=SHOW),
            edited and panel.button("Stop editing", self._clear, "quiet"),
        )
        yield panel.board("answer", asked and [drawing.answer(asked, None), drawing.working(asked)])

    def _event(self, situation: Situation) -> Iterator[Any]:
        """The event to count, and what pupils will guess. The kit's wording follows from both."""
        try:
            with reading(to_play=True):
                cases = situation.cases(*self._numbers())
            self._events, summary = events(cases), _what_is_guessed(cases)
        except BadInput as refusal:
            cases, summary, self._revealed = (), h("p.pk-note", str(refusal), role="status"), None
        self.event = self._panel.select("Event to count", ((it[:1].upper() + it[1:], it) for it in self._events))
        # They follow the teacher's own choices, and never a pupil's move.
        self.event.withdrawn = self.situation.withdrawn = ""
        if cases:
            own = self._unworded()
            self._wordings, self._subject = _wordings(own, cases), own.subject
        yield self.event
        yield self._panel.board("summary", summary)

    def _answer_on_show(self) -> Question | None:
        try:
            asked = self.read().question if self._revealed and self._revealed == self._on_show() else None
        except BadInput:
            asked = None
        self._revealed = asked and self._revealed
        return asked

    def _resume(self, key: object) -> None:
        self._editing = str(key)
        self._panel.refresh()

    def _written_for(self) -> list[str] | None:
        return [self._title.written_for, self._text.written_for] if self._doubt() else None

    def _resume_written_for(self, kept: object) -> None:
        match kept:
            case [str(title), str(text)]:
                self._title.written_for, self._text.written_for = title, text

    def _doubt(self) -> str | None:
        """The kit keeps its own words true, but only the teacher can tell whether theirs still are."""
        fields = {"title": self._title, "wording": self._text}
        older = [f"{name} {quoted(it.field.value)}" for name, it in fields.items() if it.is_older_than(self._subject)]
        return f"The question has changed since you wrote its {listed(older)}. Is that still right?" if older else None

    def _numbers(self) -> tuple[Numbers, Numbers | None]:
        return _values(self.first), _values(self.second) if self.compare.value else None

    def _unworded(self) -> OwnQuestion:
        numbers, versus = self._numbers()
        where = {"game": self.game.value, "situation": self.situation.value, "event": self.event.value or ""}
        return OwnQuestion(title="", text="", numbers=numbers, versus=versus, **where)

    def read(self) -> OwnQuestion:
        return replace(self._unworded(), title=self._title.field.value, text=self._text.field.value)

    def _move(self) -> SaveQuestions:
        return SaveQuestions((self.read(),), self._editing)

    def _on_show(self) -> object:
        """An answer stays only while neither the question nor the class's own has changed."""
        return self._unworded().subject, self._panel.table.audience.view.number

    def _peek(self) -> None:
        if not self._revealed:
            self.read().checked()
        self._revealed = None if self._revealed else self._on_show()

    def _clear(self) -> None:
        self._editing, self._revealed = "", None
        self._panel.clear(self._title.field, self._text.field)

    def loss(self) -> str | None:
        replaced = self._text.field.entered and not self._editing
        return "This replaces the wording that is in the form." if replaced else None

    def edit(self, own: OwnQuestion) -> None:
        """Fills the form in from the top, as a teacher would: each entry draws the fields that depend on it."""
        own, self._editing = own.checked(), own.key
        self.game.enter(own.game)
        self.situation.enter(own.situation)
        with self._panel.quietly():
            for fields, numbers in ((self.first, own.numbers), (self.second, own.versus or {})):
                for name, value in numbers.items():
                    fields[name].enter(value)
            self.compare.enter(own.versus is not None)
        self.event.enter(own.event)
        for words, value in ((self._title, own.title), (self._text, own.text)):
            words.field.enter(value)
            words.written_for = own.subject
        self._panel.refresh()


def _values(fields: dict[str, Any]) -> Numbers:
    return {name: field.value for name, field in fields.items()}


def _what_is_guessed(cases: tuple[Case, ...]) -> Html:
    if cases[1:]:
        return h("p.pk-muted", f"Pupils will choose {_named(cases)}, or say that they are the same.")
    return h("p.pk-muted", f"Pupils will guess the chance for {_named(cases)}, as a percentage.")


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


class OwnQuestions:
    """Draws the form, and the questions that it has saved."""

    def __init__(self, panel: Panel) -> None:
        self._panel, self.form = panel, QuestionForm(panel)

    def draw(self) -> Iterator[Any]:
        panel = self._panel
        yield self.form.draw(self.saved)
        if self.saved:
            yield panel.column(self._list(), cls="ls-desk")
        yield panel.fold("Add questions from another class", lambda: panel.keep(QUESTIONS_FILE, self._importer))

    def _list(self) -> Iterator[Any]:
        panel = self._panel

        def file(label: str, what: str, suffix: str, make: Callable[[], str]) -> Any:
            # The lessons link opens only a notebook whose name starts with "lesson-".
            words = (what, panel.table.title) if what == "lesson" else (panel.table.title, what)
            return panel.download(label, lambda: file_name(*words, suffix=suffix), make, "quiet")

        def loss() -> str:
            return f"This removes {quoted(self._picked().title)}. Its results stay."

        self._pick = panel.select(SAVED, ((f"{at}. {each.title}", each.key) for at, each in enumerate(self.saved, 1)))
        yield self._pick
        yield (
            panel.button("Edit", lambda: confirm(panel, self.form.loss, "Edit", self._edit)),
            panel.move_button("Remove", lambda: RemoveQuestion(self._picked().key), dim=False, by_gm=True, warn=loss),
            file("Download the questions", "questions", ".json", lambda: questions_text(self.saved)),
            file("Download as a lesson", "lesson", ".ipynb", lambda: lesson_notebook(panel.table.title, self.saved)),
        )

    def _importer(self) -> Importer:
        return Importer(
            self._panel,
            QUESTIONS_FILE,
            preview_questions,
            self._preview,
            lambda found: self._panel.play(SaveQuestions(found), by_gm=True),
            action="Add these questions",
            kinds="The file from Download the questions",
            most=MOST_QUESTIONS_BYTES,
        )

    @property
    def saved(self) -> tuple[OwnQuestion, ...]:
        saved: tuple[OwnQuestion, ...] = self._panel.screen.owner.view.own
        return saved

    def _picked(self) -> OwnQuestion:
        for each in self.saved:
            if each.key == self._pick.value:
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
