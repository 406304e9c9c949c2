import io
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit.files import File, FileError
from kit.games import quiver as q
from tests.games.quiver.party import party

FOES = (q.Adversary(8, 2, 12, 'Gorm "the Red"'), q.Adversary(6, 0, 5, "Zoë"))
BONDS = ("You saved me, twice; I forget nothing.", 'We call it "the incident".')


def read(text, kind=None):
    return q.preview_lists(File.pasted(text), kind)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'Name,Die,Armor,Health\n"Gorm ""the Red""",d8,2,12\nZoë,d6,0,5\n',
        'My bestiary\r\n\r\n HP ;MONSTER;Armour;Attack\r\n12.0;Gorm "the Red";2;1d8\r\n\r\n5;Zoë;-;6\r\n',
    ],
)
def test_adversaries_however_they_are_saved(text, encoding):
    assert q.read_lists(text.encode(encoding)) == q.Lists(adversaries=FOES)


def test_adversaries_with_no_header_say_how_they_were_read():
    lists, notes = read('Gorm "the Red"\td8\t2\t12\nZoë\tD6\t0\t5', "adversaries")
    assert lists.adversaries == FOES and "column 3 as Armor" in notes[0]


def test_items_by_columns_or_tags():
    items = (
        q.Item("Pike", "bulky", die=8, signature=True),
        q.Item("Rations", stacks=4, use="ration"),
        q.Item("Key", "tiny"),
    )
    lists, notes = read(
        "Item,Slots,Damage,Stacks,List,Price\nPike,2,d8,,Signature,9\nRations,1,-,4,Starting,1\nKey,0.5,,,,"
    )
    assert lists.items == items and notes == ("Left out the column “Price”.",)
    assert read("Name;Tags\nPike;Bulky, d8, signature\nRations;Stacks 4\nKey;Tiny").value.items == items
    table = party()
    table.gm.play(q.AddLists(lists))
    assert table.state.lists.items[:3] == items


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("\n".join(BONDS), "bonds"),
        ("\n".join(("```", "Bond", *BONDS, "```")), None),
        ("Bonds\n" + "\n".join(f"{n}. {bond}" for n, bond in enumerate(BONDS, 1)), None),
        ('d6,Bond\n1,"You saved me, twice; I forget nothing."\n2,"We call it ""the incident""."', None),
        ('Bond\n"You saved me, twice; I forget nothing."\n"We call it ""the incident""."', "bonds"),
    ],
)
def test_a_bond_keeps_its_commas(text, kind):
    assert read(text, kind).value == q.Lists(bonds=BONDS)


@pytest.mark.parametrize(
    ("text", "kind"), [("Word\nAsh\n李\nash", None), ("Ash, 李", "words"), ("- Ash\n- 李", "words")]
)
def test_words(text, kind):
    assert read(text, kind).value == q.Lists(words=("Ash", "李"))


def test_a_workbook_gives_a_list_for_each_named_sheet():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Ideas"])
    for title, rows in [("Monsters", [["Name", "Die", "HP"], ["Zoë", 6, 5]]), ("Words", [["Ash"], ["Salt"]])]:
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(saved)
    lists, notes = q.preview_lists(saved.getvalue())
    assert lists == q.Lists(adversaries=FOES[1:], words=("Ash", "Salt")) and "Left out the sheet “Sheet”." in notes


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("Name,Die,Health\nImp,d7,3", None, "Row 2, Die"),
        ("Name,Die,Health\nImp,d6,", None, "Row 2 has nothing under Health"),
        ("Name,Die,Health\nImp,d6,3\nimp,d8,3", None, "Row 3.*row 2 too"),
        ("Item,Size,Stacks\nLogs,bulky,3", None, "Row 2.*both stack"),
        ("Item,Bulky,Tiny\nLogs,x,x", None, "Row 2.*two different"),
        ("Item,Tags\nLogs,d7", None, "Row 2, Tags"),
        ('Bond\n"One line,\nand another', None, "Row 2 opens a quotation"),
        ("Ash\nSalt", None, "does not say what it lists"),
        ("Name,Die,Armor\nImp,d6,1", None, "does not say what it lists"),
        ("Word\nAsh", "items", "another kind"),
        ("Name,Die,Health\nImp,d6,3", "bonds", "another kind"),
        ("Word\n" + "\n".join(f"w{n}" for n in range(501)), None, "at most 500"),
    ],
)
def test_a_wrong_file_names_its_row_and_cause(text, kind, words):
    with pytest.raises(FileError, match=words):
        read(text, kind)


_CELLS = st.sampled_from(["Name", "Item", "Bond", "Die", "Health", "Tags", "Size", "d8", "3", "-", "", '"', "Tiny"])


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(_CELLS | st.text(max_size=6), max_size=4).map(",".join), max_size=4).map("\n".join),
    st.sampled_from([None, "items", "adversaries", "words", "bonds"]),
)
def test_whatever_is_read_can_be_played(text, kind):
    with suppress(FileError):
        assert party().gm.check(q.AddLists(read(text, kind).value)) is None


def test_tags_in_brackets_after_a_name_are_tags():
    items = read("Item\nBow (d6, Bulky)\nRations [Stacks 3]\nRope (50 ft)").value.items
    assert items == (q.Item("Bow", "bulky", die=6), q.Item("Rations", stacks=3, use="ration"), q.Item("Rope (50 ft)"))
    assert read("Sword (d8)\nRope", "items").value.items == (q.Item("Sword", die=8), q.Item("Rope"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Item,Die\nBow (d6),d8", "Row 2.*two different values for its die"),
        ("Word\nAsh, Salt\nFire", "Row 2.*more than one Word"),
    ],
)
def test_an_entry_that_could_be_misread_is_refused(text, words):
    with pytest.raises(FileError, match=words):
        read(text)


TAGGED = {
    "Chainmail (2 Armor, bulky)": q.Item("Chainmail", "bulky", armor=2),
    "Shield (+1 Armor)": q.Item("Shield", armor=1),
    "Sword (d10 damage)": q.Item("Sword", die=10),
    "Rations (3 uses)": q.Item("Rations", stacks=3, use="ration"),
    "Bucket (stacks)": q.Item("Bucket", stacks=3),
    "Wand of the Northern Lights (Relic, 2 charges)": q.Item("Wand of the Northern Lights", charges=2),
    "Pike (old) [Damage: 1d8] (bulky)": q.Item("Pike (old)", "bulky", die=8),
}


@pytest.mark.parametrize(("header", "end"), [("", ""), ("Item\n", ""), ("Item,Origin\n", ","), ("Item;Origin\n", ";")])
def test_tags_as_people_write_them(header, end):
    lists, notes = read(header + "\n".join(line + end for line in TAGGED), None if header else "items")
    assert lists.items == tuple(TAGGED.values())
    assert len(notes) == 1 and "“Bucket” stacks 3" in notes[0]


@pytest.mark.parametrize("line", TAGGED)
def test_one_tagged_item_alone(line):
    assert read(line, "items").value.items == (TAGGED[line],)


def test_a_word_among_tags_that_is_none_gets_a_note():
    lists, notes = read("Item\nBow (d6, Bluky)")
    assert lists.items == (q.Item("Bow", die=6, effect="Bluky"),) and "“Bluky” is no tag" in notes[0]


def test_brackets_that_only_look_like_tags_get_a_note():
    lists, notes = read("Item\nMaul (2d6 damage)\nRope (50 ft, hemp)")
    assert lists.items == (q.Item("Maul (2d6 damage)"), q.Item("Rope (50 ft, hemp)"))
    assert len(notes) == 1 and "Maul" in notes[0]


@pytest.mark.parametrize(
    ("text", "names", "heading"),
    [
        (
            "Item,Die,Armor\nWEAPONS,,\nSword,d8,\nArmor,,\nMail,,2\nRope,,\nTNT,,\nMap,,",
            "Sword Mail Rope TNT Map",
            "WEAPONS",
        ),
        ("Item\n- Rope\nFor sale:\n- Sword (d8)", "Rope Sword", "For sale:"),
        ("Name,Die,Health\nUNDEAD,,\nGhoul,d6,4", "Ghoul", "UNDEAD"),
        ("Bond\nFAMILY,,\nSiblings.", "Siblings.", "FAMILY"),
        ("ITEM,DIE\nROPE,\nSWORD,d8", "ROPE SWORD", None),
        ("Word\nFIRE\nAsh", "FIRE Ash", None),
    ],
)
def test_a_heading_is_no_entry(text, names, heading):
    lists, notes = read(text)
    found = (*lists.items, *lists.adversaries, *lists.words, *lists.bonds)
    assert [getattr(entry, "name", entry) for entry in found] == names.split()
    assert heading in notes[0] and "as a heading" in notes[0] if heading else not notes


@pytest.mark.parametrize(("first", "second"), [("", ""), ("1. ", "2. "), ("  - ", "  - "), ("  ", "  ")])
def test_a_wrapped_bond_is_one_bond(first, second):
    lists, notes = read(f"{first}You saved me,\n    twice; I forget\n    nothing.\n{second}{BONDS[1]}", "bonds")
    assert lists.bonds == BONDS and "2 and 3" in notes[0]


def test_bonds_keep_the_row_limit():
    with pytest.raises(FileError, match="at most 5,000 rows"):
        read("We met.\n" * 5001, "bonds")
