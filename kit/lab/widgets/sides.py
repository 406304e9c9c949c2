"""The lab's two sets of rulings, and a table to try either on."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from kit.core import Game
from kit.files import file_name, rulings_text
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.lab.settings import described
from kit.table import Table
from kit.ui import Column, Component, Fold, Panel, Row
from kit.ui.download import Download
from kit.ui.rulings_form import RulingsForm


class Bench(NamedTuple):
    """A built-in game in the lab: a `variant` to start B from, and the components that play it, by tab."""

    variant: Game[Any]
    panels: dict[str, str]


BENCHES: dict[type[Game[Any]], Bench] = {
    tqb.Game: Bench(tqb.Game(one_and_six="cancel"), {"Play": "RewardSequencer"}),
    quiver.Game: Bench(
        quiver.Game(adversaries_take_retaliation=False), {"Fight": "CombatTracker", "Roll": "DicePoolBuilder"}
    ),
    plotlights.Game: Bench(plotlights.Game(returned_cards="barred"), {"Play": "CardBoard"}),
    upkeep.Game: Bench(upkeep.Game(chain="extended"), {"Play": "UpkeepBidSlider"}),
    janken.Game: Bench(janken.Game(retests="each"), {"Play": "JankenChallenge"}),
}


def base_of(game: Game[Any]) -> type[Game[Any]]:
    """The built-in game whose rules these change, or else their own class."""
    return next((kind for kind in BENCHES if isinstance(game, kind)), type(game))


def panels_for(kind: type[Game[Any]]) -> dict[str, type[Panel]]:
    if kind not in BENCHES:
        return {}
    module = import_module(f"kit.games.{kind.name}.widgets")
    return {tab: getattr(module, name) for tab, name in BENCHES[kind].panels.items()}


def trial_table(game: Game[Any], panel: type[Panel]) -> Table:
    """The practice table's players, starting afresh under these rules."""
    if isinstance(game, janken.Game):
        # A seat's sheet is secret, so it cannot be read back from a table's seats.
        return Table(game, [*janken.EXAMPLES[0].players, janken.COMPUTER], title="Trial table")
    table = Table(game, panel.sample().seats, title="Trial table")
    if isinstance(game, quiver.Game):
        table.gm.play(quiver.ReadyParty())
    return table


class Side(Fold):
    """One set of rulings, folded under a summary. `read` raises `BadInput` while its form holds a wrong value."""

    def __init__(self, owner: Component, letter: str, game: Game[Any], changed: Callable[[], object]) -> None:
        self._owner, self._letter, self._game, self._changed = owner, letter, game, changed
        self.form: RulingsForm | None = None
        self._loading = False
        super().__init__(f"{game.title} {letter}", self._build_form)
        self.read()

    def read(self) -> Game[Any]:
        self.heading.description = f"Rulings {self._letter}: not yet valid"
        game = self.form.read() if self.form else self._game
        self.heading.description = f"Rulings {self._letter}: {described(game).removesuffix(' rulings')}"
        return game

    def load(self, game: Game[Any]) -> None:
        self._loading = True
        try:
            if self.form:
                self.form.enter(game)
            else:
                self._game = game
        finally:
            self._loading = False
        self._changed()

    def _build_form(self) -> Column:
        self.form = form = RulingsForm(self._game)
        edited = self._owner.guard(self._changed)
        for field in self.form.fields.values():
            field.observe(lambda _: self._loading or edited(), "value")
        name = file_name(self._game.name, "rulings", self._letter, suffix=".txt")
        self.download = Download(
            self._owner, f"Download rulings {self._letter}", name, lambda: rulings_text(self.read())
        )
        usual = self._owner.button("Back to the usual", lambda: self.load(type(self._game)()), "quiet")
        self.loader = Fold(
            f"Load a rulings file as {self._letter}",
            lambda: form.importer(self._owner, self.load, f"Use as {self._letter}"),
        )
        return Column(self.form, Row(self.download, usual), self.loader)
