"""The after-game report, read from a table's log."""

from kit.lab.reports.after_game import AfterGame, report
from kit.lab.reports.luck import Luck

__all__ = ["AfterGame", "Luck", "report"]
