"""Which widgets a whole kernel shares, and how the rest are found and freed."""

from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets

from kit.ui.saved_state import overwrite_saved

_shared: dict[object, Any] = {}


def shared(key: object, make: Callable[[], Any]) -> Any:
    """One widget for the whole kernel. A layout and a style for every control would treble a page's traffic."""
    if key not in _shared or _shared[key].comm is None:
        _shared[key] = make()
    return _shared[key]


def forget_shared() -> None:
    while _shared:
        _shared.popitem()[1].close()


def plain_layout() -> Any:
    return shared(ipywidgets.Layout, ipywidgets.Layout)


def within(widget: Any, *, shown_only: bool = False) -> Iterator[Any]:
    """A widget, and all that it holds."""
    if not (shown_only and "pk-hidden" in getattr(widget, "_dom_classes", ())):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from within(child, shown_only=shown_only)


def discard(widget: Any) -> None:
    """Closes a widget and all that it holds. ipywidgets never frees one that is merely dropped."""
    if any(widget is each for each in _shared.values()):
        return
    for part in (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)):
        if isinstance(part, ipywidgets.Widget):
            discard(part)
    overwrite_saved(widget)
    widget.close()
