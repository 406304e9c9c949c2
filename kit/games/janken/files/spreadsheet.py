"""Characters as a spreadsheet, one to a row: read from CSV, .xlsx or a paste, and written as CSV."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from kit.core import BadInput
from kit.core.words import quoted
from kit.files import Column, File, FileError, Record, cells, csv_text, read_text
from kit.files.columns import Headings
from kit.files.grid import Grid, Line
from kit.files.layout import HEADER, lay_out
from kit.files.source import is_workbook
from kit.games.janken.files.typed import is_typed, read_willpower
from kit.games.janken.rules.lists import MOST_LEVEL, MOST_LIST, read_list, write_list
from kit.games.janken.rules.sheets import CATEGORIES, FIELDS, Character, Sheet, built, typed

_SPENT = ("Traits lost", "Abilities spent", "Willpower spent")


def _list(cell: str, *, only_commas: bool) -> list[tuple[str, int]]:
    if cells.is_number(cell):
        raise BadInput(f"{quoted(cell)} is only a count: name the traits, as in Quick x2, Wiry.")
    lines = (cells.text(line, MOST_LIST) for line in cell.splitlines() if line.strip())
    return read_list("\n".join(lines), only_commas=only_commas)


def _willpower(cell: str) -> int:
    return cells.whole(0, MOST_LEVEL)(cell) if cells.is_number(cell) else read_willpower(cell)


def _columns(only_commas: bool = False) -> tuple[Column, ...]:
    read = partial(_list, only_commas=only_commas)
    negative = (f"negative {each}{word}" for each in CATEGORIES for word in ("", " traits"))
    return (
        Column("character", ("character name", "name", "pc", "player", "player name"), cells.name),
        *(Column(category, (f"{category} traits", f"{category}s"), read) for category in CATEGORIES),
        Column("abilities", ("ability", "talents", "skills", "knowledges"), read, several=True),
        Column("willpower", ("wp", "permanent willpower"), _willpower),
        Column("negative", ("negative traits", "negatives", *negative), read, several=True),
        Column("gm", ("storyteller", "st"), cells.yes_no),
    )


def spreadsheet_in(file: File, sheet: str = "") -> Grid | None:
    """None unless it is a table with a column of traits. A typed sheet has one heading to a line."""
    try:
        grid = lay_out(file, _columns(), sheets=[sheet] if sheet else ("characters", "cast"))
    except FileError:
        if is_workbook(file):
            raise
        return None
    keys = Headings(grid.columns).keys(grid.header.cells) if grid.header else set()
    if not grid.header or len(keys) < 2 or keys.isdisjoint(CATEGORIES):
        return None
    if {*map(cells.folded, _SPENT)} <= {*map(cells.folded, grid.header.cells)}:
        grid.columns = _columns(only_commas=True)  # The kit wrote it, and a slash in it is part of a name.
    return grid if "character" in keys or grid.sheet or not is_typed(read_text(file).value) else None


def grid_of(file: File, lines: list[Line], notes: Sequence[str]) -> Grid:
    """Sheets that came in another form, each as a line that holds its name and then its `FIELDS`."""
    keys = ("character", *FIELDS)
    header = Line(0, ["Name", *map(str.title, FIELDS)], HEADER)
    return Grid(file.label, _columns(), lines, dict(enumerate(keys)), keys, header, list(notes))


def character_in(row: Record) -> Character:
    return built(row.cells.get("character", ""), row.cells, row.cells.get("willpower", 0))


def sheets_csv(sheets: Iterable[tuple[str, Sheet]]) -> str:
    """Named sheets at full strength, as the reader takes them back, and then what this session has cost each."""

    def row(name: str, sheet: Sheet) -> list[object]:
        lines = {**typed(sheet.character), "willpower": sheet.character.willpower}
        lost = Counter(trait for traits in sheet.lost.values() for trait in traits)
        return [name, *map(lines.get, FIELDS), write_list(lost), write_list(sheet.used), sheet.willpower_spent]

    header = ["Name", *map(str.title, FIELDS), *_SPENT]
    return csv_text(header, (row(name, sheet) for name, sheet in sheets))
