"""An item as a rulebook prints it: `Bow (d6, Bulky)`, `Buckler +1 Armor`, `Rations x3`."""

import re
from typing import Any

from kit.core import BadInput
from kit.core.words import quoted
from kit.files import cells
from kit.games.quiver.rules import entries
from kit.games.quiver.rules.sheet import Item

_TAGS = {
    "size": r"(tiny|bulky)",
    "signature": r"(signature|starting)(?: item)?",
    "die": r"(?:(?:damage|dmg|attack|die) ?)?1?(d\d+)(?: (?:damage|dmg|attack))?",
    "armor": r"armou?r ?\+?(\d{1,9})|\+?(\d{1,9}) ?(?:to )?armou?r",
    "stacks": r"(?:stacks?(?: of| to| up to)?|uses|[x×]) ?(\d{1,9})|"
    r"(\d{1,9}) ?(?:uses?|stacks?|per slot|[x×])|stack(?:s|able)",
    "charges": r"charges? ?(\d{1,9})|(\d{1,9}) ?charges?|relic",
}
_USUAL_STACK = 3

Tags = list[tuple[str, Any]]
"""Each field that is set, with its value. A word that is no tag is an "effect"."""


def damage(cell: str) -> tuple[int, str]:
    """An attack die, and any words after it, as in `1d8 slashing`."""
    found = re.fullmatch(r"(?i)(1? ?d ?\d+)[ ,]+([^\d]+)", cell)
    return entries.attack_die(cells.die(found[1] if found else cell), "an attack die"), found[2] if found else ""


def is_signature(cell: str) -> bool:
    word = cells.folded(cell).removesuffix("s").removesuffix("item")
    return word == "signature" or (word != "starting" and cells.yes_no(cell))


def _tag(words: str) -> Tags:
    for key, pattern in _TAGS.items():
        if found := re.fullmatch(pattern, " ".join(words.replace(":", " ").casefold().split())):
            text = "".join(found.groups(""))
            parse: Any = {"size": str, "signature": is_signature, "die": lambda die: damage(die)[0]}.get(key, int)
            return [(key, parse(text) if text else None)]
    if re.fullmatch(r"(?i)1?d\d+ [^\d]+", words):
        return list(zip(("die", "effect"), damage(words), strict=True))
    return []


def read(cell: str) -> Tags:
    parts = [part.strip() for line in cell.splitlines() for part in re.split("[,;/]", cells.text(line or "-"))]
    return [tag for part in parts if part.strip("-") for tag in _tag(part) or [("effect", part)]]


def _name_and_tags(name: str) -> tuple[str, Tags]:
    """Brackets with no tag in them, as in `Rope (50 ft)`, are part of the name. Outside them a tag has a number."""
    tags: Tags = []
    for found in re.finditer(r" ?[(\[]([^()\[\]]+)[)\]]", name):
        if any(key != "effect" for key, _ in read(found[1])):
            name, tags = name.replace(found[0], ""), tags + read(found[1])
    words = name.split()
    if words[1:] and re.fullmatch(r"\d+[x×]", words[0]):
        tags += _tag(words.pop(0))
    at = 1
    while at < len(words):
        if re.search(r"\d", last := " ".join(words[at:])) and (tag := _tag(last)):
            words, tags, at = " ".join(words[:at]).rstrip(" ,:-–—").split(), tags + tag, 0
        at += 1
    return " ".join(words), tags


def item(fields: dict[str, Any], notes: list[str]) -> Item:
    """From a row's cells, by column."""
    name, tags = _name_and_tags(fields.pop("name"))
    tags += [*fields.pop("tags", ()), *(("size", size) for size in ("bulky", "tiny") if fields.pop(size, None))]
    tags += zip(("die", "effect"), fields.pop("die", ()), strict=False)
    for key, value in tags:
        if key != "effect" and value is not None and fields.setdefault(key, value) != value:
            raise BadInput(f"{name} is given two different values for its {key}.")
    if words := ", ".join(value for key, value in tags if key == "effect" and value):
        fields["effect"] = ". ".join(filter(None, [words, fields.get("effect")]))
        notes.append(f"{quoted(words)} is no tag that the rules use, so it only describes {quoted(name)}.")
    if ("charges", None) in tags and "charges" not in fields:
        notes.append(f"{quoted(name)} is read as an ordinary item. A relic needs a number, as in “3 charges”.")
    if ("stacks", None) in tags and "stacks" not in fields:
        fields["stacks"] = _USUAL_STACK
        notes.append(f"{quoted(name)} stacks {_USUAL_STACK} to a slot, the kit's guess. For another, write “Stacks 5”.")
    if re.search(
        r"(?i)\b\d*d\d|[+x×]\d|\d ?(?:armou?r|damage|uses|charges)|[(\[].*\b(?:armou?r|stacks|bulky|tiny)\b", name
    ):
        notes.append(f"All of {quoted(name)} is read as a name, with no tag such as d8 or Armor 2.")
    return entries.checked_item(Item(name, **fields))
