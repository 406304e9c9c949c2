"""The author's worked example, a first scene, and a table to practise on."""

from kit.core import Beat, Example, Move, Player, Scene, Tip, in_dice, whole_number
from kit.games.tqb.rules.game import MOST_POOL, Game
from kit.games.tqb.rules.moves import Announce, Pass, Punish, Reward, Roll, Share
from kit.games.tqb.rules.state import State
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

_MOSS = {
    "victory": "Moss is across",
    "defeat": "Moss is in the river",
    "guided": "Moss is left dangling",
    "failed": "With no dice left, Moss stays put",
}
_TALE = {
    "victory": "You win, so you tell how Wren gets across",
    "defeat": "You lose, but it is you who tells how Wren falls",
    "guided": "You neither win nor lose, so Ash tells how a plank snaps",
}
_ENDS = {
    "victory": "The lamb is safely over.",
    "defeat": "Wren and the lamb are soaked.",
    "guided": "Wren and the lamb are halfway over.",
    "failed": "With no dice left, Wren never sets out.",
}
_ORDINALS = ("first", "second", "third", "fourth")


def _answer(view: State, seat: str) -> Move | None:
    """Moss crosses first. Then Moss likes what Wren does, and Ash does not."""
    held, moss = view.pools[seat], view.name(seat) == "Moss"
    if view.deciding[:1] == (seat,):
        if moss and held:
            return Reward(min(2, held))
        return Punish(1) if view.name(view.actor) == "Wren" and not moss and view.pools[view.actor] > 1 else Pass()
    if seat != view.actor:
        return None
    return Roll(max(1, held // 2)) if view.phase == "roll" else Share() if view.phase == "share" else None


def _stake(view: State) -> int:
    return min(len(_ORDINALS), view.pools[view.actor])


def _judged(view: State) -> str:
    given = {view.name(key): dice for key, dice in view.verdicts.items()}
    gave, took = given.get("Moss", 0), -given.get("Ash", 0)
    verdicts = [
        *([f"Ash took {in_dice(took)} for risking the lamb"] if took > 0 else []),
        *([f"Moss gave {gave} for playing your motif"] if gave > 0 else []),
    ]
    return f"{', and '.join(verdicts) or 'Nobody stirred'}: tap your {_ORDINALS[_stake(view) - 1]} die."


SCENE = Scene(
    situation="The bridge is rotten, and you must get a lost lamb across. Your friend Moss goes first.",
    players=(
        Player("Moss", details={"motifs": "Always shows off"}),
        Player("Wren", details={"motifs": "Leaves nobody behind"}),
        "Ash",
    ),
    gm="Ash",
    seat="Wren",
    rulings={"starting_dice": 5},
    setup=(Beat("Moss", Announce("I cross blindfolded, juggling")),),
    tips=(
        Tip(
            "If you like Moss’s plan, tap Reward to give a die, or else Punish to take one.",
            tap="Reward",
            until=(Reward, Punish, Pass),
            shows=("Punish", "Pass"),
        ),
        Tip(
            lambda view: f"{_MOSS[view.result]}, and it is your turn: tap Announce to carry the lamb over.",
            tap="Announce",
            until=Announce,
        ),
        Tip(_judged, tap=lambda view: f"Choose {in_dice(_stake(view))}", shows=("Roll",)),
        Tip("The dice that you roll are spent, win or lose: tap Roll to step onto the bridge.", "Roll", until=Roll),
        Tip(
            lambda view: f"{_TALE[view.result]}: tap Share the dice to pay for the roll.",
            tap="Share the dice",
            until=Share,
        ),
    ),
    over=lambda view: view.phase == "announce" and view.acted == view.find("Wren"),
    ending=lambda view: f"{_ENDS[view.result]} Play well, and the table gives you more dice to roll.",
    answers=_answer,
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
