"""What the lab can be asked. It adds a simulated session by itself."""

from kit.lab import Exact, Setting

from .chances import MOST_ROLLS, odds
from .rules import Game

QUESTIONS = (
    Exact(
        key=f"{Game.name}.run",
        title="Does a run of rolls go bust?",
        game=Game,
        settings=(Setting("rolls", "Rolls", 3, range(1, MOST_ROLLS + 1), "1 to 10"),),
        axes=("rolls",),
        odds=odds,
    ),
)
