from contextlib import nullcontext

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import Devices, Server, launch
from tests.browser.publishing import ONLY_LOOPBACK

# A test's page is closed long before optimising its scripts would pay, and that is a third of a renderer's work.
NO_OPTIMISING = "--js-flags=--liftoff-only --no-turbofan --no-maglev --single-threaded-gc"


@pytest.fixture(scope="package")
def browser():
    """Without a Chromium these tests fail: they are never skipped."""
    with sync_playwright() as playwright:
        chromium = launch(playwright, ONLY_LOOPBACK, NO_OPTIMISING)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(request, tmp_path):
    """An exception in any kernel's callback reaches the server's output, and fails the test."""
    own = request.node.get_closest_marker("own_server")
    with Server(tmp_path) if own else nullcontext(request.getfixturevalue("shared_server")) as running:
        before = len(running.output)
        yield running
        assert "Traceback" not in running.output[before:], running.output[before:]


@pytest.fixture
def visit(browser):
    """`visit(address, size)` opens a page on a device of its own. A script error fails the test."""
    devices = Devices(browser)
    yield devices
    devices.close()
    assert not devices.errors
