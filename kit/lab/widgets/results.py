"""Draws a comparison or a sweep, and hands over its numbers."""

from collections.abc import Callable, Iterator
from typing import Any

from kit.catalogue import with_imports
from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.files import csv_text, file_name
from kit.files.writing import csv_line
from kit.lab.answers import COLUMNS, Simulation
from kit.lab.comparison import Comparison
from kit.lab.estimates import Estimate
from kit.lab.sweeps import Sweep
from kit.ui import Card
from kit.ui.odds_bar import working

CHARTS = "The result, as a chart", "The result under rulings B, as a chart"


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
        h("p", "In Python:"),
        (h("code", with_imports(each)) for each in code),
    )


class Results:
    """`shown` is the `Comparison`, or each `Sweep` by the letter of its rulings.

    `key` is the question's, and `asked` is what the figures answer, by the heading that a download gives it.
    """

    def __init__(self, shown: Comparison | dict[str, Sweep], key: str, asked: dict[str, str]) -> None:
        self.shown, self._key, self._asked = shown, key, asked

    def draw(self, page: Card) -> Iterator[Any]:
        result = self.shown
        parts: list[Comparison | Sweep] = [result] if isinstance(result, Comparison) else list(result.values())
        measures = {name: measure for part in parts for name, measure in part.measures.items()}
        if not all(part.measures for part in parts):
            yield page.board("words", h("p.pk-note", "It was stopped before anything was finished.", role="status"))
            return
        measure = page.select("Chart", ((each.label, name) for name, each in measures.items()))
        table, odds, simulated = None, [], isinstance(result, Comparison) and isinstance(result.a, Simulation)
        if isinstance(result, Comparison):
            rows = ([measures[name].label, *map(_figure, pair)] for name, pair in result.items())
            table = page.board("table", h("div.pk-compared", grid(["Result", "A", "B", "B minus A"], rows)))
            sides = zip(result.names, (result.a.odds, result.b.odds), strict=True)
            odds = [(h("p.pk-label", name), working(each)) for name, each in sides if each]
        yield page.board("words", h("p.pk-muted", parts[-1].note, role="status"))
        charts = map(page.chart, CHARTS, self._figures(measure.value))
        yield page.split(table, page.column((simulated or not table) and measure, page.split(charts)))
        maths = h("details", h("summary.pk-link", "Show the maths"), odds, _python(*(part.code for part in parts)))
        yield page.board("maths", maths)
        yield (
            self._download(page, "Download CSV", "figures", self._csv),
            isinstance(result, Comparison)
            and simulated
            and self._download(page, "Every session as CSV", "sessions", result.sessions_csv),
        )

    def _figures(self, name: str) -> list[Any]:
        result = self.shown
        if isinstance(result, Comparison):
            return [result.chart(name if isinstance(result.a, Simulation) else None)]
        having = {letter: each for letter, each in result.items() if name in each.measures}
        first = next(iter(having.values()))
        if len(first.axes) == 1:
            return [first.beside(result, name)]
        figures = [each.chart(name) for each in having.values()]
        cells = [z for each in figures for row in each["data"][0]["z"] for z in row if z is not None]
        for letter, figure in zip(having, figures, strict=True):
            figure["layout"]["title"]["text"] = f"Rulings {letter}. {figure['layout']['title']['text']}"
            figure["data"][0] |= {"zmin": min(cells, default=0), "zmax": max(cells, default=1)}
        return figures

    def _download(self, page: Card, label: str, what: str, make: Callable[[], str]) -> Any:
        def labelled() -> str:
            (header, *rows), values = make().splitlines(), csv_line(self._asked.values())
            return "".join([f"{header},{csv_line(self._asked)}", *(f"{row},{values}" for row in rows)])

        return page.download(label, file_name(self._key, what, suffix=".csv"), labelled)

    def _csv(self) -> str:
        if isinstance(self.shown, Comparison):
            return self.shown.csv()
        axes = next(iter(self.shown.values())).axes
        rows = ([letter, *row] for letter, sweep in self.shown.items() for row in sweep.rows())
        return csv_text(["rulings", *axes, "measure", *COLUMNS], rows)
