"""On a published site a table lives in the browser's storage. Where that may be cleared, this asks for a copy."""

from collections.abc import Iterator
from typing import Any

from kit.core import counted
from kit.core.html import h
from kit.table import Table
from kit.table.shelf import SUFFIX
from kit.ui.controls import set_class
from kit.ui.surface import Card

DUE_AFTER = 25
"""Moves. Until then the line waits under the game, unless the table was opened with moves that are in no copy."""


class KeepACopy(Card):
    frame = "pk-keeping"

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._owed_at_first = self._uncopied() > 0
        self.refresh()

    def _uncopied(self) -> int:
        return len(self._table.log) - int(self._table.remembered("copied") or 0)

    def _copy(self) -> bytes:
        self._owed_at_first = False
        self._table.remember("copied", str(len(self._table.log)))
        self.refresh()
        return self._table.as_bytes()

    def draw(self) -> Iterator[Any]:
        moves, path = self._uncopied(), self._table.path
        set_class(self, "pk-due", moves > 0 and (self._owed_at_first or moves >= DUE_AFTER))
        if moves > 0 and path:
            said = h("p", f"This browser may clear the table, and no copy has its last {counted(moves, 'move')}.")
            yield self.board("words", said), self.download("Keep a copy", path.stem + SUFFIX, self._copy)
