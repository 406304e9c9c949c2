"""The lab on a page: two sets of rulings to compare, sweep and play."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import traitlets
from msgspec.structs import asdict

from kit import catalogue
from kit.core import BadInput, Game, Ruling, counted, one_of
from kit.core.game import lineage
from kit.core.html import h
from kit.lab.comparison import Comparison, planned
from kit.lab.experiment import Experiment
from kit.lab.question import Played
from kit.lab.questions import lab_games, left_out, questions_about
from kit.lab.sweeps import Plan
from kit.lab.widgets.forms import Axes, Settings, Side
from kit.lab.widgets.report import STYLES, Report
from kit.lab.widgets.results import Results
from kit.table import ChangeRulings, Table
from kit.table.faults import located
from kit.ui import Card, Panel, Tabs
from kit.ui.component import confirm
from kit.ui.copy_link import CopyLink, Linked, has_an_address
from kit.ui.drafts import reading
from kit.ui.game_panel import GamePanel
from kit.ui.job import Job
from kit.ui.panel import practice_table

COMPARE, SWEEP, PLAY = "Compare", "Sweep", "Play"


def _spelt(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {Ruling.show(value)}" for name, value in values.items() if name != "show_odds")


def base_of(game: Game[Any]) -> type[Game[Any]]:
    """The game whose rules these change, or else their own class."""
    folders = catalogue.folders_of(game)
    return folders[0].game if folders else lineage(type(game))[-1]


def panels_for(game: Game[Any]) -> dict[str, type[Panel]]:
    """The components to try a game's rulings on, by tab."""
    for folder in catalogue.folders_of(game):
        if panels := folder.components:
            return {tab: panels[tab] for tab in folder.about.trial or panels}
    return {PLAY: GamePanel}


class _Trial(NamedTuple):
    table: Table
    laid: int
    """The moves that set it up."""

    @property
    def moves(self) -> int:
        return len(self.table.log) - self.laid


class Lab(Card):
    """A page on which to compare two sets of rulings, sweep them, and play them.

    >>> Lab(tqb.Game(one_and_six="cancel"))
    <Lab>

    With no argument it offers every game. `game` sets rules of your own as B, and A is the usual rules or `against`.
    `panel` is the component that plays a game that is not the kit's. `value` is the key of the question in view.
    """

    styles = STYLES
    value = traitlets.Unicode(help="The key of the question in view.")

    def __init__(
        self,
        game: Game[Any] | None = None,
        against: Game[Any] | None = None,
        *,
        panel: type[Panel] | None = None,
        **traits: Any,
    ) -> None:
        self.comm = None
        if not all(each is None or isinstance(each, Game) for each in (game, against)):
            raise BadInput("Lab takes a game, with its brackets, or nothing.")
        if against and not (game and base_of(against) is base_of(game)):
            raise BadInput("Give two sets of rules for the same game.")
        if panel is not None and not (game and isinstance(panel, type) and issubclass(panel, Panel)):
            raise BadInput("panel= is the class of the component that plays the game given.")
        first = traits.pop("value", None)
        super().__init__(**traits)
        self._panel, self._given = panel, game
        if game:
            pairs = {base_of(game): (against or base_of(game)(), game)}
        else:
            pairs = {each.game: (each.game(), each.game(**each.about.variant)) for each in lab_games()}
        self._questions = {each.key: (kind, each) for kind, (a, _) in pairs.items() for each in questions_about(a)}
        self._sides = {kind: (Side(self, "A", a), Side(self, "B", b)) for kind, (a, b) in pairs.items()}
        self._broken = {} if game else left_out()
        self._trials: dict[str, _Trial] = {}
        self.table: Table | None = None
        """The table in the Play tab."""
        self.results: Results | None = None
        self._answering: object = None
        self._refusal = ""
        self.job = Job(self, self._refuse)
        self.value = first or next(iter(self._questions))

    @traitlets.validate("value")
    def _known(self, proposal: Any) -> str:
        return one_of(str(proposal.value), "The question", self._questions)

    @traitlets.observe("value")
    def _asked(self, change: Any) -> None:
        if not self._drawing:
            self._first = change.new
            self.clear(*(self.control(label) for label in ("game", "Question") if change.old))

    def draw(self) -> Iterator[Any]:
        yield self.board(
            "heading",
            h("h2", f"The lab: {self._given.title}" if self._given else "The lab"),
            h("p.pk-status", "Change a ruling, see its effect, then play it."),
            (h("p.pk-note", f"{name} is left out. {located(why) or why}") for name, why in self._broken.items()),
        )
        titled = {kind.title: kind for kind in self._sides}
        games = self.choice("", titled, self._questions[self._first][0].title, key="game")
        kind = titled[games.value]
        self.a, self.b = self._sides[kind]
        yield len(titled) > 1 and games
        # Every game's are asked for, so that a reload keeps what was entered in any.
        sides = {each: self.part(each.title, partial(map, Side.fold, pair)) for each, pair in self._sides.items()}
        yield self.split(sides[kind])
        yield (mode := self.choice("", [COMPARE, SWEEP, PLAY], key="mode", cls="pk-tabs"))
        options = [
            (f"{question.title} ({'simulated' if isinstance(question, Played) else 'exact'})", key)
            for key, (each, question) in self._questions.items()
            if each is kind
        ]
        question = self.select("Question", options, self._first, about=kind.title)
        self.value, self._question = question.value, self._questions[question.value][1]
        form = self.part(self.value, partial(self._form, mode.value == SWEEP))
        link = has_an_address() and self.keep("link", lambda: CopyLink(self, self._linked, self._open_link))
        if mode.value == PLAY:
            self._follow_form(None)
            yield from self._play(kind.title)
            return
        self._follow_form(self._form_as_it_stands())
        run = isinstance(self._question, Played) and self.button("Run the sessions", self._run, "primary")
        yield self.form_row(self.column(question, form, run))
        yield self.job.asked_for()
        if self.results:
            yield from self.results.draw(self)
        elif self._refusal:
            yield self.board("words", h("p.pk-note.pk-bad", self._refusal, role="alert"))
        yield link

    def _linked(self) -> Linked:
        return Linked(self._kept_drafts.packed(), value=self.results is not None)

    def _open_link(self, linked: Linked) -> None:
        self._kept_drafts.restore(linked.drafts)
        if linked.value and not (self.results or self.job.running):
            self._run()

    def _form(self, sweeping: bool) -> Iterator[Any]:
        axes = Axes(self, self._question, (self.a.loaded, self.b.loaded))
        self._axes = axes if sweeping else None
        self._settings = Settings(self, self._question, axes.swept if sweeping else ())
        yield [sweeping and axes.shown, self._settings.shown]

    def _form_as_it_stands(self) -> object:
        try:
            with reading(to_play=True):
                return self.value, self._read_sides(), self._settings.read(), self._axes and self._axes.read()
        except BadInput as refusal:
            return str(refusal)

    def _follow_form(self, asked: object) -> None:
        """Answers a form that has changed: at once if that is exact, and otherwise when Run is pressed."""
        if asked != self._answering:
            self.job.cancel()
            self._answering, self.results, self._refusal = asked, None, ""
            if asked:
                self._run(only_check=isinstance(self._question, Played))

    def _run(self, only_check: bool = False) -> None:
        self.results, self._refusal = None, ""
        try:
            with reading(to_play=True):
                experiment, result, asked = self._plan()
        except BadInput as refusal:
            return self._refuse(str(refusal))

        def done() -> None:
            self.results = Results(result(), self.value, asked)
            self.refresh()

        if not only_check:
            self.job.start(experiment.work(), "Counting", done)

    def _refuse(self, reason: str) -> None:
        self.results, self._refusal = None, reason
        self.refresh()

    def _plan(self) -> tuple[Experiment, Callable[[], Any], dict[str, str]]:
        axes, (given, sessions, seed) = self._axes.read() if self._axes else {}, self._settings.read()
        a, b = self._read_sides()
        settings = {name: each.default for name, each in self._question.inputs.items() if name not in axes} | given
        asked = {
            "question": f"{self._question.title} ({self.value})",
            "settings": _spelt(settings | ({} if sessions is None else {"sessions": sessions, "seed": seed})),
            **{f"rulings_{it}": f"{type(game).__name__}: {_spelt(asdict(game))}" for it, game in (("a", a), ("b", b))},
        }
        if not axes:
            experiment = planned(self._question, a, b, sessions, seed, given)
            return experiment, lambda: Comparison(experiment, given), asked
        games = {"A": a, "B": b}
        # Two sets that differ only in what is swept would give the same picture twice.
        if type(a) is type(b) and all(getattr(a, name) == getattr(b, name) for name in a.rulings().keys() - axes):
            games = {"A and B": a}
        # A house rule's own ruling is swept only on the side that has it.
        rulings = axes.keys() - self._question.inputs.keys()
        games = {letter: game for letter, game in games.items() if rulings <= game.rulings().keys()} or games
        plan = Plan(self._question, list(games.values()), axes | given, sessions, seed)
        return plan.experiment, lambda: dict(zip(games, plan.sweeps(), strict=True)), asked

    def _read_sides(self) -> list[Game[Any]]:
        games = []
        for side in (self.a, self.b):
            try:
                games.append(side.read())
            except BadInput as refusal:
                raise BadInput(f"In rulings {side.letter}: {refusal}") from None
        return games

    def _play(self, title: str) -> Iterator[Any]:
        """Each set of rulings has a trial of its own, which goes on when they are changed."""
        side = self.choice("Play under rulings", "AB", "B")
        which = f"trial of {title} {side.value}"

        def loss() -> str | None:
            moves = trial.moves if (trial := self._trials.get(which)) else 0
            return f"This trial's {counted(moves, 'move')} will be lost." if moves else None

        def start_again() -> None:
            self._trials.pop(which, None)
            self.refresh()

        yield side, self.button("Start again", lambda: confirm(self, loss, "Start again", start_again), "quiet")
        trial = self._trials.get(which)
        self.table = trial.table if trial else None
        try:
            game = self._read_sides()["AB".index(side.value)]
            panels = {PLAY: self._panel} if self._panel else panels_for(game)
            if trial is None or (trial.table.game != game and not trial.moves):
                table = practice_table(next(iter(panels.values())), game)
                trial = self._trials[which] = _Trial(table, len(table.log))
                self.forget(which)
            elif trial.table.game != game:
                trial.table.gm.play(ChangeRulings(asdict(game)))
        except BadInput as refusal:
            yield self.board("no trial", h("p.pk-note.pk-bad", refusal, role="alert"))
            return
        self.table, self.tabs = trial.table, self.keep(which, partial(_tabs, panels, trial.table))
        yield self.tabs


def _tabs(panels: dict[str, type[Panel]], table: Table) -> Tabs:
    pages: dict[str, Callable[[], Any]] = {tab: partial(panel, table) for tab, panel in panels.items()}
    tabs = Tabs(pages | {"Report": partial(Report, table)})
    tabs.observe(lambda change: tabs.built[change.new].refresh(), "value")
    return tabs
