import pytest

from kit.games import quiver as q
from tests.games.quiver.party import MISS, TROLL, create, dice, fight, fill, names, party, refused, sheet, wound


def troll(table):
    return table.state.fight.adversaries[0]


@pytest.mark.parametrize(
    ("face", "outcome", "health", "armor", "guard"),
    [(8, "crit", 4, 3, 6), (7, "hit", 8, 3, 6), (3, "graze", 12, 2, 6), (1, "retaliation", 12, 2, 4)],
)
def test_the_attack_procedure(face, outcome, health, armor, guard):
    table = fight(party(), q.Adversary(8, 3, 12))
    assert table["A"].play(q.Attack(), [face]).outcome == outcome
    assert (troll(table).health, troll(table).armor, sheet(table).guard) == (health, armor, guard)
    refused(table["A"], q.Attack(), "already acted")


def test_a_crit_ignores_armor_above_the_die():
    assert q.Game().attack(4, 4, 9) == q.Blow("crit", 4)
    assert [float(chance) for chance in q.attack_odds(8, 3).values()] == [0.125, 0.5, 0.125, 0.25]


@pytest.mark.parametrize(("takes", "health"), [(True, 11), (False, 12)])
def test_adversaries_wear_armor_down_and_may_take_retaliation(takes, health):
    table = fight(party(game=q.Game(adversaries_take_retaliation=takes)))
    refused(table.gm, q.Strike("Troll", "A"), "waiting for Wren")
    table["A"].play(q.EndTurn())
    refused(table["A"], q.Strike("Troll", "A"), "Only the GM")
    table.gm.play(q.Strike("Troll", "Wren"), [1])
    assert (troll(table).health, sheet(table).armor, table.state.fight.round) == (health, 1, 2)
    table.gm.play(q.EndFight())
    assert sheet(table).armor == 1


@pytest.mark.parametrize(("damage", "guard", "wounds"), [(5, 1, 0), (6, 6, 1), (7, 5, 1), (12, 6, 2), (13, 5, 2)])
def test_guard_carries_over(damage, guard, wounds):
    table = party()
    table.gm.play(q.Harm(damage, "A"))
    assert (sheet(table).guard, sheet(table).wounds_due) == (guard, wounds)
    assert [table["A"].play(q.RollWound(), [1]).outcome for _ in range(wounds)] == [1, 2][:wounds]
    assert sheet(fight(table)).guard == 6


def test_a_wound_can_count_itself():
    assert wound(party(game=q.Game(wound_roll_counts_new=True)), 1) == 2


def test_row_3_destroys_an_item_and_never_a_condition():
    table = party()
    table["A"].play(q.Suffer("Stress"))
    wound(table, 3)
    assert table["A"].needs(q.RollLoss())[0].sides == 6
    table["A"].play(q.RollLoss(), [5])
    assert "Rope" not in names(sheet(table).items) and len(sheet(table).conditions) == 2
    for thing in sheet(table).items:
        table["A"].play(q.Drop(thing.id))
    assert wound(table, 2) == 3 and sheet(table).owes is None


def test_rows_4_and_5_are_banes_that_stack_and_a_poultice_lifts_until_camp():
    table = party(create(), create("Tam"))
    assert [wound(table, face) for face in (4, 3, 3)] == [4, 4, 5]
    helped = q.Action(True, True, True)
    assert (dice(table, helped), dice(table, q.Reaction())) == (2, 1)
    refused(table["B"], q.Use("Poultice"), "no Treatable")
    table["B"].play(q.Use("Poultice", "Wren", sheet(table).wounds[2].id))
    table["A"].play(q.Use("Poultice"))
    assert (dice(table, helped), dice(table, q.Reaction()), len(sheet(table).wounds)) == (3, 2, 3)
    assert names(sheet(table).carrying("poultice")) == ["Poultice"]
    table.gm.play(q.MakeCamp())
    assert (dice(table, helped), dice(table, q.Reaction())) == (2, 1)


def test_rows_6_and_7_step_the_dice_within_the_chain():
    table = party()
    assert [wound(table, face) for face in (6, 6, 4, 3)] == [6, 7, 6, 6]
    fight(table, TROLL, q.Adversary(12, 0, 5, "Wyrm"))
    assert table["A"].needs(q.Attack())[0].sides == 4
    table["A"].play(q.EndTurn())
    assert [table.gm.needs(q.Strike(name, "A"))[0].sides for name in ("Troll", "Wyrm")] == [10, 12]


def test_unarmed_is_a_d4_and_a_stowed_weapon_is_out_of_reach():
    table = party()
    table["A"].play(q.Shift("Duelling Blade", "body"))
    fight(table)
    assert table["A"].needs(q.Attack())[0].sides == 4
    for move in (q.Attack(weapon="Duelling Blade"), q.Shift("Rope", "hands"), q.Use("Torch"), q.Drop("Rope")):
        refused(table["A"], move, "Maneuver")
    refused(table["A"], q.Action(equipment="Rope"), "no equipment")


def test_row_9_ends_the_fight_and_leftover_damage_still_applies():
    table = party()
    for face in (1, 1, 2):
        wound(table, face)
    fight(table)
    table.gm.play(q.Harm(12, "A"))
    table["A"].play(q.RollWound(), [6])
    assert (sheet(table).status, table.state.last_fight, table.waiting) == ("unconscious", "lost", ("A",))
    table["A"].play(q.RollWound(), [1])
    refused(table["A"], q.Reaction(), "unconscious")
    table.gm.play(q.Perish("Wren"))
    assert sheet(table).status == "dead"


def test_a_wound_with_a_full_pack_holds_up_the_fight():
    table = party(create(), create("Tam"))
    fill(table)
    fight(table)
    table.gm.play(q.Harm(6, "A"))
    refused(table["B"], q.Attack(), "Wren to roll for a wound")
    table["A"].play(q.RollWound(), [1])
    refused(table["B"], q.Attack(), "Wren to break an item")
    table["A"].play(q.Break("Rope"))
    assert table.waiting == ("A", "B")


def test_initiative_and_the_order_of_a_round():
    table = party(*(create(name) for name in ("Wren", "Tam", "Odo", "Fitch")))
    table.gm.play(q.StartFight(("Mire Hound", "mire hound")))
    table["A"].play(q.Initiative(), [6] * 6)
    refused(table["A"], q.Attack(), "Tam, Odo and Fitch to roll initiative")
    for key in "BCD":
        table[key].play(q.Initiative(), MISS[:6])
    refused(table["B"], q.Initiative(), "push or accept")
    table["B"].play(q.Push(), [6] * 6)
    table["C"].play(q.Push(), [6] * 6)
    table["D"].play(q.Accept())
    assert table.waiting == ("A", "B", "C")
    refused(table["D"], q.Attack(), "open the round")
    table["B"].play(q.Attack("Mire Hound 2"), [8])
    refused(table["A"], q.Attack(), "Tam to finish")
    refused(table["B"], q.EndTurn(), "Wren or Odo")
    refused(table["B"], q.EndTurn("Fitch"), "no turn")
    table["B"].play(q.EndTurn("Odo"))
    refused(table["C"], q.Attack("Mire Hound 2"), "out of the fight")
    table["C"].play(q.EndTurn())
    table["A"].play(q.EndTurn())
    assert table.waiting == ("GM",)
    table.gm.play(q.EndRound())
    assert table.waiting == ("A", "B", "C", "D")
    table["D"].play(q.Attack(), [5])
    assert (table.state.fight, table.state.last_fight) == (None, "won")


def test_when_all_fail_initiative_the_adversaries_open():
    table = party()
    table.gm.play(q.StartFight((TROLL, TROLL)))
    table["A"].play(q.Initiative(), MISS[:6])
    table["A"].play(q.Accept())
    table.gm.play(q.Strike("Troll 1", "A"), [3])
    refused(table.gm, q.Strike("Troll 1", "A"), "already attacked")


@pytest.mark.parametrize(("faces", "held"), [([6], ["Duelling Blade", "Rope"]), ([1], ["Duelling Blade"])])
def test_a_maneuver_draws_an_attack_whether_it_works_or_not(faces, held):
    table = fight(party(create(), create("Tam")))
    table["A"].play(q.Maneuver(fetch="Rope", banes=1), faces)
    if faces == [1]:
        refused(table.gm, q.Strike("Troll", "A"), "push or accept")
        table["A"].play(q.Accept())
    assert names(sheet(table).at("hands")) == held
    refused(table["A"], q.Attack(), "the attack that Wren drew")
    refused(table.gm, q.Strike("Troll", "B"), "Wren drew")
    table.gm.play(q.Strike("Troll", "A"), [3])
    refused(table["A"], q.Maneuver(), "already made")
    assert table["A"].check(q.Attack()) is None and not troll(table).acted


def test_a_maneuver_uses_an_item_from_the_pack():
    table = party()
    wound(table, 6)
    fight(table)
    refused(table["A"], q.Maneuver(use=q.Use("Rope", "A")), "Only a Poultice")
    table["A"].play(q.Maneuver(use=q.Use("Poultice")), [1])
    table["A"].play(q.Push(), [6])
    assert sheet(table).wounds[0].treated


def test_the_item_of_a_maneuver_may_break_before_the_push():
    table = party()
    fill(table)
    fight(table)["A"].play(q.Maneuver(fetch="Rope"), [1])
    table["A"].play(q.Suffer("Stress"))
    table["A"].play(q.Break("Rope"))
    assert "not carrying that" in table["A"].play(q.Push(), [6]).text


def test_the_gm_reinforces_harms_and_amends():
    table = party(create(), create("Tam"))
    table.gm.play(q.StartFight((TROLL,), party=("Wren",), upper_hand=True))
    refused(table["B"], q.Attack(), "not in this fight")
    table.gm.play(q.Reinforce((TROLL,), ("Tam",)))
    table.gm.play(q.Harm(5, adversary="Troll 2"))
    table.gm.play(q.Amend(adversary="Troll", health=0))
    assert [(foe.name, foe.health) for foe in table.state.fight.standing] == [("Troll 2", 7)]
    table["A"].play(q.EndTurn())
    table.gm.play(q.EndRound())
    assert table.waiting == ("A", "B")


def test_the_first_move_proposed_plays_a_fight_to_its_end():
    table = q.sample()
    table.gm.play(q.StartFight(("Toll Troll", "Barrow Knight", "Mire Hound")))
    while table.state.fight:
        key = table.waiting[0]
        table[key].play(next(iter(table.game.moves(table.state, key))))
    assert table.state.last_fight in ("won", "lost")
