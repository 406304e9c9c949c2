"""What a join link shows: tap your name, or give a nickname."""

import secrets
from collections.abc import Callable

from kit.core import IllegalMove, Player
from kit.core.html import h
from kit.table import Join, Table
from kit.table.links import Link
from kit.table.live import keep_up
from kit.ui import Board, Component, Form, Text, show


def guests(table: Table) -> list[Player]:
    """The seats that a join link offers. The GM's would give powers over everyone else's."""
    return [seat for seat in table.seats if not seat.gm and not seat.is_computer]


class JoinCard(Component):
    """Takes a seat, and hands the secret of its link to `on_seated`."""

    def __init__(self, table: Table, link: Link, on_seated: Callable[[str], object]) -> None:
        super().__init__()
        self._table, self._link, self._on_seated = table, link, on_seated
        self._seated = False
        self.names = Board(on_pick=self.guard(self._take))
        self.nickname = Text("Your nickname")
        self.enter = self.button("Join", lambda: self._take(""), "primary")
        self.enter.add_class("pk-move")
        form = Form(self.nickname, self.enter)
        show(form, table.game.open_door)
        self.fill(self.names, form)
        self.refresh()
        table.followers.add(self.refresh)
        keep_up(table)

    def refresh(self) -> None:
        if self._table.links.find(self._link.secret) is None:
            self.names.draw(h("h2", "This link has been replaced"), h("p", "Ask the host for the new one."))
            return
        if self._table.game.open_door:
            self.names.draw(h("h2", "Choose a nickname"))
            return
        taken = self._table.links.taken
        names = (
            h(
                "button.pk-button.pk-move",
                seat.name + " (taken)" * (seat.key in taken),
                type="button",
                cls="pk-refused" if seat.key in taken else "pk-primary",
                data_pick=seat.key,
            )
            for seat in guests(self._table)
        )
        self.names.draw(
            h("h2", "Tap your name"),
            h("div.pk-names", names),
            h("p.pk-muted", "Not listed? Ask the GM to add you. The GM's own link is on the host's screen."),
        )

    def _take(self, key: str) -> None:
        if self._seated:
            return
        table = self._table
        with table.together():
            if table.links.find(self._link.secret) is None:
                raise IllegalMove("This link has been replaced: ask the host for the new one.")
            if table.game.open_door:
                key = secrets.token_hex(8)
                table.gm.play(Join(Player(self.nickname.value, key=key)))
            elif key not in (seat.key for seat in guests(table)):
                raise IllegalMove("That seat cannot be taken from here.")
            secret = table.links.claim(key)
        self._seated = True
        self._on_seated(secret)

    def close(self) -> None:
        if self.comm is not None:
            self._table.followers.remove(self.refresh)
        super().close()
