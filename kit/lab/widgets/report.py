"""The after-game report on a page."""

from pathlib import Path
from typing import Any

from kit import catalogue
from kit.core import BadInput, counted
from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.files import file_name
from kit.files.writing import Stream
from kit.lab.reports.after_game import AfterGame, Reading
from kit.lab.reports.reader import Section
from kit.table import Seat, Table, replay
from kit.table.followers import LOCK
from kit.table.seat import SeatLost
from kit.ui import Board, Chart, Column, Component, Row, Split, show
from kit.ui.download import Download
from kit.ui.evenings import Evenings
from kit.ui.job import Job
from kit.ui.log_view import gms_log_switch
from kit.ui.screen import Screen

STYLES = (Path(__file__).with_name("lab.css"),)
LONG_TABLE = 12


class _Part(Column):
    def __init__(self, title: str) -> None:
        self._words, self.chart, self._table = Board(), Chart(f"{title}, as a chart"), Board()
        super().__init__(self._words, self.chart, self._table, cls="pk-part")

    def draw(self, section: Section) -> None:
        self._words.draw(h("h3", section.title), h("p.pk-muted", section.about))
        if show(self.chart, section.chart):
            self.chart.draw(section.chart)
        table: Html = grid(section.headings, ([_cell(each) for each in row] for row in section.rows))
        if len(section.rows) > LONG_TABLE:
            table = h("details", h("summary.pk-link", f"Show as a table of {len(section.rows):,} rows"), table)
        self._table.draw(table)


def _cell(value: object) -> object:
    return f"{value:,}" if isinstance(value, int) else value


class Report(Component):
    """The after-game report as a component: who was lucky, who had the spotlight, and the game's own charts.

    >>> Report(table["Alex"])
    <Report>

    Given a `table` it shows what everyone may know, given a seat what that seat may, and given nothing a worked
    example. `report` is the `AfterGame` on show, and `refresh()` brings it up to date.
    """

    styles = STYLES

    def __init__(self, table: Table | Seat | None = None, **traits: Any) -> None:
        self.comm = None
        if table is not None and not isinstance(table, Table | Seat):
            raise BadInput("Report takes a Table, one of its seats, or nothing.")
        super().__init__(**traits)
        source = replay(catalogue.showcase().part("examples").EXAMPLES[0]) if table is None else table
        self._given, self._screen = source, Screen(source)
        self.table = self._screen.table
        self._keep_private(source, self.table.game.hides_who_is_playing())
        self._whose = Board(on_pick=self.guard(self._switch))
        self.report: AfterGame | None = None
        self.parts: dict[str, _Part] = {}
        self._read: object = None
        self._moves = 0
        self._heading, self._body = Board(h("h2", "After the game")), Split()
        self.job = Job(self, self._refuse, stoppable=False)
        self.update = self.button("", self.refresh, "primary")
        self.download = Download(self, "Download the report", self._file_name, self._stream)
        self.evening = Evenings(self.guard(self.refresh))
        self.fill(
            Row(self._heading, self.evening, self.update, self.download, cls="pk-head"),
            self._whose,
            self.job,
            self._body,
        )
        self.refresh()
        self._follow(self.table, self._moved)

    @property
    def _source(self) -> Table | Seat:
        return self._screen.reader if self._screen.shows_gms_log else self._given

    def _switch(self, _pick: str) -> None:
        self._screen.show_gms_log(not self._screen.shows_gms_log)
        self.refresh()

    def _stream(self) -> Stream:
        reading = Reading(self._source, self.evening.number)
        yield from ((done, "") for done in reading.work())
        yield 1, reading.result().html()

    def _file_name(self) -> str:
        whose = self._source.name if isinstance(self._source, Seat) and self.table.game.has_secrets else ""
        return file_name(self.table.title, whose, self.evening.word, "report", suffix=".html")

    def refresh(self) -> None:
        """Reads the log again, if it has changed."""
        with LOCK:
            show(self.update, False)
            self._moves = len(self.table.log)
            try:
                self.evening.update(self.table.audience.log)
                reading = Reading(self._source, self.evening.number)
            except SeatLost as lost:
                return self._refuse(str(lost))
            self._whose.draw(gms_log_switch(self._screen))
            show(self._whose, self._screen.keeps_gms_log)
            now = self._moves, self.table.seats, self.table.title, self.evening.number, self._screen.shows_gms_log
            if self._read != now:
                self._read = now
                self.job.start(reading.work(), "Reading the log", lambda: self._draw(reading.result()))

    def _moved(self) -> None:
        # Not read at once: this tab is usually hidden while the game goes on.
        new = len(self.table.log) - self._moves
        if show(self.update, new > 0):
            self.update.description = f"Add {counted(new, 'new move')}"

    def _refuse(self, reason: str) -> None:
        self.job.cancel()
        self.report = self._read = None
        self._heading.draw(h("h2", "After the game"), h("p.pk-note.pk-bad", reason, role="alert"))
        show(self._body, False)

    def _draw(self, found: AfterGame) -> None:
        self.report = found
        self._heading.draw(h("h2", "After the game"), h("p.pk-status", found.summary, role="status"))
        for title, section in found.sections.items():
            if title not in self.parts:
                self.parts[title] = _Part(title)
            self.parts[title].draw(section)
        for title, part in self.parts.items():
            show(part, title in found.sections)
        self._body.children = tuple(self.parts[title] for title in {**found.sections, **self.parts})
        show(self._body)
        show(self.download, found.sections)
