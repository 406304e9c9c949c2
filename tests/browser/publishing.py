"""A published site behind `python -m http.server`, in a sub-folder."""

import subprocess
import sys
from contextlib import contextmanager

from tests.browser.driving import PATIENCE, until
from tests.browser.jupyter import answers, free_port

# Every other host is blocked, for workers too.
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@contextmanager
def file_host(folder):
    """Gives its origin. Its requests are logged in `folder / "requests.txt"`."""
    origin = f"http://127.0.0.1:{(port := free_port())}"
    with (folder / "requests.txt").open("w") as log:
        command = [sys.executable, "-m", "http.server", str(port), "-b", "127.0.0.1", "-d", folder]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log)
    try:
        until(lambda: answers(origin), "the file host")
        yield origin
    finally:
        process.terminate()
        process.wait(PATIENCE)


def alive(page, address=None):
    if address:
        page.goto(address)
    page.wait_for_selector("body[data-alive]", timeout=3 * PATIENCE * 1000)
    return page
