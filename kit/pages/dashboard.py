"""A game's page: its components, with everything round them that an evening needs."""

import os
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from math import inf
from pathlib import Path
from typing import Any

from kit import catalogue
from kit.core import BadInput, Game, Scene
from kit.core.html import h
from kit.core.words import quoted
from kit.pages import presence
from kit.pages.cues import Cue, Cues, cue_for
from kit.pages.first_scene import SCENE, FirstScene, scene_of
from kit.pages.join import JoinCard
from kit.pages.notebooks import HOME, OWN
from kit.pages.saved import SavedTables
from kit.pages.sections import HOW_TO, NEW, STAGE, Tab, is_panel, tabs_for
from kit.pages.setup import SetUp
from kit.pages.top_bar import gms_line, in_row, top_bar
from kit.pages.visit import AddressBar, Visit, href, on_lan
from kit.table import SaveError, Seat, Table
from kit.table.followers import LOCK
from kit.table.links import Link
from kit.table.seat import SeatLost
from kit.table.table import RulesChanged
from kit.table.validation import checked_game, saved_name
from kit.ui import Board, Column, Component, Panel, Tabs, show
from kit.ui.board import chip
from kit.ui.copy_link import laid
from kit.ui.environment import is_published, is_served
from kit.ui.game_panel import GamePanel, any_table
from kit.ui.lifetime import discard
from kit.ui.panel import game_class, practice_table
from kit.ui.screen import Screen

PAGE_STYLES = (Path(__file__).with_name("pages.css"),)
QUIET_SECONDS = 5.0


def _one_game(panels: Iterable[type[Panel]], game: object) -> Game[Any]:
    """The rules that every one of these components can play."""
    kinds = sorted({panel.game_type for panel in panels} - {Game}, key=lambda kind: (-len(kind.__mro__), kind.title))
    if game is None and not kinds:
        raise BadInput("None of these tabs is a game's component, so give the dashboard its rules as game=.")
    rules = checked_game(kinds[0]() if game is None else game)
    if other := next((kind for kind in kinds if not isinstance(rules, kind)), None):
        raise BadInput(f"A dashboard plays one game, and this one mixes {rules.title} with {other.title}.")
    return rules


def for_game(name: str) -> "Dashboard":
    """The page of a game that has no notebook."""
    folder = next(each for each in catalogue.added() if each.name == name)
    return Dashboard(folder.components or None, game=folder.game())


class Dashboard(Component):
    """A whole page round a game's components: set-up, saved tables, invitations, seats, the report and the exports.

    >>> Dashboard({"Play": RewardSequencer, "Me": lambda seat: ipywidgets.Label(seat.name)}, game=tqb.Game())
    <Dashboard>

    `panels` is one tab, or several by name. A tab is a component's class, or any function from a seat to a widget.
    With none, it is a `GamePanel`.
    `game` gives rules of your own for the tables that are started and resumed here. `table` is a table or a seat to
    play; without it, the page's address says which. `scene` is a first scene of your own, in place of the game's.
    """

    styles = PAGE_STYLES
    frame = "pk-page-frame"
    table: Table | None = None
    tabs: Tabs | None = None
    _edited_at = -inf
    _keeping: Any = None

    def __init__(
        self,
        panels: Tab | Mapping[str, Tab] | None = None,
        table: Table | Seat | None = None,
        *,
        game: Game[Any] | None = None,
        scene: Scene | None = None,
        **traits: Any,
    ) -> None:
        super().__init__(**traits)
        if not isinstance(table, Table | Seat | None):
            raise BadInput(
                f"A dashboard takes a table or a seat, not {quoted(table)}: for a file, give Table.open(path)."
            )
        if isinstance(panels, Game):
            raise BadInput("Give the rules by name: Dashboard(game=…).")
        panels = GamePanel if panels is None else panels
        self._own_tabs = dict(panels) if isinstance(panels, Mapping) else {"Play": panels}
        if not self._own_tabs or not all(map(callable, self._own_tabs.values())):
            raise BadInput("A dashboard takes a component's class, without its brackets, or a function of a seat.")
        self._panels = {name: tab for name, tab in self._own_tabs.items() if is_panel(tab)}
        if game is None and isinstance(table, Table | Seat):
            game = type(Screen(table).table.game)()
        self._game = _one_game(self._panels.values(), game)
        self._visit = Visit()
        scene = (scene or scene_of(self._game)) if self._panels else None
        self._scene = scene and FirstScene(self, scene, self._game, self._panels, self._leave_scene)
        self.add_class(game_class(self._game))
        self._heading, self._cues, self._body = Board(on_pick=self.guard(self._pressed)), Cues(), Column()
        self._cue: Cue | None = None
        self._dropped: list[str] = []
        self._cues.observe(lambda _: self._draw_top(), "sound")
        self._address = AddressBar()
        self._address.observe(self.guard(self._return_to_seat), "remembered")
        self._address.observe(self.guard(lambda _: self._ask_for_copies()), "storage_may_go")
        self.fill(Column(self._heading, self._cues, cls="pk-top-bar"), self._body, self._address)
        self._address.title = "" if self._visit.route.startswith(OWN) else self._game.title
        # A guest's link, or a host's choice on the home page, outranks a table that the notebook made.
        if table is not None and self._visit.is_host and not self._visit.query.keys() & {"table", "new"}:
            with suppress(SaveError):
                if not (catalogue.named((own := Screen(table).table).remembered("game")) or own.remembered("page")):
                    self._adopt(own)
            self._play(table)
        else:
            self.guard(self._arrive)()
        presence.every_beat(self._check_phones)

    def _arrive(self) -> None:
        access, query = self._visit.access, self._visit.query
        if access is None:
            raise BadInput("This page needs a link from the host.")
        if access.link:
            self._enter(self._open(access.name), access.link)
            return
        try:
            if "table" in query and self._visit.is_host:
                self._play(self._open(query["table"]), STAGE if "stage" in query else "")
        finally:
            if self.table is None:
                tab = NEW if "new" in query and self._visit.is_host else SCENE if "scene" in query else ""
                practice = self._practice_table()
                laid[practice] = len(practice.log)
                self._play(practice, tab, practice=True)
                if tab == SCENE and self._scene:
                    self._scene.unless_known()

    def _leave_scene(self, table: Table | None, tab: str = "") -> None:
        """A practice page plays on at the scene's `table`. Otherwise the scene starts afresh if it is opened again."""
        assert self.tabs and self._scene
        if self._practice:
            self._address.go()
        if table and self._practice:
            self._play(table, self._scene.scene.tab, practice=True)
            for page in self.tabs.built.values():
                if isinstance(page, Panel):
                    page.playing = table[self._scene.scene.seat].key
        else:
            self.tabs.names.enter(tab or next(iter(self._needed or self._own_tabs)))
            self.tabs.forget(SCENE)

    def _practice_table(self) -> Table:
        usual = (panel for folder in catalogue.folders_of(self._game) for panel in folder.components.values())
        for panel in chain(self._panels.values(), usual):
            with suppress(NotImplementedError):
                return practice_table(panel, self._game)
        return any_table(self._game)

    def _open(self, name: str) -> Table:
        return Table.open(self._visit.shelf.path(name), game=self._game)

    def _enter(self, table: Table, link: Link) -> None:
        """A guest's page holds nothing but what its link gives."""
        assert table.path
        self._address.table = table.path.stem
        if link.role == "join":
            self._show(table, JoinCard(table, link, partial(self._sit, table)))
        else:
            table.links.opened(link)
            seat = Seat(table, link.seat if link.role == "seat" else None, link=link.secret)
            for key in Screen(seat).held:
                table.welcome_back(key)
            self._play(seat, STAGE if seat.key is None else "")

    def _sit(self, table: Table, secret: str) -> None:
        # A browser may remember a seat that has since been removed.
        if (link := table.links.find(secret)) and link.role == "seat" and link.seat in table.state.keys:
            self._enter(table, link)
            self._address.seat_token = token = self._visit.shelf.token(table, secret)
            self._address.go(token=token)
            if self._scene:
                self._scene.offer()

    def _return_to_seat(self, change: Any) -> None:
        if self.table and self.tabs is None:
            self._sit(self.table, change.new.rpartition(".")[2])

    def _resume(self, table: Table, tab: str = "") -> None:
        assert table.path
        self._adopt(table)
        self._play(table, tab)
        self._address.go(table=table.path.stem)

    def _adopt(self, table: Table) -> None:
        """Its phones are to be given this notebook from now on."""
        if (route := self._visit.route) and table.path:
            table.remember("page", "" if route == f"{table.remembered('game')}.ipynb" else route)

    def _play(self, source: Table | Seat, tab: str = "", *, practice: bool = False) -> None:
        table = source if isinstance(source, Table) else source.table
        self._source, self._practice = source, practice
        self._keep_private(source, True)  # A tab may be any widget, drawn from the GM's seat.
        self._as_gm = isinstance(source, Table) or source.is_gm
        tabs = tabs_for(source, self._own_tabs, self._visit)
        if self._scene and (isinstance(source, Table) or source.key):
            tabs[SCENE] = partial(self._scene.coach, self._visit, practice)
        if isinstance(source, Table) and self._visit.is_host:
            tabs[NEW] = self._new_table
        self._needed = self._needed_tabs()
        self._cues.heard, self._cue = len(table.log), None
        self.tabs = Tabs(tabs, tab if tab in tabs else next(iter(self._needed), ""))
        show(self.tabs.names, False)
        self.tabs.observe(self.guard(self._turned), "value")
        self._show(table, self.tabs)
        self._address.keep_storage = is_published() and table.path is not None
        self._ask_for_copies()

    def _ask_for_copies(self) -> None:
        if self._address.storage_may_go and self.table and self.table.path and not self._keeping:
            from kit.pages.keeping import KeepACopy

            self._keeping = KeepACopy(self.table)
            self._body.children += (self._keeping,)

    def _needed_tabs(self) -> list[str]:
        seat = self._source.gm if isinstance(self._source, Table) else self._source
        try:
            view = seat.view
        except SeatLost:
            return []
        return [name for name, panel in self._panels.items() if panel.is_needed(view, seat.key)]

    def _follow_play(self, tabs: Tabs) -> None:
        """When a fight starts, say, every page turns to it, unless its reader is busy outside the game."""
        before, self._needed = self._needed, self._needed_tabs()
        if tabs.value in self._panels:
            tabs.value = next((name for name in self._needed if name not in before), tabs.value)

    def _new_table(self) -> Column:
        shelf = self._visit.shelf
        first_tab = "Invite" if is_served() and (on_lan() or self._game.anyone_may_join) else ""
        return Column(
            SetUp(self._game, shelf, lambda table: self._resume(table, first_tab)),
            SavedTables(shelf, [saved_name(type(self._game))], lambda name: self._resume(self._open(name))),
        )

    def _pressed(self, pick: str) -> None:
        if self.tabs and pick in (f"tab {name}" for name, _ in self.tabs.names.options):
            self.tabs.names.enter(pick.removeprefix("tab "))  # As a draft, so that a reload comes back to it.
        elif pick == "cue" and self.tabs and self._cue:
            self.tabs.names.enter(self._cue.tab)
        elif pick == "sound":
            self._cues.sound = not self._cues.sound
        elif pick == "bots" and self.tabs and self.table and self._practice:
            from kit.bots.company import company

            panel = self.tabs.built.get(self.tabs.value)
            mine = panel.playing if isinstance(panel, Panel) else None
            people = [seat.key for seat in self.table.seats if not seat.is_computer]
            mine = mine if mine in people else people[0]
            company(
                self.table, [] if self.table.bots else [self.table.state.name(key) for key in people if key != mine]
            )

    def _turned(self, change: Any) -> None:
        assert self.tabs
        left, page = self.tabs.built.get(change.old), self.tabs.built[change.new]
        # The seat in play follows from one of a game's tabs to the next, unless the table is waiting for another.
        if (
            change.old in self._panels
            and isinstance(left, Panel)
            and isinstance(page, Panel)
            and change.new in self._panels
            and not page.table.waiting
        ):
            page.playing = left.playing
        for part in (page, *getattr(page, "children", ())):
            if isinstance(part, Component) and hasattr(part, "refresh"):
                part.refresh()
        self._draw_top()

    def _show(self, table: Table, content: Any) -> None:
        old, self._body.children, self._keeping = self._body.children, (content,), None
        for each in old:
            discard(each)
        if self.table is not table:
            self._unfollow()
            self.table, self._mistake = table, table.remembered("mistake")
            with suppress(SaveError, RulesChanged):  # A table that cannot be written to can still be read.
                self._edited_at = time.monotonic() if table.adopt_rules() else -inf
            self._follow(table, self._keep_up)
        self._keep_up()

    def _keep_up(self) -> None:
        with suppress(SaveError):
            self._follow_table()
            if self._keeping:
                self._keeping.refresh()
        self._draw_top()

    def _follow_table(self) -> None:
        assert self.table
        # Not at once after its own edit: rules that differ at every load would have two pages reload each other.
        self._address.reload = self.table.has_older_rules and time.monotonic() - self._edited_at > QUIET_SECONDS
        if self._mistake != (mistake := self.table.remembered("mistake")) and self._visit.is_host:
            self._mistake = mistake
            self._tell_fault(mistake.partition(" ")[2])
        source = self._source if self.tabs else None
        if isinstance(source, Seat) and source.is_gm != self._as_gm:
            self._play(source)
            return
        if self.tabs and len(self._panels) > 1:
            self._follow_play(self.tabs)
        if source is not None and self.table.bots:
            from kit.bots.company import keep_company

            keep_company(self.table)
        before, self._cue = self._cue, None
        if source is not None:
            with suppress(SeatLost):
                _ = (reader := Screen(source).reader).view
                self.table.followers.safely(partial(setattr, self, "last_move", reader.log.last()))
                first = None if self._staged else next(iter(self._panels.values()), Panel)
                panels = {tab: self._panels[tab] for tab in (*self._needed, *self._panels)}
                # These ask a game's own code, and no fault there may seem to refuse a move.
                self.table.followers.safely(partial(self._cues.catch_up, reader, first))
                self.table.followers.safely(lambda: setattr(self, "_cue", cue_for(Screen(source), panels)))
        if self.tabs and self._cue and self._cue.interrupts and self._cue != before:
            self.tabs.value = self._cue.tab
        self._check_phones()

    def _check_phones(self) -> bool:
        """Says that this phone is here, and on the GM's page looks for those that are not."""
        if self.comm is not None and self.table and self.tabs and presence.is_kept(self.table):
            with LOCK, suppress(SaveError):
                if isinstance(self._source, Seat):
                    presence.report(self.table, Screen(self._source).held)
                if self._as_gm and self._dropped != (dropped := presence.dropped_off(self.table)):
                    self._dropped = dropped
                    self._draw_top()
        return self.comm is not None and presence.FOLDER in os.environ

    @property
    def _staged(self) -> bool:
        """A stage shows moments in its own way, and takes no turns."""
        return self.tabs is not None and self.tabs.value == STAGE and STAGE not in self._own_tabs

    def _draw_top(self) -> None:
        if not (table := self.table) or not self.tabs:
            self._heading.draw(table and top_bar(h("h1", table.title)))
            return
        source, tabs = self._source, [name for name, _ in self.tabs.names.options]
        try:
            title, whose = table.title, isinstance(source, Seat) and h("span.pk-badge", source.name)
            watch = self._as_gm and gms_line(Screen(source), self._dropped)
            bots = self._practice and not table.game.anyone_may_join and len(table.seats) > 1
            company = bots and chip("Bots play the others", "bots", bool(table.bots))
        except SaveError:
            # The tab says what is wrong. Nobody is waited for, and the menu must still lead away.
            title, whose, watch, company, self._cue = self._game.title, False, False, False, None
        staged, hosting = self._staged, isinstance(source, Table) and self._visit.is_host
        row, cue = [] if staged else in_row(list(self._own_tabs)), None if staged else self._cue
        with self._cues.hold_sync():
            self._cues.cue, self._cues.interrupts = (cue.text, cue.interrupts) if cue else ("", False)
            self._cues.awake, self._cues.tab = not self._practice, self.tabs.value
        new = h("button.pk-button", "Start your own table", type="button", data_pick=f"tab {NEW}")
        unsaved = h("span.pk-badge", "Practice table, not saved")
        home = h("a.pk-button.pk-quiet", "‹ Play kit", href=href(HOME))
        self._heading.draw(
            top_bar(
                [h("h1", self._game.title), self.tabs.value != NEW and unsaved]
                if self._practice
                else [h("h1", title), whose],
                row=row,
                help_tab="" if staged else HOW_TO,
                menu=[name for name in tabs if name not in row and (staged or name != HOW_TO)],
                showing=self.tabs.value,
                cue=cue,
                watch=watch,
                handy=self._practice and [company, hosting and new],
                rare=[
                    not staged and chip("Sound on my turn", "sound", self._cues.sound),
                    (hosting or self._visit.is_learner) and home,
                ],
            )
        )
