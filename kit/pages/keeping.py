"""On a published site a table lives in the browser's storage. Where that may be cleared, this asks for a copy."""

from kit.core import counted
from kit.core.html import h
from kit.table import Table
from kit.table.shelf import SUFFIX
from kit.ui import Board, Component, Row, show
from kit.ui.controls import set_class
from kit.ui.download import Download

DUE_AFTER = 25
"""Moves. Until then the line waits under the game, unless the table was opened with moves that are in no copy."""


class KeepACopy(Row):
    def __init__(self, owner: Component, table: Table) -> None:
        assert table.path
        self._table, self._words = table, Board()
        self._owed_at_first = self._uncopied() > 0
        self.download = Download(owner, "Keep a copy", table.path.stem + SUFFIX, self._copy)
        super().__init__(self._words, self.download, cls="pk-keeping")

    def _uncopied(self) -> int:
        return len(self._table.log) - int(self._table.remembered("copied") or 0)

    def _copy(self) -> bytes:
        self._owed_at_first = False
        self._table.remember("copied", str(len(self._table.log)))
        self.update()
        return self._table.as_bytes()

    def update(self) -> None:
        if show(self, (moves := self._uncopied()) > 0):
            said = f"This browser may clear the table, and no copy has its last {counted(moves, 'move')}."
            self._words.draw(h("p", said))
            set_class(self, "pk-due", self._owed_at_first or moves >= DUE_AFTER)
