"""The same notebooks under plain Voila and in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from kit import Table
from kit.cli import main
from kit.games import tqb
from kit.table import replay
from tests.browser import jupyter
from tests.browser.driving import field, ready, see, tabs_of, tap


@pytest.mark.long
def test_plain_voila_plays_on_one_screen_and_resumes(tmp_path, visit):
    main(["notebooks", str(tmp_path)])
    with jupyter.voila(tmp_path) as origin:
        page = visit.blank()
        page.route(re.compile(r"^https://"), lambda route: route.abort())  # Stock Voila's fonts and MathJax.
        page.goto(f"{origin}/voila/render/dashboards/home.ipynb")
        ready(page).get_by_role("link", name="Start a table of Reward or punish").click()
        field(page, re.compile("^Names")).fill("Alex\nBetty")
        tap(page, "Start the table")
        tap(page, "Announce")
        see(page, "Betty decides")
        assert "Invite" not in tabs_of(page)
        page.reload()
        tap(page, "Pass")
        expect(page.locator(".pk-plot .scatterlayer .trace")).to_have_count(3)


@pytest.mark.long
def test_in_jupyterlab_a_widget_is_a_live_seat_and_follows_the_theme(tmp_path, visit):
    example = tqb.EXAMPLES[0]
    table = Table(example.game, example.players, gm=example.gm, path=tmp_path / "friday.table")
    source = """from kit import Table
from kit.widgets import Dashboard, RewardSequencer
Dashboard(RewardSequencer, Table.open("friday.table")["Alex"])"""
    jupyter.write_notebook(tmp_path / "seat.ipynb", source)
    with jupyter.jupyterlab(tmp_path) as origin:
        page = visit.blank({"width": 1400, "height": 1200})
        page.goto(f"{origin}/lab/tree/seat.ipynb")
        jupyter.run_all(page)
        field(page, "What does your character do?").fill(example.beats[0].move.action)
        tap(page, "Announce")
        see(page, "Betty decides")
        for beat in example.beats[1:6]:
            table[beat.seat].play(beat.move)
        assert table.state == replay(example, 6).state
        tick = page.locator(".pk-plot .xtick text").first
        expect(tick).to_have_css("fill", "rgb(29, 43, 39)")
        page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
        expect(tick).to_have_css("fill", "rgb(236, 239, 233)")
        tap(page, "Roll 1 die")
        see(page, "Alex names the harmed")
