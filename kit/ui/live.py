"""Notices moves that other pages and processes make on a table's file."""

import asyncio
import os
import weakref
from pathlib import Path

from kit.table import Table
from kit.ui.component import LOCK

POLL_SECONDS = 0.04
COARSEST_CLOCK = 2.5
"""Seconds within which two writes can share a file's timestamp. Past that, a look at the timestamp is enough."""

STAMPS_OPEN_FILES = os.name != "nt"

_watched: weakref.WeakSet[Table] = weakref.WeakSet()


def _written(path: Path) -> int:
    try:
        return max((found := path.stat()).st_mtime_ns, found.st_ctime_ns)
    except OSError:
        return -1


def keep_up(table: Table) -> None:
    """Polls the table for as long as it has followers. Without an event loop there is no page to keep up."""
    if table.path is None or table in _watched:
        return
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        return

    path, stamp, stirred = table.path, 0, 0.0

    # On the event loop, not a thread, which would run in the middle of a handler.
    def poll() -> None:
        nonlocal stamp, stirred
        if not table.followers:
            _watched.discard(table)
            return
        loop.call_later(POLL_SECONDS, poll)
        if stamp != (stamp := _written(path)):
            stirred = loop.time()
        if loop.time() - stirred < COARSEST_CLOCK or not STAMPS_OPEN_FILES:
            with LOCK:
                table.poll()

    _watched.add(table)
    loop.call_later(POLL_SECONDS, poll)
