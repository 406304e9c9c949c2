"""The game's card on the home page, its tabs, and what it reads from a roster."""

from kit.catalogue import About
from kit.core.pieces import die
from kit.files import Column, cells

ABOUT = About(
    "Roll as often as you dare, and bank your points before a 1 takes them.",
    components={"Play": "PigTable"},
    emblem=(die(5), die(1, tone="bad")),
    columns=(Column("score", ("points",), cells.whole(0, 1000)),),
    variant={"sides": 8},
)
