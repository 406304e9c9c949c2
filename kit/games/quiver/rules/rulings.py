"""Quiver's rulings, and the rules that a house rule can override."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from kit.core import Asks, Pool
from kit.core.game import Game
from kit.games.quiver.rules.pool_size import SLOTS, ZERO_POOL, DicePool, PoolMove, build
from kit.games.quiver.rules.sheet import DEAD, DICE, EXPOSED, GUARD, WEAKENED, Character, Thing, die_of
from kit.games.quiver.rules.state import State


class Blow(NamedTuple):
    """What one attack roll does.

    >>> quiver.Game().attack(face=1, die=8, armor=3).retaliation
    2

    `kind` names the result. The target takes `damage` and loses `wear` from its Armor, and the attacker takes
    `retaliation`.
    """

    kind: Literal["crit", "hit", "graze", "retaliation"]
    damage: int = 0
    wear: int = 0
    retaliation: int = 0


class Rules(Game[State], frozen=True, kw_only=True):
    """What the rule files ask of the game. `Game` adds the moves, which those files play."""

    pushes: Annotated[
        int,
        Meta(ge=1, le=SLOTS),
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
        return sum(pool.count(face) for face in set(self.winning_faces())) == ZERO_POOL

    def pool(self, state: State, seat: str, move: PoolMove) -> DicePool:
        """The dice that a move would roll, each with its reason."""
        return build(state, seat, move)

    def attack_die(self, character: Character, weapon: Thing | None) -> int:
        """The die that a character attacks with, after any steps."""
        return self.stepped(die_of(weapon), -character.untreated(WEAKENED))

    def adversary_die(self, die: int, target: Character) -> int:
        """The die that an adversary attacks this character with, after any steps."""
        return self.stepped(die, target.untreated(EXPOSED))
