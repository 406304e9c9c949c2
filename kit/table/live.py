"""Notices moves that other pages and processes make on a table's file."""

import os
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from kit.table.connection import SaveError
from kit.table.followers import LOCK

if TYPE_CHECKING:
    from kit.table.table import Table

POLL_SECONDS = 0.04
BRISK_SECONDS, BRISK_FOR, MOST_BRISK_PHONES = 0.01, 30.0, 10
"""For a while after a move, a small table is polled more often: the next is likely to come soon."""
COARSEST_CLOCK = 2.5
"""Seconds within which two writes can share a file's timestamp. Past that, a look at the timestamp is enough."""

CROWD, REST_FOR_A_PHONE, LONGEST_REST = 20, 0.02, 2.0
"""With more phones than this, a page rests between showing other players' moves. If each of a hundred pages drew each
of a hundred guesses, there would be no time left to make them."""

STAMPS_OPEN_FILES = os.name != "nt"

_watched: "weakref.WeakSet[Table]" = weakref.WeakSet()


def in_turn(work: Callable[[], object]) -> None:
    """Runs a timer's work on a table. A published page replaces this, to catch up with its other tabs first."""
    work()


def _written(path: Path) -> int:
    try:
        return max((found := path.stat()).st_mtime_ns, found.st_ctime_ns)
    except OSError:
        return -1


def _gm_has_moved(table: "Table", since: int) -> bool:
    """Someone joining is written as the GM's move, but is not. A file that cannot be read is news too."""
    try:
        gm = table._newest.position.state.gm if table._newest else None
        return any(seat == gm and kind != "Join" for seat, kind in table._store.kinds(since))
    except SaveError:
        return True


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

    path, stamp, stirred, asked = table.path, 0, 0.0, 0.0
    phones, drawn, resting_until, brisk_until = 0, 0, 0.0, 0.0

    # On the event loop, not a thread, which would run in the middle of a handler.
    def poll() -> None:
        nonlocal stamp, stirred, asked, phones, drawn, resting_until, brisk_until
        if not table.followers:
            _watched.discard(table)
            return
        brisk = loop.time() < brisk_until and phones <= MOST_BRISK_PHONES
        loop.call_later(BRISK_SECONDS if brisk else POLL_SECONDS * min(4, max(1, phones / CROWD)), poll)
        if (earlier := stamp) != (stamp := _written(path)):
            stirred = loop.time()
            brisk_until = stirred + BRISK_FOR if earlier else 0.0
        if loop.time() - stirred >= COARSEST_CLOCK and STAMPS_OPEN_FILES:
            return
        # Asking SQLite costs many times a look at the timestamp, so the brisk pace is only for the look.
        if brisk and earlier == stamp and loop.time() - asked < POLL_SECONDS * 2 and STAMPS_OPEN_FILES:
            return
        asked = loop.time()
        with LOCK, suppress(SaveError):
            if loop.time() < resting_until and not _gm_has_moved(table, drawn):
                stirred = loop.time()
                return
            before = table._version
            table.poll()
            if table._version != before:
                phones, drawn = len(table.links.taken), len(table.log)
                resting_until = loop.time() + min(LONGEST_REST, (phones - CROWD) * REST_FOR_A_PHONE)

    _watched.add(table)
    loop.call_later(POLL_SECONDS, poll)
