"""Sessions of a game that the lab knows nothing about, bar its `waiting` and its `moves`."""

from collections import Counter
from typing import Any

from kit.bots.session import Playing, Session, seated
from kit.core import Game
from kit.lab.question import Played, Values
from kit.lab.settings import Setting, between


def _play(session: Session, values: Values) -> Playing:
    outcomes: Counter[str] = Counter()
    for _ in range(values["moves"]):
        state = session.state
        everyone = list(dict.fromkeys([*state.keys, state.gm]))
        seats = session.game.waiting(state) or session.rng.sample(everyone, len(everyone))
        if (step := next(filter(None, map(session.offer, seats)), None)) is None:
            break
        if step.outcome is not None:
            outcomes[str(step.outcome)] += 1
        yield
    return {**outcomes, "moves": session.played}


def session_of(game: type[Game[Any]]) -> Played:
    """Its measures are how often each outcome comes up."""
    players = min(game.most_seats, max(game.least_seats, 3))
    return Played(
        key=f"{game.name}.session",
        title="What comes up in a session?",
        about="A session ends after its moves, or when nobody can move.",
        game=game,
        settings=(
            Setting("players", "Players", players, between(game.least_seats, game.most_seats), f"{players}"),
            Setting("moves", "Moves in a session", 100, between(1, 1_000_000), "20 to 200 by 20"),
        ),
        axes=("moves",),
        size=lambda values: values["moves"],
        start=lambda rules, values: seated(rules, values["players"], gm=False),
        settled=lambda _: ("players",),
        play=_play,
    )
