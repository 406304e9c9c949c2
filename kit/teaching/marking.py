"""Marks work that was handed in. A file is believed about what its learner did, and never about what is right."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kit.core import BadInput, listed
from kit.core.checks import as_seen
from kit.core.words import quoted
from kit.files import Reading, csv_text
from kit.teaching.answers import matches, read_chance
from kit.teaching.classroom.rules import Tally
from kit.teaching.files import Attempt, Tried, Work
from kit.teaching.questions import Lesson, Puzzle, Question

HEADER = ("Name", "Lesson", "Question", "Guess", "Answer", "Right", "Points off", "Rolls", "Counted", "Note")
PUZZLE = "The puzzle"


class Mark(NamedTuple):
    question: str
    guess: str | None
    answer: str
    right: bool | None = None
    off: float | None = None
    rolls: int | None = None
    counted: str = ""
    note: str = ""


class Marked(NamedTuple):
    name: str
    marks: list[Mark]
    note: str = ""


def _tried(work: Work, asked: Question, lesson: Lesson) -> Tried | None:
    """The go at this question, or else at the same question in other words."""
    exact = (each for each in work.questions if each.key == asked.key)
    stem = asked.key.partition(".")[0] + "."
    known = {each.key for each in lesson.questions}
    unknown = (each for each in work.questions if each.key not in known)
    reworded = (each for each in unknown if asked.key.startswith("own-") and each.key.startswith(stem))
    return next(exact, None) or next(reworded, None)


def belongs(work: Work, lesson: Lesson) -> bool:
    puzzled = lesson.puzzle and any(each.text == lesson.puzzle.text for each in work.puzzles)
    return bool(puzzled) or any(_tried(work, asked, lesson) for asked in lesson.questions)


def _question(asked: Question, tried: Tried | None) -> Mark:
    mark = Mark(asked.title, None, asked.answer)
    if tried is None:
        return mark._replace(note="Not in this file.")
    if tried.rolls and (len(tried.hits) != len(asked.cases) or max(tried.hits) > tried.rolls):
        mark = mark._replace(note="The rolls in this file are impossible.")
    else:
        mark = mark._replace(rolls=tried.rolls, counted=Tally(tried.rolls, tried.hits).told(asked) * bool(tried.rolls))
    if tried.guess is None:
        return mark
    try:
        guess = asked.read(tried.guess)
    except BadInput:
        return mark._replace(note=f"{quoted(tried.guess)} is not a guess that this question takes.")
    return mark._replace(guess=asked.show(guess), right=asked.is_right(guess), off=asked.points_off(guess))


def _puzzle(puzzle: Puzzle, attempt: Attempt | None) -> Mark:
    mark = Mark(PUZZLE, None, puzzle.told)
    if attempt is None:
        return mark._replace(note="Not in this file.")
    notes = ([f"Checked {attempt.checks:,} answers."] if attempt.checks > 1 else []) + (
        ["Saw the solution."] if attempt.gave_up else []
    )
    mark = mark._replace(note=" ".join(notes))
    if not attempt.answer:
        return mark
    try:
        given = read_chance(attempt.answer)
    except BadInput:
        return mark._replace(note=f"{quoted(attempt.answer)} is not a chance.")
    # A spreadsheet would take 1/8 for a date.
    typed = " ".join(re.sub(r"^\s*([\d,]+)\s*/(?=[\d,\s]+$)", r"\1 in ", attempt.answer).split())
    off = round(float(given - puzzle.answer) * 100, 1) + 0.0
    return mark._replace(guess=typed, right=matches(given, puzzle.answer), off=off)


def mark(works: Iterable[Work], lesson: Lesson) -> Reading[list[Marked]]:
    """Everyone's marks in order of name, and a note on each file that was left out."""
    copies = Counter(works)
    kept = sorted((work for work in copies if belongs(work, lesson)), key=lambda work: as_seen(work.name))
    names = Counter(as_seen(work.name) for work in kept)
    marked = []
    for work in kept:
        marks = [_question(asked, _tried(work, asked, lesson)) for asked in lesson.questions]
        if puzzle := lesson.puzzle:
            marks.append(_puzzle(puzzle, next((each for each in work.puzzles if each.text == puzzle.text), None)))
        sharing = names[as_seen(work.name)]
        marked.append(Marked(work.name, marks, f"{sharing} different files have this name." if sharing > 1 else ""))
    notes = []
    others = {as_seen(work.name): quoted(work.name) for work in copies if not belongs(work, lesson)}
    if absent := [name for seen, name in others.items() if seen not in names]:
        notes.append(f"Left out, as work on other questions than {quoted(lesson.title)}: {listed(absent)}.")
    if both := [name for seen, name in others.items() if seen in names]:
        notes.append(f"Marked here, and also handed in work on another lesson: {listed(both)}.")
    if twice := [quoted(work.name) for work in kept if copies[work] > 1]:
        notes.append(f"Counted once, though the same file came more than once: {listed(twice)}.")
    return Reading(marked, tuple(notes))


def marks_csv(marked: Iterable[Marked], lesson: Lesson) -> str:
    def rows() -> Iterator[tuple[object, ...]]:
        for learner in marked:
            for each in learner.marks:
                yield learner.name, lesson.title, *each[:-1], f"{each.note} {learner.note}".strip()

    return csv_text(HEADER, rows())
