"""Reads items, adversaries, Words and bonds from a table file or a paste."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from kit.core import BadInput, one_of
from kit.core.words import quoted
from kit.files import Column, File, FileError, ListReader, Reading, Record, Source, cells, read_text
from kit.files.grid import Grid, Shape, some
from kit.files.layout import BULLET, lay_out
from kit.files.rows import Found
from kit.files.source import is_workbook, warned
from kit.games.quiver.files import tags
from kit.games.quiver.rules import entries
from kit.games.quiver.rules.samples import KINDS, Adversary, Lists, title_of
from kit.games.quiver.rules.sheet import NEEDED, Item

_HEADINGS = {
    "items": ("item", "items", "item name", "gear", "equipment", "weapon", "weapons"),
    "adversaries": ("adversary", "adversaries", "enemy", "enemies", "monster", "monsters", "foe", "foes", "creature"),
    "words": ("word", "words", "word of power", "words of power"),
    "bonds": ("bond", "bonds", "sentence", "sentences"),
}
_GROUPS = ("weapons", "armor", "armour", "gear", "equipment", "tools", "supplies", "relics", "consumables", "misc")
_SIZES = {"tiny": "tiny", "normal": "normal", "bulky": "bulky", "small": "tiny", "large": "bulky"}
_SLOTS = {"0.5": "tiny", "0,5": "tiny", ".5": "tiny", "1/2": "tiny", "½": "tiny", "1": "normal", "2": "bulky"}
_USE = cells.choice({name: use for use, name in NEEDED.items()} | {use: use for use in (*NEEDED, "reagent", "potion")})


def _optional(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """A dash says that the column does not apply. `n/a` may as well say that nobody knew."""

    def optional(cell: str) -> Any:
        if cells.folded(cell) == "na":
            raise BadInput(f"{quoted(cell)} could mean none or not known: give its value, or leave it blank for none.")
        return None if re.fullmatch(r"(?i)[-–—]+|none|no", cell) else read(cell)

    return optional


def _size(cell: str) -> str:
    number = re.sub(r"[.,]0+$|(?<=[.,]5)0+$", "", cell)
    return _SLOTS[number] if number in _SLOTS else cells.choice(_SIZES)(cell)


def _sentence(cell: str) -> str:
    return cells.text(cell, entries.MOST_SENTENCE)


_ATTACK = ("attack", "attack die", "damage", "damage die", "dice", "weapon die")
_ARMOR = Column("armor", ("armour",), _optional(cells.whole(0, entries.MOST_ARMOR)))
_COLUMNS = {
    "items": (
        Column("name", _HEADINGS["items"], _sentence),
        Column("die", _ATTACK, _optional(lambda cell: (0, "") if cell in ("0", "0.0") else tags.damage(cell))),
        _ARMOR,
        Column("size", ("slots", "bulk"), _optional(_size)),
        Column("bulky", (), cells.yes_no),
        Column("tiny", (), cells.yes_no),
        Column("stacks", ("stack", "stack size"), _optional(cells.whole(1, entries.MOST_STACK))),
        Column("charges", ("charge",), _optional(cells.whole(0, entries.MOST_CHARGES))),
        Column("origin", ("place of power",), _optional(cells.name)),
        Column("use", ("counts as", "tool"), _optional(_USE)),
        Column("effect", ("magic", "description", "notes"), _sentence),
        Column("signature", ("signature item", "list"), tags.is_signature),
        Column("tags", ("properties", "traits"), _optional(tags.read), guess=True, several=True),
    ),
    "adversaries": (
        Column("name", _HEADINGS["adversaries"], cells.name),
        Column("die", _ATTACK, tags.damage, required=True, guess=True),
        _ARMOR._replace(guess=True),
        Column("health", ("hp", "hit points"), cells.whole(1, entries.MOST_HEALTH), required=True, guess=True),
    ),
    "words": (Column("word", (*_HEADINGS["words"], "name"), cells.name),),
    "bonds": (Column("bond", (*_HEADINGS["bonds"], "text"), _sentence),),
}


def read_lists(source: Source, kind: str | None = None) -> Lists:
    """The entries of a CSV, TSV or .xlsx file or a paste, for `AddLists`. A `FileError` names the row and the cause.

    >>> quiver.read_lists("Adversary, Die, Armor, Health\\nBog Witch, d8, 1, 10")
    Lists(items=(), adversaries=(Adversary(die=8, armor=1, health=10, name='Bog Witch'),), words=(), bonds=())

    `source` is a path or the text itself. `kind` is "items", "adversaries", "words" or "bonds". If it is left out, the
    header or a workbook's sheet names decide. Whatever is left out or assumed is a `FileWarning`.
    """
    return warned(preview_lists(source, kind))


def preview_lists(source: Source, kind: str | None = None) -> Reading[Lists]:
    """Reads lists as `read_lists` does, with a note in place of each warning.

    >>> reading = quiver.preview_lists("Bow (d6 damage, Bulky)", "items")
    >>> reading.value.items[0].die, reading.notes
    (6, ())

    `source` and `kind` are as for `read_lists`.
    """
    return ListsReader(kind).preview(source)


def _called(heading: str) -> str | None:
    return next((kind for kind in KINDS if cells.folded(heading) in map(cells.folded, _HEADINGS[kind])), None)


def _kind_in(grid: Grid) -> str | None:
    """What a header says that it lists."""
    keys, name = set(grid.meanings.values()) if grid.header else set(), grid.place_of("name")
    said = "adversaries" if "health" in keys else name is not None and _called(grid.heading(name))
    return said or ("items" if keys - {"name", "die", "armor", "effect"} else None)


def _unwrapped_bonds(file: File) -> tuple[File, list[str]]:
    """An indented line continues the bond above it. Gives the numbers of those that did, too."""
    text, lines, wrapped, start, margin = read_text(file).value, list[str](), list[str](), None, 0
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip())
        if start is not None and line.strip() and indent > margin and not BULLET.match(line.lstrip()):
            lines[start] += f" {line.strip()}"
            lines.append("")
            wrapped.append(str(len(lines)))
        else:
            start, margin = len(lines) if line.strip() else None, indent
            lines.append(re.sub(r"^\s*\d{1,3}[\t,;:]\s*", "", line))
    return File.pasted("\n".join(lines)), wrapped


class ListsReader(ListReader[Lists]):
    noun, nouns = "entry", "entries"

    def __init__(self, kind: str | None = None) -> None:
        self._kind = None if kind is None else one_of(kind, "The kind of list", KINDS)

    def grids(self, file: File, shape: Shape | None = None, sheet: str = "") -> list[Grid]:
        others = [each._replace(required=False, guess=False) for kind in KINDS for each in _COLUMNS[kind][1:]]
        any_kind = [Column("name", tuple(each for kind in KINDS for each in _HEADINGS[kind])), *others]
        wanted = [sheet] if sheet else _HEADINGS[self._kind] if self._kind else ()
        first = lay_out(file, any_kind, sheets=wanted, shape=shape)
        if not (self._kind or sheet) and (named := {kind: it for it in first.sheets if (kind := _called(it))}):
            grids = [self._grid(file, kind, shape, name) for kind, name in named.items()]
            if rest := [quoted(name) for name in first.sheets if name not in named.values()]:
                grids[0].notes.append(f"Left out the {'sheets' if rest[1:] else 'sheet'} {some(rest)}.")
            return [replace(grid, sheets=()) for grid in grids]
        said = _kind_in(first) or _called(first.sheet)
        kind = self._kind or said or "items"
        is_table = bool(first.header and first.header.cells[1:] and first.place_of("name") is not None)
        if kind == "bonds" and not (shape or is_workbook(file) or is_table):
            text, wrapped = _unwrapped_bonds(file)
            grid = self._grid(text, kind, "lines", "")
            grid.label, grid.notes = file.label, list(read_text(file).notes)
            if wrapped:
                grid.notes.append(f"Read each indented row as the rest of the bond above it: {some(wrapped)}.")
        else:
            grid = self._grid(file, kind, shape, first.sheet)
        if not (self._kind or said):
            grid.doubt = (
                f"{file.label} does not say what it lists: choose the kind, "
                "or head the column of names Item, Adversary, Word or Bond."
            )
        elif said and said != kind:
            grid.doubt = f"{file.label} looks like another kind of list than {kind}: {said}."
        return [grid]

    def _grid(self, file: File, kind: str, shape: Shape | None, sheet: str) -> Grid:
        grid = lay_out(file, _COLUMNS[kind], sheets=[sheet], shape=shape)
        grid.kind, mixed = kind, any(cell[1:] != cell[1:].upper() for line in grid.kept for cell in line.filled)
        for line in grid.kept[:-1] if kind != "words" else ():
            text = line.filled[0]
            shouts = mixed and text.isupper() and text.isalpha() and len(text) > 3
            if not line.filled[1:] and (text.endswith(":") or shouts or text.casefold() in _GROUPS):
                line.left_out = "as a heading"
        return grid

    def entry(self, row: Record, grid: Grid, found: Found) -> tuple[str, Item | Adversary | str]:
        entry = _entry(row, grid.kind, found.notes)
        number, earlier = found.met.setdefault((grid.kind, title_of(entry).casefold()), (row.number, entry))
        if earlier is not entry:
            if not isinstance(entry, str) and earlier != entry:
                raise BadInput(f"{quoted(title_of(entry))} is in row {number} too, with other values: rename one.")
            found.notes.append(f"Row {row.number} repeats row {number}, and is listed once.")
        return grid.kind, earlier

    def describe(self, entry: tuple[str, Item | Adversary | str]) -> Sequence[str]:
        match entry[1]:
            case Adversary(die, armor, health, name):
                return [name, f"d{die}", f"Armor {armor}", f"Health {health}"]
            case Item() as item:
                return [item.name, *entries.facts(item)]
        return [entry[1]]

    def gather(self, found: Found) -> Lists:
        lists: dict[str, Any] = {kind: {} for kind in KINDS}
        for kind, entry in found.entries.values():
            lists[kind][title_of(entry)] = entry
            if len(lists[kind]) > entries.MOST_LISTED:
                raise FileError(f"A table lists at most {entries.MOST_LISTED} {kind}, and this has more.")
        return Lists(**{kind: tuple(each.values()) for kind, each in lists.items()})


def _entry(row: Record, kind: str, notes: list[str]) -> Item | Adversary | str:
    if kind == "items":
        return tags.item({key: value for key, value in row.cells.items() if value is not None}, notes)
    if kind == "adversaries":
        name, (die, words) = row.cells["name"], row.cells["die"]
        if row.cells.get("armor") is None:
            notes.append("Where no Armor is given, it is 0.")
        if words:
            notes.append(f"Left out {quoted(words)}, beside the die of {name}.")
        return Adversary(die, row.cells.get("armor") or 0, row.cells["health"], name)
    text = str(row.cells[_COLUMNS[kind][0].key])
    if kind == "words" and re.search(r"[,;] ?\w", text):
        raise BadInput(f"{quoted(text)} is more than one Word: give each a line of its own.")
    return text
