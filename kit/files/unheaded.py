"""Works out the columns of a file with no header, or says why it cannot."""

import re
from collections.abc import Sequence

from kit.core import listed
from kit.core.words import quoted
from kit.files import cells
from kit.files.columns import Column
from kit.files.grid import RawRow
from kit.files.source import FileError

BULLET = re.compile(r"(?:[-*+•·–]\s+|•|\d{1,3}[.)](?:\s+|(?=[^\W\d]))|-(?=[^\W\d][\w ]*$))(?=\S)")


def without_titles(rows: list[RawRow]) -> list[RawRow]:
    """Drops leading lines that are marked as titles, or that stand apart above rows which all have more to them."""
    while len(rows) > 1 and len(rows[0].filled) == 1:
        first, rest = rows[0], rows[1:]
        marked = first.filled[0].endswith(":") or re.match("#+ ", first.filled[0])
        over_a_list = not BULLET.match(first.filled[0]) and all(BULLET.match(row.filled[0]) for row in rest)
        over_a_table = len(rest) > 1 and all(len(row.filled) > 1 for row in rest)
        if not (marked or over_a_list or (over_a_table and rest[0].number > first.number + 1)):
            if len(rest) > 1 and all(any(map(cells.is_number, row.filled[1:])) for row in rest):
                raise FileError(
                    f"Row {first.number}, {quoted(first.filled[0])}, could be a title or a name: add a header."
                )
            break
        rows = rest
    return rows


def without_bullets(rows: list[RawRow]) -> list[RawRow]:
    """Where at least half have one, a bullet or a number is no part of a name."""
    if 2 * sum(bool(BULLET.match(row.at(0))) for row in rows) < len(rows):
        return rows
    return [RawRow(row.number, [re.sub(f"^{BULLET.pattern}", "", row.at(0)), *row.cells[1:]]) for row in rows]


def in_a_sentence(parts: list[str]) -> list[str]:
    """The names in the cells of "Alex, Betty, and Charles." The point after an initial or a "Jr." stays."""
    *names, last = (name.strip() for part in parts for name in re.split("[、，；]", part))
    last = last if re.search(r"(?:\b\w|\b[JS]r|\.)\.$", last) else last.rstrip(".。")
    return [name for name in (*names, *re.split(r"(?:^| )(?:and|&) ", last)) if name]


def across(rows: list[RawRow], columns: Sequence[Column]) -> list[RawRow]:
    """One line such as "Alex, Betty and Charles" as a row for each name. Any other rows are returned as they are."""
    if len(rows) != 1 or len(names := in_a_sentence(rows[0].filled)) < 2:
        return rows
    strict = [column for column in columns[1:] if column.guess and column.read not in (cells.text, cells.name)]
    # "Alex, yes" is one row, but the Si of "Alex, Si, Jo" is no Spanish yes.
    if any(map(cells.is_number, names[1:])) or all(any(each.reads(name) for each in strict) for name in names[1:]):
        return rows
    return [RawRow(rows[0].number, [name]) for name in names]


def guess_places(rows: list[RawRow], columns: Sequence[Column], notes: list[str]) -> dict[str, int]:
    """Where each column is, by what its cells hold."""
    name = columns[0]
    filled = {
        place: column
        for place in range(max(len(row.cells) for row in rows))
        if (column := [row.at(place) for row in rows if row.at(place)])
    }
    for place, column in filled.items():
        top, below = rows[0].at(place), column[1:]
        if top and below and not cells.is_number(top) and all(map(cells.is_number, below)) and len(filled) > 1:
            raise FileError(
                f"Row {rows[0].number} looks like a header, but none of its columns is called {name.title}: rename one."
            )
    first = min(filled)
    if len(filled) > 1 and [cell.rstrip(".)") for cell in filled[first]] == [str(n + 1) for n in range(len(rows))]:
        del filled[first]
        first = min(filled)
    if all(map(cells.is_number, filled[first])):
        raise FileError(f"Row {rows[0].number} starts with a number, not a name: add a header that marks the names.")
    places = {name.key: first}
    for place, column in filled.items():
        if place == first:
            continue
        free = [each for each in columns[1:] if each.guess and each.key not in places]
        fits = next((each for each in free if all(map(each.reads, column))), None)
        if fits is not None:
            places[fits.key] = place
        elif sum(cell.count(",") == 1 for cell in filled[first]) > len(rows) / 2:
            # "Surname, Given" and columns of who knows what: the rows of a gradebook, copied without its header.
            places = {name.key: first}
            break
        else:
            raise _unclear(rows, place, columns, free)
    titles = {column.key: column.title for column in columns}
    if len(places) > 1:
        taken = listed(f"column {place + 1} as {titles[key]}" for key, place in places.items())
        notes.append(f"There is no header, so the kit read {taken}.")
    elif len(rows) > 1 and rows[1].number > rows[0].number + 1:
        notes.append(f"There is no header, so {quoted(rows[0].at(first))} in row {rows[0].number} counts as a name.")
    return places


def _unclear(rows: list[RawRow], place: int, columns: Sequence[Column], free: Sequence[Column]) -> FileError:
    holding = [row for row in rows if row.at(place)]
    odd = min(holding, key=lambda row: any(column.reads(row.at(place)) for column in free))
    example = ", ".join(column.title for column in columns if column is columns[0] or column.guess)
    return FileError(
        f"Row {odd.number} has {quoted(odd.at(place))} in column {place + 1}, and no header says what that is: add a "
        f"first line such as “{example}”, or just “{columns[0].title}” if each line is one name."
    )
