"""Reads a chance as a person would type it, and says whether it is near enough."""

import re
import unicodedata
from fractions import Fraction
from math import floor

from kit.core import BadInput, plain_text
from kit.core.words import quoted

MOST_ANSWER = 60
FORMS = "a fraction such as 1/8, a decimal such as 0.125 or a percentage such as 12.5%"

_DECIMAL = r"([0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)"
_WHOLE = r"([1-9][0-9]{0,2}(?:[, ][0-9]{3})+|[0-9]+)"


def _number(text: str) -> Fraction | None:
    """A decimal, or a mixed number such as `33 1/3`. `121/2` is neither: it may have lost a space."""
    if re.fullmatch(_DECIMAL, text):
        return Fraction(text.replace(",", "."))
    if found := re.fullmatch(r"(?:([0-9]+)(?: and |-| ))?([0-9]+) ?/ ?([0-9]+)", text):
        whole, top, bottom = (int(part or 0) for part in found.groups())
        return whole + Fraction(top, bottom) if top < bottom else None
    return None


def read_chance(typed: str) -> Fraction:
    """`91/216`, `91 in 216`, `0.421`, `42,1 %` or `33 1/3%` as a fraction. Anything else is refused, saying why."""
    given = plain_text(typed, "An answer", MOST_ANSWER, blank=True)
    # Made plain, the small digits of 12½ or 1/6² would run into those before them.
    apart = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞⁰¹²³⁴-⁹])", " ", given)
    text = unicodedata.normalize("NFKC", apart).lower().replace("⁄", "/")
    if not text:
        raise BadInput(f"Type {FORMS}.")
    if found := re.fullmatch(rf"{_WHOLE} ?(?:/|in|of|out of) ?{_WHOLE}", text):
        ways, rolls = (int(re.sub("[, ]", "", part)) for part in found.groups())
        if not rolls:
            raise BadInput("The bottom of a fraction cannot be 0.")
        chance = Fraction(ways, rolls)
    elif (found := re.fullmatch(r"(.+?) ?(%|percent|per cent)?", text)) and (number := _number(found[1])) is not None:
        chance = number / (100 if found[2] else 1)
        if not found[2] and chance == 1:
            raise BadInput(f"{quoted(given)} could mean 1% or 100%: write the one that you mean.")
        if not found[2] and 1 < chance <= 100:
            raise BadInput(f"If you mean {found[1]}%, add the % sign: without it, a chance runs from 0 to 1.")
    elif re.fullmatch(r"[0-9]+ ?(:|to) ?[0-9]+", text):
        raise BadInput(f"{quoted(given)} can be read in more than one way: write {FORMS}.")
    elif re.match(r"[-−] ?[0-9.,]", text):
        raise BadInput("A chance cannot be less than 0.")
    else:
        raise BadInput(f"{quoted(given)} cannot be read as a chance: write {FORMS}.")
    if chance > 1:
        raise BadInput(f"A chance cannot be more than 100%, and {quoted(given)} is.")
    return chance


def matches(given: Fraction, exact: Fraction) -> bool:
    """Whether `given` is within a tenth of a percentage point of `exact`, or is `exact` as a whole percentage.

    Near the impossible and the certain that would let anything through, so there it must be closer.
    """
    room = min(exact, 1 - exact)
    if abs(given - exact) <= min(Fraction(1, 1000), room / 25):
        return True
    return room >= Fraction(1, 20) and given * 100 in (floor(exact * 100), floor(exact * 100 + Fraction(1, 2)))
