"""Characters in from Grapevine, spreadsheets and typed sheets."""

from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from kit.core import MOST_NAME, Player, counted
from kit.core.checks import as_seen
from kit.core.words import quoted
from kit.files import File, FileError, ListReader, Reading, Record, Source, read_text
from kit.files.grid import Grid, Shape
from kit.files.roster import seated
from kit.files.rows import Found
from kit.files.source import is_workbook, warned
from kit.games.janken.files.grapevine import read_grapevine
from kit.games.janken.files.spreadsheet import character_in, grid_of, spreadsheet_in
from kit.games.janken.files.typed import is_typed, read_typed
from kit.games.janken.rules.sheets import CATEGORIES, MOST_CHARACTERS, Character, from_typed

__all__ = ["preview_characters", "read_characters"]

T = TypeVar("T")


def read_characters(source: Source) -> list[Character]:
    """Reads a list of characters from a Grapevine XML file, a spreadsheet or typed sheets.

    >>> cast = janken.read_characters('''
    ... Name: Mara
    ... Physical: Lithe, Quick x2
    ... ''')

    `source` is a path, bytes or the text itself. What cannot be read raises a `FileError` that says why, and whatever
    is left out or assumed is a `FileWarning`.
    """
    return warned(preview_characters(source))


def preview_characters(source: Source) -> Reading[list[Character]]:
    """Reads characters as `read_characters` does, with a note in place of each warning.

    >>> janken.preview_characters('''
    ... Name: Mara
    ... Clan: Brujah
    ... Physical: Lithe
    ... ''').notes
    ('Left out row 3 (“Clan”), as challenges do not use them.',)

    `source` is a path, bytes or the text itself. The characters are in the answer's `value`.
    """
    if isinstance(source, str) and source.lstrip().startswith("<"):
        source += "\n"  # One line of XML is not a path.
    return Cast().preview(source)


def _is_xml(text: str) -> bool:
    start = text.lstrip()[:2000].casefold()
    return start.startswith(("<?", "<!")) or "<grapevine" in start or (start[0] == "<" and "<traitlist" in start)


def _counts(character: Character) -> list[str]:
    counts = (f"{category.title()} {len(character.traits(category))}" for category in CATEGORIES)
    return [*counts, counted(len(character.abilities), "Ability", "Abilities"), f"Willpower {character.willpower}"]


class _Characters(ListReader[list[T]]):
    noun = "character"

    def grids(self, file: File, shape: Shape | None = None, sheet: str = "") -> list[Grid]:
        if not (grid := spreadsheet_in(file, sheet)):
            if is_workbook(file):
                raise FileError(
                    f"{file.label} holds no characters: the kit looks for columns such as Name and Physical."
                )
            text, notes = read_text(file)
            lines, more = read_grapevine(text) if _is_xml(text) else read_typed(text)
            if not (grid := grid_of(file, lines, (*notes, *more))).kept:
                wanted = (
                    "Grapevine XML with a character in it" if _is_xml(text) else "lines such as “Physical: Quick x2”"
                )
                raise FileError(f"{file.label} holds no characters: the kit looks for {wanted}.")
        if len(grid.kept) > MOST_CHARACTERS:
            raise FileError(f"One file can hold at most {MOST_CHARACTERS:,} characters.")
        return [grid]


class Cast(_Characters[Character]):
    def entry(self, row: Record, grid: Grid, found: Found) -> Character:
        character = character_in(row)
        if found.met.setdefault(character.name, row.number) != row.number:
            found.notes.append(f"More than one character is called {quoted(character.name)}.")
        return character

    def describe(self, entry: Character) -> Sequence[str]:
        return [entry.name or "No name", *_counts(entry)]


class _Seats(_Characters[Player]):
    noun = "seat"

    def entry(self, row: Record, grid: Grid, found: Found) -> Player:
        character = character_in(row)
        first = character.name or "Character"
        names = (first if number == 1 else f"{first[: MOST_NAME - 5]} {number}" for number in count(1))
        name = next(name for name in names if ("name", as_seen(name)) not in found.met)
        if name != character.name:
            whose = f"Another {quoted(character.name)}" if character.name else "A character with no name"
            found.notes.append(f"{whose} is seated as {quoted(name)}.")
        player = Player(name) if character == Character(character.name) else character.as_player()
        return seated(replace(player, name=name, gm=row.cells.get("gm", False)), row, found)

    def describe(self, entry: Player) -> Sequence[str]:
        sheet = (
            _counts(from_typed(entry.details)) if entry.details else ["a blank sheet, so the kit's starter character"]
        )
        return [entry.name, *(["GM"] if entry.gm else []), *sheet]


def preview_players(file: File) -> ListReader[list[Player]] | None:
    """For the set-up page: reads a seat for each character in a file. None if it is a plain roster."""
    if spreadsheet_in(file) or (not is_workbook(file) and (_is_xml(text := read_text(file).value) or is_typed(text))):
        return _Seats()
    return None
