"""Takes a table's file off this page, or brings one in: between a served kit and a published site, say."""

from collections.abc import Callable

from kit.core import counted, listed
from kit.core.html import Html, h
from kit.files import File, Reading
from kit.table.shelf import SUFFIX, Listing, Shelf
from kit.ui import Column, Component, Form, Select, show
from kit.ui.download import Download
from kit.ui.importer import Importer

MOST_TABLE_BYTES = 1_000_000_000
"""A million moves or so."""


class Moving(Column):
    """`arrived` runs once a file has been added."""

    def __init__(self, owner: Component, shelf: Shelf, arrived: Callable[[], object]) -> None:
        self._shelf, self._arrived = shelf, arrived
        self.which = Select("Table")
        self.download = Download(
            owner, "Download its file", lambda: self.which.value + SUFFIX, lambda: shelf.file_of(self.which.value)
        )
        self.importer = Importer(
            owner,
            "a table's file",
            self._read,
            self._preview,
            self._add,
            action="Add this table",
            kinds=SUFFIX,
            most=MOST_TABLE_BYTES,
        )
        self.importer.add_class("pk-no-paste")
        self._leaving = Form(self.which, self.download)
        super().__init__(self._leaving, self.importer)

    def offer(self, tables: list[Listing]) -> None:
        self.which.offer((f"{each.title} ({each.name}{SUFFIX})", each.name) for each in tables if not each.problem)
        show(self._leaving, self.which.options)

    def _read(self, file: File) -> Reading[tuple[File, Listing]]:
        return Reading((file, self._shelf.look_at(file.data, file.name)), ())

    def _preview(self, found: tuple[File, Listing]) -> Html:
        table = found[1]
        return h("p", h("b", table.title), f": {listed(table.players)}; {counted(table.moves, 'move')}.")

    def _add(self, found: tuple[File, Listing]) -> None:
        self._shelf.add(found[0].data, found[1].name)
        self._arrived()
