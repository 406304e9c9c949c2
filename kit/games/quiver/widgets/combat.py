"""The combat tracker."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from kit.core import BadInput, one_of, percent
from kit.core.html import Html, h
from kit.games.quiver.chances.duels import size
from kit.games.quiver.chances.rolls import attack_odds, blows
from kit.games.quiver.rules.moves import Amend, Attack, EndFight, EndRound, EndTurn, Harm, Initiative, Strike
from kit.games.quiver.rules.samples import Adversary
from kit.games.quiver.rules.sheet import Character
from kit.games.quiver.rules.state import Fight, Foe, State
from kit.games.quiver.rules.turns import held_up
from kit.games.quiver.widgets import drawing, field
from kit.games.quiver.widgets.base import Actions, Owed, QuiverPanel, Watch, buttons, folded
from kit.games.quiver.widgets.forms import AdversaryFields
from kit.games.quiver.widgets.line_up import LIVE, LineUp, as_fighter, duel_figure
from kit.games.quiver.widgets.pool_form import LastRoll, NewRoll, PoolForm, uses
from kit.ui import (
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
from kit.ui.odds_bar import figure

_ENDINGS = {"won": "The party won the fight.", "lost": "The party lost the fight.", "ended": "The fight is over."}


class CombatTracker(QuiverPanel):
    """A fight from initiative to the last wound. `value` is the name of the adversary chosen, or None."""

    title = "Fight"

    @staticmethod
    def is_needed(view: State, seat: str | None) -> bool:
        return view.fight is not None

    def build(self) -> Iterable[Any]:
        self._moment, self._hands, self._fighting = Watch(), Watch(), Watch()
        self._line_up: LineUp | None = None
        self.blow, self.field, self.turn = Board(), Actions(self), Actions(self)
        self.owed, self.last, self.form = Owed(self), LastRoll(self), PoolForm(self)
        self.deed = Choice("", ["Attack"])
        self.foe, self.weapon, self.target = Select("Target"), Select("Weapon"), Select("Attacks")
        # Apart from the party's target, which should outlast the adversaries' turn.
        self.attacker = Select("Attacker")
        self.odds = OddsBar()
        self.attack = NewRoll(self, "Attack", lambda: Attack(self.foe.value, self.weapon.value))
        self.end_round = MoveButton(self, "End the round", EndRound, by_gm=True)
        self.strike = Roller(self, "Attack", self._strike, self.end_round, by_gm=True, then=self._struck)
        self.tools = Fold("GM: harm, amend or end the fight", self._build_tools, self.refresh)
        self.reinforce = Fold("GM: bring in more", Column, self.refresh)
        self.inputs(self.deed, self.foe, self.weapon, self.attacker, self.target)
        self._aim, self._setting_up = Row(self.foe, self.weapon, self.attacker, self.target), Column()
        deciding = (self.deed, self._aim, self.odds, self.attack, self.strike, self.form, self.turn)
        controls = Column(self.blow, self.last, self.owed, *deciding)
        folds = Column(self.tools, self.reinforce, cls="pk-folds")
        layout = Column if self.playing is None else Split
        return [layout(controls, self.field, cls="qv-fight"), self._setting_up, folds]

    @property
    def line_up(self) -> LineUp:
        """The GM's form for adversaries. No player's page needs it."""
        self._line_up = self._line_up or LineUp(self)
        return self._line_up

    def status(self, view: State) -> str:
        if not (self.character and self._must_roll_initiative(view)):
            return super().status(view)
        return f"{self.character.name} rolls initiative"

    def _must_roll_initiative(self, view: State) -> bool:
        return view.fight is not None and self.check(Initiative()) is None

    def at_leisure(self, view: State) -> str:
        return f"{_ENDINGS[view.last_fight]} The GM starts the next." if view.last_fight else "The GM starts a fight."

    def next_seat(self) -> str | None:
        return Panel.next_seat(self)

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

    def _unrolled(self, view: State, fight: Fight) -> list[str]:
        here = [key for key in fight.rolling if key in self.screen.held]
        return [key for key in here if self.game.check(view, key, Initiative()) is None]

    def draw(self, view: State) -> None:
        fight, character, key = view.fight, self.character, self.key
        owing, roll = self.owed.draw(), view.rolls.get(key)
        # Far enough back to pass over the end of a turn, but never to a roll from before the fight.
        under_way = fight and (fight.round > 1 or fight.turn or fight.phase == "adversaries")
        recent = self.screen.reader.log[-3 if under_way else -1 :]
        own_roll = recent and recent[-1].seat == key and recent[-1].outcome in ("success", "failure")
        pushing = self.last.draw(
            view, roll and fight and (own_roll or roll.holds_up_fight or (roll.open and fight.turn == key))
        )
        ending = [entry for entry in recent[-1:] if entry.outcome not in ("success", "failure")]
        rolling = not owing and self._must_roll_initiative(view)
        # Another's initiative, above one's own empty tray, would read as one's own.
        latest = None if rolling or is_shown(self.last) else field.latest_roll(recent if fight else ending, self.game)
        self.blow.draw(latest)
        for board in (self.field, self.turn):
            board.begin()
        free = fight is not None and not held_up(view)
        striking = bool(fight and free and self.is_gm and (fight.drawn or fight.phase == "adversaries"))
        acting = free and not striking and self.check(Attack()) is None
        has_turn = bool(fight and free and fight.phase == "players" and not fight.drawn and key in self.table.waiting)

        deeds = []
        if has_turn and fight and character:
            deeds = (
                ["Attack", *["Spell"] * bool(character.carrying("grimoire")), "Action"] if acting else ["No Maneuver"]
            )
            deeds += ["Maneuver"] * (not fight.maneuvered)
        if show(self.deed, len(deeds) > 1) or deeds:
            self.deed.offer(deeds)
        deed = self.deed.value if deeds else "Initiative" if rolling else ""
        if show(self.form, deed in ("Spell", "Action", "Maneuver", "Initiative")):
            self.form.draw(view, deed, pushing)
        self._draw_attack(view, deed == "Attack", striking, pushing)
        self.turn.draw(self._turn_buttons(view, fight, has_turn) if fight else None)
        self._draw_field(view, striking)
        self._draw_gm(view, owing)

    def _draw_attack(self, view: State, attacking: bool, striking: bool, pushing: bool) -> None:
        fight, character, game = view.fight, self.character, self.game
        standing = fight.standing if fight else []
        attackers = [foe for foe in standing if fight and (fight.drawn or not foe.acted)]
        self.foe.offer(foe.name for foe in standing)
        self.attacker.offer(foe.name for foe in attackers)
        foe = next((each for each in standing if each.name == (self.attacker if striking else self.foe).value), None)
        for part in (self._aim, self.odds):
            show(part, attacking or striking)
        # A target that has just fallen keeps its field on show, so that the player is told of the change.
        show(self.foe, attacking and (len(standing) > 1 or self.foe.lost))
        show(self.attacker, striking and (len(attackers) > 1 or self.attacker.lost))
        show(self.target, striking)
        show(self.weapon, False)
        show(self.attack, attacking)
        show(self.strike, striking)
        if attacking and character and foe:
            held = sorted((it for it in character.at("hands") if it.item.die), key=lambda it: -it.item.die)
            self.weapon.offer((f"{thing.name} d{thing.item.die}", thing.id) for thing in held)
            if held:
                fetched = view.rolls[self.key].fetch if self.key in view.rolls else None
                self.weapon.prefill(next((thing.id for thing in held if thing.id == fetched), held[0].id))
            show(self.weapon, len(held) > 1)
            die = game.attack_die(character, next((it for it in held if it.id == self.weapon.value), None))
            self.attack.offer_beside_push(f"Attack {foe.name} with a d{die}", pushing)
            adversary = Adversary(foe.die, foe.armor, foe.health)
            alone = game.show_odds and size(as_fighter(character, game), adversary) <= LIVE
            duel = alone and h(
                "details.pk-odds", h("summary.pk-link", "If it were a duel"), duel_figure(character, adversary, game)
            )
            self.odds.update(attack_odds(die, foe.armor, game=game), self._risks(character, foe, die), duel)
        elif striking and fight and foe:
            keys = [fight.drawn] if fight.drawn else [key for key in fight.party if key in view.able]
            self.target.offer((view.called(key), key) for key in keys)
            target = view.characters[self.target.value]
            die = game.adversary_die(foe.die, target)
            self.strike.offer(f"{foe.name} attacks {target.name}")
            self.end_round.offer(when=not fight.drawn)
            odds = attack_odds(die, target.armor, adversary=True, game=game)
            faces = blows(die, target.armor, game, adversary=True)
            wounds = sum(game.absorb(target.guard, blow.damage)[1] > 0 for blow in faces)
            advice = figure(f"It wounds {target.name} {percent(Fraction(wounds, die))} of the time.", odds)
            self.odds.update(odds, advice, caption=f"A d{die} against Armor {target.armor}, Guard {target.guard}:")

    def _risks(self, character: Character, foe: Foe, die: int) -> Html:
        faces = blows(die, foe.armor, self.game)
        fells = sum(blow.damage >= foe.health for blow in faces)
        wounds = sum(self.game.absorb(character.guard, blow.retaliation)[1] > 0 for blow in faces)
        worst = max(blow.retaliation for blow in faces)
        said = f"It fells {foe.name} {percent(Fraction(fells, die))} of the time. " * bool(fells)
        said += f"Retaliation costs up to {worst} of your {character.guard} Guard" if worst else "It cannot hurt you"
        said += f", with a {percent(Fraction(wounds, die))} risk of a wound." if wounds else "."
        return figure(said, attack_odds(die, foe.armor, game=self.game))

    def _turn_buttons(self, view: State, fight: Fight, has_turn: bool) -> list[Html | None]:
        if len(unrolled := self._unrolled(view, fight)) > 1:
            return [buttons(self.turn.plain("Roll for everyone", partial(self._roll_for_all, unrolled), "move"))]
        if not has_turn or self.character is None:
            return []
        tone = "primary" if fight.acted and self.deed.value == "No Maneuver" else "quiet"
        others = [key for key in fight.ready if key != self.key]
        ends = [self.turn.move(f"Next: {view.called(key)}", EndTurn(key), tone) for key in others]
        in_hand = [self.turn.move(label, use, dim=False) for label, use in uses(view, self.character, "hands")]
        openers = [key for key in others if key in self.screen.held and not fight.turn]
        instead = [
            self.turn.plain(f"{view.called(key)} opens", partial(setattr, self, "playing", key)) for key in openers
        ]
        ending = "End the turn" if fight.acted else f"Or {self.character.name} gives up the turn"
        return [
            buttons(in_hand, label="Or use what is in hand"),
            buttons(instead, label=f"Or, instead of {self.character.name}"),
            buttons(ends or self.turn.move("End the turn", EndTurn(), tone), label=ending * bool(ends)),
        ]

    def _draw_field(self, view: State, striking: bool) -> None:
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
            return None

        choice = self.attacker if striking else self.foe

        def foe(name: str) -> str | None:
            if is_shown(self._aim) and (name, name) in choice.options:
                return self.field.tap(name, partial(choice.enter, name), striking)
            return None

        self.field.draw(field.sides(view, view.fight, self.game, friend, foe, (self.target.value, choice.value)))

    def _draw_gm(self, view: State, owing: bool) -> None:
        starting = self.is_gm and not view.fight and not owing and bool(view.able)
        adding = folded(self.reinforce, self.is_gm and view.fight)
        self._setting_up.children = (self.line_up,) if starting else ()
        if self.reinforce.content is not None:
            self.reinforce.content.children = (self.line_up,) if adding else ()
        if show(self._setting_up, starting) or adding:
            self.line_up.draw(view)
        if folded(self.tools, self.is_gm and view.fight) and view.fight:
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
