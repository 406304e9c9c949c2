"""Drafts: what a player has typed or picked and not yet played. They outlast others' moves, and a reload."""

import json
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, count
from typing import Any, Self

from kit.core import BadInput, listed
from kit.ui.bookmark import Bookmark

_PLAYING = ContextVar("playing", default=False)
_entering = 0
_kept: "weakref.WeakSet[Drafts]" = weakref.WeakSet()
_named: "weakref.WeakValueDictionary[str, Drafts]" = weakref.WeakValueDictionary()


@contextmanager
def reading(*, to_play: bool) -> Iterator[None]:
    """Read `to_play`, a field whose text is no number refuses. Read to draw, it gives its last good one."""
    before = _PLAYING.set(to_play)
    try:
        yield
    finally:
        _PLAYING.reset(before)


def is_read_to_play() -> bool:
    return _PLAYING.get()


class Draft:
    """A control that knows whether its value is the user's own entry, or only what the kit put there."""

    value: Any
    entered = False
    withdrawn = ""
    """A sentence, once the game has taken the user's entry away."""
    _first: Any = None
    _label = ""
    _by_user = False
    watched = "value"
    """The trait that the user changes."""
    forgotten_at_reload = False
    """Set this on a control, or on a box of them, whose entry is a secret or no draft."""

    def _start_draft(self, label: str) -> None:
        self._label, self._first = label, self.value
        self.observe(self._note_who_set_it, "value")  # type: ignore[attr-defined]

    def _note_who_set_it(self, _change: object) -> None:
        self.entered, self._by_user = self._by_user, False

    @contextmanager
    def _entry(self) -> Iterator[None]:
        """The first change within this is the user's. An observer may answer it with another."""
        global _entering
        self.entered = self._by_user = True
        _entering += 1
        try:
            yield
        finally:
            self._by_user = False
            _entering -= 1
            keep_all()

    def set_state(self, state: dict[str, Any]) -> None:
        with self._entry():
            super().set_state(state)  # type: ignore[misc]

    def enter(self, value: Any) -> None:
        """As if the user had typed or picked this."""
        with self._entry():
            self.value = value

    def prefill(self, value: Any) -> None:
        """Sets the value, unless the user has entered their own."""
        if not self.entered:
            self.value = value

    def starting_at(self, value: Any) -> Self:
        """Sets what it holds whenever the user has entered nothing."""
        if value != self._first:
            self._first = value
            if not self.entered:
                self.reset()
        return self

    def relabel(self, label: str) -> None:
        if label != self._label:
            self._label = self.description = label

    def reset(self) -> None:
        """Back to the first value."""
        self.value, self.entered = self._first, False

    def as_kept(self) -> Any:
        """The entry as JSON data, which `restore` takes back."""
        return self.value

    def as_still(self) -> object:
        """What a saved notebook shows of it. Typed text is the player's own, and is left out."""
        return None

    def restore(self, kept: Any) -> bool:
        """Enters what was kept, if that can be done now. A browser can send anything."""
        if fits := type(kept) is type(self.as_kept()):
            self.enter(kept)
        return fits

    def restored(self, kept: Any) -> None:
        """Runs once all the component's drafts are back."""


def drafts_in(widget: Any, within: str = "", *, shown_only: bool = False) -> Iterator[tuple[str, Draft]]:
    """The draft controls in a widget, each with a name. Those of a component inside it are that component's."""
    if shown_only and "pk-hidden" in getattr(widget, "_dom_classes", ()):
        return
    if isinstance(widget, Draft):
        within = getattr(widget, "kept_as", f"{within}/{widget._label}")
        yield within, widget
    else:
        within = getattr(widget, "kept_as", within)
    for child in getattr(widget, "children", ()):
        if not hasattr(child, "_kept_drafts") and not getattr(child, "forgotten_at_reload", False):
            yield from drafts_in(child, within, shown_only=shown_only)


def reset(*widgets: Any) -> None:
    """Puts every control in `widgets` back to its first value, so that a choice does not outlive its move.

    >>> reset(Form(Text("Action"), Stepper("Dice", 1, 6)))
    """
    for widget in widgets:
        for _, control in list(drafts_in(widget)):
            control.reset()


def remember(component: Any, name: str, read: Callable[[], Any], write: Callable[[Any], object]) -> None:
    """Keeps a draft that is in no control. `read` gives JSON data, or None; `write` checks it as any input."""
    component._kept_drafts.others[name] = read, write


def keep_all() -> None:
    if not _entering:
        for drafts in list(_kept):
            drafts.keep()


class Drafts:
    """One component's drafts, kept in the browser's tab."""

    def __init__(self, component: Any) -> None:
        self._component = weakref.proxy(component)
        self.others: dict[str, tuple[Callable[[], Any], Callable[[Any], object]]] = {}
        self.bookmark = Bookmark("", component.guard(self.restore), self._start, in_view=False)

    def _start(self) -> None:
        _kept.add(self)

    def name(self, place: str) -> None:
        """Two components of one kind on a page are told apart by the order in which they were made."""
        if not self.bookmark.name:
            self.bookmark.name = next(name for at in count() if (name := f"drafts {place} {at}") not in _named)
            _named[self.bookmark.name] = self

    def close(self) -> None:
        _kept.discard(self)
        _named.pop(self.bookmark.name, None)

    def controls(self) -> dict[str, Draft]:
        seen = Counter[str]()
        found = {}
        for name, control in chain(drafts_in(self._component), *map(drafts_in, self._component._never_shown())):
            seen[name] += 1
            found[f"{name}#{seen[name]}"] = control
        return found

    def packed(self) -> str:
        """Everything that a reload would otherwise lose."""
        kept = {name: control.as_kept() for name, control in self.controls().items() if control.entered}
        kept |= {name: data for name, (read, _) in self.others.items() if (data := read()) is not None}
        return json.dumps([self._component._drafter(), kept]) if kept else ""

    def keep(self) -> None:
        with reading(to_play=False):
            self.bookmark.kept = self.packed()

    def restore(self, packed: object) -> None:
        try:
            who, kept = json.loads(str(packed))
            waiting = dict(kept)
        except (ValueError, TypeError):
            return
        if not self._component._resume_drafts(who):
            return
        with reading(to_play=False):
            done: list[tuple[Draft, Any]] = []
            while waiting and self._restore_one(waiting, done):
                pass
            for control, entry in done:
                control.restored(entry)
        if lost := [control._label for name, control in self.controls().items() if name in waiting and control._label]:
            raise BadInput(f"What you had chosen is no longer possible, so choose again: {listed(lost)}.")

    def _restore_one(self, waiting: dict[str, Any], done: list[tuple[Draft, Any]]) -> bool:
        """One at a time, from the top of the page: each may open a fold, or change what the next offers."""
        for name, control in self.controls().items():
            if name in waiting and control.restore(waiting[name]):
                done.append((control, waiting.pop(name)))
                return True
        for name in waiting.keys() & self.others.keys():
            self.others[name][1](waiting.pop(name))
            return True
        return False
