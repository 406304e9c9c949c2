"""The teacher's side of a lesson done alone: worksheets and their keys, and the work that comes back."""

from collections.abc import Callable

from kit.core import BadInput, counted
from kit.core.html import Html, h, join
from kit.core.pieces import grid
from kit.files import file_name
from kit.teaching.files import Work, preview_hand_ins
from kit.teaching.marking import PUZZLE, Mark, belongs, mark, marks_csv
from kit.teaching.questions import LESSONS, Lesson, lesson
from kit.teaching.widgets.worksheet import answer_key, worksheet
from kit.ui import Board, Column, Panel, Row, Select, show
from kit.ui.download import Download
from kit.ui.importer import Importer

OWN = ""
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


class Homework(Column):
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._works: list[Work] = []
        self._unread: list[str] = []
        """The preview's notes, which stay beside the marks."""
        self._drawn: object = None
        self.pick, self.table = Select("Lesson"), Board()
        panel.inputs(self.pick)

        def download(label: str, name: str, suffix: str, make: Callable[[Lesson], str]) -> Download:
            return Download(
                panel, label, lambda: file_name(self.lesson.title, name, suffix=suffix), lambda: make(self.lesson)
            )

        self.worksheet = download("Download the worksheet", "worksheet", ".html", worksheet)
        self.key = download("Download the answer key", "answer key", ".html", answer_key)
        self.results = download("Download the marks", "marks", ".csv", self._csv)
        self.importer = Importer(
            panel,
            "work that was handed in",
            preview_hand_ins,
            _preview,
            self._add,
            action="Mark this work",
            kinds="Choose or drop all the files at once, or a zip of them",
            several=MOST_FILES,
        )
        self.forget = panel.button("Clear the marks", self._forget, "quiet")
        self._tools = Row(self.results, self.forget)
        about = Board(h("h3", "Work handed in"), h("p.pk-muted", TRUST))
        super().__init__(self.pick, Row(self.worksheet, self.key), about, self.importer, self.table, self._tools)

    def _lesson(self, name: str) -> Lesson:
        if name != OWN:
            return lesson(name)
        return Lesson(self._panel.table.title, tuple(self._panel.screen.owner.view.own_questions))

    @property
    def lesson(self) -> Lesson:
        return self._lesson(self.pick.value)

    def _add(self, found: list[list[Work]]) -> None:
        works = [work for each in found for work in each]
        self._works += works
        self._unread += self.importer.reading.notes if self.importer.reading else ()
        if not any(belongs(work, self.lesson) for work in self._works):
            lessons = {name: self._lesson(name) for _, name in self.pick.options}
            fits = {name: sum(belongs(work, each) for work in works) for name, each in lessons.items()}
            if any(fits.values()):
                self.pick.enter(max(fits, key=fits.__getitem__))
        self._panel.refresh()

    def _forget(self) -> None:
        self._works, self._unread = [], []
        self._panel.refresh()

    def _csv(self, chosen: Lesson) -> str:
        if not (marked := mark(self._works, chosen).value):
            raise BadInput("None of these files is work on this lesson.")
        return marks_csv(marked, chosen)

    def update(self) -> None:
        own = [each.key for each in self._panel.screen.owner.view.own_questions]
        self.pick.offer(
            [*((title, name) for name, title in LESSONS.items()), *([("Your own questions", OWN)] if own else [])]
        )
        # Every pupil's move redraws the page, and marking a class is not free.
        if self._drawn == (now := (self.pick.value, own, len(self._works))):
            return
        self._drawn = now
        if not show(self._tools, self._works):
            self.table.draw()
            return
        chosen = self.lesson
        marked, notes = mark(self._works, chosen)
        titles = [*(each.title for each in chosen.questions), *([PUZZLE] if chosen.puzzle else [])]
        rows = (
            [join(each.name, each.note and h("div.pk-muted", each.note)), *map(_cell, each.marks)] for each in marked
        )
        self.table.draw(
            bool(marked) and grid(["Name", *titles], rows, f"{chosen.title}: {len(marked)} handed in"),
            (h("p.pk-note", note) for note in (*notes, *dict.fromkeys(self._unread))),
            h("p.pk-muted", "These marks are not saved with the class: download them before you leave the page."),
        )
