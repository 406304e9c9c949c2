"""Quiver's own files: lists that a table brings, and sheets that it takes away."""

from kit.games.quiver.files.lists import preview_lists, read_lists
from kit.games.quiver.files.sheets import preview_sheets, read_sheets, sheets_csv

__all__ = ["preview_lists", "preview_sheets", "read_lists", "read_sheets", "sheets_csv"]
