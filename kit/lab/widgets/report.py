"""The after-game report on a page."""

from collections.abc import Iterator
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
from kit.table.seat import SeatLost
from kit.ui import Card
from kit.ui.evenings import Evenings
from kit.ui.job import Job
from kit.ui.log_view import gms_log_switch
from kit.ui.screen import Screen

STYLES = (Path(__file__).with_name("lab.css"),)
LONG_TABLE = 12


def _cell(value: object) -> object:
    return f"{value:,}" if isinstance(value, int) else value


class Report(Card):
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
        self.report: AfterGame | None = None
        self._read: object = None
        self._refusal = ""
        self.job = Job(self, self._refuse, stoppable=False)
        self.refresh()
        self._follow(self.table, self._moved)

    @property
    def _source(self) -> Table | Seat:
        return self._screen.reader if self._screen.shows_gms_log else self._given

    def _switch(self, _pick: str) -> None:
        self._screen.show_gms_log(not self._screen.shows_gms_log)

    def _stream(self) -> Stream:
        reading = Reading(self._source, self.evening.number)
        yield from ((done, "") for done in reading.work())
        yield 1, reading.result().html()

    def _file_name(self) -> str:
        whose = self._source.name if isinstance(self._source, Seat) and self.table.game.has_secrets else ""
        return file_name(self.table.title, whose, self.evening.word, "report", suffix=".html")

    def refresh(self) -> None:
        """Reads the log again, if it has changed."""
        if not self._drawing:
            self._moves = len(self.table.log)
        super().refresh()

    def _redraw(self) -> None:
        super().refresh()

    def _moved(self) -> None:
        """Draws no more than its button: this tab is usually hidden while the game goes on."""
        if (new := len(self.table.log) - self._moves) > 1 and self._offers_more:
            self.control("update").description = f"Add {counted(new, 'new move')}"
        elif new:
            self._redraw()

    def _refuse(self, reason: str) -> None:
        self.job.cancel()
        self.report, self._refusal = None, reason
        self._redraw()

    def _found(self, reading: Reading) -> None:
        self.report, self._refusal = reading.result(), ""
        self._redraw()

    def _follow_log(self) -> None:
        self.evening = Evenings(self, self.table.audience.log)
        now = self._moves, self.table.seats, self.table.title, self.evening.number, self._screen.shows_gms_log
        try:
            _ = self._screen.owner.view
            if self._read != now:
                self._read, reading = now, Reading(self._source, self.evening.number)
                self.job.start(reading.work(), "Reading the log", lambda: self._found(reading))
        except SeatLost as lost:
            self._read = None
            self._refuse(str(lost))

    def draw(self) -> Iterator[Any]:
        self._follow_log()
        found, new = self.report, len(self.table.log) - self._moves
        self._offers_more = new > 0
        refused = self._refusal and h("p.pk-note.pk-bad", self._refusal, role="alert")
        said = refused or (found and h("p.pk-status", found.summary, role="status"))
        yield self.row(
            self.board("heading", h("h2", "After the game"), said),
            self.evening.shown,
            new > 0 and self.button(f"Add {counted(new, 'new move')}", self.refresh, "primary", key="update"),
            bool(found and found.sections) and self.download("Download the report", self._file_name, self._stream),
            cls="pk-head",
        )
        if self._screen.keeps_gms_log:
            yield self.board("whose", gms_log_switch(self._screen), on_pick=self._switch)
        yield self.job.asked_for()
        yield found and self.split(self.column(self._section(it), cls="pk-part") for it in found.sections.values())

    def _section(self, section: Section) -> Iterator[Any]:
        yield self.board(section.title, h("h3", section.title), h("p.pk-muted", section.about))
        yield section.chart and self.chart(f"{section.title}, as a chart", section.chart)
        table: Html = grid(section.headings, ([_cell(each) for each in row] for row in section.rows))
        if len(section.rows) > LONG_TABLE:
            table = h("details", h("summary.pk-link", f"Show as a table of {len(section.rows):,} rows"), table)
        yield self.board(f"{section.title}, as a table", table)
