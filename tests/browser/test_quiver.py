import re

from playwright.sync_api import expect

from kit.games import quiver
from tests.browser.driving import PHONE, access_faults, button, field, layout_faults, see, tap, turn_to, until

REAL = re.compile("^Real dice")


def roll(page, table, faces):
    """Types real dice into the one box that takes them."""
    moves = len(table.log)
    tap(page, "Real dice")
    field(page, REAL).fill(faces)
    tap(page, "Use these dice")
    until(lambda: len(table.log) > moves, f"the roll of {faces}")
    expect(field(page, REAL)).to_have_count(0)


def create(page, name, kit):
    labels = (
        "Character's name",
        "Past: description",
        "Past: occupation",
        "Present: description",
        "Present: occupation",
    )
    for label, text in zip(labels, (name, "Lost", "Page", "Proud", "Mason"), strict=True):
        field(page, label).fill(text)
    tap(page, "Next: pick items")
    tap(page, kit)


def test_from_creation_to_camp_on_one_screen(server, visit):
    table = server.table(quiver.Game(), ["Alex", "Zoë", "Charles"], gm="Charles")
    page = visit(server.host("quiver", table))
    tap(page, "Sheet")
    create(page, 'Gorm "the Red"', "Vanguard")
    see(page, "8 of 12 slots")
    tap(page, "Create the character")
    tap(page, "Make a character for Zoë")
    create(page, "<b>Al</b>", "Wordsmith")
    tap(page, "Mist")
    tap(page, "Bind")
    tap(page, "Create the character")
    for left in ("2 bonds to go", "1 bond to go"):
        see(page, left)
        tap(page, "Make the bond")
    field(page, "The group's identity").fill("Unpaid interns")
    tap(page, "Name the group")

    field(page, "Playing as").select_option(label="Alex")
    tap(page, "Pick up an item")
    field(page, "Item").select_option(label="Ladder (Bulky)")
    field(page, "How many").fill("2")
    tap(page, "Add it")
    see(page, "12 of 12 slots used in all: full")
    assert access_faults(page) == []

    tap(page, "Fight")
    field(page, "From the list").select_option(label="Toll Troll")
    see(page, "One on one against Toll Troll")
    tap(page, "Start the fight")
    see(page, "Full pack −1")
    roll(page, table, "6 1 1 1 1")
    see(page, "<b>Al</b> rolls initiative")
    roll(page, table, "1 1 1 1 1 1")
    tap(page, "Let it stand")
    see(page, "Retaliation costs up to 1")
    roll(page, table, "5")
    tap(page, "End the turn")
    see(page, "It wounds")
    roll(page, table, "8")
    see(page, "has 1 wound to roll")
    roll(page, table, "4")
    tap(page, "Break Torch ×3")

    tap(page, "<b>Al</b> opens")
    tap(page, "Spell")
    field(page, "Intent").fill("blind the troll")
    roll(page, table, "1 2 3 4 5 1")
    see(page, "A push succeeds 66.5%")
    assert access_faults(page) == []
    roll(page, table, "6 2 3 4 5 1")
    see(page, "The spell is cast.")
    tap(page, 'Next: Gorm "the Red"')
    see(page, "It fells Toll Troll")
    roll(page, table, "10")
    see(page, "The party won the fight.")

    tap(page, "Camp")
    tap(page, "Make camp")
    tap(page, "Eat and sleep")
    tap(page, "Play music")
    tap(page, "Eat two Rations and sleep: −2 Fatigue")
    tap(page, "Break camp")
    see(page, "The party breaks camp.")
    gorm, al = table.state.characters.values()
    assert [(thing.name, thing.row) for thing in gorm.conditions] == [("Wound", 4)]
    assert not al.conditions and [thing.count for thing in al.carrying("ration")] == [1]


def test_a_phone_moves_things_and_pushes_while_the_gm_brings_a_list(server, visit):
    table = server.table(quiver.Game(), ["Alex", "李"])
    table.gm.play(quiver.ReadyParty())
    phone, host = visit(server.link(table, "seat", "Alex"), PHONE), visit(server.host("quiver", table))

    def held():
        return [thing.name for thing in table.state.characters["Alex"].at("hands")]

    tap(phone, "Assistance")
    see(phone, "42.1%")
    roll(phone, table, "1 2 3")
    tap(phone, "d6 showing 2")
    tap(phone, "Push: reroll 2 dice")
    see(phone, "⚠ Fatigue")
    assert layout_faults(phone) == []

    tap(phone, "Sheet")
    button(phone, "Rope").drag_to(button(phone, "Longbow d8"))
    until(lambda: held() == ["Rope"])
    button(phone, "Torch ×3").press("Enter")
    button(phone, "Take in hand").press("Enter")
    until(lambda: held() == ["Torch", "Rope"])
    assert layout_faults(phone) == []

    turn_to(host, "Lists")
    host.locator("textarea").filter(visible=True).fill("Monster;Die;Armour;HP\nBog Witch;D8;1;10.0")
    see(host, "Nothing has changed yet.")
    tap(host, "Use this list")
    tap(host, "Fight")
    see(host, "One on one against Bog Witch")
    tap(host, "Start the fight")
    tap(phone, "Fight")
    see(phone, "Your move")
    expect(button(phone, "Roll initiative")).to_be_visible()
    expect(button(phone, re.compile("^GM"))).to_have_count(0)
    assert layout_faults(phone) == []


def test_three_phones_write_bonds_at_once(server, visit):
    players = ["Alex", "Zoë", "李"]
    table = server.table(quiver.Game(), players)
    for name in players:
        table[name].play(quiver.ReadyMade())
    sentences = table.state.lists.bonds
    wanted = [("Alex", "李", sentences[4]), ("Zoë", "李", sentences[4]), ("李", "Zoë", sentences[5])]
    phones = [visit(server.link(table, "seat", name), PHONE) for name in players]
    for phone, (by, to, sentence) in zip(phones, wanted, strict=True):
        tap(phone, "Sheet")
        field(phone, "The bond").select_option(label=sentence)
        field(phone, "Bond with").select_option(label=table.state.called(to))
        field(phone, "How it applies").press_sequentially(f"says {by}")
    for made, phone in enumerate(phones, 1):
        if phone is phones[-1]:
            see(phone, "Others have chosen you")
            assert layout_faults(phone) == []
        tap(phone, "Make the bond")
        until(lambda made=made: len(table.state.bonds) == made, "the bond")
    assert [(tie.by, tie.to, tie.sentence) for tie in table.state.bonds] == wanted
    assert [tie.how for tie in table.state.bonds] == [f"says {name}" for name in players]


def test_a_half_made_character_outlasts_a_reload(server, visit):
    table = server.table(quiver.Game(), ["Alex", "Zoë"])
    phone = visit(server.link(table, "seat", "Alex"), PHONE)
    tap(phone, "Sheet")
    create(phone, "Mab", "Wordsmith")
    field(phone, "Other Words").press_sequentially("Quince")
    tap(phone, "Mist")
    see(phone, "2 Words")
    table["Zoë"].play(quiver.ReadyMade())
    see(phone, "Zoë plays")
    phone.reload()
    expect(field(phone, "Other Words")).to_have_value("Quince")
    tap(phone, "Create the character")
    mab = until(lambda: table.state.characters.get("Alex"))
    assert (mab.name, mab.present, mab.carrying("grimoire")[0].words) == ("Mab", ("Proud", "Mason"), ("Mist", "Quince"))

    tap(phone, "Edit the character or the group")
    tap(phone, "Retire the character")
    see(phone, "The sheet of Mab is thrown away")
    tap(phone, "Yes, retire the character")
    # The new form arrives a message before the old one goes.
    see(phone, "Step 1 of 4")
    expect(field(phone, "Character's name")).to_have_count(1)
    expect(field(phone, "Character's name")).to_have_value("")


def test_a_bond_is_edited_a_slip_undone_and_the_sheet_carried_to_another_table(server, visit, tmp_path):
    table = server.table(quiver.Game(), ["Alex", "Zoë", "Charles"], gm="Charles")
    table.gm.play(quiver.ReadyParty())
    page = visit(server.link(table, "seat", "Alex"), PHONE)
    tap(page, "Sheet")
    tap(page, "Edit or remove a bond")
    field(page, "Its sentence").fill("We are <b>even</b>.")
    tap(page, "Save the bond")
    see(page, "now reads: “We are <b>even</b>.”")
    table["Alex"].play(quiver.Drop("Rope"))
    table["Zoë"].play(quiver.Suffer("Stress"))
    see(page, "gains a condition")
    tap(page, "Undo")
    see(page, "Alex undoes move 3")
    tap(page, "Download sheets")
    assert layout_faults(page) == []
    with page.expect_download() as download:
        tap(page, "Every sheet as CSV")
    download.value.save_as(tmp_path / "sheets.csv")

    other = server.table(quiver.Game(), ["Alex", "Dee"], gm="Dee", title="Sunday")
    page = visit(server.link(other, "seat", "Alex"), PHONE)
    tap(page, "Bring a character from another table")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "sheets.csv")
    field(page, "Name at this table").fill("Old Wren")
    assert layout_faults(page) == []
    tap(page, "Play this character")
    see(page, "Alex brings Old Wren from another table")
    assert "Rope" in [thing.name for thing in other.state.characters["Alex"].things]
