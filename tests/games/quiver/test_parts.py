"""The components as parts of someone's own notebook: bare, from plain numbers, and on paper."""

import inspect

import pytest

from kit import BadInput, Table
from kit.games import quiver as q
from kit.games.quiver.widgets import CharacterSheet, CombatTracker, DicePoolBuilder, QuiverCamp, QuiverLists
from tests.finding import on_screen
from tests.games.quiver.party import TROLL, create, fight, party
from tests.games.quiver.test_widgets import PANELS, drawn, offered, press, roll


@pytest.mark.parametrize("seat", [None, "Zoë"])
def test_a_bare_pool_rolls_again_and_again_with_no_characters(seat):
    table = Table(q.Game(), ["Charles", "Alex", "Zoë"], gm="Charles", seed=1)
    pool = DicePoolBuilder(table[seat] if seat else table, bare=True)
    for _ in range(30):
        pool.control("Roll").roll.click()
    assert [entry.name for entry in table.log] == [seat or "Alex"] * 30
    assert {entry.outcome for entry in table.log} == {"success", "failure"}
    assert pool.chances == q.odds(2) and pool.last_move == table.log[-1]
    assert "would make" not in drawn(pool) and "With no character" not in drawn(pool)


@pytest.mark.parametrize("dice", range(7))
def test_a_pool_from_a_number_keeps_its_size_from_roll_to_roll(dice):
    pool = DicePoolBuilder(dice=dice, game=q.Game(pushes=2))
    for _ in range(3):
        assert (pool.dice, pool.chances, pool.game.pushes) == (dice, q.odds(dice), 2)
        pool.control("Roll").roll.click()
        assert len(pool.last_move.faces) == (dice or 2)
    assert len(pool.table.log) == 3


@pytest.mark.parametrize(("dice", "words"), [(7, "from 0 to 6"), (-1, "number of dice"), ("x", "number of dice")])
def test_a_pool_that_no_roll_gives_is_refused(dice, words):
    with pytest.raises(BadInput, match=words):
        DicePoolBuilder(dice=dice)


def test_a_shared_bare_pool_turns_to_whoever_must_roll():
    table = party(create(), create("Moss"))
    pool = DicePoolBuilder(table, bare=True)
    table.gm.play(q.StartFight([TROLL]))
    table["A"].play(q.Initiative(), [6] * 6)
    assert pool.playing == "B" and "Moss" in drawn(pool)
    table.gm.play(q.EndFight())
    table.gm.play(q.Suffer("Wound", "A"))
    assert (pool.playing, pool.chances) == ("A", q.wound_odds(0))
    roll(pool.control("Roll the wound"), "1")
    table.gm.play(q.Amend("A", status="dead"))
    assert pool.playing == "B"
    assert DicePoolBuilder(table.audience, bare=True).chances is None


def still(component):
    return component._repr_mimebundle_()["text/html"].rpartition("</style>")[2]


def test_a_fight_from_numbers_is_ready_for_its_first_attack():
    tracker = CombatTracker(die=10, armor=3, bare=True)
    (foe,) = tracker.table.state.fight.adversaries
    assert (foe.die, foe.armor, foe.health) == (10, 3, 6)
    assert tracker.chances == q.attack_odds(8, 3)
    assert "12.5%" in still(tracker) and "Health" in still(tracker)
    with pytest.raises(BadInput, match="die"):
        CombatTracker(die=7)
    with pytest.raises(BadInput, match="practice table"):
        CombatTracker(party(), health=3)


def test_a_shared_bare_fight_is_played_from_start_to_finish():
    table = party(create(), create("Moss"))
    tracker = CombatTracker(table, bare=True)
    tracker.control("Start the fight").click()
    assert tracker.chances == q.odds(6)
    rollers = ("Roll the wound", "Push", "Roll", "Attack", "Strike")
    for _ in range(300):
        if not table.state.fight:
            break
        assert not on_screen(tracker, "GM: harm, amend or end the fight") and not on_screen(
            tracker, "GM: bring in more"
        )
        if ready := [each for each in rollers if on_screen(tracker, each)]:
            tracker.control(ready[0]).roll.click()
        else:
            labels = offered(tracker, "wound" if on_screen(tracker, "wound") else "turn")
            press(tracker, next(label for label in labels if label.startswith(("Next", "End", "Break"))))
    assert table.state.last_fight in ("won", "lost")


def test_a_shared_bare_camp_goes_round_the_party():
    table = party(create(), create("Moss"))
    camp = QuiverCamp(table, bare=True)
    camp.control("Make camp").click()
    for key in "AB":
        assert camp.playing == key
        press(camp, "Eat and sleep")
    press(camp, "Break camp")
    assert table.state.camp is None


def test_a_shared_bare_sheet_goes_round_until_the_party_is_made():
    table = Table(q.Game(), ["GM", "A", "B"], gm="GM")
    sheet = CharacterSheet(table, bare=True)
    for key in "AB":
        assert sheet.playing == key
        table[key].play(q.ReadyMade())
    for _ in range(3):  # B picks two, and A still picks once.
        sheet.control("Make the bond").click()
    assert {tie.by for tie in table.state.bonds} == {"A", "B"}
    sheet.value = sheet.character.items[0].id
    assert "Drop" in drawn(sheet) and "GM:" not in drawn(sheet)


@pytest.mark.parametrize("bare", [False, True])
def test_paper_leaves_out_the_adversaries_that_the_party_has_not_met(bare):
    table = party()
    table.gm.play(q.AddLists(q.Lists(adversaries=(q.Adversary(8, 1, 10, "Bog Witch"),))))
    for component in (CombatTracker(table, bare=bare), QuiverLists(table, bare=bare, value="adversaries")):
        assert "Bog Witch" in drawn(component) and "Bog Witch" not in still(component)


def test_those_who_watch_see_the_odds_of_the_next_attack():
    table = fight(party())
    watching = CombatTracker(table.audience)
    assert watching.chances == CombatTracker(table["A"]).chances == q.attack_odds(8, 2)
    table["A"].play(q.EndTurn())
    assert watching.chances == q.attack_odds(8, table.state.characters["A"].armor, adversary=True)
    table.gm.play(q.EndFight())
    assert watching.chances is None


@pytest.mark.parametrize("public", [*(getattr(q, name) for name in q.__all__ if name != "EXAMPLES"), *PANELS])
def test_the_example_in_each_docstring_runs(public):
    code = "\n".join(line[4:] for line in inspect.getdoc(public).splitlines() if line.startswith((">>> ", "... ")))
    assert public.__name__ in code or public in (q.Blow, q.State)
    names = {"quiver": q, public.__name__: public}
    if ".play(" in code and "sample" not in code:
        # Most moves are legal only at some moment, so this only makes the move.
        code = code.partition(".play")[2]
    exec(code, names)
