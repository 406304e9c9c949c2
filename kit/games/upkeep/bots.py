"""Runs of Upkeep Turns."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from random import Random

from kit.bots.session import Bot, Playing, Session, seated
from kit.core import Move, TooLarge
from kit.games import upkeep
from kit.games.upkeep.chances import Bidding, Split
from kit.games.upkeep.rules.sheets import MOST_MONEY
from kit.games.upkeep.rules.state import Sheet
from kit.lab.estimates import Measure
from kit.lab.question import Played, Values
from kit.lab.settings import Setting, between

ANTES_WON, OPULENT = 50, 20
"""Turns in 100, unless the lab is told otherwise."""


def best_split(bidding: Bidding) -> Split:
    """The cheapest of the splits that are likeliest to put the Goal ahead."""
    if bidding.played:
        return max(bidding.best(), key=lambda split: split.chance)
    return _best_for_dice(bidding.game, *bidding.free, bidding.most)


@lru_cache(maxsize=1024)
def _best_for_dice(game: upkeep.Game, goal: int, temptation: int, steps: int) -> Split:
    return max(upkeep.best_splits(goal, temptation, steps, game=game), key=lambda split: split.chance)


def shrewd(bot: Bot) -> Move | None:
    """Buys the split that is likeliest to put the Goal ahead, while the money lasts. With no odds, it only bids."""
    free = next(bot.proposed())
    bidding = Bidding(bot.game, bot.view, bot.seat, free.ante_won, free.opulent)
    try:
        best = best_split(bidding)
    except TooLarge:
        return bidder(bot)
    return bidding.move(best.bids, best.indulgences)


def bidder(bot: Bot) -> Move | None:
    """Buys all the Bids that it may, and no Indulgences."""
    move: Move = max(bot.proposed(), key=lambda roll: (roll.bids, -roll.indulgences))
    return move


def thrifty(bot: Bot) -> Move | None:
    """Buys nothing."""
    move: Move = min(bot.proposed(), key=lambda roll: roll.bids + roll.indulgences)
    return move


def _by_lot(rng: Random, game: upkeep.Game, sheet: Sheet, antes_won: int, opulent: int) -> Callable[[Move], bool]:
    """The Ante and the lifestyle come from outside this phase, so a policy chooses only among rolls that have them."""
    drawn = rng.randrange(100) < antes_won and game.ante_payment(sheet) is not None, rng.randrange(100) < opulent
    return lambda move: isinstance(move, upkeep.Roll) and (move.ante_won, move.opulent) == drawn


def in_company(bot: Bot) -> Move | None:
    """Rolls once a turn. As GM, it starts the next turn only when everyone has rolled."""
    view = bot.view
    if bot.seat not in bot.game.waiting(view):
        return None
    if view.yet_to_roll and view.sheets[bot.seat].goal:
        return bot.among(_by_lot(bot.rng, bot.game, view.sheets[bot.seat], ANTES_WON, OPULENT)).usual()
    return next(bot.proposed(), None)


def _roll(session: Session, key: str, values: Values) -> int:
    if not session.state.sheets[key].goal:
        session.play(key, next(iter(session.game.moves(session.state, key))))
    if income := min(values["income"], MOST_MONEY - session.state.sheets[key].purse):
        session.play(key, upkeep.AdjustPurse(income))
    sheet = session.state.sheets[key]
    step = session.ask(key, _by_lot(session.rng, session.game, sheet, values["antes_won"], values["opulent"]))
    return step.outcome if isinstance(step.outcome, int) else int(step.state.results[key].difference)


def _play(session: Session, values: Values) -> Playing:
    tally: Counter[str] = Counter()
    for _ in range(values["turns"]):
        if not session.state.yet_to_roll:
            session.play(session.state.gm, upkeep.NextTurn())
        for key in session.state.yet_to_roll:
            lead, result = _roll(session, key, values), session.state.results[key]
            tally.update(rolls=1, ahead=lead > 0, behind=lead < 0, result=lead, spent=result.spent)
        yield
    game, sheets = session.game, session.state.sheets.values()
    return {
        **{name: tally[name] / tally["rolls"] for name in ("ahead", "behind", "result")},
        "spent": tally["spent"] / len(sheets),
        "broke": sum(game.cost(sheet, 1) + (game.ante_payment(sheet) or 0) > sheet.purse for sheet in sheets)
        / len(sheets),
    }


POLICIES = {"shrewd": shrewd, "bidder": bidder, "thrifty": thrifty}

SESSION = Played(
    key="upkeep.session",
    title="What does a purse buy over many turns?",
    about="Any income comes before each roll. Whether each Ante is won, and each turn opulent, is drawn by lot.",
    game=upkeep.Game,
    settings=(
        Setting("players", "Characters", 3, between(1, 40), "1 to 6"),
        Setting("turns", "Turns in a session", 8, between(1, 10_000), "2 to 20 by 2"),
        Setting("level", "Level", 4, between(0, 100), "1 to 10"),
        Setting("purse", "Purse", 250, between(0, 10**9), "0 to 500 by 100"),
        Setting("ante", "Ante", 25, between(0, 10**9), "10 to 100 by 10"),
        Setting("antes_won", "Antes won, in 100", ANTES_WON, between(0, 100), "0 to 100 by 25"),
        Setting("opulent", "Opulent turns, in 100", OPULENT, between(0, 100), "0 to 100 by 25"),
        Setting("income", "Income each turn", 0, between(0, 10**9), "0 to 100 by 25"),
    ),
    axes=("purse",),
    size=lambda values: values["turns"] * (values["players"] * (1 + bool(values["income"])) + 1),
    start=lambda game, values: seated(
        game, values["players"], gm=False, details={name: values[name] for name in ("level", "purse", "ante")}
    ),
    settled=lambda _: ("players", "level", "purse", "ante"),
    play=_play,
    measures={
        "ahead": Measure("Rolls with the Goal ahead", "share"),
        "behind": Measure("Rolls with the Temptation ahead", "share"),
        "result": Measure("The result of a roll", "number"),
        "spent": Measure("Money that each character spends", "count"),
        "broke": Measure("Characters who end unable to bid", "share"),
    },
)
