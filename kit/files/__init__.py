"""Files that users bring, and results that they take away. No widgets, and cheap to import.

**In.** Every reader takes a `Source`: a path, bytes, pasted text, or a `File` (what the importer widget hands over).
It returns its result or raises `FileError`, one sentence that names the row and the cause. A `preview_…` function
returns a `Reading`: the same `value`, and `notes` on everything that was left out or assumed.

To write a reader, start from one of three levels:

    file = load(source)                   # file.data, file.name, file.label; at most MOST_BYTES
    text, notes = read_text(source)       # any ordinary encoding, with lines that end in "\\n"
    rows, notes = read_rows(source, [     # CSV, TSV, .xlsx or a paste; titles, no header, empty rows
        Column("name", ("adversary", "foe"), cells.name),
        Column("die", ("attack",), cells.die, required=True, guess=True),
        Column("armor", ("armour",), cells.whole(0, 20), guess=True),
    ], sheet=("adversaries",))
    for row in rows:                      # a blank cell has no entry
        if row.cells["die"] > 12:
            raise row.error("an attack is at most a d12.")

**Out.** `csv_text`, `markdown_text`, `html_table` and `html_page` keep users' text as text. They and the log's three
forms return strings, which `save` or the download button encodes.
"""

from kit.files import cells
from kit.files.columns import Column
from kit.files.logs import log_csv, log_json, log_markdown, save_log
from kit.files.page import html_page, html_table
from kit.files.roster import preview_roster, read_roster, roster_csv
from kit.files.rows import Row, read_rows
from kit.files.rulings import preview_rulings, read_rulings, rulings_text
from kit.files.source import MOST_BYTES, File, FileError, Reading, Source, load, read_text
from kit.files.writing import csv_text, file_name, markdown_text, save

__all__ = [
    "MOST_BYTES",
    "Column",
    "File",
    "FileError",
    "Reading",
    "Row",
    "Source",
    "cells",
    "csv_text",
    "file_name",
    "html_page",
    "html_table",
    "load",
    "log_csv",
    "log_json",
    "log_markdown",
    "markdown_text",
    "preview_roster",
    "preview_rulings",
    "read_roster",
    "read_rows",
    "read_rulings",
    "read_text",
    "roster_csv",
    "rulings_text",
    "save",
    "save_log",
]
