"""The host's code for the lessons and practice tables, and a pupil's way to them from a class."""

from kit.core.html import h
from kit.pages.invite import LOSS, qr_code, reach
from kit.pages.visit import link
from kit.table import Seat
from kit.table.shelf import Shelf
from kit.ui import Board, Column, Component, Split
from kit.ui.component import confirm


class LessonsLink(Split):
    def __init__(self, owner: Component, shelf: Shelf) -> None:
        self._owner, self._shelf = owner, shelf
        self.code, self.about = Board(), Board()
        self.renew = owner.button("Replace this link", lambda: confirm(owner, lambda: LOSS, "Replace it", self._renew))
        super().__init__(self.code, Column(self.about, self.renew))
        self._draw()

    def _draw(self) -> None:
        address = link(self._shelf.lessons_token)
        self.code.draw(qr_code(address))
        self.about.draw(
            h("h3", "Scan this for the lessons and practice tables. It opens nothing else."),
            h("a.pk-address", address, href=address, target="_blank", rel="noreferrer"),
            reach(),
        )

    def _renew(self) -> None:
        self._shelf.withdraw_lessons_token()
        self._draw()
        self._owner.say("The old link no longer works.", "good")


class LessonsFromClass(Component):
    """The server checks again when the link is followed."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat, self.board = seat, Board()
        self.fill(self.board)
        self.refresh()
        self._follow(seat.table, self.refresh)

    def refresh(self) -> None:
        table = self._seat.table
        address = f"{link(Shelf.token(table, self._seat.link_secret or ''))}&lessons=1"
        self.board.draw(
            h("h2", "Lessons"),
            h("p", h("a.pk-button.pk-primary", "Open the lessons", href=address, target="_blank"))
            if table.game.lessons_open(table.state)
            else h("p", "The lessons hold the answers, so they open again once the teacher has revealed this one."),
        )
