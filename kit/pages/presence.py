"""Which phones have dropped off. Under `playkit serve`, a seat's page touches a file for as long as its line is up."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from kit.table import Table

FOLDER = "PLAYKIT_PRESENCE"
"""The variable that names the folder. Writing in the table's own file would wake every page each time."""
BEAT_SECONDS = 2.0
AWAY_SECONDS = 7.0
"""Long enough for a reload."""


def _mark(table: Table, seat: str) -> Path:
    return Path(os.environ[FOLDER], sha256(f"{table.path} {seat}".encode()).hexdigest()[:20])


def is_kept(table: Table) -> bool:
    return FOLDER in os.environ and table.path is not None


def report(table: Table, seats: Iterable[str]) -> None:
    for seat in seats:
        with suppress(OSError):
            _mark(table, seat).touch()


def dropped_off(table: Table) -> list[str]:
    """The keys of the seats that a phone has taken, and that no page now has open."""

    def is_here(seat: str) -> bool:
        with suppress(OSError):
            return time.time() - _mark(table, seat).stat().st_mtime < AWAY_SECONDS
        return False

    taken = table.links.taken - table.bots.keys() if is_kept(table) else ()
    return [key for key in table.state.keys if key in taken and not is_here(key)]


def every_beat(work: Callable[[], bool]) -> None:
    """Calls `work` now, and on the kernel's loop until it returns False."""
    if work():
        with suppress(KeyError, RuntimeError):
            sys.modules["asyncio"].get_running_loop().call_later(BEAT_SECONDS, every_beat, work)
