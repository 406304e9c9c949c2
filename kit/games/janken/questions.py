"""What the lab can be asked about this game."""

from typing import Any

from kit.core import Odds
from kit.games import janken
from kit.games.janken import bots
from kit.games.janken.chances import most_retests
from kit.lab import Exact, Setting
from kit.lab.settings import between


def _challenge(mine: int, theirs: int, my_retests: int, their_retests: int, game: janken.Game) -> Odds[str, Any]:
    most = most_retests(game)
    return janken.odds(mine, theirs, min(my_retests, most), min(their_retests, most), game=game)


QUESTIONS = (
    Exact(
        key="janken.challenge",
        title="Who wins a challenge?",
        about="Each side retests as often as it can pay for and the rulings allow.",
        game=janken.Game,
        settings=(
            Setting("mine", "My traits", 7, between(1, 200), "1 to 10"),
            Setting("theirs", "Their traits", 6, between(1, 200), "1 to 10"),
            Setting("my_retests", "Retests I can pay for", 2, between(0, 3)),
            Setting("their_retests", "Retests they can pay for", 1, between(0, 3)),
        ),
        axes=("my_retests", "their_retests"),
        odds=_challenge,
    ),
    bots.SESSION,
)
