"""How many pages this computer can hold open, and how many one link may."""

import sys
import time

FILES_PER_PAGE = 20
"""A page's kernel and websocket hold 13 descriptors, and its browser a few more while it loads."""
FILES_KEPT = 64
HOST_SPARE = 4
"""Pages kept for the host beyond the cap, so that a full table cannot lock them out."""
WINDOWS_PAGES = 90
"""Windows' selector loop holds 512 sockets, and a page takes 5."""


def pages_that_fit(wanted: int) -> int:
    """Raises the limit on open files as far as `wanted` pages need, and says how many of them then fit."""
    if sys.platform == "win32":
        return min(wanted, WINDOWS_PAGES)
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = FILES_KEPT + FILES_PER_PAGE * (wanted + HOST_SPARE)
    asked = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if soft == resource.RLIM_INFINITY:
        return wanted
    while asked > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (asked, hard))
            soft = asked
        except (ValueError, OSError):
            asked = asked * 3 // 4  # macOS reports no hard limit, yet has one.
    return max(1, min(wanted, (soft - FILES_KEPT) // FILES_PER_PAGE - HOST_SPARE))


MOST_FOR_A_LINK = {"seat": 8, "audience": 24}
"""Pages open at once. A whole class may share a link to join, or the lessons link."""
BURSTS = {"seat": 30, "audience": 60, "join": 400, "lessons": 400}
"""New pages that a link may open at once. It earns that many again over a minute."""


def most_for_a_link(role: str, most: int, online: bool) -> int:
    """On the internet a link may leak, and so none can have more than three quarters of the places."""
    return min(MOST_FOR_A_LINK.get(role, most), max(1, most * 3 // 4) if online else most)


class Rates:
    """How fast each link opens new pages. Only valid links are counted, so this cannot be made to grow."""

    def __init__(self) -> None:
        self._left: dict[str, tuple[float, float]] = {}

    def allow(self, link: str, role: str) -> bool:
        if (burst := BURSTS.get(role)) is None:
            return True
        now = time.monotonic()
        left, then = self._left.get(link, (burst, now))
        left = min(burst, left + (now - then) * burst / 60)
        self._left[link] = left - (left >= 1), now
        return left >= 1
