"""One leaked link cannot shut out the table."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import pytest
import zmq

from kit import BadInput, IllegalMove, Table
from kit.games import tqb
from kit.server import limits, network
from kit.server.channel import Channel
from kit.server.kernels import Pages
from kit.server.launcher import _drop_unfinished
from kit.table import Seat


def opened(pages, token, role, tries=500):
    return sum(bool(pages.link_may_open(token, role) and pages.reserve("browser", token, role)) for _ in range(tries))


@pytest.mark.parametrize(("role", "most"), [("seat", 8), ("audience", 24), ("join", 45), ("lessons", 60)])
def test_a_link_that_opens_all_it_can_leaves_room_for_others(role, most):
    pages = Pages(None, 60, 120, online=True)
    assert opened(pages, "leaked", role) == most
    assert opened(pages, "Alex", "seat") == 8


def test_at_home_a_class_may_fill_every_place_and_the_host_still_gets_in():
    pages = Pages(None, 60, 120, online=False)
    assert (opened(pages, "class", "join"), opened(pages, "host", "host")) == (60, limits.HOST_SPARE)


def test_where_few_pages_fit_lessons_have_the_places_that_no_table_needs():
    pages = Pages({}, limits.WINDOWS_PAGES, limits.WINDOWS_PAGES, online=False)
    assert (opened(pages, "lessons", "lessons"), opened(pages, "class", "join", 30)) == (90, 30)
    assert Counter(owner.role for owner in pages._owners.values()) == {"lessons": 60, "join": 30}
    assert not pages.reserve("browser", "lessons", "lessons")


def test_a_link_earns_new_pages_back_over_a_minute(monkeypatch):
    rates, clock = limits.Rates(), [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: clock[0])
    assert sum(rates.allow("leaked", "seat") for _ in range(99)) == 30
    assert rates.allow("another", "seat")
    clock[0] += 20
    assert sum(rates.allow("leaked", "seat") for _ in range(99)) == 10


def test_a_link_that_floods_the_log_is_refused_and_nobody_else_is(monkeypatch):
    table = Table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
    monkeypatch.setattr("kit.table.table.MOST_IN_TEN_SECONDS", 2)
    alex = Seat(table, "Alex", link=table.links.claim("Alex"))
    alex.play(tqb.Announce("Again")), alex.undo()
    with pytest.raises(IllegalMove, match="too fast"):
        alex.play(tqb.Announce("Again"))
    table.gm.acting_for("Alex").play(tqb.Announce("Slowly"))


@pytest.mark.parametrize(
    ("url", "read"),
    [
        ("https://Games.example.org:443/", ("https://games.example.org", "")),
        ("https://example.org:8443/a/Kit/", ("https://example.org:8443", "/a/Kit")),
    ],
)
def test_a_public_address(url, read):
    assert network.public_address(url) == read


@pytest.mark.parametrize(
    "url", ["http://example.org", "example.org", "https://example.org/a?b", 'https://a.b/"', "https://a.b/.."]
)
def test_a_bad_public_address(url):
    with pytest.raises(BadInput, match="https address"):
        network.public_address(url)


def test_stopping_waits_for_no_half_opened_page():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def stop():
        task = asyncio.create_task(stubborn())
        await asyncio.sleep(0)
        await _drop_unfinished(SimpleNamespace(context=context))
        return task.cancelled()

    context = zmq.Context()
    left_open = context.socket(zmq.DEALER)
    with ThreadPoolExecutor() as own_thread:  # Playwright may have a loop running on this one.
        assert own_thread.submit(asyncio.run, stop()).result()
    assert left_open.closed


def test_a_message_for_a_page_that_is_closing_is_dropped():
    channel = object.__new__(Channel)
    channel._counts, channel.ws_connection = [0, 0], SimpleNamespace(is_closing=lambda: True)
    assert channel.write_message("{}") is None
