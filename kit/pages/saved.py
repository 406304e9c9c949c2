"""The saved tables: resume, rename or delete."""

from collections.abc import Callable, Collection
from typing import Any

from kit.core import counted, listed
from kit.core.html import Html, h
from kit.pages.notebooks import listed_pages, needed_for, page_of
from kit.pages.visit import href
from kit.table import Table
from kit.table.shelf import SUFFIX, Listing, Shelf
from kit.ui import Board, Component, Fold, Form, Text, show
from kit.ui.environment import is_published


class SavedTables(Component):
    """With the saved names of `games` and `on_open`, their tables, opened in place. Otherwise all of them, as links."""

    def __init__(
        self, shelf: Shelf, games: Collection[str] = (), on_open: Callable[[str], object] | None = None
    ) -> None:
        super().__init__()
        self._shelf, self._games, self._on_open = shelf, games, on_open
        self._pages = listed_pages()
        self._renaming = self._deleting = ""
        # The form for a new name sits between the two, under its own table.
        self.list, self._rest = (Board(on_pick=self.guard(self._pressed)) for _ in range(2))
        self.new_name = Text("New name")
        self.new_name.forgotten_at_reload = True
        self._form = Form(self.new_name, self.button("Save the name", self._rename, "primary"))
        self.moving = Fold("Move a table to or from here", self._moving, self.guard(self.refresh))
        self.fill(self.list, self._form, self._rest, self.moving)
        self.refresh()

    def _moving(self) -> Any:
        from kit.pages.moving import Moving

        return Moving(self, self._shelf, self._arrived)

    def _arrived(self) -> None:
        before = len(self.tables)
        self.refresh()
        self.say("Added." if len(self.tables) > before else "Added. It is of another game: see the home page.", "good")

    def refresh(self) -> None:
        self.tables = [each for each in self._shelf.listing() if not self._games or each.game in self._games]
        rows = list(map(self._row, self.tables))
        end = next((at for at, each in enumerate(self.tables, 1) if each.name == self._renaming), len(rows))
        self.list.draw(h("h2", "Your tables"), rows[:end] or h("p", "None yet. A table that you start is listed here."))
        self._rest.draw(
            rows[end:],
            h("p.pk-muted", "Tables are kept in this browser. If it may clear them, a table asks you to keep a copy.")
            if is_published()
            else h(
                "p.pk-muted", "Each is one file in ", h("code", self._shelf.folder), ", which you can copy elsewhere."
            ),
        )
        if self.moving.is_open:
            self.moving.content.offer(self.tables)
        show(self._form, self._renaming)

    def _row(self, table: Listing) -> Html:
        def button(label: str, action: str, cls: str = "pk-quiet") -> Html:
            pick, name = f"{action} {table.name}", f"{label} {table.title}"
            return h("button.pk-button", label, cls=cls, type="button", data_pick=pick, aria_label=name)

        page = page_of(table.game, table.page, self._pages)
        names = listed(table.players) if len(table.players) <= 8 else counted(len(table.players), "seat")
        about = f"{page.title if page else table.game} · {names} · {counted(table.moves, 'move')}"
        actions: list[object] = [button("Delete", "ask", "pk-quiet pk-move")]
        if table.name == self._deleting:
            actions = [button("Delete for good", "delete", "pk-danger pk-move"), button("Keep", "keep", "")]
        elif not table.problem:
            resume = page and h("a.pk-button.pk-primary", "Resume", href=href(page, table=table.name))
            actions[:0] = [
                button("Resume", "open", "pk-primary") if self._on_open else resume,
                button("Rename", "name"),
            ]
        missing = not (page or self._on_open or table.problem) and needed_for(table.game, table.page)
        return h(
            "div.pk-listed",
            h(
                "div",
                h("h3", table.title),
                h(
                    "p.pk-muted",
                    table.problem or f"{about} · {table.played:%d %b %Y}",
                    " · ",
                    h("code", table.name, SUFFIX),
                ),
                missing and h("p.pk-note", missing),
            ),
            h("div.pk-chips", actions),
        )

    def _pressed(self, pick: str) -> None:
        action, _, name = pick.partition(" ")
        if action == "open" and self._on_open:
            self._on_open(name)
            return
        if action == "delete" and name == self._deleting:
            self._shelf.delete(name)
        self._renaming, self._deleting = name * (action == "name"), name * (action == "ask")
        self.new_name.value = next((each.title for each in self.tables if each.name == self._renaming), "")
        self.refresh()
        if self._renaming:
            self.new_name.focus()

    def _rename(self) -> None:
        with Table.open(self._shelf.path(self._renaming)) as table:
            table.title = self.new_name.value
        self._renaming = ""
        self.refresh()
