"""Worked examples and a table to practise on. Quiver's text has no example: these are the kit's own."""

from kit.core import Beat, Example
from kit.games.quiver.rules import Game
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules.samples import Adversary
from kit.table import Join, Table

GUEST = "Guest"

EXAMPLES = (
    Example(
        "A roll, a push, and what it costs",
        Game(),
        ("Alex",),
        setup=(Beat("Alex", m.ReadyMade("Wren")),),
        beats=(
            Beat("Alex", m.Action(equipment="Rope", intent="climb the mill wall"), (2, 5, 3)),
            Beat("Alex", m.Push(), (4, 6, 1)),
            Beat("Alex", m.Reaction(intent="duck the turning sail"), (3, 1, 6, 2, 4)),
        ),
    ),
    Example(
        "The first wound costs two dice",
        Game(),
        ("Alex", "Charles"),
        gm="Charles",
        setup=(Beat("Alex", m.ReadyMade("Wren")),),
        beats=(
            Beat("Charles", m.StartFight((Adversary(8, 2, 9, "Toll troll"),))),
            Beat("Alex", m.Initiative(), (2, 6, 3, 3, 1, 5)),
            Beat("Alex", m.Attack(), (1,)),
            Beat("Alex", m.EndTurn()),
            Beat("Charles", m.Strike("Toll troll", "Alex"), (8,)),
            Beat("Alex", m.RollWound(), (2,)),
            Beat("Alex", m.Reaction(intent="keep a footing on the bridge"), (5, 6, 1, 4)),
        ),
    ),
)


def sample(game: Game | None = None) -> Table:
    """A practice table with a ready-made party of three, a GM, and a guest who has no sheet.

    >>> table = quiver.sample()
    >>> table["Alex"].play(quiver.Action())
    Entry(...)

    Alex, Betty and Danielle have characters, and Charles is the GM. `game` gives the rules, if they are not the usual
    ones.
    """
    table = Table(Game.given(game), ["Alex", "Betty", "Danielle", "Charles"], gm="Charles", title="Practice table")
    table.gm.play(m.ReadyParty())
    table.gm.play(Join(GUEST))
    return table
