"""How the kit lists and serves this game."""

from kit.catalogue import About
from kit.core.pieces import die
from kit.files import Column, cells

ABOUT = About(
    "Announce an action, and the table gives or takes your dice before you roll. A variant of The Questing Beast.",
    emblem=(die(1, tone="good"), die(4), die(6, tone="bad")),
    components={"Play": "RewardSequencer"},
    columns=(
        Column("dice", ("pool", "dice pool", "starting dice", "d6"), cells.pool, guess=True),
        Column("motifs", ("motif",)),
    ),
    variant={"one_and_six": "cancel"},
    showcase=True,
    order=2,
)
