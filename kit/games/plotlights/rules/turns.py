"""When rolls are made: calls, initiative turns and rounds."""

from collections.abc import Sequence

from msgspec.structs import replace

from kit.core import (
    MOST_NAME,
    BadInput,
    Dice,
    IllegalMove,
    Line,
    Player,
    Step,
    listed,
    neighbours,
    one_of,
    plain_text,
    whole_number,
)
from kit.games.plotlights.rules.dealing import faces, refuse_while_gifts_wait, return_gifts, seat_players
from kit.games.plotlights.rules.moves import (
    AskForCards,
    Call,
    CallOff,
    ChangeOrder,
    EndCombat,
    EndTurn,
    Give,
    KeepCards,
    Roll,
    StartCombat,
    WaitForGM,
)
from kit.games.plotlights.rules.state import FOES, Edge, Kind, OpenRoll, State, Terms
from kit.games.plotlights.rules.words import KINDS, SECRET, Rules, no_help, plus

MOST_NUMBER = 1000
FIRST_TARGET = 15
NO_TARGET = "none"
EDGES: tuple[Edge, ...] = ("none", "advantage", "disadvantage")


def read_kind(roll: object) -> Kind:
    roll = plain_text(roll, "A roll", MOST_NAME)
    if roll == "damage":
        raise BadInput("Cards never help damage: roll it as you always do.")
    one_of(roll, "A roll", KINDS)
    return next(kind for kind in KINDS if kind == roll)


def _read_number(number: object, what: str) -> int:
    return whole_number(number, what, -MOST_NUMBER, MOST_NUMBER)


def _read_edge(edge: object) -> Edge:
    return EDGES[EDGES.index(one_of(plain_text(edge, "An edge", MOST_NAME), "An edge", EDGES))]


def read_terms(roll: object, target: object, modifier: object, edge: object = None) -> Terms:
    """Terms with a known target, as odds need."""
    return Terms(
        read_kind(roll),
        _read_number(target, "The target"),
        _read_number(modifier, "The modifier"),
        _read_edge("none" if edge is None else edge),
    )


def natural(faces: Sequence[int], edge: Edge) -> int:
    """The d20 that counts."""
    return min(faces) if edge == "disadvantage" else max(faces)


def d20s(edge: Edge) -> int:
    return 1 if edge == "none" else 2


def describe(terms: Terms) -> str:
    """The terms in words: an attack at +3 against 15. Give it `terms.public` for anything that a player may read."""
    edge = f" with {terms.edge}" if terms.edge != "none" else ""
    against = "" if terms.target is None else f" against {terms.target}"
    if terms.secret:
        against = " against a secret target" + ("" if terms.target is None else f" of {terms.target}")
    return f"{KINDS[terms.roll]}{edge} at {plus(terms.modifier)}{against}"


def likeliest(state: State, key: str) -> Kind:
    return "attack" if state.turn == key else "save" if state.order else "check"


def terms_for(state: State, key: str, asked: Call | Roll) -> Terms:
    """The terms of a player's next roll: those asked for, else those called, else those last used."""
    terms = state.rolls[key].terms if key in state.rolls else None
    kind = read_kind(asked.roll if asked.roll is not None else terms.roll if terms else likeliest(state, key))
    if terms is None or terms.roll != kind:
        like = "attack" if kind == "confirm" else kind
        target, modifier = state.targets.get(like, FIRST_TARGET), state.modifiers.get(key, {}).get(like, 0)
        terms = Terms(kind, target, modifier, terms.edge if terms else "none", like in state.secret_targets)
    secret = isinstance(asked, Call) and asked.secret
    if asked.target is not None or secret:
        if secret and asked.target in (None, NO_TARGET):
            raise BadInput("Give the number that is to be the secret target.")
        none = isinstance(asked.target, str) and asked.target == NO_TARGET
        terms = replace(terms, target=None if none else _read_number(asked.target, "The target"), secret=secret)
    if asked.modifier is not None:
        terms = replace(terms, modifier=_read_number(asked.modifier, "The modifier"))
    return terms if asked.edge is None else replace(terms, edge=_read_edge(asked.edge))


def remember(state: State, key: str, terms: Terms) -> State:
    if terms.roll == "confirm":
        return state
    return replace(
        state,
        targets={**state.targets, terms.roll: terms.target},
        modifiers={**state.modifiers, key: {**state.modifiers.get(key, {}), terms.roll: terms.modifier}},
        secret_targets=(
            *(kind for kind in state.secret_targets if kind != terms.roll),
            *([terms.roll] if terms.secret else []),
        ),
    )


def without_roll(state: State, key: str | None) -> State:
    return replace(state, rolls={other: roll for other, roll in state.rolls.items() if other != key})


def _open(state: State, key: str, terms: Terms) -> State:
    roll = OpenRoll(state.called + 1, terms, on_turn=state.turn == key)
    return replace(state, rolls={**state.rolls, key: roll}, called=roll.number)


def _roller(state: State, seat: str, named: str | None) -> str:
    key = seat if named is None else state.find(named)
    if key != seat:
        state.only_gm(seat, "call or call off another player's roll")
    if key not in state.ring:
        raise IllegalMove("The GM's own rolls take no cards: name a player.")
    return key


def call(game: Rules, state: State, seat: str, move: Call, dice: Dice) -> Step[State]:
    first = _roller(state, seat, move.seat)
    if move.secret:
        state.only_gm(seat, "set a secret target")
    terms = terms_for(state, first, move)
    others = (_roller(state, seat, other) for other in move.others)
    called = {
        key: replace(terms_for(state, key, Call(roll=terms.roll)), target=terms.target, secret=terms.secret)
        for key in others
    } | {first: terms}
    numberless = game.d20 == "table" and move.target is None and move.modifier is None and move.edge is None
    rule = "Before a roll, each neighbour may pass 1, 3, 5… cards." if game.helps(terms.roll) else no_help(game)
    lines = []
    for key, theirs in called.items():
        roll = state.rolls.get(key)
        if roll is None:
            state = _open(state, key, theirs)
        elif roll.terms == theirs:
            continue
        elif not game.helps(theirs.roll) and game.bound(state, key):
            raise IllegalMove(no_help(game))
        else:
            state = replace(state, rolls={**state.rolls, key: replace(roll, terms=theirs)})
        state = remember(state, key, theirs)
        about = f"{state.name(key)} is about to make"
        if move.secret:
            # The move itself holds the number. With no line for anyone else, the log gives them none of its fields.
            lines.append(Line(f"{about} {describe(theirs)}.", SECRET, to=(seat,)))
        else:
            lines.append(Line(f"{about} {KINDS[theirs.roll] if numberless else describe(theirs.public)}.", rule))
    if not lines:
        raise IllegalMove(f"That roll is called already: {state.name(first)} can make it now.")
    return Step(state, tuple(lines))


def call_off(game: Rules, state: State, seat: str, move: CallOff, dice: Dice) -> Step[State]:
    key = _roller(state, seat, move.seat)
    if key not in state.rolls:
        raise IllegalMove(f"{state.name(key)} is not about to roll.")
    if state.rolls[key].on_turn:
        raise IllegalMove(f"It is the turn of {state.name(key)}, who can end it without rolling.")
    after, returns = return_gifts(state, [key])
    return Step(without_roll(after, key), (Line(f"The roll of {state.name(key)} is called off."), *returns))


def could_give(game: Rules, state: State, to: str) -> list[str]:
    """The neighbours who have a card for this roll, and have neither given nor said no."""
    near = (key for key in neighbours(state.ring, to) if key not in state.rolls[to].kept)
    return [key for key in near if game.check(state, key, Give(to)) is None]


def yet_to_answer(game: Rules, state: State, to: str) -> list[str]:
    return could_give(game, state, to) if state.rolls[to].asked else []


def ask_for_cards(game: Rules, state: State, seat: str, move: AskForCards, dice: Dice) -> Step[State]:
    name = state.name(seat)
    if (roll := state.rolls.get(seat)) is None:
        raise IllegalMove(f"{name} is not about to roll.")
    if roll.asked:
        raise IllegalMove(f"{name} has asked already.")
    if not (near := could_give(game, state, seat)):
        raise IllegalMove(f"No neighbour can give {name} a card for this roll.")
    said = Line(f"{name} asks {listed(map(state.name, near))} for cards.", "The kit's own: nobody has to give.")
    return Step(replace(state, rolls={**state.rolls, seat: replace(roll, asked=True)}), (said,))


def keep_cards(game: Rules, state: State, seat: str, move: KeepCards, dice: Dice) -> Step[State]:
    asker = state.find(move.asker)
    if asker not in state.rolls or seat not in yet_to_answer(game, state, asker):
        raise IllegalMove(f"{state.name(asker)} is not waiting for cards from {state.name(seat)}.")
    roll = replace(state.rolls[asker], kept=(*state.rolls[asker].kept, seat))
    said = Line(f"{state.name(seat)} gives nothing to {state.name(asker)}.")
    return Step(replace(state, rolls={**state.rolls, asker: roll}), (said,))


def wait_for_gm(game: Rules, state: State, seat: str, move: WaitForGM, dice: Dice) -> Step[State]:
    if seat != _in_combat(state) or seat not in state.ring:
        raise IllegalMove("Only the player who has the turn can leave it to the GM.")
    if state.waits_for_gm:
        raise IllegalMove("It is for the GM to move on already.")
    if seat in state.rolls:
        raise IllegalMove(f"{state.name(seat)} has a roll to make first.")
    return Step(replace(state, waits_for_gm=True), (Line(f"{state.name(seat)} is done, and waits for the GM."),))


def end_round(state: State) -> tuple[State, tuple[Line, ...]]:
    spent = [card for card in state.cards if card.status == "spent"]
    if not spent:
        return state, ()
    cards = tuple(replace(card, status="passable") if card.status == "spent" else card for card in state.cards)
    rule = "When a round or a combat ends, spent cards become passable. Outside combat each roll is a round."
    return replace(state, cards=cards), (Line(f"{faces(spent)} can now be passed on.", rule),)


def _begin_turn(state: State, key: str) -> tuple[State, Line]:
    state = replace(state, turn=key, waits_for_gm=False)
    if key == FOES:
        return state, Line("The foes act.", "The round stays open while the foes force saves.")
    rule = "On a player's turn the neighbours may give cards."
    return _open(state, key, terms_for(state, key, Call())), Line(f"{state.name(key)} has the turn.", rule)


def _next_turn(state: State, later: tuple[str, ...]) -> Step[State]:
    """Gives the turn to the first of `later`, or with nobody left starts the next round."""
    lines: tuple[Line, ...] = ()
    if not later:
        state, lines = end_round(replace(state, round=state.round + 1, acted=None))
        lines = (Line(f"Round {state.round} begins."), *lines)
    state, begun = _begin_turn(state, (later or state.order)[0])
    return Step(state, (*lines, begun))


def _read_order(state: State, named: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    keys = [who if who == FOES else state.find(who) for who in named]
    order = tuple(FOES if key == state.gm else key for key in keys)
    if len(set(order)) < len(order) or set(order) - {FOES} != set(state.ring):
        raise IllegalMove("The initiative order must name every player once.")
    return order, listed(map(state.turn_name, order))


def _in_combat(state: State) -> str:
    if state.turn is None:
        raise IllegalMove("There is no combat: the GM starts one.")
    return state.turn


def start_combat(game: Rules, state: State, seat: str, move: StartCombat, dice: Dice) -> Step[State]:
    state.only_gm(seat, "start a combat")
    if state.order:
        raise IllegalMove("A combat is under way: end it first.")
    order, names = _read_order(state, move.order or tuple(state.ring))
    after, returns = return_gifts(state, state.rolls)
    step = _next_turn(replace(after, rolls={}, order=order, round=1, last=None, spent=None), order)
    return Step(step.state, (Line(f"Combat begins, in the order {names}."), *returns, *step.lines))


def change_order(game: Rules, state: State, seat: str, move: ChangeOrder, dice: Dice) -> Step[State]:
    state.only_gm(seat, "change the initiative order")
    turn = _in_combat(state)
    order, names = _read_order(state, move.order)
    if order == state.order:
        raise IllegalMove("That is the initiative order already.")
    if turn not in order:
        raise IllegalMove("The foes are acting: end their turn before dropping them from the order.")
    rule = "The kit's own: everyone who has not acted in this round still does, once."
    return Step(
        replace(state, order=order, acted=state.finished), (Line(f"The initiative order is now {names}.", rule),)
    )


def end_turn(game: Rules, state: State, seat: str, move: EndTurn, dice: Dice) -> Step[State]:
    turn = _in_combat(state)
    if seat not in (turn, state.gm):
        raise IllegalMove(f"The turn is with {state.turn_name(turn)}.")
    for key, roll in state.rolls.items():
        if not roll.on_turn:
            raise IllegalMove(f"{state.name(key)} has {KINDS[roll.terms.roll]} to make, or to call off, first.")
    acted = None if state.acted is None else (*state.acted, turn)
    return _next_turn(replace(without_roll(state, turn), acted=acted), state.yet_to_act)


def end_combat(game: Rules, state: State, seat: str, move: EndCombat, dice: Dice) -> Step[State]:
    state.only_gm(seat, "end a combat")
    _in_combat(state)
    after, returns = return_gifts(state, state.rolls)
    after, freed = end_round(replace(after, rolls={}, order=(), round=0, turn=None, acted=None, waits_for_gm=False))
    return Step(after, (Line("The combat is over."), *returns, *freed))


def reseat(state: State, seats: tuple[Player, ...]) -> Step[State]:
    refuse_while_gifts_wait(state, "seats can change")
    step = seat_players(state, seats)
    ring = step.state.ring
    stay = tuple(key for key in state.order if key in ring or key == FOES)
    after = replace(
        step.state,
        order=(*stay, *(key for key in ring if key not in stay)) if state.order else (),
        rolls={key: roll for key, roll in state.rolls.items() if key in ring},
        modifiers={key: usual for key, usual in state.modifiers.items() if key in ring},
        last=state.last if state.last and state.last.seat in ring else None,
        spent=state.spent if state.spent and state.spent.seat in ring else None,
        acted=state.acted and tuple(key for key in state.acted if key in ring or key == FOES),
    )
    if state.turn is None or state.turn in stay:
        return Step(after, step.lines)
    later = tuple(key for key in after.order if key in state.yet_to_act or key not in stay)
    # No gift is waiting, so an open roll of the next player can give way to their turn.
    moved = _next_turn(without_roll(after, (later or after.order)[0]), later)
    return Step(moved.state, (*step.lines, *moved.lines))
