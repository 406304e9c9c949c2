"""One suite for every game. A game's test module subclasses `Conformance` and says what it conserves."""

import inspect
import random
from collections import Counter
from fractions import Fraction
from math import prod

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kit import IllegalMove, Table, core
from kit.core import RandomDice, explore
from kit.core.dice import FaceDice
from kit.core.game import overrides
from kit.table import Join, Leave, Rename, Reorder

NAMES = ['Gorm "the Red"', "Zoë", "李", "<b>Al</b>", "=1+1", "Frances", "Gus", "Hal"]
SEEDS = range(6)


def everyone(table):
    seats = list(table)
    return seats if table.gm.key in table.state.keys else [*seats, table.gm]


def candidates(table):
    return [(seat, move) for seat in everyone(table) for move in table.game.moves(table.state, seat.key)]


def some_legal_move(table, rng):
    """Picks a kind of move first, so that a kind with many variations does not crowd out the rest."""
    kinds = {}
    for seat, move in candidates(table):
        kinds.setdefault(type(move), []).append((seat, move))
    for options in rng.sample(list(kinds.values()), len(kinds)):
        for seat, move in rng.sample(options, len(options)):
            if seat.check(move) is None:
                return seat, move
    pytest.fail(f"Play is stuck at {table.state}")


class _Odometer(FaceDice):
    """Dice that show the faces in `wheels`, and 1 beyond them. Each wheel is a face and its die's sides."""

    def __init__(self, wheels):
        super().__init__()
        self.wheels, self.used = wheels, 0

    def faces(self, count, sides, label):
        self.used += count
        self.wheels += [[1, sides] for _ in range(self.used - len(self.wheels))]
        return [face for face, _ in self.wheels[self.used - count : self.used]]


def count_every_roll(rule):
    """The chance of each outcome by brute force, on real faces. It shares nothing with `explore`."""
    chances, wheels = Counter(), []
    while True:
        outcome = rule(_Odometer(wheels))
        chances[outcome] += Fraction(1, prod(sides for _, sides in wheels))
        while wheels and wheels[-1][0] == wheels[-1][1]:
            wheels.pop()
        if not wheels:
            return dict(chances)
        wheels[-1][0] += 1


def check_odds(claimed, rule, tolerance=0):
    """Asserts that `claimed` is what `rule` gives: over every roll, or with a tolerance over a sample."""
    if tolerance:
        # Enough rolls to make the tolerance four standard errors.
        rolls, dice = int(4 / tolerance**2), random.Random(0)
        found = {key: n / rolls for key, n in Counter(rule(RandomDice(dice)) for _ in range(rolls)).items()}
    else:
        found = count_every_roll(rule)
    for outcome in {*claimed, *found}:
        said, counted = claimed[outcome] if outcome in claimed else 0, found.get(outcome, 0)  # noqa: SIM401
        assert abs(said - counted) <= (tolerance or 1e-12 * isinstance(said, float)), (
            f"{getattr(claimed, 'code', 'The odds')} gives {outcome!r} {said}, and play gives it {counted}"
        )


class Conformance:
    game = None
    """The game's class."""
    moves = 80
    least_players = 3
    house_rules = ()
    """Subclasses of the game, which between them override each method that it adds. Its odds are checked under each."""
    more_rulings = ()
    """Dicts of rulings to check the odds under, beside each ruling's named choices."""

    def table(self, game, rng, **options):
        """A new table, ready to play."""
        names = NAMES[: rng.randint(self.least_players, len(NAMES))]
        return Table(game, names, gm=rng.choice(names), seed=rng.randrange(1000), **options)

    def check_state(self, game, state):
        """Asserts what is always true of this game."""
        raise NotImplementedError

    def check_move(self, game, before, move, after):
        """Asserts what a move of the game conserves."""

    def odds_cases(self, game):
        """Yields `(odds, rule)` or `(odds, rule, tolerance)`: odds that the game claims, and `rule(dice)`, which plays
        the same situation through `game.play` and returns the outcome."""
        return ()

    def with_other_secrets(self, state, seat, rng):
        """The state with everything that `seat` must not know changed. Games with secrets define this."""
        return state

    def rulings(self, rng):
        return self.game(**{name: rng.choice(r.choices) for name, r in self.game.rulings().items() if r.choices})

    def play(self, seed, **options):
        """Yields the table, with a legal move that is then played."""
        rng = random.Random(seed)
        table = self.table(self.rulings(rng), rng, **options)
        for _ in range(self.moves):
            seat, move = some_legal_move(table, rng)
            yield table, seat, move
            seat.play(move)

    @settings(max_examples=15, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.differing_executors])
    @given(seed=st.integers(0, 2**32))
    def test_play_never_sticks_and_conserves(self, seed):
        last = None
        for table, _, move in self.play(seed):
            self.check_state(table.game, table.state)
            assert set(table.waiting) <= {*table.state.keys, table.state.gm}
            if last:
                self.check_move(table.game, *last, table.state)
                assert table.log[-1].lines, "every move is narrated"
            last = table.state, move

    @pytest.mark.parametrize("seed", SEEDS)
    def test_odds_of_every_roll_sum_to_one(self, seed):
        for table, seat, move in self.play(seed):
            if 0 < sum(len(roll.shown) for roll in seat.needs(move)) <= 4:
                state, game = table.state, table.game
                chances = explore(lambda dice: game.play(state, seat.key, move, dice).outcome)  # noqa: B023
                assert sum(chances.values()) == Fraction(1)

    def test_the_odds_are_what_play_gives_under_every_ruling_and_house_rule(self):
        if type(self).odds_cases is Conformance.odds_cases:
            pytest.skip("The game gives no odds_cases.")
        choices = [{name: each} for name, ruling in self.game.rulings().items() for each in ruling.choices]
        games = [self.game(**rulings) for rulings in ({}, *choices, *self.more_rulings) if "show_odds" not in rulings]
        for game in (*dict.fromkeys(games), *(kind() for kind in self.house_rules)):
            cases = list(self.odds_cases(game))
            assert cases, f"No odds are checked for {game}"
            for case in cases:
                check_odds(*case)
        added = {name for name in dir(self.game) if inspect.isfunction(getattr(self.game, name)) and name[0] != "_"}
        tried = {name for name in added for kind in self.house_rules if overrides(kind(), self.game, name)}
        assert added - set(dir(core.Game)) <= tried, "every method needs a house rule that overrides it"

    @pytest.mark.parametrize("seed", SEEDS)
    def test_a_refusal_changes_nothing(self, seed):
        rng, met, refused = random.Random(seed), [], 0
        for table, _, move in self.play(seed):
            met.append(move)
            seat, stray = rng.choice(everyone(table)), rng.choice(met)
            before = msgspec.json.encode(table.state), len(table.log)
            if reason := seat.check(stray):
                refused += 1
                with pytest.raises(IllegalMove) as refusal:
                    seat.play(stray)
                assert str(refusal.value) == reason
                assert reason.endswith((".", "?")), reason
            assert (msgspec.json.encode(table.state), len(table.log)) == before
        assert refused

    @pytest.mark.parametrize("seed", SEEDS)
    def test_states_survive_saving(self, seed):
        for table, seat, move in self.play(seed):
            after = table.game.play(table.state, seat.key, move, RandomDice(random.Random(seed))).state
            assert msgspec.json.decode(msgspec.json.encode(after), type=table.game.state_type) == after

    def test_a_file_reopens_whole(self, tmp_path):
        *_, (table, _, _) = self.play(1, path=tmp_path / "game.table")
        again = Table.open(tmp_path / "game.table", game=self.game)
        assert (again.game, again.state, list(again.log)) == (table.game, table.state, list(table.log))
        assert all(turn.move is not None for turn in again.history())

    @pytest.mark.parametrize("seed", SEEDS[:3])
    def test_undo_restores_every_earlier_state(self, seed):
        played = [(table, table.state) for table, _, _ in self.play(seed)]
        for table, state in reversed(played):
            table.undo()
            assert table.state == state

    @pytest.mark.parametrize("seed", SEEDS)
    def test_seats_come_and_go(self, seed):
        rng, changed = random.Random(seed), 0
        table = self.table(self.rulings(rng), rng)
        for turn in range(self.moves):
            keys = table.state.keys
            change = rng.choice(
                [
                    Join(f"New {turn}"),
                    Leave(rng.choice(keys)),
                    Rename(rng.choice(keys), f"Alias {turn}"),
                    Reorder(tuple(rng.sample(keys, len(keys)))),
                ]
            )
            if (
                turn % 3 == 0
                and len(keys) > self.least_players - isinstance(change, Join)
                and not table.gm.check(change)
            ):
                table.gm.play(change)
                changed += 1
            self.check_state(table.game, table.state)
            seat, move = some_legal_move(table, rng)
            seat.play(move)
        assert changed

    @pytest.mark.parametrize("seed", SEEDS)
    def test_a_secret_never_changes_what_another_sees_or_may_do(self, seed):
        rng, varied = random.Random(seed), 0
        for table, _, _ in self.play(seed):
            game, state = table.game, table.state
            key = rng.choice([None, *state.keys])
            other = self.with_other_secrets(state, key, rng)
            varied += other != state
            assert game.view(other, key) == game.view(state, key)
            assert game.waiting(other) == game.waiting(state)
            if key is not None:
                for move in {repr(move): move for each in (state, other) for move in game.moves(each, key)}.values():
                    assert game.check(other, key, move) == game.check(state, key, move)
        assert bool(varied) == self.game.has_secrets
