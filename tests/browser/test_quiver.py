import re

import pytest
from playwright.sync_api import expect

from kit.games import quiver
from tests.browser.driving import (
    PHONE,
    TV,
    access_faults,
    button,
    field,
    layout_faults,
    one_screen,
    overheard,
    see,
    settle,
    stage_faults,
    tap,
    turn_to,
    until,
)

REAL = re.compile("^Real dice")


def roll(page, table, faces):
    """Types real dice into the one box that takes them."""
    moves = len(table.log)
    tap(page, "Real dice")
    one_screen(page, "Take back the last face", "Use these dice")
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


@pytest.mark.long
def test_every_phase_is_one_screen_and_the_stage_follows(server, visit):
    others = ["Betty", "Danielle", "Edward", "Zoë"]
    table = server.table(quiver.Game(), ["Alex", *others, "Charles"], gm="Charles")
    page, gm = visit(server.link(table, "seat", "Alex"), PHONE), visit(server.host("quiver", table), PHONE)
    stage = visit(server.link(table, "audience"), TV)
    banes, foe = page.get_by_role("slider", name="Banes"), re.compile("^Toll Troll")

    def beat(kind, words):
        expect(stage.locator(f".pk-beat-{kind}")).to_contain_text(words)
        assert stage_faults(stage) == []

    def held():
        return [thing.name for thing in table.state.characters["Alex"].at("hands")]

    # Making a character.
    one_screen(page, field(page, "Character's name"), "Next: pick items", "Wren, Patient Guide")
    create(page, "<b>Al</b>", "Wordsmith")
    one_screen(page, "Vanguard", field(page, "Signature item"), field(page, "Starting item 5"), "Next: Words")
    tap(page, "Next: Words")
    tap(page, "Mist")
    tap(page, "Bind")
    one_screen(page, "Mist", field(page, "Other Words"), page.get_by_text("slots used").first, "Create the character")
    tap(page, "Create the character")
    until(lambda: table.state.characters)
    for name in others:
        table[name].play(quiver.ReadyMade())
    for left in ("2 bonds to go", "1 bond to go"):
        see(page, left)
        one_screen(page, field(page, "The bond"), field(page, "Bond with"), "Make the bond")
        tap(page, "Make the bond")
    field(page, "The group's identity").fill("Unpaid interns")
    one_screen(page, "Name the group")
    tap(page, "Name the group")
    see(stage, "Unpaid interns")
    table["Alex"].play(quiver.Gain("Crowbar"))
    settle(page)
    button(page, "Crowbar").press("Enter")
    one_screen(page, "Crowbar", "Take in hand", "Drop")
    button(page, "Take in hand").press("Enter")
    until(lambda: held() == ["Crowbar"])
    settle(page)
    button(page, re.compile("^Grimoire")).drag_to(button(page, "Crowbar"))
    until(lambda: held() == ["Grimoire"])

    # Rolls.
    tap(page, "Roll")
    tap(page, "Equipment")
    one_screen(page, "Lost Page", "Assistance", field(page, "Which equipment"), banes, "Roll 3 dice")
    roll(page, table, "1 2 3")
    tap(page, "d6 showing 2")
    one_screen(page, "d6 showing 2", page.locator(".qv-open .pk-advice").last, "Push: reroll 2 dice", "Let it stand")
    assert access_faults(page) == []
    roll(page, table, "6 1")
    beat("push", "Pushed to success")
    tap(page, "Reaction")
    one_screen(page, banes, "Roll 5 dice", page.locator(".qv-last .pk-tray"))
    tap(page, "Spell")
    one_screen(page, field(page, "First Word"), field(page, "Intent"), banes, "Cast with 5 dice")
    table["Betty"].play(quiver.Give("Rope", "Edward"))
    beat("give", "Rope")

    # The fight.
    turn_to(gm, "Lists")
    gm.locator("textarea").filter(visible=True).fill("Monster;Die;Armour;HP\nBog Witch;D8;1;10.0")
    tap(gm, "Use this list")
    tap(gm, "Fight")
    see(gm, "One on one against Bog Witch")
    tap(gm, "Add another kind")
    field(gm, "From the list").select_option(label="Toll Troll")
    see(gm, "One on one against Toll Troll")
    one_screen(gm, field(gm, "From the list"), field(gm, "Health"), "The party has the upper hand", "Start the fight")
    tap(gm, "Start the fight")
    one_screen(page, banes, "Roll initiative")
    one_screen(gm, "Roll initiative", "Roll for everyone")
    tap(page, "Sheet")
    page.locator(".pk-cue").filter(has_text="Roll initiative").click()
    roll(page, table, "6 1 1 1 1")
    for name in others:
        table[name].play(quiver.Initiative(), [6] * table.game.pool(table.state, name, quiver.Initiative()).dice)
    one_screen(gm, foe, re.compile("^Attack Bog Witch"))
    tap(page, "Maneuver")
    tap(page, "Equipment")
    one_screen(page, field(page, "The Maneuver"), field(page, "Which equipment"), banes, "Roll 3 dice")
    tap(page, "Real dice")
    one_screen(page, field(page, "The Maneuver"), "Enter a 6", "Use these dice")
    tap(page, "Attack")
    tap(page, foe)
    one_screen(page, foe, page.locator(".pk-advice").filter(visible=True), "Attack Toll Troll with a d4")
    assert access_faults(page) == []
    roll(page, table, "1")
    beat("fumble", "Retaliation")
    one_screen(page, page.locator(".qv-blow"), "Maneuver", *(f"Next: {table.state.called(name)}" for name in others))
    tap(page, f"Next: {table.state.called('Betty')}")
    until(lambda: table.state.fight.turn == "Betty")
    for name, following in zip(others, [*others[1:], None], strict=True):
        table[name].play(quiver.EndTurn(following))
    one_screen(gm, foe, field(gm, "Attacks"), "Bog Witch attacks <b>Al</b>", "End the round")
    roll(gm, table, "8")
    beat("roll", "Critical hit")
    one_screen(page, "Roll the wound")
    roll(page, table, "3")
    beat("wound", "an item is destroyed")
    one_screen(page, "Roll for it")
    roll(page, table, "2")
    one_screen(gm, gm.locator(".qv-blow"), "Toll Troll attacks <b>Al</b>")
    while not table.state.characters["Alex"].owes:
        table.gm.play(quiver.Suffer("Stress", "Alex"))
    one_screen(page, *(f"Break {thing.label}" for thing in table.state.characters["Alex"].items))
    tap(page, "Break Crowbar")
    see(gm, "breaks Crowbar")
    table.gm.play(quiver.EndFight())

    # Camp, and the road.
    tap(gm, "Camp")
    one_screen(gm, field(gm, "Where"), "Make camp")
    tap(gm, "Make camp")
    night = re.compile("^Eat and sleep")
    one_screen(page, "Keep watch", "Scout ahead", re.compile("^Neither eat nor sleep"))
    one_screen(gm, "Keep watch", re.compile("^Neither eat nor sleep"))
    page.locator(".pk-primary").filter(has_text=night).click()
    for name in others:
        table[name].play(quiver.Rest(0))
    beat("reveal", "The party camps")
    one_screen(gm, "Break camp")
    tap(gm, "Break camp")
    beat("reveal", "On the road")


def test_a_scrolled_phone_is_turned_to_its_controls_and_is_sent_no_hidden_health(server, visit):
    table = server.table(quiver.Game(), ["Alex", "Charles"], gm="Charles")
    table.gm.play(quiver.ReadyParty())
    table.gm.play(quiver.HideHealth())
    page, wire = overheard(visit, server.link(table, "seat", "Alex"))
    fight = quiver.StartFight((quiver.Adversary(6, 0, 987, "Witch"),), upper_hand=True)
    for move, control in ((quiver.MakeCamp(), "Keep watch"), (fight, "Attack Witch with a d8")):
        tap(page, "Sheet")
        see(page, "drag it to another slot")
        button(page, "Whole log").scroll_into_view_if_needed()
        assert page.locator(".pk-page-frame").bounding_box()["y"] < -200
        table.gm.play(move)
        expect(button(page, control)).to_be_in_viewport(ratio=1)
        until(lambda: page.locator(".pk-page-frame").bounding_box()["y"] >= 0, "the top of the page")
    roll(page, table, "5")
    see(page, "Witch takes 5 damage.")
    assert "Health hidden" in (sent := wire.text()) and not re.search(r"(?<![\w.-])98[27](?![\w-])", sent)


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
    tap(phone, "Next: Words")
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
    tap(page, "Undo move 3")
    tap(page, re.compile("^Yes"))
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


def test_the_first_to_finish_keeps_typing_while_another_finishes(server, visit):
    table = server.table(quiver.Game(), ["Alex", "Betty"])
    alex, betty = (visit(server.link(table, "seat", name), PHONE) for name in ("Alex", "Betty"))
    tap(alex, "Wren, Patient Guide")
    see(alex, "Step 3 of 4")
    tap(alex, "Name the group meanwhile")
    identity = field(alex, "The group's identity")
    identity.press_sequentially("The Co")
    create(betty, "Bo", "Vanguard")
    tap(betty, "Create the character")
    see(alex, "You have a bond to pick")
    alex.keyboard.type("oks")
    expect(identity).to_have_value("The Cooks")
    assert layout_faults(alex) == []
    tap(alex, "Name the group")
    see(alex, "2 bonds to go")
    assert table.state.group == "The Cooks"
