"""What an Upkeep table hands over and takes in: sheets, and each character's history."""

from kit.games.upkeep.files.characters import sheets_csv
from kit.games.upkeep.files.ledger import history, history_csv

__all__ = ["history", "history_csv", "sheets_csv"]
