"""The lab's forms: two sets of rulings, a question's settings, and the choice of what to sweep."""

from collections.abc import Collection, Iterator
from typing import Any

from kit.core import BadInput, Game, Ruling
from kit.core.html import h
from kit.files import file_name, rulings_text
from kit.lab.experiment import SEED
from kit.lab.question import LabQuestion, Played
from kit.lab.settings import described, read_values
from kit.ui import Card
from kit.ui.rulings_form import RulingsForm

NOTHING = ""
SESSIONS = 200


class Side(RulingsForm):
    """One set of rulings, folded under a summary."""

    def __init__(self, owner: Card, letter: str, game: Game[Any]) -> None:
        super().__init__(owner, game)
        self.letter = letter

    def fold(self) -> Any:
        try:
            summary = described(self.read()).removesuffix(" rulings")
        except BadInput:
            summary = "not yet valid"
        return self._owner.fold(f"Rulings {self.letter}: {summary}", self._inside, key=f"Rulings {self.letter}")

    def _inside(self) -> Iterator[Any]:
        owner, label = self._owner, f"Download rulings {self.letter}"
        name = file_name(self.loaded.name, "rulings", self.letter, suffix=".txt")
        yield self.draw()
        yield (
            owner.download(label, name, lambda: rulings_text(self.read())),
            owner.button("Back to the usual", lambda: self.enter(type(self.loaded)()), "quiet"),
        )
        yield self.file_fold(f"Load a rulings file as {self.letter}", self.enter, f"Use as {self.letter}")


class Settings:
    """Asks for a field for each of a question's settings. Those that are `swept` are put away."""

    def __init__(self, owner: Card, question: LabQuestion, swept: Collection[str]) -> None:
        self._question = question
        fields = {name: owner.field(it.label, it.allowed, it.default, key=name) for name, it in question.inputs.items()}
        self._fields = {name: field for name, field in fields.items() if name not in swept}
        self._run, notes = [], [question.about and h("p.pk-muted", question.about)]
        if isinstance(question, Played):
            self._run = [owner.number("Sessions", SESSIONS), owner.number("Seed", SEED)]
            chosen = [fields[name].value for name in ("policy", "first_player")]
            names = question.policies if {"policy", "first_player"} & set(swept) else dict.fromkeys(chosen)
            for name in filter(question.policies.__contains__, names):
                notes.append(h("p.pk-muted", h("b", f"{name.capitalize()}: "), question.policies[name].__doc__))
        self.shown = [owner.row(*self._fields.values(), self._run, cls="pk-settings"), owner.board("about", notes)]

    def read(self) -> tuple[dict[str, Any], int | None, int | None]:
        """The settings that differ from their defaults, the number of sessions, and the seed."""
        inputs, (sessions, seed) = self._question.inputs, [each.value for each in self._run] or (None, None)
        given = {name: field.value for name, field in self._fields.items() if field.value != inputs[name].default}
        return given, sessions, seed


def _suggested(ruling: Ruling) -> str:
    if len(ruling.choices) > 1:
        return ", ".join(map(Ruling.show, ruling.choices))
    numbers = [1, 2, 3, 5, 10] if ruling.default is None else [ruling.default]
    if type(ruling.default) is int:
        numbers = [ruling.default // 2, ruling.default, ruling.default * 2] if ruling.default > 8 else []
        numbers = numbers or [ruling.default + step for step in (0, 2, 4)]
    return ", ".join(map(Ruling.show, [*ruling.choices, *numbers]))


class Axes:
    """Asks for one or two settings or rulings, each with the values to try. A ruling may be of either side's own."""

    def __init__(self, owner: Card, question: LabQuestion, games: Collection[Game[Any]]) -> None:
        rulings = {name: it for game in games for name, it in game.rulings().items() if name != "show_odds"}
        suggested = {name: _suggested(ruling) for name, ruling in rulings.items()}
        suggested |= {name: setting.suggested for name, setting in question.inputs.items()}
        options = [(setting.label, name) for name, setting in question.inputs.items()]
        options += [(f"Ruling: {name}", name) for name in rulings]
        first, second = (*question.axes, NOTHING, NOTHING)[:2]
        self._typed: list[tuple[str, Any]] = []
        parts = []
        for name, label in (
            (owner.select("Sweep", options, first), "Values to sweep"),
            (owner.select("Against", [("Nothing", NOTHING), *options], second), "Values against"),
        ):
            values = name.value and owner.text(label, suggested[name.value], "1 to 10, or 4, 6, 8", about=name.value)
            self._typed += [(name.value, values)] if values else []
            parts += [name, values]
        self.swept, self.shown = [name for name, _ in self._typed], owner.row(parts)

    def read(self) -> dict[str, list[Any]]:
        if len(set(self.swept)) < len(self.swept):
            raise BadInput("Sweep two different things, or set one against Nothing.")
        return {name: read_values(values.value) for name, values in self._typed}
