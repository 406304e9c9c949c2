"""The folds under a sheet: what a character gains, and what the GM corrects."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kit.games.quiver.rules import moves as m
from kit.games.quiver.rules.sheet import FATIGUE, HAND_SLOTS, STRESS, WOUND, Character
from kit.games.quiver.rules.state import State, Tie
from kit.games.quiver.widgets.base import QuiverPanel
from kit.games.quiver.widgets.drawing import bond_label, item_label
from kit.games.quiver.widgets.forms import item_fields, who_fields

_STANDINGS = [("Up", "up"), ("Unconscious", "unconscious"), ("Dead", "dead")]


def sheet_tools(panel: QuiverPanel, view: State, character: Character) -> Iterator[Any]:
    fold = partial(panel.fold, about=panel.key)
    if character.status != "dead":
        yield fold("Pick up an item", partial(_pick_up, panel, view))
        yield fold("Gain a condition", partial(_conditions, panel))
        yield fold("Harvest a reagent, or learn a Word", partial(_magic, panel))
        yield fold("Edit the character or the group", partial(_edit, panel, view, character))
    if view.bonds_of(panel.key):
        yield fold("Edit or remove a bond", partial(_bonds, panel, view))
    if panel.is_gm:
        yield fold("GM: harm, side effects and amendments", partial(_gm_tools, panel, character))


def _pick_up(panel: QuiverPanel, view: State) -> Any:
    item = panel.select("Item", [*((item_label(item), item.name) for item in view.lists.items), ("One of my own", "")])
    count, (own, typed) = panel.number("How many", 1), item_fields(panel, may_be_signature=False)
    return panel.move_form(
        "Add it",
        lambda: m.Gain(item.value or typed(), count.value, panel.key),
        item,
        count,
        not item.value and own,
        then=partial(panel.clear, own),
        tone="primary",
        by_gm=True,  # As the screen's owner, so that the GM can hand something over in a fight.
    )


def _conditions(panel: QuiverPanel) -> Iterator[Any]:
    yield tuple(panel.move_button(name, m.Suffer(name), dim=False) for name in (FATIGUE, STRESS, WOUND))
    yield panel.move_form("Gain it", m.Suffer, panel.text("Another condition", hint="Poisoned"))


def _magic(panel: QuiverPanel) -> Iterator[Any]:
    source, effect = panel.text("Plant or creature", hint="Glowcap"), panel.text("Its property", hint="See in the dark")
    yield panel.move_form("Harvest", m.Harvest, source, effect)
    yield panel.form(m.Learn, "Learn the Word")


def _edit(panel: QuiverPanel, view: State, character: Character) -> Iterator[Any]:
    fields, who = who_fields(panel, character)
    yield panel.move_form("Save", lambda: m.Describe(**who()), fields, cls="qv-stacked")
    yield panel.move_form("Rename the group", m.NameGroup, panel.text("Group identity", view.group))
    yield panel.move_button("Retire the character", m.Retire, tone="danger", dim=False)


def _bonds(panel: QuiverPanel, view: State) -> Iterator[Any]:
    # Of two that read alike, a move finds the first.
    ties: dict[tuple[str, str, str], Tie] = {}
    for tie in view.bonds_of(panel.key):
        ties.setdefault((tie.by, tie.to, tie.sentence), tie)
    bond = panel.select("Bond", ((bond_label(view, tie), found_by) for found_by, tie in ties.items()), cls="pk-wide")
    tie = ties[bond.value]
    sentence = panel.text("Its sentence", tie.sentence, about=bond.value)
    how = panel.text("How it applies now", tie.how, about=bond.value)

    def edit() -> m.EditBond:
        return m.EditBond(tie.to, tie.sentence, sentence.value, how.value, tie.by)

    fields, remove = (bond, sentence, how), m.RemoveBond(tie.to, tie.sentence, tie.by)
    yield panel.move_form("Save the bond", edit, *fields, tone="primary", cls="qv-stacked")
    yield panel.row(panel.move_button("Remove the bond", remove, *fields, tone="danger", dim=False))


def _gm_tools(panel: QuiverPanel, character: Character) -> Iterator[Any]:
    key, form = panel.key, partial(panel.move_form, by_gm=True)
    damage = panel.number("Damage", 1)
    yield form("Deal the damage", lambda: m.Harm(damage.value, key), damage)
    if potions := character.carrying("potion"):
        waiting = [thing for thing in potions if not thing.side_effect] or potions
        potion, text = panel.select("Potion", ((it.name, it.id) for it in waiting)), panel.text("Side effect")
        yield form("Set the side effect", lambda: m.SideEffect(key, potion.value, text.value), potion, text)
    fields: dict[str, Any] = {
        "guard": panel.number("Guard", character.guard),
        "armor": panel.number("Armor", character.armor),
        "hands": panel.select("Hand slots", range(HAND_SLOTS, -1, -1), character.hands),
        "status": panel.select("Standing", _STANDINGS, character.status),
    }

    def amend() -> m.Amend:
        return m.Amend(key, **{name: it.value for name, it in fields.items() if it.value != getattr(character, name)})

    yield form("Amend", amend, *fields.values())
    yield (
        panel.move_button("End potion effects", m.Amend(key, end_effects=True), dim=False, by_gm=True),
        panel.move_button("Clear bonds", m.Amend(key, clear_bonds=True), dim=False, by_gm=True),
    )
