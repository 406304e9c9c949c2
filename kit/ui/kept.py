"""The widgets that a component's drawings have asked for: each is made once, and reused while it is wanted."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, TypeVar
from zlib import crc32

import ipywidgets

from kit.core.words import quoted
from kit.ui.board import Board
from kit.ui.boxes import Column, Fold, Row, show
from kit.ui.controls import set_classes
from kit.ui.drafts import Draft, drafts_in
from kit.ui.lifetime import discard

W = TypeVar("W")
_GONE = (object(),)
"""The subject of a control whose own has gone."""
MOST_SPARE = 150
"""Past this many that are out of use, as when labels hold a score, those with no draft are freed."""


class Kept:
    """What is not yielded is hidden, not closed, since a page shows a widget far sooner than it makes one."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self.made: dict[tuple[object, ...], Any] = {}
        """Each by the parts that it is in, its kind, its label, and a count of buttons that share a label."""
        self.is_drawing = False
        self._changed = changed
        self._asked: set[tuple[object, ...]] = set()
        self._subjects: dict[Any, tuple[object, ...]] = {}
        self._parts: tuple[str, ...] = ()
        self._about: tuple[object, ...] = ()
        self._holders: dict[Any, Any] = {}
        self._boxes: dict[Any, object] = {}
        self._filled: set[Any] = set()

    def get(self, kind: object, label: str, make: Callable[[], W], about: object = None) -> W:
        if not self.is_drawing:
            return make()
        key = next(key for at in count() if (key := (self._parts, kind, label, at)) not in self._asked)
        widget: Any = self.made.get(key)
        if widget is None:
            # The buttons that a widget makes for itself are its own, and are never given to another.
            self.is_drawing = False
            try:
                widget = self.made[key] = make()
            finally:
                self.is_drawing = True
            if isinstance(widget, Draft):
                widget.observe(lambda _: self._changed(), widget.watched)  # type: ignore[attr-defined]
        if key[-1] and isinstance(widget, Draft):
            raise TypeError(f"Two controls are labelled {quoted(label)}: give one of them a key=.")
        self._asked.add(key)
        subject = (*self._about, about) if about is not None else self._about
        if self._subjects.setdefault(widget, subject) != subject or not hasattr(widget, "kept_as"):
            self._subjects[widget] = subject
            _drop_draft(widget)
            # A reload gives a draft back only to the same subject.
            widget.kept_as = f"{'/'.join((*self._parts, label))} {crc32(repr(subject).encode()):x}"
        return widget  # type: ignore[no-any-return]

    @contextmanager
    def within(self, part: str, about: object = None) -> Iterator[None]:
        """Labels need only differ within a part, and the part's subject is that of each control in it."""
        before = self._parts, self._about
        self._parts, self._about = (*self._parts, part), self._about if about is None else (*self._about, about)
        try:
            yield
        finally:
            self._parts, self._about = before

    def laid_out(self, things: Any) -> Iterator[Any]:
        """The widgets for what was yielded. A tuple is a row, and anything false is left out."""
        if isinstance(things, ipywidgets.Widget):
            yield things
        elif things and isinstance(things, str):
            raise TypeError("A drawing yields controls. Put text and HTML in self.board(name, …).")
        elif things and isinstance(things, tuple):
            yield from self.laid_out(self.box(Row, things))
        elif things:
            for each in things:
                yield from self.laid_out(each)

    def box(self, kind: type[Column], things: Iterable[Any], cls: str = "") -> Any:
        """A box needs no label: it is the one that last held any of these. With nothing to hold there is none."""
        if not (children := list(self.laid_out(list(things)))):
            return None
        if not self.is_drawing:
            return kind(*children, cls=cls)
        last = (self._holders.get(child) for child in children)
        box: Any = next((each for each in last if self._boxes.get(each) is kind and each not in self._filled), None)
        if box is None:
            box = kind(*children, cls=cls)
            self._boxes[box], box._given_classes = kind, cls
        set_classes(box, cls)
        self.fill(box, children)
        return box

    def fill(self, box: Any, shown: list[Any]) -> None:
        """Shows these in `box`, in this order, and hides whatever else it has held."""
        self._filled.add(box)
        for child in shown:
            if (before := self._holders.get(child)) not in (None, box):
                before.children = tuple(each for each in before.children if each is not child)
            self._holders[child] = box
            show(child)
        wanted = set(shown)
        hidden = {child for child in box.children if child not in wanted}
        for child in hidden:
            show(child, False)
        if [child for child in box.children if child in wanted] != shown:
            order = list(shown)
            for at, child in enumerate(box.children):
                if child in hidden:
                    order.insert(order.index(box.children[at - 1]) + 1 if at else 0, child)
            box.children = tuple(order)

    def draw(self, box: Any, drawing: Callable[[], Iterable[Any] | None], first: Iterable[Any] = ()) -> None:
        """Fills `box` with what `drawing` yields, even if it then fails. `first` is always there, and is left alone."""
        self.is_drawing, self._asked, self._filled = True, set(), set()
        shown: list[Any] = []
        try:
            for each in drawing() or ():
                shown += self.laid_out(each)
        finally:
            self.is_drawing = False
            if first and (shown or len(box.children) > len(tuple(first))):
                self._fill_after(box, tuple(first), shown)
            elif not first:
                self.fill(box, shown)
        self._put_away()

    def _fill_after(self, box: Any, first: tuple[Any, ...], shown: list[Any]) -> None:
        if len(box.children) == len(first):
            box.children = (*first, Column())
        self.fill(box.children[-1], shown)

    def _put_away(self) -> None:
        while empty := next((box for box in self._boxes if not box.children), None):
            self._free(empty)
        spare = [key for key in self.made if key not in self._asked]
        for widget in (self.made[key] for key in spare):
            if self._subjects[widget]:
                _drop_draft(widget)
                # A reload must wait until it is asked for again, or the draft that it gave back would be dropped.
                self._subjects[widget], widget.kept_as = _GONE, f"{widget.kept_as.rpartition(' ')[0]} gone"
            if isinstance(widget, Board) and not isinstance(widget, Draft) and widget.html:
                widget.draw()
        if len(spare) > MOST_SPARE:
            self.forget(key for key in spare if not holds_an_entry(self.made[key]))

    def forget(self, keys: Iterable[tuple[object, ...]]) -> None:
        """Frees these, with the boxes that are then empty."""
        for key in list(keys):
            self._asked.discard(key)
            self._free(self.made.pop(key))

    def _free(self, widget: Any) -> None:
        self._subjects.pop(widget, None)
        self._boxes.pop(widget, None)
        # What it holds was asked for by itself, and may still be wanted.
        for box in (each for each in (widget, *getattr(widget, "children", ())) if hasattr(each, "children")):
            if held := [child for child in box.children if self._holders.get(child) is box]:
                box.children = tuple(each for each in box.children if each not in held)
                for child in held:
                    del self._holders[child]
        if (box := self._holders.pop(widget, None)) is not None:
            box.children = tuple(each for each in box.children if each is not widget)
            if not box.children and box in self._boxes:
                self._free(box)
        discard(widget)

    def close(self) -> None:
        for widget in (*self.made.values(), *self._boxes):
            if widget.comm is not None:
                discard(widget)


def holds_an_entry(widget: Any) -> bool:
    return any(each.entered and not isinstance(each, Fold) for _, each in drafts_in(widget))


def _drop_draft(widget: Any) -> None:
    """A control inside it that was asked for by itself has a subject of its own."""
    for _, control in list(drafts_in(widget)):
        if control is widget or not hasattr(control, "kept_as"):
            control.reset()
