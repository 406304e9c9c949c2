"""Lays a file out as a `Grid`, as the kit first reads it. Whatever it leaves out or is unsure of, the grid says."""

import re
from collections.abc import Collection, Sequence
from itertools import islice, pairwise

from kit.core import listed
from kit.core.words import quoted
from kit.files import cells
from kit.files.columns import SEARCHED, Headings
from kit.files.grid import MOST_ROWS, Column, Grid, Line, Shape, rows_named, some, split, too_large, unwrapped
from kit.files.source import File, FileError, is_workbook, read_text

HEADER = "as the header"
BULLET = re.compile(r"(?:[-*+•·–]\s+|•|\d{1,3}[.)](?:\s+|(?=[^\W\d])))(?=\S)")
_NO_TABLE = re.compile(r'\s*+(?:<\?xml|<!doctype|<html|<table|\[?\s*+\{\s*+"|\[\s*+")', re.IGNORECASE)
ADDRESS = re.compile(r"\s*<[^<>\s@]+@[^<>\s]+>[,;]?")
_TOTALS = {"total", "totals", "grandtotal", "sum", "average", "averages", "mean", "classaverage", "overallaverage"}
_FOOTER = re.compile(
    r"(?i)(?:total|count|number of)[\w ]*: ?\d+$|page \d|.*\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b"
    r"|\d+ (?:student|pupil|player|participant|member|name|row|record|item)s$"
)


def lay_out(
    file: File,
    columns: Sequence[Column],
    *,
    naming: Collection[str] = (),
    sheets: Collection[str] = (),
    shape: Shape | None = None,
) -> Grid:
    """`naming` are other columns that can stand in for the first. Of a workbook it reads a sheet that has one of the
    names in `sheets`, or else the one whose header fits best. `shape` is the user's answer to a doubt.
    """
    headings, grid = Headings(columns, naming), Grid(file.label, columns, [], naming=naming, shape=shape)
    if is_workbook(file):
        _from_workbook(grid, file, headings, sheets)
    else:
        _from_text(grid, file, headings)
    if not grid.lines:
        raise FileError(f"{file.label} is empty.")
    header = None if grid.shape == "cells" else headings.find(grid.lines)
    if not grid.shape and len(grid.lines) == 1 and len(names := _in_a_sentence(grid.lines[0].filled)) > 1:
        if header and (headings.match(names[0]) or headings.score(header) > 1):
            grid.doubt = f"{file.label} has no rows with a name in them, unless its one line is {len(names)} names."
        elif not any(map(cells.is_number, names)) and not _is_one_row(names, columns):
            grid.shape, header = "cells", None
    if grid.shape == "cells":
        grid.lines = [Line(line.number, [name]) for line in grid.lines for name in _in_a_sentence(line.filled)]
        if len(grid.lines) > MOST_ROWS:
            raise too_large()
    grid.header = header
    _under_a_header(grid, header, headings) if header else _with_no_header(grid)
    _leave_out_the_rest(grid, headings)
    return grid


def _is_one_row(row: list[str], columns: Sequence[Column]) -> bool:
    """`Alex, yes` and `Bow, Bulky` are. A short word that only some language takes for yes or no is a name."""
    strict = [column for column in columns[1:] if column.guess and column.read not in (cells.text, cells.name)]
    return all(any(each.reads(cell) for each in strict) and not cells.could_be_a_name(cell) for cell in row[1:])


def _in_a_sentence(row: list[str]) -> list[str]:
    """The names in the cells of "Alex, Betty, and Charles." The point after an initial or a "Jr." stays."""
    *names, last = (name.strip() for cell in row for name in re.split("[、，；]", cell))
    last = last if re.search(r"(?:\b\w|\b[JS]r|\.)\.$", last) else last.rstrip(".。")
    return [name for name in (*names, *re.split(r"(?:^| )(?:and|&) ", last)) if name]


def _from_text(grid: Grid, file: File, headings: Headings) -> None:
    text, notes = read_text(file)
    if _NO_TABLE.match(text):
        raise FileError(f"{file.label} is XML, HTML or JSON, not a table: save it as CSV or .xlsx, or paste its rows.")
    grid.notes += notes
    lines = unwrapped(text)
    if not grid.shape and all(re.search(f"{ADDRESS.pattern} *$", line[-300:]) for line in lines if line):
        # The To line of an email.
        named = ((number, name) for number, line in enumerate(lines, 1) for name in ADDRESS.split(line))
        grid.lines = [Line(number, [name.strip(" \"'")]) for number, name in named if name.strip(" \"'")][
            : MOST_ROWS + 1
        ]
        grid.shape = "lines"
        grid.notes.append("Left out the email addresses.")
    elif grid.shape == "lines" or not (separator := _separator(lines, headings, grid.shape)):
        grid.lines = list(split([line.rstrip(",;\t ") for line in lines], "\x1f"))
    else:
        grid.lines = list(split(lines, separator))


def _separator(text: list[str], headings: Headings, shape: Shape | None) -> str:
    """The one that gives the best header, or with no header splits most rows. Blank if each line is one cell."""
    samples = {separator: list(islice(split(text, separator), SEARCHED + 1)) for separator in "\t;,|"}
    headers = {separator: headings.find(lines) for separator, lines in samples.items()}

    def fit(separator: str) -> tuple[float, int, int]:
        header, splits = headers[separator], sum(len(line.cells) > 1 for line in samples[separator])
        return (headings.score(header), len(header.cells), splits) if header else (0, 0, splits)

    score, width, splits = fit(best := max(samples, key=fit))
    later = [cell for line in samples[best] for cell in line.cells[1:]]
    # Under a lone heading, "Okafor, Sam" is one name, but "Alex, 20" is two cells.
    one_column = best == "," and (score, width) == (1, 1) and not shape and not any(map(cells.is_number, later))
    return "" if not splits or one_column or (best == "|" and width < 2 and splits < len(samples[best])) else best


def _from_workbook(grid: Grid, file: File, headings: Headings, wanted: Collection[str]) -> None:
    from kit.files.workbook import Workbook  # openpyxl would slow every page's start.

    book, best, hidden = Workbook(file), -1.0, list[Line]()
    named = [name for name in book.sheets if name in wanted or cells.folded(name) in map(cells.folded, wanted)]
    for name in named or book.sheets:
        try:
            lines, unseen = book.lines(name)
        except FileError:
            if best <= 0:
                raise
            break  # A later sheet of thousands of marks does not spoil the one that was found.
        if lines and (score := max(map(headings.score, lines[:SEARCHED]))) > best:
            best, grid.lines, grid.sheet, hidden = score, lines, name, unseen
    grid.sheets = book.sheets
    if hidden:
        grid.notes.append(f"Hidden in the sheet, and read all the same: {rows_named(hidden)}.")


def _under_a_header(grid: Grid, header: Line, headings: Headings) -> None:
    above = grid.lines[: grid.lines.index(header)]
    grid.leave_out(above, "above the header")
    grid.leave_out([header], HEADER)
    grid.leave_out((line for line in grid.kept if line.filled == header.filled), "as a repeat of the header")
    matches = sorted(
        (found[1], place, found[0]) for place, cell in enumerate(header.cells) if (found := headings.match(cell))
    )
    for _, place, column in matches:
        if (first := grid.place_of(column.key)) is None or column.several:
            grid.point(place, column.key)
        elif cells.folded(header.at(first)) == cells.folded(header.at(place)):
            grid.doubt = f"Row {header.number} has two columns called {quoted(header.at(place))}: remove one."
    if headings.naming.isdisjoint(grid.meanings.values()):
        title = grid.columns[0].title
        grid.doubt = f"Row {header.number} is a header, but none of its columns is called {title}: add one."
        if not header.at(0) and any(line.at(0) for line in grid.kept):
            grid.doubt = ""
            grid.point(0, grid.columns[0].key)
            grid.notes.append("The first column has no heading, so the kit read it as the names.")
    # "Friday group" above "Player" is a title; "Alex" above "Player" may be the start of a list.
    elif len(header.filled) == 1 and above and above[-1].number == header.number - 1:
        word = above[-1].filled[0]
        if len(above) > 2 or (word.isalpha() and not headings.match(word) and matches[0][0]):
            grid.doubt = (
                f"Row {header.number}, {quoted(header.filled[0])}, could be a header or a name: "
                "delete the rows above it, or change it."
            )

    def names(line: Line) -> list[str]:
        return [line.at(place) for place, key in grid.meanings.items() if key in headings.naming]

    for line in grid.kept:
        # An unquoted comma pushes the rest of its row under the wrong headings.
        if not grid.sheet and (extra := [cell for cell in line.cells[len(header.cells) :] if cell]):
            line.fault = line.fault or (
                f"Row {line.number} has more cells than the header, so {quoted(extra[0])} has no column: "
                "add a heading, or put quotation marks round any cell that holds a comma."
            )
        elif (
            headings.score(line) > 1
            and headings.keys(names(line)) & headings.naming
            and not any(map(cells.is_number, line.filled))
        ):
            line.fault = f"Row {line.number} looks like another header: keep one table to a file or a sheet."


def _with_no_header(grid: Grid) -> None:
    """The first column holds the names, and each other is the first that can read it."""
    name, lines = grid.columns[0], grid.lines
    while len(lines) > 1 and len((top := lines[0]).filled) == 1:
        rest, text = lines[1:], top.filled[0]
        over_a_list = not BULLET.match(text) and ":" not in text and all(BULLET.match(line.filled[0]) for line in rest)
        over_a_table = len(rest) > 1 and all(len(line.filled) > 1 for line in rest)
        if not (re.match("#+ |.*:$", text) or over_a_list or (over_a_table and rest[0].number > top.number + 1)):
            if over_a_table and all(any(map(cells.is_number, line.filled[1:])) for line in rest):
                grid.doubt = f"Row {top.number}, {quoted(text)}, could be a title or a name: add a header."
            break
        top.left_out, lines = "as a title", rest
    width = max(len(line.cells) for line in lines)
    filled = {place: found for place in range(width) if (found := [it.at(place) for it in lines if it.at(place)])}
    if len(filled) > 1 and [cell.rstrip(".)") for cell in filled[min(filled)]] == [
        str(n + 1) for n in range(len(lines))
    ]:
        del filled[min(filled)]
    first, *others = filled
    grid.point(first, name.key)
    for place in others:
        free = [each for each in grid.columns[1:] if each.guess and grid.place_of(each.key) is None]
        if fits := next((each for each in free if all(map(each.reads, filled[place]))), None):
            grid.point(place, fits.key)
        elif not grid.doubt:
            odd = min(
                (it for it in lines if it.at(place)), key=lambda it: any(each.reads(it.at(place)) for each in free)
            )
            grid.doubt = (
                f"Row {odd.number} has {quoted(odd.at(place))} in column {place + 1}, and no header says whether that "
                f"is a column or part of the {name.title.lower()}: add a header, such as just “{name.title}”."
            )
    if all(map(cells.is_number, filled[first])):
        grid.doubt = f"Row {lines[0].number} starts with a number, not a name: add a header that marks the names."
    titles = {column.key: column.title for column in grid.columns}
    if len(grid.meanings) > 1:
        taken = listed(f"column {place + 1} as {titles[key]}" for place, key in grid.meanings.items())
        grid.notes.append(f"There is no header, so the kit read {taken}.")


def _says_nothing(cell: str) -> bool:
    """A sheet fills its unused tick boxes with FALSE, and a row of units has dashes and brackets."""
    return cells.is_unticked(cell) or bool(re.fullmatch(r"|[-–—]+|\([\w %]{1,12}\)|\[[\w %]{1,12}\]", cell))


def _leave_out_the_rest(grid: Grid, headings: Headings) -> None:
    """Bullets, comments, units, totals and footers."""
    for line in grid.lines:
        if bullet := BULLET.match(line.at(0)):
            line.cells[0] = line.cells[0][bullet.end() :]
    grid.leave_out((line for line in grid.kept if line.at(0).startswith("# ")), "as a comment")
    if grid.meanings:
        blank = (line for line in grid.kept if all(_says_nothing(line.at(place)) for place in grid.meanings))
        grid.leave_out(blank, "with no name")
    kept = grid.kept
    for above, line in reversed(list(pairwise(kept))[-3:]):
        text, wide = line.filled[0], len(grid.meanings) > 1
        remark = wide and line.number > above.number + 1 and len(" ".join(line.filled).split()) > 4 and bool(line.fault)
        if cells.folded(text) in _TOTALS and (wide or len(line.filled) > 1):
            line.left_out = "as a summary"
        elif remark or (_FOOTER.match(text) and len(line.filled) == 1):
            line.left_out = "as a footer"
        else:
            break


def unused(grid: Grid, lines: bool = True) -> list[str]:
    """A note for each kind of thing that the grid leaves out. A preview shows its `lines` by itself."""
    notes = []
    if others := [quoted(name) for name in grid.sheets if name != grid.sheet]:
        notes.append(f"Read the sheet {quoted(grid.sheet)}, and not {some(others)}.")
    for why in dict.fromkeys(line.left_out for line in grid.lines if lines and line.left_out not in ("", HEADER)):
        notes.append(f"Left out {rows_named([line for line in grid.lines if line.left_out == why])}, {why}.")
    places = sorted({place for line in grid.kept for place, cell in enumerate(line.cells) if cell} - {*grid.meanings})
    if named := [quoted(grid.heading(place)) if grid.heading(place) else f"number {place + 1}" for place in places]:
        notes.append(f"Left out the {'columns' if len(named) > 1 else 'column'} {some(named, 30)}.")
    return notes
