"""Ways to take something off a page: as a file made on demand, or as text to copy."""

import time
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any

import traitlets

from kit.files import File
from kit.files.writing import Stream, file_bytes
from kit.ui.assets import STATIC, Scripted
from kit.ui.component import Component
from kit.ui.job import SLICE

MOST_AT_ONCE = 500_000
# A phone renames a file whose type does not fit its name.
_TYPES = {
    ".csv": "text/csv",
    ".html": "text/html",
    ".json": "application/json",
    ".md": "text/markdown",
    ".txt": "text/plain",
}


class Download(Scripted):
    """A button that hands the browser what `make` returns, at the moment it is pressed: text, bytes, or a `Stream`.

    The file travels over the widget's own connection, so nothing is written to disk or given an address. `name` may be
    a function. A `BadInput` from either is shown as a notice of `owner`.
    """

    source = STATIC / "download.js"
    description = traitlets.Unicode().tag(sync=True)
    tone = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        owner: Component,
        label: str,
        name: str | Callable[[], str],
        make: Callable[[], str | bytes | Stream],
        tone: str = "",
    ) -> None:
        super().__init__(description=label, tone=tone)
        self._owner, self.file_name, self.make = owner, name, make
        self._sending: tuple[str | None, str, Iterator[tuple[float, bytes]]] = None, "", iter(())
        self.on_msg(self._received)

    def _pieces(self) -> tuple[str, Iterator[tuple[float, bytes]]]:
        name = self.file_name if isinstance(self.file_name, str) else self.file_name()
        return name, file_bytes(name, self.make())

    def file(self) -> File:
        """What a press would hand over now."""
        name, pieces = self._pieces()
        return File(b"".join(piece for _, piece in pieces), name)

    def _received(self, _widget: object, message: Any, _buffers: object) -> None:
        match message:
            case {"ask": str(ask)}:
                self._answered = False
                try:
                    self._owner.guard(self._hand_over)(ask)
                finally:
                    if not self._answered:
                        self.send({"ask": ask})  # Frees the button after a refusal.

    def _hand_over(self, ask: str) -> None:
        """The page asks for one slice at a time, so that it stays alive and the kernel never holds the whole file."""
        if self._sending[0] != ask:
            self._sending = ask, *self._pieces()
        _, name, pieces = self._sending
        data, until = bytearray(), time.monotonic() + SLICE
        for done, piece in pieces:
            data += piece
            if len(data) > MOST_AT_ONCE or time.monotonic() > until:
                self.send({"ask": ask, "done": done}, [bytes(data)])
                break
        else:
            kind = _TYPES.get(PurePath(name).suffix.lower(), "application/octet-stream")
            self.send({"ask": ask, "name": name, "type": kind}, [bytes(data)])
            self._owner.say(f"Look for {name} in your downloads.", "good")
        self._answered = True


class Copyable(Scripted):
    """Shows `text`, with a button that copies it."""

    source = STATIC / "copy.js"
    description = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)

    def __init__(self, label: str, text: str = "") -> None:
        super().__init__(description=label, text=text)
