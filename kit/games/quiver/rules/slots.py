"""Fitting things into slots. Each function takes a character and gives the changed one."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from kit.core import IllegalMove
from kit.core.words import quoted, suggest
from kit.games.quiver.rules.sheet import Character, Item, Place, Thing

MOST_IN_HANDS = 4


def find(character: Character, which: int | str) -> Thing:
    """A thing by its id or name. Of several with one name, the one in hand."""
    wanted = which.casefold() if isinstance(which, str) else which
    found = [thing for thing in character.things if wanted in (thing.id, thing.name.casefold())]
    if found:
        return min(found, key=lambda thing: thing.place != "hands")
    if isinstance(which, int):
        raise IllegalMove(f"{character.name} is not carrying that.")
    raise IllegalMove(f"{character.name} has no {quoted(which)}{suggest(which, (it.name for it in character.things))}")


def find_item(character: Character, which: int | str) -> Thing:
    thing = find(character, which)
    if thing.condition:
        raise IllegalMove(f"{thing.name} is a condition, not an item.")
    return thing


def changed(character: Character, things: Iterable[Thing], **fields: Any) -> Character:
    ids = {thing.id for thing in things}
    return replace(character, things=tuple(replace(it, **fields) if it.id in ids else it for it in character.things))


def without(character: Character, things: Iterable[Thing]) -> Character:
    ids = {thing.id for thing in things}
    return tidied(replace(character, things=tuple(it for it in character.things if it.id not in ids)))


def one_fewer(character: Character, thing: Thing) -> Character:
    return changed(character, [thing], count=thing.count - 1) if thing.count > 1 else without(character, [thing])


def fits(character: Character) -> bool:
    return character.room("hands") >= 0 and character.room("body") >= 0


def moved(character: Character, thing: Thing, to: Place, swaps: list[Thing]) -> Character | None:
    """With the thing in its new place, and as few of `swaps` as need be sent the other way. None if it cannot fit."""
    character = changed(character, [thing], place=to)
    if character.room("hands") + character.room("body") < 0:
        return None
    for count in range(min(len(swaps), MOST_IN_HANDS) + 1):
        for sent in combinations(swaps, count):
            after = changed(character, sent, place="body" if to == "hands" else "hands")
            if fits(after):
                return after
    return None


def in_hand(character: Character, thing: Thing, first: Thing | None = None) -> Character:
    """With the thing in the hands, and whatever was in its way stowed: `first`, if that is enough."""
    held = sorted(character.at("hands"), key=lambda other: (other != first, other.item.die))
    after = moved(character, thing, "hands", [other for other in held if other.id != thing.id])
    if after is None:
        raise IllegalMove(f"{character.name} has no room to take {thing.name} in hand.")
    return after


def slotted(character: Character, thing: Thing) -> Character | None:
    """With a loose thing given a slot, on the body if it can be. None if there is no room."""
    return (
        moved(character, thing, "body", [])
        or moved(character, thing, "hands", character.at("hands"))
        or moved(character, thing, "body", character.at("body"))
    )


def tidied(character: Character) -> Character:
    """Loose conditions take any free slot, and a condition leaves the hands when the body has room."""
    for thing in character.conditions:
        if thing.place == "loose":
            character = slotted(character, thing) or character
        elif thing.place == "hands":
            character = moved(character, thing, "body", []) or character
    return character


def _with_new(character: Character, thing: Thing) -> tuple[Character, Thing]:
    thing = replace(thing, id=character.last_id + 1, place="loose")
    return replace(character, things=(*character.things, thing), last_id=thing.id), thing


def with_condition(character: Character, name: str, row: int = 0) -> Character:
    return tidied(_with_new(character, Thing(0, Item(name), condition=True, row=row))[0])


def with_item(character: Character, thing: Thing) -> Character:
    """With a thing added, topping up stacks of the same item first."""
    left, most = thing.count, thing.item.stacks
    for stack in character.items:
        if stack.item == thing.item and (more := min(left, most - stack.count)):
            character, left = changed(character, [stack], count=stack.count + more), left - more
    while left:
        after = slotted(*_with_new(character, replace(thing, count=min(left, most))))
        if after is None:
            raise IllegalMove(f"{character.name} has no room for {thing.label}.")
        character, left = after, left - min(left, most)
    return character
