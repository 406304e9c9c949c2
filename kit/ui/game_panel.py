"""A page for any game, made from its rules alone."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from kit import catalogue
from kit.core import HOST, BadInput, Game, Move, Odds, Ruling, State, odds_of
from kit.core.choices import ANY_TEXT, MOST_MOVES, every_move, tried
from kit.core.game import OVER, overrides
from kit.core.html import h
from kit.core.rulings import rulings_of
from kit.core.words import spaced
from kit.table import Entry, Rematch, Seat, Table
from kit.table.hosting import result_of
from kit.ui.assets import STATIC
from kit.ui.moments import Moment
from kit.ui.move_form import control_for, reader_of
from kit.ui.panel import Panel
from kit.ui.state_picture import Picture, last_move

NAMES = "Alex", "Betty", "Charles", "Danielle", "Edward", "Frances"
LOOK_BACK = 40
NO_MOVE = (
    "No player has a legal move. If a move holds a choice that its fields cannot list, give the game a moves method."
)
ODDS_SECONDS, MOST_OUTCOMES, MOST_CHIPS = 0.3, 40, 6


def any_table(game: Game[Any]) -> Table:
    """A practice table for a game that lays none of its own."""
    count = min(game.most_seats, max(2, game.least_seats))
    names = NAMES[:count] if count <= len(NAMES) else [f"Player {number + 1}" for number in range(count)]
    return Table(game, names, title="Practice table")


class GamePanel(Panel):
    """Plays any game: a picture of the seat's view, and a form for each kind of move that it may make now.

    >>> GamePanel(game=tqb.Game())
    <GamePanel>

    `table` is a table to play on one screen, or one of its seats. Without it you get a practice table of `game`. To
    draw the state your own way, subclass it and override `picture`. `chances` is the odds of the first move that rolls.
    """

    game_type = Game
    styles = (STATIC / "game_panel.css",)

    @property
    def title(self) -> str:  # type: ignore[override]
        return str(self.game.title)

    @staticmethod
    def sample(game: Any = None) -> Table:
        game = game or catalogue.showcase().game()
        own = getattr(catalogue.part_of(game, "examples"), "sample", None)
        table: Table = own(game) if own else any_table(game)
        return table

    @staticmethod
    def moment_of(entry: Entry, game: Any) -> Moment | None:
        if entry.lines and entry.lines[-1].rule == OVER:
            return Moment("reveal", entry.lines[-1].text, "good")
        return Panel.moment_of(entry, game) if entry.faces else None

    def build(self) -> None:
        if self.game.has_secrets and not overrides(self.game, Game, "waiting"):
            raise BadInput(f"{self.title} has secrets, so give it a waiting method: everyone sees whose move it is.")
        self._opened: str | None = None
        """On a shared screen, the seat whose secrets are in view."""
        self._legal: dict[tuple[str, type], list[Move]] = {}
        self._odds: dict[str, Odds[Any, Any] | None] = {}

    def moved(self) -> None:
        self._legal, self._odds = {}, {}
        self._opened = self._opened if self._opened == self.playing else None

    def status(self, view: State) -> str:
        return super().status(view) if (winners := self.table.winners) is None else result_of(view, winners).text

    def picture(self, view: Any) -> object:
        """The view as HTML, from `h` and `kit.ui.pieces`."""
        seen = (roll for entry in self._lately() for roll in entry.dice)
        return Picture(view, seen).whole(self.table.waiting, self.table.winners or ())

    @property
    def _is_curtained(self) -> bool:
        """A screen that is passed round shows a seat's secrets only once its player asks."""
        return self.game.has_secrets and self.screen.shared and self._opened != self.playing

    def _lately(self) -> list[Entry]:
        """Newest first."""
        log = (self.table.audience if self._is_curtained else self.seat).log
        return [entry for entry in log._newest_first(log.numbers(None)[-LOOK_BACK:]) if entry.stands]

    def draw(self, view: Any) -> Iterator[Any]:
        view = self.table.audience.view if self._is_curtained else view
        kinds = {kind.__name__ for kind in self.game.move_types}
        newest = next((it for it in self._lately() if it.kind in (*kinds, Rematch.__name__) and it.lines), None)
        picture = self.board("picture", self.picture(view))
        result = self.board("result", newest and last_move(newest), cls="gp-result")
        yield self.split(picture, self.column(result, self._controls(view)))

    def _controls(self, view: Any) -> Iterator[Any]:
        key, winners = self.playing, self.table.winners
        if winners is not None:
            yield self.board("ending", h("h3.gp-ending", result_of(view, winners).text))
            yield key is not None and self.move_button("Rematch", Rematch(), tone="primary")
            return
        if self._is_curtained and key in view.keys:
            yield self.board("curtain", h("p", f"Pass the screen to {view.name(key)}."))
            show = partial(setattr, self, "_opened", key)
            yield self.button(f"I am {view.name(key)}: show me", show, "primary", key="show", cls="pk-move")
        elif key in view.keys:
            forms = [kind for kind in self.game.move_types if self._legal_moves(self.seat, kind)]
            for at, kind in enumerate(forms):
                yield self.part(kind.__name__, partial(self._form, self.seat, kind, not at), about=key)
            if self.game.has_secrets and self.screen.shared:
                yield self.button("Hide my secrets", partial(setattr, self, "_opened", None), "quiet")
        if self.is_gm and not self.table.waiting and not overrides(self.game, Game, "moves", "waiting"):
            yield self.board("stuck", h("p.pk-note", NO_MOVE))
        if (gm := self.screen.gm) and (gm.key == HOST or gm.key not in (key, *self.table.waiting)):
            yield from self._gms_own(gm, view)

    def _gms_own(self, gm: Seat, view: Any) -> Iterator[Any]:
        """The kinds of move that the GM may make, and the players may not."""
        players = [Seat(self.table, key) for key in view.keys if key != gm.key]
        for kind in self.game.move_types:
            if self._legal_moves(gm, kind) and not any(self._legal_moves(each, kind) for each in players):
                yield self.part(f"GM {kind.__name__}", partial(self._form, gm, kind, False))

    def _legal_moves(self, seat: Seat, kind: type[Move]) -> list[Move]:
        """Those that the annotations or the game's own `moves` give."""
        game, state, key = self.game, self.table.state, seat.key or ""
        if (key, kind) not in self._legal:
            own = overrides(game, Game, "moves")
            # Rules need know nothing of a host who has no seat, nor of moves that their own `moves` would never give.
            unforeseen = (LookupError, ValueError) if own or key == HOST else ()
            found: dict[str, Move] = {}
            for move in every_move(kind, state, seat.view, self._most_tried):
                with suppress(*unforeseen):
                    found |= {} if game.check(state, key, move) else {repr(move): move}
            with suppress(*(unforeseen if key == HOST else ())):
                proposed = (move for move in (game.moves(state, key) if own else ()) if type(move) is kind)
                found |= {repr(move): move for move in proposed if game.check(state, key, move) is None}
            self._legal[key, kind] = list(found.values())
        return self._legal[key, kind]

    @property
    def _most_tried(self) -> int:
        return MOST_MOVES // 10 if overrides(self.game, Game, "moves") else MOST_MOVES

    def _form(self, seat: Seat, kind: type[Move], is_first: bool) -> Iterator[Any]:
        """Each field offers what is legal, given the fields before it."""
        state, legal = self.table.state, self._legal_moves(seat, kind)
        controls, readers = [], dict[str, Callable[[], Any]]()
        for name, values in tried(kind, state, seat.view, self._most_tried).items():
            field, options = rulings_of(kind)[name], [*{repr(it := getattr(move, name)): it for move in legal}.values()]
            probes = [each for each in values.values if each in ANY_TEXT] or values.values
            is_unlisted = values.thinned and not overrides(self.game, Game, "moves")
            if values.whole or not (field.is_number or is_unlisted or any(each in options for each in probes)):
                control = self._choice_of(field, options, state)
                readers[name] = partial(getattr, control, "value")
                legal = [move for move in legal if getattr(move, name) == control.value] or legal
            else:
                blank = "" if field.is_text else () if options[0] in ANY_TEXT else options[0]
                first = field.default if field.default in options else blank
                control = control_for(self, field, state, first)
                readers[name] = reader_of(control, field)
            controls.append(control)

        def move() -> Move:
            return kind(**{name: read() for name, read in readers.items()})

        label, rolls = spaced(kind.__name__), seat.needs(legal[0])
        button: Callable[..., Any] = self.roller if rolls and all(it.shown for it in rolls) else self.move_button
        made = button(label, move, *controls, tone="primary" if is_first else "", by_gm=seat.key != self.playing)
        odds = self.game.show_odds and self._odds_of(seat, move, bool(rolls))
        yield self.column(controls, made, odds and self.odds_bar(odds, caption=f"{label}:"), cls="pk-form gp-move")

    def _choice_of(self, field: Ruling, options: list[Any], view: State) -> Any:
        first = field.default if field.default in options else None
        if all(type(each) is int for each in options):
            options = sorted(options)
            if len(options) > MOST_CHIPS and options[-1] - options[0] == len(options) - 1:
                return self.stepper(field.label, options[0], options[-1], first)

        def words(value: Any) -> str:
            return view.name(value) if isinstance(value, str) and value in view.keys else Ruling.show(value)

        if len(options) > MOST_CHIPS and all(type(each) is tuple and len({*each}) == len(each) for each in options):
            items = dict.fromkeys(item for each in sorted(options, key=len, reverse=True) for item in each)
            if all(isinstance(item, str) for item in items):
                return self.picks(field.label, [(words(item), item) for item in items])
        pairs = [(words(each), each) for each in options]
        return (self.choice if len(options) <= MOST_CHIPS else self.select)(field.label, pairs, first)

    def _odds_of(self, seat: Seat, make: Callable[[], Move], rolls: bool) -> Odds[Any, Any] | None:
        try:
            move, key = make(), seat.key or ""
        except BadInput:
            return None
        if (asked := f"{key} {move!r}") not in self._odds:
            self._odds[asked] = None if seat.check(move) else self._count(seat, move, rolls)
        return self._odds[asked]

    def _count(self, seat: Seat, move: Move, rolls: bool) -> Odds[Any, Any] | None:
        game, state, key = self.game, self.table.state, seat.key or ""
        if (own := game.odds_in_view(seat.view, key, move)) is not None:
            return (own if isinstance(own, Odds) else Odds(own)).toned()
        if game.has_secrets or not rolls:
            return None

        def outcome(dice: Any) -> object:
            step = game.play(state, key, move, dice)
            return (
                " ".join(line.text for line in step.lines if line.to is None) if step.outcome is None else step.outcome
            )

        odds = odds_of(outcome, seconds=ODDS_SECONDS)
        return odds.toned() if 1 < len(odds) <= MOST_OUTCOMES else None
