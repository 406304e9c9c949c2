"""The component that plays the Upkeep Turn."""

from kit.games.upkeep.widgets.bid_slider import UpkeepBidSlider

__all__ = ["UpkeepBidSlider"]
