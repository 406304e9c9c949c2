"""Characters in from Grapevine, spreadsheets and typed sheets."""

from collections import Counter
from itertools import count

from msgspec.structs import replace

from kit.core import MOST_NAME, Player
from kit.core.checks import as_seen
from kit.core.words import quoted
from kit.files import File, FileError, Reading, Source, load, read_text
from kit.files.rows import some
from kit.files.source import is_workbook
from kit.games.janken.files.grapevine import read_grapevine
from kit.games.janken.files.spreadsheet import is_spreadsheet, read_spreadsheet
from kit.games.janken.files.typed import is_typed, read_typed
from kit.games.janken.rules.sheets import Character

__all__ = ["preview_characters", "read_characters"]


def read_characters(source: Source) -> list[Character]:
    """Reads a list of characters from a Grapevine XML file, a spreadsheet or typed sheets.

    >>> cast = janken.read_characters('''
    ... Name: Mara
    ... Physical: Lithe, Quick x2
    ... ''')

    `source` is a path, bytes or the text itself. What cannot be read raises a `FileError` that says why.
    """
    return preview_characters(source).value


def preview_characters(source: Source) -> Reading[list[Character]]:
    """Reads characters as `read_characters` does, with a note on everything that was left out or assumed.

    >>> janken.preview_characters('''
    ... Name: Mara
    ... Clan: Brujah
    ... Physical: Lithe
    ... ''').notes

    `source` is a path, bytes or the text itself. The characters are in the answer's `value`.
    """
    if isinstance(source, str) and source.lstrip().startswith("<"):
        source += "\n"  # One line of XML is not a path.
    file = load(source)
    found, notes = _read(file)
    names = Counter(character.name for character, _ in found)
    twins = (f"{times} characters are called {quoted(name)}." for name, times in names.items() if times > 1)
    return Reading([character for character, _ in found], (*notes, *twins))


def preview_players(file: File) -> Reading[list[Player]] | None:
    """For the set-up page: a seat for each character in a file, or None if it is a plain roster."""
    if not is_spreadsheet(file) and (
        is_workbook(file) or not (_is_xml(text := read_text(file).value) or is_typed(text))
    ):
        return None
    found, notes = _read(file)
    players, taken = [], set[str]()
    for character, gm in found:
        first = character.name or "Character"
        names = (first if number == 1 else f"{first[: MOST_NAME - 5]} {number}" for number in count(1))
        name = next(name for name in names if as_seen(name) not in taken)
        taken.add(as_seen(name))
        if name != character.name:
            whose = f"Another {quoted(character.name)}" if character.name else "A character with no name"
            notes += (f"{whose} is seated as {quoted(name)}.",)
        brings = character != Character(character.name)
        players.append(replace(character.as_player() if brings else Player(name), name=name, gm=gm))
    if blank := [player.name for player in players if not player.details]:
        notes += (f"The kit's starter character stands in for the blank sheet of {some(blank)}.",)
    return Reading(players, notes)


def _is_xml(text: str) -> bool:
    start = text.lstrip()[:2000].casefold()
    return start.startswith(("<?", "<!")) or "<grapevine" in start or (start[0] == "<" and "<traitlist" in start)


def _read(file: File) -> Reading[list[tuple[Character, bool]]]:
    """Each character, and whether the file marks it as the GM's."""
    if is_spreadsheet(file):
        return read_spreadsheet(file)
    if is_workbook(file):
        raise FileError(f"{file.label} holds no characters: the kit looks for columns such as Name and Physical.")
    text, notes = read_text(file)
    is_xml = _is_xml(text)
    characters, more = read_grapevine(text) if is_xml else read_typed(text)
    if not characters:
        wanted = "Grapevine XML with at least one character" if is_xml else "lines such as “Physical: Brutal, Quick x2”"
        raise FileError(f"{file.label} holds no characters: the kit looks for {wanted}.")
    return Reading([(character, False) for character in characters], (*notes, *more))
