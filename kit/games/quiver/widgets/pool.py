"""The dice pool builder."""

from collections.abc import Iterable, Mapping
from typing import Any

from kit.core import BadInput, one_of, whole_number
from kit.core.checks import known_keywords
from kit.core.html import Html, h
from kit.core.pieces import die, tray
from kit.games.quiver.chances.rolls import yes_or_no
from kit.games.quiver.examples import GUEST
from kit.games.quiver.rules.moves import Shift
from kit.games.quiver.rules.pool_size import MOST_BANES, SLOTS
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import drawing
from kit.games.quiver.widgets.base import Owed, QuiverPanel, Watch, buttons
from kit.games.quiver.widgets.pool_form import LastRoll, PoolForm
from kit.ui import Actions, Board, Choice, Column, Split, show

KINDS = ("Action", "Reaction", "Spell", "Maneuver", "Initiative")
_SWITCHES = ("unwounded", "room", "equipment", "assistance")


class DicePoolBuilder(QuiverPanel):
    """Builds, rolls and pushes a pool: from the sheet of the seat in play, or with no sheet from toggles alone.

    `value` is a dict of `kind`, `unwounded`, `room`, `background`, `equipment`, `assistance`, `conditions` and `banes`.
    Writing some of them leaves the rest.
    """

    title = "Dice pool"

    def build(self) -> Iterable[Any]:
        self._seat = Watch()
        self.kind = Choice("", KINDS[:2])
        self.form, self.last, self.owed = PoolForm(self), LastRoll(self), Owed(self)
        self.pack, self.others = Actions(self), Board()
        self.form.roller.add_class("pk-at-hand")
        self.inputs(self.kind)
        self._building = Column(self.kind, self.form)
        return [Split(self._building, Column(self.last, self.owed, self.pack, self.others))]

    @property
    def dice(self) -> int:
        """The size of the pool as it stands. 0 is the zero pool."""
        return self.form.pool.dice

    def next_seat(self) -> str | None:
        if self.practice and not self._arrived:
            self._arrived = True
            return GUEST
        return super().next_seat()

    def idle_status(self, view: State) -> str:
        return f"{self.kind.value} roll for {view.called(self.key)}" if self._rolls(view) else "Anyone may roll"

    def _rolls(self, view: State) -> bool:
        return self.key in view.keys and (self.key in view.able or self.key not in view.characters)

    def read_value(self) -> dict[str, Any]:
        form = self.form
        return {
            "kind": self.kind.value,
            **{name: getattr(form, name).value for name in (*_SWITCHES, "conditions", "banes")},
            "background": form.past.value or form.present.value,
        }

    def write_value(self, value: Any) -> None:
        if not isinstance(value, Mapping):
            raise BadInput('The value of a DicePoolBuilder is a dict, such as {"kind": "Reaction", "banes": 1}.')
        known_keywords(value, self.read_value(), "The value of a DicePoolBuilder", "key")
        wanted, form = self.read_value() | dict(value), self.form
        kind = one_of(str(wanted["kind"]).capitalize(), "The kind of roll", KINDS)
        banes = whole_number(wanted["banes"], "Banes", 0, MOST_BANES)
        conditions = whole_number(wanted["conditions"], "Conditions", 0, SLOTS)
        switches = {name: yes_or_no(wanted[name], name) for name in (*_SWITCHES, "background")}
        if switches.pop("background") != (form.past.value or form.present.value):
            form.past.value, form.present.value = wanted["background"], False
        for name, on in switches.items():
            getattr(form, name).value = on
        self.kind.offer(self.kind.options, kind)
        form.conditions.value = conditions
        form.set_banes(banes)

    def moved(self) -> None:
        if self._seat.changed(self.key):
            self.form.clear()

    def draw(self, view: State) -> None:
        character, fight, key = self.character, view.fight, self.key
        owing = self.owed.draw()
        pushing = self.last.draw(view)
        if show(self._building, self._rolls(view)):
            offered = {
                "Spell": character and character.carrying("grimoire"),
                "Maneuver": fight and key in fight.ready and fight.phase == "players",
                "Initiative": fight and key in fight.rolling,
            }
            self.kind.offer(kind for kind in KINDS if offered.get(kind, True))
            self.form.draw(view, self.kind.value, pushing)
        self.pack.begin()
        if character:
            books = character.carrying("grimoire") if self.kind.value == "Spell" and not owing else []
            reach = [self.pack.move(f"Take {it.name} in hand", Shift(it.id, "hands"), dim=False) for it in books]
            state = character.status != "up" and h("p.pk-note.pk-bad", f"{character.name} is {character.status}.")
            self.pack.draw(
                state, buttons(reach if all(it.place != "hands" for it in books) else []), drawing.slots(character)
            )
        else:
            hint = "With no character, you set the toggles. Make one on the sheet, and pools fill in by themselves."
            self.pack.draw(key in view.keys and h("p.pk-muted", hint))
        self.others.draw(self._others(view))

    def _others(self, view: State) -> Html | None:
        winning = self.game.winning_faces()
        rolls = [
            tray(
                [die(face, tone="good" if face in winning else "") for face in roll.faces],
                h("strong", f"{view.called(key)}: {'success' if roll.success else 'failure'}"),
                h("span.pk-muted", roll.intent or roll.kind.capitalize()),
            )
            for key, roll in view.rolls.items()
            if key != self.key
        ]
        if rolls and not self._rolls(view):
            return h("div.qv-party", rolls)
        return None if self.key in view.keys else h("p.pk-muted", "Each seat's latest roll will show here.")
