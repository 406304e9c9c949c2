"""Camp and town."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from kit.core import MOST_NAME, Odds, counted, plain_text, signed
from kit.core.dice import NoDice
from kit.core.html import Html, h
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules.camp import rations
from kit.games.quiver.rules.sheet import FATIGUE, Character
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import field
from kit.games.quiver.widgets.base import Owed, QuiverPanel, Watch, buttons
from kit.table import Seat
from kit.ui import Actions, Board, Column, Fold, Form, Number, Panel, Split, Text, Toggle, reset, show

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

    def build(self) -> Iterable[Any]:
        self._moment = Watch()
        self.owed, self.fire = Owed(self), Actions(self)
        self.place = Text("Where", hint="A place of power recharges its relics")
        self.make = self.move_button(
            "Make camp", lambda: m.MakeCamp(self.place.value), self.place, tone="primary", by_gm=True
        )
        self.chores, self.night, self.hosting = Actions(self), Actions(self), Actions(self)
        self.source, self.amount = Text("In the pot", hint="A hare"), Number("Rations", 2)
        self.cook = self.move_button(
            "Cook", lambda: m.Cook(self.amount.value, self.source.value), self.source, self.amount
        )
        self.findings = Text("What the scout finds", hint="Or say it aloud")
        self.scout = self.move_button("Scout ahead", lambda: m.Scout(self.findings.value), self.findings)
        self.town = Fold("GM: a long stay in town", self._build_town)
        self.inputs(self.place)
        self._making = Form(self.place, self.make)
        self._cooking = Form(self.source, self.amount, self.cook, cls="qv-line")
        self._day = Column(self.chores, self._cooking, Form(self.findings, self.scout, cls="qv-line"))
        controls = Column(self.owed, self._making, self._day, self.night, self.hosting, self.town)
        return [Split(controls, self.fire)]

    def _build_town(self) -> Any:
        place, mend = Text("The town"), Toggle("A smith mends Armor")
        stay = self.move_form(
            "Recover in town", lambda: m.Town(place.value, mend.value), place, mend, tone="primary", by_gm=True
        )
        return Column(Board(h("p", "It heals everything but a lost limb and death.")), stay)

    def idle_status(self, view: State) -> str:
        return "On the road. The GM says when the party camps."

    def next_seat(self) -> str | None:
        return Panel.next_seat(self)

    def read_chances(self) -> Odds[Any, Any] | None:
        return self.owed.chances

    def read_value(self) -> str:
        return str(self.place.value)

    def write_value(self, value: Any) -> None:
        self.place.value = plain_text(value, "A place", MOST_NAME, blank=True)

    def moved(self) -> None:
        camp = self.seat.view.camp
        if self._moment.changed(self.key, camp and self.key in camp.activities):
            reset(self._day)

    def draw(self, view: State) -> None:
        character, camp, key = self.character, view.camp, self.key
        awake = not self.owed.draw(view) and camp and not view.fight and key in view.able
        for board in (self.chores, self.night, self.hosting, self.fire):
            board.begin()
        if show(self._making, self.is_gm and not camp):
            self.make.offer()
        if show(self._day, awake and camp and key not in camp.activities) and character:
            self._draw_chores(view, character)
        if show(self.night, awake and camp and key not in camp.rested) and character:
            self._draw_night(view, character)
        show(self.town, self.is_gm and not self.bare)
        self.hosting.draw(self.is_gm and self._hosting(view))
        self.fire.draw(field.fire(view, partial(self._turn_to, view), key))

    def _draw_chores(self, view: State, character: Character) -> None:
        move = self.chores.move
        mending = [move(f"Mend the Armor of {view.called(key)}", m.Mend(key), dim=False) for key in view.living]
        cooks = show(self._cooking, character.carrying("cooking"))
        self.chores.draw(
            h("h3", f"{character.name} may do one thing"),
            buttons(
                move("Keep watch", m.KeepWatch()),
                mending if any(mending) else move("Mend Armor", m.Mend()),
                move("Brew potions", m.Brew()),
                move("Play music", m.PlayMusic()),
                None if cooks else move("Cook", m.Cook()),
                cls="qv-threes",
            ),
        )

    def _draw_night(self, view: State, character: Character) -> None:
        offers: list[Html | None] = []
        before = len(character.suffering(FATIGUE))
        for label, rest in _NIGHTS.items():
            if self.check(rest) is None:
                after = self.game.play(view, self.key, rest, NoDice()).state.characters[self.key]
                change = len(after.suffering(FATIGUE)) - before
                said = f"{label}: {signed(change)} Fatigue" if change else label
                offers.append(self.night.move(said, rest, "" if offers else "primary"))
        food = f"{counted(rations(character), 'Ration')}, {before} Fatigue. Others can give a Ration from their sheet."
        self.night.draw(
            h("h3", f"The night of {character.name}"), h("p.pk-muted", food), buttons(offers, cls="qv-pairs")
        )

    def _hosting(self, view: State) -> Html | None:
        move, offers = partial(self.drawn_move, self.hosting), []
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

    def _turn_to(self, view: State, key: str) -> str | None:
        if view.camp and self.screen.shared and key in self.screen.held:
            return self.fire.tap(view.called(key), partial(setattr, self, "playing", key))
        return None
