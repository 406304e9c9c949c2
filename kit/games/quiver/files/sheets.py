"""Character sheets as CSV, which another table can read back."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, get_args

from msgspec.structs import asdict, replace

from kit.core import BadInput
from kit.core.words import quoted, suggest
from kit.files import Column, File, ListReader, Record, Source, cells, csv_text
from kit.files.grid import Grid, Line, Shape
from kit.files.rows import Found
from kit.files.source import warned
from kit.games.quiver.rules.carrying import checked_thing
from kit.games.quiver.rules.entries import facts
from kit.games.quiver.rules.sheet import Character, Item, Place, Purpose, Size, Status, Thing
from kit.games.quiver.rules.state import State
from kit.table import Seat, Table


def _text(cell: str) -> str:
    """`csv_text` also guards against a formula after a semicolon."""
    return cells.text(re.sub(r"(?<=;)'(?=[=+\-@])", "", cell))


def _one_of(words: tuple[str, ...]) -> Callable[[str], str]:
    return cells.choice({word: word for word in words if word})


_NUMBER = cells.whole(0, 1000)
_BACKGROUNDS = ("past_description", "past_occupation", "present_description", "present_occupation")
_ON_SHEET = {
    "pronouns": _text,
    "story": _text,
    "status": _one_of(get_args(Status)),
    "guard": _NUMBER,
    "hands": _NUMBER,
    "wounds_due": _NUMBER,
    "loss_due": cells.yes_no,
}
_ON_THING = {
    "place": _one_of(get_args(Place)),
    "count": _NUMBER,
    "wear": _NUMBER,
    "spent": _NUMBER,
    "words": lambda cell: tuple(_text(line) for line in cell.splitlines() if line.strip()),
    "side_effect": _text,
    "row": _NUMBER,
    "treated": cells.yes_no,
}
_ON_ITEM = {
    "size": _one_of(get_args(Size)),
    "stacks": _NUMBER,
    "die": cells.die,
    "armor": _NUMBER,
    "charges": _NUMBER,
    "origin": _text,
    "use": _one_of(get_args(Purpose)),
    "effect": _text,
    "signature": cells.yes_no,
}
_READERS: dict[str, Callable[[str], Any]] = {
    "kind": _one_of(("character", "item", "condition", "effect", "bond")),
    **dict.fromkeys(("character", "player", "name", *_BACKGROUNDS), _text),
    **_ON_SHEET,
    **_ON_THING,
    **_ON_ITEM,
    **dict.fromkeys(("picked_by", "bond_with", "how"), _text),
}
_COLUMNS = [Column(key, (), read, required=key == "character") for key, read in _READERS.items()]


def _rows(view: State, key: str) -> Iterator[dict[str, Any]]:
    character = view.characters[key]
    backgrounds = dict(zip(_BACKGROUNDS, (*character.past, *character.present), strict=True))
    yield {**asdict(character), **backgrounds, "kind": "character"}
    for thing in character.things:
        fields = asdict(thing.item) | asdict(thing) | {"words": "\n".join(thing.words)}
        filled = {field: value for field, value in fields.items() if value}
        yield {**filled, "kind": "condition" if thing.condition else "item"}
    for effect in character.effects:
        yield {"kind": "effect", "name": effect}
    for tie in view.bonds_of(key):
        yield {
            "kind": "bond",
            "name": tie.sentence,
            "picked_by": view.called(tie.by),
            "bond_with": view.called(tie.to),
            "how": tie.how,
        }


def sheets_csv(table: Table | Seat, who: str | None = None) -> str:
    """The party's sheets as CSV: a row for each character, and for each item, condition, potion at work and bond.

    >>> text = quiver.sheets_csv(quiver.sample(), "Alex")

    `table` is a table or one of its seats. `who` names one seat or character, to leave the others out.
    """
    view = table.view if isinstance(table, Seat) else table.state if isinstance(table, Table) else None
    if not isinstance(view, State):
        raise BadInput("sheets_csv takes a table of Quiver, or one of its seats.")
    keys = [key for key in (view.keys if who is None else [view.whose(who)]) if key in view.characters]
    if not keys:
        raise BadInput("Nobody has a character yet." if who is None else f"{who} has no character yet.")
    rows = (row | {"character": view.called(key), "player": view.name(key)} for key in keys for row in _rows(view, key))
    return csv_text((column.title for column in _COLUMNS), (map(row.get, _READERS) for row in rows))


def read_sheets(source: Source) -> tuple[Character, ...]:
    """The characters in a file that `sheets_csv` wrote, for `Carry`. A `FileError` names the row and the cause.

    >>> wren, *others = quiver.read_sheets(quiver.sheets_csv(quiver.sample()))

    `source` is a path or the text itself. The file may have been edited, or saved again as TSV or .xlsx.
    """
    return warned(SheetsReader().preview(source))


class SheetsReader(ListReader[tuple[Character, ...]]):
    columns, noun = _COLUMNS, "line"

    def grids(self, file: File, shape: Shape | None = None, sheet: str = "") -> list[Grid]:
        (grid,) = super().grids(file, shape, sheet)
        if not {"kind", "character"} <= {*grid.meanings.values()}:
            grid.doubt = f"{file.label} is not a Quiver sheet: download one from the other table's Sheet tab."
        return [grid]

    def in_order(self, grid: Grid) -> list[Line]:
        return sorted(grid.kept, key=lambda line: cells.folded(line.at(grid.place_of("kind") or 0)) != "character")

    def entry(self, row: Record, grid: Grid, found: Found) -> Record:
        name = row.cells["character"]
        found.met[name] = _with_row(found.met, name, row)
        if row.cells["kind"] == "bond":
            found.notes.append("Bonds stay behind: make new ones with this party.")
        return row

    def describe(self, entry: Record) -> Sequence[str]:
        told = entry.cells
        if told["kind"] == "character":
            return [told["character"], *(f"{key.title()} {told[key]}" for key in ("guard", "status") if key in told)]
        item = Item("", **{key: value for key, value in told.items() if key in _ON_ITEM})
        return [told.get("name", ""), f"{told['character']}'s {told['kind']}", *facts(item)]

    def gather(self, found: Found) -> tuple[Character, ...]:
        return tuple(found.met.values())


def _with_row(found: dict[str, Character], name: str, row: Record) -> Character:
    def given(fields: dict[str, Any]) -> dict[str, Any]:
        return {field: value for field, value in row.cells.items() if field in fields}

    kind = row.cells["kind"]
    if kind == "character":
        if name in found:
            raise BadInput(f"{quoted(name)} has a character row already.")
        was, did, now, does = (row.cells.get(key, "") for key in _BACKGROUNDS)
        return Character(name, (was, did), (now, does), **given(_ON_SHEET))
    if (character := found.get(name)) is None:
        raise BadInput(f"{quoted(name)} has no row of the kind “character”{suggest(name, found)}")
    if kind == "bond":
        return character
    if "name" not in row.cells:
        raise BadInput(f"this {kind} has nothing under Name.")
    if kind == "effect":
        return replace(character, effects=(*character.effects, row.cells["name"]))
    item = Item(row.cells["name"], **given(_ON_ITEM))
    thing = checked_thing(Thing(character.last_id + 1, item, condition=kind == "condition", **given(_ON_THING)))
    return replace(character, things=(*character.things, thing), last_id=thing.id)
