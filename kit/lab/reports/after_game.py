"""The report on one table, for one reader."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kit import catalogue
from kit.core import BadInput, counted, figures
from kit.core.html import h
from kit.core.pieces import figures_table
from kit.core.words import quoted
from kit.files import save
from kit.lab.reports.page import page
from kit.lab.reports.reader import Reader
from kit.table import Seat, Table


class AfterGame:
    """The report on a game, as `report` returns it.

    >>> after = lab.report(table)
    >>> after.luck, after.spotlight, list(after.sections)
    ({}, {}, [])

    `luck` and `spotlight` are by player's name. `sections` holds every part by title, with its `rows` and `chart`.
    `figures()` gives the charts for plotly, and `save(path)` writes it all as one HTML file.
    """

    def __init__(self, reader: Reader, seat: Seat, view: Any, with_luck: bool, evening: str = "") -> None:
        game = seat.table.game
        luck = reader.luck() if with_luck else {}
        self.title = seat.table.title + (f", {evening}" if evening else "")
        self.luck = {reader.name(key): each for key, each in luck.items()}
        self.spotlight = {reader.name(key): share for key, share in reader.shares().items()}
        found = (with_luck and reader.luck_section(luck), *reader.own_sections(view), reader.spotlight_section())
        self.sections = {section.title: section for section in found if section}
        self.summary = f"{game.title}: {counted(reader.moves, 'move')}, not counting any that were undone."
        if game.has_secrets:
            self.summary += f" It holds only what {'everyone' if seat.key is None else seat.name} may know."
        if not with_luck:
            self.summary += " The GM has turned the odds off, so luck is left out."
        if not self.sections:
            self.summary += " There is nothing to report yet: play a little first."

    def figures(self) -> dict[str, Any]:
        """Each section's chart as a plotly figure, by title."""
        charts = {title: section.chart for title, section in self.sections.items() if section.chart}
        return {title: figures.as_plotly(chart).update_layout(title_text=title) for title, chart in charts.items()}

    def html(self) -> str:
        """The whole report as one page that opens offline."""
        return page(self.title, self.summary, self.sections.values())

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes `html()` to a file."""
        return save(path, self.html())

    def __repr__(self) -> str:
        lines = [self.title, self.summary]
        for title, section in self.sections.items():
            lines += ["", title, *("  " + " | ".join(map(str, row)) for row in (section.headings, *section.rows))]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        tables = (figures_table(each.headings, each.rows, each.title, each.about) for each in self.sections.values())
        return h("div.tex2jax_ignore.mathjax_ignore", h("h3", self.title), h("p", self.summary), tables)


class Reading:
    """A report in the making: `work` reads the log in steps, and `result` gives the report."""

    def __init__(self, source: Table | Seat, evening: int | None = None) -> None:
        if not isinstance(source, Table | Seat):
            raise BadInput(f"A report is of a table, or of one of its seats, not {quoted(source)}.")
        self._source = source
        self._seat = source.audience if isinstance(source, Table) else source
        self._view = self._seat.view  # Refuses a seat that has been released.
        log = self._seat.log
        self._numbers = log.numbers(evening)
        self._evening = "".join(each.title for each in log.evenings() if each.moves == self._numbers) if evening else ""
        self._reader = getattr(catalogue.part_of(self._seat.table.game, "report"), "Reader", Reader)(self._seat.key)
        self._reader.rules_since, self._reader.is_gm = self._seat.table.rules_since, self._seat.is_gm

    def work(self) -> Iterator[float]:
        table = self._seat.table
        for turn in table.history():
            if turn.entry.number >= self._numbers.stop:
                return
            if turn.entry.number in self._numbers:
                self._reader.take(turn)
                if self._evening:
                    self._view = turn.game.view(turn.after, self._seat.key)
            yield turn.entry.number / self._numbers[-1]

    def result(self) -> AfterGame:
        with_luck = self._seat.table.game.show_odds or isinstance(self._source, Table) or self._seat.is_gm
        return AfterGame(self._reader, self._seat, self._view, with_luck, self._evening)


def report(source: Table | Seat, *, evening: int | None = None) -> AfterGame:
    """Reports on a game's luck, and on who had the spotlight.

    >>> path = lab.report(table).save("report.html")

    If `source` is a table, the report holds only what everyone may know. If it is a seat, it holds what that seat may.
    `evening` is the number of one evening, counted from 1, to leave out the rest.
    """
    reading = Reading(source, evening)
    for _ in reading.work():
        pass
    return reading.result()
