"""Worked examples, a first scene and a table to practise on. Quiver's text has no example: these are the kit's own."""

from kit.core import Beat, Example, Scene, Tip
from kit.games.quiver.rules import Game
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules.samples import Adversary
from kit.games.quiver.rules.sheet import FATIGUE
from kit.games.quiver.rules.state import PoolRoll, State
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


def _roll(view: State) -> PoolRoll:
    return view.rolls["Wren"]


def _tired(view: State) -> int:
    return len(view.characters["Wren"].suffering(FATIGUE))


def _is_out(view: State) -> bool:
    return "Wren" in view.rolls and _roll(view).kind == "reaction" and not _roll(view).open


def _beam(view: State) -> str:
    lands = "lands safely, but" if _roll(view).success else "lands hard, and"
    return f"Wren {lands} a beam falls: tap Reaction to dodge."


def _dodge(view: State) -> str:
    if _roll(view).open:
        return "The beam is about to hit: tap Push to reroll for a Fatigue, or Let it stand."
    if _tired(view):
        return "That Fatigue in her pack weighs on every Reaction until she rests: tap Roll."
    return "Nothing weighs Wren down, so she has all her dice: tap Roll."


def _ending(view: State) -> str:
    out = "Wren dives clear, and is out of the mill." if _roll(view).success else "Wren crawls out of the mill, singed."
    if tired := _tired(view):
        return f"{out} Pushing left {tired} Fatigue in her pack: in Quiver, what goes wrong takes up room."
    return f"{out} She never pushed: that rerolls a failure, but puts a Fatigue in her pack."


SCENE = Scene(
    situation="The mill is on fire, and Wren must get down from its loft.",
    players=("Wren",),
    seat="Wren",
    setup=(Beat("Wren", m.ReadyMade("Wren")),),
    rulings={"pushes": 1},
    tips=(
        Tip("Whatever helps adds a die: tap Equipment to use her rope.", tap="Equipment"),
        Tip("Tap Roll, and hope for a 6.", tap="Roll", until=m.Action, shows=("Equipment",)),
        Tip(
            "She slips: tap Push to reroll, at the price of a Fatigue in her pack.",
            tap="Push",
            until=(m.Push, m.Accept),
            shows=("Let it stand",),
            when=lambda view: "Wren" in view.rolls and _roll(view).open and _roll(view).kind == "action",
        ),
        Tip(_beam, tap="Reaction"),
        Tip(
            _dodge,
            tap=lambda view: "Push" if _roll(view).open else "Roll",
            until=(m.Reaction, m.Push, m.Accept),
            shows=("Let it stand",),
            when=lambda view: not _is_out(view),
            again=True,
        ),
    ),
    ending=_ending,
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
