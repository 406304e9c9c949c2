"""The folds under a sheet: what a character gains, and what the GM corrects."""

from functools import partial
from typing import Any

from kit.core import IllegalMove
from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules.sheet import FATIGUE, HAND_SLOTS, STRESS, WOUND, Character
from kit.games.quiver.rules.state import State, Tie
from kit.games.quiver.widgets.base import QuiverPanel, Watch, folded
from kit.games.quiver.widgets.drawing import bond_label, item_label
from kit.games.quiver.widgets.forms import ItemFields, WhoFields
from kit.ui import Column, Fold, Form, MoveButton, Number, Row, Select, Text, reset, show

_AMENDED = ("guard", "armor", "hands", "status")


class SheetTools(Column):
    def __init__(self, panel: QuiverPanel) -> None:
        self._panel = panel
        self.gain = Fold("Pick up an item", self._build_gain, panel.refresh)
        self.suffer = Fold("Gain a condition", self._build_suffer)
        self.magic = Fold("Harvest a reagent, or learn a Word", self._build_magic)
        self.edit = Fold("Edit the character or the group", self._build_edit, panel.refresh)
        self.bonds = Fold("Edit or remove a bond", self._build_bonds, panel.refresh)
        self.amend = Fold("GM: harm, side effects and amendments", self._build_amend, panel.refresh)
        super().__init__(self.gain, self.suffer, self.magic, self.edit, self.bonds, self.amend, cls="pk-folds")

    def _build_gain(self) -> Any:
        panel = self._panel
        self.item, self.count, self.fields = Select("Item"), Number("How many", 1), ItemFields()
        panel.inputs(self.item)
        show(self.fields.signature, False)

        def move() -> m.Gain:
            return m.Gain(self.item.value or self.fields.item(), self.count.value, panel.key)

        # As the screen's owner, so that the GM can hand something over in a fight.
        return panel.move_form("Add it", move, self.item, self.count, self.fields, tone="primary", by_gm=True)

    def _build_suffer(self) -> Any:
        panel, other = self._panel, Text("Another condition", hint="Poisoned")
        known = [MoveButton(panel, name, partial(m.Suffer, name)) for name in (FATIGUE, STRESS, WOUND)]
        return Column(Row(*known), panel.move_form("Gain it", lambda: m.Suffer(other.value), other))

    def _build_magic(self) -> Any:
        form = self._panel.move_form
        source, effect = Text("Plant or creature", hint="Glowcap"), Text("Its property", hint="See in the dark")
        word = Text("A new Word")
        return Column(
            form("Harvest", lambda: m.Harvest(source.value, effect.value), source, effect),
            form("Learn the Word", lambda: m.Learn(word.value), word),
        )

    def _build_edit(self) -> Any:
        panel = self._panel
        self.who, self.group = WhoFields(), Text("Group identity")
        return Column(
            panel.move_form("Save", lambda: m.Describe(**self.who.read()), self.who).add_class("qv-stacked"),
            panel.move_form("Rename the group", lambda: m.NameGroup(self.group.value), self.group),
            panel.move_button("Retire the character", m.Retire, tone="danger"),
        )

    def _build_bonds(self) -> Any:
        panel = self._panel
        self.bond, self.sentence, self.how = Select("Bond"), Text("Its sentence"), Text("How it applies now")
        self.bond.add_class("pk-wide")
        self._bond_picked = Watch()
        panel.inputs(self.bond)

        def edit() -> m.EditBond:
            by, who, old = self.bond.value
            return m.EditBond(who, old, self.sentence.value, self.how.value, by)

        def remove() -> m.RemoveBond:
            by, who, old = self.bond.value
            return m.RemoveBond(who, old, by)

        fields = (self.bond, self.sentence, self.how)
        self.save_bond = panel.move_button("Save the bond", edit, *fields, tone="primary")
        self.remove_bond = panel.move_button("Remove the bond", remove, *fields, tone="danger")
        return Column(Form(*fields, self.save_bond, cls="qv-stacked"), Row(self.remove_bond))

    def _draw_bonds(self, view: State) -> None:
        # Of two that read alike, a move finds the first.
        ties: dict[tuple[str, str, str], Tie] = {}
        for tie in view.bonds_of(self._panel.key):
            ties.setdefault((tie.by, tie.to, tie.sentence), tie)
        self.bond.offer((bond_label(view, tie), found_by) for found_by, tie in ties.items())
        if self._bond_picked.changed(self.bond.value):
            reset(self.sentence, self.how)
        self.sentence.prefill(ties[self.bond.value].sentence)
        self.how.prefill(ties[self.bond.value].how)

    def _build_amend(self) -> Any:
        panel = self._panel
        form, button = partial(panel.move_form, by_gm=True), partial(panel.move_button, by_gm=True)
        damage, text = Number("Damage", 1), Text("Side effect")
        self.potion = Select("Potion")
        self.guard, self.armor = Number("Guard"), Number("Armor")
        self.hands = Select("Hand slots", range(HAND_SLOTS, -1, -1))
        self.status = Select("Standing", [("Up", "up"), ("Unconscious", "unconscious"), ("Dead", "dead")])
        self._potions = form(
            "Set the side effect", lambda: m.SideEffect(panel.key, self.potion.value, text.value), self.potion, text
        )
        return Column(
            form("Deal the damage", lambda: m.Harm(damage.value, panel.key), damage),
            self._potions,
            form("Amend", self._amendment, *(getattr(self, name) for name in _AMENDED)),
            Row(
                button("End potion effects", lambda: m.Amend(panel.key, end_effects=True)),
                button("Clear bonds", lambda: m.Amend(panel.key, clear_bonds=True)),
            ),
        )

    def _amendment(self) -> m.Amend:
        if (character := self._panel.character) is None:
            raise IllegalMove("This seat has no character to amend.")
        fields = {name: getattr(self, name).value for name in _AMENDED}
        return m.Amend(
            self._panel.key, **{name: new for name, new in fields.items() if new != getattr(character, name)}
        )

    def draw(self, view: State, character: Character) -> None:
        alive = character.status != "dead"
        if folded(self.gain, alive):
            self.item.offer([*((item_label(item), item.name) for item in view.lists.items), ("One of my own", "")])
            show(self.fields, not self.item.value)
        show(self.suffer, alive)
        show(self.magic, alive)
        if folded(self.edit, alive):
            self.who.fill(character)
            self.group.prefill(view.group)
        if folded(self.bonds, view.bonds_of(self._panel.key)):
            self._draw_bonds(view)
        if folded(self.amend, self._panel.is_gm):
            if show(self._potions, potions := character.carrying("potion")):
                waiting = [thing for thing in potions if not thing.side_effect]
                self.potion.offer((thing.name, thing.id) for thing in waiting or potions)
            for name in _AMENDED:
                getattr(self, name).prefill(getattr(character, name))
