"""Lists of names as people type them: labels, a sentence, a footer, a missing heading. Each guess leaves a note."""

import re
from itertools import pairwise

from kit.core.words import quoted
from kit.files import cells
from kit.files.columns import Headings
from kit.files.grid import RawRow
from kit.files.rows import left_out
from kit.files.unheaded import BULLET, in_a_sentence

GM = ("gm", "dm", "game master", "dungeon master", "storyteller", "narrator", "referee", "judge")
MARKED_GM = re.compile(r"(?i)(.+?) ?[(\[](?:{0})[)\]]|(.+) [-–—] (?:{0})|(?:{0}) ?[:：] ?(.+)".format("|".join(GM)))
_FOOTER = re.compile(
    r"(?i)(?:total|count|number of|printed|generated|exported|created|(?:last )?updated|page|date|as of)\b.*\d"
    r"|\d+ (?:students|pupils|players|people|names|rows|records)\b|.*\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b"
)
_PARTICLES = {"the", "of", "de", "del", "da", "di", "du", "la", "le", "van", "von", "der", "den", "bin", "al", "y"}


def tidied(typed: str, rows: list[RawRow], headings: Headings, notes: list[str]) -> list[RawRow]:
    """The rows of a roster, made fit to look for a header in. `typed` is its text, unless it is a workbook."""
    rows = [each for row in _without_footer(rows, notes) for each in _unlabelled(row, headings)]
    if any(BULLET.match(row.at(0)) for row in rows):
        # Or a line such as "GM: Charles" above a list would be taken for its title.
        rows = [_bulleted(row) if MARKED_GM.fullmatch(row.at(0)) else row for row in rows]
    return _headed(typed, rows, headings, notes)


def _bulleted(row: RawRow) -> RawRow:
    return row if BULLET.match(row.at(0)) else RawRow(row.number, [f"- {row.at(0)}", *row.cells[1:]])


def _unlabelled(row: RawRow, headings: Headings) -> list[RawRow]:
    """`Players: Alex, Betty, and Charles.` as a row for each name."""
    label, *first = re.split("[:：]", row.at(0), maxsplit=1)
    if not (first and first[0].strip()) or headings.keys(RawRow(0, [label])) != {"name"}:
        return [row]
    return [RawRow(row.number, [name]) for name in in_a_sentence([first[0].strip(), *row.filled[1:]])]


def _reads_as_a_remark(row: RawRow, above: list[RawRow]) -> bool:
    text = BULLET.sub("", row.filled[0], count=1)
    if MARKED_GM.fullmatch(text) or any(map(cells.is_number, row.filled[1:])):
        return False
    words = [word for word in text.split() if word not in _PARTICLES]
    capitals = all(not each.filled[0][0].islower() for each in above)
    in_prose = len(words) > 1 and (
        re.search(r"(?:\w{4}\.|[!?])$|: ", text) or (capitals and any(map(str.islower, words)))
    )
    return len(words) > 5 or bool(in_prose)


def _without_footer(rows: list[RawRow], notes: list[str]) -> list[RawRow]:
    gaps = [at for at, (one, other) in enumerate(pairwise(rows), 1) if other.number > one.number + 1]
    # A gap under the first row only sets off a title.
    apart = gaps[-1] if gaps and gaps[-1] > 1 and len(rows) - gaps[-1] <= 3 else len(rows)
    end = len(rows)
    while end > 1 and (
        _FOOTER.match(rows[end - 1].filled[0]) or (end > apart and _reads_as_a_remark(rows[end - 1], rows[:apart]))
    ):
        end -= 1
    if end == 1 and len(rows) > 2:
        return rows  # They cannot all be footers.
    if rows[end:]:
        notes.append(left_out(rows[end:], "as a footer"))
    if apart < end and len(gaps) == 1 and len(rows[apart].filled) == 1 and " " in rows[apart].filled[0]:
        notes.append(f"Row {rows[apart].number}, {quoted(rows[apart].filled[0])}, stands apart, and counts as a name.")
    return rows[:end]


def _headed(typed: str, rows: list[RawRow], headings: Headings, notes: list[str]) -> list[RawRow]:
    """Gives a heading to names that have none, where the rest of the table says which they are."""
    if len(rows) < 2 or max(map(headings.score, rows[:3])) >= 1:
        return rows
    top, below = rows[0], rows[1:]
    if not top.at(0) and top.filled and all(row.at(0) and not cells.is_number(row.at(0)) for row in below):
        notes.append("The first column has no heading, so the kit read it as the names.")
        return [RawRow(top.number, ["Student" if not headings.keys(top) else "Name", *top.cells[1:]]), *below]
    if typed.count(", ") >= len(rows) and all(len(row.filled) == 2 and _is_given_name(row.at(1)) for row in rows):
        example = f"{quoted(', '.join(top.filled))} is {quoted(' '.join(top.filled[::-1]))}"
        notes.append(f"The kit read each line as a surname, then a given name: {example}. If not, choose a column.")
        return [RawRow(0, ["Last name", "First name"]), *rows]
    return rows


def _is_given_name(cell: str) -> bool:
    is_a_role = cells.is_yes_or_no(cell) or cells.folded(cell) in map(cells.folded, (*GM, "player"))
    return bool(re.fullmatch(r"[^\W\d_][^\d()]*", cell)) and not is_a_role
