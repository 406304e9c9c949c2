"""The GM's corrections."""

from msgspec.structs import replace

from kit.core import IllegalMove, counted, listed, whole_number
from kit.games.quiver.rules import slots
from kit.games.quiver.rules.combat import find_foe, put_foe
from kit.games.quiver.rules.entries import MOST_ARMOR, MOST_HEALTH, attack_die
from kit.games.quiver.rules.moves import Amend
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import GUARD, HAND_SLOTS, Character

_ADVERSARY_ONLY = {"adversary", "health", "die"}


def amend(scene: Scene, move: Amend) -> None:
    scene.only_gm("amend the game")
    given = {field for field in move.__struct_fields__ if getattr(move, field) is not getattr(Amend(), field)}
    before = scene.state
    if move.who is not None and not given & _ADVERSARY_ONLY:
        name, changes = _character(scene, scene.state.whose(move.who), move)
    elif move.adversary is not None and given <= {*_ADVERSARY_ONLY, "armor"}:
        name, changes = _adversary(scene, move)
    else:
        raise IllegalMove("Amend one character, or one adversary's die, Armor and health.")
    if scene.state == before:
        raise IllegalMove(f"That would change nothing about {name}.")
    scene.say(f"The GM amends {name}: {listed(changes)}.", "The GM mends mistakes.")


def _adversary(scene: Scene, move: Amend) -> tuple[str, list[str]]:
    foe = find_foe(scene, move.adversary, fallen=True)
    die = foe.die if move.die is None else attack_die(move.die, "An adversary's die")
    armor = foe.armor if move.armor is None else whole_number(move.armor, "Armor", 0, MOST_ARMOR)
    health = foe.health if move.health is None else whole_number(move.health, "Health", 0, MOST_HEALTH)
    put_foe(scene, replace(foe, die=die, armor=armor, health=health, full_health=max(health, foe.full_health)))
    told = "a hidden health" if health and scene.state.health_hidden else f"health {health}"
    return foe.name, [f"d{die}", f"Armor {armor}", told]


def _character(scene: Scene, key: str, move: Amend) -> tuple[str, list[str]]:
    character, changes = scene.sheet(key), []
    if move.remove is not None:
        thing = slots.find(character, move.remove)
        character = slots.without(character, [thing])
        changes.append(f"{thing.label} removed")
    if move.recharge is not None:
        thing = slots.find_item(character, move.recharge)
        character = slots.changed(character, [thing], spent=0)
        changes.append(f"{thing.name} recharged")
    if move.guard is not None:
        character = replace(character, guard=whole_number(move.guard, "Guard", 1, GUARD))
        changes.append(f"Guard {move.guard}")
    if move.armor is not None:
        character = _with_armor(character, move.armor)
        changes.append(f"Armor {move.armor}")
    if move.hands is not None:
        character = _with_hands(character, whole_number(move.hands, "Hand slots", 0, HAND_SLOTS))
        changes.append(counted(move.hands, "hand slot"))
    if move.status is not None:
        character = replace(character, status=move.status)
        if move.status == "dead":
            character = replace(character, wounds_due=0, loss_due=False)
        changes.append("back on their feet" if move.status == "up" else move.status)
    if move.end_effects:
        character = replace(character, effects=())
        changes.append("potions worn off")
    if move.clear_bonds:
        scene.change(bonds=tuple(bond for bond in scene.state.bonds if key not in (bond.by, bond.to)))
        changes.append("bonds cleared")
    scene.put(key, character)
    return character.name, changes


def _with_armor(character: Character, armor: int) -> Character:
    most = sum(thing.item.armor for thing in character.things)
    wear = most - whole_number(armor, f"With what {character.name} carries, Armor", 0, most)
    for thing in character.items:
        lost = min(wear, thing.item.armor)
        character, wear = slots.changed(character, [thing], wear=lost), wear - lost
    return character


def _with_hands(character: Character, hands: int) -> Character:
    """Whatever the lost hand held is stowed. A condition that then has no slot is loose, like any other."""
    character = replace(character, hands=hands)
    if not slots.fits(character):
        held = [thing for thing in character.at("hands") if not thing.condition]
        character = slots.changed(character, (*held, *character.conditions), place="loose")
        for thing in held:
            after = slots.moved(character, thing, "hands", []) or slots.slotted(character, thing)
            if after is None:
                raise IllegalMove(f"{character.name} would have no room for {thing.name}: remove something first.")
            character = after
    return slots.tidied(character)
