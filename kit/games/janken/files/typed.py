"""Character sheets as players type them: a heading, then a list on the same line or on those below."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from kit.core import MOST_NAME, BadInput, counted, plain_text
from kit.core.words import quoted
from kit.files import FileError, Reading
from kit.files.grid import Line
from kit.games.janken.rules.lists import MOST_LIST, read_list, read_number
from kit.games.janken.rules.sheets import CATEGORIES, FIELDS, Character, built, gathered, typed

MOST_TYPED = 500_000
"""Characters of text."""

_HEADINGS = {
    "name": r"character name|character|name",
    "physical": r"physicals?|phys\.?",
    "mental": r"mentals?|ment\.?",
    "social": r"socials?|soc\.?",
    "abilities": r"abilities|ability|skills|talents|knowledges",
    "willpower": r"(?:permanent )?(?:will ?power|wp)",
    "negative": r"neg(?:ative)?s?\.?(?: (?:physical|mental|social)s?)?",
    # Known by name so that, even with no colon, none is ever taken for one more trait of the list above it.
    "other": r"attributes|backgrounds?|blood(?: pool)?|clan|"
    r"concept|demeanou?r|derangements|disciplines|equipment|experience|xp|flaws|generation|gifts|gnosis|health|"
    r"humanity|influences?|merits|morality|nature|notes?|path|player(?: name)?|rage|rituals|sect|status|tribe|virtues",
}
_HEADING = re.compile(
    r"(?:(?P<before>\d{1,3}) )?(?:"
    + "|".join(f"(?P<{field}>{words})" for field, words in _HEADINGS.items())
    + r")(?: traits?)? ?(?:[(\[](?P<note>[^()\[\]]*)[)\]]|[x×]? ?(?P<after>\d{1,3})(?= ?[:：]))?"
    r"(?: ?(?:[:：=\t]|[-–—] |$)|(?= ?[x×]?[\d●•]))(?P<rest>.*)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([^:,;()]{1,40}):(.*)")
_BULLET = re.compile(r"[-–—*•·+] ?|\d{1,3}[.)] ")
_RULE = re.compile(r"[-–—=_*#~ ]{2,}")


class _Section(NamedTuple):
    """A heading and the lines under it. `field` is "other" for what is left out, and "stray" under no heading."""

    field: str
    label: str
    line: int
    total: str
    inline: bool
    rows: list[tuple[int, str]]


def _heading(line: str, number: int) -> _Section | None:
    bare = re.sub(r"^(?:#+|[-*•] ) ?|\*\*|__", "", line).strip()
    found = _HEADING.match(bare)
    if not found:
        return None
    field = next(field for field in _HEADINGS if found[field])
    note, rest = found["note"] or "", found["rest"].strip()
    if note.casefold().startswith("neg"):
        field = "negative" if field in CATEGORIES else "other"
    stated = re.fullmatch(r"[x×]?(\d{1,9})(?:\.0)?(?: traits?)?", note.strip(), re.IGNORECASE)
    total = found["before"] or found["after"] or (stated[1] if stated else "")
    label = bare[: found.start("rest")].strip(" :：=\t-–—")
    return _Section(field, label, number, total, bool(rest), [(number, rest)] if rest else [])


def _sections(text: str) -> list[_Section]:
    sections: list[_Section] = []
    gap, margin = False, 0
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > MOST_LIST:
            raise FileError(f"Line {number} is over the limit of {MOST_LIST:,} characters.")
        line = re.sub(r"\s+", lambda run: "\t" if "\t" in run[0] else " ", raw).strip()
        if not line or _RULE.fullmatch(line):
            gap = True
            continue
        indent = len(raw) - len(raw.lstrip())
        section = _heading(line, number)
        if section is None and sections and _continues(sections[-1], line, indent > margin, gap):
            sections[-1].rows.append((number, line))
        else:
            if section is None and (label := _LABEL.match(line)):
                section = _Section("other", label[1].strip("*#_ "), number, "", bool(label[2]), [])
            sections.append(section or _Section("stray", line.strip("*#_ "), number, "", True, []))
            margin = indent
        gap = False
    return sections


def _continues(section: _Section, line: str, indented: bool, gap: bool) -> bool:
    """Whether a line that is no known heading belongs to the section above it."""
    label = _LABEL.match(line)
    if section.field == "stray" or (section.field in ("name", "willpower") and (section.rows or section.total)):
        return False
    if line.startswith(("#", "**")) or (label and not label[2].strip()):
        return False
    if indented or _BULLET.match(line) or (section.rows and section.rows[-1][1].endswith((",", ";"))):
        return True
    if section.field in ("other", "negative"):
        return not gap and not label
    return not section.inline and not (gap and section.rows)


@contextmanager
def on_line(number: int, whose: str = "") -> Iterator[None]:
    """Within this, a refusal names the line, unless it names one already."""
    try:
        yield
    except FileError:
        raise
    except BadInput as refusal:
        raise FileError(f"Line {number}{whose and ', '}{whose}: {refusal}") from None


def as_line(number: int, texts: Mapping[str, str], read: Callable[[], Character]) -> Line:
    """A character as a preview holds it. One that cannot be read keeps its `texts`, by field, to be corrected."""
    try:
        with on_line(number):
            texts, fault = {**typed(character := read()), "name": character.name}, ""
    except FileError as refusal:
        fault = str(refusal)
    return Line(number, [texts.get(field, "") for field in ("name", *FIELDS)], fault=fault)


def _character(sheet: list[_Section], notes: list[str]) -> Character:
    lists, name, willpower = defaultdict[str, list[tuple[str, int]]](list), "", 0
    for section in sheet:
        first, entries = section.rows[0][1] if section.rows else "", []
        with on_line(section.line):
            if section.field == "name":
                name = plain_text(first, "A name", MOST_NAME, blank=True)
            elif section.field == "willpower":
                willpower = read_willpower(first or section.total)
            elif section.field == "negative":
                lists["negative"] += _flaws(section, notes)
            else:
                for line, row in section.rows:
                    with on_line(line):
                        entries += read_list(row)
                _check_total(section, entries, notes)
                lists[section.field] += entries
    return built(name, lists, willpower)


def _flaws(section: _Section, notes: list[str]) -> Iterator[tuple[str, int]]:
    """Many tables do not play them, so a line that is not clear does not keep the sheet out."""
    for line, row in section.rows:
        try:
            yield from gathered(read_list(row), "A negative trait").items()
        except BadInput as refusal:
            notes.append(f"Left out line {line}, of negative traits: {refusal}")


def _check_total(section: _Section, entries: list[tuple[str, int]], notes: list[str]) -> None:
    if section.field == "abilities":
        return
    total = sum(count for _, count in entries)
    if section.total and int(section.total) != total:
        raise BadInput(f"{section.field.title()} says {section.total}, but lists {counted(total, 'trait')}.")
    if not section.total:
        notes += (f"{quoted(name)} is read as one trait." for name, _ in entries if " " in name)


def read_willpower(text: str) -> int:
    """`3`, `x3`, `●●●○○`, or `2/3` for two left of three."""
    if re.fullmatch(r"[●•○◦ ]+", text):
        return text.count("●") + text.count("•")
    if pair := re.fullmatch(r"(\d{1,3}) ?(?:/|of) ?(\d{1,3})", text):
        text = max(pair.groups(), key=int)
    return read_number(text.lstrip("x×").rstrip(".,;") or "0", "Willpower")


def _repeats(section: _Section, sheet: list[_Section]) -> bool:
    """Talents, Skills and Knowledges are all Abilities. Any other heading comes once."""
    met = (each for each in sheet if each.field == section.field)
    return any(section.field != "abilities" or each.label.casefold() == section.label.casefold() for each in met)


def is_typed(text: str) -> bool:
    """Whether it has a list of traits under its heading."""
    return len(text) <= MOST_TYPED and any(each.field in CATEGORIES and each.rows for each in _sections(text))


def read_typed(text: str) -> Reading[list[Line]]:
    if len(text) > MOST_TYPED:
        raise FileError(f"Typed sheets can be at most {MOST_TYPED:,} characters long altogether.")
    sections = _sections(text)
    if not any(section.field in CATEGORIES for section in sections):
        return Reading([])
    labelled = any(section.field == "name" for section in sections)
    sheets, waiting, notes = [list[_Section]()], list[_Section](), list[str]()
    names, faults = set[int](), dict[int, str]()
    for section in sections:
        # After what may be the next character's name, negative traits wait to see whose sheet comes next.
        if section.field == "stray" or (section.field == "negative" and waiting and not labelled):
            waiting.append(section)
        elif section.field == "negative":
            sheets[-1].append(section)
        elif section.field != "other":
            if _repeats(section, sheets[-1]):
                sheets.append([])
                if section.field != "name" and (labelled or not waiting):
                    twice = f"{quoted(section.label)} comes twice on one sheet; start each character with a Name line."
                    faults[len(sheets) - 1] = f"Line {section.line}: {twice}"
            if not labelled and waiting and all(each.field == "negative" for each in sheets[-1]):
                sheets[-1].append((name := waiting[0])._replace(field="name", rows=[(name.line, name.label)]))
                names.add(name.line)
                notes.append(f"{quoted(name.label)} is read as a name.")
            sheets[-1] += [section, *(each for each in waiting if each.field == "negative")]
            waiting = []
    sheets[-1] += (each for each in waiting if each.field == "negative")
    lines = []
    for at, sheet in enumerate(sheets):
        texts = defaultdict[str, str](str)
        for each in sheet:
            texts[each.field] = "\n".join([texts[each.field], *(row for _, row in each.rows)]).strip()
        first = min(each.line for each in sheet if each.field != "negative")
        lines.append(as_line(first, texts, partial(_character, sheet, notes)))
        lines[-1].fault = faults.get(at, lines[-1].fault)
    for above, section in pairwise([sections[0]._replace(field=""), *sections]):
        # Only its heading: a Storyteller's notes are not to be shown.
        line = Line(section.line, [section.label or "?"])
        if section.field == "other":
            line.left_out = "as challenges do not use them"
        elif section.line in names or section.field != "stray":
            continue
        elif above.field in (*CATEGORIES, "abilities"):
            # Just under a list it may be more of that list, so dropping it could misread the sheet.
            where = f"put it in the {above.field.title()} list with a comma, or under a heading of its own"
            line.fault = f"Line {section.line}: {quoted(section.label)} belongs to no heading; {where}."
        else:
            line.left_out = "as under no heading"
        lines.append(line)
    return Reading(sorted(lines, key=lambda line: line.number), tuple(dict.fromkeys(notes))[-20:])
