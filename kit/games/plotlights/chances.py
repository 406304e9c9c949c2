"""The exact odds of a roll, and what cards buy."""

from fractions import Fraction
from itertools import cycle, islice

from msgspec.structs import replace

from kit.core import BadInput, Odds, Player, explore, whole_number
from kit.core.game import overrides
from kit.games.plotlights.rules.deck import DECK
from kit.games.plotlights.rules.game import SIDES, Game
from kit.games.plotlights.rules.moves import Roll
from kit.games.plotlights.rules.state import Card, Terms
from kit.games.plotlights.rules.turns import MOST_NUMBER, describe, read_terms
from kit.games.plotlights.rules.words import in_cards, no_help, plus

TONES = {"success": "good", "failure": "plain", "fumble": "bad"}


def odds(
    target: int, modifier: int = 0, cards: int = 0, roll: str = "attack", *, game: Game | None = None
) -> Odds[str, Fraction]:
    """The exact chances of "success", "failure" and "fumble" on a d20.

    >>> plotlights.odds(target=15, modifier=3, cards=4)["success"]

    `target` is the total to meet, `modifier` is added to the die, and `cards` is how many are used. `roll` is "attack",
    "save", "check" or "confirm". `game` is the rules to count by.
    """
    rules = Game.given(game)
    terms = read_terms(roll, target, modifier)
    cards = _count(cards)
    if cards and not rules.helps(terms.roll):
        raise BadInput(no_help(rules))
    played = overrides(rules, Game, "play")
    chances, working = (_by_playing if played else _by_face)(rules, terms, cards)
    if strange := chances.keys() - TONES.keys():
        raise BadInput(f"A roll's outcome must be success, failure or fumble, not {strange.pop()}.")
    title = f"{describe(terms)}, with {in_cards(cards)}"
    return Odds(
        {outcome: chances.get(outcome, Fraction()) for outcome in TONES},
        title=title[0].upper() + title[1:],
        code=f'plotlights.odds(target={terms.target}, modifier={terms.modifier}, cards={cards}, roll="{terms.roll}"'
        f"{rules.as_argument()})",
        working=working,
        tones=TONES,
        rolls=None if played else SIDES,
    )


def _by_face(game: Game, terms: Terms, cards: int) -> tuple[dict[str, Fraction], str]:
    faces: dict[str, list[int]] = {outcome: [] for outcome in TONES}
    for face in range(1, SIDES + 1):
        faces.setdefault(game.outcome(face, terms, cards), []).append(face)
    spans = "; ".join(f"{outcome} on {_span(found)}" for outcome, found in faces.items()).capitalize()
    working = f"Exact, over the 20 faces of the d20, with {plus(game.bonus(cards))} from cards. {spans}."
    return {outcome: Fraction(len(found), SIDES) for outcome, found in faces.items()}, working


def _by_playing(game: Game, terms: Terms, cards: int) -> tuple[dict[str, Fraction], str]:
    """A house rule in `play` may roll other dice, so the roll is made by a player who holds just these cards."""
    state = game.start((Player("Roller"), Player("Neighbour")))
    roller, neighbour = state.ring
    hand = (Card(face, roller, roller) for face in islice(cycle(DECK), cards))
    state = replace(state, cards=(*hand, *state.hand(neighbour)))
    move = Roll(cards, terms.roll, terms.target, terms.modifier)
    found = explore(lambda dice: str(game.play(state, roller, move, dice).outcome))
    return dict(found), "Exact, over every way that the house rule's dice can fall."


def worth(
    target: int, modifier: int = 0, cards: int = 0, roll: str = "attack", *, more: int = 1, game: Game | None = None
) -> Fraction:
    """What `more` cards on top of `cards` add to the chance of success.

    >>> plotlights.worth(target=15, modifier=3, cards=2, more=2)

    The other arguments are those of `odds`.
    """
    with_more = odds(target, modifier, _count(cards) + _count(more), roll, game=game)
    return with_more["success"] - odds(target, modifier, cards, roll, game=game)["success"]


def fewest(target: int, modifier: int = 0, cards: int = 0, roll: str = "attack", *, game: Game | None = None) -> int:
    """The fewest cards that give as good a chance as `cards` do. The rest would be spent for nothing.

    >>> plotlights.fewest(target=15, modifier=3, cards=5)

    The arguments are those of `odds`.
    """
    best = odds(target, modifier, cards, roll, game=game)["success"]
    return next(n for n in range(cards + 1) if odds(target, modifier, n, roll, game=game)["success"] >= best)


def _count(cards: object) -> int:
    return whole_number(cards, "The number of cards", 0, MOST_NUMBER)


def _span(faces: list[int]) -> str:
    if len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1:
        return f"{faces[0]} to {faces[-1]}"
    return ", ".join(map(str, faces)) or "no face"
