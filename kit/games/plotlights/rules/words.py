"""The rules in words, as a game's rulings and house rules have them."""

from typing import Protocol

from kit.core import Move, counted, listed, signed
from kit.core.game import house_ruled
from kit.games.plotlights.rules.state import Kind, State

KINDS: dict[Kind, str] = {
    "attack": "an attack",
    "save": "a save",
    "check": "a check",
    "confirm": "a roll to confirm a critical",
}


OWN_D20 = "The kit's own: cards can be spent on a d20 that the table rolls for itself."
EDGES = "As is common practice, advantage rolls two d20s and keeps the higher, and disadvantage keeps the lower."
NO_VERDICT = "The kit's own: a roll with no target has a total and no verdict, though it can still fumble."
SECRET = "The kit's own: the GM may keep a target secret, and players then see no odds for it."


class Rules(Protocol):
    """What the other rule files ask of the game."""

    @property
    def d20(self) -> str: ...
    @property
    def returned_cards(self) -> str: ...
    def check(self, state: State, seat: str, move: Move) -> str | None: ...
    def bonus(self, cards: int) -> int: ...
    def helps(self, roll: Kind) -> bool: ...
    def bound(self, state: State, seat: str) -> list[str]: ...


def rolls_by_face(game: Rules) -> bool:
    """Whether `outcome` alone decides a roll from its face. If not, its odds must be counted through `play`."""
    return not house_ruled(game, "play", "_roll", "_verdict", "_checked_terms")


def in_cards(number: int) -> str:
    return counted(number, "card") if number else "no cards"


def plus(number: int) -> str:
    """A bonus or a modifier: +2, +0 or −1."""
    return signed(number) if number else "+0"


def worth(game: Rules) -> str:
    if house_ruled(game, "bonus"):
        counts = range(1, 5)
        return f"By a house rule, {listed(counts)} cards are worth {listed(plus(game.bonus(n)) for n in counts)}."
    return "Each card is worth half a point on a d20, and the bonus rounds down."


def no_help(game: Rules) -> str:
    """Which rolls take no cards."""
    if house_ruled(game, "helps"):
        unhelped = (name for kind, name in KINDS.items() if not game.helps(kind))
        return f"Cards never help {listed(('damage', *unhelped), 'or')}."
    return "Cards never help damage, nor a d20 that raises it, such as confirming a critical."


def keeping(game: Rules) -> str:
    if house_ruled(game, "bound", "spendable"):
        return "A house rule decides whether a gift must be used."
    return "On their turn in combat a player may keep a gift. At any other time they must use it."


def spending(game: Rules, spend: str) -> str:
    if house_ruled(game, "usable", "spendable"):
        return "A house rule decides which cards a roll can use."
    if spend == "all":
        return "A roll that uses cards uses all that are face up."
    return "A roll may use any number of the cards that are face up."


def judging(game: Rules) -> str:
    if house_ruled(game, "outcome"):
        return "A house rule decides whether a roll succeeds, fails or fumbles."
    return (
        ("A house rule decides the total. " if house_ruled(game, "total") else "")
        + "A total that meets the target succeeds. A natural 1 is always a fumble, and a natural 20 always succeeds "
        "on an attack or a save."
    )


def _barring(game: Rules, returned_cards: str) -> str:
    bars = returned_cards == "barred" and not house_ruled(game, "usable")
    return " Nobody can use a card that they have spent before, until a redeal." if bars else ""


def terms(game: Rules, spend: str, returned_cards: str) -> dict[str, str]:
    barred, own_verdict = _barring(game, returned_cards), house_ruled(game, "outcome")
    of_cards = {
        "Ready": f"A card that lies face up, to use on your own roll or to give. {spending(game, spend)}",
        "Spent": "A card that was used in this round. It lies face down, and becomes passable when the round ends.",
        "Passable": f"A used card that you can only give. It turns face up for the neighbour who gets it.{barred}",
        "Neighbour": "The player on either side of you. Only neighbours give each other cards.",
        "Gift": f"1, 3 or 5 cards, passed once to a neighbour who is about to roll. {keeping(game)}",
        "Bonus": f"What the cards that you use add to your roll. {worth(game)}",
        "Suspended": "The GM has stopped all giving and using of cards. Rolls go on without them.",
        "GM": "The game master, who runs the story, calls for rolls and holds no cards.",
        "Foes": "The GM's creatures, who share one turn in a combat.",
        "Round": "One turn for everyone in a combat. Outside combat, each roll is a round.",
        "Initiative": "The order of the turns in a combat.",
        "d20": "A die with twenty sides.",
        # With their articles, so that "saved" and "check your choice" stay plain words.
        KINDS["attack"].capitalize(): "A roll to hit a foe.",
        KINDS["save"].capitalize(): "A roll to escape a danger, such as a trap or a spell.",
        KINDS["check"].capitalize(): "A roll to do something hard, such as a leap or a lie.",
        "Critical": f"A hit that may do more damage, if a second roll confirms it. {no_help(game)}",
    }
    if game.d20 == "table":
        return of_cards
    return of_cards | {
        "AC or DC": "The target: a foe's Armour Class for an attack, or the Difficulty Class of a save or a check.",
        "Target": f"The number that a roll aims for. {judging(game)}",
        "Modifier": "What your character adds to this kind of roll, before any cards.",
        "Natural": "The number on the d20, before anything is added.",
        "Fumble": "The worst result. "
        + ("A house rule decides which rolls fumble." if own_verdict else "A natural 1 is one, whatever the bonus."),
        "Advantage": "Roll two d20s, and keep the higher.",
        "Disadvantage": "Roll two d20s, and keep the lower.",
    }


def how_to_play(game: Rules, spend: str, returned_cards: str) -> tuple[str, ...]:
    barred = _barring(game, returned_cards)
    return (
        f"Everyone but the GM starts with two cards. {worth(game)} {spending(game, spend)}",
        "Before a neighbour rolls you may give them 1, 3 or 5 cards, once: drag a card over, or tap cards and then "
        f"Give. {keeping(game)}",
        "A used card is spent until the round ends. Then it is passable: it turns face up for the neighbour you give "
        f"it to. Outside combat each roll is a round.{barred}",
        f"{judging(game)} {no_help(game)}",
        "Roll your own d20 as you always do: tap Spend, and add the bonus."
        if game.d20 == "table"
        else "The kit's additions: tap Spend to add cards to a d20 of your own. A roll can have advantage or "
        "disadvantage, no target, or one that only the GM knows.",
        "Plotlights is a house rule from d20forge.com.",
    )
