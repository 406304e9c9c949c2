from functools import partial

from msgspec.structs import replace

from kit import Table
from kit.teaching import classroom
from tests.conformance.suite import Conformance


class OpenBook(classroom.Game, frozen=True):
    name = "classroom-open-book"

    def lessons_open(self, state):
        return True


class TestClassroom(Conformance):
    game = classroom.Game
    moves = 40
    house_rules = (OpenBook,)

    def check_state(self, game, state):
        started = state.phase in ("rolling", "revealed")
        assert started or set(state.guesses) <= set(state.pupils)
        assert list(state.shown) == (sorted(state.guesses.values()) if started else [])
        assert game.lessons_open(state) == (state.phase not in ("guessing", "rolling"))
        assert started or not state.tallies
        for tally in state.tallies.values():
            assert len(tally.hits) == len(state.question.cases)
            assert all(0 <= hits <= tally.tries for hits in tally.hits)

    def check_move(self, game, before, move, after):
        if not isinstance(move, classroom.Ask):
            assert before.guesses.items() <= after.guesses.items()
            assert after.total.tries == before.total.tries + getattr(move, "times", 0)

    def odds_cases(self, game):
        """Questions whose rolls are few enough to count, case by case."""

        def counts(state, at, dice):
            return bool(game.play(state, "Ada", classroom.Roll(), dice).state.total.hits[at])

        for key in ("quiver-three", "plotlights-one", "plotlights-two", "upkeep-level", "upkeep-ahead", "upkeep-big"):
            table = Table(game, ["Teacher", "Ada"])
            table.gm.play(classroom.Ask(key))
            table.gm.play(classroom.ShowGuesses())
            for at, chance in enumerate(table.state.question.chances):
                yield {True: chance, False: 1 - chance}, partial(counts, table.state, at)

    def with_other_secrets(self, state, seat, rng):
        """While guessing, the others' guesses are secret. Afterwards, only whose is whose."""
        others = [key for key in state.guesses if key != seat]
        if state.phase == "guessing":
            guesses = [rng.choice(state.question.choices or range(101)) for _ in others]
        else:
            guesses = rng.sample([state.guesses[key] for key in others], len(others))
        return replace(state, guesses=state.guesses | dict(zip(others, guesses, strict=True)))
