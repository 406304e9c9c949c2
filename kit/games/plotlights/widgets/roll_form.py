"""The form for the roll in view: its kind, target, modifier and cards."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from kit.core import BadInput, listed
from kit.games.plotlights.rules.moves import Call, Roll
from kit.games.plotlights.rules.state import State, Terms
from kit.games.plotlights.rules.turns import terms_for
from kit.games.plotlights.rules.words import plus
from kit.games.plotlights.widgets import advice
from kit.ui import Choice, Column, MoveButton, Number, Panel, Row, Toggle, reset, show
from kit.ui.moves import Wiring

_ROLLS = (("Attack", "attack"), ("Save", "save"), ("Check", "check"), ("Confirm a critical", "confirm"))


class RollForm(Column):
    """What is entered belongs to one roll, and lasts until that is made. The other fields follow the table."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.roller: str | None = None
        self._number: int | None = None
        self._party: dict[str, int] = {}
        self._aside: dict[int, dict[Any, Any]] = {}
        self._loaded: tuple[Terms, str] | None = None
        self._offered: object = None
        self.roll_kind, self.target, self.modifier = (
            Choice("Roll", _ROLLS),
            Number("Target (AC or DC)"),
            Number("Modifier"),
        )
        self.together, self.cards = Toggle("Same target for the others", True), Choice("Cards to use")
        self.tell = MoveButton(panel, "Tell the table", self._call)
        self._fields = (self.roll_kind, self.target, self.modifier)
        panel.inputs(*self._fields, self.together, self.cards)
        super().__init__(self.roll_kind, Row(self.target, self.modifier, self.together, self.tell), self.cards)

    @property
    def is_edited(self) -> bool:
        """Whether it holds terms that the table has not been told."""
        return any(field.entered for field in self._fields)

    def roll(self) -> Roll:
        return Roll(self.cards.value or 0, self.roll_kind.value, self.target.value, self.modifier.value)

    def terms(self, view: State, roller: str) -> Terms:
        """The terms on screen, or `BadInput`."""
        return terms_for(view, roller, self.roll())

    def draw(self, view: State, roller: str | None) -> None:
        panel, mine = self._panel, roller is not None and roller == self._panel.playing
        entries = self._turn_to(view, roller)
        show(self, mine or (roller and panel.playing == view.gm))
        if roller is None:
            self.cards.offer([0])
            return
        for field, value in entries.items():
            if field is not self.cards:
                field.enter(value)
        self._follow(view, roller)
        allowed = list(panel.game.spendable(view, roller, self.roll_kind.value)) or [0]
        self.cards.offer((self._count_label(count), count) for count in allowed)
        if entries.get(self.cards) in allowed:
            self.cards.enter(entries[self.cards])
        if self._offered != (offered := (self._loaded, allowed)):
            self._offered = offered
            self.cards.prefill(self._suggested(view, roller, allowed))
        show(self.cards, mine and len(allowed) > 1)
        if show(self.together, self._party):
            self.together.description = f"Same target for {listed(map(view.name, self._party))}"
        others = self._party if self.together.value else {}
        self.tell.wiring = Wiring(panel, partial(self._call, *others), bool(others), then=partial(self._told, others))
        called = view.rolls[roller].terms
        show(self.tell, Terms(self.roll_kind.value, self.target.value, self.modifier.value) != called)

    def _turn_to(self, view: State, roller: str | None) -> dict[Any, Any]:
        """Sets aside what was entered for the last roll in view, and returns what was for this one."""
        number = view.rolls[roller].number if roller else None
        if self.roller in view.rolls and view.rolls[self.roller].number == self._number:
            self._party = self._called_alike(view, self.roller)
        if number == self._number:
            return {}
        if self._number is not None:
            self._aside[self._number] = _entries((*self._fields, self.together, self.cards))
            for other in self._party.values() if self.together.value else ():
                self._aside[other] = self._aside.get(other, {}) | _entries((self.roll_kind, self.target))
        self._aside = {roll.number: self._aside.get(roll.number, {}) for roll in view.rolls.values()}
        self.roller, self._number, self._loaded = roller, number, None
        self._party, self._offered = self._called_alike(view, roller) if roller else {}, None
        reset(self)
        return {} if number is None else self._aside[number]

    def _called_alike(self, view: State, roller: str) -> dict[str, int]:
        """The others who face the same save or check, with their rolls' numbers. Only the GM speaks for them."""
        own = view.rolls[roller]
        if own.on_turn or not self._panel.is_gm:
            return {}
        return {
            key: roll.number
            for key, roll in view.rolls.items()
            if key != roller
            and not roll.on_turn
            and (roll.terms.roll, roll.terms.target) == (own.terms.roll, own.terms.target)
        }

    def _follow(self, view: State, roller: str) -> None:
        """Fills the untouched fields afresh for each correction, and each kind of roll."""
        called = view.rolls[roller].terms
        if self._loaded is None or self._loaded[0] != called:
            self.roll_kind.prefill(called.roll)
        if self._loaded != (loaded := (called, self.roll_kind.value)):
            self._loaded = loaded
            usual = terms_for(view, roller, Call(roll=self.roll_kind.value))
            self.target.prefill(usual.target)
            self.modifier.prefill(usual.modifier)

    def _suggested(self, view: State, roller: str, allowed: list[int]) -> int:
        # Choosing by the odds would give them away at a table that hides them.
        if self._panel.game.show_odds:
            with suppress(BadInput):
                return advice.thrifty(self._panel.game, view, roller, self.terms(view, roller))
        return allowed[0]

    def _count_label(self, count: int) -> str:
        game = self._panel.game
        return f"{count} for {plus(game.bonus(count))}" if count and not game.wasted(count) else str(count or "None")

    def _call(self, *others: str) -> Call:
        return Call(self.roller, self.roll_kind.value, self.target.value, self.modifier.value, others)

    def _told(self, others: dict[str, int]) -> None:
        for field in self._fields:
            field.entered = False
        for number in others.values():
            for field in (self.roll_kind, self.target):
                self._aside.get(number, {}).pop(field, None)


def _entries(controls: Iterable[Any]) -> dict[Any, Any]:
    return {control: control.value for control in controls if control.entered}
