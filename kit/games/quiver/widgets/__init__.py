"""Quiver's components."""

from kit.exports import exports
from kit.games.quiver.widgets.camp import QuiverCamp
from kit.games.quiver.widgets.combat import CombatTracker
from kit.games.quiver.widgets.lists import QuiverLists
from kit.games.quiver.widgets.pool import DicePoolBuilder
from kit.games.quiver.widgets.sheet import CharacterSheet

__all__ = exports()
