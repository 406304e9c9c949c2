"""Odds and advice for a player in a challenge, worked out from that player's view alone."""

from fractions import Fraction
from typing import NamedTuple

from kit.core import BadInput, Odds, counted
from kit.games.janken.chances import ASSUMES, odds
from kit.games.janken.rules import Game
from kit.games.janken.sheets import MOST_TRAITS, Sheet
from kit.games.janken.state import Contest, Retest, State

Standings = dict[str, Odds[str, Fraction]]
"""Odds if the player is "ahead", "level" or "behind" on traits: only one of them once the counts are shown."""

ASSUMPTIONS = f"{ASSUMES} Your opponent is taken to have an Ability or Willpower to retest with; overbids are left out."


class Option(NamedTuple):
    """One way to retest: what it costs, what can go wrong, and the odds once the retest goes ahead."""

    kind: Retest
    price: str
    risk: str
    odds: Standings


class Advice(NamedTuple):
    options: tuple[Option, ...]
    verdict: str
    assumptions: str


def outlook(view: State, seat: str, *, game: Game | None = None) -> Standings:
    """The seat's odds in its challenge, from the coming throw on."""
    seat, contest, sheet = _in_challenge(view, seat)
    return _standings(Game.given(game), contest, seat, sheet, contest.retests.get(seat, ()))


def advice(view: State, seat: str, *, game: Game | None = None) -> Advice:
    """Which retest to take, for a seat that is being offered one. It never says whether an overbid would hold."""
    rules = Game.given(game)
    seat, contest, sheet = _in_challenge(view, seat)
    if contest.phase != "retest" or seat not in contest.asked:
        raise BadInput(f"{view.name(seat)} is not being offered a retest.")
    used, opponent = contest.retests.get(seat, ()), view.name(contest.other(seat))
    options = []
    for kind in rules.retests_left(used):
        after = (*used, kind)
        if kind == "overbid":
            options.append(_overbid(rules, contest, seat, sheet, after, opponent))
        elif _affords(sheet, kind):
            price = "a level of an Ability" if kind == "ability" else f"1 of your {sheet.willpower} Willpower"
            risk = f"{opponent} may cancel it" if kind == "ability" else "it cannot be cancelled"
            options.append(Option(kind, price, risk, _standings(rules, contest, seat, sheet, after)))
    return Advice(tuple(options), _verdict(rules, used, {option.kind for option in options}), ASSUMPTIONS)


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


def _affords(sheet: Sheet, kind: Retest) -> bool:
    return bool(sheet.abilities if kind == "ability" else sheet.willpower)


def _paid_retests(game: Game, used: tuple[Retest, ...], sheet: Sheet | None) -> int:
    """How many more retests by Ability or Willpower a side can take. An unseen sheet is taken to afford them."""
    taken = used
    for kind in game.retests_left(used):
        if kind != "overbid" and kind in game.retests_left(taken) and (sheet is None or _affords(sheet, kind)):
            taken += (kind,)
    return len(taken) - len(used)


def _against(
    game: Game, contest: Contest, seat: str, sheet: Sheet, used: tuple[Retest, ...], mine: int, theirs: int
) -> Odds[str, Fraction]:
    my_retests = _paid_retests(game, used, sheet)
    their_retests = _paid_retests(game, contest.retests.get(contest.other(seat), ()), None)
    first = seat == contest.challenger or not game.retest_draws
    return odds(mine, theirs, my_retests, their_retests, challenger=first, game=game)


def _standings(game: Game, contest: Contest, seat: str, sheet: Sheet, used: tuple[Retest, ...]) -> Standings:
    mine = sheet.count(contest.category)
    counts = [contest.counts[contest.other(seat)]] if contest.counts else [mine - 1, mine, mine + 1]
    return {
        "ahead" if mine > theirs else "behind" if mine < theirs else "level": _against(
            game, contest, seat, sheet, used, mine, theirs
        )
        for theirs in counts
        if mine and 1 <= theirs <= MOST_TRAITS
    }


def _overbid(game: Game, contest: Contest, seat: str, sheet: Sheet, used: tuple[Retest, ...], opponent: str) -> Option:
    left = sheet.count(contest.category) - 1
    most = max((theirs for theirs in range(1, left + 1) if game.overbid_holds(left, theirs)), default=0)
    risk = f"it holds only if {opponent} has at most {counted(most, 'trait')}"
    held = {"ahead": _against(game, contest, seat, sheet, used, left, most)} if most else {}
    return Option("overbid", f"{contest.bids[seat]} now, and one more trait unless you win", risk, held)


def _verdict(game: Game, used: tuple[Retest, ...], kinds: set[Retest]) -> str:
    if {"ability", "willpower"} <= kinds:
        if "willpower" in game.retests_left((*used, "ability")):
            return "Try an Ability first: if it is cancelled or loses, you can still spend Willpower."
        return "Willpower is the surer retest. An Ability gives the same odds and saves it, unless it is cancelled."
    if "ability" in kinds:
        return "An Ability retests without risking another trait."
    if "willpower" in kinds:
        return "Willpower retests without risking another trait."
    return "Only an overbid is left. Take it if winning is worth risking another trait." if kinds else "Accept."
