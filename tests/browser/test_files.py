"""Files go in and come out through a real browser."""

import csv
import io
import json

from playwright.sync_api import expect

from kit.files import MOST_BYTES, read_rulings, rulings_text
from kit.games import tqb
from tests.browser.driving import (
    PHONE,
    access_faults,
    button,
    field,
    layout_faults,
    see,
    set_stepper,
    tap,
    turn_to,
    until,
)
from tests.files.saving import as_workbook


def choose(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def download(page, label):
    with page.expect_download() as started:
        tap(page, label)
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_upload_a_roster_play_and_download_the_log(server, visit):
    page = visit(server.host("tqb"), PHONE)
    sent = []
    watcher = page.context.new_cdp_session(page)
    watcher.on("Network.webSocketFrameSent", lambda frame: sent.append(len(frame["response"]["payloadData"])))
    watcher.send("Network.enable")
    turn_to(page, "New table")
    tap(page, "Bring a roster")

    choose(page, "film.csv", b"x" * (3 * MOST_BYTES))
    see(page, "“film.csv” is over the limit of 4 MB.")
    assert 0 < max(sent) < 10_000
    field(page, "Or paste a list of names, or rows from a spreadsheet").fill("Name,Dice\nMina,lots")
    see(page, "Row 2, Dice: “lots” is not a pool")
    expect(button(page, "Use this roster")).to_be_hidden()

    rows = [["Sunday"], [], ["NAME", "Dice", "GM", "Shoe"], ["<b>Al</b>", "12d6", None, 44], ["Zoë", 20.0, "x", 38]]
    choose(page, "party.xlsx", as_workbook(rows))
    see(page, "Left out the column “Shoe”.")
    see(page, "<b>Al</b>")
    names = field(page, "Names, one to a line, in clockwise order")
    expect(names).to_have_value("")
    assert layout_faults(page) == [] and access_faults(page) == []
    tap(page, "Use this roster")
    expect(names).to_have_value("<b>Al</b>\nZoë")
    field(page, "Name of the table").fill("=Sunday")
    tap(page, "Start the table")

    tap(page, "Announce")
    set_stepper(page, "Dice", 5)
    tap(page, "Reward 5")
    see(page, "17 dice")

    turn_to(page, "Take away")
    name, data = download(page, "Log as CSV")
    log = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert (name, [row["Seat"] for row in log]) == ("sunday-log.csv", ["<b>Al</b>", "Zoë"])
    assert "5 dice" in log[1]["What happened"]
    assert [seat["gm"] for seat in json.loads(download(page, "Log as JSON")[1])["seats"]] == [False, True]
    tap(page, "Copy the recap for a group chat")
    expect(field(page, "The recap")).to_have_value(download(page, "Recap as Markdown")[1].decode())
    assert layout_faults(page) == [] and access_faults(page) == []

    paper = page.context.new_page()
    paper.set_content(download(page, "Sheets to print")[1].decode())
    assert paper.get_by_role("heading", level=1).all_inner_texts() == ["<b>Al</b>", "Zoë"]
    assert paper.pdf().count(b"/Type /Page\n") == 2


def test_a_rulings_file_goes_into_a_running_table_and_out_again(server, visit):
    table, house = server.table(tqb.Game(), ["Mina", "Otto"]), tqb.Game(one_and_six="cancel", punish_limit=3)
    page = visit(server.host("tqb", table))
    turn_to(page, "Seats")
    for step in ("Rulings", "Load a rulings file"):
        tap(page, step)
    choose(page, "house.txt", rulings_text(house).encode("utf-16"))
    see(page, "2 rulings would change")
    assert table.game == tqb.Game()
    tap(page, "Play by these rulings")
    until(lambda: table.game == house)
    turn_to(page, "Take away")
    assert read_rulings(download(page, "Rulings file")[1]) == house
