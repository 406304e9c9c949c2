"""A plotly chart that costs a page one copy of plotly.js, and its kernel no import of plotly."""

import base64
import gzip
import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import traitlets

from kit.core import BadInput, Odds, figures
from kit.core.words import quoted
from kit.ui import plotly_js
from kit.ui.assets import STATIC
from kit.ui.component import Component
from kit.ui.environment import is_served
from kit.ui.numbers import Stepper
from kit.ui.still import Drawing

MOST_AHEAD = 60_000
"""Bytes of figures."""


@cache
def _packed(small: bool) -> bytes:
    script = plotly_js.whole().read_bytes()
    return gzip.compress(plotly_js.small(script) if small else script, 6)


def _listed(value: dict[str, Any]) -> Any:
    """plotly packs a numpy array as bytes, which the chart's table of numbers cannot read."""
    if not value.keys() >= {"dtype", "bdata"}:
        return value
    import numpy as np

    numbers = np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"])
    shape = [int(size) for size in value.get("shape", "-1").split(",")]
    return np.where(np.isfinite(numbers), numbers.astype(object), None).reshape(shape).tolist()  # type: ignore[call-overload]


class Chart(Drawing):
    """Draws a plotly figure, an `Odds` or one of `kit.core.figures`, with its numbers in a table beneath.

    >>> import plotly.graph_objects
    >>> chart = Chart("Rolls so far")
    >>> chart.draw(plotly.graph_objects.Figure(plotly.graph_objects.Bar(x=["a", "b"], y=[3, 1])))

    `label` is what a screen reader calls it, and `figure` is drawn at once. `odds=True` hides it where the GM turns
    the odds off.
    """

    source = STATIC / "chart.js"
    data: Any = traitlets.List().tag(sync=True)
    plot_layout = traitlets.Dict().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    _ahead = traitlets.Dict().tag(sync=True)

    def __init__(self, label: str, figure: Any = None, *, odds: bool = False) -> None:
        if not isinstance(label, str):
            label, figure = "A chart", label
        super().__init__(label=label, _dom_classes=["pk-chart", *(["pk-odds"] if odds else [])])
        self.on_msg(self._send_plotly)
        if figure is not None:
            self.draw(figure)

    def _send_plotly(self, _widget: object, message: Any, _buffers: object) -> None:
        if not is_served():
            small = message == {"size": "small"}
            self.send({"size": "small" if small else "whole"}, [_packed(small)])

    def draw(self, figure: Any) -> None:
        """Only the half that changed is sent: moving a mark along a long curve costs a few bytes."""
        figure = figures.figure([]) if figure is None else figure.chart() if isinstance(figure, Odds) else figure
        if not (isinstance(figure, dict) or hasattr(figure, "to_json")):
            raise BadInput(f"A chart draws a plotly figure or a game's odds, not {quoted(figure)}.")
        plain = figure if isinstance(figure, dict) else json.loads(figure.to_json(), object_hook=_listed)
        with self.hold_sync():
            self.data, self.plot_layout = plain["data"], plain["layout"]

    def ahead(self, steppers: Sequence[Stepper], charts: Iterable[tuple[Sequence[int], figures.Figure]]) -> None:
        """Sends figures for the page to draw by itself as these sliders move, each with the sliders' values.

        They outrank what `draw` gives, until they are replaced. Those that would make the page heavy are left out.
        """
        halves: dict[str, int] = {}
        places = {}
        for values, figure in charts:
            if sum(map(len, halves)) > MOST_AHEAD:
                break
            both = (json.dumps(figure[half], separators=(",", ":")) for half in ("data", "layout"))
            places[",".join(map(str, values))] = [halves.setdefault(half, len(halves)) for half in both]
        sliders = [each.slider.model_id for each in steppers]
        self._ahead = {"sliders": sliders, "places": places, "halves": list(map(json.loads, halves))} if places else {}

    @property
    def figure(self) -> Any:
        """What is drawn, as a `plotly.graph_objects.Figure`."""
        return figures.as_plotly({"data": self.data, "layout": self.plot_layout})


def on_a_card(figure: Any) -> Component:
    """How a page shows a plotly figure that a cell ends in."""
    card = Component()
    card.fill(Chart(figure.layout.title.text or "A chart", figure))
    return card
