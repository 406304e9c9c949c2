"""Where this code is running: in a notebook, on a served page or on a published one."""

import os
from urllib.parse import urlsplit


def is_served() -> bool:
    """Whether this kernel is a page of `playkit serve`."""
    return "PLAYKIT_SERVED" in os.environ


def is_a_guests() -> bool:
    """Whether it is a page of `playkit serve` that anyone but the host opened."""
    return bool(os.environ.get("PLAYKIT_GUEST"))


def served_path() -> str:
    """What every address of `playkit serve` starts with: blank, or a proxy's sub-path such as "/kit"."""
    return urlsplit(os.environ.get("PLAYKIT_SERVED", "")).path


def is_published() -> bool:
    """Whether this is a page of a static site, running in the browser."""
    return "PLAYKIT_PUBLISHED" in os.environ
