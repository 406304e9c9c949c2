import subprocess
import sys

import pytest

from kit import BadInput, read_roster
from kit.files import MOST_BYTES, Column, File, FileError, cells, load, read_rows, read_text
from tests.files.saving import ENCODINGS, SAMPLES


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_ordinary_encoding_and_line_end(encoding):
    assert read_text("René’s €5\r\nb\rc\r\r\nd\n".encode(encoding)).value == "René’s €5\nb\nc\nd\n"


@pytest.mark.parametrize(
    "data", ["René".encode("cp1252"), "Наташа".encode("cp1251"), "é".encode() + "é".encode("cp1252")]
)
def test_whatever_is_not_utf_is_a_guess_and_says_so(data):
    assert "Windows-1252: if any letters look wrong" in read_text(data).notes[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        ("Name\n太郎、花子".encode("shift_jis"), "is not UTF-8, UTF-16 or Windows-1252"),
        ("René".encode("utf-16")[:-1], "save it again as UTF-8"),
        ("René".encode("utf-16-le"), "save it again as UTF-8"),
        (b"Mina\nOt\x00to", "line 2 holds the character 0x00"),
        (b"\x04\x00GVBE\x01\x02", "binary Grapevine file: open it in Grapevine and save it as XML"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .xlsx or CSV"),
        (b"%PDF-1.7", "is a PDF"),
        (b"x" * (MOST_BYTES + 1), "is over the limit of 4 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_refused_by_name(data, cause):
    with pytest.raises(FileError, match=r"^“party\.csv” ") as refusal:
        read_text(File(data, "party.csv"))
    assert cause in str(refusal.value)


@pytest.mark.parametrize("path", ["party.csv", "party", "lists/Smith, J", "Smith, J.csv", "x" * 5000, "a\0b"])
def test_a_mistyped_path_never_becomes_a_player(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileError, match=r"There is no file|cannot be opened"):
        read_roster(path)


def test_pasted_text_never_opens_a_file():
    assert load(File.pasted(str(SAMPLES / "party.csv"))).data == str(SAMPLES / "party.csv").encode()


@pytest.mark.parametrize(("source", "cause"), [(SAMPLES, "is a folder"), (None, "Give a file's path"), (7, "not 7")])
def test_what_is_no_file(source, cause):
    with pytest.raises(FileError, match=cause):
        load(source)


@pytest.mark.parametrize("text", ["a\n" * 5001, "a," * 1001, ("a," * 900 + "\n") * 400], ids=["rows", "wide", "cells"])
def test_a_table_has_stated_limits(text):
    with pytest.raises(FileError, match="at most 5,000 rows, 1,000 columns"):
        read_roster(text)


def test_a_million_bare_rows_at_the_end_are_nothing():
    assert len(read_roster("Name,Dice\nMina,\n" + ",,\n" * 1_000_000)) == 1


@pytest.mark.parametrize(
    ("parser", "good", "value", "bad"),
    [
        (cells.whole(0, 99), ["20", "20.0", "20,00", "+20", "2e1", "２０"], 20, ["20.5", "100", "-1", "nan", "2 0"]),
        (cells.whole(0, 9999), ["1200", "1,200", "1 200", "1,200.00"], 1200, ["1.200", "1,20", "12,00,0"]),
        (cells.die, ["d8", "D8", "1d8", "8", "8.0", "1 D 8"], 8, ["2d8", "d", "d1", "d8+1", "eight"]),
        (cells.pool, ["20", "20.0", "20d6", "20 D6", "20 dice"], 20, ["20d8", "d6", "-2", "20d66"]),
        (cells.yes_no, ["Yes", "x", "TRUE", "1", "✔️"], True, ["2", "maybe"]),
        (cells.yes_no, ["No", "-", "false", "0"], False, ["?"]),
        (cells.choice({"two-handed": 2}), ["Two handed", "TWO-HANDED"], 2, ["two"]),
    ],
)
def test_cells_as_people_type_them(parser, good, value, bad):
    assert [parser(cell) for cell in good] == [value] * len(good)
    for cell in bad:
        with pytest.raises(BadInput, match="“"):
            parser(cell)


def test_a_reader_declares_its_own_columns():
    columns = [
        Column("name", ("foe",), cells.name),
        Column("die", (), cells.die, required=True, guess=True),
        Column("armor", ("armour",), cells.whole(0, 9), guess=True),
    ]
    wanted = [{"name": "Wolf", "die": 6}, {"name": "Ogre", "die": 10, "armor": 2}]
    for text in ("Armour;Foe;Die\n;Wolf;d6\n2;Ogre;1d10", "Wolf,6\nOgre,D10,2"):
        assert [row.cells for row in read_rows(text, columns).value] == wanted
    with pytest.raises(FileError, match="Row 1, the header, needs a column called Die"):
        read_rows("Foe,Armour\nWolf,1", columns)
    with pytest.raises(FileError, match="Row 3 has nothing under Die"):
        read_rows("Foe,Die\nWolf,6\nOgre,", columns)


def test_importing_the_kit_loads_no_workbook_reader_or_widgets():
    code = "import sys, kit; print(*{'kit.files.workbook', 'xml.etree', 'ipywidgets', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
