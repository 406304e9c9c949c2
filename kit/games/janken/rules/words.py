"""The rules in words, as a game's rulings and house rules have them."""

from kit.core import listed
from kit.core.game import house_ruled
from kit.games.janken.rules.rulings import Rulings
from kit.games.janken.rules.state import Retest

MEANS: dict[Retest, str] = {"ability": "an Ability", "willpower": "Willpower", "overbid": "an overbid"}
STATIC = (
    "In a static challenge the GM's difficulty stands in for an opponent's count. "
    "The kit throws for it at random, and it never retests or cancels."
)
BONUS = "Bonus traits are declared with a bid, and their reason. They count at ties and overbids, and are never lost."
FLAWS = (
    "Before throwing, a side may name a negative trait. If the other has it they bid one more trait, and if not the "
    "caller does. If a side has no more to bid, its opponent's bid is not at risk."
)
TIES = "A tie goes to the higher count of traits, the bid included; equal counts are a draw."
PRIVATE = "A challenge is known only to its two sides and the GM."
# A line that cites one of these is a result, and a moment's headline.
TEST = "Each pair of throws is one test."
RESULT = "A challenge ends when nobody can or will fight on."
MISTAKEN = "A mistaken overbid loses the challenge and one more trait."


def judging(game: Rulings) -> str:
    if house_ruled(game, "judge"):
        return "A house rule decides who wins a throw."
    return f"Rock beats scissors, scissors beat paper, and paper beats rock. {TIES}"


def overbidding(game: Rulings) -> str:
    if house_ruled(game, "overbid_holds"):
        return "An overbid loses the bid, and a house rule decides whether it holds."
    return "An overbid loses the bid, then needs at least double the opponent's traits."


def retested(game: Rulings) -> str:
    """The tests that a player may retest, as in "a lost or drawn test". Blank if there are none."""
    kinds = {"lost": game.may_retest("lose"), "drawn": game.may_retest("draw"), "won": game.may_retest("win")}
    allowed = listed((kind for kind, may in kinds.items() if may), "or")
    return allowed and f"a {allowed} test"


def retesting(game: Rulings) -> str:
    means = listed((MEANS[kind] for kind in game.retests_left(())), "or")
    if not (means and retested(game)):
        return "There are no retests."
    if house_ruled(game, "retests_left"):
        return f"A player may retest {retested(game)} with {means}. A house rule decides what may follow that."
    often = "once per challenge" if game.retests == "once" else "once each per challenge"
    return f"A player may retest {retested(game)} with {means}, {often}."


def terms(game: Rulings) -> dict[str, str]:
    """Only those that can come up under these rulings."""
    means = game.retests_left(()) if retested(game) else ()
    buys = "buys a retest, " if "willpower" in means else ""
    meanings = {
        "Trait": "A word on your secret sheet, such as Quick. Each is Physical, Mental or Social.",
        "Physical": "The traits of the body, for fights and chases.",
        "Mental": "The traits of the mind, for wits and nerve.",
        "Social": "The traits of manner, for charm and threats.",
        "Bid": "To put one of your traits at risk. Lose or draw the challenge, and you lose that trait.",
        "Test": f"One pair of throws. {judging(game) if house_ruled(game, 'judge') else TIES}",
        "Sealed": "Thrown, but hidden until both sides have thrown.",
        "Relent": "To give in before the throws are shown. Your opponent wins, and you lose no trait.",
        "Retest": f"Another throw, at a price. {retesting(game)}",
        "Ability": "A skill on your sheet, with levels."
        + (" A level buys a retest, or cancels an Ability's retest." if "ability" in means else " It buys no retest."),
        "Cancel": "ability" in means and "To spend an Ability against an Ability's retest, so that the test stands.",
        "Willpower": f"Your resolve, in points. One {buys}wins outright or refreshes your traits.",
        "Outright": "A win bought with Willpower before the throw. A defender may spend one too, and then both throw.",
        "Overbid": "overbid" in means and f"A retest by weight of traits. {overbidding(game)} {MISTAKEN}",
        "Refresh": "To spend one Willpower between challenges, and get back your lost traits of one kind.",
        "Static challenge": "One against an obstacle, such as a lock, that the GM sets. The kit throws for it.",
        "Difficulty": "An obstacle's count of traits. It is secret until a tie or an overbid.",
        "Bonus trait": game.bonus_traits and BONUS,
        "Negative trait": game.negative_traits and f"A flaw on a sheet, such as Clumsy. {FLAWS}",
    }
    return {term: meaning for term, meaning in meanings.items() if meaning}


def how_to_play(game: Rulings) -> tuple[str, ...]:
    means = game.retests_left(()) if retested(game) else ()
    return (
        "Challenge someone by bidding a trait: Physical, Mental or Social. They bid one of the same kind, or relent.",
        f"Both throw at once. {judging(game)} The loser loses the trait that they bid; in a draw, both do.",
        retesting(game)
        + (" Another Ability can cancel an Ability's retest." if "ability" in means else "")
        + (f" {overbidding(game)} A mistaken one costs one more trait." if "overbid" in means else ""),
        "Willpower can win outright before the throw, or refresh one kind of trait between challenges.",
        " ".join(("From common practice, not the text:", STATIC, *([BONUS] if game.bonus_traits else [])))
        + (f" {FLAWS}" if game.negative_traits else ""),
        "Sheets and throws are secret. On one screen, pass the device when the curtain falls."
        + (f" {PRIVATE}" if game.private else ""),
        "The rules follow one group's summary of Mind's Eye Theatre (flouri.shyou.org).",
    )
