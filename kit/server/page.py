"""Serves a notebook as a page: checks the link, starts a kernel, and sends what the cells showed."""

import asyncio
import json
import logging
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from tornado.iostream import StreamClosedError
from tornado.template import Template
from tornado.web import RequestHandler

from kit import catalogue
from kit.core.html import Html, h
from kit.pages.notebooks import HOME, OWN, ROOT, Page, needed_for, page_of, pages
from kit.prose import Pictures
from kit.server import auth
from kit.server.kernels import Pages
from kit.server.markup import ICON, STATIC, as_script, inline, prose, way_home
from kit.server.running import NotebookFault, run, widgets_in
from kit.table.connection import TableHeld
from kit.ui.assets import OPENS_ON_A_CHART, STYLES
from kit.ui.environment import served_path

_REFUSALS = {
    403: (
        "This page needs a link",
        "Scan the table's QR code. If you are the host, open the address in your terminal.",
    ),
    404: ("There is no such page", "Check the address, or go back to the link that you were given."),
    423: (
        "This table is being held by another program",
        "Ask the host to close whatever has its file open. Your link is good, and this page will keep trying.",
    ),
    409: ("The lessons are closed just now", "They open again once the teacher has revealed the answer."),
    429: (
        "This link is being used too much",
        "It has too many pages open, or has opened them too fast. Close any that you don't need: this one will keep "
        "trying. If the link has leaked, the host can replace it.",
    ),
    503: (
        "The table is full just now",
        "Too many pages are open. Close any that you don't need: this one will keep trying.",
    ),
}
_CHART_IS_COMING = "<script>playkit.chartIsComing()</script>"
_NOT_READY = "The host has something to mend first. Your seat is safe: reload in a moment."
_FAULT = ("This page could not be made", "Your tables are safe. The terminal that runs the kit has the details.")


@cache
def _head() -> Template:
    return Template((STATIC / "head.html").read_text(encoding="utf-8"))


def _cells(cells: list[Any], page: Page) -> Iterator[str]:
    pictures = Pictures(page.folder, catalogue.served_folder() if page.kind == "own" else ROOT)
    for cell in cells:
        if cell.cell_type != "code":
            yield prose(cell, pictures)
        for printed, outputs in groupby(cell.outputs, lambda output: output.get("name") == "stdout"):
            # A cell's printing arrives in pieces.
            text: Any = printed and [{"data": {"text/plain": "".join(each.text for each in outputs)}}]
            for output in (each for each in text or outputs if each.get("data")):
                # Inside the output's own box: the stylesheet goes by which boxes are neighbours.
                chart = "" if output["data"].pop(OPENS_ON_A_CHART, None) is None else _CHART_IS_COMING
                shown = {"data": output["data"], "metadata": output.get("metadata", {}), "trusted": True}
                yield f"<div>{chart}" + as_script(shown, 'type="application/vnd.voila.cell-output+json"') + "</div>"


def _main(content: str, *, still: bool) -> str:
    """`still` says that there is no widget to wait for."""
    return f'<main id="rendered_cells"{" data-still" if still else ""}><div>{content}</div></main>'


def _failed(page: Page, fault: NotebookFault, host: bool) -> Html:
    if not host:
        return h("div.pk-text", h("h1", "This page is not ready"), h("p", _NOT_READY))
    return h(
        "div.pk-text",
        h("h1", f"{page.title} has an error"),
        fault.source and (h("p", f"In cell {fault.number} of {page.route.removeprefix(OWN)}:"), h("pre", fault.source)),
        h("pre", fault, role="alert"),
        h("p", "Mend it, save it, and reload this page. Your tables are safe."),
    )


class KitHandler(RequestHandler):
    """Answers every refusal with a page in the kit's own words."""

    def set_default_headers(self) -> None:
        # A page reloads only onto an answer with this, and not onto a proxy's or a tunnel's own error.
        self.set_header("X-Playkit", "1")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")

    def prepare(self) -> None:
        # A proxy's word is taken only under --url.
        if (origin := self.settings["origin"]) and self.request.headers.get("X-Forwarded-Proto") == "http":
            self.redirect(f"{origin}{served_path()}{(self.request.uri or '/').removeprefix(served_path())}")

    def head_of(self, title: str, **message: object) -> bytes:
        self.set_header("Cache-Control", "no-store")
        style = inline(STYLES[0], STATIC / "page.css")
        return _head().generate(
            **{
                "title": title,
                "icon": ICON,
                "base": served_path(),
                "style": style,
                "text": "",
                "retry": False,
                **message,
            }
        )

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        title, text = _REFUSALS.get(status_code, _FAULT)
        self.finish(self.head_of(title, text=text, retry=status_code in (409, 423, 429, 503)))


class NoPage(KitHandler):
    def prepare(self) -> None:
        self.send_error(404 if auth.visitor(self) else 403)


class PageHandler(KitHandler):
    _left = False
    _running: asyncio.Task[Any] | None = None

    def on_connection_close(self) -> None:
        self._left = True
        if self._running:
            self._running.cancel()  # A user's notebook may never end.

    async def get(self, route: str = "") -> None:
        try:
            admitted = await auth.admit(self)
        except TableHeld:
            return self.send_error(423)
        except auth.LessonsClosed:
            return self.send_error(409)
        if not admitted:
            return self.send_error(403)
        access, token, browser = admitted
        host, route = access.role == "host", route.removeprefix("dashboards/")
        known = await asyncio.to_thread(pages)
        if host:
            page = known.get(route or HOME.route)
        elif access.role == "lessons":
            if not (page := known.get(route or HOME.route)) or not page.for_learners:
                return self.send_error(403)
        elif not (page := page_of(access.game, access.page, list(known.values()))):
            self.set_status(404)
            text = f"Tell the host. {needed_for(access.game, access.page)}"
            return await self.finish(self.head_of("This table's page is missing", text=text, retry=True))
        elif route not in ("", page.route):
            return self.send_error(403)
        if not page:
            return self.send_error(404)
        if not self.settings["pages"].link_may_open(token, access.role):
            return self.send_error(429)
        if not (kernel_id := self.settings["pages"].reserve(browser, token, access.role)):
            return self.send_error(503)
        if access.role == "lessons":
            # Not a pupil's own, which would give the kernel their seat.
            token = self.settings["shelf"].lessons_token
        query = {name: self.get_query_argument(name) for name in self.request.query_arguments}
        query = query if host else {name: "1" for name in query if name == "scene"}
        await self._serve(page, kernel_id, urlencode(query | {"token": token}), access.role)

    async def _serve(self, page: Page, kernel_id: str, query: str, role: str) -> None:
        host, whole = role == "host", role in ("host", "lessons")
        home = way_home(f"{served_path()}/") if whole else ""
        is_users = page.kind == "own" or not page.path
        open_pages: Pages = self.settings["pages"]
        sent = False
        try:
            # The head goes first, so that the browser fetches scripts while the kernel starts.
            config = self.settings["users_page_config" if is_users else "page_config"] | {"kernelId": kernel_id}
            options = {
                "config": as_script(config, 'id="jupyter-config-data" type="application/json"'),
                "older": inline(STATIC / "older.js"),
                "script": inline(STATIC / "bursts.js", STATIC / "page.js", STATIC / "retry.js", STATIC / "formulae.js"),
                "stock": is_users,
            }
            self.set_header("X-Accel-Buffering", "no")
            self.write(self.head_of(page.title, **options, voila=config["fullStaticUrl"], host=host))
            await self.flush()
            kernel = await open_pages.start(kernel_id, query, page)
            self._running = asyncio.create_task(run(page, kernel, whole=whole, host=host))
            try:
                cells = await self._running
                content = await asyncio.to_thread("".join, _cells(cells, page))
                self.write(_main(home + content, still=not widgets_in(cells)))
            except NotebookFault as fault:
                self.write(_main(home + _failed(page, fault, host), still=True))
            sent = not self._left
        except (Exception, asyncio.CancelledError) as error:
            if not (self._left or isinstance(error, StreamClosedError)):
                logging.getLogger("playkit").exception("%s could not be made", page.route)
                self.write(f"<script>playkit.retry({json.dumps('. '.join(_FAULT))})</script>")
        finally:
            (open_pages.await_browser if sent else open_pages.end)(kernel_id)
