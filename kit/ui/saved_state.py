"""Keeps what only one seat may see out of the widget state that a notebook can be saved with.

JupyterLab saves what the browser holds, and runtime.js sees to that. nbconvert and its kin keep the last value that
they were sent of each trait, and `ipywidgets.embed` asks each widget.
"""

import sys
import weakref
from collections.abc import Iterator
from functools import cache
from typing import Any

import ipywidgets

_RUN_IT = "<p>This shows one seat's secrets, so it was not saved: run the cell to see it.</p>"

_private: "weakref.WeakKeyDictionary[Any, str]" = weakref.WeakKeyDictionary()
"""Each such component, with the HTML that is saved in its place."""
_overwritten: "weakref.WeakSet[Any]" = weakref.WeakSet()
"""Those that have not changed since."""


def keep_private(component: Any) -> None:
    _set_up()
    save_as(component.add_class("pk-private"), _RUN_IT)


def save_as(component: Any, html: str) -> None:
    _private[component] = html
    _overwritten.discard(component)
    _forget_parts()


def _parts(widget: Any) -> Iterator[Any]:
    if "pk-common" not in getattr(widget, "_dom_classes", ()):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from _parts(child)


@cache
def _private_parts() -> "weakref.WeakSet[Any]":
    """Kept until one of them gains a child: embedding asks about every widget that the kernel has."""
    parts = weakref.WeakSet(each for component in _private for each in _parts(component))
    for each in parts:
        if each.has_trait("children"):
            each.observe(_forget_parts, "children")
    return parts


def _forget_parts(_change: object = None) -> None:
    _private_parts.cache_clear()


def _stand_in(widget: Any) -> dict[str, Any]:
    """The state of a plain HTML widget, which for a whole component holds what anyone may see of it."""
    named = {
        name: getattr(ipywidgets.HTML, name).default()
        for name in ipywidgets.HTML.class_trait_names(sync=True)
        if name.startswith(("_model", "_view"))
    }
    return named | {"value": _private.get(widget, "")}


def overwrite_saved(widget: Any) -> None:
    """Sends a state by a method that no browser knows, and that only a tool which records every state will take in."""
    if _set_up.cache_info().currsize and _shell() and widget.comm is not None and hasattr(widget, "_dom_classes"):
        paths = [[name] for name in widget.keys if isinstance(getattr(widget, name), bytes | memoryview)]
        state = dict.fromkeys(widget.keys) | {"_dom_classes": [], "description": ""} | _stand_in(widget)
        widget.comm.send({"method": "saved", "state": state, "buffer_paths": paths}, buffers=[b"" for _ in paths])


def _changed(change: Any) -> None:
    _overwritten.discard(change.owner)


def _after_a_cell(_result: object = None) -> None:
    for component in list(_private):
        for widget in _parts(component):
            if widget not in _overwritten:
                overwrite_saved(widget)
                _overwritten.add(widget)
                widget.observe(_changed)


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


@cache
def _set_up() -> None:
    plain = ipywidgets.Widget._get_embed_state

    def embedded(widget: Any, drop_defaults: bool = False) -> dict[str, Any]:
        if widget not in _private_parts():
            return plain(widget, drop_defaults)  # type: ignore[no-any-return]
        state = _stand_in(widget)
        return {name[1:]: value for name, value in state.items() if name.startswith("_model")} | {"state": state}

    ipywidgets.Widget._get_embed_state = embedded
    if shell := _shell():
        shell.events.register("post_run_cell", _after_a_cell)
