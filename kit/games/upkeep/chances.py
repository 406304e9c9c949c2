"""The exact odds of Goal minus Temptation, and what money buys."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from numbers import Real
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from kit.core import BadInput, Odds, Player, TooLarge, explore, whole_number
from kit.core.game import overrides
from kit.core.words import quoted
from kit.games.upkeep.rules.game import Game
from kit.games.upkeep.rules.moves import Roll
from kit.games.upkeep.rules.sheets import MOST_LEVEL, MOST_SIDES, checked_bands, on_chain
from kit.games.upkeep.rules.state import Band
from kit.games.upkeep.rules.words import span

SIDES = (Band("Goal ahead", least=1), Band("Tie", 0, 0), Band("Temptation ahead", most=-1))
UNNAMED = "In no band"
_PLAYED = "Exact, over every way that the house rule's dice can fall, on a plain turn with the Ante won."


class Split(NamedTuple):
    """A way to spend, the dice that it leaves, and their chance of the result aimed for."""

    bids: int
    indulgences: int
    goal: int
    temptation: int
    chance: Fraction

    @property
    def steps(self) -> int:
        """Its price, in Antes."""
        return self.bids + self.indulgences


def tone(result: int) -> str:
    return "good" if result > 0 else "bad" if result < 0 else "plain"


def odds(goal: int, temptation: int, *, game: Game | None = None) -> Odds[int, Fraction]:
    """The exact chance of each result of a Goal die minus a Temptation die.

    >>> upkeep.odds(goal=8, temptation=6)[+2]

    `goal` and `temptation` are the sides of the dice as they are rolled, on the chain or not. `game` gives other
    rulings or a house rule.
    """
    rules = Game.given(game)
    goal = whole_number(goal, "The sides of the Goal die", 1, MOST_SIDES)
    temptation = whole_number(temptation, "The sides of the Temptation die", 1, MOST_SIDES)
    ways, played = _ways(rules, goal, temptation), overrides(rules, Game, "play")
    rolls = sum(ways.values())
    chances = {count: Fraction(count, rolls) for count in set(ways.values())}
    return Odds(
        {result: chances[count] for result, count in ways.items()},
        title=f"A d{goal} Goal against a d{temptation} Temptation",
        code=f"upkeep.odds(goal={goal}, temptation={temptation}{rules.as_argument()})",
        working=_PLAYED if played else f"Exact, over the {rolls:,} ways that a d{goal} and a d{temptation} can land.",
        tones={result: tone(result) for result in ways},
        rolls=None if played else rolls,
        signed=True,
    )


def band_odds(
    goal: int, temptation: int, bands: Sequence[Band] | None = None, *, game: Game | None = None
) -> Odds[str, Fraction]:
    """The exact chance of each band of results, by its name.

    >>> upkeep.band_odds(8, 6, [upkeep.Band("Ruin", most=-3)])["Ruin"]

    `goal` and `temptation` are the sides of the dice. Without `bands`, the names are "Goal ahead", "Tie" and
    "Temptation ahead". `game` gives other rulings or a house rule.
    """
    each = odds(goal, temptation, game=game)
    named = SIDES if bands is None else checked_bands(bands)
    chances = {band.name: sum((each[result] for result in each if band.holds(result)), Fraction()) for band in named}
    if rest := 1 - sum(chances.values(), Fraction()):
        chances[UNNAMED] = chances.get(UNNAMED, Fraction()) + rest
    listing = "" if bands is None else f", bands=[{', '.join(f'upkeep.{band!r}' for band in named)}]"
    return Odds(
        chances,
        title=each.title,
        code=f"upkeep.band_odds(goal={goal}, temptation={temptation}{listing}{Game.given(game).as_argument()})",
        working=" ".join([each.working, *(f"{band.name}: {span(band)}." for band in named)]),
        tones={band.name: _band_tone(band) for band in named},
        rolls=None if overrides(Game.given(game), Game, "play") else int(goal) * int(temptation),
    )


def best_splits(goal: int, temptation: int, steps: int, *, at_least: int = 1, game: Game | None = None) -> list[Split]:
    """For each price from 0 to `steps` Antes, the split likeliest to give a result of `at_least` or better.

    >>> upkeep.best_splits(goal=8, temptation=6, steps=2)[-1].chance

    `goal` and `temptation` are the sides of the dice after the Ante. `game` gives other rulings or a house rule.
    Each split has `bids`, `indulgences`, `steps`, the final `goal` and `temptation`, and its `chance`. The list
    stops where the chain does, and a tie goes to the higher mean.
    """
    rules = Game.given(game)
    goal, temptation = (
        on_chain(goal, "The Goal die", rules.dice),
        on_chain(temptation, "The Temptation die", rules.dice),
    )
    steps = whole_number(steps, "The number of Bids and Indulgences", 0, MOST_LEVEL)
    at_least = whole_number(at_least, "The result aimed for", -MOST_SIDES, MOST_SIDES)
    ranked: dict[int, list[tuple[Fraction, Fraction, Split]]] = {}
    for bids, indulgences in rules.splits(goal, temptation, steps):
        dice = rules.after_bids(goal, temptation, bids, indulgences)
        ways = _ways(rules, *dice)
        rolls = sum(ways.values())
        chance = Fraction(sum(count for result, count in ways.items() if result >= at_least), rolls)
        mean = Fraction(sum(result * count for result, count in ways.items()), rolls)
        ranked.setdefault(bids + indulgences, []).append((chance, mean, Split(bids, indulgences, *dice, chance)))
    return [max(ranked[price])[-1] for price in sorted(ranked)]


def cheapest(
    goal: int, temptation: int, steps: int, chance: Fraction | float, *, at_least: int = 1, game: Game | None = None
) -> Split | None:
    """The cheapest of `best_splits` that reaches `chance`, or None if `steps` Antes cannot buy it.

    >>> upkeep.cheapest(goal=6, temptation=6, steps=3, chance=0.75)

    `chance` is a number from 0 to 1. The other arguments are those of `best_splits`.
    """
    if isinstance(chance, bool) or not isinstance(chance, Real) or not 0 <= chance <= 1:
        raise BadInput(f"The chance must be a number from 0 to 1, such as 0.75, not {quoted(chance)}.")
    # As written, so that 0.65 is met by exactly 13/20.
    wanted = Fraction(str(chance))
    splits = best_splits(goal, temptation, steps, at_least=at_least, game=game)
    return next((split for split in splits if split.chance >= wanted), None)


def _ways(game: Game, goal: int, temptation: int) -> dict[int, int]:
    """How many rolls give each result, from the lowest."""
    if overrides(game, Game, "play"):
        if isinstance(ways := _by_playing(game, goal, temptation), str):
            raise TooLarge(ways)
        return ways
    if not overrides(game, Game, "outcome"):
        return {lead: min(goal, temptation + lead) - max(0, lead) for lead in range(1 - temptation, goal)}
    return _every_pair(game, goal, temptation)


@lru_cache(maxsize=256)
def _every_pair(game: Game, goal: int, temptation: int) -> dict[int, int]:
    pairs = (game.outcome(one, other) for one in range(1, goal + 1) for other in range(1, temptation + 1))
    return dict(sorted(Counter(pairs).items()))


@cache
def _without_steps(kind: type[Game]) -> Any:
    """The same rules with a sheet's dice rolled as they stand, on the chain or not."""
    steps = {
        "after_ante": lambda _, sheet, won: (sheet.goal_die, sheet.temptation_die),
        "after_bids": lambda _, goal, temptation, bids, indulgences: (goal, temptation),
        "room": lambda *_: (0, 0),
    }
    return type(kind.__name__, (kind,), steps)


@lru_cache(maxsize=256)
def _by_playing(game: Game, goal: int, temptation: int) -> dict[int, int] | str:
    """The ways of a house rule in `play`, or why there are too many: that is slow to find out, so it is kept too."""
    rules, state = _without_steps(type(game))(**asdict(game)), game.start((Player("Roller", key="roller"),))
    sheet = replace(state.sheets["roller"], goal_die=goal, temptation_die=temptation)
    state = replace(state, sheets={"roller": sheet})
    try:
        found = explore(lambda dice: rules.play(state, "roller", Roll(ante_won=True), dice).outcome)
    except TooLarge as refusal:
        return str(refusal)
    if strange := [result for result in found if not isinstance(result, int)]:
        raise BadInput(f"A roll's outcome must be a whole number, not {quoted(strange[0])}.")
    rolls = lcm(*(chance.denominator for chance in found.values()))
    return {result: int(found[result] * rolls) for result in sorted(found)}


def _band_tone(band: Band) -> str:
    if band.least is not None and band.least > 0:
        return "good"
    return "bad" if band.most is not None and band.most < 0 else "plain"
