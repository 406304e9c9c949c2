"""The lab on a page: two sets of rulings to compare, sweep and play."""

from collections.abc import Callable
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
from kit.lab.widgets.forms import AxesForm, SettingsForm
from kit.lab.widgets.report import STYLES, Report
from kit.lab.widgets.results import Results
from kit.lab.widgets.sides import Side
from kit.table import ChangeRulings, Table
from kit.table.faults import located
from kit.ui import Board, Choice, Column, Component, Form, Panel, Row, Select, Split, Tabs, show
from kit.ui.component import confirm
from kit.ui.job import Job
from kit.ui.lifetime import discard
from kit.ui.panel import practice_table

COMPARE, SWEEP, PLAY = "Compare", "Sweep", "Play"


def _hold(box: Any, *children: Any) -> None:
    old, box.children = box.children, children
    for each in old:
        discard(each)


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
    return {}


class _Trial(NamedTuple):
    table: Table
    tabs: Tabs
    laid: int
    """The moves that set it up."""

    @property
    def moves(self) -> int:
        return len(self.table.log) - self.laid


class Lab(Component):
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
        self._busy = True
        super().__init__(**traits)
        self._panel = panel
        if game:
            self._rules = {base_of(game): (against or base_of(game)(), game)}
        else:
            self._rules = {each.game: (each.game(), each.game(**each.about.variant)) for each in lab_games()}
        self._questions = {
            each.key: (kind, each) for kind, (a, _) in self._rules.items() for each in questions_about(a)
        }
        self._kind: type[Game[Any]] | None = None
        self._sides = {
            kind: Split(*(Side(self, letter, game, self._refresh) for letter, game in zip("AB", games, strict=True)))
            for kind, games in self._rules.items()
        }
        self._trials: dict[object, _Trial] = {}
        self.table: Table | None = None
        """The table in the Play tab."""

        self._update = self.guard(self._refresh)
        self.games = Choice("", [(kind.title, kind) for kind in self._rules])
        self.mode = Choice("", [COMPARE, SWEEP, PLAY])
        self.mode.add_class("pk-tabs")
        self.question, self.side = Select("Question"), Choice("Play under rulings", "AB", "B")
        self.games.observe(self._game_picked, "value")
        self.question.observe(self._question_picked, "value")
        for choice in (self.mode, self.side):
            choice.observe(lambda _: self._busy or self._update(), "value")
        self.results = Results(self)
        self.job = Job(self, self._refuse)
        self.run = self.button("Run the sessions", self._run, "primary")
        self._rulings, self._forms, self._trial = Column(*self._sides.values()), Column(), Column()
        self._no_trial = Board()
        self._asking = Column(Form(Column(self.question, self._forms, self.run)), self.job, self.results)
        again = self.button(
            "Start again", lambda: confirm(self, self._trial_loss, "Start again", self._start_again), "quiet"
        )
        self._playing = Column(Row(self.side, again), self._no_trial, self._trial)
        blurb = "Change a ruling, see its effect, then play it."
        broken = {} if game else left_out()
        heading = Board(
            h("h2", "The lab" if game is None else f"The lab: {game.title}"),
            h("p.pk-status", blurb),
            (h("p.pk-note", f"{name} is left out. {located(error) or error}") for name, error in broken.items()),
        )
        show(self.games, len(self._rules) > 1)
        self.fill(heading, self.games, self._rulings, self.mode, self._asking, self._playing)
        self._busy = False
        self.value = first or next(iter(self._questions))

    @traitlets.validate("value")
    def _known(self, proposal: Any) -> str:
        return one_of(str(proposal.value), "The question", self._questions)

    def _game_picked(self, change: Any) -> None:
        if not self._busy:
            self.value = next(key for key, (kind, _) in self._questions.items() if kind is change.new)

    def _question_picked(self, change: Any) -> None:
        if not self._busy:
            self.value = change.new

    @traitlets.observe("value")
    def _asked(self, _change: object) -> None:
        kind, self._question = self._questions[self.value]
        self._busy = True
        try:
            if kind is not self._kind:
                self._show_game(kind)
            self.question.value = self.value
            self.settings = SettingsForm(self._question, self._update)
            self.axes = AxesForm(self._question, self._rules[kind][0], self._update)
            _hold(self._forms, self.axes, self.settings)
        finally:
            self._busy = False
        self._update()

    def _show_game(self, kind: type[Game[Any]]) -> None:
        self._kind = self.games.value = kind
        for each, sides in self._sides.items():
            show(sides, each is kind)
        self.a, self.b = self._sides[kind].children
        self.question.offer(
            (f"{question.title} ({'simulated' if isinstance(question, Played) else 'exact'})", key)
            for key, (each, question) in self._questions.items()
            if each is kind
        )
        self.mode.offer([COMPARE, SWEEP, *([PLAY] if self._panel or panels_for(kind()) else [])])

    def _refresh(self) -> None:
        """Answers the form as it now stands: at once if that is exact, and otherwise when Run is pressed."""
        self.job.cancel()
        playing, simulated = self.mode.value == PLAY, isinstance(self._question, Played)
        show(self._asking, not playing)
        show(self._playing, playing)
        show(self.axes, self.mode.value == SWEEP)
        show(self.run, simulated)
        if playing:
            return self._lay_table()
        try:
            experiment, result = self._plan()
        except BadInput as refusal:
            return self._refuse(refusal)
        if simulated:
            return self.results.say()
        self._start(experiment, result)

    def _refuse(self, reason: object) -> None:
        self.results.say(str(reason), "bad")

    def _plan(self) -> tuple[Experiment, Callable[[], Any]]:
        swept = self.axes.swept if self.mode.value == SWEEP else []
        given, (sessions, seed) = self.settings.read(swept), self.settings.sessions_and_seed
        a, b = self._read_sides()
        settings = {name: each.default for name, each in self._question.inputs.items() if name not in swept} | given
        self.results.asked = {
            "question": f"{self._question.title} ({self.value})",
            "settings": _spelt(settings | ({} if sessions is None else {"sessions": sessions, "seed": seed})),
            **{f"rulings_{it}": f"{type(game).__name__}: {_spelt(asdict(game))}" for it, game in (("a", a), ("b", b))},
        }
        if not swept:
            experiment = planned(self._question, a, b, sessions, seed, given)
            return experiment, lambda: Comparison(experiment, given)
        # Two sets that differ only in what is swept would give the same picture twice.
        alike = {name: getattr(a, name) for name in swept if name in a.rulings()}
        same = type(a) is type(b) and all(getattr(a, name) == getattr(b, name) for name in a.rulings().keys() - alike)
        games = {"A and B": a} if same else {"A": a, "B": b}
        plan = Plan(self._question, list(games.values()), self.axes.read() | given, sessions, seed)
        return plan.experiment, lambda: dict(zip(games, plan.sweeps(), strict=True))

    def _read_sides(self) -> list[Game[Any]]:
        games = []
        for letter, side in zip("AB", (self.a, self.b), strict=True):
            try:
                games.append(side.read())
            except BadInput as refusal:
                raise BadInput(f"In rulings {letter}: {refusal}") from None
        return games

    def _run(self) -> None:
        try:
            self._start(*self._plan())
        except BadInput as refusal:
            self._refuse(refusal)

    def _start(self, experiment: Experiment, result: Callable[[], Any]) -> None:
        self.job.start(experiment.work(), "Counting", lambda: self.results.draw(result(), self.value))
        if self.job.running:
            self.results.say()

    def _trial_loss(self) -> str | None:
        moves = trial.moves if (trial := self._trials.get((self._kind, self.side.value))) else 0
        return f"This trial's {counted(moves, 'move')} will be lost." if moves else None

    def _start_again(self) -> None:
        self._trials.pop((self._kind, self.side.value), None)
        self._lay_table()

    def _lay_table(self) -> None:
        """Each set of rulings has a trial of its own, which goes on when they are changed."""
        which = self._kind, self.side.value
        self.table = self._trials[which][0] if which in self._trials else None
        self._no_trial.draw()
        try:
            game = self._read_sides()["AB".index(self.side.value)]
            if self.table is None or (self.table.game != game and not self._trials[which].moves):
                self._trials[which] = self._new_trial(game)
            elif self.table.game != game:
                self.table.gm.play(ChangeRulings(asdict(game)))
            self.table, self.tabs, _ = self._trials[which]
        except BadInput as refusal:
            self._no_trial.draw(h("p.pk-note.pk-bad", refusal, role="alert"))
        old, self._trial.children = self._trial.children, [trial.tabs for trial in self._trials.values()]
        for tabs in set(old) - set(self._trial.children):
            discard(tabs)
        for key, (_, tabs, _) in self._trials.items():
            show(tabs, key == which and not self._no_trial.html)

    def _new_trial(self, game: Game[Any]) -> _Trial:
        panels = {PLAY: self._panel} if self._panel else panels_for(game)
        table = practice_table(next(iter(panels.values())), game)
        pages: dict[str, Callable[[], Any]] = {tab: partial(panel, table) for tab, panel in panels.items()}
        tabs = Tabs(pages | {"Report": partial(Report, table)})
        tabs.observe(lambda change: tabs.built[change.new].refresh(), "value")
        return _Trial(table, tabs, len(table.log))
