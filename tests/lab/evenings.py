"""Tables with an evening of random play on them."""

import random

from kit import Table
from kit.games import janken, plotlights, quiver, tqb, upkeep
from tests.conformance.suite import NAMES, some_legal_move

GAMES = {game.Game.name: game.Game for game in (tqb, plotlights, quiver, upkeep, janken)}


def play_on(table, moves, seed=1):
    rng = random.Random(seed)
    for _ in range(moves):
        seat, move = some_legal_move(table, rng)
        seat.play(move)
    return table


def evening(name, moves=120, names=NAMES[:5], **options):
    return play_on(Table(GAMES[name](), names, gm=names[-1], seed=1, **options), moves)
