"""The rules of Plotlights."""

from kit.games.plotlights.rules.game import Game

__all__ = ["Game"]
