"""The base of every game's component: a card over a table, with its heading, seat, moves and log."""

import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

import traitlets

from kit.core import BadInput, Game, IllegalMove, Move, Odds, TooLarge, listed
from kit.core.game import lineage
from kit.core.html import Html, h
from kit.core.words import spaced
from kit.table import Entry, SaveError, Seat, StaleMove, Table
from kit.table.faults import located
from kit.table.followers import LOCK
from kit.table.seat import SeatLost
from kit.ui import copy_link
from kit.ui.assets import STATIC, Scripted
from kit.ui.board import Board
from kit.ui.boxes import Column, Row, show
from kit.ui.controls import set_class, set_classes
from kit.ui.drafts import drafts_in, keep_all, reading
from kit.ui.environment import is_a_guests
from kit.ui.lifetime import discard, within
from kit.ui.log_view import LogView
from kit.ui.moments import Moment
from kit.ui.move_form import fields_of
from kit.ui.moves import MoveButton, action_for
from kit.ui.odds_bar import NO_ODDS, OddsBar
from kit.ui.roller import Roller
from kit.ui.screen import Screen
from kit.ui.seat_choice import SeatChoice
from kit.ui.surface import Surface

HOLD_SECONDS = 6.0


class _Terms(Scripted):
    source = STATIC / "terms.js"
    terms = traitlets.Dict().tag(sync=True)


def game_class(game: Game[Any]) -> str:
    """The CSS class by which a game's stylesheet gives it its colours. A house rule keeps those of its game."""
    return f"pk-game-{'-'.join(lineage(type(game))[-1].name.split())}"


def practice_table(panel: "Panel | type[Panel]", game: Game[Any] | None, **start: Any) -> Table:
    """A component's practice table, under these rules if any are given."""
    return panel.sample() if game is None and not start else panel.sample(game, **start)


class Panel(Surface):
    """The base of every game's component. A subclass yields what is on screen now from `draw`.

    >>> class Turn(Panel):
    ...     game_type, title, sample = tqb.Game, "Whose turn", staticmethod(tqb.sample)
    ...     def draw(self, view):
    ...         yield self.board("actor", view.name(view.actor))
    ...         yield self.move_button("Announce", tqb.Announce)

    Given a `table`, it plays every seat on one screen; given a seat, that one; given neither, a practice table, under
    the rules in `game`. `bare=True` leaves out the frame, the heading, the choice of seat, the log and the GM's tools.
    `start` holds keywords for `sample`, for a subclass that starts from plain numbers.
    """

    game_type: ClassVar[type[Game[Any]]]
    title: ClassVar[str]
    picks_seat: ClassVar[bool] = True
    """False for a panel that is always its screen's owner's, and never turns to another seat."""
    shows_log: ClassVar[bool] = True
    offers_link: ClassVar[bool] = True
    """Whether it has Copy link, at a practice table."""
    shows_gm_secrets: ClassVar[bool] = False
    """True for one that shows the GM more than the players, in a game that otherwise has no secrets."""
    stage_type: ClassVar["type[Panel] | None"] = None
    """The panel that draws this game for a TV. With None, the TV shows this one as the audience sees it."""

    value: Any = traitlets.Any(help="The choice being built: never a move, and never a secret.")
    playing = traitlets.Unicode(None, allow_none=True, help="The key of the seat in play. None only watches.")

    def __init__(
        self,
        table: Table | Seat | None = None,
        *,
        bare: bool = False,
        game: Game[Any] | None = None,
        start: Mapping[str, Any] = {},
        **traits: Any,
    ) -> None:
        self.comm = None
        name, start = type(self).__name__, {key: value for key, value in start.items() if value is not None}
        if table is not None and not isinstance(table, Table | Seat):
            raise BadInput(f"{name} takes a Table, one of its seats, or nothing.")
        if table is not None and (start or game is not None):
            raise BadInput(
                f"{next(iter(start), 'game')}= sets up a practice table: leave it out, or leave out the table."
            )
        if game is not None and not isinstance(game, self.game_type):
            called = getattr(self.game_type, "title", "a game")
            raise BadInput(f"game= must be rules of {called}, with their brackets, or left out.")
        self.practice, self.bare = table is None, bool(bare)
        self.screen = Screen(practice_table(self, game, **start) if table is None else table)
        self.table = self.screen.table
        if table is None:
            copy_link.laid[self.table] = len(self.table.log)
        if not isinstance(self.table.game, self.game_type):
            raise BadInput(f"{type(self).__name__} plays {self.game_type.title}, not {self.table.game.title}.")
        later = {name: traits.pop(name) for name in ("playing", "value") if name in traits}
        self._drawing = True
        super().__init__(**traits)
        self._keep_private(self.table if table is None else table, self.game.has_secrets or self.shows_gm_secrets)
        self._seen = self._played = -1
        self._draft_lost = 0, ""
        self.playing = self.screen.home

        self._heading, self._choice = Board(), SeatChoice(self)
        self._built = tuple(self.build() or ())
        self._body = Column(*self._built)
        self._log = LogView(self)
        self._head = Row(self._heading, self._choice.stand_in, self._choice.picker, cls="pk-head")
        self._faults = self.table.followers.faults
        self._terms = [_Terms(_dom_classes=["pk-hidden"])] if self.game.terms() else []
        self._kept_drafts.name(self._draft_place())
        linked = (
            self.offers_link
            and self.picks_seat
            and self.screen.shared
            and self.table in copy_link.laid
            and copy_link.has_an_address()
        )
        values = partial(copy_link.of_panel, self), partial(copy_link.into_panel, self)
        self.fill(
            self._head, self._body, self._log, *self._terms, *([copy_link.CopyLink(self, *values)] if linked else [])
        )
        self.add_class(game_class(self.game))
        if bare:
            self.remove_class(self.frame).add_class("pk-bare")

        self._drawing = False
        self.refresh()
        for name, given in later.items():
            setattr(self, name, given)
        self._follow(self.table, self.refresh)

    # What a subclass supplies.

    @staticmethod
    def sample(game: Any = None) -> Table:
        """A practice table, under these rules if any are given."""
        raise NotImplementedError

    @staticmethod
    def is_needed(view: Any, seat: str | None) -> bool:
        """Whether play has reached this panel. A dashboard with several turns to it when this becomes true."""
        return False

    @staticmethod
    def cue_for(seat: Seat) -> str:
        """What to tell a seat's own phone, in two or three words, while it has a move to make. Otherwise blank."""
        return "Your turn" if seat.key in seat.table.waiting else ""

    @staticmethod
    def interrupts(seat: Seat) -> bool:
        """Whether that cue turns the phone to this panel, whatever it was showing."""
        return False

    @staticmethod
    def moment_of(entry: Entry, game: Any) -> Moment | None:
        """The beat for a move, from its entry as one reader may see it. Unless overridden, every roll has one."""
        return Moment("roll", f"{entry.name} rolls") if entry.dice else None

    def build(self) -> Iterable[Any] | None:
        """Runs once, before the first drawing. Any widgets that it returns stay above what `draw` yields."""
        return None

    def draw(self, view: Any) -> Iterable[Any] | None:
        """Yields what is on screen now, from what the seat in play may know. A tuple is a row, and None is nothing."""
        raise NotImplementedError

    def what_is_lost(self, move: Move) -> str | None:
        """What a legal move would destroy, which the player must then agree to first."""
        return None

    def status(self, view: Any) -> str:
        """Whose move it is, in a few words."""
        waiting = self.table.waiting
        return f"Waiting for {listed(map(view.name, waiting))}" if waiting else ""

    def read_value(self) -> Any:
        """`value`, from the controls."""
        return None

    def write_value(self, value: Any) -> None:
        """Sets the controls from a `value`, or raises `BadInput`."""

    def read_chances(self) -> Odds[Any, Any] | None:
        """`chances`: unless overridden, what the first `OddsBar` in view shows."""
        bars = (each for each in within(self._body, shown_only=True) if isinstance(each, OddsBar))
        return next((each.odds for each in bars if each.odds), None)

    def moved(self) -> None:
        """Runs before `draw` when the table or the seat in play has changed: the place to reset a choice."""

    def next_seat(self) -> str | None:
        """The seat to turn to after a move: one that this screen holds and the table is waiting for."""
        return self._choice.usual()

    def undo_about(self) -> str | None:
        """The part of the game, as a step's `about` names it, whose newest move the log's Undo takes back.

        With None it is the table's newest move. On a player's page it is always their own newest.
        """
        return None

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
            self.table.poll()
            self.refresh()
            raise
        finally:
            self._moving = False
        self._played = entry.number
        if self._tap:
            # One tap may make several moves in a row.
            self._tap = self._tap._replace(seen=entry.number)
        return True

    def move_button(
        self,
        label: str,
        move: Move | Callable[..., Move],
        *fields: Any,
        tone: str = "",
        dim: bool = True,
        key: str = "",
        cls: str = "",
        **options: Any,
    ) -> MoveButton:
        """A button for `move`: a move, a function that makes one, or a kind of move that takes the `fields` in order.

        The `fields` are cleared once it is played. While the rules would refuse it, it is dimmed unless `dim` is off,
        and a tap says why. `options` are `by_gm`, `seat`, `then` and `warn`.
        """
        action = action_for(self, move, fields, **options)
        classes = f"{tone and f'pk-{tone}'} {cls}"
        button = self._get(MoveButton, key or label, partial(MoveButton, self, label, action.make), None, classes)
        button.action = action
        button.describe(label, action.refusal() if dim else None)
        return button

    def roller(
        self,
        label: str,
        move: Move | Callable[..., Move],
        *fields: Any,
        beside: Iterable[Any] = (),
        real_dice: bool = True,
        dim: bool = True,
        tone: str = "primary",
        about: object = None,
        key: str = "",
        cls: str = "",
        **options: Any,
    ) -> Roller:
        """As `move_button`, for a move that rolls, and so can take real dice. `beside` are buttons for its row.

        Turn `real_dice` off while they belong to another roll on the page.
        """
        action = action_for(self, move, fields, **options)
        roller = self._get(Roller, key or label, partial(Roller, self, label, action.make, tone=""), about, cls)
        set_classes(roller.roll, tone and f"pk-{tone}")
        roller.then, roller.roll.action = action.then, action._replace(then=roller.rolled)
        self._kept.fill(roller.buttons, list(self._kept.laid_out([roller.roll, *beside, real_dice and roller.real])))
        if not real_dice:
            roller._close()
        roller.describe(label, action.refusal() if dim else None)
        return roller

    def form(
        self,
        kind: type[Move],
        label: str = "",
        given: Mapping[str, Any] = {},
        *,
        now: object = None,
        about: object = None,
        cls: str = "",
        **options: Any,
    ) -> Any:
        """A field for each of a kind of move's fields, and then its button, which takes the `options`.

        `given` holds, by name, any values that are fixed and any controls of your own. `now` is what the move changes,
        such as a sheet: the fields start from it, and an optional one that is left as it was is played as None.
        """
        label = label or spaced(kind.__name__)
        with self._kept.within(options.get("key") or label, about):
            fields, make = fields_of(self, kind, self.seat.view, given, now)
            button = self.move_button(label, make, *fields, dim=options.pop("dim", False), **options)
            return self.form_row(*fields, button, cls=cls)

    def inputs(self, *controls: Any) -> None:
        """Redraws whenever the user changes one of these controls, which `build` made."""
        for control in controls:
            control.observe(lambda _: self._entry_changed(), "value")

    def refresh(self) -> None:
        """Redraws from the newest state."""
        with LOCK:
            if self._drawing or self.comm is None:
                return
            self._drawing = True
            try:
                with reading(to_play=False), self.table.held_still() as seen:
                    self._redraw(seen)
                    chances = self.read_chances() if self.game.show_odds else None
                    seated = True
                keep_all()
            except (SeatLost, SaveError) as lost:
                self._heading.draw(h("h2", self.title), h("p.pk-status", lost, role="status"))
                for part in (self._body, self._log, self._choice.picker, self._choice.stand_in):
                    show(part, False)
                show(self._head)
                chances, seated = None, False
            except Exception as error:
                self._tell_fault(located(error))
                raise
            finally:
                self._drawing = False
            # After the drawing, so that an observer may change this component, or play on.
            followers = self.table.followers
            followers.safely(partial(setattr, self, "chances", chances))
            followers.safely(lambda: setattr(self, "last_move", self.screen.reader.log.last() if seated else None))
            if self._faults != followers.faults:
                self._faults = followers.faults
                where = "" if is_a_guests() else followers.mistake
                where = f"The mistake is in {where}." if where else "See Jupyter's log, or the host's terminal."
                self.say(f"A callback or a bot raised {followers.fault}. The move is saved. {where}")

    def _question_was_put(self) -> None:
        """No bot moves while the question stands. Each hold is short, in case this page closes."""
        question = self._gate.on_yes

        def hold() -> None:
            with LOCK, suppress(SaveError, RuntimeError, KeyError):
                if self.comm is not None and self._gate.on_yes is question:
                    self.table.hold_bots(HOLD_SECONDS)
                    sys.modules["asyncio"].get_running_loop().call_later(HOLD_SECONDS / 3, hold)

        def release(_change: object) -> None:
            self._gate.unobserve(release, "notice")
            with suppress(SaveError):
                self.table.hold_bots(0)

        if self.table.bots:
            hold()
            self._gate.observe(release, "notice")

    def _redraw(self, seen: int) -> None:
        if seen < self._seen:
            self._played, self._draft_lost = -1, (0, "")
            self.say(f"The table's file was replaced by an earlier copy. Play goes on from move {seen}.", "warn")
        changed, self._seen = self._choice.follow(seen != self._seen), seen
        view = self.seat.view
        turned = self._drawn_for != self.playing
        if changed or turned:
            self._drawn_for = self.playing
            self.moved()
        try:
            self._paint(self._body, partial(self.draw, view), self._built)
        except TooLarge:
            self.say(NO_ODDS, "warn")
        self._tell_lost_drafts(seen if changed and not turned and not self._moving else 0)
        self.table.followers.safely(partial(setattr, self, "value", self.read_value()))

        for each in self._terms if changed else ():
            each.terms = dict(self.game.terms())
        set_class(self, "pk-no-odds", not self.game.show_odds)
        show(self._body)
        self._frame(view)
        # Last, so that a tap never claims to have seen controls that had not yet arrived.
        self._gate.seen = seen

    _drawn_for: str | None = None
    _moving = False

    def _frame(self, view: Any) -> None:
        if show(self._head, not self.bare):
            cue: list[str] = []
            if self.picks_seat and not self.screen.shared and self.playing:
                self.table.followers.safely(lambda: cue.append(self.cue_for(self.seat)))
            bot = not self.screen.shared and self.playing in self.screen.held and self.playing in self.table.bots
            self._heading.draw(
                h("h2", self.title, self.practice and h("span.pk-badge", "Practice")),
                bot and h("p.pk-note", "A bot is playing your seat. Make a move, or reload, to take it back."),
                h("p.pk-status", any(cue) and h("b.pk-badge.pk-warn", cue), self.status(view), role="status"),
            )
            self._choice.draw(view)
        if show(self._log, self.shows_log and not self.bare):
            self._log.update()

    def _still(self) -> Html:
        if self.screen.owner.key is None or not (self.game.has_secrets or self.shows_gm_secrets):
            return super()._still()
        try:
            watching = type(self)(self.table.audience, bare=True) if self.bare else type(self)(self.table.audience)
        except TypeError:  # A subclass that takes other arguments.
            return Html(self.table._repr_html_())
        try:
            return watching._still()
        finally:
            discard(watching)

    def _tell_lost_drafts(self, move: int) -> None:
        """`move` is the number of someone else's move that caused this drawing, or 0."""
        lost = [control.withdrawn for _, control in drafts_in(self._body, shown_only=True) if control.withdrawn]
        for _, control in drafts_in(self._body):
            control.withdrawn = ""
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

    @traitlets.validate("playing")
    def _may_play(self, proposal: Any) -> str | None:
        key: str | None = proposal.value
        return key if self._drawing or key == self.playing else self._choice.allowed(key)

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
