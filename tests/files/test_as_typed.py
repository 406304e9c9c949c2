"""Lists, dice and workbooks as people really type and save them."""

import io
import zipfile

import pytest

from kit import BadInput, Table, read_roster
from kit.core import percent
from kit.core.dice import run_together
from kit.files import File, FileError, preview_roster, roster_csv
from kit.games import quiver, tqb
from kit.pages.roster_import import roster_importer
from kit.table import Join, Note, replay
from kit.ui import Component
from tests.files.saving import as_workbook

THREE = ["Alex", "Betty", "Charles"]


@pytest.mark.parametrize(
    ("text", "names", "note"),
    [
        ("- Alex\n- Betty\nGM: Charles", THREE, ""),
        ("GM: Alex\n- Betty\n- Charles", THREE, ""),
        ("1. Alex\n2.Betty\n3)Charles", THREE, ""),
        ("Players: Alex, Betty, and Charles.", THREE, ""),
        ("Alex and Betty", THREE[:2], ""),
        ("Alex, Sam Jr.", ["Alex", "Sam Jr."], ""),
        ("太郎、花子", ["太郎", "花子"], ""),
        ("Alex, Si, Jo", ["Alex", "Si", "Jo"], ""),
        ("Name\nAlex\nBetty\nTotal students: 2", THREE[:2], "row 4 (“Total students: 2”), as a footer"),
        ("Name,Dice\nAlex,3\nBetty,4\nPrinted 25/12/2026", THREE[:2], "as a footer"),
        ("Name,Dice\nAlex,3\nBetty,4\n\nBring snacks, dice, and a pencil", THREE[:2], "as a footer"),
        ("Alex\nBetty\n\nsee you on Friday", [*THREE[:2], "see you on Friday"], ""),
        ("Alex\nBetty\n\nCharles", THREE, ""),
        ("Alex\nBetty\n\nGorm the Red", ["Alex", "Betty", "Gorm the Red"], ""),
        ("Player,Character\nAlex,Wren\nBetty,Gorm", THREE[:2], "Left out the column “Character”"),
        ("Okafor, Sam\nNúñez, Inés", ["Sam Okafor", "Inés Núñez"], "Put given names first"),
        ("Name\nHero\nAlex", ["Hero", "Alex"], ""),
        ("Hero, Alex, Betty", ["Hero", "Alex", "Betty"], ""),
        ("Hero\nAlex\nBetty", ["Hero", *THREE[:2]], ""),
        ("First name,Last name\nHero,Smith\nAlex,Jones", ["Hero Smith", "Alex Jones"], ""),
        (",Quiz 1,Quiz 2\nAlex,5,6\nBetty,7,8", THREE[:2], "The first column has no heading"),
        ("Name\nAl\u202eex\n👩\u200d🚀\nعلی\u200cرضا", ["Alex", "👩\u200d🚀", "علی\u200cرضا"], ""),
    ],
)
def test_a_list_gives_its_names_and_notes_each_guess(text, names, note):
    players, notes = preview_roster(text)
    assert [player.name for player in players] == names
    assert note in " ".join(notes) if note else notes == ()
    assert sum(player.gm for player in players) == ("GM:" in text or "Storyteller:" in text)


def test_a_party_with_classes_is_no_gradebook():
    (player,) = read_roster("First name,Last name,Class,Level,Purse,GM\nPim,Oak,Thief,3,15,yes")
    assert (player.name, player.gm, player.details) == ("Pim Oak", True, {"level": 3, "purse": 15})


@pytest.mark.parametrize("yes", ["VERDADERO", "VERO"])
def test_ticks_in_other_languages(yes):
    assert [player.gm for player in read_roster(f"Name;GM\nAlex;FALSO\nBetty;{yes}\n;FALSO")] == [False, True]


def test_the_preview_lets_the_user_choose_the_column_of_names():
    used = []
    importer = roster_importer(Component(), quiver.Game, used.extend)
    importer.offer("Player,Character,Race\nAlex,Wren,Elf\nBetty,Gorm,Elf")
    importer.shown.edit("column 0 2", "name")
    assert "already in row 2" in importer.shown.html
    importer.shown.edit("column 0 1", "name")
    importer.confirm.click()
    assert [player.name for player in used] == ["Wren", "Gorm"]


@pytest.mark.parametrize("name", ["A\u200bda", "Ada\u200d", "Ada\ufe0f", "ＡＤＡ", "\u3164", "\u2800\u2800", "\u202e"])
def test_a_name_that_looks_like_anothers_or_like_nothing_is_refused(name):
    assert Table(tqb.Game(), ["Ada", "Bo"]).gm.check(Join(name))
    with pytest.raises(FileError):
        read_roster(File.pasted(f"Name,Dice\nAda,1\n{name},2"))


def test_text_cannot_turn_the_rest_of_a_sentence_round():
    assert Table(tqb.Game(), ["Ada", "Bo"]).gm.play(Note("a\u202eb")).text == "ab"


@pytest.mark.parametrize("typed", ["245", "2.4.5", "2-4-5", "24 5", "2, 4, 5."])
def test_three_d6_as_a_keypad_types_them(typed):
    assert replay(tqb.EXAMPLES[0], 6)["Alex"].play(tqb.Roll(3), typed).faces == (2, 4, 5)


def test_dice_run_together_are_read_only_where_one_reading_fits():
    assert run_together("1012", [12, 12]) == [10, 12]
    assert run_together("12345" * 40, [6] * 200) == [1, 2, 3, 4, 5] * 40
    assert run_together("247", [6, 6, 6]) is run_together("-24", [6, 6]) is None
    with pytest.raises(BadInput, match="could be “1 12” or “11 2”"):
        run_together("112", [12, 12])


def repacked(data, name=str, text=str):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for part in old.namelist():
            new.writestr(name(part), text(old.read(part).decode()))
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (lambda part: part.replace("xl/", "book/"), lambda xml: xml.replace("xl/", "book/")),
        (str, lambda xml: xml.replace("Alex", "_x0041_le_x0078_")),
    ],
    ids=["folder", "escapes"],
)
def test_a_workbook_laid_out_by_another_program(name, text):
    data = repacked(as_workbook([["Name"], *([each] for each in THREE)]), name, text)
    assert [player.name for player in read_roster(data)] == THREE


def test_a_hidden_row_is_noted_and_a_formula_with_no_value_is_never_a_name():
    hiding = as_workbook(
        [["Name"], ["Alex"], ["Betty"]], change=lambda it: setattr(it.row_dimensions[3], "hidden", True)
    )
    assert preview_roster(hiding).notes == ("Hidden in the sheet, and read all the same: row 3 (“Betty”).",)
    with pytest.raises(FileError, match="Row 2, Name: the formula “=C2&D2” has never been worked out"):
        read_roster(as_workbook([["Name"], ["=C2&D2"]]))
    assert read_roster(as_workbook([["Name", "Sum"], ["Alex", "=C2+D2"]]))[0].name == "Alex"


@pytest.mark.parametrize("call", [lambda: percent(None), lambda: replay(5), lambda: roster_csv(10**6)])
def test_a_wrong_argument_gets_a_sentence(call):
    with pytest.raises(BadInput):
        call()
