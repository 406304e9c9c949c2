import csv
import io
import json
import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from kit import BadInput, lab
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.lab.question import Played
from kit.lab.settings import read_values


class Capped(quiver.Game, frozen=True):
    name = "quiver-capped"

    def retaliation(self, face, armor):
        return min(1, super().retaliation(face, armor))


NAMES = {"lab": lab, "Capped": Capped, **{m.Game.name: m for m in (janken, plotlights, quiver, tqb, upkeep)}}


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_comparison_is_exact():
    found = lab.compare("tqb.roll", tqb.Game(), tqb.Game(one_and_six="defeat"), dice=2)
    a, b, change = found["victory"]
    assert (a.value, b.value, change.value) == (Fraction(11, 36), Fraction(9, 36), Fraction(-2, 36))
    assert a.exact and b.exact and change.exact
    assert [row["basis"] for row in rows(found.csv())] == ["exact"] * 9
    assert [list(trace.y) for trace in found.figure("victory").data] == [[11 / 36], [9 / 36]]


def test_an_outcome_that_one_side_cannot_give_has_no_chance():
    def odds(game):
        return upkeep.odds(game.starting_die, 6)

    assert [each.value for each in lab.compare(odds, upkeep.Game(), upkeep.Game(starting_die=8))[7]] == [
        0,
        Fraction(1, 48),
        Fraction(1, 48),
    ]


def test_weapon_against_armor():
    found = lab.sweep("quiver.duel", weapon=[4, 8, 12], foe_armor=range(2), health=5, game=Capped())
    exact = quiver.duel(quiver.Fighter(8, 2), quiver.Adversary(8, 1, 5), game=Capped())
    assert found["win"].shape == (3, 2)
    assert found["win"][1, 1] == exact["win"]
    assert found.axes == {"weapon": [4, 8, 12], "foe_armor": [0, 1]}
    (heat,) = found.figure().data
    assert heat.z[list(heat.y).index("8")][list(heat.x).index("1")] == exact["win"]


def test_level_against_chain():
    found = lab.sweep("upkeep.bids", chain=["simple", "extended", (4, 6, 20)], level=np.arange(3))
    # A won Ante makes the Goal a d8, a d7 or a d20, and level 2 buys one step.
    assert list(found["Goal ahead"][:, 0]) == [27 / 48, 21 / 42, 99 / 120]
    assert found["Goal ahead"][0, 2] == 22 / 32
    assert rows(found.csv())[0] == {
        "chain": "simple",
        "level": "0",
        "measure": "Goal ahead",
        "basis": "exact",
        "sessions": "",
        **dict.fromkeys(("value", "low", "high"), "0.5625"),
    }


def test_a_curve_of_an_odds_function_under_a_ruling():
    found = lab.sweep(tqb.odds, dice=[3, 1, 2], one_and_six=["victory", "cancel"])
    assert found["victory"][0, 1] == float(tqb.odds(3, game=tqb.Game(one_and_six="cancel"))["victory"])
    first, _ = found.figure(curves=True).data
    assert (list(first.x), list(first.y)) == ([1, 2, 3], [1 / 6, 11 / 36, 91 / 216])


def test_the_retests_ruling_reaches_the_challenge():
    found = lab.compare("janken.challenge", janken.Game(), janken.Game(retests="each"), my_retests=3, their_retests=0)
    assert (found["lose"].a.value, found["lose"].b.value) == (Fraction(1, 9), Fraction(1, 81))


def test_a_simulated_sweep_draws_its_intervals():
    found = lab.sweep("tqb.session", actions=[2, 4], sessions=10)
    low, high = found.interval("richest")
    (line,) = found.figure("richest").data
    assert not found.exact
    assert list(line.error_y.array) == pytest.approx(high - found["richest"])
    assert list(line.error_y.arrayminus) == pytest.approx(found["richest"] - low)
    assert (
        "±" in lab.sweep("tqb.session", actions=[2, 4], players=[1, 2], sessions=5).figure("richest").data[0].text[0][0]
    )


def test_a_stopped_sweep_leaves_gaps_not_zeros():
    found = lab.sweep("tqb.roll", dice=range(1, 5), progress=lambda done: done < 0.5)
    assert found.stopped
    assert [math.isnan(each) for each in found["victory"]] == [False, False, True, True]
    assert found.chart()["data"][0]["y"][2:] == [None, None]


@pytest.mark.parametrize("key", lab.QUESTIONS)
def test_every_result_draws_itself_and_its_code_gives_it_again(key):
    question = lab.QUESTIONS[key]
    game = Capped() if question.game is quiver.Game else question.game()
    few = {"sessions": 2} if isinstance(question, Played) else {}
    axes = {each.name: read_values(each.suggested)[:2] for each in question.settings[:2]}
    one = dict([next(iter(axes.items()))])
    for result in (
        lab.ask(key, game=game, **few),
        lab.compare(key, question.game(), game, **few),
        lab.sweep(key, game=game, **axes, **few),
        lab.sweep(key, game=[question.game(), game], **one, **few),
    ):
        assert eval(result.code, NAMES).csv() == result.csv()
        assert ("Simulated" if few else "exact") in result._repr_html_()
        assert result.note in repr(result)
        for measure in result:
            assert json.dumps(result.chart(measure), allow_nan=False)
        assert result.figure().data


def test_a_histogram_holds_every_session():
    runs = lab.simulate(upkeep.Game(), sessions=30)
    for measure in runs:
        assert sum(runs.chart(measure)["data"][0]["y"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1 to 4", [1, 2, 3, 4]),
        ("0 TO 10 by 5", [0, 5, 10]),
        ("1-3", [1, 2, 3]),
        ("−2..0", [-2, -1, 0]),
        ("d4 d6", ["d4", "d6"]),
        ("none, 1 to 2, 10,", ["none", 1, 2, "10"]),
        ("simple, 4 6 8", ["simple", "4 6 8"]),
    ],
)
def test_typed_values(text, values):
    assert read_values(text) == values


@pytest.mark.parametrize(
    ("asked", "says"),
    [
        (lambda: lab.ask("quiver.dual"), "did you mean “quiver.duel”"),
        (lambda: lab.ask(None), "There is no question"),
        (lambda: lab.ask("tqb.roll", game=quiver.Game()), "give it a tqb.Game"),
        (lambda: lab.ask("tqb.roll", sessions=5), "worked out exactly"),
        (lambda: lab.ask("tqb.roll")["win"], "There is no measure"),
        (lambda: lab.ask("quiver.duel", weapon=7), "choose 4, 6, 8, 10 or 12"),
        (lambda: lab.ask("quiver.duel", first=1), "choose no or yes"),
        (lambda: lab.ask(tqb.odds), "needs a value for dice"),
        (lambda: lab.ask(lambda: "lots"), "must return a number"),
        (lambda: lab.ask(lambda: 1, game=tqb.Game()), "takes no game="),
        (lambda: lab.compare("tqb.roll", tqb.Game, tqb.Game()), "Give two games"),
        (lambda: lab.simulate("tqb"), "Give a game to simulate"),
        (lambda: lab.sweep("tqb.roll", dice=3), "Give a list or a range"),
        (lambda: lab.sweep("tqb.roll", dice=[]), "no values of dice"),
        (lambda: lab.sweep("tqb.roll", dice=[1, "1"]), "each value of dice once"),
        (lambda: lab.sweep("tqb.roll", dice=range(1, 10**12)), "at most 2,500 points"),
        (lambda: lab.sweep("quiver.duel", health=range(1, 101), wounds=range(11), armor=6), "is 500,000"),
        (lambda: lab.sweep("tqb.session", players=range(1, 31), actions=1, sessions=100_000), "most in one run"),
        (lambda: read_values("1 to 999999999"), "at most 2,500"),
        (lambda: read_values("5 to 1"), "holds no values"),
        (lambda: read_values(" "), "Give the values"),
    ],
)
def test_refusals(asked, says):
    with pytest.raises(BadInput, match=says):
        asked()


def test_a_wrong_last_value_is_refused_before_any_work():
    done = []
    with pytest.raises(BadInput, match="from 1 to 100"):
        lab.sweep("quiver.duel", health=[1, 2, 101], progress=done.append)
    assert not done


def test_the_lab_loads_no_widgets_until_asked():
    check = "import sys; from kit import lab; assert not {'ipywidgets', 'plotly'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
