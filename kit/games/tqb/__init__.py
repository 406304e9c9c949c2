"""Reward and punish: Andrew Martin's variant (The Forge, 2004) of The Questing Beast and The Pool."""

from kit.exports import exports
from kit.games.tqb.chances import curve, odds
from kit.games.tqb.examples import EXAMPLES, sample
from kit.games.tqb.rules.game import Game
from kit.games.tqb.rules.moves import Amend, Announce, HandTurn, Pass, Punish, Reward, Roll, SetMotifs, Share
from kit.games.tqb.rules.state import State

__all__ = exports()
