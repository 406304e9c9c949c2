"""What a teacher keeps of a class, and what they can erase."""

from collections.abc import Iterator

from kit.core import BadInput
from kit.files import csv_text
from kit.table import Seat, Table, erasing
from kit.teaching.classroom.rules import Ask, Game, State, Tally
from kit.teaching.questions import LESSONS, lesson_of

HEADER = ("Number", "Lesson", "Question", "Nickname", "Guess", "Answer", "Right", "Points off", "Rolls", "Counted")


def sample() -> Table:
    """A practice class, with a teacher and three pupils to play on one screen."""
    return Table(Game(), ["Teacher", "Ada", "Bo", "Chidi"], title="Practice class")


def _teacher(source: Table | Seat, action: str) -> Seat:
    seat = source.gm if isinstance(source, Table) else source
    if not isinstance(seat, Seat) or not isinstance(seat.table.game, Game):
        raise BadInput("Give a classroom's table, or its teacher's seat.")
    if seat.key != seat.view.gm:
        raise BadInput(f"Only the teacher can {action}.")
    return seat


def results_csv(source: Table | Seat) -> str:
    """A row for each pupil and question. An answer that was never revealed is left blank."""
    table = _teacher(source, "take the results").table
    states: list[State] = []
    names: dict[str, str] = {}
    for turn in table.history():
        # From every move, since a pupil may have come and gone within one question.
        names |= {seat.key: seat.name for seat in turn.before.seats}
        if isinstance(turn.move, Ask):
            states.append(turn.before)
    states.append(now := table.state)
    names |= {seat.key: seat.name for seat in now.seats}
    return csv_text(HEADER, (row for state in states if state.number for row in _rows(state, names)))


def _rows(state: State, names: dict[str, str]) -> Iterator[tuple[object, ...]]:
    asked = state.question
    answer = asked.answer if state.phase == "revealed" else None
    for key in dict.fromkeys([*state.keys, *state.guesses, *state.tallies]):
        guess, tally = state.guesses.get(key), state.tallies.get(key, Tally())
        if key == state.gm and guess is None and not tally.tries:
            continue
        right = off = None
        if answer is not None and guess is not None:
            right, off = asked.is_right(guess), None if asked.choices else round(float(asked.error(guess)), 1)
        yield (
            *(state.number, LESSONS[lesson_of(state.key)], asked.title, names[key]),
            *(None if guess is None else asked.show(guess), answer, right, off),
            *(tally.tries, tally.told(asked)),
        )


def erase_names(source: Table | Seat) -> None:
    """Turns every pupil into Pupil 1, Pupil 2 and so on, all through the file. Undo cannot bring the names back."""
    erasing.erase_names(_teacher(source, "erase the names"), State.rekeyed, "Pupil")
