"""How many dice a roll has, and the reason for each."""

from typing import NamedTuple

from kit.core import MOST_NAME, IllegalMove, counted, plain_text, whole_number
from kit.core.words import quoted, suggest
from kit.games.quiver.rules.moves import Action, Cast, Initiative, Maneuver, Reaction
from kit.games.quiver.rules.sheet import ACTION_BANE, BODY_SLOTS, HAND_SLOTS, REACTION_BANE, Burden
from kit.games.quiver.rules.state import State

PoolMove = Action | Reaction | Cast | Initiative | Maneuver
REACTION_DICE, ZERO_POOL = 6, 2
MOST_BANES = 20
SLOTS = HAND_SLOTS + BODY_SLOTS


class Part(NamedTuple):
    """A reason, and the dice that it adds or removes."""

    reason: str
    dice: int


class DicePool(NamedTuple):
    parts: tuple[Part, ...]

    @property
    def net(self) -> int:
        return sum(part.dice for part in self.parts)

    @property
    def dice(self) -> int:
        return max(0, self.net)

    def __str__(self) -> str:
        return ", ".join(f"{part.reason} {part.dice:+d}".replace(" -", " −") for part in self.parts)


def burden_of(state: State, seat: str, move: PoolMove) -> Burden:
    said = move.burden if isinstance(move, Action | Reaction) else None
    if said is None:
        return state.burden(seat)
    if seat in state.characters:
        raise IllegalMove(f"The sheet of {state.called(seat)} says what weighs on this roll: leave out the burden.")
    # A wound is a condition, and twelve conditions fill the inventory.
    conditions = max(whole_number(said.conditions, "Conditions", 0, SLOTS), int(said.wounded))
    return Burden(conditions, said.wounded, said.full or conditions == SLOTS)


def _source(label: str, given: bool | str, own: list[str] | None, owner: str) -> list[Part]:
    if isinstance(given, bool):
        if given and own == []:
            raise IllegalMove(f"{owner} has no {label.lower()} to use.")
        return [Part(label, 1)] if given else []
    if not (name := plain_text(given, label, 3 * MOST_NAME, blank=True)):
        return []
    if own is not None:
        found = next((each for each in own if each.casefold() == name.casefold()), None)
        if found is None:
            raise IllegalMove(f"{owner} has no {label.lower()} {quoted(name)} to use{suggest(name, own)}")
        name = found
    return [Part(f"{label}: {name}", 1)]


def equipment_for(state: State, seat: str, maneuver: bool) -> list[str]:
    """The items that can help a roll. In a fight, only a Maneuver reaches past the hands."""
    character = state.characters[seat]
    hands_only = state.fight is not None and seat in state.fight.party and not maneuver
    return list(dict.fromkeys(it.name for it in character.items if it.place == "hands" or not hands_only))


def build(state: State, seat: str, move: PoolMove) -> DicePool:
    character, name = state.characters.get(seat), state.called(seat)
    burden = burden_of(state, seat, move)
    if isinstance(move, Action | Maneuver):
        row = ACTION_BANE
        items = equipment_for(state, seat, isinstance(move, Maneuver)) if character else None
        parts = [
            Part("No wounds", not burden.wounded),
            Part("Room in the pack", not burden.full),
            *_source("Background", move.background, list(character.backgrounds) if character else None, name),
            *_source("Equipment", move.equipment, items, name),
            *_source("Assistance", move.assistance, None, name),
        ]
    else:
        row = REACTION_BANE
        parts = [
            Part("To start", REACTION_DICE),
            Part(counted(burden.conditions, "condition"), -burden.conditions),
            Part("Wounded", -burden.wounded),
            Part("Full pack", -burden.full),
        ]
    banes = whole_number(move.banes, "Banes", 0, MOST_BANES)
    parts += [Part("Bane from a wound", -character.untreated(row) if character else 0), Part("Banes", -banes)]
    return DicePool(tuple(Part(reason, int(dice)) for reason, dice in parts if dice))
