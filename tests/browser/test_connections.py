"""Lost kernels, lost networks, double taps, and the cap on pages."""

import shutil
import tempfile
import time
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from kit.games import tqb
from tests.browser.driving import PHONE, Server, button, see, settle, tap, until
from tests.browser.relay import Relay
from tests.pages.own import write_notebook


def announced(server):
    table = server.table(tqb.Game(), ["Alex", "Betty", "Charles", "Dee"], gm="Charles")
    table["Alex"].play(tqb.Announce())
    return table


@pytest.mark.parametrize("pause", [0, 0.15])
def test_a_double_tap_never_passes_for_the_next_player(server, visit, pause):
    table = announced(server)
    page = visit(server.host("tqb", table))
    button(page, "Pass").evaluate(
        "(it, pause) => { it.click(); return new Promise((done) => setTimeout(() => done(it.click()), pause)) }",
        pause * 1000,
    )
    see(page, "Charles decides")
    tap(page, "Reward 1")
    see(page, "Dee decides")
    assert [entry.text for entry in table.log[1:]] == ["Betty passes.", "Charles rewards Alex with 1 die."]


def test_a_slow_line_plays_a_repeated_tap_once_and_a_late_one_never(server, visit):
    table = announced(server)
    with Relay(server.port) as relay:
        page = visit(server.host("tqb", table).replace(f":{server.port}", f":{relay.port}"))
        page.wait_for_function("playkit.kernelTime?.()")
        relay.flowing.clear()
        tap(page, "Pass")
        tap(page, "Pass")
        relay.flowing.set()
        see(page, "Charles decides")

        settle(page)
        relay.flowing.clear()
        tap(page, "Pass")
        expect(page.get_by_role("alertdialog")).to_be_visible()
        assert page.evaluate("document.querySelector('dialog').matches(':modal')")
        time.sleep(1)
        relay.flowing.set()
        see(page, "took too long to arrive")
        expect(page.get_by_role("alertdialog")).to_be_hidden()
        assert len(table.log) == 2

        with page.expect_navigation():
            relay.drop()
        tap(page, "Pass")
        see(page, "Dee decides")


def test_a_page_whose_scripts_were_slow_to_arrive_still_follows_the_game(server, visit):
    table, page, held = announced(server), visit.blank(PHONE), []
    page.route("**/playkit/static/*.js", lambda route: held.append(route))
    page.goto(server.link(table, "seat", "Dee"), wait_until="commit")
    page.wait_for_selector("#rendered_cells .pk-gate", state="attached")
    table["Betty"].play(tqb.Pass())
    page.wait_for_timeout(3000)
    page.evaluate("window.neverReloaded = true")
    assert held
    page.unroute_all()
    see(page, "Charles decides")
    table["Charles"].play(tqb.Pass())
    see(page, "Your turn")
    tap(page, "Pass")
    see(page, "Alex rolls")
    assert page.evaluate("window.neverReloaded")


def test_a_tap_never_overtakes_the_slider_before_it(server, visit):
    table = announced(server)
    with Relay(server.port) as relay:
        page = visit(server.host("tqb", table).replace(f":{server.port}", f":{relay.port}"))
        page.get_by_role("slider", name="Dice").focus()
        relay.flowing.clear()
        for _ in range(3):
            page.keyboard.press("ArrowRight")
        tap(page, "Reward 1")
        relay.flowing.set()
        see(page, "Charles decides")
    assert table.log[-1].text == "Betty rewards Alex with 4 dice."


def test_minus_and_plus_answer_without_the_kernel(server, visit):
    table = announced(server)
    with Relay(server.port) as relay:
        page = visit(server.host("tqb", table).replace(f":{server.port}", f":{relay.port}"))
        expect(button(page, "Dice: one more")).to_be_visible()
        relay.flowing.clear()
        for step in "less", "more", "more", "more", "less":
            button(page, f"Dice: one {step}").click()
        expect(page.get_by_role("slider", name="Dice")).to_have_attribute("aria-valuenow", "3.0")
        relay.flowing.set()
        tap(page, "Reward 3")
        see(page, "Charles decides")
    assert table.log[-1].text == "Betty rewards Alex with 3 dice."


@pytest.mark.parametrize(
    "env", [{}, pytest.param({"PLAYKIT_NO_FORK": "1"}, marks=pytest.mark.long)], ids=["forked", "ordinary"]
)
def test_pages_come_back_to_their_seats_and_no_kernel_is_left_behind(tmp_path, visit, env):
    def gone(kernels):
        until(
            lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in kernels),
            "kernels to end",
        )

    with Server(tmp_path, env=env) as server:
        table = announced(server)
        page = visit(server.link(table, "seat", "Betty"), PHONE)
        with page.expect_navigation():
            server.kernels[0].kill()
        see(page, "Your turn")

        kernels = server.kernels
        server.process.kill()
        see(page, "Connection lost")
        gone(kernels)
        with page.expect_navigation():
            server.start()
        tap(page, "Pass")
        see(page, "Charles decides")

        kernels = server.kernels
        assert len(kernels) == 1
        server.stop()
        assert server.process.returncode == 0
        assert not any(each.is_running() for each in kernels)
        see(page, "Connection lost")
        assert "Traceback" not in server.output


def test_past_the_cap_a_visitor_waits_politely_until_a_tab_closes(tmp_path, visit):
    with Server(tmp_path, "--max-pages", "1") as server:
        table = announced(server)
        first, second = visit(server.link(table, "audience")), visit.blank(PHONE)
        assert second.goto(server.link(table, "seat", "Betty")).status == 503
        see(second, "The table is full just now")
        host = visit(server.address)
        host.close()
        first.close()
        see(second, "Your turn")
        until(lambda: len(server.kernels) == 1, "the closed tabs' kernels to end")


def test_a_tunnels_own_404_is_waited_out(server, visit):
    with Relay(server.port) as relay:
        page = visit(server.link(announced(server), "seat", "Betty").replace(f":{server.port}", f":{relay.port}"))
        asked = []
        page.route(
            "**/*", lambda route: (asked.append(route.request), route.fulfill(status=404, body="Tunnel offline"))
        )
        relay.drop()
        see(page, "Connection lost")
        while len(asked) < 2:
            page.wait_for_timeout(200)
        assert not any(request.is_navigation_request() for request in asked)
        with page.expect_navigation():
            page.unroute_all()
        see(page, "Your turn")


SLOW = """import time
from ipywidgets.widgets.widget import Widget
from kit.ui import Component

card = Component()
card.fill(card.button("Think", lambda: (time.sleep(8), card.say("Thought.", "good"))))
answer = Widget._handle_control_comm_msg
Widget._handle_control_comm_msg = lambda message: (time.sleep(5), answer(message))
card"""


def test_a_kernel_that_is_slow_to_send_its_widgets_or_to_answer_a_tap_is_not_lost(tmp_path, visit):
    write_notebook(tmp_path / "slow.ipynb", SLOW)
    with Server(tmp_path, "slow.ipynb") as server:
        page, loads = visit.blank(PHONE), []
        page.on("load", lambda _: loads.append(1))
        page.add_init_script("HTMLDialogElement.prototype.showModal = () => (window.wasLost = true)")
        page.goto(server.host("own/slow"))
        page.wait_for_function("playkit.kernelTime?.()")
        tap(page, "Think")
        see(page, "Still working")
        see(page, "Thought.")
        assert (page.evaluate("window.wasLost"), loads) == (None, [1])


# Keeps the page busy from when the widgets come until the cells' search for them has run out.
BUSY_AS_THE_WIDGETS_COME = """(function wait() {
  const manager = window.jupyterapp?.widgetManager;
  if (!manager) return setTimeout(wait, 5);
  manager.restored.connect(() => {
    for (const end = Date.now() + (window.wasBusy ? 0 : 2500); Date.now() < end; ) window.wasBusy = true;
  });
})()"""


def test_a_page_that_is_busy_as_its_widgets_come_draws_them_at_the_first_try(tmp_path, visit):
    write_notebook(tmp_path / "slow.ipynb", SLOW.replace("sleep(5)", "sleep(1)"))
    with Server(tmp_path, "slow.ipynb") as server:
        page, loads = visit.blank(PHONE), []
        page.on("load", lambda _: loads.append(1))
        page.add_init_script(BUSY_AS_THE_WIDGETS_COME)
        page.goto(server.host("own/slow"))
        see(page, "Think")
        assert (page.evaluate("window.wasBusy"), loads) == (True, [1])


def test_pages_still_open_once_the_temporary_folder_has_been_cleaned(tmp_path, visit):
    with tempfile.TemporaryDirectory() as scratch, Server(tmp_path, env={"TMPDIR": scratch}) as server:
        table = announced(server)
        first = visit(server.link(table, "seat", "Betty"), PHONE)
        for each in Path(scratch).iterdir():
            shutil.rmtree(each)
        second = visit(server.link(table, "seat", "Dee"), PHONE)
        tap(first, "Pass")
        see(second, "Charles decides")
    assert "Traceback" not in server.output and "slower way" not in server.output
