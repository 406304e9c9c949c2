"""Pig, a traditional dice game: a small working game to make your own from."""

from .chances import odds
from .examples import sample
from .rules import Game, Hold, Roll, State

__all__ = ["Game", "Hold", "Roll", "State", "odds", "sample"]
