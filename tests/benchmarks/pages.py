"""A game's page under `playkit serve`, beside stock Voila with one slider and one FigureWidget."""

import re
import statistics
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.measuring import family, megabytes, p95, print_table
from tests.browser import jupyter
from tests.browser.driving import Devices, Server, launch
from tests.browser.relay import Relay

STOCK = """
import ipywidgets, plotly.graph_objects as go
slider = ipywidgets.IntSlider(1, 1, 6)
chart = go.FigureWidget([go.Bar(y=[1, 2, 3])])
slider.observe(lambda change: chart.update_traces(y=[1, 2, 3 + change.new]), "value")
ipywidgets.VBox([slider, chart])
"""
TABS = 3

# Steps the first slider three up and three down, at every point within a frame. Each step is timed until the changed
# bars have been painted.
DRAG = """async () => {
  const handle = [...document.querySelectorAll(".noUi-handle")].find((it) => it.checkVisibility());
  const bars = () => [...document.querySelectorAll(".barlayer path")].map((it) => it.getAttribute("d")).join();
  const frame = () => new Promise(requestAnimationFrame);
  const painted = () => new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(0);
  });
  const times = [];
  for (let step = 0; step < 66; step++) {
    const [before, start] = [bars(), performance.now()];
    const key = step % 6 < 3 ? "ArrowRight" : "ArrowLeft";
    handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    do await frame(); while (bars() === before);
    await painted();
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 150 + (step % 17)));
  }
  return times.slice(6);
}"""


# When the page's own clock first shows its controls and its chart, and every pause of over 50 ms.
WATCH = """(usable) => {
  const at = (window.arrived = { pauses: [] });
  new PerformanceObserver((all) => at.pauses.push(...all.getEntries())).observe({ type: "longtask" });
  (function look() {
    const shows = (it) => it.checkVisibility({ visibilityProperty: true });
    if ([...document.querySelectorAll(usable)].some(shows)) at.controls ??= performance.now();
    if (document.querySelector(".barlayer path")) at.chart ??= performance.now();
    if (!at.chart) requestAnimationFrame(look);
  })();
}"""
LONGEST_PAUSE = (
    "Math.max(0, ...arrived.pauses.filter((it) => it.startTime > arrived.controls).map((it) => it.duration))"
)


def load(devices, address, usable, chart):
    """Opens a page with an empty cache, then reloads it."""
    page = devices.blank()
    page.set_default_timeout(120_000)
    page.add_init_script(f"({WATCH})({usable!r})")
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
        go()
        seconds, painted = (
            page.wait_for_function(f"window.arrived?.{it}", polling=200).json_value() / 1000
            for it in ("controls", "chart" if chart else "controls")
        )
        page.wait_for_timeout(1000)
        return SimpleNamespace(seconds=seconds, painted=painted, pause=page.evaluate(LONGEST_PAUSE), **vars(now))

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
    with Relay(port := urlsplit(address).port) as relay:
        page, *_ = load(devices, address.replace(f":{port}/", f":{relay.port}/"), usable, chart=True)
        relay.round_trip = 0.1
        lagging = p95(page.evaluate(DRAG))
        page.close()
    return SimpleNamespace(
        lagging=lagging,
        charted=statistics.mean(each.painted for _, each, _ in loads[1:]),
        pause=max(each.pause for _, each, _ in loads),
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
            row("Until the chart is drawn, on that load", lambda it: it.charted, "s"),
            row("First load, HTTP", lambda it: it.first.http / 1e6, "MB", 2),
            row("First load, websocket", lambda it: it.first.socket / 1e3, "KB", 0),
            row("Reload, both", lambda it: (it.again.http + it.again.socket) / 1e3, "KB", 0),
            row(f"Memory for each of {TABS} tabs (PSS)", lambda it: it.memory, "MB", 0),
            row("Slider to repainted chart, p95", lambda it: it.drag, "ms", 0),
            row("The same with 100 ms added to the link", lambda it: it.lagging, "ms", 0),
            ("Requests to other hosts", kit.first.elsewhere, stock.first.elsewhere, ""),
        ],
    )
    print(
        f"The chart takes {kit.first.painted / kit.first.seconds:.2f} times as long as the controls on a new server, "
        f"and {kit.charted / kit.later:.2f} on a running one. The longest pause after them is {kit.pause:.0f} ms.\n"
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
