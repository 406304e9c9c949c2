"""Trait challenges from Mind's Eye Theatre, after one group's summary of them (flouri.shyou.org)."""

from kit.exports import exports
from kit.games.janken.advising import advice, outlook
from kit.games.janken.chances import odds, overbid_odds
from kit.games.janken.examples import COMPUTER, EXAMPLES, sample
from kit.games.janken.files import preview_characters, read_characters
from kit.games.janken.printing import printable
from kit.games.janken.rules import Game
from kit.games.janken.rules.moves import (
    AbilityRetest,
    Accept,
    Amend,
    Bid,
    CallOff,
    Cancel,
    Challenge,
    Forfeit,
    NameFlaw,
    NewSession,
    Overbid,
    Refresh,
    Relent,
    StaticChallenge,
    Throw,
    WillpowerRetest,
    WinOutright,
    WriteSheet,
)
from kit.games.janken.rules.sheets import Character
from kit.games.janken.rules.state import State

__all__ = exports()
