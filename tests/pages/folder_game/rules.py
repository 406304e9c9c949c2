"""The rules. They import only kit.core, and get every die from `dice`."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from kit import core
from kit.core import Asks, Dice, IllegalMove, Line, Move, Player, Step, clockwise_from, listed, whole_number


class Roll(Move, frozen=True):
    """Risks the turn's points for more."""


class Hold(Move, frozen=True):
    """Banks the turn's points."""


class State(core.State, frozen=True, kw_only=True):
    scores: dict[str, int]
    turn: str
    at_risk: int = 0
    face: int | None = None


class Game(core.Game[State], frozen=True, kw_only=True):
    """Its fields are its rulings. The settings form, the rulings file and the lab's sweeps are made from them."""

    name: ClassVar[str] = "pig"
    title: ClassVar[str] = "Pig"
    state_type = State
    move_types = (Roll, Hold)
    least_seats = 2

    sides: Annotated[int, Meta(ge=2, le=20), Asks("How many sides has the die?", "It is usually a d6.")] = 6

    def outcome(self, face: int) -> str:
        """What a roll gives. A house rule can override this, and the odds and the words follow."""
        return "bust" if face == 1 else "success"

    def how_to_play(self) -> tuple[str, ...]:
        return (f"Roll as often as you dare, then hold to bank the points. {self._bust()}", "Agree a score that wins.")

    def _bust(self) -> str:
        faces = (face for face in range(1, self.sides + 1) if self.outcome(face) == "bust")
        return f"Rolling {listed(faces, 'or')} loses the turn's points."

    def start(self, seats: tuple[Player, ...]) -> State:
        scores = {seat.key: whole_number(seat.details.get("score", 0), "A score", 0, 1000) for seat in seats}
        return State(seats=seats, scores=scores, turn=seats[0].key)

    def reseat(self, state: State, seats: tuple[Player, ...]) -> Step[State]:
        scores = {key: state.scores.get(key, score) for key, score in self.start(seats).scores.items()}
        if state.turn not in scores:
            state = replace(state, turn=seats[0].key, at_risk=0)
        return Step(replace(state, seats=seats, scores=scores))

    def waiting(self, state: State) -> tuple[str, ...]:
        return (state.turn,)

    def moves(self, state: State, seat: str) -> Iterable[Move]:
        return Roll(), Hold()

    def play(self, state: State, seat: str, move: Move, dice: Dice) -> Step[State]:
        name = state.name(seat)
        if seat != state.turn:
            raise IllegalMove(f"The table is waiting for {state.name(state.turn)}.")
        passed = replace(state, turn=clockwise_from(state.keys, seat)[0], at_risk=0, face=None)
        if isinstance(move, Hold):
            if not state.at_risk:
                raise IllegalMove("There is nothing to bank yet: roll first.")
            scores = {**state.scores, seat: state.scores[seat] + state.at_risk}
            return Step(replace(passed, scores=scores), (Line(f"{name} banks {state.at_risk}."),))
        face = dice.roll(self.sides)
        if (outcome := self.outcome(face)) == "bust":
            line = Line(f"{name} rolls {face}, and loses {state.at_risk}.", self._bust())
            return Step(replace(passed, face=face), (line,), outcome)
        return Step(replace(state, at_risk=state.at_risk + face, face=face), (Line(f"{name} rolls {face}."),), outcome)
