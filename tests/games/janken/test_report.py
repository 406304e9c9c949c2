from kit.games.janken.report import Reader
from tests.games.janken.house_rules import Margin
from tests.games.janken.scenes import bid, table_of, throw


def test_a_house_ruled_tie_is_one_sides_luck_and_not_a_loss_for_both():
    table = bid(table_of(game=Margin))
    throw(table, "rock", "rock")
    reader = Reader(None)
    for turn in table.history():
        reader.take(turn)
    assert [trial.score for key in ("Jane", "John") for trial in reader.trials[key].elements()] == [-1, 1]
