"""Five tabletop mechanics to play, teach and tinker with."""

from kit.core import BadInput, IllegalMove, Player
from kit.files import read_roster
from kit.table import SaveError, Table

__version__ = "0.1.0"
__all__ = ["BadInput", "IllegalMove", "Player", "SaveError", "Table", "read_roster"]
