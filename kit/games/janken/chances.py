"""The exact odds of a challenge, and of an overbid."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice, product
from math import inf, lcm
from numbers import Real

from kit.core import BadInput, Odds, TooLarge, counted, whole_number
from kit.core.game import overrides
from kit.core.words import quoted
from kit.games.janken.rules import Game, words
from kit.games.janken.rules.rulings import MOST_RETESTS, count_retests, earns_retest
from kit.games.janken.rules.sheets import MOST_TRAITS
from kit.games.janken.rules.state import RETESTS, SIGNS, Outcome

MOST_WEIGHT = 10**1000
OUTCOMES: tuple[Outcome, ...] = ("win", "draw", "lose")
TONES = {"win": "good", "draw": "plain", "lose": "bad", "mistaken": "warn"}
_THEIR_SIDE: dict[Outcome, Outcome] = {"win": "lose", "draw": "draw", "lose": "win"}


def odds(
    mine: int,
    theirs: int,
    my_retests: int = 0,
    their_retests: int = 0,
    *,
    challenger: bool = True,
    game: Game | None = None,
) -> Odds[str, Fraction]:
    """My exact chances to "win", "draw" and "lose" a challenge.

    >>> janken.odds(mine=7, theirs=6, my_retests=1)["win"]
    Fraction(8, 9)

    `mine` and `theirs` are the counts of traits, bids included. `my_retests` and `their_retests` are how many retests
    each will use. `challenger` is False for the defender, which matters if draws can be retested or a house rule
    favours a side. `game` is the rules to count by.
    """
    rules = Game.given(game)
    mine, theirs = trait_count(mine, "mine"), trait_count(theirs, "theirs")
    my_retests, their_retests = _retests(my_retests, "my_retests"), _retests(their_retests, "their_retests")
    challenger = _side(challenger)
    _refuse_other_play(rules)
    working = f"Exact, over the nine pairs of throws in each test. {assumes(rules)}"
    if rules.may_retest("draw"):
        working += f" A draw is retested by the challenger ({'me' if challenger else 'my opponent'}) first."
    if max(my_retests, their_retests) > most_retests(rules):
        working += f" The retests are counted as given, though these rulings allow only {most_retests(rules)} each."
    arguments = f"mine={mine}, theirs={theirs}, my_retests={my_retests}, their_retests={their_retests}"
    return Odds(
        dict(zip(OUTCOMES, _chances(rules, mine, theirs, my_retests, their_retests, challenger), strict=True)),
        title=f"{counted(mine, 'trait')} and {counted(my_retests, 'retest')} against {theirs} and {their_retests}",
        code=f"janken.odds({arguments}{'' if challenger else ', challenger=False'}{rules.as_argument()})",
        working=working,
        tones=TONES,
    )


def overbid_odds(
    mine: int,
    belief: Mapping[int, float | Fraction] | Iterable[int],
    their_retests: int = 0,
    *,
    challenger: bool = True,
    game: Game | None = None,
) -> Odds[str, Fraction]:
    """The exact chances that an overbid will "win", "lose" its retest, or be "mistaken".

    >>> janken.overbid_odds(7, belief=[2, 3, 4, 5])
    Odds(win: 33.3%, lose: 16.7%, mistaken: 50.0%)

    `mine` is my count of traits, the bid included. `belief` lists the counts that the opponent might have, or maps each
    to a weight. The bid is lost either way, and anything but a win costs one more trait. `their_retests`, `challenger`
    and `game` are as in `odds`.
    """
    rules = Game.given(game)
    mine, their_retests = trait_count(mine, "mine"), _retests(their_retests, "their_retests")
    challenger, weights = _side(challenger), _weights(belief)
    _refuse_other_play(rules)
    if "overbid" not in rules.retests_left(()) or not words.retested(rules):
        raise BadInput("These rules allow no overbid.")
    total = sum(weights.values())
    chances = dict.fromkeys((*OUTCOMES, "mistaken"), Fraction())
    for theirs, weight in weights.items():
        if earns_retest(rules, mine - 1, theirs):
            for outcome, chance in zip(
                OUTCOMES, _chances(rules, mine - 1, theirs, 0, their_retests, challenger), strict=True
            ):
                chances[outcome] += chance * weight / total
        else:
            chances["mistaken"] += weight / total
    if not chances["draw"]:
        del chances["draw"]
    scale = lcm(*(weight.denominator for weight in weights.values()))
    believed = {count: int(weight * scale) for count, weight in weights.items()}
    return Odds(
        chances,
        title=f"Overbidding with {counted(mine, 'trait')}",
        code=f"janken.overbid_odds({mine}, {believed}, their_retests={their_retests}"
        f"{'' if challenger else ', challenger=False'}{rules.as_argument()})",
        working=f"Exact, given the belief. The bid is lost first, which leaves {mine - 1} to compare, and I retest no "
        f"further. {assumes(rules)}",
        tones=TONES,
    )


def assumes(game: Game) -> str:
    """What the odds take for granted, in a sentence."""
    tests = words.retested(game)
    return (
        f"Assumes random throws, players who retest {tests} while able, and no cancels."
        if tests
        else "Assumes random throws."
    )


def one_test(game: Game, mine: int, theirs: int, challenger: bool) -> Counter[Outcome]:
    """How the nine pairs of throws go for me. The rules judge each from the challenger's side."""
    pairs = product(SIGNS, repeat=2)
    if challenger:
        return Counter(game.judge(one, two, mine, theirs) for one, two in pairs)
    return Counter(_THEIR_SIDE[game.judge(one, two, theirs, mine)] for one, two in pairs)


def most_retests(game: Game) -> int:
    """How many retests the rulings give one player in one challenge."""
    return count_retests(game, (), Counter(RETESTS * MOST_RETESTS))


def plays_as_counted(game: Game) -> bool:
    """Whether a challenge runs as the odds take it to: a house rule has changed its judgements at most."""
    return not overrides(game, Game, "play")


def _refuse_other_play(game: Game) -> None:
    if not plays_as_counted(game):
        raise TooLarge("A house rule changes how a challenge is played, so the kit cannot count its odds.")


def _side(challenger: object) -> bool:
    challenger = challenger.tolist() if hasattr(challenger, "tolist") else challenger  # numpy's True is no bool.
    if not isinstance(challenger, bool):
        raise BadInput(f"challenger must be True or False, not {quoted(challenger)}.")
    return challenger


def trait_count(count: object, name: str) -> int:
    return whole_number(count, f"A count of traits ({name})", 1, MOST_TRAITS)


def _retests(count: object, name: str) -> int:
    return whole_number(count, f"A number of retests ({name})", 0, MOST_RETESTS)


def _weights(belief: object) -> dict[int, Fraction]:
    if isinstance(belief, str | bytes) or not isinstance(belief, Iterable) or getattr(belief, "ndim", 1) != 1:
        raise BadInput("A belief is a list of counts, such as [2, 3, 4], or their weights, such as {3: 2, 4: 1}.")
    given = belief.items() if isinstance(belief, Mapping) else ((count, 1) for count in belief)
    pairs = list(islice(given, 10_001))
    if len(pairs) > 10_000:
        raise BadInput("A belief can list at most 10,000 counts.")
    weights: dict[int, Fraction] = {}
    for count, weight in pairs:
        if isinstance(weight, bool) or not isinstance(weight, Real) or weight < 0 or not weight < inf:
            raise BadInput(f"A belief's weights must be numbers of 0 or more, not {quoted(weight)}.")
        if isinstance(weight, int | Fraction) and max(weight.numerator, weight.denominator) > MOST_WEIGHT:
            raise BadInput("A belief's weights can have at most 1,000 digits.")
        theirs = trait_count(count, "in the belief")
        # Through its text, so that 0.1 is a tenth.
        weights[theirs] = weights.get(theirs, 0) + Fraction(str(weight))
    if not any(weights.values()):
        raise BadInput("A belief needs at least one count that is possible.")
    return weights


@lru_cache(maxsize=4096)
def _chances(
    game: Game, mine: int, theirs: int, my_retests: int, their_retests: int, challenger: bool
) -> tuple[Fraction, ...]:
    pairs = len(SIGNS) ** 2
    test = one_test(game, mine, theirs, challenger)

    @cache
    def ways(mine_left: int, theirs_left: int) -> Counter[Outcome]:
        """Out of every run of throws long enough to use all the retests."""
        found: Counter[Outcome] = Counter()
        for outcome, count in test.items():
            me = mine_left and game.may_retest(outcome)
            them = theirs_left and game.may_retest(_THEIR_SIDE[outcome])
            if me and (challenger or not them):
                later = ways(mine_left - 1, theirs_left)
            elif them:
                later = ways(mine_left, theirs_left - 1)
            else:
                later = Counter({outcome: pairs ** (mine_left + theirs_left)})
            for final, runs in later.items():
                found[final] += count * runs
        return found

    found = ways(my_retests, their_retests)
    return tuple(Fraction(found[outcome], pairs ** (1 + my_retests + their_retests)) for outcome in OUTCOMES)
