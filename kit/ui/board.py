"""A drawn area that can be tapped and dragged on: one widget however many pieces it shows."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import traitlets

from kit.core.html import Html, h, join
from kit.core.words import listed, quoted
from kit.ui.assets import STATIC
from kit.ui.drafts import Draft
from kit.ui.still import Drawing


class Board(Drawing):
    """Shows HTML built with `h`. The page keeps focus and open details from one drawing to the next.

    >>> board = Board(h("p", "Hello"), on_pick=print)
    >>> board.draw(h("button.pk-button", "Tap me", data_pick="tapped"))

    Attributes in the HTML give it life:

    - `data_pick="x"` on a button calls `on_pick("x")`.
    - `data_drag="x"` dropped on `data_drop="y"` calls `on_drop("x", "y")`. `data_targets=targets([...])` limits where.
    - `data_key="x"` slides when it moves, and with `data_from="y"` it arrives from the piece keyed "y".
    - `data_edit="x"` on an input, a textarea or a select calls `on_edit("x", text)` at each change.
    - `data_bring=True` scrolls the board into view as it appears.

    A browser can send any value, so handlers check them as they would any input.
    """

    source = STATIC / "board.js"
    on_edit: Callable[[str, str], object] | None = None
    html = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        *content: object,
        on_pick: Callable[[str], object] | None = None,
        on_drop: Callable[[str, str], object] | None = None,
    ) -> None:
        super().__init__(html=str(join(*content)))
        self.on_pick, self.on_drop = on_pick, on_drop
        self.on_msg(self._received)

    def draw(self, *content: object) -> None:
        """Replaces what is shown. Plain strings are text."""
        self.html = str(join(*content))

    def pick(self, value: str) -> None:
        """As if the piece were tapped."""
        if self.on_pick:
            self.on_pick(value)

    def edit(self, name: str, text: str) -> None:
        """As if this were typed or chosen in the field."""
        if self.on_edit:
            self.on_edit(name, text)

    def drop(self, dragged: str, target: str) -> None:
        """As if the piece were dragged there."""
        if self.on_drop:
            self.on_drop(dragged, target)

    def _received(self, _widget: object, message: Any, _buffers: object) -> None:
        match message:
            case {"pick": str(value)}:
                self.pick(value)
            case {"edit": str(name), "text": str(text)}:
                self.edit(name, text)
            case {"drag": str(dragged), "drop": str(target)}:
                self.drop(dragged, target)


def targets(drops: Iterable[str]) -> str:
    """The value of `data_targets`."""
    return json.dumps(list(drops))


def chip(label: object, pick: str, on: bool = False) -> Html:
    """A button that is on or off, for a `Board`."""
    return h("button.pk-chip", label, type="button", data_pick=pick, aria_pressed=on)


class Picks(Draft, Board):
    """Chips of which any number can be on. `value` holds the keys of those that are.

    >>> harmed = Picks("Who was harmed?", [("Alex", "a"), ("Betty", "b")])

    `options` are (label, key) pairs under a `label`. If it is `ordered`, the keys are in the order of the taps.
    """

    value: Any = traitlets.Tuple()

    def __init__(self, label: str, options: Iterable[tuple[str, str]] = (), ordered: bool = False) -> None:
        super().__init__(on_pick=self._flip)
        self._ordered = ordered
        self._options: dict[str, str] = {}
        self._start_draft(label)
        self.offer(options)
        self.observe(lambda _: self._redraw(), "value")

    def offer(self, options: Iterable[tuple[str, str]]) -> None:
        """Sets the (label, key) pairs, keeping the picks that are still among them."""
        before, entered = self._options, self.entered
        self._options = {key: label for label, key in options}
        if entered and (gone := [quoted(before.get(key, key)) for key in self.value if key not in self._options]):
            self.withdrawn = f"{listed(gone)} can no longer be chosen"
        self.value, self.entered = self._among_options(self.value), entered
        self._redraw()

    def _flip(self, picked: str) -> None:
        others = [key for key in self.value if key != picked]
        self.enter(self._among_options(others if picked in self.value else [*others, picked]))

    def _among_options(self, keys: Iterable[str]) -> tuple[str, ...]:
        known = [key for key in keys if key in self._options]
        return tuple(known if self._ordered else (key for key in self._options if key in known))

    def restore(self, kept: Any) -> bool:
        if fits := isinstance(kept, list) and all(key in list(self._options) for key in kept):
            self.enter(tuple(kept))
        return fits

    def _redraw(self) -> None:
        chips = (chip(label, key, key in self.value) for key, label in self._options.items())
        self.draw(h("p.pk-label", self._label), h("div.pk-chips", chips, role="group", aria_label=self._label))
