import re

from playwright.sync_api import expect

from kit.files import read_rulings
from kit.games import janken, tqb
from tests.browser.driving import PHONE, access_faults, button, field, layout_faults, see, tap, turn_to
from tests.conformance.suite import NAMES
from tests.lab.evenings import play_on


def download(page, name):
    with page.expect_download() as arriving:
        tap(page, name)
    return arriving.value


def test_a_designer_changes_a_ruling_takes_it_away_and_plays_it(server, visit):
    page = visit(server.host("lab"))
    see(page, "−25.4 points")
    tap(page, re.compile("^Rulings B"))
    field(page, "What does a roll with both a 1 and a 6 give?").select_option("defeat")
    field(page, "How many dice does each seat start with?").fill("7")
    field(page, "Dice rolled").fill("2")
    page.keyboard.press("Tab")
    see(page, "−5.6 points")
    assert read_rulings(download(page, "Download rulings B").path()) == tqb.Game(one_and_six="defeat", starting_dice=7)
    assert (layout_faults(page), access_faults(page)) == ([], [])

    tap(page, "Play")
    tap(page, "Announce")
    see(page, "If Alex rolls all 7 dice")

    tap(page, "Quiver")
    tap(page, "Sweep")
    expect(page.locator(".heatmap-label").filter(has_text="98.6%").first).to_be_visible()
    assert "A,8,2,win,0.986" in download(page, "Download CSV").path().read_text("utf-8-sig")


def test_a_long_run_shows_progress_and_stops_on_a_phone(server, visit):
    page = visit(server.host("lab"), PHONE)
    field(page, "Question").select_option(label="Does one player end up with every die? (simulated)")
    field(page, "Sessions").fill("30000")
    tap(page, "Run the sessions")
    expect(page.get_by_role("progressbar", name=re.compile("Counting"))).to_be_visible()
    tap(page, "Stop")
    see(page, "stopped short of 30,000")
    expect(button(page, "Stop")).to_be_hidden()
    rows = download(page, "Every session as CSV").path().read_text("utf-8-sig").splitlines()
    assert rows[0].startswith("rulings,session,monopoly")
    assert len(rows) > 2
    assert (layout_faults(page), access_faults(page)) == ([], [])


def test_a_player_reads_the_report_and_opens_its_file_offline(server, visit, tmp_path):
    table = play_on(server.table(janken.Game(), NAMES[:5], title="<i>Friday</i>"), 100)
    page = visit(server.link(table, "seat", "Zoë"), PHONE)
    turn_to(page, "Report")
    see(page, "It holds only what Zoë may know")
    see(page, "What you have left")
    expect(page.locator(".xtick").filter(has_text="<b>Al</b>").first).to_be_visible()
    assert (layout_faults(page), access_faults(page)) == ([], [])
    file = download(page, "Download the report")
    file.save_as(tmp_path / file.suggested_filename)

    offline, fetched, complaints = visit.blank(PHONE, offline=True), [], []
    offline.on("request", lambda request: request.url.startswith("http") and fetched.append(request.url))
    offline.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    offline.goto((tmp_path / file.suggested_filename).as_uri())
    expect(offline.locator(".plot .plot-container")).to_have_count(4)
    expect(offline.get_by_role("heading", name="<i>Friday</i>")).to_be_visible()
    expect(offline.locator(".xtick").filter(has_text="<b>Al</b>").first).to_be_visible()
    assert (fetched, complaints, layout_faults(offline), access_faults(offline)) == ([], [], [], [])
