"""Draws a comparison or a sweep, and hands over its numbers."""

from typing import Any

from kit.core import BadInput
from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.files import csv_text, file_name
from kit.files.writing import csv_line
from kit.lab.answers import COLUMNS, Simulation
from kit.lab.comparison import Comparison
from kit.lab.estimates import Estimate
from kit.lab.sweeps import Sweep
from kit.ui import Board, Chart, Column, Component, Row, Select, Split, show
from kit.ui.download import Download
from kit.ui.odds_bar import working


def _figure(estimate: Estimate) -> Html:
    return h(
        "span.pk-estimate",
        h("b", estimate.figure),
        " ",
        ([h("small", part), " "] for part in estimate.basis.split(", ")),
    )


def _python(*code: str) -> Html:
    return h(
        "div.pk-working",
        h("p", "In Python, after ", h("code", "from kit import lab"), ":"),
        (h("code", c) for c in code),
    )


class Results(Column):
    """`shown` is the `Comparison`, or each `Sweep` by the letter of its rulings, or None."""

    def __init__(self, owner: Component) -> None:
        self.shown: Comparison | dict[str, Sweep] | None = None
        self._key = ""
        self.asked: dict[str, str] = {}
        """What the figures answer, by the heading that a download gives it."""
        self.words, self.table, self.working = Board(), Board(), Board()
        self.measure = Select("Chart")
        self.measure.observe(owner.guard(lambda _: self._draw_charts()), "value")
        self.charts = Chart("The result, as a chart"), Chart("The result under rulings B, as a chart")
        self.csv = Download(owner, "Download CSV", lambda: self._name("figures"), lambda: self._labelled(self._csv()))
        self.sessions = Download(
            owner, "Every session as CSV", lambda: self._name("sessions"), lambda: self._labelled(self._sessions())
        )
        drawn = Split(self.table, Column(self.measure, Split(*self.charts)))
        self._body = Column(drawn, self.working, Row(self.csv, self.sessions))
        super().__init__(self.words, self._body)

    def say(self, text: str = "", tone: str = "") -> None:
        """Takes away what is shown, which no longer answers the form."""
        self.shown = None
        self.words.draw(text and h("p.pk-note", text, cls=tone and f"pk-{tone}", role="alert" if tone else "status"))
        show(self._body, False)

    def draw(self, result: Comparison | dict[str, Sweep], key: str) -> None:
        parts: list[Comparison | Sweep] = [result] if isinstance(result, Comparison) else list(result.values())
        measures = {name: measure for part in parts for name, measure in part.measures.items()}
        if not all(part.measures for part in parts):
            return self.say("It was stopped before anything was finished.")
        self.shown, self._key = None, key
        self.measure.offer((measure.label, name) for name, measure in measures.items())
        self.shown = result
        is_comparison = isinstance(result, Comparison)
        simulated = isinstance(result, Comparison) and isinstance(result.a, Simulation)
        show(self.measure, simulated or not is_comparison)
        show(self.sessions, simulated)
        show(self.table, is_comparison)
        odds = []
        if isinstance(result, Comparison):
            rows = ([measures[name].label, *map(_figure, pair)] for name, pair in result.items())
            self.table.draw(h("div.pk-compared", grid(["Result", "A", "B", "B minus A"], rows)))
            sides = zip(result.names, (result.a.odds, result.b.odds), strict=True)
            odds = [(h("p.pk-label", name), working(each)) for name, each in sides if each]
        self.words.draw(h("p.pk-muted", parts[-1].note, role="status"))
        self.working.draw(
            h("details", h("summary.pk-link", "Show the maths"), odds, _python(*(part.code for part in parts)))
        )
        self._draw_charts()
        show(self._body)

    def _draw_charts(self) -> None:
        result, name = self.shown, self.measure.value
        figures: list[Any] = []
        if result is None:
            return
        if isinstance(result, Comparison):
            figures = [result.chart(name if isinstance(result.a, Simulation) else None)]
        else:
            having = {letter: each for letter, each in result.items() if name in each.measures}
            first = next(iter(having.values()))
            if len(first.axes) == 1:
                figures = [first.beside(result, name)]
            else:
                figures = [each.chart(name) for each in having.values()]
                cells = [z for each in figures for row in each["data"][0]["z"] for z in row if z is not None]
                for letter, figure in zip(having, figures, strict=True):
                    figure["layout"]["title"]["text"] = f"Rulings {letter}. {figure['layout']['title']['text']}"
                    figure["data"][0] |= {"zmin": min(cells, default=0), "zmax": max(cells, default=1)}
        for chart, figure in zip(self.charts, [*figures, None], strict=False):
            if show(chart, figure):
                chart.draw(figure)

    def _labelled(self, text: str) -> str:
        header, *rows = text.splitlines()
        lines = [f"{header},{csv_line(self.asked)}", *(f"{row},{csv_line(self.asked.values())}" for row in rows)]
        return "".join(lines)

    def _name(self, what: str) -> str:
        return file_name(self._key, what, suffix=".csv")

    def _csv(self) -> str:
        if self.shown is None:
            raise BadInput("There are no figures yet.")
        if isinstance(self.shown, Comparison):
            return self.shown.csv()
        axes = next(iter(self.shown.values())).axes
        rows = ([letter, *row] for letter, sweep in self.shown.items() for row in sweep.rows())
        return csv_text(["rulings", *axes, "measure", *COLUMNS], rows)

    def _sessions(self) -> str:
        if not isinstance(self.shown, Comparison):
            raise BadInput("There are no sessions yet.")
        return self.shown.sessions_csv()
