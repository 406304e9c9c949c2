"""What the lab can be asked about this game."""

from typing import Any

from kit.core import Odds
from kit.games import upkeep
from kit.games.upkeep import bots
from kit.games.upkeep.rules.state import Sheet
from kit.lab import Exact, Setting
from kit.lab.settings import YES_NO, between


def _best_bids(level: int, ante_won: bool, game: upkeep.Game) -> Odds[str, Any]:
    sheet = Sheet(level, 0, 0, "Goal", "Temptation", game.starting_die, game.starting_die)
    best = bots.best_split(game, *game.after_ante(sheet, ante_won), game.most_steps(sheet))
    return upkeep.band_odds(best.goal, best.temptation, game=game)


QUESTIONS = (
    Exact(
        key="upkeep.bids",
        title="What can a level buy?",
        about="From the starting dice, with money enough, and the split that is likeliest to put the Goal ahead.",
        game=upkeep.Game,
        settings=(
            Setting("level", "Level", 4, between(0, 100), "1 to 10"),
            Setting("ante_won", "The Ante is won", True, YES_NO),
        ),
        axes=("level", "chain"),
        odds=_best_bids,
    ),
    bots.SESSION,
)
