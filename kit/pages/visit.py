"""Who opened this page, as its address tells, and the addresses that it can give out."""

import os
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode

import traitlets

from kit.pages.notebooks import Page, published_name
from kit.table.shelf import Access, Shelf
from kit.ui.assets import Scripted
from kit.ui.environment import is_published, is_served, served_path


class Visit:
    """Under `playkit serve` the token is checked again here. Anywhere else the page is the user's own."""

    def __init__(self) -> None:
        self.shelf = Shelf()
        self.query = dict(parse_qsl(os.environ.get("QUERY_STRING", "")))
        self.route = os.environ.get("PLAYKIT_PAGE", "")
        """The page's own, under `playkit serve`."""
        self.access = self.shelf.admit(self.query.get("token", "")) if is_served() else Access("host")

    @property
    def is_host(self) -> bool:
        return self.access is not None and self.access.role == "host"

    @property
    def is_learner(self) -> bool:
        """Whether it came by the lessons link."""
        return self.access is not None and self.access.role == "lessons"


def link(token: str) -> str:
    """The address that another device opens."""
    return f"{os.environ['PLAYKIT_SERVED']}/?{urlencode({'token': token})}"


def on_lan() -> bool:
    return "PLAYKIT_LAN" in os.environ


def href(page: Page, **query: str) -> str:
    """A link from one dashboard to another page."""
    if is_served():
        path = f"{served_path()}/voila/render/{quote(page.route)}"
    elif is_published():
        path = quote(published_name(page))
    elif not page.path or "/" not in page.route:
        path = page.route
    else:
        # `playkit notebooks` puts the lessons one folder up; a checkout has them in a folder beside this one.
        path = f"../{page.path.name}" if Path("..", page.path.name).exists() else f"../{page.route}"
    return f"{path}?{urlencode(query)}" if query else path


class AddressBar(Scripted):
    """Keeps the browser's address on what the page now shows, so that a reload comes back to it.

    It also remembers the seat that this browser took at `table`, and offers that token once as `remembered`.
    `reload` has the page load itself again. `keep_storage` asks the browser never to clear the site's storage, and
    `storage_may_go` says that it would not.
    """

    source = Path(__file__).with_name("address.js")
    query = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    table = traitlets.Unicode().tag(sync=True)
    seat_token = traitlets.Unicode().tag(sync=True)
    title = traitlets.Unicode().tag(sync=True)
    remembered = traitlets.Unicode().tag(sync=True)
    keep_storage = traitlets.Bool().tag(sync=True)
    storage_may_go = traitlets.Bool().tag(sync=True)
    reload = traitlets.Bool().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["pk-hidden"])

    def go(self, **query: str) -> None:
        self.query = urlencode(query)
