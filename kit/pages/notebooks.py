"""The notebooks that come with the kit. One is listed on the home page if its metadata has a `playkit` entry."""

import json
from pathlib import Path
from typing import NamedTuple

from kit import catalogue

_PACKAGE = Path(__file__).parent.parent
# A wheel carries them inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "dashboards").is_dir() else _PACKAGE.parent
DASHBOARDS, NOTEBOOKS = ROOT / "dashboards", ROOT / "notebooks"


class Page(NamedTuple):
    """`kind` is "game", "lesson" or "tool". A game's dashboard is named after its game."""

    path: Path
    kind: str = ""
    title: str = "Play kit"
    blurb: str = ""
    order: int = 100
    emblem: object = None

    @property
    def route(self) -> str:
        """Its address below /voila/render/."""
        return self.path.name if self.path.parent == DASHBOARDS else f"{NOTEBOOKS.name}/{self.path.name}"


def pages() -> list[Page]:
    """Every dashboard, and each notebook that asks to be a page."""
    found = []
    for path in (*DASHBOARDS.glob("*.ipynb"), *NOTEBOOKS.glob("*.ipynb")):
        about = json.loads(path.read_text(encoding="utf-8"))["metadata"].get("playkit", {})
        if about or path.parent == DASHBOARDS:
            found.append(Page(path, **about))
    return found


def listed_pages() -> list[Page]:
    """The pages as the home page shows them. This loads every game, to ask it about itself."""
    games = {folder.name: folder for folder in catalogue.games() if folder.part("about")}

    def described(page: Page) -> Page:
        if not (folder := games.get(page.path.stem)):
            return page
        about = folder.about
        return Page(page.path, "game", folder.game.title, about.blurb, about.order, about.emblem)

    return sorted(map(described, pages()), key=lambda page: (page.order, page.title))
