from fractions import Fraction

import pytest

from kit import BadInput, Table
from kit.core import TooLarge, explore
from kit.files.printing import printable
from kit.games import quiver as q
from tests.games.quiver.house import BigDice, Brutal, FivesToo, Rising, TwoSixes
from tests.games.quiver.party import fight, party, wound


class Sum(q.Game):
    name = "sum"

    def succeeds(self, pool, dice):
        return sum(pool.shown) >= 10


class Total(q.Game):
    name = "total"

    def succeeds(self, pool, dice):
        return pool.total() >= 10


class Ends(q.Game):
    name = "ends"

    def succeeds(self, pool, dice):
        return sum(pool.highest(2)) - sum(pool.lowest(1)) >= 9


class EndsByHand(q.Game):
    name = "ends-by-hand"

    def succeeds(self, pool, dice):
        return sum(sorted(pool.shown)[-2:]) - min(pool.shown) >= 9


class Restated(q.Game):
    name = "restated"

    def succeeds(self, pool, dice):
        return super().succeeds(pool, dice)


def rules(entry):
    return " ".join(line.rule for line in entry.lines)


@pytest.mark.parametrize(("game", "chance"), [(TwoSixes(), "2/27"), (Sum(), "5/8"), (Total(), "5/8")], ids=str)
def test_odds_follow_a_changed_succeeds(game, chance):
    assert q.odds(3, game=game)["success"] == Fraction(chance)


@pytest.mark.parametrize("dice", [0, 1, 6, 12])
def test_counting_agrees_with_the_closed_form(dice):
    assert dict(q.odds(dice, True, game=Restated(pushes=3))) == dict(q.odds(dice, True, game=q.Game(pushes=3)))


def test_a_push_keeps_the_six_that_it_has():
    miss = Fraction(5, 6) ** 3
    assert q.odds(8, True, game=TwoSixes(pushes=2))["failure"] == miss**8 + 8 * (1 - miss) * miss**7


@pytest.mark.parametrize(("asks", "reads"), [(Total, Sum), (Ends, EndsByHand)])
def test_a_pushed_pool_answers_for_kept_dice_too(asks, reads):
    assert dict(q.odds(4, True, game=asks(pushes=2))) == dict(q.odds(4, True, game=reads(pushes=2)))


def test_a_pushed_pool_keeps_its_order():
    table = Table(Rising(), ["A"])
    table["A"].play(q.Action(), [5, 2, 4])
    assert table["A"].play(q.Push((0,)), [1]).outcome == "success"
    assert table.state.rolls["A"].faces == (1, 2, 4)


def test_a_failure_with_only_winning_faces_can_be_pushed():
    table = Table(Total(), ["A"])
    table["A"].play(q.Action(banes=1), [6])
    assert table["A"].play(q.Push(), [2]).outcome == "failure"


@pytest.mark.parametrize(("dice", "push", "game"), [(7, False, Sum()), (13, True, TwoSixes())])
def test_what_is_too_large_is_refused(dice, push, game):
    with pytest.raises(TooLarge):
        q.odds(dice, push, game=game)


@pytest.mark.parametrize("game", [q.Game(pushes=3), FivesToo(pushes=3)], ids=str)
def test_rolling_and_pushing_are_explored_in_a_few_branches(game):
    start, runs = party(game=game).state, []

    def rule(dice):
        runs.append(1)
        step = game.play(start, "A", q.Reaction(), dice)
        while step.state.rolls["A"].open:
            step = game.play(step.state, "A", q.Push(), dice)
        return step.outcome

    assert explore(rule) == dict(q.odds(6, True, game=game))
    assert len(runs) < 20


def test_a_duel_is_refused_when_the_dice_come_from_the_sheet():
    with pytest.raises(BadInput, match="house rule"):
        q.duel(q.Fighter(6), q.Adversary(6, 0, 6), game=BigDice())


@pytest.mark.parametrize(
    ("game", "pool", "zero"),
    [
        (q.Game(), "Any 6 succeeds", "both must be 6"),
        (FivesToo(), "Any 5 or 6 succeeds", "both must be 5 or 6"),
        (TwoSixes(), "A house rule decides what succeeds", "a house rule reads them"),
    ],
)
def test_the_words_for_a_pool_follow_the_rule(game, pool, zero):
    table = party(game=game)
    log = rules(table["A"].play(q.Action())) + rules(table["A"].play(q.Action(banes=5)))
    for text in (log, " ".join(game.how_to_play()), printable(table["A"]), printable(table["GM"])):
        assert pool in text and zero in text
        assert ("Any 6" in text) == (game == q.Game())


@pytest.mark.parametrize("game", [q.Game(), Brutal()], ids=str)
def test_the_words_for_a_fight_follow_the_rule(game):
    table = fight(party(game=game))
    log = rules(table["A"].play(q.Attack(), [8])) + rules(table.gm.play(q.Harm(1, "A"))) + rules(wound_roll(table))
    for text in (log, " ".join(game.how_to_play())):
        for usual in ("top face is a crit", "carries over", "add the wounds held"):
            assert (usual in text) == (game == q.Game())


def wound_roll(table):
    wound(table, 1)
    return table.log[-1]


@pytest.mark.parametrize(
    ("game", "said"),
    [
        (q.Game(pushes=2), "up to 2 times"),
        (q.Game(adversaries_take_retaliation=False), "Adversaries take no retaliation"),
        (q.Game(wound_roll_counts_new=True), "held, counting this one"),
        (Rising(), "A house rule decides how many dice"),
        (BigDice(), "a house rule decides which"),
    ],
)
def test_how_to_play_follows_the_rulings(game, said):
    assert said in " ".join(game.how_to_play()) and said not in " ".join(q.Game().how_to_play())


def test_the_gm_gets_the_rules_and_a_player_with_no_character_a_blank_sheet():
    table = q.sample()
    gm, guest = printable(table["Charles"]), printable(table["Guest"])
    assert "How to play" in gm and "Character sheet" not in gm and "Character sheet" in guest
    assert all("<td>10+</td><td>death</td>" in printable(seat) for seat in table)
