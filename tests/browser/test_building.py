"""build-a-dashboard.ipynb, wherever a user would run it."""

import json
import re
import shutil

from playwright.sync_api import expect

from kit.games import quiver
from kit.pages.notebooks import NOTEBOOKS
from tests.browser import jupyter
from tests.browser.driving import PHONE, Server, field, layout_faults, see, tap, turn_to
from tests.ui.test_saved_state import CELL, SECRET

NAME = "build-a-dashboard.ipynb"


def roll(page, face):
    """Real dice, all showing one face. Gives the chance that the roll had."""
    tap(page, "Real dice")
    box = field(page, re.compile(r"^Real dice: \d?d6"))
    dice = int(re.search(r"(\d?)d6", box.evaluate("it => it.labels[0].textContent"))[1] or 1)
    box.fill(" ".join([str(face)] * dice))
    tap(page, "Use these dice")
    return round(float(quiver.odds(dice)["success"]), 2)


def tallied(page, *rows):
    chart = page.locator(".pk-chart").last
    if chart.locator("details[open]").count() == 0:
        chart.get_by_text("Show as a table").click()
    expect(chart.locator("tr")).to_have_text([re.compile("SuccessesExpected"), *rows])
    expect(chart.locator(".barlayer .point")).to_have_count(2 * len(rows))


def test_in_jupyterlab_live_and_then_reopened_with_no_kernel(tmp_path, visit):
    shutil.copy(NOTEBOOKS / NAME, tmp_path)
    with jupyter.jupyterlab(tmp_path) as origin:
        page = visit.blank({"width": 1400, "height": 1800})
        page.goto(f"{origin}/lab/tree/{NAME}")
        jupyter.run_all(page)
        tallied(page, re.compile(f"1{roll(page, 6)}$"))
        expect(page.locator(".pk-reopened")).to_be_hidden()
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        shutil.copy(tmp_path / NAME, tmp_path / "reopened.ipynb")
        page.goto(f"{origin}/lab/workspaces/other/tree/reopened.ipynb")
        expect(page.locator(".pk-reopened .pk-odds").first).to_be_visible()
        see(page, "This is only a picture. Run the cell to play.")


def test_jupyterlab_saves_no_secret_with_the_widgets_state(tmp_path, visit):
    jupyter.write_notebook(tmp_path / "jane.ipynb", CELL)
    settings = tmp_path / ".jupyter/lab/user-settings/@jupyter-widgets/jupyterlab-manager"
    settings.mkdir(parents=True)
    (settings / "plugin.jupyterlab-settings").write_text('{"saveState": true}')
    with jupyter.jupyterlab(tmp_path) as origin:
        page = visit.blank({"width": 1400, "height": 1800})
        page.goto(f"{origin}/lab/tree/jane.ipynb")
        jupyter.run_all(page)
        see(page, SECRET)
        see(page, "Alex announces")
        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        saved = (tmp_path / "jane.ipynb").read_text()
        assert SECRET not in saved and "Announce" in json.dumps(json.loads(saved)["metadata"]["widgets"])


def test_under_plain_voila(tmp_path, visit):
    shutil.copy(NOTEBOOKS / NAME, tmp_path)
    with jupyter.voila(tmp_path) as origin:
        page = visit.blank()
        page.route(re.compile(r"^https://"), lambda route: route.abort())  # Stock Voila's fonts and MathJax.
        page.goto(f"{origin}/voila/render/{NAME}")
        tallied(page, re.compile(f"0{roll(page, 1)}$"))


def test_on_two_phones(tmp_path, visit):
    with Server(tmp_path, shutil.copy(NOTEBOOKS / NAME, tmp_path)) as server:
        host = visit(server.address)
        host.get_by_role("link", name="Start a table of Build your own dashboard").click()
        field(host, re.compile("^Names")).fill("Alex\nBetty")
        tap(host, "Start the table")
        turn_to(host, "Invite")
        phones = {name: visit(host.locator("a.pk-address").get_attribute("href"), PHONE) for name in ("Alex", "Betty")}
        rows = []
        for (name, phone), face in zip(phones.items(), (6, 1), strict=True):
            tap(phone, name)
            rows.append(f"{name}{int(face == 6)}{roll(phone, face)}")
            see(phone, "Successes, against their odds")
        phones["Alex"].reload()
        for phone in phones.values():
            tallied(phone, *rows)
            assert layout_faults(phone) == []
        assert "Traceback" not in server.output
