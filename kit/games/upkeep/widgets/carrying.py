"""Sheets and histories to download, and a character to bring in from another table."""

from collections.abc import Callable
from typing import Any

from kit.core import Move, Player, listed
from kit.core.checks import as_seen
from kit.core.html import Html, h
from kit.files import file_name
from kit.games.upkeep.files.characters import Characters, sheets_csv
from kit.games.upkeep.files.ledger import history_csv
from kit.games.upkeep.rules.moves import Amend, SetSheet
from kit.games.upkeep.rules.state import State
from kit.games.upkeep.rules.words import shown
from kit.table import Join, Table
from kit.ui import Board, Column, Panel, Row, Select, show
from kit.ui.download import Download
from kit.ui.list_importer import ListImporter

EVERYONE = NEW_SEAT = ""
"""No seat has this key."""


class Carrying(Column):
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._drawn_for: object = None
        self.whose = Select("Download for")
        self.sheets = self._download("Sheets and purses (CSV)", "sheets", sheets_csv)
        self.histories = self._download("History (CSV)", "history", history_csv)
        self.onto, self.effect = Select("Bring in"), Board()
        self.importer = ListImporter(
            panel,
            "a character from another table",
            lambda _: Characters(panel.game),
            self._bring_in,
            changed=self._preview,
            one=True,
            action="Bring in the character",
            controls=(self.onto, self.effect),
        )
        panel.inputs(self.onto)
        self._found: list[Player] = []
        super().__init__(self.whose, Row(self.sheets, self.histories), self.importer)

    def _download(self, label: str, what: str, make: Callable[[Table, str | None], str]) -> Download:
        table = self._panel.table

        def who() -> str | None:
            return table.state.name(self.whose.value) if self.whose.value else None

        return Download(
            self._panel, label, lambda: file_name(who() or table.title, what, suffix=".csv"), lambda: make(table, who())
        )

    def _preview(self, found: list[Player]) -> None:
        self._found = found
        self._panel.refresh()

    def _bring_in(self, found: list[Player]) -> bool:
        panel, player, key = self._panel, found[0], self.onto.value
        parts = dict[str, Any](player.details)
        move: Move = Join(player) if key == NEW_SEAT else Amend(key, **parts) if panel.is_gm else SetSheet(**parts)
        if played := panel.play(move, by_gm=panel.is_gm, seat=key):
            self._drawn_for = None
            panel.say(f"The sheet of {player.name} is brought in.", "good")
        return played

    def draw(self, view: State) -> None:
        panel = self._panel
        self.whose.offer([("Everyone", EVERYONE), *((view.name(key), key) for key in view.sheets)])
        mine = [key for key in view.sheets if key in panel.screen.playable]
        if not (show(self.importer, mine or panel.is_gm) and self._found):
            return
        player = self._found[0]
        places = ([("As a new seat", NEW_SEAT)] if panel.is_gm else []) + [
            (f"Onto the sheet of {view.name(key)}", key) for key in mine
        ]
        namesakes = (key for key in mine if as_seen(view.name(key)) == as_seen(player.name))
        likely = next(namesakes, NEW_SEAT if panel.is_gm else panel.playing)
        self.onto.offer(places, likely if self._drawn_for != player.name else None)
        self._drawn_for = player.name
        self.effect.draw(self._effect(view, player))

    def _effect(self, view: State, player: Player) -> list[Html]:
        told = [h("p", h("b", player.name), f": {listed(shown(*part) for part in player.details.items())}.")]
        if old := view.sheets.get(key := self.onto.value):
            lost = [
                shown(part, was) for part, new in player.details.items() if (was := getattr(old, part)) not in (new, "")
            ]
            if lost:
                told.append(h("p.pk-note", f"For {view.name(key)}, this replaces {listed(lost)}."))
        return told
