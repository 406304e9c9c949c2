"""Fields for whole numbers. What is typed stays on screen, and is refused if it is anything else."""

import operator
import re
from typing import Any

import ipywidgets
import traitlets

from kit.core import BadInput
from kit.core.html import h
from kit.core.words import quoted
from kit.ui.controls import Button, look, set_class
from kit.ui.drafts import Draft, is_read_to_play, reading
from kit.ui.lifetime import plain_layout


class _Whole(traitlets.TraitType[int, int]):
    """A number that cannot be played while other text stands in its field."""

    default_value = 0
    info_text = "a whole number"

    def validate(self, obj: Any, value: Any) -> int:
        try:
            return int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
        except TypeError:
            self.error(obj, value)

    def __get__(self, obj: Any, cls: Any = None) -> Any:
        if obj is not None and is_read_to_play() and obj.refusal:
            raise BadInput(obj.refusal)
        return super().__get__(obj, cls)

    def set(self, obj: Any, value: int) -> None:
        obj._forget_text()
        super().set(obj, value)


class Number(Draft, ipywidgets.Text):
    """A field for a typed whole number. `label` stands above it, and `value` is the number.

    >>> Number("Target", 15)
    Number(...)

    It has no bounds, which would change the number silently: the rules refuse a wrong one.
    """

    value: Any = _Whole().tag(sync=True, to_json=lambda _, field: field.as_kept())
    refusal = ""
    """Why the text in the field cannot be played, if it cannot."""
    _text: str | None = None
    _range: tuple[int, int] | None = None

    def __init__(self, label: str, value: int = 0) -> None:
        super().__init__(description=label, value=value, **look(ipywidgets.Text, "pk-field", "pk-number"))
        self._start_draft(label)

    def as_kept(self) -> str:
        return str(self._trait_values.get("value", 0)) if self._text is None else self._text

    def as_still(self) -> object:
        return h("p", f"{self._label}: ", h("b", self.as_kept()))

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        with reading(to_play=False):
            return super().get_state(key, drop_defaults)

    def notify_change(self, change: Any) -> None:
        with reading(to_play=False):
            super().notify_change(change)

    def set_state(self, state: dict[str, Any]) -> None:
        if "value" in state:
            # ipywidgets' page ignores the kernel's values until it hears its own come back.
            self._send({"method": "echo_update", "state": {"value": state["value"]}, "buffer_paths": []})
            with self._lock_property(value=str(state["value"])):
                self.enter(state["value"])

    def enter(self, value: Any) -> None:
        text, old = str(value), self._trait_values["value"]
        number = int(text) if re.fullmatch(r"\s*[+-]?\d{1,15}\s*", text) else None
        wanted = f"a whole number{' from {:,} to {:,}'.format(*self._range) if self._range else ''}"
        if number is None or (self._range and not self._range[0] <= number <= self._range[1]):
            name = self.description or self._label
            self._refuse(f"{name} must be {wanted}" + (f", not {quoted(text)}." if text.strip() else "."))
            number = old
        else:
            self._refuse("")
        with self._entry():
            # Observers hear of a refusal too, so that nothing goes on showing figures for the last good number.
            self._text, self._trait_values["value"] = text, number
            self._notify_trait("value", old, number)

    def _refuse(self, refusal: str) -> None:
        self.refusal = refusal
        self.tooltip = refusal or None
        set_class(self, "pk-wrong", refusal)

    def _forget_text(self) -> None:
        if self._text is not None:
            stale, self._text = self.refusal, None
            self._refuse("")
            if stale:
                self.entered = False
                self.send_state("value")


class Stepper(Draft, ipywidgets.HBox):
    """A slider between a minus and a plus, with a number that can be typed over.

    >>> Stepper("Dice", least=1, most=12, value=3)
    Stepper(...)

    `label` names it. `value` runs from `least` to `most` and starts at `least` unless it is given. `limit` changes the
    range later.
    """

    value: Any = _Whole()

    def __init__(self, label: str, least: int = 0, most: int = 10, value: int | None = None) -> None:
        first = least if value is None else value
        self.slider = _Slider(first, least, most, description=label, readout=False, **look(ipywidgets.IntSlider))
        self.typed = Number("", self.slider.value)
        self.typed._label, self.typed._range, self.typed.forgotten_at_reload = label, (least, most), True
        self.less = Button("−", lambda: self._step(-1), "step")
        self.more = Button("+", lambda: self._step(1), "step")
        self.less.tooltip, self.more.tooltip = f"{label}: one less", f"{label}: one more"
        children = [self.less, self.slider, self.more, self.typed]
        super().__init__(children, value=self.slider.value, layout=plain_layout(), _dom_classes=["pk-stepper"])
        self._start_draft(label)
        self.slider.entry = self._entry
        self.slider.observe(self._slid, "value")
        self.typed.observe(self._typed_over, "value")
        self.observe(self._show, "value")

    @property
    def refusal(self) -> str:
        """Why the typed number cannot be played, if it cannot."""
        return self.typed.refusal

    @property
    def _number(self) -> int:
        return int(self._trait_values["value"])

    def _forget_text(self) -> None:
        if self.typed.refusal:
            self.typed.value = self.slider.value

    @traitlets.validate("value")
    def _within_range(self, proposal: Any) -> int:
        return int(max(self.slider.min, min(self.slider.max, proposal.value)))

    def _show(self, _change: object) -> None:
        self.slider.value = self._number
        if self.typed._trait_values["value"] != self._number:
            self.typed.value = self._number

    def _slid(self, change: Any) -> None:
        if change.new != self._number:
            self.value = change.new

    def _typed_over(self, change: Any) -> None:
        if self.typed._text is not None:
            with self._entry():
                old, self._trait_values["value"] = self._number, change.new
                self._notify_trait("value", old, change.new)

    def _step(self, by: int) -> None:
        with self._entry():
            self.value = self._number + by

    def enter(self, value: Any) -> None:
        self.typed.enter(value)

    def as_kept(self) -> str:
        return self.typed.as_kept()

    def as_still(self) -> object:
        return self.typed.as_still()

    def relabel(self, label: str) -> None:
        self._label = self.typed._label = self.slider.description = label

    def limit(self, least: int, most: int) -> None:
        """Sets the range, bringing the value inside it."""
        most = max(least, most)
        if (least, most) == self.typed._range:
            return
        self.typed._range = least, most
        if self.entered and not self.refusal and not least <= self._number <= most:
            self.withdrawn = f"{self._label} can no longer be {self._number}"
        with self.slider.hold_sync():
            self.slider.max = max(most, self.slider.max)
            self.slider.min = least
            self.slider.max = most
        if self.refusal:
            self.typed.enter(self.typed.as_kept())


class _Slider(ipywidgets.IntSlider):
    entry: Any

    def set_state(self, state: dict[str, Any]) -> None:
        with self.entry():
            super().set_state(state)
