"""Takes a table's file off this page, or brings one in: between a served kit and a published site, say."""

from collections.abc import Callable, Iterator
from typing import Any

from kit.core import counted, listed
from kit.core.html import Html, h
from kit.files import File, Reading
from kit.table.shelf import SUFFIX, Listing, Shelf
from kit.ui import Card
from kit.ui.importer import Importer

MOST_TABLE_BYTES = 1_000_000_000
"""A million moves or so."""


def moving(page: Card, shelf: Shelf, tables: list[Listing], arrived: Callable[[], object]) -> Iterator[Any]:
    """`arrived` runs once a file has been added."""

    def read(file: File) -> Reading[tuple[File, Listing]]:
        return Reading((file, shelf.look_at(file.data, file.name)), ())

    def add(found: tuple[File, Listing]) -> None:
        shelf.add(found[0].data, found[1].name)
        arrived()

    def importer() -> Importer:
        what = "a table's file"
        return Importer(page, what, read, _preview, add, action="Add this table", kinds=SUFFIX, most=MOST_TABLE_BYTES)

    if options := [(f"{each.title} ({each.name}{SUFFIX})", each.name) for each in tables if not each.problem]:
        name = (which := page.select("Table", options)).value
        yield page.form_row(which, page.download("Download its file", name + SUFFIX, lambda: shelf.file_of(name)))
    yield page.keep("importer", importer, cls="pk-no-paste")


def _preview(found: tuple[File, Listing]) -> Html:
    table = found[1]
    return h("p", h("b", table.title), f": {listed(table.players)}; {counted(table.moves, 'move')}.")
