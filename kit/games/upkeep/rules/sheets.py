"""Checks what people enter: sheets and bands."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from kit.core import MOST_NAME, BadInput, listed, plain_text, whole_number
from kit.games.upkeep.rules.state import Band, Sheet
from kit.games.upkeep.rules.words import PARTS, span

MOST_SIDES = 1000
MOST_LEVEL = 100
MOST_MONEY = 10**9
MOST_BANDS = 20
MOST_NOTE = 100

# The source gives no starting figures. These only make a table playable before its sheets are filled in.
_STARTER = {"level": 2, "purse": 100, "ante": 25}
_INTERESTS = {"goal": ("Glory", "Riches"), "temptation": ("Drink", "Gambling")}


def on_chain(die: object, what: str, chain: Sequence[int]) -> int:
    sides = whole_number(die, what, 1, MOST_SIDES)
    if sides not in chain:
        raise BadInput(f"{what} cannot be a d{sides}: this chain has {listed(f'd{each}' for each in chain)}.")
    return sides


def nearest_die(die: int, chain: Sequence[int]) -> int:
    return min(chain, key=lambda sides: abs(sides - die))


def checked_sheet(parts: Mapping[str, Any], name: str, chain: Sequence[int], *, no_goal_yet: bool = False) -> Sheet:
    what = {part: f"The {label} of {name}" for part, label in PARTS.items()}
    sheet = Sheet(
        level=whole_number(parts["level"], what["level"], 0, MOST_LEVEL),
        purse=whole_number(parts["purse"], what["purse"], 0, MOST_MONEY),
        ante=whole_number(parts["ante"], what["ante"], 0, MOST_MONEY),
        goal=plain_text(parts["goal"], what["goal"], MOST_NAME, blank=no_goal_yet),
        temptation=plain_text(parts["temptation"], what["temptation"], MOST_NAME),
        goal_die=on_chain(parts["goal_die"], what["goal_die"], chain),
        temptation_die=on_chain(parts["temptation_die"], what["temptation_die"], chain),
    )
    if sheet.goal.casefold() == sheet.temptation.casefold():
        raise BadInput(f"The Goal and the Temptation of {name} must be two different Interests.")
    return sheet


def roster_parts(details: Mapping[str, str | int]) -> dict[str, str | int]:
    return {part: value for part, value in details.items() if part in PARTS and value != ""}


def first_sheet(details: Mapping[str, str | int], name: str, chain: Sequence[int], die: int) -> Sheet:
    """A sheet from what a roster said, with the kit's starter figures for the rest."""
    given = roster_parts(details)
    taken = {str(value).casefold() for value in given.values()}
    interests = {part: one if one.casefold() not in taken else other for part, (one, other) in _INTERESTS.items()}
    return checked_sheet({**_STARTER, **interests, "goal_die": die, "temptation_die": die, **given}, name, chain)


def is_starter(sheet: Sheet) -> bool:
    """Whether the figures are still the kit's placeholders."""
    return all(getattr(sheet, part) == value for part, value in _STARTER.items())


def checked_bands(bands: Sequence[Band]) -> tuple[Band, ...]:
    """The bands from lowest to highest. They may leave gaps, and may not overlap."""
    if not isinstance(bands, Sequence) or not all(isinstance(band, Band) for band in bands):
        raise BadInput('Give the bands as a list, such as [upkeep.Band("Ruin", most=-3)].')
    if len(bands) > MOST_BANDS:
        raise BadInput(f"A table can have at most {MOST_BANDS} bands.")
    tidy: list[Band] = []
    for band in bands:
        name = plain_text(band.name, "A band's name", MOST_NAME)
        least, most = (
            None if end is None else whole_number(end, f"Each end of {name}", -MOST_SIDES, MOST_SIDES)
            for end in (band.least, band.most)
        )
        if least is not None and most is not None and least > most:
            raise BadInput(f"{name} runs backwards: give its lower end first.")
        if any(other.name.casefold() == name.casefold() for other in tidy):
            raise BadInput(f"Two bands cannot both be called {name}.")
        tidy.append(Band(name, least, most))
    tidy.sort(key=lambda band: -MOST_SIDES - 1 if band.least is None else band.least)
    for lower, higher in pairwise(tidy):
        if lower.most is None or higher.least is None or higher.least <= lower.most:
            raise BadInput(f"{lower.name} ({span(lower)}) and {higher.name} ({span(higher)}) overlap.")
    return tuple(tidy)
