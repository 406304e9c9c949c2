"""The odds of a whole fight between one character and one adversary."""

from functools import lru_cache
from math import nextafter

from kit.core import BadInput, Odds, counted, whole_number
from kit.core.game import house_ruled
from kit.games.quiver.chances.rolls import tableless, yes_or_no
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.entries import MOST_HEALTH, attack_die
from kit.games.quiver.rules.samples import Adversary
from kit.games.quiver.rules.sheet import Fighter

MOST_DUEL_ARMOR = 12
MOST_DUEL_SIZE = 20_000
MOST_WOUNDS = 20

OUTCOMES = {"win": "good", "unconscious": "warn", "dead": "bad"}


def size(fighter: Fighter, adversary: Adversary) -> int:
    """What the time taken to solve a duel grows with."""
    return adversary.health * (adversary.armor + 1) * (fighter.armor + 1)


def duel(fighter: Fighter, adversary: Adversary, first: bool = True, *, game: Game | None = None) -> Odds[str, float]:
    """The chances of "win", "unconscious" and "dead" when two trade attacks until one is out.

    >>> quiver.duel(quiver.Fighter(die=8, armor=2), quiver.Adversary(die=10, armor=3, health=16))["win"]
    0.7394...

    The `fighter` starts at full Guard, and attacks the `adversary` first unless `first` is False. `game` gives the
    rules, if they are not the usual ones. The chances are floats, and are solved rather than simulated.
    """
    rules = tableless(game)
    if not isinstance(fighter, Fighter) or not isinstance(adversary, Adversary):
        raise BadInput("A duel is between a quiver.Fighter(…) and a quiver.Adversary(…), in that order.")
    if house_ruled(rules, "attack_die", "adversary_die"):
        # These may read anything on a sheet, and a Fighter has none.
        raise BadInput(
            "A duel cannot be solved under a house rule that picks the attack dice from a character's sheet."
        )
    first = yes_or_no(first, "first")
    fighter = Fighter(
        attack_die(fighter.die, "The fighter's die"),
        whole_number(fighter.armor, "In a duel, the fighter's Armor", 0, MOST_DUEL_ARMOR),
        whole_number(fighter.wounds, "The fighter's wounds", 0, MOST_WOUNDS),
        whole_number(fighter.steps_down, "The steps down", 0, MOST_WOUNDS),
        whole_number(fighter.steps_up, "The steps up", 0, MOST_WOUNDS),
    )
    foe = Adversary(
        attack_die(adversary.die, "The adversary's die"),
        whole_number(adversary.armor, "In a duel, the adversary's Armor", 0, MOST_DUEL_ARMOR),
        whole_number(adversary.health, "The adversary's health", 1, MOST_HEALTH),
    )
    if (work := size(fighter, foe)) > MOST_DUEL_SIZE:
        raise BadInput(
            f"That duel is too large to solve: health × (Armor + 1) × (the fighter's Armor + 1) is {work:,}, "
            f"and the limit is {MOST_DUEL_SIZE:,}."
        )
    chances = _solved(rules, fighter, foe)[not first]
    if sum(chance > 0 for chance in chances) > 1:
        # Each outcome is its own sum, so a tiny one survives; but the largest can still round up to 1.
        chances = tuple(min(chance, nextafter(1, 0)) for chance in chances)
    else:
        chances = tuple(float(chance > 0) for chance in chances)
    die, armor, health = foe.die, foe.armor, foe.health
    wounds = f" and {counted(fighter.wounds, 'wound')}" if fighter.wounds else ""
    own, theirs = rules.stepped(fighter.die, -fighter.steps_down), rules.stepped(die, fighter.steps_up)
    written = repr(fighter).replace(", steps_down=0, steps_up=0", "")
    return Odds(
        dict(zip(OUTCOMES, chances, strict=True)),
        title=f"d{own}, Armor {fighter.armor}{wounds} against d{theirs}, Armor {armor}, health {health}",
        code=f"quiver.duel(quiver.{written}, quiver.Adversary({die=}, {armor=}, {health=}), "
        f"{first=}{rules.as_argument()})",
        working=f"Solved over every course that the fight can take, from full Guard, with the "
        f"{'character' if first else 'adversary'} attacking first. No Maneuvers or Poultices; rows 3 and 8 do nothing.",
        tones=OUTCOMES,
    )


@lru_cache(maxsize=512)
def _solved(game: Game, fighter: Fighter, adversary: Adversary) -> tuple[tuple[float, ...], tuple[float, ...]]:
    from kit.games.quiver.chances.solver import solve

    return solve(game, fighter, adversary)
