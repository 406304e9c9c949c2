"""Plays one table across Debian's Firefox and WebKitGTK: typing without Enter, a chart, a reload and a roll."""

import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from kit.games import tqb
from tests.browser.driving import Server, until


class Page:
    """What the two drivers have in common."""

    def __init__(self, driver, go):
        self.driver, self.go = driver, go

    def find(self, path):
        return until(lambda: [it for it in self.driver.find_elements("xpath", path) if it.is_displayed()], path)[0]

    def see(self, text):
        self.find(f'//*[contains(text(), "{text}")]')

    def tap(self, name):
        until(lambda: not self.driver.find_elements("css selector", ".pk[aria-disabled]"))
        self.find(f'//button[normalize-space() = "{name}"]').click()

    def type_over(self, text):
        field = self.find('//input[@aria-label = "Dice, typed"]')
        field.click()
        field.send_keys("\ue010\ue003\ue003" + text)  # End, and Backspace twice.


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = Marionette(bin=program, headless=True, gecko_log=str(folder / "firefox.log"))
    driver.start_session()
    try:
        yield Page(driver, driver.navigate), f"Firefox {driver.session_capabilities['browserVersion']}"
    finally:
        driver.quit()


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    driver = webdriver.WebKitGTK(options=options, service=Service(shutil.which("WebKitWebDriver")))
    try:
        yield Page(driver, driver.get), f"WebKitGTK {driver.capabilities['browserVersion']}"
    finally:
        driver.quit()


def main():
    if missing := [name for name in ("firefox-esr", "WebKitWebDriver") if not shutil.which(name)]:
        sys.exit(f"{missing[0]} is missing: apt-get install firefox-esr webkit2gtk-driver xvfb")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        firefox(Path(folder)) as (alex, one),
        webkit() as (betty, other),
    ):
        table = server.table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
        alex.go(server.link(table))
        alex.tap("Alex")
        betty.go(server.link(table, "seat", "Betty"))
        for actor, judge in (alex, betty), (betty, alex):
            actor.tap("Announce")
            judge.type_over("7")
            judge.tap("Punish 7")
            actor.type_over("3")
            actor.see("Roll 3 dice")
            actor.driver.refresh()
            actor.find('//*[contains(@class, "scatterlayer")]/*')
            actor.tap("Roll 3 dice")
            actor.tap("Share the dice")
            judge.see("takes the 3 dice")
        assert (len(table.log), table.state.pools) == (8, {"Alex": 17, "Betty": 23}), table.log
        assert "Traceback" not in server.output, server.output
        print(f"Played a round each in {one} and {other}")


if __name__ == "__main__":
    main()
