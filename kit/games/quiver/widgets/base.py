"""What Quiver's components share: the panel, rows of buttons, and what a wound leaves to settle."""

from collections.abc import Callable
from typing import Any

import msgspec
import traitlets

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
from kit.games.quiver.widgets.scenes import MOVES, latest_roll
from kit.games.quiver.widgets.stage import QuiverStage
from kit.table import Entry, Seat, Undo
from kit.table.undoing import newest_move
from kit.ui import Column, Panel
from kit.ui.drafts import Draft
from kit.ui.moments import Moment
from kit.ui.moves import MoveAction
from kit.ui.odds_bar import figure

_OWED = {"wound": "Roll your wound", "loss": "Lose an item", "break": "Break an item"}
_NEW_SCENES = frozenset(("StartFight", "MakeCamp", "BreakCamp", "Town"))


class Memo(Draft, Column):
    """A draft that has no field, such as the step that a player is on. Setting its `value` redraws."""

    value: Any = traitlets.Any()

    def __init__(self, value: Any, kind: Any) -> None:
        super().__init__()
        self.value, self._kind = value, kind
        self._start_draft("")

    def _note_who_set_it(self, _change: object) -> None:
        self.entered = self._kind is not None and self.value != self._first

    def as_kept(self) -> Any:
        return msgspec.to_builtins(self.value)

    def restore(self, kept: Any) -> bool:
        try:
            self.value = msgspec.convert(kept, self._kind or type(None))
        except msgspec.ValidationError:
            raise BadInput("What this page had kept of your choices cannot be read.") from None
        return True


class QuiverPanel(Panel):
    game_type = Game
    sample = staticmethod(sample)
    styles = QuiverStage.styles
    stage_type = QuiverStage

    wound_chances: Odds[str, Any] | None = None
    """Those of the wound roll on screen."""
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

    def read_chances(self) -> Odds[Any, Any] | None:
        return self.wound_chances

    def what_is_lost(self, move: Move) -> str | None:
        return loss(self.seat.view, self.key, move)

    def memo(self, name: str, value: Any, kind: Any = None, about: object = None) -> Memo:
        """Asked for as a field is, but shows nothing. Given the `kind` of its value, it outlasts a reload."""
        return self.keep(name, lambda: Memo(value, kind), about=about).starting_at(value)

    def move_form(self, label: str, move: Callable[..., Move], *fields: Any, cls: str = "", **options: Any) -> Any:
        """The `fields`, and then their `move_button`, which is never dimmed."""
        return self.form_row(*fields, self.move_button(label, move, *fields, dim=False, **options), cls=cls)

    def ask_and_play(self, move: Move, label: str, then: Callable[[], object], by_gm: bool = False) -> None:
        """As a tap on a `move_button` with this label does."""
        MoveAction(self, lambda: move, by_gm, then=then).press(label)

    def turn_to(self, key: str) -> Callable[[], None]:
        """A callback that puts this seat in play."""
        return lambda: setattr(self, "playing", key)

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


def buttons(*some: Any, label: str = "", cls: str = "") -> Html | None:
    """A row of buttons, given singly or in lists. With none there is no row."""
    found = [each for group in some for each in ([group] if isinstance(group, str) else group or ()) if each]
    return h("div", label and h("p.pk-label", label), h("div.pk-chips", found, cls=cls)) if found else None


def newest_by(panel: QuiverPanel, kinds: frozenset[str], others: frozenset[str] = frozenset()) -> Entry | None:
    """The newest move of these `kinds` by the seat in play, or of the `others` by anyone."""
    log, key = panel.screen.reader.log, panel.key

    def fits(entry: Entry) -> bool:
        return entry.stands and (entry.kind in others or (entry.seat == key and entry.kind in kinds))

    number = log.newest((key, kinds, others), fits)
    return log[number - 1] if number else None


def wound_rolled(panel: QuiverPanel) -> Any:
    """What a wound did, until its player or the story moves on. Or None."""
    character = panel.character
    if not (character and character.wounds) or character.wounds_due:
        return None
    entry = newest_by(panel, MOVES, _NEW_SCENES)
    if not entry or entry.kind not in ("RollWound", "RollLoss"):
        return None
    return panel.board("wound rolled", latest_roll([entry], panel.game), cls="qv-last")


def wound_to_settle(panel: QuiverPanel, view: State) -> Any:
    """The wound roll, the destroyed item or the choice of what breaks, wherever the player happens to be. Or None."""
    character, panel.wound_chances = panel.character, None
    if character is None or not character.owes:
        return None
    roller, says = None, list[Html | None]()
    if character.owes == "break":
        says += [
            h("h3", f"No free slot for the {character.at('loose')[0].name}"),
            h("p", f"{character.name} must break something to make room."),
            buttons([panel.taps.move(f"Break {it.label}", Break(it.id)) for it in character.items], cls="qv-pairs"),
        ]
    elif character.owes == "loss":
        faces = ", ".join(f"{face} {thing.label}" for face, thing in enumerate(character.items, 1))
        says += [h("h3", f"{character.name} loses an item at random"), h("p", faces)]
        roller = panel.roller("Roll for it", RollLoss, key="Roll the wound")
    else:
        says += [
            h("h3", f"{character.name} has {counted(character.wounds_due, 'wound')} to roll"),
            h("p", f"{words.wound(panel.game)} {character.name} holds {counted(len(character.wounds), 'wound')}."),
            _wound_risk(panel, view),
        ]
        roller = panel.roller("Roll the wound", RollWound)
    return panel.column(panel.board("wound", says), roller, cls="qv-owed")


def _wound_risk(panel: QuiverPanel, view: State) -> Html:
    try:
        panel.wound_chances, after = wound_odds(panel.game, view, panel.key)
    except BadInput as refusal:
        return no_odds(refusal)
    return figure(f"Out cold {percent(after['unconscious'])}, death {percent(after['dead'])}.", panel.wound_chances)
