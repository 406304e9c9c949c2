"""The host's code for the lessons and practice tables, and a pupil's way to them from a class."""

from collections.abc import Iterator
from typing import Any

from kit.core.html import h
from kit.pages.invite import LOSS, qr_code, reach
from kit.pages.visit import link
from kit.table import Seat
from kit.table.shelf import Shelf
from kit.ui import Card
from kit.ui.component import confirm


def lessons_link(page: Card, shelf: Shelf) -> Any:
    def renew() -> None:
        shelf.withdraw_lessons_token()
        page.refresh()
        page.say("The old link no longer works.", "good")

    address = link(shelf.lessons_token)
    about = page.board(
        "about",
        h("h3", "Scan this for the lessons and practice tables. It opens nothing else."),
        h("a.pk-address", address, href=address, target="_blank", rel="noreferrer"),
        reach(),
    )
    button = page.button("Replace this link", lambda: confirm(page, lambda: LOSS, "Replace it", renew))
    return page.split(page.board("code", qr_code(address)), page.column(about, button))


class LessonsFromClass(Card):
    """The server checks again when the link is followed."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat
        self.refresh()
        self._follow(seat.table, self.refresh)

    def draw(self) -> Iterator[Any]:
        table = self._seat.table
        address = f"{link(Shelf.token(table, self._seat.link_secret or ''))}&lessons=1"
        yield self.board(
            "lessons",
            h("h2", "Lessons"),
            h("p", h("a.pk-button.pk-primary", "Open the lessons", href=address, target="_blank"))
            if table.game.lessons_open(table.state)
            else h("p", "The lessons hold the answers, so they open again once the teacher has revealed this one."),
        )
