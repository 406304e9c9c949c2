"""What must hold of every game."""

import inspect
import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import pytest

from kit.core import Dice, Game, IllegalMove, Move, RandomDice, TooLarge, explore
from kit.core.game import overrides
from kit.table import Join, Leave, Rename, Reorder, Seat, Table
from kit.table.hosting import HostMove
from kit.testing.counting import check_odds
from kit.testing.playing import NAMES, Scripted, Turns, as_told, everyone, shrunk, some_legal_move, told, turns

_each_seed = pytest.mark.parametrize("seed", range(6))


class Conformance:
    """Plays a game at random under pytest. Subclass it, name the `game`, and say what is always true.

    >>> class TestPig(Conformance):
    ...     game = Game
    ...     def check_state(self, game, state):
    ...         assert state.turn in state.keys

    It checks that play never sticks, the odds are what play gives, refusals change nothing, states survive saving, undo
    restores, seats come and go, and secrets stay out of views and logs.
    A failure comes with a short list of moves that causes it.
    """

    game: Any = None
    """The game's class."""
    moves = 80
    least_players = 3
    house_rules: tuple[Any, ...] = ()
    """Subclasses of the game, which between them override each method that it adds. Its odds are checked under each."""
    said_aloud: tuple[type[Move], ...] = ()
    """In a game with secrets, moves whose choices the log tells everyone, although no view keeps them."""
    more_rulings: tuple[dict[str, Any], ...] = ()
    """Rulings to check the odds under, beside each ruling's named choices."""

    def table(self, game: Any, rng: random.Random, **options: Any) -> Table:
        """A new table, ready to play."""
        most = min(len(NAMES), game.most_seats)
        names = NAMES[: rng.randint(min(most, max(self.least_players, game.least_seats)), most)]
        return Table(game, names, gm=rng.choice(names), seed=rng.randrange(1000), **options)

    def check_state(self, game: Any, state: Any) -> None:
        """Asserts what is always true of this game."""

    def check_move(self, game: Any, before: Any, move: Move, after: Any) -> None:
        """Asserts what a move of the game conserves."""

    def is_over(self, game: Any, state: Any) -> bool:
        """Whether the game has ended, so that having no move is not being stuck."""
        return game.winners(state) is not None

    def odds_cases(self, game: Any) -> Iterable[tuple[Any, ...]]:
        """Yields `(odds, rule)` or `(odds, rule, tolerance)`.

        `odds` is what the game claims, and `rule(dice)` plays the same situation through `game.play` to its outcome.
        """
        return ()

    def with_other_secrets(self, state: Any, seat: str | None, rng: random.Random) -> Any:
        """The state with everything that `seat` must not know changed. Games with secrets define this."""
        return state

    def rulings(self, rng: random.Random) -> Any:
        return self.game(**{name: rng.choice(r.choices) for name, r in self.game.rulings().items() if r.choices})

    def _laid(self, seed: int, **options: Any) -> tuple[Table, random.Random]:
        rng = random.Random(seed)
        return self.table(self.rulings(rng), rng, **options), rng

    def play(self, seed: int, played: list[Scripted] | None = None, reseating: bool = False, **options: Any) -> Turns:
        """Yields the table, with a legal move that is then played. `reseating` mixes in changes of seats."""
        (table, rng), played = self._laid(seed, **options), [] if played is None else played

        def at_random() -> Scripted | None:
            if len(played) == self.moves or self.is_over(table.game, table.state):
                return None
            if reseating and len(played) % 4 == 0 and (change := self._change(table, rng)):
                return Scripted(table.state.gm, change, 0)
            seat, move = some_legal_move(table, rng)
            return Scripted(seat.key or "", move, rng.getrandbits(32))

        return turns(table, at_random, played)

    def _change(self, table: Table, rng: random.Random) -> Move | None:
        order, number = tuple(rng.sample(table.state.keys, len(table.seats))), len(table.log)
        changes = [Join(f"New {number}"), Rename(order[0], f"Alias {number}"), Reorder(order), Leave(order[0])]
        change = rng.choice(changes if len(order) > self.least_players else changes[:-1])
        # Many games allow most changes only before the first move.
        return next((each for each in (change, *([] if number else changes[1:2])) if not table.gm.check(each)), None)

    def _holds(self, seed: int, check: Callable[[Turns], Any], reseating: bool = False) -> Any:
        """What `check` makes of a random game. If it fails, the error is given the fewest moves found to cause it."""

        def replay(script: list[Scripted], table: Table, played: list[Scripted]) -> None:
            check(turns(table, partial(next, iter(script), None), played))
            if not self.is_over(table.game, table.state):
                some_legal_move(table, random.Random(0))

        played: list[Scripted] = []
        try:
            return check(self.play(seed, played, reseating))
        except Exception as error:
            script = shrunk(played, error, lambda script: replay(script, self._laid(seed)[0], []))
            table, played = self._laid(seed)[0], []
            laid = len(table.log)
            with suppress(Exception):
                replay(script, table, played)
            error.add_note(told(table, played, laid))
            raise

    @pytest.mark.parametrize("seed", range(6, 21))
    def test_play_never_sticks_and_conserves(self, seed: int) -> None:
        def look(table: Table, *last: Any) -> None:
            self.check_state(table.game, table.state)
            assert set(table.waiting) <= {*table.state.keys, table.state.gm}, "it waits for a seat that is not there"
            if last:
                self.check_move(table.game, last[0], last[1], table.state)
                assert table.log[-1].lines, "every move is narrated"

        def check(game: Turns) -> None:
            last: tuple[Any, ...] = ()
            for table, _, move in game:
                look(table, *last)
                last = table.state, move
            if last:
                look(table, *last)

        self._holds(seed, check)

    @_each_seed
    def test_odds_of_every_roll_sum_to_one(self, seed: int) -> None:
        def outcome(seat: Seat, move: Move, dice: Dice) -> Any:
            return seat.table.game.play(seat.table.state, seat.key, move, dice).outcome

        def check(game: Turns) -> None:
            for _, seat, move in game:
                if 0 < sum(len(roll.shown) for roll in seat.needs(move)) <= 4:
                    with suppress(TooLarge):
                        assert sum(explore(partial(outcome, seat, move)).values()) == 1

        self._holds(seed, check)

    def test_the_odds_are_what_play_gives_under_every_ruling_and_house_rule(self) -> None:
        if type(self).odds_cases is Conformance.odds_cases:
            pytest.skip("The game gives no odds_cases.")
        choices = [{name: each} for name, ruling in self.game.rulings().items() for each in ruling.choices]
        games = [self.game(**rulings) for rulings in ({}, *choices, *self.more_rulings) if "show_odds" not in rulings]
        for game in (*dict.fromkeys(games), *(kind() for kind in self.house_rules)):
            cases = list(self.odds_cases(game))
            assert cases, f"No odds are checked for {game}"
            for case in cases:
                check_odds(*case)
        methods = {name for name in dir(self.game) if inspect.isfunction(getattr(self.game, name)) and name[0] != "_"}
        tried = {name for name in methods for kind in self.house_rules if overrides(kind(), self.game, name)}
        assert not (untried := methods - tried - set(dir(Game))), f"No house rule overrides {untried}"

    @_each_seed
    def test_a_refusal_changes_nothing(self, seed: int) -> None:
        def check(game: Turns) -> int:
            rng, met, refused = random.Random(seed), [], 0
            for table, _, move in game:
                met.append(move)
                seat, stray = rng.choice(everyone(table)), rng.choice(met)
                before = msgspec.json.encode(table.state), len(table.log)
                if reason := seat.check(stray):
                    refused += 1
                    with pytest.raises(IllegalMove) as refusal:
                        seat.play(stray)
                    assert str(refusal.value) == reason
                    assert reason.endswith((".", "?")), f"A refusal is a whole sentence, and this is not: {reason}"
                assert (msgspec.json.encode(table.state), len(table.log)) == before, f"Trying {stray} changed the state"
            return refused

        assert self._holds(seed, check), "no move was ever refused"

    @_each_seed
    def test_states_survive_saving(self, seed: int) -> None:
        def check(game: Turns) -> None:
            for table, seat, move in game:
                after = table.game.play(table.state, seat.key, move, RandomDice(random.Random(seed))).state
                saved = msgspec.json.decode(msgspec.json.encode(after), type=table.game.state_type)
                assert saved == after, f"{after} is saved as {saved}"

        self._holds(seed, check)

    def test_a_file_reopens_whole(self, tmp_path: Path) -> None:
        *_, (table, _, _) = self.play(1, path=tmp_path / "game.table")
        again = Table.open(tmp_path / "game.table", game=self.game)
        assert (again.game, again.state, list(again.log)) == (table.game, table.state, list(table.log))
        assert all(turn.move is not None for turn in again.history())

    @pytest.mark.parametrize("seed", range(3))
    def test_undo_restores_every_earlier_state(self, seed: int) -> None:
        def check(game: Turns) -> None:
            for table, state in reversed([(table, table.state) for table, _, _ in game]):
                table.undo()
                assert table.state == state, f"Undo gave {table.state}, not {state}"

        self._holds(seed, check)

    @_each_seed
    def test_seats_come_and_go(self, seed: int) -> None:
        def check(game: Turns) -> int:
            changed = 0
            for table, _, move in game:
                self.check_state(table.game, table.state)
                changed += isinstance(move, HostMove)
            return changed

        assert self._holds(seed, check, reseating=True), "the seats never changed"

    @_each_seed
    def test_a_secret_never_changes_what_another_sees_or_may_do(self, seed: int) -> None:
        def check(played: Turns) -> bool:
            rng, varied = random.Random(seed), False
            for table, _, _ in played:
                game, state = table.game, table.state
                key = rng.choice([None, *state.keys])
                other = self.with_other_secrets(state, key, rng)
                varied |= other != state
                assert game.view(other, key) == game.view(state, key), f"The view of {key} tells a secret"
                assert game.waiting(other) == game.waiting(state), "Whose move it is tells a secret"
                if key is not None:
                    for move in {repr(it): it for each in (state, other) for it in game.moves(each, key)}.values():
                        assert game.check(other, key, move) == game.check(state, key, move), f"{move} tells a secret"
            return varied

        assert self._holds(seed, check) == self.game.has_secrets, "a game with secrets needs with_other_secrets"

    @_each_seed
    def test_the_log_tells_no_more_than_the_view(self, seed: int) -> None:
        if not self.game.has_secrets:
            pytest.skip("The game has no secrets.")

        def check(played: Turns) -> None:
            rng = random.Random(seed)
            for table, seat, move in played:
                game, state, mover = table.game, table.state, seat.key or ""
                alike = [each for each in game.moves(state, mover) if type(each) is type(move)]
                said_aloud = isinstance(move, self.said_aloud)
                for key in {None, mover, rng.choice(state.keys)}:
                    # The same move with other dice, other secrets, or other choices that are not this reader's own.
                    others = [(state, move), (self.with_other_secrets(state, key, rng), move)]
                    others += [(state, rng.choice(alike))] if alike and key != mover and not said_aloud else []
                    first = as_told(game, state, mover, move, key, 0)
                    for number, (before, made) in enumerate(others):
                        other = as_told(game, before, mover, made, key, 0 if number else rng.getrandbits(32))
                        if first and other and first.view == other.view and first.state != other.state:
                            assert first.entry == other.entry, (
                                f"The log tells {key or 'the audience'} what their view hides: {first.entry!r}, or "
                                f"else {other.entry!r}. Give the roll or the line a to=, mark the step revealed, "
                                "or list the move in said_aloud"
                            )

        self._holds(seed, check)
