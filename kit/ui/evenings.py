"""The choice of one evening or all."""

from typing import Any

from kit.table import Log
from kit.ui.surface import Surface


class Evenings:
    """Asks `owner` for the control, which is `shown` only once the GM has marked an evening."""

    def __init__(self, owner: Surface, log: Log) -> None:
        options = [("All", ""), *((each.title, str(at)) for at, each in enumerate(log.evenings(), 1))]
        choice = owner.select("Evening", options, cls="pk-inline")
        self.shown: Any = len(options) > 2 and choice
        self.number = int(choice.value) if choice.value else None
        self.word = f"evening {choice.value}" if choice.value else ""
        """For a file's name."""
