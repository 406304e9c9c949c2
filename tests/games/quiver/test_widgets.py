import random

import ipywidgets
import pytest

from kit import BadInput, Table
from kit.core import percent
from kit.games import quiver as q
from kit.games.quiver.widgets import CharacterSheet, CombatTracker, DicePoolBuilder, QuiverCamp, QuiverLists
from kit.games.quiver.widgets.line_up import duel_figure
from kit.table import ChangeRulings, replay
from kit.ui import is_shown
from tests.conformance.suite import NAMES, some_legal_move
from tests.games.quiver.party import TROLL, create, fight, fill, names, party, sheet, wound
from tests.games.quiver.test_conformance import EveryMove
from tests.games.quiver.test_duel import Capped

PANELS = (DicePoolBuilder, CharacterSheet, CombatTracker, QuiverCamp, QuiverLists)


def press(board, label):
    board.pick(board.labels[label])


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
    form = builder.form
    assert builder.dice == 2
    form.past.value = True
    assert all(text in drawn(builder) for text in ("42.1%", "91/216", "66.5%", "Assistance makes it 51.8%"))
    form.unwounded.value = form.room.value = form.past.value = False
    assert builder.dice == 0 and "2.8%" in drawn(builder) and "9.3%" in drawn(builder)
    builder.value = {"kind": "reaction", "unwounded": True, "room": True, "conditions": 1, "banes": 2}
    roll(form.roller, "1 7 2")
    assert "cannot show 7" in builder.message
    roll(form.roller, "1,4,2")
    press(builder.last.dice, "die 1")
    assert "A push succeeds 30.6%" in drawn(builder) and "from 5 to 4 dice" in drawn(builder)
    roll(builder.last.push, "6 1")
    assert builder.table.state.rolls["Guest"].faces == (6, 4, 1)
    assert (builder.value["conditions"], builder.dice) == (2, 4)


def test_a_sheet_fills_the_pool_and_cannot_be_overruled():
    table = party()
    builder = DicePoolBuilder(table["A"])
    builder.form.past.value = builder.form.present.value = True
    assert builder.dice == 3 and "Background: Patient Guide +1" in drawn(builder)
    wound(table, 4)
    assert builder.dice == 1 and "Bane from a wound −1" in drawn(builder)
    builder.form.unwounded.value = True
    assert not builder.form.unwounded.value and "sheet of Wren decides" in builder.message


def test_a_push_warns_of_what_it_would_break_and_then_asks():
    table = party()
    fill(table)
    builder = DicePoolBuilder(table)
    roll(builder.form.roller, "1")
    assert "would break an item" in drawn(builder)
    roll(builder.last.push, "2")
    press(builder.owed.asks, "Break Rope")
    assert "Rope" not in names(sheet(table).things) and "Fatigue" in builder.pack.html


def test_values_link_and_wrong_ones_are_refused():
    one, other = DicePoolBuilder(), DicePoolBuilder()
    ipywidgets.link((one, "value"), (other, "value"))
    one.form.assistance.value = True
    other.form.banes.value = 2
    assert (one.dice, other.dice) == (1, 1)
    one.form.roller.roll.click()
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
    steps = panel.creation
    steps.onward.click()
    assert "name cannot be blank" in panel.message
    for field, text in zip(
        (steps.who.name, *steps.who.past, *steps.who.present), ["<b>Al</b>", "a", "b", "c", "d"], strict=True
    ):
        field.value = text
    table["B"].play(q.ReadyMade())
    steps.onward.click()
    press(steps.kits, "Alchemist")
    assert is_shown(steps.further) and not is_shown(steps.create) and not steps.tally.html
    steps.further.click()
    assert "3 potions" in steps.tally.html
    for field in steps.potions:
        field.value = "Fly"
    steps.invent.is_open = True
    steps.fields.name.value, steps.fields.die.value = "Ladle", 6
    steps.invent.content.children[-1].click()
    steps.create.click()
    assert names(sheet(table).items)[-4:] == ["Ladle", *["Potion: Fly"] * 3]
    assert "<b>Al</b>" not in drawn(panel) and "Step 3" in drawn(panel)
    panel.ties.bond.click()
    table["B"].play(q.Bond("A", "Cousins"))
    panel.ties.identity.value = "Cooks"
    panel.ties.name.click()
    assert table.state.group == "Cooks" and not is_shown(panel.ties)


def test_things_move_by_tap_and_by_drag():
    table = party(create(), create("Tam"))
    panel = CharacterSheet(table["A"])
    press(panel.pack, "thing 5")
    press(panel.offers, "Take in hand")
    assert panel.value == 5 and names(sheet(table).at("hands")) == ["Duelling Blade", "Rope"]
    assert "GM: remove" not in panel.offers.labels
    panel.pack.drop("4", "1")
    assert names(sheet(table).at("hands")) == ["Torch ×3", "Rope"]
    press(panel.offers, "Give to Tam")
    assert panel.value is None and names(sheet(table, "B").items).count("Rope") == 2
    panel.pack.drop("99", "nowhere")
    assert "Drop it on" in panel.message


def test_the_duel_follows_the_typing_and_the_house_rule():
    usual, capped = CombatTracker(party()), CombatTracker(party(game=Capped()))
    for tracker in (usual, capped):
        for field, value in {"name": "Troll", "die": 8, "armor": 2, "health": 12}.items():
            getattr(tracker.line_up.fields, field).enter(value)
    assert "Wren wins 98.6%" in drawn(usual)
    usual.line_up.fields.health.enter(900)
    assert "Work out the duels" in usual.line_up.duels.labels
    usual.line_up.fields.health.enter(0)
    assert "health of Troll must be" in drawn(usual)
    for tracker, cost in ((usual, 4), (capped, 1)):
        fight(tracker.table, q.Adversary(8, 5, 12))
        assert f"Retaliation costs up to {cost} of your 6 Guard" in drawn(tracker)


def test_whoever_has_initiative_to_roll_is_told_so_and_shown_no_other_roll():
    table = party(create(), create("Tam"))
    CombatTracker(table).line_up.start.click()
    table["A"].play(q.Initiative(), "1 1 1 1 1 1")
    phone, tv = CombatTracker(table["B"]), CombatTracker(table.audience)
    assert "Tam rolls initiative" in drawn(phone) and not phone.blow.html
    assert "Waiting for Wren to push" in drawn(tv) and tv.blow.html
    assert (drawn(tv).count("May push"), drawn(tv).count("To roll")) == (1, 1)
    table["B"].play(q.Reaction(), "1 1 1 1 1 1")  # It can be pushed, but it is not Tam's initiative.
    assert (drawn(tv).count("May push"), drawn(tv).count("To roll")) == (1, 1)


def test_a_round_on_one_screen():
    table = party(create(), create("Tam"))
    tracker = CombatTracker(table)
    tracker.line_up.listed.value = "Mire Hound"
    tracker.line_up.more.click()
    tracker.line_up.listed.value = "Toll Troll"
    tracker.line_up.start.click()
    roll(tracker.form.roller, "6 1 1 1 1 1")
    roll(tracker.form.roller, "1 1 1 1 1 1")
    roll(tracker.last.push, "6 1 1 1 1 1")
    press(tracker.turn, "Wren opens")
    press(tracker.field, "Toll Troll")
    roll(tracker.attack, "5")
    tracker.deed.value = "Maneuver"
    tracker.form.reach.value = "Fetch Rope"
    roll(tracker.form.roller, "6 2")
    assert tracker.playing == "GM" and "Wren now has Rope in hand" in tracker.blow.html
    press(tracker.field, "Toll Troll")
    roll(tracker.strike, "8")
    roll(tracker.owed.roller, "1")
    press(tracker.turn, "Next: Tam")
    press(tracker.turn, "End the turn")
    press(tracker.field, "Tam")
    roll(tracker.strike, "5")
    tracker.end_round.click()
    assert [foe.health for foe in table.state.fight.adversaries] == [5, 9]
    assert tracker.value == "Toll Troll"
    assert ([sheet(table, key).guard for key in "AB"], table.state.fight.round) == ([4, 3], 2)


def test_camp_offers_only_the_nights_that_can_be_had():
    table = party()
    table["A"].play(q.Suffer("Fatigue"))
    camp = QuiverCamp(table, value="The ford")
    camp.make.click()
    press(camp.chores, "Play music")
    assert "no Musical Instrument" in camp.message
    assert not any("two Rations" in label for label in camp.night.labels)
    press(camp.night, "Eat and sleep: −1 Fatigue")
    press(camp.fire, "Wren")
    press(camp.chores, "Keep watch")
    assert table.state.camp.place == "The ford" and table.state.camp.watched
    press(camp.hosting, "Break camp")
    assert table.state.camp is None


def test_a_list_is_previewed_before_it_is_used():
    table = party()
    panel = QuiverLists(table)
    panel.importer.offer("Salt\nMoth")
    assert "does not say" in panel.importer.shown.html
    panel.reads.value = "words"
    assert "2 entries to import" in panel.importer.shown.html and not table.state.own_lists.words
    panel.importer.confirm.click()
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
