"""Bots at a live table."""

import pytest

from kit import Table, lab
from kit.bots.session import Bot, Session
from kit.games import quiver as q
from kit.games.quiver.bots import SESSION, in_company
from tests.games.quiver.party import TROLL, create, fight, party, sheet, wound

SEATS = ["A", "B", "C", "GM"]


def settle(company):
    for _ in range(600):
        if not company.step():
            return
    raise AssertionError("The bots play on for ever.")


@pytest.mark.parametrize("policy", SESSION.policies)
@pytest.mark.parametrize("person", SEATS)
def test_one_person_and_bots_play_fight_after_fight(policy, person):
    table = Table(q.Game(), SEATS, gm="GM", seed=2)
    company = lab.company(table, [key for key in SEATS if key != person], policy)
    play = SESSION.policies["focused"]
    for turn in range(400):
        settle(company)
        assert not table.waiting or person in table.waiting
        if sum(entry.kind == "StartFight" for entry in table.log) == 3:
            break
        move = in_company(Bot(Session(table.game, table.state, (play, play), play, str(turn)), person, None))
        assert move, "the person is left with nothing to do"
        table[person].play(move)
    else:
        raise AssertionError("The story never reached a third fight.")
    assert all(entry.bot == (entry.seat != person) for entry in table.log[1:])
    assert {"ReadyMade", "Action"} <= {entry.kind for entry in table.log if entry.bot}
    assert not {"EndRound", "EndFight", "Retire", "Drop"} & {entry.kind for entry in table.log}


def test_a_bot_gm_waits_for_a_character_a_roll_and_the_choice_to_push():
    table = Table(q.Game(), SEATS, gm="GM", seed=1)
    company = lab.company(table, ["B", "C", "GM"])
    for move, faces in ((create("Mab"), None), (q.Reaction(banes=5), [1]), (q.Accept(), None)):
        settle(company)
        assert not table.state.fight and not table.state.camp
        table["A"].play(move, faces)
    settle(company)
    assert table.waiting == ("A",) and table.state.fight.phase == "initiative"


def test_whoever_rolls_with_no_sheet_is_dealt_in():
    table = q.sample()
    company = lab.company(table, ["Alex", "Betty", "Danielle", "Charles"])
    settle(company)
    table["Guest"].play(q.Reaction(banes=5), [6])
    settle(company)
    assert "Guest" in table.state.characters and not table.state.fight


def test_in_camp_a_bot_makes_itself_useful_and_the_gm_waits_for_the_person():
    table = party(create(), create("Bo"))
    table.gm.play(q.MakeCamp())
    company = lab.company(table, ["B", "GM"])
    settle(company)
    assert (list(table.state.camp.activities), table.waiting) == (["B"], ("A",))
    table["A"].play(q.Rest())
    settle(company)
    assert not table.state.camp


def test_a_bot_gm_takes_the_unconscious_to_town():
    table = fight(party(), TROLL)
    for face in (1, 1, 5, 6):
        wound(table, face)
    assert sheet(table).status == "unconscious"
    settle(lab.company(table, ["GM"]))
    assert sheet(table).status == "up" and not table.state.fight
