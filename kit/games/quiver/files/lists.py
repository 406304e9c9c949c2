"""Reads items, adversaries, Words and bonds from a table file or a paste."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from kit.core import BadInput, listed, one_of
from kit.core.words import quoted
from kit.files import Column, File, FileError, Reading, Row, Source, cells, load, read_text
from kit.files.grid import MOST_ROWS, RawRow, too_large, unwrapped
from kit.files.rows import lay_out, some
from kit.files.unheaded import without_bullets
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
_TAGS = {
    "size": r"(tiny|bulky)",
    "signature": r"(signature|starting)(?: item)?",
    "die": r"(?:(?:damage|dmg|attack|die) ?)?1?(d\d+)(?: (?:damage|dmg|attack))?",
    "armor": r"armou?r ?\+?(\d+)|\+?(\d+) ?(?:to )?armou?r",
    "stacks": r"(?:stacks?(?: of| to| up to)?|uses|[x×]) ?(\d+)|(\d+) ?(?:uses?|stacks?|per slot)|stack(?:s|able)",
    "charges": r"charges? ?(\d+)|(\d+) ?charges?|relic",
}
_USUAL_STACK = 3
_GROUPS = ("weapons", "armor", "armour", "gear", "equipment", "tools", "supplies", "relics", "consumables", "misc")
_AS_HEADING = "as a heading"
_BRACKETS = r"[(\[]([^()\[\]\n]+)[)\]]"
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


def _parts(text: str) -> list[str]:
    return [tag for part in re.split(r"[,;/]", text) if (tag := " ".join(part.replace(":", " ").casefold().split()))]


def _tag(tag: str) -> tuple[str, str] | None:
    """The field that a tag sets, and the value that it gives, which may be blank."""
    for key, pattern in _TAGS.items():
        if found := re.fullmatch(pattern, tag):
            return key, "".join(found.groups(""))
    return None


def _tags(cell: str) -> dict[str, Any]:
    """`Bulky, d8`, `3 uses` or `+1 Armor`: the fields of an item, as a rulebook prints them."""
    fields: dict[str, Any] = {}
    for tag in _parts(cells.text(cell)):
        if (found := _tag(tag)) is None:
            raise BadInput(f"{quoted(tag)} is not a tag like Bulky, Tiny, Signature, d8, Stacks 3 or Armor 2.")
        key, text = found
        read: Any = {"size": str, "signature": _signature, "die": _die}.get(key, int)
        value = read(text) if text else None
        if fields.get(key) is None:
            fields[key] = value
        elif value not in (None, fields[key]):
            raise BadInput(f"{quoted(cell)} gives the {key} twice.")
    return fields


_ATTACK = ("attack", "attack die", "damage", "damage die", "dice", "weapon die")
_ARMOR = Column("armor", ("armour",), _optional(cells.whole(0, entries.MOST_ARMOR)))
_NUMBERING = Column("roll", ("d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100"))
_COLUMNS = {
    "items": (
        Column("name", _HEADINGS["items"], lambda cell: cells.text(cell, entries.MOST_SENTENCE)),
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

    >>> quiver.read_lists("Adversary, Die, Armor, Health\\nBog Witch, d8, 1, 10")

    `source` is a path or the text itself. `kind` is "items", "adversaries", "words" or "bonds". If it is left out, the
    header or a workbook's sheet names decide.
    """
    return preview_lists(source, kind).value


def preview_lists(source: Source, kind: str | None = None) -> Reading[Lists]:
    """Reads lists as `read_lists` does, and adds a note for everything that was left out or assumed.

    >>> reading = quiver.preview_lists("Bow (d6 damage, Bulky)", "items")
    ... reading.value, reading.notes

    `source` and `kind` are as for `read_lists`.
    """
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
        layout = lay_out(_tags_kept_whole(file).value, (names, *others.values()))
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
    if sum(bool(line.strip()) for line in lines[heading + 1 :]) > MOST_ROWS:
        raise too_large()
    bonds: dict[int, str] = {}
    start, margin, wrapped = 0, 0, []
    for number, raw in enumerate(lines[heading + 1 :], heading + 2):
        if heading < 0 and any(_is_called(cell, "bonds") for cell in re.split(r"[,;\t]", raw)):
            return None
        line, marked = re.subn(r"^\s*(?:[-*•]\s+|\d{1,3}(?:[.):]\s+|[\t,;]\s*))", "", raw)
        line, indent = line.strip(" \t,;\xa0"), len(raw) - len(raw.lstrip())
        if not line.strip():
            start = 0
        elif start and not marked and indent > margin:
            # The comma that ends a line is part of the sentence when the sentence goes on.
            bonds[start] += "".join(re.findall(r"[,;]$", lines[number - 2].rstrip())) + f" {line}"
            wrapped.append(str(number))
        else:
            start, margin, bonds[number] = number, indent, line
    if wrapped:
        notes += (f"Read each indented row as the rest of the bond above it: {some(wrapped)}.",)
    for number, line in bonds.items():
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
    headings = _headings([RawRow(row.number, [row.cells["bond"]]) for row in rows])
    if headings:
        notes += (f"Left out {some([quoted(row.at(0)) for row in headings])}, {_AS_HEADING}.",)
    numbers = {row.number for row in headings}
    return Reading([row for row in rows if row.number not in numbers], notes)


def _headings(rows: list[RawRow]) -> list[RawRow]:
    """The rows that only name the group below: `Weapons`, `Relics:`, or capitals in a list that is not all capitals."""
    lone = [(row, row.filled[0]) for row in rows[:-1] if len(row.filled) == 1]
    mixed = any(cell != cell.upper() for row in rows for cell in row.filled if not re.match(r"1?d\d", cell))
    return [
        row
        for row, text in lone
        if re.fullmatch(r"[^\d()\[\].!?]{4,40}", text)
        and (text.endswith(":") or (mixed and text.isupper()) or text.casefold() in _GROUPS)
    ]


def _name_and_tags(text: str) -> tuple[str, dict[str, Any]]:
    """`Bow (d6, Bulky)` is a Bow. Brackets with no tag in them, as in `Rope (50 ft)`, are part of the name."""
    tagged = [found for found in re.finditer(f" ?{_BRACKETS}", text) if any(map(_tag, _parts(found[1])))]
    for found in tagged:
        text = text.replace(found[0], "")
    return text, _tags(", ".join(found[1] for found in tagged)) if tagged else {}


def _tags_kept_whole(file: File) -> Reading[File]:
    """The commas among the tags after a name do not end its cell."""
    if file.data.startswith(b"PK\x03\x04"):
        return Reading(file)

    def whole(found: re.Match[str]) -> str:
        tags = found[1]
        return found[0].replace(tags, re.sub("[,;]", "/", tags)) if any(map(_tag, _parts(tags))) else found[0]

    text, notes = read_text(file)
    return Reading(File(re.sub(rf'(?m)^[^,;\t"(\[\n]++{_BRACKETS}', whole, text).encode(), file.name), notes)


def _item(row: Row, notes: list[str]) -> Item:
    fields = {key: value for key, value in row.cells.items() if value is not None}
    name, bracketed = _name_and_tags(fields.pop("name"))
    sizes = [("size", size) for size in ("bulky", "tiny") if fields.pop(size, None)]
    said = [*bracketed.items(), *fields.pop("tags", {}).items(), *sizes]
    for key, value in said:
        if value is not None and fields.setdefault(key, value) != value:
            raise BadInput(f"{name} is given two different values for its {key}.")
    if ("charges", None) in said and "charges" not in fields:
        notes.append(f"{quoted(name)} is read as an ordinary item. A relic needs a number, as in “3 charges”.")
    if ("stacks", None) in said and "stacks" not in fields:
        fields["stacks"] = _USUAL_STACK
        notes.append(f"{quoted(name)} stacks {_USUAL_STACK} to a slot, the kit's guess. For another, write “Stacks 5”.")
    if re.search(r"(?i)[(\[].*\b(?:armou?r|damage|uses|charges|stacks|bulky|tiny|\d*d\d+)\b", name):
        notes.append(f"The brackets in {quoted(name)} are read as part of its name, not as tags like d8 or Armor 2.")
    return entries.checked_item(Item(name, **fields))


def _entry(row: Row, kind: str, notes: list[str]) -> Item | Adversary | str:
    if kind == "items":
        return _item(row, notes)
    if kind == "adversaries":
        return Adversary(row.cells["die"], row.cells.get("armor") or 0, row.cells["health"], row.cells["name"])
    text = str(row.cells[_COLUMNS[kind][0].key])
    if kind == "words" and re.search(r"[,;] ?\w", text):
        raise BadInput(f"{quoted(text)} is more than one Word: give each a line of its own.")
    return text


def _is_header(line: str) -> bool:
    first = re.split(r"[,;\t]", line)[0]
    return cells.folded(first) == "name" or any(_is_called(first, kind) for kind in KINDS)


def _table(file: File, kind: str) -> Reading[list[Row]]:
    layout = lay_out(file, _COLUMNS[kind], sheet=_HEADINGS[kind])
    if kind != "words":
        layout.leave_out(_headings(layout.rows), _AS_HEADING)
        layout.rows = without_bullets(layout.rows)
    return layout.read()


def _read(file: File, kind: str) -> tuple[tuple[Any, ...], list[str]]:
    file, decoding = _tags_kept_whole(file) if kind == "items" else Reading(file)
    reading = _sentences(file) if kind == "bonds" else None
    rows, said = reading or _table(file, kind)
    notes = [*decoding, *said]
    if len(rows) > entries.MOST_LISTED:
        raise FileError(f"{file.label} has {len(rows):,} rows, and a table lists at most {entries.MOST_LISTED} {kind}.")
    found: dict[str, tuple[Row, Any]] = {}
    for row in rows:
        try:
            entry = _entry(row, kind, notes)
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
