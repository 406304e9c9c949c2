"""The columns that a reader declares, and how a header is recognised."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from kit.core import BadInput
from kit.core.words import quoted
from kit.files import cells
from kit.files.grid import RawRow
from kit.files.source import FileError

SEARCHED = 30
"""The header must be among this many rows at the top."""

_ALSO_A_NAME = {"hero"}


class Column(NamedTuple):
    """A column that a reader understands. The first one declared names each row, and is always required.

    >>> Column("die", ("attack",), cells.die, required=True)

    A heading matches `key` or an alias whatever its case, spaces, accents and punctuation; of two that match, the
    earlier alias wins. `read` is a parser from `kit.files.cells`. A `required` column must be there and be filled.
    In a file with no header, each column is taken for the first one marked `guess` that can read all of it.
    """

    key: str
    aliases: tuple[str, ...] = ()
    read: Callable[[str], Any] = cells.text
    required: bool = False
    guess: bool = False

    @property
    def title(self) -> str:
        """The heading to suggest."""
        return self.key.upper() if len(self.key) <= 2 else self.key.replace("_", " ").capitalize()

    def reads(self, cell: str) -> bool:
        try:
            self.read(cell)
        except BadInput:
            return False
        return True


class Headings:
    """Matches rows against the declared columns. `naming` are the keys of which a header needs one."""

    def __init__(self, columns: Sequence[Column], naming: Collection[str]) -> None:
        self.naming = naming
        self._known: dict[str, tuple[str, int]] = {}
        for column in columns:
            for rank, alias in enumerate((column.key, *column.aliases)):
                self._known.setdefault(cells.folded(alias), (column.key, rank))

    def _match(self, heading: str) -> tuple[str, int] | None:
        if len(heading) > 80:
            return None
        without_unit = re.sub(r"\s*[(\[（].*", "", heading)
        return self._known.get(cells.folded(heading)) or self._known.get(cells.folded(without_unit))

    def keys(self, row: RawRow) -> set[str]:
        return {match[0] for cell in row.filled if (match := self._match(cell))}

    def score(self, row: RawRow) -> float:
        """How many columns the row names, or 0 if it is no header: `Player, 20` is somebody called Player."""
        keys = self.keys(row)
        if keys.isdisjoint(self.naming):
            # A header that lacks the names must not outrank one that has them.
            return 0.5 if len(keys) > 1 else 0
        if len(keys) > 1:
            return len(keys)
        numbers = sum(map(cells.is_number, row.filled))
        return 0 if numbers and numbers == len(row.filled) - 1 and not self._over_numbers(row) else 1

    @staticmethod
    def _over_numbers(row: RawRow) -> bool:
        """`Student, 1, 2, 3` heads a register of weeks."""
        return row.filled[1:4] == ["1", "2", "3"]

    def find(self, rows: Sequence[RawRow]) -> int | None:
        """The place of the header among the rows: the one that names most columns, and then the widest."""
        ranks = [(self.score(row), len(row.filled)) for row in rows[:SEARCHED]]
        if not ranks or not max(ranks)[0]:
            return None
        at = ranks.index(max(ranks))
        if 0 < at == len(rows) - 1 and ranks[at][0] == 1 < ranks[at][1]:
            return None  # The last row of many heads nothing: it is a gradebook's "Student, Test".
        if len(rows) == 1 == ranks[at][0] < ranks[at][1] and _ALSO_A_NAME & set(map(cells.folded, rows[0].filled)):
            return None  # "Hero, Alex, Betty" is a list, but "Student, ID, Section" is a class with nobody in it.
        if ranks[at : at + 2] == [(1, 1)] * 2:
            # A title such as "Players" can sit above the heading "Name", and a pupil called Hero below it.
            return min(at, at + 1, key=lambda each: self._match(rows[each].filled[0]) or ())
        return at

    def places(self, header: RawRow) -> dict[str, int]:
        """Where each column is."""
        best: dict[str, tuple[int, int]] = {}
        for place, heading in enumerate(header.cells):
            if match := self._match(heading):
                key, rank = match
                if key in best and best[key][0] == rank:
                    raise FileError(f"Row {header.number} has two columns called {quoted(heading)}: remove one.")
                best[key] = min(best.get(key, (rank, place)), (rank, place))
        return {key: place for key, (_, place) in best.items()}
