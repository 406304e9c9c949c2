"""Conditions, damage and wounds."""

from kit.core import MOST_NAME, IllegalMove, counted, plain_text
from kit.games.quiver.rules import slots, words
from kit.games.quiver.rules.moves import Break, Perish, RollLoss, RollWound, Suffer
from kit.games.quiver.rules.rulings import Rules
from kit.games.quiver.rules.scene import DEBTS, Scene
from kit.games.quiver.rules.sheet import (
    DEAD,
    FATIGUE,
    LOSE_ITEM,
    LOSE_LIMB,
    STRESS,
    UNCONSCIOUS,
    WOUND,
    WOUNDS,
    Character,
)

MOST_CONDITIONS = 60

_KNOWN = {
    "fatigue": FATIGUE,
    "fatigued": FATIGUE,
    "stress": STRESS,
    "stressed": STRESS,
    "wound": WOUND,
    "wounds": WOUND,
    "wounded": WOUND,
}
_ROOM = "A condition takes a whole slot; with none free, an item breaks."
_AFTERMATH = {
    LOSE_LIMB: " The GM may strike off a hand slot.",
    UNCONSCIOUS: " {name} must reach town within a day, or die.",
    DEAD: " {name} dies.",
}


def afflict(scene: Scene, key: str, name: str, row: int = 0) -> None:
    """Gives a character a condition, and says so if it finds no slot."""
    character = scene.put(key, slots.with_condition(scene.sheet(key), name, row))
    if character.owes == "break":
        scene.say(f"{character.name} has no free slot for the {name}, and must break an item.", _ROOM)
    elif character.at("loose") and character.status != "dead":
        scene.say(f"Conditions fill every slot of {character.name}: the {name} overflows, for the GM to judge.", _ROOM)


def absorbed(game: Rules, guard: int, damage: int) -> tuple[int, int]:
    """`absorb`, which is never asked about a blow that does no damage."""
    return game.absorb(guard, damage) if damage else (guard, 0)


def hurt(scene: Scene, key: str, damage: int) -> None:
    character = scene.sheet(key)
    guard, wounds = absorbed(scene.game, character.guard, damage)
    scene.put(key, character, guard=guard, wounds_due=character.wounds_due + wounds)
    broken = f" and gains {counted(wounds, 'wound')}" if wounds else ""
    scene.say(f"{character.name} takes {damage} damage{broken}: Guard {guard}.", words.guard(scene.game))


def suffer(scene: Scene, move: Suffer) -> None:
    key = scene.subject(move.who, "give a condition to another's character")
    character = scene.alive(key)
    name = plain_text(move.condition, "A condition", MOST_NAME)
    name = _KNOWN.get(name.casefold(), name)
    if len(character.conditions) + character.wounds_due >= MOST_CONDITIONS:
        raise IllegalMove(f"A character can have at most {MOST_CONDITIONS} conditions.")
    scene.say(f"{character.name} gains a condition: {name}.", "Each condition fills an inventory slot.")
    if name == WOUND:
        scene.put(key, character, wounds_due=character.wounds_due + 1)
    else:
        afflict(scene, key, name)


def _owing(scene: Scene, debt: str) -> Character:
    character = scene.alive(scene.seat)
    if character.owes != debt:
        scene.settled(scene.seat)
        raise IllegalMove(f"{character.name} does not have to {DEBTS[debt]}.")
    return character


def roll_wound(scene: Scene, move: RollWound) -> None:
    character = _owing(scene, "wound")
    face, held = scene.dice.roll(6, "the wound"), len(character.wounds)
    scene.outcome = row = scene.game.wound_row(face, held)
    status = "dead" if row == DEAD else "unconscious" if row == UNCONSCIOUS else character.status
    due = 0 if row == DEAD else character.wounds_due - 1
    scene.put(scene.seat, character, wounds_due=due, status=status, loss_due=row == LOSE_ITEM)
    scene.say(
        f"{character.name} rolls {face} for a wound, with {counted(held, 'wound')} before it. "
        f"Row {row}: {WOUNDS[row]}.{_AFTERMATH.get(row, '').format(name=character.name)}",
        words.wound(scene.game),
    )
    afflict(scene, scene.seat, WOUND, row)


def roll_loss(scene: Scene, move: RollLoss) -> None:
    character = _owing(scene, "loss")
    scene.outcome = face = scene.dice.roll(len(character.items), "the destroyed item")
    lost = character.items[face - 1]
    scene.put(scene.seat, slots.without(character, [lost]), loss_due=False)
    scene.say(f"The wound destroys {lost.label}, carried by {character.name}.", "Row 3 destroys an item at random.")


def break_item(scene: Scene, move: Break) -> None:
    character = _owing(scene, "break")
    thing = slots.find_item(character, move.thing)
    after = scene.put(scene.seat, slots.without(character, [thing]))
    more = " That is not yet room enough." if after.owes == "break" else ""
    scene.say(f"{character.name} breaks {thing.label} to make room.{more}", _ROOM)


def spare_the_empty_handed(scene: Scene) -> None:
    """A wound that would destroy an item does no more to someone who has none."""
    for key, character in scene.state.characters.items():
        if character.loss_due and not character.items:
            scene.put(key, character, loss_due=False)
            scene.say(f"{character.name} has no item left to destroy.", "Row 3 never picks a condition.")


def perish(scene: Scene, move: Perish) -> None:
    scene.only_gm("record a death")
    key = scene.state.whose(move.who)
    character = scene.alive(key)
    if character.status != "unconscious":
        raise IllegalMove(f"{character.name} is not unconscious.")
    scene.put(key, character, status="dead", wounds_due=0, loss_due=False)
    scene.say(f"{character.name} does not reach town in time, and dies.", "Row 9 leaves one day to reach town.")
