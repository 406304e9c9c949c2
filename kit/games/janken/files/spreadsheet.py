"""Characters as a spreadsheet, one to a row: read from CSV, .xlsx or a paste, and written as CSV."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from kit.core import BadInput
from kit.core.words import quoted
from kit.files import Column, File, FileError, Reading, cells, csv_text, read_rows, read_text
from kit.files.columns import SEARCHED, Headings
from kit.files.grid import RawRow
from kit.files.source import is_workbook
from kit.games.janken.files.typed import is_typed, read_willpower
from kit.games.janken.rules.lists import MOST_LEVEL, MOST_LIST, read_list, write_list
from kit.games.janken.rules.sheets import CATEGORIES, FIELDS, MOST_CHARACTERS, Character, Sheet, built, typed


def _list(cell: str) -> list[tuple[str, int]]:
    if cells.is_number(cell):
        raise BadInput(f"{quoted(cell)} is only a count: name the traits, as in Quick x2, Wiry.")
    return read_list("\n".join(cells.text(line, MOST_LIST) for line in cell.splitlines() if line.strip()))


def _willpower(cell: str) -> int:
    return cells.whole(0, MOST_LEVEL)(cell) if cells.is_number(cell) else read_willpower(cell)


_NEGATIVE = {f"negative_{category}": f"negative {category} traits" for category in CATEGORIES}
_COLUMNS = (
    Column("character", ("character name", "name", "pc", "player", "player name"), cells.name),
    *(Column(category, (f"{category} traits", f"{category}s"), _list) for category in CATEGORIES),
    Column("abilities", ("ability", "skills"), _list),
    Column("willpower", ("wp", "permanent willpower"), _willpower),
    Column("negative", ("negative traits", "negatives"), _list),
    *(Column(key, (alias,), _list) for key, alias in _NEGATIVE.items()),
    Column("gm", ("storyteller", "st"), cells.yes_no),
)


def has_header(text: str) -> bool:
    """Whether a line near the top heads columns of traits. A typed sheet has one heading to a line."""
    headings = Headings(_COLUMNS, ())
    for line in islice(filter(str.strip, text.split("\n")), SEARCHED):
        keys = headings.keys(RawRow(0, re.split(r"[,;\t|]", line[:MOST_LIST])))
        if len(keys) > 1 and not keys.isdisjoint(CATEGORIES) and ("character" in keys or not is_typed(text)):
            return True
    return False


def is_spreadsheet(file: File) -> bool:
    """Whether it is a table with a column of traits, unlike a plain roster."""
    if not is_workbook(file):
        return has_header(read_text(file).value)
    try:
        rows, _ = read_rows(file, [column._replace(read=str) for column in _COLUMNS])
    except FileError:
        return False
    return any(category in row.cells for row in rows for category in CATEGORIES)


def read_spreadsheet(file: File) -> Reading[list[tuple[Character, bool]]]:
    """Each character, and whether its row is marked as the GM's."""
    rows, notes = read_rows(file, _COLUMNS, sheet=("characters", "cast"))
    if len(rows) > MOST_CHARACTERS:
        raise FileError(f"One file can hold at most {MOST_CHARACTERS:,} characters.")
    found = []
    for row in rows:
        negative = [flaw for key in ("negative", *_NEGATIVE) for flaw in row.cells.get(key, ())]
        try:
            character = built(row.cells["character"], row.cells | {"negative": negative}, row.cells.get("willpower", 0))
        except BadInput as refusal:
            raise row.error(str(refusal)) from None
        found.append((character, row.cells.get("gm", False)))
    return Reading(found, notes)


def sheets_csv(sheets: Iterable[tuple[str, Sheet]]) -> str:
    """Named sheets at full strength, as the reader takes them back, and then what this session has cost each."""

    def row(name: str, sheet: Sheet) -> list[object]:
        lines = {**typed(sheet.character), "willpower": sheet.character.willpower}
        lost = Counter(trait for traits in sheet.lost.values() for trait in traits)
        return [name, *map(lines.get, FIELDS), write_list(lost), write_list(sheet.used), sheet.willpower_spent]

    header = ["Name", *map(str.title, FIELDS), "Traits lost", "Abilities spent", "Willpower spent"]
    return csv_text(header, (row(name, sheet) for name, sheet in sheets))
