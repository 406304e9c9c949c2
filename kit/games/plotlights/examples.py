"""Worked examples and a table to practise on. The source has none, so all are the kit's own."""

from msgspec.structs import replace

from kit.core import Beat, Example, Player
from kit.games.plotlights.rules.game import Game
from kit.games.plotlights.rules.moves import Call, EndTurn, Give, Roll, StartCombat
from kit.table import Table, replay

_SUITS = {"Ines": "hearts", "Omar": "spades", "Tam": "diamonds", "Lu": "clubs"}
_SEATS = (*(Player(name, details={"suit": suit}) for name, suit in _SUITS.items()), Player("Dana"))

EXAMPLES = (
    Example(
        "Two neighbours make a point",
        Game(),
        _SEATS,
        gm="Dana",
        beats=(
            Beat("Dana", StartCombat(("Ines", "Tam", "Omar", "Lu"))),
            Beat("Ines", Call(roll="attack", target=15, modifier=3)),
            Beat("Lu", Give("Ines", ("J♣",))),
            Beat("Omar", Give("Ines", ("J♠",))),
            Beat("Ines", Roll(4), (10,)),
            Beat("Ines", EndTurn()),
            Beat("Tam", EndTurn()),
            Beat("Omar", EndTurn()),
            Beat("Lu", EndTurn()),
            Beat("Dana", Call("Omar", "save", 12, 1)),
            Beat("Ines", Give("Omar", 3)),
            Beat("Omar", Roll(4), (9,)),
        ),
    ),
    Example(
        "A check outside combat",
        Game(),
        _SEATS,
        gm="Dana",
        beats=(
            Beat("Dana", Call("Tam", "check", 14, 2)),
            Beat("Lu", Give("Tam")),
            Beat("Tam", Roll(3), (1,)),
        ),
    ),
)


def sample(game: Game | None = None) -> Table:
    """A practice table at the start of a combat, with Ines about to attack."""
    table = replay(replace(EXAMPLES[0], game=Game.given(game)), 2)
    table.title = "Practice table"
    return table
