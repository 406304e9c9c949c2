import pytest

from kit import Table
from kit.games import quiver as q
from kit.games.quiver.rules.creation import bonds_wanted
from kit.games.quiver.rules.samples import sample_kits
from tests.games.quiver.party import KIT, MISS, create, dice, fill, names, party, refused, sheet, wound

ALCHEMIST = create("Odo", "Alchemical Supplies", potions=("Fly", "Glow", "Shrink"))


def free(table):
    return (sheet(table).room("hands") + sheet(table).room("body")) / 2


def test_a_new_character_holds_a_weapon_and_full_stacks():
    character = sheet(party(create("李", pronouns="they/them")))
    assert (character.name, character.pronouns, character.guard, character.armor) == ("李", "they/them", 6, 2)
    assert names(character.at("hands")) == ["Duelling Blade"]
    assert names(character.at("body")) == ["Leather Armor", "Ration ×3", "Torch ×3", "Rope", "Poultice ×2"]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (create(" "), "cannot be blank"),
        (create("wren"), "already has"),
        (q.Create("Tam", ("Lost", ""), ("a", "b"), "Longbow", KIT), "occupation in the past"),
        (create("Tam", "Rope"), "no signature item"),
        (create("Tam", items=KIT[:4]), "Pick 5"),
        (create("Tam", items=(*KIT[:4], "Longbow")), "no starting item"),
        (create("Tam", "Grimoire"), "Words"),
        (create("Tam", words=("Ash", "Mist")), "need a Grimoire"),
        (create("Tam", "Alchemical Supplies"), "3 potions"),
        (create("Tam", "Alchemical Supplies", ("Ladder",) * 5, potions=("a", "b", "c")), "12.5 slots"),
        (create("Tam", q.Item("Whip", die=7)), "sides"),
        (create("Tam", q.Item("Logs", "bulky", 3)), "both stack"),
    ],
)
def test_creation_says_what_is_wrong(move, words):
    refused(party()["GM"], move, words)


def test_every_sample_kit_and_character_can_be_made():
    table = Table(q.Game(), [f"Player {n}" for n in range(14)])
    table.gm.play(q.ReadyParty())
    assert len({each.name for each in table.state.characters.values()}) == 14
    assert not any(bonds_wanted(table.state, key) for key in table.state.keys) and table.state.group
    for kit, character in zip(sample_kits(), table.state.characters.values(), strict=False):
        assert [thing.name for thing in character.things[:6]] == [kit.signature, *kit.items]


def test_two_bonds_each_and_being_chosen_counts():
    assert bonds_wanted(party().state, "A") == 0
    table = party(create(), create("Tam"), create("Odo"))
    refused(table["A"], q.Bond("A", "Alone"), "another")
    table["A"].play(q.Bond("Tam", "You owe me", "a horse"))
    table["C"].play(q.Bond("B", "We are cousins"))
    assert [bonds_wanted(table.state, key) for key in "ABC"] == [1, 0, 1]
    assert any(isinstance(move, q.Bond) for move in table.game.moves(table.state, "B"))
    table["B"].play(q.Bond("A", "Everyone picks once"))
    assert not any(isinstance(move, q.Bond) for move in table.game.moves(table.state, "B"))
    refused(table["A"], q.Bond("C", "One too many"), "2 bonds already")
    table["A"].play(q.Retire())
    assert [bond.sentence for bond in table.state.bonds] == ["We are cousins"]


def test_describing_and_naming_the_group():
    table = party()
    table["A"].play(q.Describe(name="=1+1", story="Raised by geese"))
    table["A"].play(q.NameGroup("Debt collectors"))
    assert (sheet(table).name, sheet(table).story, table.state.group) == ("=1+1", "Raised by geese", "Debt collectors")
    refused(table["A"], create(), "retire first")


def test_bulky_tiny_and_stacks_take_their_room():
    table = party()
    assert free(table) == 5
    for move, left in [
        (q.Gain("Ladder"), 3),
        (q.Gain("Chalk"), 2.5),
        (q.Gain("Torch"), 1.5),
        (q.Gain("Torch", 2), 1.5),
    ]:
        table["A"].play(move)
        assert free(table) == left
    refused(table["A"], q.Gain("Ladder"), "no room")
    table["A"].play(q.Gain("Rope"))
    assert not sheet(table).full
    table["A"].play(q.Gain("Chalk"))
    assert sheet(table).full and dice(table, q.Action()) == 1


def test_things_swap_between_hands_and_a_full_body():
    table = party()
    fill(table)
    refused(table["A"], q.Shift("Duelling Blade", "body"), "no room")
    table["A"].play(q.Shift("Duelling Blade", "body", "Rope"))
    assert names(sheet(table).at("hands")) == ["Rope", "Crowbar"]
    table["A"].play(q.Shift("Leather Armor", "hands"))
    assert names(sheet(table).at("hands")) == ["Leather Armor"] and sheet(table).full
    table["A"].play(q.Shift("Rope", "body", "Duelling Blade"))
    assert names(sheet(table).at("body"))[:2] == ["Rope", "Duelling Blade"]


def test_a_condition_with_no_slot_breaks_items_until_one_is_free():
    table = party()
    fill(table, item="Chalk")
    table["A"].play(q.Suffer("Cursed"))
    assert table.waiting == ("A",)
    refused(table["A"], q.Reaction(), "break an item")
    refused(table["A"], q.Drop("Rope"), "break an item")
    refused(table["A"], q.Break("Cursed"), "not an item")
    table["A"].play(q.Break("Chalk"))
    assert sheet(table).owes == "break"
    table["A"].play(q.Break("Leather Armor"))
    assert (sheet(table).owes, sheet(table).armor, free(table)) == (None, 0, 1.5)
    refused(table["A"], q.Break("Rope"), "does not have to")
    refused(table["A"], q.Drop("Cursed"), "not an item")


def test_two_free_halves_make_a_slot():
    table = party()
    fill(table, item="Chalk")
    for place in ("hands", "body"):
        table["A"].play(q.Drop(next(it.id for it in sheet(table).at(place) if it.name == "Chalk")))
    table["A"].play(q.Suffer("Stress"))
    assert sheet(table).owes is None and sheet(table).full


def test_twelve_conditions_refuse_a_push_and_a_thirteenth_overflows():
    table = party()
    for thing in sheet(table).items:
        table["A"].play(q.Drop(thing.id))
    for _ in range(13):
        table["A"].play(q.Suffer("fatigue"))
    assert names(sheet(table).at("loose")) == ["Fatigue"] and not table.waiting
    table["A"].play(q.Reaction(), MISS[:2])
    refused(table["A"], q.Push(), "every slot")
    table.gm.play(q.Amend("A", remove=sheet(table).at("body")[0].id))
    assert not sheet(table).at("loose")


def test_giving_and_using():
    table = party(create(), create("Tam"))
    table["A"].play(q.Use("Torch"))
    table["B"].play(q.Give("Torch", "Wren"))
    assert [names(sheet(table, key).things)[3] for key in "AB"] == ["Torch ×3", "Torch ×2"]
    fill(table, "B")
    refused(table["A"], q.Give("Rope", "B"), "no room")
    refused(table["A"], q.Gain("Rope", who="B"), "Only the GM")
    refused(table["A"], q.Suffer("Stress", "B"), "Only the GM")


def test_a_relic_spends_charges_and_recharges_only_at_its_own_place():
    table = party(create(signature="Ember Ring"))
    for _ in range(2):
        table["A"].play(q.Use("Ember Ring"))
    refused(table["A"], q.Use("Ember Ring"), "rest at The Old Forge")
    for place, charges in [("The Drowned Chapel", 0), ("the old forge", 2)]:
        table.gm.play(q.MakeCamp(place))
        table["A"].play(q.Rest())
        table.gm.play(q.BreakCamp())
        assert sheet(table).things[0].charges == charges
    table["A"].play(q.Use("Ember Ring"))
    table.gm.play(q.Town("The Old Forge"))
    assert sheet(table).things[0].charges == 2


def test_harvest_brew_and_drink():
    table = party(ALCHEMIST, create())
    table["A"].play(q.Harvest("Glowcap", "See in the dark"))
    refused(table["B"], q.Harvest("glowcap", "Anything"), "already")
    refused(table["A"], q.Brew(), "not in camp")
    table.gm.play(q.MakeCamp())
    refused(table["B"], q.Brew(), "no Alchemical Supplies")
    table["A"].play(q.Brew())
    assert len(sheet(table).carrying("potion")) == 4 and not sheet(table).carrying("reagent")
    refused(table["A"], q.SideEffect("A", "Potion: See in the dark", "None"), "Only the GM")
    table.gm.play(q.SideEffect("A", "Potion: See in the dark", "Hiccups"))
    table["A"].play(q.Use("Potion: See in the dark"))
    assert sheet(table).effects == ("See in the dark (side effect: Hiccups)",)
    table.gm.play(q.BreakCamp())
    table.gm.play(q.MakeCamp())
    assert not sheet(table).effects


@pytest.mark.parametrize(
    ("rest", "fatigue", "rations"),
    [(q.Rest(), 1, 2), (q.Rest(2), 0, 1), (q.Rest(0), 3, 3), (q.Rest(1, False), 3, 2), (q.Rest(0, False), 3, 3)],
)
def test_a_night_in_camp(rest, fatigue, rations):
    table = party()
    for _ in range(2):
        table["A"].play(q.Suffer("Fatigue"))
    table.gm.play(q.MakeCamp())
    table["A"].play(rest)
    assert (len(sheet(table).conditions), sheet(table).carrying("ration")[0].count) == (fatigue, rations)
    refused(table["A"], rest, "already rested")


def test_breaking_camp_early_tires_those_who_did_not_rest():
    table = party(create(), create("Tam"))
    table.gm.play(q.MakeCamp())
    refused(table["A"], q.Rest(2), "second Fatigue")
    table["A"].play(q.Rest())
    assert table.waiting == ("B",)
    table.gm.play(q.BreakCamp())
    assert [names(sheet(table, key).conditions) for key in "AB"] == [[], ["Fatigue"]]


def test_each_character_does_one_thing_in_camp_given_its_tool():
    tools = ("Tinker's Kit", "Cooking Gear", "Musical Instrument", "Rope", "Rope")
    table = party(create(), *(create(name, items=tools) for name in ("Tam", "Odo", "Fitch")))
    table.gm.play(q.Amend("A", armor=0))
    for key in "AAB":
        table[key].play(q.Suffer("Stressed"))
    table.gm.play(q.MakeCamp())
    for move in (q.Mend(), q.Cook(), q.PlayMusic()):
        refused(table["A"], move, "has no")
    table["A"].play(q.Scout("A ford to the north"))
    refused(table["A"], q.KeepWatch(), "already done")
    refused(table["B"], q.Mend(), "no damaged Armor")
    table["B"].play(q.Mend("Wren"))
    refused(table["C"], q.Rest(), "0 Rations")
    table["C"].play(q.Cook(4, "a boar"))
    table["D"].play(q.PlayMusic())
    assert sheet(table).armor == 2 and names(sheet(table, "C").carrying("ration")) == ["Ration ×3", "Ration"]
    assert not sheet(table).conditions and not sheet(table, "B").conditions


def test_keeping_watch_gives_the_upper_hand():
    table = party()
    table.gm.play(q.MakeCamp())
    table["A"].play(q.KeepWatch())
    table.gm.play(q.StartFight(("Mire Hound",)))
    assert (table.state.fight.phase, table.state.fight.ready) == ("players", ("A",))
    refused(table["A"], q.Rest(), "Finish the fight")


def test_town_heals_all_but_a_lost_limb_and_death():
    table = party(create(), create("Tam"))
    assert [wound(table, face) for face in (1, 1, 6, 6)] == [1, 2, 8, 9]
    assert [wound(table, face, "B") for face in (1, 1, 1 + 1, 1, 6)] == [1, 2, 4, 4, 10]
    table.gm.play(q.Amend("A", armor=1))
    table.gm.play(q.Town())
    assert (sheet(table).status, [it.row for it in sheet(table).conditions], sheet(table).armor) == ("up", [8], 1)
    assert sheet(table, "B").status == "dead"
    table.gm.play(q.Town(mend=True))
    assert sheet(table).armor == 2
    table["B"].play(create("Tam the Younger"))


def test_the_gm_strikes_a_hand():
    table = party(create(signature="Longbow"))
    refused(table["A"], q.Amend("A", hands=1), "Only the GM")
    table.gm.play(q.Amend("A", hands=1))
    assert sheet(table).slots == 11 and not sheet(table).at("hands")
    refused(table["A"], q.Shift("Longbow", "hands"), "no room")
    refused(table.gm, q.Amend("A", hands=1), "nothing")
    refused(table.gm, q.Amend("A", health=3), "one character")


def test_own_lists_join_or_replace_the_samples():
    table = party()
    own = q.Lists(items=(q.Item("Rations", stacks=5), q.Item("rope", "tiny")), words=("Salt",))
    refused(table["A"], q.AddLists(own), "Only the GM")
    table.gm.play(q.AddLists(own))
    items = table.state.lists.items
    assert items[0].use == "ration" and [it.size for it in items if it.name.lower() == "rope"] == ["tiny"]
    table.gm.play(q.AddLists(q.Lists(words=("Pepper",)), replace=True))
    assert table.state.lists.words == ("Pepper",) and table.state.lists.items == items


@pytest.mark.parametrize(("place", "charges"), [("smiths forge", 1), ("The Smith's Forge.", 1), ("The Forge", 0)])
def test_a_place_of_power_is_known_however_it_is_typed(place, charges):
    table = party(create(signature=q.Item("Lamp", charges=1, origin="The Smith’s Forge")))
    table["A"].play(q.Use("Lamp"))
    table.gm.play(q.Town(place))
    assert sheet(table).things[0].charges == charges


def test_a_misspelt_character_is_suggested_and_wounds_are_a_wound():
    table = party()
    refused(table.gm, q.Suffer("Wounds", "Wrenn"), "did you mean “Wren”")
    table.gm.play(q.Suffer("Wounds", "Wren"))
    assert sheet(table).owes == "wound"
