"""Bringing a roster to a table."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from kit import catalogue
from kit.core import BadInput, Game, Player, counted, listed
from kit.core.game import overrides
from kit.core.html import Html, h
from kit.core.words import quoted
from kit.files import Column, File, FileError, Reading, cells, preview_roster
from kit.files.roster import details, name_columns
from kit.table.seating import first_seats
from kit.ui import Component, Select, show
from kit.ui.importer import Importer

MOST_SHOWN = 200


def _character_reader(game: Game[Any]) -> Callable[[File], Reading[list[Player]] | None] | None:
    """A game's `files.preview_players` seats the characters in a file of its own, and gives None for any other."""
    return getattr(catalogue.part_of(game, "files"), "preview_players", None)


def _characters(file: File, game: Game[Any]) -> Reading[list[Player]] | None:
    return read(file) if (read := _character_reader(game)) else None


def roster_importer(owner: Component, game: Callable[[], Game[Any]], use: Callable[[list[Player]], object]) -> Importer:
    """`game` gives the rulings that the roster will be played under."""
    sheets = False
    with suppress(BadInput):  # The rulings may be half typed.
        sheets = bool(_character_reader(game()))
    column, last = Select("Take the names from"), File(b"")
    column.forgotten_at_reload = True

    def read(file: File) -> Reading[list[Player]]:
        nonlocal last
        if characters := _characters(file, game()):
            last = File(b"")
            show(column, False)
            return _for_game(characters, game())
        if file != last:
            last, options = file, name_columns(file)
            column.offer([("The kit's choice", 0), *((f"Column {at}: {cell}", at) for at, cell in options.items())], 0)
            show(column, len(options) > 1)
        return _for_game(preview_roster(file, names=column.value or None), game())

    importer = Importer(
        owner,
        f"a list of names, {'character sheets, ' * sheets}or rows from a spreadsheet",
        read,
        _seats,
        use,
        action="Use this roster",
        kinds="A character file, " * sheets + "CSV, TSV or XLSX",
        hint="Name, GM\nAlex\nBetty, yes",
        controls=[column],
    )
    column.observe(owner.guard(lambda _: _chosen(importer, last, column) if importer.reading else None), "value")
    return importer


def _chosen(importer: Importer, file: File, column: Select) -> None:
    importer.offer(file)
    if refusal := importer.refusal:
        # Back to the preview that there was, so that another column can be tried.
        column.value = 0
        importer.offer(file)
        raise BadInput(refusal)


def looks_like_a_roster(text: str, lines: list[str], game: Game[Any]) -> bool:
    """Whether a box of names was given a header, columns or a list on one line, none of which are names."""
    try:
        if _characters(File.pasted(text), game):
            return True
    except FileError:
        return True
    try:
        return [player.name for player in preview_roster(File.pasted(text)).value] != lines
    except FileError:
        return any(mark in text for mark in ",;\t")


def brought(players: list[Player]) -> Html | None:
    """What a roster has given to the names now in the box. A name that is retyped loses it, and this shows that."""
    columns = [column.title for column in _brought(players)] + ["sheets"] * any(_with_sheets(players))
    if not columns:
        return None
    without = [player.name for player in players if not player.details]
    return h("p.pk-muted", f"From the roster: {listed(columns)}.", bool(without) and f" Nothing for {listed(without)}.")


def _for_game(roster: Reading[list[Player]], game: Game[Any]) -> Reading[list[Player]]:
    """The roster as this game will take it, so that the preview shows nothing that is then ignored."""
    players, notes = roster
    if len(players) > game.most_seats:
        notes += (f"{game.title} seats at most {game.most_seats}: delete some names before you start.",)
    elif len(players) < game.least_seats:
        notes += (f"{game.title} needs at least {counted(game.least_seats, 'seat')}: add names before you start.",)
    if game.needs_gm and not any(player.gm for player in players):
        notes += (f"Nobody is marked as the GM, so it is {players[0].name} unless you pick another.",)
    # Stand-ins fill a short table, so that the rules can still check every row.
    trial = players[: game.most_seats]
    trial += [Player(f"Seat #{number}") for number in range(len(trial), game.least_seats + any(p.gm for p in trial))]
    game.start(first_seats(game, trial[: game.most_seats], None))
    if unused := [column for column in _brought(players) if not _reads(game, column.key)]:
        notes += (f"Left out {listed(quoted(column.title) for column in unused)}, which {game.title} does not use.",)
        gone = {column.key for column in unused}
        players = [
            replace(player, details={key: said for key, said in player.details.items() if key not in gone})
            for player in players
        ]
    return Reading(players, notes)


def _brought(players: list[Player]) -> list[Column]:
    keys = {key for player in players for key in player.details}
    return [column for key, column in details().items() if key in keys] if keys else []


def _with_sheets(players: list[Player]) -> list[bool]:
    """Which of them bring more than a roster's columns hold."""
    known = details() if any(player.details for player in players) else {}
    return [bool(player.details.keys() - known.keys()) for player in players]


def _reads(game: Game[Any], key: str) -> bool:
    """Rules that declare no columns, or that have a `start` of their own, may read any."""
    folders = [folder for folder in catalogue.folders_of(game) if folder.part("about")]
    declared = (column.key for folder in folders for column in folder.about.columns)
    return not folders or overrides(game, folders[0].game, "start") or key in declared


def _seats(players: list[Player]) -> Html:
    columns = _brought(players)

    def about(player: Player) -> str:
        return " · ".join(
            f"{column.title}: {'d' * (column.read is cells.die)}{player.details[column.key]}"
            for column in columns
            if column.key in player.details
        )

    rows = (
        h(
            "li",
            h("b", player.name),
            player.gm and (" ", h("span.pk-badge", "GM")),
            (" ", h("span.pk-muted", "with a sheet" if sheet else about(player))),
        )
        for player, sheet in zip(players[:MOST_SHOWN], _with_sheets(players), strict=False)
    )
    title = f"{counted(len(players), 'seat')}, clockwise"
    more = len(players) > MOST_SHOWN and h("p.pk-muted", f"And {len(players) - MOST_SHOWN:,} more.")
    return h("div.pk-scroll", h("h3", title), h("ol", rows), more, tabindex=0, role="group", aria_label=title)
