import numpy as np
import pytest

from kit import BadInput, IllegalMove, Table
from kit.games import janken, tqb
from kit.table import ChangeRulings, Join, Leave, MakeGM, Rename, Reorder, Seat, StaleMove, replay

NAMES = ["Alex", "Betty", "Charles"]


@pytest.fixture
def table():
    return Table(tqb.Game(), NAMES, gm="Charles")


@pytest.fixture
def rolling():
    return replay(tqb.EXAMPLES[0], 6)


@pytest.mark.parametrize("typed", ["2 4 5", "2,4,5", " 2, 4; 5 ", [2, 4, 5], np.array([2, 4, 5])])
def test_real_dice_are_read_and_marked(rolling, typed):
    entry = rolling["Alex"].play(tqb.Roll(np.int64(3)), dice=typed)
    assert entry.dice[0].shown == (2, 4, 5)
    assert str(rolling.log[-1]).endswith("[real dice]")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2 4 7", "A d6 cannot show 7"),
        ("2 4", "needs 3 dice, and you gave 2"),
        ("1 2 3 4", "you gave 4"),
        ("", "you gave 0"),
        ("2 4 x", "No die shows “x”"),
        ("2 4 -1", "No die shows"),
        ([2, 4, 1.5], "No die shows"),
        (iter(lambda: 1, 0), "at most 1,000"),
    ],
)
def test_wrong_dice_change_nothing(rolling, typed, message):
    with pytest.raises(IllegalMove, match=message):
        rolling["Alex"].play(tqb.Roll(3), dice=typed)
    assert len(rolling.log) == 6


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (tqb.Reward("5"), "dice must be a whole number"),
        (tqb.Reward(True), "whole number"),
        (tqb.Pass, "brackets"),
        ("pass", "not a move"),
        (tqb.Announce(object()), "cannot be saved"),
        (tqb.Announce("x" * 1001), "at most 1,000 characters"),
        (tqb.Announce("\ud800"), "cannot be saved"),
        (tqb.Share("Betty"), "must be a list"),
    ],
)
def test_a_malformed_move_is_refused_at_the_door(table, move, message):
    with pytest.raises(IllegalMove, match=message):
        table["Alex"].play(move)


@pytest.mark.parametrize(
    ("players", "gm", "message"),
    [
        (["Al", " "], None, "cannot be blank"),
        (["Al", "\u200b"], None, "cannot be blank"),
        (["Al", "al "], None, "cannot both"),
        (["Zoë", "Zoe\u0308"], None, "cannot both"),
        (["Al"], None, "at least 2"),
        (map(str, range(10**9)), None, "at most 40"),
        ("Al, Bo", None, "a list of names"),
        (["Al", 7], None, "must be text"),
        (["Al", "x" * 61], None, "at most 60"),
        (NAMES, "Charls", "did you mean “Charles”"),
    ],
)
def test_wrong_seating_is_refused_and_leaves_no_file(players, gm, message, tmp_path):
    with pytest.raises(BadInput, match=message):
        Table(tqb.Game(), players, gm=gm, path=tmp_path / "t.table")
    assert not list(tmp_path.iterdir())


def test_a_seat_named_like_the_host_has_no_special_rights():
    assert "Only the GM" in Table(tqb.Game(), ["Al", "*"])["*"].check(Join("Bo"))


def test_a_seed_repeats_and_no_seed_does_not():
    def faces(seed):
        table = Table(tqb.Game(), ["Al", "Bo"], seed=seed)
        table["Al"].play(tqb.Announce())
        table["Bo"].play(tqb.Pass())
        return table["Al"].play(tqb.Roll(20)).dice

    assert faces(1) == faces(1) != faces(2)
    assert faces(None) != faces(None)


def test_a_player_undoes_only_their_own_move_and_never_a_roll(rolling):
    with pytest.raises(IllegalMove, match="another's move"):
        rolling["Betty"].undo()
    rolling["Frances"].undo()
    rolling["Frances"].play(tqb.Pass())
    rolling["Alex"].play(tqb.Roll(1))
    rolling["Alex"].play(tqb.Share())
    rolling["Alex"].undo()
    with pytest.raises(IllegalMove, match="only the GM can undo"):
        rolling["Alex"].undo()
    rolling["Charles"].undo()
    assert rolling.state.phase == "roll"
    assert [entry.number for entry in rolling.log if entry.undone] == [6, 9, 10]
    assert [turn.entry.number for turn in rolling.history()] == [1, 2, 3, 4, 5, 8]


def test_hosting_is_logged_and_undone_like_any_move(table):
    first = table.state
    for move in (
        Rename("Alex", "Sasha"),
        Join("Dee"),
        Reorder(["Betty", "Dee", "Sasha", "Charles"]),
        ChangeRulings({"rescue": "on"}),
    ):
        assert "Only the GM" in table["Betty"].check(move)
        table.gm.play(move)
    assert [(seat.key, seat.name) for seat in table.seats][1:3] == [("Dee", "Dee"), ("Alex", "Sasha")]
    assert table.game.rescue
    assert table.log[0].text == "Alex is now called Sasha."
    for _ in range(4):
        table.undo()
    assert (table.state, table.game) == (first, tqb.Game())
    with pytest.raises(IllegalMove, match="nothing to undo"):
        table.undo()


def test_a_newcomer_does_not_inherit_a_leavers_seat(table):
    old = Seat(table, "Betty", link=table.links.claim("Betty"))
    table.gm.play(Leave("Betty"))
    table.gm.play(Join("Betty"))
    assert "no longer at the table" in old.check(tqb.SetMotifs("", "Betty"))


def test_rights_are_checked_at_each_move(table):
    phone, stand_in = Seat(table, "Alex", link=table.links.claim("Alex")), table.gm.acting_for("Alex")
    with pytest.raises(IllegalMove, match="has taken that seat"):
        table.links.claim("Alex")
    with pytest.raises(IllegalMove, match="Only the GM"):
        phone.acting_for("Betty")
    assert "only watches" in table.audience.check(tqb.Announce())
    table.links.withdraw("seat", "Alex")
    assert "released" in phone.check(tqb.Announce())
    assert str(stand_in.play(tqb.Announce())).endswith("[played by Charles]")
    table.undo()
    table.gm.play(MakeGM("Betty"))
    assert "Only the GM" in stand_in.check(tqb.Announce())


def test_a_move_from_an_older_screen_lands_once_or_not_at_all(table):
    table["Alex"].play(tqb.Announce(), seen=0)
    table["Betty"].play(tqb.Pass(), seen=1)
    for name in "Betty", "Charles":
        with pytest.raises(StaleMove):
            table[name].play(tqb.Pass(), seen=1)
    assert len(table.log) == 2


def test_moves_made_together_land_together_or_not_at_all(table):
    with pytest.raises(IllegalMove), table.together():
        table.gm.play(Join("Dee"))
        table.gm.play(Join("Dee"))
    table.gm.play(Join("Eve"))
    assert table.state.keys == [*NAMES, "Eve"]


def test_the_log_is_a_sequence_that_outlives_its_table():
    log = replay(tqb.EXAMPLES[0]).log
    assert [entry.number for entry in log[::-3]] == [8, 5, 2]
    assert log[20:] == []
    with pytest.raises(IndexError):
        log[8]


def test_a_name_freed_by_a_rename_is_given_to_a_newcomer_and_never_means_two_seats(table):
    table.gm.play(Rename("Alex", "Sasha"))
    table.gm.play(Join("Alex"))
    assert (table["Alex"].key, table["Sasha"].key, table.gm.acting_for("Alex").key) == ("Alex #2", "Alex", "Alex #2")
    with pytest.raises(IllegalMove, match="write “Alex #2” for the one now called that, or “Sasha”"):
        table.gm.play(Leave("Alex"))
    table.gm.play(Leave("Alex"), seen=len(table.log))  # A page names seats by key.
    assert "Alex" in [seat.name for seat in table] and "Sasha" not in [seat.name for seat in table]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: tqb.Reward(dcie=3), "did you mean “dice”"),
        (lambda: tqb.Reward(), "Reward: Missing required argument 'dice'"),
        (lambda: janken.Character("Jane", wilpower=1), "did you mean “willpower”"),
        (lambda: janken.sample()["Jane"].play(janken.Throw("Rock")), "sign cannot be “Rock”; did you mean “rock”"),
        (lambda: tqb.odds([10**5000]), "not numbers that large"),
    ],
)
def test_a_slip_of_the_keyboard_gets_a_sentence(slip, message):
    with pytest.raises(BadInput, match=message):
        slip()
