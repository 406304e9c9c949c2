"""The card board."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from kit.core import BadInput, Move, listed, neighbours, whole_number
from kit.core.html import Html, h
from kit.games.plotlights.chances import for_best_bonus, odds_at_table
from kit.games.plotlights.examples import sample
from kit.games.plotlights.rules.game import Game
from kit.games.plotlights.rules.moves import Call, CallOff, EndTurn, Redeal, Resume, Spend
from kit.games.plotlights.rules.state import FOES, State, Terms
from kit.games.plotlights.rules.turns import MOST_NUMBER, describe, terms_for, yet_to_answer
from kit.games.plotlights.rules.words import KINDS, in_cards, plus
from kit.games.plotlights.widgets import advice, news, table_top, tools
from kit.games.plotlights.widgets.gifts import Gifts
from kit.games.plotlights.widgets.roll_form import RollForm
from kit.table import Entry, Seat, Table
from kit.ui import Moment, Panel
from kit.ui.controls import set_class


def _primary(when: object) -> str:
    return "primary" if when else ""


class CardBoard(Panel):
    """Plays Plotlights: the players' cards round a table, given by drag, tap or keyboard, and the d20 that they help.

    >>> CardBoard(target=15, modifier=3, bare=True)
    <CardBoard>

    `table` is a table to play on one screen, or one of its seats. Without it you get a practice table, under the rules
    in `game`, whose first roll has this `target`, `modifier`, kind of `roll` and `edge`. `bare=True` shows only the
    cards, the roll and its odds.

    `value` is the number of cards chosen for the roll, and `chances` is the odds with them, if the target is known.
    """

    game_type = Game
    title = "Plotlights"
    sample = staticmethod(sample)
    styles = (Path(__file__).with_name("plotlights.css"),)
    shows_gm_secrets = True

    def __init__(
        self,
        table: Table | Seat | None = None,
        *,
        target: int | None = None,
        modifier: int | None = None,
        roll: str | None = None,
        edge: str | None = None,
        bare: bool = False,
        game: Game | None = None,
        **traits: Any,
    ) -> None:
        start = {"target": target, "modifier": modifier, "roll": roll, "edge": edge}
        super().__init__(table, bare=bare, game=game, start=start, **traits)

    @staticmethod
    def cue_for(seat: Seat) -> str:
        return news.cue(seat.table.game, seat.view, seat.key)

    @staticmethod
    def interrupts(seat: Seat) -> bool:
        return news.interrupts(seat.table.game, seat.view, seat.key)

    @staticmethod
    def moment_of(entry: Entry, game: Any) -> Moment | None:
        return news.moment(entry, game)

    def build(self) -> None:
        self._gifts = Gifts(self)
        self._form: RollForm | None = None
        self._rolls_seen = 0
        view = self.seat.view
        self._last_roll: object = view.without_secrets().last, view.spent
        self._rolled_at, self._called_by_then = len(self.table.log), -1

    def status(self, view: State) -> str:
        for key in view.rolls:
            if asked := yet_to_answer(self.game, view, key):
                return f"{view.name(key)} asks {listed(map(view.name, asked))} for cards"
        if len(view.rolls) == 1:
            ((key, roll),) = view.rolls.items()
            doing = "confirm a critical" if roll.terms.roll == "confirm" else f"make {KINDS[roll.terms.roll]}"
            return f"{view.name(key)} is about to {doing}"
        if view.rolls:
            return f"{listed(map(view.name, view.rolls))} are about to roll"
        if view.turn is None:
            return "Anyone can make a roll"
        if view.waits_for_gm:
            return f"{view.name(view.turn)} is done, and waits for the GM"
        return "The foes act" if view.turn == FOES else f"{view.name(view.turn)} has rolled, and can end the turn"

    def what_is_lost(self, move: Move) -> str | None:
        return tools.what_is_lost(self.seat.view, move)

    def read_value(self) -> int:
        return int(self._form.cards.value) if self._form else 0

    def write_value(self, value: Any) -> None:
        wanted = whole_number(value, "The number of cards", 0, MOST_NUMBER)
        if self._form:
            cards = self._form.cards
            cards.enter(min((count for _, count in cards.options), key=lambda count: abs(count - wanted)))

    def next_seat(self) -> str | None:
        # A save interrupts the turn, so a shared screen goes to the newest roll.
        view = self.screen.reader.view
        called, self._rolls_seen = self._rolls_seen, view.called
        newest = self.table.waiting[0]
        return newest if called != view.called and newest in self.screen.held else super().next_seat()

    def draw(self, view: State) -> Iterator[Any]:
        if self.screen.shared:
            view = view.without_secrets()  # It is in everyone's sight, whichever seat is in play.
        roller = self._roller_in_view(view)
        self._form = form = RollForm(self, view, roller, self._form) if roller else None
        terms, notes = self._terms_and_notes(view, form) if form else (None, [])

        table = self.column(self._gifts.draw(view, form, terms))
        folds = {} if self.bare else tools.folds(self, view, self._gifts.givers(view))
        opened = {key for key, fold in folds.items() if fold.is_open}
        shown = form if form and form.is_shown else None
        move = self.column(
            shown and shown.main_fields(),
            self.board("note", notes),
            form and terms and advice.has_odds(self.game, terms) and self._odds(view, form, terms),
            shown and shown.is_mine and self._roll_buttons(shown),
            self._result(view, shown),
            self.row(self._steps(view, form), cls="pl-steps"),
            # Beside a secret call's names, a slip onto these would announce an open target.
            "secretly" not in opened and self._names_to_call(view),
            shown and shown.more_options(),
            cls="pl-move",
        )
        halves = self.split(table, self.column(move, self.column(*folds.values(), cls="pk-folds")), cls="pl-halves")

        # By these classes a phone keeps the move on one screen.
        at_rest = not view.rolls and not view.order
        set_class(halves, "pl-waiting", view.rolls)
        set_class(halves, "pl-stated", shown and shown.is_mine and shown.is_plain)
        set_class(halves, "pl-setting-up", opened & {"secretly", "combat"} or (at_rest and "suits" in opened))
        yield halves

    @property
    def _rolls_d20(self) -> bool:
        """False where players roll their own, and the board only spends cards."""
        return bool(self.game.d20 == "kit")

    def _roller_in_view(self, view: State) -> str | None:
        """This seat, else one whose roll is being corrected, else a neighbour, else whoever was called last."""
        near = neighbours(view.ring, self.playing) if self.playing in view.ring else ()
        edited = self._form.roller if self._form and self._form.is_edited and self.playing == view.gm else None
        return min(
            reversed(view.rolls), key=lambda key: (key != self.playing, key != edited, key not in near), default=None
        )

    def _terms_and_notes(self, view: State, form: RollForm) -> tuple[Terms | None, list[object]]:
        """The terms on screen, if they can be rolled, and what to say under them."""
        try:
            terms = form.terms() if self._rolls_d20 else form.called
        except BadInput as refusal:
            return None, [h("p.pk-note.pk-bad", refusal, role="alert")]
        unstated = self._rolls_d20 and not advice.has_odds(self.game, terms)
        cards = form.cards.value if self._rolls_d20 else 0
        return terms, [
            unstated and h("p.pk-muted", f"{view.name(form.roller)}: {describe(terms)}."),
            terms != form.called and h("p.pk-muted.pl-called", f"Called: {describe(form.called)}."),
            form.is_mine and advice.warning(self.game, view, form.roller, terms, cards),
        ]

    def _odds(self, view: State, form: RollForm, terms: Terms) -> Any:
        game, roller = self.game, form.roller
        try:
            cards = form.cards.value if form.is_mine else advice.thrifty(game, view, roller, terms)
            odds = odds_at_table(game, view, roller, terms, cards)
        except BadInput as refusal:
            return self.odds_bar(None, advice.no_odds(refusal))
        try:
            more = [] if self.bare else advice.more_cards(game, view, roller, terms, cards)
        except BadInput as refusal:
            more = [advice.no_odds(refusal)]
        return self.odds_bar(odds, more, caption=f"{view.name(roller)}: {describe(terms)}, with {in_cards(cards)}")

    def _roll_buttons(self, form: RollForm) -> Any:
        cards, leads = form.cards.value, not self._gifts.receivers and not form.typed_secret
        label = f"Roll with {in_cards(cards)}{self._waste(cards)}"
        roller = self.roller(label, form.roll, tone=_primary(leads), key="roller")
        roller.faces.placeholder = "14" if form.edge.value == "none" else "14 6"
        set_class(roller.use, "pk-primary", leads)
        return roller

    def _waste(self, cards: int) -> str:
        return ", wasting one" if self.game.wasted(cards) else ""

    def _result(self, view: State, form: RollForm | None) -> Any:
        """It keeps its place under the Roll button until play moves on to a new roll."""
        # Without its secrets, so that turning to another seat does not make it a new result.
        if (latest := (view.without_secrets().last, view.spent)) != self._last_roll:
            self._last_roll, self._rolled_at, self._called_by_then = latest, len(self.table.log), view.called
        made = view.last or view.spent
        own = made is not None and made.seat == self.playing
        stays = not view.rolls or (own and not form and self.playing not in view.rolls)
        stays |= view.called == self._called_by_then and (self.screen.shared or self.playing not in view.rolls)
        # A phone scrolls to a die that tumbles, which would take it away from the next roll.
        tumble = self._rolled_at if stays or self.bare else None
        shown = table_top.last_roll(self.game, view, tumble, to_add=own and stays and not self.screen.shared)
        return self.board("result", shown, cls="pl-last" if stays else "pl-last pl-past")

    def _spend_buttons(self, view: State, form: RollForm | None) -> Iterator[Html | None]:
        """One tap for each bonus that the seat in play can add to a d20 of their own."""
        game, key = self.game, self.playing or ""
        if key not in view.ring or (self.bare and self._rolls_d20):
            return
        form = form if form and form.is_shown else None
        kind = form.kind.value if form else terms_for(view, key, Call()).roll
        allowed = game.spendable(view, key, kind)
        # An odd card is offered only where the rules leave no way to keep it.
        counts = [count for count in allowed if count and not (game.wasted(count) and count - 1 in allowed)]
        if form:
            # The form chooses the cards, so one button will do.
            counts = [form.cards.value] if form.cards.value else counts[:1]
        must_answer = key in view.rolls and not self._rolls_d20
        for count in counts:
            label = f"Spend {in_cards(count)}: {plus(game.bonus(count))}{self._waste(count)}"
            tone = _primary(must_answer and count == for_best_bonus(game, counts) and not self._gifts.receivers)
            words = [label, " ", h("small", "on your own d20")] if self._rolls_d20 else None
            yield self.taps.move(label, Spend(count, kind), tone, dim=False, content=words)
        if must_answer and not view.rolls[key].on_turn:
            yield self.taps.move("Spend no cards", Spend(0), dim=False)

    def _shows_gm_buttons(self, view: State) -> bool:
        """A bare board keeps them only while it is no player's turn, when play would stop without them."""
        return self.is_gm and not (self.bare and view.turn in view.ring and not view.waits_for_gm)

    def _steps(self, view: State, form: RollForm | None) -> Iterator[Any]:
        playing, as_gm = self.playing, self._shows_gm_buttons(view)
        if form and form.is_shown:
            yield form.tell_the_table(may_lead=not self._gifts.receivers)
        if any(spend := list(self._spend_buttons(view, form))):
            chips = h("div.pk-chips", spend, role="group", aria_label="For your own d20")
            yield self.board("spend", chips, cls="pl-spend")
        if on_turn := playing is not None and playing == view.turn:
            yield self.move_button("End turn", EndTurn, tone=_primary(not view.rolls))
        elif as_gm and not self.check(EndTurn(), by_gm=True):
            label = f"End the turn of {view.turn_name(view.turn or '')}"
            yield self.move_button(label, EndTurn, tone=_primary(not view.rolls), key="move on", by_gm=True)
        # Which hits threaten a critical is for the table's own d20 game to say.
        last = view.last
        hit = last and (last.seat, last.terms.roll) == (playing, "attack") and last.outcome in ("success", None)
        if hit and playing not in view.rolls and view.turn in (playing, None):
            yield self.move_button("Confirm a critical", Call(roll="confirm"))
        if playing and not self.check(Call()):
            label = "Roll again" if on_turn else "Roll off your turn" if view.order else "Make a roll"
            yield self.move_button(label, Call, tone=_primary(not view.rolls and not view.order), key="call")
        if form and not self.check(CallOff(form.roller)):
            yield self.move_button("Call off the roll", CallOff(form.roller))
        if as_gm and view.suspended:
            yield self.move_button("Resume the cards", Resume, by_gm=True)
        if as_gm and view.collected:
            yield self.move_button("Deal the cards", Redeal, by_gm=True)

    def _names_to_call(self, view: State) -> Any:
        if not self._shows_gm_buttons(view):
            return None
        label = "GM: call for a roll off the turn" if view.order else "Who rolls?"
        chip = partial(self.taps.move, dim=False, tag="button.pk-chip", by_gm=True)
        names = [chip(view.name(key), Call(key)) for key in view.ring if key != view.turn]
        chips = h("div.pk-chips", h("p.pk-label", label), names, role="group", aria_label=label)
        return any(names) and self.board("callable", chips, cls="pl-callable")
