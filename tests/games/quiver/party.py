"""Short ways to set a scene."""

import pytest

from kit import IllegalMove, Table
from kit.games import quiver as q

PAST, PRESENT = ("Barefoot", "Poacher"), ("Patient", "Guide")
KIT = ("Leather Armor", "Ration", "Torch", "Rope", "Poultice")
TROLL = q.Adversary(8, 2, 12, "Troll")
MISS = [1] * 12


def create(name="Wren", signature="Duelling Blade", items=KIT, **more):
    return q.Create(name, PAST, PRESENT, signature, items, **more)


def party(*creations, game=None):
    """Seats A, B, … with these characters, and the GM's seat."""
    creations = creations or (create(),)
    names = "ABCD"[: len(creations)]
    table = Table(game or q.Game(), [*names, "GM"], gm="GM", seed=1)
    for name, move in zip(names, creations, strict=True):
        table[name].play(move)
    return table


def sheet(table, key="A"):
    return table.state.characters[key]


def names(things):
    return [thing.label for thing in things]


def fill(table, key="A", item="Crowbar"):
    while not sheet(table, key).full:
        table[key].play(q.Gain(item))


def wound(table, face, key="A"):
    table.gm.play(q.Suffer("Wound", key))
    return table[key].play(q.RollWound(), [face]).outcome


def fight(table, *adversaries):
    table.gm.play(q.StartFight(adversaries or (TROLL,), upper_hand=True))
    return table


def dice(table, move, key="A"):
    return table.game.pool(table.state, key, move).dice


def refused(seat, move, words, faces=None):
    before = seat.table.state, len(seat.table.log)
    with pytest.raises(IllegalMove, match=words):
        seat.play(move, faces)
    assert (seat.table.state, len(seat.table.log)) == before
