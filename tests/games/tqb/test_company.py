import random

import pytest

from kit import Table, lab
from kit.games import tqb
from kit.games.tqb.bots import SESSION

NAMES = ["Al", "Bo", "Cy", "GM"]


@pytest.mark.parametrize("person", NAMES)
@pytest.mark.parametrize("policy", SESSION.policies)
def test_one_person_among_bots_is_soon_waited_for_and_never_played_for(policy, person):
    table, rng = Table(tqb.Game(starting_dice=6), NAMES, gm="GM"), random.Random(1)
    company = lab.company(table, [name for name in NAMES if name != person], policy)
    for _ in range(25):
        # Each of three bots' actions may fail before the circuit reaches the person.
        assert any(not company.step() for _ in range(15))
        assert table.waiting == (person,)
        table[person].play(rng.choice(table[person].moves))
    played = table.log[1:]
    assert all(entry.bot == (entry.seat != person) for entry in played)
    assert {entry.seat for entry in played if entry.kind == "Announce"} == set(NAMES)
    assert all(entry.fields["action"] for entry in played if entry.bot and entry.kind == "Announce")


def test_a_bot_as_gm_leaves_the_actor_to_name_the_harmed():
    table = Table(tqb.Game(), ["Al", "GM"], gm="GM")
    company = lab.company(table, ["GM"], "generous")
    table["Al"].play(tqb.Announce())
    assert company.step()
    table["Al"].play(tqb.Roll(2))
    assert not company.step()
