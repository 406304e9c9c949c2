"""Characters in from Grapevine and from typed sheets."""

from collections import Counter

from kit.core.words import quoted
from kit.files import FileError, Reading, Source, load, read_text
from kit.games.janken.files.grapevine import read_grapevine
from kit.games.janken.files.typed import read_typed
from kit.games.janken.rules.sheets import Character

__all__ = ["preview_characters", "read_characters"]


def read_characters(source: Source) -> list[Character]:
    """Reads a list of characters from a Grapevine XML file, or from typed sheets.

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
    text, notes = read_text(file)
    start = text.lstrip()[:2000].casefold()
    is_xml = start.startswith(("<?", "<!")) or "<grapevine" in start or (start[0] == "<" and "<traitlist" in start)
    characters, more = read_grapevine(text) if is_xml else read_typed(text)
    if not characters:
        wanted = "Grapevine XML with at least one character" if is_xml else "lines such as “Physical: Brutal, Quick x2”"
        raise FileError(f"{file.label} holds no characters: the kit looks for {wanted}.")
    names = Counter(character.name for character in characters)
    twins = (f"{count} characters are called {quoted(name)}." for name, count in names.items() if count > 1)
    return Reading(characters, (*notes, *more, *twins))
