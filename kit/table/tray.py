"""The tray that every table has: dice and notes that go in the log, and are no part of the game."""

import re

from kit.core import HOST, Dice, IllegalMove, Line, Move, State, Step, plain_text
from kit.core.words import quoted

MOST_DICE, MOST_SIDES = 100, 1000
_TERM = re.compile(r"([+-])(?:(\d{0,4})d(\d{1,5}|%)|(\d{1,6}))")


class TrayMove(Move, frozen=True):
    """Any seat may make one at any time. No Undo takes it back, or is held up by it."""


class RollDice(TrayMove, frozen=True):
    """Rolls `dice` such as "2d6+1" or "d100": openly, or if `for_gm` so that only the roller and the GM see.

    >>> table["Alex"].play(RollDice("2d6+1"), dice="3 4").text
    'Alex rolls 2d6+1, for 8.'
    """

    dice: str
    for_gm: bool = False


class WriteNote(TrayMove, frozen=True):
    """Writes `text` in the log for everyone, or for the one seat that `to` names.

    >>> table["Alex"].play(WriteNote("Meet me at the well.", to="Betty")).text
    'Alex to Betty: Meet me at the well.'
    """

    text: str
    to: str | None = None


TRAY_MOVES = RollDice, WriteNote


def _terms(typed: str) -> list[tuple[int, int, int]]:
    """Each as its sign, its number of dice and their sides. A plain number has no sides."""
    text = re.sub(r"\s*([+-])\s*", r"\1", typed.strip().lower().replace("−", "-").replace("–", "-"))
    text = re.sub(r"\s*d\s*", "d", text if text.startswith(("+", "-")) else f"+{text}")
    found = _TERM.findall(text)
    if _TERM.sub("", text) or not any(sides for _, _, sides, _ in found):
        raise IllegalMove(f"{quoted(typed)} is not a roll: write one such as 2d6+1, or d100.")
    terms = [
        (int(f"{sign}1"), int(plain or count or 1), int(sides.replace("%", "100") or 0))
        for sign, count, sides, plain in found
    ]
    dice = [(count, sides) for (_, count, sides), (*_, plain) in zip(terms, found, strict=True) if not plain]
    if sum(count for count, _ in dice) > MOST_DICE or not all(n and 2 <= sides <= MOST_SIDES for n, sides in dice):
        raise IllegalMove(f"The tray rolls from 1 to {MOST_DICE} dice, each with 2 to {MOST_SIDES:,} sides.")
    return terms


def use_tray(state: State, seat: str, move: TrayMove, dice: Dice) -> Step[State]:
    name = state.name(seat)
    if isinstance(move, WriteNote):
        text = plain_text(move.text, "A note")
        if move.to is None:
            return Step(state, (Line(f"{name}: {text}"),))
        reader = HOST if move.to == HOST else state.find(move.to)
        called = "the GM" if reader == HOST else state.name(reader)
        return Step(state, (Line(f"{name} to {called}: {text}", to=(seat, reader)),))
    assert isinstance(move, RollDice)
    terms, to = _terms(plain_text(move.dice, "A roll", 100)), (seat, HOST) if move.for_gm else None
    total = sum(sign * (dice.pool(count, sides, to=to).total() if sides else count) for sign, count, sides in terms)
    written = "".join(
        ("+" if sign > 0 else "−") + (f"{count if count > 1 else ''}d{sides}" if sides else str(count))
        for sign, count, sides in terms
    )
    said = f"{name} rolls {written.removeprefix('+')}{' for the GM alone' if to else ''}, for {total}."
    return Step(state, (Line(said.replace("for -", "for −"), to=to),), total)
