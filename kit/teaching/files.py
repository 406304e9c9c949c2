"""The files that teachers and learners pass about: a set of questions, the same as a lesson, and work handed in."""

import json
from collections.abc import Sequence
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from kit.core import MOST_NAME, BadInput, plain_text
from kit.files import FileError, Reading, Source, load, markdown_text, read_text
from kit.teaching.answers import MOST_ANSWER
from kit.teaching.questions import OwnQuestion

MOST_QUESTIONS = 50
MOST_QUESTIONS_BYTES, MOST_WORK_BYTES = 400_000, 20_000

Count = Annotated[int, Meta(ge=0, le=10**8)]


class _Questions(Struct, tag="questions", tag_field="playkit"):
    questions: Annotated[tuple[OwnQuestion, ...], Meta(min_length=1, max_length=MOST_QUESTIONS)]


class Tried(Struct, frozen=True):
    """A learner's go at one question. `hits` counts the event in each of its cases."""

    key: str
    guess: int | str | None = None
    rolls: Count = 0
    hits: tuple[Count, ...] = ()


class Attempt(Struct, frozen=True):
    """A learner's go at a puzzle. `answer` is the last one checked before the solution showed."""

    text: str
    answer: Annotated[str, Meta(max_length=MOST_ANSWER)] = ""
    checks: Count = 0
    gave_up: bool = False


class Work(Struct, frozen=True, tag="hand-in", tag_field="playkit"):
    """What a learner hands in. It holds no marks: the teacher's page works those out."""

    name: str
    questions: Annotated[tuple[Tried, ...], Meta(max_length=100)] = ()
    puzzles: Annotated[tuple[Attempt, ...], Meta(max_length=100)] = ()


T = TypeVar("T", _Questions, Work)
_CALLED = {_Questions: "a file of questions", Work: "a learner's hand-in"}


def as_text(content: _Questions | Work) -> str:
    return json.dumps(msgspec.to_builtins(content), ensure_ascii=False, indent=1) + "\n"


def _read(source: Source, kind: type[T], most: int) -> Reading[T]:
    file = load(source, most)
    text, notes = read_text(file)
    try:
        found = msgspec.json.decode(text, type=_Questions | Work)
    except (msgspec.DecodeError, RecursionError) as error:
        ours = '"playkit"' in text[:100]
        fault = f"has been changed or cut short ({str(error)[:120]})" if ours else f"is not {_CALLED[kind]}"
        raise FileError(f"{file.label} {fault}.") from None
    if not isinstance(found, kind):
        raise FileError(f"{file.label} is {_CALLED[type(found)]}, not {_CALLED[kind]}.")
    return Reading(found, notes)


def questions_text(questions: Sequence[OwnQuestion]) -> str:
    return as_text(_Questions(tuple(questions)))


def preview_questions(source: Source) -> Reading[tuple[OwnQuestion, ...]]:
    """The questions in a file, with a note for each one that cannot be asked here."""
    found, notes = _read(source, _Questions, MOST_QUESTIONS_BYTES)
    good, faults = {}, []
    for number, each in enumerate(found.questions, 1):
        try:
            checked = each.checked()
            good[checked.key] = checked
        except BadInput as refusal:
            faults.append(f"Question {number} is left out. {refusal}")
    if not good:
        raise FileError(faults[0])
    return Reading(tuple(good.values()), (*notes, *faults))


def preview_work(source: Source) -> Reading[Work]:
    file = load(source, MOST_WORK_BYTES)
    work, notes = _read(file, Work, MOST_WORK_BYTES)
    try:
        return Reading(replace(work, name=plain_text(work.name, "the name", MOST_NAME)), notes)
    except BadInput as refusal:
        raise FileError(f"In {file.label}, {refusal}") from None


def _literal(value: object) -> str:
    # The kit tells what a notebook does by looking for calls in its code, and a teacher's words are never one.
    return repr(value).replace("Dashboard(", r"Dashboard\x28")


def lesson_notebook(title: str, questions: Sequence[OwnQuestion]) -> str:
    """A lesson that needs nothing but the kit. Like the kit's own, it holds no answers until it is run."""
    cells = [
        ("markdown", f"# {markdown_text(title)}\n\nGuess first, then roll to try it, and then see why."),
        (
            "code",
            "from kit.teaching.questions import OwnQuestion\n"
            "from kit.widgets import Convergence, Explanation, HandIn, Prediction",
        ),
    ]
    names = [f"guess_{number}" for number in range(1, len(questions) + 1)]
    for at, (name, each) in enumerate(zip(names, questions, strict=True)):
        fields = "".join(f"    {field}={_literal(value)},\n" for field, value in asdict(each).items())
        after = f", after={names[at - 1]}" if at else ""
        cells += [
            ("markdown", f"## {markdown_text(each.title)}"),
            ("code", f"own = OwnQuestion(\n{fields})\n{name} = Prediction(own.question{after})\n{name}"),
            ("code", f"Convergence({name})"),
            ("code", f"Explanation({name})"),
        ]
    cells.append(("code", f"HandIn({', '.join(names)})"))
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    notebook = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{at}", "metadata": {}, "source": source}
            | (unrun if kind == "code" else {})
            for at, (kind, source) in enumerate(cells)
        ],
        "metadata": {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
