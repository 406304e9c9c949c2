"""Sheets as files: to keep, or to carry a character from one table to another."""

from functools import partial
from typing import Any

from kit.core.html import h
from kit.files import file_name
from kit.games.quiver.files.sheets import SheetsReader, sheets_csv
from kit.games.quiver.rules.moves import Carry
from kit.games.quiver.rules.sheet import Character
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import drawing
from kit.games.quiver.widgets.base import QuiverPanel, folded
from kit.ui import Board, Column, Fold, Row, Select, Text, show
from kit.ui.component import confirm
from kit.ui.download import Download
from kit.ui.list_importer import ListImporter


class Travel(Column):
    def __init__(self, panel: QuiverPanel) -> None:
        self._panel, self._named = panel, ""
        self.bring = Fold("Bring a character from another table", self._build_bring, panel.refresh)
        self.take = Fold("Download sheets", self._build_take, panel.refresh)
        super().__init__(self.bring, self.take, cls="pk-folds")

    def _build_take(self) -> Any:
        panel = self._panel
        self.own = Download(
            panel,
            "This sheet as CSV",
            lambda: file_name(panel.seat.view.called(panel.key), "sheet", suffix=".csv"),
            lambda: sheets_csv(panel.seat, panel.key),
        )
        self.party = Download(
            panel,
            "Every sheet as CSV",
            lambda: file_name(panel.table.title, "sheets", suffix=".csv"),
            lambda: sheets_csv(panel.seat),
        )
        about = h("p.pk-muted", "Open the file in a spreadsheet, or bring a character from it to another table.")
        return Column(Board(about), Row(self.own, self.party))

    def _build_bring(self) -> Any:
        self.which, self.name, self.shown = Select("Character"), Text("Name at this table"), Board()
        # The file itself does not outlast a reload.
        self.which.forgotten_at_reload = self.name.forgotten_at_reload = True
        self.importer = ListImporter(
            self._panel,
            "a downloaded sheet",
            lambda _: SheetsReader(),
            self._use,
            changed=self._preview,
            action="Play this character",
            controls=[self.which, self.shown, self.name],
        )
        self.which.observe(self._panel.guard(self._picked), "value")
        return self.importer

    def _preview(self, characters: tuple[Character, ...]) -> None:
        self._characters = characters
        self.which.offer(each.name for each in characters)
        show(self.which, len(characters) > 1)
        self._picked()

    def _chosen(self) -> Character:
        return next((each for each in self._characters if each.name == self.which.value), self._characters[0])

    def _picked(self, _change: object = None) -> None:
        character = self._chosen()
        if self._named != character.name:
            self._named = character.name
            self.name.reset()
        self.name.prefill(character.name)
        self.shown.draw(
            h("h3.qv-name", character.name),
            h("p.pk-muted", "Once {}, now {}.".format(*character.backgrounds)),
            drawing.slots(character),
        )

    def _use(self, _characters: object) -> bool:
        """The preview stays open until the character is played, which may wait on a question."""
        panel, move = self._panel, Carry(self._chosen(), self.name.value)

        def play() -> None:
            if panel.play(move):
                self.importer.clear()
                self.bring.is_open = False

        confirm(panel, partial(panel.warning, move), self.importer.confirm.description, play)
        return False

    def draw(self, view: State) -> None:
        key = self._panel.key
        show(self.bring, key in view.keys and key not in view.living)
        if folded(self.take, view.characters):
            show(self.own, key in view.characters)
