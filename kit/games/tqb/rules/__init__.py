"""The rules of reward and punish."""

from kit.games.tqb.rules.game import Game

__all__ = ["Game"]
