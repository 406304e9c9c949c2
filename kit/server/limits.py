"""How many pages this computer can hold open."""

import sys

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
