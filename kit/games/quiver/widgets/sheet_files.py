"""Sheets as files: to keep, or to carry a character from one table to another."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kit.core.html import Html, h
from kit.files import file_name
from kit.games.quiver.files.sheets import SheetsReader, sheets_csv
from kit.games.quiver.rules.moves import Carry
from kit.games.quiver.rules.sheet import Character
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import drawing
from kit.games.quiver.widgets.base import QuiverPanel
from kit.ui.list_importer import ListImporter

BRING = "Bring a character from another table"


def sheet_files(panel: QuiverPanel, view: State) -> Iterator[Any]:
    if panel.key in view.keys and panel.key not in view.living:
        yield panel.fold(BRING, partial(_bring, panel))
    if view.characters:
        yield panel.fold("Download sheets", partial(_downloads, panel))


def _downloads(panel: QuiverPanel) -> Iterator[Any]:
    about = h("p.pk-muted", "Open the file in a spreadsheet, or bring a character from it to another table.")
    yield panel.board("about", about)
    own = panel.download(
        "This sheet as CSV",
        lambda: file_name(panel.seat.view.called(panel.key), "sheet", suffix=".csv"),
        lambda: sheets_csv(panel.seat, panel.key),
    )
    every = panel.download(
        "Every sheet as CSV",
        lambda: file_name(panel.table.title, "sheets", suffix=".csv"),
        lambda: sheets_csv(panel.seat),
    )
    yield panel.character and own, every


def _bring(panel: QuiverPanel) -> ListImporter:
    in_file = panel.memo("characters", {})
    which = panel.select("Character", in_file.value)
    which.forgotten_at_reload = True  # As the file itself is.
    name = panel.text("Name at this table", which.value or "", about=which.value)
    preview = panel.board("preview", which.value and _preview(in_file.value[which.value]))
    controls = panel.column(len(in_file.value) > 1 and which, preview, name)

    def read(characters: tuple[Character, ...]) -> None:
        in_file.value = {each.name: each for each in characters}

    def put_away() -> None:
        importer.clear()
        panel.control(BRING).is_open = False

    def use(_characters: object) -> bool:
        panel.ask_and_play(Carry(in_file.value[which.value], name.value), importer.confirm.description, put_away)
        return False  # The preview stays open until it is played.

    def make() -> ListImporter:
        what, action = "a downloaded sheet", "Play this character"
        return ListImporter(
            panel, what, lambda _: SheetsReader(), use, changed=read, action=action, controls=[controls]
        )

    importer = panel.keep("importer", make)
    return importer


def _preview(character: Character) -> list[Html]:
    backgrounds = h("p.pk-muted", "Once {}, now {}.".format(*character.backgrounds))
    return [h("h3.qv-name", character.name), backgrounds, drawing.slots(character)]
