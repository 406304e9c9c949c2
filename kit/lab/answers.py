"""What one question gives under one set of rulings."""

import os
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import isfinite, isnan, nan
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kit.core import BadInput, NotFound, Odds, figures
from kit.core.pieces import figures_table
from kit.core.words import quoted, suggest
from kit.files import csv_text, save
from kit.lab.estimates import Estimate, Measure, estimated, exactly, within

Floats = NDArray[np.float64]

MOST_BARS = 25
INTERVALS = "Each range is a 95% interval."


def cell(value: Fraction | float) -> float | int | None:
    """A number for a CSV: blank where there is none, and whole where it can be."""
    return None if not isfinite(value) else int(value) if value == int(value) else float(value)


def columns(estimate: Estimate) -> list[object]:
    """An estimate under `COLUMNS`."""
    basis = "" if isnan(estimate.value) else "exact" if estimate.exact else "simulated"
    basis = "within a margin" if basis == "simulated" and estimate.sessions is None else basis
    return [cell(estimate.value), cell(estimate.low), cell(estimate.high), basis, estimate.sessions]


COLUMNS = ("value", "low", "high", "basis", "sessions")


def with_errors(trace: figures.Trace, estimates: list[Estimate]) -> figures.Trace:
    """A trace with each simulated point's interval drawn on it, and a gap where there is no value."""

    def plain(value: Fraction | float) -> float | None:
        return float(value) if isfinite(value) else None

    trace["y"] = [plain(each.value) for each in estimates]
    if not all(each.exact for each in estimates):
        trace["error_y"] = {
            "array": [plain(each.high - each.value) for each in estimates],
            "arrayminus": [plain(each.value - each.low) for each in estimates],
            "thickness": 1.5,
            **({"color": figures.TONES["plain"]} if trace["type"] == "bar" else {}),
        }
    return trace


class Result:
    """What every result of the lab offers. `code` is the line of Python that gives it again."""

    title: str
    code: str
    stopped: bool
    measures: Mapping[Any, Measure]

    def csv(self) -> str:
        raise NotImplementedError

    def chart(self, measure: Any = None) -> figures.Figure:
        """The figure as plain data, which `Chart` draws without importing plotly."""
        raise NotImplementedError

    def figure(self, measure: Any = None) -> Any:
        """A plotly figure."""
        return figures.as_plotly(self.chart(measure))

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Writes `csv()` to a file."""
        return save(path, self.csv())

    def measure(self, name: Any = None) -> Any:
        """The name of a measure, checked: the first unless given."""
        if not self.measures:
            raise BadInput("The run was stopped before anything was finished.")
        if name is None:
            return next(iter(self.measures))
        if name not in self.measures:
            raise NotFound(f"There is no measure {quoted(name)}{suggest(name, self.measures)}")
        return name


class Answer(Result, Mapping[Any, Estimate]):
    """What `ask` returns: a read-only mapping of measure to `Estimate`.

    >>> answer = lab.ask("tqb.roll", dice=3)
    >>> answer["victory"].value
    Fraction(91, 216)

    An exact one keeps the `odds` that it came from. It has `figure()`, `csv()`, `save(path)` and `code`.
    """

    odds: Odds[Any, Any] | None = None
    note = "Every figure is exact."

    def __init__(self, estimates: Mapping[Any, Estimate], measures: Mapping[Any, Measure], title: str) -> None:
        self._estimates: dict[Any, Estimate] = dict(estimates)
        self.measures, self.title, self.code = dict(measures), title, ""
        self.stopped = not estimates
        if self.stopped:
            self.note = "The run was stopped before this was worked out."

    @property
    def basis(self) -> str:
        return "Exact" if self.odds is None or self.odds.exact else "Not exact"

    def __getitem__(self, measure: Any) -> Estimate:
        if measure not in self._estimates:
            raise NotFound(f"There is no measure {quoted(measure)}{suggest(measure, self._estimates)}")
        return self._estimates[measure]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._estimates)

    def __len__(self) -> int:
        return len(self._estimates)

    def of(self, name: Any, measure: Measure) -> Estimate:
        """As indexing, for a measure that another answer has: an outcome that cannot come up has no chance."""
        if name in self._estimates:
            return self._estimates[name]
        if self.odds is not None and not self.odds.exact:
            return within(0, self.odds.margin)
        return exactly(Fraction(0) if self._estimates else nan, measure.unit)

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"  {name}: {each}" for name, each in self.items()), self.note])

    def _repr_html_(self) -> str:
        rows: list[list[object]] = [[self.measures[name].label, name, each] for name, each in self.items()]
        return figures_table(["Measure", "Name", "Result"], rows, self.title, self.note)

    def csv(self) -> str:
        return csv_text(["measure", *COLUMNS], ([name, *columns(each)] for name, each in self.items()))

    def chart(self, measure: Any = None) -> figures.Figure:
        names = list(self) if measure is None else [self.measure(measure)]
        shown = [self[name] for name in names]
        labels = [self.measures[name].label for name in names]
        bars = figures.bars(self.basis, labels, map(float, shown), labels=map(str, shown))
        is_chance = all(each.unit == "chance" for each in shown)
        return figures.figure([bars], title=f"{self.title} {self.basis}.", percent=is_chance, categories=True)


def exact_answer(found: object, title: str) -> Answer:
    """From what an odds function returned: a mapping of outcome to chance, or one number."""
    if isinstance(found, Real) and not isinstance(found, bool):
        value = found if isinstance(found, Fraction) else float(found)
        return Answer({"value": exactly(value, "number")}, {"value": Measure("Value", "number")}, title)
    if not isinstance(found, Mapping) or not all(isinstance(p, Real) and 0 <= float(p) <= 1 for p in found.values()):
        raise BadInput(f"An odds function must return a number, or each outcome's chance, not {quoted(found)}.")
    odds = found if isinstance(found, Odds) else Odds(found)
    measures = {outcome: Measure(odds.label(outcome)) for outcome in odds}
    answer = Answer({outcome: within(chance, odds.margin) for outcome, chance in odds.items()}, measures, title)
    answer.odds, answer.note = odds, odds.caveat or answer.note
    return answer


class Simulation(Answer):
    """An `Answer` from bots, as `simulate` returns it.

    >>> runs = lab.simulate(tqb.Game(), sessions=20)
    >>> estimate, each_session = runs["richest"], runs.arrays["richest"]

    `arrays` holds each measure as a numpy array, with one entry for each session. `sessions` is how many were played,
    and `stopped` is whether the run was cut short.
    """

    def __init__(
        self,
        arrays: Mapping[str, Floats],
        measures: Mapping[str, Measure],
        title: str,
        seed: int,
        moves: int,
        of: int,
        bots: str = "",
    ) -> None:
        super().__init__({name: estimated(arrays[name], measures[name].unit) for name in arrays}, measures, title)
        self.arrays, self.seed, self.moves = dict(arrays), seed, moves
        self.sessions = max(map(len, arrays.values()), default=0)
        self.stopped = self.sessions < of
        self._wanted, self._bots = of, bots
        self.note = self.account()

    def account(self, each: str = "") -> str:
        """What was played, in a sentence."""
        short = f" (stopped short of {self._wanted:,})" if self.stopped else ""
        return f"Simulated: {self.sessions:,} sessions{each}{short}, seed {self.seed}. {INTERVALS} {self._bots}".strip()

    def of(self, name: Any, measure: Measure) -> Estimate:
        return self.get(name) or estimated(np.zeros(self.sessions), measure.unit)

    def rows(self, names: list[str]) -> Iterator[list[object]]:
        """A row for each session: its number, then each of these measures."""
        found = [self.arrays.get(name, np.zeros(self.sessions)).tolist() for name in names]
        return ([number, *map(cell, row)] for number, row in enumerate(zip(*found, strict=True), 1))

    def csv(self) -> str:
        """A row for each session."""
        return csv_text(["session", *self.arrays], self.rows(list(self.arrays)))

    def chart(self, measure: Any = None) -> figures.Figure:
        """How one measure is spread over the sessions."""
        name = self.measure(measure)
        return spread({"Sessions": self}, name, self.measures[name])


class Grid(Result):
    """One question's `answers`, one for each case. A measure that any of them has is a measure of them all."""

    def __init__(self, answers: Sequence[Answer], title: str, code: str, each: str) -> None:
        """`each` says what a simulated run was for, as in " a point"."""
        self.answers, self.title, self.code = list(answers), title, code
        self.measures = {name: measure for answer in answers for name, measure in answer.measures.items()}
        self.stopped = any(answer.stopped for answer in answers)
        runs = [answer for answer in answers if isinstance(answer, Simulation)]
        rough = [answer.odds for answer in answers if answer.odds is not None and not answer.odds.exact]
        self.exact = not (runs or rough)
        self.basis = "Simulated, with 95% intervals" if runs else "Not exact" if rough else "Exact"
        if runs:
            self.note = runs[-1].account(each)
        else:
            said = max(rough, key=lambda odds: odds.margin).caveat if rough else Answer.note
            self.note = said + (" The run was stopped, which leaves gaps." if self.stopped else "")

    def __iter__(self) -> Iterator[Any]:
        return iter(self.measures)

    def __len__(self) -> int:
        return len(self.measures)

    def estimates(self, measure: Any = None) -> list[Estimate]:
        """One for each case. In a sweep, the last axis changes fastest."""
        name = self.measure(measure)
        return [answer.of(name, self.measures[name]) for answer in self.answers]


def spread(runs: Mapping[str, Simulation], name: str, measure: Measure) -> figures.Figure:
    """A histogram of one measure, with the same bins for each run."""
    results = {label: run.arrays.get(name, np.zeros(run.sessions)) for label, run in runs.items()}
    results = {label: each[~np.isnan(each)] for label, each in results.items()}
    edges, bins = _bins(np.concatenate(list(results.values())), measure)
    traces = []
    for at, (label, each) in enumerate(results.items()):
        places = np.searchsorted(edges, each, side="right") - 1
        shares = [estimated((places == place).astype(float), "chance") for place in range(len(bins))]
        bars = figures.bars(label, bins, map(float, shares), tones=("good", "info")[at % 2], labels=map(str, shares))
        traces.append(patterned(with_errors(bars, shares), at))
    title = f"{measure.label}. Simulated, with 95% intervals."
    return figures.figure(traces, title=title, y="Share of sessions", percent=True, categories=True)


def patterned(bars: figures.Trace, at: int) -> figures.Trace:
    """Stripes every series of bars but the first, so that colour alone tells nothing."""
    if at:
        bars["marker"]["pattern"] = {"shape": "/.x"[(at - 1) % 3], "fillmode": "overlay", "fgcolor": "#ffffff"}
    return bars


def _bins(results: Floats, measure: Measure) -> tuple[Floats, list[str]]:
    """The lower edge of each bin, and its label."""
    if measure.unit == "chance":
        return np.array([0.0, 1.0]), ["No", "Yes"]
    if measure.unit == "share":
        return np.arange(10) / 10, [f"{tenth * 10}–{tenth * 10 + 10}%" for tenth in range(10)]
    if not len(results):
        return np.zeros(0), []
    least, most = float(results.min()), float(results.max())
    if (results == results.round()).all():
        width = int(most - least) // MOST_BARS + 1
        starts = range(int(least), int(most) + 1, width)
        return np.array(starts, float), [f"{at:,}" + (f"–{at + width - 1:,}" if width > 1 else "") for at in starts]
    if least == most:
        return np.array([least]), [f"{least:g}"]
    scale = 10.0 ** np.floor(np.log10((most - least) / 8))
    step = next(size * scale for size in (1, 2, 5, 10) if (most - least) / (size * scale) <= 16)
    edges = np.round(np.arange(np.floor(least / step), np.floor(most / step) + 1) * step, 10)
    edges[0] = min(edges[0], least)
    return edges, [f"{at:g} to {at + step:g}" for at in edges]
