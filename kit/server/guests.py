"""A guest's page runs the whole of a user's notebook, and is sent only the widgets that it shows."""

import re
import threading
from collections.abc import Iterator
from typing import Any

import ipywidgets
from ipywidgets.widgets.widget import _instances, _remove_buffers

from kit.ui.lifetime import within

_REFERENCE = re.compile(r"IPY_MODEL_([0-9a-f]{32})")
_PRINTED = ("stream", "display_data", "update_display_data", "execute_result", "clear_output", "error")


def _references(value: object) -> Iterator[str]:
    if isinstance(value, str):
        if found := _REFERENCE.fullmatch(value):
            yield found[1]
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _references(each)


class _Filter:
    """Stands in for the kernel's `send`. A widget is sent once one that the page has refers to it, and never before."""

    def __init__(self, kernel: Any) -> None:
        self._kernel, self._send = kernel, kernel.session.send
        self._sent: set[str] = set()
        self._lock = threading.RLock()

    def show(self, *models: str) -> None:
        for model in models:
            if model not in self._sent and (widget := _instances.get(model)):
                self._sent.add(model)
                state, paths, buffers = _remove_buffers(widget.get_state())
                self.show(*_references(state))
                content = {
                    "comm_id": model,
                    "target_name": "jupyter.widget",
                    "data": {"state": state, "buffer_paths": paths},
                }
                version = {"version": ipywidgets.__protocol_version__}
                self._send(self._kernel.iopub_socket, "comm_open", content, metadata=version, buffers=buffers)

    def show_links(self) -> None:
        """Nothing refers to a `jslink`."""
        for model, link in list(_instances.items()):
            if isinstance(link, ipywidgets.widgets.widget_link.Link) and {*_references(link.get_state())} <= self._sent:
                self.show(model)

    def _is_capturing(self) -> bool:
        widgets = map(_instances.get, list(self._sent))
        return any(isinstance(each, ipywidgets.Output) and each.msg_id for each in widgets)

    def __call__(self, stream: Any, message: Any, content: Any = None, *rest: Any, **more: Any) -> Any:
        kind, body = (message, content) if isinstance(message, str) else (message["msg_type"], message["content"])
        if kind in _PRINTED:
            if not self._is_capturing():
                return None
            self.show(
                *filter(
                    None, [body.get("data", {}).get("application/vnd.jupyter.widget-view+json", {}).get("model_id")]
                )
            )
        elif kind == "comm_info_reply":
            body["comms"] = {model: each for model, each in body["comms"].items() if model in self._sent}
        elif kind in ("comm_open", "comm_msg", "comm_close"):
            with self._lock:
                data = body["data"]
                if data.get("method") == "update_states":
                    self.show_links()
                    data["states"] = {model: each for model, each in data["states"].items() if model in self._sent}
                    kept = [
                        each
                        for each in zip(data["buffer_paths"], more["buffers"] or (), strict=True)
                        if each[0][0] in self._sent
                    ]
                    data["buffer_paths"], more["buffers"] = [path for path, _ in kept], [part for _, part in kept]
                elif body["comm_id"] not in self._sent:
                    return None
                elif fresh := {*_references(data.get("state"))} - self._sent:
                    self.show(*fresh)
                    self.show_links()
        return self._send(stream, message, content, *rest, **more)


def keep_to_the_table(cells: list[list[str]]) -> int:
    """Takes each cell's widgets, and gives the place of the cell that a guest sees: the last that shows a dashboard."""
    from IPython import get_ipython

    from kit.pages.dashboard import Dashboard

    def has_table(models: list[str]) -> bool:
        return any(isinstance(each, Dashboard) for model in models for each in within(_instances.get(model)))

    place = max((at for at, models in enumerate(cells) if has_table(models)), default=-1)
    kernel = get_ipython().kernel
    kernel.session.send = sending = _Filter(kernel)
    sending.show(*cells[place] if place >= 0 else ())
    return place
