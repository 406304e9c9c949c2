"""Answers a question for several cases at once, in steps small enough to stop between."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from math import nan
from numbers import Real
from types import MappingProxyType
from typing import Any, cast

import numpy as np

from kit.bots.session import Policy, Session, at_random, checked
from kit.core import BadInput, Game, whole_number
from kit.core.words import quoted
from kit.lab.answers import Answer, Simulation, exact_answer
from kit.lab.estimates import Measure
from kit.lab.progress import Progress, finish
from kit.lab.question import SAME, Exact, LabQuestion, Played, Values
from kit.lab.questions import Asked, find, played_question
from kit.lab.settings import Name, call
from kit.table import Table

SESSIONS, SEED = 500, 1
MOST_SESSIONS = 100_000
MOST_KEPT = 2_000_000
"""Sessions in one run, over all its cases. A row of numbers is kept for each."""

Own = Mapping[str, Callable[[Any], Any]]
"""Measures of the user's: each a function of a session's last state."""
NONE: Own = MappingProxyType({})


class _Runs:
    """The sessions of one case. Each has its own seed, so a longer run starts as a shorter one did."""

    def __init__(self, question: Played, game: Game[Any], values: Values, state: Any, own: Own) -> None:
        self._question, self._game, self._values, self._own = question, game, values, own
        self._state = question.start(game, values) if state is None else state
        self._results: dict[str, array[float]] = {name: array("d") for name in question.measures}
        self._units: dict[str, Measure] = dict(question.measures)
        self._moves = array("q")
        policy, first = values["policy"], values["first_player"]
        self._policies = [self._policy(each) for each in (policy if first == SAME else first, policy)]

    @property
    def done(self) -> int:
        return len(self._moves)

    def _policy(self, named: str | Policy) -> Policy:
        return self._question.policies[named] if isinstance(named, str) else checked(named)

    def play(self, seed: int) -> Iterator[int]:
        """Plays the next session, yielding the moves so far now and then."""
        usual = next(iter(self._question.policies.values()))
        session = Session(self._game, self._state, self._policies, usual, f"{seed} {self.done}")
        playing = self._question.play(session, self._values)
        try:
            while True:
                next(playing)
                session.paused()
                yield session.played
        except StopIteration as end:
            found = dict(end.value)
        for name, value in found.items():
            if isinstance(value, bool):
                self._units.setdefault(name, Measure(name[:1].upper() + name[1:]))
        own = {**self._game.measures(session.state), **{name: it(session.state) for name, it in self._own.items()}}
        for name, value in own.items():
            found[name] = value
            if value is not None and not isinstance(value, Real | np.bool_):
                raise BadInput(f"The measure {quoted(name)} must give a number, True or False, not {quoted(value)}.")
            if value is not None and (name not in self._units or not isinstance(value, bool | np.bool_)):
                self._units[name] = Measure(name, "chance" if isinstance(value, bool | np.bool_) else "number")
        for name in found:
            if name not in self._results:
                self._results[name] = array("d", [0]) * self.done
        for name, results in self._results.items():
            value = found.get(name, 0)
            results.append(nan if value is None else value)
        self._moves.append(session.played)

    def answer(self, seed: int, done: int, wanted: int) -> Simulation:
        arrays = {name: np.array(results[:done]) for name, results in self._results.items() if done}
        measures = {name: self._units.get(name) or Measure(name.capitalize(), "count") for name in arrays}
        bots = "The bots move at random." if set(self._policies) == {at_random} else ""
        return Simulation(arrays, measures, self._question.title, seed, sum(self._moves[:done]), wanted, bots)


class Experiment:
    """Making one checks every case and refuses too much work. `work` does it, and `answers` gives what is done."""

    def __init__(
        self,
        question: LabQuestion,
        cases: Iterable[tuple[object, Values]],
        sessions: int | None = None,
        seed: int | None = None,
        *,
        state: Any = None,
        own: Own = NONE,
    ) -> None:
        self.question, self._own = question, own
        if not isinstance(own, Mapping) or not all(isinstance(k, str) and callable(f) for k, f in own.items()):
            raise BadInput('measures= gives functions by name, such as {"left": lambda state: state.total}.')
        if own and not isinstance(question, Played):
            raise BadInput(f"{question.key} is worked out exactly, so it has no sessions to take measures of.")
        if taken := [name for name in own if name in getattr(question, "measures", ())]:
            raise BadInput(f"There is already a measure called {quoted(taken[0])}: give yours another name.")
        self.cases = [question.case(game, given) for game, given in cases]
        self.sessions, self.seed = 1, SEED
        if isinstance(question, Played):
            self.sessions = whole_number(SESSIONS if sessions is None else sessions, "Sessions", 2, MOST_SESSIONS)
            self.seed = whole_number(SEED if seed is None else seed, "The seed", 0, 2**64)
        elif sessions is not None or seed is not None:
            raise BadInput(f"{question.key} is worked out exactly, so it takes no sessions and no seed.")
        self._sizes = [question.size(values) for _, values in self.cases]
        self.size = self.sessions * sum(self._sizes)
        if self.size > question.most:
            raise BadInput(
                f"That is about {self.size:,} {question.unit}, and the most in one run is {question.most:,}: "
                "ask for less."
            )
        if (kept := self.sessions * len(self.cases)) > MOST_KEPT:
            raise BadInput(f"That is {kept:,} sessions in all, and the most in one run is {MOST_KEPT:,}.")
        self._exact: list[Answer] = []
        self._runs = [_Runs(question, *case, state, own) for case in self.cases if isinstance(question, Played)]

    @property
    def keywords(self) -> dict[str, object]:
        """What a line of Python needs besides the cases, to give the same result."""
        own = {"measures": Name("measures")} if self._own else {}
        return {**own, "sessions": self.sessions, "seed": self.seed} if self._runs else {}

    def work(self) -> Iterator[float]:
        """Yields the part done. Cases take sessions in turn, so that a stopped run has as many for each."""
        steps = self.sessions * len(self.cases)
        for step in range(steps):
            at = step % len(self.cases)
            if isinstance(self.question, Exact):
                game, values = self.cases[at]
                self._exact.append(exact_answer(self.question.odds(game=game, **values), self.question.title))
            else:
                for moves in self._runs[at].play(self.seed):
                    yield (step + min(0.99, moves / self._sizes[at])) / steps
            yield (step + 1) / steps

    def answers(self) -> list[Answer]:
        """One for each case. It is empty if the work stopped short of it."""
        if self._runs:
            done = min(runs.done for runs in self._runs)
            return [runs.answer(self.seed, done, self.sessions) for runs in self._runs]
        return self._exact + [Answer({}, {}, self.question.title)] * (len(self.cases) - len(self._exact))


def ask(
    question: Asked,
    *,
    game: Game[Any] | None = None,
    sessions: int | None = None,
    seed: int | None = None,
    measures: Own = NONE,
    progress: Progress = True,
    **settings: Any,
) -> Answer:
    """Answers a question about a game's rules: exactly where it can, and otherwise with bots.

    >>> lab.ask("quiver.duel", weapon=6, health=20)["win"]
    70.6% (exact)

    `question` is a key of `QUESTIONS`, or an odds function. `game` gives the rules, and other keywords are the
    question's settings, or rulings. For bots, `sessions` is how many to play and `seed` makes them repeatable.
    `measures` is as for `simulate`.
    `progress` is False for no progress bar, or a function of the part done that returns False to stop.
    """
    experiment = Experiment(find(question, game), [(game, settings)], sessions, seed, own=measures)
    finish(experiment.work(), progress)
    (answer,) = experiment.answers()
    keywords = {"game": game} if game else {}
    answer.code = call("ask", experiment.question.handle, keywords=keywords | settings | experiment.keywords)
    return answer


def simulate(
    game: Game[Any] | Table,
    *,
    sessions: int = SESSIONS,
    seed: int = SEED,
    measures: Own = NONE,
    progress: Progress = True,
    **settings: Any,
) -> Simulation:
    """Has bots play whole sessions of a game, or play on from where a table now stands, which stays as it is.

    >>> runs = lab.simulate(tqb.Game(punish_limit=5), policy="greedy", sessions=50, seed=7)

    `policy` is the name of a way to play, or a function from a `Bot` to its move; `first_player` gives one seat
    another. `measures` adds functions of a session's last state. The other keywords are as for `ask`.
    """
    if not isinstance(game, Game | Table):
        raise BadInput(f"Give a game to simulate, with its brackets, or a table, not {quoted(game)}.")
    rules = game.game if isinstance(game, Table) else game
    question = played_question(rules)
    state, given = None, dict(settings)
    if isinstance(game, Table):
        if fixed := [name for name in settings if name in question.settled(game.state)]:
            raise BadInput(f"The table settles {fixed[0]}: leave it out, or simulate table.game instead.")
        if (changed := question.case(rules, settings)[0]) == rules:
            state = game.state
        else:
            state = changed.adopt(game.state, rules).state
        allowed = question.inputs["players"].allowed
        given["players"] = max(allowed[0], min(allowed[-1], len(state.seats)))
    experiment = Experiment(question, [(rules, given)], sessions, seed, state=state, own=measures)
    finish(experiment.work(), progress)
    result = cast(Simulation, experiment.answers()[0])
    source = Name("table") if isinstance(game, Table) else game
    result.code = call("simulate", source, keywords=settings | experiment.keywords)
    return result
