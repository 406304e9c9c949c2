"""Odds and advice for a player in a challenge, worked out from that player's view alone."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from kit.core import BadInput, Odds, TooLarge, counted, listed
from kit.games.janken.chances import assumes, odds, one_test, plays_as_counted
from kit.games.janken.rules import Game
from kit.games.janken.rules.choices import RETEST_KINDS, purse
from kit.games.janken.rules.rulings import MOST_RETESTS, count_retests, earns_retest
from kit.games.janken.rules.sheets import MOST_TRAITS, Sheet
from kit.games.janken.rules.state import Contest, Outcome, Retest, State

Standings = dict[str, Odds[str, Fraction]]
"""Odds if the player is "ahead", "level" or "behind" on traits: only one of them once the counts are shown.

Where a house rule makes the margin matter, each key gives it too: "ahead by 2 or more".
"""

MOST_STANDINGS = 7
_ANY_COUNT = range(1, MOST_TRAITS + 1)
_UNSEEN_PURSE: Counter[Retest] = Counter({"ability": MOST_RETESTS, "willpower": MOST_RETESTS})


class Option(NamedTuple):
    """One way to retest: what it costs, what can go wrong, and the odds once the retest goes ahead."""

    kind: Retest
    price: str
    risk: str
    odds: Standings
    withheld: str = ""
    """Why there are no odds, if they cannot be counted."""


class Advice(NamedTuple):
    options: tuple[Option, ...]
    verdict: str
    assumptions: str


def outlook(view: State, seat: str, *, game: Game | None = None) -> Standings:
    """A seat's odds in its challenge from the coming throw on, if it is "ahead", "level" or "behind" on traits.

    >>> table = janken.sample(mine=7, theirs=6)
    >>> janken.outlook(table["Player"].view, "Player")["ahead"]
    Odds(win: 44.4%, draw: 0%, lose: 55.6%)

    `view` is that seat's view, `seat` its name and `game` the table's rules. Once the counts are shown, only the true
    standing is given.
    """
    return outlook_against(None, view, seat, Game.given(game))


def outlook_against(known: Sheet | None, view: State, seat: str, game: Game) -> Standings:
    """`known` is the opponent's sheet, where that is no secret."""
    seat, contest, sheet = _in_challenge(view, seat)
    return _standings(game, contest, seat, sheet, known, _possible_counts(contest, seat, known))


def advice(view: State, seat: str, *, game: Game | None = None) -> Advice:
    """Which retest to take, for a seat that is being offered one. It never says whether an overbid would hold.

    >>> from kit.table import replay
    >>> table = replay(janken.EXAMPLES[0], 4)
    >>> janken.advice(table["John"].view, "John").verdict
    'Willpower is the surer retest. An Ability gives the same odds and saves it, unless it is cancelled.'

    `view` is that seat's view, `seat` its name and `game` the table's rules. The answer has `options`, each with its
    price, risk and odds, a `verdict` and its `assumptions`.
    """
    return advice_against(None, view, seat, Game.given(game))


def advice_against(known: Sheet | None, view: State, seat: str, rules: Game) -> Advice:
    seat, contest, sheet = _in_challenge(view, seat)
    if contest.phase != "retest" or seat not in contest.asked:
        raise BadInput(f"{view.name(seat)} is not being offered a retest.")
    used, opponent = contest.retests.get(seat, ()), view.name(contest.other(seat))
    offered = {RETEST_KINDS.get(type(move)) for move in rules.moves(view, seat)}
    kinds = (kind for kind in rules.retests_left(used) if kind in offered)
    options = {kind: _option(rules, contest, seat, sheet, known, kind, opponent) for kind in kinds}
    withheld = next((option.withheld for option in options.values() if option.withheld), "")
    verdict = withheld or _verdict(rules, contest.outcome(seat), used, options, contest.is_static)
    return Advice(tuple(options.values()), verdict, assumptions(rules, contest, known))


def assumptions(game: Game, contest: Contest, known: Sheet | None = None) -> str:
    """What a player's odds take for granted."""
    if contest.is_static:
        return f"{assumes(game)} The obstacle never retests; overbids are left out."
    if known:
        return f"{assumes(game)} Overbids are left out."
    return f"{assumes(game)} Your opponent is taken to afford each Ability or Willpower retest; overbids are left out."


def _in_challenge(view: State, seat: str) -> tuple[str, Contest, Sheet]:
    if not isinstance(view, State):
        raise BadInput('Give a seat\'s view, such as table["Jane"].view.')
    if not isinstance(seat, str):
        raise BadInput('Give the seat by its name, such as "Jane".')
    seat = view.find(seat)
    contest = view.contest(seat)
    if contest is None:
        raise BadInput(f"{view.name(seat)} is not in a challenge.")
    if seat not in view.sheets:
        raise BadInput(f"Give a seat's own view: this one has no sheet for {view.name(seat)}.")
    return seat, contest, view.sheets[seat]


def _standings(
    game: Game,
    contest: Contest,
    seat: str,
    sheet: Sheet,
    known: Sheet | None,
    counts: Iterable[int],
    taking: Retest | None = None,
) -> Standings:
    """The odds against each run of the opponent's `counts` that the rules treat alike, once `taking` is paid for."""
    mine, challenger = sheet.count(contest.category), seat == contest.challenger
    mine -= len(contest.staked(seat)) * (taking == "overbid")
    if not mine:
        return {}
    mine += contest.bonus(seat)
    now = (taking,) if taking else ()
    my_retests = count_retests(game, contest.retests.get(seat, ()) + now, purse(sheet) - Counter(now))
    their_purse = Counter[Retest]() if contest.is_static else purse(known) if known else _UNSEEN_PURSE
    their_retests = count_retests(game, contest.retests.get(contest.other(seat), ()), their_purse)

    def alike(theirs: int) -> tuple[str, Counter[Outcome]]:
        side = "ahead" if mine > theirs else "behind" if mine < theirs else "level"
        return side, one_test(game, mine, theirs, challenger)

    runs = [(side, list(run)) for (side, _), run in groupby(counts, alike)]
    if len(runs) > MOST_STANDINGS:
        raise TooLarge("Under this house rule the odds turn on the exact counts, which are hidden.")
    sides = Counter(side for side, _ in runs)
    return {
        side if sides[side] == 1 else f"{side} by {_margin(mine, run)}": odds(
            mine, run[0], my_retests, their_retests, challenger=challenger, game=game
        )
        for side, run in runs
    }


def _margin(mine: int, run: list[int]) -> str:
    least, most = sorted(abs(mine - theirs) for theirs in (run[0], run[-1]))
    if least == most:
        return str(least)
    return f"{least} or more" if run[-1] == MOST_TRAITS else f"{least} to {most}"


def _possible_counts(contest: Contest, seat: str, known: Sheet | None) -> Iterable[int]:
    other = contest.other(seat)
    if known:
        return [known.count(contest.category) + contest.bonus(other)]
    return [contest.counts[other]] if contest.counts else _ANY_COUNT[contest.bonus(other) :]


def _option(
    game: Game, contest: Contest, seat: str, sheet: Sheet, known: Sheet | None, kind: Retest, opponent: str
) -> Option:
    counts = _possible_counts(contest, seat, known)
    if kind == "ability":
        price, risk = (
            "a level of an Ability",
            "it cannot be cancelled" if contest.is_static else f"{opponent} may cancel it",
        )
    elif kind == "willpower":
        price, risk = f"1 of your {sheet.willpower} Willpower", "it cannot be cancelled"
    else:
        # Not the count that has been shown, which would say whether it holds.
        left = sheet.count(contest.category) - len(contest.staked(seat))
        counts = [theirs for theirs in _ANY_COUNT if earns_retest(game, left, theirs, contest.bonus(seat))]
        price = f"{listed(contest.staked(seat))} now, and one more trait unless you win"
        risk = f"it holds only if {opponent} has at most {counted(len(counts), 'trait')}"
        risk += ", bonus traits included" if contest.other(seat) in contest.bonuses else ""
        if contest.is_static:
            risk = f"it holds only if the difficulty is at most {len(counts)}"
        if len(counts) == MOST_TRAITS or counts != list(_ANY_COUNT[: len(counts)]) or not plays_as_counted(game):
            risk = "a house rule decides whether it holds"
    try:
        return Option(kind, price, risk, _standings(game, contest, seat, sheet, known, counts, kind))
    except TooLarge as refusal:
        return Option(kind, price, risk, {}, str(refusal))


def _verdict(game: Game, outcome: Outcome, used: tuple[Retest, ...], kinds: dict[Retest, Option], static: bool) -> str:
    if outcome == "win":
        return "Accept: you have won the test."
    if "ability" in kinds and "willpower" in kinds:
        if "willpower" in game.retests_left((*used, "ability")):
            fails = "loses" if static else "is cancelled or loses"
            return f"Try an Ability first: if it {fails}, you can still spend Willpower."
        alike = kinds["ability"].odds == kinds["willpower"].odds
        saves = " An Ability gives the same odds and saves it, unless it is cancelled."
        if static and alike:
            return "An Ability gives the same odds as Willpower, and saves it."
        return "Willpower is the surer retest." + saves * alike
    if "ability" in kinds:
        return "An Ability retests without risking another trait."
    if "willpower" in kinds:
        return "Willpower retests without risking another trait."
    return "Only an overbid is left. Take it if winning is worth risking another trait." if kinds else "Accept."
