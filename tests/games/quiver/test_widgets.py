import random

import ipywidgets
import pytest

from kit import BadInput, Table
from kit.core import percent
from kit.games import quiver as q
from kit.games.quiver.widgets import CharacterSheet, CombatTracker, DicePoolBuilder, QuiverCamp, QuiverLists
from kit.games.quiver.widgets.line_up import duel_figure
from kit.table import ChangeRulings, Note, replay
from kit.ui import is_shown
from kit.ui.lifetime import within
from tests.conformance.suite import NAMES, some_legal_move
from tests.finding import on_screen, opened
from tests.games.quiver.party import TROLL, create, fight, fill, names, party, sheet, wound
from tests.games.quiver.test_conformance import EveryMove
from tests.games.quiver.test_duel import Capped

PANELS = (DicePoolBuilder, CharacterSheet, CombatTracker, QuiverCamp, QuiverLists)
WHO = ("Character's name", "Past: description", "Past: occupation", "Present: description", "Present: occupation")


def offered(panel, board):
    """The labels of the buttons on a board."""
    return [label for label, pick in panel.taps.labels.items() if f'data-pick="{pick}"' in panel.control(board).html]


def press(panel, label):
    """Taps a button on whichever board in view has it."""
    pick = panel.taps.labels[label]
    [board] = [each for each in within(panel, shown_only=True) if f'data-pick="{pick}"' in getattr(each, "html", "")]
    board.pick(pick)


def roll(roller, faces):
    roller.faces.value = faces
    roller.use.click()


def drawn(widget):
    """All the HTML that a component shows."""
    if not is_shown(widget):
        return ""
    return getattr(widget, "html", "") + "".join(map(drawn, getattr(widget, "children", ())))


def test_with_no_arguments_every_source_of_a_die_is_a_toggle():
    builder = DicePoolBuilder()
    assert builder.dice == 2
    builder.control("Past").value = True
    assert all(text in drawn(builder) for text in ("42.1%", "91/216", "66.5%", "Assistance makes it 51.8%"))
    builder.control("No wounds").value = builder.control("Room in the pack").value = builder.control("Past").value = (
        False
    )
    assert builder.dice == 0 and "2.8%" in drawn(builder) and "9.3%" in drawn(builder)
    builder.value = {"kind": "reaction", "unwounded": True, "room": True, "conditions": 1, "banes": 2}
    roll(builder.control("Roll"), "1 7 2")
    assert "cannot show 7" in builder.message
    roll(builder.control("Roll"), "1,4,2")
    press(builder, "die 1")
    assert "A push succeeds 30.6%" in drawn(builder) and "from 5 to 4 dice" in drawn(builder)
    roll(builder.control("Push"), "6 1")
    assert builder.table.state.rolls["Guest"].faces == (6, 4, 1)
    assert (builder.value["conditions"], builder.dice) == (2, 4)


def test_a_sheet_fills_the_pool_and_cannot_be_overruled():
    table = party()
    builder = DicePoolBuilder(table["A"])
    builder.control("Past").value = builder.control("Present").value = True
    assert builder.dice == 3 and "Background: Patient Guide +1" in drawn(builder)
    wound(table, 4)
    assert builder.dice == 1 and "Bane from a wound −1" in drawn(builder)
    builder.control("No wounds").value = True
    assert not builder.control("No wounds").value and "sheet of Wren decides" in builder.message


def test_a_push_warns_of_what_it_would_break_and_then_asks():
    table = party()
    fill(table)
    builder = DicePoolBuilder(table)
    roll(builder.control("Roll"), "1")
    assert "would break an item" in drawn(builder)
    roll(builder.control("Push"), "2")
    press(builder, "Break Rope")
    assert "Rope" not in names(sheet(table).things) and "Fatigue" in builder.control("pack").html


def test_values_link_and_wrong_ones_are_refused():
    one, other = DicePoolBuilder(), DicePoolBuilder()
    ipywidgets.link((one, "value"), (other, "value"))
    one.control("Assistance").value = True
    other.control("Banes").value = 2
    assert (one.dice, other.dice) == (1, 1)
    one.control("Roll").roll.click()
    assert len(one.table.log) == len(other.table.log) + 1
    for panel, value in [(DicePoolBuilder, {"bane": 1}), (DicePoolBuilder, 3), *((each, 99.5) for each in PANELS[1:])]:
        with pytest.raises(BadInput):
            panel().value = value


def test_the_example_shows_its_fatigue_in_the_next_pool():
    builder = DicePoolBuilder(replay(q.EXAMPLES[0], 2), value={"kind": "Reaction"})
    assert builder.dice == 5 and "1 condition −1" in drawn(builder)


def test_guided_creation_with_an_item_of_ones_own():
    table = Table(q.Game(), ["A", "B"])
    panel = CharacterSheet(table["A"])
    panel.control("Next: pick items").click()
    assert "name cannot be blank" in panel.message
    for label, text in zip(WHO, ["<b>Al</b>", "a", "b", "c", "d"], strict=True):
        panel.control(label).value = text
    table["B"].play(q.ReadyMade())
    panel.control("Next: pick items").click()
    press(panel, "Alchemist")
    assert on_screen(panel, "Next") and not on_screen(panel, "Create the character") and not panel.control("tally").html
    panel.control("Next").click()
    assert "3 potions" in panel.control("tally").html
    for number in (1, 2, 3):
        panel.control(f"Potion {number}: effect").value = "Fly"
    opened(panel, "An item of your own")
    panel.control("Item name").enter("Ladle")
    panel.control("Attack die").enter(6)
    panel.control("Pick this item").click()
    panel.control("Create the character").click()
    assert names(sheet(table).items)[-4:] == ["Ladle", *["Potion: Fly"] * 3]
    assert "<b>Al</b>" not in drawn(panel) and "Step 3" in drawn(panel)
    panel.control("Make the bond").click()
    table["B"].play(q.Bond("A", "Cousins"))
    panel.control("The group's identity").enter("Cooks")
    panel.control("Name the group").click()
    assert table.state.group == "Cooks" and not on_screen(panel, "bonds and group")


def test_things_move_by_tap_and_by_drag():
    table = party(create(), create("Tam"))
    panel = CharacterSheet(table["A"])
    press(panel, "thing 5")
    press(panel, "Take in hand")
    assert panel.value == 5 and names(sheet(table).at("hands")) == ["Duelling Blade", "Rope"]
    assert "GM: remove" not in offered(panel, "offers")
    panel.control("pack").drop("4", "1")
    assert names(sheet(table).at("hands")) == ["Torch ×3", "Rope"]
    press(panel, "Give to Tam")
    assert panel.value is None and names(sheet(table, "B").items).count("Rope") == 2
    panel.control("pack").drop("99", "nowhere")
    assert "Drop it on" in panel.message


def test_the_duel_follows_the_typing_and_the_house_rule():
    usual, capped = CombatTracker(party()), CombatTracker(party(game=Capped()))
    for tracker in (usual, capped):
        for label, value in {"Adversary": "Troll", "Die": 8, "Armor": 2, "Health": 12}.items():
            tracker.control(label).enter(value)
    assert "Wren wins 98.6%" in drawn(usual)
    usual.control("Health").enter(900)
    assert "Work out the duels" in offered(usual, "duels")
    usual.control("Health").enter(0)
    assert "health of Troll must be" in drawn(usual)
    for tracker, cost in ((usual, 4), (capped, 1)):
        fight(tracker.table, q.Adversary(8, 5, 12))
        assert f"Retaliation costs up to {cost} of your 6 Guard" in drawn(tracker)


def test_whoever_has_initiative_to_roll_is_told_so_and_shown_no_other_roll():
    table = party(create(), create("Tam"))
    CombatTracker(table).control("Start the fight").click()
    table["A"].play(q.Initiative(), "1 1 1 1 1 1")
    phone, tv = CombatTracker(table["B"]), CombatTracker(table.audience)
    assert "Tam rolls initiative" in drawn(phone) and not phone.control("blow").html
    assert "Waiting for Wren to push" in drawn(tv) and tv.control("blow").html
    assert (drawn(tv).count("May push"), drawn(tv).count("To roll")) == (1, 1)
    table["B"].play(q.Reaction(), "1 1 1 1 1 1")  # It can be pushed, but it is not Tam's initiative.
    assert (drawn(tv).count("May push"), drawn(tv).count("To roll")) == (1, 1)


def test_a_round_on_one_screen():
    table = party(create(), create("Tam"))
    tracker = CombatTracker(table)
    tracker.control("From the list").value = "Mire Hound"
    tracker.control("Add another kind").click()
    tracker.control("From the list").value = "Toll Troll"
    tracker.control("Start the fight").click()
    roll(tracker.control("Roll"), "6 1 1 1 1 1")
    roll(tracker.control("Roll"), "1 1 1 1 1 1")
    roll(tracker.control("Push"), "6 1 1 1 1 1")
    press(tracker, "Wren opens")
    press(tracker, "Toll Troll")
    roll(tracker.control("Attack"), "5")
    tracker.control("Deed").value = "Maneuver"
    tracker.control("The Maneuver").value = "Fetch Rope"
    roll(tracker.control("Roll"), "6 2")
    assert tracker.playing == "GM" and "Wren now has Rope in hand" in tracker.control("blow").html
    press(tracker, "Toll Troll")
    roll(tracker.control("Strike"), "8")
    roll(tracker.control("Roll the wound"), "1")
    press(tracker, "Next: Tam")
    press(tracker, "End the turn")
    press(tracker, "Tam")
    roll(tracker.control("Strike"), "5")
    tracker.control("End the round").click()
    assert [foe.health for foe in table.state.fight.adversaries] == [5, 9]
    assert tracker.value == "Toll Troll"
    assert ([sheet(table, key).guard for key in "AB"], table.state.fight.round) == ([4, 3], 2)


def test_camp_offers_only_the_nights_that_can_be_had():
    table = party()
    table["A"].play(q.Suffer("Fatigue"))
    camp = QuiverCamp(table, value="The ford")
    camp.control("Make camp").click()
    press(camp, "Play music")
    assert "no Musical Instrument" in camp.message
    assert not any("two Rations" in label for label in offered(camp, "night"))
    press(camp, "Eat and sleep: −1 Fatigue")
    press(camp, "Wren")
    press(camp, "Keep watch")
    assert table.state.camp.place == "The ford" and table.state.camp.watched
    press(camp, "Break camp")
    assert table.state.camp is None


def test_a_list_is_previewed_before_it_is_used():
    table = party()
    panel = QuiverLists(table)
    panel.control("importer").offer("Salt\nMoth")
    assert "does not say" in panel.control("importer").shown.html
    panel.control("The file lists").value = "words"
    assert "2 entries to import" in panel.control("importer").shown.html and not table.state.own_lists.words
    panel.control("importer").confirm.click()
    assert table.state.lists.words[:2] == ("Salt", "Moth")
    assert "Toll Troll" not in drawn(QuiverLists(table["A"], value="adversaries"))


def test_with_the_odds_off_no_duel_is_shown():
    table = party()
    tracker = CombatTracker(table)
    table.gm.play(ChangeRulings({"show_odds": False}))
    assert "wins" not in drawn(tracker)


@pytest.mark.parametrize("seed", range(3))
def test_every_screen_keeps_up_with_random_play_and_grows_no_widgets(seed):
    rng = random.Random(seed)
    table = Table(EveryMove(), NAMES[:3], gm=NAMES[0] if seed else None, seed=seed)
    source = (table, table[NAMES[1]], table.audience)[seed]
    panels = [panel(source) for panel in PANELS]
    for _ in range(60):
        seat, move = some_legal_move(table, rng)
        seat.play(move)
        assert all("<b>Al</b>" not in drawn(panel) and "<b>Us</b>" not in drawn(panel) for panel in panels)
    counts = []
    for _ in range(3):
        table.gm.play(q.NameGroup(f"Group {len(table.log)}"))
        counts.append(len(ipywidgets.widgets.widget._instances))
    assert len(set(counts)) == 1


def test_an_evening_makes_no_more_widgets_than_its_first_fight_and_a_closed_page_keeps_none():
    def evening():
        table, counts = party(), []
        panels = [panel(table) for panel in PANELS]
        for _ in range(3):
            for move in (q.StartFight((TROLL,)), q.EndFight(), q.MakeCamp(), q.Town()):
                table.gm.play(move)
            for move in (q.Retire(), create()):
                table["A"].play(move)
            counts.append(len(ipywidgets.widgets.widget._instances))
        fight(table)
        for panel in panels:
            panel.close()
        assert len(set(counts)) == 1
        return len(ipywidgets.widgets.widget._instances)

    assert evening() == evening()


class Stinging(q.Game):
    name = "quiver-stinging"

    def absorb(self, guard, damage):
        return super().absorb(guard, damage + 6)


def test_a_blow_with_no_damage_is_no_risk_of_a_wound():
    table = fight(party(game=Stinging()))
    # A d8 against Armor 2 draws retaliation only on a 1, and does damage on 3 to 8.
    assert sheet(table).weapon.item.die == 8 and sheet(table).armor == 2
    assert "a 12.5% risk of a wound" in drawn(CombatTracker(table["A"]))
    table["A"].play(q.EndTurn())
    assert "It wounds Wren 75.0% of the time" in drawn(CombatTracker(table["GM"]))


class OneStep(q.Game):
    name = "quiver-one-step"

    def stepped(self, die, steps):
        return super().stepped(die, max(-1, min(1, steps)))


class NoSteps(q.Game):
    name = "quiver-no-steps"

    def stepped(self, die, steps):
        return die


def test_a_duel_steps_each_die_once_for_the_wounds_held():
    table = party(game=OneStep())
    assert (wound(table, 6), wound(table, 6)) == (6, 7)
    # Both dice have had their one step, so no later wound moves them.
    right = q.duel(q.Fighter(6, 2, 2), q.Adversary(10, 2, 12), game=NoSteps())
    assert f"Wren wins {percent(right['win'])}" in duel_figure(sheet(table), TROLL, table.game)


def test_adding_another_kind_counts_the_first_once():
    table = party()
    tracker = CombatTracker(table.gm)
    tracker.control("From the list").enter("Mire Hound")
    tracker.control("How many").enter(2)
    tracker.control("Add another kind").click()
    assert "Adversaries: 2 × Mire Hound." in drawn(tracker) and not on_screen(tracker, "Health")
    press(tracker, "Remove 2 × Mire Hound")
    assert "Adversaries: 1 × Ditch Bandit." in drawn(tracker)
    tracker.control("Add another kind").click()
    tracker.control("Start the fight").click()
    assert [foe.name for foe in table.state.fight.adversaries] == ["Ditch Bandit"]


@pytest.mark.parametrize("bare", [False, True])
def test_after_a_death_the_sheet_says_why_it_starts_again(bare):
    table = party()
    page = CharacterSheet(table["A"], bare=bare)
    for face in (1, 1, 2, 2, 6):
        wound(table, face)
    assert drawn(page).index("Wren has died of a wound. Make a new character") < drawn(page).index("Step 1")
    assert "Make a new character on the sheet" in drawn(DicePoolBuilder(table["A"]))
    table["A"].play(q.ReadyMade("Tam"))
    assert "Make a new character" not in drawn(page)


def test_a_spell_is_offered_only_to_a_caster_with_both_hands_for_it():
    def kinds(control):
        return [value for _, value in control.options]

    table = party(create(signature="Grimoire", items=("Dagger", *["Chalk"] * 4), words=("Salt", "Moth")))
    builder, tracker = DicePoolBuilder(table["A"]), CombatTracker(table["A"])
    table["A"].play(q.Shift("Dagger", "hands"))
    builder.value = {"kind": "Spell"}
    assert "in both hands" in drawn(builder) and not on_screen(builder, "Roll")
    press(builder, "Take Grimoire in hand")
    assert on_screen(builder, "Roll")
    table["A"].play(q.Shift("Dagger", "hands"))
    fight(table)
    assert "Spell" not in kinds(tracker.control("Deed")) + kinds(builder.control("Kind"))
    assert "Fetch Grimoire" in kinds(tracker.control("The Maneuver"))
    table.gm.play(q.Amend("A", hands=1))
    assert "Fetch Grimoire" not in kinds(tracker.control("The Maneuver"))
    table.gm.play(q.EndFight())
    assert "Spell" not in kinds(builder.control("Kind")) and "No spells for now" in drawn(builder)


def test_a_result_says_what_it_means_and_stays_until_its_player_moves_on():
    table = party(create(), create("Tam"))
    builder, page, camp = (kind(table["A"]) for kind in (DicePoolBuilder, CharacterSheet, QuiverCamp))
    table["A"].play(q.Action(), [1, 2])
    assert drawn(builder).count("pk-tumble") == 2 and "Push, or let it stand" in drawn(builder)
    table["A"].play(q.Push((1,)), [6])
    assert drawn(builder).count("pk-tumble") == 1 and "Wren does it. Tell us how." in drawn(builder)
    wound(table, 2)
    table["B"].play(q.Action(), [6, 6])
    assert all("Row 2: a scar" in each.control("wound rolled").html for each in (builder, page, camp))
    table["A"].play(q.Action(), [1])
    table["A"].play(q.Accept())
    assert not any(on_screen(each, "wound rolled") for each in (builder, page, camp))
    assert "pk-tumble" not in drawn(builder) and "The GM says how" in drawn(builder)
    tracker = CombatTracker(fight(table)["A"])
    table["A"].play(q.Attack(), [5])
    for _ in range(4):
        table.gm.play(Note("Pizza is here."))
    assert "takes 3 damage" in tracker.control("blow").html
