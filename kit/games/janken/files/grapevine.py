"""Grapevine's XML, streamed: only names, traits, Abilities and Willpower are ever kept."""

import re
from collections import Counter
from xml.parsers import expat

from kit.core import MOST_NAME, counted, listed, plain_text
from kit.core.words import quoted
from kit.files import FileError, Reading
from kit.files.grid import Line
from kit.games.janken.files.typed import as_line, on_line
from kit.games.janken.rules.lists import read_number
from kit.games.janken.rules.sheets import CATEGORIES, MOST_CHARACTERS, Character, built

MOST_DEPTH = 50

# Any other element is a character too if it has a list of Physical, Mental or Social traits.
_TYPES = {
    *("vampire", "werewolf", "mortal", "changeling", "wraith", "mage"),
    *("fera", "various", "mummy", "kueijin", "hunter", "demon"),
}

_LISTS = {title: title for title in (*CATEGORIES, "abilities")} | {
    f"negative {each}": "negative" for each in CATEGORIES
}

_ATTRIBUTE = r"""\s+[\w.:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*')"""
# Grapevine writes a vampire's aura and then its bonus under the same name, which XML forbids.
_SECOND_AURA = re.compile(rf"(<vampire(?>(?:{_ATTRIBUTE})*?(?=\s+aura\s*=){_ATTRIBUTE})\s+)aura(?=\s*=)", re.IGNORECASE)


class _Record:
    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag, self.attributes, self.line = tag, attributes, line
        self.lists: dict[str, list[tuple[dict[str, str], int]]] = {}

    @property
    def is_character(self) -> bool:
        return self.tag in _TYPES or any(category in self.lists for category in CATEGORIES)

    def as_line(self) -> Line:
        lists = {
            title: "\n".join(f"{trait.get('name', '')} x{trait.get('val', '').strip() or 1}" for trait, _ in traits)
            for title, traits in self.lists.items()
        }
        own = {key: self.attributes.get(key, "") for key in ("name", "willpower")}
        return as_line(self.line, own | lists, self.character)

    def character(self) -> Character:
        name = plain_text(self.attributes.get("name", ""), "A character's name", MOST_NAME)
        # Only which negative traits a character has matters, so a blank row or an odd value there spoils nothing.
        flaws = (trait.get("name", "").strip()[:MOST_NAME] for trait, _ in self.lists.get("negative", ()))
        lists = {"negative": [(flaw, 1) for flaw in flaws if flaw]}
        for title in (*CATEGORIES, "abilities"):
            for trait, line in self.lists.get(title, ()):
                with on_line(line, name):
                    adjective = plain_text(trait.get("name", ""), "A trait's name", MOST_NAME)
                    count = read_number(trait.get("val", "").strip() or "1", f"The value of {quoted(adjective)}")
                    lists.setdefault(title, []).append((adjective, count))
        with on_line(self.line, name):
            return built(name, lists, read_number(self.attributes.get("willpower", "").strip() or "0", "Willpower"))


class _Reader:
    def __init__(self) -> None:
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.StartDoctypeDeclHandler = self.doctype
        self.depth = 0
        self.record_depth = 1
        self.record: _Record | None = None
        self.traits: list[tuple[dict[str, str], int]] | None = None
        self.characters: list[Line] = []
        self.others: Counter[str] = Counter()

    def refusal(self, cause: str) -> FileError:
        return FileError(f"Line {self.parser.CurrentLineNumber}: {cause}")

    def doctype(self, name: str, system: str | None, public: str | None, has_subset: bool) -> None:
        # Entities can be declared nowhere else, so nothing is ever expanded or fetched.
        if has_subset or system or public:
            raise self.refusal("this XML declares its own entities or document type, which Grapevine never does.")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag, attributes = tag.casefold(), {name.casefold(): value for name, value in attributes.items()}
        self.depth += 1
        if self.depth > MOST_DEPTH:
            raise self.refusal(f"this XML is nested more than {MOST_DEPTH} deep, so it is not Grapevine's.")
        if self.depth == 1 and tag == "grapevine":
            self.record_depth = 2
        level, line = self.depth - self.record_depth, self.parser.CurrentLineNumber
        if level == 0:
            self.record = _Record(tag, attributes, line)
        elif level == 1 and self.record:
            title = _LISTS.get(attributes.get("name", "").strip().casefold())
            self.traits = self.record.lists.setdefault(title, []) if title and tag == "traitlist" else None
        elif level == 2 and tag == "trait" and self.traits is not None:
            self.traits.append((attributes, line))

    def end(self, tag: str) -> None:
        if self.depth == self.record_depth and self.record:
            if self.record.is_character:
                self.characters.append(self.record.as_line())
            elif "name" in self.record.attributes:
                self.others[self.record.tag[:30]] += 1
            if len(self.characters) > MOST_CHARACTERS:
                raise self.refusal(f"one file can hold at most {MOST_CHARACTERS:,} characters.")
        self.depth -= 1


def read_grapevine(text: str) -> Reading[list[Line]]:
    reader = _Reader()
    body = text.lstrip()
    if body.startswith("<?xml"):
        # Blank lines before the declaration are not XML, but a paste has them. Moved after it, they keep line numbers.
        body = body.replace("?>", "?>" + "\n" * text.count("\n", 0, len(text) - len(body)), 1)
    else:
        body = text
    try:
        reader.parser.Parse(_SECOND_AURA.sub(r"\1aura-bonus", body), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise FileError(f"Line {error.lineno}: the XML is damaged ({cause}); save it from Grapevine again.") from None
    notes = ["Only traits, negative traits, Abilities and Willpower are read, at full strength: no powers or notes."]
    if reader.others:
        kinds = listed(counted(count, tag) for tag, count in reader.others.most_common(12))
        notes.append(f"Left out, as not characters: {kinds}.")
    return Reading(reader.characters, tuple(notes))
