"""Starts `playkit serve` and Chromium, and taps things as a player would. Benchmarks and screenshots use it too."""

import http.client
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
from playwright.sync_api import expect

from kit import Table
from kit.table.shelf import Shelf
from tests.browser.get_chromium import find_chromium

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
TV = {"width": 1920, "height": 1080}
PATIENCE = 45
# What anywidget throws when a module is slow to load. kit/ui/static/mended.js recovers from it.
MENDED = "[anywidget] Failed to initialize model."

expect.set_options(timeout=PATIENCE * 1000)


def until(condition, what="the condition"):
    """Waits for something outside the browser."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return found


def launch(playwright, *options):
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic", *options]
    )


class Server:
    """`playkit serve` on a free loopback port, with its own data folder."""

    def __init__(self, folder, *options, command=(sys.executable, "-m", "kit"), env=None):
        self.folder = Path(folder)
        self.shelf = Shelf(self.folder / "tables")
        self._command = [*command, "serve", "--no-browser", "--data", str(self.shelf.folder), *options]
        self._env, self.port = env or {}, 0
        self.start()

    def start(self):
        with (self.folder / "output.txt").open("w") as output:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=output,
                stderr=subprocess.STDOUT,
                cwd=self.folder,
                env=os.environ | self._env,
            )
        found = until(lambda: re.search(r"(http\S+)/\?token=(\S+)\n", self.output) or self.process.poll())
        assert isinstance(found, re.Match), self.output
        self.address, self.origin, self.token = found[0].strip(), found[1], found[2]
        self.port = int(re.search(r"http://[\d.]+:(\d+)", self.output)[1])

    def status(self, path, headers):
        """Of a request that goes straight to its port."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as line:
            line.request("GET", path, headers=headers)
            return line.getresponse().status

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    @property
    def output(self):
        return (self.folder / "output.txt").read_text(encoding="utf-8")

    @property
    def kernels(self):
        """The pages' processes: each leads a session of its own."""
        found = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            try:
                if os.getsid(process.pid) == process.pid and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
            except (OSError, psutil.Error):
                continue
        return found

    def host(self, page="home", table=None):
        """The host's address for a dashboard or for "notebooks/…": on the practice table, unless given a saved one."""
        return f"{self.origin}/voila/render/{page}.ipynb?token={self.token}" + (
            f"&table={table.path.stem}" if table else ""
        )

    def table(self, game, players, gm=None, title="Friday") -> Table:
        """A saved table that the server can see."""
        return self.shelf.start(game, players, gm=gm, title=title)

    def link(self, table, role="join", seat=""):
        """A guest's address: to "join", for the "audience", or for one "seat"."""
        return f"{self.origin}/?token={Shelf.token(table, table.links.secret(role, seat))}"


class Devices:
    """Opens each address in a browser context of its own, and keeps every script error."""

    def __init__(self, browser):
        self.browser, self.contexts, self.errors = browser, [], []

    def blank(self, size=LAPTOP, **options):
        context = self.browser.new_context(**{"viewport": size, "reduced_motion": "reduce", **options})
        context.set_default_timeout(PATIENCE * 1000)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: MENDED in error.message or self.errors.append(error.stack or str(error)))
        return page

    def __call__(self, address, size=LAPTOP, **options):
        page = self.blank(size, **options)
        page.goto(address)
        return ready(page)

    def close(self):
        for context in self.contexts:
            context.close()


def ready(page):
    page.wait_for_selector("#rendered_cells .pk-drawing > *")
    return page


def button(within, name):
    """The visible button with exactly this name, or one that matches a pattern."""
    return within.get_by_role("button", name=name, exact=isinstance(name, str) or None)


def settle(page):
    """Waits out the moment after a move in which a second tap is ignored."""
    page.wait_for_function("!document.querySelector('.pk[aria-disabled]')")


def tap(page, name):
    settle(page)
    button(page, name).click()


def turn_to(page, tab):
    """Taps a dashboard's tab, or anything else in its top row, by way of the menu if that is where it is."""
    settle(page)
    expect(page.locator(".pk-menu")).to_be_visible()
    if not button(page.locator(".pk-top"), tab).count():
        page.locator(".pk-menu > summary").click()
    button(page.locator(".pk-top"), tab).click()


def tabs_of(page):
    """Those in the row and those in the menu."""
    expect(page.locator(".pk-menu")).to_be_visible()
    return page.locator("button.pk-tab").all_text_contents()


def go_home(page):
    page.locator(".pk-menu > summary").click()
    page.get_by_role("link", name="Play kit").click()
    page.wait_for_selector(".pk-hero")
    return page


def typed_dice(page, faces):
    tap(page, "Real dice")
    field(page, re.compile("^Real dice")).fill(faces)
    tap(page, "Use these dice")


def real_dice(page, *faces):
    """Enters them as a player would, by tapping."""
    tap(page, "Real dice")
    for count, face in enumerate(faces, 1):
        button(page, f"Enter a {face}").click()
        expect(field(page, re.compile("^Real dice"))).to_have_value(" ".join(map(str, faces[:count])))
    tap(page, "Use these dice")


def field(page, label):
    """The visible field with this label."""
    return page.get_by_label(label, exact=isinstance(label, str) or None).filter(visible=True)


def set_stepper(page, label, value):
    """Types over a stepper's number, with no Enter."""
    page.get_by_role("textbox", name=f"{label}, typed", exact=True).fill(str(value))


def see(page, text):
    """Waits until this text is showing."""
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def layout_faults(page):
    """What sticks out of the screen or is clipped, and touch targets under 44 px."""
    return page.evaluate(Path(__file__).with_name("layout_faults.js").read_text())


def caught_up(page):
    """Waits until the page has drawn all that its kernel has sent."""
    page.evaluate("jupyterapp.widgetManager.kernel.requestKernelInfo()")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


class Wire:
    """Every frame that a page's websockets are sent. Make it before the page loads."""

    def __init__(self, page):
        self._page, self._frames = page, []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self._frames.append(frame)))

    def frames(self):
        """One move is several frames, and the page may be showing the first before the last is sent."""
        caught_up(self._page)
        return list(self._frames)

    def text(self):
        return "".join(frame if isinstance(frame, str) else frame.decode(errors="replace") for frame in self.frames())

    def clear(self):
        self._frames.clear()


def overheard(visit, address, size=PHONE, **options):
    """A page, and its `Wire`."""
    wire = Wire(page := visit.blank(size, **options))
    page.goto(address)
    return ready(page), wire


def _script(name):
    """The function that a module beside this file exports."""
    return Path(__file__).with_name(name).read_text().partition("export default")[2].rstrip(";\n")


def one_screen(page, *choices):
    """Holds a phone's page, unscrolled, to the one-screen rule. `choices` are the names of buttons, or locators.

    They, the odds and the main button must be wholly in view and uncovered, and there is at most one main button.
    """
    found = [button(page, each).first if isinstance(each, str | re.Pattern) else each for each in choices]
    for each in found:
        expect(each).to_be_visible()
    caught_up(page)
    assert page.evaluate(_script("one_screen.js"), [each.element_handle() for each in found]) == []
    assert layout_faults(page) == []


def stage_faults(page):
    """What scrolls, is cut off or is too small to read across a room, on a stage of the size of `TV`."""
    page.wait_for_selector(".pk-scene > [style*=scale]")
    caught_up(page)
    return page.evaluate(_script("stage_faults.js"))


def access_faults(page):
    """What axe finds serious or critical."""
    from axe_playwright_python.sync_playwright import Axe

    return [
        (found["id"], [node["html"][:120] for node in found["nodes"][:3]])
        for found in Axe().run(page).response["violations"]
        if found["impact"] in ("serious", "critical")
    ]
