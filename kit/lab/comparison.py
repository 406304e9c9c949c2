"""One question under two sets of rulings, side by side."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kit.core import BadInput, Game, figures
from kit.core.pieces import figures_table
from kit.files import csv_text
from kit.lab.answers import COLUMNS, Grid, Simulation, columns, patterned, spread, with_errors
from kit.lab.estimates import Estimate
from kit.lab.experiment import NONE, Experiment, Own
from kit.lab.progress import Progress, finish
from kit.lab.question import Values
from kit.lab.questions import Asked, find
from kit.lab.settings import call, described


class Pair(NamedTuple):
    """One measure under each set of rulings, and B minus A."""

    a: Estimate
    b: Estimate
    change: Estimate


class Comparison(Grid, Mapping[Any, Pair]):
    """What `compare` returns: a read-only mapping of each measure to its `a`, `b` and `change`.

    >>> both = lab.compare("tqb.roll", tqb.Game(), tqb.Game(one_and_six="cancel"), dice=11)
    >>> a, b, change = both["victory"]

    Its own `a` and `b` are the two whole answers.
    """

    def __init__(self, experiment: Experiment, settings: Values) -> None:
        self.a, self.b = experiment.answers()
        games = [game for game, _ in experiment.cases]
        self.names = [f"{letter}: {described(game)}" for letter, game in zip("AB", games, strict=True)]
        code = call("compare", experiment.question.handle, *games, keywords={**settings, **experiment.keywords})
        super().__init__([self.a, self.b], experiment.question.title, code, " each")

    def __getitem__(self, measure: Any) -> Pair:
        a, b = self.estimates(measure)
        return Pair(a, b, b.minus(a))

    def __repr__(self) -> str:
        rows = (f"  {name}: A {a}; B {b}; change {change}" for name, (a, b, change) in self.items())
        return "\n".join([self.title, *self.names, *rows, self.note])

    def _repr_html_(self) -> str:
        rows: list[list[object]] = [[self.measures[name].label, *pair] for name, pair in self.items()]
        return figures_table(["Measure", *self.names, "B minus A"], rows, self.title, self.note)

    def csv(self) -> str:
        """A row for each measure under A, under B, and for the change."""
        rows = (
            [name, side, *columns(each)]
            for name, pair in self.items()
            for side, each in zip((*self.names, "B minus A"), pair, strict=True)
        )
        return csv_text(["measure", "rulings", *COLUMNS], rows)

    def sessions_csv(self) -> str:
        """A row for each simulated session."""
        if not (isinstance(self.a, Simulation) and isinstance(self.b, Simulation)):
            raise BadInput("This comparison is exact, so it has no sessions.")
        runs = zip(self.names, (self.a, self.b), strict=True)
        rows = ([side, *row] for side, run in runs for row in run.rows(list(self)))
        return csv_text(["rulings", "session", *self], rows)

    def chart(self, measure: Any = None) -> figures.Figure:
        """Every exact outcome side by side, or how one simulated measure is spread over the sessions."""
        name = self.measure(measure)
        if isinstance(self.a, Simulation) and isinstance(self.b, Simulation):
            return spread({"A": self.a, "B": self.b}, name, self.measures[name])
        names = list(self) if measure is None else [name]
        labels, traces = [self.measures[name].label for name in names], []
        for at, side in enumerate("AB"):
            shown = [self[name][at] for name in names]
            bars = figures.bars(side, labels, map(float, shown), tones=("good", "info")[at], labels=map(str, shown))
            traces.append(patterned(with_errors(bars, shown), at))
        is_chance = self.measures[name].unit == "chance"
        return figures.figure(
            traces, title=f"{self.title} {self.basis}.", x="Outcome", percent=is_chance, categories=True
        )


def planned(
    question: Asked, a: object, b: object, sessions: int | None, seed: int | None, given: Values, own: Own = NONE
) -> Experiment:
    """The work behind a comparison, checked and not yet done."""
    if not isinstance(a, Game) or not isinstance(b, Game):
        raise BadInput("Give two games to compare, such as Game() and Game() with a ruling changed.")
    return Experiment(find(question, a), [(a, given), (b, given)], sessions, seed, own=own)


def compare(
    question: Asked,
    a: Game[Any],
    b: Game[Any],
    *,
    sessions: int | None = None,
    seed: int | None = None,
    measures: Own = NONE,
    progress: Progress = True,
    **settings: Any,
) -> Comparison:
    """Asks one question under two sets of rulings, `a` and `b`.

    >>> both = lab.compare("tqb.roll", tqb.Game(), tqb.Game(one_and_six="cancel"), dice=11)

    `question` and the keywords are as for `ask`. Bots meet the same seed under both.
    """
    experiment = planned(question, a, b, sessions, seed, settings, measures)
    finish(experiment.work(), progress)
    return Comparison(experiment, settings)
