"""The folds under a sheet: what a character gains, and what the GM corrects."""

from functools import partial
from typing import Any

from kit.core import IllegalMove
from kit.games.quiver.moves import Amend, Describe, Gain, Harm, Harvest, Learn, NameGroup, Retire, SideEffect, Suffer
from kit.games.quiver.sheet import FATIGUE, HAND_SLOTS, STRESS, WOUND, Character
from kit.games.quiver.state import State
from kit.games.quiver.widgets.base import QuiverPanel, folded
from kit.games.quiver.widgets.drawing import item_label
from kit.games.quiver.widgets.forms import ItemFields, WhoFields
from kit.ui import Column, Fold, Form, MoveButton, Number, Row, Select, Text, show


class SheetTools(Column):
    def __init__(self, panel: QuiverPanel) -> None:
        self._panel = panel
        self._loaded: dict[str, object] = {}
        self.gain = Fold("Pick up an item", self._build_gain, panel.refresh)
        self.suffer = Fold("Gain a condition", self._build_suffer)
        self.magic = Fold("Harvest a reagent, or learn a Word", self._build_magic)
        self.edit = Fold("Edit the character or the group", self._build_edit, panel.refresh)
        self.amend = Fold("GM: harm, side effects and amendments", self._build_amend, panel.refresh)
        super().__init__(self.gain, self.suffer, self.magic, self.edit, self.amend, cls="pk-folds")

    def _build_gain(self) -> Any:
        panel = self._panel
        self.item, self.count, self.fields = Select("Item"), Number("How many", 1), ItemFields()
        panel.inputs(self.item)
        show(self.fields.signature, False)

        def move() -> Gain:
            return Gain(self.item.value or self.fields.item(), self.count.value, panel.key)

        # As the screen's owner, so that the GM can hand something over in a fight.
        self.add = MoveButton(panel, "Add it", move, "primary", by_gm=True)
        return Form(self.item, self.count, self.fields, self.add)

    def _build_suffer(self) -> Any:
        panel, other = self._panel, Text("Another condition", hint="Poisoned")
        known = [MoveButton(panel, name, partial(Suffer, name)) for name in (FATIGUE, STRESS, WOUND)]
        return Column(Row(*known), Form(other, MoveButton(panel, "Gain it", lambda: Suffer(other.value))))

    def _build_magic(self) -> Any:
        panel = self._panel
        source, effect = Text("Plant or creature", hint="Glowcap"), Text("Its property", hint="See in the dark")
        word = Text("A new Word")
        return Column(
            Form(source, effect, MoveButton(panel, "Harvest", lambda: Harvest(source.value, effect.value))),
            Form(word, MoveButton(panel, "Learn the Word", lambda: Learn(word.value))),
        )

    def _build_edit(self) -> Any:
        panel = self._panel
        self.who, self.group = WhoFields(), Text("Group identity")
        return Column(
            Form(self.who, MoveButton(panel, "Save", lambda: Describe(**self.who.read())), cls="qv-stacked"),
            Form(self.group, MoveButton(panel, "Rename the group", lambda: NameGroup(self.group.value))),
            MoveButton(panel, "Retire the character", Retire, "danger"),
        )

    def _build_amend(self) -> Any:
        panel = self._panel

        def by_gm(label: str, make: Any) -> MoveButton:
            return MoveButton(panel, label, make, by_gm=True)

        damage, text = Number("Damage", 1), Text("Side effect")
        self.potion = Select("Potion")
        self.guard, self.armor = Number("Guard"), Number("Armor")
        self.hands = Select("Hand slots", range(HAND_SLOTS, -1, -1))
        self.status = Select("Standing", [("Up", "up"), ("Unconscious", "unconscious"), ("Dead", "dead")])
        self._potions = Form(
            self.potion,
            text,
            by_gm("Set the side effect", lambda: SideEffect(panel.key, self.potion.value, text.value)),
        )
        return Column(
            Form(damage, by_gm("Deal the damage", lambda: Harm(damage.value, panel.key))),
            self._potions,
            Form(self.guard, self.armor, self.hands, self.status, by_gm("Amend", self._amendment)),
            Row(
                by_gm("End potion effects", lambda: Amend(panel.key, end_effects=True)),
                by_gm("Clear bonds", lambda: Amend(panel.key, clear_bonds=True)),
            ),
        )

    def _amendment(self) -> Amend:
        if (character := self._panel.character) is None:
            raise IllegalMove("This seat has no character to amend.")
        fields = {name: getattr(self, name).value for name in ("guard", "armor", "hands", "status")}
        return Amend(self._panel.key, **{name: new for name, new in fields.items() if new != getattr(character, name)})

    def _stale(self, form: str, source: object) -> bool:
        """Fields are refilled only when what they show has changed, so that another's move spoils no typing."""
        before, self._loaded[form] = self._loaded.get(form), (self._panel.key, source)
        return before != self._loaded[form]

    def draw(self, view: State, character: Character) -> None:
        alive = character.status != "dead"
        if folded(self.gain, alive):
            self.item.offer([*((item_label(item), item.name) for item in view.lists.items), ("One of my own", "")])
            show(self.fields, not self.item.value)
        show(self.suffer, alive)
        show(self.magic, alive)
        story = (character.name, character.pronouns, character.past, character.present, character.story, view.group)
        if folded(self.edit, alive) and self._stale("edit", story):
            self.who.fill(character)
            self.group.value = view.group
        if folded(self.amend, self._panel.is_gm):
            if show(self._potions, potions := character.carrying("potion")):
                waiting = [thing for thing in potions if not thing.side_effect]
                self.potion.offer((thing.name, thing.id) for thing in waiting or potions)
            if self._stale("amend", numbers := (character.guard, character.armor, character.hands, character.status)):
                self.guard.value, self.armor.value, self.hands.value, self.status.value = numbers
