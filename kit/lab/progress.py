"""Runs long work to its end from Python, with a progress bar and a way to stop."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from kit.core import BadInput
from kit.core.pieces import progress_bar

QUIET_SECONDS = 0.5
"""How long work runs before the bar appears, and between its updates."""

Progress = bool | Callable[[float], object]
"""Whether to show a bar; or a function of the part done, from 0 to 1, which returns False to stop."""


class _Bar:
    """In a notebook, an output that is updated in place; in a terminal, one line; elsewhere, nothing."""

    def __init__(self) -> None:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        self._in_notebook = hasattr(shell, "kernel")
        self._output: Any = None
        self._drawn = False
        self._due = time.monotonic() + QUIET_SECONDS

    def __call__(self, done: float) -> None:
        if time.monotonic() >= self._due:
            self._due, self._drawn = time.monotonic() + QUIET_SECONDS, True
            text = f"[{'#' * int(done * 30):<30}] Ctrl-C stops, and keeps what is done"
            self._draw(progress_bar(done, "Interrupt the kernel to stop and keep what is done"), text)

    def clear(self) -> None:
        if self._drawn:
            self._draw("", "")

    def _draw(self, html: str, text: str) -> None:
        if self._in_notebook:
            from IPython.display import DisplayHandle

            first, self._output = self._output is None, self._output or DisplayHandle()
            (self._output.display if first else self._output.update)({"text/html": html}, raw=True)
        elif sys.stderr and sys.stderr.isatty():
            print(f"\r{text:<72}\r", end="", file=sys.stderr, flush=True)


def finish(work: Iterator[float], progress: Progress) -> None:
    """Does the work, or as much as comes before an interrupt or a False from `progress`."""
    if not isinstance(progress, bool) and not callable(progress):
        raise BadInput("progress= must be True, False, or a function that is given the part done.")
    own = _Bar()
    tell = progress if callable(progress) else own if progress else None
    try:
        with suppress(KeyboardInterrupt):
            for done in work:
                answer = tell(done) if tell else None
                if answer is not None and not answer:
                    break
    finally:
        own.clear()
