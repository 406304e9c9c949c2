"""Long work on a page: done in slices on the event loop, so that the page stays alive and Stop is heard."""

import asyncio
import time
from collections.abc import Callable, Iterator
from typing import Any

from kit.core import BadInput
from kit.core.pieces import progress_bar
from kit.table.faults import located
from kit.table.followers import LOCK
from kit.ui.board import Board
from kit.ui.boxes import Column, Row, show
from kit.ui.controls import Button
from kit.ui.environment import is_a_guests

FIRST_SLICE, SLICE, REST = 0.25, 0.1, 0.01
"""Seconds. Work that ends within the first slice never shows a bar."""


class Job(Row):
    """A progress bar and its Stop button, shown while work runs. `failed` is given a refusal's sentence."""

    def __init__(self, owner: Any, failed: Callable[[str], object], *, stoppable: bool = True) -> None:
        self._owner, self._failed = owner, failed
        self._work: Iterator[float] | None = None
        self._bar = Board()
        self.stop = Button("Stop", owner.guard(self._end))
        super().__init__(self._bar, self.stop, cls="pk-job")
        show(self.stop, stoppable)
        show(self, False)

    @property
    def running(self) -> bool:
        return self._work is not None

    def asked_for(self) -> Any:
        """What its owner's `draw` yields. The bar comes and goes inside, with no redraw."""
        return self._owner.keep("job", lambda: Column(self))

    def start(self, work: Iterator[float], what: str, done: Callable[[], object]) -> None:
        """Replaces any work under way. `done` runs when it ends or is stopped."""
        self._work, self._what, self._done = work, what, done
        self._slice(work, FIRST_SLICE)

    def cancel(self) -> None:
        """Drops the work, and tells nobody."""
        self._work = None
        show(self, False)

    def _end(self) -> None:
        if self.running:
            self.cancel()
            self._done()

    def _slice(self, work: Iterator[float], seconds: float) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None  # There is no page to keep alive.
        with LOCK:
            if work is not self._work or self.comm is None:
                return
            until = time.monotonic() + seconds
            try:
                for done in work:
                    if loop and done < 1 and time.monotonic() >= until:
                        self._bar.draw(progress_bar(done, self._what))
                        show(self)
                        loop.call_later(REST, self._slice, work, SLICE)
                        return
                self._end()
            except BadInput as refusal:
                self.cancel()
                self._failed(str(refusal))
            except Exception as error:
                self.cancel()
                where = not is_a_guests() and located(error)
                self._failed(
                    f"There is a mistake in {where}." if where else "Something went wrong while working that out."
                )
                raise
