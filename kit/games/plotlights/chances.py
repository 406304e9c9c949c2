"""The exact odds of a roll, and what cards buy."""

from fractions import Fraction

from kit.core import BadInput, Odds, whole_number
from kit.games.plotlights.rules import SIDES, Game, in_cards
from kit.games.plotlights.turns import MOST_NUMBER, NO_DAMAGE, describe, read_terms

TONES = {"success": "good", "failure": "plain", "fumble": "bad"}


def odds(
    target: int, modifier: int = 0, cards: int = 0, roll: str = "attack", *, game: Game | None = None
) -> Odds[str, Fraction]:
    """The chances of "success", "failure" and "fumble" on an "attack", a "save", a "check" or a "confirm"."""
    rules = Game.given(game)
    terms = read_terms(roll, target, modifier)
    cards = _count(cards)
    if cards and not rules.helps(terms.roll):
        raise BadInput(NO_DAMAGE)
    faces: dict[str, list[int]] = {outcome: [] for outcome in TONES}
    for face in range(1, SIDES + 1):
        outcome = rules.outcome(face, terms, cards)
        if outcome not in faces:
            raise BadInput(f"A roll's outcome must be success, failure or fumble, not {outcome}.")
        faces[outcome].append(face)
    title = f"{describe(terms)}, with {in_cards(cards)}"
    return Odds(
        {outcome: Fraction(len(found), SIDES) for outcome, found in faces.items()},
        title=title[0].upper() + title[1:],
        code=f'plotlights.odds(target={terms.target}, modifier={terms.modifier}, cards={cards}, roll="{terms.roll}"'
        f"{rules.as_argument()})",
        working=f"Exact, over the 20 faces of the d20, with +{rules.bonus(cards)} from cards. "
        + "; ".join(f"{outcome} on {_span(found)}" for outcome, found in faces.items()).capitalize()
        + ".",
        tones=TONES,
        rolls=SIDES,
    )


def worth(
    target: int, modifier: int = 0, cards: int = 0, roll: str = "attack", *, more: int = 1, game: Game | None = None
) -> Fraction:
    """What `more` cards on top of `cards` add to the chance of success."""
    with_more = odds(target, modifier, _count(cards) + _count(more), roll, game=game)
    return with_more["success"] - odds(target, modifier, cards, roll, game=game)["success"]


def fewest(target: int, modifier: int = 0, cards: int = 0, roll: str = "attack", *, game: Game | None = None) -> int:
    """The fewest cards that give as good a chance as `cards` do. The rest would be spent for nothing."""
    best = odds(target, modifier, cards, roll, game=game)["success"]
    return next(n for n in range(cards + 1) if odds(target, modifier, n, roll, game=game)["success"] >= best)


def _count(cards: object) -> int:
    return whole_number(cards, "The number of cards", 0, MOST_NUMBER)


def _span(faces: list[int]) -> str:
    if len(faces) > 2 and faces[-1] - faces[0] == len(faces) - 1:
        return f"{faces[0]} to {faces[-1]}"
    return ", ".join(map(str, faces)) or "no face"
