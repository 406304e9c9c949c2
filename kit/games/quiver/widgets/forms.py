"""Fields for an item or an adversary of the user's own."""

from typing import Any

from kit.games.quiver.rules.samples import KINDS, Adversary, Lists
from kit.games.quiver.rules.sheet import DICE, NEEDED, Character, Item
from kit.ui import Column, Number, Row, Select, Text, Toggle, show

DIE_OPTIONS = [(f"d{sides}", sides) for sides in DICE]
_USES = [("Only itself", ""), *((name, use) for use, name in NEEDED.items())]
PLAIN = Adversary(die=6, armor=1, health=6)


class ItemFields(Column):
    def __init__(self) -> None:
        self.name = Text("Item name")
        self.size = Select("Size", [("One slot", "normal"), ("Tiny", "tiny"), ("Bulky", "bulky")])
        self.die = Select("Attack die", [("Not a weapon", 0), *DIE_OPTIONS])
        self.use = Select("Counts as", _USES)
        self.stacks, self.armor, self.charges = Number("Stacks", 1), Number("Its Armor"), Number("Relic charges")
        self.origin, self.effect = Text("Relic's place of power"), Text("What it does")
        self.signature = Toggle("Signature item")
        super().__init__(
            Row(self.name, self.size, self.die, self.use),
            Row(self.stacks, self.armor, self.charges),
            Row(self.origin, self.effect, self.signature),
        )

    def item(self) -> Item:
        return Item(**{field: getattr(self, field).value for field in Item.__struct_fields__})

    def fill(self, item: Item) -> None:
        other = [(item.use.capitalize(), item.use)] if item.use and item.use not in NEEDED else []
        self.use.offer([*_USES, *other])
        for field in Item.__struct_fields__:
            getattr(self, field).prefill(getattr(item, field))


class AdversaryFields(Row):
    def __init__(self) -> None:
        self.name, self.die = Text("Adversary", PLAIN.name), Select("Die", DIE_OPTIONS, PLAIN.die)
        self.armor, self.health = Number("Armor", PLAIN.armor), Number("Health", PLAIN.health)
        self.die.add_class("pk-number")
        self.name.add_class("pk-wide")
        super().__init__(self.name, self.die, self.armor, self.health, cls="qv-numbers")

    def adversary(self) -> Adversary:
        return Adversary(self.die.value, self.armor.value, self.health.value, self.name.value)

    def fill(self, adversary: Adversary) -> None:
        for field in Adversary.__struct_fields__:
            getattr(self, field).prefill(getattr(adversary, field))


class EntryFields(Column):
    """The fields for one entry of a list, of whichever kind is in view."""

    def __init__(self) -> None:
        self.item, self.adversary = ItemFields(), AdversaryFields()
        self.word, self.bond = Text("Word"), Text("Bond")
        self._kinds: dict[str, Any] = dict(zip(KINDS, (self.item, self.adversary, self.word, self.bond), strict=True))
        super().__init__(*self._kinds.values())

    def turn_to(self, kind: str) -> None:
        for name, fields in self._kinds.items():
            show(fields, name == kind)

    def read(self, kind: str) -> Lists:
        if kind == "items":
            return Lists(items=(self.item.item(),))
        if kind == "adversaries":
            return Lists(adversaries=(self.adversary.adversary(),))
        return Lists(**{kind: (self._kinds[kind].value,)})

    def fill(self, kind: str, entry: Item | Adversary | str) -> None:
        fields = self._kinds[kind]
        (fields.prefill if isinstance(entry, str) else fields.fill)(entry)


class WhoFields(Column):
    """A character's name, pronouns, backgrounds and story."""

    def __init__(self) -> None:
        self.name, self.pronouns = Text("Character's name"), Text("Pronouns")
        self.past = Text("Past: description", hint="Disgraced"), Text("Past: occupation", hint="Gatekeeper")
        self.present = Text("Present: description", hint="Cheerful"), Text("Present: occupation", hint="Bodyguard")
        self.story = Text("Tell us about them", hint="Type it, or just say it aloud")
        pairs = ((self.name, self.pronouns), self.past, self.present)
        super().__init__(*(Row(*pair, cls="qv-line") for pair in pairs), self.story)

    def read(self) -> dict[str, Any]:
        pairs = {name: tuple(field.value for field in getattr(self, name)) for name in ("past", "present")}
        return {name: getattr(self, name).value for name in ("name", "pronouns", "story")} | pairs

    def fill(self, character: Character) -> None:
        for name in ("name", "pronouns", "story"):
            getattr(self, name).prefill(getattr(character, name))
        for field, text in zip((*self.past, *self.present), (*character.past, *character.present), strict=True):
            field.prefill(text)
