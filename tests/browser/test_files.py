"""Files go in and come out through a real browser."""

import csv
import io
import json

from playwright.sync_api import expect

from kit import Table
from kit.files import MOST_BYTES, read_rulings, rulings_text
from kit.games import tqb
from tests.browser.driving import (
    PHONE,
    access_faults,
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
    tap(page, "Use this roster")
    see(page, "Tick a seat first, or correct one.")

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


MESSY = "Klasa 7B\nGracz;Kości;Uwagi\nMina;18;\nOtto;dużo;spóźniony\nRene;20;\nmina;12;"


def test_a_messy_list_is_mended_in_the_preview_and_starts_a_table(server, visit):
    page = visit(server.host("tqb") + "&new=1", PHONE)
    field(page, "Name of the table").fill("Mended")
    tap(page, "Bring a roster")
    choose(page, "klasa.csv", MESSY.encode())
    for line in "Klasa 7B", "Gracz":
        page.get_by_role("checkbox", name=f"Import {line}").click()
    page.get_by_label("Column 2").select_option(label="Dice")
    see(page, "“dużo” is not a pool")
    see(page, "2 lines will be left out unless corrected")
    tap(page, "Correct line 4")
    page.locator(".pk-lines").get_by_label("Dice").fill("7")
    tap(page, "Correct line 6")
    line = page.get_by_role("listitem").filter(has=page.get_by_label("Done with line 6"))
    line.get_by_label("Name").press_sequentially("Little ")
    see(page, "4 seats to import")
    assert layout_faults(page) == [] and access_faults(page) == []
    tap(page, "Use this roster")
    tap(page, "Start the table")
    see(page, "Mina announces")
    table = Table.open(server.shelf.path("tqb-mended"))
    assert table.state.pools == {"Mina": 18, "Otto": 7, "Rene": 20, "Little mina": 12}


def test_a_table_too_large_for_one_message_is_taken_back(server, visit):
    table = server.table(tqb.Game(), ["Alex", "Betty"], title="Long")
    table.remember("filler", "x" * 13_000_000)
    page = visit(server.address, PHONE)
    tap(page, "Move a table to or from here")
    choose(page, "returned.table", table.as_bytes())
    server.shelf.delete(table.path.stem)
    tap(page, "Add this table")
    see(page, "Added.")
    assert len(Table.open(server.shelf.path("returned")).remembered("filler")) == 13_000_000
