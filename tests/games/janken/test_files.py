import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kit import BadInput, Table
from kit.files import File, FileError
from kit.games import janken
from kit.games.janken import Character, preview_characters, read_characters
from kit.games.janken.files import preview_players
from kit.games.janken.files.spreadsheet import sheets_csv
from kit.games.janken.rules.sheets import STARTER, Sheet, checked, from_typed, typed
from kit.pages.setup import SetUp
from kit.table.shelf import Shelf

TYPED = """Name: Zoë
Physical (5): Lithe, Quick x2, Rugged (2)
Mental: Astute; Calm
Social:
  - Blunt
  - Regal x 2
Negative Physical: Sickly
Abilities: Melee x2, Lore (ghosts)
Willpower: 3
"""
ZOE = Character(
    "Zoë",
    ("Lithe", "Quick", "Quick", "Rugged", "Rugged"),
    ("Astute", "Calm"),
    ("Blunt", "Regal", "Regal"),
    {"Melee": 2, "Lore": 1},
    3,
    ("Sickly",),
)
XML = """<?xml version="1.0"?>
<grapevine version="3">
  <player name="Somebody Real"/>
  <wraith name="Noël &quot;Wick&quot; Marsh" willpower="5" tempwillpower="2">
    <traitlist name="Physical"><trait name="Lithe"/><trait name="Rugged" val="2"/></traitlist>
    <traitlist name="Social"/>
    <traitlist name="Mental"><trait name="Calm" val="3" note="secretly"/></traitlist>
    <traitlist name="Negative Mental" negative="yes"><trait name="Gullible"/></traitlist>
    <traitlist name="Abilities"><trait name="Lore" note="ghosts"/><trait name="Lore" val="2"/></traitlist>
    <traitlist name="Merits"><trait name="Lucky" val="1 or 3"/></traitlist>
    <notes><![CDATA[[ST]The traitor.[/ST]]]></notes>
  </wraith>
  <golem name="Doorstop"><traitlist name="Physical"><trait name="Heavy" val="2"/></traitlist></golem>
  <mortal name="Extra"/>
  <item name="Lantern"><traitlist name="Abilities"><trait name="Occult"/></traitlist></item>
</grapevine>
"""
TROUPE = [
    Character('Noël "Wick" Marsh', ("Lithe", "Rugged", "Rugged"), ("Calm",) * 3, (), {"Lore": 3}, 5, ("Gullible",)),
    Character("Doorstop", ("Heavy", "Heavy")),
    Character("Extra"),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
def test_every_ordinary_way_of_saving(tmp_path, encoding, ending):
    for text, characters in ((TYPED, [ZOE]), (XML, TROUPE)):
        path = tmp_path / "file"
        path.write_bytes(("\n" + text).replace("\n", ending).encode(encoding))
        assert read_characters(path) == characters


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Name: Zoë", "Zoë"),
        ("Name: Zoë", "Name: Zoë\nPriorities: Physical, Social, Mental"),
        ("Name: Zoë", "# Zoë\n====="),
        ("Name: Zoë", "Friday's game\nPlayer: Sam\nCHARACTER NAME :  Zoë \nClan: Nosferatu"),
        ("Physical (5):", "**Physical Traits:**"),
        ("Physical (5):", "5 Physical Traits:\n"),
        ("Physical (5):", "physical\t"),
        ("Physical (5):", "PHYSICAL - "),
        ("Quick x2", "Quick, quick"),
        ("Quick x2", "2x Quick"),
        ("Quick x2", "Quick ×2.0"),
        ("Quick x2", "Quick (x2)"),
        ("Quick x2, ", "Quick ●●○,\n"),
        ("Rugged (2)", "and Rugged 2."),
        ("Astute; Calm", "Astute / Calm"),
        ("  - Blunt\n  - Regal x 2", "Blunt\nRegal: 2"),
        ("  - Blunt\n  - Regal x 2", "1. Blunt\n2. Regal\t2"),
        ("Negative Physical: Sickly", "Disciplines\nObfuscate x2\nPotence\nNegative traits\n- Sickly x2"),
        ("Negative Physical: Sickly", "Neg. Physical: Sickly\nNegative Mental: none\nFlaws: Lame"),
        ("Negative Physical:", "Physical (negative):"),
        ("Abilities: Melee x2, Lore (ghosts)", "Skills: Melee 2\nKnowledges: Lore (ghosts, mostly)"),
        ("Willpower: 3", "WP 3"),
        ("Willpower: 3", "Willpower: 2/3"),
        ("Willpower: 3", "Willpower:\n●●●○○\n\nSent from my phone"),
    ],
)
def test_sheets_as_players_type_them(old, new):
    assert old in TYPED
    assert read_characters(TYPED.replace(old, new)) == [ZOE]


@pytest.mark.parametrize("marks", ['""', "“”", "„“", "””", "«»", "「」", '"”', '“"', "‘’", "''"])
@pytest.mark.parametrize("entry", ["{} x2", "2x {}", "{} (2).", "\n- {}: 2"])
def test_any_keyboards_quotes_keep_a_name_whole(marks, entry):
    abilities = entry.format("Lore (ghosts)".join(marks)) + ", Thieves’ Cant"
    (read,) = read_characters(f"Physical: Quick\nAbilities: {abilities}\n")
    assert read.abilities == from_typed({"abilities": abilities}).abilities == {"Lore (ghosts)": 2, "Thieves’ Cant": 1}


def test_curly_quotes_keep_commas_and_survive_the_editor():
    assert from_typed({"social": "“Tall, dark” x2, “Sly”"}).social == ("Tall, dark", "Tall, dark", "Sly")
    odd = Character(social=("“Sly", "Wry”", "“Odd”", "‘Tis", "'Arch'", "Lore “old (very)”"))
    assert from_typed(typed(odd)) == odd


@pytest.mark.parametrize("entry", ["“Lore (ghosts) x2", '"Lore (ghosts) x2', "Lore “ghosts (old)”", "‘Tall, dark’"])
def test_quotes_that_would_be_misread_are_refused(entry):
    with pytest.raises(FileError, match=r"Line 2: .* round the whole name"):
        read_characters(f"Physical: Quick\nAbilities: {entry}\n")


def test_a_count_between_two_words_is_a_missing_comma():
    with pytest.raises(FileError, match="is not clear"):
        read_characters("Physical (2): Rugged (2) Wiry\n")


@pytest.mark.parametrize("label", ["Name: ", ""])
def test_several_sheets_in_one_paste(label):
    text = "\n".join(TYPED.replace("Name: Zoë", label + name) for name in ("Zoë", "<b>Al</b>", "李"))
    assert [(each.name, each.physical) for each in read_characters(text)] == [
        (name, ZOE.physical) for name in ("Zoë", "<b>Al</b>", "李")
    ]


def test_the_preview_says_what_was_left_out_and_never_repeats_a_note():
    typed_notes = " ".join(preview_characters(TYPED + "Notes: the traitor\n").notes)
    assert "(“Notes”), as challenges do not use them" in typed_notes
    assert "1 player and 1 item" in " ".join(preview_characters(XML).notes)
    assert "traitor" not in typed_notes + repr(preview_characters(XML))
    assert "“Lithe Quick” is read as one trait." in preview_characters("Physical: Lithe Quick\n").notes


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "ha"}">' for n in range(12))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (TYPED.replace("(5)", "(6)"), "Line 2: Physical says 6, but lists 5 traits"),
        (TYPED.replace("Lithe, Quick x2,", "Quick x2 Lithe,"), "Line 2: “Quick x2 Lithe” is not clear"),
        (TYPED.replace("Astute; Calm", "7"), "Line 3: “7” is not clear"),
        (TYPED.replace("; Calm", "\nCalm"), "Line 4: “Calm” belongs to no heading"),
        (TYPED.replace("Calm", "Dim (negative)"), "Line 3: .* is a negative trait"),
        (TYPED.replace("x 2", "x 999999"), "Line 6: The count of “Regal”"),
        (TYPED.replace("Willpower: 3", "Willpower: lots"), "Line 9: Willpower must be"),
        (TYPED + "Mental: Wise\n", "Line 10: “Mental” comes twice"),
        ("Alex\nBetty\n", "holds no characters"),
        (XML.replace('val="3"', 'val="2-3"'), "Line 7, Noël .* value of “Calm”"),
        (XML[:400], "XML is damaged"),
        ('<grapevine><item name="Lantern"/></grapevine>', "holds no characters"),
        (f'<!DOCTYPE g [{LAUGHS}]><grapevine><mage name="&e11;"/></grapevine>', "declares its own entities"),
        ('<!DOCTYPE g SYSTEM "other.dtd"><grapevine/>', "declares its own entities"),
        ("<grapevine>" + "<a>" * 10_000, "nested more than 50"),
        (b"\x04\x00GVBE\x00\x00\x08@", "binary Grapevine file.*save it as XML"),
        (b" " * 4_000_001, "over the limit"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_wrong_file_is_refused_with_its_cause(source, words):
    with pytest.raises(FileError, match=words):
        read_characters(source)


def mutations(text):
    scraps = st.text(max_size=6) | st.sampled_from(
        ["\n", ":", "x", "(", '"', "9" * 5000, "٣", "²", "Name", "Willpower", "<trait/>", "</wraith>", "&", "\t", "/"]
    )

    def edited(edits):
        result = text
        for at, cut, scrap in edits:
            result = result[:at] + scrap + result[at + cut :]
        return result

    return st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 12), scraps), max_size=4).map(edited)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(
    st.binary(max_size=200).map(File)
    | (st.text() | mutations(TYPED) | mutations(XML) | st.deferred(lambda: mutations(CSV))).map(File.pasted)
)
def test_the_reader_returns_playable_characters_or_raises_its_own_error(file):
    try:
        characters = read_characters(file)
    except FileError as refusal:
        assert str(refusal).endswith((".", "?"))
    else:
        assert characters
        for character in characters:
            assert from_typed(typed(character)) == checked(character)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.text(' ,;"()[]x2-/.:Aé●', min_size=1, max_size=8), min_size=1, max_size=4))
def test_any_trait_survives_being_typed_out_and_read_back(names):
    try:
        character = checked(Character(physical=tuple(names), abilities=dict.fromkeys(names, 2)))
    except BadInput:
        return
    assert from_typed(typed(character)) == character


def test_characters_take_their_seats():
    table = Table(janken.Game(), [character.as_player() for character in read_characters(XML)])
    assert [sheet.character for sheet in table.state.sheets.values()] == [checked(each) for each in TROUPE]
    assert "Rugged" not in repr(table.audience.view)


def test_printed_sheets_keep_text_as_text():
    page = janken.printable([ZOE, Character("<b>Al</b>", ("<i>Sly</i>",))])
    assert "<b>" not in page and "<i>" not in page
    assert "&lt;b&gt;Al" in page
    assert page.count("☐") == 5 + 2 + 3 + 3 + 3 + 1


def test_a_vampire_whose_aura_is_written_twice_as_grapevine_does():
    vampire = '<vampire name="Vee > aura=" aura="Pale"\n  aura="+1" willpower="{}"/>'
    assert (
        read_characters(f"<grapevine>{vampire.format(4) * 2}</grapevine>")
        == [Character("Vee > aura=", willpower=4)] * 2
    )
    with pytest.raises(FileError, match=r"Line 2: .*duplicate attribute"):
        read_characters("<grapevine>" + vampire.format('4" willpower="5') + "</grapevine>")


def test_negative_traits_go_to_the_right_sheet_and_never_keep_one_out():
    cast, notes = preview_characters(
        "Ann\nPhysical: Quick\n\nBo\nNegative: Lame\nPhysical: Wiry\nNegative Mental: 2-3\n"
    )
    assert [(each.name, each.negative) for each in cast] == [("Ann", ()), ("Bo", ("Lame",))]
    assert any("Left out line 7, of negative traits" in note for note in notes)
    odd = XML.replace('<trait name="Gullible"/>', '<trait name="Gullible" val="1 or 2"/><trait name=""/>')
    assert read_characters(odd) == TROUPE


CSV = """Player,Character,Physical,Mental,Social,Abilities,WP,Negative Physical,Clan,GM
Sam,Zoë,"Lithe, Quick x2, Rugged (2)",Astute; Calm,"Blunt
Regal x2","Melee x2, Lore",3,Sickly,Brujah,
Kim,Teller,,,,,,,,yes
"""


@pytest.mark.parametrize(
    "text",
    [CSV, "Friday's cast\n\n" + CSV.replace(",3,", ",3E+00,"), CSV.replace("Physical,M", "Physical traits (7),M")],
)
def test_a_spreadsheet_has_a_character_to_a_row(text):
    assert read_characters(text) == [ZOE, Character("Teller")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,Physical\nAnn,7\n", "Row 2, Physical: “7” is only a count"),
        ("Name,Physical,WP\nAnn,Quick,lots\n", "Row 2, WP: Willpower must be"),
        ("Name,Physical\nAnn,Quick, Wiry\n", "more cells than the header"),
        ("Physical,Mental\nQuick,Calm\n", "none of its columns is called"),
    ],
)
def test_a_wrong_spreadsheet_is_refused_with_its_row(text, words):
    with pytest.raises(FileError, match=words):
        read_characters(text)


def test_any_sheet_survives_a_csv_file():
    odd = Character("=1+1", ("=Sly", "-Wry", 'Tall, "dark"'), ("@home",), ("+1",), {"Lore (ghosts)": 2}, 0, ("A;B",))
    cast = [ZOE, odd, *TROUPE]
    assert read_characters(sheets_csv((each.name, Sheet(each)) for each in cast)) == cast


def set_up(tmp_path):
    started = []
    return SetUp(janken.Game(), Shelf(tmp_path), started.append), started


@pytest.mark.parametrize(
    ("text", "names", "first", "gm"),
    [
        (XML, [each.name for each in TROUPE], TROUPE[0], "*"),
        (CSV, ["Zoë", "Teller"], ZOE, "Teller"),
        (TYPED * 2, ["Zoë", "Zoë 2"], ZOE, "*"),
        ("Name,GM\nAlex\nBetty,yes", ["Alex", "Betty"], STARTER, "Betty"),
    ],
)
def test_a_table_starts_straight_from_a_file_and_is_private(tmp_path, text, names, first, gm):
    page, started = set_up(tmp_path)
    page.roster.is_open = True
    page.control("roster").offer(File(text.encode(), "cast"))
    assert ("Physical " + str(len(first.physical)) + " · " in page.control("roster").shown.html) == (first != STARTER)
    page.control("roster").confirm.click()
    page.control("Start the table").click()
    (table,) = started
    assert (table.state.keys, table.state.gm, table.game.private) == (names, gm, True)
    assert table.state.sheets[names[0]].character == checked(first)
    assert "Rugged" not in repr(table.audience.view)


def test_sheets_pasted_as_names_are_noticed_and_privacy_can_be_declined(tmp_path):
    page, started = set_up(tmp_path)
    page.names.enter("Ann\nPhysical: Quick\n\nBo\nPhysical: Wiry")
    page.control("Rulings").is_open = True
    page.control("private").enter("no")
    page.control("Start the table").click()
    assert not started
    page.control("roster").confirm.click()
    page.control("Start the table").click()
    assert (started[0].state.keys, started[0].game) == (["Ann", "Bo"], janken.Game())


def workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return File(data.getvalue(), "cast.xlsx")


def test_a_workbook_of_characters_is_told_from_a_roster():
    cast = workbook(["Name", "Physical", "Willpower"], ["Ann", "Quick x2", 3])
    assert read_characters(cast) == [Character("Ann", ("Quick", "Quick"), willpower=3)]
    roster = workbook(["Name", "Dice"], ["Ann", 3])
    assert preview_players(roster) is None
    with pytest.raises(FileError, match="columns such as Name and Physical"):
        read_characters(roster)
