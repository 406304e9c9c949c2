"""The form for the roll in view: its kind, target, modifier, edge and cards."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from kit.core import BadInput, listed
from kit.games.plotlights.rules.moves import Call, Roll
from kit.games.plotlights.rules.state import State, Terms
from kit.games.plotlights.rules.turns import FIRST_TARGET, NO_TARGET, terms_for
from kit.games.plotlights.rules.words import plus
from kit.games.plotlights.widgets import advice
from kit.ui import Choice, Column, Fold, MoveButton, Number, Panel, Row, Select, Text, Toggle, reset, show
from kit.ui.moves import MoveAction

ROLLS = (("Attack", "attack"), ("Save", "save"), ("Check", "check"), ("Confirm a critical", "confirm"))
_EDGES = (("One d20", "none"), ("Advantage", "advantage"), ("Disadvantage", "disadvantage"))
_AGAINST = (("A target", "known"), ("No target", NO_TARGET), ("A secret", "secret"))


def secret_field(label: str) -> Text:
    """Unlike an open target's, it is blank again once it is set, and no reload brings it back."""
    field = Text(label)
    field.forgotten_at_reload = True
    field.add_class("pk-keypad").add_class("pk-number")
    return field


def as_target(typed: str) -> int | str:
    """Anything but a number is left for the rules to refuse."""
    return int(typed) if re.fullmatch(r"[+-]?\d{1,15}", typed) else typed


class RollForm(Column):
    """What is entered belongs to one roll, and lasts until that is made. The other fields follow the table.

    `tell`, `together` and the fold `more` are rarely needed, so the panel places them after its Roll.
    """

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.roller: str | None = None
        self._number: int | None = None
        self._party: dict[str, int] = {}
        self._aside: dict[int, dict[Any, Any]] = {}
        self._loaded: tuple[Terms, str] | None = None
        self._offered: object = None
        self._has_secret = False
        self.roll_kind, self.target, self.modifier = Select("Roll", ROLLS), Number("AC or DC"), Number("Modifier")
        self.together, self.cards = Toggle("Same target for the others", True), Choice("Cards to use")
        self.tell = MoveButton(panel, "Tell the table", self._call)
        self.against, self.edge = Select("Against", _AGAINST), Select("Dice", _EDGES)
        self.secret = secret_field("Secret target")
        self._shared = (self.roll_kind, self.against, self.target, self.secret)
        self._fields = (*self._shared, self.modifier, self.edge)
        panel.inputs(*self._fields, self.together, self.cards)
        self.more = Fold("Advantage and target options", Row(self.edge, self.against, cls="pl-more"))
        self.cards.add_class("pl-counts")
        super().__init__(Row(self.roll_kind, self.target, self.secret, self.modifier, cls="pl-terms"), self.cards)

    @property
    def is_edited(self) -> bool:
        """Whether it holds terms that the table has not been told."""
        return any(field.entered for field in self._fields)

    @property
    def is_plain(self) -> bool:
        """Whether the fields outside the fold tell all of the terms."""
        return (self.against.value, self.edge.value) == ("known", "none")

    @property
    def has_secret_to_set(self) -> bool:
        return bool(self._typed_secret)

    @property
    def _typed_secret(self) -> str:
        return str(self.secret.value).strip() if self.against.value == "secret" and self._panel.is_gm else ""

    def roll(self) -> Roll:
        call = self._call()
        if call.secret:
            raise BadInput("Set the secret target first.")
        return Roll(self.cards.value or 0, call.roll, call.target, call.modifier, call.edge)

    def terms(self, view: State, roller: str) -> Terms:
        """The terms on screen, or `BadInput`."""
        terms = terms_for(view, roller, self._call())
        return terms.public if self._panel.screen.shared else terms

    def draw(self, view: State, roller: str | None) -> None:
        panel, mine = self._panel, roller is not None and roller == self._panel.playing
        entries = self._turn_to(view, roller)
        in_view = show(self, panel.game.d20 == "kit" and (mine or (roller and panel.playing == view.gm)))
        if roller is None:
            for part in (self.more, self.together, self.tell):
                show(part, False)
            self.cards.offer([0])
            return
        for field, value in entries.items():
            if field not in (self.cards, self.against):
                field.enter(value)
        self._follow(view, roller)
        if entries.get(self.against) in dict(self.against.options).values():
            self.against.enter(entries[self.against])
        against = self.against.value
        show(self.target, against == "known")
        show(self.secret, against == "secret" and panel.is_gm)
        show(self.more, in_view and not (panel.bare and self.is_plain))
        allowed = list(panel.game.spendable(view, roller, self.roll_kind.value)) or [0]
        self.cards.offer((self._count_label(count), count) for count in allowed)
        if entries.get(self.cards) in allowed:
            self.cards.enter(entries[self.cards])
        if self._offered != (offered := (self._loaded, allowed)):
            self._offered = offered
            self.cards.prefill(self._suggested(view, roller, allowed))
        show(self.cards, mine and len(allowed) > 1)
        if show(self.together, in_view and self._party):
            self.together.description = f"Same target for {listed(map(view.name, self._party))}"
        others = self._party if self.together.value else {}
        by_gm = bool(others or self._typed_secret)
        self.tell.action = MoveAction(panel, partial(self._call, *others), by_gm, then=partial(self._told, others))
        self.tell.description = "Set the secret target" if self._typed_secret else "Tell the table"
        try:
            changed = self.terms(view, roller) != view.rolls[roller].terms
        except BadInput:
            changed = True
        show(self.tell, in_view and (changed or self._typed_secret))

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
                self._aside[other] = self._aside.get(other, {}) | _entries(self._shared)
        self._aside = {roll.number: self._aside.get(roll.number, {}) for roll in view.rolls.values()}
        self.roller, self._number, self._loaded = roller, number, None
        self._party, self._offered = self._called_alike(view, roller) if roller else {}, None
        reset(self, self.more, self.together, self.secret)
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
            and (roll.terms.roll, roll.terms.target, roll.terms.secret)
            == (own.terms.roll, own.terms.target, own.terms.secret)
        }

    def _follow(self, view: State, roller: str) -> None:
        """Fills the untouched fields afresh for each correction, and each kind of roll."""
        called = view.rolls[roller].terms
        if self._loaded is None or self._loaded[0] != called:
            self.roll_kind.prefill(called.roll)
        usual = terms_for(view, roller, Call(roll=self.roll_kind.value))
        self._has_secret = usual.secret
        self.against.offer(_AGAINST if usual.secret or self._panel.is_gm else _AGAINST[:-1])
        self.secret.placeholder = "Set" if usual.secret else ""
        if self._loaded != (loaded := (called, self.roll_kind.value)):
            self._loaded, known = loaded, usual.public.target
            self.against.prefill("secret" if usual.secret else NO_TARGET if known is None else "known")
            self.target.prefill(FIRST_TARGET if known is None else known)
            self.modifier.prefill(usual.modifier)
            self.edge.prefill(usual.edge)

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
        target: int | str | None = NO_TARGET
        if typed := self._typed_secret:
            target = as_target(typed)
        elif self.against.value == "known":
            target = self.target.value
        elif self.against.value == "secret":
            if not self._has_secret:
                raise BadInput("Type the secret target.")
            target = None
        edge = self.edge.value
        return Call(self.roller, self.roll_kind.value, target, self.modifier.value, others, edge, bool(typed))

    def _told(self, others: dict[str, int]) -> None:
        for field in self._fields:
            field.entered = False
        self.secret.reset()
        for number in others.values():
            for field in self._shared:
                self._aside.get(number, {}).pop(field, None)


def _entries(controls: Iterable[Any]) -> dict[Any, Any]:
    return {control: control.value for control in controls if control.entered}
