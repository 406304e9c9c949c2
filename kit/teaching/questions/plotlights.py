"""The name that this lesson's example was released by."""

from kit.games.plotlights.lesson import LIFE_OF_A_CARD

__all__ = ["LIFE_OF_A_CARD"]
