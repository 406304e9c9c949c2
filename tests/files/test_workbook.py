import datetime
import io
import tracemalloc
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from kit import Player, read_roster
from kit.files import FileError, preview_roster
from tests.files.saving import as_workbook

ROWS = [["Name", "Dice", "GM"], ["Mina", 18.0, False], ["Otto", 22, True]]
PARTY = [Player("Mina", details={"dice": 18}), Player("Otto", True, {"dice": 22})]
SPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
SHEET = "xl/worksheets/sheet1.xml"


def rewritten(parts, method=zipfile.ZIP_DEFLATED):
    """A workbook with some of its parts replaced."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_workbook(ROWS))) as old, zipfile.ZipFile(out, "w", method) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, content)
    return out.getvalue()


def sheet(rows):
    return f"<worksheet {SPACE}><sheetData>{rows}</sheetData></worksheet>"


def with_strings(strings, rows):
    old = zipfile.ZipFile(io.BytesIO(as_workbook(ROWS))).read("[Content_Types].xml").decode()
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    types = old.replace("</Types>", f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>')
    shared = f"<sst {SPACE}>{strings}</sst>"
    return rewritten({"[Content_Types].xml": types, "xl/sharedStrings.xml": shared, SHEET: sheet(rows)})


def test_numbers_ticks_and_styled_text():
    def embolden(page):
        page["A2"] = CellRichText("Mi", TextBlock(InlineFont(b=True), "na"))

    assert read_roster(as_workbook(ROWS, change=embolden)) == PARTY


def test_shared_strings_and_worked_out_formulas_as_excel_saves_them():
    strings = "<si><t>Name</t></si><si><t>Dice</t></si><si><t>桜</t><rPh sb='0' eb='1'><t>サクラ</t></rPh></si>"
    rows = (
        '<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>'
        '<row r="3"><c r="A3" t="s"><v>2</v></c><c r="B3"><f>0.1*3*60</f><v>18.000000000000004</v></c></row>'
    )
    assert read_roster(with_strings(strings, rows)) == [Player("桜", details={"dice": 18})]


def test_the_sheet_with_the_header_is_read_and_the_others_are_named():
    reading = preview_roster(as_workbook(Notes=[["Bring snacks"]], Spring=ROWS))
    assert reading == (PARTY, ("Read the sheet “Spring”, and not “Notes”.",))


def test_a_later_sheet_past_the_limits_does_not_matter():
    assert read_roster(as_workbook(Spring=ROWS, Marks=[[1] * 1001])) == PARTY


def test_a_hidden_sheet_is_not_read():
    def hide(page):
        page.sheet_state = "hidden"
        page.parent.active = 1

    assert read_roster(as_workbook(Old=[ROWS[0], ["Kay", 1]], New=ROWS, change=hide)) == PARTY


@pytest.mark.parametrize(("cell", "shown"), [(datetime.date(2024, 1, 2), "2024-01-02"), ("#N/A", "#N/A")])
def test_a_date_or_an_error_is_no_number(cell, shown):
    with pytest.raises(FileError) as refusal:
        read_roster(as_workbook([["Name", "Purse"], [], ["Mina", cell]]))
    assert f"Row 3, Purse: “{shown}” is not" in str(refusal.value)


def far(place):
    return as_workbook(ROWS, change=lambda page: page.__setitem__(place, "stray"))


def test_a_far_away_cell_is_only_a_cell():
    assert preview_roster(far("ZZ1048576")) == (PARTY, ("Left out row 1048576 (“stray”), with no name.",))


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BOMBS = {
    "the last cell": (lambda: far("XFD1048576"), "Row 1048576 has a cell beyond column 1,000"),
    "entities": (lambda: rewritten({SHEET: f'<!DOCTYPE w [<!ENTITY e0 "ha">{LAUGHS}]>{sheet("&e9;")}'}), "is damaged"),
    "padding": (lambda: rewritten({SHEET: sheet(("<row/>" + " " * 500_000) * 70)}), "unpacks to over the limit"),
    "one long tag": (lambda: rewritten({SHEET: sheet(f'<row a="{"x" * 5_000_000}"/>')}), "more than the kit reads"),
    "one long row": (lambda: rewritten({SHEET: sheet(f"<row>{'<c/>' * 500_000}</row>")}), "more than the kit reads"),
    "nesting": (lambda: rewritten({SHEET: "<a>" * 500_000}), "more than the kit reads"),
    "wide rows": (
        lambda: rewritten({SHEET: sheet('<row><c r="ALL1"><v>1</v></c></row>' * 5000)}),
        "more than the kit reads",
    ),
    "one string many times": (
        lambda: with_strings(f"<si><t>{'x' * 500_000}</t></si>", '<row><c t="s"><v>0</v></c></row>' * 4000),
        "more than the kit reads",
    ),
    "bzip2": (lambda: rewritten({}, zipfile.ZIP_BZIP2), "is damaged"),
}


@pytest.mark.parametrize("kind", BOMBS)
def test_a_small_file_cannot_take_much_memory(kind):
    build, cause = BOMBS[kind]
    data = build()
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match=cause):
            read_roster(data)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_a_cut_workbook_and_another_kind_of_zip():
    with pytest.raises(FileError, match="is damaged"):
        read_roster(as_workbook(ROWS)[:900])
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as other:
        other.writestr("content.xml", "<office/>")
    with pytest.raises(FileError, match=r"is not an \.xlsx workbook: save it as"):
        read_roster(out.getvalue())
