"""A game's rulings as a form, made from its fields."""

from collections.abc import Callable
from typing import Any

from kit.core import Game, Ruling, counted
from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.files import preview_rulings
from kit.files.rulings import MOST_RULINGS_BYTES
from kit.ui.board import Board
from kit.ui.boxes import Column, Split
from kit.ui.component import Component
from kit.ui.drafts import reset
from kit.ui.fields import field_for
from kit.ui.importer import Importer


class RulingsForm(Split):
    """`read` gives the game that the form describes, or raises `BadInput`."""

    def __init__(self, game: Game[Any]) -> None:
        self.fields = {
            name: field_for(ruling.question, None if ruling.free else map(Ruling.show, ruling.choices))
            for name, ruling in game.rulings().items()
        }
        rows = []
        for name, ruling in game.rulings().items():
            allowed = f"It can be {ruling.allowed}. " if ruling.free else ""
            note = f"{allowed}Usually {Ruling.show(ruling.default) or 'blank'}. {ruling.reason}"
            rows.append(Column(self.fields[name], Board(h("p.pk-muted", note)), cls="pk-tight"))
        super().__init__(*rows)
        self.load(game)

    def load(self, game: Game[Any]) -> None:
        """Shows the rulings in force, except where the user has entered others."""
        self.loaded = game
        for name, field in self.fields.items():
            field.prefill(Ruling.show(getattr(game, name)))

    def enter(self, game: Game[Any]) -> None:
        """As if the user had entered each of these rulings."""
        for name, field in self.fields.items():
            field.enter(Ruling.show(getattr(game, name)))

    def clear(self) -> None:
        """Forgets what the user entered."""
        reset(self)
        self.load(self.loaded)

    @property
    def changes(self) -> dict[str, str]:
        """The rulings that differ from those loaded, as typed."""
        typed = {name: field.value for name, field in self.fields.items()}
        return {name: text for name, text in typed.items() if text != Ruling.show(getattr(self.loaded, name))}

    def read(self) -> Game[Any]:
        return self.loaded.changed(**self.changes)

    def importer(self, owner: Component, use: Callable[[Game[Any]], object], action: str) -> Importer:
        """Takes a rulings file, and previews it beside what the form says, even if that is not yet valid."""
        return Importer(
            owner,
            "the text of a rulings file",
            lambda file: preview_rulings(file, self.loaded),
            self._beside,
            use,
            action=action,
            kinds="A rulings file",
            hint=f"game = {self.loaded.name}\nshow_odds = no",
            most=MOST_RULINGS_BYTES,
        )

    def _beside(self, new: Game[Any]) -> Html:
        rows = [
            (ruling.question, self.fields[name].value, h("b", shown))
            for name, ruling in new.rulings().items()
            if self.fields[name].value != (shown := Ruling.show(getattr(new, name)))
        ]
        if not rows:
            return h("p", "These are the rulings already.")
        return grid(["Question", "Now", "In the file"], rows, f"{counted(len(rows), 'ruling')} would change")
