"""Who has the device, and so what may be drawn on it.

A screen that several players share has a curtain. While it is down, the screen shows only what anyone may see. A
player lifts it by saying who they are, and is then the `holder`. A player's own phone has no curtain, nor
has a practice table with one person at it.
"""

from collections.abc import Collection
from typing import Any, TypeVar

from msgspec.structs import replace

from kit.core import HOST
from kit.games.janken.examples import is_practice
from kit.games.janken.rules.state import Contest, Sign, State
from kit.games.janken.widgets.cues import asked_of
from kit.ui import Panel
from kit.ui.drafts import Draft

Field = TypeVar("Field", bound=Draft)


class Device:
    def __init__(self, panel: Panel) -> None:
        self._panel, self._screen = panel, panel.screen
        self._lifted_for: str | None = None
        self._is_practice = self._screen.shared and is_practice(panel.table)
        self.hands: dict[str, Sign] = {}
        """Throws made with real hands, and not yet entered."""
        self._number = 0
        """That of the latest challenge of the seat in play, as the screen's owner knows it."""
        self._watched_number = 0
        self._progress: object = None
        self._acting_for: str | None = None
        if self._is_practice and (people := self.people(self._screen.owner.view)):
            panel.playing = self._lifted_for = people[0]

    @property
    def holder(self) -> str | None:
        """The seat whose secrets are on show, if any."""
        playing = self._panel.playing
        return None if playing == HOST or (self._screen.shared and self._lifted_for != playing) else playing

    def lift_curtain(self, key: str) -> None:
        self._panel.playing = key
        self._lifted_for = self._panel.playing
        self._panel.refresh()

    def drop_curtain(self) -> None:
        self._lifted_for = None

    def pass_to(self, key: str) -> None:
        """Drops the curtain, which then calls this seat if it has a move to make."""
        self.drop_curtain()
        self._panel.playing = key

    def show_both_sides(self, contest: Contest) -> None:
        self.watch(True)
        self.pass_to(contest.asked[0] if contest.asked else contest.challenger)

    @property
    def is_watched(self) -> bool:
        """Whether the two sides of a private challenge have asked to see it together."""
        return 0 < self._watched_number == self._number

    def watch(self, on: bool) -> None:
        self._watched_number = self._number if on else 0

    def people(self, view: State) -> list[str]:
        """The players who use this screen."""
        held = set(self._screen.held)
        return [seat.key for seat in view.seats if seat.key in held and not view.is_computer(seat.key)]

    def has_both_sides(self, view: State, contest: Contest) -> bool:
        return self._screen.shared and set(contest.sides) <= set(self.people(view))

    def is_alone(self, view: State) -> bool:
        """Whether the seat in play is practising with nobody to hide from."""
        return self._is_practice and self.people(view) == [self._panel.playing]

    def has_private_news(self, view: State, contest: Contest) -> bool:
        """Whether the holder is looking at throws, a flaw or a result that would be hidden once the curtain fell."""
        is_news = contest.phase == "over" or (
            contest.phase in ("retest", "extra") and self.holder not in contest.accepted
        )
        is_hidden = contest.private and not self.is_watched
        return bool(self.holder) and is_news and is_hidden and self.has_both_sides(view, contest)

    # Following the play.

    def follow(self, view: State, owners_view: State) -> None:
        """Drops the curtain when the seat in play changes, or there is a reveal or a result for both to look at."""
        playing, contest = self._panel.playing, view.latest(self._panel.playing)
        self._number = latest.number if (latest := owners_view.latest(playing)) else 0
        self._acting_for = playing if playing not in self._screen.held and asked_of(view, playing) else None
        before = self._progress
        self._progress = contest and (playing, self._number, contest.tests, contest.phase == "over")
        if self._progress != before:
            self.hands = {}
            if before and contest and self._both_will_look(view, contest):
                self.drop_curtain()
        if self.is_alone(view):
            self._lifted_for = playing
        elif self._lifted_for != playing:
            self.drop_curtain()

    def _both_will_look(self, view: State, contest: Contest) -> bool:
        has_news = contest.tests > 0 or contest.phase == "over"
        return has_news and self.has_both_sides(view, contest) and (not contest.private or self.is_watched)

    def next_seat(self, usual: str | None) -> str | None:
        """The seat to turn to after a move. `usual` is the one that any game would turn to."""
        playing, held, view = self._panel.playing, self._screen.held, self._screen.owner.view
        if playing and playing == self._acting_for:
            return next((key for key in (playing, *held) if asked_of(view, key)), self._screen.home)
        if not self._screen.shared or playing not in held:
            return usual
        contest, people = view.contest(playing), set(self.people(view))
        if contest is None and not self.holder:
            contest = next((each for each in reversed(view.under_way) if people.intersection(each.asked)), None)
        if contest is None or self.has_private_news(view, contest):
            return playing
        # The challenger has first say on Willpower. After that, whoever holds the device throws first.
        order = (*contest.may_spend, playing, *contest.asked)
        return next((key for key in order if key in contest.asked and key in people), playing)

    # What may be drawn.

    def visible(self, view: State) -> State:
        """The part of the view of the seat in play that the screen may draw."""
        if self.holder or not self._screen.shared:
            return view
        public: State = self._panel.game.view(view, None)
        contest = view.latest(self._panel.playing)
        if contest and contest.private and self.is_watched:
            hidden = dict.fromkeys(contest.sealed, "hidden")
            return replace(public, contests=(*public.contests, replace(contest, number=0, sealed=hidden)))
        return public

    def visible_to_gm(self, view: State, owners_view: State) -> State:
        """What the GM's tools may draw. On a shared screen, they tell a player who has the device nothing new."""
        if not self._screen.shared:
            return owners_view
        if self.holder:
            return view
        return replace(owners_view, contests=tuple(replace(each, difficulty=0) for each in owners_view.contests))


class Unsent:
    """Half-written entries. They leave the page when the device is passed on, and come back with their player."""

    def __init__(self) -> None:
        self.holder: str | None = None
        self._fields: dict[str, Any] = {}
        self._put_aside: dict[str, dict[str, object]] = {}
        """Each player's entries, by their fields' labels."""

    def track(self, field: Field) -> Field:
        """Takes charge of a field, and gives it back what the holder had entered."""
        label = field.description
        self._fields[label] = field
        if self.is_waiting([label]):
            field.restore(self._put_aside[self.holder or ""].pop(label))
        return field

    def is_waiting(self, labels: Collection[str]) -> bool:
        """Whether the holder has an entry to come back to any of these fields."""
        return any(label in self._put_aside.get(self.holder or "", ()) for label in labels)

    def pass_to(self, holder: str | None) -> None:
        self._put_aside, self._fields, self.holder = self._entries(), {}, holder

    def drop(self, player: str, labels: Collection[str]) -> None:
        """For entries that have been played, by a move that passed the device on."""
        for label in labels:
            self._put_aside.get(player, {}).pop(label, None)

    def _entries(self) -> dict[str, dict[str, object]]:
        if not self.holder:
            return self._put_aside
        entered = {label: field.as_kept() for label, field in self._fields.items() if field.entered}
        return self._put_aside | {self.holder: self._put_aside.get(self.holder, {}) | entered}

    def saved(self, labels: Collection[str]) -> object:
        """Everyone's entries in these fields, for a reload."""
        found = [[key, *it] for key, entries in self._entries().items() for it in entries.items() if it[0] in labels]
        return found or None

    def restore(self, labels: Collection[str], saved: object) -> None:
        for entry in saved if isinstance(saved, list) else ():
            match entry:
                case [str(key), str(label), kept] if label in labels:
                    self._put_aside.setdefault(key, {})[label] = kept
