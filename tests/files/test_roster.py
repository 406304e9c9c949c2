import csv
from itertools import product

import pytest

from kit import Player, Table, read_roster
from kit.files import File, FileError, preview_roster, roster_csv
from kit.games import tqb
from tests.files.saving import ENCODINGS, SAMPLES, as_text, as_workbook

HILD = 'Hild "the Bold"'
PARTY = [
    Player("Mina", details={"dice": 18}),
    Player("René", details={"dice": 20}),
    Player("Otto", True, {"dice": 22}),
    Player(HILD, details={"dice": 20}),
]
PUPILS = [Player("Noé Baptiste"), Player("Ada van der Berg"), Player("Wei Chen")]
HEADER = ["Name", "Dice", "GM"]
ROWS = [["Mina", 18, ""], ["René", 20, ""], ["Otto", 22, "yes"], [HILD, 20, ""]]
SHAPES = {
    "clean": [HEADER, *ROWS],
    "untidy headings": [[" nAME ", "DICE\u00a0", "G.M."], *ROWS],
    "a title": [["Sunday table, spring; 2"], [], HEADER, *ROWS],
    "a title that is a heading": [["Players", "", ""], HEADER, *ROWS],
    "export details": [["Name", "Sunday table"], ["Saved", "3 May"], HEADER, *ROWS],
    "no header": ROWS,
    "a title and no header": [["Sunday table", "", ""], [], *ROWS],
    "empty rows": [[], HEADER, ["", "", ""], *ROWS[:2], [], [" "], *ROWS[2:], ["", "", ""]],
    "unticked boxes": [
        HEADER,
        *([name, dice, "TRUE" if gm else "FALSE"] for name, dice, gm in ROWS),
        ["", "", "FALSE"],
    ],
    "an empty margin": [["", *row, ""] for row in (HEADER, *ROWS)],
    "reversed columns": [row[::-1] for row in (HEADER, *ROWS)],
    "20.0": [HEADER, *([name, f"{dice}.0", gm] for name, dice, gm in ROWS)],
    "20d6": [HEADER, *([name, f"{dice}D6", gm] for name, dice, gm in ROWS)],
    "20d6 and no header": [[name, f"{dice}d6", gm] for name, dice, gm in ROWS],
    "numbered and no header": [[number, *row] for number, row in enumerate(ROWS, 1)],
    "units": [HEADER, ["-", "(d6)", "-"], *ROWS],
    "a comment": [HEADER, ROWS[0], ["# Kay is away"], *ROWS[1:]],
    "a total": [HEADER, *ROWS, ["Total", 80, ""]],
    "two pages": [HEADER, *ROWS[:2], HEADER, *ROWS[2:]],
}


def names(source):
    return [player.name for player in read_roster(source)]


@pytest.mark.parametrize("name", ["party.csv", "party-excel.csv"])
def test_a_party_comes_in_seating_order(name):
    assert read_roster(SAMPLES / name) == read_roster(str(SAMPLES / name)) == PARTY


def test_a_roster_sets_a_table():
    table = Table(tqb.Game(), read_roster(SAMPLES / "party.csv"))
    assert table.gm.name == "Otto"
    assert table.state.pools == {"Mina": 18, "René": 20, "Otto": 22, HILD: 20}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_ordinary_way_of_saving_gives_the_same_party(shape):
    ways = product(",;\t", ("\n", "\r\n", "\r"), ENCODINGS, (csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
    for separator, line_end, encoding, quoting in ways:
        saved = as_text(SHAPES[shape], separator, line_end, quoting).encode(encoding)
        assert read_roster(saved) == PARTY, saved
    assert read_roster(as_workbook(SHAPES[shape])) == PARTY


def test_a_gradebook_gives_names_and_nothing_else():
    rows = list(csv.reader((SAMPLES / "gradebook.csv").read_text("utf-8").splitlines()))
    for separator, encoding, first in product(",;\t", ENCODINGS, (0, 1, 2)):
        assert read_roster(as_text(rows[first:], separator).encode(encoding)) == PUPILS
    assert read_roster(as_workbook(rows)) == PUPILS
    assert preview_roster(SAMPLES / "gradebook.csv").notes == (
        "Left out rows 2 (“Points Possible”) and 6 (“Student, Test”), as not a real pupil.",
        "Left out the columns “ID”, “SIS User ID”, “SIS Login ID”, “Section”, “Level” and “Essay (204)”.",
        "This is a gradebook, so only the names are read.",
        "Put given names first: “Baptiste, Noé” is “Noé Baptiste”, and not two names.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "First name,Surname,ID number,Email address\nNoé,Baptiste,1,n@x.org\nAda,van der Berg,2,\nWei,Chen,3,",
        "Last Name,First Name,Email,Essay\nDate,,,3 May\nPoints,,,20\nBaptiste,Noé,,1\nvan der Berg,Ada,,\nChen,Wei,,",
        "Name;Vorname\nBaptiste;Noé\nvan der Berg;Ada\nChen;Wei",
        "Name,Surname\nNoé Baptiste,Baptiste\nAda van der Berg,van der Berg\nWei Chen,Chen",
        "Student\nBaptiste, Noé\nvan der Berg, Ada\nChen, Wei",
        "Student,1,2,3\nNoé Baptiste,x,,x\nAda van der Berg,,,\nWei Chen,x,x,",
        "Timestamp,What is your name?\n3/5 10:02,Noé Baptiste\n3/5 10:04,Ada van der Berg\n3/5 10:09,Wei Chen",
    ],
)
def test_other_class_lists(text):
    assert read_roster(text) == PUPILS


@pytest.mark.parametrize(
    "text",
    [
        "Mina\nRené\nOtto",
        "Mina\n\n  René \n\nOtto\n\n",
        "Mina, René, Otto",
        "Mina; René; Otto;",
        "Mina\tRené\tOtto",
        "Mina, René and Otto",
        "Mina, René, and Otto",
        "Mina,\nRené,\nOtto",
        "1. Mina\n2. René\n3. Otto",
        "Who is coming\n- Mina\n- René\n- Otto",
        "Tonight:\nMina\nRené\nOtto",
        "Sunday table\nPlayer\nMina\nRené\nOtto",
        "Players\nName\nMina\nRené\nOtto",
        "```\nMina\nRene\u0301\nOtto\n```",
        "| Name | Notes |\n|---|:--|\n| Mina | late |\n| René | |\n| Otto | |",
        "Name;Notes\nMina;dice, gold, level\nRené;\nOtto;",
        "sep=;\nName;Dice\nMina;\nRené;\nOtto;",
    ],
)
def test_a_pasted_list(text):
    assert names(text) == ["Mina", "René", "Otto"]


def test_awkward_names_stay_as_written():
    awkward = ['"Ash" Varga', HILD, "李", "<b>Al</b>", "=1+1", "O'Neil", "A|B", "Total", "-Dash", "Dice"]
    assert names("\n".join(awkward)) == awkward
    assert names('Name,Dice\n"Hild, the Bold",3\n"Kay, Jr.",4') == ["Hild, the Bold", "Kay, Jr."]
    assert names("Player,20\nMina,18") == ["Player", "Mina"]


@pytest.mark.parametrize(
    "text",
    ["Mina\nOtto (GM)", "Mina\nOtto - dm", "Mina\nGM: Otto", "Mina,\nOtto,GM", "Name,Role\nMina,Thief\nOtto,Referee"],
)
def test_ways_of_marking_the_gm(text):
    assert read_roster(text) == [Player("Mina"), Player("Otto", True)]


def test_every_column_feeds_the_game():
    text = (
        "Player;Pool;Motifs;Suit;Lvl;Purse (gp);Ante;Goal;Goal die;Temptation\n"
        'Mina;20d6;"Ropes,\nrooftops";Hearts;4,0;1,200;25 gp;Food;1d8;Drink (D10)\n'
        "Otto;;;;;0;;d12;;8"
    )
    mina, otto = read_roster(text)
    assert mina.details == {
        "dice": 20,
        "motifs": "Ropes, rooftops",
        "suit": "Hearts",
        "level": 4,
        "purse": 1200,
        "ante": 25,
        "goal": "Food",
        "goal_die": 8,
        "temptation": "Drink",
        "temptation_die": 10,
    }
    assert otto.details == {"purse": 0, "goal_die": 12, "temptation_die": 8}
    assert read_roster(roster_csv([mina, otto, Player("=1+1", True)])) == [mina, otto, Player("=1+1", True)]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Name,Shoe\nMina,38", "Left out the column “Shoe”."),
        ("Name,,Dice\nMina,late,3", "Left out the column number 2."),
        ("Character,Player\nWren,Mina", "Left out the column “Character”."),
        ("Name,Role\nMina,Thief", "Left out the column “Role”."),
        ("Spring\n\nName\nMina", "Left out row 1 (“Spring”), above the header."),
        ("Name,Notes\nMina,\n,bring snacks", "Left out row 3 (“bring snacks”), with no name."),
        ("Name,Dice\nMina,3\nTotal,3", "Left out row 3 (“Total”), as a summary."),
        ("Mina,3\nOtto,4", "There is no header, so the kit read column 1 as Name and column 2 as Dice."),
    ],
)
def test_the_preview_says_what_was_dropped_or_assumed(text, note):
    assert note in preview_roster(text).notes


def test_a_clean_file_needs_no_notes():
    assert preview_roster(SAMPLES / "party.csv").notes == ()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Dice\nMina,20\n\nOtto,lots", "Row 4, Dice: “lots” is not a pool"),
        ("Name,Dice\nMina,20.5", "Row 2, Dice: “20.5” is not a pool"),
        ("Name,Dice\nMina,20d8", "Row 2, Dice: “20d8” is not a pool"),
        ("Name,Purse\nMina,1.200", "Row 2, Purse: “1.200” could mean 1200 or 1.2"),
        ("Name,Level\nMina,-1", "Row 2, Level: “-1” is not a whole number from 0"),
        ("Name,Goal die\nMina,2d8", "Row 2, Goal die: “2d8” is not one die"),
        ("Name,Goal,Goal die\nMina,Food d8,d10", "Row 2: the Goal die is given twice, as 8 and 10"),
        ("Name,GM\nMina,maybe", "Row 2, GM: “maybe” is neither yes nor no"),
        ("Name,GM\nMina,x\nOtto,x", "Row 3: a table has one GM, and Mina and Otto"),
        ("Mina\nOtto\nMINA", "Row 3: “MINA” is already in row 1"),
        ("Name,Dice\n,20", "Row 2 has “20” but no name"),
        ("Name,Dice\n#REF!,20", "Row 2, Name: “#REF!” is a spreadsheet's error"),
        ("Name\n" + "x" * 61, "Row 2, Name: the text can be at most 60 characters"),
        ("Name,Dice\nChen, Wei,20", "Row 2 has more cells than the header"),
        ("Name\nMina,20", "Row 2 has more cells than the header"),
        ('Name,Dice\n"Mina,20\nOtto,20', "Row 2 opens a quotation mark that is never closed"),
        ("Name,Dice,dice\nMina,1,2", "Row 1 has two columns called “dice”"),
        ("Dice,GM\n20,x", "Row 1 is a header, but none of its columns is called Name"),
        ("Gracz,Kości\nMina,20", "Row 1 has “Kości” in column 2, and no header"),
        ("Gracz,Klasa\nMina,Thief", "Row 1 has “Klasa” in column 2, and no header"),
        ("Mina\nPlayer\nOtto", "Row 2, “Player”, could be a header or a name"),
        ("Name,Dice\nMina,2\n\nName,Level\nOtto,3", "Row 4 looks like another header"),
        ("Sunday table\nMina,18\nOtto,20", "Row 1, “Sunday table”, could be a title or a name"),
        ("18\n20", "Row 1 starts with a number"),
        ("Name,Dice\n", "has no rows with a name"),
        ("Name,Email\n", "has no rows with a name"),
        ("Student,ID,SIS User ID,Section,Quiz 1 (101)\n", "has no rows with a name"),
        (",,\n;;\n", "is empty"),
        ('<?xml version="1.0"?>\n<party/>', "is XML, HTML or JSON"),
        ('[{"name": "Mina"}]', "is XML, HTML or JSON"),
    ],
)
def test_a_wrong_or_ambiguous_file_names_the_row_and_the_cause(text, cause):
    with pytest.raises(FileError) as refusal:
        read_roster(File.pasted(text))
    assert cause in str(refusal.value)


def test_a_points_row_with_no_points_is_still_nobody():
    assert [player.name for player in read_roster("Student,Quiz 1\nPoints Possible,\nAna Ek,3")] == ["Ana Ek"]


def test_a_last_name_that_starts_with_a_number_is_no_footer():
    assert names("Mia\nSam\n3 Musketeers") == ["Mia", "Sam", "3 Musketeers"]
