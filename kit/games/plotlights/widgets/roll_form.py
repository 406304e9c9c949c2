"""The form for the roll in view: its kind, target, modifier, edge and cards."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from kit.core import BadInput, listed
from kit.games.plotlights.chances import for_best_bonus
from kit.games.plotlights.rules.moves import Call, Roll
from kit.games.plotlights.rules.state import State, Terms
from kit.games.plotlights.rules.turns import FIRST_TARGET, NO_TARGET, terms_for
from kit.games.plotlights.rules.words import plus
from kit.games.plotlights.widgets import advice
from kit.ui import Panel, Text

ROLLS = (("Attack", "attack"), ("Save", "save"), ("Check", "check"), ("Confirm a critical", "confirm"))
_EDGES = (("One d20", "none"), ("Advantage", "advantage"), ("Disadvantage", "disadvantage"))
_OPEN_TARGETS = (("A target", "known"), ("No target", NO_TARGET))
_ANY_TARGETS = (*_OPEN_TARGETS, ("A secret", "secret"))


def secret_field(panel: Panel, label: str, hint: str = "", about: object = None) -> Text:
    """A field for a secret target, which no reload brings back."""
    field = panel.text(label, hint=hint, about=about, cls="pk-keypad pk-number")
    field.forgotten_at_reload = True
    return field


def as_target(typed: str) -> int | str:
    """Anything but a number is left for the rules to refuse."""
    return int(typed) if re.fullmatch(r"[+-]?\d{1,15}", typed) else typed


class SetAside:
    """What was entered for rolls that are out of view, such as an attack that a save has interrupted."""

    def __init__(self) -> None:
        self._entries: dict[int, dict[Any, Any]] = {}

    def put(self, number: int, fields: Iterable[Any]) -> None:
        self._entries.setdefault(number, {}).update({field: field.as_kept() for field in fields if field.entered})

    def take(self, number: int) -> dict[Any, Any]:
        return self._entries.pop(number, {})

    def drop(self, number: int, fields: Iterable[Any]) -> None:
        for field in fields:
            self._entries.get(number, {}).pop(field, None)

    def drop_closed_rolls(self, view: State) -> None:
        self._entries = {roll.number: self._entries.get(roll.number, {}) for roll in view.rolls.values()}


class RollForm:
    """The fields for the roll of `roller`. Each drawing makes one, and gives it the form that it drew `before`.

    A field follows the table until the user changes it. Their entry then lasts until that roll is made.
    """

    def __init__(self, panel: Panel, view: State, roller: str, before: "RollForm | None") -> None:
        self._panel, self._view, self.roller = panel, view, roller
        self.number = view.rolls[roller].number
        self.called = view.rolls[roller].terms
        self.is_mine = roller == panel.playing
        self.is_shown = panel.game.d20 == "kit" and panel.playing in (roller, view.gm)
        self._alike = self._called_alike(view)

        self._set_aside: SetAside = before._set_aside if before else SetAside()
        if before and before.number != self.number:
            before._leave(view)
        self._earlier_entries = self._set_aside.take(self.number)
        self._ask_for_terms()
        self._ask_for_cards(before)

    # The fields.

    def _field(self, ask: Any, *args: Any, **options: Any) -> Any:
        """One of the panel's fields, which belongs to this roll and holds whatever was set aside for it."""
        field = ask(*args, about=self.number, **options)
        if field in self._earlier_entries:
            field.restore(self._earlier_entries[field])
        return field

    def _ask_for_terms(self) -> None:
        panel = self._panel
        self.kind = self._field(panel.select, "Roll", ROLLS, self.called.roll)
        self._usual = usual = terms_for(self._view, self.roller, Call(roll=self.kind.value))
        known = usual.public.target
        against = "secret" if usual.secret else NO_TARGET if known is None else "known"
        targets = _ANY_TARGETS if usual.secret or panel.is_gm else _OPEN_TARGETS
        self.against = self._field(panel.select, "Against", targets, against)
        self.target = self._field(panel.number, "AC or DC", FIRST_TARGET if known is None else known)
        self.secret = self._field(secret_field, panel, "Secret target", "Set" if usual.secret else "")
        self.modifier = self._field(panel.number, "Modifier", usual.modifier)
        self.edge = self._field(panel.select, "Dice", _EDGES, usual.edge)
        others = listed(map(self._view.name, self._alike))
        self.together = self._field(panel.toggle, f"Same target for {others}", True, key="together")
        self._shared_fields = (self.kind, self.against, self.target, self.secret)
        self._term_fields = (*self._shared_fields, self.modifier, self.edge)

    def _ask_for_cards(self, before: "RollForm | None") -> None:
        allowed = list(self._panel.game.spendable(self._view, self.roller, self.kind.value)) or [0]
        # Typing a number brings no new suggestion, or the choice would jump at each digit.
        self._suggested_for: object = self.number, self.called, self.kind.value, allowed
        self._suggested: int = (
            before._suggested if before and before._suggested_for == self._suggested_for else self._suggest(allowed)
        )
        counts = [(self._count_label(count), count) for count in allowed]
        self.cards = self._field(self._panel.choice, "Cards to use", counts, self._suggested, cls="pl-counts")

    def _suggest(self, allowed: list[int]) -> int:
        # Choosing by the odds would give them away at a table that hides them.
        if self._panel.game.show_odds:
            with suppress(BadInput):
                return advice.thrifty(self._panel.game, self._view, self.roller, self.terms())
        return for_best_bonus(self._panel.game, allowed)

    def _count_label(self, count: int) -> str:
        game = self._panel.game
        return f"{count} for {plus(game.bonus(count))}" if count and not game.wasted(count) else str(count or "None")

    # What they say.

    @property
    def is_edited(self) -> bool:
        """Whether it holds terms that the table has not been told."""
        return any(field.entered for field in self._term_fields)

    @property
    def is_plain(self) -> bool:
        """Whether the fields outside the fold tell all of the terms."""
        return (self.against.value, self.edge.value) == ("known", "none")

    @property
    def typed_secret(self) -> str:
        """A secret target that the GM has typed and not yet set."""
        return str(self.secret.value).strip() if self.against.value == "secret" and self._panel.is_gm else ""

    def terms(self) -> Terms:
        """The terms on screen, or `BadInput`."""
        terms = terms_for(self._view, self.roller, self._call())
        return terms.public if self._panel.screen.shared else terms

    def roll(self) -> Roll:
        if self.typed_secret:
            raise BadInput("Set the secret target first.")
        return Roll(self.cards.value, self.kind.value, self._target(), self.modifier.value, self.edge.value)

    def _call(self, *others: str) -> Call:
        secret = bool(self.typed_secret)
        return Call(self.roller, self.kind.value, self._target(), self.modifier.value, others, self.edge.value, secret)

    def _target(self) -> int | str | None:
        """As a move takes it, where None keeps the secret target that is set already."""
        if self.against.value == "known":
            return int(self.target.value)
        if self.against.value == NO_TARGET:
            return NO_TARGET
        if self.typed_secret:
            return as_target(self.typed_secret)
        if not self._usual.secret:
            raise BadInput("Type the secret target.")
        return None

    def _differs_from_call(self) -> bool:
        try:
            return bool(self.typed_secret) or self.terms() != self.called
        except BadInput:
            return True

    # What is on screen. The panel puts its Roll after `main_fields`, since the rest is rarely needed.

    def main_fields(self) -> Any:
        panel, against = self._panel, self.against.value
        target = self.target if against == "known" else against == "secret" and panel.is_gm and self.secret
        terms = panel.row(self.kind, target, self.modifier, cls="pl-terms")
        return panel.column(terms, self.is_mine and len(self.cards.options) > 1 and self.cards)

    def tell_the_table(self, *, may_lead: bool) -> Iterator[Any]:
        """The button that corrects the call. It can be the page's main button only if it `may_lead`."""
        secret, others = self.typed_secret, self._sharing(self._alike)
        if self._differs_from_call():
            yield self._panel.move_button(
                "Set the secret target" if secret else "Tell the table",
                partial(self._call, *others),
                tone="primary" if may_lead and (secret or not self.is_mine) else "",
                dim=False,
                key="tell",
                by_gm=bool(others or secret),
                then=partial(self._told, others),
            )
        if self._alike:
            yield self.together

    def more_options(self) -> Any:
        if self._panel.bare and self.is_plain:
            return None
        fields = partial(self._panel.row, self.edge, self.against, cls="pl-more")
        return self._panel.fold("Advantage and target options", fields)

    # Several players who face the same save or check share its kind and target.

    def _called_alike(self, view: State) -> dict[str, int]:
        """The others who face this roll, with their own rolls' numbers. Only the GM speaks for them."""
        faced = {
            key: (roll.terms.roll, roll.terms.target, roll.terms.secret)
            for key, roll in view.rolls.items()
            if not roll.on_turn
        }
        own = faced.pop(self.roller, None)
        return {key: view.rolls[key].number for key in faced if faced[key] == own and self._panel.is_gm}

    def _sharing(self, alike: dict[str, int]) -> dict[str, int]:
        return alike if self.together.value else {}

    def _leave(self, view: State) -> None:
        """Sets its entries aside, because `view` has brought another roll on screen."""
        self._set_aside.put(self.number, (*self._term_fields, self.together, self.cards))
        is_open = self.roller in view.rolls and view.rolls[self.roller].number == self.number
        for number in self._sharing(self._called_alike(view) if is_open else self._alike).values():
            self._set_aside.put(number, self._shared_fields)
        self._set_aside.drop_closed_rolls(view)

    def _told(self, others: dict[str, int]) -> None:
        """The table now has these terms, so the fields can follow it again."""
        for number in others.values():
            self._set_aside.drop(number, self._shared_fields)
        self._panel.clear(*self._term_fields)
