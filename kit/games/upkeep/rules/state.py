"""The state of a party's upkeep. Nothing in it is secret."""

from msgspec import Struct

from kit import core
from kit.core.checks import ChecksKeywords

BANDS = "bands"


def sheet_part(key: str) -> str:
    """How a step's `about` names a character's sheet and roll."""
    return f"sheet {key}"


class Sheet(Struct, frozen=True):
    """A character at the start of a turn. `ante` is the Ante's price: without `pay_ante`, `purse` is net of it."""

    level: int
    purse: int
    ante: int
    goal: str
    """Blank when the last Goal has become the Temptation and no new one is named yet."""
    temptation: str
    goal_die: int
    temptation_die: int


class Result(Struct, frozen=True):
    """A character's roll this turn, with the dice as they finally were."""

    ante_won: bool
    opulent: bool
    bids: int
    indulgences: int
    paid: int
    goal_die: int
    temptation_die: int
    faces: tuple[int, int]
    difference: int
    ante_paid: int = 0
    """Beside `paid`, which is for Bids and Indulgences."""

    @property
    def spent(self) -> int:
        return self.ante_paid + self.paid


class Aside(Struct, frozen=True):
    """The character of a player who has been made GM, with any roll that it made this turn."""

    sheet: Sheet
    result: Result | None = None


class Band(Struct, frozen=True, metaclass=ChecksKeywords):
    """The GM's name for the results from `least` to `most`. None leaves that end open.

    >>> upkeep.Band("Triumph", least=4)
    Band(name='Triumph', least=4, most=None)
    """

    name: str
    least: int | None = None
    most: int | None = None

    def holds(self, result: int) -> bool:
        return (self.least is None or self.least <= result) and (self.most is None or result <= self.most)


class State(core.State, frozen=True, kw_only=True):
    """Where a party's upkeep stands. Nothing in it is secret.

    >>> upkeep.sample().state.sheets["Sefa"].purse
    60

    `turn` counts from 1. `sheets` and this turn's `results` are by seat, `bands` are the GM's names for results, and
    `aside` holds the character of a player who has been made GM.
    """

    sheets: dict[str, Sheet]
    turn: int = 1
    results: dict[str, Result] = {}
    """Those who have rolled this turn, in the order that they did."""
    bands: tuple[Band, ...] = ()
    aside: dict[str, Aside] = {}

    @property
    def yet_to_roll(self) -> tuple[str, ...]:
        return tuple(key for key in self.sheets if key not in self.results)

    def character(self, key: str) -> Sheet | None:
        """A seat's sheet, in play or set aside."""
        return self.aside[key].sheet if key in self.aside else self.sheets.get(key)

    def band(self, result: int) -> str:
        """The GM's name for a result, or blank."""
        return next((band.name for band in self.bands if band.holds(result)), "")
