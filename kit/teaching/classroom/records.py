"""What a teacher keeps of a class, and what they can erase."""

from collections.abc import Iterator
from itertools import takewhile

from kit.core import BadInput, NotFound
from kit.files.writing import Stream, csv_line, joined
from kit.table import Seat, Table, erasing
from kit.teaching.classroom.rules import Ask, Game, State, Tally

HEADER = ("Number", "Lesson", "Question", "Nickname", "Guess", "Answer", "Right", "Points off", "Rolls", "Counted")


def sample() -> Table:
    """A practice class, with a teacher and three pupils to play on one screen.

    >>> table = classroom.sample()
    """
    return Table(Game(), ["Teacher", "Ada", "Bo", "Chidi"], title="Practice class")


def _teacher(source: Table | Seat, action: str) -> Seat:
    seat = source.gm if isinstance(source, Table) else source
    if not isinstance(seat, Seat) or not isinstance(seat.table.game, Game):
        raise BadInput("Give a classroom's table, or its teacher's seat.")
    if seat.key != seat.view.gm:
        raise BadInput(f"Only the teacher can {action}.")
    return seat


def results_csv(source: Table | Seat) -> str:
    """A class's results as CSV, with a row for each pupil and question.

    >>> print(classroom.results_csv(table))

    `source` is the table, or the teacher's seat. An answer that was never revealed is left blank.
    """
    return joined(results_stream(source))


def results_stream(source: Table | Seat) -> Stream:
    table = _teacher(source, "take the results").table
    now, last = table.state, max(1, len(table.log))
    names: dict[str, str] = {}

    def lines(state: State) -> str:
        known = names | {seat.key: seat.name for seat in now.seats}
        return "".join(map(csv_line, _rows(state, known))) if state.number else ""

    yield 0, csv_line(HEADER)
    for turn in takewhile(lambda turn: turn.entry.number <= last, table.history()):
        # From every move, since a pupil may have come and gone within one question.
        names |= {seat.key: seat.name for seat in turn.before.seats}
        yield turn.entry.number / last, lines(turn.before) if isinstance(turn.move, Ask) else ""
    yield 1, lines(now)


def _rows(state: State, names: dict[str, str]) -> Iterator[tuple[object, ...]]:
    try:
        asked = state.question
    except NotFound:
        asked = None
    answer = asked.answer if asked and state.phase == "revealed" else None
    for key in dict.fromkeys([*state.keys, *state.guesses, *state.tallies]):
        guess, tally = state.guesses.get(key), state.tallies.get(key, Tally())
        if key == state.gm and guess is None and not tally.tries:
            continue
        if asked is None:  # Its notebook is not here, so what the class did is given unmarked.
            hits = ", ".join(map(str, tally.hits))
            yield state.number, state.lesson, state.key, names[key], guess, None, None, None, tally.tries, hits
            continue
        right = off = None
        if answer is not None and guess is not None:
            right, off = asked.is_right(guess), asked.points_off(guess)
        yield (
            *(state.number, state.lesson, asked.title, names[key]),
            *(None if guess is None else asked.show(guess), answer, right, off),
            *(tally.tries, tally.told(asked)),
        )


def erase_names(source: Table | Seat) -> None:
    """Turns every pupil into Pupil 1, Pupil 2 and so on, all through the file. Undo cannot bring the names back.

    >>> classroom.erase_names(table)

    `source` is the table, or the teacher's seat.
    """
    erasing.erase_names(_teacher(source, "erase the names"), State.rekeyed, "Pupil")
