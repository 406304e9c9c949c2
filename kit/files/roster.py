"""Rosters: who sits where, and what each brings to the game."""

import re
from collections.abc import Iterable
from functools import partial

from kit import catalogue
from kit.core import BadInput, Player, listed, whole_number
from kit.core.checks import as_seen
from kit.core.words import quoted
from kit.files import cells
from kit.files.columns import Column
from kit.files.grid import MOST_COLUMNS
from kit.files.name_lists import GM, MARKED_GM, tidied
from kit.files.rows import Layout, Row, lay_out
from kit.files.source import Reading, Source, is_workbook, load, read_text
from kit.files.writing import csv_text

_GM_WORDS = {cells.folded(word) for word in GM}
_PUPILS = ("student", "student name", "students", "pupil", "pupil name", "pupils", "learner", "schüler", "élève")
_NAMES = (
    *("names", "full name", "player", "player name", "players", *_PUPILS, "character", "character name", "characters"),
    *("display name", "nickname", "participant", "participants", "attendee", "attendees", "member", "members"),
    *("seat name", "person", "people", "who", "pc", "roster", "party", "class list", "nom", "nombre", "nome", "naam"),
    *("your name", "what is your name", "what's your name", "preferred name", "first and last name", "last, first"),
    *("player names", "player's name", "name of player", "student names", "student's name", "name of student"),
    *("character names", "pc name", "hero", "heroes", "adventurer", "adventurers", "child", "children", "kids"),
    *("namn", "navn", "spieler", "joueur", "jugador", "alumno", "имя", "名前", "氏名", "姓名", "이름"),
)
_GRADEBOOK = re.compile(r"sis(user|login)?id|student(id|number|no)|idnumber|(final|current)?grade|(quiz|assignment).*")
_BESIDE_PUPILS = re.compile(r"id|section|email(address)?|username|class|mark|score|(test|exam|homework).*")
_NOBODY = {"pointspossible", "maxpoints", "maximumpoints", "studenttest", "teststudent"}
_NO_PUPIL = {"points", "date", "duedate", "classaverage"}


def _is_gm(cell: str) -> bool:
    word = cells.folded(cell)
    return word in _GM_WORDS or (word not in ("player", "pc") and cells.yes_no(cell))


_OWN = (
    Column("name", _NAMES, cells.name),
    Column("first_name", ("first", "given name", "forename", "vorname", "prénom"), cells.name),
    Column("last_name", ("last", "surname", "family name", "nachname", "apellido", "apellidos"), cells.name),
)
_ROLES = (Column("gm", (*GM, "is gm", "gm/dm"), _is_gm, guess=True), Column("role"))
_NAMING = tuple(column.key for column in _OWN)


def details() -> dict[str, Column]:
    """The columns that any game reads into `Player.details`, by key."""
    found: dict[str, Column] = {}
    for folder in catalogue.games():
        found |= {column.key: column for column in folder.about.columns if column.key not in found}
    return found


def read_roster(source: Source) -> list[Player]:
    """The players of a CSV, TSV or .xlsx file, or of a pasted list, in seating order.

    >>> players = read_roster("Name,GM\\nAlex\\nBetty,yes")

    `source` is a path, bytes or pasted text.
    `details` holds the columns that any game reads. A `FileError` names the row and the cause.
    """
    return preview_roster(source).value


def _lay_out(source: Source) -> Layout:
    columns = (*_OWN, *details().values(), *_ROLES)
    tidy = partial(tidied, "" if is_workbook(file := load(source)) else read_text(file).value)
    return lay_out(file, columns, sheet=("roster", "party", "players"), naming=_NAMING, tidy=tidy)


def name_columns(source: Source) -> dict[int, str]:
    """The columns that could hold the names, by number, each with its first cell."""
    rows = _lay_out(source).rows
    firsts = enumerate(rows[0].cells if rows else (), 1)
    return {at: cell for at, cell in firsts if cell and not cells.is_number(cell) and not cells.is_yes_or_no(cell)}


def preview_roster(source: Source, *, names: int | None = None) -> Reading[list[Player]]:
    """As `read_roster`, with a note for everything that was left out or assumed.

    >>> players, notes = preview_roster("Player,Character\\nAlex,Wren", names=2)

    `names` is the number of the column that holds the names, where the kit would choose another.
    """
    known, layout = details(), _lay_out(source)
    if names is None:
        _settle_names(layout)
        _doubt_names(layout)
    else:
        place = whole_number(names, "The column of names", 1, MOST_COLUMNS) - 1
        others = {key: at for key, at in layout.places.items() if key not in _NAMING and at != place}
        layout.places = {"name": place, **others}
    pupils = "last_name" in layout.places or _heading(layout, "name") in map(cells.folded, _PUPILS)
    nobody = _NOBODY | _NO_PUPIL if pupils else _NOBODY
    points = [row for row in layout.rows if cells.folded("".join(layout.names(row))) in nobody]
    layout.leave_out(points, "as not a real pupil")
    headings = [cells.folded(cell) for cell in layout.header.filled] if layout.header else []
    # A party has a Class too, but a school has no GM and no purses. Both may have levels.
    school = pupils and not layout.places.keys() - {*_NAMING, "level", "role"}
    gradebook = any(map(_GRADEBOOK.fullmatch, headings)) or (school and any(map(_BESIDE_PUPILS.fullmatch, headings)))
    if gradebook or points:
        layout.places = {key: place for key, place in layout.places.items() if key in _NAMING}
        layout.notes.append("This is a gradebook, so only the names are read.")
    if "role" in layout.places:
        if any(cells.folded(row.at(layout.places["role"])) in _GM_WORDS for row in layout.rows):
            layout.notes.append("The column “Role” is used only to find the GM.")
        else:
            del layout.places["role"]
    rows, notes = layout.read()
    called = [_full_name(row) for row in rows]
    turned = [_turned(name) for name in called]
    changed = [(name, new) for name, new in zip(called, turned, strict=True) if new != name]
    if changed and (pupils or gradebook or points or len(changed) == len(called) > 1):
        called = turned
        notes += (f"Put given names first: {quoted(changed[0][0])} is {quoted(changed[0][1])}.",)
    players = [_player(row, name, known) for row, name in zip(rows, called, strict=True)]
    _refuse_doubles(rows, players)
    return Reading(players, notes)


def _heading(layout: Layout, key: str) -> str:
    return cells.folded(layout.heading(layout.places[key])) if key in layout.places else ""


def _settle_names(layout: Layout) -> None:
    """Beside one half of a name, "Name" is the other half. Beside both halves, the halves are enough."""
    places = layout.places
    halves = [key for key in ("first_name", "last_name") if key in places]
    if "name" not in places or not halves:
        return
    if len(halves) == 2:
        del places["name"]
    elif _heading(layout, "name") in ("name", "nom", "nombre") and not any(
        row.at(places[halves[0]]) in row.at(places["name"]).replace(",", " ").split() for row in layout.rows
    ):
        places["last_name" if halves == ["first_name"] else "first_name"] = places.pop("name")
    else:
        del places[halves[0]]


def _doubt_names(layout: Layout) -> None:
    """Notes another reading of the header, where there is one."""
    header, place = layout.header, layout.places.get("name")
    if header is None or place is None:
        return
    used, likely = layout.heading(place), {cells.folded(alias) for alias in _NAMES}
    if others := [cell for at, cell in enumerate(header.cells) if at != place and cells.folded(cell) in likely]:
        layout.notes.append(
            f"Seats are named from {quoted(used)}. If {quoted(others[0])} is better, choose that column."
        )
    elif len(header.filled) == 1 and not re.search(r"nam|no[mn]|player|student|pupil|character|s$", cells.folded(used)):
        layout.notes.append(f"{quoted(used)} is taken for the heading. If it is a name, add a first line “Name”.")


def _full_name(row: Row) -> str:
    return " ".join(row.cells[key] for key in _NAMING if key in row.cells)


def _turned(name: str) -> str:
    """`Okafor, Sam` as `Sam Okafor`."""
    family, _, given = (part.strip() for part in name.partition(","))
    if not family or not given or "," in given or re.fullmatch(r"(?i)[js]r\.?|i{2,3}|iv|(the|of) .*", given):
        return name
    return f"{given} {family}"


def _player(row: Row, name: str, known: dict[str, Column]) -> Player:
    gm = row.cells.get("gm", False) or cells.folded(row.cells.get("role", "")) in _GM_WORDS
    if marked := MARKED_GM.fullmatch(name):
        name, gm = next(filter(None, marked.groups())), True
    found: dict[str, str | int] = {}
    for column, read in row.cells.items():
        # One cell may give several details.
        for key, value in (read if isinstance(read, dict) else {column: read}).items():
            if key in known and found.setdefault(key, value) != value:
                raise row.error(f"the {known[key].title} is given twice, as {found[key]} and {value}.")
    try:
        return Player(cells.name(name), gm, found)
    except BadInput as refusal:
        raise row.error(str(refusal)) from None


def _refuse_doubles(rows: list[Row], players: list[Player]) -> None:
    seen: dict[str, Row] = {}
    for row, player in zip(rows, players, strict=True):
        first = seen.setdefault(as_seen(player.name), row)
        if first is not row:
            raise row.error(f"{quoted(player.name)} is already in row {first.number}: add an initial to one.")
    gms = [(row, player.name) for row, player in zip(rows, players, strict=True) if player.gm]
    if len(gms) > 1:
        raise gms[1][0].error(f"a table has one GM, and {listed(name for _, name in gms[:2])} are both marked.")


def roster_csv(players: Iterable[Player]) -> str:
    """Writes `players` as CSV that `read_roster` takes back.

    >>> save("party.csv", roster_csv(table.seats))
    """
    seats = list(players) if isinstance(players, Iterable) else [players]
    if not all(isinstance(seat, Player) for seat in seats):
        raise BadInput(f"Give a list of players, such as table.seats, not {quoted(players)}.")
    known = details()
    keys = [key for key in known if any(key in seat.details for seat in seats)]
    rows = [[seat.name, "yes" if seat.gm else "", *(seat.details.get(key) for key in keys)] for seat in seats]
    return csv_text(["Name", "GM", *(known[key].title for key in keys)], rows)
