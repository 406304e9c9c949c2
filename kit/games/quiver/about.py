"""How the kit lists and serves this game."""

from kit.catalogue import About
from kit.core.pieces import die

ABOUT = About(
    "Build a pool of d6 and hope for a 6. Characters, spells, fights and camp, with every wound taking a slot in "
    "your pack.",
    emblem=(die(2), die(6, tone="good"), die(None)),
    components={
        "Roll": "DicePoolBuilder",
        "Sheet": "CharacterSheet",
        "Fight": "CombatTracker",
        "Camp": "QuiverCamp",
        "Lists": "QuiverLists",
    },
    variant={"adversaries_take_retaliation": False},
    trial=("Fight", "Roll"),
    order=1,
)
