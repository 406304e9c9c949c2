from fractions import Fraction as F
from itertools import product

import icepool
import numpy as np
import pytest

from kit import BadInput
from kit.core import explore
from kit.core.dice import NoDice
from kit.games import janken
from kit.games.janken.rules.state import SIGNS
from kit.table import Rename
from kit.widgets import JankenChallenge
from tests.games.janken.house_rules import Dogged, Margin, OwnPlay
from tests.games.janken.scenes import bid, character, jane_loses, table_of, throw

# Worked out apart from the kit, by summing over the throws.
REFERENCE = [
    ((7, 6, 0, 0), ("2/3", "0", "1/3")),
    ((6, 6, 0, 0), ("1/3", "1/3", "1/3")),
    ((7, 6, 1, 0), ("8/9", "0", "1/9")),
    ((6, 6, 1, 1), ("5/27", "17/27", "5/27")),
    ((5, 6, 1, 1), ("7/27", "0", "20/27")),
]


@pytest.mark.parametrize(("question", "answer"), REFERENCE)
def test_reference_odds(question, answer):
    assert dict(janken.odds(*question)) == dict(zip(("win", "draw", "lose"), map(F, answer), strict=True))


def by_icepool(lead, mine, theirs, draws):
    tie = "win" if lead > 0 else "lose" if lead < 0 else "draw"
    test = ((icepool.d3 - icepool.d3) % 3).map({0: tie, 1: "win", 2: "lose"})

    def after(outcome):
        drawn = outcome == "draw" and draws
        if mine and (outcome == "lose" or drawn):
            return by_icepool(lead, mine - 1, theirs, draws)
        if theirs and (outcome == "win" or drawn):
            return by_icepool(lead, mine, theirs - 1, draws)
        return outcome

    return test.map(after)


@pytest.mark.parametrize(("lead", "draws"), list(product((-2, 0, 1), (False, True))))
def test_agrees_with_icepool(lead, draws):
    for mine, theirs in product(range(4), range(3)):
        die = by_icepool(lead, mine, theirs, draws)
        odds = janken.odds(6 + lead, 6, mine, theirs, game=janken.Game(retest_draws=draws, retests="each"))
        assert dict(odds) == {outcome: die.probability(outcome) for outcome in odds}


@pytest.mark.parametrize(("jane", "draws", "john_can"), list(product((4, 5, 6), (False, True), (0, 1))))
def test_agrees_with_every_way_that_the_real_moves_can_go(jane, draws, john_can):
    table = bid(table_of(jane, character("John", 5, willpower=john_can), retest_draws=draws))
    game, start = table.game, table.state

    def played_out(dice):
        state = start
        while contest := state.contest("Jane"):
            seat = contest.asked[0]
            if contest.phase == "throw":
                move = janken.Throw(SIGNS[dice.roll(3) - 1] if seat == "Jane" else "rock")
            else:
                move = janken.WillpowerRetest() if state.sheets[seat].willpower else janken.Accept()
            state = game.play(state, seat, move, NoDice()).state
        return state.latest("Jane").outcome("Jane")

    played = explore(played_out)
    mine = janken.odds(jane, 5, 1, john_can, game=game)
    assert played == {outcome: chance for outcome, chance in mine.items() if chance}
    assert janken.odds(5, jane, john_can, 1, challenger=False, game=game)["lose"] == mine["win"]


@pytest.mark.parametrize(
    "odds",
    [
        janken.odds(6, 6, 2, 1, challenger=False, game=janken.Game(retest_draws=True)),
        janken.overbid_odds(9, {3: 0.1, 5: F(1, 3)}, 1),
    ],
)
def test_the_code_gives_the_odds(odds):
    assert dict(eval(odds.code)) == dict(odds)
    assert "random throws" in odds.working


def test_an_overbid_given_a_belief():
    # With 7 traits it holds against 2 and 3, and then wins two throws in three.
    assert dict(janken.overbid_odds(7, range(2, 6))) == {"win": F(1, 3), "lose": F(1, 6), "mistaken": F(1, 2)}
    assert janken.overbid_odds(7, {3: 0.9, 4: 0.1}, their_retests=1)["win"] == F(9, 10) * F(4, 9)
    assert janken.overbid_odds(6, [3])["mistaken"] == janken.overbid_odds(1, [1])["mistaken"] == 1


@pytest.mark.parametrize(
    "ask",
    [
        lambda: janken.odds(0, 3),
        lambda: janken.odds(3, "3"),
        lambda: janken.odds(3, 3, 10**9),
        lambda: janken.odds(3, 3, game="each"),
        lambda: janken.overbid_odds(7, []),
        lambda: janken.overbid_odds(7, 3),
        lambda: janken.overbid_odds(7, np.array(3)),
        lambda: janken.overbid_odds(7, b"3"),
        lambda: janken.overbid_odds(7, {3: 10**5000}),
        lambda: janken.overbid_odds(7, {3: float("inf")}),
        lambda: janken.outlook(bid(table_of())["Jane"].view, np.array([1, 2])),
        lambda: janken.overbid_odds(7, {3: -1}),
        lambda: janken.overbid_odds(7, {3: float("nan")}),
        lambda: janken.advice(bid(table_of())["Jane"].view, "Jane"),
        lambda: janken.outlook(bid(table_of()).audience.view, "Jane"),
    ],
)
def test_a_bad_question_is_refused(ask):
    with pytest.raises(BadInput):
        ask()


def wins(standings):
    return {standing: odds["win"] for standing, odds in standings.items()}


def test_hidden_counts_give_odds_for_ahead_level_and_behind():
    view = bid(table_of())["Jane"].view
    assert wins(janken.outlook(view, "Jane")) == {"ahead": F(20, 27), "level": F(5, 27), "behind": F(7, 27)}


def test_advice_is_the_same_whatever_the_opponent_holds():
    said = []
    for john in (character("John", 2), character("John", 9, {}, willpower=0)):
        table = jane_loses(table_of(7, john))
        said += [janken.advice(table["Jane"].view, "Jane"), janken.advice(table.state, "Jane")]
    assert all(each == said[0] for each in said)
    ability, willpower, overbid = said[0].options
    assert wins(ability.odds) == wins(willpower.odds) == {"ahead": F(4, 9), "level": F(1, 9), "behind": F(1, 9)}
    assert overbid.risk == "it holds only if John has at most 3 traits"
    assert said[0].verdict.startswith("Willpower is the surer")


def test_advice_uses_counts_once_shown_and_only_what_can_be_paid_for():
    table = bid(table_of(character("Jane", 4, {}), 5))
    throw(table, "rock", "rock")
    willpower, overbid = janken.advice(table["Jane"].view, "Jane").options
    assert (willpower.kind, wins(willpower.odds), overbid.kind) == ("willpower", {"behind": F(1, 9)}, "overbid")


def test_numpy_truths_and_vast_weights_are_read():
    game = janken.Game(retest_draws=True)
    assert janken.odds(5, 5, 1, 2, challenger=np.False_, game=game).code.count("challenger=False") == 1
    assert janken.overbid_odds(7, {3: 10**400, 4: 10**400}) == janken.overbid_odds(7, [3, 4])


def test_advice_follows_a_seat_that_was_renamed():
    table = bid(table_of())
    throw(table, "rock", "paper")
    before = janken.outlook(table["Jane"].view, "Jane")
    table.gm.play(Rename("Jane", "Jo"))
    assert janken.outlook(table["Jo"].view, "Jo") == before
    assert len(janken.advice(table["Jo"].view, "Jo").options) == 3


def test_hidden_counts_are_split_wherever_a_house_rule_splits_them():
    table = bid(table_of(game=Margin))
    assert list(janken.outlook(table["Jane"].view, "Jane", game=table.game)) == [
        "ahead by 2 to 4",
        "ahead by 1",
        "level",
        "behind",
    ]
    assert janken.odds(5, 5, game=table.game)["win"] == F(1, 3)
    assert janken.odds(5, 5, challenger=False, game=table.game)["win"] == F(2, 3)


def test_odds_that_cannot_follow_a_house_rule_are_refused():
    for ask in (lambda game: janken.odds(5, 5, game=game), lambda game: janken.overbid_odds(5, [9], game=game)):
        with pytest.raises(BadInput, match="cannot count its odds"):
            ask(OwnPlay())


def test_the_words_follow_the_rules():
    def how(game):
        return " ".join(game.how_to_play())

    assert "a lost test with an Ability, Willpower or an overbid, once per challenge" in how(janken.Game())
    assert "lost or drawn test with an Ability, Willpower or an overbid, once each" in how(
        janken.Game(retests="each", retest_draws=True)
    )
    assert "Ability" not in how(Dogged())
    table = bid(table_of(game=Margin))
    throw(table, "rock", "rock")
    table["Jane"].play(janken.Overbid())
    said = how(table.game) + " ".join(line.rule for entry in table.log for line in entry.lines)
    assert "double" not in said and "higher count" not in said


def test_advice_that_cannot_follow_a_house_rule_says_so_and_claims_nothing():
    table = bid(table_of(5, 6, game=OwnPlay))
    throw(table, "rock", "rock")
    advised = janken.advice(table["Jane"].view, "Jane", game=table.game)
    assert "cannot count its odds" in advised.verdict and "at most" not in advised.options[-1].risk
    for seat in (table["Jane"], table.audience):
        widget = JankenChallenge(seat, bare=True)
        assert "cannot count its odds" in widget.control("odds").html and widget.chances is None
