"""A worked example and a table to practise on. The characters and their figures are the kit's own."""

from kit.core import Beat, Example, Player
from kit.games.upkeep.rules.game import Game
from kit.games.upkeep.rules.moves import NextTurn, Roll, SetSheet
from kit.table import Table

_PARTY = (
    Player("Brannoc", details={"level": 6, "purse": 140, "ante": 25, "goal": "Food", "temptation": "Drink"}),
    Player("Sefa", details={"level": 4, "purse": 60, "ante": 20, "goal": "Old books", "temptation": "Gambling"}),
    Player("Pim", details={"level": 3, "purse": 15, "ante": 10, "goal": "Fame", "temptation": "Fine hats"}),
)

# Food's path, from a d8 Goal to a d8 Temptation to a d10, is the source's.
EXAMPLES = (
    Example(
        "A feast becomes a habit",
        Game(),
        _PARTY[:2],
        beats=(
            Beat("Brannoc", Roll(ante_won=True, opulent=True), (6, 2)),
            Beat("Sefa", Roll(ante_won=False, bids=1, indulgences=1), (3, 5)),
            Beat("Sefa", NextTurn()),
            Beat("Brannoc", SetSheet(goal="Swordplay", purse=115)),
            Beat("Brannoc", Roll(ante_won=False, bids=2), (7, 7)),
        ),
    ),
)


def sample(game: Game | None = None) -> Table:
    """A practice table with a party of three."""
    return Table(Game.given(game), _PARTY, title="Practice table")
