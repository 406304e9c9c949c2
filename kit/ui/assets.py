"""Scripts, stylesheets and the models that every widget shares, each sent to a page once."""

import os
import time
import uuid
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets
from anywidget import AnyWidget

STATIC = Path(__file__).parent / "static"
STYLES = (STATIC / "theme.css", STATIC / "controls.css", STATIC / "pieces.css")

_shared: dict[object, Any] = {}


def is_served() -> bool:
    """Whether this kernel is a page of `playkit serve`."""
    return "PLAYKIT_SERVED" in os.environ


def plotly_script() -> Path:
    """plotly's own copy of plotly.js, found without importing plotly."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


@cache
def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _default_export(path: Path) -> str:
    """JavaScript for a module's default export. Under `playkit serve` it comes over HTTP, where it can be cached."""
    if is_served() and path.parent == STATIC:
        lost = f'window.playkit.retry("Part of the page did not arrive ({path.name}).")'
        return f'import(location.origin + "/playkit/static/{path.name}").then((it) => it.default, () => {lost})'
    return f"(() => {{\n{_read(path).replace('export default', 'return')}\n}})()"


def _module(path: Path, model_id: str) -> str:
    both = ", ".join(map(_default_export, (STATIC / "mended.js", path)))
    return (
        f'const [mended, own] = await Promise.all([{both}]); export default mended && own && mended(own, "{model_id}");'
    )


def shared(key: object, make: Callable[[], Any]) -> Any:
    """One widget for the whole kernel. A layout and a style for every control would treble a page's traffic."""
    if key not in _shared or _shared[key].comm is None:
        _shared[key] = make()
    return _shared[key]


def plain_layout() -> Any:
    return shared(ipywidgets.Layout, ipywidgets.Layout)


class Scripted(AnyWidget):
    """An anywidget whose module is the file `source`."""

    source: Path
    _esm = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        traits.setdefault("layout", plain_layout())
        model_id = uuid.uuid4().hex
        super().__init__(model_id=model_id, _esm=_module(self.source, model_id), **traits)


class _Runtime(Scripted):
    """What a page needs once: the heartbeat, and names for the controls that ipywidgets leaves unlabelled."""

    source = STATIC / "runtime.js"

    def __init__(self) -> None:
        super().__init__(_dom_classes=["pk-hidden"])
        self.on_msg(lambda *_: self.send({"time": time.monotonic()}))


class _Stylesheet(Scripted):
    source = STATIC / "stylesheet.js"
    name = traitlets.Unicode().tag(sync=True)
    css = traitlets.Unicode().tag(sync=True)


def supporting_widgets(*styles: Path) -> list[Any]:
    """The unseen widgets that a component carries: the runtime, the kit's stylesheets and any of its own."""

    def sheet(path: Path) -> Any:
        name = "/".join(path.parts[-3:])
        return shared(path, lambda: _Stylesheet(name=name, css=_read(path), _dom_classes=["pk-hidden"]))

    return [shared(_Runtime, _Runtime), *map(sheet, styles if is_served() else (*STYLES, *styles))]


def discard(widget: Any) -> None:
    """Closes a widget and all that it holds. ipywidgets never frees one that is merely dropped."""
    if any(widget is each for each in _shared.values()):
        return
    for part in (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)):
        if isinstance(part, ipywidgets.Widget):
            discard(part)
    widget.close()
