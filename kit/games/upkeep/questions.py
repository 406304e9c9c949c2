"""What the lab can be asked about this game."""

from typing import Any

from kit.core import Odds, Player
from kit.games import upkeep
from kit.games.upkeep import bots
from kit.games.upkeep.chances import Bidding
from kit.games.upkeep.rules.sheets import MOST_MONEY
from kit.lab import Exact, Setting
from kit.lab.settings import YES_NO, between


def _best_bids(level: int, ante_won: bool, game: upkeep.Game) -> Odds[str, Any]:
    state = game.start((Player("a character", details={"level": level, "purse": MOST_MONEY}, key="roller"),))
    bidding = Bidding(game, state, "roller", ante_won)
    best = bots.best_split(bidding)
    found = bidding.spread(best.bids, best.indulgences).in_bands()
    if bidding.played:
        found.code = ""  # Its line of Python asks a table, and here there is none.
    return found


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
