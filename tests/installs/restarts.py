"""Restarts the server ten times with six pages open and every core busy. All six must come back each time."""

import os
import subprocess
import sys
import tempfile
import time

from playwright.sync_api import expect, sync_playwright

from kit.games import tqb
from kit.table import Note
from tests.browser.driving import PHONE, Devices, Server, launch

NAMES = ["Alex", "Betty", "Charles", "Dee", "Edward", "Frances"]
BUSY = "import time\nend = time.time() + 1800\nwhile time.time() < end: pass"


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        table, devices = server.table(tqb.Game(), NAMES), Devices(launch(playwright))
        pages = [devices(server.link(table, "seat", name), PHONE) for name in NAMES]
        load = [subprocess.Popen([sys.executable, "-c", BUSY]) for _ in range(2 * os.cpu_count())]
        try:
            for number in range(1, 11):
                server.process.kill() if number % 2 else server.stop()
                server.process.wait()
                server.start()
                began = time.monotonic()
                table.gm.play(Note(f"After restart {number}."))
                for page in pages:
                    expect(page.get_by_text(f"After restart {number}.")).to_be_visible(timeout=300_000)
                print(f"Restart {number}: all six came back in {time.monotonic() - began:.0f} s", flush=True)
        finally:
            for process in load:
                process.kill()


if __name__ == "__main__":
    main()
