"""A list as a preview holds it: lines of cells, each ticked in or left out, under columns that each have a meaning."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from kit.core import BadInput, listed
from kit.core.words import quoted
from kit.files import cells
from kit.files.source import FileError

MOST_ROWS = 5000
"""Rows with anything in them."""
MOST_COLUMNS = 1000
MOST_CELLS = 300_000

Shape = Literal["table", "lines", "cells"]
"""What makes one entry: a row of columns, a whole line with its commas, or each cell by itself."""


class Column(NamedTuple):
    """A column that a reader understands. The first one declared names each row, and is always required.

    >>> Column("die", ("attack",), cells.die, required=True)
    Column(...)

    A heading matches `key` or an alias whatever its case, spaces, accents and punctuation; of two that match, the
    earlier alias wins, unless `several` columns can share it and be read as lines of one cell. `read` is a parser from
    `kit.files.cells`. A `required` column must be there and be filled. In a file with no header, each column is taken
    for the first one marked `guess` that can read all of it.
    """

    key: str
    aliases: tuple[str, ...] = ()
    read: Callable[[str], Any] = cells.text
    required: bool = False
    guess: bool = False
    several: bool = False

    @property
    def title(self) -> str:
        """The heading to suggest."""
        return self.key.upper() if len(self.key) <= 2 else self.key.replace("_", " ").capitalize()

    def reads(self, cell: str) -> bool:
        try:
            self.read(cell)
        except BadInput:
            return False
        return True


class Uncalculated(str):
    """A formula that no spreadsheet has worked out yet, so that its cell has no value."""

    __slots__ = ()


@dataclass(eq=False)
class Line:
    """A row with something in it. `number` is the one that a spreadsheet shows beside it.

    `left_out` says why, if it is: it finishes "Left out row 4, …". `fault` is a refusal that only correcting it lifts.
    """

    number: int
    cells: list[str]
    left_out: str = ""
    fault: str = ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def correct(self, place: int, cell: str) -> None:
        self.cells += [""] * (place + 1 - len(self.cells))
        self.cells[place], self.fault = trimmed(cell), ""


@dataclass(eq=False)
class Grid:
    """`meanings` holds the key of the column that each place is read as, and `naming` those that can stand in for
    the first column. `header` is one of the `lines`, if any is.

    `doubt` is a question that Python refuses over, and that a preview asks. `kind` is the reader's own word for what
    the grid lists, and `sheet` the one of a workbook's `sheets` that it came from.
    """

    label: str
    columns: Sequence[Column]
    lines: list[Line]
    meanings: dict[int, str] = field(default_factory=dict)
    naming: Collection[str] = ()
    header: Line | None = None
    notes: list[str] = field(default_factory=list)
    doubt: str = ""
    shape: Shape | None = None
    kind: str = ""
    sheet: str = ""
    sheets: Sequence[str] = ()

    @property
    def kept(self) -> list[Line]:
        return [line for line in self.lines if not line.left_out]

    def heading(self, place: int) -> str:
        return " ".join(self.header.at(place).split()) if self.header and self.header.left_out else ""

    def place_of(self, key: str) -> int | None:
        return next((place for place, meaning in self.meanings.items() if meaning == key), None)

    def point(self, place: int, key: str) -> None:
        """Gives a place its meaning, or with a blank `key` none."""
        shared = any(column.several for column in self.columns if column.key == key)
        others = {at: meaning for at, meaning in self.meanings.items() if at != place and (shared or meaning != key)}
        self.meanings = dict(sorted((others | {place: key} if key else others).items()))

    def leave_out(self, lines: Iterable[Line], why: str) -> None:
        for line in lines:
            line.left_out = line.left_out or why


def some(things: Sequence[str], most: int = 8) -> str:
    """A list that stays a sentence long."""
    return listed(things if len(things) <= most else [*things[: most - 1], f"{len(things) - most + 1} more"])


def rows_named(lines: Sequence[Line]) -> str:
    named = [f"{line.number} ({quoted(next(iter(line.filled), ''))})" for line in lines]
    return f"{'rows' if len(lines) > 1 else 'row'} {some(named)}"


def too_large() -> FileError:
    return FileError(
        f"That is more than the kit reads: at most {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns "
        f"and {MOST_CELLS:,} cells."
    )


def trimmed(cell: str) -> str:
    return cell.strip().strip("\u200b\u200e\u200f\u2060").strip()


def unwrapped(text: str) -> list[str]:
    """The lines of a text. Those that surround a table without being part of it are blank, and keep their places."""
    text = re.sub(r'(?i)\A"?sep=.?"?[,;\t]*$', "", text, count=1, flags=re.MULTILINE)
    # A code fence from a chat, the rule under a Markdown table's header, and a spreadsheet's rows of bare separators.
    text = re.sub(r"(?m)^(?: *+(?:```\w*+ *+|(?=[|: ]*+---)[|:\- ]++)|[\t,; ]++)$", "", text)
    return text.rstrip("\n").split("\n")


def _whole_brackets(row: list[str], separator: str) -> list[str]:
    """The comma in `Bow (d6, Bulky)` does not end its cell."""
    joined: list[str] = []
    for cell in row:
        if (
            joined
            and re.search(r"[(\[][^)\]]*$", joined[-1][-200:])
            and re.search(r"[)\]]", "".join(row[len(joined) :]))
        ):
            joined[-1] += f"{separator} {cell}"
        else:
            joined.append(cell)
    return joined


def split(text: Sequence[str], separator: str) -> Iterator[Line]:
    """The rows of CSV. A stray quotation mark spoils only its own row, and those of `"Ash" Varga` are kept."""
    at = number = rows = count = 0
    while at < len(text):
        number += 1
        if not text[at]:
            at += 1
            continue
        source = (re.sub(r'(?<=") +(?=[,;\t|]|$)', "", text[each]) + "\n" for each in range(at, len(text)))
        reader, fault = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True), ""
        try:
            row, taken = next(reader), reader.line_num
        except csv.Error:
            row, taken = text[at].split(separator), 1
            if any(cell.lstrip().startswith('"') and cell.count('"') % 2 for cell in row):
                fault = f"Row {number} opens a quotation mark that is never closed."
        count, rows = count + len(row), rows + 1
        if len(row) > MOST_COLUMNS or count > MOST_CELLS or rows > MOST_ROWS:
            raise too_large()
        if separator in ",;" and '"' not in text[at]:
            row = _whole_brackets(row, separator)
        at += taken
        if any(row := list(map(trimmed, row))):
            yield Line(number, row, fault=fault)
