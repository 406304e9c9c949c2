"""The saved tables: resume, rename or delete."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from kit.core import counted, listed
from kit.core.html import Html, h
from kit.pages.notebooks import listed_pages, needed_for, page_of
from kit.pages.visit import href
from kit.table import Table
from kit.table.shelf import SUFFIX, Listing, Shelf
from kit.ui import Card
from kit.ui.environment import is_published


class SavedTables(Card):
    """With the saved names of `games` and `on_open`, their tables, opened in place. Otherwise all of them, as links."""

    def __init__(
        self, shelf: Shelf, games: Collection[str] = (), on_open: Callable[[str], object] | None = None
    ) -> None:
        super().__init__()
        self._shelf, self._games, self._on_open = shelf, games, on_open
        self._pages = listed_pages()
        self._renaming = self._deleting = ""
        self.refresh()

    def _moving(self) -> Any:
        from kit.pages.moving import moving

        return moving(self, self._shelf, self.tables, self._arrived)

    def _arrived(self) -> None:
        before = len(self.tables)
        self.refresh()
        self.say("Added." if len(self.tables) > before else "Added. It is of another game: see the home page.", "good")

    def draw(self) -> Iterator[Any]:
        self.tables = [each for each in self._shelf.listing() if not self._games or each.game in self._games]
        rows = list(map(self._row, self.tables))
        # The form for a new name sits under its own table.
        end = next((at for at, each in enumerate(self.tables, 1) if each.name == self._renaming), 0)
        first = rows[: end or None] or h("p", "None yet. A table that you start is listed here.")
        yield self.board("list", h("h2", "Your tables"), first, on_pick=self._pressed)
        if end:
            name = self.text("New name", self.tables[end - 1].title, about=self._renaming)
            name.forgotten_at_reload = True
            yield self.form_row(name, self.button("Save the name", lambda: self._rename(name.value), "primary"))
        where: object = "Each is one file in ", h("code", self._shelf.folder), ", which you can copy elsewhere."
        if is_published():
            where = "Tables are kept in this browser. If it may clear them, a table asks you to keep a copy."
        yield self.board("rest", rows[end:] if end else (), h("p.pk-muted", where), on_pick=self._pressed)
        yield self.fold("Move a table to or from here", self._moving)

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
        self._renaming, self._deleting = name if action == "name" else "", name if action == "ask" else ""
        self.refresh()
        if any(each.name == self._renaming for each in self.tables):
            self.control("New name").focus()

    def _rename(self, title: str) -> None:
        with Table.open(self._shelf.path(self._renaming)) as table:
            table.title = title
        self._renaming = ""
