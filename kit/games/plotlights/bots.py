"""Sessions of Plotlights."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from kit.bots.session import Bot, Playing, Session, seated
from kit.core import HOST, Move, neighbours
from kit.games import plotlights
from kit.games.plotlights import (
    FOES,
    AskForCards,
    Call,
    EndCombat,
    EndTurn,
    Give,
    KeepCards,
    Redeal,
    Resume,
    Roll,
    Spend,
    StartCombat,
    WaitForGM,
)
from kit.games.plotlights.chances import for_best_bonus
from kit.games.plotlights.rules.state import Result
from kit.games.plotlights.rules.turns import could_give, yet_to_answer
from kit.lab.estimates import Measure
from kit.lab.question import Played, Values
from kit.lab.settings import YES_NO, Setting, between

QUIET_ROUNDS = 3
SHORTEST_COMBAT = 3


def _roll(bot: Bot) -> Roll | None:
    """The roll with the best bonus for the fewest cards, or None for a bot that is only asked for a gift."""
    view, game = bot.view, bot.game
    if bot.seat not in view.rolls:
        return None
    counts = game.spendable(view, bot.seat, view.rolls[bot.seat].terms.roll)
    return Roll(for_best_bonus(game, counts))


def helpful(bot: Bot) -> Move | None:
    """Passes on the cards that it cannot use itself, and rolls with the best bonus that it has."""
    if roll := _roll(bot):
        return roll
    view = bot.view
    idle = len(view.hand(bot.seat)) - len(bot.game.usable(view, bot.seat)) - len(view.hand(bot.seat, "spent"))
    gifts: list[Give] = [gift for gift in bot.proposed() if gift.cards <= idle] if idle else []
    return gifts[-1] if gifts else None


def generous(bot: Bot) -> Move | None:
    """Gives a neighbour all that it may, face up or not, and rolls with the best bonus that it has."""
    return _roll(bot) or next(reversed(list(bot.proposed())), None)


def selfish(bot: Bot) -> Move | None:
    """Never gives a card."""
    return _roll(bot)


def random(bot: Bot) -> Move | None:
    """Gives, or does not, and uses any number of cards, at random."""
    move: Move | None = bot.rng.choice([*bot.proposed(), *([None] if bot.seat not in bot.view.rolls else [])])
    return move


def in_company(bot: Bot) -> Move | None:
    """Gives and rolls by its policy. It asks its neighbours before it rolls, so that a person has time to give."""
    view, seat = bot.view, bot.seat
    if seat == view.gm:
        return _as_gm(bot) if seat in bot.game.waiting(view) else None
    if answer := _answer(bot):
        return answer
    if seat in view.rolls:
        if bot.may(AskForCards()):
            return AskForCards()
        if yet_to_answer(bot.game, view, seat):
            return None
        roll = bot.among(lambda move: isinstance(move, Roll)).usual()
        return Spend(roll.cards) if isinstance(roll, Roll) and bot.game.d20 == "table" else roll
    if view.rolls or view.waits_for_gm:
        return None
    if seat == view.turn:
        # With no turn for the foes, a ring of bots would otherwise go round for ever without the GM.
        return EndTurn() if view.yet_to_act or FOES in view.order else WaitForGM()
    # With nobody in the GM's seat to call for rolls, the bots take it in turns to follow a person's with their own.
    follows = view.gm == HOST and view.called % 2 and seat == view.ring[view.called // 2 % len(view.ring)]
    return Call() if follows and not view.order else None


def _answer(bot: Bot) -> Move | None:
    """A gift to a neighbour who is about to roll, or a no to one who has asked."""
    view = bot.view
    for to, roll in view.rolls.items():
        if bot.seat in could_give(bot.game, view, to):
            gift = bot.among(partial(_is_gift, to)).usual()
            if isinstance(gift, Give):
                return gift
            if roll.asked:
                return KeepCards(to)
    return None


def _is_gift(to: str, move: Move) -> bool:
    return isinstance(move, Give) and move.to == to


def _as_gm(bot: Bot) -> Move:
    """Calls for checks round the ring, and now and then runs a short combat."""
    view, chance = bot.view, bot.rng.random()
    if not view.order:
        if chance < 0.25:
            return StartCombat((*bot.rng.sample(view.ring, len(view.ring)), FOES))
        return Call(view.ring[view.called % len(view.ring)])
    if view.turn == FOES and chance < 0.3:
        return Call(bot.rng.choice(view.ring))
    between_rounds = not (view.yet_to_act and view.finished)
    return EndCombat() if between_rounds and view.round >= SHORTEST_COMBAT and chance > 0.5 else EndTurn()


def _make_roll(session: Session, key: str) -> Result:
    for near in neighbours(session.state.ring, key):
        if near not in session.state.rolls[key].gifts:
            session.offer(near, partial(_is_gift, key))
    result: Result = session.ask(key, lambda move: isinstance(move, Roll)).state.last
    return result


def _round(session: Session, values: Values) -> Iterator[Result]:
    gm, combat = session.state.gm, values["combat"]
    for key in session.state.order or session.state.ring:
        if key != FOES:
            call = Call(key, "attack" if combat else "check", values["target"], values["modifier"], edge="none")
            # In combat the turn has opened the roll already, perhaps on these very terms.
            if session.game.check(session.state, gm, call) is None:
                session.play(gm, call)
            yield _make_roll(session, key)
        if combat:
            session.play(gm, EndTurn())


def _play(session: Session, values: Values) -> Playing:
    gm, rounds = session.state.gm, values["rounds"]
    # A table that is taken up in the middle of play is first brought to rest.
    for move in (EndCombat(), *map(plotlights.CallOff, session.state.rolls), Resume()):
        if session.game.check(session.state, gm, move) is None:
            session.play(gm, move)
    for move in ([Redeal()] if session.state.collected else []) + ([StartCombat()] if values["combat"] else []):
        session.play(gm, move)
    tally: Counter[str] = Counter()
    last_bonus = 0
    for number in range(1, rounds + 1):
        for result in _round(session, values):
            bonus = session.game.bonus(result.cards)
            tally.update(rolls=1, bonus=bonus, boosted=bonus > 0, successes=result.outcome == "success")
            last_bonus = number if bonus else last_bonus
        yield
    state, rolls = session.state, tally["rolls"]
    return {
        "stalled": last_bonus <= max(0, rounds - QUIET_ROUNDS),
        "last_bonus": last_bonus,
        "boosted": tally["boosted"] / rolls,
        "bonus": tally["bonus"] / rolls,
        "successes": tally["successes"] / rolls,
        "biggest_hand": max(len(state.hand(key)) for key in state.ring) / len(state.cards),
    }


POLICIES = {"helpful": helpful, "generous": generous, "selfish": selfish, "random": random}

SESSION = Played(
    key="plotlights.session",
    title="Do the cards stall?",
    about="In each round every player makes one roll, and both neighbours may give first. The GM never redeals.",
    game=plotlights.Game,
    settings=(
        Setting("players", "Players", 4, between(2, 12), "2 to 8"),
        Setting("rounds", "Rounds in a session", 15, between(1, 10_000), "4 to 24 by 4"),
        Setting("combat", "In combat", True, YES_NO),
        Setting("target", "Target", 15, between(-20, 60), "5 to 25 by 5"),
        Setting("modifier", "Modifier", 3, between(-20, 40), "0 to 8 by 2"),
    ),
    axes=("rounds",),
    size=lambda values: 4 * values["rounds"] * values["players"],
    start=lambda game, values: seated(game, values["players"], gm=False),
    settled=lambda _: ("players",),
    play=_play,
    measures={
        "stalled": Measure(f"The cards stall: no bonus in the last {QUIET_ROUNDS} rounds"),
        "last_bonus": Measure("The last round with a bonus", "count"),
        "boosted": Measure("Rolls with a bonus", "share"),
        "bonus": Measure("Bonus on the average roll", "number"),
        "successes": Measure("Rolls that succeed", "share"),
        "biggest_hand": Measure("The biggest hand's share at the end", "share"),
    },
)
