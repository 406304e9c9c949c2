"""The exact odds of a roll, and what cards buy."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import cycle, islice
from typing import Any

from msgspec.structs import replace

from kit.core import BadInput, Odds, Player, whole_number
from kit.core.game import overrides
from kit.games.plotlights.rules.deck import DECK
from kit.games.plotlights.rules.game import NATURALS, SIDES, Game, Withheld
from kit.games.plotlights.rules.moves import Roll
from kit.games.plotlights.rules.state import Card, State, Terms
from kit.games.plotlights.rules.turns import MOST_NUMBER, d20s, describe, read_terms
from kit.games.plotlights.rules.words import in_cards, no_help, plus, rolls_by_face

TONES = {"success": "good", "failure": "plain", "fumble": "bad"}
_PLAYED = "Exact, over every way that the house rule's dice can fall."
MOST_RUNS = 20_000
"""For one figure on a page, which shows many."""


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
    Fraction(11, 20)

    `target` is the total to meet, `modifier` is added to the die, and `cards` is how many are used. `roll` is "attack",
    "save", "check" or "confirm". `edge` is "advantage" or "disadvantage". `game` is the rules to count by. Under
    a house rule in `play`, they are the odds of a new player who holds just those cards, outside combat.
    """
    rules = Game.given(game)
    terms = read_terms(roll, target, modifier, edge)
    cards = _count(cards)
    if cards and not rules.helps(terms.roll):
        raise BadInput(no_help(rules))
    if not rolls_by_face(rules):
        state = rules.start((Player("Roller", key="Roller"), Player("Neighbour", key="Neighbour")))
        hand = (Card(face, "Roller", "Roller") for face in islice(cycle(DECK), cards))
        state = replace(state, cards=(*hand, *state.hand("Neighbour")))
        chances = rules.outcome_odds(state, "Roller", _roll(terms, cards))
        whose = ", for a new player with no others, outside combat"
        return _odds(chances, terms, cards, whose, code=_code(rules, terms, cards), working=_PLAYED)
    chances, working = _by_face(rules, terms, cards)
    rolls = SIDES ** d20s(terms.edge)
    return _odds(chances, terms, cards, code=_code(rules, terms, cards), working=working, rolls=rolls)


def odds_at_table(game: Game, view: State, roller: str, terms: Terms, cards: int) -> Odds[str, Fraction]:
    """The odds of one player's roll as the table stands, or `BadInput` with the reason that there are none."""
    if terms.target is None:
        raise BadInput("There are no odds without a target.")
    if rolls_by_face(game):
        return odds(terms.target, terms.modifier, cards, terms.roll, edge=terms.edge, game=game)
    if terms.secret or overrides(game, Game, "view"):
        raise Withheld("No odds here: under this house rule they could turn on a secret.")
    chances = game.outcome_odds(view, roller, _roll(terms, cards), MOST_RUNS)
    return _odds(chances, terms, cards, f", for {view.name(roller)}", working=_PLAYED)


def _roll(terms: Terms, cards: int) -> Roll:
    return Roll(cards, terms.roll, terms.target, terms.modifier, terms.edge)


def _code(game: Game, terms: Terms, cards: int) -> str:
    with_edge = f', edge="{terms.edge}"' if terms.edge != "none" else ""
    return (
        f'plotlights.odds(target={terms.target}, modifier={terms.modifier}, cards={cards}, roll="{terms.roll}"'
        f"{with_edge}{game.as_argument()})"
    )


def _odds(
    chances: Mapping[Any, Fraction], terms: Terms, cards: int, whose: str = "", **more: Any
) -> Odds[str, Fraction]:
    if strange := chances.keys() - TONES.keys():
        raise Withheld(f"For odds, a roll's outcome must be success, failure or fumble, not {strange.pop()}.")
    title = f"{describe(terms)}, with {in_cards(cards)}{whose}"
    found = {outcome: chances.get(outcome, Fraction()) for outcome in TONES}
    return Odds(found, title=title[0].upper() + title[1:], tones=TONES, **more)


def _by_face(game: Game, terms: Terms, cards: int) -> tuple[Mapping[str, Fraction], str]:
    faces: dict[str, list[int]] = {outcome: [] for outcome in TONES}
    for face in range(1, SIDES + 1):
        faces.setdefault(game.outcome(face, terms, cards), []).append(face)
    spans = "; ".join(f"{outcome} on {_span(found)}" for outcome, found in faces.items()).capitalize()
    ways = NATURALS[terms.edge]
    rolls, over = ways.total(), "the 20 faces of the d20"
    if terms.edge != "none":
        over = f"the {rolls} ways that two d20s fall, keeping the {'higher' if ways[SIDES] > 1 else 'lower'}"
    working = f"Exact, over {over}, with {plus(game.bonus(cards))} from cards. {spans}."
    return {outcome: Fraction(sum(ways[face] for face in found), rolls) for outcome, found in faces.items()}, working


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
    Fraction(1, 20)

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
    4

    The arguments are those of `odds`.
    """

    def chance(count: int) -> Fraction:
        return odds(target, modifier, count, roll, edge=edge, game=game)["success"]

    best = chance(cards)
    return next(count for count in range(cards + 1) if chance(count) >= best)


def for_best_bonus(game: Game, counts: Iterable[int]) -> int:
    """Of these numbers of cards, the fewest with the best bonus: the choice that needs no odds."""
    return max(counts, key=lambda cards: (game.bonus(cards), -cards), default=0)


def _count(cards: object) -> int:
    return whole_number(cards, "The number of cards", 0, MOST_NUMBER)


def _span(faces: list[int]) -> str:
    if len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1:
        return f"{faces[0]} to {faces[-1]}"
    return ", ".join(map(str, faces)) or "no face"
