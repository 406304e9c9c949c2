"""Making characters, and making them a party."""

from functools import cache
from itertools import count

from msgspec.structs import replace

from kit.core import MOST_NAME, IllegalMove, counted, listed, plain_text
from kit.core.words import quoted, suggest
from kit.games.quiver.rules import slots
from kit.games.quiver.rules.entries import MOST_SENTENCE, checked_bond, checked_item, checked_word, looked_up
from kit.games.quiver.rules.moves import (
    Bond,
    Create,
    Describe,
    EditBond,
    NameGroup,
    ReadyMade,
    ReadyParty,
    RemoveBond,
    Retire,
)
from kit.games.quiver.rules.samples import Lists, data, once_each, sample_lists
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import WHOLE, Character, Item, Thing
from kit.games.quiver.rules.state import State, Tie

STARTING_ITEMS, STARTING_POTIONS, BONDS = 5, 3, 2
LEAST_WORDS, MOST_WORDS = 2, 60
SAMPLE_GROUP = "The Lantern Company, who carry letters where the roads end"
_CHANGING = "The kit's own addition: either of the two, or the GM, may rewrite or end a bond."


@cache
def ready_made() -> tuple[Create, ...]:
    return tuple(data("party", list[Create]))


def potion(effect: str) -> Item:
    return Item(f"Potion: {effect}", "tiny", use="potion", effect=effect)


def bonds_wanted(state: State, key: str) -> int:
    """How many bonds a character still lacks. Being chosen counts, and someone alone needs none."""
    return max(0, BONDS - len(state.bonds_of(key))) if key in state.living and len(state.living) > 1 else 0


def picks_a_bond(state: State, key: str) -> bool:
    """Everyone picks once, however often they were chosen; only those still short pick again."""
    in_company = key in state.living and len(state.living) > 1
    return bool(bonds_wanted(state, key)) or (in_company and all(tie.by != key for tie in state.bonds))


def picked(choice: str | Item, lists: Lists, signature: bool) -> Item:
    if isinstance(choice, Item):
        return checked_item(choice)
    if not choice:
        raise IllegalMove(f"Pick {'a signature item' if signature else f'{STARTING_ITEMS} starting items'}.")
    return looked_up(choice, lists.to_pick(signature), "signature item" if signature else "starting item")


def _taken(scene: Scene, key: str) -> set[str]:
    return {other.name.casefold() for seat, other in scene.state.characters.items() if seat != key}


def _background(pair: tuple[str, str], when: str) -> tuple[str, str]:
    return (
        plain_text(pair[0], f"The description in the {when} background", MOST_NAME),
        plain_text(pair[1], f"The occupation in the {when} background", MOST_NAME),
    )


def described(scene: Scene, key: str, character: Character) -> Character:
    """The character with its name, pronouns, backgrounds and story checked."""
    name = plain_text(character.name, "A character's name", MOST_NAME)
    if name.casefold() in _taken(scene, key):
        raise IllegalMove(f"The party already has a {quoted(name)}.")
    return replace(
        character,
        name=name,
        pronouns=plain_text(character.pronouns, "Pronouns", MOST_NAME, blank=True),
        past=_background(character.past, "past"),
        present=_background(character.present, "present"),
        story=plain_text(character.story, "A character's story", blank=True),
    )


def _things(move: Create, lists: Lists) -> list[Thing]:
    items = [picked(move.signature, lists, True)]
    if len(move.items) != STARTING_ITEMS:
        raise IllegalMove(f"Pick {STARTING_ITEMS} starting items, not {len(move.items)}.")
    items += [picked(choice, lists, False) for choice in move.items]
    uses = {item.use for item in items}
    words = once_each(map(checked_word, move.words))
    if "grimoire" in uses and not LEAST_WORDS <= len(words) <= MOST_WORDS:
        raise IllegalMove(f"A Grimoire starts with from {LEAST_WORDS} to {MOST_WORDS} different Words.")
    if words and "grimoire" not in uses:
        raise IllegalMove("Words of Power need a Grimoire among the items.")
    if "alchemy" in uses and len(move.potions) != STARTING_POTIONS:
        raise IllegalMove(f"Alchemical Supplies come with {STARTING_POTIONS} potions: name the effect of each.")
    if move.potions and "alchemy" not in uses:
        raise IllegalMove("Potions need Alchemical Supplies among the items.")
    items += [potion(plain_text(effect, "A potion's effect", MOST_NAME)) for effect in move.potions]
    return [Thing(0, item, count=item.stacks, words=words if item.use == "grimoire" else ()) for item in items]


def forget(scene: Scene, key: str) -> None:
    """Takes a seat's character, and all that refers to it, out of the game."""
    state = scene.state
    scene.change(
        bonds=tuple(bond for bond in state.bonds if key not in (bond.by, bond.to)),
        **{
            field: {seat: value for seat, value in getattr(state, field).items() if seat != key}
            for field in ("characters", "burdens", "rolls")
        },
    )
    if state.fight:
        scene.change_fight(party=tuple(seat for seat in state.fight.party if seat != key))
    if state.camp:
        activities = {seat: what for seat, what in state.camp.activities.items() if seat != key}
        rested = tuple(seat for seat in state.camp.rested if seat != key)
        scene.change(camp=replace(state.camp, activities=activities, rested=rested))


def vacant(scene: Scene, key: str) -> None:
    """Refuses a seat that cannot take a new character."""
    if key not in scene.state.keys:
        raise IllegalMove("A character needs a seat at the table.")
    if key in scene.state.living:
        raise IllegalMove(f"{scene.state.name(key)} plays {scene.state.called(key)}, who must retire first.")


def _make(scene: Scene, key: str, move: Create, lists: Lists) -> None:
    vacant(scene, key)
    character = described(scene, key, Character(move.name, move.past, move.present, move.pronouns, move.story))
    things = _things(move, lists)
    if (needed := sum(thing.item.halves for thing in things) / WHOLE) > character.slots:
        raise IllegalMove(f"Those items take {needed:g} slots, and a character has {character.slots}.")
    for thing in things:
        character = slots.with_item(character, thing)
    at_the_ready = max(character.things, key=lambda thing: (thing.item.use == "grimoire", thing.item.die))
    if at_the_ready.item.die or at_the_ready.words:
        character = slots.in_hand(character, at_the_ready)
    forget(scene, key)
    scene.put(key, character)
    past, present = character.backgrounds
    scene.say(
        f"{scene.state.name(key)} plays {character.name}: once {past}, now {present}.",
        "A character has two backgrounds, one signature item and five starting items.",
    )


def create(scene: Scene, move: Create) -> None:
    _make(scene, scene.seat, move, scene.state.lists)


def _take_ready_made(scene: Scene, key: str, wanted: str) -> None:
    choices = [each for each in ready_made() if wanted.casefold() in ("", each.name.casefold())]
    if not choices:
        names = (each.name for each in ready_made())
        raise IllegalMove(f"No ready-made character is called {quoted(wanted)}{suggest(wanted, names)}")
    taken = _taken(scene, key)
    copies = (replace(each, name=each.name if n == 1 else f"{each.name} {n}") for n in count(1) for each in choices)
    _make(scene, key, next(each for each in copies if each.name.casefold() not in taken), sample_lists())


def take_ready_made(scene: Scene, move: ReadyMade) -> None:
    _take_ready_made(scene, scene.seat, move.name)


def ready_party(scene: Scene, move: ReadyParty) -> None:
    scene.only_gm("hand out the ready-made party")
    state = scene.state
    players = [key for key in state.keys if key != state.gm] or state.keys
    empty = [key for key in players if key not in state.living]
    if not empty:
        raise IllegalMove("Every player has a character already.")
    for key in empty:
        _take_ready_made(scene, key, "")
    party, sentences = scene.state.living, scene.state.lists.bonds
    for key in empty * BONDS:
        if picks_a_bond(scene.state, key):
            tie = Tie(key, party[party.index(key) - 1], sentences[len(scene.state.bonds) % len(sentences)])
            scene.change(bonds=(*scene.state.bonds, tie))
    scene.change(group=state.group or SAMPLE_GROUP)


def describe(scene: Scene, move: Describe) -> None:
    before = scene.sheet(scene.seat)
    given = {field: value for field in move.__struct_fields__ if (value := getattr(move, field)) is not None}
    after = described(scene, scene.seat, replace(before, **given))
    if after == before:
        raise IllegalMove("The sheet says that already.")
    scene.put(scene.seat, after)
    fields = listed(field for field in given if getattr(after, field) != getattr(before, field))
    now = f", and is now {after.name}" if after.name != before.name else ""
    scene.say(f"{before.name} has a change of {fields}{now}.")


def retire(scene: Scene, move: Retire) -> None:
    character = scene.alive(scene.seat)
    scene.at_peace(scene.seat, "retire")
    forget(scene, scene.seat)
    scene.say(f"{character.name} retires.")


def _how(text: str) -> str:
    return plain_text(text, "How a bond applies", MOST_SENTENCE, blank=True)


def bond(scene: Scene, move: Bond) -> None:
    state, key = scene.state, scene.seat
    mine, other = scene.alive(key), state.whose(move.who)
    if other == key:
        raise IllegalMove("A bond is with another player's character.")
    theirs = scene.alive(other)
    if not picks_a_bond(state, key):
        raise IllegalMove(f"{mine.name} has {counted(len(state.bonds_of(key)), 'bond')} already.")
    how = _how(move.how)
    tie = Tie(key, other, checked_bond(move.sentence), how)
    scene.change(bonds=(*state.bonds, tie))
    scene.say(
        f"{mine.name} has a bond with {theirs.name}: “{tie.sentence}” {how}".strip(),
        "Each character starts with two bonds, and being chosen counts.",
    )


def _find_bond(scene: Scene, by: str | None, who: str, sentence: str) -> tuple[int, str]:
    """The place of a bond that the mover may change, and the two whom it ties."""
    state = scene.state
    ends = scene.seat if by is None else state.whose(by), state.whose(who)
    if scene.seat not in ends:
        scene.only_gm("change a bond between two others")
    wanted, pair = checked_bond(sentence), listed(map(state.called, ends))
    # A bond that the other picked is found too, unless `by` says who picked it.
    ways = [ends, ends[::-1]] if by is None else [ends]
    between = [(at, tie.sentence) for way in ways for at, tie in enumerate(state.bonds) if (tie.by, tie.to) == way]
    for at, said in between:
        if said == wanted:
            return at, pair
    raise IllegalMove(f"{pair} have no bond that reads {quoted(wanted)}{suggest(wanted, dict(between).values())}")


def edit_bond(scene: Scene, move: EditBond) -> None:
    bonds = scene.state.bonds
    at, pair = _find_bond(scene, move.by, move.who, move.old)
    tie = replace(
        bonds[at],
        sentence=bonds[at].sentence if move.sentence is None else checked_bond(move.sentence),
        how=bonds[at].how if move.how is None else _how(move.how),
    )
    if tie == bonds[at]:
        raise IllegalMove("The bond says that already.")
    scene.change(bonds=(*bonds[:at], tie, *bonds[at + 1 :]))
    scene.say(f"The bond between {pair} now reads: “{tie.sentence}” {tie.how}".strip(), _CHANGING)


def remove_bond(scene: Scene, move: RemoveBond) -> None:
    bonds = scene.state.bonds
    at, pair = _find_bond(scene, move.by, move.who, move.sentence)
    scene.change(bonds=bonds[:at] + bonds[at + 1 :])
    scene.say(f"A bond between {pair} ends: “{bonds[at].sentence}”", _CHANGING)


def name_group(scene: Scene, move: NameGroup) -> None:
    identity = plain_text(move.identity, "The group's identity", MOST_SENTENCE)
    if identity == scene.state.group:
        raise IllegalMove("That is the group's identity already.")
    scene.change(group=identity)
    scene.say(f"The party is: “{identity}”", "The players agree on a group identity.")
