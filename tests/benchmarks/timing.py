"""What the benchmarks of odds and of simulation share."""

import gc
import os
import platform
import sys
import time
from importlib.metadata import version


def forget():
    """Empties every cache in the kit, so that the next question is worked out from nothing."""
    for name, module in list(sys.modules.items()):
        if name.startswith("kit.") and name != "kit.core.rulings":  # That one holds the games' fields, not odds.
            for each in list(vars(module).values()):
                if hasattr(each, "cache_clear") and getattr(each, "__module__", "") == name:
                    each.cache_clear()


def timed(work, repeats=1, before=None):
    """The least processor time of several runs, in seconds, and what `work` gave."""
    best = float("inf")
    for _ in range(repeats):
        if before:
            before()
        gc.disable()
        start = time.process_time()
        found = work()
        best = min(best, time.process_time() - start)
        gc.enable()
    return max(best, 1e-7), found


def seconds(taken):
    return f"{taken:.1f} s" if taken >= 1 else f"{taken * 1e3:.1f} ms" if taken >= 1e-3 else f"{taken * 1e6:.0f} µs"


def verdict(target, met):
    return f"{target}: {'met' if met else 'MISSED'}"


def machine():
    print(
        f"Processor time on {platform.machine()} with {os.cpu_count()} cores; Python {platform.python_version()}, "
        f"numpy {version('numpy')}, icepool {version('icepool')}.\n"
    )
