"""Serves a notebook as a page: checks the link, starts a kernel, runs the cells and sends what they showed."""

import asyncio
import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import Empty
from typing import Any
from urllib.parse import urlencode

import nbformat
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from tornado.iostream import StreamClosedError
from tornado.template import Template
from tornado.web import RequestHandler
from voila.execute import VoilaExecutor

from kit.pages.notebooks import Page, pages
from kit.server import auth, fork_server
from kit.server.kernels import CONNECT_SECONDS, Pages
from kit.table.store import TableHeld
from kit.ui.assets import STYLES

STATIC = Path(__file__).with_name("static")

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
    503: (
        "The table is full just now",
        "Too many pages are open. Close any that you don't need: this one will keep trying.",
    ),
}
_HOME = '<nav class="pk"><div><a class="pk-button pk-quiet" href="/">‹ Play kit</a></div></nav>'
_FAULT = ("This page could not be made", "Your tables are safe. The terminal that runs the kit has the details.")


@cache
def _head() -> Template:
    return Template((STATIC / "head.html").read_text(encoding="utf-8"))


@cache
def _inline(*paths: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def _catalogue() -> dict[str, Page]:
    return {page.route: page for page in pages()}


def _script(value: object, attributes: str) -> str:
    text = json.dumps(value).replace("<", "\\u003c")
    return f"<script {attributes}>{text}</script>"


def _cells(notebook: Any) -> Iterator[str]:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            yield f'<div class="pk-text">{markdown2html_mistune(cell.source)}</div>'
        for output in cell.get("outputs", ()):
            if data := output.get("data") or (output.get("name") == "stdout" and {"text/plain": output.text}):
                shown = {"data": data, "metadata": {}, "trusted": True}
                yield "<div>" + _script(shown, 'type="application/vnd.voila.cell-output+json"') + "</div>"


async def _connect(client: Any, kernel: Any) -> None:
    """Waits until both channels work. Jupyter's own way ends with a fixed pause, which every page would pay."""
    client.start_channels(stdin=False, hb=False, control=False)
    client.allow_stdin = False
    async with asyncio.timeout(CONNECT_SECONDS):
        while await kernel.is_alive():
            client.kernel_info()
            with suppress(Empty):
                await client.get_shell_msg(timeout=1)
                await client.get_iopub_msg(timeout=0.05)
                return
    fork_server.give_up()
    raise ChildProcessError("The kernel ended as it started.")


class KitHandler(RequestHandler):
    """Answers every refusal with a page in the kit's own words."""

    def set_default_headers(self) -> None:
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")

    def head_of(self, title: str, **message: object) -> bytes:
        self.set_header("Cache-Control", "no-store")
        style = _inline(STYLES[0], STATIC / "page.css")
        return _head().generate(**{"title": title, "style": style, "text": "", "retry": False, **message})

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        title, text = _REFUSALS.get(status_code, _FAULT)
        self.finish(self.head_of(title, text=text, retry=status_code in (423, 503)))


class NoPage(KitHandler):
    def prepare(self) -> None:
        self.send_error(404 if auth.visitor(self) else 403)


class PageHandler(KitHandler):
    _left = False

    def on_connection_close(self) -> None:
        self._left = True

    async def get(self, route: str = "") -> None:
        try:
            admitted = await auth.admit(self)
        except TableHeld:
            return self.send_error(423)
        if not admitted:
            return self.send_error(403)
        access, token, browser = admitted
        host = access.role == "host"
        route = route.removeprefix("dashboards/")
        if not host and route not in ("", f"{access.game}.ipynb"):
            return self.send_error(403)
        if not (page := _catalogue().get(route or f"{'home' if host else access.game}.ipynb")):
            return self.send_error(404)
        open_pages: Pages = self.settings["pages"]
        if not (kernel_id := open_pages.reserve(browser, host=host)):
            return self.send_error(503)

        query = {name: self.get_query_argument(name) for name in self.request.query_arguments} if host else {}
        sent = False
        try:
            # The head goes first, so that the browser fetches scripts while the kernel starts.
            config = self.settings["page_config"] | {"kernelId": kernel_id}
            scripts = {
                "older": _inline(STATIC / "older.js"),
                "script": _inline(STATIC / "page.js", STATIC / "retry.js"),
            }
            options = {**scripts, "voila": config["fullStaticUrl"], "host": host}
            self.write(
                self.head_of(
                    page.title, config=_script(config, 'id="jupyter-config-data" type="application/json"'), **options
                )
            )
            await self.flush()
            notebook = await self._run(page, await open_pages.start(kernel_id, urlencode(query | {"token": token})))
            self.write(f'<main id="rendered_cells"><div>{_HOME * host}{"".join(_cells(notebook))}</div></main>')
            sent = not self._left
        except StreamClosedError:
            pass
        except Exception:
            logging.getLogger("playkit").exception("%s could not be made", page.path.name)
            self.write(f"<script>playkit.retry({json.dumps('. '.join(_FAULT))})</script>")
        finally:
            (open_pages.await_browser if sent else open_pages.end)(kernel_id)

    async def _run(self, page: Page, kernel: Any) -> Any:
        # Read without nbformat's validation, which is slow, and which the tests have done.
        notebook = nbformat.v4.to_notebook_json(json.loads(await asyncio.to_thread(page.path.read_bytes)))
        executor = VoilaExecutor(notebook, km=kernel, store_widget_state=False, record_timing=False)
        executor.reset_execution_trackers()
        executor.kc = kernel.client()
        try:
            await _connect(executor.kc, kernel)
            for at, cell in enumerate(notebook.cells):
                await executor.async_execute_cell(cell, at, store_history=False)
        finally:
            executor.kc.stop_channels()
        return notebook
