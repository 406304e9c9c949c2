"""What a teacher keeps of a class, and what they can erase."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from kit.core import BadInput, NotFound
from kit.files.writing import Stream, csv_line, joined
from kit.table import Leave, SaveError, Seat, Table
from kit.table.shelf import Shelf
from kit.teaching.classroom import erasing
from kit.teaching.classroom.rules import Ask, Game, State, Tally
from kit.teaching.questions.model import Answer

HEADER = ("Number", "Lesson", "Question", "Nickname", "Guess", "Answer", "Right", "Points off", "Rolls", "Counted")


def sample(game: Game | None = None) -> Table:
    """A practice class, with a teacher and three pupils to play on one screen.

    >>> table = classroom.sample()
    """
    return Table(game or Game(), ["Teacher", "Ada", "Bo", "Chidi"], title="Practice class")


def _teacher(source: Table | Seat, action: str) -> Seat:
    seat = source.gm if isinstance(source, Table) else source
    if not isinstance(seat, Seat) or not isinstance(seat.table.game, Game):
        raise BadInput("Give a classroom's table, or its teacher's seat.")
    if seat.key != seat.view.gm:
        raise BadInput(f"Only the teacher can {action}.")
    return seat


def results_csv(source: Table | Seat) -> str:
    """A class's results as CSV, with a row for each pupil and question.

    >>> print(classroom.results_csv(table).splitlines()[0])
    Number,Lesson,Question,Nickname,Guess,Answer,Right,Points off,Rolls,Counted

    `source` is the table, or the teacher's seat. An answer that was never revealed is left blank.
    """
    return joined(results_stream(source))


def results_stream(source: Table | Seat) -> Stream:
    table = _teacher(source, "take the results").table
    now, last = table.state, len(table.log)
    present = {seat.key: seat.name for seat in now.seats}
    names: dict[str, str] = {}
    yield 0, csv_line(HEADER)
    for entry, _, before, _, _ in table.history():
        # A pupil may come and go within one question, and erasing the names turns their leaving into a note.
        names[entry.seat] = entry.name
        if entry.kind in (Ask.__name__, Leave.__name__):
            names |= {seat.key: seat.name for seat in before.seats}
        asks = entry.kind == Ask.__name__
        yield entry.number / last, "".join(map(csv_line, _rows(before, names | present))) if asks else ""
    yield 1, "".join(map(csv_line, _rows(now, names | present)))


def _rows(state: State, names: dict[str, str]) -> Iterator[tuple[object, ...]]:
    if not state.number:
        return
    try:
        asked = state.question
    except NotFound:
        asked = None
    answer = asked.answer if asked and state.phase == "revealed" else None
    lesson, gm = state.lesson, state.gm

    @cache
    def marked(guess: Answer | None) -> tuple[object, ...]:
        if asked is None or guess is None:  # With its notebook not here, what the class did is given unmarked.
            return guess, answer, None, None
        return (
            asked.show(guess),
            answer,
            *((asked.is_right(guess), asked.points_off(guess)) if answer else (None, None)),
        )

    for key in dict.fromkeys([*state.keys, *state.guesses, *state.tallies]):
        guess, tally = state.guesses.get(key), state.tallies.get(key, Tally())
        if key != gm or guess is not None or tally.tries:
            hits = tally.told(asked) if asked else ", ".join(map(str, tally.hits))
            yield (
                state.number,
                lesson,
                asked.title if asked else state.key,
                names[key],
                *marked(guess),
                tally.tries,
                hits,
            )


def erase_names(source: Table | Seat) -> None:
    """Turns every pupil into Pupil 1, Pupil 2 and so on, all through the file. Undo cannot bring the names back.

    >>> classroom.erase_names(table)

    `source` is the table, or the teacher's seat.
    """
    erasing.erase_names(_teacher(source, "erase the names"), ("guesses", "tallies"), "Pupil")


def lessons_open(shelf: Shelf, name: str) -> bool:
    """Whether the pupils of a saved class may have the lessons open now."""
    with suppress(SaveError), Table.open(shelf.path(name), game=Game) as table:
        return bool(table.game.lessons_open(table.state))
    return False
