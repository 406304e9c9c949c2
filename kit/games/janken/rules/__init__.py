"""The rules of trait challenges."""

from kit.games.janken.rules.game import Game

__all__ = ["Game"]
