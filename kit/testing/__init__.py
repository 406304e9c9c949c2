"""The conformance suite, for the kit's games and for yours. It needs pytest."""

from kit.exports import exports
from kit.testing.counting import check_odds, count_every_roll
from kit.testing.playing import NAMES, candidates, everyone, some_legal_move
from kit.testing.suite import Conformance

__all__ = exports()
