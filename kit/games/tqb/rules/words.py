"""The rules in words, as a game's rulings and house rules have them."""

import re

from kit.core import Line, in_dice
from kit.core.game import house_ruled
from kit.games.tqb.rules.state import LOSES, WINS

CIRCUIT = "Each other seat, clockwise from the actor, rewards, punishes or passes once."
REWARDING, PUNISHING = "A reward comes from the giver's pool.", "The punisher keeps what they take."
RESULTS = {
    "victory": "a Monologue of Victory. {actor} tells how it goes right.",
    "defeat": "a Monologue of Defeat. {actor} tells how it goes wrong.",
    "guided": "a guided event. {gm}, as GM, tells what happens.",
}
_READING = {
    "victory": f"Any {WINS} is a victory; otherwise any {LOSES} is a defeat; otherwise the GM guides.",
    "defeat": f"Any {LOSES} is a defeat; otherwise any {WINS} is a victory; otherwise the GM guides.",
    "cancel": f"Each {WINS} cancels a {LOSES}. Any {WINS} left is a victory and any {LOSES} left is a defeat; "
    "otherwise the GM guides.",
}


def dice_moved(line: Line) -> str:
    """The dice that changed hands, as the line for a reward or a punishment ends by saying: "13 dice"."""
    found = re.search(r"[\d,]+ (die|dice)(?=\.$)", line.text)
    return found[0] if found else "no dice"


def failing(rescue: bool) -> str:
    who = "has no dice once everyone has decided" if rescue else "runs out of dice"
    return f"An actor who {who} fails without a roll."


def reading(game: object, one_and_six: str) -> str:
    if house_ruled(game, "outcome"):
        return "A house rule decides whether a roll is a victory, a defeat or the GM's to guide."
    return _READING[one_and_six]


def sharing(game: object) -> str:
    if house_ruled(game, "split"):
        return "A house rule decides how the harmed and the GM share the spent dice."
    return "The harmed share the spent dice equally, and the GM takes what is left."


def how_to_play(game: object, one_and_six: str, rescue: bool, punish_limit: int | None) -> tuple[str, ...]:
    limit = f"up to {in_dice(punish_limit)} " if punish_limit else ""
    return (
        "On your turn, announce what your character does.",
        f"Everyone else, clockwise, rewards you from their own pool, punishes you by taking {limit}from yours, or "
        f"passes. Playing to your motifs should earn rewards. {failing(rescue)}",
        f"Roll as many of your dice as you like. {reading(game, one_and_six)} You tell your own victory or defeat, "
        "in a Monologue.",
        f"The dice rolled are spent. Name the players whose characters you harmed. {sharing(game)}",
        "The variant is Andrew Martin's (The Forge, 2004), after The Questing Beast and The Pool.",
    )
