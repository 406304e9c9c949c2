"""The component that plays Plotlights."""

from kit.games.plotlights.widgets.card_board import CardBoard

__all__ = ["CardBoard"]
