"""A roll: by the kit, or with real dice typed in."""

from collections.abc import Callable

from kit.core import BadInput, IllegalMove, Move, listed
from kit.ui.boxes import Column, Form, Row, is_shown, show
from kit.ui.controls import Text
from kit.ui.moves import MoveButton
from kit.ui.panel import Panel


class Roller(Column):
    """The buttons for a move that rolls: one has the kit roll, and the other takes the faces of real dice.

    >>> def build(self):
    ...     self.roller = Roller(self, "Roll", lambda: Throw())
    ...     return [self.roller]

    `panel` is the component that it belongs to, `label` is the button's text, and `make` is a function that returns the
    move. `beside` are other buttons for the same row. `tone` is as for a `Button`, `by_gm` makes the move as the GM,
    and `then` runs once the move is made.
    """

    def __init__(
        self,
        panel: Panel,
        label: str,
        make: Callable[[], Move],
        *beside: object,
        tone: str = "primary",
        by_gm: bool = False,
        then: Callable[[], object] | None = None,
    ) -> None:
        self._panel, self._make, self._by_gm, self._then = panel, make, by_gm, then
        self.roll = MoveButton(panel, label, make, tone, by_gm=by_gm, then=self._rolled)
        self.real = panel.button("Type real dice", self._switch)
        self.faces = Text("Real dice", hint="2 4 5")
        self.faces.add_class("pk-keypad")
        self.use = panel.button("Use these dice", self._use, "primary")
        self.use.add_class("pk-move")
        self._typing = Form(self.faces, self.use)
        show(self._typing, False)
        self.faces.observe(lambda change: self._open() if change.new else None, "value")
        super().__init__(Row(self.roll, *beside, self.real), self._typing)

    def offer(self, label: str = "", when: object = True) -> None:
        """Call in `draw`, as with a `MoveButton`."""
        if show(self, when):
            self.roll.offer(label)
            if is_shown(self._typing):
                self._describe()

    def _switch(self) -> None:
        self._close() if is_shown(self._typing) else self._open()

    def _open(self) -> None:
        if not is_shown(self._typing):
            show(self._typing)
            self._describe()

    def _close(self) -> None:
        self.faces.reset()
        show(self._typing, False)

    def _rolled(self) -> None:
        """A box left open would take the next dice for this move again, whatever they were rolled for."""
        self._close()
        if self._then:
            self._then()

    def _describe(self) -> None:
        try:
            rolls = self._panel.mover(self._by_gm).needs(self._make())
        except BadInput:
            rolls = []
        wanted = [
            f"{len(roll.shown) if len(roll.shown) > 1 else ''}d{roll.sides}"
            + (f" for {roll.label}" if roll.label else "")
            for roll in rolls
        ]
        self.faces.description = f"Real dice: {listed(wanted, 'then')}" if wanted else "Real dice"

    def _use(self) -> None:
        if not self.faces.value.strip():
            raise IllegalMove("Type the faces that your dice show, such as 2 4 5.")
        self.roll.wiring.press(self.roll.description, self.faces.value)
