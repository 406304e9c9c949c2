"""The moves worth trying, and how the computer picks among them."""

from collections import Counter
from collections.abc import Iterator

from kit.core import Dice, Move
from kit.games.janken.rules import moves as m
from kit.games.janken.rules.rulings import Rulings
from kit.games.janken.rules.sheets import CATEGORIES, Sheet
from kit.games.janken.rules.state import SIGNS, Contest, Retest, State

RETEST_KINDS: dict[type[Move], Retest] = {
    m.AbilityRetest: "ability",
    m.WillpowerRetest: "willpower",
    m.Overbid: "overbid",
}


def candidates(game: Rulings, state: State, seat: str) -> Iterator[Move]:
    """Works on a seat's view as well as on the whole state."""
    if seat == state.gm and not state.under_way and any(map(_worn_out, state.sheets.values())):
        yield m.NewSession()
    if seat not in state.sheets or state.is_computer(seat):
        return
    sheet = state.sheets[seat]
    if contest := state.contest(seat):
        if seat in contest.asked:
            yield from answers(game, contest, seat, sheet)
        return
    busy = {seat, *(key for contest in state.under_way for key in contest.sides)}
    free = [key for key in state.keys if key not in busy]
    for category in CATEGORIES:
        for trait in sheet.traits(category)[:1]:
            yield from (m.Challenge(key, category, trait) for key in free)
    if sheet.willpower:
        yield from map(m.Refresh, sheet.lost)


def purse(sheet: Sheet) -> Counter[Retest]:
    """How many retests of each kind a sheet can pay for, besides overbids."""
    return Counter({"ability": sum(sheet.abilities.values()), "willpower": sheet.willpower})


def _worn_out(sheet: Sheet) -> bool:
    return any(not sheet.count(category) for category in sheet.lost)


def answers(game: Rulings, contest: Contest, seat: str, sheet: Sheet) -> Iterator[Move]:
    """What a seat that is being asked can answer, the cheapest way of fighting on first."""
    traits = dict.fromkeys(sheet.traits(contest.category))
    match contest.phase:
        case "bid" | "rebid":
            yield from map(m.Bid, traits)
        case "forfeit":
            yield from map(m.Forfeit, traits)
        case "throw":
            yield from map(m.Throw, SIGNS)
        case "cancel":
            yield from map(m.Cancel, sheet.abilities)
        case "retest":
            left = game.retests_left(contest.retests.get(seat, ()))
            yield from map(m.AbilityRetest, sheet.abilities if "ability" in left else ())
            if "willpower" in left and sheet.willpower:
                yield m.WillpowerRetest()
            if "overbid" in left:
                yield m.Overbid()
    if contest.may_spend[:1] == (seat,) and sheet.willpower:
        yield m.WinOutright()
    if contest.phase in ("match", "retest", "cancel"):
        yield m.Accept()
    elif not contest.tests:
        yield m.Relent()


def computer_move(game: Rulings, contest: Contest, sheet: Sheet, dice: Dice) -> Move:
    """The kit's own opponent throws at random, fights on while it can pay, and never overbids."""
    if contest.phase == "throw":
        return m.Throw(SIGNS[dice.roll(len(SIGNS), "the computer's throw") - 1])
    return next(move for move in answers(game, contest, contest.asked[0], sheet) if not isinstance(move, m.Overbid))
