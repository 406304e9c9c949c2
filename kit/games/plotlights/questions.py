"""What the lab can be asked about this game."""

from kit.games import plotlights
from kit.games.plotlights import bots
from kit.games.plotlights.rules.turns import EDGES
from kit.lab import Exact, Setting
from kit.lab.settings import between

QUESTIONS = (
    bots.SESSION,
    Exact(
        key="plotlights.roll",
        title="What do cards add to a d20?",
        game=plotlights.Game,
        settings=(
            Setting("target", "Target", 15, between(-20, 60), "10 to 25 by 5"),
            Setting("modifier", "Modifier", 3, between(-20, 40), "0 to 10"),
            Setting("cards", "Cards used", 4, between(0, 100), "0 to 12"),
            Setting("roll", "Kind of roll", "attack", ("attack", "save", "check")),
            Setting("edge", "Advantage or disadvantage", "none", EDGES),
        ),
        axes=("cards",),
        odds=plotlights.odds,
    ),
)
