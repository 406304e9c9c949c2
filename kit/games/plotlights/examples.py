"""Worked examples, a first scene and a table to practise on. The source has none, so all are the kit's own."""

from msgspec.structs import replace

from kit.core import Beat, Example, Player, Scene, Tip
from kit.games.plotlights.rules.game import Game
from kit.games.plotlights.rules.moves import Call, CallOff, EndTurn, Give, Roll, StartCombat
from kit.games.plotlights.rules.state import State
from kit.games.plotlights.rules.turns import NO_TARGET, terms_for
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


def _after_omar(view: State) -> str:
    fared = "scrambles clear" if view.last and view.last.outcome == "success" else "is left hanging from the gutter"
    return f"Omar {fared}, and now you must jump: tap Make a roll."


def _before_the_leap(view: State) -> str:
    if view.rolls["Ines"].gifts:
        return "Omar passes you his used cards, which turns them face up again: tap Roll."
    return "Nobody has a card for you this time: tap Roll."


def _ending(view: State) -> str:
    fared = {"success": "Ines lands on the next roof", "fumble": "Ines trips, and drops into a hay cart"}
    told = fared.get(str(view.last and view.last.outcome), "Ines falls short, and clings to a drainpipe")
    return f"{told}. A used card is no good until it is passed on, so keep giving."


SCENE = Scene(
    situation="The roof is caving in, and you and Omar must get off it.",
    players=(*_SEATS[:2], *_SEATS[3:]),
    gm="Dana",
    seat="Ines",
    rulings={"d20": "kit"},
    setup=(
        # This leaves the target for Ines's own leap.
        Beat("Dana", Call("Ines", "check", 10)),
        Beat("Dana", CallOff("Ines")),
        Beat("Dana", Call("Omar", "save", 10)),
        Beat("Lu", Give("Omar")),
    ),
    tips=(
        Tip(
            "Cards add to a roll, and Omar could use one more: tap your Jack of hearts.",
            tap="Jack of hearts",
            shows=("Give",),
            once=lambda view: "Omar" in view.rolls,
        ),
        Tip(
            "With one card raised, tap Give to pass it before he rolls.",
            tap="Give J",
            until=Give,
            shows=("Give",),
            once=lambda view: "Omar" in view.rolls,
        ),
        Tip(_after_omar, tap="Make a roll", until=Call, once=lambda view: view.last),
        Tip(_before_the_leap, tap="Roll with", until=Roll, once=lambda view: view.rolls["Ines"].gifts),
    ),
    ending=_ending,
)


def sample(
    game: Game | None = None,
    *,
    target: int | None = None,
    modifier: int | None = None,
    roll: str | None = None,
    edge: str | None = None,
) -> Table:
    """A practice table at the start of a combat, with Ines about to attack at +3 against 15.

    >>> table = plotlights.sample(target=12, modifier=1, roll="check")

    `game` is the rules to play by. `target`, `modifier`, `roll` and `edge` set another first roll; what is left out of
    it is an attack at +0 against 15.
    """
    as_example = target is None and modifier is None and roll is None and edge is None
    table = replay(replace(EXAMPLES[0], game=Game.given(game)), 2 if as_example else 1)
    terms = terms_for(table.state, "Ines", Call(roll=roll, target=target, modifier=modifier, edge=edge))
    if terms != table.state.rolls["Ines"].terms:
        table["Ines"].play(
            Call(
                roll=terms.roll,
                target=NO_TARGET if terms.target is None else terms.target,
                modifier=terms.modifier,
                edge=edge,
            )
        )
    table.title = "Practice table"
    return table
