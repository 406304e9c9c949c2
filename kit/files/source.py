"""Loads a path, bytes or pasted text within a limit, and turns it into text."""

import os
import re
import warnings
from pathlib import Path
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from kit.core import BadInput
from kit.core.words import quoted

MOST_BYTES = 4_000_000
"""The largest file that any reader takes."""

T = TypeVar("T")

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""The likeliest first. Given more to choose from, charset-normalizer misreads a short list."""
_NOT_TEXT = (
    (b"PK\x03\x04", "a workbook, a document or a zip file, not plain text: paste its text instead"),
    (b"\xd0\xcf\x11\xe0", "an old or password-protected Office file: save it as .xlsx or CSV, with no password"),
    (b"%PDF-", "a PDF: paste its text instead"),
    (b"{\\rtf", "rich text: save it as plain text, or paste it"),
    (b"SQLite format 3", "a saved table or a database, not text"),
    (b"\x04\x00GVB", "a binary Grapevine file: open it in Grapevine and save it as XML"),
    (b"\x89PNG", "a picture, not text"),
    (b"\xff\xd8\xff", "a picture, not text"),
)
_SAVE_AS_UTF8 = "save it again as UTF-8"


class FileError(BadInput):
    """A file or a paste was refused, and nothing was imported. The message names the row and the cause.

    >>> try:
    ...     read_roster("Alex, Alex")
    ... except FileError as refusal:
    ...     print(refusal)
    Row 1: “Alex” is already in row 1: add an initial to one.
    """


class FileWarning(UserWarning):
    """A reader left something out, or had to assume something. The `preview_…` functions return these as notes.

    >>> warnings.simplefilter("error", FileWarning)
    """


class Reading(NamedTuple, Generic[T]):
    """What a reader found, as `value`, and in `notes` a sentence for each thing that it dropped or assumed.

    >>> players, notes = preview_roster("Alex, Betty")
    """

    value: T
    notes: tuple[str, ...] = ()


class File(NamedTuple):
    """A file's bytes, `data`, and its `name`. Every reader takes one. A paste has no name.

    >>> read_roster(File(b"Alex, Betty", "party.txt"))
    [Player(name='Alex', gm=False, details={}, key=''), Player(name='Betty', gm=False, details={}, key='')]
    """

    data: bytes
    name: str = ""

    @classmethod
    def pasted(cls, text: str) -> "File":
        """Text that is never taken for a path. Whatever comes from a browser must come through here."""
        return _Pasted(text[: MOST_BYTES + 1].encode(errors="replace"))

    @property
    def label(self) -> str:
        """What to call it at the start of a sentence."""
        return quoted(self.name) if self.name else "The text"


class _Pasted(File):
    """It was text already, so there is no encoding to find."""


Source: TypeAlias = str | os.PathLike[str] | bytes | File
"""What every reader takes."""


def size_in_words(size: int) -> str:
    return f"{size / 10**6:,.4g} MB" if size >= 10**6 else f"{size / 1000:.3g} KB"


def load(source: Source, most: int = MOST_BYTES) -> File:
    """Reads a `source` into a `File`, and refuses it if it is empty or has more than `most` bytes.

    >>> load("Alex, Betty").data
    b'Alex, Betty'

    A string is a path, unless it has several lines or is a list such as "Alex, Betty": a mistyped path stays an error.
    """
    if isinstance(source, File):
        file = source
    elif isinstance(source, bytes | bytearray | memoryview):
        file = File(bytes(source[: most + 1]))
    elif isinstance(source, str) and _is_pasted(source):
        file = File.pasted(source)
    elif isinstance(source, str | os.PathLike):
        file = _from_disk(Path(source), most)
    else:
        raise FileError(f"Give a file's path, its bytes or some pasted text, not {quoted(source)}.")
    if len(file.data) > most:
        raise FileError(f"{file.label} is over the limit of {size_in_words(most)}.")
    if not file.data:
        raise FileError(f"{file.label} is empty.")
    return file


def is_workbook(file: File) -> bool:
    return file.data.startswith(b"PK\x03\x04")


def _is_pasted(text: str) -> bool:
    if not text.strip() or "\n" in text or "\r" in text:
        return True
    like_a_path = re.search(r"[/\\]|\.[A-Za-z]\w{1,4}$", text) or os.path.exists(text)  # noqa: PTH110 (never raises)
    return not like_a_path and bool(re.search(r"[,;\t、，]| (?:and|&) |\w: |<\S+@", text))


def _from_disk(path: Path, most: int) -> File:
    try:
        path = path.expanduser()
        if not path.exists():
            raise FileError(f"There is no file {quoted(path.name)} in {path.absolute().parent}.")
        if path.is_dir():
            raise FileError(f"{quoted(path.name or str(path))} is a folder, not a file.")
        with path.open("rb") as stream:
            return File(stream.read(most + 1), path.name)
    except FileError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "that is not a usable path"
        raise FileError(f"{quoted(path.name)} cannot be opened: {reason.lower()}.") from None


def read_text(source: Source, most: int = MOST_BYTES) -> Reading[str]:
    """Reads a `source` of at most `most` bytes as text, with Unix line ends.

    >>> read_text("Zoë".encode()).value
    'Zoë'

    `source` is a path, bytes or pasted text. A file may be UTF-8, UTF-16 or, with a note, Windows-1252.
    """
    file = load(source, most)
    for start, what in _NOT_TEXT:
        if file.data.startswith(start):
            raise FileError(f"{file.label} is {what}.")
    text, notes = Reading(file.data.decode()) if isinstance(file, _Pasted) else _decoded(file)
    text = re.sub("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text).replace("\ufeff", "").rstrip("\x00\x1a")
    if odd := re.search("[\x00-\x08\x0e-\x1f\x7f-\x9f]", text):
        line, code = text.count("\n", 0, odd.start()) + 1, f"{ord(odd[0]):#04x}"
        raise FileError(f"{file.label} is not plain text, as line {line} holds the character {code}: {_SAVE_AS_UTF8}.")
    if not text.strip():
        raise FileError(f"{file.label} is empty.")
    return Reading(text, notes)


def _decoded(file: File) -> Reading[str]:
    from charset_normalizer import from_bytes

    # No reading is dropped for looking untidy, as a list of names and numbers always does.
    readings = from_bytes(file.data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not readings:
        raise FileError(f"{file.label} is not UTF-8, UTF-16 or Windows-1252: {_SAVE_AS_UTF8}.")
    read = min(readings, key=lambda each: _ENCODINGS.index(each.encoding))
    doubt = f"Read as Windows-1252: if any letters look wrong, {_SAVE_AS_UTF8}."
    return Reading(str(read), () if read.encoding.startswith("utf") else (doubt,))


def warned(reading: Reading[T]) -> T:
    """Its value, for a `read_…` function to return. Each of its notes reaches that function's caller as a warning."""
    for note in reading.notes:
        warnings.warn(note, FileWarning, stacklevel=3)
    return reading.value
