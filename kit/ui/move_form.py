"""The fields of a move's form, made from the move's annotations."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import NODEFAULT

from kit.core import Move, Ruling, State
from kit.core.rulings import rulings_of
from kit.ui.drafts import Draft
from kit.ui.surface import Surface


def fields_of(
    surface: Surface, kind: type[Move], view: State, given: Mapping[str, Any], now: object = None
) -> tuple[list[Any], Callable[[], Move]]:
    """The controls, and a function that makes the move from them. `given` and `now` are as for `Panel.form`."""
    described = rulings_of(kind)
    present = {name: getattr(now, name) for name in described if hasattr(now, name)}
    asked = {
        name: given[name] if name in given else control_for(surface, field, view, present.get(name, field.default))
        for name, field in described.items()
    }

    def read(field: Ruling) -> Any:
        if not isinstance(control := asked[field.name], Draft):
            return control
        value = control.value if field.name in given else reader_of(control, field)()
        return None if field.default is None and present.get(field.name, NODEFAULT) == value else value

    controls = [each for each in asked.values() if isinstance(each, Draft)]
    return controls, lambda: kind(**{name: read(field) for name, field in described.items()})


def reader_of(control: Any, field: Ruling) -> Callable[[], Any]:
    """Gives what `control_for` made holds, as the field's own type."""

    def read() -> Any:
        typed = isinstance(control.value, str) and field.free and not field.is_text
        return field.read(control.value, field.label) if typed else control.value

    return read


def control_for(surface: Surface, field: Ruling, view: State, value: Any) -> Any:
    label, value = field.label, None if value is NODEFAULT else value
    choices = [each for each in field.choices if each is not None or value is None]
    if field.names_seats:
        seats: list[tuple[str, Any]] = [(seat.name, seat.key) for seat in view.seats]
        if field.is_list:
            return surface.picks(label, seats)
        return surface.select(label, [("Nobody", None)] * len(choices) + seats, value)
    if choices == [False, True] and not field.free:
        return surface.toggle(label, bool(value))
    if not field.free:
        return surface.field(label, {Ruling.show(each).capitalize(): each for each in choices}, value)
    if field.is_number and not choices:
        return surface.field(label, field.span or int, value)
    return surface.field(label, None, "" if value is None else Ruling.show(value))
