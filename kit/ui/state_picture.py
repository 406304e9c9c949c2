"""Draws any game's view: what is on the table, and a row for each player."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from kit.core import Roll, Ruling, State
from kit.core.html import Html, h
from kit.core.pieces import card, card_name, die, tray
from kit.core.words import spaced
from kit.table import Entry

MOST_DRAWN = 60


def _label(name: object) -> str:
    return spaced(str(name)).replace("_", " ").capitalize()


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, Collection) and not len(value))


class Picture:
    """`rolls` are those that the reader has seen lately: a value that holds one is drawn as its dice or cards."""

    def __init__(self, view: State, rolls: Iterable[Roll]) -> None:
        self._view, rolls = view, list(rolls)
        self._sides = {roll.faces: roll.sides for roll in rolls if roll.shown}
        self._cards = {name for roll in rolls for name in roll.cards or ()}

    def _is_card(self, value: object) -> bool:
        return str(value) in self._cards or (isinstance(value, str) and card_name(value) != value)

    def value(self, value: Any) -> object:
        if isinstance(value, Struct | Mapping) or hasattr(value, "_asdict"):
            named = (
                asdict(value) if isinstance(value, Struct) else value if isinstance(value, Mapping) else value._asdict()
            )
            return h("span.gp-facts", (self.fact(name, each) for name, each in named.items()))
        if isinstance(value, str) and value in self._view.keys:
            return h("b", self._view.name(value))
        if isinstance(value, str) or not isinstance(value, Collection):
            if isinstance(value, str) and self._is_card(value):
                return card(value)
            return h("b", f"{value:,}" if type(value) is int else Ruling.show(value))
        some = list(value)[:MOST_DRAWN]
        if all(type(each) is int for each in some) and (sides := self._sides.get(tuple(sorted(value)))):
            return h("span.pk-dice.gp-dice", (die(face, sides) for face in some))
        drawn = (
            card(it) if self._is_card(it) else h("span.gp-item", "?" if it is None else self.value(it)) for it in some
        )
        return h("span.gp-items", drawn, len(value) > MOST_DRAWN and f"and {len(value) - MOST_DRAWN:,} more")

    def fact(self, name: object, value: Any) -> Html | None:
        label = self._view.name(str(name)) if name in self._view.keys else _label(name)
        return None if _is_blank(value) else h("span.gp-fact", h("span.gp-name", label), " ", self.value(value))

    def whole(self, waiting: Collection[str], winners: Collection[str]) -> Html:
        view = self._view
        fields = (
            {name: value for name, value in asdict(view).items() if name != "seats"} if isinstance(view, Struct) else {}
        )
        by_seat = {name: it for name, it in fields.items() if isinstance(it, Mapping) and it.keys() <= {*view.keys}}
        # Whose turn it is shows on their row.
        shared = [self.fact(name, it) for name, it in fields.items() if name not in by_seat and (it,) != tuple(waiting)]
        rows = (
            h(
                "div.gp-player",
                h("span.gp-who", h("b", seat.name), seat.gm and h("span.pk-badge", "GM")),
                seat.key in winners and h("span.pk-badge.pk-good", "Wins"),
                seat.key in waiting and h("span.pk-badge.pk-warn", "To play"),
                h("span.gp-facts", (self.fact(name, each.get(seat.key)) for name, each in by_seat.items())),
                cls=seat.key in waiting and "gp-waited",
            )
            for seat in view.seats
        )
        return h("div.gp-picture", any(shared) and h("div.pk-felt.gp-table", shared), rows)


def last_move(entry: Entry) -> Html:
    """Its dice or cards, beside what the log says of it."""
    rolled = [(face, roll.sides) for roll in entry.dice for face in roll.shown]
    dice = [die(face, sides, key=f"{entry.number} {at}") for at, (face, sides) in enumerate(rolled)]
    pieces = [*dice, *(card(name) for roll in entry.dice for name in roll.cards or ())]
    return tray(pieces, h("b", entry.text)) if pieces else h("p.gp-said", entry.text)
