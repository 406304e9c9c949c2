"""Guided creation: who you are, what you carry, and then your bonds and the group."""

from functools import partial
from typing import Any

from kit.core import BadInput, counted
from kit.core.dice import NoDice
from kit.core.html import h
from kit.games.quiver.moves import Bond, Create, NameGroup, ReadyMade
from kit.games.quiver.rules.creation import STARTING_ITEMS, STARTING_POTIONS, bonds_wanted, described, ready_made
from kit.games.quiver.rules.entries import checked_item
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.samples import once_each, sample_kits
from kit.games.quiver.sheet import Character, Item
from kit.games.quiver.state import State
from kit.games.quiver.widgets import drawing
from kit.games.quiver.widgets.base import Actions, QuiverPanel, buttons
from kit.games.quiver.widgets.forms import ItemFields, WhoFields
from kit.ui import Board, Column, Fold, Form, MoveButton, Picks, Row, Select, Split, Text, show

STEPS = ("Who you are", "What you carry", "Bonds", "The group")


def step(number: int) -> Any:
    return h("h3", f"Step {number} of {len(STEPS)}: {STEPS[number - 1]}")


class Creation(Column):
    """The first two steps, which end in one `Create`."""

    def __init__(self, panel: QuiverPanel) -> None:
        self._panel, self._step = panel, 1
        self._own: tuple[Item, ...] = ()
        self._items: dict[str, Item] = {}
        self.heading, self.ready, self.kits, self.preview = Board(), Actions(panel), Actions(panel), Board()
        self.who = WhoFields()
        self.onward = panel.button("Next: pick items", self._to_items, "primary")
        self.signature = Select("Signature item")
        self.items = [Select(f"Starting item {n + 1}") for n in range(STARTING_ITEMS)]
        self.words, self.more_words = (
            Picks("Words in the Grimoire: two or more"),
            Text("Other Words", hint="Salt, Moth"),
        )
        self.potions = [Text(f"Potion {n + 1}: effect") for n in range(STARTING_POTIONS)]
        self.invent = Fold("An item of your own", self._build_invent)
        self.create = MoveButton(panel, "Create the character", self._move, "primary")
        self.back = panel.button("Back", lambda: self._turn(1), "quiet")
        panel.inputs(self.signature, *self.items, self.words, self.more_words, *self.potions)
        self._magic, self._alchemy = Column(self.words, self.more_words), Row(*self.potions)
        self._first = Split(Form(self.who, self.onward, cls="qv-stacked"), self.ready)
        picking = Column(self.kits, Row(self.signature, *self.items), self._magic, self._alchemy, self.invent)
        self._second = Split(picking, Column(self.preview, Row(self.create, self.back)))
        super().__init__(self.heading, self._first, self._second)

    def _turn(self, number: int) -> None:
        self._step = number
        self._panel.refresh()

    def _to_items(self) -> None:
        panel = self._panel
        described(Scene(panel.game, panel.seat.view, panel.key), panel.key, Character(**self.who.read()))
        self._turn(2)

    def _take_kit(self, names: tuple[str, ...]) -> None:
        for choice, name in zip((self.signature, *self.items), names, strict=True):
            choice.value = name

    def _build_invent(self) -> Any:
        self.fields = ItemFields()
        return Form(self.fields, self._panel.button("Pick this item", self._invented), cls="qv-stacked")

    def _invented(self) -> None:
        item = checked_item(self.fields.item())
        self._own = once_each((item, *self._own))
        self.invent.is_open = False
        self._panel.refresh()
        free = next((choice for choice in self.items if not choice.value), self.items[-1])
        (self.signature if item.signature else free).value = item.name

    def _uses(self) -> set[str]:
        return {self._items[it.value].use for it in (self.signature, *self.items) if it.value in self._items}

    def _move(self) -> Create:
        own = {item.name: item for item in self._own}
        signature, *items = (own.get(it.value) or it.value or "" for it in (self.signature, *self.items))
        typed = filter(str.strip, self.more_words.value.split(","))
        return Create(
            signature=signature,
            items=tuple(filter(None, items)),
            words=(*self.words.value, *typed) if "grimoire" in self._uses() else (),
            potions=tuple(it.value for it in self.potions if it.value.strip()) if "alchemy" in self._uses() else (),
            **self.who.read(),
        )

    def draw(self, view: State) -> None:
        self.heading.draw(step(self._step))
        self.ready.begin()
        self.kits.begin()
        if show(self._first, self._step == 1):
            taken = {character.name for character in view.characters.values()}
            free = [each for each in ready_made() if each.name not in taken] or ready_made()
            offers = [self.ready.move(f"{it.name}, {' '.join(it.present)}", ReadyMade(it.name)) for it in free]
            self.ready.draw(buttons(offers, label="Or take one of the kit's own characters"))
        if not show(self._second, self._step == 2):
            return
        self._items = {item.name: item for item in once_each((*self._own, *view.lists.items))}
        for choice in (self.signature, *self.items):
            listed = (it for it in self._items.values() if it.signature == (choice is self.signature))
            choice.offer([("Choose…", ""), *((drawing.item_label(item), item.name) for item in listed)])
        on_offer = {(item.name, item.signature) for item in self._items.values()}
        kits = [
            self.kits.plain(kit.name, partial(self._take_kit, (kit.signature, *kit.items)))
            for kit in sample_kits()
            if on_offer >= {(kit.signature, True), *((name, False) for name in kit.items)}
        ]
        self.kits.draw(
            h("p.pk-muted", "Bring light, food, weapons and Armor. The samples are the play kit's, not Quiver's."),
            buttons(kits, label="Start from a sample kit, or pick freely"),
        )
        if show(self._magic, "grimoire" in self._uses()):
            self.words.offer((word, word) for word in view.lists.words)
        show(self._alchemy, "alchemy" in self._uses())
        self.create.offer()
        try:
            made = self._panel.game.play(view, self._panel.key, self._move(), NoDice()).state
            self.preview.draw(drawing.slots(made.characters[self._panel.key]))
        except BadInput as refusal:
            self.preview.draw(h("p.pk-note", refusal, role="status"))


class Ties(Column):
    """The last two steps, shown on the sheet until they are done."""

    def __init__(self, panel: QuiverPanel) -> None:
        self.heading = Board()
        self.other, self.sentence = Select("Bond with"), Select("The bond")
        self.own, self.how = Text("Your own sentence"), Text("How it applies", hint="Agree it together")
        self.bond = MoveButton(panel, "Make the bond", self._bond, "primary", then=self._clear)
        self.identity = Text("The group's identity", hint="Who are you, together?")
        self.name = MoveButton(panel, "Name the group", lambda: NameGroup(self.identity.value), "primary")
        self.sentence.add_class("pk-wide")
        panel.inputs(self.sentence)
        self._panel = panel
        self._bonding = Form(self.sentence, self.own, self.other, self.how, self.bond)
        self._naming = Form(self.identity, self.name)
        super().__init__(self.heading, self._bonding, self._naming, cls="qv-guide")

    def _bond(self) -> Bond:
        return Bond(self.other.value or "", self.sentence.value or self.own.value, self.how.value)

    def _clear(self) -> None:
        self.own.value = self.how.value = ""

    @staticmethod
    def due(view: State, key: str) -> bool:
        return bool(bonds_wanted(view, key) or not view.group) and key in view.living and not view.fight

    def draw(self, view: State) -> None:
        key = self._panel.key
        wanted = bonds_wanted(view, key)
        note = wanted and h("p.pk-muted", f"{counted(wanted, 'bond')} to go. One that another player picks counts too.")
        self.heading.draw(step(3 if wanted else 4), note or None)
        show(self._naming, not wanted)
        if show(self._bonding, wanted):
            used = {bond.sentence for bond in view.bonds}
            self.other.offer((view.called(other), other) for other in view.living if other != key)
            self.sentence.offer([*(it for it in view.lists.bonds if it not in used), ("Write my own", "")])
            show(self.own, not self.sentence.value)
