"""What a notebook's cells display, made fit for the kit's pages. Served and published pages both use this."""

import importlib.util
import sys
from collections.abc import Callable
from typing import Any

import ipywidgets

from kit.prose import Pictures, markdown, typeset


def with_html(bundle: dict[str, Any], pictures: Pictures) -> dict[str, Any]:
    """Display data whose Markdown or TeX has become HTML, with its pictures inside."""
    if "text/html" in bundle:
        html = bundle["text/html"]
    elif "text/markdown" in bundle:
        html = f'<div class="pk-text">{markdown(bundle["text/markdown"])}</div>'
    elif "text/latex" in bundle:
        html = f'<div class="pk-text">{typeset(bundle["text/latex"])}</div>'
    else:
        return bundle
    return {**bundle, "text/html": pictures.into(str(html))}


class _AfterImport:
    """Calls `then` with a module once something imports it."""

    def __init__(self, name: str, then: Callable[[Any], object]) -> None:
        self._name, self._then = name, then

    def find_spec(self, name: str, *_where: object) -> Any:
        if name != self._name:
            return None
        sys.meta_path.remove(self)
        spec: Any = importlib.util.find_spec(name)
        load = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (load(module), self._then(module))
        return spec


def _show_figure(figure: Any, *_how: object, **_options: object) -> None:
    from IPython.display import display

    from kit.ui.chart import on_a_card

    display(on_a_card(figure if hasattr(figure, "to_json") else sys.modules["plotly.graph_objects"].Figure(figure)))


def _charts_for_figures(module: Any) -> None:
    """plotly's own extension is left out of these pages, for its weight."""
    module.BaseFigure.show = module.BaseFigure._ipython_display_ = _show_figure
    vars(importlib.import_module("plotly.io"))["show"] = _show_figure


def install(pictures: Pictures) -> None:
    """Has figures drawn as the kit's charts, and an `HTML` widget carry its pictures."""
    sys.meta_path.insert(0, _AfterImport("plotly.basedatatypes", _charts_for_figures))

    def sent(value: str, widget: Any) -> str:
        return pictures.into(value) if isinstance(widget, ipywidgets.HTML | ipywidgets.HTMLMath) else value

    ipywidgets.HTML.class_traits()["value"].metadata["to_json"] = sent
