"""The character sheet."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from kit.core import BadInput, IllegalMove, in_dice, listed
from kit.core.html import Html, h
from kit.games.quiver.chances.seated import dice_of
from kit.games.quiver.examples import GUEST
from kit.games.quiver.rules import parts, slots
from kit.games.quiver.rules.creation import picks_a_bond
from kit.games.quiver.rules.moves import Action, Amend, Drop, Give, Reaction, ReadyParty, Shift, Use
from kit.games.quiver.rules.sheet import TREATABLE, WOUNDS, Character, Thing
from kit.games.quiver.rules.state import State
from kit.games.quiver.widgets import drawing
from kit.games.quiver.widgets.base import Memo, QuiverPanel, buttons, wound_rolled, wound_to_settle
from kit.games.quiver.widgets.creation import Creation, bonds_and_group
from kit.games.quiver.widgets.pool_form import uses
from kit.games.quiver.widgets.sheet_files import sheet_files
from kit.games.quiver.widgets.sheet_tools import sheet_tools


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

    def build(self) -> None:
        self._own_moves = 0
        self._creations: dict[str, Creation] = {}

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

    def read_value(self) -> int | None:
        chosen: int | None = self.control("chosen").value
        return chosen

    def write_value(self, value: Any) -> None:
        if value is not None and (self.character is None or not isinstance(value, int | str)):
            raise BadInput("The value of a CharacterSheet is the id or name of a thing on the sheet, or None.")
        thing = slots.find(self.character, value) if self.character and value is not None else None
        self.control("chosen").value = thing and thing.id

    def moved(self) -> None:
        self.aim_undo(parts.sheet(self.key) if self.character else None)
        newest = self.seat.log.last()
        if self._moving or (newest and newest.seat == self.key):
            self._own_moves += 1
        if self._creations:
            self.control("half-made").value = tuple(key for key, draft in self._creations.items() if draft.begun)

    def _dropped(self, dragged: str, target: str) -> None:
        things = {str(thing.id): thing for thing in self.character.things} if self.character else {}
        onto = things.get(target)
        place = onto.place if onto else target
        if dragged not in things or place not in ("hands", "body"):
            raise IllegalMove("Drop it on a hand or a body slot.")
        self.play(Shift(things[dragged].id, "hands" if place == "hands" else "body", onto.id if onto else None))

    def draw(self, view: State) -> Iterator[Any]:
        character, key = self.character, self.key
        # Another's move leaves this page at the step that it is on.
        visit, owner = (key, self._own_moves), (key, character is None)
        chosen, gm_plays = self.memo("chosen", None, about=owner), self.memo("GM plays", False, bool, about=owner)
        making = self.memo("making", False, about=visit)
        may_make = key in view.keys and key not in view.living
        must_make = may_make and (key != view.gm or gm_plays.value or len(view.keys) == 1)
        creation = self._creation(view, must_make)
        unfinished = key in view.living and creation is not None and creation.begun
        making.value = must_make or (unfinished and making.value)

        yield wound_to_settle(self, view)
        if character and character.status == "dead" and making.value:
            yield self.board("death", h("p.pk-note.pk-bad", drawing.fallen(character, "here"), role="status"))
        else:
            yield wound_rolled(self)
        if not self.bare:
            offers = self._ways_to_start(view, gm_plays if may_make and not must_make else None)
            if unfinished and making.value:
                offers.append(self.taps.plain("Put it aside", making.reset))
            yield self.board("start", buttons(offers), [h("p.pk-muted", it) for it in self._notes(view, unfinished)])
        if making.value and creation:
            yield creation.draw()
        if character:
            yield (guide := bonds_and_group(self, view, character, visit))
            yield self._sheet(view, character, chosen, busy=bool(character.owes or guide))
        if not (character or making.value):
            party = drawing.party(view, self.game) if view.characters else h("p", "No characters yet.")
            yield self.board("party", party)
        elif not self.bare and view.characters.keys() - {key}:
            yield self.fold("The rest of the party", lambda: self.board("party", drawing.party(view, self.game, key)))
        if not self.bare:
            yield self.column(sheet_files(self, view), cls="pk-folds")

    def _creation(self, view: State, must_make: bool) -> Creation | None:
        """That of the seat in play. Every half-made one is asked for, so a shared screen can turn away and back."""
        half_made = self.memo("half-made", (), tuple[str, ...])
        keys = [key for key in self.screen.playable if key in half_made.value or (must_make and key == self.key)]
        self._creations = drafts = {key: Creation(self, view, key) for key in keys if key in view.keys}
        half_made.value = tuple(key for key, draft in drafts.items() if draft.begun or key in half_made.value)
        return drafts.get(self.key)

    def _ways_to_start(self, view: State, gm_plays: Memo | None) -> list[Html | None]:
        offers = []
        if self.is_gm and not self.character:
            label = "Give everyone a ready-made character"
            offers.append(self.taps.move(label, ReadyParty(), by_gm=True, dim=False))
        if gm_plays:
            offers.append(self.taps.plain("Play a character as well", partial(gm_plays.enter, True), "quiet"))
        unmade = [key for key in self.screen.held if key != view.gm and key not in view.characters]
        if unmade and self.character:
            offers.append(self.taps.plain(f"Make a character for {view.name(unmade[0])}", self.turn_to(unmade[0])))
        return offers

    def _notes(self, view: State, unfinished: bool) -> Iterator[str]:
        potions = {view.called(key): view.characters[key].carrying("potion") for key in view.living if self.is_gm}
        if brewers := [name for name, held in potions.items() if not all(potion.side_effect for potion in held)]:
            yield f"GM: pick side effects for the potions of {listed(brewers)}, in the GM's part of that sheet."
        if unfinished:
            yield f"You play {view.called(self.key)} for now. Retire them to go on with the character you were making."

    def _sheet(self, view: State, character: Character, chosen: Memo, busy: bool) -> Any:
        """While the player is `busy` with a wound or a bond, no button here is the obvious next step."""
        thing = next((each for each in character.things if each.id == chosen.value), None)
        chosen.value = thing and thing.id

        def pick(each: Thing) -> str:
            return self.taps.tap(f"thing {each.id}", partial(chosen.enter, None if each is thing else each.id))

        vitals = h("div.qv-vitals", drawing.vitals(character, self.game))
        hint = h("p.pk-muted", "Tap a thing for what it can do, or drag it to another slot.")
        inventory = self.column(
            self.board("title", drawing.title(view, self.key), vitals),
            self.board("pack", drawing.slots(character, pick, chosen.value), on_drop=self._dropped),
            self.board("offers", self._offers(view, character, thing, "" if busy else "primary") if thing else hint),
        )
        if self.bare:
            return self.split(inventory)
        tools = self.column(sheet_tools(self, view, character), cls="pk-folds")
        return self.split(inventory, self.column(self.board("about", self._about(view, character)), tools))

    def _offers(self, view: State, character: Character, thing: Thing, main: str) -> Html:
        move, key, item, offers = self.taps.move, self.key, thing.item, []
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
