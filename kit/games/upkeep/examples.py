"""A worked example, a first scene and a table to practise on. The characters and their figures are the kit's own."""

from itertools import product
from typing import Any

from kit.core import BadInput, Beat, Example, Player, Scene, Tip, signed
from kit.games.upkeep.rules.game import Game
from kit.games.upkeep.rules.moves import NextTurn, Roll, SetSheet
from kit.games.upkeep.rules.sheets import first_sheet, on_chain
from kit.games.upkeep.rules.state import State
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


def _cannot_buy(slider: Any, bids: int, indulgences: int) -> bool:
    """A house rule may leave no room for a step of the scene."""
    return bool(slider.check(Roll(ante_won=True, bids=bids, indulgences=indulgences)))


def _ending(view: State) -> str:
    lead = view.results["Wren"].difference
    if lead > 0:
        return f"{signed(lead)}: Wren keeps to her sword. Gold bought her better dice, and they came good."
    how = f"{signed(lead)}: Drink has her after all." if lead else "A tie: half at the sword, half at the bar."
    return f"{how} Gold buys better odds, but the dice still decide."


SCENE = Scene(
    situation="Back in town, Wren means to learn Swordplay, but Drink tempts her. "
    "She has won the Ante, an opening gamble, and has gold to spend.",
    players=(
        Player("Wren", details={"level": 4, "purse": 60, "ante": 20, "goal": "Swordplay", "temptation": "Drink"}),
        _PARTY[2],
    ),
    seat="Wren",
    setup=(Beat("Pim", Roll(ante_won=False)),),
    rulings={"chain": "simple", "starting_die": 6},
    tips=(
        Tip(
            "Tap the next place up the Goal's chain to buy a Bid: a bigger die for Swordplay.",
            tap="1 Bid",
            chosen=lambda slider: slider.value[0] or _cannot_buy(slider, 1, 0),
        ),
        Tip(
            "Tap one place down the red chain to buy an Indulgence: a smaller die for Drink.",
            tap="1 Indulgence",
            chosen=lambda slider: slider.value[1] or _cannot_buy(slider, 1, 1),
        ),
        Tip("Tap Pay to roll both dice, and hope that Swordplay beats Drink.", tap="Pay", until=Roll, shows=("Roll,",)),
    ),
    ending=_ending,
)


def before_ante(game: Game, goal: int | None, temptation: int | None) -> tuple[Player, bool]:
    """A character whom the Ante leaves with these dice, and whether it is won. None is the starting die."""
    goal, temptation = (
        on_chain(game.starting_die if sides is None else sides, what, game.dice)
        for sides, what in ((goal, "The Goal die"), (temptation, "The Temptation die"))
    )
    name = _PARTY[0].name
    for won, goal_die, temptation_die in product((True, False), game.dice, game.dice):
        details = {**_PARTY[0].details, "goal_die": goal_die, "temptation_die": temptation_die}
        if game.after_ante(first_sheet(details, name, game.dice, game.starting_die), won) == (goal, temptation):
            return Player(name, details=details), won
    raise BadInput(
        f"No Ante, won or lost, leaves a d{goal} Goal against a d{temptation} Temptation: "
        "choose other dice, or give game= a longer chain."
    )


def sample(game: Game | None = None, *, goal: int | None = None, temptation: int | None = None) -> Table:
    """A practice table with a party of three, kept in memory.

    >>> table = upkeep.sample()
    >>> table["Sefa"].play(upkeep.Roll(ante_won=True))
    Entry(...)

    `game` gives other rulings or a house rule. With `goal` or `temptation` it has one character instead, whom the
    Ante leaves with dice of these sides: a won Ante, wherever that can do it.
    """
    rules = Game.given(game)
    party = _PARTY if goal is None and temptation is None else [before_ante(rules, goal, temptation)[0]]
    return Table(rules, party, title="Practice table")
