"""Quiver: d6 pools, an inventory that conditions crowd, Words of Power, and fights that wear Armor down."""

from kit.exports import exports
from kit.games.quiver.chances.duels import duel
from kit.games.quiver.chances.rolls import attack_odds, odds, wound_odds
from kit.games.quiver.examples import EXAMPLES, sample
from kit.games.quiver.files import preview_lists, read_lists, read_sheets, sheets_csv
from kit.games.quiver.rules import Blow, Game
from kit.games.quiver.rules.moves import (
    Accept,
    Action,
    AddLists,
    Amend,
    Attack,
    Bond,
    Break,
    BreakCamp,
    Brew,
    Carry,
    Cast,
    Cook,
    Create,
    Describe,
    Drop,
    EditBond,
    EditEntry,
    EndFight,
    EndRound,
    EndTurn,
    Gain,
    Give,
    Harm,
    Harvest,
    HideHealth,
    Initiative,
    KeepWatch,
    Learn,
    MakeCamp,
    Maneuver,
    Mend,
    NameGroup,
    Perish,
    PlayMusic,
    Push,
    Reaction,
    ReadyMade,
    ReadyParty,
    Reinforce,
    RemoveBond,
    RemoveEntry,
    Rest,
    Retire,
    RollLoss,
    RollWound,
    Scout,
    Shift,
    SideEffect,
    StartFight,
    Strike,
    Suffer,
    Town,
    Use,
)
from kit.games.quiver.rules.samples import Adversary, Lists
from kit.games.quiver.rules.sheet import Burden, Fighter, Item
from kit.games.quiver.rules.state import State

__all__ = exports()
