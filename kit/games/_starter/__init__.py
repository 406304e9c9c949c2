"""Pig, a traditional dice game, to make your own from. The game takes its name from its folder."""

from typing import Annotated

from msgspec.structs import replace

from kit import core
from kit.core import Asks, Dice, IllegalMove, Line, Move, Player, State, Step, clockwise_from


class Roll(Move, frozen=True):
    """Risks the turn's points for more."""


class Hold(Move, frozen=True):
    """Banks the turn's points."""


class Scores(State, frozen=True):
    score: dict[str, int]
    turn: str
    at_risk: int = 0


class Game(core.Game[Scores], frozen=True):
    """Roll as often as you dare, then hold to bank the points. A 1 loses the turn's points.

    The first to bank the target wins.
    """

    state_type, move_types = Scores, (Roll, Hold)
    least_seats = 2

    target: Annotated[int, Asks("What score wins?")] = 50

    def start(self, seats: tuple[Player, ...]) -> Scores:
        return Scores(seats=seats, score={seat.key: 0 for seat in seats}, turn=seats[0].key)

    def play(self, state: Scores, seat: str, move: Move, dice: Dice) -> Step[Scores]:
        if seat != state.turn:
            raise IllegalMove(f"It is {state.name(state.turn)}'s turn.")
        name, passed = state.name(seat), replace(state, turn=clockwise_from(state.keys, seat)[0], at_risk=0)
        if isinstance(move, Hold):
            if not state.at_risk:
                raise IllegalMove("There is nothing to bank yet: roll first.")
            score = {**state.score, seat: state.score[seat] + state.at_risk}
            return Step(replace(passed, score=score), (Line(f"{name} banks {state.at_risk}."),))
        if (face := dice.roll(6)) == 1:
            return Step(passed, (Line(f"{name} rolls 1, and loses {state.at_risk}."),), "bust")
        return Step(replace(state, at_risk=state.at_risk + face), (Line(f"{name} rolls {face}."),), "success")

    def winners(self, state: Scores) -> tuple[str, ...] | None:
        return tuple(key for key, score in state.score.items() if score >= self.target) or None
