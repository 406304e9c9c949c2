"""The questions that the lab can be asked, by key."""

import inspect
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from kit.core import BadInput, Game, Odds
from kit.core.words import quoted, suggest
from kit.games import janken, plotlights, quiver, tqb, upkeep
from kit.games.janken.chances import most_retests
from kit.games.quiver.sheet import DICE
from kit.games.upkeep.state import Sheet
from kit.lab.bots import janken as janken_bots
from kit.lab.bots import plotlights as plotlights_bots
from kit.lab.bots import quiver as quiver_bots
from kit.lab.bots import tqb as tqb_bots
from kit.lab.bots import upkeep as upkeep_bots
from kit.lab.bots.other import session_of
from kit.lab.question import Exact, Function, Played, Question
from kit.lab.settings import YES_NO, Setting, as_code, between
from kit.table.door import built_in


def _duel(
    weapon: int, armor: int, wounds: int, foe_die: int, foe_armor: int, health: int, first: bool, game: quiver.Game
) -> Odds[str, float]:
    fighter, foe = quiver.Fighter(weapon, armor, wounds), quiver.Adversary(foe_die, foe_armor, health)
    return quiver.duel(fighter, foe, first, game=game)


def _best_bids(level: int, ante_won: bool, game: upkeep.Game) -> Odds[str, Any]:
    sheet = Sheet(level, 0, 0, "Goal", "Temptation", game.starting_die, game.starting_die)
    best = upkeep_bots.best_split(game, *game.after_ante(sheet, ante_won), game.most_steps(sheet))
    return upkeep.band_odds(best.goal, best.temptation, game=game)


def _challenge(mine: int, theirs: int, my_retests: int, their_retests: int, game: janken.Game) -> Odds[str, Any]:
    most = most_retests(game)
    return janken.odds(mine, theirs, min(my_retests, most), min(their_retests, most), game=game)


_WEAPON = Setting("weapon", "Weapon die", 8, DICE)
_FOE_ARMOR = Setting("foe_armor", "Their Armor", 2, between(0, 6), "0 to 4")
_ALL: tuple[Question, ...] = (
    Exact(
        key="tqb.roll",
        title="What does a roll give?",
        game=tqb.Game,
        settings=(Setting("dice", "Dice rolled", 5, between(1, 1000), "1 to 30"),),
        axes=("dice",),
        odds=tqb.odds,
    ),
    tqb_bots.SESSION,
    Exact(
        key="quiver.duel",
        title="Who wins a duel?",
        about="One character at full Guard trades attacks with one adversary until either is out.",
        game=quiver.Game,
        settings=(
            _WEAPON,
            Setting("armor", "Own Armor", 2, between(0, 6), "0 to 4"),
            Setting("wounds", "Wounds held", 0, between(0, 10), "0 to 5"),
            Setting("foe_die", "Their die", 8, DICE),
            _FOE_ARMOR,
            Setting("health", "Their health", 12, between(1, 100), "2 to 30 by 2"),
            Setting("first", "Attacks first", True, YES_NO),
        ),
        axes=("weapon", "foe_armor"),
        size=lambda values: values["health"] * (values["foe_armor"] + 1) * (values["armor"] + 1),
        unit="levels of health and Armor",
        most=500_000,
        odds=_duel,
    ),
    Exact(
        key="quiver.pool",
        title="Does a pool succeed?",
        game=quiver.Game,
        settings=(Setting("dice", "Dice", 3, between(0, 1000), "0 to 8"), Setting("push", "Pushing", True, YES_NO)),
        axes=("dice",),
        odds=quiver.odds,
    ),
    Exact(
        key="quiver.attack",
        title="What does one attack do?",
        game=quiver.Game,
        settings=(_WEAPON, _FOE_ARMOR, Setting("adversary", "Made by an adversary", False, YES_NO)),
        axes=("weapon", "foe_armor"),
        odds=lambda weapon, foe_armor, **rest: quiver.attack_odds(weapon, foe_armor, **rest),
    ),
    Exact(
        key="quiver.wound",
        title="What does the next wound do?",
        game=quiver.Game,
        settings=(Setting("held", "Wounds held", 3, between(0, 12), "0 to 9"),),
        axes=("held",),
        odds=quiver.wound_odds,
    ),
    quiver_bots.SESSION,
    plotlights_bots.SESSION,
    Exact(
        key="plotlights.roll",
        title="What do cards add to a d20?",
        game=plotlights.Game,
        settings=(
            Setting("target", "Target", 15, between(-20, 60), "10 to 25 by 5"),
            Setting("modifier", "Modifier", 3, between(-20, 40), "0 to 10"),
            Setting("cards", "Cards used", 4, between(0, 100), "0 to 12"),
            Setting("roll", "Kind of roll", "attack", ("attack", "save", "check")),
        ),
        axes=("cards",),
        odds=plotlights.odds,
    ),
    Exact(
        key="upkeep.bids",
        title="What can a level buy?",
        about="From the starting dice, with money enough, and the split that is likeliest to put the Goal ahead.",
        game=upkeep.Game,
        settings=(
            Setting("level", "Level", 4, between(0, 100), "1 to 10"),
            Setting("ante_won", "The Ante is won", True, YES_NO),
        ),
        axes=("level", "chain"),
        odds=_best_bids,
    ),
    upkeep_bots.SESSION,
    Exact(
        key="janken.challenge",
        title="Who wins a challenge?",
        about="Each side retests as often as it can pay for and the rulings allow.",
        game=janken.Game,
        settings=(
            Setting("mine", "My traits", 7, between(1, 200), "1 to 10"),
            Setting("theirs", "Their traits", 6, between(1, 200), "1 to 10"),
            Setting("my_retests", "Retests I can pay for", 2, between(0, 3)),
            Setting("their_retests", "Retests they can pay for", 1, between(0, 3)),
        ),
        axes=("my_retests", "their_retests"),
        odds=_challenge,
    ),
    janken_bots.SESSION,
)

QUESTIONS: Mapping[str, Question] = MappingProxyType({question.key: question for question in _ALL})

Asked = str | Question | Callable[..., Any]
"""A question's key, or an odds function."""


def questions_about(game: Game[Any]) -> list[Question]:
    """The questions for a game, or for the game whose rules it changes."""
    return [each for each in _ALL if each.game and isinstance(game, each.game)] or [session_of(type(game))]


def played_question(game: Game[Any]) -> Played:
    return next(question for question in questions_about(game) if isinstance(question, Played))


def find(asked: object, game: object = None) -> Question:
    """The question that a key or a function stands for. `game` is needed for a game that is not the kit's."""
    if isinstance(asked, Question):
        return asked
    if callable(asked) and not isinstance(asked, type):
        return _from_function(asked)
    known = {**QUESTIONS, **{each.key: each for each in (questions_about(game) if isinstance(game, Game) else ())}}
    if not isinstance(asked, str) or asked not in known:
        raise BadInput(f'There is no question {quoted(asked)}, as in "quiver.duel"{suggest(asked, known)}')
    return known[asked]


def _from_function(odds: Callable[..., Any]) -> Function:
    parameters = inspect.signature(odds).parameters
    module = getattr(odds, "__module__", None) or ""
    settings = tuple(
        Setting(name, name.replace("_", " ").capitalize(), each.default, ())
        for name, each in parameters.items()
        if name != "game" and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    )

    def called(game: Game[Any] | None, **values: Any) -> Any:
        for name, value in values.items():
            if value is inspect.Parameter.empty:
                raise BadInput(f"{as_code(odds)} needs a value for {name}.")
        if game is not None and "game" not in parameters:
            raise BadInput(f"{as_code(odds)} takes no game=, so no rulings can reach it.")
        return odds(**values) if game is None else odds(**values, game=game)

    game = built_in(module.split(".")[2]) if module.startswith("kit.games.") else None
    return Function(key=as_code(odds), title=as_code(odds), game=game, settings=settings, odds=called, source=odds)
