"""The card board."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from kit.core import BadInput, IllegalMove, listed, neighbours, whole_number
from kit.core.html import Html, h
from kit.games.plotlights.chances import odds_at_table
from kit.games.plotlights.examples import sample
from kit.games.plotlights.rules.game import Game
from kit.games.plotlights.rules.moves import Call, CallOff, EndTurn, Give, KeepCards, Pick, Redeal, Resume, Spend
from kit.games.plotlights.rules.state import FOES, State, Terms
from kit.games.plotlights.rules.turns import MOST_NUMBER, describe, terms_for, yet_to_answer
from kit.games.plotlights.rules.words import KINDS, in_cards, plus
from kit.games.plotlights.widgets import advice, news, table_top
from kit.games.plotlights.widgets.roll_form import RollForm
from kit.games.plotlights.widgets.tools import PICK_OPTIONS, Economy, Initiative, SecretCall
from kit.table import Entry, Seat, Table
from kit.ui import Actions, Board, Column, Fold, Form, MoveButton, OddsBar, Panel, Roller, Row, Select, Split, show
from kit.ui.boxes import is_shown
from kit.ui.controls import set_class
from kit.ui.drafts import remember, reset
from kit.ui.moments import Moment
from kit.ui.moves import MoveAction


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

    def build(self) -> Iterable[Any]:
        self._chosen: tuple[str, ...] = ()
        self._roller: str | None = None
        self._called = 0
        self._chosen_for: set[int] = set()
        self._last: object = None
        self._moment = 0

        self.order, self.result, self.note, self.hint = Board(), Board(), Board(), Board()
        self.board, self.callable = Actions(self, self._dropped), Actions(self)
        self.spend, self.keep = Actions(self), Actions(self)
        self.give = [MoveButton(self, "Give", partial(Give, ""), tone) for tone in ("primary", "")]
        self.form = form = RollForm(self)
        self.odds = OddsBar()
        self.roller = Roller(self, "Roll", form.roll)
        self.end_turn = MoveButton(self, "End turn", EndTurn)
        self.move_on = MoveButton(self, "End turn", EndTurn, by_gm=True)
        self.call = MoveButton(self, "Make a roll", Call)
        self.confirm = MoveButton(self, "Confirm a critical", lambda: Call(roll="confirm"))
        self.call_off = MoveButton(self, "Call off the roll", lambda: CallOff(self._roller))
        self.resume = MoveButton(self, "Resume the cards", Resume, by_gm=True)
        self.redeal = MoveButton(self, "Deal the cards", Redeal, by_gm=True)
        self.combat = Fold("GM: start a combat", lambda: Initiative(self, self._fold_combat))
        self.secretly = Fold("GM: call with a secret target", lambda: SecretCall(self, self._fold_secret))
        self.secretly.forgotten_at_reload = self.screen.shared
        self.economy = Fold("GM: collect, suspend or amend", lambda: Economy(self), self.refresh)
        self.suits = Fold("Pick a suit", self._build_suits)
        for fold in (self.secretly, self.combat, self.suits):
            fold.observe(lambda _: self.refresh(), "is_open")
        remember(self, "gift", lambda: self._chosen or None, self._choose_again)

        for part, name in ((self.order, "aside"), (self.hint, "hint"), (self.result, "last"), (self.spend, "spend")):
            part.add_class(f"pl-{name}")
        self.callable.add_class("pl-callable")
        turn = (self.end_turn, self.move_on, self.confirm, self.call, self.call_off, self.resume, self.redeal)
        steps = Row(self.form.tell, form.together, self.spend, *turn, cls="pl-steps")
        table = Column(self.board, Row(*self.give, cls="pk-buttons"), self.hint, self.keep, self.order)
        rolling = (form, self.note, self.odds, self.roller, self.result, steps, self.callable, form.more)
        folds = Column(self.secretly, self.combat, self.economy, self.suits, cls="pk-folds")
        show(folds, not self.bare)
        self._halves = Split(table, Column(Column(*rolling, cls="pl-move"), folds), cls="pl-halves")
        return [self._halves]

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

    def read_value(self) -> int:
        return int(self.form.cards.value or 0)

    def write_value(self, value: Any) -> None:
        wanted = whole_number(value, "The number of cards", 0, MOST_NUMBER)
        self.form.cards.enter(
            min((count for _, count in self.form.cards.options), key=lambda count: abs(count - wanted))
        )

    def next_seat(self) -> str | None:
        # A save interrupts the turn, so a shared screen goes to the newest roll.
        view = self.screen.reader.view
        called, self._called = self._called, view.called
        newest = self.table.waiting[0]
        return newest if called != view.called and newest in self.screen.held else super().next_seat()

    def draw(self, view: State) -> None:
        if self.screen.shared:
            view = view.without_secrets()  # It is in everyone's sight, whichever seat is in play.
        self._roller = self._roll_in_view(view)
        terms = self._draw_roll(view, self._roller)
        self._draw_cards(view, terms)
        self._draw_spending(view)
        self._draw_steps(view)
        self._draw_emphasis(view)

    def _draw_emphasis(self, view: State) -> None:
        """One main button, and the classes by which a phone keeps the move on one screen."""
        giving, setting_secret = is_shown(self.give[0]), self.form.has_secret_to_set
        set_class(self.roller.roll, "pk-primary", not giving and not setting_secret)
        set_class(self.roller.use, "pk-primary", not giving and not setting_secret)
        set_class(self.form.tell, "pk-primary", not giving and (setting_secret or self._roller != self.playing))
        set_class(self._halves, "pl-waiting", view.rolls)
        set_class(
            self._halves, "pl-stated", is_shown(self.form) and self.form.is_plain and self._roller == self.playing
        )
        at_rest = not view.rolls and not view.order
        calling = any(is_shown(fold) and fold.is_open for fold in (self.secretly, self.combat))
        set_class(self._halves, "pl-setting-up", calling or (self.suits.is_open and at_rest))

    def _roll_in_view(self, view: State) -> str | None:
        """This seat's own, else one that is being corrected, else a neighbour's, else the newest."""
        near = neighbours(view.ring, self.playing) if self.playing in view.ring else ()
        edited = self.form.roller if self.form.is_edited and self.playing == view.gm else None
        return min(
            reversed(view.rolls), key=lambda key: (key != self.playing, key != edited, key not in near), default=None
        )

    def _draw_roll(self, view: State, roller: str | None) -> Terms | None:
        if view.last != self._last:
            self._last, self._moment = view.last, len(self.table.log)
        # A phone scrolls to a die that tumbles, which would take it away from the next roll.
        self.result.draw(table_top.last_roll(self.game, view, None if roller and not self.bare else self._moment))
        self.form.draw(view, roller)
        mine, cards = roller is not None and roller == self.playing, self.form.cards.value
        wasted = ", wasting one" if self.game.wasted(cards) else ""
        in_kit = self.game.d20 == "kit"
        self.roller.offer(f"Roll with {in_cards(cards)}{wasted}", mine and in_kit)
        self.roller.faces.placeholder = "14" if self.form.edge.value == "none" else "14 6"
        terms = None
        self.note.draw()
        if roller and not in_kit:
            terms = view.rolls[roller].terms
        elif roller:
            try:
                terms = self.form.terms(view, roller)
            except BadInput as refusal:
                self.note.draw(h("p.pk-note.pk-bad", refusal, role="alert"))
        has_odds = terms and advice.has_odds(self.game, terms)
        if show(self.odds, has_odds) and roller and terms:
            try:
                cards = cards if mine else advice.thrifty(self.game, view, roller, terms)
                found = odds_at_table(self.game, view, roller, terms, cards)
            except BadInput as refusal:
                self.odds.draw(advice.no_odds(refusal))
            else:
                try:
                    more = [] if self.bare else advice.more_cards(self.game, view, roller, terms, cards)
                except BadInput as refusal:
                    more = [advice.no_odds(refusal)]
                self.odds.update(found, more, caption=f"{view.name(roller)}: {describe(terms)}, with {in_cards(cards)}")
        if roller and terms:
            called = view.rolls[roller].terms
            self.note.draw(
                in_kit and not has_odds and h("p.pk-muted", f"{view.name(roller)}: {describe(terms)}."),
                in_kit and terms != called and h("p.pk-muted.pl-called", f"Called: {describe(called)}."),
                mine and advice.warning(self.game, view, roller, terms, cards if in_kit else 0),
            )
        return terms

    def _draw_spending(self, view: State) -> None:
        """One tap for each bonus that the seat in play can add to a d20 of their own."""
        game, key, in_kit = self.game, self.playing or "", self.game.d20 == "kit"
        self.spend.begin()
        buttons: list[Html | None] = []
        if key in view.ring and not (self.bare and in_kit):
            roll = view.rolls.get(key)
            kind = self.form.roll_kind.value if roll and in_kit else terms_for(view, key, Call()).roll
            allowed = game.spendable(view, key, kind)
            # An odd card is offered only where the rules leave no way to keep it.
            counts = [count for count in allowed if count and not (game.wasted(count) and count - 1 in allowed)]
            if roll and in_kit:
                # The form chooses the cards, so one button will do.
                counts = [self.form.cards.value] if self.form.cards.value else counts[:1]
            for count in counts:
                label = f"Spend {in_cards(count)}: {plus(game.bonus(count))}" + (
                    ", wasting one" if game.wasted(count) else ""
                )
                tone = "primary" if roll and not in_kit and not buttons and not is_shown(self.give[0]) else ""
                words = [label, " ", h("small", "on your own d20")] if in_kit else None
                buttons.append(self.spend.move(label, Spend(count, kind), tone, dim=False, content=words))
            if roll and not roll.on_turn and not in_kit:
                buttons.append(self.spend.move("Spend no cards", Spend(0), dim=False))
        if show(self.spend, any(buttons)):
            self.spend.draw(h("div.pk-chips", buttons, role="group", aria_label="For your own d20"))

    def _draw_keeping(self, view: State) -> None:
        self.keep.begin()
        givers, buttons = self._givers(view), []
        for to in view.rolls:
            for key in yet_to_answer(self.game, view, to):
                if key in givers:
                    label = f"{view.name(key)}: give nothing" if len(givers) > 1 else "Give nothing"
                    buttons.append(self.keep.move(f"{label} to {view.name(to)}", KeepCards(to), seat=key))
        if show(self.keep, buttons):
            self.keep.draw(h("div.pk-chips", buttons))

    def _givers(self, view: State) -> list[str]:
        """The players whose cards this screen may move."""
        held = self.screen.held
        return [key for key in view.ring if key == self.playing or key in held]

    def _takers(self, view: State, giver: str, faces: tuple[str, ...]) -> list[str]:
        """Who could be given these cards. A roll is judged as it is on screen, even before the table is told."""
        useless = None if self.game.helps(self.form.roll_kind.value) else self._roller
        return [to for to in view.rolls if to != useless and self.game.check(view, giver, Give(to, faces)) is None]

    def _draw_cards(self, view: State, terms: Terms | None) -> None:
        takers = {
            card.face: found
            for giver in self._givers(view)
            for card in view.hand(giver)
            if (found := self._takers(view, giver, (card.face,)))
        }
        self._keep_chosen(view, takers)
        giver = self._holder(view, self._chosen[0]) if self._chosen else ""
        receivers = self._takers(view, giver, self._chosen) if giver else []
        mine = self._roller is not None and self._roller == self.playing and self.game.d20 == "kit"
        in_use = [card.face for card in self.game.usable(view, self.playing)[: self.form.cards.value]] if mine else []
        self.order.draw(table_top.initiative(view), table_top.card_key())
        self._draw_keeping(view)
        own = None if self.screen.shared else self.screen.owner.key
        self.board.begin()
        tap = self.board.tap
        cards = {face: (found, tap(face, partial(self._choose, face))) for face, found in takers.items()}
        seats = {to: tap("Give here", partial(self._give, self._chosen, to), to) for to in receivers}
        self.board.draw(table_top.table_top(self.game, view, own, cards, self._chosen, seats, in_use))

        effects = []
        for at, button in enumerate(self.give):
            if show(button, at < len(receivers)):
                to = receivers[at]
                button.action = MoveAction(self, partial(Give, to, self._chosen), seat=giver)
                button.description = f"Give {listed(self._chosen)} to {view.name(to)}"
                theirs = terms if terms and to == self._roller else view.rolls[to].terms
                try:
                    effects.append(advice.gift_effect(self.game, view, giver, Give(to, self._chosen), theirs))
                except BadInput as missing:
                    effects.append(advice.no_odds(missing))
        if giver and not receivers:
            refusal = self.game.check(view, giver, Give(takers[self._chosen[0]][0], self._chosen))
            self.hint.draw(h("p.pk-note", refusal, role="status"))
        elif takers and not giver:
            givers = dict.fromkeys(view.name(self._holder(view, face)) for face in takers)
            who = "You" if not self.screen.shared else listed(givers) if len(givers) < 3 else "Neighbours"
            self.hint.draw(h("p.pk-note.pk-good", f"{who} can give: tap or drag a card."))
        else:
            self.hint.draw(effects)

    def _keep_chosen(self, view: State, takers: dict[str, list[str]]) -> None:
        """Tapped cards last while they can all go to a roll that they were tapped for."""
        rolls = {view.rolls[to].number for face in self._chosen for to in takers.get(face, ())}
        self._chosen_for = self._chosen_for & rolls if self._chosen_for else rolls
        if self._chosen and not (self._chosen_for and takers.keys() >= set(self._chosen)):
            if not any(set(self._chosen) <= set(roll.given) for roll in view.rolls.values()):
                self.say(f"{listed(self._chosen)} can no longer be given for that roll.", "warn")
            self._chosen, self._chosen_for = (), set()

    def _choose_again(self, faces: object) -> None:
        if isinstance(faces, list):
            self._chosen = tuple(card.face for card in self.seat.view.cards if card.face in faces)
            self.refresh()

    def _draw_steps(self, view: State) -> None:
        playing, on_turn = self.playing, self.playing is not None and self.playing == view.turn
        # A bare board keeps the GM's buttons only while it is no player's turn, when play would stop without them.
        as_gm = self.is_gm and not (self.bare and view.turn in view.ring and not view.waits_for_gm)
        self.end_turn.offer(when=on_turn)
        whose = f"End the turn of {view.turn_name(view.turn or '')}"
        self.move_on.offer(whose, as_gm and not on_turn and not self.check(EndTurn(), by_gm=True))
        label = "Roll again" if on_turn else "Roll off your turn" if view.order else "Make a roll"
        self.call.offer(label, playing and not self.check(Call()))
        # Which hits threaten a critical is for the table's own d20 game to say.
        last = view.last
        hit = last and (last.seat, last.terms.roll) == (playing, "attack") and last.outcome in ("success", None)
        self.confirm.offer(when=hit and playing not in view.rolls and view.turn in (playing, None))
        self.call_off.offer(when=self._roller and not self.check(CallOff(self._roller)))
        self.resume.offer(when=as_gm and view.suspended)
        self.redeal.offer(when=as_gm and view.collected)
        set_class(self.end_turn, "pk-primary", not view.rolls)
        set_class(self.move_on, "pk-primary", not view.rolls)
        set_class(self.call, "pk-primary", not view.rolls and not view.order)

        label = "GM: call for a roll off the turn" if view.order else "Who rolls?"
        self.callable.begin()
        chip = partial(self.callable.move, dim=False, tag="button.pk-chip", by_gm=True)
        names = [chip(view.name(key), Call(key)) for key in view.ring if as_gm and key != view.turn]
        # Beside a secret call's names, a slip onto these would announce an open target.
        if show(self.callable, any(names) and not (self.secretly.is_open and self.game.d20 == "kit")):
            self.callable.draw(h("div.pk-chips", h("p.pk-label", label), names, role="group", aria_label=label))
        self.combat.heading.description = "GM: end or reorder the combat" if view.order else "GM: start a combat"
        for fold in (self.combat, self.economy):
            if show(fold, self.is_gm) and fold.is_open:
                fold.content.draw(view)
        if show(self.secretly, self.is_gm and self.game.d20 == "kit") and self.secretly.is_open:
            self.secretly.content.draw(view)
        if show(self.suits, givers := self._givers(view)) and self.suits.is_open:
            self.picker.offer((view.name(key), key) for key in givers)
            show(self.picker, len(givers) > 1)
            self.take.action = self.take.action._replace(seat=self.picker.value)

    @staticmethod
    def _holder(view: State, face: str) -> str:
        return next((card.holder for card in view.cards if card.face == face), "")

    def _choose(self, face: str) -> None:
        view = self.seat.view
        kept = [each for each in self._chosen if self._holder(view, each) == self._holder(view, face)]
        self._chosen = tuple(each for each in kept if each != face) if face in kept else (*kept, face)
        self._chosen_for = set()
        self.refresh()

    def _dropped(self, face: str, to: str) -> None:
        self._give(self._chosen if face in self._chosen else (face,), to)

    def _give(self, faces: tuple[str, ...], to: str) -> None:
        """On a shared screen a neighbour gives without taking the controls from whoever is about to roll."""
        if (giver := self._holder(self.seat.view, faces[0])) not in self._givers(self.seat.view):
            raise IllegalMove("Those cards are not yours.")
        if self.play(Give(to, faces), seat=giver):
            self._chosen = ()
            self.refresh()

    def _fold_combat(self) -> None:
        self.combat.is_open = False

    def _fold_secret(self) -> None:
        self.secretly.is_open = False

    def _build_suits(self) -> Any:
        self.picker, self.suit = Select("For"), Select("Suit or series", PICK_OPTIONS)
        self.take = MoveButton(self, "Take these cards", lambda: Pick(self.suit.value), then=self._picked)
        self.inputs(self.picker)
        return Form(self.picker, self.suit, self.take)

    def _picked(self) -> None:
        reset(self.picker, self.suit)
        self.suits.is_open = False
