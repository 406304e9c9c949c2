"""Guided creation: who you are, what you carry, and then your bonds and the group."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from kit.core import BadInput, counted, listed
from kit.core.dice import NoDice
from kit.core.html import Html, h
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
from kit.games.quiver.widgets.base import QuiverPanel, buttons
from kit.games.quiver.widgets.forms import item_fields, who_fields

STEPS = ("Who you are", "What you carry", "Bonds", "The group")
_EXTRAS = {"grimoire": "Words", "alchemy": "potions"}


def step(number: int) -> Any:
    return h("h3", f"Step {number} of {len(STEPS)}: {STEPS[number - 1]}")


class Creation:
    """One drawing of the first two steps, which end in one `Create`. Words and potions are a third page, in step two.

    Making it asks for the fields of every page, which keeps their drafts. `draw` shows the page that the player is on.
    """

    def __init__(self, panel: QuiverPanel, view: State, key: str) -> None:
        self._panel, self._view = panel, view
        self._part = partial(panel.within, f"creation {key}", about=key)
        with self._part():
            self._who_fields, self._who = who_fields(panel)
            self._own = panel.memo("own items", (), tuple[Item, ...])
            self._items = {item.name: item for item in once_each((*self._own.value, *view.lists.items))}
            self._picks = [panel.select("Signature item", self._options(signature=True))]
            options = self._options(signature=False)
            self._picks += [panel.select(f"Starting item {n + 1}", options) for n in range(STARTING_ITEMS)]
            self._invent = panel.fold("An item of your own", self._own_item)
            self._words = panel.picks(
                "Words in the Grimoire: two or more", ((word, word) for word in view.lists.words), cls="qv-words"
            )
            self._more_words = panel.text("Other Words", hint="Salt, Moth")
            self._potions = [panel.text(f"Potion {n + 1}: effect") for n in range(STARTING_POTIONS)]
            # Last, since a reload can return to the third page only once the items that call for it are back.
            self._page = panel.memo("page", 1, Literal[1, 2, 3])

    @property
    def begun(self) -> bool:
        return any(map(any, self._who().values()))

    def _options(self, signature: bool) -> list[tuple[str, str]]:
        own = (item for item in self._own.value if item.signature == signature)
        items = once_each((*own, *self._view.lists.to_pick(signature)))
        return [("Choose…", ""), *((drawing.item_label(item), item.name) for item in items)]

    def _own_item(self) -> Any:
        fields, typed = item_fields(self._panel)

        def pick() -> None:
            item, (signature, *others) = checked_item(typed()), self._picks
            self._own.value = once_each((item, *self._own.value))
            self._invent.is_open = False
            self._panel.clear(fields)
            free = next((choice for choice in others if not choice.value), others[-1])
            (signature if item.signature else free).enter(item.name)

        return self._panel.form_row(fields, self._panel.button("Pick this item", pick), cls="qv-stacked")

    def _turn(self, page: int) -> None:
        self._page.value = page

    def _to_items(self) -> None:
        panel = self._panel
        described(Scene(panel.game, panel.seat.view, panel.key), panel.key, Character(**self._who()))
        self._turn(2)

    def _take_kit(self, names: tuple[str, ...]) -> None:
        with self._panel.quietly():
            for choice, name in zip(self._picks, names, strict=True):
                choice.enter(name)

    def _uses(self) -> set[str]:
        return {self._items[it.value].use for it in self._picks if it.value in self._items}

    def _move(self) -> Create:
        own = {item.name: item for item in self._own.value}
        signature, *items = (own.get(it.value) or it.value or "" for it in self._picks)
        typed = filter(str.strip, self._more_words.value.split(","))
        return Create(
            signature=signature,
            items=tuple(filter(None, items)),
            words=(*self._words.value, *typed) if "grimoire" in self._uses() else (),
            potions=tuple(it.value for it in self._potions if it.value.strip()) if "alchemy" in self._uses() else (),
            **self._who(),
        )

    def draw(self) -> Any:
        panel, extras = self._panel, [name for use, name in _EXTRAS.items() if use in self._uses()]
        self._turn(page := min(self._page.value, 3 if extras else 2))
        with self._part():
            heading = panel.board("step", step(min(2, page)))
            return panel.column(heading, self._who_you_are() if page == 1 else self._what_you_carry(page, extras))

    def _who_you_are(self) -> Any:
        panel, taken = self._panel, {character.name for character in self._view.characters.values()}
        free = [each for each in ready_made() if each.name not in taken] or ready_made()
        offers = [panel.taps.move(f"{it.name}, {' '.join(it.present)}", ReadyMade(it.name)) for it in free]
        onward = panel.button("Next: pick items", self._to_items, "primary")
        return panel.split(
            panel.form_row(self._who_fields, onward, cls="qv-stacked"),
            panel.board("ready-made", buttons(offers, label="Or take one of the kit's own characters", cls="qv-pairs")),
        )

    def _what_you_carry(self, page: int, extras: list[str]) -> Any:
        panel, more = self._panel, bool(extras) and page == 2
        if more:
            onward = panel.button(f"Next: {listed(extras)}", partial(self._turn, 3), "primary", key="Next")
        else:
            drafts = self._who_fields, self._own, *self._picks, self._invent, self._words, self._more_words, self._page
            clear = partial(panel.clear, *drafts, *self._potions)
            onward = panel.move_button("Create the character", self._move, tone="primary", then=clear)
        back = panel.button("Back", partial(self._turn, page - 1), "quiet")
        tally: Html | None
        try:
            made = panel.game.play(self._view, panel.key, self._move(), NoDice()).state.characters[panel.key]
            tally, preview = h("p.pk-muted.qv-narrow", drawing.slots_used(made)), drawing.slots(made)
        except BadInput as refusal:
            # What the next page asks for is not missing yet.
            tally, preview = None if more else h("p.pk-note", refusal, role="status"), None
        return panel.split(
            panel.column(
                self._gear() if page == 2 else self._extras(),
                panel.board("tally", tally),
                panel.row(onward, back, cls="pk-buttons"),
                page == 2 and self._invent,
            ),
            panel.board("preview", preview),
        )

    def _gear(self) -> Iterator[Any]:
        on_offer = {(item.name, item.signature) for item in self._items.values()}
        kits = [
            self._panel.taps.plain(kit.name, partial(self._take_kit, (kit.signature, *kit.items)))
            for kit in sample_kits()
            if on_offer >= {(kit.signature, True), *((name, False) for name in kit.items)}
        ]
        yield self._panel.board(
            "kits",
            h("p.pk-muted", "Bring light, food, weapons and Armor. The samples are the play kit's, not Quiver's."),
            buttons(kits, label="Start from a sample kit, or pick freely", cls="qv-threes"),
        )
        yield self._panel.row(self._picks, cls="qv-pairs")

    def _extras(self) -> Iterator[Any]:
        if "grimoire" in self._uses():
            yield [self._words, self._more_words]
        if "alchemy" in self._uses():
            yield self._panel.row(self._potions)


def bonds_and_group(panel: QuiverPanel, view: State, character: Character, visit: object) -> Any:
    """The last two steps, shown on the sheet until they are done, and then None. Everyone fills them in at once.

    Only the player turns from one step to another. When somebody else's move settles a step, it stays and says so.
    When `visit` changes, it turns to whichever step is due.
    """
    key, bonds = panel.key, view.lists.bonds
    # Each player starts on a different sentence, which nobody else's pick can change.
    turn = view.keys.index(key) + len(view.keys) * sum(tie.by == key for tie in view.bonds)
    options = [*bonds, ("Write my own", "")]
    sentence = panel.select("The bond", options, bonds[turn % len(bonds)], about=key, cls="pk-wide")
    own = panel.text("Your own sentence", about=key)
    other = panel.select("Bond with", ((view.called(it), it) for it in view.living if it != key), about=key)
    how = panel.text("How it applies", hint="Agree it together", about=key)
    identity = panel.text("The group's identity", hint="Who are you, together?", about=key)
    fields: dict[int, tuple[Any, ...]] = {3: (sentence, own, other, how), 4: (identity,)}
    typing = [number for number, each in fields.items() if any(field.entered for field in each)]
    at = panel.memo("step", None, about=visit)
    if key not in view.living or (not typing and (character.owes or view.fight)):
        return None
    if not typing:
        at.value = at.value or _step_due(view, key)
    if not (number := typing[0] if typing and at.value not in typing else at.value):
        return None

    def bond() -> Bond:
        return Bond(other.value or "", sentence.value or own.value, how.value)

    picking, alone, form = picks_a_bond(view, key), view.living == [key], None
    if bonding := number == 3 and (number in typing or not alone):
        make = panel.move_button("Make the bond", bond, *fields[3], tone="primary")
        form = panel.form_row(sentence, not sentence.value and own, other, how, make)
    label, onward = "Drop what I wrote" if number in typing else "Go on", None
    if number == 4:
        form = panel.move_form("Name the group", NameGroup, identity, tone="primary")
        news = "You have a bond to pick after this." if picking else ""
        news = f"The group has just been named: “{view.group}”" if view.group else news
    elif not bonding:
        news = "Your bonds come next, as soon as another player has a character."
        label, onward = (label, None) if view.group else ("Name the group meanwhile", 4)
    else:
        news = "" if picking else panel.check(bond()) or ""

    def go_on() -> None:
        with panel.quietly():
            panel.clear(*fields[number])
            at.value = onward

    to_go = bonding and picking and h("p.pk-muted", _bonds_to_go(view, key))
    # A phone's drop-down list cuts a sentence short.
    chosen = bonding and sentence.value and h("p.qv-narrow", h("q", sentence.value))
    note = news and [h("p.pk-note", news, role="status"), buttons(panel.taps.plain(label, go_on))]
    heading = panel.board("bonds and group", step(number), to_go, chosen)
    return panel.column(heading, form, note and panel.board("news", note), cls="qv-guide")


def _step_due(view: State, key: str) -> int | None:
    # The first to finish has nobody to bond with yet, and waits at that step.
    early = view.living == [key] and not view.group and any(it not in (key, view.gm) for it in view.keys)
    return 3 if picks_a_bond(view, key) or early else None if view.group else 4


def _bonds_to_go(view: State, key: str) -> str:
    if wanted := bonds_wanted(view, key):
        return f"{counted(wanted, 'bond')} to go. One that another player picks counts too."
    return "1 bond to go. Others have chosen you, and everyone picks once."
