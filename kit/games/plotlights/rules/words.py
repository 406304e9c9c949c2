"""The rules in words, as a game's rulings and house rules have them."""

from typing import TYPE_CHECKING

from kit.core import listed, signed
from kit.core.game import overrides
from kit.games.plotlights.rules.state import Kind

if TYPE_CHECKING:
    from kit.games.plotlights.rules.game import Game

KINDS: dict[Kind, str] = {
    "attack": "an attack",
    "save": "a save",
    "check": "a check",
    "confirm": "a roll to confirm a critical",
}


def house_ruled(game: "Game", *methods: str) -> bool:
    """Whether a subclass has changed any of these methods."""
    from kit.games.plotlights.rules.game import Game  # The rules import these words.

    return overrides(game, Game, *methods)


def plus(number: int) -> str:
    """A bonus or a modifier: +2, +0 or −1."""
    return signed(number) if number else "+0"


def worth(game: "Game") -> str:
    if house_ruled(game, "bonus"):
        counts = range(1, 5)
        return f"By a house rule, {listed(counts)} cards are worth {listed(plus(game.bonus(n)) for n in counts)}."
    return "Each card is worth half a point on a d20, and the bonus rounds down."


def no_help(game: "Game") -> str:
    """Which rolls take no cards."""
    if house_ruled(game, "helps"):
        unhelped = (name for kind, name in KINDS.items() if not game.helps(kind))
        return f"Cards never help {listed(('damage', *unhelped), 'or')}."
    return "Cards never help damage, nor a d20 that raises it, such as confirming a critical."


def keeping(game: "Game") -> str:
    if house_ruled(game, "bound", "spendable"):
        return "A house rule decides whether a gift must be used."
    return "On their turn in combat a player may keep a gift. At any other time they must use it."


def spending(game: "Game") -> str:
    if house_ruled(game, "usable", "spendable"):
        return "A house rule decides which cards a roll can use."
    if game.spend == "all":
        return "A roll that uses cards uses all that are face up."
    return "A roll may use any number of the cards that are face up."


def judging(game: "Game") -> str:
    if house_ruled(game, "outcome"):
        return "A house rule decides whether a roll succeeds, fails or fumbles."
    return (
        "A house rule decides the total. "
        * house_ruled(game, "total")
        + "A total that meets the target succeeds. A natural 1 is always a fumble, and a natural 20 always succeeds "
        "on an attack or a save."
    )


def how_to_play(game: "Game") -> tuple[str, ...]:
    barred = " Nobody can use a card that they have spent before, until a redeal."
    return (
        f"Everyone but the GM starts with two cards. {worth(game)} {spending(game)}",
        "Before a neighbour rolls you may give them 1, 3 or 5 cards, once: drag a card over, or tap cards and then "
        f"Give. {keeping(game)}",
        "A used card is spent until the round ends. Then it is passable: it turns face up for the neighbour you give "
        "it to. Outside combat each roll is a round."
        + barred
        * (game.returned_cards == "barred" and not house_ruled(game, "usable")),
        f"{judging(game)} {no_help(game)}",
        "Plotlights is a house rule from d20forge.com.",
    )
