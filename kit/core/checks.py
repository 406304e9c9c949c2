"""The kit's limits, and the checks that hold input to them."""

import operator
import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from msgspec import StructMeta

from kit.core.errors import BadInput, UnknownKeyword
from kit.core.words import quoted, suggest

MOST_DICE = 1000
"""Dice in one roll."""
MOST_NAME = 60
"""Characters in a name."""
MOST_TEXT = 1000
"""Characters in any other piece of text."""

T = TypeVar("T")

# These turn round whatever follows them, the rest of a log's sentence included.
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Letters and marks that draw nothing, beside those of the category Cf.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def as_seen(text: str) -> str:
    """Text without its case, or anything that cannot be seen: two names that look alike are the same by this."""
    if text.isascii():
        return text.casefold()
    # The tags that make one flag another are seen, in their effect.
    shown = (each for each in _BLANKS.sub("", text) if unicodedata.category(each) != "Cf" or "🏴" in text)
    return " ".join(unicodedata.normalize("NFKC", "".join(shown)).casefold().split())


def whole_number(value: Any, what: str, least: int, most: int) -> int:
    """Returns `value` as an int if it is from `least` to `most`, and otherwise raises `BadInput`.

    >>> whole_number(3, "The number of dice", 1, 20)
    3

    `what` starts the sentence that refuses it.
    """
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not least <= number <= most:
        raise BadInput(f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(value)}.")
    return number


def plain_text(value: object, what: str, most: int = MOST_TEXT, *, blank: bool = False) -> str:
    """Returns `value` as one tidy line of text, or raises `BadInput`.

    >>> plain_text("  I bar the door ", "An action")
    'I bar the door'

    `what` starts the sentence that refuses it. `most` is its greatest length, and `blank` allows it to be empty.
    """
    if not isinstance(value, str):
        raise BadInput(f"{what} must be text, not {quoted(value)}.")
    text = " ".join(value.split())
    if len(text) > most:
        raise BadInput(f"{what} can be at most {most:,} characters long, and this has {len(text):,}.")
    if not (text.isascii() and text.isprintable()):
        text = " ".join(unicodedata.normalize("NFC", _OVERRIDES.sub("", text)).split())
        kinds = {unicodedata.category(letter) for letter in text}
        if kinds & {"Cc", "Cs"}:
            raise BadInput(f"{what} holds a character that cannot be shown.")
        if not as_seen(text):
            text = ""
    if not text and not blank:
        raise BadInput(f"{what} cannot be blank.")
    return text


def one_of(value: T, what: str, choices: Collection[T]) -> T:
    """Returns `value` if it is among the `choices`, and otherwise raises `BadInput`.

    >>> one_of("rock", "A throw", ("rock", "paper", "scissors"))
    'rock'

    `what` starts the sentence that refuses it.
    """
    # An array compares to an array, which is neither true nor false.
    if getattr(value, "ndim", 0) or not any(value == choice for choice in choices):
        raise BadInput(f"{what} cannot be {quoted(value)}{suggest(value, choices)}")
    return value


def known_keywords(given: Iterable[str], known: Collection[str], owner: str, noun: str = "keyword") -> None:
    """Refuses the first of `given` that `owner` does not have."""
    for name in given:
        if name not in known:
            raise UnknownKeyword(f"{owner} has no {noun} {quoted(name)}{suggest(name, known)}")


class ChecksKeywords(StructMeta):
    """For structs that users type by hand: `armour=2` gets a suggestion, not a traceback."""

    def __call__(cls, *args: Any, **fields: Any) -> Any:
        try:
            return super().__call__(*args, **fields)
        except TypeError as error:
            known_keywords(fields, cls.__struct_fields__, cls.__name__)
            raise UnknownKeyword(f"{cls.__name__}: {error}.") from None
