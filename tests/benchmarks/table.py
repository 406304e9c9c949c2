"""A shared table: how soon a move shows on other pages, what an idle page costs, and a long log against a new one."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from kit import Table
from kit.games import tqb
from kit.widgets import RewardSequencer
from tests.benchmarks.measuring import cpu_percent, family, p95, print_table
from tests.browser.driving import PHONE, Devices, Server, button, launch, settle, until
from tests.conformance.suite import some_legal_move

NAMES = ["Alex", "Betty", "Charles", "Danielle", "Edward", "Frances"]
# The first round is not timed: in it each page loads plotly, once, as its seat comes to roll.
ROUND, LONG = 48, 20_000

# Notes when each button is pressed, and the frame in which each move's number is first drawn in the log.
WATCH = """() => {
  window.shown = {};
  addEventListener("click", () => (window.pressed = Date.now()), true);
  const log = document.querySelector(".pk-log");
  new MutationObserver(() => {
    const number = log.querySelector(".pk-count").textContent;
    requestAnimationFrame(() => (shown[number] ??= Date.now()));
  }).observe(log, { subtree: true, childList: true, characterData: true });
}"""
BUTTONS = {"announce": "Announce", "circuit": "Pass", "roll": "Roll 1 die", "share": "Share the dice"}


def six_phones(folder):
    with Server(folder) as server, sync_playwright() as playwright:
        devices, table = Devices(launch(playwright)), server.table(tqb.Game(), NAMES)
        pages = {name: devices(server.link(table, "seat", name), PHONE) for name in NAMES}
        for page in pages.values():
            page.evaluate(WATCH)
        time.sleep(2)
        idle = cpu_percent(family(server.process), 20) / len(pages)
        delays = []
        for number in range(1, 2 * ROUND + 1):
            mover = pages[table.waiting[0]]
            settle(mover)
            # The page presses its own button and is asked nothing meanwhile: the driver would take the same two cores.
            button(mover, BUTTONS[table.state.phase]).evaluate("(it) => setTimeout(() => it.click(), 150)")
            time.sleep(0.7)
            until(lambda number=number: len(table.log) == number, f"move {number}")
            if number <= ROUND:
                continue
            pressed = mover.evaluate("pressed")
            others = (page for page in pages.values() if page is not mover)
            delays += [page.wait_for_function(f"shown[{number}]").json_value() - pressed for page in others]
    print_table(
        ["Six phones on one table", "Measured"],
        [
            ("Tap to paint on another page, median", f"{statistics.median(delays):.0f} ms"),
            ("Tap to paint on another page, p95", f"{p95(delays):.0f} ms"),
            ("An idle page's kernel and share of the server", f"{idle:.2f}% of a core"),
        ],
    )


def timed(act, times=60):
    samples = []
    for _ in range(times):
        start = time.perf_counter()
        act()
        samples.append(time.perf_counter() - start)
    return statistics.median(samples) * 1000


def long_and_new(folder):
    rng, rows = random.Random(1), []

    def move(table):
        seat, chosen = some_legal_move(table, rng)
        seat.play(chosen)

    for moves in 20, LONG:
        table = Table(tqb.Game(), NAMES, path=folder / f"{moves}.table", seed=1)
        with table.together():
            for _ in range(moves):
                move(table)
        rows.append(
            [
                timed(lambda table=table: Table.open(table.path).close()),
                timed(lambda table=table: RewardSequencer(table).close()),
                timed(lambda table=table: move(table)),
            ]
        )
    labels = "Open the file", "Build its widget", "Play and save a move"
    print_table(
        ["Median", "New table", f"{LONG:,} moves", "Ratio"],
        [
            (label, f"{new:.2f} ms", f"{long:.2f} ms", f"{long / new:.2f}")
            for label, new, long in zip(labels, *rows, strict=True)
        ],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        six_phones(Path(name))
        long_and_new(Path(name))
