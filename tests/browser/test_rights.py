"""Each link opens only its own, whatever the browser asks for."""

import json

import pytest

from kit.games import tqb
from tests.browser.driving import PHONE, see

# Presses every button in the page, hidden or not.
PRESS_ALL = """async () => {
  const manager = jupyterapp.widgetManager;
  for (const model of await Promise.all(Object.values(manager._models))) {
    if (model.name === "ButtonModel") model.send({ event: "click" });
    if (model.name === "AnyModel") for (const pick of ["undo 1", "undo 2", "new", "Alex"]) model.send({ pick });
  }
}"""


@pytest.fixture
def table(server):
    table = server.table(tqb.Game(), ["Alex", "Betty", "Charles", "Dee"], gm="Charles")
    table["Alex"].play(tqb.Announce())
    return table


def kernel_of(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


def test_nothing_is_served_without_a_secret(server, visit, table):
    kernel = kernel_of(visit(server.address))
    stranger = visit.blank().request
    paths = [
        "/",
        "/?token=",
        "/?token=wrong",
        f"/?token={table.path.stem}.wrong",
        "/voila/render/tqb.ipynb",
        "/voila/tree",
        "/playkit/plotly.js",
        "/playkit/static/board.js",
        f"/voila/files/{table.path.name}",
        f"/api/kernels/{kernel}",
        f"/api/kernels/{kernel}/channels",
    ]
    assert {path: stranger.get(server.origin + path).status for path in paths} == dict.fromkeys(paths, 403)


def test_a_guest_reaches_neither_the_hosts_pages_nor_anothers_kernel(server, visit, table):
    host, other = visit(server.host("tqb", table)), server.table(tqb.Game(), ["Yves", "Zed"])
    link = server.link(table, "seat", "Dee")
    token = link.partition("token=")[2]
    guest = visit(f"{link}&table={other.path.stem}&seat=Betty&new=1", PHONE)
    see(guest, "Betty decides")
    assert server.token not in guest.content()
    paths = [
        "/",
        "/voila/render/home.ipynb",
        f"/voila/render/home.ipynb?token={token}",
        f"/voila/render/janken.ipynb?token={token}",
        f"/voila/render/tqb.ipynb?table={table.path.stem}",
        f"/?token={other.path.stem}.{token.partition('.')[2]}",
        f"/api/kernels/{kernel_of(host)}",
    ]
    assert {path: guest.request.get(server.origin + path).status for path in paths} == dict.fromkeys(paths, 403)
    assert guest.request.get(f"{server.origin}/playkit/static/..%2fassets.py").status == 404
    attach = """(id) => new Promise((done) => {
      const line = new (Object.getPrototypeOf(WebSocket))(`ws://${location.host}/api/kernels/${id}/channels`);
      line.onopen = () => done("open");
      line.onerror = () => done("refused");
    })"""
    assert guest.evaluate(attach, kernel_of(host)) == "refused"
    guest.request.post(f"{server.origin}/voila/api/shutdown/{kernel_of(host)}")
    assert host.request.get(f"{server.origin}/api/kernels/{kernel_of(host)}").ok


@pytest.mark.parametrize(
    ("role", "seat", "refusal"), [("seat", "Dee", "Only the GM"), ("audience", "", "only watches")]
)
def test_hidden_buttons_play_nothing_for_another_seat(server, visit, table, role, seat, refusal):
    page = visit(server.link(table, role, seat), PHONE)
    frames = []
    page.wait_for_function("window.jupyterapp")
    page.expose_function("heard", frames.append)
    page.evaluate(
        "jupyterapp.widgetManager.kernel.iopubMessage.connect((_, message) => heard(JSON.stringify(message.content)))"
    )
    page.evaluate(PRESS_ALL)
    page.evaluate("jupyterapp.widgetManager.kernel.requestKernelInfo()")
    assert any(refusal in frame for frame in frames)
    assert len(table.log) == 1
