"""Reads a table of declared columns from CSV, TSV, a workbook or a paste."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from kit.core import BadInput, listed
from kit.core.words import quoted
from kit.files import cells, unheaded
from kit.files.columns import SEARCHED, Column, Headings
from kit.files.grid import SEPARATORS, WHOLE_LINES, OpenQuote, RawRow, Uncalculated, split, unwrapped
from kit.files.source import File, FileError, Reading, Source, is_workbook, load, read_text

_SUMMARIES = {"total", "totals", "grandtotal", "sum", "average", "averages", "mean", "classaverage", "overallaverage"}
_NO_TABLE = re.compile(r'\s*+(?:<\?xml|<!doctype|<html|<table|\[?\s*+\{\s*+"|\[\s*+")', re.IGNORECASE)


class Row(NamedTuple):
    """One row that `read_rows` found.

    >>> rows, notes = read_rows("Alex, Betty", [Column("name")])
    ... rows[0].number, rows[0].cells["name"]

    `number` is its place in the file, and `cells` holds its parsed cells by column key. A blank cell has no entry.
    """

    number: int
    cells: dict[str, Any]

    def error(self, cause: str) -> FileError:
        """The refusal to raise when the row is wrong as a whole. `cause` finishes "Row 4: …"."""
        return FileError(f"Row {self.number}: {cause}")


def read_rows(source: Source, columns: Sequence[Column], *, sheet: Collection[str] = ()) -> Reading[list[Row]]:
    """Every row of a table, with a note for each title, column, row or sheet that was left out. Never empty.

    >>> rows, notes = read_rows("foes.csv", [Column("name", ("foe",)), Column("die", ("attack",), cells.die)])

    `source` is a path, bytes or pasted text, and `columns` are the `Column`s to look for.

    Of a workbook it reads the sheet with a name in `sheet`, or else the one whose header fits best.
    """
    return lay_out(source, columns, sheet=sheet).read()


def some(things: Sequence[str], most: int = 8) -> str:
    """A list that stays a sentence long."""
    return listed(things if len(things) <= most else [*things[: most - 1], f"{len(things) - most + 1} more"])


@dataclass
class Layout:
    """A table that has been found but not yet parsed. A reader may take out places or rows before `read`."""

    label: str
    columns: Sequence[Column]
    naming: Collection[str]
    header: RawRow | None
    rows: list[RawRow]
    places: dict[str, int]
    notes: list[str]

    def heading(self, place: int) -> str:
        return self.header.at(place) if self.header else ""

    def names(self, row: RawRow) -> list[str]:
        return [row.at(place) for key, place in self.places.items() if key in self.naming and row.at(place)]

    def leave_out(self, rows: Sequence[RawRow], why: str) -> None:
        if rows:
            numbers = {row.number for row in rows}
            self.rows = [row for row in self.rows if row.number not in numbers]
            self.notes.append(left_out(rows, why))

    def read(self) -> Reading[list[Row]]:
        used = self.places.values()
        self.leave_out([row for row in self.rows if all(_says_nothing(row.at(at)) for at in used)], "with no name")
        if not self.rows:
            raise FileError(f"{self.label} has no rows with a name in them.")
        rows = [Row(row.number, dict(self._parsed(row))) for row in self.rows]
        unused = sorted({place for row in self.rows for place, cell in enumerate(row.cells) if cell} - set(used))
        if unused:
            named = [quoted(self.heading(place)) if self.heading(place) else f"number {place + 1}" for place in unused]
            self.notes.append(f"Left out the column{'s' * (len(named) > 1)} {some(named, 30)}.")
        return Reading(rows, tuple(self.notes))

    def _parsed(self, row: RawRow) -> Iterator[tuple[str, Any]]:
        if not self.names(row):
            raise FileError(f"Row {row.number} has {quoted(row.filled[0])} but no name.")
        for column in self.columns:
            if (place := self.places.get(column.key)) is None:
                continue
            heading = " ".join(self.heading(place).split()) or column.title
            if isinstance(cell := row.at(place), Uncalculated):
                raise FileError(
                    f"Row {row.number}, {heading}: the formula {quoted(cell)} has never been worked out. "
                    "Open the file in a spreadsheet, and save it again."
                )
            if cell:
                try:
                    yield column.key, column.read(cell)
                except BadInput as refusal:
                    raise FileError(f"Row {row.number}, {heading}: {refusal}") from None
            elif column.required:
                raise FileError(f"Row {row.number} has nothing under {heading}.")


def _says_nothing(cell: str) -> bool:
    """A sheet fills its unused tick boxes with FALSE, and a row of units has dashes and brackets."""
    return cells.is_unticked(cell) or bool(re.fullmatch(r"|[-–—]+|\([\w %]{1,12}\)|\[[\w %]{1,12}\]", cell))


def left_out(rows: Sequence[RawRow], why: str) -> str:
    named = [f"{row.number} ({quoted(row.filled[0])})" for row in rows]
    return f"Left out row{'s' * (len(rows) > 1)} {some(named)}, {why}."


def lay_out(
    source: Source,
    columns: Sequence[Column],
    *,
    sheet: Collection[str] = (),
    naming: Collection[str] = (),
    tidy: Callable[[list[RawRow], Headings, list[str]], list[RawRow]] | None = None,
) -> Layout:
    """Finds the header and the rows. `naming` are other columns that can stand in for the first.

    `tidy` may change the rows before that, and add to the notes.
    """
    file = load(source)
    headings = Headings(columns, {columns[0].key, *naming})
    in_workbook = is_workbook(file)
    rows, said = _from_workbook(file, headings, sheet) if in_workbook else _from_text(file, headings)
    if not rows:
        raise FileError(f"{file.label} is empty.")
    notes = list(said)
    rows = tidy(rows, headings, notes) if tidy else rows
    if (at := headings.find(rows)) is None:
        header, body = None, unheaded.without_titles(rows)
        if above := rows[: len(rows) - len(body)]:
            notes.append(left_out(above, "as a title"))
        body = unheaded.across(unheaded.without_bullets(body), columns)
        places = unheaded.guess_places(body, columns, notes)
    else:
        header, body, places = rows[at], unheaded.without_bullets(rows[at + 1 :]), headings.places(rows[at])
        if at:
            notes.append(left_out(rows[:at], "above the header"))
        _check_header(header, rows[:at], places, headings, columns[0])
        if not in_workbook:
            _check_widths(header, body)
    for column in columns[1:]:
        if column.required and column.key not in places:
            where = f"Row {header.number}, the header," if header else file.label
            raise FileError(f"{where} needs a column called {column.title}.")
    layout = Layout(file.label, columns, headings.naming, header, body, places, notes)
    if header:
        layout.leave_out([row for row in body if row.filled == header.filled], "as a repeat of the header")
    layout.leave_out([row for row in layout.rows if row.at(0).startswith("# ")], "as a comment")
    if second := next((row for row in layout.rows if _is_header(row, layout, headings)), None):
        raise FileError(f"Row {second.number} looks like another header: keep one table to a file or a sheet.")
    layout.leave_out([row for row in layout.rows[-3:] if _is_summary(row, layout)], "as a summary")
    return layout


def _is_header(row: RawRow, layout: Layout, headings: Headings) -> bool:
    named = RawRow(row.number, layout.names(row))
    return bool(headings.score(named)) and headings.score(row) > 1 and not any(map(cells.is_number, row.filled))


def _is_summary(row: RawRow, layout: Layout) -> bool:
    return cells.folded(row.filled[0]) in _SUMMARIES and (len(row.filled) > 1 or len(layout.places) > 1)


def _check_header(
    header: RawRow, above: list[RawRow], places: dict[str, int], headings: Headings, name: Column
) -> None:
    if places.keys().isdisjoint(headings.naming):
        raise FileError(f"Row {header.number} is a header, but none of its columns is called {name.title}: add one.")
    if len(header.filled) > 1 or not above or above[-1].number < header.number - 1:
        return
    # "Friday group" above "Player" is a title; "Alex" above "Player" may be the start of a list.
    one_word = above[-1].filled[0].isalpha() and not headings.keys(above[-1])
    if len(above) > 2 or (one_word and name.key not in cells.folded(header.filled[0])):
        raise FileError(
            f"Row {header.number}, {quoted(header.filled[0])}, could be a header or a name: "
            "delete the rows above it, or change it."
        )


def _check_widths(header: RawRow, body: list[RawRow]) -> None:
    """An unquoted comma pushes the rest of its row under the wrong headings."""
    for row in body:
        if extra := [cell for cell in row.cells[len(header.cells) :] if cell]:
            raise FileError(
                f"Row {row.number} has more cells than the header, so {quoted(extra[0])} has no column: "
                "add a heading, or put quotation marks round any cell that holds a comma."
            )


def _from_text(file: File, headings: Headings) -> Reading[list[RawRow]]:
    text, notes = read_text(file)
    if _NO_TABLE.match(text):
        raise FileError(f"{file.label} is XML, HTML or JSON, not a table: save it as CSV or .xlsx, or paste its rows.")
    text = unwrapped(text)
    return Reading(list(split(text, _separator(text, headings))), notes)


def _separator(text: str, headings: Headings) -> str:
    """The separator that gives the best header, or with no header the one that splits most rows."""
    samples: dict[str, list[RawRow]] = {}
    for separator in SEPARATORS:
        samples[separator] = []
        with suppress(OpenQuote):
            for row in islice(split(text, separator), SEARCHED + 1):
                samples[separator].append(row)

    def header(separator: str) -> tuple[float, int]:
        rows = samples[separator]
        at = headings.find(rows)
        return (0, 0) if at is None else (headings.score(rows[at]), len(rows[at].cells))

    def splits(separator: str) -> int:
        return sum(len(row.cells) > 1 for row in samples[separator])

    headers = {separator: header(separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=lambda separator: (headers[separator], splits(separator)))
    if headers[best] == (1, 1) and best == ",":
        # Under a lone heading, "Okafor, Sam" is one name, but "Alex, 20" is two cells.
        later = [cell for row in samples[best] for cell in row.cells[1:]]
        if all(cell and not cells.is_number(cell) for cell in later):
            return WHOLE_LINES
    if best == "|" and headers[best][1] < 2 and splits(best) < len(samples[best]):
        return WHOLE_LINES
    return best if splits(best) else WHOLE_LINES


def _from_workbook(file: File, headings: Headings, wanted: Collection[str]) -> Reading[list[RawRow]]:
    from kit.files.workbook import Workbook  # zipfile and XML would slow every page's start

    book = Workbook(file)
    named = [name for name in book.sheets if cells.folded(name) in map(cells.folded, wanted)]
    best: tuple[float, str, list[RawRow]] | None = None
    for name in named or book.sheets:
        try:
            rows = book.rows(name)
        except FileError:
            if best is None or not best[0]:
                raise
            break  # A later sheet of thousands of marks does not spoil the one that was found.
        if rows:
            score = max(map(headings.score, rows[:SEARCHED]))
            if best is None or score > best[0]:
                best = score, name, rows
    if best is None:
        return Reading([])
    others = [quoted(name) for name in book.sheets if name != best[1]]
    notes = [f"Read the sheet {quoted(best[1])}, and not {some(others)}."] if others else []
    if hidden := [f"{row.number} ({quoted(row.filled[0])})" for row in best[2] if row.number in book.hidden[best[1]]]:
        notes.append(f"Hidden in the sheet, and read all the same: row{'s' * (len(hidden) > 1)} {some(hidden)}.")
    return Reading(best[2], tuple(notes))
