"""Things to draw on a `Board`. They need no widgets, so they live in `kit.core`."""

from kit.core.pieces import die, grid, ring, tray

__all__ = ["die", "grid", "ring", "tray"]
