"""The home page: saved tables, the games, the lessons and the tools."""

from collections.abc import Collection, Iterator
from typing import Any

from kit.core import BadInput
from kit.core.html import Html, h
from kit.core.pieces import die
from kit.pages.dashboard import PAGE_STYLES
from kit.pages.notebooks import Page, listed_pages
from kit.pages.saved import SavedTables
from kit.pages.visit import Visit, href
from kit.ui import Card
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
            h("a.pk-button", "Practise", href=href(page, scene="1"), aria_label=f"Practise {page.title}"),
        ),
    )


def _tile(page: Page, host: bool, played: Collection[str]) -> Html:
    # Only a guess, for a short cut: any dashboard's own page offers to start a table.
    if page.kind == "game" or (page.kind == "own" and (page.route in played or page.names_a_dashboard)):
        return _game(page, host)
    return h("a.pk-tile", h("h3", page.title), h("p.pk-muted", page.blurb), href=href(page))


def _shelf(title: str, listed: list[Page], host: bool, played: Collection[str]) -> Html | None:
    tiles = (_tile(page, host, played) for page in listed)
    return h("section.pk-shelf", h("h2", title), h("div.pk-tiles", tiles)) if listed else None


class Home(Card):
    """The home page, which lists the saved tables and every page: the kit's, and the user's own.

    >>> Home()
    <Home>

    It is only for the host. Its keywords are those of any ipywidgets box.
    """

    styles = PAGE_STYLES
    frame = "pk-page-frame"

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._visit = visit = Visit()
        if not (visit.is_host or visit.is_learner):
            raise BadInput("The home page is the host's.")
        self.refresh()

    def draw(self) -> Iterator[Any]:
        visit = self._visit
        pages = [page for page in listed_pages() if visit.is_host or page.for_learners]
        blurb = "Five tabletop mechanics to play, learn and change, with the exact odds in view."
        yield self.board("title", h("header.pk-hero", h("h1", "Play kit"), h("p", blurb)))
        lessons_first = visit.is_learner or is_published()
        kinds = sorted(_SHELVES, key=lambda kind: lessons_first and kind == "game")
        self.saved: Any = self.keep("saved", lambda: SavedTables(visit.shelf)) if visit.is_host else None
        played = [table.page for table in self.saved.tables] if self.saved else []
        shelves = (_shelf(_SHELVES[it], [p for p in pages if p.kind == it], visit.is_host, played) for it in kinds)
        rest: list[Any] = [self.board("pages", shelves)]
        if visit.is_learner:
            yield rest
            return
        rest += [is_served() and self.fold("Share the lessons", self._lessons_link)]
        yield [self.saved, rest] if played else [rest, self.saved]

    def _lessons_link(self) -> Any:
        from kit.pages.lessons_link import lessons_link

        return lessons_link(self, self._visit.shelf)
