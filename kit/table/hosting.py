"""The moves that every game has: seating, rulings and undo."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from kit.core import MOST_NAME, Game, IllegalMove, Line, Move, Player, Ruling, State, Step, listed, plain_text
from kit.core.game import OVER
from kit.table.seating import check_seats, free_name, seated, with_gm


class HostMove(Move, frozen=True):
    """A move about the table rather than within the game. Only the GM makes these."""


class Join(HostMove, frozen=True):
    """Seats a newcomer, last in the clockwise order. `player` is a name or a `Player`.

    >>> table.gm.play(Join("Dana"))
    Entry(...)
    """

    player: str | Player


class Leave(HostMove, frozen=True):
    """Removes a player from the table. `seat` is their name.

    >>> joined = table.gm.play(Join("Charles"))
    >>> table.gm.play(Leave("Charles")).text
    'Charles leaves the table. Betty takes their 20 dice.'
    """

    seat: str


class Rename(HostMove, frozen=True):
    """Gives `seat` a new `name`. Its key stays as it was.

    >>> table.gm.play(Rename("Alex", "Alexandra"))
    Entry(...)
    """

    seat: str
    name: str


class Reorder(HostMove, frozen=True):
    """Changes the seating. `seats` names every seat once, in the new clockwise order.

    >>> table.gm.play(Reorder(("Betty", "Alex")))
    Entry(...)
    """

    seats: tuple[str, ...]


class MakeGM(HostMove, frozen=True):
    """Hands the GM's role to `seat`.

    >>> table.gm.play(MakeGM("Alex"))
    Entry(...)
    """

    seat: str


class ChangeRulings(HostMove, frozen=True):
    """Changes the rules from this move on. `rulings` maps the name of each ruling that changes to its new value.

    >>> table.gm.play(ChangeRulings({"show_odds": False}))
    Entry(...)
    """

    rulings: dict[str, Any]


class Note(HostMove, frozen=True, omit_defaults=True):
    """Writes `text` in the log and changes nothing else.

    >>> table.gm.play(Note("We stopped for supper."))
    Entry(...)

    `to` names the only seats that may read it, besides the GM.
    """

    text: str
    to: tuple[str, ...] | None = None


class Release(HostMove, frozen=True):
    """Ends the link of the phone that has a seat, so that the seat can be taken again. No undo revives the link.

    >>> table.gm.play(Release("Alex"))
    Entry(...)
    """

    seat: str


class StartEvening(HostMove, frozen=True):
    """Marks where an evening begins, so that the log, the recap and the report can show it alone.

    >>> table.gm.play(StartEvening("The sunken keep"))
    Entry(...)

    `title` may be left out.
    """

    title: str = ""


class SeatBots(HostMove, frozen=True):
    """Says which seats bots play from now on. `bots` holds each one's policy. `lab.company` plays this.

    >>> table.gm.play(SeatBots({"Alex": "generous"}))
    Entry(...)
    """

    bots: dict[str, str]


class Rematch(HostMove, frozen=True):
    """Starts a game that has ended again, with the same seats and rulings. Any seat may make it.

    >>> table["Alex"].check(Rematch())
    'The game is not over yet.'
    """


class Undo(Move, frozen=True, omit_defaults=True):
    """Takes back the newest move that still stands. `table.undo()` plays it as the GM.

    >>> table.gm.play(Undo())
    Entry(...)

    With a `number` it takes back that move alone, if nothing since depends on it. `answers` are the numbers of the
    bots' moves that do, and that go with it: `seat.undo()` fills them in.
    """

    number: int | None = None
    answers: tuple[int, ...] = ()


HOST_MOVES = (Join, Leave, Rename, Reorder, MakeGM, ChangeRulings, Note, Release, StartEvening, SeatBots, Rematch)


def result_of(state: State, winners: tuple[str, ...]) -> Line:
    names = listed(map(state.name, winners))
    return Line(f"{names} win{'' if len(winners) > 1 else 's'}." if winners else "It is a draw.", OVER)


def host(
    game: Game[Any], state: State, seat: str, move: HostMove, retired: Iterable[str]
) -> tuple[Game[Any], Step[Any]]:
    """The rulings and the state after a hosting move. `retired` holds the keys of seats that have left."""
    if isinstance(move, Rematch):
        if game.winners(state) is None:
            raise IllegalMove("The game is not over yet.")
        return game, Step(game.start(state.seats), (Line(f"{state.name(seat)} starts a rematch."),))
    state.only_gm(seat, "change the table")
    seats = state.seats
    match move:
        case ChangeRulings(rulings):
            return _change_rulings(game, state, rulings)
        case Note(text, to):
            readers = None if to is None else (seat, *map(state.find, to))
            return game, Step(state, (Line(plain_text(text, "A note"), to=readers),))
        case StartEvening(title):
            title = plain_text(title, "An evening's name", MOST_NAME, blank=True)
            return game, Step(state, (Line(f"A new evening begins{f': {title}' if title else ''}."),))
        case Release(who):
            said = f"The seat of {state.name(state.find(who))} is released, and can be taken again."
            return game, Step(state, (Line(said),))
        case Rename(who, name):
            key = state.find(who)
            name = free_name(name, (other for other in seats if other.key != key))
            seats = tuple(replace(other, name=name) if other.key == key else other for other in seats)
            return game, Step(replace(state, seats=seats), (Line(f"{state.name(key)} is now called {name}."),))
        case Join(player):
            seats += (seated(player, seats, retired),)
            said = f"{seats[-1].name} joins the table."
        case Leave(who):
            key = state.find(who)
            seats = tuple(other for other in seats if other.key != key)
            said = f"{state.name(key)} leaves the table."
        case Reorder(order):
            keys = [state.find(who) for who in order]
            if sorted(keys) != sorted(state.keys):
                raise IllegalMove("The new order must name every seat once.")
            seats = tuple(sorted(seats, key=lambda other: keys.index(other.key)))
            said = f"The seating is now {listed(other.name for other in seats)}."
        case MakeGM(who):
            seats = with_gm(seats, state.find(who))
            said = f"{state.name(state.find(who))} is now the GM."
    if seats == state.seats:
        raise IllegalMove("That is how the table is already.")
    check_seats(game, seats)
    step = game.reseat(state, seats)
    return game, replace(step, lines=(Line(said), *step.lines))


def seat_bots(state: State, had: dict[str, str], move: SeatBots) -> tuple[dict[str, str], Line]:
    wanted = {state.find(who): plain_text(policy, "A policy", MOST_NAME) for who, policy in move.bots.items()}
    if wanted == had:
        raise IllegalMove("That is how the table is already.")
    changes = (
        ("A bot now plays for", [key for key in wanted if wanted[key] != had.get(key)]),
        ("No bot now plays for", [key for key in had if key not in wanted]),
    )
    return wanted, Line(" ".join(f"{what} {listed(map(state.name, keys))}." for what, keys in changes if keys))


def _change_rulings(game: Game[Any], state: State, rulings: dict[str, Any]) -> tuple[Game[Any], Step[Any]]:
    after = game.changed(**rulings)
    lines = tuple(
        Line(f"New ruling. {ruling.question} Now: {Ruling.show(getattr(after, name))}.", ruling.reason)
        for name, ruling in game.rulings().items()
        if getattr(after, name) != getattr(game, name)
    )
    if not lines:
        raise IllegalMove("Those are the rulings already.")
    step = after.adopt(state, game)
    return after, replace(step, lines=lines + step.lines)
