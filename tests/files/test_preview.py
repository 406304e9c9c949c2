"""Each list is read rightly or asked about, and the preview is where it is put right."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import pytest
from msgspec import Meta

from kit import Player, Table, read_roster
from kit.files import File, FileError, FileWarning, preview_roster, read_rulings, rulings_text
from kit.games import janken, quiver, tqb, upkeep
from kit.widgets import CharacterSheet, QuiverLists
from tests.files.saving import as_workbook
from tests.files.test_pages import importing, words

RELEASED = Path(__file__).parent / "released"


def names(players):
    return [player.name for player in players]


def previewing(text, game=tqb):
    importer, _ = importing(game.Game())
    importer.offer(text)
    return importer


@pytest.mark.parametrize(
    ("text", "meant", "note"),
    [
        ("Alex, Sim", ["Alex", "Sim"], ""),
        ("Alex, Child, Betty", ["Alex", "Child", "Betty"], ""),
        ("Alex, Betty\nCharles, Dana", ["Betty Alex", "Dana Charles"], "and not two names"),
        ("Ana Ek\nOkafor, Sam", ["Ana Ek", "Sam Okafor"], "Put given names first"),
        ("Ana Ek\nCount Zero 2", ["Ana Ek", "Count Zero 2"], ""),
        ("Name\nAna Ek\n\nCount Zero 2", ["Ana Ek", "Count Zero 2"], ""),
        ("Class 7B\nAna Ek\nBo Li", ["Class 7B", "Ana Ek", "Bo Li"], ""),
        ("Ana Ek <a@example.org>", ["Ana Ek"], "email addresses"),
        ('"Ek, Ana" <a@example.org>; "Li, Bo" <b@example.org>', ["Ana Ek", "Bo Li"], "email addresses"),
        ("Ana Ek <a@example.org>\nBo Li", ["Ana Ek", "Bo Li"], "email address"),
        ("Student Last Name,Student First Name\nEk,Ana\nLi,Bo", ["Ana Ek", "Bo Li"], ""),
        ("Prénom,Nom de famille\nAna,Ek\nBo,Li", ["Ana Ek", "Bo Li"], ""),
        ("Character,Player\nSefa,Ann\nPim,Ann", ["Sefa", "Pim"], "named from “Character”"),
        ("Name\nŁukasz".encode("cp1250"), ["£ukasz"], "if any letters look wrong"),
        ("Name\nJosé".encode("mac_roman"), ["JosŽ"], "if any letters look wrong"),
    ],
)
def test_rosters(text, meant, note, recwarn):
    assert names(read_roster(text)) == meant
    told = " ".join(str(each.message) for each in recwarn if each.category is FileWarning and each.filename == __file__)
    assert note in told if note else not told


@pytest.mark.parametrize("text", ["Zoë\n", "Chloé\nNoé\n", "Ömer\nAlex\n€5", "12½%", "Núñez\nÉloïse\n", "✓\n", "李\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_short_list_keeps_its_letters(text, encoding):
    data = text.encode(encoding, "ignore") + (b"" if encoding != "cp1252" else b"Jo")
    assert preview_roster(data).value == preview_roster(File.pasted(data.decode(encoding))).value


def test_a_level_beside_an_email_is_kept():
    assert read_roster("First name,Last name,Email,Level\nAna,Ek,a@example.org,3") == [
        Player("Ana Ek", details={"level": 3})
    ]


def test_python_names_both_readings_and_the_preview_offers_each():
    with pytest.raises(FileError, match="no rows with a name in them, unless its one line is 2 names"):
        read_roster("Player, Alex")
    importer = previewing("Player, Alex")
    importer.shown.pick("shape cells")
    assert names(importer.reading.value) == ["Player", "Alex"]


@pytest.mark.parametrize(
    ("text", "tap", "meant"),
    [
        ("Alex, Betty\nCharles, Dana", "shape cells", ["Alex", "Betty", "Charles", "Dana"]),
        ("Class 7B\nAna Ek\nBo Li", "tick 0", ["Ana Ek", "Bo Li"]),
        ("Uczniowie\nAna Ek\nBo Li", "tick 0", ["Ana Ek", "Bo Li"]),
        ("Player\nAna Ek", "tick 0", ["Player", "Ana Ek"]),
        ("Name,Dice\nAna,1\nTotal,2", "tick 2", ["Ana", "Total"]),
    ],
)
def test_one_tap(text, tap, meant):
    importer = previewing(text)
    assert f'data-pick="{tap}"' in importer.shown.html
    importer.shown.pick(tap)
    assert names(importer.reading.value) == meant


def test_a_bad_row_holds_up_no_other_and_is_corrected_in_place():
    importer = previewing("Name,Purse\nSefa,12 gp 5 sp\nPim,3\npim,4", upkeep)
    shown = words(importer.shown.html)
    assert names(importer.reading.value) == ["Pim"] and "2 lines will be left out unless corrected" in shown
    assert "“12 gp 5 sp” holds more than one amount" in shown and "already in row 3" in shown
    importer.shown.edit("cell 1 1", "12"), importer.shown.edit("cell 3 0", "Pim B")
    assert [(each.name, each.details["purse"]) for each in importer.reading.value] == [
        ("Sefa", 12),
        ("Pim", 3),
        ("Pim B", 4),
    ]


def test_columns_are_pointed_at_their_meaning_after_a_refusal():
    text = "Kości;Gracz;Klasa\n18;Mina;Thief\n20;Otto;Bard"
    with pytest.raises(FileError):
        read_roster(text)
    importer = previewing(text)
    importer.shown.pick("tick 0"), importer.shown.edit("column 0 1", "name"), importer.shown.edit("column 0 0", "dice")
    assert importer.reading.value == [Player("Mina", details={"dice": 18}), Player("Otto", details={"dice": 20})]


def test_another_sheet_of_a_workbook_is_one_tap():
    importer = previewing(File(as_workbook(Old=[["Name"], ["Kay"]], New=[["Name"], ["Mina"]]), "two.xlsx"))
    importer.shown.pick("sheet New")
    assert names(importer.reading.value) == ["Mina"]


def test_traits():
    (typed,) = janken.read_characters("Name: Mara\nPhysical: Quick/Brawny/Tough\nMental: Alert and Clever\nSocial: n/a")
    assert (typed.physical, typed.mental, typed.social) == (("Quick", "Brawny", "Tough"), ("Alert", "Clever"), ())
    (row,) = janken.read_characters("Name,Physical,Talents,Skills,Knowledges\nMara,Quick,Brawl,Melee x2,Lore")
    assert row.abilities == {"Brawl": 1, "Melee": 2, "Lore": 1}


def test_a_typed_sheet_with_a_slip_is_corrected_beside_the_others():
    importer = previewing("Name: Ann\nPhysical: Quick x2 Wiry\nClan: Brujah\nName: Bo\nPhysical: Tough", janken)
    assert names(importer.reading.value) == ["Bo"] and "Clan Left out" in words(importer.shown.html)
    importer.shown.edit("cell 0 1", "Quick x2, Wiry")
    assert "Ann Physical 3" in words(importer.shown.html) and names(importer.reading.value) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Item\nTNT KEG\nRope", quiver.Item("TNT KEG")),
        ("Item\nSword d8", quiver.Item("Sword", die=8)),
        ("Item\nRations x3", quiver.Item("Rations", stacks=3, use="ration")),
        ("Item\n3x Rations", quiver.Item("Rations", stacks=3, use="ration")),
        ("Item\nBuckler +1 Armor", quiver.Item("Buckler", armor=1)),
        ("Item\nSling (d6, ranged)", quiver.Item("Sling", die=6, effect="ranged")),
        ("Item,Damage\nAxe,1d8 slashing", quiver.Item("Axe", die=8, effect="slashing")),
    ],
)
def test_items(text, item):
    assert quiver.read_lists(text).items[0] == item


def test_n_a_under_armor_is_shown_to_be_corrected():
    panel = QuiverLists(quiver.sample())
    panel.control("importer").offer("Adversary,Die,Armor,Health\nImp,d6,n/a,3\nOgre,d10,2,9")
    shown = words(panel.control("importer").shown.html)
    assert "Row 2, Armor: “n/a” could mean none or not known" in shown and "Ogre d10 · Armor 2 · Health 9" in shown


def test_a_list_replaced_by_one_with_no_signature_item_still_makes_characters():
    table = Table(quiver.Game(), ["Ann", "GM"], gm="GM")
    table.gm.play(quiver.AddLists(quiver.read_lists("Item\nAxe d8\nRope\nLamp\nMap\nChalk\nBell"), replace=True))
    assert re.search(r"\bAxe", str(CharacterSheet(table["Ann"]).control("Signature item").options))
    things = ["Rope", "Lamp", "Map", "Chalk", "Bell"]
    table["Ann"].play(quiver.Create(name="Wren", past=("a", "b"), present=("c", "d"), signature="Axe", items=things))
    assert [thing.name for thing in table.state.characters["Ann"].things] == ["Axe", *things]


class Odd(tqb.Game, frozen=True):
    name = "odd"
    share: Annotated[float, Meta(ge=0, le=50)] = 0.25
    motto: str = "Onward"


@pytest.mark.parametrize(("share", "motto"), [("0.5", "42"), ("1e-07", "1, 2"), ("42", "d8"), (".5", "yes")])
def test_a_ruling_that_is_a_float_or_text(share, motto):
    game = Odd(share=share, motto=motto)
    assert (game.share, game.motto) == (float(share), motto) and read_rulings(rulings_text(game), Odd) == game


def test_files_that_the_last_release_wrote_still_read():
    assert read_roster(RELEASED / "roster.csv") == [Player("Okafor, Sam", True, {"dice": 3}), Player("=1+1")]
    (odd,) = janken.read_characters(RELEASED / "janken.csv")
    assert (odd.physical, odd.abilities) == (("Hale and Hearty", "Fit/Trim"), {"Hunting/Tracking": 2})
    header, _, rest = (RELEASED / "janken.csv").read_text("utf-8").partition("\n")
    assert janken.read_characters(f"{header.upper()}\n{rest}") == [odd]
    assert quiver.read_sheets(RELEASED / "quiver.csv") == quiver.read_sheets(quiver.sheets_csv(quiver.sample()))
    assert read_roster(RELEASED / "upkeep.csv") == read_roster(upkeep.sheets_csv(upkeep.sample()))
    assert read_rulings(RELEASED / "rulings.txt") == upkeep.Game(chain=(4, 6, 100), starting_die=6)


def test_a_paste_loads_no_decoder_and_no_workbook_reader():
    code = "import sys, kit; kit.read_roster('A, B'); print(*{'charset_normalizer', 'openpyxl'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
