"""Files that users bring, and results that they take away. No widgets, and cheap to import.

**In.** Every reader takes a `Source`: a path, bytes, pasted text, or a `File` (what the importer widget hands over).
It returns its result or raises `FileError`, one sentence that names the row and the cause. Whatever it left out or
assumed is a `FileWarning`, or from a `preview_…` function one of the `notes` of a `Reading`.

To write a reader, start from `load` for bytes, `read_text` for text, `read_rows` for a table, or `ListReader` for a
list that a page can preview and correct.

**Out.** `csv_text`, `markdown_text`, `html_table` and `html_page` keep users' text as text. They and the log's three
forms return strings, which `save` or the download button encodes.
"""

from kit.exports import exports
from kit.files import cells
from kit.files.grid import Column
from kit.files.logs import log_csv, log_json, log_markdown, save_log
from kit.files.page import html_page, html_table
from kit.files.roster import preview_roster, read_roster, roster_csv
from kit.files.rows import ListReader, Record, read_rows
from kit.files.rulings import preview_rulings, read_rulings, rulings_text
from kit.files.source import MOST_BYTES, File, FileError, FileWarning, Reading, Source, load, read_text
from kit.files.writing import csv_text, file_name, markdown_text, save

__all__ = exports()
