"""The dice pool builder."""

from collections.abc import Iterable, Mapping
from typing import Any

from kit.core import MOST_DICE, BadInput, Odds, in_dice, one_of, whole_number
from kit.core.checks import known_keywords
from kit.core.html import Html, h
from kit.core.pieces import die, tray
from kit.games.quiver.chances.rolls import yes_or_no
from kit.games.quiver.chances.seated import pool_of
from kit.games.quiver.examples import GUEST, sample
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.moves import Action, Reaction, Shift
from kit.games.quiver.rules.pool_size import MOST_BANES, REACTION_DICE, SLOTS
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import drawing
from kit.games.quiver.widgets.base import Owed, QuiverPanel, Watch, buttons
from kit.games.quiver.widgets.pool_form import LastRoll, PoolForm
from kit.table import Seat, Table
from kit.ui import Actions, Board, Choice, Column, Split, is_shown, show
from kit.ui.controls import set_class

KINDS = ("Action", "Reaction", "Spell", "Maneuver", "Initiative")
_SWITCHES = ("unwounded", "room", "equipment", "assistance")


def _roll_of(dice: int, table: Table) -> Action | Reaction:
    """The plainest roll that gives the guest this many dice."""
    dice = whole_number(dice, "The number of dice", 0, MOST_DICE)
    rolls: list[Action | Reaction] = [Action(helps > 0, helps > 1, helps > 2) for helps in range(4)]
    rolls += [kind(banes=banes) for kind in (Action, Reaction) for banes in range(REACTION_DICE + 1)]
    sizes = [pool_of(table.game, table.state, GUEST, roll).dice for roll in rolls]
    if dice not in sizes:
        raise BadInput(f"No pool has {in_dice(dice)}: these rules give from {min(sizes)} to {max(sizes)}.")
    return rolls[sizes.index(dice)]


class DicePoolBuilder(QuiverPanel):
    """Builds, rolls and pushes a pool: from the sheet of the seat in play, or with no sheet from toggles alone.

    >>> pool = DicePoolBuilder(dice=3, bare=True)
    >>> pool.value = {"assistance": True}
    >>> pool.chances["success"]
    Fraction(671, 1296)

    `table` is a table or a seat. Without one it makes a practice table under the rules in `game`, where `dice`, from 0
    to 6, is the pool that each roll starts from. `bare=True` shows only the toggles, the dice and their odds.

    `value` is a dict of `kind`, `unwounded`, `room`, `background`, `equipment`, `assistance`, `conditions` and `banes`.
    Writing some of them leaves the rest. `chances` are those of "success" and "failure" before any push.
    """

    title = "Dice pool"

    def __init__(
        self,
        table: Table | Seat | None = None,
        *,
        dice: int | None = None,
        bare: bool = False,
        game: Game | None = None,
        **traits: Any,
    ) -> None:
        self._starting_dice = dice
        super().__init__(table, bare=bare, game=game, start={"dice": dice}, **traits)

    @staticmethod
    def sample(game: Game | None = None, dice: int | None = None) -> Table:
        if dice is None:
            return sample(game)
        table = Table(Game.given(game), [GUEST], title="Practice table")
        _roll_of(dice, table)
        return table

    def build(self) -> Iterable[Any]:
        self._seat = Watch()
        self.kind = Choice("", KINDS[:2])
        self.form, self.last, self.owed = PoolForm(self), LastRoll(self), Owed(self)
        self.pack, self.others = Actions(self), Board()
        self.kind.add_class("qv-kinds")
        self.inputs(self.kind)
        self._building = Column(self.kind, self.form, cls="qv-next")
        if self._starting_dice is not None:
            roll = _roll_of(self._starting_dice, self.table)
            self.kind.offer(self.kind.options, type(roll).__name__)
            self.form.start_from(roll)
        self._layout = Split(self._building, Column(self.owed, self.last, self.pack, self.others))
        return [self._layout]

    @property
    def dice(self) -> int:
        """The size of the pool as it stands. 0 is the zero pool."""
        return self.form.pool.dice

    def next_seat(self) -> str | None:
        if self.practice and not self._arrived:
            self._arrived = True
            return GUEST
        usual, view = super().next_seat(), self.seat.view
        if not self.bare:
            return usual
        # Nobody can pick a seat here, so it goes to whoever is waited for, and leaves a character who has fallen.
        able = [key for key in view.able if key in self.screen.held]
        waited = [key for key in self.table.waiting if key in able]
        if waited and usual not in waited:
            return waited[0]
        return able[0] if able and usual in view.characters and usual not in view.able else usual

    def read_chances(self) -> Odds[Any, Any] | None:
        return self.owed.chances or (self.form.chances if is_shown(self._building) else None)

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
        owing = self.owed.draw(view)
        pushing = self.last.draw(view)
        set_class(self._layout, "qv-deciding", (owing or pushing) and not self.bare)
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
            pack = None if self.bare else drawing.slots(character)
            self.pack.draw(state, buttons(reach if all(it.place != "hands" for it in books) else []), pack)
        else:
            hint = "With no character, you set the toggles. Make one on the sheet, and pools fill in by themselves."
            self.pack.draw(key in view.keys and not self.bare and h("p.pk-muted", hint))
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
