"""A game's rulings as a form, made from its fields."""

from collections.abc import Callable
from typing import Any

from kit.core import Game, Ruling, counted
from kit.core.html import Html, h
from kit.core.pieces import grid
from kit.files import preview_rulings
from kit.files.rulings import MOST_RULINGS_BYTES
from kit.ui.importer import Importer
from kit.ui.surface import Surface


class RulingsForm:
    """Starts from the rulings of `loaded`. `read` gives the game that it describes, or raises `BadInput`."""

    def __init__(self, owner: Surface, loaded: Game[Any]) -> None:
        self._owner, self.loaded = owner, loaded
        self.fields: dict[str, Any] = {}
        """Empty until it is first drawn."""

    def draw(self) -> Any:
        owner, rows = self._owner, []
        for name, ruling in self.loaded.rulings().items():
            choices = None if ruling.free else [*map(Ruling.show, ruling.choices)]
            self.fields[name] = owner.field(ruling.question, choices, Ruling.show(getattr(self.loaded, name)), key=name)
            allowed = f"It can be {ruling.allowed}. " if ruling.free else ""
            note = h("p.pk-muted", f"{allowed}Usually {Ruling.show(ruling.default) or 'blank'}. {ruling.reason}")
            rows.append(owner.column(self.fields[name], owner.board(f"about {name}", note), cls="pk-tight"))
        return owner.split(rows)

    def enter(self, game: Game[Any]) -> None:
        """As if the user had entered each of these rulings."""
        with self._owner.quietly():
            for name, field in self.fields.items():
                field.enter(Ruling.show(getattr(game, name)))

    @property
    def changes(self) -> dict[str, str]:
        """The rulings that the user has changed, as typed."""
        typed = {name: field.value for name, field in self.fields.items()}
        return {name: text for name, text in typed.items() if text != Ruling.show(getattr(self.loaded, name))}

    def read(self) -> Game[Any]:
        return self.loaded.changed(**self.changes)

    def file_fold(self, title: str, use: Callable[[Game[Any]], object], action: str) -> Any:
        """Takes a rulings file, and previews it beside what the form says, even if that is not yet valid."""

        def importer() -> Importer:
            return Importer(
                self._owner,
                "the text of a rulings file",
                lambda file: preview_rulings(file, self.loaded),
                self._beside,
                use,
                action=action,
                kinds="A rulings file",
                hint=f"game = {self.loaded.name}\nshow_odds = no",
                most=MOST_RULINGS_BYTES,
            )

        return self._owner.fold(title, lambda: self._owner.keep("rulings file", importer))

    def _beside(self, new: Game[Any]) -> Html:
        rows = [
            (ruling.question, self.fields[name].value, h("b", shown))
            for name, ruling in new.rulings().items()
            if self.fields[name].value != (shown := Ruling.show(getattr(new, name)))
        ]
        if not rows:
            return h("p", "These are the rulings already.")
        return grid(["Question", "Now", "In the file"], rows, f"{counted(len(rows), 'ruling')} would change")
