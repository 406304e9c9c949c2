from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit.core import BadInput, percent
from kit.teaching.answers import matches, read_chance

EXACT = Fraction(91, 216)


@pytest.mark.parametrize(
    "typed",
    [
        *("91/216", " 91 / 216 ", "182/432", "91 in 216", "91 out of 216", "546/1,296", "９１／２１６"),
        *("0.421", ".421", "0,421", "0.4213", "0.42"),
        *("42.1%", "42,1 %", "42,1\u00a0%", "42%", "42.13 Per Cent", "42.1％"),
    ],
)
def test_right_answers(typed):
    assert matches(read_chance(typed), EXACT)


@pytest.mark.parametrize(
    "typed", ["1/2", "½", "0.4", "43%", "41%", "42.5%", "0.421%", "125/216", "90/216", "0", "100%"]
)
def test_wrong_answers(typed):
    assert not matches(read_chance(typed), EXACT)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "Type a fraction"),
        ("42.1", "If you mean 42.1%, add the % sign"),
        ("1", "could mean 1% or 100%"),
        ("91:125", "more than one way"),
        ("216/91", "more than 100%"),
        ("421", "more than 100%"),
        ("101%", "more than 100%"),
        ("−5%", "less than 0"),
        ("1/0", "cannot be 0"),
        *((typed, "cannot be read") for typed in ("half", "nan", "1e999999999", "1-(5/6)^3", "4.2.1", "1/2/3", "%")),
        *((typed, "cannot be read") for typed in ("1/6²", "121/2%", "12 1/0%")),
        ("12½", "If you mean 12 1/2%, add the % sign"),
        ("9" * 5000, "at most 60 characters"),
    ],
)
def test_other_forms_get_a_sentence(typed, reason):
    with pytest.raises(BadInput, match=reason):
        read_chance(typed)


@pytest.mark.parametrize(
    ("typed", "chance"),
    [
        *((typed, Fraction(1, 3)) for typed in ("33 1/3%", "33⅓ %", "33-1/3%", "33 and 1/3 per cent", "33¹⁄₃%")),
        *((typed, Fraction(1, 8)) for typed in ("12½%", "12 ½ %", "12 1/2%", "⅛")),
        ("½%", Fraction(1, 200)),
    ],
)
def test_mixed_numbers(typed, chance):
    assert read_chance(typed) == chance


def test_neighbouring_answers_are_told_apart():
    assert not matches(read_chance("28.5%"), Fraction(61, 216))
    assert not matches(Fraction(0), Fraction(1, 1296))
    assert not matches(Fraction(1), Fraction(1295, 1296))


@given(st.fractions(Fraction(1, 50), Fraction(49, 50), max_denominator=5000))
def test_the_kits_own_percentage_is_always_accepted(chance):
    assert matches(read_chance(percent(chance)), chance)


@given(st.text() | st.text("0123456789.,/% -", max_size=12))
def test_any_text_is_a_chance_or_a_sentence(typed):
    try:
        assert 0 <= read_chance(typed) <= 1
    except BadInput as refusal:
        assert str(refusal).endswith(".")
