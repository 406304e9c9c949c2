import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import Devices, Server, launch
from tests.browser.publishing import ONLY_LOOPBACK


@pytest.fixture(scope="package")
def browser():
    """Without a Chromium these tests fail: they are never skipped."""
    with sync_playwright() as playwright:
        chromium = launch(playwright, ONLY_LOOPBACK)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """An exception in any kernel's callback reaches the server's output, and fails the test."""
    before = len(shared_server.output)
    yield shared_server
    assert "Traceback" not in shared_server.output[before:], shared_server.output[before:]


@pytest.fixture
def visit(browser):
    """`visit(address, size)` opens a page on a device of its own. A script error fails the test."""
    devices = Devices(browser)
    yield devices
    devices.close()
    assert not devices.errors
