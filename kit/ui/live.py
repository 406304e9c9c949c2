"""Notices moves that other pages and processes make on a table's file."""

import asyncio
import weakref
from contextlib import suppress

from kit.table import SaveError, Table
from kit.ui.component import LOCK

POLL_SECONDS = 0.05

_watched: weakref.WeakSet[Table] = weakref.WeakSet()


def keep_up(table: Table) -> None:
    """Polls the table for as long as it has followers. Without an event loop there is no page to keep up."""
    if table.path is None or table in _watched:
        return
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        return

    # On the event loop, not a thread, which would run in the middle of a handler.
    def poll() -> None:
        if not table.followed:
            _watched.discard(table)
            return
        loop.call_later(POLL_SECONDS, poll)
        with LOCK, suppress(SaveError):  # The next move reports it, where the player is looking.
            table.poll()

    _watched.add(table)
    loop.call_later(POLL_SECONDS, poll)
