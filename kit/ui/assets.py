"""Scripts, stylesheets and the models that every widget shares, each sent to a page once."""

import os
import re
import time
import uuid
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ipywidgets
import traitlets
from anywidget import AnyWidget

from kit.core.html import Html, h
from kit.ui.saved_state import overwrite_saved

STATIC = Path(__file__).parent / "static"
STYLES = (STATIC / "theme.css", STATIC / "controls.css", STATIC / "pieces.css")

OPENS_ON_A_CHART = "application/vnd.playkit.chart+json"
"""In a cell's output, has the server start plotly.js on its way."""

_shared: dict[object, Any] = {}


def is_served() -> bool:
    """Whether this kernel is a page of `playkit serve`."""
    return "PLAYKIT_SERVED" in os.environ


def is_a_guests() -> bool:
    """Whether it is a page of `playkit serve` that anyone but the host opened."""
    return bool(os.environ.get("PLAYKIT_GUEST"))


def served_path() -> str:
    """What every address of `playkit serve` starts with: blank, or a proxy's sub-path such as "/kit"."""
    return urlsplit(os.environ.get("PLAYKIT_SERVED", "")).path


def is_published() -> bool:
    """Whether this is a page of a static site, running in the browser."""
    return "PLAYKIT_PUBLISHED" in os.environ


@cache
def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _default_export(path: Path) -> str:
    """JavaScript for a module's default export. Under `playkit serve` it comes over HTTP, where it can be cached."""
    if is_served() and path.parent == STATIC:
        lost = f'window.playkit.retry("Part of the page did not arrive ({path.name}).")'
        address = f"{served_path()}/playkit/static/{path.name}"
        return f'import(location.origin + "{address}").then((it) => it.default, () => {lost})'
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


def forget_shared() -> None:
    while _shared:
        _shared.popitem()[1].close()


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


class Drawn(Scripted):
    """One that shows something, and can stand by itself outside any component."""

    def __init__(self, **traits: Any) -> None:
        supporting_widgets()  # A page runs these as soon as they exist.
        super().__init__(**traits)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from kit.ui.still import still_of

        return with_still(super()._repr_mimebundle_(**options), lambda: still_of([self]))


class _Runtime(Scripted):
    """What a page needs once: the heartbeat, and names for the controls that ipywidgets leaves unlabelled."""

    source = STATIC / "runtime.js"

    def __init__(self) -> None:
        super().__init__(_dom_classes=["pk-hidden", "pk-common"])
        self.on_msg(lambda *_: self.send({"time": time.monotonic()}))


class _Stylesheet(Scripted):
    source = STATIC / "stylesheet.js"
    name = traitlets.Unicode().tag(sync=True)
    css = traitlets.Unicode().tag(sync=True)


def supporting_widgets(*styles: Path) -> list[Any]:
    """The unseen widgets that a component carries: the runtime, the kit's stylesheets and any of its own."""

    def sheet(path: Path) -> Any:
        name = "/".join(path.parts[-3:])
        return shared(path, lambda: _Stylesheet(name=name, css=_read(path), _dom_classes=["pk-hidden", "pk-common"]))

    return [shared(_Runtime, _Runtime), *map(sheet, styles if is_served() else (*STYLES, *styles))]


def with_still(bundle: Any, still: Callable[[], Html], *styles: Path) -> Any:
    """A widget's display data, with a form for where widgets cannot run: an exported notebook, or a code host."""
    if bundle and not is_served():
        css = re.sub(r"(?s)/\*.*?\*/|\n\s*", " ", " ".join(map(_read, (*STYLES, *styles))))
        html = f"<style>{css}</style>{h('div.pk.pk-still.mathjax_ignore.tex2jax_ignore', still())}"
        (bundle[0] if isinstance(bundle, tuple) else bundle)["text/html"] = html
    return bundle


def display_with_still(bundle: Any) -> None:
    """JupyterLab, reopening a notebook, draws an error for a widget whatever else it was given. So the still form goes
    in a second output too, which shows only while the first is not alive."""
    from IPython.display import display

    display(bundle, raw=True)
    if html := bundle.get("text/html"):
        dead = ".jp-OutputArea-child:has(> .jupyter-widgets):not(:has(> .jp-OutputArea-output > *))"
        shown = (
            f"{dead} + * .pk-reopened {{ display: block !important }} {dead}:has(+ * .pk-reopened) {{ display: none }}"
        )
        spare = f'<style>{shown}</style><div class="pk-reopened" style="display:none" hidden>{html}</div>'
        display({"text/html": spare}, raw=True)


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
