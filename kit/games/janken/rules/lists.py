"""Lists of traits as players write them: `Brutal, Quick x2, Enduring (2), Brawl (grappling)`."""

import re
from collections.abc import Mapping

from kit.core import BadInput, whole_number
from kit.core.words import quoted

MOST_LEVEL = 100
"""Willpower, an Ability's level, and repeats of one trait."""
MOST_LIST = 20_000
"""Characters in one list."""

_MARKS = '"“”„«»＂「」'
"""Double quotes, as keyboards type them. Languages differ on which opens, so any may close any."""
_IN_QUOTES = rf'"(?:[^"]|"")*"|[{_MARKS}][^{_MARKS}\n]*[{_MARKS}]'
_WHOLE = rf"{_IN_QUOTES}|\([^()]*\)|\[[^\[\]]*\]|\b[nN]/[aA]\b"
_ENTRY = re.compile(rf"(?:{_WHOLE}|(?! (?:[|•·&]|and) )[^,;/\n\t，、]|(?<=<)/)+")
_UP_TO_A_COMMA = re.compile(rf"(?:{_WHOLE}|[^,\n])+")
_TIMES = r"\d{1,9} ?[xX×*]? ?"
_QUOTED = re.compile(rf"({_TIMES})?({_IN_QUOTES}|['‘‚].+['’‘](?!\w))(.*)")
_BROKEN_QUOTES = re.compile(rf"^[{_MARKS}‘‚]|[{_MARKS}][^{_MARKS}(\[]*[(\[][^{_MARKS}]*[{_MARKS}]")
"""A quote left open, or brackets in quotes round part of a name."""
_BULLET = re.compile(r"^(?:(?:[-–—*•·+/|&]|and)\s+|[-–—*•·](?=[^\W\d])|\d{1,3}[.)]\s+)")
_NOTE = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_NUMBER = r"\d{1,9}(?:\.0+)?"
_COUNT = re.compile(rf"[x×*]? ?({_NUMBER}) ?[x×]?", re.IGNORECASE)
_AFTER = re.compile(rf"(?:(?:^| )x ?|[×*:=] ?|(?:^| )(?:[-–] )?)({_NUMBER})[x×]?$", re.IGNORECASE)
_BEFORE = re.compile(rf"({_NUMBER})(?: ?[x×*])? ", re.IGNORECASE)
_DOTS = re.compile(r"([●•]+)[○◦]*$")
_NOTHING = {"", "-", "–", "—", "none", "n/a"}


def read_number(text: str, what: str) -> int:
    """A count or a level, where `3.0` is 3."""
    text = text.strip()
    return whole_number(int(float(text)) if re.fullmatch(_NUMBER, text) else text, what, 0, MOST_LEVEL)


def read_list(text: str, *, only_commas: bool = False) -> list[tuple[str, int]]:
    """Each name with its count. A note in brackets is dropped, and a name in quotes is kept as it is."""
    if len(text) > MOST_LIST:
        raise BadInput(f"A list of traits can be at most {MOST_LIST:,} characters long.")
    text = re.sub(r"\t(?=[x×]? ?\d+ *(?:[,;\t\n]|$))", " ", text)  # A count in a column of its own.
    entries = (
        _BULLET.sub("", " ".join(entry.split())) for entry in (_UP_TO_A_COMMA if only_commas else _ENTRY).findall(text)
    )
    return [_read_entry(entry) for entry in entries if entry.casefold().rstrip(".") not in _NOTHING]


def _read_entry(entry: str) -> tuple[str, int]:
    exact = _QUOTED.fullmatch(entry)
    if not exact and _BROKEN_QUOTES.search(re.sub(f"^{_TIMES}", "", entry)):
        raise BadInput(f"{quoted(entry)} is not clear: put double quotes round the whole name, or leave them out.")
    rest = (f"{exact[1] or ''} {exact[3]}" if exact else entry).removesuffix(".")
    notes = ["".join(note).strip() for note in _NOTE.findall(rest)]
    if any(re.fullmatch(r"neg(ative)?\.?( trait)?", note, re.IGNORECASE) for note in notes):
        raise BadInput(f"{quoted(entry)} is a negative trait, which is not counted: list it under Negative instead.")
    counts = [count[1] for note in notes if (count := _COUNT.fullmatch(note))]
    inside = re.search(r"\w ?[(\[][x×]?\d+[)\]] ?\w", rest)
    rest = " ".join(_NOTE.sub(" ", rest).split())
    if after := _AFTER.search(rest):
        counts.append(after[1])
        rest = rest[: after.start()]
    elif dots := _DOTS.search(rest):
        counts.append(str(len(dots[1])))
        rest = rest[: dots.start()]
    elif before := _BEFORE.match(rest):
        counts.append(before[1])
        rest = rest[before.end() :]
    rest = rest.strip(" :")
    # A stray number or bracket means a missing comma or a count in some other form, so guessing would misread it.
    unclear = rest if exact else not rest or re.search(r"[()\[\]×●•]|(?<![^\W\d])\d+(?!\w)|\bx\d|[a-z]x\d+$", rest)
    if unclear or inside or len(counts) > 1:
        raise BadInput(f"{quoted(entry)} is not clear: write a name and how many, with commas, as in Quick x2, Wiry.")
    name = exact[2][1:-1].replace('""', '"') if exact else rest
    return name, read_number(counts[0], f"The count of {quoted(name)}") if counts else 1


def write_list(counts: Mapping[str, int]) -> str:
    """The list that `read_list` reads back."""
    return ", ".join(_safe(name) + (f" x{count}" if count != 1 else "") for name, count in counts.items())


def _safe(name: str) -> str:
    try:
        if set(_MARKS).isdisjoint(name) and read_list(f"{name}, {name} x2") == [(name, 1), (name, 2)]:
            return name
    except BadInput:
        pass
    return '"' + name.replace('"', '""') + '"'
