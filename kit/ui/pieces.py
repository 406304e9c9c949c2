"""Things to draw on a `Board`. They need no widgets, so they live in `kit.core`."""

from kit.core.pieces import card, clock, die, grid, ring, track, tray

__all__ = ["card", "clock", "die", "grid", "ring", "track", "tray"]
