"""The exact odds of one roll, from plain numbers: a pool, an attack or a wound."""

from collections import Counter
from fractions import Fraction

from kit.core import MOST_DICE, BadInput, Odds, TooLarge, counted, in_dice, whole_number
from kit.core.game import house_ruled, overrides
from kit.core.words import quoted
from kit.games.quiver.chances import counting
from kit.games.quiver.rules import Blow, Game
from kit.games.quiver.rules.entries import MOST_ARMOR, attack_die
from kit.games.quiver.rules.pool_size import ZERO_POOL
from kit.games.quiver.rules.pools import Kept, keeping
from kit.games.quiver.rules.sheet import WOUNDS
from kit.games.quiver.rules.state import PoolRoll

POOL_TONES = {"success": "good", "failure": "plain"}
BLOW_TONES = {"crit": "good", "hit": "info", "graze": "plain", "retaliation": "bad"}
WOUND_TONES = {effect: "plain" if row < 3 else "warn" if row < 9 else "bad" for row, effect in WOUNDS.items()}
MOST_BLOW_ARMOR = 24 * MOST_ARMOR
MOST_SIDES = 1000


def yes_or_no(value: object, keyword: str) -> bool:
    value = value.tolist() if hasattr(value, "tolist") else value  # An array has no truth of its own.
    if value not in (True, False):
        raise BadInput(f"{keyword}= must be True or False, not {quoted(value)}.")
    return bool(value)


def tableless(game: Game | None) -> Game:
    """The `game=` of a function that has only numbers to go on. A house rule in `play` may read anything at a table."""
    rules = Game.given(game)
    if overrides(rules, Game, "play"):
        raise BadInput(
            "This house rule changes `play`, so its odds cannot be worked out from numbers alone. A table's pages "
            "count each roll, as does game.outcome_odds(table.state, seat, move), and the lab's bots can play fights."
        )
    return rules


def odds(dice: int, push: bool = False, *, game: Game | None = None) -> Odds[str, Fraction]:
    """The exact chances of "success" and "failure" for a pool.

    >>> quiver.odds(3, push=True)["success"]
    Fraction(31031, 46656)

    `dice` is the size of the pool, and 0 or fewer is the zero pool. With `push`, a failure is pushed as often as the
    rules allow. `game` gives the rules, if they are not the usual ones.
    """
    rules = tableless(game)
    dice = whole_number(dice, "The number of dice", -MOST_DICE, MOST_DICE)
    push = yes_or_no(push, "push")
    tries = 1 + rules.pushes * push
    title = (f"Rolling {in_dice(dice)}" if dice > 0 else "Rolling a zero pool") + (
        ", pushing if need be" if push else ""
    )
    code = f"quiver.odds({dice}{', push=True' if push else ''}{rules.as_argument()})"
    if house_ruled(rules, "succeeds"):
        rerolls = " A push keeps the dice on winning faces, unless all are, and rerolls the rest." if push else ""
        return _counted(rules, max(0, dice), (), tries, title, code, rerolls)
    # A push rerolls only the dice that missed, so each die has its own run of tries.
    blanks = sum(face not in rules.winning_faces() for face in range(1, 7))
    sides, missed = 6**tries, blanks**tries
    rolls = sides ** (dice if dice > 0 else ZERO_POOL)
    ways = rolls - missed**dice if dice > 0 else (sides - missed) ** ZERO_POOL
    if dice > 0:
        working = f"It fails only if every die misses{' every time' if push else ''}: 1 − ({blanks}/6)^{dice * tries}."
    else:
        working = f"Two dice are rolled and both must succeed{'; a push keeps one that did' if push else ''}: "
        working += f"(1 − ({blanks}/6)^{tries})^2."
    return _pool_odds(Fraction(ways, rolls), title, code, f"Exact. {working}", rolls)


def push_odds(roll: PoolRoll, reroll: tuple[int, ...], game: Game) -> Odds[str, Fraction]:
    """The chances of one push of a failed roll, rerolling the dice at these places. There must be at least one."""
    kept = keeping(roll.faces, reroll)
    if not house_ruled(game, "succeeds"):
        if roll.dice:
            return odds(len(reroll), game=game)
        if all(face is None or face in game.winning_faces() for face in kept):
            return odds(0 if len(reroll) == ZERO_POOL else 1, game=game)
    return _counted(game, roll.dice, kept, 1, f"Rerolling {in_dice(len(reroll))}")


def _counted(
    game: Game, dice: int, kept: Kept, tries: int, title: str, code: str = "", note: str = ""
) -> Odds[str, Fraction]:
    chance = counting.chance(game, dice, kept, tries)
    if isinstance(chance, TooLarge):
        raise TooLarge(str(chance))
    rolls = 6 ** (tries * (kept.count(None) or dice or ZERO_POOL))
    return _pool_odds(chance, title, code, f"Exact, over every way that the dice can land.{note}", rolls)


def _pool_odds(chance: Fraction, title: str, code: str, working: str, rolls: int) -> Odds[str, Fraction]:
    chances = {"success": chance, "failure": 1 - chance}
    return Odds(chances, title=title, code=code, working=working, tones=POOL_TONES, rolls=rolls)


def blows(die: int, armor: int, game: Game, *, adversary: bool = False) -> list[Blow]:
    """What each face of the die does."""
    rule = game.adversary_attack if adversary else game.attack
    return [rule(face, die, armor) for face in range(1, die + 1)]


def attack_odds(die: int, armor: int, *, adversary: bool = False, game: Game | None = None) -> Odds[str, Fraction]:
    """The chances of "crit", "hit", "graze" and "retaliation" (a graze that hurts the attacker) for one attack.

    >>> quiver.attack_odds(8, 2)["hit"]
    Fraction(5, 8)

    `die` is the number of sides of the attack die, and `armor` is the target's. `adversary=True` makes it an
    adversary's attack. `game` gives the rules, if they are not the usual ones.
    """
    rules = tableless(game)
    any_die = house_ruled(rules, "stepped", "attack_die", "adversary_die")
    die = whole_number(die, "An attack die", 1, MOST_SIDES) if any_die else attack_die(die, "An attack die")
    armor = whole_number(armor, "Armor", 0, MOST_BLOW_ARMOR)
    adversary = yes_or_no(adversary, "adversary")
    faces = blows(die, armor, rules, adversary=adversary)
    kinds = Counter[str](blow.kind for blow in faces)
    dealt, taken = sum(blow.damage for blow in faces) / die, sum(blow.retaliation for blow in faces) / die
    return Odds(
        {kind: Fraction(kinds[kind], die) for kind in (*BLOW_TONES, *kinds)},
        title=f"A d{die} against Armor {armor}",
        code=f"quiver.attack_odds({die}, {armor}{', adversary=True' if adversary else ''}{rules.as_argument()})",
        working=f"Exact, face by face. On average it deals {dealt:.2f} damage and draws {taken:.2f} in retaliation.",
        tones=BLOW_TONES,
        rolls=die,
    )


def wound_odds(held: int, *, game: Game | None = None) -> Odds[str, Fraction]:
    """The chance of each effect on the wound table.

    >>> quiver.wound_odds(4)["death"]
    Fraction(1, 6)

    `held` is how many wounds the character had before this one. `game` gives the rules, if they are not the usual ones.
    """
    rules = tableless(game)
    held = whole_number(held, "The number of wounds", 0, 100)
    rows = Counter(rules.wound_row(face, held) for face in range(1, 7))
    return Odds(
        {effect: Fraction(rows[row], 6) for row, effect in WOUNDS.items()},
        title=f"A new wound on top of {counted(held, 'wound')}",
        code=f"quiver.wound_odds({held}{rules.as_argument()})",
        working="Exact, over the six faces of the wound roll.",
        tones=WOUND_TONES,
        rolls=6,
    )
