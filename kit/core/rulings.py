"""The typed fields of a game or a move, from which come its form, its file and its table in the docs."""

import re
from enum import Enum
from functools import cache
from typing import Annotated, Any, NamedTuple, get_type_hints

import msgspec
from msgspec import inspect

from kit.core.errors import BadInput
from kit.core.words import listed, quoted, suggest

_YES, _NO, _NONE = ("yes", "on", "true"), ("no", "off", "false"), ("none", "")

_A_SEAT = "The key of a seat"
SeatKey = Annotated[str, msgspec.Meta(description=_A_SEAT)]
"""The type of a move's field that names a seat. Its form offers the players."""


class Asks(NamedTuple):
    """Annotates a ruling with the `question` that it settles and the `reason` for its default, or a move's field with
    its label.

    >>> class Rules(Game, frozen=True):
    ...     target: Annotated[int, Asks("What score wins?", "The usual one.")] = 100
    """

    question: str
    reason: str = ""


class Ruling(NamedTuple):
    """The description of one ruling of a game, as `Game.rulings()` gives it.

    >>> ruling = tqb.Game.rulings()["punish_limit"]
    >>> ruling.question, ruling.default, ruling.allowed
    ('What is the most that one punishment can take?', None, 'none or a number from 1 to 1000')

    `name` is its keyword, `question` is what it settles, and `reason` says why it has its `default`. `choices` are its
    named values, and `free` describes any others that it takes.
    """

    name: str
    question: str
    reason: str
    default: Any
    type: Any
    choices: tuple[Any, ...]
    free: str

    @staticmethod
    def show(value: Any) -> str:
        """A value as a person would write it. `read` takes it back."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple):
            return " ".join(map(str, value))
        return "none" if value is None else str(value.value if isinstance(value, Enum) else value)

    @property
    def allowed(self) -> str:
        """Everything that the ruling can be, in words."""
        return listed([*map(self.show, self.choices), *([self.free] if self.free else [])], "or")

    @property
    def label(self) -> str:
        return self.question[:1].upper() + self.question[1:]

    @property
    def _kinds(self) -> list[inspect.Type]:
        return _kinds_of(self.type)

    @property
    def names_seats(self) -> bool:
        return any(_A_SEAT in (getattr(each, "extra_json_schema", None) or {}).values() for each in self._kinds)

    @property
    def is_list(self) -> bool:
        return any(isinstance(each, inspect.CollectionType) for each in self._kinds)

    @property
    def is_text(self) -> bool:
        return not self.is_list and any(isinstance(each, inspect.StrType) for each in self._kinds)

    @property
    def is_number(self) -> bool:
        """Whether all that it takes, beside its `choices`, is a whole number."""
        others = inspect.StrType | inspect.FloatType | inspect.CollectionType
        kinds = self._kinds
        return any(isinstance(it, inspect.IntType) for it in kinds) and not any(isinstance(it, others) for it in kinds)

    @property
    def span(self) -> range | None:
        """The whole numbers that it takes, if they have two ends."""
        for each in self._kinds if self.is_number else ():
            if isinstance(each, inspect.IntType):
                least = each.ge if each.gt is None else each.gt + 1
                most = each.le if each.lt is None else each.lt - 1
                if least is not None and most is not None:
                    return range(least + -least % (step := each.multiple_of or 1), most + 1, step)
        return None

    def takes(self, value: Any) -> bool:
        try:
            msgspec.convert(value, self.type)
        except msgspec.ValidationError:
            return False
        return True

    def read(self, value: Any, called: str = "") -> Any:
        """A Python value, or text as a person would write it, as the ruling's own type."""
        for candidate in self._meanings(value):
            try:
                return msgspec.convert(candidate, self.type)
            except msgspec.ValidationError:
                continue
        hint = suggest(value, map(self.show, self.choices)) if not self.free else f"; it can be {self.allowed}."
        raise BadInput(f"{called or f'The ruling {self.name}'} cannot be {quoted(value)}{hint}")

    @staticmethod
    def _meanings(value: Any) -> list[Any]:
        if not isinstance(value, str):
            return [value.tolist() if hasattr(value, "tolist") else value]
        word = value.strip().lower()
        written = [re.sub(r"^1?d(?=\d)", "", each) for each in re.split(r"[\s,;]+", word.replace("−", "-")) if each]
        if written and all(re.fullmatch(r"[+-]?(\d{1,9}\.?\d*|\.\d+)(e[+-]?\d\d?)?", each) for each in written):
            numbers = [int(number) if (number := float(each)).is_integer() else number for each in written]
            return [*(numbers if len(numbers) == 1 else []), numbers, value]
        return [value, word, *([word in _YES] if word in _YES + _NO else [None] if word in _NONE else [])]


@cache
def rulings_of(game: type[msgspec.Struct]) -> dict[str, Ruling]:
    """A game's rulings by name: its own in the order written, then those that every game has."""
    hints = get_type_hints(game, include_extras=True)
    found = {}
    for field in sorted(msgspec.structs.fields(game), key=lambda field: field.name == "show_odds"):
        notes = getattr(hints[field.name], "__metadata__", ())
        asks = next((note for note in notes if isinstance(note, Asks)), Asks(field.name.replace("_", " "), ""))
        choices, free = _shape(inspect.type_info(field.type))
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        found[field.name] = Ruling(field.name, *asks, default, field.type, tuple(choices), listed(free, "or"))
    return found


@cache
def _kinds_of(annotation: Any) -> list[inspect.Type]:
    return _kinds(inspect.type_info(annotation))


def _kinds(kind: inspect.Type) -> list[inspect.Type]:
    """A type, and all that it is made of."""
    match kind:
        case inspect.Metadata():
            return [kind, *_kinds(kind.type)]
        case inspect.UnionType():
            return [part for each in kind.types for part in _kinds(each)]
        case inspect.CollectionType():
            return [kind, *_kinds(kind.item_type)]
    return [kind]


def _shape(kind: inspect.Type) -> tuple[list[Any], list[str]]:
    match kind:
        case inspect.Metadata():
            return _shape(kind.type)
        case inspect.UnionType():
            shapes = [_shape(each) for each in kind.types]
            return [each for shape in shapes for each in shape[0]], [each for shape in shapes for each in shape[1]]
        case inspect.BoolType():
            return [False, True], []
        case inspect.NoneType():
            return [None], []
        case inspect.LiteralType():
            return list(kind.values), []
        case inspect.EnumType():
            return list(kind.cls), []
        case inspect.IntType(ge=int(least), le=int(most)):
            return [], [f"a number from {least} to {most}"]
        case inspect.IntType():
            return [], ["a whole number"]
        case inspect.FloatType(ge=float() | int() as least, le=float() | int() as most):
            return [], [f"a number from {least:g} to {most:g}"]
        case inspect.FloatType():
            return [], ["a number"]
        case inspect.VarTupleType():
            return [], ["a list of numbers"]
    return [], ["text"]
