"""Camp and town."""

from msgspec.structs import replace

from kit.core import MOST_NAME, IllegalMove, counted, listed, plain_text, whole_number
from kit.games.quiver.rules import slots
from kit.games.quiver.rules.creation import potion
from kit.games.quiver.rules.entries import MOST_SENTENCE
from kit.games.quiver.rules.harm import afflict
from kit.games.quiver.rules.moves import BreakCamp, Brew, Cook, KeepWatch, MakeCamp, Mend, PlayMusic, Rest, Scout, Town
from kit.games.quiver.rules.samples import sample_lists
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import FATIGUE, GUARD, LOSE_LIMB, NEEDED, STRESS, Character, Purpose, Thing
from kit.games.quiver.rules.state import Camp

MOST_COOKED = 12

_REST = "A Ration and a watch of sleep clear one Fatigue, a second Ration another; going without adds one."


def rations(character: Character) -> int:
    return sum(stack.count for stack in character.carrying("ration"))


def _camp(scene: Scene) -> Camp:
    if scene.state.camp is None:
        raise IllegalMove("The party is not in camp.")
    scene.no_fight()
    return scene.state.camp


def _stop(scene: Scene, place: str) -> str:
    """What any halt does first. Gives the place's tidy name."""
    scene.no_fight()
    for key in scene.state.living:
        scene.settled(key)
    scene.close_rolls(scene.state.keys)
    return plain_text(place, "A place", MOST_NAME, blank=True)


def _bare(place: str) -> str:
    """Nobody types “The Smith’s Forge” the same way twice."""
    return "".join(filter(str.isalnum, place.casefold().removeprefix("the "))) or place


def _recharge(scene: Scene, key: str, place: str) -> None:
    character = scene.sheet(key)
    relics = [it for it in character.items if it.spent and place and _bare(it.item.origin) == _bare(place)]
    if relics:
        scene.put(key, slots.changed(character, relics, spent=0))
        scene.say(
            f"{character.name} finds {listed(relic.name for relic in relics)} fully charged.",
            "A relic recharges on a rest at its own place of power.",
        )


def make_camp(scene: Scene, move: MakeCamp) -> None:
    scene.only_gm("make camp")
    if scene.state.camp:
        raise IllegalMove("The party is in camp already.")
    place = _stop(scene, move.place)
    if not scene.state.able:
        raise IllegalMove("A camp needs at least one character who can stand.")
    scene.change(camp=Camp(place))
    scene.say(f"The party makes camp{f' at {place}' if place else ''}.", "Each character may do one thing, and rests.")
    for key in scene.state.living:
        character = scene.sheet(key)
        after = scene.put(key, slots.changed(character, character.wounds, treated=False), effects=())
        if after != character:
            scene.say(f"For {character.name}, Poultices and potions wear off.", "They last until the next camp.")


def _activity(scene: Scene, name: str, tool: Purpose = "") -> Character:
    camp, character = _camp(scene), scene.able(scene.seat)
    if scene.seat in camp.activities:
        raise IllegalMove(f"{character.name} has already done one thing in this camp.")
    if tool and not character.carrying(tool):
        raise IllegalMove(f"{character.name} has no {NEEDED[tool]}.")
    scene.change(camp=replace(camp, activities={**camp.activities, scene.seat: name}))
    return character


def mend(scene: Scene, move: Mend) -> None:
    tinker = _activity(scene, "mend", "tinker")
    key = scene.seat if move.who is None else scene.state.whose(move.who)
    owner = scene.alive(key)
    if not any(thing.wear for thing in owner.things):
        raise IllegalMove(f"{owner.name} has no damaged Armor.")
    owner = scene.put(key, slots.changed(owner, owner.things, wear=0))
    scene.say(f"{tinker.name} mends Armor: {owner.name} is back to {owner.armor}.", "A Tinker's Kit mends Armor.")


def cook(scene: Scene, move: Cook) -> None:
    character = _activity(scene, "cook", "cooking")
    count = whole_number(move.rations, "The number of Rations", 1, MOST_COOKED)
    source = plain_text(move.source, "What is cooked", MOST_NAME, blank=True)
    kinds = (*(stack.item for stack in character.things), *scene.state.lists.items, *sample_lists().items)
    ration = next(item for item in kinds if item.use == "ration")
    scene.put(scene.seat, slots.with_item(character, Thing(0, ration, count=count)))
    scene.say(
        f"{character.name} cooks {counted(count, 'Ration')}{f' from {source}' if source else ''}.",
        "Cooking Gear turns plants and animals into Rations.",
    )


def brew(scene: Scene, move: Brew) -> None:
    character = _activity(scene, "brew", "alchemy")
    if not (reagents := character.carrying("reagent")):
        raise IllegalMove(f"{character.name} has no reagent: harvest one first.")
    effects = [vial.item.effect or vial.name for vial in reagents]
    for vial, effect in zip(reagents, effects, strict=True):
        character = slots.changed(character, [vial], item=potion(effect))
    scene.put(scene.seat, slots.tidied(character))
    scene.say(
        f"{character.name} brews {counted(len(reagents), 'potion')}: {listed(effects)}.",
        "Alchemical Supplies turn reagents into potions.",
    )


def play_music(scene: Scene, move: PlayMusic) -> None:
    player = _activity(scene, "music", "instrument")
    calmed = [key for key in scene.state.living if scene.sheet(key).suffering(STRESS)]
    for key in calmed:
        scene.put(key, slots.without(scene.sheet(key), scene.sheet(key).suffering(STRESS)))
    effect = f", which clears the Stress of {listed(map(scene.state.called, calmed))}" if calmed else ""
    scene.say(f"{player.name} plays music{effect}.", "A Musical Instrument clears the party's Stress.")


def scout(scene: Scene, move: Scout) -> None:
    character = _activity(scene, "scout")
    findings = plain_text(move.findings, "What a scout finds", MOST_SENTENCE, blank=True)
    scene.say(
        f"{character.name} scouts ahead{f': “{findings}”' if findings else '.'}", "The GM tells a scout what is near."
    )


def keep_watch(scene: Scene, move: KeepWatch) -> None:
    character = _activity(scene, "watch")
    scene.say(f"{character.name} keeps watch.", "A watch gives the upper hand if the camp is attacked.")


def rest(scene: Scene, move: Rest) -> None:
    camp, key = _camp(scene), scene.seat
    character = scene.able(key)
    if key in camp.rested:
        raise IllegalMove(f"{character.name} has already rested in this camp.")
    eaten = whole_number(move.rations, "Rations eaten", 0, 2)
    if eaten > rations(character):
        raise IllegalMove(f"{character.name} has {counted(rations(character), 'Ration')}.")
    if eaten == 2 and not (move.sleep and len(character.suffering(FATIGUE)) >= 2):
        raise IllegalMove("A second Ration helps only a sleeper with a second Fatigue to clear.")
    for _ in range(eaten):
        character = slots.one_fewer(character, min(character.carrying("ration"), key=lambda stack: stack.count))
    scene.change(camp=replace(camp, rested=(*camp.rested, key)))
    ate = f"eats {counted(eaten, 'Ration')}" if eaten else "goes hungry"
    did = f"{character.name} {ate} and {'sleeps' if move.sleep else 'stays awake'}"
    if eaten and move.sleep:
        cleared = character.suffering(FATIGUE)[-eaten:]
        scene.put(key, slots.without(character, cleared))
        scene.say(f"{did}{f', clearing {len(cleared)} Fatigue' if cleared else ''}.", _REST)
    else:
        scene.put(key, character)
        scene.say(f"{did}, gaining a Fatigue.", _REST)
        afflict(scene, key, FATIGUE)
    if move.sleep:
        _recharge(scene, key, camp.place)


def break_camp(scene: Scene, move: BreakCamp) -> None:
    scene.only_gm("break camp")
    camp = _camp(scene)
    scene.change(camp=None)
    scene.say("The party breaks camp.")
    for key in scene.state.able:
        if key not in camp.rested:
            scene.say(f"{scene.state.called(key)} has not rested, and gains a Fatigue.", _REST)
            afflict(scene, key, FATIGUE)


def town(scene: Scene, move: Town) -> None:
    scene.only_gm("take the party to town")
    place = _stop(scene, move.place)
    if not (scene.state.living or scene.state.burdens):
        raise IllegalMove("There is nobody to recover.")
    scene.change(camp=None, burdens={})
    scene.say(
        f"The party recovers in {place or 'town'}{', and has its Armor mended' if move.mend else ''}.",
        "A long stay somewhere safe heals everything but a lost limb and death.",
    )
    for key in scene.state.living:
        character = scene.sheet(key)
        if character.status == "unconscious":
            scene.say(f"{character.name} reached town in time, and wakes.", "Row 9 leaves one day to reach town.")
        character = slots.without(character, [it for it in character.conditions if it.row != LOSE_LIMB])
        if move.mend:
            character = slots.changed(character, character.things, wear=0)
        scene.put(key, character, status="up", guard=GUARD, effects=())
        _recharge(scene, key, place)
