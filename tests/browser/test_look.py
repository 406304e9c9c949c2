"""Every tab of every dashboard: fits a phone and a projector, passes axe in light and dark, and asks no other host."""

import random

import pytest
from playwright.sync_api import expect

from kit import Table
from kit.core import MOST_NAME
from kit.games import janken, plotlights, quiver, tqb, upkeep
from tests.browser.driving import PHONE, TV, access_faults, caught_up, layout_faults, ready, tabs_of, turn_to
from tests.conformance.suite import NAMES, some_legal_move

ALIKE = ("Invite", "Take away", "New table", "Dice and notes", "First scene")
"""Tabs that differ too little between games to look at in each. Each scene has a test of its own."""
TWELVE = [
    *NAMES[:5],
    "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh the Wy",
    *(f"Maximiliana of Tower {n}" for n in range(6)),
]
WIDEST = [letter * MOST_NAME for letter in "WM"]
"""Names with nowhere to break."""


def open_page(visit, address, server):
    page, asked = visit.blank(PHONE), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(address)
    ready(page)
    assert [url for url in asked if url.startswith("http") and not url.startswith(server.origin)] == []
    return page


def fits(page):
    # A chart is redrawn a frame after its box changes.
    page.wait_for_function(
        """[...document.querySelectorAll(".pk-plot > .plot-container .main-svg:first-child")]
        .every((it) => !it.checkVisibility() || Math.abs(it.clientWidth - it.closest(".pk-chart").clientWidth) < 2)"""
    )
    return layout_faults(page)


def each_tab(page, names):
    showing = page.locator(".pk-page-frame > .pk-column:not(.pk-top-bar) > .pk-column > :not(.pk-hidden)")
    for name in names:
        if page.locator(".pk-tab[aria-current]").text_content() != name:
            left = showing.element_handle()
            turn_to(page, name)
            left.wait_for_element_state("hidden")
        expect(showing.locator(".pk-drawing > *").filter(visible=True).first).to_be_visible()
        caught_up(page)
        yield name


def played(server, game, names):
    table, rng = Table.open(server.table(game.Game(), names, title=names[-1]).path, seed=3), random.Random(3)
    if game is quiver:
        table.gm.play(quiver.ReadyParty())
    for _ in range(12):
        seat, move = some_legal_move(table, rng)
        seat.play(move)
    return table


@pytest.mark.parametrize(
    "game",
    [quiver, *(pytest.param(each, marks=pytest.mark.long) for each in (tqb, plotlights, upkeep, janken))],
    ids=lambda game: game.Game.name,
)
def test_a_games_dashboard(server, visit, game):
    page = open_page(visit, server.host(game.Game.name, played(server, game, TWELVE)), server)
    tabs = [name for name in tabs_of(page) if game is quiver or name not in ALIKE]
    for at, tab in enumerate(each_tab(page, tabs)):
        page.emulate_media(color_scheme="dark" if (at + len(game.Game.name)) % 2 else "light")
        assert fits(page) == [], tab
        assert access_faults(page) == [], tab
    table = played(server, game, WIDEST)
    page.goto(server.link(table))
    assert fits(ready(page)) == []
    page.goto(server.host(game.Game.name, table))
    for tab in each_tab(ready(page), tabs):
        assert fits(page) == [], tab
    turn_to(page, tabs[0])
    caught_up(page)
    page.locator(".pk-menu > summary").click()
    assert fits(page) == []
    page.set_viewport_size(TV)
    assert fits(page) == []


@pytest.mark.own_server
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_home_page(server, visit, scheme):
    for names in (TWELVE, WIDEST):
        played(server, tqb, names)
    page = open_page(visit, server.address, server)
    page.emulate_media(color_scheme=scheme)
    assert (fits(page), access_faults(page)) == ([], [])


def test_a_page_says_that_it_is_loading_and_plays_before_plotly_arrives(server, visit):
    page = visit.blank(PHONE)
    page.route("**/plotly.js", lambda route: route.abort())
    page.goto(server.host("upkeep"), wait_until="commit")
    expect(page.get_by_text("Setting the table…")).to_be_visible()
    ready(page).locator(".pk-primary.pk-move").filter(visible=True).first.click()
    expect(page.locator(".pk-count").first).to_be_visible()
    expect(page.locator(".pk-chart table")).to_be_visible()
