"""Buttons that are drawn as HTML inside a board, and what each does."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

from kit.core import Move
from kit.core.html import Html, h
from kit.table import StaleMove
from kit.ui.board import Board
from kit.ui.moves import MoveAction


class Taps:
    """The buttons of one drawing of `panel`."""

    def __init__(self, panel: Any) -> None:
        self._panel = panel
        self._handlers: dict[str, Callable[[], object]] = {}
        self.labels: dict[str, str] = {}
        """Each button's `data_pick`, by its label."""

    def begin(self) -> None:
        self._handlers, self.labels = {}, {}

    def tap(self, label: str, handler: Callable[[], object], about: object = "") -> str:
        """The `data_pick` for a button. It follows from what the button does, so a late tap cannot hit another."""
        pick = f"{crc32(repr((label, about)).encode()):x}"
        self._handlers[pick], self.labels[label] = handler, pick
        return pick

    def plain(self, label: str, handler: Callable[[], object], tone: str = "", about: object = "") -> Html:
        """A button that makes no move. `about` tells apart two with one label."""
        pick = self.tap(label, handler, about)
        return h("button.pk-button", label, type="button", cls=tone and f"pk-{tone}", data_pick=pick)

    def guarded(self, label: str, handler: Callable[[], object], tone: str = "") -> Html:
        """As `plain`, but deaf to the second half of a double tap, as a move is."""
        pick = self.tap(label, handler)
        return h("button.pk-button.pk-move", label, type="button", cls=tone and f"pk-{tone}", data_pick=pick)

    def move(
        self,
        label: str,
        move: Move,
        tone: str = "",
        *,
        dim: bool = True,
        content: object = None,
        tag: str = "button.pk-button",
        fill: Callable[[Any], Move] | None = None,
        **options: Any,
    ) -> Html | None:
        """A button that plays a move. One that would be refused is dimmed and says why, or without `dim` left out.

        `content` is shown in place of the label, and `tag` gives its classes. `fill` completes the move from other
        controls, as they stand when the button is tapped. The rest is `MoveAction`'s.
        """
        action = MoveAction(self._panel, lambda: fill(move) if fill else move, **options)
        if (refusal := action.refusal()) and not dim:
            return None
        pick = self.tap(label, lambda: action.press(label), (move, self._panel.playing))
        cls = "pk-refused" if refusal else tone and f"pk-{tone}"
        return h(f"{tag}.pk-move", content or label, type="button", cls=cls, data_pick=pick, title=refusal)

    def pressed(self, pick: str) -> None:
        if pick not in self._handlers:
            raise StaleMove("The table moved on before that arrived, so nothing was played.")
        self._handlers[pick]()


class Actions(Taps, Board):
    """A board with buttons of its own. Call `begin`, then `draw` with what `move` and `plain` give.

    >>> actions = Actions(RewardSequencer(table))
    >>> actions.begin()
    >>> actions.draw(actions.move("Announce", tqb.Announce()))
    >>> list(actions.labels)
    ['Announce']

    `panel` is the component that it is in, and `on_drop` is as for a `Board`.
    """

    def __init__(self, panel: Any, on_drop: Callable[[str, str], object] | None = None) -> None:
        Board.__init__(self, on_pick=panel.guard(self.pressed), on_drop=on_drop and panel.guard(on_drop))
        Taps.__init__(self, panel)
