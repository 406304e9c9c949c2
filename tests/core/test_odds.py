from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit.core import BadInput, Odds, Roll, explore, figures, percent
from kit.core.html import h

questions = st.lists(st.tuples(st.sampled_from(["any", "count"]), st.integers(0, 5)), max_size=5)


@given(size=st.integers(0, 4), sides=st.integers(1, 4), asked=questions)
def test_the_explorer_agrees_with_counting_every_roll(size, sides, asked):
    def answers(pool):
        return tuple(getattr(pool, question)(face) for question, face in asked)

    def rule(dice):
        pool = dice.pool(size, sides)
        given = answers(pool)
        assert len(pool.shown) == size
        assert answers(Roll(sides, pool.shown)) == given
        return given

    rolls = Counter(answers(Roll(sides, faces)) for faces in product(range(1, sides + 1), repeat=size))
    assert explore(rule) == {key: Fraction(ways, sides**size) for key, ways in rolls.items()}


def test_the_explorer_follows_dice_that_depend_on_dice():
    assert explore(lambda dice: dice.roll(dice.roll(2))) == {1: Fraction(3, 4), 2: Fraction(1, 4)}


def test_a_question_too_large_is_refused():
    with pytest.raises(BadInput, match="200,000 branches"):
        explore(lambda dice: dice.roll(10**6))


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(91, 216), "42.1%"),
        (Fraction(9, 16), "56.3%"),
        (Fraction(1, 6**400), "<0.1%"),
        (1 - Fraction(1, 6**400), ">99.9%"),
        (0.0005, "0.1%"),
        (0.9996, ">99.9%"),
    ],
)
def test_only_the_impossible_is_0_and_only_the_certain_100(chance, shown):
    assert percent(chance) == shown


def test_odds_are_a_read_only_mapping_that_draws_itself():
    odds = Odds({"<b>win</b>": Fraction(1, 4), "lose": Fraction(3, 4)})
    assert odds == {"<b>win</b>": Fraction(1, 4), "lose": Fraction(3, 4)}
    assert odds.counted("lose") == "3 of 4"
    assert "&lt;b&gt;win" in odds._repr_html_()
    assert odds.figure().data[0].y == (0.25, 0.75)
    with pytest.raises(KeyError, match="did you mean “lose”"):
        odds["loose"]
    with pytest.raises(TypeError):
        odds["lose"] = 1


def test_text_stays_text_in_pages_and_charts():
    assert (
        h("p", "<b>Al</b>", h("i", 0), None, False, title='"x"')
        == '<p title="&quot;x&quot;">&lt;b&gt;Al&lt;/b&gt;<i>0</i></p>'
    )
    assert figures.bars("<a href=x>", ["<b>"], [1])["x"] == ["&lt;b&gt;"]
