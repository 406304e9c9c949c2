"""The questions that the lab can be asked, by key."""

import inspect
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from kit import catalogue
from kit.bots.session import policies
from kit.core import BadInput, Game
from kit.core.game import lineage
from kit.core.words import quoted, suggest
from kit.lab.any_game import session_of
from kit.lab.question import Function, LabQuestion, Played
from kit.lab.settings import Setting, as_code, owner_of

Asked = str | LabQuestion | Callable[..., Any]
"""A question's key, or an odds function."""


def _try_out(folder: catalogue.Folder) -> object:
    usual = folder.game()
    return folder.game(**folder.about.variant), policies(usual), questions_about(usual)


def left_out() -> dict[str, Exception]:
    """The user's games that the lab cannot load, by name, each with its error."""
    return {folder.name: error for folder in catalogue.added() if (error := catalogue.fault(folder, _try_out))}


def lab_games() -> list[catalogue.Folder]:
    return sorted(catalogue.games(_try_out), key=lambda folder: not folder.about.showcase)


def questions_about(game: Game[Any]) -> list[LabQuestion]:
    """The questions for a game, or for the game whose rules it changes. Bots can always play it."""
    found = list(getattr(catalogue.part_of(game, "questions"), "QUESTIONS", ()))
    if not any(isinstance(question, Played) for question in found):
        folders = catalogue.folders_of(game)
        found.append(session_of(folders[0].game if folders else lineage(type(game))[-1]))
    return found


class _Questions(Mapping[str, LabQuestion]):
    """A key starts with its game's name, so that asking for one loads only that game."""

    def __getitem__(self, key: str) -> LabQuestion:
        folder = catalogue.named(name := str(key).partition(".")[0]) or catalogue.imported(name)
        return {each.key: each for each in (questions_about(folder.game()) if folder else ())}[key]

    def __iter__(self) -> Iterator[str]:
        return (question.key for folder in lab_games() for question in questions_about(folder.game()))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))


QUESTIONS: Mapping[str, LabQuestion] = _Questions()


def played_question(game: Game[Any]) -> Played:
    return next(question for question in questions_about(game) if isinstance(question, Played))


def find(asked: object, game: object = None) -> LabQuestion:
    """The question that a key or a function stands for. `game` is needed for a game that is not the kit's."""
    if isinstance(asked, LabQuestion):
        return asked
    if callable(asked) and not isinstance(asked, type):
        return _from_function(asked)
    own = {each.key: each for each in (questions_about(game) if isinstance(game, Game) else ())}
    known = ChainMap[str, LabQuestion](own, QUESTIONS)  # type: ignore[arg-type]
    if not isinstance(asked, str) or asked not in known:
        raise BadInput(f"There is no question {quoted(asked)} in lab.QUESTIONS{suggest(asked, known)}")
    return known[asked]


def _from_function(odds: Callable[..., Any]) -> Function:
    parameters = inspect.signature(odds).parameters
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

    game = folder.game if (folder := owner_of(odds)) else None
    return Function(key=as_code(odds), title=as_code(odds), game=game, settings=settings, odds=called, source=odds)
