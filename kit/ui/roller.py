"""A roll: by the kit, or with real dice whose faces are tapped or typed."""

import re
from collections.abc import Callable
from typing import Any

from kit.core import BadInput, IllegalMove, Move, Roll, listed
from kit.core.html import Html, h
from kit.core.pieces import die
from kit.ui.board import Board
from kit.ui.boxes import Column, Form, Row, is_shown, show
from kit.ui.controls import Text, set_class
from kit.ui.moves import MoveButton

MOST_FACES = 30
"""A die with more sides than this is typed."""


def _keypad(rolls: list[Roll], given: int) -> Html:
    """The faces of the next die. Once all are in it stays, dimmed, so that nothing moves under a finger."""
    dice = [roll for roll in rolls for _ in roll.shown]
    sides = dice[min(given, len(dice) - 1)].sides if dice else 0
    keys = (
        h(
            "button.pk-key-face",
            die(face) if sides == 6 else face,
            type="button",
            data_pick=face,
            aria_label=f"Enter a {face}",
            disabled=given >= len(dice),
        )
        for face in range(1, sides + 1)
        if sides <= MOST_FACES
    )
    back = h("button.pk-key-face", "⌫", type="button", data_pick="back", aria_label="Take back the last face")
    return h("div.pk-faces-pad", keys, back, role="group", aria_label=f"The faces of a d{sides}", data_bring=True)


class Roller(Column):
    """The buttons for a move that rolls: one has the kit roll, and the other takes the faces of real dice.

    >>> Roller(RewardSequencer(dice=2), "Roll", lambda: tqb.Roll(2))
    Roller(...)

    `panel` is the component that it belongs to, `label` is the button's text, and `make` is a function that returns the
    move. `beside` are other buttons for the same row. `tone` is as for a `Button`, `by_gm` makes the move as the GM,
    and `then` runs once the move is made.
    """

    def __init__(
        self,
        panel: Any,
        label: str,
        make: Callable[[], Move],
        *beside: object,
        tone: str = "primary",
        by_gm: bool = False,
        then: Callable[[], object] | None = None,
    ) -> None:
        self._panel, self.then = panel, then
        self.roll = MoveButton(panel, label, make, tone, by_gm=by_gm, then=self.rolled)
        self.real = panel.button("Real dice", self._switch)
        self.faces = Text("Real dice", hint="2 4 5")
        self.faces.add_class("pk-keypad")
        self.use = panel.button("Use these dice", self._use, "primary")
        self.use.add_class("pk-move")
        self.pad: Board | None = None
        self._typing = Column(Form(self.faces, self.use), cls="pk-tight")
        show(self._typing, False)
        self.faces.observe(lambda change: self._open() if change.new or is_shown(self._typing) else None, "value")
        self.buttons = Row(self.roll, *beside, self.real, cls="pk-buttons")
        super().__init__(self.buttons, self._typing, cls="pk-roller")

    @property
    def is_open(self) -> bool:
        """Whether real dice are being entered."""
        return is_shown(self._typing)

    def offer(self, label: str = "", when: object = True) -> None:
        """Call in `draw`, as with a `MoveButton`."""
        if show(self, when):
            self.describe(label or self.roll.description, self.roll.action.refusal())

    def describe(self, label: str, refusal: str | None) -> None:
        self.roll.describe(label, refusal)
        if self.is_open:
            self._describe()

    def _switch(self) -> None:
        self._close() if is_shown(self._typing) else self._open()

    def _open(self) -> None:
        if self.pad is None:
            self.pad = Board(on_pick=self._panel.guard(self._tapped))
            self._typing.children = (*self._typing.children, self.pad)
        show(self._typing)
        set_class(self, "pk-open", True)
        self._describe()

    def _close(self) -> None:
        self.faces.reset()
        show(self._typing, False)
        set_class(self, "pk-open", False)
        if self.pad:
            self.pad.draw()

    def rolled(self) -> None:
        """A box left open would take the next dice for this move again, whatever they were rolled for."""
        self._close()
        if self.then:
            self.then()

    def _given(self) -> list[str]:
        return re.findall(r"\d{1,6}", self.faces.value)

    def _tapped(self, face: str) -> None:
        if is_shown(self._typing):
            self.faces.enter(" ".join(self._given()[:-1] if face == "back" else [*self._given(), face]))

    def _describe(self) -> None:
        given = self._given()
        try:
            action = self.roll.action
            rolls = self._panel.mover(action.by_gm, action.seat).needs(action.make(), map(int, given))
        except BadInput:
            rolls = []
        wanted = [
            f"{len(roll.shown) if len(roll.shown) > 1 else ''}d{roll.sides}"
            + (f" for {roll.label}" if roll.label else "")
            for roll in rolls
        ]
        self.faces.description = f"Real dice: {listed(wanted, 'then')}" if wanted else "Real dice"
        if self.pad:
            self.pad.draw(bool(rolls) and _keypad(rolls, len(given)))

    def _use(self) -> None:
        if not self.faces.value.strip():
            raise IllegalMove("Tap or type the faces that your dice show, such as 2 4 5.")
        self.roll.action.press(self.roll.description, self.faces.value)
