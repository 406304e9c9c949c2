"""Camp and town."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kit.core import MOST_NAME, counted, plain_text, signed
from kit.core.dice import NoDice
from kit.core.html import Html, h
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules.camp import rations
from kit.games.quiver.rules.sheet import FATIGUE, Character
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import scenes
from kit.games.quiver.widgets.base import QuiverPanel, buttons, wound_rolled, wound_to_settle
from kit.table import Seat
from kit.ui import Panel

_NIGHTS = {
    "Eat and sleep": m.Rest(),
    "Eat two Rations and sleep": m.Rest(2),
    "Sleep hungry": m.Rest(0),
    "Eat, but stay awake": m.Rest(1, False),
    "Neither eat nor sleep": m.Rest(0, False),
}


class QuiverCamp(QuiverPanel):
    """A night in camp, or a stay in town.

    >>> camp = QuiverCamp()
    >>> camp.value = "The old mill"

    `table` is a table or a seat. Without one it makes a practice table under the rules in `game`. `bare=True` keeps
    the camp and leaves out the town. `value` is the name of the place.
    """

    title = "Camp"

    @staticmethod
    def is_needed(view: State, seat: str | None) -> bool:
        return view.camp is not None

    @staticmethod
    def cue_for(seat: Seat) -> str:
        view: State = seat.view
        if view.camp is None or view.fight or seat.key not in seat.table.waiting:
            return ""
        resting = seat.key in view.able and seat.key not in view.camp.rested
        return QuiverPanel.cue_for(seat) or ("Eat and sleep" if resting else "Break camp")

    def idle_status(self, view: State) -> str:
        return "On the road. The GM says when the party camps."

    def next_seat(self) -> str | None:
        return Panel.next_seat(self)

    def read_value(self) -> str:
        return str(self.control("Where").value)

    def write_value(self, value: Any) -> None:
        self.control("Where").value = plain_text(value, "A place", MOST_NAME, blank=True)

    def draw(self, view: State) -> Iterator[Any]:
        fire = scenes.camp_or_road(view, partial(self._tap_for, view), self.key)
        yield self.split(self.column(self._controls(view)), self.board("fire", fire))

    def _controls(self, view: State) -> Iterator[Any]:
        character, camp, key = self.character, view.camp, self.key
        yield (wound := wound_to_settle(self, view))
        yield wound_rolled(self)
        place = self.text("Where", hint="A place of power recharges its relics")
        if self.is_gm and not camp:
            yield self.form_row(place, self.move_button("Make camp", m.MakeCamp, place, tone="primary", by_gm=True))
        if camp and character:
            awake = not wound and not view.fight and key in view.able
            if key not in camp.activities:
                # Asked for during a wound or a fight too, so that what was typed outlasts it.
                day = self.part("day", partial(self._day, view, character), about=key)
                yield awake and self.column(day)
            if awake and key not in camp.rested:
                yield self.board("night", self._night(view, character))
        yield self.board("GM", self.is_gm and self._gm_buttons(view))
        if self.is_gm and not self.bare:
            yield self.fold("GM: a long stay in town", self._town)

    def _day(self, view: State, character: Character) -> Iterator[Any]:
        move, cooks = self.taps.move, character.carrying("cooking")
        mending = [move(f"Mend the Armor of {view.called(key)}", m.Mend(key), dim=False) for key in view.living]
        chores = buttons(
            move("Keep watch", m.KeepWatch()),
            mending if any(mending) else move("Mend Armor", m.Mend()),
            move("Brew potions", m.Brew()),
            move("Play music", m.PlayMusic()),
            None if cooks else move("Cook", m.Cook()),
            cls="qv-threes",
        )
        yield self.board("chores", h("h3", f"{character.name} may do one thing"), chores)
        if cooks:
            source, amount = self.text("In the pot", hint="A hare"), self.number("Rations", 2)
            yield self.move_form("Cook", lambda: m.Cook(amount.value, source.value), source, amount, cls="qv-line")
        findings = self.text("What the scout finds", hint="Or say it aloud")
        yield self.move_form("Scout ahead", m.Scout, findings, cls="qv-line")

    def _night(self, view: State, character: Character) -> list[Html | None]:
        offers: list[Html | None] = []
        before = len(character.suffering(FATIGUE))
        for label, rest in _NIGHTS.items():
            if self.check(rest) is None:
                after = self.game.play(view, self.key, rest, NoDice()).state.characters[self.key]
                change = len(after.suffering(FATIGUE)) - before
                said = f"{label}: {signed(change)} Fatigue" if change else label
                offers.append(self.taps.move(said, rest, "" if offers else "primary"))
        food = f"{counted(rations(character), 'Ration')}, {before} Fatigue. Others can give a Ration from their sheet."
        return [h("h3", f"The night of {character.name}"), h("p.pk-muted", food), buttons(offers, cls="qv-pairs")]

    def _gm_buttons(self, view: State) -> Html | None:
        move, offers = self.taps.move, []
        if view.camp:
            late = sum(key not in view.camp.rested for key in view.able)
            label = f"Break camp early: Fatigue for {late}" if late else "Break camp"
            offers.append(move(label, m.BreakCamp(), "quiet" if late else "primary", by_gm=True))
        offers += [
            move(f"{view.called(key)} does not reach town, and dies", m.Perish(key), "danger", by_gm=True, dim=False)
            for key in view.living
            if not self.bare
        ]
        return buttons(offers)

    def _town(self) -> Iterator[Any]:
        yield self.board("town", h("p", "It heals everything but a lost limb and death."))
        yield self.form(m.Town, "Recover in town", tone="primary", by_gm=True)

    def _tap_for(self, view: State, key: str) -> str | None:
        if view.camp and self.screen.shared and key in self.screen.held:
            return self.taps.tap(view.called(key), self.turn_to(key))
        return None
