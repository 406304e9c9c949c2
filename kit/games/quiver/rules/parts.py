"""The parts of the game that a move reads or changes, so that it can be undone from among later moves.

A sheet's part includes its seat's latest roll, its bonds and what it has done in camp. A move that names no part is
taken to touch them all, as any move in a fight does.
"""

from collections import Counter
from typing import TypeVar

from msgspec.structs import replace

from kit.core import Move
from kit.core.game import house_ruled
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.state import State

LISTS = "lists"
_FIELDS = {
    "bonds": ("bonds",),
    "group": ("group",),
    "harvested": ("harvested",),
    LISTS: ("own_lists", "replaced", "removed"),
}
_NAMES = "names"
"""No two characters share a name, so a move that takes or frees one depends on every other that does."""

_MAKING = (m.Create, m.ReadyMade, m.Carry)
_LISTING = (m.AddLists, m.EditEntry, m.RemoveEntry)
_POOLS = (m.Action, m.Reaction, m.Cast)
_ON_SHEETS = (
    *(*_MAKING, m.Describe, m.Bond, m.EditBond, m.RemoveBond, m.NameGroup),
    *(m.Shift, m.Gain, m.Drop, m.Give, m.Use, m.Learn, m.Harvest, m.SideEffect),
    *(*_POOLS, m.Push, m.Accept),
    *(m.Suffer, m.Harm, m.RollWound, m.RollLoss, m.Break, m.Perish, m.Amend),
    *(m.Mend, m.Cook, m.Brew, m.Scout, m.KeepWatch, m.Rest),
)

T = TypeVar("T")


def sheet(key: str) -> str:
    return f"sheet {key}"


def _reading_lists(key: str) -> str:
    """A part for each reader, so that two who pick from the lists do not depend on one another."""
    return f"lists for {key}"


def about(before: State, scene: Scene, move: Move) -> tuple[str, ...]:
    """For a `move` that has just been played out in `scene`."""
    after, seat = scene.state, scene.seat
    # A house rule that is handed the whole state may look at any of it.
    if before.fight or (isinstance(move, _POOLS) and house_ruled(scene.game, "pool")):
        return ()
    if isinstance(move, _LISTING):
        return (LISTS, *map(_reading_lists, sorted(before.characters)))
    if not isinstance(move, _ON_SHEETS) or (isinstance(move, _MAKING) and seat in before.characters):
        return ()
    keys = set(scene.sheets_read or [seat])
    parts = [part for part in ("bonds", "group", "harvested") if getattr(before, part) != getattr(after, part)]
    if "bonds" in parts:
        had, has = Counter(before.bonds), Counter(after.bonds)
        keys.update(key for tie in (had - has) + (has - had) for key in (tie.by, tie.to))
    if isinstance(move, _MAKING):
        parts += _NAMES, LISTS
    elif isinstance(move, m.Describe) and before.called(seat) != after.called(seat):
        parts.append(_NAMES)
    elif isinstance(move, m.Cook) or (isinstance(move, m.Gain) and isinstance(move.item, str)):
        parts += map(_reading_lists, keys)
    return (*map(sheet, sorted(keys)), *parts)


def take_back(state: State, before: State, parts: tuple[str, ...]) -> State:
    keys = {key for key in state.keys if sheet(key) in parts}

    def restored(now: dict[str, T], then: dict[str, T]) -> dict[str, T]:
        return {key: (then if key in keys else now)[key] for key in now | then if key in (then if key in keys else now)}

    if (camp := state.camp) and before.camp:
        rested = tuple(key for key in camp.rested if key not in keys or key in before.camp.rested)
        camp = replace(camp, activities=restored(camp.activities, before.camp.activities), rested=rested)
    return replace(
        state,
        characters=restored(state.characters, before.characters),
        rolls=restored(state.rolls, before.rolls),
        burdens=restored(state.burdens, before.burdens),
        camp=camp,
        **{field: getattr(before, field) for part in parts for field in _FIELDS.get(part, ())},
    )
