"""Small pieces of English for narration and messages."""

import re
from collections.abc import Iterable
from unicodedata import bidirectional


def counted(number: int, one: str, many: str = "") -> str:
    """A `number` with its noun, such as "3 dice". `one` is the singular, and `many` the plural if it is irregular.

    >>> counted(3, "die", "dice")
    '3 dice'
    """
    return f"{number} {one if number == 1 else many or one + 's'}"


def in_dice(number: int) -> str:
    """A `number` of dice in words, such as "1 die" or "3 dice".

    >>> in_dice(3)
    '3 dice'
    """
    return counted(number, "die", "dice")


def _is_right_to_left(text: str) -> bool:
    return not text.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in text)


def listed(things: Iterable[object], last: str = "and") -> str:
    """`things` as a sentence lists them, such as "a, b and c". `last` is the word before the last of them.

    >>> listed(["reward", "punish", "pass"], "or")
    'reward, punish or pass'
    """
    words = [str(thing) for thing in things]
    # Without a left-to-right mark between them, two Hebrew or Arabic names would swap places.
    words[:-1] = [word + ("\u200e" if _is_right_to_left(word) else "") for word in words[:-1]]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def signed(number: int) -> str:
    """A `number` written with its sign: +2, 0 or −1.

    >>> signed(2)
    '+2'
    """
    return f"{number:+d}".replace("-", "−") if number else "0"


def quoted(value: object) -> str:
    """What the user gave, short enough to repeat in a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    try:
        text = str(value)
    except ValueError:
        return "numbers that large"
    text = text if len(text) <= 40 else text[:39] + "…"
    text = text.encode(errors="replace").decode()
    return f"“{text}”" if isinstance(value, str) else text


def suggest(wrong: object, known: Iterable[object]) -> str:
    """The end of a sentence that refuses `wrong`: the nearest of `known`, or else all of them."""
    from difflib import get_close_matches

    names = {str(name).casefold(): str(name) for name in known}
    if near := get_close_matches(quoted(wrong).strip("“”").casefold(), names, n=1):
        return f"; did you mean {quoted(names[near[0]])}?"
    return f"; choose {listed(names.values(), 'or')}." if 0 < len(names) <= 12 else "."


def spaced(name: str) -> str:
    """A class's name as words.

    >>> spaced("HandTurn")
    'Hand turn'
    """
    return re.sub(r"(?<=[a-z\d])([A-Z])(?![A-Z])", lambda found: f" {found[1].lower()}", name)
