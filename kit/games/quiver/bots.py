"""Bots for Quiver: fights in the lab, and company at a live table."""

from typing import Any

from kit.bots.session import Bot, Playing, Session, seated
from kit.core import HOST, Move
from kit.games import quiver
from kit.games.quiver.rules.camp import rations
from kit.games.quiver.rules.creation import picks_a_bond
from kit.games.quiver.rules.sheet import DICE, FATIGUE, LOSE_LIMB
from kit.lab.estimates import Measure
from kit.lab.question import Played, Values
from kit.lab.settings import YES_NO, Setting, between

MOST_ROUNDS = 200
_FOES = ("adversaries", "foe_die", "foe_armor", "health", "upper_hand")
_CAMP_ACTIVITIES = (quiver.Mend, quiver.Brew, quiver.Cook, quiver.PlayMusic, quiver.KeepWatch, quiver.Scout)
_INTENTS = ("search the place", "find a way on", "listen for trouble", "climb for a better view", "read the tracks")
WOUNDS_FOR_TOWN = 2


def focused(bot: Bot) -> Move | None:
    """Attacks the weakest adversary with what is in hand. It never pushes, casts or Maneuvers."""
    return next(filter(bot.may, bot.proposed()), None)


def scattered(bot: Bot) -> Move | None:
    """As focused, but attacks any adversary."""
    move = focused(bot)
    if isinstance(move, quiver.Attack):
        return quiver.Attack(bot.rng.choice(bot.view.fight.standing).name)
    return move


def pushing(bot: Bot) -> Move | None:
    """As focused, but pushes every failed roll that it may."""
    move = focused(bot)
    return quiver.Push() if isinstance(move, quiver.Accept) and bot.may(quiver.Push()) else move


def in_company(bot: Bot) -> Move | None:
    """Answers what the table waits for. Between fights a player rolls once, and the GM goes on when everyone has."""
    view: quiver.State = bot.view
    seat, character, roll = bot.seat, view.characters.get(bot.seat), view.rolls.get(bot.seat)
    if character and character.owes:
        return bot.usual()
    if roll and roll.open:
        return _one_of(bot, quiver.Accept, quiver.Push)
    waited = seat in bot.game.waiting(view)
    if view.fight:
        return bot.usual() if waited else None
    if seat != view.gm and seat not in view.living:
        return quiver.ReadyMade()
    if view.camp:
        if not waited:
            return None
        return _one_of(bot, *_CAMP_ACTIVITIES) or _one_of(bot, quiver.Rest) or quiver.BreakCamp()
    if picks_a_bond(view, seat):
        others = [key for key in view.living if key != seat]
        bot.rng.shuffle(others)
        return quiver.Bond(min(others, key=lambda key: len(view.bonds_of(key))), bot.rng.choice(view.lists.bonds))
    if seat in view.able and not _has_explored(view, seat):
        return quiver.Action(background=bot.rng.random() < 0.5, intent=bot.rng.choice(_INTENTS))
    move = _next_scene(bot, view) if seat == view.gm else None
    return move if move and bot.may(move) else None


def _one_of(bot: Bot, *kinds: type[Move]) -> Move | None:
    return bot.among(lambda move: isinstance(move, kinds)).usual()


def _has_explored(view: quiver.State, key: str) -> bool:
    """Whether a seat has made a roll of its own since it last rolled for a fight."""
    return key in view.rolls and view.rolls[key].kind not in ("initiative", "maneuver")


def _next_scene(bot: Bot, view: quiver.State) -> Move | None:
    """Every fight has all the players in it, and uses up their rolls, so the story never runs on without a person."""
    if any(view.rolls[key].open for key in view.able if key in view.rolls):
        return None
    if view.living != view.able:
        return quiver.Town(mend=True)
    players = [key for key in view.keys if key != view.gm or key in view.living]
    if not players or not all(_has_explored(view, key) for key in players):
        return None
    if lacking := [key for key in players if key not in view.living]:
        # Whoever rolls with no sheet wants to play. Whoever has lost a character chooses the next.
        return None if any(key in view.characters for key in lacking) else quiver.ReadyParty()
    sheets = [view.characters[key] for key in players]
    if any(sum(wound.row != LOSE_LIMB for wound in sheet.wounds) >= WOUNDS_FOR_TOWN for sheet in sheets):
        return quiver.Town(mend=True)
    # Not every time, or someone who will not eat would never leave camp.
    if any(sheet.suffering(FATIGUE) and rations(sheet) for sheet in sheets) and bot.rng.random() < 0.7:
        return quiver.MakeCamp()
    foes = bot.rng.choices(view.lists.adversaries, k=(len(players) + 1) // 2)
    return quiver.StartFight(tuple(foe.name for foe in foes))


def _start(game: quiver.Game, values: Values) -> Any:
    session = Session(game, seated(game, values["players"], gm=False), (focused, focused), focused, "")
    return session.play(HOST, quiver.ReadyParty()).state


def _settle_debts(session: Session) -> None:
    """Wounds to roll and items to break, outside a fight."""
    while owing := [key for key, sheet in session.state.characters.items() if sheet.owes]:
        session.ask(owing[0])


def _play(session: Session, values: Values) -> Playing:
    game, gm = session.game, session.state.gm
    if session.state.fight is None:
        _settle_debts(session)
        if session.state.camp:
            session.play(gm, quiver.BreakCamp())
            _settle_debts(session)
        foe = quiver.Adversary(values["foe_die"], values["foe_armor"], values["health"])
        session.play(gm, quiver.StartFight((foe,) * values["adversaries"], upper_hand=values["upper_hand"]))
    party, rounds = session.state.fight.party, session.state.fight.round
    before = sum(len(session.state.characters[key].wounds) for key in party)
    while fight := session.state.fight:
        if fight.round > MOST_ROUNDS:
            session.play(gm, quiver.EndFight())
            continue
        if fight.round > rounds:
            rounds = fight.round
            yield
        seat = game.waiting(session.state)[0]
        first = next(iter(game.moves(session.state, seat)), None) if seat == gm else None
        if isinstance(first, quiver.Strike):
            session.play(gm, first)
        else:
            session.ask(seat)
    _settle_debts(session)
    sheets = [session.state.characters[key] for key in party]
    wounds = sum(len(sheet.wounds) for sheet in sheets) - before
    dead = sum(sheet.status == "dead" for sheet in sheets)
    return {
        "won": session.state.last_fight == "won",
        "lost": session.state.last_fight == "lost",
        "death": dead > 0,
        "unhurt": wounds == 0,
        "dead": dead,
        "unconscious": sum(sheet.status == "unconscious" for sheet in sheets),
        "wounds": wounds,
        "rounds": rounds,
    }


POLICIES = {"focused": focused, "scattered": scattered, "pushing": pushing}

SESSION = Played(
    key="quiver.fight",
    title="How does a party fare against several adversaries?",
    about="A session is one fight, by the kit's ready-made characters. The adversaries spread their attacks.",
    game=quiver.Game,
    settings=(
        Setting("players", "Characters", 3, between(1, 6)),
        Setting("adversaries", "Adversaries", 4, between(1, 30), "1 to 6"),
        Setting("foe_die", "Their die", 10, DICE),
        Setting("foe_armor", "Their Armor", 2, between(0, 20), "0 to 4"),
        Setting("health", "Their health", 16, between(1, 1000), "4 to 24 by 4"),
        Setting("upper_hand", "The party has the upper hand", False, YES_NO),
    ),
    axes=("adversaries",),
    # About three damage a blow, or until the party falls.
    size=lambda values: (
        (2 * values["players"] + values["adversaries"])
        * min(20, 2 + values["adversaries"] * (values["health"] + 3 * values["foe_armor"]) // (3 * values["players"]))
    ),
    most=5_000_000,
    start=_start,
    settled=lambda state: ("players", *(_FOES if state.fight else ())),
    play=_play,
    measures={
        "won": Measure("The party wins"),
        "lost": Measure("The whole party falls"),
        "death": Measure("Someone dies"),
        "unhurt": Measure("Nobody is wounded"),
        "dead": Measure("Characters dead", "count"),
        "unconscious": Measure("Characters out cold", "count"),
        "wounds": Measure("Wounds taken", "count"),
        "rounds": Measure("Rounds", "count"),
    },
)
