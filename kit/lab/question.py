"""The two kinds of question: one that is worked out exactly, and one that bots play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from kit.bots.session import Playing, Policy, Session, policies
from kit.core import BadInput, Game
from kit.core.checks import known_keywords
from kit.lab.estimates import Measure
from kit.lab.settings import Setting

MOST_MOVES = 20_000_000
"""Moves in one run, reckoned before it starts."""
SAME = "same"

Values = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True, repr=False)
class LabQuestion:
    """`size` reckons the work of one answer or one session in `unit`s, of which a run may have `most`."""

    key: str
    title: str
    about: str = ""
    game: type[Game[Any]] | None
    settings: tuple[Setting, ...]
    axes: tuple[str, ...] = ()
    """The settings or rulings that are most worth sweeping."""
    size: Callable[[Values], int] = lambda _: 0
    unit: str = "moves"
    most: int = MOST_MOVES

    @property
    def inputs(self) -> dict[str, Setting]:
        return {setting.name: setting for setting in self.settings}

    @property
    def handle(self) -> object:
        """What a line of Python names it by."""
        return self.key

    def __repr__(self) -> str:
        return f"<{self.title} {', '.join(f'{name}={each.default!r}' for name, each in self.inputs.items())}>"

    def rules(self, game: object) -> Any:
        """The game to ask about: the one given, or the usual rulings."""
        if self.game is None:
            if game is not None and not isinstance(game, Game):
                raise BadInput("game= must be a game, with its brackets: Game().")
            return game
        if game is not None and not isinstance(game, self.game):
            raise BadInput(f"{self.key} is a question about {self.game.title}: give it a {self.game.name}.Game().")
        return self.game.given(game)

    def read(self, name: str, value: object) -> Any:
        return self.inputs[name].read(value)

    def case(self, game: object, given: Values) -> tuple[Any, dict[str, Any]]:
        """The game and every setting, checked. A keyword that names a ruling changes the game."""
        rules, inputs = self.rules(game), self.inputs
        rulings = rules.rulings() if rules else {}
        known_keywords(given, [*inputs, *rulings], self.key, "setting or ruling")
        if changes := {name: value for name, value in given.items() if name not in inputs}:
            rules = rules.changed(**changes)
        return rules, {name: self.read(name, given[name]) if name in given else inputs[name].default for name in inputs}


@dataclass(frozen=True, kw_only=True, repr=False)
class Exact(LabQuestion):
    """A question that a game offers the lab, and that is answered by counting rather than by bots.

    >>> lab.QUESTIONS["tqb.roll"].odds(game=tqb.Game(), dice=3)
    Odds(victory: 42.1%, defeat: 28.2%, guided: 29.6%)

    `key` names it, `title` asks it, and `settings` are its inputs. `odds(game=…, **settings)` gives each outcome's
    chance.
    """

    odds: Callable[..., Any]


@dataclass(frozen=True, kw_only=True, repr=False)
class Function(Exact):
    """An odds function of the user's, which checks its own arguments."""

    source: Callable[..., Any]

    @property
    def handle(self) -> object:
        return self.source

    def read(self, name: str, value: object) -> Any:
        return value.item() if hasattr(value, "item") and not hasattr(value, "__len__") else value


@dataclass(frozen=True, kw_only=True, repr=False)
class Played(LabQuestion):
    """`start` makes the first state, and `play` one session from it."""

    start: Callable[[Any, Values], Any]
    settled: Callable[[Any], tuple[str, ...]]
    """The settings that a table in this state answers for itself."""
    play: Callable[[Session, Values], Playing]
    measures: Mapping[str, Measure] = field(default_factory=dict)

    @cached_property
    def policies(self) -> Mapping[str, Policy]:
        assert self.game
        return policies(self.game())

    @property
    def inputs(self) -> dict[str, Setting]:
        names = tuple(self.policies)
        return super().inputs | {
            "policy": Setting("policy", "How the bots play", names[0], names),
            "first_player": Setting("first_player", "How the first player plays", SAME, (SAME, *names)),
        }

    def read(self, name: str, value: object) -> Any:
        return value if name in ("policy", "first_player") and callable(value) else super().read(name, value)
