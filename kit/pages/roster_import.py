"""Bringing a roster to a table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from kit import catalogue
from kit.core import BadInput, Game, Player, counted, listed
from kit.core.game import overrides
from kit.core.html import Html, h
from kit.files import File, FileError, ListReader, Reading, Record
from kit.files.grid import Grid, Line, Shape
from kit.files.roster import Roster, details, seated
from kit.files.rows import Found
from kit.table.seating import first_seats
from kit.ui import Component
from kit.ui.list_importer import ListImporter


class _ForGame(Roster):
    """A roster as one game will take it, so that the preview shows nothing that is then ignored."""

    def __init__(self, game: Game[Any]) -> None:
        super().__init__()
        self._game = game
        folders = [folder for folder in catalogue.folders_of(game) if folder.part("about")]
        declared = {column.key for folder in folders for column in folder.about.columns}
        # Rules that declare no columns, or that have a `start` of their own, may read any.
        reads_any = not folders or overrides(game, folders[0].game, "start")
        self._unread = set() if reads_any else details().keys() - declared

    def grids(self, file: File, shape: Shape | None = None, sheet: str = "") -> list[Grid]:
        (grid,) = super().grids(file, shape, sheet)
        grid.columns = [column for column in self.columns if column.key not in self._unread]
        grid.meanings = {place: key for place, key in grid.meanings.items() if key not in self._unread}
        return [grid]

    def fitted(self, player: Player, found: Found) -> Player:
        if player.details:
            # Stand-ins fill the table, so that the rules can check each row by itself.
            others = [
                Player(f"Seat #{number}") for number in range(min(self._game.least_seats, self._game.most_seats - 1))
            ]
            self._game.start(first_seats(self._game, [*others, replace(player, gm=player.gm and bool(others))], None))
        return player

    def gather(self, found: Found) -> list[Player]:
        return _counted(super().gather(found), self._game, found.notes)


class _Seats(_ForGame):
    """The seats that a game's own `preview_players` found, whose names can then be corrected."""

    def __init__(self, game: Game[Any], reading: Reading[list[Player]]) -> None:
        super().__init__(game)
        self._reading = reading

    def grids(self, file: File, shape: Shape | None = None, sheet: str = "") -> list[Grid]:
        lines = [Line(number, [player.name]) for number, player in enumerate(self._reading.value, 1)]
        return [Grid(file.label, self.columns[:1], lines, {0: "name"}, notes=list(self._reading.notes))]

    def entry(self, row: Record, grid: Grid, found: Found) -> Player:
        player = replace(self._reading.value[row.number - 1], name=row.cells["name"])
        return seated(self.fitted(player, found), row, found)


def _counted(players: list[Player], game: Game[Any], notes: list[str]) -> list[Player]:
    if len(players) > game.most_seats:
        notes.append(f"{game.title} seats at most {game.most_seats}: untick some, or delete them before you start.")
    elif len(players) < game.least_seats:
        notes.append(f"{game.title} needs at least {counted(game.least_seats, 'seat')}: add names before you start.")
    if game.needs_gm and not any(player.gm for player in players):
        notes.append(f"Nobody is marked as the GM, so it is {players[0].name} unless you pick another.")
    return players


def _own_files(game: Game[Any]) -> Any:
    return getattr(catalogue.part_of(game, "files"), "preview_players", None)


def _reader(file: File, game: Game[Any]) -> ListReader[list[Player]]:
    """A game's `files.preview_players` gives the seats in a file of its own, or their reader, or else None."""
    own = read(file) if (read := _own_files(game)) else None
    return _ForGame(game) if own is None else own if isinstance(own, ListReader) else _Seats(game, own)


def roster_importer(
    owner: Component, game: Callable[[], Game[Any]], use: Callable[[list[Player]], object]
) -> ListImporter:
    """`game` gives the rulings that the roster will be played under."""
    sheets = False
    with suppress(BadInput):  # The rulings may be half typed.
        sheets = bool(_own_files(game()))
    return ListImporter(
        owner,
        f"a list of names, {'character sheets, ' if sheets else ''}or rows from a spreadsheet",
        lambda file: _reader(file, game()),
        use,
        action="Use this roster",
        kinds=f"{'A character file, ' if sheets else ''}CSV, TSV or XLSX",
        hint="Name, GM\nAlex\nBetty, yes",
    )


def looks_like_a_roster(text: str, lines: Sequence[str], game: Game[Any]) -> bool:
    """Whether a box of names was given a header, columns or a list on one line, none of which are names."""
    file = File.pasted(text)
    try:
        players = _reader(file, game).preview(file).value
    except FileError:
        return any(mark in text for mark in ",;:\t")
    return [player.name for player in players] != lines or any(player.details for player in players)


def brought(players: list[Player]) -> Html | None:
    """What a roster has given to the names now in the box. A name that is retyped loses it, and this shows that."""
    if not (keys := {key for player in players for key in player.details}):
        return None
    known = details()
    columns = [column.title for key, column in known.items() if key in keys] + (["sheets"] if keys - {*known} else [])
    without = [player.name for player in players if not player.details]
    return h("p.pk-muted", f"From the roster: {listed(columns)}.", bool(without) and f" Nothing for {listed(without)}.")
