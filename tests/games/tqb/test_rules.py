import pytest

from kit import IllegalMove, Player, Table
from kit.games import tqb
from kit.table import ChangeRulings, Join, Leave, MakeGM, replay


def announced(**rulings):
    table = Table(tqb.Game(**rulings), ["Alex", "Betty", "Charles"], gm="Charles")
    table["Alex"].play(tqb.Announce("I leap"))
    return table


def rolled(faces, **rulings):
    table = announced(**rulings)
    table["Betty"].play(tqb.Pass())
    table["Charles"].play(tqb.Pass())
    table["Alex"].play(tqb.Roll(len(faces)), faces)
    return table


def test_the_worked_example():
    table = replay(tqb.EXAMPLES[0])
    assert table.state.pools == {"Alex": 0, "Betty": 24, "Charles": 16, "Danielle": 36, "Edward": 24, "Frances": 20}
    assert table.waiting == ("Betty",)


@pytest.mark.parametrize(
    ("faces", "victory", "defeat", "cancel"),
    [
        ([1, 6], "victory", "defeat", "guided"),
        ([1, 1, 6], "victory", "defeat", "victory"),
        ([1, 6, 6], "victory", "defeat", "defeat"),
        ([6, 3], "defeat", "defeat", "defeat"),
        ([1], "victory", "victory", "victory"),
        ([2, 5], "guided", "guided", "guided"),
    ],
)
def test_a_roll_under_each_ruling(faces, victory, defeat, cancel):
    results = [rolled(faces, one_and_six=ruling).log[-1].outcome for ruling in ("victory", "defeat", "cancel")]
    assert results == [victory, defeat, cancel]


@pytest.mark.parametrize("asked", [20, 99])
def test_taking_the_last_die_fails_the_action_at_once(asked):
    table = announced()
    assert table["Betty"].play(tqb.Punish(asked)).outcome == "failed"
    assert table.state.pools == {"Alex": 0, "Betty": 40, "Charles": 20}
    assert (table.state.phase, table.state.actor) == ("announce", "Betty")


@pytest.mark.parametrize(("last", "phase"), [(tqb.Reward(1), "roll"), (tqb.Pass(), "announce")])
def test_with_rescue_only_an_empty_pool_at_the_end_fails(last, phase):
    table = announced(rescue=True)
    table["Betty"].play(tqb.Punish(20))
    table["Charles"].play(last)
    assert table.state.phase == phase


def test_an_actor_who_starts_with_nothing_can_be_rewarded_or_fails():
    table = Table(tqb.Game(), [Player("Alex", details={"dice": 0}), "Betty", "Charles"], gm="Charles")
    table["Alex"].play(tqb.Announce())
    assert table["Betty"].play(tqb.Pass()).outcome is None
    assert table["Charles"].play(tqb.Pass()).outcome == "failed"
    table.undo()
    table["Charles"].play(tqb.Reward(2))
    assert table.state.phase == "roll"


@pytest.mark.parametrize(
    ("harmed", "pools"), [([], [15, 20, 25]), (["Betty"], [15, 25, 20]), (["Betty", "Charles"], [15, 22, 23])]
)
def test_the_harmed_share_and_the_gm_takes_the_rest(harmed, pools):
    table = rolled([2] * 5)
    table["Charles"].play(tqb.Share(harmed))
    assert list(table.state.pools.values()) == pools


def test_an_acting_gm_still_takes_the_remainder():
    table = Table(tqb.Game(), ["Charles", "Alex", "Betty"])
    for name, move in [
        ("Charles", tqb.Announce()),
        ("Alex", tqb.Pass()),
        ("Betty", tqb.Pass()),
        ("Charles", tqb.Roll(3)),
    ]:
        table[name].play(move)
    table["Charles"].play(tqb.Share(["Alex", "Betty"]))
    assert table.state.pools == {"Charles": 18, "Alex": 21, "Betty": 21}


@pytest.mark.parametrize(
    ("make", "name", "move", "message"),
    [
        (announced, "Charles", tqb.Pass(), "waiting for Betty"),
        (announced, "Betty", tqb.Reward(21), "only 20 dice"),
        (announced, "Betty", tqb.Punish(0), "at least one die"),
        (lambda: announced(punish_limit=3), "Betty", tqb.Punish(4), "at most 3 dice"),
        (announced, "Charles", tqb.HandTurn("Betty"), "between actions"),
        (announced, "Betty", tqb.Amend("Alex", "Betty", 1), "Only the GM"),
        (announced, "Betty", tqb.SetMotifs("x", "Alex"), "Only the GM"),
        (announced, "Charles", Join("Dee"), "between actions"),
        (lambda: rolled([2]), "Alex", tqb.Share(["Alex"]), "actor cannot"),
        (lambda: rolled([2]), "Alex", tqb.Share(["Betty", "Betty"]), "once"),
        (lambda: rolled([2]), "Alex", tqb.Share(["Bety"]), "did you mean “Betty”"),
        (lambda: rolled([2]), "Betty", tqb.Share(["Betty"]), "waiting for Alex"),
    ],
)
def test_refusals(make, name, move, message):
    with pytest.raises(IllegalMove, match=message):
        make()[name].play(move)


def test_a_newcomer_brings_a_pool_and_a_leavers_dice_go_to_the_gm():
    table = Table(tqb.Game(), ["Alex", "Betty", "Charles"], gm="Charles")
    table.gm.play(Join("Dee"))
    table.gm.play(Leave("Alex"))
    assert (table.state.pools, table.state.actor) == ({"Betty": 20, "Charles": 40, "Dee": 20}, "Betty")
    assert "always has a GM" in table.gm.check(Leave("Charles"))
    table.gm.play(MakeGM("Dee"))
    table.gm.play(tqb.HandTurn("Dee"))
    table.gm.play(tqb.Amend("Charles", "Betty", 5))
    assert (table.state.pools["Betty"], table.waiting) == (25, ("Dee",))


def test_nobody_is_said_to_take_no_dice():
    table = announced(rescue=True)
    table["Betty"].play(tqb.Punish(20))
    assert table["Charles"].play(tqb.Punish(1)).lines[0].text == "Charles punishes Alex, who has no dice to take."
    assert table.gm.play(Leave("Alex")).text == "Alex leaves the table."
    table = rolled([3])
    said = table["Alex"].play(tqb.Share(["Betty", "Charles"])).text
    assert said == "Betty and Charles cannot share 1 die equally, so Charles, as GM, takes the lot."
    assert table.state.pools == {"Alex": 19, "Betty": 20, "Charles": 21}


def test_new_starting_dice_are_for_newcomers_and_the_log_says_so():
    table = Table(tqb.Game(), ["Alex", "Betty"])
    assert "only a newcomer brings 8 dice" in table.gm.play(ChangeRulings({"starting_dice": 8})).text
    table.gm.play(Join("Dee"))
    assert table.state.pools == {"Alex": 20, "Betty": 20, "Dee": 8}
