"""The choice of character at the top of a form."""

from collections.abc import Iterable
from typing import Any

from kit.games.upkeep.rules.state import State
from kit.ui import Panel, Select, reset, show


class Whose(Select):
    """Follows the seat in play, except that half-filled `entries` stay with their character."""

    def __init__(self, panel: Panel, label: str, *entries: Any) -> None:
        super().__init__(label)
        self._panel, self._entries = panel, entries
        self._playing: str | None = None
        self.observe(lambda _: reset(*entries), "value")
        panel.inputs(self)

    def draw(self, view: State, keys: Iterable[str]) -> str:
        playing, options = self._panel.playing, [(view.name(key), key) for key in keys]
        turned, self._playing = self._playing != playing, playing
        editing = any(entry.entered for entry in self._entries)
        self.entered |= editing
        self.offer(options, playing if turned and not editing and playing in view.sheets else None)
        show(self, len(options) > 1)
        return str(self.value)
