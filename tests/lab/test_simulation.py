import csv
import io
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from kit import BadInput, Table, lab
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.lab.question import Played
from tests.lab.evenings import GAMES, evening

PLAYED = {key: question for key, question in lab.QUESTIONS.items() if isinstance(question, Played)}


def rolls_three(bot):
    return {"circuit": tqb.Pass(), "roll": tqb.Roll(3)}.get(bot.view.phase) or bot.usual()


# Each of these misses for one seed in twenty. The seeds are fixed, and the last test of the group checks the rate.


@pytest.mark.parametrize("ruling", ["victory", "defeat", "cancel"])
def test_tqb_victories_fall_within_their_interval(ruling):
    game = tqb.Game(one_and_six=ruling)
    runs = lab.simulate(game, policy=rolls_three, players=1, actions=6, sessions=500)
    assert tqb.odds(3, game=game)["victory"] in runs["victories"]
    assert runs["victories"].high - runs["victories"].low < 0.04


def test_plotlights_successes_fall_within_their_interval():
    runs = lab.simulate(plotlights.Game(), policy="selfish", rounds=1, target=12, modifier=1, sessions=1000)
    assert plotlights.odds(12, 1, cards=2)["success"] in runs["successes"]
    assert plotlights.odds(12, 1, cards=0)["success"] not in runs["successes"]


def test_upkeep_results_fall_within_their_interval():
    runs = lab.simulate(upkeep.Game(), level=4, antes_won=100, opulent=0, turns=2, sessions=400)
    assert lab.ask("upkeep.bids", level=4)["Goal ahead"].value in runs["ahead"]
    assert runs["spent"].value == 100


@pytest.mark.parametrize("retests", [0, 1])
def test_janken_wins_fall_within_their_interval(retests):
    runs = lab.simulate(janken.Game(), players=2, challenges=1, abilities=0, willpower=retests, sessions=1000)
    exact = janken.odds(4, 4, retests, retests)
    assert exact["win"] in runs["wins"]
    assert exact["draw"] in runs["draws"]


class KeepsItems(quiver.Game, frozen=True):
    """As the duel assumes, row 3 does nothing."""

    name = "quiver-keeps-items"

    def wound_row(self, face, held):
        row = super().wound_row(face, held)
        return 2 if row == 3 else row


def test_a_fight_of_one_falls_within_its_interval_of_the_duel():
    game, foe = KeepsItems(), quiver.Adversary(12, 3, 18)
    runs = lab.simulate(
        game, players=1, adversaries=1, foe_die=12, foe_armor=3, health=18, upper_hand=True, sessions=500
    )
    exact = quiver.duel(quiver.Fighter(8, 2), foe, game=game)
    assert 0.2 < exact["win"] < 0.8
    assert exact["win"] in runs["won"]
    assert exact["dead"] in runs["death"]


def test_over_many_seeds_about_one_interval_in_twenty_misses():
    runs = [
        lab.simulate(tqb.Game(), policy=rolls_three, players=1, actions=1, sessions=40, seed=seed)
        for seed in range(150)
    ]
    assert 1 <= sum(Fraction(91, 216) not in each["victories"] for each in runs) <= 16


def test_greedy_players_hoard_unless_punishments_are_limited():
    found = lab.compare("tqb.session", tqb.Game(), tqb.Game(punish_limit=1), policy="greedy", actions=10, sessions=10)
    assert (found["monopoly"].a.value, found["monopoly"].b.value) == (1, 0)
    assert found["monopoly_action"].a.value == 4


def test_barred_cards_stall():
    found = lab.compare("plotlights.session", plotlights.Game(), plotlights.Game(returned_cards="barred"), sessions=4)
    assert (found["stalled"].a.value, found["stalled"].b.value) == (0, 1)


def test_a_party_fares_worse_against_more_adversaries():
    low, high = lab.sweep("quiver.fight", adversaries=[1, 8], sessions=15).interval("won")
    assert low[0] > high[1]


def test_one_greedy_player_gains_on_the_generous():
    def share(first):
        return lab.simulate(tqb.Game(), policy="generous", first_player=first, sessions=20)["first_share"]

    assert share("greedy").low > share("same").high


@pytest.mark.parametrize(("key", "policy"), [(key, name) for key, each in PLAYED.items() for name in each.policies])
def test_every_policy_plays_under_every_named_ruling(key, policy):
    question = PLAYED[key]
    rulings = [{name: choice} for name, each in question.game.rulings().items() for choice in each.choices]
    for changes in rulings:
        for players in (2, 5):
            runs = lab.ask(key, policy=policy, players=players, sessions=2, **changes)
            assert list(runs) == list(question.measures)
            assert runs.moves > 0


@pytest.mark.parametrize("name", GAMES)
def test_bots_play_on_from_any_moment_of_a_table_and_leave_it_alone(name):
    table = evening(name, 45)
    for _ in range(25):
        before = table.state, len(table.log)
        assert lab.simulate(table, sessions=2).moves
        assert (table.state, len(table.log)) == before
        table.undo()


def test_a_table_brings_its_own_pools_and_its_own_fight():
    table = Table(tqb.Game(starting_dice=7), ["Alex", "Betty"])
    assert lab.simulate(table, sessions=2, measures={"dice": lambda state: state.total})["dice"].value == 14
    with pytest.raises(BadInput, match="The table settles players"):
        lab.simulate(table, players=3)
    party = quiver.sample()
    party.gm.play(quiver.StartFight(("Granary Rat",)))
    assert lab.simulate(party, sessions=10)["won"].value == 1
    with pytest.raises(BadInput, match="The table settles health"):
        lab.simulate(party, health=30)


def test_a_seed_repeats_and_a_longer_run_starts_alike():
    def richest(**options):
        return lab.simulate(tqb.Game(), actions=10, **options).arrays["richest"]

    assert isinstance(richest(sessions=5), np.ndarray)
    assert list(richest(sessions=5, seed=3)) == list(richest(sessions=9, seed=3)[:5])
    assert list(richest(sessions=5, seed=3)) != list(richest(sessions=5, seed=4))


def test_the_bots_play_the_real_rules():
    class AlwaysWins(tqb.Game, frozen=True):
        def outcome(self, pool):
            return "victory"

    assert lab.simulate(AlwaysWins(), policy="generous", actions=5, sessions=5)["victories"].value == 1


def test_a_policy_sees_only_its_own_secrets():
    seen = set()

    def nosy(bot):
        seen.add(tuple(bot.view.sheets) == (bot.seat,))
        return bot.rng.choice(bot.moves)

    lab.simulate(janken.Game(), policy=nosy, sessions=2)
    assert seen == {True}


def test_memory_does_not_grow_with_the_moves():
    def peak(actions):
        tracemalloc.start()
        lab.simulate(tqb.Game(), actions=actions, sessions=2)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10)
    assert peak(600) < peak(30) + 20_000


def test_stopping_keeps_the_finished_sessions():
    whole = lab.simulate(tqb.Game(), actions=5, sessions=20)
    half = lab.simulate(tqb.Game(), actions=5, sessions=20, progress=lambda done: done < 0.5)
    assert (half.stopped, half.sessions, whole.stopped) == (True, 10, False)
    assert list(half.arrays["richest"]) == list(whole.arrays["richest"][:10])
    assert "stopped short of 20" in half.note


def test_an_interrupt_does_too_and_both_sides_keep_as_many():
    def interrupt(done):
        if done > 0.37:
            raise KeyboardInterrupt

    found = lab.compare("tqb.session", tqb.Game(), tqb.Game(), actions=5, sessions=10, progress=interrupt)
    assert found.a.sessions == found.b.sessions == 3


def test_a_run_that_is_stopped_at_once_has_no_figures():
    found = lab.compare("tqb.session", tqb.Game(), tqb.Game(), progress=lambda done: False)
    assert (found.stopped, dict(found)) == (True, {})
    with pytest.raises(BadInput, match="stopped before anything was finished"):
        found.figure()


def test_the_csv_has_a_row_for_each_session(tmp_path):
    own = {"=rich": lambda state: max(state.pools.values()) > 25}
    runs = lab.simulate(tqb.Game(), actions=5, sessions=6, measures=own)
    rows = list(csv.DictReader(io.StringIO(runs.save(tmp_path / "runs.csv").read_text("utf-8-sig"))))
    assert [float(row["richest"]) for row in rows] == list(runs.arrays["richest"])
    assert {row["monopoly_action"] for row in rows} == {""}
    assert "'=rich" in rows[0]
    assert runs["=rich"].unit == "chance"


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"sessions": 10**6}, "from 2 to 100,000"),
        ({"sessions": 100_000, "actions": 1000}, "the most in one run is 20,000,000"),
        ({"seed": "x"}, "The seed must be a whole number"),
        ({"policy": "gready"}, "did you mean “greedy”"),
        ({"player": 3}, "did you mean “players”"),
        ({"players": 2.5}, "from 1 to 39"),
        ({"rescue": "perhaps"}, "The ruling rescue cannot be"),
        ({"policy": lambda bot: None}, "The policy gave no move for Player 1"),
        ({"policy": lambda bot: tqb.Pass()}, r"Player 1 tried Pass\(\), which the rules refuse. The table is waiting"),
        ({"policy": lambda bot: tqb.Announce(5)}, "action must be text"),
        ({"policy": lambda bot: tqb.Pass}, "needs its brackets"),
        ({"measures": {"pools": lambda state: state.pools}}, "must give a number"),
        ({"measures": {"broke": len}}, "already a measure"),
        ({"measures": len}, "functions by name"),
        ({"progress": "yes"}, "progress= must be"),
    ],
)
def test_refusals(options, says):
    with pytest.raises(BadInput, match=says):
        lab.simulate(tqb.Game(), **options)


def test_a_policy_that_goes_in_circles_is_stopped():
    def dithers(bot):
        return tqb.SetMotifs("Dithers", bot.seat) if bot.view.phase == "circuit" else bot.usual()

    with pytest.raises(BadInput, match="5,000 moves without getting anywhere"):
        lab.simulate(tqb.Game(), policy=dithers)


def test_a_move_that_is_no_part_of_the_action_is_not_counted_as_one():
    def boasts(bot):
        return bot.usual() if bot.view.motifs[bot.seat] else tqb.SetMotifs("Boasts", bot.seat)

    done = {"done": lambda state: state.keys.index(state.actor)}
    assert lab.simulate(tqb.Game(), policy=boasts, actions=3, sessions=2, measures=done)["done"].value == 3
