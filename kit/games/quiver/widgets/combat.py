"""The combat tracker."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from kit.core import BadInput, Odds, one_of, percent
from kit.core.html import Html, h
from kit.games.quiver.chances.duels import size
from kit.games.quiver.chances.seated import Swing, swing
from kit.games.quiver.examples import sample
from kit.games.quiver.rules import Game, turns
from kit.games.quiver.rules.entries import checked_adversary
from kit.games.quiver.rules.moves import (
    Amend,
    Attack,
    EndFight,
    EndRound,
    EndTurn,
    Harm,
    Initiative,
    Maneuver,
    StartFight,
    Strike,
)
from kit.games.quiver.rules.samples import Adversary
from kit.games.quiver.rules.sheet import Character
from kit.games.quiver.rules.state import Fight, Foe, State
from kit.games.quiver.widgets import drawing, field
from kit.games.quiver.widgets.base import Owed, QuiverPanel, Watch, buttons, folded
from kit.games.quiver.widgets.forms import PLAIN, AdversaryFields
from kit.games.quiver.widgets.line_up import LIVE, LineUp, as_fighter, duel_figure
from kit.games.quiver.widgets.pool_form import LastRoll, NewRoll, PoolForm, uses
from kit.table import Seat, Table
from kit.ui import (
    Actions,
    Board,
    Choice,
    Column,
    Fold,
    Form,
    MoveButton,
    Number,
    OddsBar,
    Panel,
    Roller,
    Row,
    Select,
    Split,
    is_shown,
    reset,
    show,
)
from kit.ui.controls import set_class
from kit.ui.odds_bar import figure


class CombatTracker(QuiverPanel):
    """A fight from initiative to the last wound.

    >>> fight = CombatTracker(die=8, armor=2, health=12, bare=True)
    >>> fight.chances
    Odds(crit: 12.5%, hit: 62.5%, graze: 12.5%, retaliation: 12.5%)

    `table` is a table or a seat. Without one it makes a practice table under the rules in `game`. Any of `die`, `armor`
    and `health` opens that on a fight against one adversary, who otherwise has a d6, Armor 1 and health 6. `bare=True`
    leaves out the advice and the GM's corrections, and offers only adversaries from the table's list.

    `value` is the name of the adversary chosen, or None. `chances` are those of the next roll.
    """

    title = "Fight"
    shows_gm_secrets = True  # The line-up, before a fight starts.

    def __init__(
        self,
        table: Table | Seat | None = None,
        *,
        die: int | None = None,
        armor: int | None = None,
        health: int | None = None,
        bare: bool = False,
        game: Game | None = None,
        **traits: Any,
    ) -> None:
        super().__init__(table, bare=bare, game=game, start={"die": die, "armor": armor, "health": health}, **traits)

    @staticmethod
    def sample(game: Game | None = None, **numbers: Any) -> Table:
        table = sample(game)
        if numbers:
            table.gm.play(StartFight((checked_adversary(replace(PLAIN, **numbers)),), upper_hand=True))
        return table

    @staticmethod
    def is_needed(view: State, seat: str | None) -> bool:
        return view.fight is not None

    @staticmethod
    def cue_for(seat: Seat) -> str:
        view: State = seat.view
        if view.fight is None or seat.key not in seat.table.waiting:
            return ""
        if owed := QuiverPanel.cue_for(seat):
            return owed
        if seat.key in view.rolls and view.rolls[seat.key].holds_up_fight:
            return "Push or not?"
        if seat.key in view.fight.rolling:
            return "Roll initiative"
        return "Adversaries attack" if turns.attackers(view) else "Your turn"

    def build(self) -> Iterable[Any]:
        self._moment, self._hands, self._fighting = Watch(), Watch(), Watch()
        self._line_up: LineUp | None = None
        self.blow, self.field, self.turn = Board(), Actions(self), Actions(self)
        self.owed, self.last, self.form = Owed(self), LastRoll(self), PoolForm(self)
        self.deed = Choice("", ["Attack"])
        self.foe, self.weapon, self.target = Select("Target"), Select("Weapon"), Select("Attacks")
        # Apart from the party's target, which should outlast the adversaries' turn.
        self.attacker = Select("Attacker")
        self.odds, self.duel = OddsBar(), Board()
        self.attack = NewRoll(self, "Attack", lambda: Attack(self.foe.value, self.weapon.value))
        self.end_round = MoveButton(self, "End the round", EndRound, by_gm=True)
        self.strike = Roller(self, "Attack", self._strike, self.end_round, by_gm=True, then=self._struck)
        self.tools = Fold("GM: harm, amend or end the fight", self._build_tools, self.refresh)
        self.reinforce = Fold("GM: bring in more", Column, self.refresh)
        self.inputs(self.deed, self.foe, self.weapon, self.attacker, self.target)
        self._aim, self._setting_up = Row(self.foe, self.weapon, self.attacker, self.target, cls="qv-line"), Column()
        self.deed.add_class("qv-kinds")
        self.blow.add_class("qv-last")
        self.field.add_class("qv-ground")
        aiming = (self.deed, self._aim, self.odds, self.attack, self.strike, self.duel)
        for part in aiming:
            part.add_class("qv-next")
        controls = Column(self.blow, self.last, self.owed, *aiming, self.form, self.turn)
        folds = Column(self.tools, self.reinforce, cls="pk-folds")
        self._layout = (Column if self.playing is None else Split)(controls, self.field, cls="qv-fight")
        return [self._layout, self._setting_up, folds]

    @property
    def line_up(self) -> LineUp:
        """The GM's form for adversaries. No player's page needs it."""
        self._line_up = self._line_up or LineUp(self)
        return self._line_up

    def status(self, view: State) -> str:
        if view.fight and self.key == view.gm and turns.attackers(view):
            return f"{view.called(view.fight.drawn)} drew an attack" if view.fight.drawn else "The adversaries act"
        if not (self.character and self._must_roll_initiative(view)):
            return super().status(view)
        return f"{self.character.name} rolls initiative"

    def _must_roll_initiative(self, view: State) -> bool:
        return view.fight is not None and self.check(Initiative()) is None

    def idle_status(self, view: State) -> str:
        return (
            f"{field.ENDINGS[view.last_fight]} The GM starts the next." if view.last_fight else "The GM starts a fight."
        )

    def next_seat(self) -> str | None:
        return Panel.next_seat(self)

    def read_chances(self) -> Odds[Any, Any] | None:
        return self.owed.chances or (self.form.chances if is_shown(self.form) else super().read_chances())

    def read_value(self) -> str | None:
        return self.foe.value or None

    def write_value(self, value: Any) -> None:
        if value is not None:
            names = [name for _, name in self.foe.options]
            if not names:
                raise BadInput("There is no adversary to choose.")
            self.foe.value = one_of(value, "The adversary", names)

    def moved(self) -> None:
        fight, key = self.seat.view.fight, self.key
        asked = fight and (
            fight.round,
            key in fight.rolling,
            key in fight.ready,
            fight.turn == key and fight.maneuvered,
        )
        if self._moment.changed(key, asked):
            self.form.clear()
            reset(self.deed)
            self.deed.offer(["Attack"])
        if self._hands.changed(key, self.character and [thing.id for thing in self.character.at("hands")]):
            reset(self.weapon)
        if self._fighting.changed(fight is not None):
            reset(self._aim, self.tools)

    def _strike(self) -> Strike:
        return Strike(self.attacker.value or "", self.target.value or "")

    def _struck(self) -> None:
        reset(self.attacker, self.target)
        self.refresh()

    def _roll_for_all(self, keys: list[str]) -> None:
        # The banes on show are those of the seat in play.
        moves = {key: self.form.move() if key == self.key else Initiative() for key in keys}
        for key, move in moves.items():
            if not self.play(move, seat=key):
                return

    def draw(self, view: State) -> None:
        owing = self.owed.draw(view)
        rolling = not owing and self._must_roll_initiative(view)
        pushing = self._draw_last_roll(view, rolling)
        deed = self._draw_deeds(view) or ("Initiative" if rolling else "")
        if show(self.form, deed in ("Spell", "Action", "Maneuver", "Initiative")):
            self.form.draw(view, deed, pushing)
        striking = self.is_gm and bool(turns.attackers(view))
        self._draw_aim(view, deed == "Attack", striking, pushing)
        self.turn.begin()
        self.turn.draw(self._turn_buttons(view, view.fight, pushing) if view.fight else None)
        self._draw_field(view, striking)
        self._draw_gm(view, owing)
        set_class(self._layout, "qv-deciding", (owing or pushing) and not self.bare)
        set_class(self._layout, "qv-pooling", is_shown(self.form) and not pushing)
        set_class(self._layout, "qv-lining-up", is_shown(self._setting_up))

    def _draw_last_roll(self, view: State, rolling: bool) -> bool:
        """Says whether a push is on offer."""
        fight, key, roll = view.fight, self.key, view.rolls.get(self.key)
        # Far enough back to pass over the end of a turn, but never to a roll from before the fight.
        under_way = fight and (fight.round > 1 or fight.turn or fight.phase == "adversaries")
        recent = self.screen.reader.log[-3 if under_way else -1 :]
        own_roll = recent and recent[-1].seat == key and recent[-1].outcome in ("success", "failure")
        pushing = self.last.draw(
            view, roll and fight and (own_roll or roll.holds_up_fight or (roll.open and fight.turn == key))
        )
        ending = [entry for entry in recent[-1:] if entry.outcome not in ("success", "failure")]
        # Another's initiative, above one's own empty tray, would read as one's own.
        hidden = rolling or is_shown(self.last)
        self.blow.draw(None if hidden else field.latest_roll(recent if fight else ending, self.game))
        return pushing

    def _draw_deeds(self, view: State) -> str:
        """Offers what is left of the turn, and gives the choice. Blank when it is not this seat's turn."""
        deeds = []
        if self.character and turns.has_turn(view, self.key):
            spell = ["Spell"] if self.character.carrying("grimoire") else []
            deeds = ["No Maneuver"] if self.check(Attack()) else ["Attack", *spell, "Action"]
            deeds += ["Maneuver"] if not self.check(Maneuver()) else []
            self.deed.offer(deeds)
        show(self.deed, len(deeds) > 1)
        return self.deed.value if deeds else ""

    def _draw_aim(self, view: State, attacking: bool, striking: bool, pushing: bool) -> None:
        foes = {foe.name: foe for foe in view.fight.standing} if view.fight else {}
        self.foe.offer(foes)
        self.attacker.offer(foe.name for foe in turns.attackers(view))
        for part in (self._aim, self.odds):
            show(part, attacking or striking)
        # A target that has just fallen keeps its field on show, so that the player is told of the change.
        show(self.foe, attacking and (len(foes) > 1 or self.foe.withdrawn))
        show(self.attacker, striking and (len(self.attacker.options) > 1 or self.attacker.withdrawn))
        show(self.target, striking)
        show(self.weapon, False)
        show(self.duel, attacking and not self.bare)
        show(self.attack, attacking)
        show(self.strike, striking)
        try:
            if attacking and self.character:
                self._draw_attack(view, self.character, foes[self.foe.value], pushing)
            if striking:
                self._draw_strike(view, foes[self.attacker.value])
            if self.playing is None and view.fight and (coming := field.next_attack(view, view.fight, self.game)):
                show(self.odds)
                self.odds.update(coming[0], caption=coming[1])
        except BadInput as refusal:
            show(self.odds)
            self.odds.draw(drawing.no_odds(refusal))
            self.duel.draw()

    def _draw_attack(self, view: State, character: Character, foe: Foe, pushing: bool) -> None:
        game = self.game
        held = [it for it in character.at("hands") if not self.check(Attack(foe.name, it.id))]
        held.sort(key=lambda it: -it.item.die)
        self.weapon.offer((f"{thing.name} d{thing.item.die}", thing.id) for thing in held)
        if held:
            fetched = view.rolls[self.key].fetch if self.key in view.rolls else None
            self.weapon.prefill(next((thing.id for thing in held if thing.id == fetched), held[0].id))
        show(self.weapon, len(held) > 1)
        label = f"Attack {foe.name}"
        try:
            coming = swing(game, view, self.key, Attack(foe.name, self.weapon.value))
            label += f" with a d{coming.die}"
        finally:
            self.attack.offer_beside_push(label, pushing)
        if self.bare:
            return self.odds.update(coming.odds, caption=f"{character.name}'s d{coming.die} against Armor {foe.armor}:")
        adversary, weapon = Adversary(foe.die, foe.armor, foe.health), {it.id: it for it in held}.get(self.weapon.value)
        duel = None
        if game.show_odds and size(as_fighter(character), adversary) <= LIVE:
            heading = h("summary.pk-link", "If it were a duel, from full Guard")
            duel = h("details.pk-odds", heading, duel_figure(character, adversary, game, weapon))
        self.odds.update(coming.odds, figure(self._risks(character, foe, coming), coming.odds))
        self.duel.draw(duel)

    def _draw_strike(self, view: State, foe: Foe) -> None:
        game = self.game
        self.target.offer((view.called(key), key) for key in turns.targets(view))
        target = view.characters[self.target.value]
        self.strike.offer(f"{foe.name} attacks {target.name}")
        self.end_round.offer(when=not self.check(EndRound(), by_gm=True))
        coming = swing(game, view, view.gm, self._strike())
        advice = figure(f"It wounds {target.name} {percent(coming.wounds)} of the time.", coming.odds)
        caption = f"A d{coming.die} against Armor {target.armor}, Guard {target.guard}:"
        self.odds.update(coming.odds, None if self.bare else advice, caption=caption)

    def _risks(self, character: Character, foe: Foe, coming: Swing) -> str:
        said = f"It fells {foe.name} {percent(coming.fells)} of the time. " if coming.fells else ""
        worst = coming.most_guard_lost
        said += f"Retaliation costs up to {worst} of your {character.guard} Guard" if worst else "It cannot hurt you"
        return said + (f", with a {percent(coming.wounds)} risk of a wound." if coming.wounds else ".")

    def _turn_buttons(self, view: State, fight: Fight, pushing: bool) -> list[Html | None]:
        here = [key for key in fight.rolling if key in self.screen.held]
        if len(unrolled := [key for key in here if not self.game.check(view, key, Initiative())]) > 1:
            return [buttons(self.turn.plain("Roll for everyone", partial(self._roll_for_all, unrolled), "move"))]
        if not turns.has_turn(view, self.key) or self.character is None:
            return []
        others = [key for key in fight.ready if key != self.key]
        done = fight.acted and self.deed.value == "No Maneuver"
        tone = "quiet" if not done else "" if pushing or len(others) > 1 else "primary"
        ends = [self.turn.move(f"Next: {view.called(key)}", EndTurn(key), tone) for key in others]
        in_hand = [self.turn.move(label, use, dim=False) for label, use in uses(view, self.character, "hands")]
        openers = [key for key in others if key in self.screen.held and turns.has_turn(view, key)]
        instead = [
            self.turn.plain(f"{view.called(key)} opens", partial(setattr, self, "playing", key)) for key in openers
        ]
        ending = "End the turn" if fight.acted else f"Or {self.character.name} gives up the turn"
        return [
            buttons(in_hand, label="Or use what is in hand"),
            buttons(instead, label=f"Or, instead of {self.character.name}"),
            buttons(ends or self.turn.move("End the turn", EndTurn(), tone), label=ending * bool(ends), cls="qv-pairs"),
        ]

    def _draw_field(self, view: State, striking: bool) -> None:
        self.field.begin()
        if view.fight is None:
            cards = [
                h("div.qv-fighter", h("b", view.called(key)), drawing.vitals(view.characters[key], self.game))
                for key in view.keys
                if key in view.characters
            ]
            empty = h("p.pk-note", "A fight needs characters. Make them on the character sheet.")
            self.field.draw(h("div.pk-felt.qv-field", h("div.qv-side", cards)) if cards else empty)
            return

        def friend(key: str) -> str | None:
            if striking and key in [each for _, each in self.target.options]:
                return self.field.tap(view.called(key), partial(self.target.enter, key), "target")
            if key != self.key and key in self.screen.held and turns.has_turn(view, key):
                return self.field.tap(view.called(key), partial(setattr, self, "playing", key), "opener")
            return None

        choice = self.attacker if striking else self.foe

        def foe(name: str) -> str | None:
            if is_shown(self._aim) and (name, name) in choice.options:
                return self.field.tap(name, partial(choice.enter, name), striking)
            return None

        chosen = self.target.value if striking else self.key, choice.value
        self.field.draw(field.sides(view, view.fight, self.game, friend, foe, chosen))

    def _draw_gm(self, view: State, owing: bool) -> None:
        starting = self.is_gm and not view.fight and not owing and bool(view.able)
        adding = folded(self.reinforce, self.is_gm and view.fight and not self.bare)
        # Once made it is always in one box or the other, so that it is closed with the page.
        self._setting_up.children = (self.line_up,) if (starting or self._line_up) and not adding else ()
        if self.reinforce.content is not None:
            self.reinforce.content.children = (self.line_up,) if adding else ()
        if show(self._setting_up, starting) or adding:
            self.line_up.draw(view)
        if folded(self.tools, self.is_gm and view.fight and not self.bare) and view.fight:
            self.which.offer(foe.name for foe in view.fight.adversaries)
            foe = next(each for each in view.fight.adversaries if each.name == self.which.value)
            self.numbers.fill(Adversary(foe.die, foe.armor, foe.health))

    def _build_tools(self) -> Any:
        self.which, self.numbers, damage = Select("Which adversary"), AdversaryFields(), Number("Damage", 1)
        show(self.numbers.name, False)
        self.which.observe(lambda _: reset(self.numbers), "value")
        self.inputs(self.which)

        def amendment() -> Amend:
            new = self.numbers.adversary()
            return Amend(adversary=self.which.value, die=new.die, armor=new.armor, health=new.health)

        harm = self.move_button(
            "Deal the damage", lambda: Harm(damage.value, adversary=self.which.value), damage, by_gm=True
        )
        return Column(
            Form(self.which, damage, harm),
            self.move_form("Amend", amendment, self.numbers, by_gm=True),
            self.move_button("End the fight", EndFight, tone="danger", by_gm=True),
        )
