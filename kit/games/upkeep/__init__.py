"""The Upkeep Turn's bidding, from Winos & Wastrels (Dispatches from Kickassistan, 2013)."""

from kit.exports import exports
from kit.games.upkeep.chances import band_odds, best_splits, cheapest, odds
from kit.games.upkeep.examples import EXAMPLES, sample
from kit.games.upkeep.files import history, history_csv, sheets_csv
from kit.games.upkeep.rules.game import Game
from kit.games.upkeep.rules.moves import AdjustPurse, Amend, NextTurn, Roll, SetBands, SetSheet
from kit.games.upkeep.rules.state import Band, State

__all__ = exports()
