"""The rules in words, as a game's rulings and house rules have them."""

import re

from kit.core import Line, in_dice
from kit.core.game import house_ruled
from kit.games.tqb.rules.state import LOSES, WINS

CIRCUIT = "Each other seat, clockwise from the actor, rewards, punishes or passes once."
REWARDING, PUNISHING = "A reward comes from the giver's pool.", "The punisher keeps what they take."
JUDGING = "Reward gives your dice. Punish takes theirs."
RESULTS = {
    "victory": "Monologue of Victory",
    "defeat": "Monologue of Defeat",
    "guided": "Guided event",
    "failed": "The action fails",
}
_TOLD = {"victory": "how it goes right", "defeat": "how it goes wrong", "guided": "what happens", "failed": "how"}
FACES = {WINS: f"A {WINS} wins", LOSES: f"A {LOSES} loses"}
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


def result(outcome: str, actor: str, gm: str) -> str:
    if outcome == "guided":
        return f"a guided event. {gm}, as GM, tells {_TOLD[outcome]}."
    return f"a {RESULTS[outcome]}. {actor} tells {_TOLD[outcome]}."


def invitation(outcome: str, actor: str, gm: str) -> str:
    """Calls on whoever narrates."""
    return f"{gm if outcome == 'guided' else actor}, tell us {_TOLD[outcome]}."


def failing(rescue: bool) -> str:
    who = "has no dice once everyone has decided" if rescue else "runs out of dice"
    return f"An actor who {who} fails without a roll."


def reading(game: object, one_and_six: str) -> str:
    if house_ruled(game, "outcome"):
        return "A house rule decides whether a roll is a victory, a defeat or the GM's to guide."
    return _READING[one_and_six]


def reading_ahead(game: object, one_and_six: str) -> str:
    """As `reading`, before a roll that a house rule may yet read its own way."""
    return reading(game, one_and_six) + (" A house rule may change that." * house_ruled(game, "play", "_roll"))


def sharing(game: object) -> str:
    if house_ruled(game, "split"):
        return "A house rule decides how the harmed and the GM share the spent dice."
    return "The harmed share the spent dice equally, and the GM takes what is left."


def _limit(punish_limit: int | None) -> str:
    return f"up to {in_dice(punish_limit)} " if punish_limit else ""


def terms(game: object, one_and_six: str, rescue: bool, punish_limit: int | None) -> dict[str, str]:
    read = reading_ahead(game, one_and_six)
    return {
        "Announce": "Say what your character tries to do. The others judge it before you roll.",
        "Actor": "The player whose action it is.",
        "Pool": "The dice that a player holds. Those that are rolled leave it, whatever they show.",
        "Motif": "A few words on what a character or the game is about. Playing to them should earn rewards.",
        "Reward": f"Give the actor dice for an action that you like. {REWARDING}",
        "Punish": f"Take {_limit(punish_limit) or 'dice '}from the actor for an action that you dislike. {PUNISHING} "
        f"{failing(rescue)}",
        "Pass": "Neither reward nor punish.",
        "Monologue": "The actor, and not the GM, tells what happens.",
        "Victory": f"The actor tells {_TOLD['victory']}. {read}",
        "Defeat": f"The actor tells {_TOLD['defeat']}. {read}",
        "Guided": f"Neither a victory nor a defeat: the GM tells {_TOLD['guided']}.",
        "Harmed": f"The other players whose characters the action hurt. {sharing(game)}",
        "GM": "The game master, who plays the world, and has a pool like everyone else.",
    }


def how_to_play(game: object, one_and_six: str, rescue: bool, punish_limit: int | None) -> tuple[str, ...]:
    limit = _limit(punish_limit)
    return (
        "On your turn, announce what your character does.",
        f"Everyone else, clockwise, rewards you from their own pool, punishes you by taking {limit}from yours, or "
        f"passes. Playing to your motifs should earn rewards. {failing(rescue)}",
        f"Roll as many of your dice as you like. {reading(game, one_and_six)} You tell your own victory or defeat, "
        "in a Monologue.",
        f"The dice rolled are spent. Name the players whose characters you harmed. {sharing(game)}",
        "The variant is Andrew Martin's (The Forge, 2004), after The Questing Beast and The Pool.",
    )
