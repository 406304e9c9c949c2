"""The rules of Quiver, a file to each topic."""

from kit.games.quiver.rules.combat import Blow
from kit.games.quiver.rules.game import Game

__all__ = ["Blow", "Game"]
