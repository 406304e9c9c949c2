"""The two halves of a pool roll: building it, and pushing it."""

from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from kit.core import BadInput, IllegalMove, Odds, in_dice, percent
from kit.core.dice import LowDice
from kit.core.game import overrides
from kit.core.html import Html, h
from kit.core.pieces import die, tray
from kit.games.quiver.chances.seated import formulas_hold, pool_odds, pool_of, push_odds
from kit.games.quiver.rules import Game
from kit.games.quiver.rules.gear import treatable
from kit.games.quiver.rules.moves import Accept, Action, Cast, Initiative, Maneuver, Push, Reaction, Use
from kit.games.quiver.rules.pool_size import MOST_BANES, SLOTS, ZERO_POOL, DicePool, PoolMove, equipment_for
from kit.games.quiver.rules.pools import misses, spoken_words
from kit.games.quiver.rules.sheet import WOUNDS, Burden, Character, Thing
from kit.games.quiver.rules.slots import in_hand
from kit.games.quiver.rules.state import State
from kit.games.quiver.rules.words import success
from kit.games.quiver.widgets.base import QuiverPanel, newest_by
from kit.games.quiver.widgets.drawing import no_odds
from kit.games.quiver.widgets.moments import POOL_MOVES, meaning
from kit.ui import Stepper
from kit.ui.drafts import reading
from kit.ui.odds_bar import figure

_MaybeOdds = Odds[str, Any] | None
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


def uses(view: State, character: Character, place: str) -> list[tuple[str, Use]]:
    """What the items in hand or on the body can be used for, each with its label."""
    found = []
    for thing in character.items:
        if thing.place != place:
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


def why_no_spell(game: Game, character: Character) -> str | None:
    """What keeps a character from casting with their hands as they are. A house rule's `play` may ask for less."""
    if character.carrying("grimoire") and overrides(game, Game, "play"):
        return None
    try:
        spoken_words(character)
    except IllegalMove as refusal:
        return str(refusal)
    return None


def _can_hold(character: Character, thing: Thing) -> bool:
    with suppress(IllegalMove):
        return bool(in_hand(character, thing))
    return False


def new_roll(panel: QuiverPanel, label: str, move: Any, *fields: Any, pushing: bool, **options: Any) -> Any:
    """A roll that may share a page with a push. Real dice then go to the push alone, lest a reroll miss its Fatigue."""
    return panel.roller(label, move, *fields, tone="" if pushing else "primary", real_dice=not pushing, **options)


class PoolForm:
    """The toggles, the dice that they give, and the roll. Each roll starts from the `usual` one.

    Call `ask` at every drawing, so that a half-made choice waits through others' turns, and `draw` to show it.
    """

    def __init__(self, panel: QuiverPanel, usual: Action | Reaction | None = None) -> None:
        self._panel, self._usual = panel, usual or Action()
        self._was_past = False
        self._figured: tuple[object, Any] = None, None
        self.pool = DicePool(())
        self.chances: Odds[str, Any] | None = None

    def ask(self, view: State, kind: str, about: object) -> None:
        """`kind` is the kind of roll. What is chosen for it goes when it is rolled, or `about` changes."""
        panel, character, self.kind = self._panel, self._panel.character, kind
        toggle, select = partial(panel.toggle, about=about), partial(panel.select, about=about)
        self._ask_burden(view, character)
        usual = self._usual if isinstance(self._usual, Action) else Action()
        past, present = character.backgrounds if character else ("Background", "Background")
        self.past, self.present = toggle(past, bool(usual.background), key="Past"), toggle(present, key="Present")
        if self.present.value:  # Only one background counts: the one tapped last.
            to_past = not character or (self.past.value and not self._was_past)
            self.past.value, self.present.value = to_past, not to_past
        self._was_past = self.past.value
        self.equipment = toggle("Equipment", bool(usual.equipment))
        self.assistance = toggle("Assistance", bool(usual.assistance))
        self.banes = panel.keep("Banes", lambda: Stepper("Banes", 0, 6, self._usual.banes), about=about)
        self.banes.limit(0, min(MOST_BANES, max(6, self.banes.value + 1)))

        items, known, self._reaches = list[str](), list[str](), dict[str, dict[str, Any]]()
        if character:
            items = equipment_for(view, panel.key, kind == "Maneuver")
            books = sorted(character.carrying("grimoire"), key=lambda book: book.place != "hands")
            known = list(books[0].words) if books else []
            packed = (it for it in character.items if it.place == "body" and _can_hold(character, it))
            self._reaches = {f"Fetch {it.name}": {"fetch": it.id} for it in packed}
            self._reaches |= {label: {"use": use} for label, use in uses(view, character, "body")}
        self.item = select("Which equipment", [("Not named", ""), *items], cls="pk-inline")
        self.reach = select("The Maneuver", [("A stunt of my own", ""), *self._reaches])
        first = select("First Word", known)
        self.words = first, select("Second Word", (word for word in known if word != first.value))
        self.intent = panel.text("Intent", hint="Or say it aloud", about=about)

    def _ask_burden(self, view: State, character: Character | None) -> None:
        """A sheet decides the burden. With none, the toggles do, starting from the table's count."""
        panel, burden = self._panel, view.burden(self._panel.key)
        about = panel.key, burden
        self.unwounded = panel.toggle("No wounds", not burden.wounded, about=about)
        self.room = panel.toggle("Room in the pack", not burden.full, about=about)
        self.conditions = panel.stepper("Conditions", 0, SLOTS, burden.conditions, about=about, cls="qv-long-label")
        if character:
            if self.unwounded.value == burden.wounded or self.room.value == burden.full:
                panel.say(f"The sheet of {character.name} decides that. Add a bane, or change the sheet.")
            panel.clear(self.unwounded, self.room, self.conditions)
        else:
            if not (self.unwounded.value or self.conditions.value):
                self.conditions.value = 1
            self.room.value = self.room.value and self.conditions.value < SLOTS

    def move(self, more_banes: int = 0, helped: bool = False) -> PoolMove:
        character, banes = self._panel.character, self.banes.value + more_banes
        intent = self.intent.value if self.kind in ("Spell", "Maneuver") else ""
        burden = None if character else Burden(self.conditions.value, not self.unwounded.value, not self.room.value)
        if self.kind == "Spell":
            return Cast((self.words[0].value or "", self.words[1].value or ""), intent, banes)
        if self.kind in ("Reaction", "Initiative"):
            return Reaction(banes, burden=burden) if self.kind == "Reaction" else Initiative(banes)
        names = character.backgrounds if character else (True, True)
        background = names[0] if self.past.value else names[1] if self.present.value else False
        equipment = self.equipment.value and ((character and self.item.value) or True)
        assistance = self.assistance.value or helped
        if self.kind == "Action":
            return Action(background, equipment, assistance, banes, burden=burden)
        return Maneuver(intent, background, equipment, assistance, banes, **self._reaches.get(self.reach.value, {}))

    def draw(self, view: State, pushing: bool) -> Any:
        panel, character, kind = self._panel, self._panel.character, self.kind
        acting, helps = kind in ("Action", "Maneuver"), [self.past, self.present, self.equipment, self.assistance]
        toggles = [] if character else [self.unwounded, self.room]
        toggles += [each for each in helps if acting and (character or each is not self.present)]
        figures = self._dice_and_odds(view)
        size = in_dice(self.pool.dice) if self.pool.dice else "the zero pool"
        plain = f"New roll: {size}" if pushing else f"Roll {size}"
        label = {"Spell": f"Cast with {size}", "Initiative": "Roll initiative"}.get(kind, plain)
        for_one_roll = (*helps, self.item, self.reach, *self.words, self.intent, self.banes)
        return panel.column(
            kind == "Spell" and panel.row(*self.words, cls="qv-line"),
            kind in ("Spell", "Maneuver") and panel.row(kind == "Maneuver" and self.reach, self.intent, cls="qv-line"),
            panel.row(toggles, cls="qv-pairs"),
            acting and character and self.equipment.value and panel.row(self.item),
            not (character or acting) and self.conditions,
            self.banes,
            figures,
            new_roll(panel, label, self.move, *for_one_roll, pushing=pushing, key="Roll"),
            cls="qv-pool qv-next",
        )

    def _dice_and_odds(self, view: State) -> list[Any]:
        panel, game, self.chances = self._panel, self._panel.game, None
        try:
            with reading(to_play=True):
                move = self.move()
            self.pool = game.pool(view, panel.key, move)
        except BadInput as refusal:
            return [panel.board("pool", h("p.pk-note", refusal))]
        # A house rule's odds can be slow to count, so typing an intent does not count them again.
        asked = game, view, panel.key, replace(move, intent="") if isinstance(move, Cast | Maneuver) else move
        if self._figured[0] != asked:
            self._figured = asked, self._figures(view, move)
        self.pool, self.chances, pushed, advice = self._figured[1]
        dice, first = self.pool.dice, self.chances
        size = in_dice(dice) if dice else "Zero pool"
        captions = [h("span.pk-muted", size)]
        if first:
            exactly = h("span.pk-odds", f" · {first['success']}")
            captions = [h("b.pk-odds", percent(first["success"])), h("span.pk-muted", f" {size}", exactly)]
        if pushed:
            captions.append(h("span.pk-muted.pk-odds.qv-pushed", f" ({percent(pushed['success'])} with a push)"))
        # With no heading, nothing else says whose pool a shared screen is showing.
        named = panel.bare and panel.screen.shared and not panel.practice
        board = panel.board(
            "pool",
            named and h("p.pk-label", view.called(panel.key)),
            tray([die(None)] * (dice or ZERO_POOL), *captions),
            h(
                "p.pk-muted",
                f"{self.kind}: {str(self.pool) or 'nothing gives a die'}. {success(game, dice)}",
                role="status",
            ),
        )
        if first and pushed and not panel.bare:
            return [board, panel.odds_bar(by_stage(first, pushed), advice, labels=_STAGES, key="pool odds")]
        return [board, panel.odds_bar(first, advice, key="pool odds")]

    def _figures(self, view: State, move: PoolMove) -> tuple[DicePool, _MaybeOdds, _MaybeOdds, Html | None]:
        """The pool, its odds without and with a push, and advice or why there are no odds."""
        game, key, first = self._panel.game, self._panel.key, None
        with suppress(BadInput):
            self.pool = pool_of(game, view, key, move)
        try:
            first = pool_odds(game, view, key, move)
            pushed = pool_odds(game, view, key, move, push=True)
        except BadInput as refusal:
            why = h("p.pk-muted", f"No odds for a push: {refusal}") if first else no_odds(refusal)
            return self.pool, first, None, why
        return self.pool, first, pushed, None if self._panel.bare else self._advice(view, first)

    def _advice(self, view: State, now: Odds[str, Any]) -> Html | None:
        with suppress(BadInput):
            if self.kind in ("Action", "Maneuver") and not self.assistance.value:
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


def may_push(panel: QuiverPanel, view: State) -> bool:
    roll = view.rolls.get(panel.key)
    return bool(roll and roll.open and not (panel.character and panel.character.owes))


def last_roll(panel: QuiverPanel, view: State) -> Any:
    """The dice of the seat's latest pool, and while it can be pushed, the choice of which to reroll. Or None."""
    key, winning = panel.key, panel.game.winning_faces()
    if (roll := view.rolls.get(key)) is None:
        return None
    throw = f"{view.keys.index(key)}.{roll.pushes}.{'-'.join(map(str, roll.faces))}"
    chosen = panel.memo("dice to push", misses(roll.faces, winning), tuple[int, ...], about=throw)
    reroll = tuple(at for at in range(len(roll.faces)) if at in chosen.value)

    made = newest_by(panel, POOL_MOVES)
    # Only the dice that have just been thrown tumble, even if they land as they did before.
    thrown = (made.fields.get("reroll") or range(len(roll.faces))) if made and made.dice else ()

    def flip(at: int) -> None:
        chosen.value = tuple(sorted({*reroll} ^ {at}))

    dice = [
        die(
            face,
            tone="good" if face in winning else "",
            pick=panel.taps.tap(f"die {at}", partial(flip, at)) if roll.open else "",
            on=at in reroll,
            key=f"{made.number}.{at}" if made and at in thrown else "",
        )
        for at, face in enumerate(roll.faces)
    ]
    about = f"{view.called(key)} · {roll.intent or roll.kind.capitalize()}{', pushed' if roll.pushes else ''}"
    result = h("b", "Success" if roll.success else "Failure"), h("span.pk-muted", f" {about}")
    board = panel.board("last roll", tray(dice, *result), h("p.qv-meaning", meaning(view, key, roll), role="status"))
    if not may_push(panel, view):
        return panel.column(board, cls="qv-last")
    accept = panel.move_button("Let it stand", Accept)
    return panel.column(
        board,
        panel.board("push advice", _weigh_push(panel, view, reroll)),
        panel.roller(f"Push: reroll {in_dice(len(reroll))}", Push(reroll), beside=[accept], key="Push"),
        cls="qv-last qv-open",
    )


def _weigh_push(panel: QuiverPanel, view: State, reroll: tuple[int, ...]) -> Html | None:
    """What a push buys, and what it costs."""
    key, game = panel.key, panel.game
    if game.check(view, key, Push(reroll)):
        return None
    try:
        chance = push_odds(game, view, key, reroll)
        buys = figure(f"A push succeeds {percent(chance['success'])} of the time.", chance)
    except BadInput as refusal:
        buys = no_odds(refusal)
    if formulas_hold(game):
        # In Quiver's own `play` the cost is the same however the dice land, so one try finds it.
        after = game.play(view, key, Push(reroll), LowDice()).state
        cost = _cost_of_push(panel, view, after)
        breaks = key in after.characters and after.characters[key].owes == "break"
    else:
        cost, breaks = h("p.pk-muted", "A house rule may change its cost, which is usually a Fatigue."), False
    # A box each: a phone shows only the first of several figures, and a push's price must be in view.
    return h(
        "div",
        h("div", buys),
        not panel.bare and h("div", cost),
        breaks and h("p.pk-note", "There is no free slot: the Fatigue would break an item."),
    )


def _cost_of_push(panel: QuiverPanel, *states: State) -> Html:
    key, game = panel.key, panel.game
    now, later = (game.pool(state, key, Reaction()).dice for state in states)
    change = f"takes your next Reaction from {now} to {in_dice(later)}"
    cost = f"Its Fatigue {'leaves your next Reaction as it is' if later == now else change}"
    try:
        worse = [pool_odds(game, state, key, Reaction()) for state in states]
    except BadInput:
        return h("p.pk-muted", f"{cost}.")
    drop = "" if later == now else ": " + " to ".join(percent(each["success"]) for each in worse)
    return figure(f"{cost}{drop}.", *worse)
