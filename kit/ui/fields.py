"""The control for a value, chosen by what the value may be. Every form that is made from a description uses this."""

from collections.abc import Iterable, Mapping
from typing import Any

from kit.core import Ruling
from kit.ui.controls import Choice, Select, Text
from kit.ui.numbers import Number, Stepper

Allowed = Iterable[Any] | type[int] | None


def kind_of_field(allowed: Allowed, value: Any = None, spread: bool = False) -> tuple[type, tuple[Any, ...]]:
    """A control's class, and its arguments after the label.

    `allowed` is a range, `int`, some values, a mapping of label to value, or None for any text. With `spread`, all that
    is allowed is in view, on a slider or as chips. Without it, the field takes one line.
    """
    if allowed is None:
        return Text, (value or "",)
    if isinstance(allowed, type):
        return Number, (value or 0,)
    if isinstance(allowed, range) and allowed.step == 1:
        first = allowed[0] if value is None else value
        return (Stepper, (allowed[0], allowed[-1], first)) if spread else (Number, (first,))
    options = allowed.items() if isinstance(allowed, Mapping) else [(Ruling.show(each), each) for each in allowed]
    return Choice if spread else Select, (list(options), value)
