"""What is checked on the way in: a move's types and size, and which game a save belongs to."""

import re
from typing import Any, Literal, Union, get_args, get_origin

import msgspec

from kit import catalogue
from kit.core import BadInput, Game, IllegalMove, Move, State
from kit.core.choices import texts_in
from kit.core.words import quoted, suggest
from kit.table.hosting import HOST_MOVES, Undo
from kit.table.tray import TRAY_MOVES

MOST_MOVE_BYTES = 1_000_000

_KINDS = {"int": "a whole number", "str": "text", "bool": "True or False", "array": "a list"}


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        return value.tolist()
    raise TypeError


def _choices(kind: type[Move], name: str) -> list[str]:
    """The words that a field allows, if it is one of a few."""
    declared = next((field.type for field in msgspec.structs.fields(kind) if field.name == name), None)
    options = (declared, *(get_args(declared) if get_origin(declared) is Union else ()))
    return [word for option in options if get_origin(option) is Literal for word in get_args(option)]


def checked_move(game: Game[Any], move: object) -> Move:
    """The move with every field of its declared type. Struct constructors check nothing."""
    kind = type(move)
    if not isinstance(move, Move) or kind not in (*game.move_types, *HOST_MOVES, *TRAY_MOVES, Undo):
        if isinstance(move, type):
            raise IllegalMove(f"A move needs its brackets: {move.__name__}(…).")
        names = [each.__name__ for each in game.move_types if each.__name__ != kind.__name__]
        raise IllegalMove(f"{quoted(move)} is not a move in {game.title}{suggest(move, names)}")
    try:
        encoded = msgspec.json.encode(move, enc_hook=_plain)
        if len(encoded) > MOST_MOVE_BYTES:
            raise IllegalMove(f"A move can hold at most {MOST_MOVE_BYTES:,} bytes.")
        return msgspec.json.decode(encoded, type=type(move))
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at ")
        field = where.strip("`$.") or "value"
        expected = re.match(r"Expected `(\w+)`, got", problem)
        wanted = f"must be {_KINDS[expected[1]]}" if expected and expected[1] in _KINDS else f"is wrong ({problem})"
        if choices := _choices(type(move), field):
            given = getattr(move, field)
            raise IllegalMove(
                f"In {kind.__name__}, {field} cannot be {quoted(given)}{suggest(given, choices)}"
            ) from None
        raise IllegalMove(f"In {kind.__name__}, {field} {wanted}.") from None
    except BadInput:
        raise
    except (TypeError, ValueError, OverflowError, RecursionError):
        raise IllegalMove(f"{kind.__name__} holds something that cannot be saved.") from None


def refuse_ambiguous(game: Game[Any], state: State, seat: str, move: object) -> None:
    """A move written by hand may name a seat by name or by key, and after a rename one word can be both."""
    renamed = {each.key: each.name for each in state.seats if each.name != each.key}
    for now in (each for each in state.seats if each.name != each.key and each.name in renamed):
        if now.name in texts_in(move) and move not in list(game.moves(state, seat)):
            raise IllegalMove(
                f"{quoted(now.name)} could be two seats: write {quoted(now.key)} for the one now called that, "
                f"or {quoted(renamed[now.name])} for the one who first sat down under it."
            )


def checked_game(game: object) -> Game[Any]:
    if not isinstance(game, Game):
        raise BadInput(f"A table needs a game, with its brackets, as in Game(), not {quoted(game)}.")
    if missing := [name for name in ("state_type", "move_types") if not hasattr(game, name)]:
        raise BadInput(f"The class {type(game).__name__} must set {missing[0]}.")
    return game


def saved_name(kind: type[Game[Any]]) -> str:
    """What a save calls these rules. A house rule with no `name` of its own must never open as the usual game."""
    folder = catalogue.named(kind.name)
    return f"{kind.name}/{kind.__name__}" if folder and folder.game is not kind else kind.name
