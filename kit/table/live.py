"""Notices moves that other pages and processes make on a table's file."""

import os
import sys
import threading
import time
import weakref
from pathlib import Path
from typing import TYPE_CHECKING

from kit.table.connection import SaveError
from kit.table.followers import LOCK

if TYPE_CHECKING:
    from kit.table.table import Table

POLL_SECONDS = 0.04
COARSEST_CLOCK = 2.5
"""Seconds within which two writes can share a file's timestamp. Past that, a look at the timestamp is enough."""

STAMPS_OPEN_FILES = os.name != "nt"

_watched: "weakref.WeakSet[Table]" = weakref.WeakSet()


def _written(path: Path) -> int:
    try:
        return max((found := path.stat()).st_mtime_ns, found.st_ctime_ns)
    except OSError:
        return -1


def _listen_without_a_loop(table: "Table") -> None:
    """A plain script has no event loop, so its callbacks hear of other processes' moves on a thread."""
    try:
        while table.followers.listening:
            time.sleep(POLL_SECONDS)
            table._store.poll()
            table.followers.tell_listeners()
    except SaveError:
        pass  # It has been closed, or has gone.
    finally:
        _watched.discard(table)


def keep_up(table: "Table") -> None:
    """Polls the table for as long as it has followers."""
    if table.path is None or table in _watched:
        return
    try:
        loop = sys.modules["asyncio"].get_running_loop()
    except (KeyError, RuntimeError):
        if table.followers.listening:
            _watched.add(table)
            threading.Thread(target=_listen_without_a_loop, args=(table,), daemon=True).start()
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
