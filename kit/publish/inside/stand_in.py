"""The little of IPython that ipywidgets and a notebook need. The whole would weigh more than the kit."""

import builtins
import importlib
import re
import sys
import traceback
from html import escape
from pathlib import Path
from types import ModuleType
from typing import Any

from kit.prose import Pictures, data_address

shown: list[Any] = []
"""What the running cell has displayed. Printed text is a `Printed`."""
notes: list[str] = []
"""Sentences for whoever is building the site."""
_capturing: list[Any] = []
_handles: dict[object, Any] = {}
_IMAGES = {"svg": "image/svg+xml", "png": "image/png", "jpeg": "image/jpeg"}
_FORMS = {"html": "text/html", "markdown": "text/markdown", "latex": "text/latex", "javascript": "script", **_IMAGES}


class _Pictures(Pictures):
    def warn(self, sentence: str) -> None:
        notes.append(sentence)


pictures = _Pictures(Path("/site/own"))


class Printed(str):
    def _repr_html_(self) -> str:
        """As a terminal would leave it, without the colours."""
        text = re.sub(r"(?m)\x1b\[[\d;]*[A-Za-z]|^.*\r(?=.)", "", self)
        return f"<pre>{escape(text)}</pre>"


class _Raw:
    def __init__(self, bundle: dict[str, Any]) -> None:
        self._repr_mimebundle_ = lambda **_: bundle


def _bundle(value: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """The forms that a value offers, and their metadata, each by type."""
    if isinstance(value, type):
        return {}, {}
    found = getattr(value, "_repr_mimebundle_", dict)(include=None, exclude=None) or {}
    data, about = (dict(each) for each in (found if isinstance(found, tuple) else (found, {})))
    for name, kind in _FORMS.items():
        try:
            if kind not in data and (form := getattr(value, f"_repr_{name}_", lambda: None)()):
                data[kind], about[kind] = form if isinstance(form, tuple) else (form, {})
        except ImportError as error:
            notes.append(f"A {type(value).__name__} is shown more plainly, since a site has no {error.name}.")
    return {kind: form for kind, form in data.items() if form is not None}, about


def as_html(value: Any) -> str:
    from kit.ui.showing import with_html

    data, about = _bundle(value)
    if "text/html" in (data := with_html(data, pictures)):
        return str(data["text/html"])
    if kind := next((kind for kind in data if kind.startswith("image/")), None):
        size = {name: each for name, each in (about.get(kind) or {}).items() if name in ("width", "height", "alt")}
        attributes = "".join(f' {name}="{escape(str(each))}"' for name, each in ({"alt": ""} | size).items())
        return f'<img src="{data_address(kind, data[kind])}"{attributes}>'
    if script := data.get("script"):
        return f"<script>{script}</script>"
    if unknown := data.keys() - {"text/plain"}:
        notes.append(f"An output of the type {min(unknown)} is shown as plain text.")
    if hasattr(value, "_repr_json_"):
        value = value.data
    return Printed(data.get("text/plain") or repr(value))._repr_html_()


def is_widget(value: Any) -> bool:
    return isinstance(value, sys.modules["ipywidgets"].Widget)


class _Handle:
    """What `display` returns for a `display_id`: a widget whose output can be replaced at any time."""

    def __init__(self, value: Any) -> None:
        self.output = sys.modules["ipywidgets"].Output()
        self.update(value)

    def update(self, value: Any, **options: Any) -> None:
        with self.output:
            clear_output()
            display(value, **options)


def display(*values: Any, raw: bool = False, clear: bool = False, display_id: object = None, **_: Any) -> Any:
    if clear:
        clear_output()
    value: Any
    for value in map(_Raw, values) if raw else values:
        if display_id:
            handle = _handles[display_id] = _Handle(value)
            display(handle.output)
            return handle
        if not (is_widget(value) or isinstance(value, type)) and hasattr(value, "_ipython_display_"):
            value._ipython_display_()
        elif not _capturing:
            if isinstance(value, Printed) and shown and isinstance(shown[-1], Printed):
                value = Printed(shown.pop() + value)
            shown.append(value if is_widget(value) or isinstance(value, Printed) else as_html(value))
        elif isinstance(value, Printed):
            _capturing[-1].append_stdout(str(value))
        else:
            view: Any = is_widget(value) and {"application/vnd.jupyter.widget-view+json": {"model_id": value.model_id}}
            output = {"output_type": "display_data", "data": view or {"text/html": as_html(value)}, "metadata": {}}
            _capturing[-1].outputs += (output,)
    return None


def clear_output(*_wait: Any, **_options: Any) -> None:
    if _capturing:
        _capturing[-1].outputs = ()
    else:
        shown.clear()


def update_display(value: Any, *, display_id: object, **options: Any) -> None:
    if handle := _handles.get(display_id):
        handle.update(value, **options)


_OWN = {"display": display, "clear_output": clear_output, "update_display": update_display}


def show_error(error: BaseException) -> None:
    display(Printed(traceback.format_exception_only(error)[-1]))


class Stdout:
    def write(self, text: str) -> int:
        display(Printed(text))
        return len(text)

    def flush(self) -> None:
        pass


def _of_ipythons_own(name: str) -> Any:
    """`Markdown`, `Image`, `Audio` and the rest are IPython's real classes, fetched when one is asked for."""
    modules = "IPython.core.display", "IPython.lib.display"
    if name == "__all__":
        return [*_OWN, *(each for module in modules for each in importlib.import_module(module).__all__)]
    for module in modules if name[0] != "_" else ():
        if hasattr(found := importlib.import_module(module), name):
            return getattr(found, name)
    raise AttributeError(name)


def _release(_output: Any, _kind: object, error: BaseException | None, _frames: object) -> bool:
    if isinstance(error, Exception):
        show_error(error)
    _capturing.pop()
    return isinstance(error, Exception)


def install() -> None:
    offered = {"get_ipython": lambda: None, **_OWN}
    packages = ("IPython", "IPython.core", "IPython.lib", "IPython.testing")
    others = ("display", "core.interactiveshell", "core.display_functions", "testing.skipdoctest")
    for name in (*packages, *(f"IPython.{each}" for each in others)):
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(offered, InteractiveShell=None, skip_doctest=lambda it: it, __version__="9.0.0")
        module.__path__ = [f"/site/{name.replace('.', '/')}"]
    vars(sys.modules["IPython"])["display"] = sys.modules["IPython.display"]
    vars(sys.modules["IPython.display"])["__getattr__"] = _of_ipythons_own
    vars(builtins)["display"] = display

    import ipywidgets

    from kit.ui import showing

    showing.install(pictures)
    # With no kernel to route a handler's output by its message, an Output widget collects its own.
    ipywidgets.Output.__enter__ = lambda self: _capturing.append(self)
    ipywidgets.Output.__exit__ = _release
    ipywidgets.Output.append_display_data = lambda self, value: self.capture()(display)(value)
