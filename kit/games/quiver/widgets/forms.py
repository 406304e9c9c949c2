"""The fields for a character, an item or an adversary. Each function gives their box, and a way to read them."""

from collections.abc import Callable
from typing import Any

from kit.games.quiver.rules.samples import Adversary
from kit.games.quiver.rules.sheet import DICE, NEEDED, Character, Item
from kit.ui import Panel

DIE_OPTIONS = [(f"d{sides}", sides) for sides in DICE]
PLAIN, BLANK_ITEM, NOBODY = Adversary(die=6, armor=1, health=6), Item(""), Character("", ("", ""), ("", ""))
_SIZES = [("One slot", "normal"), ("Tiny", "tiny"), ("Bulky", "bulky")]
_USES = [("Only itself", ""), *((name, use) for use, name in NEEDED.items())]


def item_fields(panel: Panel, item: Item = BLANK_ITEM, may_be_signature: bool = True) -> tuple[Any, Callable[[], Item]]:
    other_use = [(item.use.capitalize(), item.use)] if item.use and item.use not in NEEDED else []
    fields: dict[str, Any] = {
        "name": panel.text("Item name", item.name),
        "size": panel.select("Size", _SIZES, item.size),
        "die": panel.select("Attack die", [("Not a weapon", 0), *DIE_OPTIONS], item.die),
        "use": panel.select("Counts as", [*_USES, *other_use], item.use),
        "stacks": panel.number("Stacks", item.stacks),
        "armor": panel.number("Its Armor", item.armor),
        "charges": panel.number("Relic charges", item.charges),
        "origin": panel.text("Relic's place of power", item.origin),
        "effect": panel.text("What it does", item.effect),
    }
    if may_be_signature:
        fields["signature"] = panel.toggle("Signature item", item.signature)
    each = tuple(fields.values())
    box = panel.column(each[:4], each[4:7], each[7:])
    return box, lambda: Item(**{name: field.value for name, field in fields.items()})


def adversary_fields(
    panel: Panel, adversary: Adversary = PLAIN, named: bool = True, about: object = None
) -> tuple[Any, Callable[[], Adversary]]:
    name = panel.text("Adversary", adversary.name, about=about, cls="pk-wide") if named else None
    die = panel.select("Die", DIE_OPTIONS, adversary.die, about=about, cls="pk-number")
    armor = panel.number("Armor", adversary.armor, about=about)
    health = panel.number("Health", adversary.health, about=about)
    box = panel.row(name, die, armor, health, cls="qv-numbers")
    return box, lambda: Adversary(die.value, armor.value, health.value, name.value if name else adversary.name)


def who_fields(panel: Panel, who: Character = NOBODY) -> tuple[Any, Callable[[], dict[str, Any]]]:
    """A character's name, pronouns, backgrounds and story, which are read as a move's keywords."""

    def background(when: str, now: tuple[str, str], *hints: str) -> list[Any]:
        labels = f"{when}: description", f"{when}: occupation"
        return [panel.text(*each) for each in zip(labels, now, hints, strict=True)]

    name, pronouns = panel.text("Character's name", who.name), panel.text("Pronouns", who.pronouns)
    past = background("Past", who.past, "Disgraced", "Gatekeeper")
    present = background("Present", who.present, "Cheerful", "Bodyguard")
    story = panel.text("Tell us about them", who.story, "Type it, or just say it aloud")
    box = panel.column([panel.row(pair, cls="qv-line") for pair in ([name, pronouns], past, present)], story)
    return box, lambda: {
        "name": name.value,
        "pronouns": pronouns.value,
        "past": tuple(each.value for each in past),
        "present": tuple(each.value for each in present),
        "story": story.value,
    }
