"""ipywidgets' own controls, set up the kit's way. Each takes its label first."""

from collections.abc import Callable, Iterable
from typing import Any, Self

import ipywidgets

from kit.core.html import h
from kit.core.words import quoted
from kit.ui.drafts import Draft
from kit.ui.lifetime import plain_layout, shared


def look(kind: Any, *classes: str) -> dict[str, Any]:
    style = kind.style.klass
    return {"layout": plain_layout(), "style": shared(style, style), "_dom_classes": [name for name in classes if name]}


def set_class(widget: Any, name: str, on: object) -> None:
    """Gives a widget a CSS class or takes it away, sending nothing if it is so already."""
    if bool(on) != (name in widget._dom_classes):
        (widget.add_class if on else widget.remove_class)(name)


def set_classes(widget: Any, names: str) -> None:
    """Gives a widget these CSS classes, in place of those that it was last given here."""
    if names != (before := getattr(widget, "_given_classes", "")):
        widget._given_classes, old, new = names, before.split(), names.split()
        widget._dom_classes = (*(name for name in widget._dom_classes if name not in old + new), *new)


class Button(ipywidgets.Button):
    """A button that calls `on_click`, with no arguments, when it is pressed.

    >>> Button("Greet", lambda: print("Hello"), tone="primary")
    Button(...)

    `label` is its text. `tone` is "primary" for the one obvious next step, "danger", "quiet" or blank. To make a move,
    use a `MoveButton`.
    """

    description: str
    handler: Callable[[], object]

    def __init__(self, label: str, on_click: Callable[[], object] | None = None, tone: str = "") -> None:
        super().__init__(description=label, **look(ipywidgets.Button, tone and f"pk-{tone}"))
        if on_click:
            self.on_click(lambda _: on_click())


class Toggle(Draft, ipywidgets.ToggleButton):
    """A chip that is on or off. `label` is its text, and `value` is whether it is on.

    >>> Toggle("Push the roll", value=True)
    Toggle(...)
    """

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(description=label, value=value, **look(ipywidgets.ToggleButton))
        self._start_draft(label)

    def as_still(self) -> object:
        return self.value and h("span.pk-badge", f"✓ {self.description} ")


class _Options(Draft):
    options: Any
    label: Any
    hold_sync: Any

    def offer(self, options: Iterable[Any], value: Any = None) -> None:
        """Sets the options, as values or (label, value) pairs. The choice stays if it can, unless `value` is given."""
        pairs = tuple(each if isinstance(each, tuple) else (str(each), each) for each in options)
        values = [each for _, each in pairs]
        had, entered = self.value, self.entered
        wanted = had if value is None else value
        if entered and wanted not in values:
            self.withdrawn = f"{quoted(self.label)} can no longer be chosen"
        with self.hold_sync():
            if pairs != tuple(self.options):
                self.options = pairs
            self.value = wanted if wanted in values else values[0] if values else None
        self.entered = entered and self.value == had

    def starting_at(self, value: Any) -> Self:
        return super().starting_at(value if any(value == each for _, each in self.options) else None)

    def set_state(self, state: dict[str, Any]) -> None:
        # A pick is sent as a place in the list, which may have been shortened since.
        if isinstance(at := state.get("index"), int) and at >= len(self.options):
            state = {**state, "index": self.index}  # type: ignore[attr-defined]
        super().set_state(state)

    def reset(self) -> None:
        self.entered = False
        values = [each for _, each in self.options]
        self.value = self._first if self._first in values else next(iter(values), None)

    def as_still(self) -> object:
        return h("p", self._label and f"{self._label}: ", h("b", self.label))

    def as_kept(self) -> str:
        return repr(self.value)

    def restore(self, kept: Any) -> bool:
        for _, value in self.options:
            if repr(value) == kept:
                self.enter(value)
                return True
        return False


class Choice(_Options, ipywidgets.ToggleButtons):
    """A few chips under a `label`, of which one is on.

    >>> Choice("Die", [("d6", 6), ("d8", 8)], value=8)
    Choice(...)

    `options` are values or (label, value) pairs, and `value` is the one chosen, at first the first. `offer` changes the
    options later.
    """

    def __init__(self, label: str, options: Iterable[Any] = (), value: Any = None) -> None:
        super().__init__(description=label, **look(ipywidgets.ToggleButtons, "pk-field"))
        self.offer(options, value)
        self._start_draft(label)
        # A tap on the chip that is already on changes nothing, and is a choice all the same.
        self.on_msg(lambda *_: self.enter(self.value))


class Select(_Options, ipywidgets.Dropdown):
    """A drop-down list under a `label`, for more options than fit as chips.

    >>> Select("Target", ["Alex", "Betty", "Charles"])
    Select(...)

    `options`, `value` and `offer` are as for a `Choice`.
    """

    def __init__(self, label: str, options: Iterable[Any] = (), value: Any = None) -> None:
        super().__init__(description=label, **look(ipywidgets.Dropdown, "pk-field"))
        self.offer(options, value)
        self._start_draft(label)


# Typed fields report every keystroke: a phone's keypad may have no Enter, and a tap need not leave the field.
class Text(Draft, ipywidgets.Text):
    """A field for one line of text, whose `value` follows every keystroke.

    >>> Text("Action", hint="I bar the door")
    Text(...)

    `label` stands above it, and `hint` shows while it is empty.
    """

    def __init__(self, label: str, value: str = "", hint: str = "") -> None:
        super().__init__(description=label, value=value, placeholder=hint, **look(ipywidgets.Text, "pk-field"))
        self._start_draft(label)


class TextArea(Draft, ipywidgets.Textarea):
    """A field for several lines of text.

    >>> TextArea("Notes", rows=6)
    TextArea(...)

    `label`, `value` and `hint` are as for a `Text`, and `rows` is its height in lines.
    """

    def __init__(self, label: str, value: str = "", hint: str = "", rows: int = 4) -> None:
        style = look(ipywidgets.Textarea, "pk-field")
        super().__init__(description=label, value=value, placeholder=hint, rows=rows, **style)
        self._start_draft(label)
