"""What a join link shows: tap your name, or give a nickname."""

import secrets
from collections.abc import Callable, Iterator
from typing import Any

from kit.core import IllegalMove, Player
from kit.core.html import h
from kit.table import Join, Seat, Table
from kit.table.links import Link
from kit.ui import Card
from kit.ui.board import chip


def guests(table: Table) -> list[Player]:
    """The seats that a join link offers. The GM's would give powers over everyone else's."""
    return [seat for seat in table.seats if not seat.gm and not seat.is_computer]


class JoinCard(Card):
    """Takes a seat, and hands the secret of its link to `on_seated`."""

    def __init__(self, table: Table, link: Link, on_seated: Callable[[str], object]) -> None:
        super().__init__()
        self._table, self._link, self._on_seated = table, link, on_seated
        self._seated = False
        self.refresh()
        self._follow(table, self.refresh)

    def draw(self) -> Iterator[Any]:
        if self._table.links.find(self._link.secret) is None:
            yield self.board("names", h("h2", "This link has been replaced"), h("p", "Ask the host for the new one."))
            return
        if self._table.game.anyone_may_join:
            yield self.board("names", h("h2", "Choose a nickname"))
            join = self.button("Join", lambda: self._take(""), "primary", cls="pk-move")
            yield self.form_row(self.text("Your nickname"), join)
            return
        taken = self._table.links.taken
        names = (
            h(
                "button.pk-button.pk-move",
                seat.name + (" (taken)" if seat.key in taken else ""),
                type="button",
                cls="pk-refused" if seat.key in taken else "pk-primary",
                data_pick=seat.key,
            )
            for seat in guests(self._table)
        )
        yield self.board(
            "names",
            h("h2", "Tap your name"),
            h("div.pk-names", names),
            h("p.pk-muted", "Not listed? Ask the GM to add you. The GM's own link is on the host's screen."),
            on_pick=self._take,
        )

    def _take(self, key: str) -> None:
        if self._seated:
            return
        table = self._table
        with table.together():
            if table.links.find(self._link.secret) is None:
                raise IllegalMove("This link has been replaced: ask the host for the new one.")
            if table.game.anyone_may_join:
                key = secrets.token_hex(8)
                table.gm.play(Join(Player(self.control("Your nickname").value, key=key)), seen=len(table.log))
            elif key not in (seat.key for seat in guests(table)):
                raise IllegalMove("That seat cannot be taken from here.")
            secret = table.links.claim(key)
            table.welcome_back(key)
        self._seated = True
        self._on_seated(secret)


class MoreSeats(Card):
    """Where a player has several characters: takes further seats for one phone, and gives them back."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat, self._table = seat, seat.table
        self.refresh()
        self._follow(self._table, self.refresh)

    def draw(self) -> Iterator[Any]:
        links = self._table.links
        taken, mine = links.taken, [self._seat.key, *links.others(self._seat.link_secret or "")]
        chips = (
            chip(seat.name, seat.key, seat.key in mine)
            for seat in guests(self._table)
            if seat.key in mine or seat.key not in taken
        )
        yield self.board(
            "names",
            h("h2", "Your characters"),
            h("p.pk-muted", "Tap each one that you play on this phone. Tap it again to give it back."),
            h("div.pk-chips", chips, role="group", aria_label="Your characters"),
            on_pick=self._switch,
        )

    def _switch(self, key: str) -> None:
        table, secret = self._table, self._seat.link_secret or ""
        with table.together():
            _ = self._seat.view  # Refuses a phone that has been released.
            if key == self._seat.key:
                raise IllegalMove("This phone joined as that character: ask the GM to release the seat.")
            if key in table.links.others(secret):
                table.links.withdraw("seat", key)
            elif key in (seat.key for seat in guests(table)):
                table.links.claim_also(secret, key)
                table.welcome_back(key)
