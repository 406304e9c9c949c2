"""A game's rulings as a form, made from its fields."""

from typing import Any

from kit.core import Game, Ruling
from kit.core.html import h
from kit.ui.board import Board
from kit.ui.boxes import Column, Split
from kit.ui.controls import Select, Text


class RulingsForm(Split):
    """`read` gives the game that the form describes, or raises `BadInput`."""

    def __init__(self, game: Game[Any]) -> None:
        self.fields = {
            name: Text(ruling.question) if ruling.free else Select(ruling.question, map(Ruling.show, ruling.choices))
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
        self._game = game
        for name, field in self.fields.items():
            field.value = Ruling.show(getattr(game, name))

    @property
    def changes(self) -> dict[str, str]:
        """The rulings that differ from those loaded, as typed."""
        typed = {name: field.value for name, field in self.fields.items()}
        return {name: text for name, text in typed.items() if text != Ruling.show(getattr(self._game, name))}

    def read(self) -> Game[Any]:
        return self._game.changed(**self.changes)
