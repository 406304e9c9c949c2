"""The combat tracker."""

from collections.abc import Iterator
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
from kit.games.quiver.widgets import drawing, scenes
from kit.games.quiver.widgets.base import QuiverPanel, buttons, wound_to_settle
from kit.games.quiver.widgets.forms import PLAIN, adversary_fields
from kit.games.quiver.widgets.line_up import LIVE, as_fighter, duel_figure, health_switch, line_up
from kit.games.quiver.widgets.pool_form import PoolForm, last_roll, may_push, new_roll, uses, why_no_spell
from kit.table import Seat, Table
from kit.ui import Panel, Select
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

    def build(self) -> None:
        self._form = PoolForm(self)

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
            f"{scenes.ENDINGS[view.last_fight]} The GM starts the next."
            if view.last_fight
            else "The GM starts a fight."
        )

    def next_seat(self) -> str | None:
        return Panel.next_seat(self)

    def read_chances(self) -> Odds[Any, Any] | None:
        return self.wound_chances or (self._form.chances if self._pooling else Panel.read_chances(self))

    def read_value(self) -> str | None:
        return self.control("Target").value or None

    def write_value(self, value: Any) -> None:
        if value is not None:
            if not (names := [name for _, name in self.control("Target").options]):
                raise BadInput("There is no adversary to choose.")
            self.control("Target").value = one_of(value, "The adversary", names)

    def _gm_is_alone(self, view: State) -> bool:
        """Whether this is the GM's screen, and no player in the fight has to look at it."""
        players = set(view.fight.party if view.fight else ()) - {view.gm}
        return self.is_gm and players.isdisjoint(self.screen.held)

    def draw(self, view: State) -> Iterator[Any]:
        self._for_gm = self._gm_is_alone(view)
        if view.health_hidden:
            view = (self.screen.owner if self._for_gm else self.table.audience).view
        fight, wound = view.fight, wound_to_settle(self, view)
        rolling = not wound and self._must_roll_initiative(view)
        blow, own_roll = self._latest_rolls(view, rolling)
        pushing = bool(own_roll) and may_push(self, view)
        foe = self.select("Target", [each.name for each in fight.standing] if fight else [], about=bool(fight))
        lining_up = self.is_gm and not fight and not wound and view.able
        self._pooling = False
        if fight:
            controls = list(self._turn(view, fight, foe, rolling, pushing))
            ground = self._sides(view, fight, foe)
        else:
            controls, ground = [], self._party(view)
        modes = {
            "qv-deciding": (wound or pushing) and not self.bare,
            "qv-pooling": self._pooling and not pushing,
            "qv-lining-up": lining_up,
        }
        yield (self.column if self.screen.home is None else self.split)(
            self.column(blow, own_roll, wound, controls),
            self.board("ground", ground, cls="qv-ground"),
            cls=" ".join(["qv-fight", *(name for name, on in modes.items() if on)]),
        )
        if self.is_gm:
            yield from self._gms_part(self.screen.owner.view, bool(lining_up))

    def _gms_part(self, view: State, lining_up: bool) -> Iterator[Any]:
        """From the GM's own view, whichever seat is in play."""
        if not (fight := view.fight):
            form = line_up(self, view)  # Asked for even while it must wait, so that it keeps its draft.
            yield lining_up and form
        elif not self.bare:
            yield self.column(
                self.fold("GM: harm, amend or end the fight", partial(self._tools, fight), about="this fight"),
                self.fold("GM: bring in more", partial(line_up, self, view), about="this fight"),
                self.row(health_switch(self, view)),
                cls="pk-folds",
            )

    def _latest_rolls(self, view: State, rolling: bool) -> tuple[Any, Any]:
        """The board for the table's latest roll, and the seat's own pool if that is shown in its place."""
        fight, key, roll = view.fight, self.key, view.rolls.get(self.key)
        # Far enough back to pass over the end of a turn, but never to a roll from before the fight.
        under_way = fight and (fight.round > 1 or fight.turn or fight.phase == "adversaries")
        recent = scenes.recent(self.screen.reader.log, 3 if under_way else 1)
        just_rolled = recent and recent[-1].seat == key and recent[-1].outcome in ("success", "failure")
        own = roll and fight and (just_rolled or roll.holds_up_fight or (roll.open and fight.turn == key))
        ending = [entry for entry in recent[-1:] if entry.outcome not in ("success", "failure")]
        # Another's initiative, above one's own empty tray, would read as one's own.
        latest = None if rolling or own else scenes.latest_roll(recent if fight else ending, self.game)
        return self.board("blow", latest, cls="qv-last"), last_roll(self, view) if own else None

    def _turn(self, view: State, fight: Fight, foe: Select, rolling: bool, pushing: bool) -> Iterator[Any]:
        """Choices are asked for on others' turns too, so that what is being planned outlasts them."""
        key, character, doing = self.key, self.character, ""
        if character:
            has_turn = turns.has_turn(view, key)
            moment = key, fight.round, key in fight.rolling, key in fight.ready, fight.turn == key and fight.maneuvered
            deeds = ["Attack", *([] if why_no_spell(self.game, character) else ["Spell"]), "Action"]
            deeds = ["No Maneuver"] if has_turn and self.check(Attack()) else deeds
            deeds += [] if has_turn and self.check(Maneuver()) else ["Maneuver"]
            deed = self.choice("", deeds, about=moment, key="Deed", cls="qv-kinds qv-next")
            doing = deed.value if has_turn else "Initiative" if rolling else ""
            self._form.ask(view, doing or deed.value, about=moment)
            weapon = self._weapon(view, character, foe.value if doing == "Attack" else None)
            yield has_turn and len(deeds) > 1 and deed
            if doing == "Attack":
                yield from self._attack(view, character, foe, weapon, pushing)
        self._attacking, self._pooling = doing == "Attack", doing in ("Spell", "Action", "Maneuver", "Initiative")
        if self.is_gm:
            yield from self._strike(view)
        if self.playing is None:
            yield self._coming_attack(view, fight)
        if self._pooling:
            yield self._form.draw(view, pushing)
        yield self.board("turn", self._turn_buttons(view, fight, pushing, done=doing == "No Maneuver"))

    def _weapon(self, view: State, character: Character, foe: str | None) -> Select:
        hands = character.at("hands")
        held = [it for it in hands if foe is None or not self.check(Attack(foe, it.id))]
        options = [(f"{it.name} d{it.item.die}", it.id) for it in sorted(held, key=lambda it: -it.item.die)]
        fetched = view.rolls[self.key].fetch if self.key in view.rolls else None
        first = next((each for _, each in options if each == fetched), options[0][1] if options else None)
        return self.select("Weapon", options, first, about=(self.key, [it.id for it in hands]))

    def _attack(
        self, view: State, character: Character, target: Select, weapon: Select, pushing: bool
    ) -> Iterator[Any]:
        # A target that has just fallen keeps its field on show, so that the player is told of the change.
        aim = (len(target.options) > 1 or target.withdrawn) and target, len(weapon.options) > 1 and weapon
        yield self.row(*aim, cls="qv-line qv-next")
        foe, move = _foe(view, target.value), Attack(target.value, weapon.value)
        label, duel = f"Attack {foe.name}", None
        try:
            coming = swing(self.game, view, self.key, move)
        except BadInput as refusal:
            yield self._odds(None, drawing.no_odds(refusal))
        else:
            label += f" with a d{coming.die}"
            if self.bare:
                yield self._odds(coming.odds, caption=f"{character.name}'s d{coming.die} against Armor {foe.armor}:")
            else:
                known = self._for_gm or not view.health_hidden
                yield self._odds(coming.odds, figure(_risks(character, foe if known else None, coming), coming.odds))
                duel = self._duel(character, foe, weapon.value) if known else None
        yield new_roll(self, label, move, pushing=pushing, key="Attack", cls="qv-next")
        yield duel and self.board("duel", duel, cls="qv-next")

    def _duel(self, character: Character, foe: Foe, weapon_id: int | None) -> Html | None:
        adversary = Adversary(foe.die, foe.armor, foe.health)
        if not self.game.show_odds or size(as_fighter(character), adversary) > LIVE:
            return None
        weapon = next((thing for thing in character.things if thing.id == weapon_id), None)
        heading = h("summary.pk-link", "If it were a duel, from full Guard")
        return h("details.pk-odds", heading, duel_figure(character, adversary, self.game, weapon))

    def _strike(self, view: State) -> Iterator[Any]:
        """The GM's choice is apart from the party's target, which should outlast the adversaries' turn."""
        attacker = self.select("Attacker", [foe.name for foe in turns.attackers(view)], about="this fight")
        whom = self.select("Attacks", [(view.called(key), key) for key in turns.targets(view)], about="this fight")
        if not attacker.options:
            return
        yield self.row((len(attacker.options) > 1 or attacker.withdrawn) and attacker, whom, cls="qv-line qv-next")
        target = view.characters[whom.value]
        try:
            coming = swing(self.game, view, view.gm, Strike(attacker.value, whom.value))
        except BadInput as refusal:
            yield self._odds(None, drawing.no_odds(refusal))
        else:
            advice = figure(f"It wounds {target.name} {percent(coming.wounds)} of the time.", coming.odds)
            caption = f"A d{coming.die} against Armor {target.armor}, Guard {target.guard}:"
            yield self._odds(coming.odds, None if self.bare else advice, caption=caption)
        end = not self.check(EndRound(), by_gm=True) and self.move_button("End the round", EndRound, by_gm=True)
        label = f"{attacker.value} attacks {target.name}"
        yield self.roller(label, Strike, attacker, whom, beside=[end], by_gm=True, key="Strike", cls="qv-next")

    def _coming_attack(self, view: State, fight: Fight) -> Any:
        try:
            coming = scenes.next_attack(view, fight, self.game)
        except BadInput as refusal:
            return self._odds(None, drawing.no_odds(refusal))
        return coming and self._odds(coming[0], caption=coming[1])

    def _odds(self, odds: Odds[str, Any] | None, *advice: object, caption: str = "") -> Any:
        return self.odds_bar(odds, *advice, caption=caption, cls="qv-next")

    def _roll_for_all(self, keys: list[str]) -> None:
        # The banes on show are those of the seat in play.
        moves = {key: self._form.move() if key == self.key else Initiative() for key in keys}
        for key, move in moves.items():
            if not self.play(move, seat=key):
                return

    def _turn_buttons(self, view: State, fight: Fight, pushing: bool, done: bool) -> list[Html | None]:
        taps, here = self.taps, [key for key in fight.rolling if key in self.screen.held]
        if len(unrolled := [key for key in here if not self.game.check(view, key, Initiative())]) > 1:
            return [buttons(taps.guarded("Roll for everyone", partial(self._roll_for_all, unrolled)))]
        if not turns.has_turn(view, self.key) or self.character is None:
            return []
        others = [key for key in fight.ready if key != self.key]
        tone = "quiet" if not (done and fight.acted) else "" if pushing or len(others) > 1 else "primary"
        ends = [taps.move(f"Next: {view.called(key)}", EndTurn(key), tone) for key in others]
        in_hand = [taps.move(label, use, dim=False) for label, use in uses(view, self.character, "hands")]
        openers = [key for key in others if key in self.screen.held and turns.has_turn(view, key)]
        instead = [taps.plain(f"{view.called(key)} opens", self.turn_to(key)) for key in openers]
        ending = "End the turn" if fight.acted else f"Or {self.character.name} gives up the turn"
        return [
            buttons(in_hand, label="Or use what is in hand"),
            buttons(instead, label=f"Or, instead of {self.character.name}"),
            buttons(ends or taps.move("End the turn", EndTurn(), tone), label=ending if ends else "", cls="qv-pairs"),
        ]

    def _party(self, view: State) -> Html:
        cards = [
            h("div.qv-fighter", h("b", view.called(key)), drawing.vitals(view.characters[key], self.game))
            for key in view.keys
            if key in view.characters
        ]
        if not cards:
            return h("p.pk-note", "A fight needs characters. Make them on the character sheet.")
        return h("div.pk-felt.qv-field", h("div.qv-side", cards))

    def _sides(self, view: State, fight: Fight, target: Select) -> Html:
        """A tap on a card makes the same choice as its drop-down list does."""
        striking = self.is_gm and bool(turns.attackers(view))
        choice = self.control("Attacker") if striking else target

        def friend(key: str) -> str | None:
            if striking and key in turns.targets(view):
                return self.taps.tap(view.called(key), partial(self.control("Attacks").enter, key), "target")
            if key != self.key and key in self.screen.held and turns.has_turn(view, key):
                return self.taps.tap(view.called(key), self.turn_to(key), "opener")
            return None

        def foe(name: str) -> str | None:
            if (striking or self._attacking) and (name, name) in choice.options:
                return self.taps.tap(name, partial(choice.enter, name), striking)
            return None

        chosen = self.control("Attacks").value if striking else self.key, choice.value
        return scenes.sides(view, fight, self.game, friend, foe, chosen, self._for_gm)

    def _tools(self, fight: Fight) -> Iterator[Any]:
        foes = {foe.name: Adversary(foe.die, foe.armor, foe.health) for foe in fight.adversaries}
        which, damage = self.select("Which adversary", foes), self.number("Damage", 1)
        fields, typed = adversary_fields(self, foes[which.value], named=False, about=which.value)

        def amend() -> Amend:
            new = typed()
            return Amend(adversary=which.value, die=new.die, armor=new.armor, health=new.health)

        button = partial(self.move_button, dim=False, by_gm=True)
        harm = button("Deal the damage", lambda: Harm(damage.value, adversary=which.value), damage)
        yield self.form_row(which, damage, harm)
        yield self.move_form("Amend", amend, fields, by_gm=True)
        yield button("End the fight", EndFight, tone="danger")


def _foe(view: State, name: str) -> Foe:
    return next(foe for foe in (view.fight.standing if view.fight else ()) if foe.name == name)


def _risks(character: Character, foe: Foe | None, coming: Swing) -> str:
    """With no `foe`, it leaves out the chance of felling them, which would tell their health."""
    said = f"It fells {foe.name} {percent(coming.fells)} of the time. " if foe and coming.fells else ""
    worst = coming.most_guard_lost
    said += f"Retaliation costs up to {worst} of your {character.guard} Guard" if worst else "It cannot hurt you"
    return said + (f", with a {percent(coming.wounds)} risk of a wound." if coming.wounds else ".")
