"""The chance of a pool under a house rule, found by asking the game's own `succeeds` about the rolls."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product

from kit.core import Dice, Roll, TooLarge, explore, in_dice
from kit.core.explorer import MOST_BRANCHES
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.pool_size import ZERO_POOL
from kit.games.quiver.rules.pools import Kept, Rerolled, keeping, misses

MOST_PUSHED = 12

Throw = dict[Kept | None, Fraction]
"""The chance of success, under None, and of each set of dice that a failure would keep for its push."""


class _ReadsFaces(BaseException):
    """The rule looks at the faces one by one, so their order may matter. A rule's own `except` lets this by."""


class _Unordered(Rerolled, frozen=True):
    @property
    def shown(self) -> tuple[int, ...]:
        raise _ReadsFaces


@lru_cache(maxsize=512)
def chance(game: Game, dice: int, kept: Kept = (), tries: int = 1) -> Fraction | TooLarge:
    """The chance that one of `tries` succeeds, the first with the `kept` dice already down.

    A refusal is returned, so that it is remembered too.
    """
    kept = kept or (None,) * (dice or ZERO_POOL)
    try:
        if tries > 1 and len(kept) > MOST_PUSHED:
            raise TooLarge(f"Under this house rule, a push is worked out for at most {in_dice(MOST_PUSHED)}.")
        try:
            return _within(tries, kept, partial(_by_questions, game, dice, tries > 1))
        except _ReadsFaces:
            return _within(tries, kept, partial(_by_faces, game, dice))
    except TooLarge as refusal:
        return refusal


def _within(tries: int, start: Kept, throw: Callable[[Kept], Throw]) -> Fraction:
    throw = cache(throw)
    reached: Throw = {start: Fraction(1)}
    for _ in range(tries):
        before, reached = reached, defaultdict(Fraction)
        for kept, so_far in before.items():
            for after, then in ({None: Fraction(1)} if kept is None else throw(kept)).items():
                reached[after] += so_far * then
    return reached.get(None, Fraction())


def _by_questions(game: Game, dice: int, pushing: bool, kept: Kept) -> Throw:
    winning = [face for face in range(1, 7) if face in game.winning_faces()]

    def rule(source: Dice) -> Kept | None:
        pool = _Unordered(kept, source.pool(kept.count(None)))
        if game.succeeds(pool, dice):
            return None
        hits = [face for face in winning for _ in range(pool.count(face))] if pushing else []
        faces = (*hits, *[0] * (len(kept) - len(hits)))
        return keeping(faces, misses(faces, game.winning_faces()))

    return explore(rule)


def _by_faces(game: Game, dice: int, kept: Kept) -> Throw:
    if (rolls := 6 ** kept.count(None)) > MOST_BRANCHES:
        raise TooLarge(
            f"This house rule reads every face, and {in_dice(kept.count(None))} have too many rolls to count."
        )
    winning = game.winning_faces()
    landings = product(*(range(1, 7) if face is None else (face,) for face in kept))
    ways = Counter(
        None if game.succeeds(Roll(6, faces), dice) else keeping(faces, misses(faces, winning)) for faces in landings
    )
    return {after: Fraction(count, rolls) for after, count in ways.items()}
