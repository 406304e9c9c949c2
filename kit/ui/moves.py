"""What a button that plays a move does, and the widget for one."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kit.core import BadInput, Move
from kit.ui.boxes import Fold, is_shown, show
from kit.ui.component import confirm
from kit.ui.controls import Button, set_class
from kit.ui.drafts import Draft, reading


class MoveAction(NamedTuple):
    """What every button that plays a move does, as `MoveButton` describes it."""

    panel: Any
    make: Callable[[], Move]
    by_gm: bool = False
    seat: str | None = None
    then: Callable[[], object] | None = None
    warn: Callable[[], str | None] | None = None

    def refusal(self) -> str | None:
        try:
            with reading(to_play=True):
                refusal: str | None = self.panel.check(self.make(), by_gm=self.by_gm, seat=self.seat)
                return refusal
        except BadInput as error:
            return str(error)

    def press(self, label: str, dice: str | None = None) -> None:
        def play() -> None:
            if self.panel.play(self.make(), dice, by_gm=self.by_gm, seat=self.seat) and self.then:
                self.then()
                self.panel.refresh()

        def loss() -> str | None:
            warning: str | None = self.warn() if self.warn else self.panel.what_is_lost(self.make())
            return warning

        confirm(self.panel, lambda: None if self.refusal() else loss(), label, play)


def action_for(
    panel: Any,
    move: Move | Callable[..., Move],
    fields: Sequence[Any],
    then: Callable[[], object] | None = None,
    **options: Any,
) -> MoveAction:
    """The arguments are those of `Panel.move_button`."""

    def make() -> Move:
        # Read even where they are not needed, so that a mistyped number is refused.
        values = [control.value for field in fields for control in _own_controls(field)]
        return move if isinstance(move, Move) else move(*values) if isinstance(move, type) else move()

    def played() -> None:
        panel.clear(*filter(None, fields))
        if then:
            then()

    return MoveAction(panel, make, then=played if fields else then, **options)


def _own_controls(field: Any) -> list[Any]:
    if isinstance(field, Draft) and not isinstance(field, Fold):
        return [field]
    return [each for child in getattr(field, "children", ()) if is_shown(child) for each in _own_controls(child)]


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
        panel: Any,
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
            self.describe(label or self.description, self.action.refusal())

    def describe(self, label: str, refusal: str | None) -> None:
        with self.hold_sync():
            self.description, self.tooltip = label, refusal or ""
            set_class(self, "pk-refused", refusal)
