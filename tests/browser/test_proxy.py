"""A table through nginx, set up as the manual says, under a sub-path and with a certificate made for the test."""

import re
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, PHONE, Server, field, see, tap, until
from tests.browser.get_chromium import find_nginx
from tests.browser.jupyter import free_port

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def nginx(folder, port, kits_port):
    assert find_nginx(), "This test needs nginx and openssl."
    made = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout games.key -out games.pem"
    subprocess.run(made.split(), cwd=folder, check=True, capture_output=True)
    site = re.search(r"(?s)```nginx\n(.*?)```", MANUAL.read_text())[1].replace("/etc/ssl", str(folder))
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8866", f":{kits_port}")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch} {site} }}"
    )
    process = subprocess.Popen([find_nginx(), "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"])
    try:
        until(lambda: listening(port), "nginx")
        yield
    finally:
        process.kill()
        process.wait(PATIENCE)


@pytest.mark.long
def test_a_table_through_a_proxy_under_a_sub_path(tmp_path, visit):
    public = f"https://127.0.0.1:{(port := free_port())}"
    with Server(tmp_path, "--url", f"{public}/kit/") as server, nginx(tmp_path, port, server.port):
        host = visit(server.address, ignore_https_errors=True)
        host.get_by_role("link", name="Start a table of Reward or punish").click()
        field(host, re.compile("^Names")).fill("Alex\nBetty")
        field(host, "GM").select_option(label="Betty")
        tap(host, "Start the table")
        link = host.locator("a.pk-address").get_attribute("href")
        assert link.startswith(f"{public}/kit/?token=")
        phone = visit(link, PHONE, ignore_https_errors=True)
        tap(phone, "Alex")
        tap(phone, "Announce")
        tap(host, "Play")
        tap(host, "Pass")
        expect(phone.locator(".pk-plot .scatterlayer .trace")).to_have_count(3)
        assert {(each["secure"], each["path"]) for each in host.context.cookies()} == {(True, "/kit")}

        kernel = phone.evaluate("JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId")
        handshake = {
            "Cookie": "; ".join(f"{each['name']}={each['value']}" for each in phone.context.cookies()),
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        }
        line = f"/kit/api/kernels/{kernel}/channels"
        assert server.status(line, handshake | {"Origin": "https://elsewhere.example"}) == 403
        assert server.status(line, handshake | {"Origin": public}) == 101
        assert server.status("/kit/", {"X-Forwarded-Proto": "http"}) == 302

        server.stop()
        see(phone, "Connection lost")
        server.start()
        tap(phone, "Roll 1 die")
        see(host, "Alex rolls 1 die")
        assert "Traceback" not in server.output


def test_without_url_a_forwarded_header_is_ignored(server):
    assert server.status("/", {"X-Forwarded-Proto": "http"}) == 403
