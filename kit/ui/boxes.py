"""Boxes that lay controls out, and that build what they hide only when it is first shown."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets
import traitlets

from kit.core import BadInput
from kit.core.html import h
from kit.table.faults import located
from kit.ui.board import Board
from kit.ui.controls import Button, Choice, set_class
from kit.ui.drafts import Draft, keep_all
from kit.ui.environment import is_a_guests
from kit.ui.lifetime import discard, plain_layout


def show(widget: Any, when: object = True) -> bool:
    """Shows `widget` if `when` is true and hides it otherwise. Returns whether it is now shown.

    >>> show(Button("Roll"), when=False)
    False
    """
    set_class(widget, "pk-hidden", not when)
    return bool(when)


def is_shown(widget: Any) -> bool:
    """Whether `widget` is in view, as `show` last left it.

    >>> is_shown(Button("Roll"))
    True
    """
    return "pk-hidden" not in widget._dom_classes


class Column(ipywidgets.Box):
    """A box that sets its `children` one above another. `cls` adds CSS classes.

    >>> Column(Text("Name"), Button("Join"))
    Column(...)
    """

    kind = "pk-column"

    def __init__(self, *children: Any, cls: str = "") -> None:
        super().__init__(children, layout=plain_layout(), _dom_classes=f"{self.kind} {cls}".split())


class Row(Column):
    """A box that sets its `children` side by side, and wraps when it runs out of room. `cls` adds CSS classes.

    >>> Row(Button("Roll"), Button("Hold"))
    Row(...)
    """

    kind = "pk-row"


class Split(Column):
    """A box whose `children` are equal columns on a laptop, and are stacked on a phone. `cls` adds CSS classes.

    >>> Split(Stepper("Dice", 1, 6), OddsBar())
    Split(...)
    """

    kind = "pk-split"


class Form(Row):
    """A row of fields and their button, which Enter presses. `cls` adds CSS classes.

    >>> Form(Text("Name"), Button("Join"))
    Form(...)
    """

    kind = "pk-row pk-form"


class Fold(Draft, Column):
    """A heading that opens to show more.

    >>> Fold("Settings", lambda: Number("Target", 100))
    Fold(...)

    `title` is the heading. `build` is the widget inside, or a function that makes it when the fold is first opened;
    either way it becomes `content`. `on_open` runs at each opening, and `is_open` can be read, set and observed.
    """

    is_open = traitlets.Bool(False)
    watched = "is_open"

    def __init__(self, title: str, build: Any, on_open: Callable[[], object] | None = None) -> None:
        self.content: Any = None
        self._build, self._on_open = build, on_open
        self.heading = Button(title, lambda: setattr(self, "is_open", not self.is_open), "disclose")
        self._label = title
        super().__init__(self.heading, cls="pk-fold")
        if not callable(build):
            self._hold(build)

    def _hold(self, content: Any) -> None:
        self.content = content
        show(content, self.is_open)
        self.children = (self.heading, content)

    @traitlets.observe("is_open")
    def _toggled(self, _change: object) -> None:
        if self.content is None and self.is_open:
            self._make_content()
        if self.content is None:
            self.is_open = False
            return
        if self.is_open and self._on_open:
            self._on_open()
        show(self.content, self.is_open)
        set_class(self.heading, "pk-open", self.is_open)
        self.entered = True
        keep_all()

    def _make_content(self) -> None:
        for earlier in self.children[1:]:
            discard(earlier)
        try:
            self._hold(self._build())
        except BadInput as refusal:
            self.children = (self.heading, _refused(refusal))

    def reset(self) -> None:
        """Stays as it is: only the controls inside it are reset."""

    def as_kept(self) -> bool:
        return self.is_open

    def restore(self, kept: Any) -> bool:
        if is_shown(self):
            # Even a closed one may hold drafts.
            self.is_open = True
        return True

    def restored(self, kept: Any) -> None:
        self.is_open = self.is_open and kept is True


def _refused(refusal: object) -> Column:
    return Column(Board(h("p.pk-notice.pk-bad", refusal, role="alert")))


class Tabs(Column):
    """Pages under a row of names. Each page is made when it is first shown.

    >>> Tabs({"Dice": lambda: Stepper("Dice", 1, 6), "Notes": lambda: TextArea("Notes")})
    Tabs(...)

    `pages` maps each name to a function that makes its widget. `value` is the name of the page in view, and `built`
    holds the pages made so far.
    """

    value = traitlets.Unicode()

    def __init__(self, pages: Mapping[str, Callable[[], Any]], value: str = "") -> None:
        self._pages = dict(pages)
        self.built: dict[str, Any] = {}
        self.names = Choice("", pages, value or None)
        self.names.add_class("pk-tabs")
        super().__init__(self.names)
        show(self.names, len(pages) > 1)
        traitlets.link((self.names, "value"), (self, "value"))

    @traitlets.observe("value")
    def _turned(self, _change: object) -> None:
        if self.value not in self.built:
            try:
                self.built[self.value] = self._pages[self.value]()
            except BadInput as refusal:
                self.built[self.value] = _refused(refusal)
            except Exception as error:
                where = not is_a_guests() and located(error)
                why = f"There is a mistake in {where}." if where else "The host's terminal or log says why."
                self.built[self.value] = _refused(f"This tab could not be made. {why}")
                raise
            finally:
                self.children = (self.names, *self.built.values())
                self._show()
        self._show()

    def forget(self, name: str) -> None:
        """Frees a page that is not in view, so that it is made afresh when it is next shown."""
        if page := self.built.pop(name, None):
            self.children = (self.names, *self.built.values())
            discard(page)

    def _show(self) -> None:
        for name, page in self.built.items():
            show(page, name == self.value)
