"""The rules of Quiver, a file to each topic."""

from kit.games.quiver.rules.game import Game
from kit.games.quiver.rules.rulings import Blow

__all__ = ["Blow", "Game"]
