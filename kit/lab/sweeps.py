"""One question over a range of one or two settings: a curve, or a heat map."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import isfinite, prod
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from kit.core import BadInput, Game, figures
from kit.core.pieces import figures_table
from kit.files import csv_text
from kit.lab.answers import COLUMNS, Answer, Floats, Grid, columns, patterned, with_errors
from kit.lab.estimates import Estimate, written
from kit.lab.experiment import NONE, Experiment, Own
from kit.lab.progress import Progress, finish
from kit.lab.question import LabQuestion, Values
from kit.lab.questions import Asked, find
from kit.lab.settings import MOST_CASES, call, shown

MOST_CURVES = 6
MOST_WRITTEN = 12
"""Columns of a heat map that can each have their figure written in."""


class Axis(NamedTuple):
    name: str
    label: str
    values: list[Any]

    @property
    def numeric(self) -> bool:
        return all(isinstance(value, Real) and not isinstance(value, bool) for value in self.values)

    @property
    def ticks(self) -> list[str]:
        """The values as text, each unlike the rest."""
        names = [shown(value) for value in self.values]
        return [name if names.count(name) == 1 else f"{name} ({at})" for at, name in enumerate(names, 1)]


class Plan:
    """The work behind a sweep, checked and not yet done. It sweeps each of `games` alike."""

    def __init__(
        self,
        question: Asked,
        games: Sequence[object],
        given: Values,
        sessions: int | None,
        seed: int | None,
        own: Own = NONE,
    ) -> None:
        swept = {
            name: list(islice(values, MOST_CASES + 1))
            for name, values in given.items()
            if isinstance(values, Iterable) and not isinstance(values, str | Mapping)
        }
        if not 1 <= len(swept) <= 2:
            raise BadInput("Give a list or a range for one or two settings, such as dice=range(1, 21).")
        if not all(swept.values()):
            raise BadInput(f"There are no values of {next(name for name in swept if not swept[name])} to sweep.")
        if prod(map(len, swept.values())) > MOST_CASES:
            raise BadInput(f"A sweep can have at most {MOST_CASES:,} points.")
        self.question = find(question, swept.get("game", games)[0])
        self.fixed = {name: value for name, value in given.items() if name not in swept}
        points = [dict(zip(swept, values, strict=True)) for values in product(*swept.values())]
        cases = [
            (point.get("game", game), {name: value for name, value in (self.fixed | point).items() if name != "game"})
            for game in games
            for point in points
        ]
        self.experiment = Experiment(self.question, cases, sessions, seed, own=own)
        self._games, self._points = games, len(points)
        strides = [self._points // len(next(iter(swept.values()))), 1]
        self.axes = [self._axis(name, len(swept[name]), stride) for name, stride in zip(swept, strides, strict=False)]

    def _axis(self, name: str, length: int, stride: int) -> Axis:
        """With each value as the question read it."""
        inputs, cases = self.question.inputs, self.experiment.cases[: length * stride : stride]
        values = [
            given[name] if name in inputs else game if name == "game" else getattr(game, name) for game, given in cases
        ]
        label = inputs[name].label if name in inputs else "Rules" if name == "game" else name
        if name != "game" and any(values.index(value) != at for at, value in enumerate(values)):
            raise BadInput(f"Give each value of {name} once.")
        return Axis(name, label, values)

    def sweeps(self) -> list["Sweep"]:
        """One for each game."""
        answers, found = self.experiment.answers(), []
        for at, game in enumerate(self._games):
            keywords = {axis.name: axis.values for axis in self.axes} | self.fixed | ({"game": game} if game else {})
            code = call("sweep", self.question.handle, keywords=keywords | self.experiment.keywords)
            found.append(Sweep(self.question, self.axes, answers[at * self._points : (at + 1) * self._points], code))
        return found


class Sweep(Grid, Mapping[Any, Floats]):
    """What `sweep` returns: a read-only mapping of measure to a numpy array.

    >>> rolls = lab.sweep("tqb.roll", dice=range(1, 11))
    >>> chances, margins = rolls["victory"], rolls.interval("victory")

    Each array has one dimension for each of `axes`, in the order given. `figure(measure)` draws it.
    """

    def __init__(self, question: LabQuestion, axes: list[Axis], answers: list[Answer], code: str) -> None:
        super().__init__(answers, question.title, code, " a point")
        self._axes, self.axes = axes, {axis.name: axis.values for axis in axes}

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def _array(self, values: Iterable[Any]) -> Floats:
        return np.array(list(map(float, values))).reshape([len(axis.values) for axis in self._axes])

    def __getitem__(self, measure: Any) -> Floats:
        return self._array(self.estimates(measure))

    def interval(self, measure: Any = None) -> tuple[Floats, Floats]:
        """The low and high ends of each point's 95% interval. Where it is exact, both are the value."""
        found = self.estimates(measure)
        return self._array(each.low for each in found), self._array(each.high for each in found)

    def __repr__(self) -> str:
        return f"<Sweep of {', '.join(map(str, self))} by {' and '.join(self.axes)}. {self.note}>"

    def _rows(self, measure: Any) -> list[list[Estimate]]:
        """A row for each value of the second axis, or the one row."""
        found, rows = self.estimates(measure), len(self.answers) // len(self._axes[0].values)
        return [found[at::rows] for at in range(rows)]

    def _repr_html_(self) -> str:
        if not self.measures:
            return figures_table([], [], self.title, self.note)
        first, *second = self._axes
        if second:
            caption, headings = f"{self.title} {self.measures[self.measure()].label}", second[0].ticks
            headings, found = [f"{second[0].label}: {tick}" for tick in headings], self._rows(None)
        else:
            caption, headings = self.title, [measure.label for measure in self.measures.values()]
            found = [self.estimates(name) for name in self]
        rows: list[list[object]] = [
            [tick, *(each.figure if self.exact else each for each in row)]
            for tick, *row in zip(first.ticks, *found, strict=True)
        ]
        return figures_table([first.label, *headings], rows, caption, self.note)

    def rows(self) -> Iterator[list[object]]:
        """A row for each point and measure."""
        points = product(*(axis.values if axis.numeric else axis.ticks for axis in self._axes))
        for point, answer in zip(points, self.answers, strict=True):
            for name, measure in self.measures.items():
                yield [*point, name, *columns(answer.of(name, measure))]

    def csv(self) -> str:
        return csv_text([*self.axes, "measure", *COLUMNS], self.rows())

    def chart(self, measure: Any = None, *, curves: bool | None = None) -> figures.Figure:
        name = self.measure(measure)
        if len(self._axes) == 1:
            return self.beside({self.measures[name].label: self}, name)
        if curves is None:
            curves = self._axes[1].name == "game" and len(self.axes["game"]) <= MOST_CURVES
        if curves:
            second = self._axes[1]
            prefix = "" if second.name == "game" else f"{second.label}: "
            return self._curves(
                dict(zip((prefix + tick for tick in second.ticks), self._rows(name), strict=True)), name
            )
        return self._heat(name)

    def figure(self, measure: Any = None, *, curves: bool | None = None) -> Any:
        """A plotly curve, or for two axes a heat map. `curves` draws a curve for each value of the second instead."""
        return figures.as_plotly(self.chart(measure, curves=curves))

    def beside(self, sweeps: Mapping[str, "Sweep"], name: Any) -> figures.Figure:
        """The curves of several sweeps along this one's axis, on one chart."""
        measure = self.measures[name]
        series = {label: [answer.of(name, measure) for answer in each.answers] for label, each in sweeps.items()}
        return self._curves(series, name)

    def _caption(self, name: Any) -> str:
        return f"{self.measures[name].label}. {self.basis}."

    def _curves(self, series: Mapping[str, list[Estimate]], name: Any) -> figures.Figure:
        axis, traces = self._axes[0], []
        for at, (label, found) in enumerate(series.items()):
            if axis.numeric:
                points, found = map(list, zip(*sorted(zip(axis.values, found, strict=True)), strict=True))
                trace = figures.line(label, map(float, points), map(float, found), index=at, labels=map(str, found))
                trace["line"]["color"] = figures.SERIES[2 * at % 7]
            else:
                trace = figures.bars(label, axis.ticks, map(float, found), labels=map(str, found))
                trace["marker"]["color"] = figures.SERIES[2 * at % 7]
                patterned(trace, at)
            traces.append(with_errors(trace, found))
        is_part = self.measures[name].unit in ("chance", "share")
        title = self._caption(name)
        return figures.figure(
            traces, title=title, x=axis.label, percent=is_part, categories=not axis.numeric, height=320
        )

    def _heat(self, name: Any) -> figures.Figure:
        (across, up), rows = self._axes, self._rows(name)
        if len(up.values) < len(across.values) <= 2 * MOST_WRITTEN:
            # The longer axis goes up the page, where a phone has room for it.
            across, up, rows = up, across, [list(column) for column in zip(*rows, strict=True)]
        values = [[float(each) if isfinite(each.value) else None for each in row] for row in rows]
        labels = [[_brief(each) for each in row] for row in rows]
        trace = figures.heat(self.measures[name].label, across.ticks, up.ticks, values, labels)
        if len(across.values) > MOST_WRITTEN or len(up.values) > 2 * MOST_WRITTEN:
            trace |= {"texttemplate": "", "xgap": 0, "ygap": 0, "showscale": True, "colorbar": {"thickness": 10}}
            trace["colorbar"]["tickformat"] = ".1~%" if self.measures[name].unit in ("chance", "share") else ""
        height = min(640, max(200, 90 + 34 * len(up.values)))
        return figures.figure([trace], title=self._caption(name), x=across.label, y=up.label, height=height)


def _brief(estimate: Estimate) -> str:
    """For a cell of a heat map: a simulated figure with the wider half of its interval."""
    margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
    if estimate.exact or not isfinite(margin):
        return estimate.figure
    return f"{estimate.figure} ±{written(margin, estimate.unit).removesuffix('%')}"


def sweep(
    question: Asked,
    *,
    sessions: int | None = None,
    seed: int | None = None,
    measures: Own = NONE,
    progress: Progress = True,
    **settings: Any,
) -> Sweep:
    """Asks a question for every value of one keyword, which gives a curve, or of two, which gives a heat map.

    >>> duels = lab.sweep("quiver.duel", weapon=[4, 6, 8], foe_armor=range(4))

    Give a list or a range for each keyword to sweep, which may be a setting, a ruling or `game`. `question` and the
    other keywords are as for `ask`.
    """
    game = settings.get("game")
    if game is None or isinstance(game, Game) or not isinstance(game, Iterable):
        settings.pop("game", None)
    else:
        game = None
    plan = Plan(question, [game], settings, sessions, seed, measures)
    finish(plan.experiment.work(), progress)
    return plan.sweeps()[0]
