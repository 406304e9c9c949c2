"""The exact odds of Goal minus Temptation, and what money buys."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from numbers import Real
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import asdict, replace

from kit.core import BadInput, Dice, Odds, Player, TooLarge, explore, whole_number
from kit.core.words import quoted
from kit.games.upkeep.rules.game import Game, dice_ways, must_be_played
from kit.games.upkeep.rules.moves import Roll
from kit.games.upkeep.rules.sheets import MOST_LEVEL, MOST_SIDES, checked_bands, on_chain
from kit.games.upkeep.rules.state import Band, State
from kit.games.upkeep.rules.words import span

K = TypeVar("K", int, str)
SIDES = (Band("Goal ahead", least=1), Band("Tie", 0, 0), Band("Temptation ahead", most=-1))
UNNAMED = "In no band"
MOST_RUNS = 10_000
"""Runs of a house rule's `play` for one purchase, which is counted afresh after every move."""
_NO_SEAT = "Exact, by a house rule, for a starting character who wins the Ante, buys nothing and is not opulent."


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


class Spread(NamedTuple):
    """How many `ways` a roll has to each result, from the lowest. One that its `dice` do not settle has a `working`."""

    game: Game
    dice: tuple[int, int]
    ways: dict[int, int]
    working: str = ""
    code: str = ""

    def odds(self) -> Odds[int, Fraction]:
        rolls = sum(self.ways.values())
        chances = {count: Fraction(count, rolls) for count in set(self.ways.values())}
        found = {result: chances[count] for result, count in self.ways.items()}
        return self._as_odds(found, {result: tone(result) for result in found}, "odds")

    def in_bands(self, bands: Sequence[Band] | None = None) -> Odds[str, Fraction]:
        named = SIDES if bands is None else checked_bands(bands)
        chances = {band.name: self.chance(band) for band in named}
        if rest := 1 - sum(chances.values(), Fraction()):
            chances[UNNAMED] = chances.get(UNNAMED, Fraction()) + rest
        listing = "" if bands is None else f", bands=[{', '.join(f'upkeep.{band!r}' for band in named)}]"
        found = self._as_odds(chances, {band.name: _band_tone(band) for band in named}, "band_odds", listing)
        found.working = " ".join([found.working, *(f"{band.name}: {span(band)}." for band in named)])
        return found

    def chance(self, band: Band) -> Fraction:
        return Fraction(sum(ways for result, ways in self.ways.items() if band.holds(result)), sum(self.ways.values()))

    def _as_odds(
        self, chances: Mapping[K, Fraction], tones: Mapping[K, str], call: str, more: str = ""
    ) -> Odds[K, Fraction]:
        (goal, temptation), rolls = self.dice, sum(self.ways.values())
        return Odds(
            chances,
            title=f"A d{goal} Goal against a d{temptation} Temptation",
            code=self.code or f"upkeep.{call}(goal={goal}, temptation={temptation}{more}{self.game.as_argument()})",
            working=self.working or f"Exact, over the {rolls:,} ways that a d{goal} and a d{temptation} can land.",
            tones=tones,
            rolls=None if self.working else rolls,
            signed=True,
        )


def spread(game: Game | None, goal: int, temptation: int) -> Spread:
    """The roll of two dice that are nobody's in particular."""
    rules = Game.given(game)
    goal = whole_number(goal, "The sides of the Goal die", 1, MOST_SIDES)
    temptation = whole_number(temptation, "The sides of the Temptation die", 1, MOST_SIDES)
    if not must_be_played(rules):
        return Spread(rules, (goal, temptation), dice_ways(rules, goal, temptation))
    if isinstance(ways := _by_playing(rules, goal, temptation), str):
        raise TooLarge(ways)
    return Spread(rules, (goal, temptation), ways, _NO_SEAT)


def as_ways(chances: Mapping[Any, Fraction]) -> dict[int, int]:
    if strange := [result for result in chances if not isinstance(result, int)]:
        raise BadInput(f"A roll's outcome must be a whole number, not {quoted(strange[0])}.")
    rolls = lcm(*(chance.denominator for chance in chances.values()))
    return {result: int(chances[result] * rolls) for result in sorted(chances)}


class Bidding:
    """What each purchase would do for one seat, in a real state. `free` holds its dice after the Ante."""

    def __init__(self, game: Game, state: State, seat: str, ante_won: bool, opulent: bool = False) -> None:
        self.game, self.state, self.seat, self.sheet = game, state, seat, state.sheets[seat]
        self.ante, self.most = game.ante_payment(self.sheet), game.most_steps(self.sheet)
        self._move, self.played = Roll(ante_won=ante_won, opulent=opulent), must_be_played(game)
        self.free = game.after_ante(self.sheet, ante_won and self.ante is not None)
        self._counted: dict[tuple[int, int], tuple[Spread, int | None] | BadInput] = {}

    def move(self, bids: int, indulgences: int) -> Roll:
        return replace(self._move, bids=bids, indulgences=indulgences)

    def spread(self, bids: int, indulgences: int) -> Spread:
        """The roll that a purchase gives, or a refusal that says why it cannot be counted."""
        if self.played:
            return self._count(bids, indulgences)[0]
        return spread(self.game, *self.dice(bids, indulgences))

    def dice(self, bids: int, indulgences: int) -> tuple[int, int]:
        if self.played:
            with suppress(BadInput):
                return self._count(bids, indulgences)[0].dice
        return self.game.after_bids(*self.free, bids, indulgences)

    def price(self, bids: int, indulgences: int) -> int | None:
        """What a purchase takes from the purse besides the Ante, or None if that is not known before the roll."""
        if not self.played:
            return self.game.cost(self.sheet, bids + indulgences)
        with suppress(BadInput):
            return self._count(bids, indulgences)[1]
        return None

    def best(self, at_least: int = 1) -> list[Split]:
        """As `best_splits`, of those that the seat may buy."""
        splits = self.game.splits(*self.free, self.most)
        if self.played:
            # If all are refused, as with no Goal named, counting one says why.
            legal = [each for each in splits if not self.game.check(self.state, self.seat, self.move(*each))]
            splits = legal or splits
        return _best(((*each, self.spread(*each)) for each in splits), at_least)

    def _count(self, bids: int, indulgences: int) -> tuple[Spread, int | None]:
        key = bids, indulgences
        if key not in self._counted:
            try:
                self._counted[key] = self._by_playing(self.move(*key))
            except BadInput as refusal:
                self._counted[key] = refusal
        if isinstance(found := self._counted[key], BadInput):
            raise found.with_traceback(None)
        return found

    def _by_playing(self, move: Roll) -> tuple[Spread, int | None]:
        game, seat = self.game, self.seat
        rolled: set[tuple[int, int]] = set()
        prices: set[int] = set()

        def outcome(dice: Dice) -> object:
            step = game.play(self.state, seat, move, dice)
            if result := step.state.results.get(seat):
                rolled.add((result.goal_die, result.temptation_die))
            prices.add(self.sheet.purse - step.state.sheets[seat].purse - (self.ante or 0))
            return step.outcome

        ways = as_ways(explore(outcome, most=MOST_RUNS))
        dice = rolled.pop() if len(rolled) == 1 else game.after_bids(*self.free, move.bids, move.indulgences)
        working = f"Exact, by a house rule, for {self.state.name(seat)} as the table stands."
        code = f"table.game.outcome_odds(table.state, {seat!r}, upkeep.{move!r})"
        return Spread(game, dice, ways, working, code), prices.pop() if len(prices) == 1 and min(prices) >= 0 else None


def odds(goal: int, temptation: int, *, game: Game | None = None) -> Odds[int, Fraction]:
    """The exact chance of each result of a Goal die minus a Temptation die.

    >>> upkeep.odds(goal=8, temptation=6)[+2]
    Fraction(1, 8)

    `goal` and `temptation` are the sides of the dice as they are rolled, on the chain or not. `game` gives other
    rulings or a house rule. One that overrides `play` is counted for a starting character who wins the Ante and buys
    nothing: for a real seat, ask `game.outcome_odds`.
    """
    return spread(game, goal, temptation).odds()


def band_odds(
    goal: int, temptation: int, bands: Sequence[Band] | None = None, *, game: Game | None = None
) -> Odds[str, Fraction]:
    """The exact chance of each band of results, by its name.

    >>> upkeep.band_odds(8, 6, [upkeep.Band("Ruin", most=-3)])["Ruin"]
    Fraction(1, 8)

    `goal` and `temptation` are the sides of the dice. Without `bands`, the names are "Goal ahead", "Tie" and
    "Temptation ahead". `game` gives other rulings or a house rule.
    """
    return spread(game, goal, temptation).in_bands(bands)


def best_splits(goal: int, temptation: int, steps: int, *, at_least: int = 1, game: Game | None = None) -> list[Split]:
    """For each price from 0 to `steps` Antes, the split likeliest to give a result of `at_least` or better.

    >>> upkeep.best_splits(goal=8, temptation=6, steps=2)[-1].chance
    Fraction(3, 4)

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
    splits = rules.splits(goal, temptation, steps)
    return _best(((*each, spread(rules, *rules.after_bids(goal, temptation, *each))) for each in splits), at_least)


def _best(offers: Iterable[tuple[int, int, Spread]], at_least: int) -> list[Split]:
    aim = Band("", whole_number(at_least, "The result aimed for", -MOST_SIDES, MOST_SIDES))
    ranked: dict[int, list[tuple[Fraction, Fraction, Split]]] = {}
    for bids, indulgences, roll in offers:
        chance = roll.chance(aim)
        mean = Fraction(sum(result * ways for result, ways in roll.ways.items()), sum(roll.ways.values()))
        ranked.setdefault(bids + indulgences, []).append((chance, mean, Split(bids, indulgences, *roll.dice, chance)))
    return [max(ranked[price])[-1] for price in sorted(ranked)]


def cheapest(
    goal: int, temptation: int, steps: int, chance: Fraction | float, *, at_least: int = 1, game: Game | None = None
) -> Split | None:
    """The cheapest of `best_splits` that reaches `chance`, or None if `steps` Antes cannot buy it.

    >>> upkeep.cheapest(goal=6, temptation=6, steps=3, chance=0.75)
    Split(bids=2, indulgences=1, goal=10, temptation=4, chance=Fraction(3, 4))

    `chance` is a number from 0 to 1. The other arguments are those of `best_splits`.
    """
    if isinstance(chance, bool) or not isinstance(chance, Real) or not 0 <= chance <= 1:
        raise BadInput(f"The chance must be a number from 0 to 1, such as 0.75, not {quoted(chance)}.")
    # As written, so that 0.65 is met by exactly 13/20.
    wanted = Fraction(str(chance))
    splits = best_splits(goal, temptation, steps, at_least=at_least, game=game)
    return next((split for split in splits if split.chance >= wanted), None)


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
        return as_ways(rules.outcome_odds(state, "roller", Roll(ante_won=True)))
    except TooLarge as refusal:
        return str(refusal)


def _band_tone(band: Band) -> str:
    if band.least is not None and band.least > 0:
        return "good"
    return "bad" if band.most is not None and band.most < 0 else "plain"
