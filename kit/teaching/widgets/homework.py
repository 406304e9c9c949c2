"""The teacher's side of a lesson done alone: worksheets and their keys, and the work that comes back."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kit.core import BadInput, counted
from kit.core.html import Html, h, join
from kit.core.pieces import grid
from kit.files import file_name
from kit.teaching.files import Work, preview_hand_ins
from kit.teaching.marking import PUZZLE, Mark, belongs, mark, marks_csv
from kit.teaching.questions import LESSONS, Lesson, lesson
from kit.teaching.widgets.drawing import Memo
from kit.teaching.widgets.worksheet import answer_key, worksheet
from kit.ui import Panel
from kit.ui.importer import Importer

OWN = ""
HANDED_IN = "work that was handed in"
MOST_FILES = 200
TRUST = (
    "Work is taken on trust: a learner can type any name, start again, or edit the file. The kit marks every answer "
    "afresh. The results show names and answers, so mind the projector."
)


def _cell(mark: Mark) -> Html:
    sign = "" if mark.right is None else "✓ " if mark.right else "✗ "
    more = f"{counted(mark.rolls, 'roll') if mark.rolls else ''} {mark.note}".strip()
    return join(sign, mark.guess or "–", more and h("div.pk-muted", more))


def _preview(found: list[list[Work]]) -> Html:
    names = [work.name for works in found for work in works]
    return h("p", f"{counted(len(names), 'file')}, from ", ", ".join(names), ".")


class Homework:
    """The work that has been dropped in, and the fold that marks it."""

    def __init__(self, panel: Panel) -> None:
        self._panel, self._memo = panel, Memo()
        self._works: list[Work] = []
        self._unread: list[str] = []
        """The preview's notes, which stay beside the marks."""

    def draw(self) -> Iterator[Any]:
        panel = self._panel
        own = [each.key for each in panel.screen.owner.view.own_questions]
        lessons = [*((title, name) for name, title in LESSONS.items()), *([("Your own questions", OWN)] if own else [])]
        self._pick = panel.select("Lesson", lessons)
        yield self._pick
        yield self._download("worksheet", ".html", worksheet), self._download("answer key", ".html", answer_key)
        yield panel.board("trust", h("h3", "Work handed in"), h("p.pk-muted", TRUST))
        words: Any = {"action": "Mark this work", "kinds": "Choose or drop all the files at once, or a zip of them"}
        make = partial(Importer, panel, HANDED_IN, preview_hand_ins, _preview, self._add, several=MOST_FILES, **words)
        self._importer = panel.keep(HANDED_IN, make)
        yield self._importer
        if self._works:
            yield panel.board("marks", self._memo.get("marks", (self._pick.value, own, len(self._works)), self._marks))
            yield self._download("marks", ".csv", self._csv), panel.button("Clear the marks", self._forget, "quiet")

    def _download(self, what: str, suffix: str, make: Callable[[Lesson], str]) -> Any:
        def name() -> str:
            return file_name(self.lesson.title, what, suffix=suffix)

        return self._panel.download(f"Download the {what}", name, lambda: make(self.lesson))

    def _lesson(self, name: str) -> Lesson:
        if name != OWN:
            return lesson(name)
        return Lesson(self._panel.table.title, tuple(self._panel.screen.owner.view.own_questions))

    @property
    def lesson(self) -> Lesson:
        return self._lesson(self._pick.value)

    def _add(self, found: list[list[Work]]) -> None:
        works = [work for each in found for work in each]
        self._works += works
        self._unread += self._importer.reading.notes if self._importer.reading else ()
        if not any(belongs(work, self.lesson) for work in self._works):
            lessons = {name: self._lesson(name) for _, name in self._pick.options}
            fits = {name: sum(belongs(work, each) for work in works) for name, each in lessons.items()}
            if any(fits.values()):
                self._pick.enter(max(fits, key=fits.__getitem__))
        self._panel.refresh()

    def _forget(self) -> None:
        self._works, self._unread, self._memo = [], [], Memo()

    def _csv(self, chosen: Lesson) -> str:
        if not (marked := mark(self._works, chosen).value):
            raise BadInput("None of these files is work on this lesson.")
        return marks_csv(marked, chosen)

    def _marks(self) -> Html:
        chosen = self.lesson
        marked, notes = mark(self._works, chosen)
        titles = [*(each.title for each in chosen.questions), *([PUZZLE] if chosen.puzzle else [])]
        rows = (
            [join(each.name, each.note and h("div.pk-muted", each.note)), *map(_cell, each.marks)] for each in marked
        )
        return join(
            bool(marked) and grid(["Name", *titles], rows, f"{chosen.title}: {len(marked)} handed in"),
            (h("p.pk-note", note) for note in (*notes, *dict.fromkeys(self._unread))),
            h("p.pk-muted", "These marks are not saved with the class: download them before you leave the page."),
        )
