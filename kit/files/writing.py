"""Writes CSV and Markdown in which users' text stays text, and names and saves the files."""

import csv
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path

from kit.core.words import quoted
from kit.files.source import FileError

# A spreadsheet set to semicolons starts a new cell at each one, whatever the quotes say.
_FORMULA = re.compile(r"(?:^(?=\s*[=+\-@＝＋－＠])|(?<=[;\t\r\n])(?=[=+\-@]))")
_MARKUP = re.compile(r"[\\`*_\[\]<>~|&#$]|^[-+=]|(?<=\d)[.)](?= |$)")


def csv_text(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """CSV that a spreadsheet opens safely: text that would be a formula gets a leading apostrophe.

    Pass numbers as numbers, so that −3 stays one. None is a blank cell, and True and False are yes and no.
    """
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if hasattr(value, "__float__"):
        return value if hasattr(value, "__index__") else float(value)
    return "" if value is None else _FORMULA.sub("'", str(value))


def markdown_text(text: str) -> str:
    """One line that Markdown shows as it is written, and that calls nobody in a group chat."""
    line = " ".join(text.split())

    def escaped(mark: re.Match[str]) -> str:
        mid_sentence = mark[0] in ".)" and not line[: mark.start()].isdecimal()
        return mark[0] if mid_sentence else "\\" + mark[0]

    return re.sub(r"@(?=everyone|here|channel|all)", "@\u200b", _MARKUP.sub(escaped, line))


def file_name(*words: str, suffix: str) -> str:
    """A name that any system accepts: `file_name("Friday: night", "log", suffix=".csv")` is "friday-night-log.csv"."""
    return ("-".join(re.findall(r"[^\W_]+", " ".join(words).lower()))[:80].rstrip("-") or "table") + suffix


def file_bytes(name: str, content: str | bytes) -> bytes:
    """Text as UTF-8. A .csv starts with the byte-order mark, without which Excel garbles `Zoë`."""
    if isinstance(content, bytes):
        return content
    return content.encode("utf-8-sig" if name.lower().endswith(".csv") else "utf-8", errors="replace")


def save(path: str | os.PathLike[str], content: str | bytes) -> Path:
    """Writes a file as `file_bytes` encodes it, in place of any of that name."""
    if not isinstance(path, str | os.PathLike):
        raise FileError(f"Give the path of a file to write, not {quoted(path)}.")
    file = Path(path).expanduser()
    try:
        file.write_bytes(file_bytes(file.name, content))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "that is not a usable path"
        raise FileError(f"{quoted(file.name)} cannot be written: {reason.lower()}.") from None
    return file
