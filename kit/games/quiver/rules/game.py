"""Quiver's rulings, the rules that a house rule can override, and the way in for every move."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from kit import core
from kit.core import Asks, Dice, IllegalMove, Move, Player, Pool, Step
from kit.games.quiver.rules import amend, camp, combat, creation, entries, gear, harm, pools, turns, words
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules.candidates import candidates
from kit.games.quiver.rules.combat import Blow
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import DEAD, DICE, EXPOSED, GUARD, UNARMED, WEAKENED, Character, Thing
from kit.games.quiver.rules.state import State

_PLAYS: dict[type[Move], Callable[[Scene, Any], None]] = {
    m.Create: creation.create,
    m.ReadyMade: creation.take_ready_made,
    m.ReadyParty: creation.ready_party,
    m.Describe: creation.describe,
    m.Retire: creation.retire,
    m.Bond: creation.bond,
    m.NameGroup: creation.name_group,
    m.AddLists: entries.add_lists,
    m.Shift: gear.shift,
    m.Gain: gear.gain,
    m.Drop: gear.drop,
    m.Give: gear.give,
    m.Use: gear.use,
    m.Learn: gear.learn,
    m.Harvest: gear.harvest,
    m.SideEffect: gear.side_effect,
    m.Action: pools.action,
    m.Reaction: pools.reaction,
    m.Cast: pools.cast,
    m.Initiative: pools.initiative,
    m.Maneuver: pools.maneuver,
    m.Push: pools.push,
    m.Accept: pools.accept,
    m.Suffer: harm.suffer,
    m.RollWound: harm.roll_wound,
    m.RollLoss: harm.roll_loss,
    m.Break: harm.break_item,
    m.Perish: harm.perish,
    m.StartFight: combat.start,
    m.Reinforce: combat.reinforce,
    m.Attack: combat.attack,
    m.Strike: combat.strike,
    m.Harm: combat.harm,
    m.EndTurn: combat.end_turn,
    m.EndRound: combat.end_round,
    m.EndFight: combat.end_fight,
    m.MakeCamp: camp.make_camp,
    m.Mend: camp.mend,
    m.Cook: camp.cook,
    m.Brew: camp.brew,
    m.PlayMusic: camp.play_music,
    m.Scout: camp.scout,
    m.KeepWatch: camp.keep_watch,
    m.Rest: camp.rest,
    m.BreakCamp: camp.break_camp,
    m.Town: camp.town,
    m.Amend: amend.amend,
}


class Game(core.Game[State], frozen=True, kw_only=True):
    name: ClassVar[str] = "quiver"
    title: ClassVar[str] = "Quiver"
    state_type = State
    move_types = tuple(_PLAYS)

    pushes: Annotated[
        int,
        Meta(ge=1, le=pools.SLOTS),
        Asks("How many times can one roll be pushed?", "The text offers a push, and does not mention a second."),
    ] = 1
    adversaries_take_retaliation: Annotated[
        bool,
        Asks(
            "Does an adversary who rolls under a character's Armor take retaliation?",
            "The text has one attack procedure, and no other for adversaries.",
        ),
    ] = True
    wound_roll_counts_new: Annotated[
        bool,
        Asks(
            "Does a wound count itself in its own roll?",
            "The text adds the existing wounds, and otherwise row 1 could never come up.",
        ),
    ] = False

    # Play, the odds, the duel and the widgets all call these. Override one to change the rule everywhere.

    def winning_faces(self) -> tuple[int, ...]:
        """The faces on which a pool's die succeeds."""
        return (6,)

    def attack(self, face: int, die: int, armor: int) -> Blow:
        """What an attack die showing `face` does against this much Armor."""
        if face == die:
            return Blow("crit", damage=face)
        if face > armor:
            return Blow("hit", damage=face - armor)
        back = self.retaliation(face, armor)
        return Blow("retaliation" if back else "graze", wear=1, retaliation=back)

    def retaliation(self, face: int, armor: int) -> int:
        """The damage to an attacker who rolled at or under the Armor, as it was before the graze."""
        return armor - face

    def adversary_attack(self, face: int, die: int, armor: int) -> Blow:
        """`attack`, when an adversary makes it."""
        blow = self.attack(face, die, armor)
        if self.adversaries_take_retaliation:
            return blow
        return blow._replace(kind="graze" if blow.kind == "retaliation" else blow.kind, retaliation=0)

    def stepped(self, die: int, steps: int) -> int:
        """An attack die after its net steps up or down."""
        return DICE[max(0, min(len(DICE) - 1, DICE.index(die) + steps))]

    def absorb(self, guard: int, damage: int) -> tuple[int, int]:
        """The Guard left after damage, and the wounds gained."""
        if damage < guard:
            return guard - damage, 0
        more, carried = divmod(damage - guard, GUARD)
        return GUARD - carried, 1 + more

    def wound_row(self, face: int, held: int) -> int:
        """The row of the wound table, from 1 to 10, for a d6 and the wounds held before this one."""
        return min(DEAD, face + held + self.wound_roll_counts_new)

    # What follows from those.

    def succeeds(self, pool: Pool, dice: int) -> bool:
        """Whether a roll succeeds. A pool of no `dice` rolled two, and the lower counts."""
        if dice:
            return any(pool.any(face) for face in self.winning_faces())
        return sum(pool.count(face) for face in set(self.winning_faces())) == pools.ZERO_POOL

    def pool(self, state: State, seat: str, move: pools.PoolMove) -> pools.DicePool:
        """The dice that a move would roll, each with its reason."""
        return pools.build(state, seat, move)

    def attack_die(self, character: Character, weapon: Thing | None) -> int:
        return self.stepped(weapon.item.die if weapon else UNARMED, -character.untreated(WEAKENED))

    def adversary_die(self, die: int, target: Character) -> int:
        return self.stepped(die, target.untreated(EXPOSED))

    def how_to_play(self) -> tuple[str, ...]:
        return words.how_to_play(self)

    def start(self, seats: tuple[Player, ...]) -> State:
        return State(seats=seats)

    def reseat(self, state: State, seats: tuple[Player, ...]) -> Step[State]:
        scene = Scene(self, state, state.gm)
        for key in state.keys:
            if all(seat.key != key for seat in seats):
                creation.forget(scene, key)
                if key in state.characters:
                    scene.say(f"{state.called(key)} leaves the party.", "A leaver's character takes their gear along.")
        scene.change(seats=seats)
        turns.advance(scene)
        return scene.step()

    def waiting(self, state: State) -> tuple[str, ...]:
        return tuple(dict(turns.waits(state)))

    def prompt(self, state: State, seat: str) -> object:
        """Players work on their own sheets, roll initiative and camp all at once. Only their own lot matters."""
        character, fight = state.characters.get(seat), state.fight
        due = [what for key, what in turns.waits(state) if key == seat]
        moment = (fight.round, fight.turn, fight.drawn) if fight else None
        return due, moment, character and (character.name, character.status), state.burden(seat), state.rolls.get(seat)

    def moves(self, state: State, seat: str) -> Iterable[Move]:
        """In a fight, the first legal one for the first waiting seat is a plain way to play, and ends the fight."""
        return candidates(state, seat)

    def play(self, state: State, seat: str, move: Move, dice: Dice) -> Step[State]:
        if (rule := _PLAYS.get(type(move))) is None:
            raise IllegalMove(f"That is not a move in {self.title}.")
        scene = Scene(self, state, seat, dice)
        rule(scene, move)
        harm.spare_the_empty_handed(scene)
        turns.advance(scene)
        return scene.step()
