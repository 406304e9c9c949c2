import random

import pytest

from kit.games import quiver as q
from kit.games.quiver.examples import SCENE
from kit.games.quiver.widgets import CombatTracker, DicePoolBuilder
from kit.pages.coach import Coach
from kit.pages.dashboard import Dashboard
from tests.finding import on_screen
from tests.games.quiver.house import Brutal, FivesToo, Rising, TwoSixes


@pytest.mark.parametrize("game", [q.Game(), q.Game(pushes=3), FivesToo(), TwoSixes()])
def test_the_coach_follows_any_dice_and_any_choice(game):
    endings = set()
    for seed in range(30 if game == q.Game() else 4):
        coach, rng, said = Coach(SCENE, game, {"Roll": DicePoolBuilder}, print, seed=seed), random.Random(seed), []
        panel = coach.panel
        while not coach.is_over:
            said.append(coach.control("coach").html)
            assert len(said) == len(set(said)) <= 6
            step = coach.control("pointer").step
            tap = "Let it stand" if step["tap"] == "Push" and rng.random() < 0.3 else step["tap"]
            assert on_screen(panel, "Kind" if tap == "Reaction" else tap)
            if tap == "Equipment":
                panel.control(tap).enter(True)
            elif tap == "Reaction":
                panel.control("Kind").enter(tap)
            else:
                getattr(control := panel.control(tap), "roll", control).click()
            coach._redrawing(coach._pointed_at)(step["at"])
        roll, ending = coach.table.state.rolls["Wren"], coach.control("coach").html
        pushes = sum(entry.kind == "Push" for entry in coach.table.log)
        assert (roll.kind, roll.open, "dives clear" in ending) == ("reaction", False, roll.success)
        assert (f"left {pushes} Fatigue" if pushes else "never pushed") in ending
        endings.add((roll.success, bool(pushes)))
        coach.close()
    assert game != q.Game() or len(endings) >= 3


def test_a_page_with_only_the_fight_still_coaches_a_roll():
    page = Dashboard(CombatTracker)
    page.tabs.value = "First scene"
    assert isinstance(page.tabs.built["First scene"].panel, DicePoolBuilder)


def test_terms_follow_the_rulings_and_house_rules():
    assert "Any 6" in q.Game().terms()["Pool"] and "Any 5 or 6" in FivesToo().terms()["Pool"]
    assert "up to 3 times" in q.Game(pushes=3).terms()["Push"]
    assert all("house rule" in Rising().terms()[term] for term in ("Reaction", "Bane", "Equipment", "Pool"))
    assert all("house rule" in Brutal().terms()[term] for term in ("Armor", "Crit", "Guard", "Wound", "Retaliation"))
