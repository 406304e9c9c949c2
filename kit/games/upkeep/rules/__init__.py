"""The rules of the Upkeep Turn."""

from kit.games.upkeep.rules.game import Game

__all__ = ["Game"]
