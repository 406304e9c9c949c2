"""What a move would destroy, in a sentence to confirm."""

from kit.core import Move, counted, listed
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules import slots
from kit.games.quiver.rules.entries import summary
from kit.games.quiver.rules.samples import KINDS, Lists, title_of
from kit.games.quiver.rules.state import State

MOST_NAMED = 3


def loss(view: State, key: str, move: Move) -> str | None:
    """For a legal move, made while the seat `key` is in play. None when nothing would be lost."""
    match move:
        case m.Retire() | m.Create() | m.ReadyMade() | m.Carry():
            return _sheets(view, [key])
        case m.ReadyParty():
            return _sheets(view, [seat for seat in view.keys if seat not in (*view.living, view.gm)])
        case m.Drop(thing=thing) | m.Amend(remove=int() | str() as thing):
            return f"{view.called(key)} loses {slots.find(view.characters[key], thing).label}."
        case m.Perish(who=who) | m.Amend(who=str(who), status="dead"):
            return f"{view.called(who)} dies."
        case m.Amend(clear_bonds=True):
            return f"{view.called(key)} loses {counted(len(view.bonds_of(key)), 'bond')}."
        case m.Amend(end_effects=True):
            return f"{view.called(key)} loses the effect of {listed(view.characters[key].effects)}."
        case m.EndFight() if view.fight:
            return f"The fight ends with {listed(foe.name for foe in view.fight.standing)} standing, and cannot resume."
        case m.RemoveBond(sentence=sentence):
            return f"Both characters lose the bond “{sentence}”"
        case m.RemoveEntry(name=name):
            return f"This takes “{name}” off the list. What characters carry stays as it is."
        case m.AddLists():
            return _entries(view, move)
    return None


def _sheets(view: State, keys: list[str]) -> str | None:
    sheets = [
        f"The sheet of {view.called(key)} is thrown away, with {counted(len(view.characters[key].items), 'item')} "
        f"and {counted(len(view.bonds_of(key)), 'bond')}."
        for key in keys
        if key in view.characters
    ]
    return " ".join(sheets) or None


def _entries(view: State, move: m.AddLists) -> str | None:
    before = view.lists
    after = move.lists.over(before, [kind for kind in KINDS if move.replace and getattr(move.lists, kind)])
    lost = {kind: tuple(it for it in getattr(before, kind) if it not in getattr(after, kind)) for kind in KINDS}
    names = [f"“{title_of(entry)}”" for entries in lost.values() for entry in entries]
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"]
    verb = "throws away" if move.replace else "overwrites"
    return f"This {verb} {summary(Lists(**lost))}: {listed(names)}." if names else None
