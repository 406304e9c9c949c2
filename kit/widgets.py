"""The public components. Each is imported when it is first asked for, so a page pays only for its own."""

from typing import TYPE_CHECKING

from kit.exports import lazy_exports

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
    from kit.pages.tray import Tray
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
    from kit.ui.game_panel import GamePanel
    from kit.ui.move_log import MoveLog

__all__, __dir__, __getattr__ = lazy_exports(__name__)
