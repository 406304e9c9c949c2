"""The ways that people save a table."""

import csv
import io
from pathlib import Path

import openpyxl

SAMPLES = Path(__file__).parent / "samples"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")


def as_text(rows, separator=",", line_end="\n", quoting=csv.QUOTE_MINIMAL):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    return out.getvalue()


def as_workbook(rows=(), *, change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, each in (sheets or {"Sheet": rows}).items():
        sheet = book.create_sheet(name)
        for row in each:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
