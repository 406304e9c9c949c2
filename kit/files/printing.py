"""Character sheets and hand-outs to print: one page to a seat, drawn only from that seat's view."""

from collections.abc import Iterable
from typing import Any

from kit import catalogue
from kit.core import BadInput, Ruling
from kit.core.html import Html, h, join
from kit.core.pieces import grid
from kit.core.words import quoted
from kit.files.page import html_page
from kit.table import Seat, Table

STYLE = """
article { margin-bottom: 3rem; }
article + article { break-before: page; }
header { border-bottom: 2px solid var(--ink); padding-bottom: .4rem; }
h2 { margin-top: .9rem; }
th, td { padding-block: .2rem; }
td:empty::after { content: "\\a0"; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 18rem), 1fr)); gap: 0 2rem; }
.facts { display: flex; flex-wrap: wrap; gap: .5rem; margin: .8rem 0 0; }
.facts div { flex: 1 1 auto; padding: .35rem .6rem; border: 1px solid var(--soft); border-radius: 8px; }
dt { color: var(--soft); font-size: .8rem; }
dd { min-height: 1.5em; margin: 0; font-size: 1.1rem; font-weight: 650; }
.line { height: 1.8em; margin: 0; border-bottom: 1px solid var(--line); }
.room td { height: 2em; vertical-align: middle; }
@media print { article { margin: 0; } }
"""


def printable(who: Table | Seat | Iterable[Seat]) -> str:
    """One HTML file with a printed page for a seat, for several, or for every seat of a table."""
    seats = list(who) if isinstance(who, Iterable) else [who]
    if not all(isinstance(seat, Seat) for seat in seats):
        raise BadInput(f'Give a table or a seat, such as table["Alex"], not {quoted(who)}.')
    views = [(seat, view) for seat in seats if seat.key in (view := seat.view).keys]
    if not views:
        raise BadInput("There is no sheet to print: pick someone who has a seat in the game.")
    table = seats[0].table
    own = catalogue.part_of(table.game, "printing")
    pages = join((own.page if own else handout)(seat, view) for seat, view in views)
    return html_page(f"{table.title}: sheets", pages, style=getattr(own, "STYLE", STYLE))


def sheet(title: str, about: Iterable[object], *body: object) -> Html:
    return h(
        "article",
        h("header", h("h1", title), h("p.soft", " · ".join(dict.fromkeys(map(str, filter(None, about)))))),
        body,
    )


def facts(pairs: dict[str, object]) -> Html:
    """Boxed figures. A blank one is for a pencil."""
    return h("dl.facts", (h("div", h("dt", label), h("dd", value)) for label, value in pairs.items()))


def section(title: str, *body: object, cls: str = "") -> Html:
    return h("section", h("h2", title), body, cls=cls)


def columns(*parts: object) -> Html:
    return h("div.columns", (h("div", part) for part in parts))


def table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> Html:
    return grid(list(header), map(list, rows), row_names=False)


def lines(count: int) -> list[Html]:
    """Ruled lines to write on."""
    return [h("p.line")] * count


def rulings(seat: Seat) -> Html:
    game = seat.table.game
    said = (
        h("p", ruling.question, " ", h("b", Ruling.show(getattr(game, name))))
        for name, ruling in game.rulings().items()
        if name != "show_odds" and getattr(game, name) != ()
    )
    return section("Rulings at this table", said)


def handout(seat: Seat, view: Any, top: object = None, side: object = None) -> Html:
    """A seat's own figures, then how to play beside whatever is worth looking up."""
    steps = [h("p", paragraph) for paragraph in seat.table.game.how_to_play()]
    seating = ", ".join(each.name + (" (GM)" if each.gm else "") for each in view.seats)
    return sheet(
        seat.name,
        (seat.is_gm and "GM", seat.table.game.title, seat.table.title),
        top,
        columns(
            (bool(steps) and section("How to play", steps), section("Seating, clockwise", h("p", seating))),
            (side, rulings(seat)),
        ),
    )
