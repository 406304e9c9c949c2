"""The odds. They run the game's own `play` once for each way that its dice can land, so they never restate a rule."""

from collections import defaultdict
from fractions import Fraction
from functools import partial

from kit.core import Dice, Odds, Player, counted, explore, whole_number

from .rules import Game, Roll, State

MOST_ROLLS = 20


def opening(game: Game) -> State:
    return game.start((Player("Alex", key="Alex"), Player("Betty", key="Betty")))


def odds(rolls: int = 1, *, game: Game | None = None, state: State | None = None) -> Odds[str, Fraction]:
    """How the last roll goes, for a player who rolls this many more times or until their turn ends.

    It starts from `state`, or from a new game.
    """
    rules, rolls = Game.given(game), whole_number(rolls, "The number of rolls", 1, MOST_ROLLS)
    start = state or opening(rules)
    states = {repr(start): start}  # A state holds a dict, and so cannot itself be an outcome.

    def roll(now: State, dice: Dice) -> tuple[str, str]:
        step = rules.play(now, start.turn, Roll(), dice)
        states[after := repr(step.state)] = step.state
        return str(step.outcome), after

    ends: dict[str, Fraction] = defaultdict(Fraction, success=Fraction(), bust=Fraction())
    reached = {repr(start): Fraction(1)}
    for left in reversed(range(rolls)):
        before, reached = reached, defaultdict(Fraction)
        for now, so_far in before.items():
            for (outcome, after), chance in explore(partial(roll, states[now])).items():
                if left and states[after].turn == start.turn:
                    reached[after] += so_far * chance
                else:
                    ends[outcome] += so_far * chance
    return Odds(
        ends,
        title=f"{counted(rolls, 'more roll')} of a d{rules.sides}",
        code="" if state else f"{Game.name}.odds({rolls}{rules.as_argument()})",
        working="Exact, over every way that the rolls can go.",
        tones={"success": "good", "bust": "bad"},
    )
