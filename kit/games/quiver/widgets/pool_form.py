"""The two halves of a pool roll: building it, and pushing it."""

from contextlib import suppress
from functools import partial
from typing import Any

from kit.core import BadInput, Odds, in_dice, percent
from kit.core.dice import LowDice
from kit.core.html import Html, h
from kit.core.pieces import die, tray
from kit.games.quiver.chances.seated import formulas_hold, pool_odds, pool_of, push_odds
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.gear import treatable
from kit.games.quiver.rules.moves import Accept, Action, Cast, Initiative, Maneuver, Push, Reaction, Use
from kit.games.quiver.rules.pool_size import MOST_BANES, SLOTS, ZERO_POOL, DicePool, PoolMove, equipment_for
from kit.games.quiver.rules.pools import misses
from kit.games.quiver.rules.sheet import WOUNDS, Burden, Character
from kit.games.quiver.rules.state import State
from kit.games.quiver.rules.words import success
from kit.games.quiver.widgets.base import QuiverPanel, kept
from kit.games.quiver.widgets.drawing import no_odds
from kit.ui import Board, Column, MoveButton, OddsBar, Roller, Row, Select, Stepper, Text, Toggle, is_shown, reset, show
from kit.ui.controls import set_class
from kit.ui.drafts import reading, remember
from kit.ui.odds_bar import figure
from kit.ui.taps import Actions

_STAGES = {"first": "First roll", "pushed": "Only by pushing", "failure": "Fails anyway"}


def by_stage(first: Odds[str, Any], pushed: Odds[str, Any]) -> Odds[str, Any]:
    rest = {outcome: chance for outcome, chance in pushed.items() if outcome != "success"}
    return Odds(
        {"first": first["success"], "pushed": pushed["success"] - first["success"], **rest},
        title=pushed.title,
        code=first.code and f"{first.code}, {pushed.code}",
        working=f"First roll: {first.working} With a push: {pushed.working}",
        tones={"first": "good", "pushed": "warn"},
    )


def uses(view: State, character: Character, places: str) -> list[tuple[str, Use]]:
    """What the items in hand or on the body can be used for, each with its label."""
    found = []
    for thing in character.items:
        if thing.place not in places:
            continue
        if thing.item.use == "poultice":
            found += [
                (f"Treat {view.called(key)}: {WOUNDS[wound.row]}", Use(thing.id, key, wound.id))
                for key in view.living
                for wound in treatable(view.characters[key])
            ]
        elif thing.item.use == "potion" or thing.item.charges or thing.item.stacks > 1:
            verb = "Drink" if thing.item.use == "potion" else "Invoke" if thing.item.charges else "Use up one"
            found.append((f"{verb} {thing.name}", Use(thing.id)))
    return found


def _only_one(other: Toggle, change: Any) -> None:
    if change.new:
        other.value = False


class NewRoll(Roller):
    """A roll that may share a page with a push. Real dice then go to the push alone, lest a reroll miss its Fatigue."""

    def offer_beside_push(self, label: str, pushing: bool) -> None:
        set_class(self.roll, "pk-primary", not pushing)
        if not show(self.real, not pushing):
            self._close()
        self.offer(label)


class PoolForm(Column):
    """The toggles, the dice that they give, and the roll. `rolling` is the kind of roll."""

    def __init__(self, panel: QuiverPanel) -> None:
        self._panel, self.rolling = panel, "Action"
        self._known: object = None
        self._usual: Action | Reaction = Action()
        self._reaches: dict[str, dict[str, Any]] = {}
        self.pool = DicePool(())
        self.chances: Odds[str, Any] | None = None
        self.unwounded, self.room = Toggle("No wounds", True), Toggle("Room in the pack", True)
        self.past, self.present = Toggle("Background"), Toggle("Background")
        self.equipment, self.assistance = Toggle("Equipment"), Toggle("Assistance")
        self.item, self.reach = Select("Which equipment"), Select("The Maneuver")
        self.words = Select("First Word"), Select("Second Word")
        self.conditions, self.banes = Stepper("Conditions", 0, SLOTS), Stepper("Banes", 0, 6)
        self.intent = Text("Intent", hint="Or say it aloud")
        self.tray, self.odds = Board(), OddsBar()
        self.roller = NewRoll(panel, "Roll", self.move, then=self.clear)
        for one, other in ((self.past, self.present), (self.present, self.past)):
            one.observe(partial(_only_one, other), "value")
        helps = (self.past, self.present, self.equipment, self.assistance)
        panel.inputs(self.unwounded, self.room, *helps, self.item, self.reach, *self.words, self.conditions, self.banes)
        self._toggles = Row(self.unwounded, self.room, *helps, cls="qv-pairs")
        self._spell = Row(*self.words, cls="qv-line")
        self.conditions.add_class("qv-long-label")
        self.item.add_class("pk-inline")
        purpose = Row(self.reach, self.intent, cls="qv-line")
        choices = (self._spell, purpose, self._toggles, Row(self.item), self.conditions, self.banes)
        super().__init__(*choices, self.tray, self.odds, self.roller, cls="qv-pool qv-next")

    def move(self, more_banes: int = 0, helped: bool = False) -> PoolMove:
        character, banes = self._panel.character, self.banes.value + more_banes
        intent = self.intent.value if self.rolling in ("Spell", "Maneuver") else ""
        burden = None if character else Burden(self.conditions.value, not self.unwounded.value, not self.room.value)
        if self.rolling == "Spell":
            return Cast((self.words[0].value or "", self.words[1].value or ""), intent, banes)
        if self.rolling in ("Reaction", "Initiative"):
            return Reaction(banes, burden=burden) if self.rolling == "Reaction" else Initiative(banes)
        names = character.backgrounds if character else (True, True)
        background = names[0] if self.past.value else names[1] if self.present.value else False
        equipment = self.equipment.value and ((character and self.item.value) or True)
        assistance = self.assistance.value or helped
        if self.rolling == "Action":
            return Action(background, equipment, assistance, banes, burden=burden)
        return Maneuver(intent, background, equipment, assistance, banes, **self._reaches.get(self.reach.value, {}))

    def start_from(self, roll: Action | Reaction) -> None:
        """Sets what the form shows at first, and goes back to after each roll."""
        self._usual = roll
        self.set_banes(roll.banes)
        if isinstance(roll, Action):
            self.past.value, self.equipment.value = bool(roll.background), bool(roll.equipment)
            self.assistance.value = bool(roll.assistance)

    def set_banes(self, banes: int) -> None:
        self.banes.limit(0, max(6, banes))
        self.banes.value = banes

    def clear(self) -> None:
        """Forgets what was chosen for one roll. What weighs on the roller stays."""
        helps = (self.past, self.present, self.equipment, self.assistance)
        reset(*helps, self.item, self.reach, *self.words, self.intent, self.banes)
        self.start_from(self._usual)
        self._panel.refresh()

    def _follow_the_table(self, view: State, key: str, character: Character | None) -> None:
        """A sheet decides the burden. With none, the toggles do, starting from the table's count."""
        burden = view.burden(key)
        shown = (not self.unwounded.value, not self.room.value)
        if character and self._known == (key, burden) and shown != (burden.wounded, burden.full):
            self._panel.say(f"The sheet of {character.name} decides that. Add a bane, or change the sheet.")
        if character or self._known != (key, burden):
            self.unwounded.value, self.room.value = not burden.wounded, not burden.full
            self.conditions.value = burden.conditions
        else:
            if not (self.unwounded.value or self.conditions.value):
                self.conditions.value = 1
            self.room.value = self.room.value and self.conditions.value < SLOTS
        self._known = key, burden

    def draw(self, view: State, kind: str, pushing: bool) -> None:
        key, character, game = self._panel.key, self._panel.character, self._panel.game
        self.rolling, acting = kind, kind in ("Action", "Maneuver")
        self.chances = None
        self._follow_the_table(view, key, character)
        self.banes.limit(0, min(MOST_BANES, max(6, self.banes.value + 1)))
        show(self._toggles, acting or not character)
        for toggle in (self.unwounded, self.room):
            show(toggle, not character)
        for toggle in (self.past, self.equipment, self.assistance):
            show(toggle, acting)
        show(self.present, acting and character)
        self.past.description, self.present.description = character.backgrounds if character else ["Background"] * 2
        if not character and self.present.value:
            self.past.value = True
        show(self.conditions, not character and not acting)
        show(self.intent, kind in ("Spell", "Maneuver"))
        if show(self.item, acting and character and self.equipment.value):
            self.item.offer([("Not named", ""), *equipment_for(view, key, kind == "Maneuver")])
        if show(self._spell, kind == "Spell") and character:
            books = sorted(character.carrying("grimoire"), key=lambda book: book.place != "hands")
            known = books[0].words if books else ()
            self.words[0].offer(known)
            self.words[1].offer(word for word in known if word != self.words[0].value)
        if show(self.reach, kind == "Maneuver") and character:
            self._reaches = {f"Fetch {it.name}": {"fetch": it.id} for it in character.items if it.place == "body"}
            self._reaches |= {label: {"use": use} for label, use in uses(view, character, "body")}
            self.reach.offer([("A stunt of my own", ""), *self._reaches])
        try:
            with reading(to_play=True):
                move = self.move()
            self.pool = game.pool(view, key, move)
        except BadInput as refusal:
            self.tray.draw(h("p.pk-note", refusal))
            self.odds.draw()
        else:
            self._draw_pool(view, game, move)
        size = in_dice(self.pool.dice) if self.pool.dice else "the zero pool"
        plain = f"New roll: {size}" if pushing else f"Roll {size}"
        label = {"Spell": f"Cast with {size}", "Initiative": "Roll initiative"}.get(kind, plain)
        self.roller.offer_beside_push(label, pushing)

    def _draw_pool(self, view: State, game: Game, move: PoolMove) -> None:
        key = self._panel.key
        with suppress(BadInput):
            self.pool = pool_of(game, view, key, move)
        dice = self.pool.dice
        size = in_dice(dice) if dice else "Zero pool"
        captions = [h("span.pk-muted", size)]
        try:
            first = self.chances = pool_odds(game, view, key, move)
        except BadInput as refusal:
            self.odds.draw(no_odds(refusal))
        else:
            captions = [
                h("b.pk-odds", percent(first["success"])),
                h("span.pk-muted", f" {size}", h("span.pk-odds", f" · {first['success']}")),
            ]
            try:
                pushed = pool_odds(game, view, key, move, push=True)
            except BadInput as refusal:
                self.odds.update(first, h("p.pk-muted", f"No odds for a push: {refusal}"))
            else:
                captions.append(h("span.pk-muted.pk-odds.qv-pushed", f" ({percent(pushed['success'])} with a push)"))
                if self._panel.bare:
                    self.odds.update(first)
                else:
                    self.odds.update(by_stage(first, pushed), self._advice(view, first), labels=_STAGES)
        # With no heading, nothing else says whose pool a shared screen is showing.
        named = self._panel.bare and self._panel.screen.shared and not self._panel.practice
        self.tray.draw(
            named and h("p.pk-label", view.called(self._panel.key)),
            tray([die(None)] * (dice or ZERO_POOL), *captions),
            h("p.pk-muted", f"{str(self.pool) or 'Nothing gives a die'}. {success(game, dice)}", role="status"),
        )

    def _advice(self, view: State, now: Odds[str, Any]) -> Html | None:
        with suppress(BadInput):
            if self.rolling in ("Action", "Maneuver") and not self.assistance.value:
                return self._what_if(view, "Assistance", self.move(helped=True), now)
            if self.banes.value:
                return self._what_if(view, "One bane fewer", self.move(-1), now)
        return None

    def _what_if(self, view: State, change: str, move: PoolMove, now: Odds[str, Any]) -> Html:
        game, key = self._panel.game, self._panel.key
        dice, then = pool_of(game, view, key, move).dice, pool_odds(game, view, key, move)
        if dice == self.pool.dice and then == now:
            return figure(
                f"{change} would not help: it would still be {in_dice(dice) if dice else 'a zero pool'}.", then
            )
        return figure(f"{change} makes it {percent(then['success'])}.", then)


class LastRoll(Column):
    """The dice of the seat's latest pool, and while it can be pushed, the choice of which to reroll."""

    def __init__(self, panel: QuiverPanel) -> None:
        self._panel = panel
        self._roll: object = None
        self._throws = 0
        self._faces: tuple[int, ...] = ()
        self.chosen: tuple[int, ...] = ()
        self.dice, self.advice = Actions(panel), Board()
        self.accept = MoveButton(panel, "Let it stand", Accept)
        self.push = Roller(panel, "Push", lambda: Push(self.chosen), self.accept)
        super().__init__(self.dice, self.advice, self.push, cls="qv-last")
        remember(panel, "dice to push", self._picks, self._restore)

    def _picks(self) -> object:
        return [self._faces, self.chosen] if is_shown(self) and is_shown(self.push) else None

    def _restore(self, data: object) -> None:
        faces, chosen = kept(data, tuple[tuple[int, ...], set[int]])
        if faces == self._faces:
            self.chosen = tuple(at for at in range(len(faces)) if at in chosen)
            self._panel.refresh()

    def _flip(self, at: int) -> None:
        self.chosen = tuple(sorted({*self.chosen} ^ {at}))
        self._panel.refresh()

    def draw(self, view: State, when: object = True) -> bool:
        """Says whether a push is on offer."""
        key, game = self._panel.key, self._panel.game
        roll = view.rolls.get(key)
        self.dice.begin()
        if not show(self, roll and when) or roll is None:
            return False
        if self._roll != (key, roll.faces, roll.pushes):
            self._roll, self._throws = (key, roll.faces, roll.pushes), self._throws + 1
            self._faces, self.chosen = roll.faces, misses(roll.faces, game.winning_faces())
        dice = [
            die(
                face,
                tone="good" if face in game.winning_faces() else "",
                pick=self.dice.tap(f"die {at}", partial(self._flip, at)) if roll.open else "",
                on=at in self.chosen,
                key=f"{self._throws}.{at}",
            )
            for at, face in enumerate(roll.faces)
        ]
        about = f"{view.called(key)} · {roll.intent or roll.kind.capitalize()}{', pushed' if roll.pushes else ''}"
        self.dice.draw(tray(dice, h("b", "Success" if roll.success else "Failure"), h("span.pk-muted", f" {about}")))
        deciding = roll.open and not (self._panel.character and self._panel.character.owes)
        self.push.offer(f"Push: reroll {in_dice(len(self.chosen))}", deciding)
        set_class(self, "qv-open", deciding)
        if show(self.advice, deciding):
            self.advice.draw(h("p.pk-muted", "Tap a die to keep it or reroll it."), self._weigh(view))
        return deciding

    def _weigh(self, view: State) -> Html | None:
        """What a push buys, and what it costs."""
        key, game = self._panel.key, self._panel.game
        if game.check(view, key, Push(self.chosen)):
            return None
        try:
            chance = push_odds(game, view, key, self.chosen)
            buys = figure(f"A push succeeds {percent(chance['success'])} of the time.", chance)
        except BadInput as refusal:
            buys = no_odds(refusal)
        if formulas_hold(game):
            # In Quiver's own `play` the cost is the same however the dice land, so one try finds it.
            after = game.play(view, key, Push(self.chosen), LowDice()).state
            cost = self._cost(view, after)
            breaks = key in after.characters and after.characters[key].owes == "break"
        else:
            cost, breaks = h("p.pk-muted", "A house rule may change its cost, which is usually a Fatigue."), False
        # A box each: a phone shows only the first of several figures, and a push's price must be in view.
        return h(
            "div",
            h("div", buys),
            not self._panel.bare and h("div", cost),
            breaks and h("p.pk-note", "There is no free slot: the Fatigue would break an item."),
        )

    def _cost(self, *states: State) -> Html:
        key, game = self._panel.key, self._panel.game
        now, later = (game.pool(state, key, Reaction()).dice for state in states)
        change = f"takes your next Reaction from {now} to {in_dice(later)}"
        cost = f"Its Fatigue {'leaves your next Reaction as it is' if later == now else change}"
        try:
            worse = [pool_odds(game, state, key, Reaction()) for state in states]
        except BadInput:
            return h("p.pk-muted", f"{cost}.")
        drop = "" if later == now else ": " + " to ".join(percent(each["success"]) for each in worse)
        return figure(f"{cost}{drop}.", *worse)
