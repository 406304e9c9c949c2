"""The lab and the after-game report, as components."""
