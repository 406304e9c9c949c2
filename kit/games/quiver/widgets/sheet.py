"""The character sheet."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from kit.core import BadInput, IllegalMove, Odds, in_dice, listed
from kit.core.html import Html, h
from kit.games.quiver.chances.seated import dice_of
from kit.games.quiver.examples import GUEST
from kit.games.quiver.rules import parts, slots
from kit.games.quiver.rules.creation import picks_a_bond
from kit.games.quiver.rules.moves import Action, Amend, Drop, Give, Reaction, ReadyParty, Shift, Use
from kit.games.quiver.rules.sheet import TREATABLE, WOUNDS, Character, Thing
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import drawing
from kit.games.quiver.widgets.base import Owed, QuiverPanel, Watch, buttons, folded, kept
from kit.games.quiver.widgets.creation import Creation, Ties
from kit.games.quiver.widgets.pool_form import uses
from kit.games.quiver.widgets.sheet_tools import SheetTools
from kit.games.quiver.widgets.travel import Travel
from kit.ui import Actions, Board, Column, Fold, Split, is_shown, reset, show
from kit.ui.drafts import remember
from kit.ui.lifetime import discard


class CharacterSheet(QuiverPanel):
    """The sheet of the seat in play, or the steps that make one.

    >>> sheet = CharacterSheet(bare=True)
    >>> sheet.value = "Rope"

    `table` is a table or a seat. Without one it makes a practice table under the rules in `game`. `bare=True` shows
    only Guard and the inventory once the party is made. `value` is the id of the thing chosen, or None, and can be set
    by the thing's name.
    """

    title = "Character"

    @staticmethod
    def is_needed(view: State, seat: str | None) -> bool:
        return not view.characters if seat in (None, view.gm) else seat not in view.characters

    def build(self) -> Iterable[Any]:
        self.chosen: int | None = None
        self._seat, self._player = Watch(), Watch()
        self._gm_plays = self._was_making = False
        self._creations: dict[str, Creation] = {}
        self.owed, self.ties, self.tools = Owed(self), Ties(self), SheetTools(self)
        self.top, self.about, self.others = Board(), Board(), Board()
        self.pack, self.offers, self.start = Actions(self, self._dropped), Actions(self), Actions(self)
        self.party = Fold("The rest of the party", self.others, self.refresh)
        self.overview, self.travel = Board(), Travel(self)
        self._making = Column()
        remember(self, "GM plays", lambda: self._gm_plays or None, lambda _: self._let_gm_play())
        remember(self, "half-made", self._half_made, self._restore_half_made)
        self._sheet = Split(Column(self.top, self.pack, self.offers), Column(self.about, self.tools))
        show(self._sheet.children[1], not self.bare)
        return [self.owed, self.start, self._making, self.ties, self._sheet, self.party, self.overview, self.travel]

    @property
    def creation(self) -> Creation:
        """The draft of the seat in play. Each seat has its own, so a shared screen can turn away and back."""
        if self.key not in self._creations:
            self._creations[self.key] = Creation(self, self.key)
        return self._creations[self.key]

    def _half_made(self) -> list[str] | None:
        return list(self._creations) if any(draft.begun for draft in self._creations.values()) else None

    def _restore_half_made(self, data: object) -> None:
        playable = [key for key in kept(data, list[str]) if key in self.screen.playable]
        self._creations = {key: self._creations.get(key) or Creation(self, key) for key in playable} | self._creations
        self.refresh()

    def idle_status(self, view: State) -> str:
        unmade = [view.name(key) for key in view.keys if key not in view.characters and key != view.gm]
        if self.character or self.key == view.gm or self.playing is None:
            return f"No character yet: {listed(unmade)}" if unmade else view.group
        return f"{view.name(self.key)} makes a character"

    def next_seat(self) -> str | None:
        usual, view = super().next_seat(), self.seat.view
        if not self.bare or (usual in view.characters and view.characters[usual].owes):
            return usual
        # Nobody can pick a seat here, so it goes round those with a character to make or a bond to pick.
        held = [key for key in self.screen.held if not (self.practice and key == GUEST)]
        due = [key for key in held if key != view.gm and key not in view.living]
        due = due or [key for key in held if picks_a_bond(view, key)]
        return due[0] if due and usual not in due else usual

    def read_chances(self) -> Odds[Any, Any] | None:
        return self.owed.chances

    def read_value(self) -> int | None:
        return self.chosen

    def write_value(self, value: Any) -> None:
        if value is not None and (self.character is None or not isinstance(value, int | str)):
            raise BadInput("The value of a CharacterSheet is the id or name of a thing on the sheet, or None.")
        self.chosen = slots.find(self.character, value).id if self.character and value is not None else None

    def moved(self) -> None:
        self.aim_undo(parts.sheet(self.key) if self.character else None)
        # Another's move leaves this page at the step that it is on.
        newest = self.seat.log.last()
        if self._player.changed(self.key) or self._moving or (newest and newest.seat == self.key):
            self._was_making = False
            self.ties.turn()
        if self._seat.changed(self.key, self.character is None):
            self.ties.turn()
            self.chosen, self._gm_plays = None, False
            reset(self.ties, self.tools)
        view: State = self.seat.view
        for key, draft in list(self._creations.items()):
            if key not in view.keys or (key in view.living and not draft.begun):
                self._making.children = [each for each in self._making.children if each is not draft]
                discard(self._creations.pop(key))

    def _choose(self, thing: int) -> None:
        self.chosen = None if self.chosen == thing else thing
        self.refresh()

    def _dropped(self, dragged: str, target: str) -> None:
        things = {str(thing.id): thing for thing in self.character.things} if self.character else {}
        onto = things.get(target)
        place = onto.place if onto else target
        if dragged not in things or place not in ("hands", "body"):
            raise IllegalMove("Drop it on a hand or a body slot.")
        self.play(Shift(things[dragged].id, "hands" if place == "hands" else "body", onto.id if onto else None))

    def _put_aside(self) -> None:
        self._was_making = False
        self.refresh()

    def _let_gm_play(self) -> None:
        self._gm_plays = True
        self.refresh()

    def draw(self, view: State) -> None:
        character, key = self.character, self.key
        self.owed.draw(view)
        may_make = key in view.keys and key not in view.living
        making = may_make and (key != view.gm or self._gm_plays or len(view.keys) == 1)
        unfinished = key in view.living and key in self._creations and self.creation.begun
        making = self._was_making = making or (unfinished and self._was_making)
        self._draw_start(view, may_make and not making, unfinished)
        self._draw_creations(view, making)
        self.ties.draw(view)
        self.pack.begin()
        self.offers.begin()
        if show(self._sheet, character) and character:
            self._draw_sheet(view, character)
        if folded(self.party, not self.bare and (character or making) and view.characters.keys() - {key}):
            self.others.draw(drawing.party(view, self.game, but=key))
        if show(self.overview, not character and not making):
            self.overview.draw(drawing.party(view, self.game) if view.characters else h("p", "No characters yet."))
        if show(self.travel, not self.bare):
            self.travel.draw(view)

    def _draw_creations(self, view: State, making: bool) -> None:
        """Every draft is on the page, so that a reload keeps them all. It tells them apart by their order."""
        current = self.creation if making else None
        self._making.children = [
            self._creations[key] for key in sorted(self._creations, key=lambda key: key != self.key)
        ]
        for draft in self._creations.values():
            show(draft, draft is current)
            draft.offer(view)
        if show(self._making, current) and current:
            current.draw(view)

    def _draw_start(self, view: State, gm_may_play: bool, unfinished: bool) -> None:
        self.start.begin()
        if not show(self.start, not self.bare):
            return
        offers = []
        if self.is_gm and not self.character:
            label = "Give everyone a ready-made character"
            offers.append(self.drawn_move(self.start, label, ReadyParty(), by_gm=True, dim=False))
        if gm_may_play:
            offers.append(self.start.plain("Play a character as well", self._let_gm_play, "quiet"))
        unmade = [key for key in self.screen.held if key != view.gm and key not in view.characters]
        if unmade and self.character:
            turn = partial(setattr, self, "playing", unmade[0])
            offers.append(self.start.plain(f"Make a character for {view.name(unmade[0])}", turn))
        potions = {view.called(key): view.characters[key].carrying("potion") for key in view.living if self.is_gm}
        brewers = [name for name, held in potions.items() if not all(potion.side_effect for potion in held)]
        note = f"GM: pick side effects for the potions of {listed(brewers)}, in the GM's part of that sheet."
        if unfinished and self._was_making:
            offers.append(self.start.plain("Put it aside", self._put_aside))
        waits = (
            f"You play {view.called(self.key)} for now. Retire them to go on with the character you were making."
            if unfinished
            else ""
        )
        self.start.draw(buttons(offers), [h("p.pk-muted", text) for text in (note * bool(brewers), waits) if text])

    def _draw_sheet(self, view: State, character: Character) -> None:
        chosen = next((thing for thing in character.things if thing.id == self.chosen), None)
        self.chosen = chosen.id if chosen else None
        self.top.draw(drawing.title(view, self.key), h("div.qv-vitals", drawing.vitals(character, self.game)))
        self.pack.draw(
            drawing.slots(
                character,
                lambda thing: self.pack.tap(f"thing {thing.id}", partial(self._choose, thing.id)),
                self.chosen,
            )
        )
        hint = h("p.pk-muted", "Tap a thing for what it can do, or drag it to another slot.")
        self.offers.draw(self._offers(view, character, chosen) if chosen else hint)
        self.about.draw(self._about(view, character))
        self.tools.draw(view, character)

    def _offers(self, view: State, character: Character, thing: Thing) -> Html:
        move, key, item = partial(self.drawn_move, self.offers), self.key, thing.item
        offers, main = [], "" if character.owes or is_shown(self.ties) else "primary"
        if not thing.condition:
            if thing.place == "hands":
                offers.append(move("Stow", Shift(thing.id, "body"), main))
            else:
                offers.append(move("Take in hand", Shift(thing.id, "hands"), main))
            own = [(label, use) for label, use in uses(view, character, thing.place) if use.thing == thing.id]
            offers += [
                move(label, use) for label, use in own or ([("Use", Use(thing.id))] if item.use == "poultice" else [])
            ]
            offers += [move(f"Give to {view.called(it)}", Give(thing.id, it)) for it in view.living if it != key]
            offers.append(move("Drop", Drop(thing.id)))
        if (first := character.at(thing.place)[0]) != thing and thing.place == "body":
            offers.append(move("Move to the front", Shift(thing.id, "body", first.id), "quiet", dim=False))
        if self.is_gm and not self.bare:
            offers.append(move("GM: recharge", Amend(key, recharge=thing.id), "quiet", by_gm=True, dim=False))
            offers.append(move("GM: remove", Amend(key, remove=thing.id), "quiet", by_gm=True))
        facts = (
            drawing.detail(thing) if thing.condition else ", ".join(item.tags),
            item.effect,
            item.origin and f"Recharges at {item.origin}",
            item.use == "potion" and f"Side effect: {thing.side_effect or 'the GM has yet to say'}",
        )
        return h(
            "div.qv-guide",
            h("p", h("b", thing.label), [f" · {fact}" for fact in facts if fact]),
            buttons(offers, cls="qv-threes"),
        )

    def _about(self, view: State, character: Character) -> Html:
        key = self.key
        action, reaction = (dice_of(self.game, view, key, move) for move in (Action(), Reaction()))
        pools = [f"Action {in_dice(action)} unaided"] if action is not None else []
        pools += [f"Reaction {in_dice(reaction)}"] if reaction is not None else []
        wounds = [
            f"Row {it.row}: {WOUNDS[it.row]}"
            + (" (treated)" if it.treated else (" (Treatable)" if it.row in TREATABLE else ""))
            for it in character.wounds
        ]
        bonds = [f"{drawing.bond_label(view, bond)} {bond.how}" for bond in view.bonds_of(key)]
        rows = {
            "Once": character.backgrounds[:1],
            "Now": character.backgrounds[1:],
            "Story": [character.story],
            "Pools": [", ".join(pools)],
            "Wounds": wounds,
            "Potions at work": character.effects,
            "Words": [", ".join(book.words) for book in character.carrying("grimoire")],
            "Bonds": bonds,
            "Group": [view.group],
        }
        facts = (
            [h("dt", label), h("dd", [h("p", line) for line in lines])] for label, lines in rows.items() if any(lines)
        )
        return h("dl.qv-facts", facts)
