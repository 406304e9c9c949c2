"""The home page: saved tables, the games, the lessons and the tools."""

from typing import Any

from kit.core import BadInput
from kit.core.html import Html, h
from kit.core.pieces import die
from kit.pages.dashboard import PAGE_STYLES
from kit.pages.notebooks import Page, listed_pages
from kit.pages.saved import SavedTables
from kit.pages.visit import Visit, href
from kit.ui import Board, Component, Fold
from kit.ui.environment import is_published, is_served

_SHELVES = {"own": "Your notebooks", "game": "Play", "lesson": "Learn", "tool": "Teach and tinker"}


def _game(page: Page, host: bool) -> Html:
    return h(
        "section.pk-tile",
        h("div.pk-felt.pk-emblem", page.emblem or die(5), aria_hidden=True),
        h("h3", page.title),
        h("p.pk-muted", page.blurb),
        h(
            "div.pk-chips",
            host
            and h(
                "a.pk-button.pk-primary",
                "Start a table",
                href=href(page, new="1"),
                aria_label=f"Start a table of {page.title}",
            ),
            h("a.pk-button", "Practise", href=href(page), aria_label=f"Practise {page.title}"),
        ),
    )


def _tile(page: Page, host: bool) -> Html:
    if page.kind == "game" or (page.kind == "own" and page.has_tables):
        return _game(page, host)
    return h("a.pk-tile", h("h3", page.title), h("p.pk-muted", page.blurb), href=href(page))


def _shelf(title: str, listed: list[Page], host: bool) -> Html | None:
    tiles = (_tile(page, host) for page in listed)
    return h("section.pk-shelf", h("h2", title), h("div.pk-tiles", tiles)) if listed else None


class Home(Component):
    """The home page, which lists the saved tables and every page: the kit's, and the user's own.

    >>> Home()
    <Home>

    It is only for the host. Its keywords are those of any ipywidgets box.
    """

    styles = PAGE_STYLES
    frame = "pk-page-frame"

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        visit = Visit()
        if not (visit.is_host or visit.is_learner):
            raise BadInput("The home page is the host's.")
        pages = [page for page in listed_pages() if visit.is_host or page.for_learners]
        title = Board(
            h(
                "header.pk-hero",
                h("h1", "Play kit"),
                h("p", "Five tabletop mechanics to play, learn and change, with the exact odds in view."),
            )
        )
        lessons_first = visit.is_learner or is_published()
        kinds = sorted(_SHELVES, key=lambda kind: lessons_first and kind == "game")
        rest = Board(
            _shelf(_SHELVES[kind], [each for each in pages if each.kind == kind], visit.is_host) for kind in kinds
        )
        if visit.is_learner:
            self.fill(title, rest)
            return
        self.saved = SavedTables(visit.shelf)
        parts = [self.saved, rest] if self.saved.tables else [rest, self.saved]
        if is_served():
            self.lessons_link = Fold("Share the lessons", lambda: self._lessons_link(visit))
            parts.insert(parts.index(rest) + 1, self.lessons_link)
        self.fill(title, *parts)

    def _lessons_link(self, visit: Visit) -> Any:
        from kit.pages.lessons_link import LessonsLink

        return LessonsLink(self, visit.shelf)
