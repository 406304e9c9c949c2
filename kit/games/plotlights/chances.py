"""The exact odds of a roll, and what cards buy."""

from collections import Counter
from fractions import Fraction
from itertools import cycle, islice, product

from msgspec.structs import replace

from kit.core import BadInput, Odds, Player, explore, whole_number
from kit.core.game import overrides
from kit.games.plotlights.rules.deck import DECK
from kit.games.plotlights.rules.game import SIDES, Game
from kit.games.plotlights.rules.moves import Roll
from kit.games.plotlights.rules.state import Card, Terms
from kit.games.plotlights.rules.turns import MOST_NUMBER, d20s, describe, natural, read_terms
from kit.games.plotlights.rules.words import in_cards, no_help, plus

TONES = {"success": "good", "failure": "plain", "fumble": "bad"}


def odds(
    target: int,
    modifier: int = 0,
    cards: int = 0,
    roll: str = "attack",
    *,
    edge: str | None = None,
    game: Game | None = None,
) -> Odds[str, Fraction]:
    """The exact chances of "success", "failure" and "fumble" on a d20.

    >>> plotlights.odds(target=15, modifier=3, cards=4)["success"]

    `target` is the total to meet, `modifier` is added to the die, and `cards` is how many are used. `roll` is "attack",
    "save", "check" or "confirm". `edge` is "advantage" or "disadvantage". `game` is the rules to count by.
    """
    rules = Game.given(game)
    terms = read_terms(roll, target, modifier, edge)
    cards = _count(cards)
    if cards and not rules.helps(terms.roll):
        raise BadInput(no_help(rules))
    played = overrides(rules, Game, "play")
    chances, working = (_by_playing if played else _by_face)(rules, terms, cards)
    if strange := chances.keys() - TONES.keys():
        raise BadInput(f"A roll's outcome must be success, failure or fumble, not {strange.pop()}.")
    title = f"{describe(terms)}, with {in_cards(cards)}"
    with_edge = f', edge="{terms.edge}"' * (terms.edge != "none")
    return Odds(
        {outcome: chances.get(outcome, Fraction()) for outcome in TONES},
        title=title[0].upper() + title[1:],
        code=f'plotlights.odds(target={terms.target}, modifier={terms.modifier}, cards={cards}, roll="{terms.roll}"'
        f"{with_edge}{rules.as_argument()})",
        working=working,
        tones=TONES,
        rolls=None if played else SIDES ** d20s(terms.edge),
    )


def _by_face(game: Game, terms: Terms, cards: int) -> tuple[dict[str, Fraction], str]:
    faces: dict[str, list[int]] = {outcome: [] for outcome in TONES}
    for face in range(1, SIDES + 1):
        faces.setdefault(game.outcome(face, terms, cards), []).append(face)
    spans = "; ".join(f"{outcome} on {_span(found)}" for outcome, found in faces.items()).capitalize()
    rolls = list(product(range(1, SIDES + 1), repeat=d20s(terms.edge)))
    ways = Counter(natural(roll, terms.edge) for roll in rolls)
    over = "the 20 faces of the d20"
    if terms.edge != "none":
        over = f"the {len(rolls)} ways that two d20s fall, keeping the {'higher' if ways[SIDES] > 1 else 'lower'}"
    working = f"Exact, over {over}, with {plus(game.bonus(cards))} from cards. {spans}."
    chances = {outcome: Fraction(sum(ways[face] for face in found), len(rolls)) for outcome, found in faces.items()}
    return chances, working


def _by_playing(game: Game, terms: Terms, cards: int) -> tuple[dict[str, Fraction], str]:
    """A house rule in `play` may roll other dice, so the roll is made by a player who holds just these cards."""
    state = game.start((Player("Roller"), Player("Neighbour")))
    roller, neighbour = state.ring
    hand = (Card(face, roller, roller) for face in islice(cycle(DECK), cards))
    state = replace(state, cards=(*hand, *state.hand(neighbour)))
    move = Roll(cards, terms.roll, terms.target, terms.modifier, terms.edge)
    found = explore(lambda dice: str(game.play(state, roller, move, dice).outcome))
    return dict(found), "Exact, over every way that the house rule's dice can fall."


def worth(
    target: int,
    modifier: int = 0,
    cards: int = 0,
    roll: str = "attack",
    *,
    more: int = 1,
    edge: str | None = None,
    game: Game | None = None,
) -> Fraction:
    """What `more` cards on top of `cards` add to the chance of success.

    >>> plotlights.worth(target=15, modifier=3, cards=2, more=2)

    The other arguments are those of `odds`.
    """
    with_more = odds(target, modifier, _count(cards) + _count(more), roll, edge=edge, game=game)
    return with_more["success"] - odds(target, modifier, cards, roll, edge=edge, game=game)["success"]


def fewest(
    target: int,
    modifier: int = 0,
    cards: int = 0,
    roll: str = "attack",
    *,
    edge: str | None = None,
    game: Game | None = None,
) -> int:
    """The fewest cards that give as good a chance as `cards` do. The rest would be spent for nothing.

    >>> plotlights.fewest(target=15, modifier=3, cards=5)

    The arguments are those of `odds`.
    """

    def chance(count: int) -> Fraction:
        return odds(target, modifier, count, roll, edge=edge, game=game)["success"]

    best = chance(cards)
    return next(count for count in range(cards + 1) if chance(count) >= best)


def _count(cards: object) -> int:
    return whole_number(cards, "The number of cards", 0, MOST_NUMBER)


def _span(faces: list[int]) -> str:
    if len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1:
        return f"{faces[0]} to {faces[-1]}"
    return ", ".join(map(str, faces)) or "no face"
