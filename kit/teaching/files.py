"""The files that teachers and learners pass about: a set of questions, the same as a lesson, and work handed in."""

import json
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import asdict, replace

from kit.core import MOST_NAME, BadInput, plain_text
from kit.files import MOST_BYTES, File, FileError, Reading, Source, load, markdown_text, read_text
from kit.files.source import size_in_words
from kit.teaching.answers import MOST_ANSWER
from kit.teaching.questions import OwnQuestion

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MOST_QUESTIONS, MOST_ZIPPED = 50, 2000
MOST_QUESTIONS_BYTES, MOST_WORK_BYTES = 400_000, 20_000

Count = Annotated[int, Meta(ge=0, le=10**8)]


class _Questions(Struct, tag="questions", tag_field="playkit"):
    # Each is read by itself, so that a bad one leaves the rest.
    questions: Annotated[tuple[Raw, ...], Meta(min_length=1, max_length=MOST_QUESTIONS)]


class Tried(Struct, frozen=True):
    """A learner's go at one question. `hits` counts the event in each of its cases."""

    key: str
    guess: int | str | None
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
    return msgspec.json.format(msgspec.json.encode(content), indent=1).decode() + "\n"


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
    return as_text(_Questions(tuple(Raw(msgspec.json.encode(each)) for each in questions)))


def preview_questions(source: Source) -> Reading[tuple[OwnQuestion, ...]]:
    """The questions in a file, with a note for each one that cannot be asked here."""
    found, notes = _read(source, _Questions, MOST_QUESTIONS_BYTES)
    good, faults = {}, []
    for number, each in enumerate(found.questions, 1):
        try:
            checked = msgspec.json.decode(each, type=OwnQuestion).checked()
        except msgspec.DecodeError as error:
            faults.append(f"Question {number} is left out. It has been changed ({str(error)[:120]}).")
        except BadInput as refusal:
            faults.append(f"Question {number} is left out. {refusal}")
        else:
            faults += [f"Question {number} is left out. It repeats an earlier one."] if checked.key in good else []
            good[checked.key] = checked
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


def preview_hand_ins(source: Source) -> Reading[list[Work]]:
    """The work in one hand-in or in a zip of them, in any folders, with a note for each file that is left out."""
    import zipfile

    file = load(source)
    if not file.data.startswith(b"PK"):
        work, said = preview_work(file)
        return Reading([work], tuple(f"{file.label}: {note}" for note in said))
    try:
        archive = zipfile.ZipFile(BytesIO(file.data))
    except Exception:  # zipfile has many kinds of error for a damaged file.
        raise FileError(f"{file.label} is a zip that is damaged or cut short: download it again.") from None
    members = [each for each in archive.infolist() if not _is_the_systems(each.filename)]
    # A member that is too large is never unpacked, so one pupil's photograph costs nothing.
    size = sum(each.file_size for each in members if each.file_size <= MOST_WORK_BYTES)
    if len(members) > MOST_ZIPPED or size > MOST_BYTES:
        raise FileError(
            f"{file.label} unpacks to more than {MOST_ZIPPED:,} files or {size_in_words(MOST_BYTES)}: split it."
        )
    works, notes = [], []
    for each in members:
        # Named in full here, since a label is cut short and its folder says whose it is.
        try:
            work, said = preview_work(_unzipped(archive, each))
            works.append(work)
        except BadInput as refusal:
            said = (str(refusal),)
        notes += [f"{each.filename[-200:]}: {note}" for note in said]
    if not works:
        raise FileError(" ".join([f"{file.label} holds no learner's hand-in.", *notes[:1]]))
    return Reading(works, tuple(notes))


def _is_the_systems(path: str) -> bool:
    """A folder, or a file that a Mac or Windows adds by itself."""
    *folders, name = path.replace("\\", "/").split("/")
    return "__MACOSX" in folders or name.startswith("._") or name in ("", ".DS_Store", "Thumbs.db", "desktop.ini")


def _unzipped(archive: "ZipFile", member: "ZipInfo") -> File:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    named = File(b"", member.filename.replace("\\", "/").rpartition("/")[2])
    if member.file_size > MOST_WORK_BYTES:
        raise FileError(f"{named.label} is over the limit of {size_in_words(MOST_WORK_BYTES)}.")
    # zipfile unpacks the other kinds with no bound, whatever size they claim.
    with suppress(Exception):
        if member.compress_type in (ZIP_STORED, ZIP_DEFLATED):
            with archive.open(member) as stream:
                return named._replace(data=stream.read(MOST_WORK_BYTES + 1))
    raise FileError(f"{named.label} is damaged, has a password or is packed in an unusual way: unzip it first.")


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
