"""Components that say what is on screen now, and the controls that they can ask for."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from kit.core import BadInput, Odds
from kit.core.html import h, join
from kit.table.followers import LOCK
from kit.ui.board import Board, Picks
from kit.ui.boxes import Column, Fold, Form, Row, Split
from kit.ui.chart import Chart
from kit.ui.component import Component
from kit.ui.controls import Button, Choice, Select, Text, TextArea, Toggle, set_classes
from kit.ui.drafts import Draft, keep_all, reading, reset
from kit.ui.fields import Allowed, kind_of_field
from kit.ui.kept import Kept, holds_an_entry
from kit.ui.lifetime import within as everything_in
from kit.ui.numbers import Number, Stepper
from kit.ui.odds_bar import OddsBar
from kit.ui.taps import Taps

W = TypeVar("W")
Drawing = Callable[[], Any]
"""Gives or yields controls."""


class Surface(Component):
    """What a `Panel` and a `Card` share: the methods with which `draw` asks for controls.

    Each makes its control the first time that a label is asked for, and gives the same one afterwards. The component
    redraws whenever the user changes one. They share these keywords:

    - `value` is what a field holds until the user enters something else.
    - `about` is what that entry is about. The entry goes when this changes, or when the control is no longer asked
      for. Without it, the entry stays until it is played.
    - `key` stands in for the label, where the label changes or two controls share it.
    - `cls` adds CSS classes.
    """

    _drawing = False

    def __init__(self, **traits: Any) -> None:
        self._kept = Kept(self._entry_changed)
        self.taps = Taps(self)
        """Buttons to draw inside a `board`."""
        super().__init__(**traits)

    def refresh(self) -> None:
        """Redraws."""
        raise NotImplementedError

    def _entry_changed(self) -> None:
        # Within a handler, a second guard would take down the notice that the handler has put up.
        if not self._drawing:
            (self.refresh if self._is_handling else self.guard(self.refresh))()

    def _redrawing(self, handler: Callable[..., object]) -> Callable[..., None]:
        def handle(*given: Any) -> None:
            handler(*given)
            self.refresh()

        return self.guard(handle)

    def _paint(self, box: Any, drawing: Drawing, first: Iterable[Any] = ()) -> None:
        self.taps.begin()
        self._kept.draw(box, drawing, first)

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Changes several controls, and redraws once."""
        before, self._drawing = self._drawing, True
        try:
            with reading(to_play=False):
                yield
        finally:
            self._drawing = before
        self.refresh()

    def clear(self, *controls: Any) -> None:
        """Drops what was entered in these controls, or boxes of them."""
        with self.quietly():
            reset(*controls)

    def control(self, label: str, within: str = "") -> Any:
        """The control that `draw` has asked for by this label or key. `within` names its fold, form or part."""
        shown = set(everything_in(self, shown_only=True))
        found = [
            (widget not in shown, key not in self._kept._asked, len(parts), at, widget)
            for at, (key, widget) in enumerate(self._kept.made.items())
            if key[2] == label and isinstance(parts := key[0], tuple) and (not within or within in parts)
        ]
        if not found:
            raise KeyError(label)
        return min(found)[-1]

    def forget(self, *labels: str) -> None:
        """Frees these controls, or with no labels all, so that nothing of one player's stays in the page for the next.

        In `draw`, call it before asking for them.
        """
        self._kept.forget(key for key in list(self._kept.made) if not labels or key[2] in labels)

    def forget_folds(self, *titles: str) -> None:
        """Closes these folds, and frees what is in them as `forget` does."""
        made: dict[Any, Any] = self._kept.made
        for fold in [widget for key, widget in made.items() if key[1] is Fold and key[2] in titles]:
            fold.is_open = False
        self._kept.forget(key for key in made if set(titles) & set(key[0]))

    def _never_shown(self) -> list[Any]:
        placed = set(everything_in(self))
        loose = (each for each in self._kept.made.values() if each not in placed)
        return [each for each in loose if isinstance(each, Draft) and not each.forgotten_at_reload]

    def close(self) -> None:
        if self.comm is not None:
            self._drawing = True
            self._kept.close()
        super().close()

    # Fields.

    def keep(self, label: str, make: Callable[[], W], *, about: object = None, cls: str = "") -> W:
        """Any other widget, which `make` is called once to make."""
        return self._get(None, label, make, about, cls)

    def _get(self, kind: object, label: str, make: Callable[[], W], about: object = None, cls: str = "") -> W:
        widget = self._kept.get(kind, label, make, about)
        set_classes(widget, cls)
        return widget

    def _field(self, kind: Any, label: str, *first: Any, key: str = "", about: object = None, cls: str = "") -> Any:
        field = self._get(kind, key or label, lambda: kind(label, *first), about, cls)
        field.relabel(label)
        return field

    def text(self, label: str, value: str = "", hint: str = "", **shared: Any) -> Text:
        field: Text = self._field(Text, label, value, hint, **shared)
        field.placeholder = hint
        return field.starting_at(value)

    def text_area(self, label: str, value: str = "", hint: str = "", rows: int = 4, **shared: Any) -> TextArea:
        field: TextArea = self._field(TextArea, label, value, hint, rows, **shared)
        field.placeholder = hint
        return field.starting_at(value)

    def number(self, label: str, value: int = 0, **shared: Any) -> Number:
        field: Number = self._field(Number, label, value, **shared)
        return field.starting_at(value)

    def stepper(self, label: str, least: int = 0, most: int = 10, value: int | None = None, **shared: Any) -> Stepper:
        field: Stepper = self._field(Stepper, label, least, max(least, most), value, **shared)
        field.limit(least, most)
        return field.starting_at(least if value is None else value)

    def toggle(self, label: str, value: bool = False, **shared: Any) -> Toggle:
        field: Toggle = self._field(Toggle, label, value, **shared)
        return field.starting_at(value)

    def select(self, label: str, options: Iterable[Any], value: Any = None, **shared: Any) -> Select:
        field: Select = self._field(Select, label, options := list(options), value, **shared)
        field.offer(options)
        return field.starting_at(value)

    def choice(self, label: str, options: Iterable[Any], value: Any = None, **shared: Any) -> Choice:
        field: Choice = self._field(Choice, label, options := list(options), value, **shared)
        field.offer(options)
        return field.starting_at(value)

    def picks(self, label: str, options: Iterable[tuple[str, str]], ordered: bool = False, **shared: Any) -> Picks:
        field: Picks = self._field(Picks, label, options := list(options), ordered, **shared)
        field.offer(options)
        return field

    def field(self, label: str, allowed: Allowed, value: Any = None, *, spread: bool = False, **shared: Any) -> Any:
        """The field that suits what is `allowed`, as `kind_of_field` describes it."""
        kind, first = kind_of_field(allowed, value, spread)
        return getattr(self, kind.__name__.lower())(label, *first, **shared)

    # What is shown.

    def button(
        self, label: str, on_click: Callable[[], object], tone: str = "", *, key: str = "", cls: str = ""
    ) -> Button:
        """A button whose callback is guarded, and is followed by a redraw."""

        def make() -> Button:
            return Button(label, self._redrawing(lambda: button.handler()), tone)

        button = self._get(Button, key or label, make, None, f"{tone and f'pk-{tone}'} {cls}")
        button.description, button.handler = label, on_click
        return button

    def board(
        self,
        name: str,
        *content: object,
        on_pick: Callable[[str], object] | None = None,
        on_drop: Callable[[str, str], object] | None = None,
        cls: str = "",
    ) -> Board:
        """HTML from `h`, which may hold buttons from `taps`. The callbacks are as for a `Board`, and are guarded."""
        html = join(*content)
        board = self._get(Board, name, lambda: Board(html), None, cls)
        board.draw(html)
        board.on_pick = self._redrawing(on_pick) if on_pick else self._redrawing(self.taps.pressed)
        board.on_drop = on_drop and self._redrawing(on_drop)
        return board

    def odds_bar(
        self,
        odds: Odds[Any, Any] | Callable[[], Odds[Any, Any]] | None,
        *advice: object,
        key: str = "odds",
        cls: str = "",
        **words: Any,
    ) -> OddsBar:
        """`words` are `labels=` and `caption=`. Given a function, odds too large to count leave a sentence. Given None,
        only the advice is shown."""
        bar = self._get(OddsBar, key, OddsBar, None, cls)
        with bar.attempt():
            if odds is None:
                bar.draw(*advice)
            else:
                bar.update(odds() if callable(odds) else odds, *advice, **words)
        return bar

    def download(self, label: str, name: Any, make: Callable[[], Any], tone: str = "", *, key: str = "") -> Any:
        """A button that hands over a file. `name`, `make` and `tone` are as for a `Download`."""
        from kit.ui.download import Download

        button = self._get(Download, key or label, lambda: Download(self, label, name, make, tone))
        button.description, button.file_name, button.make, button.tone = label, name, make, tone
        return button

    def chart(self, label: str, figure: Any, *, odds: bool = False, key: str = "", cls: str = "") -> Chart:
        chart = self._get(Chart, key or label, lambda: Chart(label, figure, odds=odds), None, cls)
        chart.label = label
        chart.draw(figure)
        return chart

    # Boxes. Each takes what `draw` can yield.

    def row(self, *things: Any, cls: str = "") -> Any:
        return self._kept.box(Row, things, cls)

    def column(self, *things: Any, cls: str = "") -> Any:
        return self._kept.box(Column, things, cls)

    def split(self, *things: Any, cls: str = "") -> Any:
        return self._kept.box(Split, things, cls)

    def form_row(self, *things: Any, cls: str = "") -> Any:
        """Fields and their button, which Enter presses."""
        return self._kept.box(Form, things, cls)

    def part(self, name: str, drawing: Drawing, *, about: object = None) -> list[Any]:
        """What `drawing` gives. Its labels may be used elsewhere too, and `about` holds for all its controls."""
        with self._kept.within(name, about):
            return list(self._kept.laid_out(drawing()))

    def within(self, name: str, *, about: object = None) -> AbstractContextManager[None]:
        """As `part`, for a `with` block."""
        return self._kept.within(name, about)

    def fold(
        self,
        title: str,
        drawing: Drawing,
        *,
        starts_open: bool = False,
        about: object = None,
        key: str = "",
        cls: str = "",
    ) -> Fold:
        """A `part` under a heading. It is drawn while it is open, or holds an entry."""

        def make() -> Fold:
            fold = Fold(title, Column)
            fold.is_open = starts_open
            return fold

        fold = self._get(Fold, key or title, make, None, cls)
        fold.heading.description = title
        if fold.content is not None and (fold.is_open or holds_an_entry(fold)):
            try:
                shown = self.part(key or title, drawing, about=about)
            except BadInput as refusal:
                shown = [self.board(f"{title}: refused", h("p.pk-notice.pk-bad", refusal, role="alert"))]
            self._kept.fill(fold.content, shown)
        return fold


class Card(Surface):
    """A component with no table of its own. A subclass yields its controls from `draw`, and calls `refresh` to start.

    >>> class Doubler(Card):
    ...     def draw(self):
    ...         yield (number := self.stepper("Number", 1, 9, 4))
    ...         yield self.board("double", 2 * number.value)
    >>> card = Doubler()
    >>> card.refresh()
    >>> card.control("double").html
    '8'
    """

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._body = Column()
        self.fill(self._body)

    def draw(self) -> Iterable[Any]:
        """Yields what is on screen now."""
        raise NotImplementedError

    def refresh(self) -> None:
        with LOCK:
            if self._drawing or self.comm is None:
                return
            self._drawing = True
            try:
                with reading(to_play=False):
                    self._paint(self._body, self.draw)
            finally:
                self._drawing = False
            keep_all()
