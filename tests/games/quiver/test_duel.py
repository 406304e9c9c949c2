import random
import subprocess
import sys
from collections import Counter

import pytest

from kit import BadInput
from kit.core import RandomDice, TypedDice
from kit.games import quiver as q
from tests.games.quiver.party import create, fight, party, sheet

# Summed over faces, independently of the kit; the first three agree with icepool.
FIGURES = [
    ((6, 0, 0), (6, 0, 6), True, (0.999994370783, 5.51944e-06, 1.09777e-07)),
    ((6, 1, 0), (6, 1, 8), True, (0.999692843251, 0.000287117451, 2.0039298e-05)),
    ((8, 2, 0), (8, 2, 12), True, (0.986330261997, 0.010713014577, 0.002956723427)),
    ((4, 1, 4), (6, 1, 4), False, (0.747375417314, 0.116523745749, 0.136100836937)),
    ((8, 3, 0), (10, 4, 30), True, (0.1940472289, 0.373317077433, 0.432635693667)),
]


class Capped(q.Game):
    name = "quiver-capped"

    def retaliation(self, face, armor):
        return min(1, super().retaliation(face, armor))


class LastingArmor(q.Game):
    name = "quiver-lasting-armor"

    def attack(self, face, die, armor):
        return super().attack(face, die, armor)._replace(wear=0)


class NoItemsLost(q.Game):
    """A duel ignores row 3, so the fights that check it must too."""

    name = "quiver-no-items-lost"

    def wound_row(self, face, held):
        row = super().wound_row(face, held)
        return 2 if row == 3 else row


class CappedAndLasting(NoItemsLost):
    name = "quiver-capped-and-lasting"

    def retaliation(self, face, armor):
        return min(1, armor - face)

    def attack(self, face, die, armor):
        return super().attack(face, die, armor)._replace(wear=0)


@pytest.mark.parametrize(("fighter", "adversary", "first", "chances"), FIGURES)
def test_reference_figures(fighter, adversary, first, chances):
    found = q.duel(q.Fighter(*fighter), q.Adversary(*adversary), first=first)
    assert list(found) == ["win", "unconscious", "dead"]
    assert list(found.values()) == pytest.approx(chances, abs=1e-9, rel=0)


@pytest.mark.parametrize(
    "game",
    [NoItemsLost(), NoItemsLost(adversaries_take_retaliation=False, wound_roll_counts_new=True), CappedAndLasting()],
    ids=str,
)
def test_fights_through_the_real_moves_agree(game):
    fights, foe = 500, q.Adversary(12, 4, 16)
    table = party(
        create(signature="Ember Ring", items=("Dagger", "Leather Armor", "Chalk", "Chalk", "Chalk")), game=game
    )
    start, dice, results = fight(table, foe).state, RandomDice(random.Random(2)), Counter()
    for _ in range(fights):
        state = start
        while waiting := game.waiting(state):
            state = game.play(state, waiting[0], next(iter(game.moves(state, waiting[0]))), dice).state
        results[{"up": "win"}.get(status := state.characters["A"].status, status)] += 1
    for outcome, chance in q.duel(q.Fighter(6, 2), foe, game=game).items():
        assert abs(results[outcome] / fights - chance) < 3.5 * (chance * (1 - chance) / fights) ** 0.5


def test_one_overridden_method_changes_play_and_every_figure():
    game, foe = Capped(), q.Adversary(8, 5, 12)
    table = fight(party(game=game), foe)
    assert game.play(table.state, "A", q.Attack(), TypedDice([1])).state.characters["A"].guard == 5
    table["A"].play(q.Attack(), [1])
    assert sheet(table).guard == 5
    assert "0.50 in retaliation" in q.attack_odds(8, 5, game=game).working
    assert "1.25 in retaliation" in q.attack_odds(8, 5).working
    assert q.duel(q.Fighter(8), foe, game=game)["win"] > q.duel(q.Fighter(8), foe)["win"] + 0.01


def test_an_attack_that_does_nothing_is_still_solved():
    # Only a crit ends it: 1/4 for the character, who goes first, then 1/4 for the adversary, and so on.
    class SuddenDeath(q.Game):
        name = "sudden-death"

        def attack(self, face, die, armor):
            return q.Blow("crit", 6) if face == die else q.Blow("graze")

    found = q.duel(q.Fighter(4, 0, 9), q.Adversary(4, 0, 1), game=SuddenDeath())
    assert (found["win"], found["dead"]) == pytest.approx((4 / 7, 3 / 7), abs=1e-12)
    assert q.duel(q.Fighter(8), q.Adversary(8, 4, 9), game=LastingArmor()) != q.duel(q.Fighter(8), q.Adversary(8, 4, 9))


def test_a_fight_that_cannot_end_is_refused():
    class Pillows(q.Game):
        name = "pillows"

        def attack(self, face, die, armor):
            return q.Blow("graze")

    with pytest.raises(BadInput, match="never end"):
        q.duel(q.Fighter(4), q.Adversary(4, 0, 1), game=Pillows())


def test_only_the_impossible_is_zero_and_only_the_certain_one():
    assert q.duel(q.Fighter(12, 3), q.Adversary(4, 0, 7))["dead"] == pytest.approx(8.3616674e-13, rel=1e-6, abs=0)
    assert 0 < q.duel(q.Fighter(4), q.Adversary(12, 0, 150))["win"] < 1e-30
    assert q.duel(q.Fighter(4), q.Adversary(12, 0, 300))["win"] == 0
    assert q.duel(q.Fighter(4, 0, 9), q.Adversary(12, 0, 20))["dead"] < 1
    assert list(q.duel(q.Fighter(4), q.Adversary(12, 0, 1)).values()) == [1, 0, 0]


@pytest.mark.parametrize(
    ("fighter", "adversary", "words"),
    [
        (q.Fighter(7), q.Adversary(8, 0, 5), "sides"),
        (q.Fighter(8, -1), q.Adversary(8, 0, 5), "Armor"),
        (q.Fighter(8), q.Adversary(8, 0, 0), "health"),
        (q.Fighter(8), q.Adversary(8, 0, 10**9), "1,000"),
        (q.Fighter(8, 9), q.Adversary(8, 9, 900), "limit is 20,000"),
        (q.Adversary(8, 0, 5), q.Fighter(8), "in that order"),
    ],
)
def test_a_wrong_or_vast_duel_is_refused(fighter, adversary, words):
    with pytest.raises(BadInput, match=words):
        q.duel(fighter, adversary)


@pytest.mark.parametrize("kind", [q.Fighter, q.Adversary, q.Item])
def test_a_misspelt_keyword_gets_a_suggestion(kind):
    with pytest.raises(BadInput, match="did you mean “armor”"):
        kind(die=8, armour=2)


def test_importing_the_game_loads_nothing_heavy():
    code = "import sys, kit.games.quiver; print({'numpy', 'ipywidgets', 'plotly'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
