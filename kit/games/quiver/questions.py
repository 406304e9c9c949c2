"""What the lab can be asked about this game."""

from kit.core import Odds
from kit.games import quiver
from kit.games.quiver import bots
from kit.games.quiver.rules.sheet import DICE
from kit.lab import Exact, Setting
from kit.lab.settings import YES_NO, between


def _duel(
    weapon: int, armor: int, wounds: int, foe_die: int, foe_armor: int, health: int, first: bool, game: quiver.Game
) -> Odds[str, float]:
    fighter, foe = quiver.Fighter(weapon, armor, wounds), quiver.Adversary(foe_die, foe_armor, health)
    return quiver.duel(fighter, foe, first, game=game)


_WEAPON = Setting("weapon", "Weapon die", 8, DICE)
_FOE_ARMOR = Setting("foe_armor", "Their Armor", 2, between(0, 6), "0 to 4")
QUESTIONS = (
    Exact(
        key="quiver.duel",
        title="Who wins a duel?",
        about="One character at full Guard trades attacks with one adversary until either is out.",
        game=quiver.Game,
        settings=(
            _WEAPON,
            Setting("armor", "Own Armor", 2, between(0, 6), "0 to 4"),
            Setting("wounds", "Wounds held", 0, between(0, 10), "0 to 5"),
            Setting("foe_die", "Their die", 8, DICE),
            _FOE_ARMOR,
            Setting("health", "Their health", 12, between(1, 100), "2 to 30 by 2"),
            Setting("first", "Attacks first", True, YES_NO),
        ),
        axes=("weapon", "foe_armor"),
        size=lambda values: values["health"] * (values["foe_armor"] + 1) * (values["armor"] + 1),
        unit="levels of health and Armor",
        most=500_000,
        odds=_duel,
    ),
    Exact(
        key="quiver.pool",
        title="Does a pool succeed?",
        game=quiver.Game,
        settings=(Setting("dice", "Dice", 3, between(0, 1000), "0 to 8"), Setting("push", "Pushing", True, YES_NO)),
        axes=("dice",),
        odds=quiver.odds,
    ),
    Exact(
        key="quiver.attack",
        title="What does one attack do?",
        game=quiver.Game,
        settings=(_WEAPON, _FOE_ARMOR, Setting("adversary", "Made by an adversary", False, YES_NO)),
        axes=("weapon", "foe_armor"),
        odds=lambda weapon, foe_armor, **rest: quiver.attack_odds(weapon, foe_armor, **rest),
    ),
    Exact(
        key="quiver.wound",
        title="What does the next wound do?",
        game=quiver.Game,
        settings=(Setting("held", "Wounds held", 3, between(0, 12), "0 to 9"),),
        axes=("held",),
        odds=quiver.wound_odds,
    ),
    bots.SESSION,
)
