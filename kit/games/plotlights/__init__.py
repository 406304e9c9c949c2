"""Plotlights: a house rule from d20forge.com, in which neighbours pass cards that add to a d20."""

from kit.exports import exports
from kit.games.plotlights.chances import fewest, odds, worth
from kit.games.plotlights.examples import EXAMPLES, sample
from kit.games.plotlights.rules.game import Game
from kit.games.plotlights.rules.moves import (
    Amend,
    AskForCards,
    Call,
    CallOff,
    ChangeOrder,
    Collect,
    EndCombat,
    EndTurn,
    Give,
    KeepCards,
    Pick,
    Redeal,
    Resume,
    Roll,
    Spend,
    StartCombat,
    Suspend,
    WaitForGM,
)
from kit.games.plotlights.rules.state import FOES, State

__all__ = exports()
