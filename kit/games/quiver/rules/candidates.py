"""Moves to propose to bots and tests, the most sensible first."""

from collections.abc import Iterator

from kit.core import Move
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules import turns
from kit.games.quiver.rules.creation import picks_a_bond
from kit.games.quiver.rules.gear import treatable
from kit.games.quiver.rules.samples import Lists
from kit.games.quiver.rules.sheet import STRESS, Character, Thing
from kit.games.quiver.rules.state import Fight, State


def candidates(state: State, seat: str) -> Iterator[Move]:
    character = state.characters.get(seat)
    if character and character.owes:
        yield from _debts(character)
        return
    if (roll := state.rolls.get(seat)) and roll.open:
        yield from (m.Accept(), m.Push())
    if state.fight:
        yield from _fighting(state, state.fight, seat)
        return
    if character and character.status == "up":
        if state.camp:
            yield from _camping(state)
        yield from _exploring(state, seat, character)
    elif seat in state.keys and seat not in state.living:
        yield from (m.ReadyMade(), m.Action(background=True), m.Reaction())
        yield from (m.Carry(state.characters[key], f"Twin {len(state.characters)}") for key in state.living[:1])
    if seat == state.gm:
        foes = tuple(adversary.name for adversary in state.lists.adversaries)
        yield from (m.ReadyParty(), m.StartFight(foes[:2]), m.StartFight(foes[-1:]))
        yield from (m.BreakCamp() if state.camp else m.MakeCamp(), m.Town())
        yield from (m.Perish(key) for key in state.living if key not in state.able)
        word = state.lists.words[-1]
        yield from (m.EditEntry(word, Lists(words=(word.swapcase(),))), m.RemoveEntry("words", word))


def _worth(thing: Thing) -> tuple[int, int]:
    return thing.item.die + 3 * thing.armor + len(thing.words), -thing.item.halves


def _debts(character: Character) -> Iterator[Move]:
    if character.owes == "break":
        yield from (m.Break(thing.id) for thing in sorted(character.items, key=_worth))
    else:
        yield m.RollLoss() if character.owes == "loss" else m.RollWound()


def _spells(character: Character) -> Iterator[Move]:
    return (m.Cast((book.words[0], book.words[-1])) for book in character.at("hands") if book.words)


def _fighting(state: State, fight: Fight, seat: str) -> Iterator[Move]:
    if seat == state.gm and (foes := turns.attackers(state)):
        up = sorted(turns.targets(state), key=state.keys.index)
        # Turned by the round and the attacker, so that taking the first spreads the blows.
        turn = (fight.round + len(foes)) % len(up)
        yield from (m.Strike(foe.name, key) for foe in foes for key in up[turn:] + up[:turn])
    if seat in fight.rolling:
        yield m.Initiative()
    if not turns.has_turn(state, seat):
        return
    character = state.characters[seat]
    held = character.weapon.item.die if character.weapon else 0
    better = [thing for thing in character.items if thing.item.die > held]
    if not fight.acted:
        yield from (m.Attack(foe.name) for foe in sorted(fight.standing, key=lambda foe: foe.health))
    yield from [m.EndTurn(key) for key in fight.ready if key != seat] or [m.EndTurn()]
    if not fight.acted:
        yield from _spells(character)
    if not fight.maneuvered:
        yield from (m.Maneuver(fetch=thing.id) for thing in better)
        if treatable(character):
            yield from (m.Maneuver(use=m.Use(thing.id)) for thing in character.carrying("poultice"))
        yield m.Maneuver("press the advantage", background=True, banes=1)


def _camping(state: State) -> Iterator[Move]:
    yield from (m.Rest(2), m.Rest(), m.Rest(0))
    yield from map(m.Mend, state.living)
    yield from (m.Brew(), m.Cook(2), m.PlayMusic(), m.KeepWatch(), m.Scout())


def _exploring(state: State, seat: str, character: Character) -> Iterator[Move]:
    others = [key for key in state.living if key != seat]
    if picks_a_bond(state, seat):
        yield from (m.Bond(key, state.lists.bonds[0]) for key in others)
    yield from (m.Action(), m.Action(True, True, True), m.Action(banes=2), m.Reaction(), m.Reaction(banes=3))
    yield from _spells(character)
    for thing in character.items:
        yield m.Shift(thing.id, "body" if thing.place == "hands" else "hands")
        if thing.item.use in ("poultice", "potion") or thing.item.charges:
            yield m.Use(thing.id)
    for thing in character.items[-1:]:
        yield from (m.Drop(thing.id), *(m.Give(thing.id, key) for key in others))
    yield from (m.Gain(item.name) for item in state.lists.items[::5])
    yield from (m.Harvest(f"Glowcap {len(state.harvested) + 1}", "See in the dark"), m.Suffer(STRESS))
    for tie in state.bonds_of(seat)[-1:]:
        yield m.EditBond(tie.to, tie.sentence, state.lists.bonds[-1], by=tie.by)
        yield m.RemoveBond(tie.to, tie.sentence, by=tie.by)
