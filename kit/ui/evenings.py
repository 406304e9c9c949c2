"""The choice of one evening or all."""

from collections.abc import Callable

from kit.table import Log
from kit.ui.boxes import show
from kit.ui.controls import Select


class Evenings(Select):
    """Out of sight until the GM has marked an evening. `on_pick` runs when the user chooses."""

    def __init__(self, on_pick: Callable[[], object]) -> None:
        super().__init__("Evening")
        self._offering = False
        self.add_class("pk-inline")
        self.observe(lambda _: self._offering or on_pick(), "value")

    def update(self, log: Log) -> None:
        evenings = log.evenings()
        self._offering = True
        self.offer([("All", ""), *((each.title, str(at)) for at, each in enumerate(evenings, 1))])
        self._offering = False
        show(self, len(evenings) > 1)

    @property
    def number(self) -> int | None:
        return int(self.value) if self.value else None

    @property
    def word(self) -> str:
        """For a file's name."""
        return f"evening {self.value}" if self.value else ""
