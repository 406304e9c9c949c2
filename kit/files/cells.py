"""Parsers for one cell, as people type it.

Each takes the cell's text, never blank, and returns its value or raises a `BadInput` that finishes the sentence
"Row 4, Dice: …". Write your own the same way.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import TypeVar

from kit.core import MOST_DICE, MOST_NAME, MOST_TEXT, BadInput, listed, plain_text
from kit.core.words import quoted

T = TypeVar("T")

# With TRUE and FALSE as spreadsheets write them in other languages.
_TRUE = "true wahr vrai verdadero vero verdadeiro waar sant sand tosi prawda pravda igaz doğru истина"
_FALSE = "false falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda hamis yanliş ложь"
_YES = set(f"{_TRUE} yes y t x on 1 1.0 * ✓ ✔ ☑ ✅ ja oui si sí sì sim".split())
_NO = set(f"{_FALSE} no n f off 0 0.0 - – — ☐ nein non nee não".split())
_SHEET_ERROR = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)")


def folded(words: str) -> str:
    """Words without case, accents, spaces or punctuation, to compare a heading or a keyword with its aliases."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", words[:200]).casefold() if letter.isalnum())


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell[:200]).strip().casefold().replace("−", "-").replace("\ufe0f", "")


def text(cell: str, most: int = MOST_TEXT) -> str:
    """One tidy line. The apostrophe that keeps `'=1+1` from being a formula is not part of it."""
    if _SHEET_ERROR.fullmatch(cell):
        raise BadInput(f"{quoted(cell)} is a spreadsheet's error, not a value.")
    return plain_text(re.sub(r"^'(?=[=+\-@＝＋－＠])", "", cell), "the text", most)


def name(cell: str) -> str:
    """Text short enough to be a name."""
    return text(cell, MOST_NAME)


def _number(word: str) -> int | None:
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", word):
        readings = f"{word.replace('.', '')} or {float(word):g}"
        raise BadInput(f"{quoted(word)} could mean {readings}: write it without the point.")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([, ']\d{3}){1,4}(\.0+)?", word):
        word = re.sub("[, ']", "", word)
    if not re.fullmatch(r"[+-]?\d{1,15}([.,]\d{0,20})?(e[+-]?\d{1,2})?", word):
        return None
    number = float(word.replace(",", "."))
    return int(number) if number.is_integer() else None


def whole(least: int, most: int, unit: str = "") -> Callable[[str], int]:
    """A parser of whole numbers in a range: `20`, `20.0`, `1,200`. `unit` is a pattern that may follow, as "gp"."""

    def read(cell: str) -> int:
        number = _number(re.sub(rf"\s*(?:{unit})$", "", _tidy(cell)) if unit else _tidy(cell))
        if number is None and unit and re.search(r"\d *[^\W\d]+\W*\d", cell[:200]):
            raise BadInput(f"{quoted(cell)} holds more than one amount: add them up, as one whole number.")
        if number is None or not least <= number <= most:
            raise BadInput(f"{quoted(cell)} is not a whole number from {least:,} to {most:,}.")
        return number

    return read


def die(cell: str) -> int:
    """The sides of one die: `d8`, `D8`, `1d8` or `8`."""
    sides = _number(re.sub(r"^1?\s*d\s*", "", _tidy(cell)))
    if sides is None or not 2 <= sides <= 1000:
        raise BadInput(f"{quoted(cell)} is not one die, such as d8.")
    return sides


def pool(cell: str) -> int:
    """A number of six-sided dice: `20`, `20.0` or `20d6`."""
    word = _tidy(cell)
    count = _number(re.sub(r"\s*(?:[x×]?\s*d\s*6|d|dice|die)$", "", word))
    if count is None or not 0 <= count <= MOST_DICE:
        raise BadInput(f"{quoted(cell)} is not a pool of up to {MOST_DICE:,} six-sided dice, such as 20 or 20d6.")
    return count


def yes_no(cell: str) -> bool:
    """`yes`, `y`, `x`, `true`, `1` or a tick; `no`, `n`, `false`, `0` or a dash."""
    if not is_yes_or_no(cell):
        raise BadInput(f"{quoted(cell)} is neither yes nor no.")
    return _tidy(cell) in _YES


def is_yes_or_no(cell: str) -> bool:
    return _tidy(cell) in _YES or _tidy(cell) in _NO


def could_be_a_name(cell: str) -> bool:
    """Sim, Si and Vero are also words for yes."""
    return cell.istitle() and is_yes_or_no(cell) and _tidy(cell) not in ("yes", "no", "true", "false", "x", "y", "n")


def is_unticked(cell: str) -> bool:
    return cell.isupper() and _tidy(cell) in _FALSE.split()


def choice(meanings: Mapping[str, T]) -> Callable[[str], T]:
    """A parser of keywords, in any case: `choice({"tiny": 1, "bulky": 4})`."""
    known = {folded(word) or word: meaning for word, meaning in meanings.items()}

    def read(cell: str) -> T:
        if (word := folded(cell) or cell) not in known:
            raise BadInput(f"{quoted(cell)} is not {listed(meanings, 'or')}.")
        return known[word]

    return read


def is_number(cell: str) -> bool:
    """Whether a cell is a number or dice, which a heading or a name seldom is."""
    return bool(re.fullmatch(r"[+-]?\d[\d., ]*(e[+-]?\d+|%)?|\d*d\d+", _tidy(cell)))
