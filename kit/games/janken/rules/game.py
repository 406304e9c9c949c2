"""The game: who plays each move, and what each seat may know."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from inspect import unwrap
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from kit.core import Dice, IllegalMove, Move, Player, Step
from kit.games.janken.rules import choices, parts, records, words
from kit.games.janken.rules import moves as m
from kit.games.janken.rules.referee import Referee
from kit.games.janken.rules.rulings import Rulings
from kit.games.janken.rules.state import Contest, State


def _in_a_challenge(rule: Callable[[Referee, str, Any], None]) -> Callable[..., Step[State]]:
    """The handler for a player's move that one of the referee's methods plays."""

    @wraps(rule)
    def handler(game: "Game", state: State, seat: str, move: Move, dice: Dice) -> Step[State]:
        _must_be_a_player(state, seat)
        referee = Referee.of(game, state, seat)
        rule(referee, seat, move)
        return _after_the_computer(game, referee, dice)

    return handler


class Game(Rulings, frozen=True, kw_only=True):
    """The rules of janken's trait challenges. Each keyword is a ruling.

    >>> table = Table(janken.Game(retests="each"), ["Jane", "John"])

    `retests` is "once" for one retest in a challenge, or "each" for one each by Ability, Willpower and overbid.
    `retest_draws=True` lets a draw be retested. `show_odds=False` hides the odds during play. `private=True` keeps
    a challenge to its two sides and the GM. `bonus_traits=True` and `negative_traits=True` bring those into play.

    A house rule is a subclass that overrides `judge`, `overbid_holds`, `may_retest` or `retests_left`, and the odds
    follow it. One that overrides `play` gets no odds.
    """

    name: ClassVar[str] = "janken"
    title: ClassVar[str] = "Janken"
    state_type = State
    least_seats = 2
    most_seats = 200
    has_secrets = open_dice = True

    def how_to_play(self) -> tuple[str, ...]:
        return words.how_to_play(self)

    def terms(self) -> Mapping[str, str]:
        return words.terms(self)

    def start(self, seats: tuple[Player, ...]) -> State:
        return records.reseat(State(seats=(), sheets={}), seats).state

    def reseat(self, state: State, seats: tuple[Player, ...]) -> Step[State]:
        return records.reseat(state, seats)

    def view(self, state: State, seat: str | None) -> State:
        sheets = {seat: state.sheets[seat]} if seat in state.sheets else {}
        # Only a seat's latest: an older one is dropped when its other side is next in a challenge, which would tell.
        own, is_gm = state.latest(seat), seat == state.gm
        known = [_sealed(each, seat) for each in state.contests if is_gm or each is own or not each.private]
        if is_gm:
            return replace(state, sheets=sheets, contests=tuple(known))
        hidden = state.challenges if self.private else state.uncounted
        contests = (replace(each, number=0 if each.private else each.number - hidden, difficulty=0) for each in known)
        return replace(
            state, sheets=sheets, contests=tuple(contests), challenges=state.challenges - hidden, uncounted=0
        )

    def adopt(self, state: State, before: Self) -> Step[State]:
        """Privacy covers the challenges already made, and ending it uncovers none of them."""
        if not self.private:
            return Step(replace(state, uncounted=state.challenges) if before.private else state)
        return Step(replace(state, contests=tuple(replace(each, private=True) for each in state.contests)))

    def take_back(self, state: State, before: State, about: tuple[str, ...]) -> State:
        return parts.take_back(state, before, about)

    def hides_who_is_playing(self) -> bool:
        return self.private

    def waiting(self, state: State) -> tuple[str, ...]:
        asked = (key for contest in reversed(state.contests) if not contest.private for key in contest.asked)
        return tuple(key for key in asked if not state.is_computer(key))

    def prompt(self, state: State, seat: str) -> object:
        contest = state.contest(seat)
        if contest is None:
            return "free"
        # The opponent's sealing a throw changes none of this.
        return contest.number, contest.phase, contest.tests, contest.retests, contest.accepted, contest.flaws

    def moves(self, state: State, seat: str) -> Iterable[Move]:
        return choices.candidates(self, state, seat)

    def play(self, state: State, seat: str, move: Move, dice: Dice) -> Step[State]:
        return self.handler_for(move)(self, state, seat, move, dice)

    def _challenge(self, state: State, seat: str, move: m.Challenge, dice: Dice) -> Step[State]:
        _must_be_a_player(state, seat)
        return _after_the_computer(self, Referee.opening(self, state, seat, move), dice)

    def _refresh(self, state: State, seat: str, move: m.Refresh, dice: Dice) -> Step[State]:
        _must_be_a_player(state, seat)
        return records.refresh(state, seat, move.category, self.private)

    handlers: ClassVar[Mapping[type[Move], Callable[..., Any]]] = {
        m.Challenge: _challenge,
        m.Bid: _in_a_challenge(Referee.bid),
        m.Relent: _in_a_challenge(Referee.relent),
        m.Throw: _in_a_challenge(Referee.throw),
        m.WinOutright: _in_a_challenge(Referee.win_outright),
        m.AbilityRetest: _in_a_challenge(Referee.ability_retest),
        m.WillpowerRetest: _in_a_challenge(Referee.willpower_retest),
        m.Overbid: _in_a_challenge(Referee.overbid),
        m.Cancel: _in_a_challenge(Referee.cancel),
        m.Accept: _in_a_challenge(Referee.accept),
        m.Forfeit: _in_a_challenge(Referee.forfeit),
        m.Refresh: _refresh,
        m.WriteSheet: lambda game, state, seat, move, dice: records.write(state, seat, move.character, move.seat),
        m.Amend: lambda game, state, seat, move, dice: records.amend(state, seat, move, game.private),
        m.CallOff: lambda game, state, seat, move, dice: records.call_off(state, seat, state.find(move.seat)),
        m.NewSession: lambda game, state, seat, move, dice: records.new_session(state, seat),
        m.StaticChallenge: lambda game, state, seat, move, dice: Referee.static(game, state, seat, move).step(),
        m.NameFlaw: _in_a_challenge(Referee.name_flaw),
    }
    move_types = tuple(handlers)


def _must_be_a_player(state: State, seat: str) -> None:
    if seat not in state.sheets:
        raise IllegalMove("Only a seated player has a character to play.")
    if state.is_computer(seat):
        raise IllegalMove(f"{state.name(seat)} is played by the computer, which answers challenges by itself.")


def _after_the_computer(game: Game, referee: Referee, dice: Dice) -> Step[State]:
    """The computer answers within the same move, so that one undo takes back both. It throws only once the player's
    throw is sealed, so that its die in the log gives nothing away."""
    while referee.contest.asked and referee.state.is_computer(computer := referee.contest.asked[0]):
        move = choices.computer_move(game, referee.contest, referee.sheets, dice)
        unwrap(Game.handlers[type(move)])(referee, computer, move)
        referee.revealed = True
    return referee.step()


def _sealed(contest: Contest, seat: str | None) -> Contest:
    if not contest.sealed:
        return contest
    return replace(contest, sealed={key: sign if key == seat else "hidden" for key, sign in contest.sealed.items()})
