"""Editing bonds and lists, and sheets that leave the table as CSV."""

import csv
import io
import random

import pytest
from msgspec.structs import replace

from kit import BadInput, Table
from kit.files import FileError
from kit.games import quiver as q
from kit.games.quiver.rules.samples import KINDS, title_of
from kit.games.quiver.widgets import CharacterSheet, QuiverLists
from kit.games.quiver.widgets.sheet_files import BRING
from kit.testing import NAMES, some_legal_move
from tests.finding import on_screen, opened
from tests.games.quiver.party import create, names, party, refused, sheet, wound
from tests.games.quiver.test_conformance import EveryMove


@pytest.fixture
def table():
    table = party(create(), create("Bo"), create("Cy"))
    table["A"].play(q.Bond("B", "We met.", "At sea")), table["B"].play(q.Bond("A", "We met.", "On land"))
    return table


def bonds(table):
    return [(tie.by, tie.sentence, tie.how) for tie in table.state.bonds]


def empty():
    return Table(q.Game(), ["A", "GM"], gm="GM")


def test_either_end_of_a_bond_or_the_gm_changes_it(table):
    refused(table["C"], q.RemoveBond("B", "We met.", by="A"), "Only the GM")
    refused(table["A"], q.EditBond("B", "We met.", " "), "cannot be blank")
    refused(table["A"], q.EditBond("B", "We met."), "already")
    refused(table["A"], q.RemoveBond("C", "We met."), "Wren and Cy have no bond")
    table["B"].play(q.EditBond("Wren", "We met.", "We fought."))
    table["B"].play(q.EditBond("Wren", "We met.", how=""))
    assert bonds(table) == [("A", "We met.", ""), ("B", "We fought.", "On land")]
    table.gm.play(q.RemoveBond("B", "We met.", by="A"))
    table["A"].play(q.Bond("C", "A new friend."))
    assert [sentence for _, sentence, _ in bonds(table)] == ["We fought.", "A new friend."]


def test_the_sheet_edits_the_bond_that_is_picked(table):
    panel = CharacterSheet(table["A"])
    opened(panel, "Edit or remove a bond")
    panel.control("Its sentence").enter("Half typed")
    panel.control("Bond").enter(panel.control("Bond").options[1][1])
    assert (panel.control("Its sentence").value, panel.control("How it applies now").value) == ("We met.", "On land")
    panel.control("Its sentence").enter("We fought.")
    table["C"].play(q.Drop("Rope"))
    panel.control("Save the bond").click()
    assert bonds(table) == [("A", "We met.", "At sea"), ("B", "We fought.", "On land")]
    panel.control("Remove the bond").click()
    assert len(bonds(table)) == 2, "it asks first"


def test_an_entry_is_edited_in_place_and_sheets_keep_theirs(table):
    table.gm.play(q.AddLists(q.Lists(words=("Salt", "Mothh", "Tin"), items=(q.Item("rope", "tiny"),))))
    table.gm.play(q.EditEntry("mothh", q.Lists(words=("Moth",))))
    assert table.state.own_lists.words == ("Salt", "Moth", "Tin")
    table.gm.play(q.EditEntry("Torch", q.Lists(items=(q.Item("Brand", die=4),))))
    table.gm.play(q.RemoveEntry("items", "Rope"))
    listed = [item.name.casefold() for item in table.state.lists.items]
    assert "brand" in listed and not {"torch", "rope"} & set(listed)
    assert {"Rope", "Torch"} <= {thing.name for thing in sheet(table).things}
    assert "Troll" not in table.gm.play(q.RemoveEntry("adversaries", "Toll Troll")).text
    refused(table["A"], q.RemoveEntry("words", "Salt"), "Only the GM")
    refused(table["A"], q.EditEntry("Salt", q.Lists(words=("Sal",))), "Only the GM")
    refused(table.gm, q.EditEntry("Salt", q.Lists(words=("tin",))), "has “tin” already")
    refused(table.gm, q.EditEntry("Salt", q.Lists()), "one entry")
    refused(table.gm, q.EditEntry("Brand", q.Lists(items=(q.Item("Brand", die=7),))), "sides")
    refused(table.gm, q.RemoveEntry("words", "Sallt"), "Salt")


@pytest.mark.parametrize("kind", KINDS)
def test_a_list_keeps_its_last_entry(kind):
    table = empty()
    *others, last = map(title_of, getattr(table.state.lists, kind))
    for name in others:
        table.gm.play(q.RemoveEntry(kind, name))
    refused(table.gm, q.RemoveEntry(kind, last), "the last")
    table.gm.play(q.ReadyParty())


def test_the_lists_form_shows_each_entry_as_it_is_and_stays_on_one_that_is_saved(table):
    table.gm.play(q.AddLists(q.Lists(items=(q.Item("Tonic", "tiny", use="potion"),))))
    panel = QuiverLists(table)
    opened(panel, "Edit or remove one")
    for kind in KINDS:
        panel.control("Kind").enter(kind)
        for entry in getattr(table.state.lists, kind):
            panel.control("Entry").enter(title_of(entry))
            assert getattr(panel.control("Save the entry").action.make().new, kind) == (entry,)
    (
        panel.control("Kind").enter("items"),
        panel.control("Entry").enter("Rope"),
        panel.control("Item name").enter(" Silk  Rope"),
    )
    panel.control("Save the entry").click()
    assert panel.control("Entry").value == panel.control("Item name").value == "Silk Rope"


def as_carried(character):
    things = tuple(replace(thing, id=at) for at, thing in enumerate(character.things, 1))
    return replace(character, things=things, last_id=len(things))


def assert_carries(table):
    read = {character.name: character for character in q.read_sheets(q.sheets_csv(table))}
    for key in table.state.living:
        there = empty()
        there["A"].play(q.Carry(read[sheet(table, key).name]))
        assert sheet(there) == as_carried(sheet(table, key))


@pytest.mark.parametrize("seed", range(6))
def test_whatever_play_does_to_a_sheet_is_carried(seed):
    rng, table = random.Random(seed), Table(EveryMove(), NAMES[:5], seed=seed)
    table.gm.play(q.ReadyParty())
    for turn in range(120):
        seat, move = some_legal_move(table, rng)
        seat.play(move)
        if turn % 10 == 0 and table.state.characters:
            assert_carries(table)


@pytest.mark.parametrize(
    "text", ["=1+1", "a;=b", "Total", "# one", "-", 'Gorm "the, Red"', "Kind", "李" * 60, "- x", "'"]
)
def test_awkward_text_is_carried_and_is_never_a_formula(text):
    items = (q.Item(text), "Rope", "Rope", "Rope", q.Item("Alchemical Supplies"))
    move = q.Create(text, (text, text), (text, text), "Grimoire", items, text, text, (text, "=Ash"), (text,) * 3)
    table = party(move)
    table["A"].play(q.Use(sheet(table).carrying("potion")[0].id)), table["A"].play(q.Suffer(text))
    assert_carries(table)
    assert not any(cell.startswith(("=", "-")) for row in csv.reader(io.StringIO(q.sheets_csv(table))) for cell in row)


def test_the_csv_has_a_row_for_each_thing_and_may_be_sorted(table):
    wound(table, 4)
    text = q.sheets_csv(table["C"], "Wren")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["Kind"] for row in rows] == ["character", *["item"] * 6, "condition", "bond", "bond"]
    assert (rows[0]["Player"], rows[0]["Guard"], rows[7]["Row"], rows[8]["How"]) == ("A", "6", "4", "At sea")
    header, *lines = text.splitlines()
    (wren,) = q.read_sheets("\n".join([header, *reversed(lines)]))
    assert names(wren.things) == names(sheet(table).things)[::-1]
    for nothing in (lambda: q.sheets_csv(empty()), lambda: q.sheets_csv(table, "GM"), lambda: q.sheets_csv("party")):
        with pytest.raises(BadInput):
            nothing()


HEAD = "Kind,Character,Name,Count,Guard\ncharacter,Al,,,\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,GM\nAlex,no", "not a Quiver sheet"),
        ("Alex\nBetty", "not a Quiver sheet"),
        ("Character,Level\nAlex,3", "not a Quiver sheet"),
        (HEAD + "item,Ali,Rope,,", "Row 3: “Ali” has no row"),
        (HEAD + "character,Al,,,", "Row 3: “Al” has a character row already"),
        (HEAD + "item,Al,,,", "Row 3: this item has nothing under Name"),
        (HEAD + "item,Al,Rope,2,", "Row 3: The count of Rope"),
        (HEAD + "condition,Al,Wound,,", "Row 3: The wound row"),
        (HEAD + "character,Bo,,,lots", "Row 3, Guard"),
    ],
)
def test_a_bad_file_is_refused_by_its_row(text, words):
    with pytest.raises(FileError, match=words):
        q.read_sheets(text)


def test_a_carried_sheet_must_obey_the_rules(table):
    wren, there = sheet(table), empty()
    for fields, words in [
        ({"guard": 7}, "Guard"),
        ({"status": "dead"}, "is dead"),
        ({"hands": 0}, "more in the hands"),
        ({"things": wren.things[1:] * 3}, "more on the body"),
        ({"things": (replace(wren.things[1], words=("Ash",)),)}, "only a Grimoire"),
        ({"things": (replace(wren.things[1], place="loose"),)}, "is an item"),
    ]:
        refused(there["A"], q.Carry(replace(wren, **fields)), words)
    refused(table["A"], q.Carry(wren, "Other"), "must retire first")
    refused(table.gm, q.Carry(wren), "already has a “Wren”")


def test_a_character_goes_from_one_page_to_another(table):
    here = CharacterSheet(table["B"])
    opened(here, "Download sheets")
    assert not on_screen(here, BRING) and here.control("This sheet as CSV").file().name == "bo-sheet.csv"
    other = Table(q.Game(), ["A", "B"])
    other["B"].play(create("Bo"))
    panel = CharacterSheet(other["A"])
    opened(panel, BRING)
    panel.control("importer").offer(here.control("Every sheet as CSV").file())
    assert "Bonds stay behind" in panel.control("importer").shown.html
    panel.control("Character").enter("Bo"), panel.control("importer").confirm.click()
    assert "already has a “Bo”" in panel.message and panel.control("importer").reading
    panel.control("Name at this table").enter("Old Bo"), panel.control("importer").confirm.click()
    assert sheet(other) == replace(sheet(table, "B"), name="Old Bo") and not on_screen(panel, BRING)
