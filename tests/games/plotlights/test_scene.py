"""The first scene, and the terms that explain themselves."""

import pytest

from kit.games import plotlights
from kit.games.plotlights.examples import SCENE
from kit.pages.coach import Coach
from kit.widgets import CardBoard
from tests.games.plotlights.finding import html, press
from tests.games.plotlights.house_rules import Favoured, Heroic, SecondChance, Thrifty


def played(game, seed, drag=False):
    """The coach at the end of the scene, and each thing that it asked to be tapped."""
    coach = Coach(SCENE, game, {"Play": CardBoard}, lambda _: None, seed=seed)
    board, asked = coach.panel, []

    def step():
        while coach.bots.step():
            pass
        assert not coach.is_over
        asked.append(coach.control("pointer").step["tap"])
        return coach.control("pointer").step["at"]

    first = step()
    if drag:
        board.control("table").drop("K♥", "Omar")
    else:
        press(board, "table", "J♥")
        coach._redrawing(coach._pointed_at)(first)
        step()
        board.control("give").click()
    assert "Waiting for Omar" in html(coach, "coach")
    step()
    assert (coach.table.state.last.seat, coach.table.state.rolls) == ("Omar", {})
    board.control("call").click()
    step()
    board.control("roller").roll.click()
    assert coach.is_over and not coach.bots.step()
    return coach, asked


def test_the_coach_follows_any_dice():
    endings = {"success": "lands on", "failure": "falls short", "fumble": "hay cart"}
    seen = set()
    for seed in range(24):
        coach, asked = played(plotlights.Game(), seed)
        last = coach.table.state.last
        assert asked == ["Jack of hearts", "Give J", "Make a roll", "Roll with"]
        assert (last.seat, last.terms.target, last.cards) == ("Ines", 10, 4)
        assert endings[last.outcome] in html(coach, "coach")
        seen.add(last.outcome)
    assert seen == set(endings)


@pytest.mark.parametrize(
    "game",
    [
        plotlights.Game(d20="table", spend="all", returned_cards="barred", show_odds=False),
        *(rules() for rules in (Heroic, Thrifty, SecondChance, Favoured)),
    ],
    ids=lambda game: game.name,
)
def test_the_scene_ends_under_other_rules_and_when_another_card_is_dragged(game):
    assert played(game, 0, drag=True)[1] == ["Jack of hearts", "Make a roll", "Roll with"]


def test_terms_follow_the_rules():
    assert "half a point" in plotlights.Game().terms()["Bonus"]
    assert "spent before" in plotlights.Game(returned_cards="barred").terms()["Passable"]
    assert "all that are face up" in plotlights.Game(spend="all").terms()["Ready"]
    assert "Modifier" not in plotlights.Game(d20="table").terms()
    assert all("house rule" in Heroic().terms()[term] for term in ("Bonus", "Fumble", "Target"))
