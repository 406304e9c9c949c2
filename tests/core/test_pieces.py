import re

import pytest

from kit import BadInput
from kit.ui.pieces import card, clock, track


def said(piece):
    return re.search(r'aria-label="([^"]*)"', piece)[1]


def spaces(piece):
    return [re.sub(r"<i [^>]*>(.*?)</i>", r"(\1)", each) for each in re.findall(r'"pk-space">(.*?) </span>', piece)]


@pytest.mark.parametrize(
    ("face", "name"),
    [("10♦", "10 of diamonds"), ("Q♥\ufe0f", "Queen of hearts"), ("Duke", "Duke"), (0, "0"), (None, "No card")],
)
def test_a_card_is_named_for_a_screen_reader(face, name):
    assert said(card(face)) == said(card(face, pick="it")) == name


def test_every_back_is_the_same():
    assert len({card(face, down=True) for face in ("A♠", "K♥", "Ambassador", "")}) == 1


def test_text_stays_text():
    name = '<u x="">'
    backed = card(name, down=True, mark=name, caption=name, badge=name)
    for piece in (card(name), backed, clock(1, 4, name), track({name: 1, "<u": 1}, 4, name)):
        assert "<u" not in piece


def test_a_clock_stays_between_empty_and_full():
    assert [said(clock(filled, 4)) for filled in (-1, 2, 9)] == ["0 of 4", "2 of 4", "4 of 4"]


def test_markers_share_spaces_and_stay_on_the_track():
    assert spaces(track(2, 3)) == ["0", "1", "()", "3"]
    assert spaces(track([1, 1], 2)) == ["0", "()()", "2"]
    race = track({"Alex": 9, "Ann": 2, "Bo": -1}, 2)
    assert (spaces(race), said(race)) == (["(B)", "1", "(Al)(An)"], "Alex 9, Ann 2, Bo -1 of 2")


@pytest.mark.parametrize("piece", [clock, track])
@pytest.mark.parametrize("size", [0, 2.5, 10**9])
def test_a_size_that_cannot_be_drawn_is_refused(piece, size):
    with pytest.raises(BadInput, match="must be a whole number"):
        piece(0, size)
