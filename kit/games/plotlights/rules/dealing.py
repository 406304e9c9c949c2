"""Where the cards come from and go to: seating, picks, and the GM's rights over the economy."""

from collections.abc import Iterable

from msgspec.structs import replace

from kit.core import Dice, IllegalMove, Line, Player, Step, listed, one_of
from kit.games.plotlights.rules.deck import DECK, MOST_PLAYERS, PICKS, deal, read_card, read_pick
from kit.games.plotlights.rules.moves import Amend, Collect, Pick, Redeal, Resume, Suspend
from kit.games.plotlights.rules.state import Card, State, Status
from kit.games.plotlights.rules.words import Rules

STATUSES: tuple[Status, ...] = ("ready", "spent", "passable")
_DEAL = "Each player is dealt two cards; the GM holds none."


def faces(cards: Iterable[Card]) -> str:
    return listed(card.face for card in cards)


def with_cards(state: State, changed: Iterable[Card]) -> State:
    """The state with these cards in place of those with the same faces. They go to the end of their hands."""
    new = {card.face: card for card in changed}
    return replace(state, cards=(*(card for card in state.cards if card.face not in new), *new.values()))


def find_card(state: State, text: str) -> Card:
    face = read_card(text)
    for card in state.cards:
        if card.face == face:
            return card
    raise IllegalMove(f"{face} is not among the cards at this table.")


def return_gifts(state: State, rollers: Iterable[str]) -> tuple[State, tuple[Line, ...]]:
    """Hands back what was given for these rolls, unless their players may keep it."""
    lines: list[Line] = []
    for key in rollers:
        roll = state.rolls[key]
        if not roll.on_turn:
            for giver, cards in roll.gifts.items():
                state = with_cards(state, cards)
                rule = "A gift that had to be used goes back if it cannot be."
                lines.append(Line(f"{state.name(giver)} takes back {faces(cards)}.", rule))
            state = replace(state, rolls={**state.rolls, key: replace(roll, gifts={})})
    return state, tuple(lines)


def refuse_while_gifts_wait(state: State, what: str) -> None:
    for key, roll in state.rolls.items():
        if roll.gifts:
            raise IllegalMove(f"{state.name(key)} has been given cards for a roll: {what} once that is settled.")


def seat_players(state: State, seats: tuple[Player, ...]) -> Step[State]:
    """Deals to newcomers and takes in leavers' cards, so that there are always two for each player."""
    after = replace(state, seats=seats)
    ring = after.ring
    if not 2 <= len(ring) <= MOST_PLAYERS:
        raise IllegalMove(f"Plotlights needs from 2 to {MOST_PLAYERS} players besides the GM, who holds no cards.")
    owners = {card.owner for card in state.cards}
    picks = {key: pick for key, pick in state.picks.items() if key in ring}
    for seat in seats:
        if seat.key in ring and seat.key not in owners and seat.details.get("suit", "") != "":
            picks[seat.key] = read_pick(seat.details["suit"], seat.name)
    lines, kept = [], []
    for key in state.ring:
        if key in owners and key not in ring:
            theirs = faces(card for card in state.cards if card.owner == key)
            lines.append(Line(f"{theirs}, dealt to {state.name(key)}, go back in the box.", _DEAL))
    for card in state.cards:
        if card.owner in ring:
            card = replace(card, barred=tuple(key for key in card.barred if key in ring))
            if card.holder and card.holder not in ring:
                card = replace(card, holder=card.owner, status="spent" if card.status == "spent" else "ready")
                lines.append(Line(f"{card.face} goes back to {after.name(card.owner)}.", _DEAL))
            kept.append(card)
    dealt = _deal(replace(after, cards=tuple(kept)), picks, collected=bool(state.cards) and state.collected)
    return Step(dealt.state, (*lines, *dealt.lines))


def _deal(state: State, picks: dict[str, str], *, collected: bool) -> Step[State]:
    """Gives each player the faces that the picks call for. A card that changes its face stays where it lies."""
    before: dict[str, list[str]] = {}
    for card in state.cards:
        before.setdefault(card.owner, []).append(card.face)
    renamed: dict[str, str] = {}
    fresh: list[Card] = []
    lines = []
    for key, hand in deal(state.ring, picks, before, state.name).items():
        if key not in before:
            fresh += [Card(face, key, "" if collected else key) for face in hand]
            lines.append(Line(f"{listed(hand)} are the cards of {state.name(key)}.", _DEAL))
        elif gone := [face for face in before[key] if face not in hand]:
            renamed |= zip(gone, (face for face in hand if face not in before[key]), strict=True)
            lines.append(Line(f"The cards of {state.name(key)} are now {listed(hand)}.", _DEAL))
    cards = (*(replace(card, face=renamed.get(card.face, card.face)) for card in state.cards), *fresh)
    return Step(replace(state, cards=cards, picks=picks), tuple(lines))


def pick(game: Rules, state: State, seat: str, move: Pick, dice: Dice) -> Step[State]:
    if seat not in state.ring:
        raise IllegalMove("The GM holds no cards.")
    refuse_while_gifts_wait(state, "pick a suit")
    name = state.name(seat)
    chosen = read_pick(move.suit, name)
    if state.picks.get(seat) == chosen:
        raise IllegalMove(f"{name} has {PICKS[chosen]} already.")
    # Last, so that a pick that cannot be met is refused by this player's name.
    picks = {key: other for key, other in state.picks.items() if key != seat} | {seat: chosen}
    step = _deal(state, picks, collected=state.collected)
    return Step(
        step.state, (Line(f"{name} picks {PICKS[chosen]}.", "Each player picks a suit or series."), *step.lines)
    )


def gather(game: Rules, state: State, seat: str, move: Collect | Redeal, dice: Dice) -> Step[State]:
    state.only_gm(seat, "collect and deal the cards")
    redeal = isinstance(move, Redeal)
    if state.collected and not redeal:
        raise IllegalMove("The cards are collected already.")
    by_seat = sorted(state.cards, key=lambda card: (state.ring.index(card.owner), DECK.index(card.face)))
    cards = tuple(Card(card.face, card.owner, card.owner if redeal else "") for card in by_seat)
    rolls = {key: replace(roll, gifts={}) for key, roll in state.rolls.items()}
    said = "deals everyone their two cards, face up" if redeal else "collects the cards"
    rule = "The GM may collect the cards and deal them out equally, or leave them for many sessions."
    return Step(replace(state, cards=cards, rolls=rolls), (Line(f"{state.name(seat)} {said}.", rule),))


def suspend(game: Rules, state: State, seat: str, move: Suspend | Resume, dice: Dice) -> Step[State]:
    state.only_gm(seat, "suspend or resume the cards")
    suspended = isinstance(move, Suspend)
    if state.suspended == suspended:
        raise IllegalMove("The cards are suspended already." if suspended else "The cards are not suspended.")
    after, returns = return_gifts(replace(state, suspended=suspended), state.rolls)
    said = "suspends the cards: rolls go on without them" if suspended else "brings the cards back into play"
    return Step(after, (Line(f"{state.name(seat)} {said}.", "The GM may suspend the economy at will."), *returns))


def amend(game: Rules, state: State, seat: str, move: Amend, dice: Dice) -> Step[State]:
    state.only_gm(seat, "amend the cards")
    card, holder = find_card(state, move.card), state.find(move.holder)
    status = STATUSES[STATUSES.index(one_of(move.status, "A card's status", STATUSES))]
    if state.collected:
        raise IllegalMove("The cards are collected: deal them first.")
    if holder not in state.ring:
        raise IllegalMove("The GM holds no cards.")
    if status == "spent" and not state.order:
        raise IllegalMove("Outside combat a used card is passable at once, so none is spent.")
    if any(card.face in roll.given for roll in state.rolls.values()):
        raise IllegalMove(f"{card.face} has just been given for a roll: undo the gift, or amend it afterwards.")
    bars = game.returned_cards == "barred"
    barred = tuple(key for key in card.barred if key != holder) + ((holder,) if bars and status != "ready" else ())
    mended = replace(card, holder=holder, status=status, barred=barred)
    if mended == card:
        raise IllegalMove(f"That is how {card.face} lies already.")
    said = f"{state.name(seat)} amends the cards: {state.name(holder)} has {card.face}, {status}."
    return Step(with_cards(state, [mended]), (Line(said, "The GM mends mistakes; cards are never made or lost."),))
