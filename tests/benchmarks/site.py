"""A published page, beside stock Pyodide starting with nothing loaded."""

import gzip
import re
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from kit.publish import fetching, publish
from tests.benchmarks.measuring import print_table
from tests.browser.driving import PHONE, Devices, launch, see, tap
from tests.browser.publishing import alive, file_host

RUNS = 5
STOCK = """<body><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.body.dataset.alive = document.body.textContent = "yes";
</script>"""


def seconds_to_life(page, address):
    start = time.perf_counter()
    alive(page, address)
    return time.perf_counter() - start


def fetched(folder, since):
    """The files that the host has sent whole, with their gzipped sizes."""
    log = (folder / "requests.txt").read_text()[since:]
    names = set(re.findall(r'GET /(site/\S+) HTTP/1.1" 200', log))
    return {name: len(gzip.compress((folder / name).read_bytes(), 6)) for name in names}


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        publish((folder := Path(scratch)) / "site")
        shutil.copytree(fetching.npm_package("pyodide"), folder / "stock")
        (folder / "stock" / "index.html").write_text(STOCK)
        browser, runs = launch(playwright), []
        with file_host(folder) as origin:
            for _ in range(RUNS):
                devices = Devices(browser)
                stock = seconds_to_life(devices.blank(PHONE), f"{origin}/stock/")
                devices.close()
                page, start = devices.blank(PHONE), len((folder / "requests.txt").read_text())
                first = seconds_to_life(page, f"{origin}/site/quiver.html")
                tap(page, re.compile(r"^Roll \d di"))
                see(page, "for an Action")
                page.wait_for_selector("body[data-offline]")
                weight, start = fetched(folder, start), len((folder / "requests.txt").read_text())
                second = seconds_to_life(page, f"{origin}/site/janken.html")
                again = sum(fetched(folder, start).values())
                devices.close()
                lesson = seconds_to_life(devices.blank(PHONE), f"{origin}/site/lesson-tqb.html")
                devices.close()
                runs.append((stock, first, lesson, second))
    stock, *ours = map(statistics.median, zip(*runs, strict=True))
    names = ("Quiver, empty cache", "A lesson, empty cache", "A second page")
    rows = [
        (name, f"{each:.1f} s", f"{stock:.1f} s", f"{stock / each:.2f}×")
        for name, each in zip(names, ours, strict=True)
    ]
    print_table(("Until alive", "Kit", "Stock Pyodide, nothing loaded", "Ratio"), rows)
    heavy = [name for name in weight if re.search("numpy|plotly", name)]
    print(
        f"Up to the first roll: {sum(weight.values()) / 1e6:.2f} MB gzipped. Of numpy and plotly: {heavy or 'nothing'}."
    )
    print(f"The second page fetched {again:,} bytes.")


if __name__ == "__main__":
    main()
