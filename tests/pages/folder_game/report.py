"""The game's own part of the after-game report. Luck and the spotlight come by themselves."""

from collections.abc import Iterable, Mapping
from typing import Any

from kit import lab

from .rules import State


class Reader(lab.Reader):
    def holdings(self, game: Any, view: State) -> Mapping[str, int]:
        return view.scores

    def own_sections(self, view: State) -> Iterable[lab.Section | None]:
        yield self.over_time("Scores over time", "Points count once they are banked.", "Points")
