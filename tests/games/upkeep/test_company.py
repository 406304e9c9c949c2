import pytest

from kit import Player, Table, lab
from kit.games import upkeep
from kit.games.upkeep.bots import SESSION

PARTY = [Player(name, details={"level": 4, "purse": 120}) for name in ("Al", "Bo")]


@pytest.mark.parametrize("gm", ["GM", Player("GM", details={"level": 2})])
@pytest.mark.parametrize("person", ["Al", "Bo", "GM"])
@pytest.mark.parametrize("policy", SESSION.policies)
def test_bots_play_up_to_the_one_person_and_never_past_them(policy, person, gm):
    table = Table(upkeep.Game(carry_over="always", pay_ante=True), [*PARTY, gm], gm="GM")
    company = lab.company(table, [key for key in table.state.keys if key != person], policy)
    while table.state.turn < 6:
        assert any(not company.step() for _ in range(12))
        assert table.waiting == (person,)
        table[person].play(table[person].moves[0])
    assert all(entry.bot == (entry.seat != person) for entry in table.log[1:])
    for key in table.state.sheets:
        assert sum(entry.kind == "Roll" and entry.seat == key for entry in table.log) >= 5
    assert not any("ends without" in entry.text for entry in table.log)


def test_with_no_gm_the_person_starts_each_turn_and_a_bot_has_mixed_luck():
    table = Table(upkeep.Game(carry_over="never"), PARTY)
    company = lab.company(table, ["Bo"], "thrifty")
    for _ in range(40):
        table["Al"].play(upkeep.Roll(ante_won=True))
        assert company.step() and not company.step()
        table["Al"].play(upkeep.NextTurn())
    assert {entry.fields["ante_won"] for entry in table.log if entry.bot} == {True, False}
    assert table.state.sheets["Bo"].purse == 120
