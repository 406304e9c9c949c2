"""Janken across devices, and what the wire carries before the reveal."""

import json
import re

from playwright.sync_api import expect

from kit.games import janken
from tests.browser.driving import PHONE, Wire, ready, see, tap


def contents(frame):
    """A frame's content. The rest is headers: ids, and the time."""
    if isinstance(frame, str):
        return json.loads(frame)["content"]
    start, end = (int.from_bytes(frame[at : at + 8], "little") for at in (40, 48))
    return json.loads(frame[start:end])


def heard(frames):
    """What the widgets were told, bar the heartbeat's clock, with each random id replaced by its turn."""
    said = [json.dumps(each["data"], sort_keys=False) for each in map(contents, frames) if "data" in each]
    ids = {}
    text = "\n".join(line for line in said if '"content": {"time"' not in line and "remembered" not in line[:60])
    return re.sub(r"[0-9a-f]{32}", lambda found: f"#{ids.setdefault(found[0], len(ids))}", text)


def test_a_challenge_across_devices_tells_nothing_until_the_reveal(server, visit):
    pages = [visit.blank(PHONE) for _ in range(3)]
    jane, john, tv = pages
    wires = [Wire(page) for page in pages]
    told = []
    for sign, hidden in ("Rock", ()), ("Paper", ("Tenacious", "Wiry")):
        sheets = [
            janken.Character("Jane", physical=("Brutal", "Quick", *hidden), willpower=1 + len(hidden)),
            janken.Character("John", physical=("Stalwart", "Brawny"), willpower=1),
        ]
        table = server.table(janken.Game(), [sheet.as_player() for sheet in sheets], title="Secrets")
        links = server.link(table, "seat", "Jane"), server.link(table, "seat", "John"), server.link(table, "audience")
        for page, wire, link in zip(pages, wires, links, strict=True):
            page.goto("about:blank")
            wire.clear()
            page.goto(link)
            ready(page)
        tap(jane, "John")
        tap(jane, "Brutal")
        see(tv, "Brutal")
        tap(john, "Stalwart")
        see(tv, "Stalwart")
        tap(jane, sign)
        for page in pages:
            expect(page.locator(".pk-count").first).to_have_text("3")
        told.append([heard(wire.frames()) for wire in wires])

        tap(john, "Scissors")
        tap(john if sign == "Rock" else jane, re.compile("^Accept"))
        see(tv, "Jane wins" if sign == "Rock" else "John wins")
        server.shelf.delete(table.path.stem)

    (janes, johns, tvs), (janes_again, johns_again, tvs_again) = told
    assert janes != janes_again
    assert "Stalwart" in johns
    assert johns == johns_again
    assert tvs == tvs_again
