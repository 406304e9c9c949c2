"""The exact odds of a roll."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from kit.core import MOST_DICE, BadInput, Move, Odds, Player, Step, figures, in_dice, percent, whole_number
from kit.core.dice import FirstDie, NoDice
from kit.core.game import overrides
from kit.games.tqb.rules.game import Game, must_be_played, pool_odds
from kit.games.tqb.rules.moves import Pass, Roll
from kit.games.tqb.rules.state import Outcome, State

TONES: dict[str, str] = {"victory": "good", "defeat": "bad", "guided": "plain"}
OUTCOMES: tuple[Outcome, ...] = ("victory", "defeat", "guided")
MOST_CHARTED = 30
"""Dice on the chart of a house rule, whose every point has to be explored."""
MOST_RUNS = 10_000
"""Runs of a house rule's `play` for one figure on a page, which is counted afresh after every move."""


def odds(dice: int, *, game: Game | None = None) -> Odds[str, Fraction]:
    """The chances of "victory", "defeat" and "guided" when this many dice are rolled.

    >>> tqb.odds(3)["victory"]
    Fraction(91, 216)

    `dice` is from 1 to 1,000. `game` gives other rulings or a house rule. One that overrides `play` is counted for an
    actor who holds just these dice, with no reward or punishment: for a real seat, ask `game.outcome_odds`.
    """
    rules = Game.given(game)
    dice = whole_number(dice, "The number of dice", 1, MOST_DICE)
    code = f"tqb.odds({dice}{rules.as_argument()})"
    if must_be_played(rules):
        working = "Exact, by a house rule, for an actor who holds just these dice, with no reward or punishment."
        return _as_odds(dice, _chances(rules, dice), code, working)
    reading = "by a house rule" if overrides(rules, Game, "outcome") else f"with one_and_six = {rules.one_and_six}"
    working = f"Exact, over every way that {in_dice(dice)} can land, {reading}."
    return _as_odds(dice, _chances(rules, dice), code, working, 6**dice)


def curve(most: int, *, game: Game | None = None) -> dict[str, list[Fraction]]:
    """Each outcome's chance for 1 die, 2 dice and so on up to `most`.

    >>> tqb.curve(3)["victory"]
    [Fraction(1, 6), Fraction(11, 36), Fraction(91, 216)]

    It gives a list for each outcome. `game` gives other rulings or a house rule.
    """
    rules = Game.given(game)
    most = whole_number(most, "The number of dice", 1, MOST_DICE)
    # From the top, so that a rule too slow to explore is refused at once.
    rows = [_chances(rules, dice) for dice in range(most, 0, -1)][::-1]
    return {outcome: [row[at] for row in rows] for at, outcome in enumerate(OUTCOMES)}


def countable(sizes: Iterable[int], count: Callable[[int], Odds[str, Fraction]]) -> dict[int, Odds[str, Fraction]]:
    """The odds for each of these rising numbers of dice, as far as they can be rolled and counted."""
    found = {}
    with suppress(BadInput):
        for dice in sizes:
            found[dice] = count(dice)
    return found


def foreseen(game: Game, state: State, seat: str, move: Move) -> Step[State] | None:
    """What a move would do, or None if it is refused or depends on dice."""
    try:
        return game.play(state, seat, move, NoDice())
    except (BadInput, FirstDie):
        return None


class Outlook:
    """The actor's coming roll in one real state, if everyone yet to decide passes. `held` is the most they can roll."""

    def __init__(self, game: Game, state: State) -> None:
        self.game, self.state, self.played = game, state, must_be_played(game)
        self._counted: dict[int, Odds[str, Fraction] | BadInput] = {}
        for _ in state.deciding if self.played else ():
            if state.deciding and (step := foreseen(game, state, state.deciding[0], Pass())):
                state = step.state
        self._at_roll = state if state.phase == "roll" else None
        self.held = min((self._at_roll or self.state).pools[self.state.actor], MOST_DICE)

    def odds(self, dice: int) -> Odds[str, Fraction]:
        """The chances of rolling this many, or a refusal that says why they cannot be given."""
        if not self.played:
            return odds(dice, game=self.game)
        if dice not in self._counted:
            try:
                self._counted[dice] = self._by_playing(dice)
            except BadInput as refusal:
                self._counted[dice] = refusal
        if isinstance(found := self._counted[dice], BadInput):
            raise found.with_traceback(None)
        return found

    def _by_playing(self, dice: int) -> Odds[str, Fraction]:
        if (state := self._at_roll) is None:
            raise BadInput("Under this house rule they are known only once everyone has decided.")
        found = self.game.outcome_odds(state, state.actor, Roll(dice), MOST_RUNS)
        waiting = bool(self.state.deciding)
        code = "" if waiting else f"table.game.outcome_odds(table.state, {state.actor!r}, tqb.Roll({dice}))"
        working = f"Exact, by a house rule, as the table stands{', if the rest pass' if waiting else ''}."
        return _as_odds(dice, _in_order(found), code, working)

    @cached_property
    def curve(self) -> dict[str, list[Fraction]]:
        """As `curve`, for as many of the dice held as can be counted."""
        if not (self.played or overrides(self.game, Game, "outcome")):
            return curve(self.held, game=self.game)
        found = countable(range(1, min(self.held, MOST_CHARTED) + 1), self.odds).values()
        return {outcome: [each[outcome] for each in found] for outcome in OUTCOMES}

    @cached_property
    def lines(self) -> list[figures.Trace]:
        """The curve as a chart's lines. Kept, because a slider redraws it at every step."""
        sizes = range(1, len(self.curve["victory"]) + 1)
        return [
            figures.line(
                name.capitalize(), sizes, map(float, row), index=at, tone=TONES[name], labels=map(percent, row)
            )
            for at, (name, row) in enumerate(self.curve.items())
        ]


def _as_odds(
    dice: int, chances: Iterable[Fraction], code: str, working: str, rolls: int | None = None
) -> Odds[str, Fraction]:
    found: dict[str, Fraction] = dict(zip(OUTCOMES, chances, strict=True))
    return Odds(found, title=f"Rolling {in_dice(dice)}", code=code, working=working, tones=TONES, rolls=rolls)


def _in_order(found: Mapping[Any, Fraction]) -> tuple[Fraction, ...]:
    if strange := found.keys() - OUTCOMES:
        raise BadInput(f"A roll's outcome must be victory, defeat or guided, not {strange.pop()}.")
    return tuple(found.get(outcome, Fraction()) for outcome in OUTCOMES)


@lru_cache(maxsize=4 * MOST_DICE)
def _chances(game: Game, dice: int) -> tuple[Fraction, ...]:
    if not must_be_played(game):
        return _in_order(pool_odds(game, dice))
    state = game.start((Player("Actor", key="actor"), Player("GM", gm=True, key="gm")))
    state = replace(state, phase="roll", actor="actor", pools={**state.pools, "actor": dice})
    return _in_order(game.outcome_odds(state, "actor", Roll(dice)))
