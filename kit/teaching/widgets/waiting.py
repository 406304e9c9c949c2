"""Parts of a lesson that are not made until the reader has guessed, so that nothing can give the answer away."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from kit import catalogue
from kit.core import BadInput
from kit.core.html import Html, h
from kit.ui import Board, Column, Component, show
from kit.ui.controls import set_class
from kit.ui.lifetime import discard

STYLES = (Path(__file__).with_name("teaching.css"),)


class Part(Component):
    """A card that waits until `after` is `done`, and only then calls `build`."""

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
        self._body = Column()
        self._kept_drafts.bookmark.lasting = True  # Before `fill` names it, which is when the page starts to use it.
        self.fill(self._body)
        # Drafts come back once the page has this, so it waits until there are controls to take them.
        self.children = tuple(each for each in self.children if each is not self._kept_drafts.bookmark)
        if after is None or after.done:
            self._open()
        else:
            set_class(self, "ls-waiting", True)
            show(self, self.name)
            self._body.children = (Board(h("p", h("b", self.name), f" opens when you {after.awaits}.")),)
            after.observe(self._open, "done")
        for name, given in later.items():
            setattr(self, name, given)

    def build(self) -> Iterable[Any]:
        raise NotImplementedError

    def opened(self) -> None:
        """Runs once the controls are there."""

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
        old, self._body.children = self._body.children, tuple(self.build())
        for each in old:
            discard(each)
        self.is_open = True
        self.children = (*self.children, self._kept_drafts.bookmark)
        set_class(self, "ls-waiting", False)
        show(self)
        self.opened()

    def finish(self) -> None:
        """Opens whatever is waiting for this."""
        self.set_trait("done", True)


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

    def build(self) -> Iterable[Any]:
        self.content = (self._make or next(iter(catalogue.showcase().components.values())))()
        if not isinstance(self.content, ipywidgets.Widget):
            raise BadInput("The function given to Later must return a widget.")
        set_class(self, "pk-card", False)
        return [self.content]
