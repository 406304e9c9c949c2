"""The card board."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from kit.core import BadInput, IllegalMove, Move, listed, neighbours, whole_number
from kit.core.html import h
from kit.games.plotlights import advice, table_top
from kit.games.plotlights.examples import sample
from kit.games.plotlights.moves import Call, CallOff, EndTurn, Give, Pick, Redeal, Resume, Roll
from kit.games.plotlights.rules import Game, in_cards
from kit.games.plotlights.state import FOES, State, Terms
from kit.games.plotlights.tools import PICK_OPTIONS, Economy, Initiative
from kit.games.plotlights.turns import KINDS, MOST_NUMBER, describe, terms_for
from kit.ui import (
    Board,
    Choice,
    Column,
    Fold,
    Form,
    MoveButton,
    Number,
    OddsBar,
    Panel,
    Roller,
    Row,
    Select,
    Split,
    show,
)
from kit.ui.controls import set_class

_ROLLS = (("Attack", "attack"), ("Save", "save"), ("Check", "check"), ("Confirm a critical", "confirm"))


class CardBoard(Panel):
    """The players' cards round a table, given by drag, tap or keyboard. `value` is the number to use on the roll."""

    game_type = Game
    title = "Plotlights"
    sample = staticmethod(sample)
    styles = (Path(__file__).with_name("plotlights.css"),)
    how_to = (
        "Everyone but the GM starts with two cards. Every two that you use add +1 to a d20; an odd one adds nothing.",
        "Before a neighbour rolls you may give them 1, 3 or 5 cards, once: drag a card over, or tap cards and then "
        "Give. On their turn in combat they may keep your gift. At any other time they must use it.",
        "A used card is spent until the round ends. Then it is passable: you cannot use it, but it turns face up for "
        "the neighbour you give it to. Outside combat each roll is a round.",
        "A natural 1 is always a fumble, and cards never help damage.",
        "Plotlights is a house rule from d20forge.com.",
    )

    def build(self) -> Iterable[Any]:
        self._chosen: tuple[str, ...] = ()
        self._receivers: list[str] = []
        self._roller: str | None = None
        self._called = 0
        self._loaded: object = None
        self._offered: object = None
        self._last: object = None
        self._moment = 0

        self.order, self.result, self.note, self.hint = Board(), Board(), Board(), Board()
        self.board = Board(on_pick=self.guard(self._tapped), on_drop=self.guard(self._dropped))
        self.give = [self.button("Give", partial(self._give_chosen, at), "primary") for at in range(2)]
        for button in self.give:
            button.add_class("pk-move")
        self.kind, self.target, self.modifier = Choice("Roll", _ROLLS), Number("Target (AC or DC)"), Number("Modifier")
        self.tell = MoveButton(self, "Tell the table", lambda: Call(self._roller, *self._asked()))
        self.cards = Choice("Cards to use")
        self.odds = OddsBar()
        self.roller = Roller(self, "Roll", lambda: Roll(self.cards.value or 0, *self._asked()))
        self.roller.faces.placeholder = "14"
        self.end_turn = MoveButton(self, "End turn", EndTurn)
        self.move_on = MoveButton(self, "End turn", EndTurn, by_gm=True)
        self.call = MoveButton(self, "Make a roll", Call)
        self.call_off = MoveButton(self, "Call off the roll", lambda: CallOff(self._roller))
        self.resume = MoveButton(self, "Resume the cards", Resume, by_gm=True)
        self.redeal = MoveButton(self, "Deal the cards", Redeal, by_gm=True)
        self.callable = Board(on_pick=self.guard(lambda key: self.play(Call(key), by_gm=True)))
        self.combat = Fold("GM: start a combat", lambda: Initiative(self, self._fold_combat), self.refresh)
        self.economy = Fold("GM: collect, suspend or amend", lambda: Economy(self), self.refresh)
        self.suits = Fold("Pick a suit", self._build_suits, self.refresh)
        self.inputs(self.kind, self.target, self.modifier, self.cards)

        self._terms = Column(self.kind, Row(self.target, self.modifier, self.tell))
        steps = Row(self.end_turn, self.move_on, self.call, self.call_off, self.resume, self.redeal)
        table = Column(self.order, self.board, Row(*self.give), self.hint)
        rolling = (self._terms, self.cards, self.note, self.odds, self.roller, self.result, steps, self.callable)
        return [Split(table, Column(*rolling, Column(self.combat, self.economy, self.suits, cls="pk-folds")))]

    def status(self, view: State) -> str:
        if len(view.rolls) == 1:
            ((key, roll),) = view.rolls.items()
            return f"{view.name(key)} is about to make {KINDS[roll.terms.roll]}"
        if view.rolls:
            return f"{listed(map(view.name, view.rolls))} are about to roll"
        if view.turn is None:
            return "Anyone can make a roll, or the GM can start a combat"
        return "The foes act" if view.turn == FOES else f"{view.name(view.turn)} has rolled, and can end the turn"

    def read_value(self) -> int:
        return int(self.cards.value or 0)

    def write_value(self, value: Any) -> None:
        wanted = whole_number(value, "The number of cards", 0, MOST_NUMBER)
        self.cards.value = min((count for _, count in self.cards.options), key=lambda count: abs(count - wanted))

    def next_seat(self) -> str | None:
        # A save interrupts the turn, so a shared screen goes to the newest roll.
        view = self.screen.reader.view
        called, self._called = self._called, view.called
        newest = self.table.waiting[0]
        return newest if called != view.called and newest in self.screen.held else super().next_seat()

    def draw(self, view: State) -> None:
        near = neighbours(view.ring, self.playing) if self.playing in view.ring else ()
        # The roll in view: this seat's own, else a neighbour's, else the newest.
        self._roller = min(reversed(view.rolls), key=lambda key: (key != self.playing, key not in near), default=None)
        terms = self._draw_roll(view, self._roller)
        self._draw_cards(view, terms)
        self._draw_steps(view)

    def _asked(self) -> tuple[str, int, int]:
        return self.kind.value, self.target.value, self.modifier.value

    def _read_terms(self, view: State, roller: str) -> Terms:
        """The terms on screen. They start afresh with each roll, each kind of roll, and each correction."""
        called = view.rolls[roller].terms
        roll = view.rolls[roller].number, called
        if self._loaded != (roll, self.kind.value):
            fresh = not isinstance(self._loaded, tuple) or self._loaded[0] != roll
            terms = called if fresh else terms_for(view, roller, Call(roll=self.kind.value))
            self.kind.value, self.target.value, self.modifier.value = terms.roll, terms.target, terms.modifier
            self._loaded = roll, terms.roll
        return terms_for(view, roller, Call(roller, *self._asked()))

    def _draw_roll(self, view: State, roller: str | None) -> Terms | None:
        if view.last != self._last:
            self._last, self._moment = view.last, len(self.table.log)
        self.result.draw(table_top.last_roll(self.game, view, self._moment))
        mine = roller is not None and roller == self.playing
        show(self._terms, mine or (roller and self.playing == view.gm))
        terms = None
        self.note.draw()
        if roller:
            try:
                terms = self._read_terms(view, roller)
            except BadInput as refusal:
                self.note.draw(h("p.pk-note.pk-bad", refusal, role="alert"))
        allowed = self.game.spendable(view, roller, terms.roll) if roller and terms else ()
        cards = advice.thrifty(self.game, view, roller, terms) if roller and terms else 0
        if self._offered != (offered := (self._loaded, allowed)):
            self._offered = offered
            # Choosing by the odds would give them away at a table that hides them.
            first = cards if self.game.show_odds else None if not allowed else allowed[0]
            self.cards.offer(((self._count_label(count), count) for count in allowed or [0]), first)
        cards = self.cards.value if mine else cards
        show(self.cards, mine and len(allowed) > 1)
        wasted = ", wasting one" if self.game.wasted(cards) else ""
        self.roller.offer(f"Roll with {in_cards(cards)}{wasted}", mine)
        self.tell.offer(when=roller and terms and terms != view.rolls[roller].terms)
        if show(self.odds, terms and self.game.show_odds) and roller and terms:
            caption = f"{view.name(roller)}: {describe(terms)}, with {in_cards(cards)}"
            more = advice.more_cards(self.game, view, roller, terms, cards)
            self.odds.update(advice.chances(self.game, terms, cards), more, caption=caption)
        if roller and terms and mine:
            self.note.draw(advice.warning(self.game, view, roller, terms, cards))
        elif roller and terms and not self.game.show_odds:
            self.note.draw(h("p", f"{view.name(roller)}: {describe(terms)}."))
        return terms

    def _count_label(self, count: int) -> str:
        bonus = self.game.bonus(count)
        return f"{count} for +{bonus}" if count and not self.game.wasted(count) else str(count or "None")

    def _givers(self, view: State) -> list[str]:
        """The players whose cards this screen may move."""
        held = self.screen.held
        return [key for key in view.ring if key == self.playing or key in held]

    def _takers(self, view: State, giver: str, faces: tuple[str, ...]) -> list[str]:
        """Who could be given these cards. A roll is judged as it is on screen, even before the table is told."""
        useless = None if self.game.helps(self.kind.value) else self._roller
        return [to for to in view.rolls if to != useless and self.game.check(view, giver, Give(to, faces)) is None]

    def _draw_cards(self, view: State, terms: Terms | None) -> None:
        takers = {
            card.face: found
            for giver in self._givers(view)
            for card in view.hand(giver)
            if (found := self._takers(view, giver, (card.face,)))
        }
        self._chosen = tuple(face for face in self._chosen if face in takers)
        giver = self._holder(view, self._chosen[0]) if self._chosen else ""
        self._receivers = self._takers(view, giver, self._chosen) if giver else []
        mine = self._roller is not None and self._roller == self.playing
        in_use = [card.face for card in self.game.usable(view, self.playing)[: self.cards.value]] if mine else []
        self.order.draw(table_top.initiative(view))
        own = None if self.screen.shared else self.screen.owner.key
        self.board.draw(table_top.table_top(self.game, view, own, takers, self._chosen, self._receivers, in_use))

        effects = []
        for at, button in enumerate(self.give):
            if show(button, at < len(self._receivers)):
                to = self._receivers[at]
                button.description = f"Give {listed(self._chosen)} to {view.name(to)}"
                theirs = terms if terms and to == self._roller else view.rolls[to].terms
                if self.game.show_odds:
                    effects.append(advice.gift_effect(self.game, view, giver, Give(to, self._chosen), theirs))
        if giver and not self._receivers:
            refusal = self.game.check(view, giver, Give(takers[self._chosen[0]][0], self._chosen))
            self.hint.draw(h("p.pk-note", refusal, role="status"))
        elif takers and not giver:
            givers = dict.fromkeys(view.name(self._holder(view, face)) for face in takers)
            who = listed(givers) if self.screen.shared else "You"
            self.hint.draw(h("p.pk-note.pk-good", f"{who} can give: tap a card, or drag it across."))
        else:
            self.hint.draw(effects)

    def _draw_steps(self, view: State) -> None:
        playing, on_turn = self.playing, self.playing is not None and self.playing == view.turn
        self.end_turn.offer(when=on_turn)
        whose = f"End the turn of {view.turn_name(view.turn or '')}"
        self.move_on.offer(whose, self.is_gm and not on_turn and not self.check(EndTurn(), by_gm=True))
        label = "Roll again" if on_turn else "Roll off your turn" if view.order else "Make a roll"
        self.call.offer(label, playing in view.ring and playing not in view.rolls)
        self.call_off.offer(when=self._roller and not self.check(CallOff(self._roller)))
        self.resume.offer(when=self.is_gm and view.suspended)
        self.redeal.offer(when=self.is_gm and view.collected)
        set_class(self.end_turn, "pk-primary", not view.rolls)
        set_class(self.move_on, "pk-primary", not view.rolls)
        set_class(self.call, "pk-primary", not view.rolls and not view.order)

        label = "GM: call for a roll off the turn" if view.order else "Who rolls?"
        names = [
            h("button.pk-chip.pk-move", view.name(key), type="button", data_pick=key)
            for key in view.ring
            if key not in view.rolls and key != view.turn
        ]
        if show(self.callable, self.is_gm and names):
            self.callable.draw(h("p.pk-label", label), h("div.pk-chips", names, role="group", aria_label=label))
        self.combat.heading.description = "GM: end or reorder the combat" if view.order else "GM: start a combat"
        for fold in (self.combat, self.economy):
            if show(fold, self.is_gm) and fold.is_open:
                fold.content.draw(view)
        if show(self.suits, givers := self._givers(view)) and self.suits.is_open:
            self.picker.offer((view.name(key), key) for key in givers)
            show(self.picker, len(givers) > 1)

    @staticmethod
    def _holder(view: State, face: str) -> str:
        return next((card.holder for card in view.cards if card.face == face), "")

    def _tapped(self, piece: str) -> None:
        kind, _, name = piece.partition(" ")
        if kind == "seat":
            self._give(self._chosen, name)
            return
        view = self.seat.view
        kept = [face for face in self._chosen if self._holder(view, face) == self._holder(view, name)]
        self._chosen = tuple(face for face in kept if face != name) if name in kept else (*kept, name)
        self.refresh()

    def _dropped(self, face: str, to: str) -> None:
        self._give(self._chosen if face in self._chosen else (face,), to)

    def _give_chosen(self, at: int) -> None:
        # Nothing is chosen by the time that the second half of a double tap arrives.
        if at < len(self._receivers):
            self._give(self._chosen, self._receivers[at])

    def _give(self, faces: tuple[str, ...], to: str) -> None:
        if not faces:
            raise IllegalMove("Tap the cards to give first.")
        self._play_as(self._holder(self.seat.view, faces[0]), Give(to, faces))

    def _play_as(self, key: str, move: Move) -> None:
        """On a shared screen a neighbour gives without taking the controls from whoever is about to roll."""
        if key not in self._givers(self.seat.view):
            raise IllegalMove("Those cards are not yours.")
        self.play(move, seat=key)

    def _fold_combat(self) -> None:
        self.combat.is_open = False

    def _build_suits(self) -> Any:
        self.picker, self.suit = Select("For"), Select("Suit or series", PICK_OPTIONS)
        pick = self.button("Take these cards", lambda: self._play_as(self.picker.value, Pick(self.suit.value)))
        return Form(self.picker, self.suit, pick)
