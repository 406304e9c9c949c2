"""The exact odds of a roll."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from kit.core import MOST_DICE, BadInput, Dice, Odds, Player, TooLarge, explore, figures, in_dice, percent, whole_number
from kit.core.game import overrides
from kit.games.tqb.rules.game import Game
from kit.games.tqb.rules.moves import Roll
from kit.games.tqb.rules.state import Outcome

TONES: dict[str, str] = {"victory": "good", "defeat": "bad", "guided": "plain"}
OUTCOMES: tuple[Outcome, ...] = ("victory", "defeat", "guided")
MOST_CHARTED = 30
"""Dice on the chart of a house rule, whose every point has to be explored."""
_KNOWN_LEVELS = {0: 1, 1: 4}


def odds(dice: int, *, game: Game | None = None) -> Odds[str, Fraction]:
    """The chances of "victory", "defeat" and "guided" when this many dice are rolled.

    >>> tqb.odds(3)["victory"]

    `dice` is from 1 to 1,000. `game` gives other rulings or a house rule.
    """
    rules = Game.given(game)
    dice = whole_number(dice, "The number of dice", 1, MOST_DICE)
    reading = "by a house rule" if overrides(rules, Game, "outcome") else f"with one_and_six = {rules.one_and_six}"
    return Odds(
        dict(zip(OUTCOMES, _chances(rules, dice), strict=True)),
        title=f"Rolling {in_dice(dice)}",
        code=f"tqb.odds({dice}{rules.as_argument()})",
        working=f"Exact, over every way that {in_dice(dice)} can land, {reading}.",
        tones=TONES,
        rolls=6**dice,
    )


def curve(most: int, *, game: Game | None = None) -> dict[str, list[Fraction]]:
    """Each outcome's chance for 1 die, 2 dice and so on up to `most`.

    >>> tqb.curve(10)["victory"]

    It gives a list for each outcome. `game` gives other rulings or a house rule.
    """
    rules = Game.given(game)
    most = whole_number(most, "The number of dice", 1, MOST_DICE)
    # From the top, so that a rule too slow to explore is refused at once.
    rows = [_chances(rules, dice) for dice in range(most, 0, -1)][::-1]
    return {outcome: [row[at] for row in rows] for at, outcome in enumerate(OUTCOMES)}


def countable(sizes: Iterable[int], game: Game) -> dict[int, Odds[str, Fraction]]:
    """The odds for each of these rising numbers of dice, as far as they can be counted."""
    found = {}
    with suppress(TooLarge):
        for dice in sizes:
            found[dice] = odds(dice, game=game)
    return found


@lru_cache(maxsize=8)
def charted(held: int, game: Game) -> int:
    """How many of the dice held a chart can cover."""
    if not overrides(game, Game, "outcome", "play"):
        return held
    return len(countable(range(1, min(held, MOST_CHARTED) + 1), game))


@lru_cache(maxsize=8)
def curve_lines(most: int, game: Game) -> list[figures.Trace]:
    """The curve as a chart's lines. Kept, because a slider redraws it at every step."""
    return [
        figures.line(
            name.capitalize(), range(1, most + 1), map(float, row), index=at, tone=TONES[name], labels=map(percent, row)
        )
        for at, (name, row) in enumerate(curve(most, game=game).items())
    ]


@lru_cache(maxsize=4 * MOST_DICE)
def _chances(game: Game, dice: int) -> tuple[Fraction, ...]:
    if game.one_and_six == "cancel" and not overrides(game, Game, "outcome", "play"):
        # Exploring would count every pair of totals. A lead is as likely either way, so only the ties are needed.
        level = Fraction(_level_rolls(dice), 6**dice)
        ahead = (1 - level) / 2
        return ahead, ahead, level
    found = explore(lambda source: _rolled(game, dice, source))
    if strange := found.keys() - OUTCOMES:
        raise BadInput(f"A roll's outcome must be victory, defeat or guided, not {strange.pop()}.")
    return tuple(found.get(outcome, Fraction()) for outcome in OUTCOMES)


def _rolled(game: Game, dice: int, source: Dice) -> object:
    if not overrides(game, Game, "play"):
        return game.outcome(source.pool(dice))
    state = game.start((Player("Actor", key="actor"), Player("GM", gm=True, key="gm")))
    state = replace(state, phase="roll", actor="actor", pools={**state.pools, "actor": dice})
    return game.play(state, "actor", Roll(dice), source).outcome


def _level_rolls(dice: int) -> int:
    """The rolls with as many 1s as 6s: the middle coefficient of (x + 4 + 1/x) ** dice, by its recurrence."""
    ways = _KNOWN_LEVELS
    for n in range(len(ways), dice + 1):
        ways[n] = (4 * (2 * n - 1) * ways[n - 1] - 12 * (n - 1) * ways[n - 2]) // n
    return ways[dice]
