"""A component as plain HTML with no script, for a saved or exported notebook."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

import ipywidgets

from kit.core.html import Html, h, join
from kit.core.pieces import grid
from kit.ui.assets import STYLES, Scripted, supporting_widgets, text_of
from kit.ui.drafts import Draft
from kit.ui.environment import is_served
from kit.ui.lifetime import within

MOST_ROWS = 25
_A_PICTURE = "<p><b>This is only a picture.</b> Run the cell to play.</p>"
_VOID = ("br", "hr", "img", "input")


class _Stilled(HTMLParser):
    """Keeps what a board shows. Buttons lose their action, and what a stylesheet hides is left out altogether."""

    def __init__(self, html: str, odds: bool) -> None:
        super().__init__()
        self.out, self._odds, self._skipping = "", odds, 0
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        classes = given.get("class", "").split()
        hidden = (
            "hidden" in given
            or {"pk-hidden", "pk-move", "pk-log-head", "pk-menu"} & set(classes)
            or ("pk-odds" in classes and not self._odds)
        )
        if self._skipping or hidden:
            self._skipping += tag not in _VOID
            return
        kept = "".join(f' {name}="{escape(value)}"' for name, value in given.items() if not name.startswith("data-"))
        self.out += " " if "pk-badge" in classes or tag == "button" else ""
        self.out += f"<{'span' if tag == 'button' else tag}{kept}>"
        if "pk-die" in classes and "pk-numbered" not in classes:
            # A code host drops stylesheets, and with them the pips.
            self.out += h("span.pk-unseen", f"[{given.get('aria-label', '').split()[-1]}] ", aria_hidden=True)

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            self._skipping -= 1
        else:
            self.out += f"</{'span' if tag == 'button' else tag}>"

    def handle_data(self, data: str) -> None:
        self.out += "" if self._skipping else escape(data, quote=False)


def chart_table(data: list[dict[str, Any]], layout: dict[str, Any]) -> Html | None:
    """A chart's figures, thinned if there are many. Its labels are escaped for plotly already."""

    def told(value: object) -> object:
        return Html(_Stilled(value, True).out) if isinstance(value, str) and "<" not in value else value

    series = [trace for trace in data if isinstance(trace.get("x"), list) and isinstance(trace.get("y"), list)]
    if not series:
        return None
    title = str(told(layout.get("title", {}).get("text", "")))
    if (first := series[0]).get("type") == "heatmap":
        rows = ([told(y), *map(told, row)] for y, row in zip(first["y"], first.get("text", first["z"]), strict=False))
        return grid(["", *map(told, first["x"])], rows, Html(title) if "<" not in title else title)
    columns = [dict(zip(each["x"], each.get("customdata", each["y"]), strict=False)) for each in series]
    xs = list(dict.fromkeys(x for column in columns for x in column))
    if all(isinstance(x, int | float) for x in xs):
        xs.sort()
    across = layout.get("xaxis", {}).get("title", {}).get("text", "")
    return grid(
        [told(across), *(told(each.get("name", "")) for each in series)],
        ([told(x), *(told(column.get(x)) for column in columns)] for x in xs[:: len(xs) // MOST_ROWS + 1]),
        Html(title) if "<" not in title else title,
    )


def _parts(widget: Any, odds: bool) -> Iterator[object]:
    classes = getattr(widget, "_dom_classes", ())
    if {"pk-hidden", "pk-fold", "pk-log-head"} & set(classes) or ("pk-odds" in classes and not odds):
        return
    if hasattr(widget, "_still"):
        yield widget._still()
    elif hasattr(widget, "plot_layout"):
        yield chart_table(widget.data, widget.plot_layout)
    elif isinstance(getattr(widget, "html", None), str):
        yield widget.html and h("div.pk-drawing", Html(_Stilled(widget.html, odds).out))
    elif isinstance(widget, Draft):
        yield widget.as_still()
    elif inside := still_of(getattr(widget, "children", ()), odds=odds):
        side_by_side = isinstance(widget, ipywidgets.HBox) and not classes
        yield h("div", inside, cls="pk-still-row" if side_by_side else " ".join(classes))


def still_of(widgets: Any, *, odds: bool = True) -> Html:
    return join(_parts(each, odds) for each in widgets)


def with_still(bundle: Any, still: Callable[[], Html], *styles: Path) -> Any:
    """A widget's display data, with a form for where widgets cannot run: an exported notebook, or a code host."""
    if bundle and not is_served():
        css = re.sub(r"(?s)/\*.*?\*/|\n\s*", " ", " ".join(map(text_of, (*STYLES, *styles))))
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
        spare = f'<style>{shown}</style><div class="pk-reopened" style="display:none" hidden>{_A_PICTURE}{html}</div>'
        display({"text/html": spare}, raw=True)


def _display_box(box: Any) -> None:
    if hasattr(box, "_ipython_display_"):
        return box._ipython_display_()  # type: ignore[no-any-return]
    parts = [each for each in within(box) if hasattr(each, "_still") or isinstance(each, Drawing)]
    styles = dict.fromkeys(path for each in parts for path in getattr(each, "styles", ()))
    bundle = box._repr_mimebundle_()
    display_with_still(with_still(bundle, lambda: still_of([box]), *styles) if parts else bundle)


@cache
def give_boxes_a_still_form() -> None:
    """For ipywidgets' own, where they hold components."""
    shell = None if is_served() else getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if shell:
        shell.display_formatter.ipython_display_formatter.for_type(ipywidgets.Box, _display_box)


class Drawing(Scripted):
    """One that shows something, and can stand by itself outside any component."""

    def __init__(self, **traits: Any) -> None:
        give_boxes_a_still_form()
        supporting_widgets()  # A page runs these as soon as they exist.
        super().__init__(**traits)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_still(super()._repr_mimebundle_(**options), lambda: still_of([self]))
