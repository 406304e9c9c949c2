"""The dice pool builder."""

from collections.abc import Iterator, Mapping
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
from kit.games.quiver.rules.sheet import HAND_SLOTS, Character
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import drawing
from kit.games.quiver.widgets.base import QuiverPanel, buttons, wound_rolled, wound_to_settle
from kit.games.quiver.widgets.pool_form import PoolForm, last_roll, may_push, why_no_spell
from kit.table import Seat, Table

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

    def build(self) -> None:
        usual = None if self._starting_dice is None else _roll_of(self._starting_dice, self.table)
        self._form, self._first_kind = PoolForm(self, usual), usual and type(usual).__name__

    @property
    def dice(self) -> int:
        """The size of the pool as it stands. 0 is the zero pool."""
        return self._form.pool.dice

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
        return self.wound_chances or (self._form.chances if self._rolls(self.seat.view) else None)

    def idle_status(self, view: State) -> str:
        return f"{self._form.kind} roll for {view.called(self.key)}" if self._rolls(view) else "Anyone may roll"

    def _rolls(self, view: State) -> bool:
        return self.key in view.keys and (self.key in view.able or self.key not in view.characters)

    def read_value(self) -> dict[str, Any]:
        form = self._form
        return {
            "kind": form.kind,
            **{name: getattr(form, name).value for name in (*_SWITCHES, "conditions", "banes")},
            "background": form.past.value or form.present.value,
        }

    def write_value(self, value: Any) -> None:
        if not isinstance(value, Mapping):
            raise BadInput('The value of a DicePoolBuilder is a dict, such as {"kind": "Reaction", "banes": 1}.')
        known_keywords(value, self.read_value(), "The value of a DicePoolBuilder", "key")
        wanted, form = self.read_value() | dict(value), self._form
        kind = one_of(str(wanted["kind"]).capitalize(), "The kind of roll", KINDS)
        banes = whole_number(wanted["banes"], "Banes", 0, MOST_BANES)
        conditions = whole_number(wanted["conditions"], "Conditions", 0, SLOTS)
        switches = {name: yes_or_no(wanted[name], name) for name in (*_SWITCHES, "background")}
        if switches.pop("background") != (form.past.value or form.present.value):
            form.past.value, form.present.value = wanted["background"], False
        for name, on in switches.items():
            getattr(form, name).value = on
        self.control("Kind").value = kind if kind in self._kinds(self.seat.view) else KINDS[0]
        form.conditions.value = conditions
        form.banes.limit(0, max(6, banes))
        form.banes.value = banes

    def _may_cast(self, view: State) -> bool:
        """Now, or once a Grimoire is taken in both hands, which in a fight is a Maneuver."""
        if not (character := self.character):
            return False
        return not why_no_spell(self.game, character) or bool(self._ways_to_cast(character))

    def _ways_to_cast(self, character: Character) -> dict[str, Shift]:
        books = character.carrying("grimoire") if character.hands == HAND_SLOTS else []
        held = next((book for book in books if book.place == "hands"), None)
        if held:
            ways = {f"Stow {it.name}": Shift(it.id, "body") for it in character.at("hands") if it != held}
        else:
            ways = {f"Take {book.name} in hand": Shift(book.id, "hands") for book in books}
        return {label: move for label, move in ways.items() if not self.check(move)}

    def _kinds(self, view: State) -> list[str]:
        fight, key = view.fight, self.key
        offered = {
            "Spell": self._may_cast(view),
            "Maneuver": fight and key in fight.ready and fight.phase == "players",
            "Initiative": fight and key in fight.rolling,
        }
        return [kind for kind in KINDS if offered.get(kind, True)]

    def draw(self, view: State) -> Iterator[Any]:
        wound, pushing = wound_to_settle(self, view), may_push(self, view)
        kind = self.choice("", self._kinds(view), self._first_kind, key="Kind", cls="qv-kinds")
        self._form.ask(view, kind.value, about=self.key)
        character, form = self.character, None
        if character and kind.value == "Spell" and (why := why_no_spell(self.game, character)):
            ways = (self.taps.move(label, move, "primary") for label, move in self._ways_to_cast(character).items())
            form = self.board("hands", h("p.pk-note", why), buttons(ways))
        result, pack = (
            (not pushing and wound_rolled(self)) or last_roll(self, view),
            self.board("pack", self._pack(view)),
        )
        yield self.split(
            self._rolls(view) and self.column(kind, form or self._form.draw(view, pushing), cls="qv-next"),
            self.column(wound, result, pack, self.board("others", self._others(view))),
            cls="qv-deciding" if (wound or pushing) and not self.bare else "",
        )

    def _pack(self, view: State) -> Iterator[Html | None]:
        if not (character := self.character):
            hint = "With no character, you set the toggles. Make one on the sheet, and pools fill in by themselves."
            yield h("p.pk-muted", hint) if self.key in view.keys and not self.bare else None
            return
        if character.status != "up":
            yield h("p.pk-note.pk-bad", drawing.fallen(character, "on the sheet"))
        elif character.carrying("grimoire") and not (character.owes or self._may_cast(view)):
            yield h("p.pk-muted", f"No spells for now: {why_no_spell(self.game, character)}")
        if not self.bare:
            yield drawing.slots(character)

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
