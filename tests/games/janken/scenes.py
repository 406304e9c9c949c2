"""Short ways to a given point in a challenge."""

import pytest

from kit import IllegalMove, Table
from kit.games import janken


def character(name, traits, abilities=None, willpower=2):
    physical = tuple(f"{name[:2]}-{letter}" for letter in "abcdefghijklmnop"[:traits])
    abilities = {"Brawl": 2, "Dodge": 1} if abilities is None else abilities
    return janken.Character(name, physical, ("Alert",), (), abilities, willpower)


def table_of(jane=5, john=5, *others, gm=None, path=None, game=janken.Game, **rulings):
    cast = [character(name, it) if isinstance(it, int) else it for name, it in (("Jane", jane), ("John", john))]
    return Table(game(**rulings), [*(each.as_player() for each in cast), *others], gm=gm, path=path)


def bid(table):
    """Jane challenges John, and each bids their first Physical trait."""
    first = {key: table.state.sheets[key].traits("physical")[0] for key in ("Jane", "John")}
    table["Jane"].play(janken.Challenge("John", "physical", first["Jane"]))
    table["John"].play(janken.Bid(first["John"]))
    return table


def throw(table, jane, john):
    table["Jane"].play(janken.Throw(jane))
    return table["John"].play(janken.Throw(john))


def jane_loses(table):
    throw(bid(table), "rock", "paper")
    return table


def counts(table):
    return tuple(table.state.sheets[key].count("physical") for key in ("Jane", "John"))


def result(table):
    contest = table.state.latest("Jane")
    return contest.winner, contest.ending


def refused(seat, move, words):
    before = seat.table.state, len(seat.table.log)
    with pytest.raises(IllegalMove, match=words):
        seat.play(move)
    assert (seat.table.state, len(seat.table.log)) == before
