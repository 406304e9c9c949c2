"""Plotly figures as plain dicts, in the kit's colours. All text is escaped: plotly would render a name's markup."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

Trace = dict[str, Any]
Figure = dict[str, Any]

# Each keeps 3:1 contrast on both the light and the dark card.
TONES = {"good": "#15907e", "bad": "#d3573a", "warn": "#b98407", "plain": "#838a96", "info": "#4f7fd0"}
SERIES = ("#15907e", "#d3573a", "#4f7fd0", "#b98407", "#a266c4", "#838a96", "#cc5d90", "#6f9330")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


def text(value: Any) -> Any:
    """A label that plotly will show as written. Numbers pass through."""
    return escape(value, quote=False) if isinstance(value, str) else value


def _series(name: str, x: Iterable[Any], y: Iterable[float], labels: Iterable[str] | None) -> Trace:
    trace: Trace = {"name": text(name), "x": [text(each) for each in x], "y": [float(each) for each in y]}
    if labels is not None:
        # The tooltip and the chart's table show these, so that a tiny chance is not rounded to 0%.
        trace |= {"customdata": [text(label) for label in labels], "hovertemplate": "%{customdata}"}
    return trace


def bars(
    name: str,
    x: Iterable[Any],
    y: Iterable[float],
    *,
    tones: str | Iterable[str] = "good",
    labels: Iterable[str] | None = None,
) -> Trace:
    """Bars in one tone, or a tone each. `labels` are the values as the reader should see them."""
    colour = TONES[tones] if isinstance(tones, str) else [TONES[tone] for tone in tones]
    return {"type": "bar", **_series(name, x, y, labels), "marker": {"color": colour}}


def line(
    name: str,
    x: Iterable[Any],
    y: Iterable[float],
    *,
    index: int = 0,
    tone: str = "",
    labels: Iterable[str] | None = None,
    shape: str = "linear",
) -> Trace:
    """The `index`th line of a chart. Each has its own dashes, so that colour alone tells nothing."""
    colour = TONES[tone] if tone else SERIES[index % len(SERIES)]
    trace = _series(name, x, y, labels)
    style = {"color": colour, "dash": DASHES[index % len(DASHES)], "shape": shape, "width": 2.5}
    return {"type": "scatter", "mode": "lines" if len(trace["x"]) > 1 else "markers", **trace, "line": style}


def heat(
    name: str, x: Iterable[Any], y: Iterable[Any], z: Iterable[Iterable[float | None]], labels: Iterable[Iterable[str]]
) -> Trace:
    """A heat map with a row for each `y`, and its label written in every cell. None leaves a gap."""
    cells = [[text(label) for label in row] for row in labels]
    return {
        "type": "heatmap",
        "name": text(name),
        "x": [text(each) for each in x],
        "y": [text(each) for each in y],
        "z": [[None if each is None else float(each) for each in row] for row in z],
        "text": cells,
        "texttemplate": "%{text}",
        "hovertemplate": "%{x}, %{y}: %{text}<extra></extra>",
        # Pale enough for dark figures in every cell.
        "colorscale": [[0, "#f4f8ef"], [1, "#35a892"]],
        "textfont": {"color": "#10201c"},
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }


def figure(
    traces: Sequence[Trace],
    *,
    title: str = "",
    x: str = "",
    y: str = "",
    percent: bool = False,
    categories: bool = False,
    mark: float | None = None,
    height: int = 260,
) -> Figure:
    """A figure. `percent` formats the y axis, `categories` keeps x as written, and `mark` rules a line at one x."""
    is_heat = any(trace["type"] == "heatmap" for trace in traces)
    layout: dict[str, Any] = {
        "title": {"text": text(title)},
        "height": height,
        "xaxis": {"title": {"text": text(x)}, **({"type": "category"} if categories or is_heat else {})},
        "yaxis": {"title": {"text": text(y)}, **({"type": "category"} if is_heat else {"rangemode": "tozero"})},
        "showlegend": len(traces) > 1,
        "hovermode": "closest" if is_heat else "x unified",
    }
    if percent:
        layout["yaxis"]["tickformat"] = ".1~%"
    if mark is not None:
        rule = {"color": TONES["warn"], "width": 2}
        layout["shapes"] = [{"type": "line", "x0": mark, "x1": mark, "yref": "paper", "y0": 0, "y1": 1, "line": rule}]
    return {"data": list(traces), "layout": layout}


def as_plotly(plain: Figure) -> Any:
    """The same figure as a `plotly.graph_objects.Figure`."""
    from plotly.graph_objects import Figure

    return Figure(plain).update_layout(template="plotly_white", height=None)
