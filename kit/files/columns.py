"""How a header is recognised."""

import re
from collections.abc import Collection, Sequence

from kit.files import cells
from kit.files.grid import Column, Line

SEARCHED = 30
"""The header must be among this many rows at the top."""


class Headings:
    """Matches rows against the declared columns. `naming` are the keys of the columns that can name a row."""

    def __init__(self, columns: Sequence[Column], naming: Collection[str] = ()) -> None:
        self.columns, self.naming = columns, {columns[0].key, *naming}
        self._known: dict[str, tuple[Column, int]] = {}
        for column in columns:
            for rank, alias in enumerate((column.key, *column.aliases)):
                self._known.setdefault(cells.folded(alias), (column, rank))

    def match(self, heading: str) -> tuple[Column, int] | None:
        """The column that a heading names, and how good a name it is: 0 is the best."""
        if len(heading) > 80:
            return None
        without_unit = re.sub(r"\s*[(\[（].*", "", heading)
        return self._known.get(cells.folded(heading)) or self._known.get(cells.folded(without_unit))

    def keys(self, row: Sequence[str]) -> set[str]:
        return {match[0].key for cell in row if (match := self.match(cell))}

    def score(self, line: Line) -> float:
        """How many columns a line names, or 0 if it is no header: `Player, 20` is somebody called Player."""
        matches = [(cell, match[0]) for cell in line.filled if (match := self.match(cell))]
        keys = {column.key for _, column in matches}
        if keys.isdisjoint(self.naming):
            # Such a header must not outrank one that has the names, and `Otto, GM` is none.
            return 0.5 if len(keys) > 1 or (line.cells[1:] and any(not it.reads(cell) for cell, it in matches)) else 0
        numbers = [cell for cell in line.filled if cells.is_number(cell) and cell[0] not in "dD"]
        # `Student, 1, 2, 3` heads a register of weeks.
        return (
            0 if len(keys) == 1 and 0 < len(numbers) == len(line.filled) - 1 and numbers[:3] != [*"123"] else len(keys)
        )

    def find(self, lines: Sequence[Line]) -> Line | None:
        """The header: the line near the top that names most columns, and then the widest."""
        ranks = [(self.score(line), len(line.filled)) for line in lines[:SEARCHED]]
        if not ranks or not max(ranks)[0]:
            # Over a column of names, a corner that is left blank.
            return lines[0] if lines[1:] and not lines[0].at(0) and all(line.at(0) for line in lines[1:]) else None
        at = ranks.index(max(ranks))
        if at and at == len(lines) - 1 and ranks[at][0] <= 1 < ranks[at][1]:
            return None  # The last row of many heads nothing: it is a gradebook's "Student, Test".
        if ranks[at : at + 2] == [(1, 1)] * 2:
            # A title such as "Players" can sit above the heading "Name", and a pupil called Hero below it.
            return min(lines[at : at + 2], key=lambda line: (self.match(line.filled[0]) or (0, 0))[1])
        return lines[at]
