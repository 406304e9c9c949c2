"""Guided creation: who you are, what you carry, and then your bonds and the group."""

from functools import partial
from typing import Any, Literal

from msgspec import to_builtins

from kit.core import BadInput, counted, listed
from kit.core.dice import NoDice
from kit.core.html import h
from kit.games.quiver.rules.creation import (
    STARTING_ITEMS,
    STARTING_POTIONS,
    bonds_wanted,
    described,
    picks_a_bond,
    ready_made,
)
from kit.games.quiver.rules.entries import checked_item
from kit.games.quiver.rules.moves import Bond, Create, NameGroup, ReadyMade
from kit.games.quiver.rules.samples import once_each, sample_kits
from kit.games.quiver.rules.scene import Scene
from kit.games.quiver.rules.sheet import Character, Item
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import drawing
from kit.games.quiver.widgets.base import QuiverPanel, buttons, kept
from kit.games.quiver.widgets.forms import ItemFields, WhoFields
from kit.ui import Actions, Board, Column, Fold, Form, MoveButton, Picks, Row, Select, Split, Text, reset, show
from kit.ui.drafts import drafts_in, remember

STEPS = ("Who you are", "What you carry", "Bonds", "The group")
_EXTRAS = {"grimoire": "Words", "alchemy": "potions"}


def step(number: int) -> Any:
    return h("h3", f"Step {number} of {len(STEPS)}: {STEPS[number - 1]}")


class Creation(Column):
    """The first two steps, which end in one `Create`. Words and potions are a page of their own in the second."""

    def __init__(self, panel: QuiverPanel, key: str) -> None:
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
        self.create = MoveButton(
            panel,
            "Create the character",
            self._move,
            "primary",
            then=self._clear,
            warn=lambda: panel.warning(self._move()),
        )
        self.back = panel.button("Back", lambda: self._turn(max(1, self._step - 1)), "quiet")
        self.further, self.tally = panel.button("", lambda: self._turn(3), "primary"), Board()
        self.words.add_class("qv-words")
        panel.inputs(self.signature, *self.items, self.words, self.more_words, *self.potions)
        self._magic, self._alchemy = Column(self.words, self.more_words), Row(*self.potions)
        self._first = Split(Form(self.who, self.onward, cls="qv-stacked"), self.ready)
        self._gear = Column(self.kits, Row(self.signature, *self.items, cls="qv-pairs"))
        ending = Row(self.create, self.further, self.back, cls="pk-buttons")
        picking = Column(self._gear, self._magic, self._alchemy, self.tally, ending, self.invent)
        self._second = Split(picking, self.preview)
        super().__init__(self.heading, self._first, self._second)
        remember(panel, f"creation {key}", self._progress, self._restore)

    @property
    def begun(self) -> bool:
        return any(map(any, self.who.read().values()))

    def _progress(self) -> object:
        return to_builtins((self._step, self._own)) if self.begun else None

    def _restore(self, data: object) -> None:
        number, own = kept(data, tuple[Literal[1, 2, 3], list[Item]])
        self._own = once_each(map(checked_item, own))
        self._turn(number)

    def _clear(self) -> None:
        self._own = ()
        reset(self)
        self._turn(1)

    def _turn(self, number: int) -> None:
        self._step = number
        self._panel.refresh()

    def _to_items(self) -> None:
        panel = self._panel
        described(Scene(panel.game, panel.seat.view, panel.key), panel.key, Character(**self.who.read()))
        self._turn(2)

    def _take_kit(self, names: tuple[str, ...]) -> None:
        for choice, name in zip((self.signature, *self.items), names, strict=True):
            choice.enter(name)

    def _build_invent(self) -> Any:
        self.fields = ItemFields()
        return Form(self.fields, self._panel.button("Pick this item", self._invented), cls="qv-stacked")

    def _invented(self) -> None:
        item = checked_item(self.fields.item())
        self._own = once_each((item, *self._own))
        self.invent.is_open = False
        reset(self.fields)
        self._panel.refresh()
        free = next((choice for choice in self.items if not choice.value), self.items[-1])
        (self.signature if item.signature else free).enter(item.name)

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

    def offer(self, view: State) -> None:
        """Brings the choices up to date, also while another seat is in play."""
        self._items = {item.name: item for item in once_each((*self._own, *view.lists.items))}
        for choice in (self.signature, *self.items):
            own = (item for item in self._own if item.signature == (choice is self.signature))
            items = once_each((*own, *view.lists.to_pick(choice is self.signature)))
            choice.offer([("Choose…", ""), *((drawing.item_label(item), item.name) for item in items)])
        self.words.offer((word, word) for word in view.lists.words)

    def draw(self, view: State) -> None:
        extras = [name for use, name in _EXTRAS.items() if use in self._uses()]
        self._step = min(self._step, 3 if extras else 2)
        self.heading.draw(step(min(2, self._step)))
        self.ready.begin()
        self.kits.begin()
        if show(self._first, self._step == 1):
            taken = {character.name for character in view.characters.values()}
            free = [each for each in ready_made() if each.name not in taken] or ready_made()
            move = partial(self._panel.drawn_move, self.ready)
            offers = [move(f"{it.name}, {' '.join(it.present)}", ReadyMade(it.name)) for it in free]
            self.ready.draw(buttons(offers, label="Or take one of the kit's own characters", cls="qv-pairs"))
        if not show(self._second, self._step > 1):
            return
        on_offer = {(item.name, item.signature) for item in self._items.values()}
        kits = [
            self.kits.plain(kit.name, partial(self._take_kit, (kit.signature, *kit.items)))
            for kit in sample_kits()
            if on_offer >= {(kit.signature, True), *((name, False) for name in kit.items)}
        ]
        self.kits.draw(
            h("p.pk-muted", "Bring light, food, weapons and Armor. The samples are the play kit's, not Quiver's."),
            buttons(kits, label="Start from a sample kit, or pick freely", cls="qv-threes"),
        )
        for part in (self._gear, self.invent):
            show(part, self._step == 2)
        show(self._magic, self._step == 3 and "grimoire" in self._uses())
        show(self._alchemy, self._step == 3 and "alchemy" in self._uses())
        more = show(self.further, extras and self._step == 2)
        self.further.description = f"Next: {listed(extras)}" if extras else ""
        self.create.offer(when=not more)
        try:
            key = self._panel.key
            made = self._panel.game.play(view, key, self._move(), NoDice()).state.characters[key]
        except BadInput as refusal:
            # What the next page asks for is not missing yet.
            self.tally.draw(not more and h("p.pk-note", refusal, role="status"))
            self.preview.draw()
        else:
            self.tally.draw(h("p.pk-muted.qv-narrow", drawing.slots_used(made)))
            self.preview.draw(drawing.slots(made))


class Ties(Column):
    """The last two steps, shown on the sheet until they are done. Everyone fills them in at once.

    Only the player turns from one step to another. When somebody else's move settles a step, it stays and says so.
    """

    def __init__(self, panel: QuiverPanel) -> None:
        self.heading = Board()
        self.other, self.sentence = Select("Bond with"), Select("The bond")
        self.own, self.how = Text("Your own sentence"), Text("How it applies", hint="Agree it together")
        fields = (self.sentence, self.own, self.other, self.how)
        self.bond = panel.move_button("Make the bond", self._bond, *fields, tone="primary")
        self.identity = Text("The group's identity", hint="Who are you, together?")
        self.name = panel.move_button("Name the group", self._name, self.identity, tone="primary")
        self.sentence.add_class("pk-wide")
        panel.inputs(*fields, self.identity)
        self._panel = panel
        self._step: int | None = None
        self._bonding, self._naming = Form(*fields, self.bond), Form(self.identity, self.name)
        self.overtaken = Actions(panel)
        super().__init__(self.heading, self._bonding, self._naming, self.overtaken, cls="qv-guide")

    def _bond(self) -> Bond:
        return Bond(self.other.value or "", self.sentence.value or self.own.value, self.how.value)

    def _name(self) -> NameGroup:
        return NameGroup(self.identity.value)

    def turn(self, number: int | None = None) -> None:
        """To this step, or with None to whichever is due."""
        self._step = number

    def _go(self, number: int | None, *forms: Form) -> None:
        reset(*forms)
        self.turn(number)
        self._panel.refresh()

    def _due(self, view: State, key: str) -> int | None:
        # The first to finish has nobody to bond with yet, and waits at that step.
        early = view.living == [key] and not view.group and any(it not in (key, view.gm) for it in view.keys)
        return 3 if picks_a_bond(view, key) or early else None if view.group else 4

    def draw(self, view: State) -> None:
        key, character = self._panel.key, view.characters.get(self._panel.key)
        forms = {3: self._bonding, 4: self._naming}
        typing = [number for number, form in forms.items() if any(it.entered for _, it in drafts_in(form))]
        self.overtaken.begin()
        if not (character and key in view.living and (typing or not (character.owes or view.fight))):
            show(self, False)
            return
        due = self._due(view, key)
        if not typing:
            self._step = self._step or due
        number = typing[0] if typing and self._step not in typing else self._step
        if not show(self, number) or number is None:
            return
        picking, alone = picks_a_bond(view, key), view.living == [key]
        show(self._naming, number == 4)
        if bonding := show(self._bonding, number == 3 and (number in typing or not alone)):
            self._draw_bond(view, key)
        # A phone's drop-down list cuts a sentence short.
        chosen = bonding and self.sentence.value and h("p.qv-narrow", h("q", self.sentence.value))
        self.heading.draw(step(number), bonding and picking and h("p.pk-muted", self._to_go(view, key)), chosen)
        label, onward = "Drop what I wrote" if number in typing else "Go on", None
        if number == 4 and view.group:
            news = f"The group has just been named: “{view.group}”"
        elif number == 4:
            news = "You have a bond to pick after this." if picking else ""
        elif alone and not bonding:
            news = "Your bonds come next, as soon as another player has a character."
            label, onward = (label, None) if view.group else ("Name the group meanwhile", 4)
        else:
            news = "" if picking else self._panel.check(self._bond()) or ""
        if show(self.overtaken, news):
            go = self.overtaken.plain(label, partial(self._go, onward, forms[number]))
            self.overtaken.draw(h("p.pk-note", news, role="status"), buttons(go))

    def _to_go(self, view: State, key: str) -> str:
        if wanted := bonds_wanted(view, key):
            return f"{counted(wanted, 'bond')} to go. One that another player picks counts too."
        return "1 bond to go. Others have chosen you, and everyone picks once."

    def _draw_bond(self, view: State, key: str) -> None:
        sentences, others = view.lists.bonds, [other for other in view.living if other != key]
        self.other.offer((view.called(other), other) for other in others)
        self.sentence.offer([*sentences, ("Write my own", "")])
        # Each player starts on a different sentence, which nobody else's pick can change.
        turn = view.keys.index(key) + len(view.keys) * sum(tie.by == key for tie in view.bonds)
        self.sentence.prefill(sentences[turn % len(sentences)])
        show(self.own, not self.sentence.value)
        self.bond.offer()
