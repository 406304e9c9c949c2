"""Scripts and stylesheets, each sent to a page once."""

import time
import uuid
from functools import cache
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget

from kit.ui.environment import is_served
from kit.ui.lifetime import plain_layout, shared

STATIC = Path(__file__).parent / "static"
STYLES = (STATIC / "theme.css", STATIC / "controls.css", STATIC / "pieces.css")

OPENS_ON_A_CHART = "application/vnd.playkit.chart+json"
"""In a cell's output, has the server start plotly.js on its way."""


@cache
def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _default_export(path: Path) -> str:
    return f"(() => {{\n{text_of(path).replace('export default', 'return')}\n}})()"


def _module(path: Path, model_id: str) -> str:
    """Under `playkit serve` the kit's own scripts come over HTTP, where they can be cached."""
    if not is_served():
        return f'export default {_default_export(STATIC / "mended.js")}({_default_export(path)}, "{model_id}");'
    own = f'"{path.name}"' if path.parent == STATIC else _default_export(path)
    return f'export default await playkit.widget({own}, "{model_id}");'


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
        super().__init__(_dom_classes=["pk-hidden", "pk-common"])
        self.on_msg(lambda *_: self.send({"time": time.monotonic()}))


class _Boxes(Scripted):
    source = STATIC / "boxes.js"


class _Stylesheet(Scripted):
    source = STATIC / "stylesheet.js"
    name = traitlets.Unicode().tag(sync=True)
    css = traitlets.Unicode().tag(sync=True)


def supporting_widgets(*styles: Path) -> list[Any]:
    """The unseen widgets that a component carries: the runtime, the kit's stylesheets and any of its own."""

    def sheet(path: Path) -> Any:
        name = "/".join(path.parts[-3:])
        return shared(path, lambda: _Stylesheet(name=name, css=text_of(path), _dom_classes=["pk-hidden", "pk-common"]))

    boxes = shared(_Boxes, lambda: _Boxes(_dom_classes=["pk-hidden", "pk-common"]))
    return [shared(_Runtime, _Runtime), boxes, *map(sheet, styles if is_served() else (*STYLES, *styles))]
