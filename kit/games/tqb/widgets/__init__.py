"""The component that plays reward and punish."""

from kit.games.tqb.widgets.sequencer import RewardSequencer

__all__ = ["RewardSequencer"]
