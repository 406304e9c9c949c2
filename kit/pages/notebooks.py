"""The pages that can be served: the kit's notebooks, the user's, and one for each game that has none."""

import io
import json
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kit import catalogue
from kit.core import BadInput
from kit.table.faults import located

_PACKAGE = Path(__file__).parent.parent
# A wheel carries them inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "dashboards").is_dir() else _PACKAGE.parent
DASHBOARDS, NOTEBOOKS = ROOT / "dashboards", ROOT / "notebooks"
OWN = "own/"
"""What the routes of the user's notebooks start with."""


class Page(NamedTuple):
    """`route` is its address below /voila/render/, and `code` all its Python. A game's route is its name.

    `kind` is "game", "lesson", "tool", "own" for the user's, or blank for one that the home page does not list.
    """

    route: str
    path: Path | None = None
    code: str = ""
    kind: str = ""
    title: str = "Play kit"
    blurb: str = ""
    order: int = 100
    emblem: object = None

    @property
    def names_a_dashboard(self) -> bool:
        """Only a hint, for one of the user's: a helper function can make one too."""
        with suppress(SyntaxError, tokenize.TokenError):
            return any(each.string == "Dashboard" for each in tokenize.generate_tokens(io.StringIO(self.code).readline))
        return False

    @property
    def may_have_tables(self) -> bool:
        return self.kind == "own" or not self.path or self.names_a_dashboard

    @property
    def folder(self) -> Path:
        """Where its pictures and files are looked for."""
        return self.path.parent if self.path else DASHBOARDS

    @property
    def for_learners(self) -> bool:
        """Whether the lessons link opens it. A user's notebook is a lesson only if it is named as one."""
        if self.kind == "own":
            return self.route.rpartition("/")[2].startswith("lesson-")
        games = (f"{folder.name}.ipynb" for folder in catalogue.own())
        return self.kind in ("lesson", "game") or self.route in (HOME.route, *games)

    def cells(self) -> list[dict[str, Any]]:
        """As they are now, without any outputs that were saved in them."""
        return _read(self.path)[0] if self.path else [_cell("code", self.code)]


HOME = Page("home.ipynb", DASHBOARDS / "home.ipynb")


def published_name(page: Page) -> str:
    """Its file in a static site."""
    return "index.html" if page.route == HOME.route else f"{Path(page.route).stem}.html"


def _cell(cell_type: str, source: str | list[str], metadata: Any = (), attachments: Any = (), **_: Any) -> Any:
    kept = {"metadata": dict(metadata), "attachments": dict(attachments), "outputs": []}
    return {"cell_type": cell_type, "source": "".join(source), **kept}


def _read(path: Path) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    try:
        notebook = json.loads(path.read_bytes())
        return [_cell(**each) for each in notebook["cells"]], notebook.get("metadata", {})
    except OSError as error:
        raise BadInput(f"{path.name} cannot be read: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BadInput(f"{path.name} is not a notebook: open it in Jupyter, and save it again.") from None


def _text(cells: list[dict[str, Any]], kind: str) -> str:
    return "\n\n".join(cell["source"] for cell in cells if cell["cell_type"] == kind)


@cache
def _kits() -> list[Page]:
    """Every dashboard, and each notebook whose metadata has a `playkit` entry."""
    found = []
    for folder, prefix in ((DASHBOARDS, ""), (NOTEBOOKS, "notebooks/")):
        for path in folder.glob("*.ipynb"):
            cells, metadata = _read(path)
            if (about := metadata.get("playkit", {})) or not prefix:
                found.append(Page(prefix + path.name, path, _text(cells, "code"), **about))
    return found


def _plain(markdown: str) -> str:
    return " ".join(re.sub(r"\\([^\w\s]|_)|\]\([^)]*\)|[*`\[]|<[^>]*>", r"\1", markdown).split())


@lru_cache(maxsize=1024)
def users_page(route: str, path: Path, _stamp: object = None) -> Page:
    try:
        cells, _ = _read(path)
    except BadInput as refusal:
        return Page(route, path, kind="own", title=path.stem, blurb=str(refusal))
    prose = re.sub(r"(?s)```.*?```", "", _text(cells, "markdown"))
    heading = re.search(r"(?m)^(?: {0,3}#{1,6} +(\S.*?)[ #]*|(\S.*)\n[=-]{3,} *)$\s*((?:[^#\n].*\n?)*)", prose)
    title, blurb = (_plain(heading[1] or heading[2]), _plain(heading[3])) if heading else ("", "")
    blurb = blurb if len(blurb) <= 160 else blurb[:159] + "…"
    return Page(route, path, _text(cells, "code"), "own", title[:80] or path.stem, blurb)


def game_page(name: str) -> Page:
    """For a game's folder, which has no notebook."""
    code = f"from kit.pages.dashboard import for_game\n\nfor_game({name!r})"
    return Page(f"{name}.ipynb", code=code, kind="game", title=name)


def _added() -> Iterator[Page]:
    yield from (game_page(folder.name) for folder in catalogue.added())
    top = None
    for here, files in catalogue.served():
        top = top or here
        for path in (here / name for name in files if name.endswith(".ipynb")):
            if path.is_file():
                found = path.stat()
                yield users_page(OWN + path.relative_to(top).as_posix(), path, (found.st_mtime_ns, found.st_size))


def pages() -> dict[str, Page]:
    """Every page, by route. No game is imported, and no notebook run."""
    return {page.route: page for page in (*_added(), *_kits())}


def listed_pages() -> list[Page]:
    """The pages as the home page shows them. This loads every game, to ask it about itself."""
    found = pages()
    for folder in (*catalogue.own(), *catalogue.added()):
        if page := found.get(f"{folder.name}.ipynb"):
            if error := catalogue.fault(folder):
                found[page.route] = page._replace(blurb=f"It cannot be loaded. {located(error) or error}")
            else:
                about = folder.about
                told = {
                    "blurb": about.blurb or next(iter(folder.game().how_to_play()), "")[:300],
                    "order": about.order,
                    "emblem": about.emblem,
                }
                found[page.route] = page._replace(kind="game", title=folder.game.title, **told)  # type: ignore[arg-type]
    return sorted(found.values(), key=lambda page: (page.order, page.title))


def page_of(game: str, saved: str, among: list[Page]) -> Page | None:
    """The page for a table of `game`. `saved` is the route that it was started from, if not the game's own.

    Both come from a save, and so are only ever compared with the pages that there are.
    """
    if exact := [page for page in among if page.route == (saved or f"{game}.ipynb") and page.may_have_tables]:
        return exact[0]
    own = [page for page in among if page.kind == "own"]
    if saved:  # The notebook may have moved, or be served from another folder.
        found = [page for page in own if page.route.rpartition("/")[2] == saved.rpartition("/")[2]]
    else:
        _, _, kind = game.partition("/")
        found = [
            page for page in own if re.search(rf"class {re.escape(kind)}\(|[\"']{re.escape(game)}[\"']", page.code)
        ]
    return found[0] if len(found) == 1 else None


def needed_for(game: str, saved: str) -> str:
    """What a table is missing, when `page_of` finds nothing."""
    if saved.startswith(OWN):
        return f"It needs the notebook {saved.removeprefix(OWN)}: give that, or its folder, to playkit serve."
    return f"It needs the game “{game}”: give its notebook or its folder to playkit serve."
