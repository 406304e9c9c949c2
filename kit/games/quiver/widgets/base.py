"""What Quiver's components share: the panel, rows of buttons, and what a wound leaves to settle."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from kit.core import BadInput, Move, Odds, counted, percent
from kit.core.html import Html, h
from kit.games.quiver.chances.seated import wound_odds
from kit.games.quiver.examples import sample
from kit.games.quiver.rules import Game, words
from kit.games.quiver.rules.moves import Break, RollLoss, RollWound
from kit.games.quiver.rules.sheet import Character
from kit.games.quiver.rules.state import State
from kit.games.quiver.rules.turns import waiting_for, waits
from kit.games.quiver.widgets.drawing import no_odds
from kit.games.quiver.widgets.losses import loss
from kit.games.quiver.widgets.moments import moment_of
from kit.games.quiver.widgets.stage import QuiverStage
from kit.table import Entry, Seat, Undo
from kit.table.undoing import newest_move
from kit.ui import Actions, Column, Fold, Form, MoveButton, Panel, Roller, reset, show
from kit.ui.moments import Moment
from kit.ui.odds_bar import figure

_OWED = {"wound": "Roll your wound", "loss": "Lose an item", "break": "Break an item"}


class QuiverPanel(Panel):
    game_type = Game
    sample = staticmethod(sample)
    styles = QuiverStage.styles
    stage_type = QuiverStage

    _arrived = False
    _undoes: str | None = None

    @staticmethod
    def cue_for(seat: Seat) -> str:
        """What a wound has left to settle, which can be done on any tab but the lists."""
        character = seat.view.characters.get(seat.key)
        return _OWED[character.owes] if character and character.owes else ""

    @staticmethod
    def moment_of(entry: Entry, game: Any) -> Moment | None:
        return moment_of(entry) or Panel.moment_of(entry, game)

    @property
    def key(self) -> str:
        """The key of the seat in play. Blank on a screen that only watches."""
        return self.playing or ""

    @property
    def character(self) -> Character | None:
        """The character of the seat in play."""
        found: Character | None = self.seat.view.characters.get(self.playing)
        return found

    def status(self, view: State) -> str:
        if self.key != view.gm and (task := next((what for key, what in waits(view) if key == self.key), "")):
            return f"{view.called(self.key)}: {task}"
        return f"Waiting for {who}" if (who := waiting_for(view)) else self.idle_status(view)

    def idle_status(self, view: State) -> str:
        """The status when nobody is waited for."""
        return "Anyone may act"

    def aim_undo(self, part: str | None) -> None:
        """Points the GM's Undo at this part's newest move, unless later play depends on it. Call it in `moved`."""
        number = part and self.is_gm and not self.seat.view.fight and newest_move(self.table, about=part)
        self._undoes = part if number and not self.check(Undo(number), by_gm=True) else None

    def undo_about(self) -> str | None:
        return self._undoes

    def warning(self, move: Move) -> str | None:
        """What to ask before a legal move that destroys something."""
        return loss(self.seat.view, self.key, move)

    def drawn_move(self, board: Actions, label: str, move: Move, tone: str = "", **options: Any) -> Html | None:
        """A button for a board, which asks before it destroys anything."""
        return board.move(label, move, tone, warn=partial(self.warning, move), **options)

    def move_button(
        self, label: str, make: Callable[[], Move], *fields: Any, tone: str = "", by_gm: bool = False
    ) -> MoveButton:
        """A button that asks before it destroys anything, and empties its `fields` once it has played."""
        then = partial(reset, *fields)
        return MoveButton(self, label, make, tone, by_gm=by_gm, then=then, warn=lambda: self.warning(make()))

    def move_form(
        self, label: str, make: Callable[[], Move], *fields: Any, tone: str = "", by_gm: bool = False
    ) -> Form:
        """The `fields`, and then their `move_button`."""
        return Form(*fields, self.move_button(label, make, *fields, tone=tone, by_gm=by_gm))

    def next_seat(self) -> str | None:
        """Stays with one character, so that a result stays in view, unless another has a wound to settle."""
        view: State = self.seat.view
        held = self.screen.held
        owing = [key for key, character in view.characters.items() if character.owes]
        if self.playing not in owing and (here := [key for key in owing if key in held]):
            return here[0]
        first, self._arrived = not self._arrived, True
        if first and self.screen.shared:
            players = [key for key in view.keys if key in held and (key != view.gm or key in view.characters)]
            return next(iter([key for key in players if key in view.living] or players), self.playing)
        return self.playing


class Watch:
    """Notices when what a form is about has changed. The first look is no change, so a reload loses nothing."""

    def __init__(self) -> None:
        self._last: tuple[object, ...] | None = None

    def changed(self, *now: object) -> bool:
        before, self._last = self._last, now
        return before not in (None, now)


def kept(data: object, kind: Any) -> Any:
    """A draft that a browser kept over a reload, checked to be of this type."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError:
        raise BadInput("What this page had kept of your choices cannot be read.") from None


def folded(fold: Fold, when: object) -> bool:
    """Shows or hides a fold, and says whether its contents need drawing."""
    return show(fold, when) and fold.is_open and fold.content is not None


def buttons(*some: Any, label: str = "", cls: str = "") -> Html | None:
    """A row of buttons, given singly or in lists. With none there is no row."""
    found = [each for group in some for each in ([group] if isinstance(group, str) else group or ()) if each]
    return h("div", label and h("p.pk-label", label), h("div.pk-chips", found, cls=cls)) if found else None


class Owed(Column):
    """The wound roll, the destroyed item or the choice of what breaks, wherever the player happens to be."""

    def __init__(self, panel: QuiverPanel) -> None:
        self._panel = panel
        self.chances: Odds[str, Any] | None = None
        self.asks = Actions(panel)
        self.roller = Roller(panel, "Roll the wound", self._roll)
        super().__init__(self.asks, self.roller, cls="qv-owed")

    def _roll(self) -> Move:
        character = self._panel.character
        return RollLoss() if character and character.owes == "loss" else RollWound()

    def draw(self, view: State) -> bool:
        """Says whether anything is owed."""
        character, self.chances = view.characters.get(self._panel.key), None
        self.asks.begin()
        if not show(self, character and character.owes) or character is None:
            return False
        self.roller.offer("Roll the wound" if character.owes == "wound" else "Roll for it", character.owes != "break")
        if character.owes == "break":
            self.asks.draw(
                h("h3", f"No free slot for the {character.at('loose')[0].name}"),
                h("p", f"{character.name} must break something to make room."),
                buttons([self.asks.move(f"Break {it.label}", Break(it.id)) for it in character.items], cls="qv-pairs"),
            )
        elif character.owes == "loss":
            faces = ", ".join(f"{face} {thing.label}" for face, thing in enumerate(character.items, 1))
            self.asks.draw(h("h3", f"{character.name} loses an item at random"), h("p", faces))
        else:
            held = len(character.wounds)
            self.asks.draw(
                h("h3", f"{character.name} has {counted(character.wounds_due, 'wound')} to roll"),
                h("p", f"{words.wound(self._panel.game)} {character.name} holds {counted(held, 'wound')}."),
                self._risk(view),
            )
        return True

    def _risk(self, view: State) -> Html:
        try:
            self.chances, statuses = wound_odds(self._panel.game, view, self._panel.key)
        except BadInput as refusal:
            return no_odds(refusal)
        return figure(f"Out cold {percent(statuses['unconscious'])}, death {percent(statuses['dead'])}.", self.chances)
