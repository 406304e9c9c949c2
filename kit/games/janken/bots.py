"""Evenings of trait challenges."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from kit.bots.session import Bot, Playing, Session, part, seated
from kit.core import Move
from kit.games import janken
from kit.games.janken.rules.choices import GUESSES
from kit.games.janken.rules.sheets import CATEGORIES
from kit.lab.estimates import Measure
from kit.lab.question import Played, Values
from kit.lab.settings import Setting, between

_ROUTINE = (janken.Challenge, janken.Throw, janken.Bid, janken.Forfeit, janken.Accept, janken.Relent)
_PAID = (janken.AbilityRetest, janken.WillpowerRetest, janken.Cancel)
REMATCH = "A rematch"


def _first_of(bot: Bot, *kinds: type[Move]) -> Move | None:
    """A move of the first kind that is on offer, at random where there are several."""
    moves: list[Move] = list(bot.proposed())
    for kind in (*kinds, *_ROUTINE):
        if found := [move for move in moves if type(move) is kind]:
            return bot.rng.choice(found)
    return None


def stubborn(bot: Bot) -> Move | None:
    """Throws at random, retests and cancels while it can pay, and never overbids."""
    return _first_of(bot, *_PAID)


def meek(bot: Bot) -> Move | None:
    """Throws at random, and spends nothing."""
    return _first_of(bot)


def reckless(bot: Bot) -> Move | None:
    """Guesses at flaws, spends Willpower to win outright, and overbids when it has nothing else."""
    return _first_of(bot, janken.NameFlaw, janken.WinOutright, *_PAID, janken.Overbid)


def in_company(bot: Bot) -> Move | None:
    """Answers when asked, makes a first challenge if it knows of none, and asks one rematch of whoever challenges it.

    A rematch gets no rematch, so the bots always come to rest. A GM starts a new session once someone is worn out.
    """
    view = bot.view
    last = view.latest(bot.seat)
    if view.contest(bot.seat):
        return bot.usual() if bot.seat in last.asked else None
    if bot.seat == view.gm and janken.NewSession() in bot.proposed():
        return janken.NewSession()
    for category in view.sheets[bot.seat].lost if bot.seat in view.sheets else ():
        if not view.sheets[bot.seat].count(category) and bot.may(janken.Refresh(category)):
            return janken.Refresh(category)
    if not (view.challenges or view.sessions or last):
        opponent, action = view.keys[view.keys.index(bot.seat) - 1], ""
    elif last and last.defender == bot.seat and last.action != REMATCH and last.ending != "called off":
        opponent, action = last.challenger, REMATCH
    else:
        return None
    move = bot.among(lambda move: isinstance(move, janken.Challenge) and move.opponent == opponent).usual()
    return replace(move, action=action) if isinstance(move, janken.Challenge) else None


def _start(game: janken.Game, values: Values) -> Any:
    traits = ("Able",) * values["traits"]
    abilities = {"Knack": values["abilities"]} if values["abilities"] else {}
    sheet = janken.Character("Bot", traits, traits, traits, abilities, values["willpower"], GUESSES[:1])
    return seated(game, values["players"], gm=False, details=sheet.as_player().details)


def _finish(session: Session) -> None:
    # Not the game's `waiting`, which leaves out private challenges.
    while going := session.state.under_way:
        session.ask(going[-1].asked[0], lambda move: not isinstance(move, janken.StaticChallenge))


def _play(session: Session, values: Values) -> Playing:
    _finish(session)
    people = [key for key in session.state.keys if not session.state.is_computer(key)]
    tally: Counter[str] = Counter()
    for _ in range(values["challenges"]):
        able = [key for key in people if any(map(session.state.sheets[key].count, CATEGORIES))]
        if not able:
            break
        challenger = session.rng.choice(able)
        session.ask(challenger, lambda move: isinstance(move, janken.Challenge))
        _finish(session)
        contest = session.state.latest(challenger)
        tally.update(
            [contest.outcome(challenger), "challenges"],
            lost=sum(map(len, contest.lost.values())),
            retests=sum(map(len, contest.retests.values())),
            first_in=session.first in contest.sides,
            first_won=contest.winner == session.first,
        )
        yield
    sheets, challenges = session.state.sheets.values(), tally["challenges"]
    return {
        "wins": part(tally["win"], challenges),
        "draws": part(tally["draw"], challenges),
        "first_wins": part(tally["first_won"], tally["first_in"]),
        "retests": part(tally["retests"], challenges),
        "traits_lost": tally["lost"] / len(sheets),
        "worn_out": any(not sheet.count(category) for sheet in sheets for category in sheet.lost),
    }


POLICIES = {"stubborn": stubborn, "meek": meek, "reckless": reckless}

SESSION = Played(
    key="janken.session",
    title="How fast do traits wear away?",
    about="Characters start alike. Each challenge is between two drawn by lot, and nobody refreshes.",
    game=janken.Game,
    settings=(
        Setting("players", "Characters", 4, between(2, 200), "2 to 8"),
        Setting("challenges", "Challenges in a session", 15, between(1, 10_000), "5 to 40 by 5"),
        Setting("traits", "Traits in each category", 4, between(1, 50), "1 to 7"),
        Setting("abilities", "Levels of Ability", 2, between(0, 20), "0 to 5"),
        Setting("willpower", "Willpower", 2, between(0, 20), "0 to 5"),
    ),
    axes=("challenges",),
    size=lambda values: 8 * values["challenges"],
    start=_start,
    settled=lambda _: ("players", "traits", "abilities", "willpower"),
    play=_play,
    measures={
        "traits_lost": Measure("Traits that each character loses", "count"),
        "worn_out": Measure("Someone runs out of a category"),
        "wins": Measure("Challenges that the challenger wins", "share"),
        "draws": Measure("Challenges drawn", "share"),
        "first_wins": Measure("The first player's challenges won", "share"),
        "retests": Measure("Retests in a challenge", "count"),
    },
)
