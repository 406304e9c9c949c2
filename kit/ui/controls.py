"""ipywidgets' own controls, set up the kit's way. Each takes its label first."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets
import traitlets

from kit.ui.assets import plain_layout, shared


def _look(kind: Any, *classes: str) -> dict[str, Any]:
    style = kind.style.klass
    return {"layout": plain_layout(), "style": shared(style, style), "_dom_classes": [name for name in classes if name]}


def set_class(widget: Any, name: str, on: object) -> None:
    """Gives a widget a CSS class or takes it away, sending nothing if it is so already."""
    if bool(on) != (name in widget._dom_classes):
        (widget.add_class if on else widget.remove_class)(name)


class Button(ipywidgets.Button):
    """`tone` is "primary" for the one obvious next step, "danger", "quiet" or blank."""

    description: str

    def __init__(self, label: str, on_click: Callable[[], object] | None = None, tone: str = "") -> None:
        super().__init__(description=label, **_look(ipywidgets.Button, tone and f"pk-{tone}"))
        if on_click:
            self.on_click(lambda _: on_click())


class Toggle(ipywidgets.ToggleButton):
    """A chip that is on or off."""

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(description=label, value=value, **_look(ipywidgets.ToggleButton))


class _Options:
    options: Any
    value: Any
    hold_sync: Any

    def offer(self, options: Iterable[Any], value: Any = None) -> None:
        """Sets the options, as values or (label, value) pairs. The choice stays if it can, unless `value` is given."""
        pairs = tuple(each if isinstance(each, tuple) else (str(each), each) for each in options)
        values = [each for _, each in pairs]
        wanted = self.value if value is None else value
        with self.hold_sync():
            if pairs != tuple(self.options):
                self.options = pairs
            self.value = wanted if wanted in values else values[0] if values else None


class Choice(_Options, ipywidgets.ToggleButtons):
    """A few chips, of which one is on."""

    def __init__(self, label: str, options: Iterable[Any] = (), value: Any = None) -> None:
        super().__init__(description=label, **_look(ipywidgets.ToggleButtons, "pk-field"))
        self.offer(options, value)


class Select(_Options, ipywidgets.Dropdown):
    """One of a longer list."""

    def __init__(self, label: str, options: Iterable[Any] = (), value: Any = None) -> None:
        super().__init__(description=label, **_look(ipywidgets.Dropdown, "pk-field"))
        self.offer(options, value)


# Typed fields report when they are left, not at each keystroke.
class Text(ipywidgets.Text):
    def __init__(self, label: str, value: str = "", hint: str = "") -> None:
        look = _look(ipywidgets.Text, "pk-field")
        super().__init__(description=label, value=value, placeholder=hint, continuous_update=False, **look)


class TextArea(ipywidgets.Textarea):
    def __init__(self, label: str, value: str = "", hint: str = "", rows: int = 4) -> None:
        look = _look(ipywidgets.Textarea, "pk-field")
        super().__init__(description=label, value=value, placeholder=hint, rows=rows, continuous_update=False, **look)


class Number(ipywidgets.IntText):
    """A typed whole number. It has no bounds, which would change it silently: the rules refuse a wrong one."""

    def __init__(self, label: str, value: int = 0) -> None:
        super().__init__(description=label, value=value, **_look(ipywidgets.IntText, "pk-field", "pk-number"))


class Stepper(ipywidgets.HBox):
    """A slider between a minus and a plus, with a number that can be typed over."""

    value = traitlets.Int()

    def __init__(self, label: str, least: int = 0, most: int = 10, value: int | None = None) -> None:
        look = _look(ipywidgets.IntSlider)
        self.slider = ipywidgets.IntSlider(least if value is None else value, least, most, description=label, **look)
        self.less = Button("−", lambda: self._step(-1), "step")
        self.more = Button("+", lambda: self._step(1), "step")
        self.less.tooltip, self.more.tooltip = f"{label}: one less", f"{label}: one more"
        children = [self.less, self.slider, self.more]
        super().__init__(children, value=self.slider.value, layout=plain_layout(), _dom_classes=["pk-stepper"])
        traitlets.link((self.slider, "value"), (self, "value"))

    @traitlets.validate("value")
    def _within_range(self, proposal: Any) -> int:
        return int(max(self.slider.min, min(self.slider.max, proposal.value)))

    def _step(self, by: int) -> None:
        self.value += by

    def limit(self, least: int, most: int) -> None:
        """Sets the range, bringing the value inside it."""
        most = max(least, most)
        if (least, most) != (self.slider.min, self.slider.max):
            with self.slider.hold_sync():
                self.slider.max = max(most, self.slider.max)
                self.slider.min = least
                self.slider.max = most
