"""An address that opens a page at the same choice. It holds values only, after its #, which no server is sent."""

import base64
import weakref
import zlib
from collections.abc import Callable
from typing import Any

import msgspec
import traitlets

from kit.core import BadInput
from kit.table import ChangeRulings, Seat, SeatBots, Table
from kit.table.hosting import HOST_MOVES
from kit.ui.assets import STATIC, Scripted
from kit.ui.environment import is_published, is_served

MOST_BYTES = 200_000
WRONG = "That link does not fit this page, so it has opened as usual."

laid: "weakref.WeakKeyDictionary[Table, int]" = weakref.WeakKeyDictionary()
"""The practice tables that a page lays alike at every visit, each with the number of moves that set it up."""


class Linked(msgspec.Struct, omit_defaults=True):
    """What a link holds. `moves` are each a seat, a kind of move, its fields and its faces."""

    drafts: str = ""
    moves: list[tuple[str, str, dict[str, Any], list[int]]] = []
    playing: str | None = None
    value: Any = None


def has_an_address() -> bool:
    return is_served() or is_published()


class CopyLink(Scripted):
    """`read` gives what the link is to hold, and `use` is given that on the page that it opens."""

    source = STATIC / "copy_link.js"
    name = traitlets.Unicode().tag(sync=True)

    def __init__(self, owner: Any, read: Callable[[], Linked], use: Callable[[Linked], object]) -> None:
        super().__init__(
            name=f"{zlib.crc32(owner._kept_drafts.bookmark.name.encode()):x}", _dom_classes=["pk-copy-link"]
        )
        self._read, self._use = read, use
        self.on_msg(lambda _, told, __: owner.guard(self._received)(told))

    def packed(self) -> str:
        return base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(self._read()), 9)).decode().rstrip("=")

    def _received(self, told: object) -> None:
        if not isinstance(told, dict) or not isinstance(text := told.get("open"), str):
            self.send(self.packed())
            return
        try:
            data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(text[:MOST_BYTES] + "=="), MOST_BYTES)
            self._use(msgspec.json.decode(data, type=Linked))
        except (ValueError, LookupError, TypeError, zlib.error, msgspec.MsgspecError):
            raise BadInput(WRONG) from None


def of_panel(panel: Any) -> Linked:
    """Where play has held a secret, that is only the rulings and the `value`, which never is one."""
    table: Table = panel.table
    turns = [it for it in table.history() if it.entry.number > laid[table] and not isinstance(it.move, SeatBots)]
    states = (*(each.after for each in turns), table.state)
    is_open = all(table.game.view(state, None) == state for state in states)
    is_open &= not any(roll.cards for each in turns for roll in each.entry.dice)
    moves = [
        (it.entry.seat, it.entry.kind, it.entry.fields, [*it.entry.faces])
        for it in turns
        if is_open or isinstance(it.move, ChangeRulings)
    ]
    if is_open:
        return Linked(panel._kept_drafts.packed(), moves, panel.playing)
    return Linked(moves=moves, value=panel.value)


def into_panel(panel: Any, linked: Linked) -> None:
    table: Table = panel.table
    kinds: dict[str, Any] = {kind.__name__: kind for kind in (*HOST_MOVES, *table.game.move_types)}
    if len(table.log) == laid[table]:
        with table.together():
            for seat, kind, fields, faces in linked.moves:
                Seat(table, seat).play(msgspec.convert(fields, kinds[kind]), faces or None, seen=len(table.log))
    if linked.playing is not None:
        panel.playing = linked.playing
    if linked.value is not None:
        panel.value = linked.value
    panel._kept_drafts.restore(linked.drafts)
