"""Rosters: who sits where, and what each brings to the game."""

import re
from collections.abc import Iterable, Sequence

from kit import catalogue
from kit.core import BadInput, Player, whole_number
from kit.core.checks import as_seen
from kit.core.words import quoted
from kit.files import cells
from kit.files.grid import MOST_COLUMNS, Column, Grid, Line, Shape
from kit.files.layout import ADDRESS
from kit.files.rows import Found, ListReader, Record
from kit.files.source import File, Reading, Source, load, warned
from kit.files.writing import csv_text

GM = ("gm", "dm", "game master", "dungeon master", "storyteller", "narrator", "referee", "judge")
_MARKED_GM = re.compile(r"(?i)(.+?) ?[(\[](?:{0})[)\]]|(.+) [-–—] (?:{0})|(?:{0}) ?[:：] ?(.+)".format("|".join(GM)))
_GM_WORDS = {cells.folded(word) for word in GM}
_PUPILS = ("student", "student name", "students", "pupil", "pupil name", "pupils", "learner", "schüler", "élève")
_NAMES = (
    *("names", "full name", "player", "player name", "players", *_PUPILS, "character", "character name", "characters"),
    *("display name", "nickname", "participant", "participants", "attendee", "attendees", "member", "members"),
    *("seat name", "person", "people", "who", "pc", "roster", "party", "class list", "nom", "nombre", "nome", "naam"),
    *("your name", "what is your name", "what's your name", "preferred name", "first and last name", "last, first"),
    *("player names", "player's name", "name of player", "student names", "student's name", "name of student"),
    *("character names", "pc name", "heroes", "adventurer", "adventurers", "child", "children", "kids"),
    *("namn", "navn", "spieler", "joueur", "jugador", "alumno", "имя", "名前", "氏名", "姓名", "이름"),
)
_FIRST = ("first name", "first", "given name", "forename", "vorname", "prénom", "voornaam", "förnamn")
_LAST = ("last name", "last", "surname", "family name", "nachname", "nom de famille", "apellido", "apellidos")
_SURNAMES_FIRST = "surnames first"
_GRADEBOOK = re.compile(r"sis(user|login)?id|student(id|number|no)|idnumber|(final|current)?grade|(quiz|assignment).*")
_NOBODY = {"pointspossible", "maxpoints", "maximumpoints", "studenttest", "teststudent", "points", "date", "duedate"}


def _is_gm(cell: str) -> bool:
    word = cells.folded(cell)
    return word in _GM_WORDS or (word not in ("player", "pc") and cells.yes_no(cell))


def _whose(headings: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{whose} {each}" for whose in ("", "student", "student's", "pupil", "player") for each in headings)


_OWN = (
    Column("name", _NAMES, cells.name),
    Column("first_name", _whose(_FIRST), cells.name),
    Column("last_name", _whose(_LAST), cells.name),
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

    `source` is a path, bytes or pasted text. `details` holds the columns that any game reads. A `FileError` names the
    row and the cause, and whatever is left out or assumed is a `FileWarning`.
    """
    return warned(preview_roster(source))


def preview_roster(source: Source, *, names: int | None = None) -> Reading[list[Player]]:
    """As `read_roster`, with a note in place of each warning.

    >>> players, notes = preview_roster("Player,Character\\nAlex,Wren", names=2)

    `names` is the number of the column that holds the names, where the kit would choose another.
    """
    reader = Roster()
    (grid,) = reader.grids(load(source))
    if names is not None:
        grid.meanings = {place: key for place, key in grid.meanings.items() if key not in _NAMING}
        grid.point(whole_number(names, "The column of names", 1, MOST_COLUMNS) - 1, "name")
        grid.doubt = ""
    return reader.settled([grid])


class Roster(ListReader[list[Player]]):
    naming, sheets, noun = _NAMING, ("roster", "party", "players"), "seat"

    def __init__(self) -> None:
        self._details = details()
        self.columns = (*_OWN, *self._details.values(), *_ROLES)

    def grids(self, file: File, shape: Shape | None = None, sheet: str = "") -> list[Grid]:
        (grid,) = super().grids(file, shape, sheet)
        if grid.header:
            _choose_names(grid)
        elif not (shape or grid.sheet) and grid.doubt and all(map(_is_one_name, grid.kept)):
            (whole,) = super().grids(file, "lines")
            # People type a space after the comma, and spreadsheets do not.
            grid = grid if any(re.search(r"[;\t]|,\S", line.at(0)) for line in whole.kept) else whole
        elif grid.doubt and 2 * sum(line.at(0).count(",") == 1 for line in grid.kept) > len(grid.kept):
            grid.doubt, grid.meanings = "", {0: "name"}  # A gradebook's rows, copied without its header.
        if grid.shape == "cells":
            label, _, first = grid.lines[0].cells[0].partition(": ")
            if first and cells.folded(label) in map(cells.folded, _NAMES):
                grid.lines[0].cells = [first]  # "Players: Alex, Betty"
        naming = [place for place, key in grid.meanings.items() if key in _NAMING]
        wide = [it for it in grid.kept if (grid.header or it).filled[1:]]
        nobody = [it for it in wide if cells.folded("".join(map(it.at, naming))) in _NOBODY]
        grid.leave_out(nobody, "as not a real pupil")
        headings = [cells.folded(each) for each in grid.header.filled] if grid.header else []
        commas = ["," in line.at(place) for line in grid.kept for place in naming]
        gradebook = nobody or any(map(_GRADEBOOK.fullmatch, headings))
        # Under a header such as the kit writes, one name with a comma is as its player wrote it.
        if gradebook or not headings or {*headings} & {*map(cells.folded, _PUPILS)} or (commas[1:] and all(commas)):
            grid.kind = _SURNAMES_FIRST
        if gradebook:
            grid.meanings = {place: grid.meanings[place] for place in naming}
            grid.notes.append("This is a gradebook, so only the names are read.")
        role = grid.place_of("role")
        if role is not None and not any(cells.folded(line.at(role)) in _GM_WORDS for line in grid.kept):
            grid.point(role, "")
        return [grid]

    def entry(self, row: Record, grid: Grid, found: Found) -> Player:
        name = " ".join(row.cells[key] for key in _NAMING if key in row.cells)
        gm = row.cells.get("gm", False) or cells.folded(row.cells.get("role", "")) in _GM_WORDS
        if marked := _MARKED_GM.fullmatch(name):
            name, gm = next(filter(None, marked.groups())), True
        if ADDRESS.search(name):
            name = ADDRESS.sub("", name)
            found.notes.append("Left out the email addresses.")
        if grid.kind == _SURNAMES_FIRST and (turned := _turned(name)) != name:
            if found.met.setdefault("turned", name) == name:
                found.notes.append(f"Put given names first: {quoted(name)} is {quoted(turned)}, and not two names.")
            name = turned
        given: dict[str, str | int] = {}
        for column, read in row.cells.items():
            # One cell may give several details.
            for key, value in (read if isinstance(read, dict) else {column: read}).items():
                if key in self._details and given.setdefault(key, value) != value:
                    raise BadInput(f"the {self._details[key].title} is given twice, as {given[key]} and {value}.")
        return seated(self.fitted(Player(cells.name(name), gm, given), found), row, found)

    def fitted(self, player: Player, found: Found) -> Player:
        """The player as a game will take them, for a subclass to say."""
        return player

    def describe(self, entry: Player) -> Sequence[str]:
        given = [(self._details[key], value) for key, value in entry.details.items() if key in self._details]
        told = [f"{column.title}: {'d' if column.read is cells.die else ''}{value}" for column, value in given]
        return [entry.name, *(["GM"] if entry.gm else []), *told]


def seated(player: Player, row: Record, found: Found) -> Player:
    """Refuses a second seat with one name, and a second GM."""
    if first := found.met.get(("name", as_seen(player.name))):
        raise BadInput(f"{quoted(player.name)} is already in row {first}: add an initial to one.")
    if player.gm and (gm := found.met.setdefault("gm", player.name)) != player.name:
        raise BadInput(f"a table has one GM, and {gm} and {player.name} are both marked.")
    found.met["name", as_seen(player.name)] = row.number
    return player


def _choose_names(grid: Grid) -> None:
    """Settles which columns name the seats, where the header offers more than one way."""
    place, halves = grid.place_of("name"), [key for key in _NAMING[1:] if grid.place_of(key) is not None]
    if place is None:
        return
    if len(halves) == 2:
        grid.point(place, "")
    elif halves:
        # Beside one half of a name, "Name" is the other half, unless it holds both.
        half = grid.place_of(halves[0]) or 0
        whole = any(line.at(half) in line.at(place).replace(",", " ").split() for line in grid.kept)
        if whole or cells.folded(grid.heading(place)) not in ("name", "nom", "nombre"):
            grid.point(half, "")
        else:
            grid.point(place, "last_name" if halves == ["first_name"] else "first_name")
    elif len({line.at(place) for line in grid.kept}) < len(grid.kept):
        for at in range(len(grid.header.cells) if grid.header else 0):
            all_differ = len({line.at(at) for line in grid.kept} - {""}) == len(grid.kept)
            if all_differ and cells.folded(grid.heading(at)) in map(cells.folded, _NAMES):
                grid.point(at, "name")
                grid.notes.append(f"Seats are named from {quoted(grid.heading(at))}, since the other names repeat.")
                break


def _is_one_name(line: Line) -> bool:
    """Whether it reads as `Alex` or `Okafor, Sam`."""
    given = line.at(1)
    return (
        not line.cells[2:] and not re.search(r"\d", given) and cells.folded(given) not in (*_GM_WORDS, "yes", "no", "x")
    )


def _turned(name: str) -> str:
    """`Okafor, Sam` as `Sam Okafor`."""
    family, _, given = (part.strip() for part in name.partition(","))
    if not family or not given or "," in given or re.fullmatch(r"(?i)[js]r\.?|i{2,3}|iv|(the|of) .*", given):
        return name
    return f"{given} {family}"


def roster_csv(players: Iterable[Player]) -> str:
    """Writes `players` as CSV that `read_roster` takes back.

    >>> path = save("party.csv", roster_csv(table.seats))
    """
    seats = list(players) if isinstance(players, Iterable) else [players]
    if not all(isinstance(seat, Player) for seat in seats):
        raise BadInput(f"Give a list of players, such as table.seats, not {quoted(players)}.")
    known = details()
    keys = [key for key in known if any(key in seat.details for seat in seats)]
    rows = [[seat.name, "yes" if seat.gm else "", *(seat.details.get(key) for key in keys)] for seat in seats]
    return csv_text(["Name", "GM", *(known[key].title for key in keys)], rows)
