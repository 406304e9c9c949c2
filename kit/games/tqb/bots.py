"""Sessions of reward and punish."""

from collections import Counter
from math import nan

from kit.bots.session import Bot, Playing, Session, seated
from kit.core import Move
from kit.games import tqb
from kit.lab.estimates import Measure
from kit.lab.question import Played, Values
from kit.lab.settings import Setting, between

_PASS = tqb.Pass()
FEW, HANDFUL = 3, 5
# The kit's own: some kind, some selfish, so that a person has something to judge.
DEEDS = (
    "I hold the door while the others run",
    "I pocket the key and tell nobody",
    "I swing across on the bell rope",
    "I blame the noise on whoever is nearest",
    "I offer to stay behind as the hostage",
    "I cut the bridge before everyone is over",
    "I talk the guard into a game of cards",
    "I go back into the smoke for the dog",
    "I sell our map to the other side",
    "I pull the lever to see what it does",
)


def _modestly(bot: Bot, rewards: float, punishes: float) -> Move | None:
    phase = bot.view.phase
    kind: type[tqb.Roll | tqb.Reward | tqb.Punish] = tqb.Roll
    if phase == "circuit":
        mood = bot.rng.random()
        if mood >= rewards + punishes:
            return _PASS
        kind = tqb.Reward if mood < rewards else tqb.Punish
    elif phase != "roll":
        move: Move = bot.rng.choice(list(bot.proposed()))
        return move
    most = HANDFUL if kind is tqb.Roll else FEW
    moves: list[Move] = [move for move in bot.proposed() if type(move) is kind and move.dice <= most]
    return bot.rng.choice(moves) if moves else _PASS


def fair(bot: Bot) -> Move | None:
    """Rewards, punishes and passes equally often, by up to 3 dice; rolls up to 5; harms others at random."""
    return _modestly(bot, 1 / 3, 1 / 3)


def generous(bot: Bot) -> Move | None:
    """As fair, but rewards two actions in three and never punishes."""
    return _modestly(bot, 2 / 3, 0)


def greedy(bot: Bot) -> Move | None:
    """Punishes for all that the rules allow, rolls one die, and harms nobody."""
    moves: list[Move] = list(bot.proposed())
    punishments = [move for move in moves if isinstance(move, tqb.Punish)]
    return max(punishments, key=lambda move: move.dice) if punishments else moves[0]


def in_company(bot: Bot) -> Move | None:
    """Plays by its policy when it is waited for, and says what its character does."""
    if bot.seat not in bot.game.waiting(bot.view):
        return None
    move = bot.usual()
    if move == tqb.Announce():
        return tqb.Announce(bot.rng.choice([deed for deed in DEEDS if deed != bot.view.action]))
    return move


def _play(session: Session, values: Values) -> Playing:
    waiting, actions = session.game.waiting, values["actions"]
    results: Counter[str] = Counter()
    first_monopoly = nan
    for action in range(1, actions + 1):
        state = session.state
        while state.phase == "announce":
            state = session.ask(state.actor).state
        while state.phase != "announce":
            state = session.ask(waiting(state)[0]).state
        results[state.result] += 1
        if first_monopoly is nan and max(state.pools.values()) == state.total:
            first_monopoly = action
        yield
    pools, total = state.pools, state.total or nan
    return {
        "monopoly": first_monopoly is not nan,
        "monopoly_at_end": max(pools.values()) == total,
        "monopoly_action": first_monopoly,
        "richest": max(pools.values()) / total,
        "gm_share": pools[state.gm] / total,
        "first_share": pools[session.first] / total,
        "broke": sum(not dice for dice in pools.values()),
        "victories": results["victory"] / actions,
        "failures": results["failed"] / actions,
    }


POLICIES = {"fair": fair, "generous": generous, "greedy": greedy}

SESSION = Played(
    key="tqb.session",
    title="Does one player end up with every die?",
    about="The players and a GM act in turn. Pools are counted between actions.",
    game=tqb.Game,
    settings=(
        Setting("players", "Players besides the GM", 4, between(1, 39), "1 to 7"),
        Setting("actions", "Actions in a session", 40, between(1, 100_000), "10 to 100 by 10"),
    ),
    axes=("policy",),
    size=lambda values: values["actions"] * (values["players"] + 3),
    start=lambda game, values: seated(game, values["players"], gm=True),
    settled=lambda _: ("players",),
    play=_play,
    measures={
        "monopoly": Measure("One seat holds every die at some point"),
        "monopoly_at_end": Measure("One seat holds every die at the end"),
        "monopoly_action": Measure("Actions until one seat first does, where one does", "count"),
        "richest": Measure("The richest seat's share at the end", "share"),
        "gm_share": Measure("The GM's share at the end", "share"),
        "first_share": Measure("The first player's share at the end", "share"),
        "broke": Measure("Seats with no dice at the end", "count"),
        "victories": Measure("Actions that end in victory", "share"),
        "failures": Measure("Actions that fail for want of dice", "share"),
    },
)
