"""The lab's two sets of rulings."""

from collections.abc import Callable
from typing import Any

from kit.core import Game
from kit.files import file_name, rulings_text
from kit.lab.settings import described
from kit.ui import Column, Component, Fold, Row
from kit.ui.download import Download
from kit.ui.rulings_form import RulingsForm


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
