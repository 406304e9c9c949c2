"""The home page: saved tables, the games, the lessons and the tools."""

from typing import Any

from kit.core import BadInput
from kit.core.html import Html, h
from kit.core.pieces import die
from kit.pages.dashboard import PAGE_STYLES
from kit.pages.notebooks import Page, listed_pages
from kit.pages.saved import SavedTables
from kit.pages.visit import Visit, href
from kit.ui import Board, Component

_SHELVES = {"own": "Your notebooks", "game": "Play", "lesson": "Learn", "tool": "Teach and tinker"}


def _game(page: Page) -> Html:
    return h(
        "section.pk-tile",
        h("div.pk-felt.pk-emblem", page.emblem or die(5), aria_hidden=True),
        h("h3", page.title),
        h("p.pk-muted", page.blurb),
        h(
            "div.pk-chips",
            h(
                "a.pk-button.pk-primary",
                "Start a table",
                href=href(page, new="1"),
                aria_label=f"Start a table of {page.title}",
            ),
            h("a.pk-button", "Practise", href=href(page), aria_label=f"Practise {page.title}"),
        ),
    )


def _tile(page: Page) -> Html:
    if page.kind == "game" or (page.kind == "own" and page.has_tables):
        return _game(page)
    return h("a.pk-tile", h("h3", page.title), h("p.pk-muted", page.blurb), href=href(page))


def _shelf(title: str, listed: list[Page]) -> Html | None:
    return h("section.pk-shelf", h("h2", title), h("div.pk-tiles", map(_tile, listed))) if listed else None


class Home(Component):
    """The home page, which lists the saved tables and every page: the kit's, and the user's own.

    >>> Home()

    It is only for the host. Its keywords are those of any ipywidgets box.
    """

    styles = PAGE_STYLES
    frame = "pk-page-frame"

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        visit = Visit()
        if not visit.is_host:
            raise BadInput("The home page is the host's.")
        pages = listed_pages()
        self.saved = SavedTables(visit.shelf)
        title = Board(
            h(
                "header.pk-hero",
                h("h1", "Play kit"),
                h("p", "Five tabletop mechanics to play, learn and change, with the exact odds in view."),
            )
        )
        rest = Board(_shelf(name, [page for page in pages if page.kind == kind]) for kind, name in _SHELVES.items())
        self.fill(title, *((self.saved, rest) if self.saved.tables else (rest, self.saved)))
