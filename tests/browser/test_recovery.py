"""A page that fails to start tries again, says why if that fails, and keeps what was being typed."""

import re

import pytest
from playwright.sync_api import expect

from kit.games import tqb
from tests.browser.driving import PHONE, field, ready, see, tap


@pytest.fixture
def link(server):
    return server.link(server.table(tqb.Game(), ["Alex", "Betty"], gm="Betty"), "seat", "Alex")


@pytest.mark.parametrize("script", ["**/voila.js", "**/anywidget/static/remoteEntry*", "**/static/board.js"])
def test_a_page_that_loses_a_script_comes_back_by_itself(visit, link, script):
    page, lost = visit.blank(PHONE), []
    page.route(script, lambda route: (lost.append(route), route.abort()), times=1)
    page.goto(link, wait_until="commit")
    tap(page, "Announce")
    see(page, "Betty decides")
    assert lost
    visit.errors.clear()  # The first load's.


def test_a_script_that_never_arrives_is_named(visit, link):
    page = visit.blank(PHONE)
    page.route("**/voila.js", lambda route: route.abort())
    page.goto(link, wait_until="commit")
    see(page, "Part of the page did not arrive (voila.js). Trying again…")
    page.unroute_all()
    see(page, "Your turn")


def test_an_error_in_place_of_a_widget_reloads_and_what_was_typed_is_still_there(visit, link):
    page = visit(link, PHONE)
    with page.expect_navigation():
        field(page, "What does your character do?").press_sequentially("I leap")
        page.wait_for_function("JSON.stringify(sessionStorage).includes('I leap')")
        page.locator("#rendered_cells .jupyter-widgets.pk").first.evaluate(
            "it => it.classList.add('jupyter-widgets-error-widget')"
        )
    expect(field(ready(page), "What does your character do?")).to_have_value("I leap")
    tap(page, "Announce")
    see(page, re.compile("announces: “I leap”"))


def test_safari_15_plays_and_an_older_browser_is_told(visit, link):
    page = visit.blank(PHONE)
    page.add_init_script("delete AbortSignal.any; delete AbortSignal.timeout; delete Promise.withResolvers")
    page.goto(link)
    tap(page, "Announce")
    see(page, "Betty decides")
    page.add_init_script("delete window.structuredClone")
    page.reload()
    see(page, "This browser is too old")
    expect(page.get_by_text("Setting the table…")).to_be_hidden()
