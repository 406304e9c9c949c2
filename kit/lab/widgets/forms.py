"""A question's settings as a form, and the choice of what to sweep."""

from collections.abc import Callable, Collection
from typing import Any

from kit.core import BadInput, Game, Ruling
from kit.core.html import h
from kit.lab.experiment import SEED
from kit.lab.question import LabQuestion, Played
from kit.lab.settings import read_values
from kit.ui import Board, Column, Number, Row, Select, Text, show
from kit.ui.fields import field_for

NOTHING = ""
SESSIONS = 200


class SettingsForm(Column):
    """`fields` holds a control for each setting, by name."""

    def __init__(self, question: LabQuestion, changed: Callable[[], object]) -> None:
        self._question = question
        self.fields = {name: field_for(it.label, it.allowed, it.default) for name, it in question.inputs.items()}
        self.run: dict[str, Any] = {}
        if isinstance(question, Played):
            self.run = {"sessions": Number("Sessions", SESSIONS), "seed": Number("Seed", SEED)}
        controls = (*self.fields.values(), *self.run.values())
        for control in controls:
            control.observe(lambda _: changed(), "value")
        self._about = Board()
        super().__init__(Row(*controls, cls="pk-settings"), self._about)

    def read(self, without: Collection[str] = ()) -> dict[str, Any]:
        """The settings that differ from their defaults. Those in `without` are swept, and so are put away."""
        question = self._question
        notes: list[object] = [question.about]
        if isinstance(question, Played):
            chosen = [self.fields[name].value for name in ("policy", "first_player")]
            names = question.policies if {"policy", "first_player"} & set(without) else dict.fromkeys(chosen)
            for name in filter(question.policies.__contains__, names):
                notes.append([h("b", f"{name.capitalize()}: "), question.policies[name].__doc__])
        self._about.draw(h("p.pk-muted", note) for note in notes if note)
        values = {name: field.value for name, field in self.fields.items() if show(field, name not in without)}
        return {name: value for name, value in values.items() if value != question.inputs[name].default}

    @property
    def sessions_and_seed(self) -> tuple[int | None, int | None]:
        return (self.run["sessions"].value, self.run["seed"].value) if self.run else (None, None)


def _suggested(ruling: Ruling) -> str:
    if len(ruling.choices) > 1:
        return ", ".join(map(Ruling.show, ruling.choices))
    numbers = [1, 2, 3, 5, 10] if ruling.default is None else [ruling.default]
    if type(ruling.default) is int:
        numbers = [ruling.default // 2, ruling.default, ruling.default * 2] if ruling.default > 8 else []
        numbers = numbers or [ruling.default + step for step in (0, 2, 4)]
    return ", ".join(map(Ruling.show, [*ruling.choices, *numbers]))


class AxesForm(Column):
    """One or two settings or rulings, each with the values to try."""

    def __init__(self, question: LabQuestion, game: Game[Any], changed: Callable[[], object]) -> None:
        self._changed = changed
        rulings = {name: ruling for name, ruling in game.rulings().items() if name != "show_odds"}
        self._suggested = {name: _suggested(ruling) for name, ruling in rulings.items()}
        self._suggested |= {name: setting.suggested for name, setting in question.inputs.items()} | {NOTHING: ""}
        options = [(setting.label, name) for name, setting in question.inputs.items()]
        options += [(f"Ruling: {name}", name) for name in rulings]
        first, second = (*question.axes, NOTHING)[:2]
        self.names = Select("Sweep", options, first), Select("Against", [("Nothing", NOTHING), *options], second)
        self.values = tuple(
            Text(label, self._suggested[name], "1 to 10, or 4, 6, 8")
            for label, name in (("Values to sweep", first), ("Values against", second))
        )
        for name, values in zip(self.names, self.values, strict=True):
            name.observe(lambda change, values=values: self._picked(values, change.new), "value")
            values.observe(lambda _: changed(), "value")
        super().__init__(Row(self.names[0], self.values[0], self.names[1], self.values[1]))

    def _picked(self, values: Text, name: str) -> None:
        if values.value == self._suggested[name]:
            self._changed()
        values.value = self._suggested[name]

    @property
    def swept(self) -> list[str]:
        show(self.values[1], self.names[1].value)
        return [name.value for name in self.names if name.value]

    def read(self) -> dict[str, list[Any]]:
        if len(set(self.swept)) < len(self.swept):
            raise BadInput("Sweep two different things, or set one against Nothing.")
        return {name: read_values(values.value) for name, values in zip(self.swept, self.values, strict=False)}
