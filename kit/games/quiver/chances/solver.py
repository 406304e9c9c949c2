"""Solves a duel backwards with numpy, from the game's own attack and wound rules.

A level is the adversary's health and Armor. The character's attack lowers one or the other, so each level depends
only on lower ones. Within a level, one array holds the chance of each outcome for every state of the character:
Armor and Guard down the rows, and the wounds taken so far along the last axis.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kit.core import BadInput
from kit.games.quiver.rules import Blow, Game
from kit.games.quiver.rules.harm import absorbed
from kit.games.quiver.rules.samples import Adversary
from kit.games.quiver.rules.sheet import DEAD, DICE, EXPOSED, GUARD, UNCONSCIOUS, WEAKENED, Fighter

Floats = NDArray[np.float64]
WIN, OUT_COLD, KILLED = range(3)

# Quiver's own rules come nowhere near these. A house rule can.
MOST_BODIES = 400
MOST_WOUNDS_AT_ONCE = 8
MOST_NUMBERS = 40_000_000
MOST_PASSES = 2000


class Body(NamedTuple):
    """The wounds held, the steps that they give each die, and whether they have ended the fight."""

    held: int
    down: int = 0
    up: int = 0
    fate: int = WIN


class Effect(NamedTuple):
    """One face of an attack, as what each side loses."""

    health: int
    their_armor: int
    damage: int
    own_armor: int


class Wounds:
    """Every body that can still fight, and where one, two or more wounds in a row lead from each."""

    def __init__(self, game: Game, fighter: Fighter, adversary: Adversary) -> None:
        self.game = game
        # Steps past the end of the chain change nothing, so bodies that differ only in those are one.
        self.most_down = _useful_steps(lambda steps: game.stepped(fighter.die, -steps))
        self.most_up = _useful_steps(lambda steps: game.stepped(adversary.die, steps))
        self.after = cache(self._after)
        self.bodies = [
            Body(fighter.wounds, min(fighter.steps_down, self.most_down), min(fighter.steps_up, self.most_up))
        ]
        for body in self.bodies:
            self.bodies += [new for new in self.after(body) if new.fate == WIN and new not in self.bodies]
            if len(self.bodies) > MOST_BODIES:
                raise BadInput(f"Under these rules wounds pile up in more than {MOST_BODIES} ways, too many to solve.")
        self.own_dice = [game.stepped(fighter.die, -body.down) for body in self.bodies]
        self.their_dice = [game.stepped(adversary.die, body.up) for body in self.bodies]

    def _after(self, body: Body) -> Counter[Body]:
        """The bodies that one more wound can leave, each with its number of faces."""
        faces: Counter[Body] = Counter()
        for face in range(1, 7):
            row = DEAD if body.fate == KILLED else self.game.wound_row(face, body.held)
            if row == DEAD:
                faces[Body(0, fate=KILLED)] += 1
            elif row == UNCONSCIOUS or body.fate == OUT_COLD:
                faces[Body(body.held + 1, fate=OUT_COLD)] += 1
            else:
                down = min(body.down + (row == WEAKENED), self.most_down)
                faces[Body(body.held + 1, down, min(body.up + (row == EXPOSED), self.most_up))] += 1
        return faces

    def steps(self, most: int) -> tuple[Floats, Floats]:
        """For 1 to `most` wounds at once: the chances of each next body, and of each way that the fight ends."""
        size, index = len(self.bodies), {body: at for at, body in enumerate(self.bodies)}
        onward, ended = np.zeros((most, 1, size, size)), np.zeros((most, 1, 3, size))
        for at, start in enumerate(self.bodies):
            reached = {start: 1.0}
            for count in range(most):
                before, reached = reached, defaultdict(float)
                for body, chance in before.items():
                    for new, faces in self.after(body).items():
                        reached[new] += chance * faces / 6
                for body, chance in reached.items():
                    if body.fate == WIN:
                        onward[count, 0, index[body], at] = chance
                    else:
                        ended[count, 0, body.fate, at] += chance
        return onward, ended


def _useful_steps(die_after: Callable[[int], int]) -> int:
    dice = [die_after(steps) for steps in range(2 * len(DICE) + 1)]
    return next(steps for steps in range(len(dice)) if len(set(dice[steps:])) == 1)


def _effects(dice: Sequence[int], effect: Callable[[int, int], Effect]) -> dict[Effect, Floats]:
    """The chance of each effect for each body, whose die is in `dice`."""
    found: dict[Effect, Floats] = {}
    for die in set(dice):
        rolling = np.equal(dice, die)
        for each, faces in Counter(effect(face, die) for face in range(1, die + 1)).items():
            if min(each) < 0:
                raise BadInput("A duel cannot be solved under rules in which an attack heals or adds Armor.")
            found[each] = found.get(each, 0) + rolling * (faces / die)
    return found


def solve(game: Game, fighter: Fighter, adversary: Adversary) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The chances of a win, unconsciousness and death: if the character attacks first, and if the adversary does."""
    wounds = Wounds(game, fighter, adversary)
    bodies, armors, levels = len(wounds.bodies), fighter.armor + 1, adversary.armor + 1

    def dealt(blow: Blow, armor: int) -> Effect:
        return Effect(min(blow.damage, adversary.health), min(blow.wear, armor), blow.retaliation, 0)

    def taken(blow: Blow, armor: int) -> Effect:
        return Effect(min(blow.retaliation, adversary.health), 0, blow.damage, min(blow.wear, armor))

    def attacks_on(armor: int) -> dict[Effect, Floats]:
        return _effects(wounds.own_dice, lambda face, die: dealt(game.attack(face, die, armor), armor))

    def strikes_on(armor: int) -> dict[Effect, Floats]:
        return _effects(wounds.their_dice, lambda face, die: taken(game.adversary_attack(face, die, armor), armor))

    attacks, strikes = [attacks_on(armor) for armor in range(levels)], [strikes_on(armor) for armor in range(armors)]
    effects = [effect for each in (*attacks, *strikes) for effect in each]
    after = {
        damage: [absorbed(game, guard, damage) for guard in range(1, GUARD + 1)]
        for damage in {effect.damage for effect in effects}
    }
    results = [result for each in after.values() for result in each]
    most = max(1, *(count for _, count in results))
    if most > MOST_WOUNDS_AT_ONCE or not all(1 <= guard <= GUARD for guard, _ in results):
        raise BadInput(f"A duel needs Guard from 1 to {GUARD}, and at most {MOST_WOUNDS_AT_ONCE} wounds from one blow.")
    onward, ended = wounds.steps(most)

    # Only the last few healths are ever looked back at, so they are kept in a ring.
    depth, rows = 1 + max(effect.health for effect in effects), armors * GUARD
    per_level = (most + 1) * rows
    per_health = levels * per_level
    if depth * per_health * 3 * bodies > MOST_NUMBERS:
        raise BadInput(f"Under these rules the duel needs more than {MOST_NUMBERS:,} numbers, too many to solve.")

    def plan(by_armor: Sequence[dict[Effect, Floats]]) -> tuple[NDArray[np.intp], Floats]:
        """For each row, the rows that its faces lead to, counted from the start of the level, and their chances."""
        width = max(map(len, by_armor))
        leads, chances = np.zeros((armors, GUARD, width), np.intp), np.zeros((armors, GUARD, width, bodies))
        for armor, faces in enumerate(by_armor):
            for at, (effect, chance) in enumerate(faces.items()):
                base = (armor - effect.own_armor) * GUARD - effect.health * per_health - effect.their_armor * per_level
                leads[armor, :, at] = [base + count * rows + guard - 1 for guard, count in after[effect.damage]]
                chances[armor, :, at] = chance
        return leads.reshape(rows, width), chances.reshape(rows, width, bodies)

    def store(level: Floats, values: Floats) -> None:
        """Keeps a level's values, and beside them what they are worth with wounds still to roll."""
        level[0] = values
        np.matmul(values, onward, out=level[1:])
        level[1:] += ended

    def look_back(past: Floats, planned: tuple[NDArray[np.intp], Floats], start: int) -> Floats:
        reached = past.reshape(-1, 3, bodies).take(planned[0] + start, axis=0, mode="wrap")
        values: Floats = np.einsum("rfb,rfob->rob", planned[1], reached)
        return values

    won = np.zeros((rows, 3, bodies))
    won[:, WIN] = 1
    mine = np.empty((depth, levels, most + 1, rows, 3, bodies))
    store(mine[0, 0], won)
    mine[:] = mine[0, 0].copy()
    theirs = mine.copy()
    attack_plans, strike_plan = [plan([faces] * armors) for faces in attacks], plan(strikes)
    stalls = [any(not effect.health and not effect.their_armor for effect in faces) for faces in attacks]

    for health in range(1, adversary.health + 1):
        for armor in range(levels):
            start = health % depth * per_health + armor * per_level
            my_turn, their_turn = mine[health % depth, armor], theirs[health % depth, armor]
            if stalls[armor]:
                store(their_turn, won * 0)
            # One pass, unless a house rule lets an attack do nothing: then the level feeds itself, and must settle.
            for _ in range(MOST_PASSES):
                store(my_turn, look_back(theirs, attack_plans[armor], start))
                values = look_back(mine, strike_plan, start)
                settled = not stalls[armor] or np.allclose(values, their_turn[0], rtol=1e-14, atol=0)
                store(their_turn, values)
                if settled:
                    break
            else:
                raise BadInput("Under these rules the duel can drag on too long to solve.")

    first, second = (tuple(side[0, -1, :, 0].tolist()) for side in (my_turn, their_turn))
    if abs(sum(first) - 1) > 1e-9:
        raise BadInput("Under these rules the duel may never end.")
    return first, second
