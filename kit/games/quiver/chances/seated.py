"""The odds of the move that a seat is about to make, from the state that it is in.

Each is counted through the game's `play`. The formulas in `rolls` stand in only while `play` is Quiver's own.
Where there is no figure to give, these raise `BadInput` with a sentence that says why.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from kit.core import BadInput, Dice, IllegalMove, Move, Odds, TooLarge, explore
from kit.core.dice import LowDice
from kit.core.game import overrides
from kit.games.quiver.chances import rolls
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.combat import ATTACK_ROLL
from kit.games.quiver.rules.harm import absorbed
from kit.games.quiver.rules.moves import Attack, Break, Cast, Push, RollWound, Strike
from kit.games.quiver.rules.pool_size import DicePool, Part, PoolMove, burden_of
from kit.games.quiver.rules.pools import room_for_fatigue
from kit.games.quiver.rules.sheet import GUARD, WOUNDS, Character
from kit.games.quiver.rules.slots import find_item
from kit.games.quiver.rules.state import Foe, State

MOST_RUNS = 2000
"""A page counts as it draws, so it gives up far sooner than `explore` would."""

K = TypeVar("K", bound=Hashable)


def formulas_hold(game: Game) -> bool:
    return not overrides(game, Game, "play", "view")


def _count(game: Game, state: State, rule: Callable[[Dice], K]) -> dict[K, Fraction]:
    if overrides(game, Game, "view"):
        raise BadInput("a house rule decides what this page may know, and odds could give the rest away.")
    if state.fight and state.health_hidden and overrides(game, Game, "play"):
        raise BadInput("a house rule may read the health that the GM hides.")
    try:
        return explore(rule, most=MOST_RUNS)
    except TooLarge:
        raise TooLarge("under these rules there are too many rolls to count exactly.") from None
    except BadInput:
        raise
    except Exception as fault:  # On a roll that may never come up, so play goes on.
        raise BadInput(f"on some rolls these rules raise {fault!r}.") from fault


def _odds(chances: Mapping[Any, Fraction], title: str, tones: Mapping[str, str], note: str = "") -> Odds[str, Fraction]:
    named = {str(outcome): chance for outcome, chance in chances.items()}
    working = f"Exact: the move was played from the table as it stands, for every way that its dice can land.{note}"
    return Odds(dict.fromkeys(tones, Fraction()) | named, title=title, working=working, tones=tones)


def pool_of(game: Game, state: State, seat: str, move: PoolMove) -> DicePool:
    """The dice that a move rolls, with any that a house rule adds in `play`."""
    built = game.pool(state, seat, move)
    if not overrides(game, Game, "play"):
        return built

    def size(dice: Dice) -> int:
        roll = game.play(state, seat, move, dice).state.rolls[seat]
        return roll.dice and len(roll.faces)

    rolled, *others = _count(game, state, size)
    if others:
        raise BadInput("a house rule leaves the number of dice to chance.")
    return built if rolled == built.dice else DicePool((*built.parts, Part("House rule", rolled - built.net)))


def dice_of(game: Game, state: State, seat: str, move: PoolMove) -> int | None:
    """The size of `pool_of`, or None where a house rule leaves that unknown."""
    with suppress(BadInput):
        return pool_of(game, state, seat, move).dice
    return None


def pool_odds(game: Game, state: State, seat: str, move: PoolMove, push: bool = False) -> Odds[str, Fraction]:
    """With `push`, a failure is pushed as often as the rulings and this seat's slots allow."""
    if formulas_hold(game):
        dice, pushes = game.pool(state, seat, move).dice, 0
        if push:
            room = room_for_fatigue(state, seat, burden_of(state, seat, move))
            pushes = min(game.pushes, room - isinstance(move, Cast))  # A failed spell costs one first.
        return rolls.odds(dice, pushes > 0, game=game.changed(pushes=pushes) if 0 < pushes < game.pushes else game)

    def rule(dice: Dice) -> object:
        step = game.play(state, seat, move, dice)
        while push and step.outcome != "success" and (now := step.state).rolls[seat].open:
            while (character := now.characters.get(seat)) and character.owes == "break":
                now = game.play(now, seat, Break(character.items[-1].id), dice).state
            try:
                step = game.play(now, seat, Push(), dice)
            except IllegalMove:
                break
        return step.outcome

    note = " A push rerolls the dice that missed, and breaks the last item if it must." if push else ""
    return _odds(
        _count(game, state, rule), "This roll" + (", pushing if need be" if push else ""), rolls.POOL_TONES, note
    )


def push_odds(game: Game, state: State, seat: str, reroll: tuple[int, ...]) -> Odds[str, Fraction]:
    if formulas_hold(game):
        return rolls.push_odds(state.rolls[seat], reroll, game)
    chances = _count(game, state, lambda dice: game.play(state, seat, Push(reroll), dice).outcome)
    return _odds(chances, "This push", rolls.POOL_TONES)


def wound_odds(game: Game, state: State, seat: str) -> tuple[Odds[str, Fraction], dict[str, Fraction]]:
    """The chance of each effect of the wound that is owed, and of each status that it leaves."""

    def rule(dice: Dice) -> tuple[Any, str]:
        step = game.play(state, seat, RollWound(), dice)
        return step.outcome, step.state.characters[seat].status

    found = _count(game, state, rule)
    statuses: dict[str, Fraction] = _grouped(found, lambda each: each[1])
    if formulas_hold(game):
        return rolls.wound_odds(len(state.characters[seat].wounds), game=game), statuses
    return _odds(_grouped(found, lambda each: WOUNDS.get(each[0], each[0])), "This wound", rolls.WOUND_TONES), statuses


class Swing(NamedTuple):
    """What an attack may do to the adversary and the character in it, whichever of them makes it.

    `fells` means nothing in a view from which health is hidden.
    """

    odds: Odds[str, Fraction]
    die: int
    fells: Fraction
    wounds: Fraction
    most_guard_lost: int


def swing(game: Game, state: State, seat: str, move: Attack | Strike) -> Swing:
    """`move` names its adversary."""
    assert state.fight
    key = move.who if isinstance(move, Strike) else seat
    character, foe = state.characters[key], next(it for it in state.fight.standing if it.name == move.adversary)
    if formulas_hold(game):
        return _usual_swing(game, character, foe, move)

    def rule(dice: Dice) -> tuple[Any, bool, bool, int]:
        step = game.play(state, seat, move, dice)
        after, fight = step.state.characters[key], step.state.fight
        fell = all(it.name != foe.name for it in fight.standing) if fight else step.state.last_fight == "won"
        wounds = after.wounds_due + len(after.wounds) - character.wounds_due - len(character.wounds)
        return step.outcome, fell, wounds > 0, character.guard - after.guard + GUARD * wounds

    found, die = _count(game, state, rule), _die_rolled(game, state, seat, move)
    odds = _odds(_grouped(found, lambda each: each[0]), "This attack", rolls.BLOW_TONES)
    fells, wounds = _grouped(found, lambda each: each[1])[True], _grouped(found, lambda each: each[2])[True]
    return Swing(odds, die, fells, wounds, max(0, *(each[3] for each in found)))


def _usual_swing(game: Game, character: Character, foe: Foe, move: Attack | Strike) -> Swing:
    if isinstance(move, Strike):
        die, armor, striking = game.adversary_die(foe.die, character), character.armor, True
    else:
        weapon = character.weapon if move.weapon is None else find_item(character, move.weapon)
        die, armor, striking = game.attack_die(character, weapon), foe.armor, False
    faces = rolls.blows(die, armor, game, adversary=striking)
    fells = sum((blow.retaliation if striking else blow.damage) >= foe.health for blow in faces)
    left = [absorbed(game, character.guard, blow.damage if striking else blow.retaliation) for blow in faces]
    return Swing(
        rolls.attack_odds(die, armor, adversary=striking, game=game),
        die,
        Fraction(fells, die),
        Fraction(sum(wounds > 0 for _, wounds in left), die),
        max(0, *(character.guard - guard + GUARD * wounds for guard, wounds in left)),
    )


def _die_rolled(game: Game, state: State, seat: str, move: Move) -> int:
    game.play(state, seat, move, dice := LowDice())
    for roll in dice.rolls:
        if roll.label == ATTACK_ROLL:
            return roll.sides
    raise BadInput("a house rule decides this attack without its die.")


def _grouped(chances: Mapping[K, Fraction], by: Callable[[K], Any]) -> dict[Any, Fraction]:
    groups: dict[Any, Fraction] = defaultdict(Fraction)
    for each, chance in chances.items():
        groups[by(each)] += chance
    return groups
