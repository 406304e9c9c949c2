from kit import lab
from kit.games import janken
from kit.games.janken.report import Reader
from tests.games.janken.house_rules import Margin, OwnPlay
from tests.games.janken.scenes import bid, table_of, throw


def test_a_house_ruled_tie_is_one_sides_luck_and_not_a_loss_for_both():
    table = bid(table_of(game=Margin))
    throw(table, "rock", "rock")
    reader = Reader(None)
    for turn in table.history():
        reader.take(turn)
    assert [trial.score for key in ("Jane", "John") for trial in reader.trials[key].elements()] == [-1, 1]


def test_throws_are_not_weighed_by_rules_that_they_were_not_made_under():
    table = bid(table_of())
    throw(table, "rock", "paper")
    reader = Reader(None)
    reader.rules_since = len(table.log)
    table["Jane"].play(janken.WillpowerRetest())
    throw(table, "rock", "scissors")
    for turn in table.history():
        reader.take(turn)
    assert (reader.luck()["Jane"].rolls, reader.luck()["Jane"].score, reader.unweighed) == (1, 1, 2)


def test_throws_are_not_weighed_under_a_house_rule_in_play():
    table = bid(table_of(game=OwnPlay))
    throw(table, "rock", "scissors")
    assert lab.report(table).luck == {}


def test_a_move_is_read_without_going_through_the_other_challenges(monkeypatch):
    table = table_of(5, 5, *"ABCDEF")
    for one, two in ("AB", "CD", "EF"):
        table[one].play(janken.Challenge(two, "physical", "Quick"))
    throw(bid(table), "rock", "paper")
    reader, sizes, view = Reader(None), [], janken.Game.view
    monkeypatch.setattr(janken.Game, "view", lambda *given: sizes.append(len(given[1].contests)) or view(*given))
    for turn in table.history():
        reader.take(turn)
    assert (max(sizes), reader.spotlight.total()) == (0, 8)
