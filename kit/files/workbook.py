"""Reads the cells of an .xlsx workbook with openpyxl, once it is sure that the file is no larger than it looks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

# The public reader lays a sheet out densely, and tells of neither hidden rows nor formulas with no value.
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from kit.files.grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Line, Uncalculated, too_large, trimmed
from kit.files.source import File, FileError, size_in_words

MOST_UNPACKED = 30_000_000
MOST_SHEETS = 100
_MOST_TAGS, _MOST_TAGS_AT_ONCE, _MOST_AT_ONCE = 4 * MOST_CELLS, 200_000, 4_000_000
"""openpyxl holds a whole row at once, and the whole of any part that has none."""


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell, formula = super().parse_cell(element), element.findtext(FORMULA_TAG)
        gave_blank = element.get("t") == "str" and element.find(VALUE_TAG) is not None
        if cell["value"] is None and formula is not None and not gave_blank:
            cell["value"] = Uncalculated(f"={formula}")
        return cell


def _text(value: object) -> str:
    """A date stays one: a spreadsheet makes one of `1/2`, and it must not be read as a number."""
    if value is None or isinstance(value, Uncalculated):
        return value or ""
    if isinstance(value, int | float):
        return str(value).upper() if isinstance(value, bool) else f"{value:.15g}"
    return str(value.date()) if isinstance(value, datetime) else trimmed(unescape(str(value)).replace("\r", ""))


class Workbook:
    """`sheets` names the visible sheets in order, and `lines` reads one."""

    def __init__(self, file: File) -> None:
        self._label = file.label
        with self._reading():
            self._check_size(zipfile.ZipFile(io.BytesIO(file.data)))
            self._book = load_workbook(io.BytesIO(file.data), read_only=True, data_only=True, keep_links=False)
            self.sheets = [sheet.title for sheet in self._book.worksheets if sheet.sheet_state == "visible"]
        if len(self.sheets) > MOST_SHEETS:
            raise FileError(f"{file.label} has over {MOST_SHEETS} sheets: save the one that you need as CSV.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
                yield
        except FileError:
            raise
        except Exception:  # openpyxl has no error of its own for a damaged file.
            raise FileError(f"{self._label} is damaged: open it in a spreadsheet and save it again.") from None

    def _check_size(self, archive: zipfile.ZipFile) -> None:
        if not any(name.endswith("/workbook.xml") for name in archive.namelist()):
            raise FileError(f"{self._label} is not an .xlsx workbook: save it as .xlsx or CSV, or paste its rows.")
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise FileError(f"{self._label} unpacks to over the limit of {size_in_words(MOST_UNPACKED)}.")
        tags = 0
        for part in archive.infolist():
            # Other methods unpack a whole block at once, whatever size the part claims.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(part.filename)
            with archive.open(part) as stream:
                xml = stream.read(part.file_size).replace(b"\0", b"")
            if b"<!ENTITY" in xml:
                raise ValueError("Entities can expand without limit, and no spreadsheet declares any.")
            runs = re.split(rb"<(?:\w+:)?(?:row|si)\b", xml) if b"<" in xml[:10] else []
            tags += xml.count(b"<") // 2 if runs else 0
            if tags > _MOST_TAGS or any(
                run.count(b"<") > _MOST_TAGS_AT_ONCE or len(run) > _MOST_AT_ONCE for run in runs
            ):
                raise too_large()

    def lines(self, name: str) -> tuple[list[Line], list[Line]]:
        """The rows that hold anything, and those of them that are hidden."""
        book, lines, cells, letters = self._book, list[Line](), 0, 0
        with self._reading(), book[name]._get_source() as xml:
            parser = _Parser(xml, book[name]._shared_strings, True, book.epoch, book._date_formats)
            for number, row in parser.parse():
                if not (filled := {cell["column"]: text for cell in row if (text := _text(cell["value"]))}):
                    continue
                if max(filled) > MOST_COLUMNS:
                    raise FileError(f"Row {number} has a cell beyond column {MOST_COLUMNS:,}: delete it.")
                lines.append(Line(number, [filled.get(place, "") for place in range(1, max(filled) + 1)]))
                # A string is stored once however many cells show it.
                cells, letters = cells + max(filled), letters + sum(map(len, filled.values()))
                if len(lines) > MOST_ROWS or cells > MOST_CELLS or letters > MOST_UNPACKED:
                    raise too_large()
        hidden = {int(number) for number, row in parser.row_dimensions.items() if row.get("hidden") in ("1", "true")}
        return lines, [line for line in lines if line.number in hidden]
