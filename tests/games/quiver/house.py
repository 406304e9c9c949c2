"""House rules that between them change every method of Quiver's Game."""

from kit.games import quiver as q
from kit.games.quiver.rules.pool_size import DicePool, Part


class FivesToo(q.Game):
    name = "fives-too"

    def winning_faces(self):
        return (5, 6)


class TwoSixes(q.Game):
    name = "two-sixes"

    def succeeds(self, pool, dice):
        return pool.count(6) >= 2


class Rising(q.Game):
    """A rule to which the order of the dice matters, and one die more in every pool."""

    name = "rising"

    def succeeds(self, pool, dice):
        return pool.shown[-1] > pool.shown[0] + 1

    def pool(self, state, seat, move):
        return DicePool((*super().pool(state, seat, move).parts, Part("Luck", 1)))


class Brutal(q.Game):
    name = "brutal"

    def attack(self, face, die, armor):
        return q.Blow("crit", damage=face) if face >= die - 1 else super().attack(face, die, armor)

    def retaliation(self, face, armor):
        return 2

    def adversary_attack(self, face, die, armor):
        return super().adversary_attack(max(face, 3), die, armor)

    def stepped(self, die, steps):
        return super().stepped(die, 2 * steps)

    def absorb(self, guard, damage):
        return super().absorb(guard, 2 * damage)

    def wound_row(self, face, held):
        return super().wound_row(face, held + 2)


class BigDice(q.Game):
    name = "big-dice"

    def attack_die(self, character, weapon):
        return 20

    def adversary_die(self, die, target):
        return die + target.guard
