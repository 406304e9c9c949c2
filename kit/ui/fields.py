"""The control for a value, chosen by what the value may be. Every form that is made from a description uses this."""

from collections.abc import Iterable, Mapping
from typing import Any

from kit.core import Ruling
from kit.ui.controls import Choice, Select, Text
from kit.ui.numbers import Number, Stepper


def field_for(label: str, allowed: Iterable[Any] | None, value: Any = None, *, spread: bool = False) -> Any:
    """`allowed` is a range, some values, a mapping of label to value, or None for any text.

    With `spread`, all that is allowed is in view, on a slider or as chips. Without it, the field takes one line.
    """
    if allowed is None:
        return Text(label, value or "")
    if isinstance(allowed, range) and allowed.step == 1:
        first = allowed[0] if value is None else value
        return Stepper(label, allowed[0], allowed[-1], first) if spread else Number(label, first)
    options = allowed.items() if isinstance(allowed, Mapping) else [(Ruling.show(each), each) for each in allowed]
    return (Choice if spread else Select)(label, options, value)
