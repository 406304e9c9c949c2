"""Splits text into numbered rows of cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kit.files.source import FileError

MOST_ROWS = 5000
"""Rows with anything in them."""
MOST_COLUMNS = 1000
MOST_CELLS = 300_000

SEPARATORS = ("\t", ";", ",", "|")
WHOLE_LINES = "\n"
"""The separator of a list with one cell to a line."""


class RawRow(NamedTuple):
    """A row with something in it. `number` is the one that a spreadsheet shows beside it."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Uncalculated(str):
    """A formula that no spreadsheet has worked out yet, so that its cell has no value."""

    __slots__ = ()


class OpenQuote(FileError):
    """What the wrong separator can make of a sound file."""


def too_large() -> FileError:
    return FileError(
        f"That is more than the kit reads: at most {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns "
        f"and {MOST_CELLS:,} cells."
    )


def trimmed(cell: str) -> str:
    return cell.strip().strip("\u200b\u200e\u200f\u2060").strip()


def unwrapped(text: str) -> str:
    """Blanks what surrounds a table without being part of it, and keeps the numbering of the lines."""
    text = re.sub(r'(?i)\A"?sep=.?"?[,;\t]*$', "", text, count=1, flags=re.MULTILINE)
    # A code fence from a chat, and the rule under a Markdown table's header.
    text = re.sub(r"(?m)^ *+(?:```\w*+ *+|(?=[|: ]*+---)[|:\- ]++)$", "", text)
    # A spreadsheet can save thousands of rows of bare separators.
    end = text.find("\n", len(text.rstrip("\n\t,; ")))
    return re.sub(r"(?m)^[\t,; ]++$", "", text if end < 0 else text[:end])


def split(text: str, separator: str) -> Iterator[RawRow]:
    """The rows of CSV. The `csv` module would drop the quotes of `"Ash" Varga`, and let a stray one swallow rows."""
    ends = re.escape(separator) + r"\n"
    field = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+(?![^{ends}])|([^{ends}]*+))([{ends}]|\Z)')
    number, rows, cells = 1, 0, []
    for count, found in enumerate(field.finditer(text)):
        quoted, bare, end = found.groups()
        if quoted is None and bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise OpenQuote(f"Row {number} opens a quotation mark that is never closed.")
        cells.append(trimmed(bare if quoted is None else quoted.replace('""', '"')))
        if count > MOST_CELLS or len(cells) > MOST_COLUMNS:
            raise too_large()
        if end in ("\n", ""):
            if any(cells):
                if (rows := rows + 1) > MOST_ROWS:
                    raise too_large()
                yield RawRow(number, cells)
            number, cells = number + 1, []
