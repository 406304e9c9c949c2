"""The public components. Each is imported when it is first asked for, so a page pays only for its own."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kit.games.janken.widgets import JankenChallenge
    from kit.games.plotlights.widgets import CardBoard
    from kit.games.quiver.widgets import CharacterSheet, CombatTracker, DicePoolBuilder, QuiverCamp, QuiverLists
    from kit.games.tqb.widgets import RewardSequencer
    from kit.games.upkeep.widgets import UpkeepBidSlider
    from kit.lab.widgets.bots import WithBots
    from kit.lab.widgets.lab import Lab
    from kit.lab.widgets.report import Report
    from kit.pages.dashboard import Dashboard
    from kit.pages.home import Home
    from kit.teaching.widgets import (
        AnswerCheck,
        Classroom,
        Convergence,
        ExampleStepper,
        Explanation,
        HandIn,
        Later,
        Prediction,
        WhatIf,
    )
    from kit.ui import Chart, OddsBar
    from kit.ui.move_log import MoveLog

_HOMES = {
    "AnswerCheck": "kit.teaching.widgets",
    "CardBoard": "kit.games.plotlights.widgets",
    "CharacterSheet": "kit.games.quiver.widgets",
    "Chart": "kit.ui",
    "Classroom": "kit.teaching.widgets",
    "CombatTracker": "kit.games.quiver.widgets",
    "Convergence": "kit.teaching.widgets",
    "Dashboard": "kit.pages.dashboard",
    "DicePoolBuilder": "kit.games.quiver.widgets",
    "ExampleStepper": "kit.teaching.widgets",
    "Explanation": "kit.teaching.widgets",
    "HandIn": "kit.teaching.widgets",
    "Home": "kit.pages.home",
    "JankenChallenge": "kit.games.janken.widgets",
    "Lab": "kit.lab.widgets.lab",
    "Later": "kit.teaching.widgets",
    "MoveLog": "kit.ui.move_log",
    "OddsBar": "kit.ui",
    "Prediction": "kit.teaching.widgets",
    "QuiverCamp": "kit.games.quiver.widgets",
    "QuiverLists": "kit.games.quiver.widgets",
    "Report": "kit.lab.widgets.report",
    "RewardSequencer": "kit.games.tqb.widgets",
    "UpkeepBidSlider": "kit.games.upkeep.widgets",
    "WhatIf": "kit.teaching.widgets",
    "WithBots": "kit.lab.widgets.bots",
}

__all__ = [
    "AnswerCheck",
    "CardBoard",
    "CharacterSheet",
    "Chart",
    "Classroom",
    "CombatTracker",
    "Convergence",
    "Dashboard",
    "DicePoolBuilder",
    "ExampleStepper",
    "Explanation",
    "HandIn",
    "Home",
    "JankenChallenge",
    "Lab",
    "Later",
    "MoveLog",
    "OddsBar",
    "Prediction",
    "QuiverCamp",
    "QuiverLists",
    "Report",
    "RewardSequencer",
    "UpkeepBidSlider",
    "WhatIf",
    "WithBots",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kit.widgets' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
