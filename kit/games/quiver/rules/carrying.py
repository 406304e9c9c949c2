"""A character who comes from another table. The sheet may have been through a spreadsheet, so all of it is checked."""

from msgspec.structs import replace

from kit.core import MOST_NAME, BadInput, IllegalMove, counted, plain_text, whole_number
from kit.games.quiver.rules import slots
from kit.games.quiver.rules.creation import MOST_WORDS, described, forget, vacant
from kit.games.quiver.rules.entries import MOST_SENTENCE, checked_item, checked_word
from kit.games.quiver.rules.moves import Carry
from kit.games.quiver.rules.samples import once_each
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import DEAD, GUARD, HAND_SLOTS, TREATABLE, WOUND, Character, Item, Thing

MOST_OF_EACH = 200
"""Things, potions at work, and wounds to roll."""


def checked_thing(thing: Thing) -> Thing:
    if thing.condition:
        name = plain_text(thing.name, "A condition", MOST_NAME)
        row = whole_number(thing.row, f"The wound row of {name}", *((1, DEAD) if name == WOUND else (0, 0)))
        treated = thing.treated and row in TREATABLE
        return Thing(thing.id, Item(name), thing.place, condition=True, row=row, treated=treated)
    # A potion or a vial is named after its effect or source, which makes a longer name than one that is typed.
    name = plain_text(thing.name, "An item's name", 2 * MOST_SENTENCE)
    item = checked_item(replace(thing.item, name=name[:MOST_NAME]) if thing.item.use else thing.item)
    words = once_each(map(checked_word, thing.words))
    if len(words) > MOST_WORDS * (item.use == "grimoire"):
        raise BadInput(
            f"{name} cannot hold {counted(len(words), 'Word')}: only a Grimoire holds any, up to {MOST_WORDS}."
        )
    if thing.place == "loose":
        raise BadInput(f"{name} is an item, so it must be in the hands or on the body.")
    return Thing(
        thing.id,
        replace(item, name=name),
        thing.place,
        count=whole_number(thing.count, f"The count of {name}", 1, item.stacks),
        wear=whole_number(thing.wear, f"The wear of {name}", 0, item.armor),
        spent=whole_number(thing.spent, f"The spent charges of {name}", 0, item.charges),
        words=words,
        side_effect=plain_text(thing.side_effect, "A side effect", MOST_SENTENCE, blank=True),
    )


def _checked(character: Character) -> Character:
    name = character.name
    if max(len(character.things), len(character.effects)) > MOST_OF_EACH:
        raise IllegalMove(f"A sheet can hold at most {MOST_OF_EACH} things, and as many potions at work.")
    character = replace(
        character,
        things=tuple(replace(checked_thing(thing), id=at) for at, thing in enumerate(character.things, 1)),
        last_id=len(character.things),
        guard=whole_number(character.guard, f"The Guard of {name}", 1, GUARD),
        hands=whole_number(character.hands, f"The hand slots of {name}", 0, HAND_SLOTS),
        effects=tuple(dict.fromkeys(plain_text(effect, "A potion's effect") for effect in character.effects)),
        wounds_due=whole_number(character.wounds_due, f"The wounds that {name} has to roll", 0, MOST_OF_EACH),
    )
    if not slots.fits(character):
        where = "in the hands" if character.room("hands") < 0 else "on the body"
        raise IllegalMove(f"{name} carries more {where} than there are slots for.")
    return slots.tidied(character)


def carry(scene: Scene, move: Carry) -> None:
    key = scene.seat
    vacant(scene, key)
    character = described(scene, key, replace(move.character, name=move.name or move.character.name))
    if character.status == "dead":
        raise IllegalMove(f"{character.name} is dead.")
    character = _checked(character)
    forget(scene, key)
    scene.put(key, character)
    scene.say(
        f"{scene.state.name(key)} brings {character.name} from another table, with "
        f"{counted(len(character.items), 'item')} and {counted(len(character.conditions), 'condition')}.",
        "The kit's own way to carry a character over: gear and conditions come along, and bonds stay behind.",
    )
