"""A game's page under `playkit serve`, beside stock Voila with one slider and one FigureWidget."""

import re
import statistics
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.measuring import family, megabytes, p95, print_table
from tests.browser import jupyter
from tests.browser.driving import Devices, Server, launch

STOCK = """
import ipywidgets, plotly.graph_objects as go
slider = ipywidgets.IntSlider(1, 1, 6)
chart = go.FigureWidget([go.Bar(y=[1, 2, 3])])
slider.observe(lambda change: chart.update_traces(y=[1, 2, 3 + change.new]), "value")
ipywidgets.VBox([slider, chart])
"""
TABS = 3

# Steps the first slider, and times each step to the frame after the chart's bars have changed.
DRAG = """async () => {
  const handle = [...document.querySelectorAll(".noUi-handle")].find((it) => it.checkVisibility());
  const bars = () => [...document.querySelectorAll(".barlayer path")].map((it) => it.getAttribute("d")).join();
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  for (let step = 0; step < 64; step++) {
    const [before, start] = [bars(), performance.now()];
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: step % 2 ? "ArrowLeft" : "ArrowRight", bubbles: true }));
    while (bars() === before) await frame();
    await frame();
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 150));
  }
  return times.slice(4);
}"""


def load(devices, address, usable, chart):
    """Opens a page with an empty cache, then reloads it."""
    page = devices.blank()
    page.set_default_timeout(120_000)
    origin = "/".join(address.split("/")[:3])
    now = SimpleNamespace(http=0, socket=0, elsewhere=0)
    wire = page.context.new_cdp_session(page)
    wire.send("Network.enable")
    # Blocked, so that no run waits on the internet: this favours stock Voila.
    wire.send("Network.setBlockedURLs", {"urls": ["https://*"]})

    def add(name, amount):
        setattr(now, name, getattr(now, name) + amount)

    wire.on("Network.loadingFinished", lambda event: add("http", event["encodedDataLength"]))
    page.on("request", lambda it: add("elsewhere", bool(re.match("https?:", it.url)) and not it.url.startswith(origin)))
    page.on("websocket", lambda line: line.on("framereceived", lambda frame: add("socket", len(frame))))

    def arrive(go):
        now.http = now.socket = now.elsewhere = 0
        start = time.perf_counter()
        go()
        page.locator(usable).filter(visible=True).first.wait_for()
        seconds = time.perf_counter() - start
        if chart:
            page.wait_for_selector(".barlayer path")
        painted = time.perf_counter() - start
        page.wait_for_timeout(1000)
        return SimpleNamespace(seconds=seconds, painted=painted, **vars(now))

    first = arrive(lambda: page.goto(address, wait_until="commit"))
    return page, first, arrive(lambda: page.reload(wait_until="commit"))


def measure(devices, address, usable, processes):
    loads = [load(devices, address, usable, chart=True) for _ in range(TABS)]
    time.sleep(3)
    kernels = processes()
    memory = megabytes(kernels) / TABS
    for page, *_ in loads[1:]:
        page.close()
    page, first, again = loads[0]
    drag = p95(page.evaluate(DRAG))
    page.close()
    return SimpleNamespace(
        first=first,
        again=again,
        memory=memory,
        drag=drag,
        later=statistics.mean(each.seconds for _, each, _ in loads[1:]),
    )


def stock_kernels():
    """The newest are the open tabs': stock Voila also leaks one at each reload, which is not counted against it."""
    kernels = [each for each in family(psutil.Process()) if "ipykernel_launcher" in each.cmdline()]
    return sorted(kernels, key=lambda each: each.create_time())[-TABS:]


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, devices = Path(name), Devices(launch(playwright))
        jupyter.write_notebook(folder / "stock.ipynb", STOCK)
        with jupyter.voila(folder) as origin:
            stock = measure(devices, f"{origin}/voila/render/stock.ipynb", ".barlayer path", stock_kernels)
        with Server(folder) as server:
            # The fork server's share is counted with the kernels'.
            kit = measure(devices, server.host("upkeep"), ".pk-move.pk-primary", lambda: family(server.process)[1:])
            others = {}
            for game in "tqb", "quiver", "plotlights", "janken":
                page, *others[game] = load(devices, server.host(game), ".pk-status", chart=False)
                page.close()

    def row(label, read, unit, digits=1):
        ours, theirs = read(kit), read(stock)
        return label, f"{ours:,.{digits}f} {unit}", f"{theirs:,.{digits}f} {unit}", f"{theirs / ours:.1f}×"

    print_table(
        ["Upkeep's page", "Kit", "Stock Voila", "Ratio"],
        [
            row("Until usable: new server, empty cache", lambda it: it.first.seconds, "s"),
            row("Until the chart is drawn, on that load", lambda it: it.first.painted, "s"),
            row("Until usable: running server, empty cache", lambda it: it.later, "s"),
            row("First load, HTTP", lambda it: it.first.http / 1e6, "MB", 2),
            row("First load, websocket", lambda it: it.first.socket / 1e3, "KB", 0),
            row("Reload, both", lambda it: (it.again.http + it.again.socket) / 1e3, "KB", 0),
            row(f"Memory for each of {TABS} tabs (PSS)", lambda it: it.memory, "MB", 0),
            row("Slider to repainted chart, p95", lambda it: it.drag, "ms", 0),
            ("Requests to other hosts", kit.first.elsewhere, stock.first.elsewhere, ""),
        ],
    )
    print_table(
        ["Page with no chart in view", "HTTP", "Websocket", "Reload"],
        [
            (
                game,
                f"{first.http / 1e6:.2f} MB",
                f"{first.socket / 1e3:.0f} KB",
                f"{(again.http + again.socket) / 1e3:.0f} KB",
            )
            for game, (first, again) in others.items()
        ],
    )


if __name__ == "__main__":
    main()
