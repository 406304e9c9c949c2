"""The components as parts of someone's own notebook: bare, from plain numbers, and on paper."""

import pytest

from kit import BadInput, Table
from kit.games import quiver as q
from kit.games.quiver.widgets import DicePoolBuilder
from tests.games.quiver.party import TROLL, create, party
from tests.games.quiver.test_widgets import drawn, roll


@pytest.mark.parametrize("seat", [None, "Zoë"])
def test_a_bare_pool_rolls_again_and_again_with_no_characters(seat):
    table = Table(q.Game(), ["Charles", "Alex", "Zoë"], gm="Charles", seed=1)
    pool = DicePoolBuilder(table[seat] if seat else table, bare=True)
    for _ in range(30):
        pool.form.roller.roll.click()
    assert [entry.name for entry in table.log] == [seat or "Alex"] * 30
    assert {entry.outcome for entry in table.log} == {"success", "failure"}
    assert pool.chances == q.odds(2) and pool.last_move == table.log[-1]
    assert "would make" not in drawn(pool) and "With no character" not in drawn(pool)


@pytest.mark.parametrize("dice", range(7))
def test_a_pool_from_a_number_keeps_its_size_from_roll_to_roll(dice):
    pool = DicePoolBuilder(dice=dice, game=q.Game(pushes=2))
    for _ in range(3):
        assert (pool.dice, pool.chances, pool.game.pushes) == (dice, q.odds(dice), 2)
        pool.form.roller.roll.click()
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
    roll(pool.owed.roller, "1")
    table.gm.play(q.Amend("A", status="dead"))
    assert pool.playing == "B"
    assert DicePoolBuilder(table.audience, bare=True).chances is None
