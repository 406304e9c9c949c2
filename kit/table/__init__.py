"""A game in progress: its seats, its log and the file that keeps it."""

from kit.exports import exports
from kit.table.connection import SaveError
from kit.table.hosting import (
    ChangeRulings,
    Join,
    Leave,
    MakeGM,
    Note,
    Rematch,
    Rename,
    Reorder,
    SeatBots,
    StartEvening,
    Undo,
)
from kit.table.log import Entry, Log, Turn
from kit.table.replay import replay
from kit.table.seat import Seat
from kit.table.table import StaleMove, Table
from kit.table.tray import RollDice, WriteNote

__all__ = exports()
