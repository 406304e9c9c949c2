"""Carrying, sharing and using items."""

from msgspec.structs import replace

from kit.core import MOST_NAME, IllegalMove, counted, plain_text, whole_number
from kit.core.words import quoted
from kit.games.quiver.rules import slots
from kit.games.quiver.rules.creation import MOST_WORDS
from kit.games.quiver.rules.entries import MOST_SENTENCE, MOST_STACK, checked_item, checked_word, looked_up
from kit.games.quiver.rules.moves import Drop, Gain, Give, Harvest, Learn, Shift, SideEffect, Use
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import TREATABLE, WOUNDS, Character, Item, Thing
from kit.games.quiver.rules.turns import deed

ROOM = "Two hand slots and ten on the body: Bulky takes two, Tiny a half, a stack one."


def within_reach(scene: Scene, thing: Thing) -> None:
    if scene.fighting(scene.seat) and thing.place != "hands":
        raise IllegalMove(f"{thing.name} is not in hand: in a fight, reaching for it is a Maneuver.")


def treatable(character: Character) -> list[Thing]:
    return [wound for wound in character.wounds if wound.row in TREATABLE and not wound.treated]


def shift(scene: Scene, move: Shift) -> None:
    character = scene.able(scene.seat)
    thing = slots.find(character, move.thing)
    onto = None if move.onto is None else slots.find(character, move.onto)
    where = "in hand" if move.to == "hands" else "on the body"
    if onto and onto.place != move.to:
        raise IllegalMove(f"{onto.name} is not {where}.")
    if thing.place == move.to:
        order = [other for other in character.things if other != thing]
        order.insert(character.things.index(onto) if onto else len(order), thing)
        after = replace(character, things=tuple(order))
        if onto is None or after.at(move.to) == character.at(move.to):
            raise IllegalMove(f"{thing.name} is {where} already.")
        scene.put(scene.seat, after)
        return scene.say(f"{character.name} rearranges {thing.name}.", ROOM)
    if scene.fighting(scene.seat):
        raise IllegalMove("In a fight, changing what is in your hands is a Maneuver.")
    if thing.condition and move.to == "hands":
        raise IllegalMove(f"{thing.name} is a condition: it goes in a hand only when the body is full.")
    if move.to == "hands":
        shifted: Character | None = slots.in_hand(character, thing, onto)
    else:
        shifted = slots.moved(character, thing, "body", [onto] if onto else [])
    if shifted is None:
        raise IllegalMove(f"There is no room on the body for {thing.name}: swap it with something of its size.")
    scene.put(scene.seat, slots.tidied(shifted))
    scene.say(f"{character.name} {'takes' if move.to == 'hands' else 'stows'} {thing.name} {where}.", ROOM)


def gain(scene: Scene, move: Gain) -> None:
    key = scene.subject(move.who, "give an item out of nowhere to another's character")
    scene.alive(key)
    character = scene.settled(key)
    if scene.seat != scene.state.gm:
        scene.at_peace(key, "pick things up")
    item = (
        checked_item(move.item)
        if isinstance(move.item, Item)
        else looked_up(move.item, scene.state.lists.items, "item")
    )
    thing = Thing(0, item, count=whole_number(move.count, "The number of items", 1, MOST_STACK))
    scene.put(key, slots.with_item(character, thing))
    scene.say(f"{character.name} gains {thing.label}.", ROOM)


def drop(scene: Scene, move: Drop) -> None:
    character = scene.able(scene.seat)
    thing = slots.find_item(character, move.thing)
    within_reach(scene, thing)
    scene.put(scene.seat, slots.without(character, [thing]))
    scene.say(f"{character.name} drops {thing.label}.", ROOM)


def give(scene: Scene, move: Give) -> None:
    # The fallen can give too: that is how the others take up their gear.
    character, key = scene.settled(scene.seat), scene.state.whose(move.who)
    thing = slots.find_item(character, move.thing)
    if key == scene.seat:
        raise IllegalMove(f"{character.name} has {thing.name} already.")
    scene.alive(key)
    taker = scene.settled(key)
    if scene.fighting(scene.seat) != scene.fighting(key):
        raise IllegalMove("Nothing passes between someone in the fight and someone outside it.")
    within_reach(scene, thing)
    deed(scene)
    scene.put(key, slots.with_item(taker, replace(thing, count=1)))
    scene.put(scene.seat, slots.one_fewer(character, thing))
    scene.say(f"{character.name} gives {thing.name} to {taker.name}.", ROOM)


def use(scene: Scene, move: Use) -> None:
    within_reach(scene, slots.find_item(scene.able(scene.seat), move.thing))
    deed(scene)
    apply(scene, move)


def apply(scene: Scene, move: Use) -> None:
    """What using an item does, once it is within reach."""
    key, character = scene.seat, scene.sheet(scene.seat)
    thing = slots.find_item(character, move.thing)
    item, name = thing.item, character.name
    if item.use == "poultice":
        return _treat(scene, thing, move)
    if move.who is not None or move.wound is not None:
        raise IllegalMove("Only a Poultice is used on someone's wound.")
    if item.use == "potion":
        effect = (item.effect or item.name) + (f" (side effect: {thing.side_effect})" if thing.side_effect else "")
        scene.put(key, slots.one_fewer(character, thing), effects=tuple(dict.fromkeys((*character.effects, effect))))
        scene.say(f"{name} drinks a potion: {effect}.", "A potion lends its reagent's properties for a while.")
    elif item.charges:
        if not thing.charges:
            raise IllegalMove(f"{item.name} has no charge left: rest at {item.origin or 'its place of power'}.")
        scene.put(key, slots.changed(character, [thing], spent=thing.spent + 1))
        left = counted(thing.charges - 1, "charge")
        scene.say(
            f"{name} invokes {item.name}, leaving {left}. {item.effect}".strip(), "A relic's magic costs a charge."
        )
    elif item.stacks > 1 or item.use == "ration":
        scene.put(key, slots.one_fewer(character, thing))
        scene.say(f"{name} uses up one {item.name}.")
    else:
        scene.say(f"{name} uses {item.name}.")


def _treat(scene: Scene, poultice: Thing, move: Use) -> None:
    key = scene.seat if move.who is None else scene.state.whose(move.who)
    patient = scene.alive(key)
    wound = next((wound for wound in treatable(patient) if move.wound in (None, wound.id)), None)
    if wound is None:
        raise IllegalMove(
            f"{patient.name} has no {'such ' if move.wound is not None else ''}Treatable wound left to treat."
        )
    scene.put(key, slots.changed(patient, [wound], treated=True))
    scene.put(scene.seat, slots.one_fewer(scene.sheet(scene.seat), poultice))
    scene.say(
        f"{scene.name} uses {poultice.name}, and {patient.name} is rid of “{WOUNDS[wound.row]}” until the next camp.",
        "A Poultice lifts a Treatable wound's effect for a while; the wound stays.",
    )


def learn(scene: Scene, move: Learn) -> None:
    character = scene.able(scene.seat)
    scene.at_peace(scene.seat, "learn a Word")
    if not (books := character.carrying("grimoire")):
        raise IllegalMove(f"{character.name} has no Grimoire to write in.")
    book, word = min(books, key=lambda book: book.place != "hands"), checked_word(move.word)
    if word.casefold() in map(str.casefold, book.words):
        raise IllegalMove(f"{book.name} holds {quoted(word)} already.")
    if len(book.words) >= MOST_WORDS:
        raise IllegalMove(f"A Grimoire holds at most {MOST_WORDS} Words.")
    scene.put(scene.seat, slots.changed(character, [book], words=(*book.words, word)))
    scene.say(
        f"{character.name} masters the Word “{word}”.", "A Grimoire holds the Words that its bearer has mastered."
    )


def harvest(scene: Scene, move: Harvest) -> None:
    character = scene.able(scene.seat)
    scene.at_peace(scene.seat, "harvest")
    source = plain_text(move.source, "What is harvested", MOST_NAME)
    effect = plain_text(move.effect, "A reagent's property", MOST_NAME)
    if source.casefold() in scene.state.harvested:
        raise IllegalMove(f"{quoted(source)} has been harvested already; if this is another, give it its own name.")
    vial = Item(f"Vial: {source}", "tiny", use="reagent", effect=effect)
    scene.put(scene.seat, slots.with_item(character, Thing(0, vial)))
    scene.change(harvested=(*scene.state.harvested, source.casefold()))
    scene.say(f"{character.name} harvests {source} into a vial: {effect}.", "Each plant or creature gives one vial.")


def side_effect(scene: Scene, move: SideEffect) -> None:
    scene.only_gm("choose a side effect")
    key = scene.state.whose(move.who)
    character = scene.sheet(key)
    thing = slots.find_item(character, move.thing)
    if thing.item.use != "potion":
        raise IllegalMove(f"{thing.name} is not a potion.")
    text = plain_text(move.text, "A side effect", MOST_SENTENCE)
    scene.put(key, slots.changed(character, [thing], side_effect=text))
    scene.say(f"“{thing.name}”, carried by {character.name}, has a side effect: “{text}”", "The GM picks side effects.")
