"""`playkit publish`, in Chromium, with every other host blocked."""

import fcntl
import json
import os
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from kit import Table, lab
from kit.cli import main
from kit.games import tqb
from tests.browser.driving import PHONE, access_faults, field, layout_faults, see, set_stepper, tap, turn_to, typed_dice
from tests.browser.publishing import alive, file_host
from tests.browser.test_copy_link import a_link_reopens_the_same_odds
from tests.browser.test_files import choose
from tests.browser.test_one_class import play_out, report_and_lab, start_with_a_bot
from tests.browser.test_scenes import SEEDS, follow_the_coach
from tests.browser.test_teaching import downloaded, work_outlasts_its_tab_until_the_next_pupil_starts_again
from tests.files.saving import as_workbook
from tests.pages.own import HOUSE_RULE, ONE_CLASS, write_notebook

PLAIN = """import ipywidgets, numpy, plotly.graph_objects as go
print("numpy says", numpy.arange(5).sum())
out, press = ipywidgets.Output(), ipywidgets.Button(description="Press")
press.on_click(out.capture()(lambda _: print("Pressed <b>once</b>")))
ipywidgets.VBox([press, out])"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built once, for however many processes run these tests."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "published"
    folder.mkdir(exist_ok=True)
    out, own = folder / "a" / "sub folder", folder / "own"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not out.exists():
            write_notebook(own / "fives.ipynb", *HOUSE_RULE)
            write_notebook(own / "plain.ipynb", "# Plain widgets", PLAIN, "go.Figure(go.Bar(x=[1, 2], y=[3, 4]))")
            (own / "faces.py").write_text("WINNING = 5, 6")
            for name, cell in ONE_CLASS.items():
                write_notebook(own / f"{name}.ipynb", cell)
            assert main(["new", str(own / "hog")]) == main(["publish", str(out), str(own)]) == 0
    (root := tmp_path_factory.mktemp("host") / "a").symlink_to(folder / "a")
    with file_host(root.parent) as origin:
        yield SimpleNamespace(out=out, root=root.parent, origin=origin, address=f"{origin}/a/sub%20folder/")


@pytest.fixture
def page(site, visit):
    page, asked = visit.blank(PHONE), []
    page.context.on("request", lambda request: asked.append(request.url))
    yield page
    assert [url for url in asked if not url.startswith((site.origin, "blob:", "data:", "file:"))] == []


def test_a_lesson_is_read_at_once_finished_reloaded_and_handed_in(site, page, visit, tmp_path):
    still = visit.blank(PHONE, java_script_enabled=False)
    still.goto(f"{site.address}lesson-tqb.html")
    see(still, "Which of these is likeliest to end in defeat?")
    expect(still.get_by_role("link", name="Plotlights")).to_have_attribute("href", "lesson-plotlights.html")

    asked_before = len((site.root / "requests.txt").read_text())
    alive(page, f"{site.address}lesson-tqb.html")
    tap(page, "4 dice")
    tap(page, "Lock in my guess")
    tap(page, "Roll 100")
    see(page, "100 rolls.")
    expect(page.locator(".pk-plot").filter(visible=True).first.locator(".point")).to_have_count(10)
    set_stepper(page, "Chance in %", 75)
    tap(page, "Lock in my guess")
    field(page, re.compile("Your answer")).fill("61/216")
    tap(page, "Check")
    see(page, "✓ Right.")
    see(page, "The bots are")
    fetched = (site.root / "requests.txt").read_text()[asked_before:]
    assert "kit.solid" in fetched and "numpy" not in fetched
    assert layout_faults(page) == access_faults(page) == []

    page.wait_for_selector("body[data-offline]")
    page.context.set_offline(True)
    page.reload()
    expect(alive(page).get_by_text("Locked in:")).to_have_text([re.compile("4 dice"), re.compile("75%")])
    field(page, "Your name").fill("Zoë")
    assert "Zoë" in json.dumps(
        json.loads(downloaded(page, "Download my work", tmp_path).read_bytes()), ensure_ascii=False
    )


@pytest.mark.long
def test_a_published_lesson_keeps_its_work(site, page):
    work_outlasts_its_tab_until_the_next_pupil_starts_again(
        page, lambda tab, name: alive(tab, f"{site.address}lesson-{name}.html")
    )


@pytest.mark.long
def test_a_tables_draft_outlasts_a_reload_and_stays_in_its_tab(site, page):
    alive(page, address := f"{site.address}tqb.html?new=1")
    field(page, re.compile("^Names")).fill("Alex, Betty")
    page.wait_for_function("JSON.stringify(sessionStorage).includes('Betty')")
    page.reload()
    expect(field(alive(page), re.compile("^Names"))).to_have_value("Alex, Betty")
    assert '\\"\\":' not in page.evaluate("JSON.stringify(sessionStorage)")
    expect(field(alive(page.context.new_page(), address), re.compile("^Names"))).to_have_value("")


@pytest.mark.long
def test_each_game_is_played(site, page):
    alive(page, f"{site.address}upkeep.html")
    typed_dice(page, "7 2")
    see(page, "shows 7 and Drink (d6) shows 2: +5.")

    alive(page, f"{site.address}plotlights.html")
    typed_dice(page, "20")
    see(page, "Success")

    alive(page, f"{site.address}quiver.html")
    tap(page, re.compile(r"^Roll \d di"))
    see(page, re.compile(r"rolls \d di(c?)e for an Action"))
    turn_to(page, "Report")
    see(page, "How unusual")

    alive(page, f"{site.address}janken.html")
    see(page, "Jane may challenge")
    turn_to(page, "Bots play the others")
    tap(page, "John")
    tap(page, re.compile("^Brutal"))
    see(page, "played by a bot")
    tap(page, re.compile("^Rock"))
    see(page, re.compile("Jane (throws|shows) rock", re.IGNORECASE))


def test_a_table_comes_from_a_served_kit_is_played_in_two_tabs_and_goes_back(site, page, tmp_path):
    served = Table(tqb.Game(), ["Alex", "Betty"], gm="Betty", path=tmp_path / "friday.table", title="Friday")
    served["Alex"].play(tqb.Announce("I leap"))
    alive(page, site.address)
    tap(page, "Move a table to or from here")
    page.locator("input[type=file]").set_input_files(served.path)
    tap(page, "Add this table")
    page.get_by_role("link", name="Resume").click()
    page.wait_for_url(re.compile("tqb.html"))
    tap(alive(page), "Pass")
    see(page, "Alex rolls")

    other = alive(page.context.new_page(), page.url)
    for tab in (page, other):
        see(tab, "friday.table is open in another tab too")
    typed_dice(other, "1")
    see(page, "Alex names the harmed")
    turn_to(page, "New table")
    tap(page, "Move a table to or from here")
    back = Table.open(downloaded(page, "Download its file", tmp_path / "back"))
    assert [(entry.kind, entry.faces) for entry in back.log] == [("Announce", ()), ("Pass", ()), ("Roll", (1,))]


@pytest.mark.long
def test_full_storage_is_told_and_the_table_can_still_be_downloaded(site, page, tmp_path):
    alive(page, f"{site.address}fives.html?new=1")
    page.wait_for_selector("body[data-offline]")
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", {"origin": site.origin, "quotaSize": 1})
    field(page, re.compile("^Names")).fill("Alex")
    tap(page, "Start the table")
    see(page, "could not be saved")
    turn_to(page, "New table")
    tap(page, "Move a table to or from here")
    assert b"quiver/Fives" in downloaded(page, "Download its file", tmp_path).read_bytes()


def test_plain_widgets_numpy_and_plotly_in_an_iframe_with_no_storage(site, page):
    (site.root / "blog.html").write_text(f'<iframe src="{site.address}plain.html" height="700"></iframe>')
    refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
    script = refusal + next(site.out.glob("*/worker.js")).read_text()
    page.context.route("**/worker.js", lambda route: route.fulfill(body=script, content_type="text/javascript"))
    page.goto(f"{site.origin}/blog.html")
    frame = alive(page.frames[1])
    see(frame, "This browser refuses storage")
    see(frame, "numpy says 10")
    tap(frame, "Press")
    see(frame, "Pressed <b>once</b>")
    expect(frame.locator(".barlayer .point")).to_have_count(2)


def test_from_a_disk_it_says_how_to_serve_it(site, page):
    page.goto((site.out / "index.html").as_uri())
    see(page, "python -m http.server")
    licences = (site.out / "licences.txt").read_text()
    assert all(name in licences for name in ("Mozilla Public License", "numpy", "ipywidgets", "requirejs"))


def test_an_import_that_cannot_run_in_a_browser_is_one_sentence(site, tmp_path, capsys):
    write_notebook(tmp_path / "mine.ipynb", "import helper")
    (tmp_path / "helper.py").write_text("def later():\n    import psutil")
    assert main(["publish", str(tmp_path / "out"), str(tmp_path / "mine.ipynb")]) == 1
    assert capsys.readouterr().err == "playkit: helper.py imports psutil, which cannot run in a browser.\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["helper.py", "mine.ipynb"]


@pytest.mark.long
def test_two_tabs_bots_keep_to_one_table_and_a_copy_is_asked_for(site, page, tmp_path):
    served = Table(tqb.Game(), ["Alex", "Betty", "Cy"], path=tmp_path / "bots.table")
    lab.company(served, ["Alex", "Betty", "Cy"])
    page.add_init_script("navigator.storage.persist = async () => { window.asked = true; return false }")
    alive(page, site.address)
    tap(page, "Move a table to or from here")
    page.locator("input[type=file]").set_input_files(served.path)
    tap(page, "Add this table")
    page.get_by_role("link", name="Resume").click()
    page.wait_for_url(re.compile("tqb.html"))
    other = alive(page.context.new_page(), alive(page).url)
    see(other, re.compile("no copy has its last 1[2-9] moves"))
    assert page.evaluate("window.asked")
    copy = Table.open(downloaded(page, "Keep a copy", tmp_path / "copy"))
    assert len(copy.log) >= 12 and all(entry.bot for entry in copy.log[1:])
    expect(alive(other, site.address).get_by_role("link", name="Resume")).to_have_count(1)


def test_a_workbook_and_a_csv_file_fetch_their_readers_when_they_arrive(site, page):
    asked_before = len((site.root / "requests.txt").read_text())
    alive(page, f"{site.address}tqb.html?new=1")
    tap(page, "Bring a roster")
    assert not re.search("workbooks|encodings", (site.root / "requests.txt").read_text()[asked_before:])
    choose(page, "party.xlsx", as_workbook([["Name"], ["Zoë"], ["Otto"]]))
    see(page, "2 seats to import")
    choose(page, "party.csv", "René\nNoé\nKay".encode("cp1252"))
    see(page, "René")


@pytest.mark.parametrize("name", ONE_CLASS)
@pytest.mark.long
def test_a_game_of_one_cell_is_played_to_its_end(site, page, name):
    start_with_a_bot(alive(page, f"{site.address}{name}.html?new=1"))
    turn_to(page, "Play")
    play_out(page)
    report_and_lab(page)


def test_every_first_scene_and_a_games_folder(site, page):
    for at, (name, seeds) in enumerate(SEEDS.items()):
        seed, result = seeds[at % 2]
        follow_the_coach(alive(page, f"{site.address}{name}.html?scene=1&seed={seed}"), result)
    see(alive(page, f"{site.address}hog.html"), "Bust 16.7%")


@pytest.mark.long
def test_a_copied_link(site, page):
    a_link_reopens_the_same_odds(
        lambda address: alive(page, page.goto("about:blank") or address), f"{site.address}tqb.html"
    )
