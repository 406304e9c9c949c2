"""Character sheets and hand-outs to print: one page to a seat, drawn only from that seat's view."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from msgspec.structs import replace

from kit.core import BadInput, Game
from kit.core.html import join
from kit.core.words import quoted
from kit.files import html_page
from kit.pages.paper.parts import STYLE, handout
from kit.table import Seat, Table

__all__ = ["printable"]


def printable(who: Table | Seat | Iterable[Seat]) -> str:
    """One HTML file with a printed page for a seat, for several, or for every seat of a table."""
    seats = list(who) if isinstance(who, Iterable) else [who]
    if not all(isinstance(seat, Seat) for seat in seats):
        raise BadInput(f'Give a table or a seat, such as table["Alex"], not {quoted(who)}.')
    views = [(seat, seat.view) for seat in seats]
    views = [(seat, view) for seat, view in views if seat.key in view.keys]
    nobody = "There is no sheet to print: pick someone who has a seat in the game."
    if not views:
        raise BadInput(nobody)
    table = seats[0].table
    kind = _built_on(table.game)
    if kind == "janken":
        from kit.games import janken

        return janken.printable(replace(view.sheets[seat.key].character, name=seat.name) for seat, view in views)
    page = import_module(f"{__name__}.{kind}").page if kind and find_spec(f"{__name__}.{kind}") else handout
    if not (pages := join(page(seat, view) for seat, view in views)):
        raise BadInput(nobody)
    return html_page(f"{table.title}: sheets", pages, style=STYLE)


def _built_on(game: Game[Any]) -> str:
    """The kit's game that this one is, or changes a rule of. Blank for a wholly new one."""
    homes = (kind.__module__.split(".") for kind in type(game).__mro__)
    return next((home[2] for home in homes if home[:2] == ["kit", "games"]), "")
