"""Where the first manual said that the conformance suite is."""

from kit.testing import NAMES, Conformance, candidates, check_odds, count_every_roll, everyone, some_legal_move

__all__ = ["NAMES", "Conformance", "candidates", "check_odds", "count_every_roll", "everyone", "some_legal_move"]
