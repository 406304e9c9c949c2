"""The rules in words, for How to play and the log. Each sentence follows the rulings, and any house rule."""

from kit.core import listed
from kit.core.game import house_ruled
from kit.games.quiver.rules.rulings import Rules
from kit.games.quiver.rules.sheet import GUARD

_BLOWS = {
    "crit": "The die's top face is a crit: full damage, whatever the Armor.",
    "hit": "Above the Armor is a hit, for the difference.",
    "graze": "At or under the Armor is a graze, which wears the Armor down.",
    "retaliation": "Under the Armor wears it down, and the attacker takes retaliation.",
}


def success(game: Rules, dice: int) -> str:
    """What a pool of this many dice needs."""
    if house_ruled(game, "succeeds"):
        return "A house rule decides what succeeds." if dice else "With no dice, roll two: a house rule reads them."
    if not (faces := listed((face for face in range(1, 7) if face in game.winning_faces()), "or")):
        return "No face succeeds."
    return f"Any {faces} succeeds." if dice else f"With no dice, roll two: both must be {faces}."


def push(game: Rules) -> str:
    again = f" You may push one roll up to {game.pushes} times." if game.pushes > 1 else ""
    return f"After a failure you may push: take a Fatigue, which fills a slot, and reroll.{again}"


def blow(game: Rules, kind: str, *, adversary: bool = False) -> str:
    """Why an attack came out as this kind of blow."""
    if house_ruled(game, "attack") or (adversary and house_ruled(game, "adversary_attack")):
        return "A house rule decides what this attack does."
    if kind == "retaliation" and house_ruled(game, "retaliation"):
        return f"{_BLOWS['graze']} A house rule decides the retaliation."
    return _BLOWS[kind]


def guard(game: Rules) -> str:
    if house_ruled(game, "absorb"):
        return "A house rule decides what damage does to Guard, and when it wounds."
    return "Each time Guard reaches 0 there is a wound, Guard resets, and the rest of the damage carries over."


def wound(game: Rules) -> str:
    if house_ruled(game, "wound_row"):
        return "Roll a d6: a house rule decides the wound's row."
    return f"Roll a d6 and add the wounds held, {'' if game.wound_roll_counts_new else 'not '}counting this one."


def _pools(game: Rules) -> tuple[str, str]:
    action = "To try something risky, make an Action roll."
    reaction = "To avoid trouble or cast a spell, make a Reaction roll."
    if house_ruled(game, "pool"):
        return action, f"{reaction} A house rule decides how many dice each roll has."
    return (
        f"{action} Take a d6 each for being unwounded, having room in your pack, a fitting background, useful "
        "equipment and a helper. Each bane takes one away.",
        f"{reaction} Start with six dice, and lose one for each condition, one more if you are wounded, one for a "
        "full pack, and one for each bane.",
    )


def _attacks(game: Rules) -> str:
    said = ["Roll your weapon's die against Armor."]
    if house_ruled(game, "stepped", "attack_die", "adversary_die"):
        said = ["Roll an attack die against Armor: a house rule decides which."]
    if house_ruled(game, "attack"):
        said.append("A house rule decides what it does.")
    else:
        back = "if you rolled under it you take the difference yourself"
        said.append(
            "Its top face is a crit for full damage. Above the Armor you deal the difference. Otherwise the Armor "
            f"drops by 1, and {'a house rule decides what you take' if house_ruled(game, 'retaliation') else back}."
        )
    if house_ruled(game, "adversary_attack"):
        said.append("A house rule decides what an adversary's attack does.")
    elif not game.adversaries_take_retaliation:
        said.append("Adversaries take no retaliation.")
    return " ".join(said)


def how_to_play(game: Rules) -> tuple[str, ...]:
    return (
        "Make a character, or take a ready-made one. You have two hand slots and ten on the body. Conditions take "
        "slots too, and with none free something breaks. Drag a thing to move it, or tap it for what it can do.",
        *_pools(game),
        " ".join(dict.fromkeys((success(game, 1), success(game, 0), push(game)))),
        "A fight opens with a Reaction roll: fail it and you miss the first round. Any player starts a round and "
        "picks who is next. The adversaries go last. Once a turn you may also try a Maneuver, such as digging in your "
        "pack, but it always draws an attack.",
        _attacks(game),
        f"You start a fight with {GUARD} Guard, which takes the damage. {guard(game)} Each wound is rolled for. "
        + wound(game),
        "In camp, eat a Ration and sleep to clear a Fatigue; a second Ration clears another. Going without adds one. "
        "You may also do one useful thing, if you have its tool. Only a stay in town heals wounds.",
        "Quiver's text has no lists of items, adversaries, Words or bonds. The samples are the kit's own, and the GM "
        "can bring others, or edit them. The kit also lets you rewrite a bond, or bring a sheet from another table.",
    )


def terms(game: Rules) -> dict[str, str]:
    action, reaction = _pools(game)

    def dice(effect: str) -> str:
        return "A house rule decides what it does to a roll." if house_ruled(game, "pool") else effect

    helps = dice("It adds a die to an Action roll.")
    return {
        "Action": action,
        "Reaction": reaction,
        "Pool": f"The six-sided dice that you roll together. {success(game, 1)}",
        "Zero pool": success(game, 0),
        "Background": f"Who your character was, or is now, if that suits the task. {helps}",
        "Equipment": f"Something you carry that suits the task. {helps}",
        "Assistance": f"Help from another character. {helps}",
        "Bane": f"Anything that makes the task harder, as the GM judges. {dice('Each takes away a die.')}",
        "Push": push(game),
        "Slot": "Room for one thing in your hands or your pack. Items and conditions compete for it.",
        "Condition": "Fatigue, Stress, a wound or the like. It fills a slot, and with none free an item breaks. "
        + dice("Each takes a die from your Reaction rolls."),
        "Fatigue": "A condition that comes of a push, a failed spell or a bad night. A Ration and sleep clear one.",
        "Stress": "A condition that music in camp clears, as does a stay in town.",
        "Wound": f"A condition that lasts until town, and may be fatal. {wound(game)}",
        "Guard": f"What takes damage for you. It is {GUARD} when a fight starts. {guard(game)}",
        "Armor": f"What an attack die is rolled against. {_attacks(game)}",
        "Crit": blow(game, "crit"),
        "Graze": blow(game, "graze"),
        "Retaliation": f"Damage to the attacker. {blow(game, 'retaliation')}",
        "Health": "The damage that an adversary can take before it is out. The GM may hide it.",
        "Initiative": "The Reaction roll that opens a fight. Fail it, and you miss the first round.",
        "Upper hand": "The party is ready for the fight, so all act in the first round without rolling.",
        "Maneuver": "An extra Action roll on your turn, such as digging in your pack. It always draws an attack.",
        "Spell": "Two Words from a Grimoire, cast with a Reaction roll. Failing costs a Fatigue.",
        "Grimoire": "A book of Words. To cast a spell, hold it and nothing else in both hands.",
        "Ration": "A meal. Eat one and sleep in camp to clear a Fatigue.",
        "Poultice": "It lifts the effect of a Treatable wound until the next camp.",
        "Relic": "An item with charges, which come back when you rest at its place of power.",
        "Bulky": "An item that takes two slots.",
        "Tiny": "An item that takes half a slot.",
        "Signature item": "The one special thing that a character starts with.",
        "Bond": "A sentence that ties your character to another's.",
    }
