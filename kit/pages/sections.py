"""The tabs of a game's page, and who gets which."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, TypeGuard

from ipywidgets import Widget

from kit.core import BadInput, Ruling
from kit.core.html import h
from kit.core.pieces import grid
from kit.pages.join import MoreSeats
from kit.pages.notebooks import OWN
from kit.pages.seats import TableSettings
from kit.pages.tray import Tray
from kit.pages.visit import Visit
from kit.table import Seat, Table
from kit.table.seat import SharedSeat
from kit.ui import Card, Component, Panel
from kit.ui.environment import is_served

STAGE, HOW_TO, NEW = "Stage", "How to play", "New table"

Tab = type[Panel] | Callable[[Seat], Any]


def is_panel(tab: object) -> TypeGuard[type[Panel]]:
    return isinstance(tab, type) and issubclass(tab, Panel)


class HowToPlay(Card):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self.refresh()

    def draw(self) -> Iterator[Any]:
        game = self._table.game
        steps = [
            h("h2", f"How to play {game.title}"),
            h("div.pk-prose", (h("p", each) for each in game.how_to_play())),
            h("div.pk-prose", (h("p", h("b", f"{term}. "), meaning) for term, meaning in game.terms().items())),
        ]
        rows = ((ruling.question, Ruling.show(getattr(game, name))) for name, ruling in game.rulings().items())
        rulings = h("h2", "Rulings at this table"), h("div.pk-rulings", grid(["Question", "Ruling"], rows))
        yield self.split(self.board("steps", steps), self.board("rulings", rulings))


def tabs_for(source: Table | Seat, own: Mapping[str, Tab], visit: Visit) -> dict[str, Callable[[], Any]]:
    """What makes each tab, by name: the game's `own`, and then the kit's. The heavy ones are imported when opened."""
    table = source if isinstance(source, Table) else source.table
    game, panels = table.game, [tab for tab in own.values() if is_panel(tab)]
    hosting = isinstance(source, Table) and visit.is_host
    inviting = bool(hosting and is_served() and table.path and table.path.parent == visit.shelf.folder)

    tabs: dict[str, Callable[[], Any]] = {name: partial(_own_tab, name, tab, source) for name, tab in own.items()}
    tabs[HOW_TO] = partial(HowToPlay, table)
    if not game.anyone_may_join and (isinstance(source, Table) or source.key is not None):
        tabs[Tray.title] = partial(Tray, source)
    if inviting:
        tabs["Invite"] = partial(_invite, table)
    if panels and (isinstance(source, Table) or source.key is None):
        audience = table.audience if isinstance(source, Table) else source
        tabs.setdefault(STAGE, partial(_stage, audience, panels, inviting))
    if isinstance(source, Table) or source.is_gm:
        tabs["Seats"] = partial(TableSettings, source)
    elif source.key and source.link_secret:
        if game.several_seats:
            tabs["My characters"] = partial(MoreSeats, source)
        if hasattr(game, "lessons_open"):
            tabs["Lessons"] = partial(_lessons, source)
    if isinstance(source, Table) or source.key is not None:
        if not game.anyone_may_join:  # A class has its own results, and pupils are not to be ranked.
            tabs["Report"] = partial(_report, source)
        tabs["Take away"] = partial(_take_away, source)
    if hosting and visit.route.startswith(OWN):
        tabs["Lab"] = partial(_lab, table, next(iter(panels), None))
    return tabs


def _own_tab(name: str, make: Any, source: Table | Seat) -> Any:
    made = make(source if is_panel(make) or isinstance(source, Seat) else SharedSeat(source))
    if not isinstance(made, Widget):
        raise BadInput(f"The function for the tab {name} must return a widget.")
    return made


def _invite(table: Table) -> Component:
    from kit.pages.invite import Invite

    return Invite(table)


def _stage(audience: Seat, panels: list[type[Panel]], with_code: bool) -> Component:
    from kit.pages.stage import Stage

    if not with_code:
        return Stage(audience, panels, None)
    from kit.pages.invite import join_code

    return Stage(audience, panels, partial(join_code, audience.table))


def _lessons(seat: Seat) -> Component:
    from kit.pages.lessons_link import LessonsFromClass

    return LessonsFromClass(seat)


def _report(source: Table | Seat) -> Component:
    from kit.lab.widgets.report import Report

    return Report(source)


def _take_away(source: Table | Seat) -> Component:
    from kit.pages.takeaway import TakeAway

    return TakeAway(source)


def _lab(table: Table, panel: type[Panel] | None) -> Component:
    from kit.lab.widgets.lab import Lab

    return Lab(table.game, panel=panel)
