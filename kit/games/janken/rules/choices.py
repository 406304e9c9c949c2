"""The moves worth trying, and how the computer picks among them."""

from collections import Counter
from collections.abc import Iterator, Mapping

from kit.core import Dice, Move
from kit.games.janken.rules import moves as m
from kit.games.janken.rules.referee import why_no_flaw
from kit.games.janken.rules.rulings import Rulings
from kit.games.janken.rules.sheets import CATEGORIES, MOST_TRAITS, Category, Sheet
from kit.games.janken.rules.state import SIGNS, Contest, Retest, State

RETEST_KINDS: dict[type[Move], Retest] = {
    m.AbilityRetest: "ability",
    m.WillpowerRetest: "willpower",
    m.Overbid: "overbid",
}
GUESSES = ("Clumsy", "Gullible")
"""The flaws that are proposed. A player may name any."""


def candidates(game: Rulings, state: State, seat: str) -> Iterator[Move]:
    """Works on a seat's view as well as on the whole state."""
    if seat == state.gm and not state.under_way and any(map(_worn_out, state.sheets.values())):
        yield m.NewSession()
    yield from _as_player(game, state, seat)
    if seat == state.gm and not state.contest(seat):
        free = [key for key in _free(state) if not state.is_computer(key)]
        yield from (m.StaticChallenge(key, CATEGORIES[state.challenges % 3], 4) for key in free)


def _free(state: State) -> list[str]:
    busy = {key for contest in state.under_way for key in contest.sides}
    return [key for key in state.keys if key not in busy]


def _bonuses(game: Rulings, sheet: Sheet, category: Category) -> tuple[tuple[int, str], ...]:
    return ((0, ""), (1, "a weapon")) if game.bonus_traits and sheet.count(category) < MOST_TRAITS else ((0, ""),)


def _as_player(game: Rulings, state: State, seat: str) -> Iterator[Move]:
    if seat not in state.sheets or state.is_computer(seat):
        return
    sheet = state.sheets[seat]
    if contest := state.contest(seat):
        if seat in contest.asked:
            yield from answers(game, contest, seat, sheet)
        return
    free = [key for key in _free(state) if key != seat]
    for category in CATEGORIES:
        for trait in sheet.traits(category)[:1]:
            for bonus, reason in _bonuses(game, sheet, category):
                yield from (m.Challenge(key, category, trait, "", bonus, reason) for key in free)
    if sheet.willpower:
        yield from map(m.Refresh, sheet.lost)


def purse(sheet: Sheet) -> Counter[Retest]:
    """How many retests of each kind a sheet can pay for, besides overbids."""
    return Counter({"ability": sum(sheet.abilities.values()), "willpower": sheet.willpower})


def _worn_out(sheet: Sheet) -> bool:
    return any(not sheet.count(category) for category in sheet.lost)


def answers(game: Rulings, contest: Contest, seat: str, sheet: Sheet) -> Iterator[Move]:
    """What a seat that is being asked can answer, the cheapest way of fighting on first."""
    traits = dict.fromkeys(sheet.spare(contest.category, contest.staked(seat)))
    match contest.phase:
        case "bid":
            yield from (m.Bid(trait, *bonus) for bonus in _bonuses(game, sheet, contest.category) for trait in traits)
        case "rebid" | "extra":
            yield from map(m.Bid, traits)
        case "forfeit":
            yield from map(m.Forfeit, traits)
        case "throw":
            yield from map(m.Throw, SIGNS)
            yield from map(m.NameFlaw, () if why_no_flaw(game, contest, seat) else GUESSES)
        case "cancel":
            yield from map(m.Cancel, sheet.abilities)
        case "retest":
            left = game.retests_left(contest.retests.get(seat, ()))
            yield from map(m.AbilityRetest, sheet.abilities if "ability" in left else ())
            if "willpower" in left and sheet.willpower:
                yield m.WillpowerRetest()
            if "overbid" in left:
                yield m.Overbid()
    if contest.may_spend[:1] == (seat,) and sheet.willpower and contest.phase != "extra":
        yield m.WinOutright()
    if contest.phase in ("match", "retest", "cancel"):
        yield m.Accept()
    elif not contest.tests:
        yield m.Relent()


def computer_move(game: Rulings, contest: Contest, sheets: Mapping[str, Sheet], dice: Dice) -> Move:
    """The kit's own opponent throws at random, fights on while it can, and never overbids. An obstacle only throws."""
    if contest.phase == "throw":
        return m.Throw(SIGNS[dice.roll(len(SIGNS), "the computer's throw") - 1])
    seat = contest.asked[0]
    return next(move for move in answers(game, contest, seat, sheets[seat]) if not isinstance(move, m.Overbid))
