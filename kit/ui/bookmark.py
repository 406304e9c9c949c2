"""A reader's place in a page that has no table to keep it."""

from collections.abc import Callable
from typing import Any

import traitlets

from kit.ui.assets import STATIC, Scripted


class Bookmark(Scripted):
    """Set `kept`, and after a reload the tab hands it to `restore`, which checks it as it would any input.

    `on_ready` runs once it is known that the tab can keep anything. `in_view` scrolls to what was restored. A `lasting`
    one is a learner's work: the device keeps it, for this page, until they choose to start again.
    """

    source = STATIC / "bookmark.js"
    name = traitlets.Unicode().tag(sync=True)
    kept: Any = traitlets.Any().tag(sync=True)
    in_view = traitlets.Bool().tag(sync=True)
    lasting = traitlets.Bool().tag(sync=True)

    def __init__(
        self,
        name: str,
        restore: Callable[[Any], object],
        on_ready: Callable[[], object] | None = None,
        *,
        in_view: bool = True,
        lasting: bool = False,
    ) -> None:
        super().__init__(name=name, in_view=in_view, lasting=lasting, _dom_classes=["pk-hidden"])
        self._restore, self._on_ready = restore, on_ready
        self.on_msg(self._received)

    def _received(self, _widget: object, message: Any, _buffers: object) -> None:
        match message:
            case {"kept": str(kept) | int(kept)} if self.kept is None:
                self._restore(kept)
        if self._on_ready:
            self._on_ready()
