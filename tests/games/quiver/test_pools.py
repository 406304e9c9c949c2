from fractions import Fraction

import icepool
import numpy as np
import pytest

from kit import BadInput, Table
from kit.core import explore
from kit.games import quiver
from kit.games import quiver as q
from kit.games.quiver.chances.rolls import push_odds
from kit.table import ChangeRulings, Leave, StaleMove, replay
from tests.games.quiver.house import FivesToo
from tests.games.quiver.party import MISS, create, dice, fill, names, party, refused, sheet, wound

WIZARD = create("Isaude", "Grimoire", words=("Mist", "Bind", "Light"))


@pytest.mark.parametrize(
    ("pool", "push", "chance"),
    [(-2, False, "1/36"), (0, False, "1/36"), (0, True, "121/1296"), (3, False, "91/216"), (3, True, "31031/46656")],
)
def test_odds_summed_over_faces(pool, push, chance):
    found = q.odds(pool, push=push)
    assert dict(found) == {"success": Fraction(chance), "failure": 1 - Fraction(chance)}


def test_published_odds():
    # Bob Carpenter's figures for Blades in the Dark (2020), whose zero-dice rule is Quiver's.
    assert [round(float(q.odds(n)["success"]), 3) for n in range(7)] == [
        0.028,
        0.167,
        0.306,
        0.421,
        0.518,
        0.598,
        0.665,
    ]
    # Frank Mitchell, "Yet More Year Zero Again" (frank-mitchell.com).
    assert [round(float(q.odds(n, push=True)["success"]) * 100, 2) for n in (1, 2, 3)] == [30.56, 51.77, 66.51]


@pytest.mark.parametrize("pushes", [0, 1, 3])
@pytest.mark.parametrize("pool", [0, 1, 2, 3, 6, 20])
def test_odds_agree_with_icepool(pool, pushes):
    die = icepool.d6.reroll([1, 2, 3, 4, 5], depth=pushes)
    counting = die.highest(pool) if pool else die.lowest(2)
    assert q.odds(pool, bool(pushes), game=q.Game(pushes=pushes or 1))["success"] == counting.probability(6)


@pytest.mark.parametrize("game", [q.Game(), q.Game(pushes=2), FivesToo()], ids=str)
@pytest.mark.parametrize("pool", range(7))
def test_odds_are_those_of_the_real_moves(game, pool):
    start = Table(game, ["A"]).state

    def pushed(source):
        step = game.play(start, "A", q.Reaction(banes=6 - pool), source)
        while step.state.rolls["A"].open:
            step = game.play(step.state, "A", q.Push(), source)
        return step.outcome

    assert explore(pushed) == dict(q.odds(pool, push=True, game=game))
    once = explore(lambda source: game.play(start, "A", q.Reaction(banes=6 - pool), source).outcome)
    assert once == dict(q.odds(pool, game=game))


@pytest.mark.parametrize(
    ("faces", "reroll"),
    [((6, 2), (1,)), ((6, 2), (0,)), ((6, 2), (0, 1)), ((3, 2), (0,)), ((3, 2), (0, 1)), ((1, 2, 3), (0, 2))],
)
def test_the_odds_of_a_chosen_reroll(faces, reroll):
    table = Table(q.Game(), ["A"])
    table["A"].play(q.Reaction(banes=6 if len(faces) == 2 else 3), faces)
    found = explore(lambda source: table.game.play(table.state, "A", q.Push(reroll), source).outcome)
    assert push_odds(table.state.rolls["A"], reroll, table.game)["success"] == found.get("success", 0)


@pytest.mark.parametrize(
    "odds",
    [
        q.odds(0, True),
        q.odds(4, True, game=q.Game(pushes=2)),
        q.odds(2, game=FivesToo()),
        q.attack_odds(6, 4, adversary=True, game=q.Game(adversaries_take_retaliation=False)),
        q.wound_odds(4),
        q.duel(q.Fighter(6, 1, 2), q.Adversary(6, 1, 5, "Zoë"), False, game=q.Game(wound_roll_counts_new=True)),
    ],
    ids=lambda odds: odds.title,
)
def test_the_line_of_python_gives_the_same_odds(odds):
    assert eval(odds.code, {"quiver": quiver, "FivesToo": FivesToo}) == odds


@pytest.mark.parametrize("arguments", [("3",), (2.5,), (10**6,), (3, "no"), (True,)])
def test_a_wrong_question_is_refused(arguments):
    with pytest.raises(BadInput, match="must be"):
        q.odds(*arguments)


def test_an_action_takes_one_die_for_each_line():
    table = party()
    everything = q.Action("patient guide", "Rope", "Tam")
    assert [part.reason for part in table.game.pool(table.state, "A", everything).parts] == [
        "No wounds",
        "Room in the pack",
        "Background: Patient Guide",
        "Equipment: Rope",
        "Assistance: Tam",
    ]
    assert dice(table, q.Action(True, banes=2)) == 1
    wound(table, 1)
    assert dice(table, everything) == 4
    fill(table)
    assert dice(table, everything) == 3
    refused(table["A"], q.Action(background="Royal Cook"), "no background")
    refused(table["A"], q.Action(equipment="Ladder"), "no equipment")
    refused(table["A"], q.Action(banes=-1), "Banes")
    refused(table["A"], q.Action(burden=q.Burden()), "sheet")


def test_a_reaction_loses_dice_to_conditions_a_wound_and_a_full_pack():
    table = party()
    assert dice(table, q.Reaction()) == 6
    wound(table, 1)
    assert dice(table, q.Reaction()) == 4
    wound(table, 1)
    assert dice(table, q.Reaction()) == 3
    table["A"].play(q.Suffer("Stress"))
    fill(table)
    assert dice(table, q.Reaction()) == 1
    assert dice(table, q.Reaction(banes=5)) == 0


@pytest.mark.parametrize(("faces", "outcome"), [([6, 6], "success"), ([6, 5], "failure")])
def test_a_zero_pool_keeps_the_lower_of_two(faces, outcome):
    assert party()["A"].play(q.Action(banes=9), faces).outcome == outcome


def test_a_push_costs_a_fatigue_and_rerolls_the_chosen_dice():
    table = party()
    table["A"].play(q.Reaction(), [1, 2, 3, 4, 5, 1])
    refused(table["A"], q.Push(()), "at least one")
    refused(table["A"], q.Push((0, 0)), "once")
    refused(table["A"], q.Push((6,)), "from 0 to 5")
    refused(table["A"], q.Push(), "needs 6 dice", [1] * 5)
    table["A"].play(q.Push((4, 1)), [3, 2])
    assert table.state.rolls["A"].faces == (1, 3, 3, 4, 2, 1)
    assert names(sheet(table).conditions) == ["Fatigue"] and dice(table, q.Reaction()) == 5
    refused(table["A"], q.Push(), "only once")
    table["A"].play(q.Reaction(), [6, 1, 1, 1, 1])
    refused(table["A"], q.Push(), "succeeded")


def test_an_accepted_roll_stands():
    table = party()
    refused(table["A"], q.Push(), "not rolled")
    table["A"].play(q.Action(), [1, 1])
    table["A"].play(q.Accept())
    refused(table["A"], q.Push(), "stands")


def test_fewer_pushes_apply_to_a_roll_already_made():
    table = party(game=q.Game(pushes=2))
    table["A"].play(q.Action(), [1, 1])
    table["A"].play(q.Push(), [1, 1])
    assert table["A"].check(q.Push()) is None
    table.gm.play(ChangeRulings({"pushes": 1}))
    refused(table["A"], q.Push(), "only once")


def test_with_no_sheet_the_table_keeps_count():
    table = Table(q.Game(), ["A"])
    table["A"].play(q.Reaction(burden=q.Burden(wounded=True)), MISS[:4])
    table["A"].play(q.Push(), MISS[:4])
    assert table.state.burden("A") == q.Burden(2, True) and dice(table, q.Reaction()) == 3
    table["A"].play(q.Action(True, True, True, burden=q.Burden(12)), MISS[:4])
    refused(table["A"], q.Push(), "every slot")
    refused(table.gm, q.Action(), "needs a seat")


def test_a_failed_spell_costs_a_fatigue_and_its_push_another():
    table = party(WIZARD)
    table["A"].play(q.Cast(("mist", "Bind"), "hold the door", banes=2), MISS[:4])
    assert names(sheet(table).conditions) == ["Fatigue"]
    entry = table["A"].play(q.Push(), [1, 1, 1, 6])
    assert "The spell is cast." in entry.text and names(sheet(table).conditions) == ["Fatigue"] * 2
    table["A"].play(q.Cast(("Light", "Mist")), [6, 1, 1, 1])
    assert len(sheet(table).conditions) == 2


def test_a_spell_needs_the_grimoire_in_both_hands_and_two_of_its_words():
    table = party(WIZARD, create())
    refused(table["B"], q.Cast(("Mist", "Bind")), "no Grimoire")
    refused(table["A"], q.Cast(("Mist", "Fire")), "does not hold")
    refused(table["A"], q.Cast(("Mist", "Mist")), "different")
    table["A"].play(q.Learn("Fire"))
    refused(table["A"], q.Learn("fire"), "already")
    assert table["A"].check(q.Cast(("Mist", "Fire"))) is None
    table["A"].play(q.Shift("Torch", "hands"))
    refused(table["A"], q.Cast(("Mist", "Fire")), "both hands")


def test_the_examples():
    first, second = (replay(example) for example in q.EXAMPLES)
    assert [entry.outcome for entry in first.log[1:]] == ["failure", "success", "success"]
    assert first.state.rolls["Alex"].dice == 5
    assert (sheet(second, "Alex").guard, second.state.rolls["Alex"].dice) == (3, 4)


def test_players_at_their_own_sheets_do_not_refuse_each_other():
    table = Table(q.Game(), ["A", "B", "GM"], gm="GM")
    for a, b in [(create(), create("Tam")), (q.Gain("Chalk"), q.Drop("Rope")), (q.Reaction(), q.Action())]:
        seen = len(table.log)
        table["A"].play(a, seen=seen)
        table["B"].play(b, seen=seen)
    with pytest.raises(StaleMove):
        table["B"].play(q.Action(), seen=seen)
    table.gm.play(q.StartFight(("Toll Troll",)))
    seen = len(table.log)
    for key in "AB":
        table[key].play(q.Initiative(), [6] * 6, seen=seen)
    seen = len(table.log)
    table["A"].play(q.Attack(), [3], seen=seen)
    with pytest.raises(StaleMove):
        table["B"].play(q.Attack(), seen=seen)
    table.gm.play(Leave("A"))
    assert table.waiting == ("B",) and "A" not in table.audience.view.characters


def test_push_takes_a_numpy_truth_but_not_an_array():
    assert q.odds(3, push=np.True_)["success"] == Fraction(31031, 46656)
    with pytest.raises(BadInput, match="True or False"):
        q.odds(3, push=np.array([True, False]))
