"""A kernel with no IPython shell, for the kit's own dashboards: it runs plain cells, and carries widgets' messages.

Starting ipykernel touches so much of the fork server's memory that a page costs nearly twice as much. Lessons and
users' notebooks still get it, since they may use any of IPython.
"""

import ast
import asyncio
import json
import logging
import threading
import traceback
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import comm
import ipywidgets
import zmq
import zmq.asyncio
from comm.base_comm import BaseComm, CommManager
from jupyter_client.session import Session

WANTED = "PLAYKIT_LIGHT_KERNEL"
"""The variable that asks for one."""
_ABOUT = {
    "protocol_version": "5.3",
    "implementation": "playkit",
    "implementation_version": "1",
    "language_info": {"name": "python"},
    "banner": "",
    "help_links": [],
}


class LightKernel:
    def __init__(self, connection: dict[str, Any]) -> None:
        self._session = Session(key=connection["key"].encode(), signature_scheme=connection["signature_scheme"])
        self._session.digest_history_size = 0
        self._comms, self._names = CommManager(), {"__name__": "__main__"}
        self._request: dict[str, Any] = {}
        self._sending, self._outbox = threading.Lock(), deque[Callable[[], object]]()
        context = zmq.Context()

        def bound(channel: str, kind: int) -> Any:
            socket = context.socket(kind)
            socket.sndhwm = 0  # Past its mark, ZeroMQ drops messages without a word.
            socket.bind(f"ipc://{connection['ip']}-{connection[f'{channel}_port']}")
            return socket

        self._out = bound("iopub", zmq.PUB)
        self._in = [bound(channel, zmq.ROUTER) for channel in ("shell", "control", "stdin")]
        publish = self._publish

        class Comm(BaseComm):
            def publish_msg(
                self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **keys: Any
            ) -> None:
                content = {"comm_id": self.comm_id, "data": data or {}, **keys}
                publish(msg_type, content, metadata=metadata or {}, buffers=buffers)

        comm.create_comm, comm.get_comm_manager = Comm, lambda: self._comms
        ipywidgets.register_comm_target()

    def _publish(self, kind: str, content: dict[str, Any], **more: Any) -> None:
        """What a timer draws goes out together when it ends, so that the browser lays the page out once."""
        with self._sending:
            self._outbox.append(partial(self._session.send, self._out, kind, content, parent=self._request, **more))
        if self._request:
            self._flush()
        else:
            self._loop.call_soon_threadsafe(self._flush)

    def _flush(self) -> None:
        with self._sending:
            while self._outbox:
                self._outbox.popleft()()

    def _execute(self, code: str) -> dict[str, Any]:
        """Runs a cell, and shows the widget that it ends in."""
        try:
            *steps, last = ast.parse(code).body
            shows = isinstance(last, ast.Expr)
            exec(compile(ast.Module(steps if shows else [*steps, last], []), "<cell>", "exec"), self._names)
            if isinstance(last, ast.Expr):
                widget = eval(compile(ast.Expression(last.value), "<cell>", "eval"), self._names)
                self._publish("display_data", {"data": widget._repr_mimebundle_(), "metadata": {}})
        except Exception as error:
            traceback.print_exc()
            told = traceback.format_exception(error)
            return {"status": "error", "ename": type(error).__name__, "evalue": str(error), "traceback": told}
        return {}

    def _answer(self, kind: str) -> dict[str, Any] | None:
        if kind in ("comm_open", "comm_msg", "comm_close"):
            getattr(self._comms, kind)(None, None, self._request)
            return None
        if kind == "execute_request":
            return self._execute(self._request["content"]["code"])
        if kind == "comm_info_request":
            wanted = self._request["content"].get("target_name")
            found = self._comms.comms.items()
            return {"comms": {key: {"target_name": wanted} for key, each in found if each.target_name == wanted}}
        return _ABOUT if kind == "kernel_info_request" else None

    async def _listen(self, socket: Any) -> None:
        incoming = zmq.asyncio.Socket(socket)
        while True:
            sender, parts = self._session.feed_identities(await incoming.recv_multipart())
            try:
                self._request = self._session.deserialize(parts)
                if (answer := self._answer(kind := self._request["msg_type"])) is not None:
                    reply = kind.removesuffix("request") + "reply"
                    self._session.send(socket, reply, {"status": "ok", **answer}, self._request, sender)
            except Exception:
                traceback.print_exc()
            # A control holds back its next value until it hears this.
            self._publish("status", {"execution_state": "idle"})
            self._request = {}

    async def serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        await asyncio.gather(*map(self._listen, self._in))


def main(connection_file: str) -> None:
    # With no shell, ipywidgets logs what a callback raises.
    logging.basicConfig(level=logging.WARNING)
    asyncio.run(LightKernel(json.loads(Path(connection_file).read_bytes())).serve())
