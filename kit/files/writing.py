"""Writes CSV and Markdown in which users' text stays text, and names and saves the files."""

import csv
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from kit.core import BadInput
from kit.core.words import quoted
from kit.files.source import FileError

Stream = Iterator[tuple[float, str]]
"""A long file in the making: the part done so far, from 0 to 1, and the next piece of its text."""

# A spreadsheet set to semicolons starts a new cell at each one, whatever the quotes say.
_FORMULA = re.compile(r"(?:^(?=\s*[=+\-@＝＋－＠])|(?<=[;\t\r\n])(?=[=+\-@]))")
_MARKUP = re.compile(r"[\\`*_\[\]<>~|&#$]|^[-+=]|(?<=\d)[.)](?= |$)")


def csv_text(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """CSV that a spreadsheet opens safely: text that would be a formula gets a leading apostrophe.

    >>> csv_text(["Name", "Dice"], [["Alex", 18], ["Betty", 20]]).splitlines()
    ['Name,Dice', 'Alex,18', 'Betty,20']

    `header` holds the headings, and `rows` the cells of each row.

    Pass numbers as numbers, so that −3 stays one. None is a blank cell, and True and False are yes and no.
    """
    return "".join(map(csv_line, chain([header], rows)))


def csv_line(row: Iterable[object]) -> str:
    out = io.StringIO()
    csv.writer(out).writerow(map(_cell, row))
    return out.getvalue()


def joined(stream: Stream) -> str:
    return "".join(text for _, text in stream)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if hasattr(value, "__float__"):
        return value if hasattr(value, "__index__") else float(value)
    return "" if value is None else _FORMULA.sub("'", str(value))


def markdown_text(text: str) -> str:
    """Escapes `text` as one line that Markdown shows as it is written, and that calls nobody in a group chat.

    >>> safe = markdown_text("*Alex* calls @everyone")
    """
    line = " ".join(text.split())

    def escaped(mark: re.Match[str]) -> str:
        mid_sentence = mark[0] in ".)" and not line[: mark.start()].isdecimal()
        return mark[0] if mid_sentence else "\\" + mark[0]

    return re.sub(r"@(?=everyone|here|channel|all)", "@\u200b", _MARKUP.sub(escaped, line))


def file_name(*words: str, suffix: str) -> str:
    """Joins `words` and a `suffix` into a file name that any system accepts, such as "friday-night-log.csv".

    >>> file_name("Friday: night", "log", suffix=".csv")
    'friday-night-log.csv'
    """
    return ("-".join(re.findall(r"[^\W_]+", " ".join(words).lower()))[:80].rstrip("-") or "table") + suffix


def file_bytes(name: str, content: str | bytes | Stream) -> Iterator[tuple[float, bytes]]:
    """Text as UTF-8, piece by piece. A .csv starts with the byte-order mark, without which Excel garbles `Zoë`."""
    if isinstance(content, bytes):
        yield 1, content
        return
    yield 0, "\ufeff".encode() * name.lower().endswith(".csv")
    for done, text in [(1, content)] if isinstance(content, str) else content:
        yield done, text.encode(errors="replace")


def save(path: str | os.PathLike[str], content: str | bytes | Stream) -> Path:
    """Writes text or bytes to a file. Any file of that name is replaced only once the new one is whole.

    >>> path = save("house.txt", rulings_text(table.game))
    """
    if not isinstance(path, str | os.PathLike):
        raise FileError(f"Give the path of a file to write, not {quoted(path)}.")
    if not isinstance(content, str | bytes | Iterator):
        raise FileError(f"Give text or bytes to write, not {quoted(content)}.")
    file = Path(path).expanduser()
    try:
        _replace(file.resolve(), (piece for _, piece in file_bytes(file.name, content)))
    except BadInput:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "that is not a usable path"
        raise FileError(f"{quoted(file.name)} cannot be written: {reason.lower()}.") from None
    return file


def _replace(file: Path, pieces: Iterable[bytes]) -> None:
    if file.exists() and not file.is_file():  # A pipe or a device cannot be swapped for another.
        with file.open("wb") as out:
            return out.writelines(pieces)
    if existing := file.exists():
        file.open("ab").close()  # One that is read-only must refuse, though its folder would not.
    draft = file.with_name(f".{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as out:
            out.writelines(pieces)
            out.flush()
            os.fsync(out.fileno())
        if existing:
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()
