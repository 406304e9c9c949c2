from pathlib import Path

import pytest

from kit import BadInput
from kit.games import janken, plotlights, quiver, tqb, upkeep

GAMES = [tqb.Game, plotlights.Game, quiver.Game, upkeep.Game, janken.Game]


@pytest.mark.parametrize("game", GAMES)
def test_every_ruling_has_its_question_and_reason_and_reads_back(game):
    for name, ruling in game.rulings().items():
        assert ruling.question.endswith("?")
        assert ruling.reason
        assert getattr(game(**{name: ruling.show(ruling.default)}), name) == ruling.default


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_has_every_ruling(game):
    page = (Path(__file__).parents[2] / "docs" / "games" / f"{game.name}.md").read_text(encoding="utf-8")
    for name, ruling in game.rulings().items():
        assert f"`{name}`" in page
        assert ruling.question in page


def test_rulings_are_read_as_people_write_them():
    assert tqb.Game(rescue="On", punish_limit="5", one_and_six=" Cancel") == tqb.Game(
        rescue=True, punish_limit=5, one_and_six="cancel"
    )


@pytest.mark.parametrize(
    ("rulings", "message"),
    [
        ({"rescu": True}, "no ruling “rescu”; did you mean “rescue”"),
        ({"one_and_six": "cancle"}, "did you mean “cancel”"),
        ({"punish_limit": 0}, "none or a number from 1 to 1000"),
        ({"starting_dice": True}, "cannot be True"),
        ({"starting_dice": 10**5000}, "a number that large"),
    ],
)
def test_a_wrong_ruling_is_refused_with_a_hint(rulings, message):
    with pytest.raises(BadInput, match=message):
        tqb.Game(**rulings)
