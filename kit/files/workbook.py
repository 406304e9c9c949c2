"""Reads the cells of an .xlsx workbook as a stream.

Spreadsheet libraries lay a sheet out as a dense grid, so with python-calamine 0.11 a 5 KB file that has one far cell
takes 3 GB; it also gives no sign of a hidden row, or of a formula with no value.
Here only cells with something in them are kept, and every part is counted as it is unpacked.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from kit.files.grid import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, RawRow, Uncalculated, too_large, trimmed
from kit.files.source import File, FileError, size_in_words

MOST_UNPACKED = 30_000_000
MOST_SHEETS = 100
_MOST_ELEMENTS = 4 * MOST_CELLS
_MOST_HELD = 50_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, LookupError, ValueError, RuntimeError)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


class _Collector:
    """A parser's target that builds each element of the wanted kinds on its own, and keeps nothing else."""

    def __init__(self, wanted: tuple[str, ...]) -> None:
        self.wanted = wanted
        self.found: list[Element] = []
        self.seen = self.depth = self.held = self.root = 0
        self.builder: TreeBuilder | None = None

    def doctype(self, *declared: object) -> None:
        raise ValueError("entities can expand without limit, and no spreadsheet declares any")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.seen, self.depth, self.held = self.seen + 1, self.depth + 1, self.held + 1
        if self.builder is None and _local(tag) in self.wanted:
            self.builder, self.root, self.held = TreeBuilder(), self.depth, 0
        if self.depth > 50 or (self.builder is not None and self.held > _MOST_HELD):
            raise too_large()
        if self.builder is not None:
            self.builder.start(_local(tag), attributes)

    def data(self, text: str) -> None:
        if self.builder is not None:
            self.builder.data(text)

    def end(self, tag: str) -> None:
        if self.builder is not None:
            element = self.builder.end(_local(tag))
            if self.depth == self.root:
                self.found.append(element)
                self.builder = None
        self.depth -= 1


class Workbook:
    """`sheets` names the visible sheets in order, and `rows` reads one."""

    def __init__(self, file: File) -> None:
        self._label = file.label
        self._bytes = self._elements = 0
        self.hidden: dict[str, set[int]] = defaultdict(set)
        """The numbers of the hidden rows in each sheet that has been read."""
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(file.data))
            self._parts = {_part(each.filename): each for each in self._zip.infolist()}
            book = next((part for _, kind, part in self._links("") if kind == "officeDocument"), "xl/workbook.xml")
            if book not in self._parts or not book.endswith(".xml") or not self._read_index(book):
                raise FileError(f"{file.label} is not an .xlsx workbook: save it as .xlsx or CSV, or paste its rows.")
        except FileError:
            raise
        except _DAMAGE:
            raise self._damaged() from None

    def _damaged(self) -> FileError:
        return FileError(f"{self._label} is damaged: open it in a spreadsheet and save it again.")

    def _each(self, part: str, *wanted: str) -> Iterator[Element]:
        # Other methods of compression unpack a whole block at once, however little is asked for.
        if self._parts[part].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self._damaged()
        target = _Collector(wanted)
        parser, unbroken = XMLParser(target=target), 0
        with self._zip.open(self._parts[part]) as stream:
            while chunk := stream.read(16_384):
                self._bytes += len(chunk)
                if self._bytes > MOST_UNPACKED:
                    raise FileError(f"{self._label} unpacks to over the limit of {size_in_words(MOST_UNPACKED)}.")
                # The parser reports a declaration only after it has expanded the rest of the chunk.
                if b"<!ENTITY" in chunk.replace(b"\0", b""):
                    raise self._damaged()
                parser.feed(chunk)
                unbroken = 0 if target.seen else unbroken + len(chunk)
                self._elements, target.seen = self._elements + target.seen, 0
                if self._elements > _MOST_ELEMENTS or unbroken > 1_000_000:
                    raise too_large()
                yield from target.found
                target.found.clear()
            parser.close()
            yield from target.found

    def _links(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The id, the kind and the part of each thing that a part refers to."""
        folder, name = posixpath.split(part)
        if (links := _part(f"{folder}/_rels/{name}.rels")) in self._parts:
            for link in self._each(links, "Relationship"):
                target = _part(unquote(link.attrib["Target"]), folder)
                yield link.attrib["Id"], link.attrib["Type"].rpartition("/")[2], target

    def _read_index(self, book: str) -> bool:
        """False for another kind of Office file."""
        parts: dict[str, str] = {}
        kinds: dict[str, str] = {}
        for link, kind, part in self._links(book):
            parts[link] = kinds[kind] = part
        if "worksheet" not in kinds:
            return False
        self._epoch = date(1899, 12, 30)
        self.sheets: dict[str, str] = {}
        for found in self._each(book, "sheet", "workbookPr"):
            said = {_local(key): value for key, value in found.attrib.items()}
            if said.get("date1904") in ("1", "true"):
                self._epoch = date(1904, 1, 1)
            if found.tag == "sheet" and said.get("state", "visible") == "visible":
                self.sheets[said["name"]] = parts[said["id"]]
            if len(self.sheets) > MOST_SHEETS:
                raise FileError(f"{self._label} has over {MOST_SHEETS} sheets: save the one that you need as CSV.")
        shared = self._each(kinds["sharedStrings"], "si") if "sharedStrings" in kinds else ()
        self._strings = [_words(string) for string in shared]
        self._dates = self._date_styles(kinds["styles"]) if "styles" in kinds else set()
        return True

    def _date_styles(self, part: str) -> set[str]:
        """A spreadsheet turns `1/2` into a date and stores a number, which must not be read as one."""
        formats, styles = {str(number) for number in range(14, 23)}, set()
        for found in self._each(part, "numFmt", "cellXfs"):
            if found.tag == "cellXfs":
                styles = {str(at) for at, style in enumerate(found) if style.get("numFmtId") in formats}
            elif re.search("yy|mmm|[dm][-/.][dm]", found.get("formatCode", "")[:200].lower().replace("\\", "")):
                formats.add(found.attrib["numFmtId"])
        return styles

    def rows(self, sheet: str) -> list[RawRow]:
        try:
            return self._rows(sheet)
        except FileError:
            raise
        except (*_DAMAGE, OverflowError):
            raise self._damaged() from None

    def _rows(self, sheet: str) -> list[RawRow]:
        rows: list[RawRow] = []
        number = total = letters = 0
        for row in self._each(self.sheets[sheet], "row"):
            number, place = int(row.get("r", number + 1)), -1
            cells: list[str] = []
            for cell in row.iterfind("c"):
                place = _column(cell.attrib["r"]) if "r" in cell.attrib else place + 1
                if value := self._value(cell):
                    if place >= MOST_COLUMNS:
                        raise FileError(f"Row {number} has a cell beyond column {MOST_COLUMNS:,}: delete it.")
                    cells += [""] * (place + 1 - len(cells))
                    cells[place] = value
            if cells:
                rows.append(RawRow(number, cells))
                if row.get("hidden") in ("1", "true"):
                    self.hidden[sheet].add(number)
                total += len(cells)
                # A string is stored once however many cells show it.
                letters += sum(map(len, cells))
                if len(rows) > MOST_ROWS or total > MOST_CELLS or letters > MOST_UNPACKED:
                    raise too_large()
        return rows

    def _value(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v") or ""
        if kind == "inlineStr":
            return "".join(map(_words, cell.iterfind("is")))
        if not value:
            blank = cell.find("f") is None or (kind == "str" and cell.find("v") is not None)
            return "" if blank else Uncalculated(f"={cell.findtext('f')}")
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value in ("1", "true") else "FALSE"
        if kind != "n":
            return _unescaped(value)
        if cell.get("s") in self._dates and 0 <= float(value) < 2_000_000:
            return str(self._epoch + timedelta(float(value)))
        return f"{float(value):.15g}"


def _words(string: Element) -> str:
    """A string's text, without its phonetic guide."""
    return _unescaped("".join(part.text or "" for part in (*string.iterfind("t"), *string.iterfind("r/t"))))


def _unescaped(text: str) -> str:
    """Excel may spell any character as `_xHHHH_`, and an emoji as two of them."""
    text = re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(max(32, int(code[1], 16))), text)
    return trimmed(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _part(name: str, folder: str = "") -> str:
    """A part's name as it is compared: programs differ in their case and their slashes."""
    return posixpath.normpath(posixpath.join("/", folder, name.replace("\\", "/"))).lstrip("/").lower()


def _column(reference: str) -> int:
    letters = re.fullmatch(r"\$?([A-Z]{1,3})\$?\d+", reference.upper())
    if letters is None:
        raise ValueError(reference)
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters[1]))) - 1
