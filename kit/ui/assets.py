"""Scripts, stylesheets and the models that every widget shares, each sent to a page once."""

import os
import time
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

# anywidget drops the listener with which a view follows add_class and remove_class, so each module gets it back.
_EXPORT = """
export default { ...own, render(view) {
  let had = [...view.el.classList].filter((name) => name.startsWith("pk-"));
  const follow = () => {
    view.el.classList.remove(...had);
    view.el.classList.add(...(had = view.model.get("_dom_classes")));
  };
  view.model.on("change:_dom_classes", follow);
  follow();
  return own.render(view);
} };"""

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


def script(path: Path) -> str:
    """An anywidget's module. Under `playkit serve` it comes over HTTP, where the browser can keep it."""
    if is_served() and path.parent == STATIC:
        return f'const own = (await import(location.origin + "/playkit/static/{path.name}")).default;{_EXPORT}'
    return _read(path).replace("export default", "const own =") + _EXPORT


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
        super().__init__(_esm=script(self.source), **traits)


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


def furniture(*styles: Path) -> list[Any]:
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
