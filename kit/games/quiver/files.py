"""Reads items, adversaries, Words and bonds from a table file or a paste."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from kit.core import BadInput, listed, one_of
from kit.core.words import quoted
from kit.files import Column, File, FileError, Reading, Row, Source, cells, load, read_rows, read_text
from kit.files.grid import unwrapped
from kit.files.rows import lay_out, some
from kit.games.quiver.rules import entries
from kit.games.quiver.rules.samples import KINDS, Adversary, Lists, title_of
from kit.games.quiver.rules.sheet import NEEDED, Item

_HEADINGS = {
    "items": ("item", "items", "item name", "gear", "equipment", "weapon", "weapons"),
    "adversaries": ("adversary", "adversaries", "enemy", "enemies", "monster", "monsters", "foe", "foes", "creature"),
    "words": ("word", "words", "word of power", "words of power"),
    "bonds": ("bond", "bonds", "sentence", "sentences"),
}
_NONE = re.compile(r"(?i)[-–—]+|n/?a|none|no")
_A_TAG = re.compile(r"(?i)(^|[,;/]) ?(1?d\d+|tiny|bulky|signature|(stacks|armou?r|charges):? ?\d+) ?($|[,;/])")
_SIZES = {"tiny": "tiny", "normal": "normal", "bulky": "bulky", "small": "tiny", "large": "bulky"}
_SLOTS = {"0.5": "tiny", "0,5": "tiny", ".5": "tiny", "1/2": "tiny", "½": "tiny", "1": "normal", "2": "bulky"}
_USE = cells.choice({name: use for use, name in NEEDED.items()} | {use: use for use in (*NEEDED, "reagent", "potion")})


def _optional(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """A dash in a table of items says that the column does not apply."""
    return lambda cell: None if _NONE.fullmatch(cell) else read(cell)


def _size(cell: str) -> str:
    number = re.sub(r"[.,]0+$|(?<=[.,]5)0+$", "", cell)
    return _SLOTS[number] if number in _SLOTS else cells.choice(_SIZES)(cell)


def _die(cell: str) -> int:
    return entries.attack_die(cells.die(cell), "an attack die")


def _signature(cell: str) -> bool:
    word = cells.folded(cell).removesuffix("s").removesuffix("item")
    return word == "signature" or (word != "starting" and cells.yes_no(cell))


def _tags(cell: str) -> dict[str, Any]:
    """`Bulky, d8`, `Stacks 3` or `Armor 2`: the fields of an item, as a rulebook prints them."""
    fields: dict[str, Any] = {}
    for tag in filter(None, (part.strip().casefold() for part in re.split(r"[,;/]", cells.text(cell)))):
        if tag in ("tiny", "bulky"):
            found: tuple[str, Any] = "size", tag
        elif tag in ("signature", "starting"):
            found = "signature", tag == "signature"
        elif re.fullmatch(r"1?d\d+", tag):
            found = "die", _die(tag)
        elif number := re.fullmatch(r"(stacks|armou?r|charges):? ?(\d{1,4})", tag):
            found = number[1].replace("armour", "armor"), int(number[2])
        else:
            raise BadInput(f"{quoted(tag)} is not a tag like Bulky, Tiny, Signature, d8, Stacks 3 or Armor 2.")
        if fields.setdefault(*found) != found[1]:
            raise BadInput(f"{quoted(cell)} gives the {found[0]} twice.")
    return fields


_ATTACK = ("attack", "attack die", "damage", "damage die", "dice", "weapon die")
_ARMOR = Column("armor", ("armour",), _optional(cells.whole(0, entries.MOST_ARMOR)))
_NUMBERING = Column("roll", ("d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100"))
_COLUMNS = {
    "items": (
        Column("name", _HEADINGS["items"], cells.name),
        Column("die", _ATTACK, _optional(lambda cell: 0 if cell in ("0", "0.0") else _die(cell))),
        _ARMOR,
        Column("size", ("slots", "bulk"), _optional(_size)),
        Column("bulky", (), cells.yes_no),
        Column("tiny", (), cells.yes_no),
        Column("stacks", ("stack", "stack size"), _optional(cells.whole(1, entries.MOST_STACK))),
        Column("charges", ("charge",), _optional(cells.whole(0, entries.MOST_CHARGES))),
        Column("origin", ("place of power",), _optional(cells.name)),
        Column("use", ("counts as", "tool"), _optional(_USE)),
        Column("effect", ("magic", "description", "notes"), lambda cell: cells.text(cell, entries.MOST_SENTENCE)),
        Column("signature", ("signature item", "list"), _signature),
        Column("tags", ("properties", "traits"), _optional(_tags), guess=True),
    ),
    "adversaries": (
        Column("name", _HEADINGS["adversaries"], cells.name),
        Column("die", _ATTACK, _die, required=True, guess=True),
        _ARMOR._replace(guess=True),
        Column("health", ("hp", "hit points"), cells.whole(1, entries.MOST_HEALTH), required=True, guess=True),
    ),
    "words": (Column("word", (*_HEADINGS["words"], "name"), cells.name), _NUMBERING),
    "bonds": (
        Column("bond", (*_HEADINGS["bonds"], "text"), lambda cell: cells.text(cell, entries.MOST_SENTENCE)),
        _NUMBERING,
    ),
}


def read_lists(source: Source, kind: str | None = None) -> Lists:
    """The entries of a CSV, TSV or .xlsx file or a paste, for `AddLists`. A `FileError` names the row and the cause.

    `kind` is "items", "adversaries", "words" or "bonds". Left out, the header tells, or a workbook's sheet names.
    """
    return preview_lists(source, kind).value


def preview_lists(source: Source, kind: str | None = None) -> Reading[Lists]:
    """As `read_lists`, with a note for everything that was left out or assumed."""
    file = load(source)
    sheets = _sheets(file)
    named = [each for each in KINDS if any(_is_called(sheet, each) for sheet in sheets)]
    kinds = [one_of(kind, "The kind of list", KINDS)] if kind is not None else named or [_kind_of(file)]
    found, notes = {}, []
    for each in kinds:
        try:
            found[each], said = _read(file, each)
        except FileError as refusal:
            raise FileError(f"In the sheet of {each}: {refusal}") if len(kinds) > 1 else refusal from None
        notes += [note for note in said if len(kinds) == 1 or not note.startswith("Read the sheet")]
    if len(kinds) > 1 and (rest := [name for name in sheets if not any(_is_called(name, each) for each in kinds)]):
        notes.append(f"Left out the sheet{'s' * (len(rest) > 1)} {listed(map(quoted, rest))}.")
    return Reading(Lists(**found), tuple(notes))


def _is_called(heading: str, kind: str) -> bool:
    return cells.folded(heading) in map(cells.folded, _HEADINGS[kind])


def _sheets(file: File) -> list[str]:
    if not file.data.startswith(b"PK\x03\x04"):
        return []
    from kit.files.workbook import Workbook

    return list(Workbook(file).sheets)


def _kind_of(file: File) -> str:
    names = Column("name", tuple(heading for kind in KINDS for heading in _HEADINGS[kind]))
    others = {
        column.key: column._replace(required=False, guess=False) for kind in KINDS for column in _COLUMNS[kind][1:]
    }
    if _lone_heading(file, "bonds") not in (None, -1):
        return "bonds"
    try:
        layout = lay_out(file, (names, *others.values()))
    except FileError as refusal:
        if "no header" not in str(refusal):
            raise
    else:
        if "health" in layout.places:
            return "adversaries"
        for kind in KINDS:
            if _is_called(layout.heading(layout.places["name"]), kind):
                return kind
        if layout.header and layout.places.keys() - {"name", "die", "armor", "effect", "roll"}:
            return "items"
    raise FileError(
        f"{file.label} does not say what it lists: choose the kind, "
        "or head the column of names Item, Adversary, Word or Bond."
    )


def _lone_heading(file: File, kind: str) -> int | None:
    """In text, the line that is only this kind's heading, or -1 with none. None for a workbook."""
    if file.data.startswith(b"PK\x03\x04"):
        return None
    lines = read_text(file).value.split("\n")[:30]
    found = [at for at, line in enumerate(lines) if _is_called(line, kind) and not re.search(r"[,;\t]", line)]
    return found[-1] if found else -1


def _sentences(file: File) -> Reading[list[Row]] | None:
    """Bonds a line each, whose commas are not separators. None if they are a column of a wider table."""
    if (heading := _lone_heading(file, "bonds")) is None:
        return None
    if heading < 0:
        with suppress(FileError):
            if lay_out(file, _COLUMNS["bonds"]).header:
                return None
    text, notes = read_text(file)
    lines, rows = unwrapped(text).split("\n"), []
    if above := [line for line in lines[: max(heading, 0)] if line.strip()]:
        notes += (f"Left out {listed(map(quoted, above))}, above the header.",)
    for number, line in enumerate(lines[heading + 1 :], heading + 2):
        if heading < 0 and any(_is_called(cell, "bonds") for cell in re.split(r"[,;\t]", line)):
            return None
        line = re.sub(r"^\s*(?:[-*•]\s+|\d{1,3}(?:[.):]\s+|[\t,;]\s*))", "", line).strip(" \t,;\xa0")
        if line.startswith('"') and line.count('"') % 2:
            raise FileError(f"Row {number} opens a quotation mark that it does not close: keep each bond to one line.")
        if within := re.fullmatch(r'"((?:[^"]|"")*)"', line):
            line = within[1].replace('""', '"')
        if line.strip():
            try:
                rows.append(Row(number, {"bond": _COLUMNS["bonds"][0].read(line)}))
            except BadInput as refusal:
                raise FileError(f"Row {number}: {refusal}") from None
    if not rows:
        raise FileError(f"{file.label} has no bonds in it.")
    return Reading(rows, notes)


def _name_and_tags(text: str) -> tuple[str, dict[str, Any]]:
    """`Bow (d6, Bulky)` is a Bow. Brackets with no tag in them, as in `Rope (50 ft)`, are part of the name."""
    found = re.fullmatch(r"(.+?) ?[(\[]([^()\[\]]+)[)\]]", text)
    if found and _A_TAG.search(found[2]):
        return found[1], _tags(found[2])
    return text, {}


def _item(row: Row) -> Item:
    fields = {key: value for key, value in row.cells.items() if value is not None}
    fields["name"], bracketed = _name_and_tags(fields["name"])
    sizes = [("size", size) for size in ("bulky", "tiny") if fields.pop(size, None)]
    said = [*bracketed.items(), *fields.pop("tags", {}).items(), *sizes]
    for key, value in said:
        if fields.setdefault(key, value) != value:
            raise BadInput(f"{fields['name']} is given two different values for its {key}.")
    return entries.checked_item(Item(**fields))


def _entry(row: Row, kind: str) -> Item | Adversary | str:
    if kind == "items":
        return _item(row)
    if kind == "adversaries":
        return Adversary(row.cells["die"], row.cells.get("armor") or 0, row.cells["health"], row.cells["name"])
    text = str(row.cells[_COLUMNS[kind][0].key])
    if kind == "words" and re.search(r"[,;] ?\w", text):
        raise BadInput(f"{quoted(text)} is more than one Word: give each a line of its own.")
    return text


def _is_header(line: str) -> bool:
    first = re.split(r"[,;\t]", line)[0]
    return cells.folded(first) == "name" or any(_is_called(first, kind) for kind in KINDS)


def _read(file: File, kind: str) -> tuple[tuple[Any, ...], list[str]]:
    reading = _sentences(file) if kind == "bonds" else None
    rows, said = reading or read_rows(file, _COLUMNS[kind], sheet=_HEADINGS[kind])
    notes = list(said)
    if len(rows) > entries.MOST_LISTED:
        raise FileError(f"{file.label} has {len(rows):,} rows, and a table lists at most {entries.MOST_LISTED} {kind}.")
    found: dict[str, tuple[Row, Any]] = {}
    for row in rows:
        try:
            entry = _entry(row, kind)
        except BadInput as refusal:
            raise row.error(str(refusal)) from None
        if row is rows[0] and _is_header(title_of(entry)):
            raise row.error(f"{quoted(title_of(entry))} looks like the header of another kind of list than {kind}.")
        first, earlier = found.setdefault(title_of(entry).casefold(), (row, entry))
        if first is not row and not isinstance(entry, str) and earlier != entry:
            raise row.error(f"{quoted(title_of(entry))} is in row {first.number} too, with other values: rename one.")
        if first is not row:
            notes.append(f"Left out row {row.number}, which repeats row {first.number}.")
    if any("roll" in row.cells for row in rows):
        notes.append("Left out the column that numbers the rows.")
    if kind == "adversaries" and (bare := [row.cells["name"] for row in rows if row.cells.get("armor") is None]):
        notes.append(f"No Armor is given for {some(bare)}, so it is 0.")
    return tuple(entry for _, entry in found.values()), notes
