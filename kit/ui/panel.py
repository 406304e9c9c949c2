"""The base of every game's component: a card over a table, with its heading, seat, moves and log."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

import traitlets

from kit.core import BadInput, Game, IllegalMove, Move, TooLarge, listed
from kit.core.html import h
from kit.table import SaveError, Seat, StaleMove, Table
from kit.table.seat import SeatLost
from kit.ui.board import Board
from kit.ui.boxes import Column, Row, show
from kit.ui.component import LOCK, Component, confirm
from kit.ui.controls import Button, Select, set_class
from kit.ui.drafts import drafts_in, keep_all, reading
from kit.ui.live import keep_up
from kit.ui.log_view import LogView
from kit.ui.odds_bar import NO_ODDS
from kit.ui.screen import Screen


class MoveButton(Button):
    """Plays the move that `make` returns: as the seat in play, or with `by_gm` as the GM.

    `then` runs once it is played. `warn` gives a sentence naming what it would destroy, to be agreed to first.
    """

    def __init__(
        self,
        panel: "Panel",
        label: str,
        make: Callable[[], Move],
        tone: str = "",
        *,
        by_gm: bool = False,
        then: Callable[[], object] | None = None,
        warn: Callable[[], str | None] | None = None,
    ) -> None:
        def play() -> None:
            if panel.play(make(), by_gm=by_gm) and then:
                then()
                panel.refresh()

        def loss() -> str | None:
            return warn() if warn and not self._refusal() else None

        super().__init__(label, panel.guard(lambda: confirm(panel, loss, self.description, play)), tone)
        self.add_class("pk-move")
        self._refusal: Callable[[], str | None] = lambda: panel.check(make(), by_gm=by_gm)

    def offer(self, label: str = "", when: object = True) -> None:
        """Call in `draw`. A move that the rules would refuse is dimmed, and says why when tapped."""
        if show(self, when):
            try:
                with reading(to_play=True):
                    refusal = self._refusal()
            except BadInput as error:
                refusal = str(error)
            with self.hold_sync():
                self.description, self.tooltip = label or self.description, refusal or ""
                set_class(self, "pk-refused", refusal)


class Panel(Component):
    """With no argument it plays a practice table; given a table, every seat on one screen; given a seat, that one.

    A subclass makes its controls once in `build`, and brings them up to date in `draw`.
    """

    game_type: ClassVar[type[Game[Any]]]
    title: ClassVar[str]
    how_to: ClassVar[tuple[str, ...]] = ()
    """Paragraphs for the dashboard's How to play, in place of the game's own `how_to_play`."""
    picks_seat: ClassVar[bool] = True
    """False for a panel that is always its screen's owner's, and never turns to another seat."""
    shows_log: ClassVar[bool] = True

    value: Any = traitlets.Any(help="The choice being built: never a move, and never a secret.")
    playing = traitlets.Unicode(None, allow_none=True, help="The key of the seat in play. None only watches.")

    def __init__(self, table: Table | Seat | None = None, **traits: Any) -> None:
        if table is not None and not isinstance(table, Table | Seat):
            raise BadInput(f"{type(self).__name__} takes a Table, one of its seats, or nothing.")
        self.practice = table is None
        self.screen = Screen(self.sample() if table is None else table)
        self.table = self.screen.table
        if not isinstance(self.table.game, self.game_type):
            raise BadInput(f"{type(self).__name__} plays {self.game_type.title}, not {self.table.game.title}.")
        later = {name: traits.pop(name) for name in ("playing", "value") if name in traits}
        self._drawing = True
        super().__init__(**traits)
        self._seen = self._played = -1
        self._draft_lost = 0, ""
        self._held = self.screen.held
        self._waited: tuple[str, ...] = ()
        self.playing = self.screen.owner.key

        self._heading = Board()
        self._picker = Select("Playing as")
        self._picker.add_class("pk-inline")
        self._picker._no_draft = True
        self._picker.observe(self._picked, "value")
        self._stand_in = self.button("", lambda: setattr(self, "playing", self._absent()), "quiet")
        self._body = Column(*self.build())
        self._log = LogView(self)
        self.fill(Row(self._heading, self._stand_in, self._picker, cls="pk-head"), self._body, self._log)

        self._drawing = False
        self.refresh()
        for name, given in later.items():
            setattr(self, name, given)
        self.table.followers.add(self.refresh)
        keep_up(self.table)

    # What a subclass supplies.

    @staticmethod
    def sample() -> Table:
        """A practice table."""
        raise NotImplementedError

    @staticmethod
    def is_needed(view: Any, seat: str | None) -> bool:
        """Whether play has reached this panel. A dashboard with several turns to it when this becomes true."""
        return False

    def build(self) -> Iterable[Any]:
        """The controls, made once."""
        raise NotImplementedError

    def draw(self, view: Any) -> None:
        """Brings the controls up to date with what the seat in play may know."""
        raise NotImplementedError

    def status(self, view: Any) -> str:
        """Whose move it is, in a few words."""
        waiting = self.table.waiting
        return f"Waiting for {listed(map(view.name, waiting))}" if waiting else ""

    def read_value(self) -> Any:
        """`value`, from the controls."""
        return None

    def write_value(self, value: Any) -> None:
        """Sets the controls from a `value`, or raises `BadInput`."""

    def moved(self) -> None:
        """Runs before `draw` when the table or the seat in play has changed: the place to reset a choice."""

    def next_seat(self) -> str | None:
        """The seat to turn to after a move: one that this screen holds and the table is waiting for."""
        waiting, held = self.table.waiting, self.screen.held
        if self.playing in waiting:
            return self.playing
        ready = [key for key in waiting if key in held]
        if ready:
            return ready[0]
        relieved = self.playing in self._waited and self.playing not in held
        return self.screen.owner.key if relieved or (waiting and self.playing in held) else self.playing

    # What a subclass uses.

    @property
    def game(self) -> Any:
        return self.table.game

    @property
    def seat(self) -> Seat:
        """The seat in play."""
        return self.screen.seat(self.playing)

    @property
    def is_gm(self) -> bool:
        """Whether this screen has the GM's rights, whichever seat is in play."""
        return self.screen.gm is not None

    def mover(self, by_gm: bool = False, seat: str | None = None) -> Seat:
        """Who makes a move: the seat in play, the screen's owner (the GM, if it has one), or another `seat`."""
        return self.screen.owner if by_gm else self.screen.seat(seat or self.playing)

    def check(self, move: Move, *, by_gm: bool = False, seat: str | None = None) -> str | None:
        """Why the move would be refused, or None."""
        return self.mover(by_gm, seat).check(move)

    def play(
        self, move: Move, dice: str | Iterable[int] | None = None, *, by_gm: bool = False, seat: str | None = None
    ) -> bool:
        """Plays a move from a guarded callback. False means that it was the second half of a double tap."""
        seen = self._tap.seen if self._tap else self._seen
        if seen < self._played:
            return False
        if self._tap and self._tap.late:
            raise StaleMove("That tap took too long to arrive, so nothing was played.")
        if seen < self._draft_lost[0]:
            raise StaleMove(f"{self._draft_lost[1]} Nothing was played.")
        self._moving = True
        try:
            entry = self.mover(by_gm, seat).play(move, dice, seen=seen)
        except IllegalMove:
            self._moving = False
            self.refresh()
            raise
        finally:
            self._moving = False
        self._played = entry.number
        if self._tap:
            # One tap may make several moves in a row.
            self._tap = self._tap._replace(seen=entry.number)
        return True

    def inputs(self, *controls: Any) -> None:
        """Redraws whenever the user changes one of these controls."""
        changed = self.guard(self.refresh)
        for control in controls:
            control.observe(lambda _: self._drawing or changed(), "value")

    def refresh(self) -> None:
        """Redraws from the newest state."""
        with LOCK:
            if self._drawing or self.comm is None:
                return
            self._drawing = True
            try:
                with reading(to_play=False):
                    self._redraw()
                keep_all()
            except (SeatLost, SaveError) as lost:
                self._heading.draw(h("h2", self.title), h("p.pk-status", lost, role="status"))
                for part in (self._body, self._log, self._picker, self._stand_in):
                    show(part, False)
            finally:
                self._drawing = False

    def _redraw(self) -> None:
        seen, held, playable = len(self.table.log), self.screen.held, self.screen.playable
        if seen < self._seen:
            self._played, self._draft_lost = -1, (0, "")
            self.say(f"The table's file was replaced by an earlier copy. Play goes on from move {seen}.", "warn")
        # A seat that a phone has just taken must not stay open here.
        if self.playing not in playable or (self.playing in self._held and self.playing not in held):
            self.playing = self.screen.owner.key
        changed = (seen, held) != (self._seen, self._held)
        if changed:
            self.playing = self.next_seat() if self.picks_seat else self.screen.owner.key
            self._seen, self._held, self._waited = seen, held, self.table.waiting
        view = self.seat.view
        turned = self._drawn_for != self.playing
        if changed or turned:
            self._drawn_for = self.playing
            self.moved()
        try:
            self.draw(view)
        except TooLarge:
            self.say(NO_ODDS, "warn")
        self._tell_lost_drafts(seen if changed and not turned and not self._moving else 0)
        self.value = self.read_value()

        mine = self.picks_seat and not self.screen.shared and self.playing in self._waited
        self._heading.draw(
            h("h2", self.title, self.practice and h("span.pk-badge", "Practice")),
            h("p.pk-status", mine and h("b.pk-badge.pk-warn", "Your move"), self.status(view), role="status"),
        )
        if show(self._picker, self.picks_seat and len(playable) > 1):
            labels = [view.name(key) + ("" if key in held else " (act for)") for key in playable]
            self._picker.offer(zip(labels, playable, strict=True), self.playing)
        if show(self._stand_in, absent := self._absent()):
            self._stand_in.description = f"Act for {view.name(absent)}"
        set_class(self, "pk-no-odds", not self.game.show_odds)
        show(self._body)
        if show(self._log, self.shows_log):
            self._log.update()
        # Last, so that a tap never claims to have seen controls that had not yet arrived.
        self._gate.seen = seen

    _drawn_for: str | None = None
    _moving = False

    def _tell_lost_drafts(self, move: int) -> None:
        """`move` is the number of someone else's move that caused this drawing, or 0."""
        lost = [control.lost for _, control in drafts_in(self._body, shown_only=True) if control.lost]
        for _, control in drafts_in(self._body):
            control.lost = ""
        if move and lost:
            self._draft_lost = move, f"The table has moved on, and {listed(lost)}: check your choice."
            self.say(self._draft_lost[1], "warn")

    def _draft_place(self) -> str:
        return f"{type(self).__name__} {self.table.path and self.table.path.stem} {self.screen.owner.key}"

    def _drafter(self) -> str | None:
        return self.playing

    def _resume_drafts(self, drafter: object) -> bool:
        # Turning to a seat by itself must never show that seat's secrets.
        if drafter != self.playing and drafter in self.screen.playable and not self.game.has_secrets:
            self.playing = str(drafter)
        return drafter == self.playing

    def _absent(self) -> str | None:
        """The one seat that the table is waiting for, if the GM could stand in for it."""
        waiting = self._waited
        if self.picks_seat and self.is_gm and len(waiting) == 1 and waiting[0] not in (self.playing, *self._held):
            return waiting[0]
        return None

    def _picked(self, change: Any) -> None:
        if not self._drawing:
            self.guard(lambda: setattr(self, "playing", change.new))()

    @traitlets.validate("playing")
    def _may_play(self, proposal: Any) -> str | None:
        key: str | None = proposal.value
        if not self._drawing and key != self.playing:
            if key is not None and key not in self.screen.playable:
                key = self.table.state.find(key)
            self.screen.take(key)
        return key

    @traitlets.observe("playing")
    def _turned(self, _change: object) -> None:
        self.refresh()

    @traitlets.observe("value")
    def _written(self, change: Any) -> None:
        with LOCK:
            if self._drawing:
                return
            self._drawing = True
            try:
                with reading(to_play=False):
                    self.write_value(change.new)
            finally:
                self._drawing = False
                self.refresh()

    def close(self) -> None:
        if self.comm is not None:
            self.table.followers.remove(self.refresh)
        super().close()
