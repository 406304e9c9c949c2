import re

from playwright.sync_api import sync_playwright

from kit import Table
from kit.files.printing import printable
from kit.games import quiver as q
from kit.table import Join
from tests.browser.driving import launch


def test_every_seat_prints_on_one_page():
    table = Table(q.Game(), [*"ABCDEF", "GM"], gm="GM")
    table.gm.play(q.ReadyParty())
    table.gm.play(Join("Guest"))
    with sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page()
        page.set_content(printable(table))
        assert [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=size))) for size in ("A4", "Letter")] == [8, 8]
