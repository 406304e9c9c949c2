"""Parts of a lesson that are not made until the reader has guessed, so that nothing can give the answer away."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from kit import catalogue
from kit.core import BadInput
from kit.core.html import Html, h
from kit.ui import Card
from kit.ui.bookmark import Bookmark
from kit.ui.controls import set_class
from kit.ui.drafts import reading

STYLES = (Path(__file__).with_name("teaching.css"),)


class Part(Card):
    """A card that waits until `after` is `done`, and from then on shows what `draw_open` yields."""

    styles = STYLES
    name = "The next part"
    """What it is called while it waits. Blank keeps it out of sight."""
    awaits = ""
    """What the reader must do before this is `done`. Blank for a part that nothing can wait for."""

    done = traitlets.Bool(False, read_only=True)

    def __init__(self, after: "Part | None" = None, **traits: Any) -> None:
        self.comm = None
        if after is not None and not (isinstance(after, Part) and after.awaits):
            raise BadInput("after= takes a Prediction or an AnswerCheck.")
        later = {name: traits.pop(name) for name in ("value",) if name in traits and self.has_trait(name)}
        super().__init__(**traits)
        self._after, self.is_open = after, False
        if after is None or after.done:
            self._open()
        else:
            after.observe(self._open, "done")
            self.refresh()
        for name, given in later.items():
            setattr(self, name, given)

    def build(self) -> None:
        """Runs once, as it opens."""

    def draw_open(self) -> Iterable[Any]:
        """Yields what is on screen now."""
        raise NotImplementedError

    def opened(self) -> None:
        """Runs once the controls are there."""

    def draw(self) -> Iterator[Any]:
        set_class(self, "ls-waiting", not self.is_open)
        set_class(self, "pk-hidden", not (self.is_open or self.name))
        if self.is_open:
            yield from self.draw_open()
        elif self._after:
            yield self.board("waiting", h("p", h("b", self.name), f" opens when you {self._after.awaits}."))

    def fill(self, *children: Any) -> None:
        drafts = self._kept_drafts.bookmark
        drafts.lasting = True  # Before it is named, which is when the page starts to use it.
        super().fill(*children)
        # Drafts come back once the page has this, so it waits until there are controls to take them.
        self.children = tuple(each for each in self.children if each is not drafts)

    def _lasting_bookmark(self, name: str, resume: Callable[[Any], object], in_view: bool = True) -> Bookmark:
        """For `build`: a place on the learner's device, whose `kept` goes to `resume` at the next visit."""
        bookmark = Bookmark(name, self._redrawing(resume), in_view=in_view, lasting=True)
        self.children = (*self.children, bookmark)
        return bookmark

    def _on_paper(self) -> object:
        """What it asks, for an exported notebook, where it would wait for ever. Never the answer."""
        return None

    def _still(self) -> Html:
        if self.is_open or not (asks := self._on_paper()):
            return super()._still()
        return h("div.pk.pk-card.mathjax_ignore.tex2jax_ignore", h("div.pk-drawing", asks))

    def _open(self, _change: object = None) -> None:
        if self.is_open or self.comm is None:
            return
        self.build()
        self.is_open = True
        self.refresh()
        self.children = (*self.children, self._kept_drafts.bookmark)
        self.opened()

    def finish(self) -> None:
        """Opens whatever is waiting for this."""
        self.set_trait("done", True)
        self.refresh()


class FormPart(Part):
    """A part whose `value` is what its controls hold. Each follows the other."""

    value: Any = traitlets.Any()

    def read_value(self) -> Any:
        raise NotImplementedError

    def write_value(self, value: Any) -> None:
        raise NotImplementedError

    def opened(self) -> None:
        self._written()

    def _entry_changed(self) -> None:
        if not self._drawing:
            super()._entry_changed()
            with reading(to_play=False):
                self.value = self.read_value()

    @traitlets.observe("value")
    def _written(self, _change: object = None) -> None:
        with reading(to_play=False):
            if self.is_open and self.value != self.read_value():
                with self.quietly():
                    self.write_value(self.value)


class Later(Part):
    """Holds a widget back until the reader has guessed, so that it cannot give the answer away.

    >>> Later(lambda: OddsBar(quiver.odds(3)), "The odds", after=Prediction("quiver-three"))
    <Later>

    `make` is a function or a class that makes the widget, which becomes `content`; without it you get a practice table.
    `name` is what it is called while it waits. `after` is the `Prediction` or `AnswerCheck` to wait for.
    """

    def __init__(
        self, make: Callable[[], Any] | None = None, name: str = Part.name, *, after: Part | None = None, **traits: Any
    ) -> None:
        self.comm = None
        if make is not None and not callable(make):
            raise BadInput("Later takes a function or a class that makes the widget, without its brackets.")
        self._make, self.name = make, name
        self.content: Any = None
        super().__init__(after, **traits)

    def build(self) -> None:
        self.content = (self._make or next(iter(catalogue.showcase().components.values())))()
        if not isinstance(self.content, ipywidgets.Widget):
            raise BadInput("The function given to Later must return a widget.")
        set_class(self, "pk-card", False)

    def draw_open(self) -> Iterator[Any]:
        yield self.content
