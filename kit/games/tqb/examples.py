"""The author's worked example, and a table to practise on."""

from kit.core import Beat, Example, Player, Scene, Tip, whole_number
from kit.games.tqb.rules.game import MOST_POOL, Game
from kit.games.tqb.rules.moves import Announce, Pass, Punish, Reward, Roll, Share
from kit.table import Table

# The seats and amounts are Andrew Martin's. The action and the faces, bar the 1, are the kit's own.
EXAMPLES = (
    Example(
        "One action, all the way round",
        Game(),
        ("Alex", "Betty", "Charles", "Danielle", "Edward", "Frances"),
        gm="Charles",
        beats=(
            Beat("Alex", Announce("I swing across on the chandelier")),
            Beat("Betty", Reward(1)),
            Beat("Charles", Reward(5)),
            Beat("Danielle", Punish(11)),
            Beat("Edward", Punish(4)),
            Beat("Frances", Pass()),
            Beat("Alex", Roll(11), (3, 5, 2, 1, 4, 4, 2, 5, 3, 2, 4)),
            Beat("Alex", Share(("Betty", "Danielle"))),
        ),
    ),
)

SCENE = Scene(
    situation="The bridge is rotten, and Wren must cross.",
    players=("Wren", "Moss", "Ash"),
    gm="Ash",
    seat="Wren",
    tips=(
        Tip("Announce that Wren runs for it.", tap="Announce", until=Announce),
        Tip("Roll: a 1 wins, and a 6 loses.", tap="Roll", until=Roll, shows=("Dice",)),
        Tip("Share out the dice that you spent.", tap="Share the dice", until=Share),
    ),
    ending="That is one action.",
    answers=lambda view, seat: (Reward(2) if seat == "Moss" else Punish(1)) if view.deciding[:1] == (seat,) else None,
)

_MOTIFS = ("Never takes the stairs", "Keeps every promise", "", "Trusts no one", "Owes everyone", "Talks to crows")


def sample(game: Game | None = None, *, dice: int | None = None) -> Table:
    """A practice table with the example's seats, and motifs of the kit's own.

    >>> table = tqb.sample(dice=5)
    >>> table["Alex"].play(tqb.Roll(5))
    Entry(...)

    `game` gives other rulings or a house rule. With `dice` it has two seats instead, and Alex is about to roll and
    holds at least that many.
    """
    rules, example = Game.given(game), EXAMPLES[0]
    if dice is not None:
        held = max(whole_number(dice, "The number of dice", 1, MOST_POOL), rules.starting_dice)
        table = Table(rules, [Player("Alex", details={"dice": held}), "Betty"], gm="Betty", title="Practice table")
        table["Alex"].play(Announce())
        table["Betty"].play(Pass())
        return table
    players = [Player(str(name), details={"motifs": text}) for name, text in zip(example.players, _MOTIFS, strict=True)]
    return Table(rules, players, gm=example.gm, title="Practice table")
