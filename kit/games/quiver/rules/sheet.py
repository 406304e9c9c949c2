"""Items, conditions and the character who carries them."""

from typing import Literal

from msgspec import Struct

from kit.core.checks import ChecksKeywords

DICE = (4, 6, 8, 10, 12)
UNARMED = 4
GUARD = 6
HAND_SLOTS, BODY_SLOTS = 2, 10
WHOLE = 2
"""Room is counted in halves of a slot."""

FATIGUE, WOUND, STRESS = "Fatigue", "Wound", "Stress"

LOSE_ITEM, ACTION_BANE, REACTION_BANE, WEAKENED, EXPOSED, LOSE_LIMB, UNCONSCIOUS, DEAD = range(3, 11)
TREATABLE = (ACTION_BANE, REACTION_BANE, WEAKENED, EXPOSED)
WOUNDS = {
    1: "a scratch",
    2: "a scar",
    LOSE_ITEM: "an item is destroyed",
    ACTION_BANE: "a bane on Action rolls",
    REACTION_BANE: "a bane on Reaction rolls",
    WEAKENED: "own attacks step down",
    EXPOSED: "enemy attacks step up",
    LOSE_LIMB: "a limb is lost",
    UNCONSCIOUS: "out cold",
    DEAD: "death",
}

Size = Literal["tiny", "normal", "bulky"]
Purpose = Literal[
    "", "ration", "poultice", "grimoire", "tinker", "cooking", "alchemy", "instrument", "reagent", "potion"
]
Status = Literal["up", "unconscious", "dead"]
Place = Literal["hands", "body", "loose"]

NEEDED: dict[Purpose, str] = {
    "ration": "Ration",
    "poultice": "Poultice",
    "grimoire": "Grimoire",
    "tinker": "Tinker's Kit",
    "cooking": "Cooking Gear",
    "alchemy": "Alchemical Supplies",
    "instrument": "Musical Instrument",
}
"""The items that a rule asks for, by the names that the rules give them."""


class Item(Struct, frozen=True, omit_defaults=True, metaclass=ChecksKeywords):
    """A kind of item.

    >>> quiver.Item("Boar Spear", size="bulky", die=8)
    Item(...)

    `size` is "tiny", "normal" or "bulky", and `stacks` is how many fit in one slot. A weapon has a `die`, and `armor`
    adds to its bearer's. A relic has `charges`, which come back at its `origin`. `use` names the rule that it serves,
    such as "ration". `effect` describes it, and `signature` makes it a signature item.
    """

    name: str
    size: Size = "normal"
    stacks: int = 1
    die: int = 0
    armor: int = 0
    charges: int = 0
    origin: str = ""
    use: Purpose = ""
    effect: str = ""
    signature: bool = False

    @property
    def halves(self) -> int:
        return 1 if self.size == "tiny" else 4 if self.size == "bulky" else WHOLE

    @property
    def tags(self) -> list[str]:
        """Its numbers, as a list of items would print them."""
        tags = (
            self.die and f"d{self.die}",
            self.armor and f"Armor {self.armor}",
            self.size != "normal" and self.size.capitalize(),
            self.stacks > 1 and f"Stacks {self.stacks}",
            self.charges and f"Relic, {self.charges} {'charge' if self.charges == 1 else 'charges'}",
        )
        return [tag for tag in tags if tag]


class Thing(Struct, frozen=True, omit_defaults=True):
    """What fills a slot: an item, a stack of them, or a condition. Only a condition with no slot is "loose"."""

    id: int
    item: Item
    place: Place = "body"
    count: int = 1
    wear: int = 0
    """Armor lost and not yet mended."""
    spent: int = 0
    """A relic's charges used."""
    words: tuple[str, ...] = ()
    side_effect: str = ""
    condition: bool = False
    row: int = 0
    """A wound's row of the table."""
    treated: bool = False

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    @property
    def armor(self) -> int:
        return self.item.armor - self.wear

    @property
    def charges(self) -> int:
        return self.item.charges - self.spent


class Burden(Struct, frozen=True, omit_defaults=True):
    """What weighs on the pool of a seat with no character. A sheet works this out by itself.

    >>> quiver.Reaction(burden=quiver.Burden(conditions=2, wounded=True))
    Reaction(banes=0, intent='', burden=Burden(conditions=2, wounded=True, full=False))

    `conditions` is how many the roller has, `wounded` says that one is a wound, and `full` that the pack is full.
    """

    conditions: int = 0
    wounded: bool = False
    full: bool = False


class Character(Struct, frozen=True, omit_defaults=True):
    name: str
    past: tuple[str, str]
    """A description and an occupation."""
    present: tuple[str, str]
    pronouns: str = ""
    story: str = ""
    things: tuple[Thing, ...] = ()
    guard: int = GUARD
    hands: int = HAND_SLOTS
    status: Status = "up"
    effects: tuple[str, ...] = ()
    """Potions drunk and still at work."""
    wounds_due: int = 0
    """Wounds gained and not yet rolled."""
    loss_due: bool = False
    """A wound destroys an item, which is not yet picked."""
    last_id: int = 0

    @property
    def backgrounds(self) -> tuple[str, str]:
        return " ".join(self.past), " ".join(self.present)

    @property
    def items(self) -> list[Thing]:
        return [thing for thing in self.things if not thing.condition]

    @property
    def conditions(self) -> list[Thing]:
        return [thing for thing in self.things if thing.condition]

    @property
    def wounds(self) -> list[Thing]:
        return [thing for thing in self.things if thing.row]

    @property
    def armor(self) -> int:
        return sum(thing.armor for thing in self.things)

    @property
    def slots(self) -> int:
        return self.hands + BODY_SLOTS

    @property
    def full(self) -> bool:
        return self.room("hands") + self.room("body") == 0 or bool(self.at("loose"))

    @property
    def burden(self) -> Burden:
        return Burden(len(self.conditions), bool(self.wounds), self.full)

    @property
    def weapon(self) -> Thing | None:
        """The best weapon in hand."""
        return max((thing for thing in self.at("hands") if thing.item.die), key=lambda it: it.item.die, default=None)

    @property
    def owes(self) -> Literal["break", "loss", "wound"] | None:
        """What must be settled before anything else: room for a condition, a destroyed item, or a wound roll."""
        if self.status == "dead":
            return None
        if self.at("loose") and self.items:
            return "break"
        return "loss" if self.loss_due else "wound" if self.wounds_due else None

    def at(self, place: Place) -> list[Thing]:
        return [thing for thing in self.things if thing.place == place]

    def room(self, place: Place) -> int:
        """Free halves of a slot."""
        slots = self.hands if place == "hands" else BODY_SLOTS
        return slots * WHOLE - sum(thing.item.halves for thing in self.at(place))

    def carrying(self, use: Purpose) -> list[Thing]:
        return [thing for thing in self.things if thing.item.use == use]

    def suffering(self, name: str) -> list[Thing]:
        return [thing for thing in self.things if thing.condition and thing.name == name]

    def untreated(self, row: int) -> int:
        """How many wounds of this row are having their effect."""
        return sum(thing.row == row and not thing.treated for thing in self.things)


def die_of(weapon: Thing | None) -> int:
    """An attack's die before any steps."""
    return weapon.item.die if weapon else UNARMED


class Fighter(Struct, frozen=True, metaclass=ChecksKeywords):
    """A character as a `duel` sees them.

    >>> quiver.Fighter(die=8, armor=2, wounds=1)
    Fighter(die=8, armor=2, wounds=1, steps_down=0, steps_up=0)

    `die` is the number of sides of the attack die. `wounds` already held add to the wound roll. `steps_down` lowers the
    fighter's die, and `steps_up` raises the adversary's.
    """

    die: int
    armor: int = 0
    wounds: int = 0
    steps_down: int = 0
    steps_up: int = 0
