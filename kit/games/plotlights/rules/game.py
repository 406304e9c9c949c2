"""The rules of Plotlights: giving cards, and rolling with them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, product
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec.structs import replace

from kit import core
from kit.core import Asks, Dice, IllegalMove, Line, Move, Player, Step, TooLarge, listed, neighbours
from kit.core.explorer import MOST_BRANCHES
from kit.games.plotlights.rules import dealing, turns, words
from kit.games.plotlights.rules.dealing import faces, with_cards
from kit.games.plotlights.rules.deck import MOST_PLAYERS
from kit.games.plotlights.rules.moves import (
    Amend,
    AskForCards,
    Call,
    CallOff,
    ChangeOrder,
    Collect,
    EndCombat,
    EndTurn,
    Give,
    KeepCards,
    Pick,
    Redeal,
    Resume,
    Roll,
    Spend,
    StartCombat,
    Suspend,
    WaitForGM,
)
from kit.games.plotlights.rules.state import FOES, Card, Kind, Outcome, Result, Spent, State, Terms
from kit.games.plotlights.rules.words import in_cards

SIDES = 20
NATURALS = {
    edge: Counter(turns.natural(roll, edge) for roll in product(range(1, SIDES + 1), repeat=turns.d20s(edge)))
    for edge in turns.EDGES
}
"""For each edge, how many ways each face has of being the natural roll."""


class Withheld(TooLarge):
    """Odds that are not given, with the reason in words for a player."""


def _given(state: State, giver: str, to: str, cards: tuple[Card, ...]) -> State:
    roll = state.rolls[to]
    after = with_cards(state, (replace(card, holder=to, status="ready") for card in cards))
    return replace(after, rolls={**state.rolls, to: replace(roll, gifts={**roll.gifts, giver: cards})})


class Game(core.Game[State], frozen=True, kw_only=True):
    """The rules of Plotlights. Each keyword is a ruling.

    >>> table = Table(plotlights.Game(spend="all"), ["Ines", "Omar", "Dana"], gm="Dana")

    `returned_cards` is "usable" if a player can use a card again that they spent and got back, or "barred" if not.
    `spend` is "any" if a roll uses any number of face-up cards, or "all" if it uses them all. `show_odds=False` hides
    the odds during play. `d20` is "kit" if the page offers to roll it, or "table" if players roll their own and the
    page only spends cards.

    A house rule is a subclass that overrides `bonus`, `wasted`, `helps`, `total`, `outcome`, `usable`, `bound`,
    `spendable` or `play`, and the odds follow it.
    """

    name: ClassVar[str] = "plotlights"
    title: ClassVar[str] = "Plotlights"
    state_type = State
    least_seats = 2
    most_seats = MOST_PLAYERS + 1

    returned_cards: Annotated[
        Literal["usable", "barred"],
        Asks(
            "Can a player use a card again if they spent it and it comes back to them?",
            "The text can be read either way; barring them runs the economy dry.",
        ),
    ] = "usable"
    spend: Annotated[
        Literal["any", "all"],
        Asks(
            "Does a roll use any number of a player's face-up cards, or all of them?",
            "The text lets a player use their whole total, and does not forbid using fewer.",
        ),
    ] = "any"
    d20: Annotated[
        Literal["kit", "table"],
        Asks(
            "Is the d20 rolled in the kit, or at the table with the kit keeping only the cards?",
            "The kit's own. With the d20 and its target, the kit can show the odds.",
        ),
    ] = "kit"

    def start(self, seats: tuple[Player, ...]) -> State:
        return dealing.seat_players(State(seats=seats, cards=()), seats).state

    def reseat(self, state: State, seats: tuple[Player, ...]) -> Step[State]:
        return turns.reseat(state, seats)

    def adopt(self, state: State, before: Self) -> Step[State]:
        if self.returned_cards == before.returned_cards:
            return Step(state)
        dealing.refuse_while_gifts_wait(state, "change this ruling")
        # A bar starts with the cards that lie face down now: nobody has kept track of earlier ones.
        bars = self.returned_cards == "barred"
        cards = (
            replace(card, barred=(card.holder,) if bars and card.status != "ready" else ()) for card in state.cards
        )
        return Step(replace(state, cards=tuple(cards)))

    def how_to_play(self) -> tuple[str, ...]:
        return words.how_to_play(self, self.spend, self.returned_cards)

    def terms(self) -> Mapping[str, str]:
        return words.terms(self, self.spend, self.returned_cards)

    def view(self, state: State, seat: str | None) -> State:
        # `has_secrets` stays off: no player has any, and the one move that holds the GM's is told to nobody else.
        return state if seat == state.gm else state.without_secrets()

    def waiting(self, state: State) -> tuple[str, ...]:
        rolling = (key for to in reversed(state.rolls) for key in turns.yet_to_answer(self, state, to) or [to])
        with_gm = state.turn in (None, FOES) or state.waits_for_gm
        return tuple(dict.fromkeys(rolling)) or (state.gm if with_gm else str(state.turn),)

    def prompt(self, state: State, seat: str) -> object:
        # Not the neighbours' gifts, so that both can give at once; nor their rolls, while this seat has its own.
        near = neighbours(state.ring, seat) if seat in state.ring else ()
        asked = state.rolls.get(seat) or [state.rolls[key].number for key in near if key in state.rolls]
        return state.round, state.turn, state.suspended, state.collected, asked

    def moves(self, state: State, seat: str) -> Iterable[Move]:
        candidates = chain(self._candidates(state, seat), self._additions(state, seat))
        # A `Spend` is legal wherever its `Roll` is, and the lab asks for these lists a great many times.
        return [move for move in candidates if isinstance(move, Spend) or self.check(state, seat, move) is None]

    def _additions(self, state: State, seat: str) -> Iterator[Move]:
        if seat == state.gm:
            for key in list(state.rolls)[-1:]:
                yield from (Call(key, target=turns.FIRST_TARGET, secret=True), Call(key, target=turns.NO_TARGET))
                yield from (Call(key, edge=edge) for edge in turns.EDGES)
            yield from [EndTurn()] if state.waits_for_gm else []
        elif seat in state.rolls:
            yield from map(Spend, self.spendable(state, seat, state.rolls[seat].terms.roll))
            yield AskForCards()
        elif seat == state.turn:
            yield WaitForGM()
        yield from (KeepCards(to) for to, roll in state.rolls.items() if roll.asked)

    def _candidates(self, state: State, seat: str) -> Iterator[Move]:
        if seat == state.gm:
            if not state.rolls:
                yield from (Call(key) for key in state.ring if key != state.turn)
                yield EndCombat() if state.order else StartCombat()
            yield from (
                ([EndTurn()] if state.turn == FOES else [])
                + ([Redeal()] if state.collected else [])
                + ([Resume()] if state.suspended else [])
            )
            return
        if seat in state.rolls:
            yield from map(Roll, self.spendable(state, seat, state.rolls[seat].terms.roll))
        elif not state.rolls and not state.order:
            yield Call()
        for to in neighbours(state.ring, seat):
            if to in state.rolls:
                yield from (Give(to, count) for count in range(1, len(state.hand(seat)) + 1, 2))
        if seat == state.turn:
            yield EndTurn()

    def play(self, state: State, seat: str, move: Move, dice: Dice) -> Step[State]:
        return self.handler_for(move)(self, state, seat, move, dice)

    def outcome_odds(self, state: State, seat: str, move: Move, most: int = MOST_BRANCHES) -> Mapping[Any, Fraction]:
        """There are none that could tell a secret target: they are kept with the roll, which everyone reads."""
        if not (isinstance(move, Roll) and words.rolls_by_face(self)):
            if state.without_secrets() is not state:
                raise Withheld("No odds here: under this house rule they could tell a secret target.")
            return super().outcome_odds(state, seat, move, most)
        terms = self._checked_terms(state, seat, move)
        if terms.secret:
            raise Withheld("No odds here: they would tell the secret target.")
        ways: Counter[Outcome | None] = Counter()
        for face, count in NATURALS[terms.edge].items():
            ways[self._verdict(face, terms, move.cards)] += count
        return {outcome: Fraction(count, ways.total()) for outcome, count in ways.items()}

    def bonus(self, cards: int) -> int:
        """What this many cards add to a d20."""
        return cards // 2

    def wasted(self, cards: int) -> bool:
        """Whether the last of this many cards adds nothing."""
        return cards > 0 and self.bonus(cards) == self.bonus(cards - 1)

    def helps(self, roll: Kind) -> bool:
        """Whether cards can be used on this kind of roll."""
        return roll != "confirm"

    def total(self, face: int, terms: Terms, cards: int) -> int:
        return face + terms.modifier + self.bonus(cards)

    def outcome(self, face: int, terms: Terms, cards: int) -> Outcome:
        """What a d20 showing `face` gives. It is always asked with a target."""
        if face == 1:
            return "fumble"
        certain = face == SIDES and terms.roll in ("attack", "save")
        met = terms.target is not None and self.total(face, terms, cards) >= terms.target
        return "success" if certain or met else "failure"

    def usable(self, state: State, seat: str) -> list[Card]:
        """The cards that a player can use, in the order that a roll takes them: its gifts first."""
        if state.suspended:
            return []
        given = state.rolls[seat].given if seat in state.rolls else []
        cards = [card for card in state.hand(seat, "ready") if seat not in card.barred]
        return sorted(cards, key=lambda card: card.face not in given)

    def bound(self, state: State, seat: str) -> list[str]:
        """The faces that a player's next roll must use."""
        roll = state.rolls.get(seat)
        return roll.given if roll and not roll.on_turn else []

    def spendable(self, state: State, seat: str, roll: Kind) -> Sequence[int]:
        """Each number of cards that a player can put on their next roll, from the fewest."""
        least, most = len(self.bound(state, seat)), len(self.usable(state, seat)) if self.helps(roll) else 0
        return [count for count in range(least, most + 1) if self.spend == "any" or count in (0, most)]

    def _refuse_idle_cards(self, state: State) -> None:
        if state.suspended:
            raise IllegalMove("The GM has suspended the cards.")
        if state.collected:
            raise IllegalMove("The GM has collected the cards.")

    def _give(self, state: State, seat: str, move: Give, dice: Dice) -> Step[State]:
        to, named = state.find(move.to), move.cards
        name, to_name = state.name(seat), state.name(to)
        self._refuse_idle_cards(state)
        if seat not in state.ring or to not in state.ring:
            raise IllegalMove("The GM holds no cards.")
        if to not in (near := neighbours(state.ring, seat)):
            raise IllegalMove(f"{name} can give only to a neighbour: {listed(map(state.name, near), 'or')}.")
        if (roll := state.rolls.get(to)) is None:
            raise IllegalMove(f"{to_name} is not about to roll: cards are given on a turn or for a called roll.")
        if not self.helps(roll.terms.roll):
            raise IllegalMove(words.no_help(self))
        if seat in roll.gifts:
            raise IllegalMove(f"{name} has given for this roll already: each neighbour gives once.")
        count = named if isinstance(named, int) else len(named)
        if count < 1 or count % 2 == 0:
            raise IllegalMove("A gift is an odd number of cards: 1, 3, 5 and so on.")
        cards = self._gift(state, seat, to, named)
        after = _given(state, seat, to, cards)
        rule = f"A gift is an odd number of cards, to a neighbour, and turns face up. {words.keeping(self)}"
        return Step(after, (Line(f"{name} gives {faces(cards)} to {to_name}.", rule),))

    def _gift(self, state: State, seat: str, to: str, named: int | tuple[str, ...]) -> tuple[Card, ...]:
        if isinstance(named, int):
            free = [card for card in state.hand(seat) if not self._kept_back(state, seat, to, card)]
            if named > len(free):
                raise IllegalMove(f"{state.name(seat)} has {in_cards(len(free))} that can go to {state.name(to)}.")
            free.sort(key=lambda card: (to in card.barred, card.status == "ready" and seat not in card.barred))
            return tuple(free[:named])
        cards: list[Card] = []
        for text in named:
            card = dealing.find_card(state, text)
            if reason := "Name each card once." if card in cards else self._kept_back(state, seat, to, card):
                raise IllegalMove(reason)
            cards.append(card)
        return tuple(cards)

    def _kept_back(self, state: State, seat: str, to: str, card: Card) -> str | None:
        """Why this card cannot be part of a gift."""
        if card.holder != seat:
            return f"{state.name(seat)} does not hold {card.face}."
        if card.status == "spent":
            return f"{card.face} is spent, and cannot be passed until the round ends."
        if seat in state.rolls and card.face in state.rolls[seat].given:
            return f"{card.face} was given to {state.name(seat)} for a roll, and cannot be relayed."
        if to in card.barred:
            after = _given(state, seat, to, (card,))
            if card.face in self.bound(after, to) and all(card.face != each.face for each in self.usable(after, to)):
                return f"{state.name(to)} would have to use {card.face}, and has spent it before."
        return None

    def _refuse_count(self, state: State, seat: str, count: int, roll: Kind) -> None:
        allowed = self.spendable(state, seat, roll)
        if count in allowed:
            return
        name, bound, most = state.name(seat), self.bound(state, seat), len(self.usable(state, seat))
        if count < 0:
            raise IllegalMove("A roll uses no cards, or some: never fewer than none.")
        if not self.helps(roll):
            raise IllegalMove(words.no_help(self))
        self._refuse_idle_cards(state)
        if count > most:
            raise IllegalMove(f"{name} has {in_cards(most)} to use.")
        if count < len(bound):
            raise IllegalMove(f"{name} must use what was given for this roll: {listed(bound)}.")
        raise IllegalMove(f"{words.spending(self, self.spend)} {name} can use {listed(allowed, 'or')}.")

    def _checked_terms(self, state: State, seat: str, move: Roll) -> Terms:
        if seat not in state.ring:
            raise IllegalMove("The GM's own rolls take no cards: call for a player's roll.")
        terms = turns.terms_for(state, seat, move)
        self._refuse_count(state, seat, move.cards, terms.roll)
        return terms

    def _use(self, state: State, seat: str, count: int, on: str = "") -> tuple[State, list[Line], tuple[Line, ...]]:
        """Spends the cards and closes the roll. The two sets of lines go before and after those of the d20."""
        used = self.usable(state, seat)[:count]
        bar = (seat,) if self.returned_cards == "barred" else ()
        after = with_cards(state, (replace(card, status="spent", barred=card.barred + bar) for card in used))
        after = turns.without_roll(after, seat)
        after, freed = (after, ()) if state.order else turns.end_round(after)
        odd = ", and one card is spent for nothing" if self.wasted(len(used)) else ""
        said = f"{state.name(seat)} uses {faces(used)} for {words.plus(self.bonus(len(used)))}{on}{odd}."
        return after, [Line(said, words.worth(self))] if used else [], freed

    def _spend(self, state: State, seat: str, move: Spend, dice: Dice) -> Step[State]:
        kind = self._checked_terms(state, seat, Roll(move.cards, move.roll)).roll
        if not move.cards and seat not in state.rolls:
            raise IllegalMove("A roll that was not called, and uses no cards, needs no move.")
        after, used, freed = self._use(state, seat, move.cards, f" on {words.KINDS[kind]} rolled at the table")
        used = used or [Line(f"{state.name(seat)} makes {words.KINDS[kind]} at the table, with no cards.")]
        told = replace(used[0], rule=f"{used[0].rule} {words.OWN_D20}".strip())
        return Step(replace(after, last=None, spent=Spent(seat, kind, move.cards)), (told, *freed))

    def _roll(self, state: State, seat: str, move: Roll, dice: Dice) -> Step[State]:
        terms, dropped = self._checked_terms(state, seat, move), None
        if terms.edge == "none":
            face = dice.roll(SIDES, f"the {terms.roll}")
        else:
            both = dice.pool(turns.d20s(terms.edge), SIDES, f"the {terms.roll}").highest(2)
            face = turns.natural(both, terms.edge)
            dropped = sum(both) - face
        total, outcome = self.total(face, terms, move.cards), self._verdict(face, terms, move.cards)
        result = Result(seat, terms, face, move.cards, total, outcome, dropped)
        after, used, freed = self._use(state, seat, move.cards)
        after = replace(turns.remember(after, seat, terms), last=result, spent=None)
        return Step(after, (*used, *self._narrate(state, result), *freed), outcome)

    def _verdict(self, face: int, terms: Terms, cards: int) -> Outcome | None:
        if terms.target is not None:
            return self.outcome(face, terms, cards)
        # With no target, a roll fumbles if it would against one that it meets.
        met = replace(terms, target=self.total(face, terms, cards))
        return "fumble" if self.outcome(face, met, cards) == "fumble" else None

    def _narrate(self, state: State, result: Result) -> Iterator[Line]:
        terms = result.terms.public
        told = f"a total of {result.total}"
        if result.outcome == "fumble":
            told = "a fumble"
        elif result.outcome == "success" and terms.target is not None and result.total < terms.target:
            told = f"a natural {result.face} succeeds"
        elif result.outcome:
            told += " succeeds" if result.outcome == "success" else " fails"
        rule = words.NO_VERDICT if result.terms.target is None else words.judging(self)
        rule += f" {words.EDGES}" if terms.edge != "none" else ""
        yield Line(f"{state.name(result.seat)} rolls {result.face} on {turns.describe(terms)}: {told}.", rule)
        if terms.secret:
            yield Line(f"The secret target was {result.terms.target}.", words.SECRET, to=(state.gm,))

    handlers = {
        Call: turns.call,
        CallOff: turns.call_off,
        Give: _give,
        Roll: _roll,
        StartCombat: turns.start_combat,
        ChangeOrder: turns.change_order,
        EndTurn: turns.end_turn,
        EndCombat: turns.end_combat,
        Pick: dealing.pick,
        Collect: dealing.gather,
        Redeal: dealing.gather,
        Suspend: dealing.suspend,
        Resume: dealing.suspend,
        Amend: dealing.amend,
        Spend: _spend,
        AskForCards: turns.ask_for_cards,
        KeepCards: turns.keep_cards,
        WaitForGM: turns.wait_for_gm,
    }
    move_types = tuple(handlers)
