"""Buttons that play moves: a widget that is always there, or one drawn on a board."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from kit.core import BadInput, Move
from kit.core.html import Html, h
from kit.table import StaleMove
from kit.ui.board import Board
from kit.ui.boxes import show
from kit.ui.component import confirm
from kit.ui.controls import Button, set_class
from kit.ui.drafts import reading

if TYPE_CHECKING:
    from kit.ui.panel import Panel


class MoveAction(NamedTuple):
    """What every button that plays a move does, as `MoveButton` describes it."""

    panel: "Panel"
    make: Callable[[], Move]
    by_gm: bool = False
    seat: str | None = None
    then: Callable[[], object] | None = None
    warn: Callable[[], str | None] | None = None

    def refusal(self) -> str | None:
        try:
            with reading(to_play=True):
                return self.panel.check(self.make(), by_gm=self.by_gm, seat=self.seat)
        except BadInput as error:
            return str(error)

    def press(self, label: str, dice: str | None = None) -> None:
        def play() -> None:
            if self.panel.play(self.make(), dice, by_gm=self.by_gm, seat=self.seat) and self.then:
                self.then()
                self.panel.refresh()

        confirm(self.panel, lambda: self.warn() if self.warn and not self.refusal() else None, label, play)


class MoveButton(Button):
    """Plays the move that `make` returns: as the seat in play, or with `by_gm` as the GM.

    >>> MoveButton(RewardSequencer(table), "Announce", tqb.Announce).click()
    >>> table.log[-1].kind
    'Announce'

    `tone` is as for a `Button`. `then` runs once the move is played. `warn` gives a sentence that names what the move
    would destroy, which the player must agree to first.
    """

    def __init__(
        self,
        panel: "Panel",
        label: str,
        make: Callable[[], Move],
        tone: str = "",
        *,
        by_gm: bool = False,
        then: Callable[[], object] | None = None,
        warn: Callable[[], str | None] | None = None,
    ) -> None:
        self.action = MoveAction(panel, make, by_gm, None, then, warn)
        super().__init__(label, panel.guard(lambda: self.action.press(self.description)), tone)
        self.add_class("pk-move")

    def offer(self, label: str = "", when: object = True, **options: Any) -> None:
        """Call in `draw`. A move that the rules would refuse is dimmed, and says why when tapped.

        `seat=` or `by_gm=` changes who makes it.
        """
        self.action = self.action._replace(**options)
        if show(self, when):
            refusal = self.action.refusal()
            with self.hold_sync():
                self.description, self.tooltip = label or self.description, refusal or ""
                set_class(self, "pk-refused", refusal)


class Actions(Board):
    """A board whose buttons come and go with the game. Call `begin`, then `draw` with what `move` and `plain` give.

    >>> actions = Actions(RewardSequencer(table))
    >>> actions.begin()
    >>> actions.draw(actions.move("Announce", tqb.Announce()))
    >>> list(actions.labels)
    ['Announce']

    `panel` is the component that it is in, and `on_drop` is as for a `Board`.
    """

    def __init__(self, panel: "Panel", on_drop: Callable[[str, str], object] | None = None) -> None:
        super().__init__(on_pick=panel.guard(self._pressed), on_drop=on_drop and panel.guard(on_drop))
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

    def plain(self, label: str, handler: Callable[[], object], tone: str = "") -> Html:
        pick = self.tap(label, handler)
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

    def _pressed(self, pick: str) -> None:
        if pick not in self._handlers:
            raise StaleMove("The table moved on before that arrived, so nothing was played.")
        self._handlers[pick]()
