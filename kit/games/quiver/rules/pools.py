"""Action and Reaction pools, spells, and pushing."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from kit.core import BadInput, IllegalMove, Pool, Roll, in_dice, listed, plain_text, unread
from kit.core.dice import Faces
from kit.core.game import house_ruled
from kit.core.words import quoted, suggest
from kit.games.quiver.rules import gear, slots, turns, words
from kit.games.quiver.rules.entries import MOST_SENTENCE
from kit.games.quiver.rules.harm import afflict
from kit.games.quiver.rules.moves import Accept, Action, Cast, Initiative, Maneuver, Push, Reaction
from kit.games.quiver.rules.pool_size import SLOTS, ZERO_POOL, PoolMove, burden_of
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import FATIGUE, HAND_SLOTS, Burden, Character
from kit.games.quiver.rules.state import PoolRoll, RollKind, State

_FOR = {
    "action": "an Action",
    "reaction": "a Reaction",
    "spell": "a spell",
    "initiative": "initiative",
    "maneuver": "a Maneuver",
}


Kept = tuple[int | None, ...]
"""A pool's dice as a push finds them: the face of each that is kept, and None for each that is rerolled."""


class Rerolled(Struct, frozen=True):
    """A pushed pool: the `fresh` dice, in the gaps between those that were kept."""

    places: Kept
    fresh: Pool

    @property
    def kept(self) -> tuple[int, ...]:
        return tuple(face for face in self.places if face is not None)

    def any(self, *faces: Faces) -> bool:
        return Roll(6, self.kept).any(*faces) or self.fresh.any(*faces)

    def count(self, *faces: Faces) -> int:
        return Roll(6, self.kept).count(*faces) + self.fresh.count(*faces)

    @property
    def faces(self) -> tuple[int, ...]:
        return self.lowest(len(self.places))

    def total(self) -> int:
        return sum(self.kept) + self.fresh.total()

    def highest(self, count: int = 1) -> tuple[int, ...]:
        return Roll(6, self.kept + self.fresh.highest(count)).highest(count)

    def lowest(self, count: int = 1) -> tuple[int, ...]:
        return Roll(6, self.kept + self.fresh.lowest(count)).lowest(count)

    @property
    def shown(self) -> tuple[int, ...]:
        fresh = iter(self.fresh.shown)
        return tuple(next(fresh) if face is None else face for face in self.places)


def room_for_fatigue(state: State, seat: str, burden: Burden) -> int:
    """How many slots hold no condition. Each push needs one."""
    return (state.characters[seat].slots if seat in state.characters else SLOTS) - burden.conditions


def _why_no_push(scene: Scene, roll: PoolRoll) -> str | None:
    if roll.success:
        return "That roll succeeded, so there is nothing to push."
    if roll.pushes >= scene.game.pushes:
        return f"A roll can be pushed only {'once' if scene.game.pushes == 1 else f'{scene.game.pushes} times'}."
    if room_for_fatigue(scene.state, scene.seat, scene.state.burden(scene.seat)) < 1:
        return f"Conditions fill every slot of {scene.name}, which leaves none for the Fatigue of a push."
    return None


def _tire(scene: Scene) -> None:
    if scene.seat in scene.state.characters:
        return afflict(scene, scene.seat, FATIGUE)
    burden = scene.state.burden(scene.seat)
    burden = replace(burden, conditions=burden.conditions + 1, full=burden.full or burden.conditions + 1 == SLOTS)
    scene.change(burdens={**scene.state.burdens, scene.seat: burden})


def _ready_to_roll(scene: Scene) -> None:
    if scene.seat not in scene.state.keys:
        raise IllegalMove("A roll needs a seat at the table.")
    if scene.seat in scene.state.characters:
        scene.able(scene.seat)
    if (last := scene.state.rolls.get(scene.seat)) and last.holds_up_fight:
        raise IllegalMove(f"{scene.name} must first push or accept the last roll.")


def _result(success: bool) -> str:
    return "success" if success else "failure"


def _roll(scene: Scene, kind: RollKind, move: PoolMove, intent: str) -> PoolRoll:
    built = scene.game.pool(scene.state, scene.seat, move)
    if scene.seat not in scene.state.characters:
        scene.change(burdens={**scene.state.burdens, scene.seat: burden_of(scene.state, scene.seat, move)})
    pool = scene.dice.pool(built.dice or ZERO_POOL, 6, _FOR[kind])
    success = scene.game.succeeds(pool, built.dice)
    size = in_dice(built.dice) if built.dice else "a zero pool"
    reading = words.success(scene.game, built.dice)
    scene.say(
        f"{scene.name} rolls {size} for {_FOR[kind]}{f' ({intent})' if intent else ''}: {_result(success)}.",
        f"{built}. {reading}" if built.parts else reading,
    )
    return PoolRoll(kind, built.dice, unread(pool), success, intent=intent)


def _land(scene: Scene, roll: PoolRoll) -> None:
    """Records a roll, and unless it can still be pushed, what comes of it."""
    roll = replace(roll, open=_why_no_push(scene, roll) is None)
    scene.outcome = _result(roll.success)
    scene.change(rolls={**scene.state.rolls, scene.seat: roll})
    if not roll.open:
        _conclude(scene, roll)


def _conclude(scene: Scene, roll: PoolRoll) -> None:
    key = scene.seat
    if roll.kind == "spell" and roll.success:
        scene.say("The spell is cast.", "A spell is a Reaction roll.")
    elif roll.kind == "initiative":
        fight = scene.fight
        ready = tuple(seat for seat in fight.party if seat in fight.ready or (seat == key and roll.success))
        scene.change_fight(rolling=tuple(seat for seat in fight.rolling if seat != key), ready=ready)
        if not roll.success:
            scene.say(f"{scene.name} misses the first round.", "Failing initiative skips the first round.")
    elif roll.kind == "maneuver":
        if roll.success:
            try:
                _reach(scene, roll)
            except BadInput as refusal:  # The item, or the wound that it was for, went while a push was weighed.
                scene.say(str(refusal))
        scene.say(f"{scene.name} draws an attack.", "A Maneuver draws one attack, whether it works or not.")


def _reach(scene: Scene, roll: PoolRoll) -> None:
    if roll.fetch is not None:
        character = scene.sheet(scene.seat)
        thing = slots.find_item(character, roll.fetch)
        scene.put(scene.seat, slots.tidied(slots.in_hand(character, thing)))
        scene.say(f"{character.name} now has {thing.name} in hand.", "Reaching into the pack is a Maneuver.")
    elif roll.use is not None:
        gear.apply(scene, roll.use)


def _intent(text: str) -> str:
    return plain_text(text, "An intent", MOST_SENTENCE, blank=True)


def action(scene: Scene, move: Action) -> None:
    _ready_to_roll(scene)
    turns.deed(scene)
    _land(scene, _roll(scene, "action", move, _intent(move.intent)))


def reaction(scene: Scene, move: Reaction) -> None:
    _ready_to_roll(scene)
    _land(scene, _roll(scene, "reaction", move, _intent(move.intent)))


def initiative(scene: Scene, move: Initiative) -> None:
    if scene.seat not in scene.fight.rolling:
        raise IllegalMove(f"{scene.name} has no initiative to roll.")
    _ready_to_roll(scene)
    _land(scene, _roll(scene, "initiative", move, ""))


def maneuver(scene: Scene, move: Maneuver) -> None:
    turns.take_turn(scene, "maneuver")
    character, intent = scene.sheet(scene.seat), _intent(move.intent)
    fetch, use = None, None
    if move.fetch is not None and move.use is not None:
        raise IllegalMove("A Maneuver can fetch an item or use one, not both.")
    if (which := move.use.thing if move.use else move.fetch) is not None:
        thing = slots.find_item(character, which)
        if thing.place == "hands":
            raise IllegalMove(f"{thing.name} is in hand already.")
        fetch, use = (None, replace(move.use, thing=thing.id)) if move.use else (thing.id, None)
        intent = intent or f"{'use' if use else 'fetch'} {thing.name}"
        # Tried on a copy, so that what could never work is refused before the roll.
        _reach(Scene(scene.game, scene.state, scene.seat), PoolRoll("maneuver", 0, (), True, fetch=fetch, use=use))
    scene.change_fight(drawn=scene.seat)
    _land(scene, replace(_roll(scene, "maneuver", move, intent), fetch=fetch, use=use))


def spoken_words(character: Character) -> tuple[str, ...]:
    """The Words of the Grimoire that a character holds in both hands."""
    if not character.carrying("grimoire"):
        raise IllegalMove(f"{character.name} has no Grimoire.")
    held = character.at("hands")
    if character.hands < HAND_SLOTS or [thing.item.use for thing in held] != ["grimoire"]:
        raise IllegalMove(f"{character.name} must hold the Grimoire, and nothing else, in both hands.")
    return held[0].words


def cast(scene: Scene, move: Cast) -> None:
    _ready_to_roll(scene)
    known = {word.casefold(): word for word in spoken_words(scene.sheet(scene.seat))}
    for word in move.words:
        if not word:
            raise IllegalMove("A spell needs two Words.")
        if word.casefold() not in known:
            raise IllegalMove(f"The Grimoire does not hold {quoted(word)}{suggest(word, known.values())}")
    first, second = (known[word.casefold()] for word in move.words)
    if first == second:
        raise IllegalMove("A spell needs two different Words.")
    turns.deed(scene)
    intent = _intent(move.intent)
    roll = _roll(scene, "spell", move, f"“{first} {second}”" + (f": {intent}" if intent else ""))
    if not roll.success:
        scene.say(f"{scene.name} gains a Fatigue.", "A failed spell costs a Fatigue, and pushing it another.")
        _tire(scene)
    _land(scene, roll)


def _open_roll(scene: Scene) -> PoolRoll:
    if (roll := scene.state.rolls.get(scene.seat)) is None:
        raise IllegalMove(f"{scene.name} has not rolled a pool yet.")
    if not roll.open:
        raise IllegalMove(_why_no_push(scene, roll) or "That roll stands: the moment to push it has passed.")
    return roll


def misses(faces: tuple[int, ...], winning: tuple[int, ...]) -> tuple[int, ...]:
    """The places of the dice that a push rerolls unless told: those that missed, or if none did, all of them."""
    return tuple(at for at, face in enumerate(faces) if face not in winning) or tuple(range(len(faces)))


def keeping(faces: tuple[int, ...], reroll: Collection[int]) -> Kept:
    return tuple(None if at in reroll else faces[at] for at in range(len(faces)))


def _to_reroll(scene: Scene, roll: PoolRoll, move: Push) -> Collection[int]:
    if move.reroll is not None:
        return move.reroll
    if roll.dice and not house_ruled(scene.game, "succeeds"):
        return range(len(roll.faces))  # Every die missed. Looking at each would make `explore` count every roll.
    return misses(roll.faces, scene.game.winning_faces())


def push(scene: Scene, move: Push) -> None:
    roll = _open_roll(scene)
    if scene.seat in scene.state.characters:
        scene.able(scene.seat)
    if reason := _why_no_push(scene, roll):
        raise IllegalMove(reason)
    chosen = _to_reroll(scene, roll, move)
    if not chosen:
        raise IllegalMove("Pick at least one die to reroll.")
    if len(set(chosen)) < len(chosen) or not set(chosen) <= set(range(len(roll.faces))):
        raise IllegalMove(f"Name each die to reroll once, by its place from 0 to {len(roll.faces) - 1}.")
    pool = Rerolled(keeping(roll.faces, chosen), scene.dice.pool(len(chosen), 6, "the push"))
    success = scene.game.succeeds(pool, roll.dice)
    kept = f", keeping {listed(pool.kept)}" if pool.kept else ""
    scene.say(
        f"{scene.name} gains a Fatigue to push, and rerolls {in_dice(len(chosen))}{kept}: {_result(success)}.",
        "A push costs a Fatigue and rerolls any of the dice; that Fatigue does not shrink the reroll.",
    )
    _tire(scene)
    _land(scene, replace(roll, faces=unread(pool.fresh, pool.places), success=success, pushes=roll.pushes + 1))


def accept(scene: Scene, move: Accept) -> None:
    roll = scene.state.rolls.get(scene.seat)
    if roll is None or not roll.open:
        raise IllegalMove(f"{scene.name} has no failed roll to accept.")
    scene.close_rolls([scene.seat])
    scene.say(f"{scene.name} lets the failure stand.", "Pushing is a choice.")
    _conclude(scene, roll)
