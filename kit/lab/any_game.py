"""Sessions of a game that the lab knows nothing about, bar its `waiting` and its `moves`."""

from collections import Counter
from typing import Any

from kit.bots.session import Playing, Session, seated
from kit.core import Game
from kit.core.game import overrides
from kit.lab.question import Played, Values
from kit.lab.settings import Setting, between


def _play(session: Session, values: Values) -> Playing:
    game, outcomes = session.game, Counter[str]()
    while session.played < values["moves"] and game.winners(state := session.state) is None:
        seats = game.waiting(state)
        if not seats:
            everyone = list(dict.fromkeys([*state.keys, *([state.gm] if overrides(game, Game, "moves") else [])]))
            seats = session.rng.sample(everyone, len(everyone))
        if (step := next(filter(None, map(session.offer, seats)), None)) is None:
            break
        if step.outcome is not None:
            outcomes[str(step.outcome)] += 1
        yield
    if not overrides(game, Game, "winners"):
        return {**outcomes, "moves": session.played}
    state, winners = session.state, game.winners(session.state)
    wins = {f"{seat.name} wins": seat.key in (winners or ()) for seat in state.seats}
    ending = {"draw": winners is not None and not winners, "unfinished": winners is None}
    return {**wins, "moves": session.played, **ending, **{it: n for it, n in outcomes.items() if it not in ending}}


def session_of(game: type[Game[Any]]) -> Played:
    """Its measures are who wins and how long it takes, if the game can end, and how often each outcome comes up."""
    ends = game.winners is not Game.winners
    players = min(game.most_seats, max(game.least_seats, 2 if ends else 3))
    return Played(
        key=f"{game.name}.session",
        title="Who wins, and how long does it take?" if ends else "What comes up in a session?",
        about="A session ends with the game, after its moves, or when nobody can move.",
        game=game,
        settings=(
            Setting(
                "players",
                "Players",
                players,
                between(game.least_seats, game.most_seats),
                f"{players} to {min(game.most_seats, players + 3)}",
            ),
            Setting("moves", "Moves in a session", 2000 if ends else 100, between(1, 1_000_000), "20 to 200 by 20"),
        ),
        axes=("players",) if ends else ("moves",),
        size=lambda values: values["moves"],
        start=lambda rules, values: seated(rules, values["players"], gm=False),
        settled=lambda _: ("players",),
        play=_play,
    )
