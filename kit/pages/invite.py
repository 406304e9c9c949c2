"""The host's codes: one to join, one for a TV, and one for the GM's own phone."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

import segno

from kit.core import HOST, listed
from kit.core.html import Html, h, join
from kit.pages.join import guests
from kit.pages.visit import link, on_lan
from kit.table import Table
from kit.table.shelf import Shelf
from kit.ui import Card
from kit.ui.component import confirm

_CODES = {
    "join": ("Players", "Scan this, then tap your name."),
    "audience": ("TV", "Open this on a TV or projector. It shows no secrets and makes no moves."),
    "seat": ("GM's phone", "This gives the GM's powers: keep it to yourself."),
}
OWN_STAGE = "Open a stage in this browser, with the join code"
LOSS = "The present link and its code will stop working for good."


@lru_cache(maxsize=8)  # A page that shows a code redraws at every move.
def qr_code(address: str) -> Html:
    picture = segno.make(address, micro=False).svg_data_uri(light="#fff", border=3, omitsize=True)
    return h("img.pk-qr", src=picture, alt="A QR code of the link beside it")


def join_code(table: Table) -> Html:
    """For the stage in the host's own browser."""
    return join(qr_code(link(Shelf.token(table, table.links.secret("join")))), h("b", "Scan to join"), reach())


def reach() -> Html | None:
    note = h("p.pk-note", "This opens only on this computer. For phones, run ", h("code", "playkit serve --lan"), ".")
    return None if on_lan() else note


class Invite(Card):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._printed = ""
        self.refresh()
        self._follow(table, self.refresh)

    @property
    def _seat(self) -> str:
        return self._table.state.gm if self.whom.value == "seat" else ""

    def draw(self) -> Iterator[Any]:
        table = self._table
        codes = ((label, role) for role, (label, _) in _CODES.items() if role != "seat" or table.state.gm != HOST)
        self.whom = self.choice("A code for", codes)
        self.whom.forgotten_at_reload = True  # A reload on the projector must not bring back the GM's own code.
        secret = table.links.offer(self._seat) if self._seat else table.links.secret(self.whom.value)
        address = link(Shelf.token(table, secret))
        taken = table.links.taken
        joined = [seat.name for seat in guests(table) if seat.key in taken]
        missing = [seat.name for seat in guests(table) if seat.key not in taken]
        about = self.board(
            "about",
            h(
                "h3",
                "Scan this, then choose a nickname."
                if table.game.anyone_may_join and self.whom.value == "join"
                else _CODES[self.whom.value][1],
            ),
            h("a.pk-address", address, href=address, target="_blank", rel="noreferrer"),
            reach(),
            self.whom.value == "audience"
            and table.path
            and h(
                "a.pk-button", OWN_STAGE, href=f"?{urlencode({'table': table.path.stem, 'stage': 1})}", target="_blank"
            ),
            h("p", f"Joined: {listed(joined) or 'nobody yet'}.", role="status"),
            bool(missing) and h("p.pk-muted", f"Played from this screen until they join: {listed(missing)}."),
        )
        renew = self.button("Replace this link", lambda: confirm(self, lambda: LOSS, "Replace it", self._renew))
        yield self.board("heading", h("h2", "Invite"))
        yield self.split(self.board("code", qr_code(address)), self.column(self.whom, about, renew))
        if self.whom.value == "join" and address != self._printed:
            self._printed = address
            self._print(address)

    def _print(self, address: str) -> None:
        """Also in the terminal, which is where the kernel's own stdout goes."""
        if terminal := sys.__stdout__:
            with suppress(OSError, UnicodeError):
                print(f"\nTo join {self._table.title}: {address}", file=terminal)
                segno.make(address, micro=False).terminal(terminal, compact=True, border=2)
                terminal.flush()

    def _renew(self) -> None:
        self._table.links.withdraw(self.whom.value, self._seat)
        self.refresh()
        self.say("The old link no longer works.", "good")
