"""The rules of reward and punish."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from kit import core
from kit.core import (
    MOST_DICE,
    Asks,
    Dice,
    IllegalMove,
    Line,
    Move,
    Player,
    Pool,
    Step,
    TooLarge,
    clockwise_from,
    explore,
    in_dice,
    listed,
    plain_text,
    unread,
    whole_number,
)
from kit.core.explorer import MOST_BRANCHES
from kit.core.game import overrides
from kit.games.tqb.rules import words
from kit.games.tqb.rules.moves import Amend, Announce, HandTurn, Pass, Punish, Reward, Roll, SetMotifs, Share
from kit.games.tqb.rules.state import LOSES, WINS, Outcome, State

MOST_POOL = 600
_KNOWN_LEVELS = {0: 1, 1: 4}


class Game(core.Game[State], frozen=True, kw_only=True):
    """The rules of reward and punish: the table gives or takes an actor's dice before the roll.

    >>> table = Table(tqb.Game(one_and_six="cancel"), ["Alex", "Betty"], gm="Betty")

    `starting_dice` is each seat's first pool. `one_and_six` reads a roll that shows both as "victory" or "defeat",
    or has them "cancel". `rescue=True` lets a later reward save an actor who has been punished to nothing.
    `punish_limit` is the most that one punishment takes, or None. `show_odds=False` hides the odds in play.

    A house rule is a subclass. It may override `outcome`, `split` or `play`.
    """

    name: ClassVar[str] = "tqb"
    title: ClassVar[str] = "Reward or punish"
    state_type = State
    least_seats = 2
    needs_gm = True

    starting_dice: Annotated[
        int,
        Meta(ge=1, le=MOST_POOL),
        Asks("How many dice does each seat start with?", "The text leaves it open; its example uses 20."),
    ] = 20
    one_and_six: Annotated[
        Literal["victory", "defeat", "cancel"],
        Asks(
            "What does a roll with both a 1 and a 6 give?", "In the text's example a 1 alone settles an 11-dice roll."
        ),
    ] = "victory"
    rescue: Annotated[
        bool,
        Asks(
            "Can a later reward rescue an actor who has been punished to nothing?",
            "The text fails the action when the dice run out.",
        ),
    ] = False
    punish_limit: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_DICE)] | None,
        Asks(
            "What is the most that one punishment can take?", "The text sets no limit, so one seat can veto anything."
        ),
    ] = None

    def start(self, seats: tuple[Player, ...]) -> State:
        return State(
            seats=seats,
            pools={seat.key: self._starting_pool(seat) for seat in seats},
            motifs={seat.key: str(seat.details.get("motifs", "")) for seat in seats},
            actor=seats[0].key,
        )

    def _starting_pool(self, seat: Player) -> int:
        return whole_number(seat.details.get("dice", self.starting_dice), f"The dice of {seat.name}", 0, MOST_POOL)

    def reseat(self, state: State, seats: tuple[Player, ...]) -> Step[State]:
        if state.phase != "announce":
            raise IllegalMove("Finish this action first: seats change between actions.")
        fresh = self.start(seats)
        pools = {key: state.pools.get(key, dice) for key, dice in fresh.pools.items()}
        lines = [
            Line(f"{seat.name} brings {in_dice(pools[seat.key])}.", "A newcomer brings a starting pool.")
            for seat in seats
            if seat.key not in state.pools
        ]
        for key, dice in state.pools.items():
            if dice and key not in pools:
                pools[fresh.gm] += dice
                lines.append(
                    Line(f"{fresh.name(fresh.gm)} takes their {in_dice(dice)}.", "A leaver's dice go to the GM.")
                )
        actor = next(key for key in (state.actor, *clockwise_from(state.keys, state.actor)) if key in pools)
        motifs = {key: state.motifs.get(key, text) for key, text in fresh.motifs.items()}
        return Step(replace(state, seats=seats, pools=pools, actor=actor, motifs=motifs, verdicts={}), tuple(lines))

    def adopt(self, state: State, before: Self) -> Step[State]:
        if self.starting_dice == before.starting_dice:
            return Step(state)
        said = f"The pools stay as they are: only a newcomer brings {in_dice(self.starting_dice)}."
        return Step(state, (Line(said, "Dice are never made or lost in play."),))

    def waiting(self, state: State) -> tuple[str, ...]:
        return state.deciding[:1] or (state.actor,)

    def moves(self, state: State, seat: str) -> Iterable[Move]:
        if seat not in self.waiting(state):
            return ()
        if state.phase == "announce":
            return (Announce(),)
        if state.phase == "share":
            others = clockwise_from(state.keys, seat)
            return (Share(), Share(others[:1]), Share(others[-1:]), Share(others))
        theirs = state.pools[state.actor]
        if state.phase == "roll":
            return [Roll(dice) for dice in _some_of(min(theirs, MOST_DICE))]
        return [
            Pass(),
            *map(Reward, _some_of(state.pools[seat])),
            *map(Punish, _some_of(min(theirs, self.punish_limit or theirs))),
        ]

    def play(self, state: State, seat: str, move: Move, dice: Dice) -> Step[State]:
        return self.handler_for(move)(self, state, seat, move, dice)

    def outcome(self, pool: Pool) -> Outcome:
        """What a roll gives."""
        if self.one_and_six == "cancel":
            lead = pool.count(WINS) - pool.count(LOSES)
            return "victory" if lead > 0 else "defeat" if lead < 0 else "guided"
        if self.one_and_six == "defeat" and pool.any(LOSES):
            return "defeat"
        return "victory" if pool.any(WINS) else "defeat" if pool.any(LOSES) else "guided"

    def outcome_odds(self, state: State, seat: str, move: Move, most: int = MOST_BRANCHES) -> Mapping[Any, Fraction]:
        if isinstance(move, Roll) and not must_be_played(self) and self.check(state, seat, move) is None:
            return pool_odds(self, move.dice, most)
        return super().outcome_odds(state, seat, move, most)

    def split(self, spent: int, harmed: int) -> tuple[int, int]:
        """The dice for each of the harmed, and the GM's remainder."""
        return divmod(spent, harmed) if harmed else (0, spent)

    def how_to_play(self) -> tuple[str, ...]:
        return words.how_to_play(self, self.one_and_six, self.rescue, self.punish_limit)

    def terms(self) -> Mapping[str, str]:
        return words.terms(self, self.one_and_six, self.rescue, self.punish_limit)

    def _expect(self, state: State, seat: str, phase: str) -> None:
        turn = self.waiting(state)[0]
        if state.phase != phase or not (seat == turn or (phase == "share" and seat == state.gm)):
            step = {
                "announce": "announce an action",
                "circuit": "reward, punish or pass",
                "roll": "roll",
                "share": "name the harmed",
            }[state.phase]
            raise IllegalMove(f"The table is waiting for {state.name(turn)} to {step}.")

    def _announce(self, state: State, seat: str, move: Announce, dice: Dice) -> Step[State]:
        self._expect(state, seat, "announce")
        action = plain_text(move.action, "An action", blank=True)
        deciding = clockwise_from(state.keys, seat)
        said = f"{state.name(seat)} announces: “{action}”" if action else f"{state.name(seat)} announces an action."
        after = replace(state, phase="circuit", action=action, deciding=deciding, verdicts={}, faces=(), result=None)
        return Step(replace(after, acted=seat), (Line(said, "The actor says what their character does."),))

    def _decide(self, state: State, seat: str, move: Pass | Reward | Punish, dice: Dice) -> Step[State]:
        self._expect(state, seat, "circuit")
        actor, pools = state.actor, state.pools
        name, actor_name = state.name(seat), state.name(actor)
        if isinstance(move, Pass):
            given, line = 0, Line(f"{name} passes.", words.CIRCUIT)
        elif move.dice < 1:
            raise IllegalMove("A reward or a punishment is at least one die; otherwise, pass.")
        elif isinstance(move, Reward):
            if move.dice > pools[seat]:
                raise IllegalMove(f"{name} has only {in_dice(pools[seat])} to give.")
            given = move.dice
            line = Line(f"{name} rewards {actor_name} with {in_dice(given)}.", words.REWARDING)
        else:
            if self.punish_limit is not None and move.dice > self.punish_limit:
                raise IllegalMove(f"At this table a punishment takes at most {in_dice(self.punish_limit)}.")
            given = -min(move.dice, pools[actor])
            taking = f"taking {in_dice(-given)}" if given else "who has no dice to take"
            line = Line(f"{name} punishes {actor_name}, {taking}.", words.PUNISHING)
        pools = {**pools, seat: pools[seat] - given, actor: pools[actor] + given}
        deciding = state.deciding[1:]
        verdicts = {**state.verdicts, seat: given}
        after = replace(
            state, pools=pools, deciding=deciding, verdicts=verdicts, phase="circuit" if deciding else "roll"
        )
        if pools[actor] == 0 and (not deciding or (isinstance(move, Punish) and not self.rescue)):
            said = f"{actor_name} has no dice left: the action fails, and {actor_name} tells how."
            failure = Line(said, words.failing(self.rescue))
            return Step(_next_turn(replace(after, result="failed")), (line, failure), "failed")
        return Step(after, (line,))

    def _roll(self, state: State, seat: str, move: Roll, dice: Dice) -> Step[State]:
        self._expect(state, seat, "roll")
        name, held, count = state.name(seat), state.pools[seat], move.dice
        if not 1 <= count <= held:
            raise IllegalMove(f"{name} can roll from 1 die to the whole pool of {held}.")
        pool = dice.pool(count)
        result = self.outcome(pool)
        told = words.result(result, name, state.name(state.gm))
        pools = {**state.pools, seat: held - count}
        faces = unread(pool)
        after = replace(state, phase="share", pools=pools, spent=count, faces=faces, result=result)
        line = Line(f"{name} rolls {in_dice(len(faces))}: {told}", words.reading(self, self.one_and_six))
        return Step(after, (line,), result)

    def _share(self, state: State, seat: str, move: Share, dice: Dice) -> Step[State]:
        self._expect(state, seat, "share")
        harmed = [state.find(who) for who in move.harmed]
        if state.actor in harmed:
            raise IllegalMove("The actor cannot be among the harmed.")
        if len(set(harmed)) < len(harmed):
            raise IllegalMove("Name each of the harmed once.")
        each, remainder = self.split(state.spent, len(harmed))
        pools = dict(state.pools)
        for key in harmed:
            pools[key] += each
        pools[state.gm] += remainder
        gm = state.name(state.gm)
        if harmed and not each:
            names = listed(map(state.name, harmed))
            said = f"No dice go to {names}, and {gm}, as GM, takes the {in_dice(remainder)}."
            if not overrides(self, Game, "split"):
                said = f"{names} cannot share {in_dice(remainder)} equally, so {gm}, as GM, takes the lot."
        elif harmed:
            takes = "takes" if len(harmed) == 1 else "each take"
            said = f"{listed(map(state.name, harmed))} {takes} {in_dice(each)}."
            said += f" {gm}, as GM, takes the {remainder} left over." if remainder else ""
        else:
            said = f"Nobody is harmed, so {gm}, as GM, takes the {in_dice(remainder)}."
        return Step(_next_turn(replace(state, pools=pools, spent=0)), (Line(said, words.sharing(self)),))

    def _hand_turn(self, state: State, seat: str, move: HandTurn, dice: Dice) -> Step[State]:
        to = state.find(move.to)
        state.only_gm(seat, "hand the turn on")
        if state.phase != "announce":
            raise IllegalMove("Finish this action first: the turn is handed on between actions.")
        if to == state.actor:
            raise IllegalMove(f"{state.name(to)} has the turn already.")
        line = Line(f"{state.name(seat)} hands the turn to {state.name(to)}.", "The GM may give anyone the turn.")
        return Step(replace(state, actor=to), (line,))

    def _set_motifs(self, state: State, seat: str, move: SetMotifs, dice: Dice) -> Step[State]:
        key = None if move.seat is None else state.find(move.seat)
        if key != seat:
            state.only_gm(seat, "write the game's motifs or another character's")
        motifs = plain_text(move.motifs, "Motifs", blank=True)
        owner = "the game" if key is None else state.name(key)
        line = Line(f"Motifs for {owner}: {motifs or 'none'}.", "Motifs cost nothing; playing to them earns rewards.")
        if key is None:
            return Step(replace(state, game_motifs=motifs), (line,))
        return Step(replace(state, motifs={**state.motifs, key: motifs}), (line,))

    def _amend(self, state: State, seat: str, move: Amend, dice: Dice) -> Step[State]:
        giver, taker, count = state.find(move.giver), state.find(move.taker), move.dice
        state.only_gm(seat, "amend the pools")
        if giver == taker:
            raise IllegalMove("Choose two different seats.")
        if not 1 <= count <= state.pools[giver]:
            raise IllegalMove(f"Move at least 1 die, and no more than the {state.pools[giver]} of {state.name(giver)}.")
        pools = {**state.pools, giver: state.pools[giver] - count, taker: state.pools[taker] + count}
        if state.phase == "roll" and not pools[state.actor]:
            raise IllegalMove(f"{state.name(state.actor)} is about to roll, and must keep a die.")
        said = f"{state.name(seat)} amends the pools: {in_dice(count)} from {state.name(giver)} to {state.name(taker)}."
        return Step(replace(state, pools=pools), (Line(said, "The GM mends mistakes; dice are never made or lost."),))

    handlers = {
        Announce: _announce,
        **dict.fromkeys((Reward, Punish, Pass), _decide),
        Roll: _roll,
        Share: _share,
        HandTurn: _hand_turn,
        SetMotifs: _set_motifs,
        Amend: _amend,
    }
    move_types = tuple(handlers)


def must_be_played(game: Game) -> bool:
    """Whether a house rule may make a roll depend on more than its number of dice."""
    return overrides(game, Game, "play", "_roll")


def pool_odds(game: Game, dice: int, most: int = MOST_BRANCHES) -> Mapping[Any, Fraction]:
    """The chance of each `outcome` of a pool."""
    if isinstance(found := _pool_odds(game, dice, most), str):
        raise TooLarge(found)
    return dict(found)


@lru_cache(maxsize=4 * MOST_DICE)
def _pool_odds(game: Game, dice: int, most: int) -> Mapping[Any, Fraction] | str:
    """The chances, or why there are too many: that is slow to find out, so it is kept too."""
    if game.one_and_six == "cancel" and not overrides(game, Game, "outcome"):
        # Exploring would count every pair of totals. A lead is as likely either way, so only the ties are needed.
        level = Fraction(_level_rolls(dice), 6**dice)
        return {"victory": (1 - level) / 2, "defeat": (1 - level) / 2, "guided": level}
    try:
        return explore(lambda source: game.outcome(source.pool(dice)), most=most)
    except TooLarge as refusal:
        return str(refusal)


def _level_rolls(dice: int) -> int:
    """The rolls with as many 1s as 6s: the middle coefficient of (x + 4 + 1/x) ** dice, by its recurrence."""
    ways = _KNOWN_LEVELS
    for n in range(len(ways), dice + 1):
        ways[n] = (4 * (2 * n - 1) * ways[n - 1] - 12 * (n - 1) * ways[n - 2]) // n
    return ways[dice]


def _next_turn(state: State) -> State:
    return replace(state, phase="announce", deciding=(), actor=clockwise_from(state.keys, state.actor)[0])


def _some_of(most: int) -> list[int]:
    return sorted({dice for dice in (1, 2, 3, 5, most // 2, most) if 1 <= dice <= most})
