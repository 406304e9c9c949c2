"""Quiver's own files: lists that a table brings, and sheets that it takes away."""

from kit.exports import exports
from kit.games.quiver.files.lists import preview_lists, read_lists
from kit.games.quiver.files.sheets import read_sheets, sheets_csv

__all__ = exports()
