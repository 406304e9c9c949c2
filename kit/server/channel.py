"""A page's line to its kernel. The kernel lasts exactly as long as the line does."""

from typing import Any

from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from kit.server import auth
from kit.server.page import KitHandler


class Channel(VoilaKernelWebsocketHandler):
    """A page never reconnects: it reloads, so that taps queued while it was away are never played."""

    def check_origin(self, origin: str = "") -> bool:
        """Only the kit's own pages: another site's script would be sent with the visitor's cookie."""
        origin = origin or self.request.headers.get("Origin", "")
        return not origin or origin.lower() == (self.settings["origin"] or f"http://{self.request.host}".lower())

    async def open(self, kernel_id: str) -> None:
        # A redraw is several small messages, and Nagle's algorithm would hold the second for 40 ms.
        self.set_nodelay(True)
        self.settings["pages"].connected(kernel_id)
        self.settings["pages"].lines[kernel_id] = self._counts
        await super().open(kernel_id)

    def initialize(self) -> None:
        super().initialize()
        self._counts = [0, 0]

    def on_message(self, message: Any) -> Any:
        self._counts[0] += 1
        return super().on_message(message)

    def write_message(self, message: Any, binary: bool = False) -> Any:
        """A page may close while a message is on its way, and asyncio would print that as a fault."""
        self._counts[1] += 1
        try:
            sending: Any = super().write_message(message, binary)
        except WebSocketClosedError:
            return None
        if sending:
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
        return sending

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish()

    def on_close(self) -> None:
        super().on_close()
        self.settings["pages"].end(self.kernel_id)


class KernelModel(KitHandler):
    """What Voila's page asks before it connects, and what a silent page asks to learn whether its kernel lives."""

    async def get(self, kernel_id: str) -> None:
        pages: Any = self.settings["pages"]
        if not pages.owns(auth.visitor(self), kernel_id):
            return self.send_error(403)
        if not await pages.is_alive(kernel_id):
            return self.send_error(404)
        self.set_header("Cache-Control", "no-store")
        self.write(pages.manager.kernel_model(kernel_id) | {"line": pages.lines.get(kernel_id)})


class Shutdown(KitHandler):
    """A closing tab says so, often after its line has already closed."""

    def post(self, kernel_id: str) -> None:
        if self.settings["pages"].owns(auth.visitor(self), kernel_id):
            self.settings["pages"].end(kernel_id)
        self.set_status(204 if auth.visitor(self) else 403)
