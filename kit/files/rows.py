"""Reads the lines of a `Grid` into entries. Python and a page's preview both come through here."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from kit.core import BadInput
from kit.core.words import quoted
from kit.files.grid import Column, Grid, Line, Shape, Uncalculated
from kit.files.layout import lay_out, unused
from kit.files.source import File, FileError, Reading, Source, load

T = TypeVar("T")


class Record(NamedTuple):
    """One row that `read_rows` found.

    >>> rows, notes = read_rows("Alex, Betty", [Column("name")])
    >>> rows[0].number, rows[0].cells["name"]
    (1, 'Alex')

    `number` is its place in the file, and `cells` holds its parsed cells by column key. A blank cell has no entry.
    """

    number: int
    cells: dict[str, Any]

    def error(self, cause: str) -> FileError:
        """The refusal to raise when the row is wrong as a whole. `cause` finishes "Row 4: …"."""
        return FileError(f"Row {self.number}: {cause}")


@dataclass
class Found:
    """What one reading of some grids gave: each ticked line is in `entries` or in `faults`.

    `met` is the reader's own, to remember earlier rows by.
    """

    entries: dict[Line, Any] = field(default_factory=dict)
    faults: dict[Line, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    met: dict[Any, Any] = field(default_factory=dict)


class ListReader(Generic[T]):
    """Reads one kind of list, for Python and for a `ListImporter`. As it stands, it gives each row as a `Record`.

    >>> class Foes(ListReader):
    ...     columns = [Column("name", ("foe",)), Column("die", ("attack",), cells.die, required=True)]
    ...     def entry(self, row, grid, found):
    ...         return row.cells["name"], row.cells["die"]
    >>> Foes().preview("Foe,Attack\\nWolf,d6").value
    [('Wolf', 6)]

    `columns` are the `Column`s to look for, and `naming` those that can stand in for the first. Of a workbook it reads
    a sheet with a name in `sheets`, or else the one whose header fits best.
    """

    columns: Sequence[Column]
    naming: Collection[str] = ()
    sheets: Collection[str] = ()
    noun, nouns = "row", ""
    """What a preview counts, and its plural if that is irregular."""

    def grids(self, file: File, shape: Shape | None = None, sheet: str = "") -> list[Grid]:
        """The file as the kit first reads it, or in the `shape` or from the `sheet` that the user has asked for."""
        return [lay_out(file, self.columns, naming=self.naming, sheets=[sheet] if sheet else self.sheets, shape=shape)]

    def entry(self, row: Record, grid: Grid, found: Found) -> Any:
        """What a row stands for. A `BadInput` refuses that row alone."""
        return row

    def describe(self, entry: Any) -> Sequence[str]:
        """An entry's name, and then each thing that will be imported of it."""
        return [str(cell) for cell in entry.cells.values()]

    def gather(self, found: Found) -> T:
        """The entries as one value. It may add to the notes, or refuse them all."""
        value: Any = list(found.entries.values())
        return value  # type: ignore[no-any-return]

    def in_order(self, grid: Grid) -> list[Line]:
        """The ticked lines, in the order to read them."""
        return grid.kept

    def read(self, grids: Sequence[Grid]) -> Found:
        found = Found(notes=[note for grid in grids for note in grid.notes])
        for grid in grids:
            for line in self.in_order(grid):
                try:
                    row = Record(line.number, dict(self._cells(grid, line)))
                    try:
                        found.entries[line] = self.entry(row, grid, found)
                    except BadInput as refusal:
                        raise row.error(str(refusal)) from None
                except FileError as refusal:
                    found.faults[line] = f"In the sheet {quoted(grid.sheet)}: {refusal}" if grids[1:] else str(refusal)
        return found

    def _cells(self, grid: Grid, line: Line) -> Iterator[tuple[str, Any]]:
        if line.fault:
            raise FileError(line.fault)
        naming = (grid.columns[0].key, *grid.naming)
        if not any(line.at(place) for place, key in grid.meanings.items() if key in naming):
            raise FileError(f"Row {line.number} has {quoted(next(iter(line.filled), ''))} but no name.")
        for column in grid.columns:
            places = [place for place, key in grid.meanings.items() if key == column.key]
            if not (places or column.required):
                continue
            heading = (len(places) == 1 and grid.heading(places[0])) or column.title
            texts = [line.at(place) for place in places if line.at(place)]
            if formula := next((text for text in texts if isinstance(text, Uncalculated)), None):
                raise FileError(
                    f"Row {line.number}, {heading}: the formula {quoted(formula)} has never been worked out. "
                    "Open the file in a spreadsheet, and save it again."
                )
            if texts:
                try:
                    yield column.key, column.read("\n".join(texts))
                except BadInput as refusal:
                    raise FileError(f"Row {line.number}, {heading}: {refusal}") from None
            elif column.required:
                raise FileError(f"Row {line.number} has nothing under {heading}.")

    def preview(self, source: Source) -> Reading[T]:
        """Reads it with nobody to ask: a doubt or a wrong row is a `FileError`, and the rest are notes."""
        return self.settled(self.grids(load(source)))

    def settled(self, grids: Sequence[Grid]) -> Reading[T]:
        for grid in grids:
            if doubt := grid.doubt or missing(grid):
                raise FileError(doubt)
        found = self.read(grids)
        if found.faults:
            raise FileError(next(iter(found.faults.values())))
        if not found.entries:
            raise FileError(f"{grids[0].label} has no rows with a name in them.")
        found.notes[:0] = (note for grid in grids for note in unused(grid))
        value = self.gather(found)
        return Reading(value, tuple(dict.fromkeys(found.notes)))


def missing(grid: Grid) -> str:
    """A sentence about the first required column that the grid does not have, if any."""
    for column in grid.columns[1:]:
        if column.required and grid.place_of(column.key) is None:
            where = f"Row {grid.header.number}, the header," if grid.header else grid.label
            return f"{where} needs a column called {column.title}."
    return ""


def read_rows(source: Source, columns: Sequence[Column], *, sheet: Collection[str] = ()) -> Reading[list[Record]]:
    """Every row of a table, with a note for each title, column, row or sheet that was left out. Never empty.

    >>> columns = [Column("name", ("foe",)), Column("die", ("attack",), cells.die)]
    >>> read_rows("Foe,Attack\\nWolf,1d6", columns).value
    [Record(number=2, cells={'name': 'Wolf', 'die': 6})]

    `source` is a path, bytes or pasted text, and `columns` are the `Column`s to look for.

    Of a workbook it reads the sheet with a name in `sheet`, or else the one whose header fits best.
    """
    reader = ListReader[list[Record]]()
    reader.columns, reader.sheets = columns, sheet
    return reader.preview(source)
