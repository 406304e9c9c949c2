"""The numbers and choices that a question takes, and how they are written."""

import re
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from kit import catalogue
from kit.core import BadInput, Game, Ruling, listed, whole_number
from kit.core.game import is_called_game
from kit.core.words import quoted, suggest

MOST_CASES = 2500
"""Points in one sweep."""

YES_NO = (False, True)
_RANGE = re.compile(r"(-?\d{1,9})\s*(?:to|\.\.+|…|–|-)\s*(-?\d{1,9})(?:\s*(?:by|step)\s*(\d{1,9}))?")
_WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Setting(NamedTuple):
    """One input of a question in the lab.

    >>> Setting("dice", "Dice rolled", 3, range(1, 31), swept="1 to 30")
    Setting(name='dice', label='Dice rolled', default=3, allowed=range(1, 31), swept='1 to 30')

    `name` is its keyword, and `label` is what the page calls it. `allowed` is a range of whole numbers or a tuple of
    choices, and includes the `default`. `swept` is a range worth seeing in a sweep.
    """

    name: str
    label: str
    default: Any
    allowed: range | tuple[Any, ...]
    swept: str = ""

    def read(self, value: object) -> Any:
        """A Python value, or text as a person would write it, as the setting takes it."""
        given = value.item() if hasattr(value, "item") and not hasattr(value, "__len__") else value
        if isinstance(given, str):
            word = given.strip().lower().replace("−", "-")
            given = int(word.lstrip("d")) if re.fullmatch(r"[-+d]?\d{1,9}", word) else _WORDS.get(word, word)
        what = f"{self.label} ({self.name})"
        if isinstance(self.allowed, range):
            return whole_number(given, what, self.allowed[0], self.allowed[-1])
        for choice in self.allowed:
            if type(choice) is type(given) and choice == given:
                return choice
        raise BadInput(f"{what} cannot be {quoted(value)}{suggest(value, map(Ruling.show, self.allowed))}")

    @property
    def suggested(self) -> str:
        """Values to sweep, as `read_values` takes them."""
        if isinstance(self.allowed, range):
            return self.swept or f"{self.allowed[0]} to {self.allowed[-1]}"
        return self.swept or ", ".join(map(Ruling.show, self.allowed))


def between(least: int, most: int) -> range:
    return range(least, most + 1)


def read_values(text: str) -> list[str | int]:
    """Values as typed: "1 to 30", "0 to 100 by 10", "4 6 8", or with commas "none, 1 to 3, 10"."""
    text = text.replace("−", "-").strip().lower()
    parts = re.split(r"[,;]", text) if re.search(r"[,;]| to ", text) or _RANGE.fullmatch(text) else text.split()
    values: list[str | int] = []
    for part in filter(None, map(str.strip, parts)):
        if span := _RANGE.fullmatch(part):
            first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
            if last < first or not step:
                raise BadInput(f"{quoted(part)} holds no values: write a range upwards, such as 2 to 20 by 2.")
            values += range(first, last + 1, step)[: MOST_CASES + 1]
        else:
            values.append(part)
        if len(values) > MOST_CASES:
            raise BadInput(f"A sweep can have at most {MOST_CASES:,} points.")
    if not values:
        raise BadInput("Give the values to sweep, such as 1 to 10, or 4, 6, 8.")
    return values


def described(game: Game[Any]) -> str:
    """How a game differs from the usual, in a few words."""
    changes = [
        f"{name} = {Ruling.show(getattr(game, name))}"
        for name, ruling in game.rulings().items()
        if name != "show_odds" and getattr(game, name) != ruling.default
    ]
    own = not is_called_game(type(game))
    return listed(([type(game).__name__] if own else []) + changes) or "the usual rulings"


def shown(value: object) -> str:
    """A setting's value as a reader sees it."""
    if isinstance(value, Game):
        return described(value)
    return str(getattr(value, "__name__", "")) if callable(value) else Ruling.show(value)


class Name(NamedTuple):
    """In a line of Python, the variable that stands for something which cannot be written out."""

    name: str


def owner_of(function: object) -> catalogue.Folder | None:
    """The game that offers this function by its name. It has been imported already, so nothing more is."""
    name = getattr(function, "__name__", "")
    home = str(getattr(function, "__module__", "")).partition(".")[0]
    folders = (
        *catalogue.own(),
        *catalogue.added(),
        *filter(None, [None if home == "__main__" else catalogue.imported(home)]),
    )
    return next((each for each in folders if getattr(sys.modules.get(each.package), name, None) is function), None)


def as_code(value: object) -> str:
    """A setting's value in a line of Python."""
    if isinstance(value, Name):
        return value.name
    if isinstance(value, Game):
        return value.as_argument().removeprefix(", game=") or f"{value.name}.Game()"
    if isinstance(value, list):
        if len(value) > 5 and all(type(each) is int for each in value) and (step := value[1] - value[0]):
            run = range(value[0], value[-1] + (1 if step > 0 else -1), step)
            if len(run) == len(value) and list(run) == value:
                return repr(run)
        return f"[{', '.join(map(as_code, value))}]"
    if callable(value):
        owner = f"{folder.name}." if (folder := owner_of(value)) else ""
        return owner + getattr(value, "__name__", "function")
    return (
        f'"{value}"' if isinstance(value, str) and value.isprintable() and not set(value) & set('"\\') else repr(value)
    )


def call(function: str, *arguments: object, keywords: Mapping[str, object]) -> str:
    """The line of Python that calls one of the lab's functions."""
    parts = [*map(as_code, arguments), *(f"{name}={as_code(value)}" for name, value in keywords.items())]
    return f"lab.{function}({', '.join(parts)})"
