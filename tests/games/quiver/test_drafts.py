"""What a page shows is what it plays: drafts outlast others' moves and a reload, but not their own move."""

from functools import partial

import pytest

from kit import Table
from kit.games import quiver as q
from kit.games.quiver.rules.pool_size import DicePool, Part
from kit.games.quiver.widgets import CharacterSheet, CombatTracker, DicePoolBuilder, QuiverCamp, QuiverLists
from kit.ui import is_shown
from kit.ui.component import agree
from kit.ui.drafts import drafts_in
from tests.finding import on_screen, opened
from tests.games.quiver.party import KIT, TROLL, create, fight, names, party, sheet
from tests.games.quiver.test_widgets import WHO, drawn, offered, press, roll

EDIT, AMEND = "Edit the character or the group", "GM: harm, side effects and amendments"


def parts(widget):
    if is_shown(widget):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from parts(child)


def find(widget, label):
    [found] = [part for part in parts(widget) if getattr(part, "description", None) == label]
    return found


def entries(widget):
    """The fields that still hold something that the user entered."""
    return [name for name, control in drafts_in(widget) if control.entered and not hasattr(control, "is_open")]


def reloaded(panel, source):
    fresh = type(panel)(source)
    fresh._kept_drafts.restore(panel._kept_drafts.packed())
    return fresh


def three():
    return party(create(), create("Tam"), create("Odo"))


def begin(panel, name):
    for label, text in zip(WHO, (name, *"abcd"), strict=True):
        find(panel, label).enter(text)


@pytest.mark.parametrize("component", [partial(DicePoolBuilder, value={"kind": "Initiative"}), CombatTracker])
def test_while_a_push_is_on_offer_real_dice_can_go_only_to_it(component):
    table = party()
    table.gm.play(q.StartFight((TROLL,)))
    panel, other_tab = component(table["A"]), component(table["A"])
    for each in (panel, other_tab):
        find(each, "Real dice").click()
    roll(panel.control("Roll"), "1 1 1 1 1 1")
    for each in (panel, other_tab):
        assert each.control("Roll").faces not in parts(each)
        assert find(each, "Real dice") is each.control("Push").real
    panel.control("Push").real.click()
    assert panel.control("Push").faces.description.endswith("for the push")
    panel.control("Let it stand").click()
    assert is_shown(panel.control("Roll").real) or not on_screen(panel, "Roll")


def test_help_and_banes_last_for_one_roll_and_the_dice_to_push_outlast_a_reload():
    table = party()
    builder = DicePoolBuilder(table["A"])
    for control, value in (
        (builder.control("Assistance"), True),
        (builder.control("Past"), True),
        (builder.control("Banes"), 1),
    ):
        control.enter(value)
    table.gm.play(q.NameGroup("Us"))
    roll(builder.control("Roll"), "1 2 3")
    assert (builder.dice, builder.value["banes"], builder.value["assistance"]) == (2, 0, False)
    press(builder, "die 1")
    assert reloaded(builder, table["A"]).control("dice to push").value == (0, 2)


@pytest.mark.parametrize("label", ["Banes", "Conditions"])
def test_a_number_that_is_not_whole_gets_no_figures_and_no_roll(label):
    builder = DicePoolBuilder(value={"kind": "Reaction"})
    moves = len(builder.table.log)
    builder.control(label).enter("2.7")
    builder.control("Roll").roll.click()
    assert f"{label} must be a whole number" in builder.message and "%" not in builder.control("pool").html
    assert len(builder.table.log) == moves


def test_rolling_for_everyone_counts_the_banes_on_show():
    table = party(create(), create("Tam"))
    table.gm.play(q.StartFight((TROLL,)))
    tracker = CombatTracker(table)
    tracker.control("Banes").enter(2)
    press(tracker, "Roll for everyone")
    assert [table.state.rolls[key].dice for key in "AB"] == [4, 6]


@pytest.mark.parametrize("die", [4, 12])
def test_a_fetched_weapon_is_the_one_selected(die):
    table = fight(party(create(items=(q.Item("Spike", die=4), *KIT[1:]))))
    table.gm.play(q.Gain(q.Item("Pick", die=die), who="A"))
    tracker = CombatTracker(table["A"])
    tracker.control("Deed").enter("Maneuver")
    tracker.control("The Maneuver").enter("Fetch Pick")
    roll(tracker.control("Roll"), "6 1")
    table.gm.play(q.Strike("Troll", "A"), [2])
    assert (tracker.control("Deed").value, tracker.control("Weapon").label) == ("Attack", f"Pick d{die}")
    roll(tracker.control("Attack"), "3")
    assert table.log[-1].dice[0].sides == die


def test_a_maneuver_being_planned_outlasts_anothers_turn():
    table = fight(party(create(), create("Tam")))
    tracker = CombatTracker(table["A"])
    tracker.control("Deed").enter("Maneuver")
    tracker.control("Intent").enter("trip it")
    table["B"].play(q.Maneuver("shove"), "6 1")
    table.gm.play(q.Strike("Troll", "B"), [2])
    table["B"].play(q.EndTurn("A"))
    assert (tracker.control("Deed").value, tracker.control("Intent").value) == ("Maneuver", "trip it")


def test_a_target_felled_by_another_is_not_swapped_in_silence():
    table = fight(party(), TROLL, q.Adversary(4, 0, 1, "Rat"))
    tracker = CombatTracker(table["A"])
    press(tracker, "Rat")
    table.gm.play(q.Harm(1, adversary="Rat"))
    assert "Rat" in tracker.message


def test_a_line_up_outlasts_moves_and_a_reload_but_not_its_fight():
    table = party(create(), create("Tam"))
    tracker = CombatTracker(table.gm)
    tracker.control("Add another kind").click()
    tracker.control("From the list").enter("Toll Troll")
    tracker.control("Health").enter(33)
    tracker.control("Who fights").enter(("B",))
    tracker.control("The party has the upper hand").enter(True)
    table["A"].play(q.Retire())
    table["A"].play(create())
    tracker = reloaded(tracker, table.gm)
    tracker.control("Start the fight").click()
    begun = table.state.fight
    assert (len(begun.adversaries), begun.adversaries[1].health, begun.party, begun.phase) == (2, 33, ("B",), "players")
    table.gm.play(q.EndFight())
    assert (
        tracker.control("The party has the upper hand").value,
        tracker.control("Who fights").value,
        entries(tracker),
    ) == (False, ("A", "B"), [])


def test_reinforcements_outlast_their_fold_closing_and_a_reload():
    table = fight(party())
    tracker = CombatTracker(table.gm)
    fold = opened(tracker, "GM: bring in more")
    find(tracker, "Add another kind").click()
    fold.is_open = False
    table["A"].play(q.EndTurn())
    tracker = reloaded(tracker, table.gm)
    opened(tracker, "GM: bring in more")
    find(tracker, "From the list").enter("Mire Hound")
    find(tracker, "Bring them in").click()
    assert len(table.state.fight.adversaries) == 3


def test_bonds_written_at_once_are_played_as_written():
    table = three()
    a, b, c = (CharacterSheet(table[key]) for key in "ABC")
    shown = [panel.control("The bond").value for panel in (a, b, c)]
    assert len(set(shown)) == 3
    b.control("The bond").enter(shown[0])
    for panel in (a, b):
        panel.control("Bond with").enter("C")
        panel.control("Make the bond").click()
    assert c.control("Make the bond") in parts(c) and "everyone picks once" in drawn(c)
    c.control("Make the bond").click()
    assert [(tie.by, tie.sentence) for tie in table.state.bonds] == [("A", shown[0]), ("B", shown[0]), ("C", shown[2])]
    assert not entries(b)


def test_a_bond_or_a_name_that_another_has_settled_stays_and_says_so():
    table = three()
    table["A"].play(q.Bond("B", "Cousins"))
    panel = CharacterSheet(table["A"])
    panel.control("How it applies").enter("a long story")
    table["C"].play(q.Bond("A", "Rivals"))
    assert panel.control("How it applies") in parts(panel) and "Wren has 2 bonds already" in drawn(panel)
    press(panel, "Drop what I wrote")
    panel.control("The group's identity").enter("Cooks")
    table["B"].play(q.NameGroup("Thieves"))
    assert panel.control("The group's identity") in parts(panel) and "Thieves" in drawn(panel)


def test_the_first_to_finish_waits_at_the_bonds():
    table = Table(q.Game(), ["A", "B"])
    panel = CharacterSheet(table["A"])
    table["A"].play(create())
    assert "Step 3" in drawn(panel) and "as soon as another player" in drawn(panel)
    table["B"].play(create("Tam"))
    assert "Step 3" in drawn(panel) and panel.control("Make the bond") in parts(panel)


@pytest.mark.parametrize("typed", ["", "The Coo"])
def test_a_newcomer_does_not_turn_the_page_back(typed):
    table = Table(q.Game(), ["A", "B"])
    table["A"].play(create())
    panel = CharacterSheet(table["A"])
    press(panel, "Name the group meanwhile")
    if typed:
        panel.control("The group's identity").enter(typed)
    table["B"].play(create("Tam"))
    assert "Step 4" in drawn(panel) and "a bond to pick" in drawn(panel)
    if typed:
        table.gm.play(q.StartFight((TROLL,)))
        panel = reloaded(panel, table["A"])
        table.gm.play(q.EndFight())
    assert find(panel, "The group's identity").value == typed
    panel.control("The group's identity").enter("The Cooks")
    panel.control("Name the group").click()
    assert table.state.group == "The Cooks" and "Step 3" in drawn(panel)


def test_being_chosen_does_not_turn_the_page_on():
    table = three()
    table["A"].play(q.Bond("B", "Cousins"))
    panel = CharacterSheet(table["A"])
    table["C"].play(q.Bond("A", "Rivals"))
    assert "Step 3" in drawn(panel) and "2 bonds already" in drawn(panel)
    press(panel, "Go on")
    assert "Step 4" in drawn(panel)


def test_the_ready_made_party_leaves_a_half_made_character_in_view():
    table = Table(q.Game(), ["A", "GM"], gm="GM")
    panel = CharacterSheet(table["A"])
    begin(panel, "Ann")
    table.gm.play(q.ReadyParty())
    assert find(panel, "Character's name").value == "Ann"
    press(panel, "Put it aside")
    assert panel.control("Character's name") not in parts(panel)


def test_half_made_characters_outlast_a_reload():
    table = Table(q.Game(), ["A", "B", "GM"], gm="GM")
    panel = CharacterSheet(table)
    begin(panel, "Ann")
    panel.playing = "B"
    begin(panel, "Bo")
    panel.control("Next: pick items").click()
    press(panel, "Vanguard")
    find(panel, "An item of your own").click()
    find(panel, "Item name").enter("Ladle")
    find(panel, "Pick this item").click()
    panel = reloaded(reloaded(panel, table), table)
    find(panel, "Create the character").click()
    assert (sheet(table, "B").name, names(sheet(table, "B").items)[-1]) == ("Bo", "Ladle")
    panel.playing = "A"
    assert find(panel, "Character's name").value == "Ann"
    table["B"].play(q.Retire())
    panel.playing = "B"
    assert find(panel, "Character's name").value == ""


def test_a_half_made_character_outlasts_the_ready_made_party():
    table = Table(q.Game(), ["A", "GM"], gm="GM")
    panel = CharacterSheet(table["A"])
    begin(panel, "Ann")
    table.gm.play(q.ReadyParty())
    panel = reloaded(panel, table["A"])
    assert "the character you were making" in drawn(panel)
    table["A"].play(q.Retire())
    assert find(panel, "Character's name").value == "Ann"


def test_the_sheets_forms_outlast_anothers_move_but_not_their_own_or_their_seat():
    table = party(create(), create("Tam"))
    panel = CharacterSheet(table)
    opened(panel, EDIT), opened(panel, "Pick up an item"), opened(panel, AMEND)
    panel.control("Tell us about them").enter("Raised by geese")
    panel.control("Guard").enter(2)
    table["B"].play(q.NameGroup("Us"))
    table.gm.play(q.Amend("A", armor=0))
    panel.control("Item").enter("Crowbar")
    panel.control("How many").enter(2)
    for label in ("Save", "Amend", "Add it"):
        find(panel, label).click()
    assert (sheet(table).story, sheet(table).guard, sheet(table).armor) == ("Raised by geese", 2, 0)
    assert names(sheet(table).items).count("Crowbar") == 2 and not entries(panel)
    panel.control("Character's name").enter("Wren II")
    panel.playing = "B"
    assert panel.control("Character's name").value == "Tam"


def test_a_camp_leaves_nothing_typed_for_the_next():
    table = party(create(), create("Tam"))
    camp = QuiverCamp(table)
    camp.control("Where").enter("The ford")
    camp.control("Make camp").click()
    camp.control("What the scout finds").enter("Wolves")
    press(camp, "Tam")
    opened(camp, "GM: a long stay in town")
    find(camp, "A smith mends Armor").enter(True)
    find(camp, "Recover in town").click()
    assert "Armor mended" in table.log[-1].text and not entries(camp)


def test_replacing_a_list_asks_first_and_is_for_one_list():
    table = party()
    panel, words = QuiverLists(table), table.state.lists.words
    panel.control("The file lists").enter("words")
    panel.control("importer").offer("Quince")
    panel.control("Replace the list, samples too").enter(True)
    panel.control("importer").confirm.click()
    assert f"throws away {len(words)} Words: “{words[0]}”" in panel.message and table.state.lists.words == words
    agree(panel)
    assert table.state.lists.words == ("Quince",) and panel.control("importer").reading is None and not entries(panel)
    panel.control("importer").offer("Word\nPear")
    panel.control("Replace the list, samples too").enter(True)
    panel.control("importer").cancel.click()
    assert not panel.control("Replace the list, samples too").value


def test_adding_by_hand_starts_afresh_and_asks_before_it_overwrites():
    table = party()
    panel = QuiverLists(table)
    opened(panel, "Add one by hand")
    for armor in (2, 3):
        assert find(panel, "Its Armor").value == 0
        find(panel, "Item name").enter("Pot lid")
        find(panel, "Its Armor").enter(armor)
        find(panel, "Add to the list").click()
    assert "overwrites 1 item: “Pot lid”" in panel.message and table.state.own_lists.items[0].armor == 2


@pytest.mark.parametrize(
    ("label", "loss"),
    [
        ("Retire the character", "The sheet of Wren is thrown away, with 6 items and 1 bond."),
        ("Clear bonds", "Wren loses 1 bond."),
        ("Amend", "Wren dies."),
        ("Drop", "Wren loses Torch ×3."),
        ("GM: remove", "Wren loses Torch ×3."),
    ],
)
def test_a_sheet_names_a_loss_before_it_happens(label, loss):
    table = three()
    table["A"].play(q.Bond("B", "Cousins"))
    panel, moves = CharacterSheet(table, value="Torch"), len(table.log)
    opened(panel, EDIT), opened(panel, AMEND)
    panel.control("Standing").enter("dead")
    press(panel, label) if label in offered(panel, "offers") else find(panel, label).click()
    assert (panel.message, len(table.log)) == (loss, moves)
    agree(panel)
    assert len(table.log) == moves + 1


def test_ending_a_fight_a_death_and_replacing_the_dead_are_asked_about():
    table = fight(party())
    tracker = CombatTracker(table.gm)
    opened(tracker, "GM: harm, amend or end the fight")
    find(tracker, "End the fight").click()
    assert "Troll standing" in tracker.message
    agree(tracker)
    table.gm.play(q.Amend("A", status="unconscious"))
    camp = QuiverCamp(table.gm)
    press(camp, "Wren does not reach town, and dies")
    agree(camp)
    panel = CharacterSheet(table["A"])
    press(panel, offered(panel, "ready-made")[0])
    assert "The sheet of Wren is thrown away" in panel.message and sheet(table).status == "dead"


class Huge(q.Game):
    name = "huge"

    def pool(self, state, seat, move):
        return DicePool((Part("Luck", 12),))

    def succeeds(self, pool, dice):
        return pool.shown[0] + pool.shown[-1] > 10


def test_play_goes_on_when_the_odds_are_too_large_to_count():
    table = party(game=Huge())
    builder = DicePoolBuilder(table["A"])
    assert "No odds here" in drawn(builder) and "A house rule decides" in drawn(builder) and not builder.message
    roll(builder.control("Roll"), "1 " * 12)
    assert (
        "Fatigue" in builder.control("push advice").html
        and builder.control("Push").roll.description == "Push: reroll 12 dice"
    )
    roll(builder.control("Push"), "6 " * 12)
    assert table.state.rolls["A"].success
