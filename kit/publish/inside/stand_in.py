"""The little of IPython that ipywidgets and a notebook need. The real one would weigh more than the kit."""

import sys
from html import escape
from types import ModuleType
from typing import Any

shown: list[Any] = []
"""What the running cell has displayed. Printed text is a `Printed`."""
_capturing: list[Any] = []


class Printed(str):
    def _repr_html_(self) -> str:
        return f"<pre>{escape(self)}</pre>"


class HTML:
    def __init__(self, data: str) -> None:
        self.data = data

    def _repr_html_(self) -> str:
        return self.data


def as_html(value: Any) -> str:
    told = not isinstance(value, type) and hasattr(value, "_repr_html_") and value._repr_html_()
    return str(told or Printed(repr(value))._repr_html_())


def as_widget(value: Any) -> Any:
    """The widget that shows a value, or None."""
    if type(value).__module__.startswith("plotly.") and hasattr(value, "to_json"):
        from kit.ui.chart import on_a_card

        return on_a_card(value)
    return value if isinstance(value, sys.modules["ipywidgets"].Widget) else None


def display(*values: Any, **_options: Any) -> None:
    for value in values:
        if not _capturing:
            if isinstance(value, Printed) and shown and isinstance(shown[-1], Printed):
                value = Printed(shown.pop() + value)
            shown.append(value)
        elif isinstance(value, Printed):
            _capturing[-1].append_stdout(str(value))
        else:
            widget = as_widget(value)
            view = widget and {"application/vnd.jupyter.widget-view+json": {"model_id": widget.model_id}}
            output = {"output_type": "display_data", "data": view or {"text/html": as_html(value)}, "metadata": {}}
            _capturing[-1].outputs += (output,)


def clear_output(*_wait: Any, **_options: Any) -> None:
    if _capturing:
        _capturing[-1].outputs = ()


class Stdout:
    def write(self, text: str) -> int:
        display(Printed(text))
        return len(text)

    def flush(self) -> None:
        pass


def install() -> None:
    offered = {"get_ipython": lambda: None, "display": display, "clear_output": clear_output, "HTML": HTML}
    for name in ("IPython", "IPython.display", "IPython.core", "IPython.core.interactiveshell"):
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(offered, InteractiveShell=None, __path__=[], __version__="9.0.0")
    vars(sys.modules["IPython"])["display"] = sys.modules["IPython.display"]

    import ipywidgets

    # With no kernel to route a handler's output by its message, an Output widget collects its own.
    ipywidgets.Output.__enter__ = lambda self: _capturing.append(self)
    ipywidgets.Output.__exit__ = lambda *_: _capturing.pop() and None
