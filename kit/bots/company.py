"""Bots as company: a game's policies in seats at a live table, at a human pace."""

import asyncio
import random
import secrets
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from kit import catalogue
from kit.bots.session import Bot, Session, policies
from kit.core import BadInput, IllegalMove, Move, one_of
from kit.table import SaveError, Seat, SeatBots, Table, live
from kit.table.followers import LOCK

PACE = 1.5
"""The least that a bot waits after the last move, in seconds."""
AFTER_UNDO = 6.0
"""Longer, so that whoever is undoing can go further back."""
MOST_ALONE = 60
"""Moves in a row after which bots wait for a person, so that a forgotten table does not play all night."""

_kept: "weakref.WeakKeyDictionary[Table, Company]" = weakref.WeakKeyDictionary()


def usual_move(bot: Bot) -> Move | None:
    """A bot's move now at a live table, or None to wait."""
    if choose := getattr(catalogue.part_of(bot.game, "bots"), "in_company", None):
        move: Move | None = choose(bot)
        return move
    return bot.usual() if bot.seat in bot.game.waiting(bot.view) else None


class Company:
    """Plays a table's bot seats while this process has an event loop. In a plain script, call `step`."""

    choose: Callable[[Bot], Move | None] = staticmethod(usual_move)
    pace = PACE

    def __init__(self, table: Table) -> None:
        self._table = weakref.proxy(table)
        self._timer: asyncio.TimerHandle | None = None
        self._timed: object = None
        table.followers.add(self._moved)
        live.keep_up(table)

    def _choice(self) -> tuple[str, Move] | None:
        table = self._table
        game, state, bots = table.game, table.state, table.bots
        if table.winners is not None:
            return None
        known = policies(game)
        for key in dict.fromkeys(key for key in (*table.waiting, *bots) if key in bots):
            policy = known.get(bots[key]) or next(iter(known.values()))
            if move := self.choose(Bot(Session(game, state, (policy, policy), policy, secrets.token_hex()), key, None)):
                return key, move
        return None

    @property
    def is_idle(self) -> bool:
        """Whether no bot has a move to make."""
        return self._choice() is None

    def step(self, seen: int | None = None) -> bool:
        """Makes one bot's move now, and says whether there was one. With `seen`, only if no move came since."""
        table = self._table
        seen = len(table.log) if seen is None else seen
        if seen != len(table.log) or table.bots_are_held or table.has_older_rules or not (choice := self._choice()):
            return False
        with table.together():
            # Every open page has a timer. The first to get here moves, and the rest find that the log has grown.
            if made := len(table.log) == seen and choice[0] in table.bots and not table.bots_are_held:
                Seat(table.audience.table, choice[0], bot=True).play(choice[1])
        return made

    def _moved(self) -> None:
        table = self._table
        if self._timed == (now := (len(table.log), table.bots)):
            return
        self._timed = now
        if self._timer:
            self._timer.cancel()
        people = table.log.newest("by a person", lambda entry: not entry.bot) if table.bots else 0
        if table.bots and now[0] - people < MOST_ALONE:
            self._wait(AFTER_UNDO if table.log[-1:] and table.log[-1].undoes else self.pace * (1 + random.random() / 2))

    def _wait(self, seconds: float) -> None:
        with suppress(RuntimeError):
            tick = partial(self._tick, len(self._table.log))
            self._timer = asyncio.get_running_loop().call_later(seconds, live.in_turn, tick)

    def _tick(self, seen: int) -> None:
        with LOCK, suppress(ReferenceError, SaveError):
            table = self._table
            if table.bots_are_held and seen == len(table.log):
                return self._wait(PACE)
            faults = table.followers.faults
            table.followers.safely(partial(self._try, seen))
            if table.followers.faults != faults:
                table.followers.tell()

    def _try(self, seen: int) -> None:
        try:
            self.step(seen)
        except IllegalMove:
            # A move on another page may have made this one illegal, and that move will start a new timer.
            if seen == len(self._table.log):
                raise


def keep_company(table: Table) -> Company:
    """The one `Company` of this table object."""
    if table not in _kept:
        _kept[table] = Company(table)
    _kept[table]._moved()
    return _kept[table]


def company(table: Table, seats: Iterable[str], policy: str | None = None) -> Company:
    """Gives these seats to bots, and every other back to people. The log marks the bots' moves.

    >>> bots = lab.company(table, ["Betty"], "generous")

    `seats` are names, and `policy` is one of the game's in the lab: by default its first. A bot sees only its seat's
    view. On a page or in a notebook it moves by itself. In a script, call `step()` on what this returns.
    """
    if not isinstance(table, Table) or isinstance(seats, str) or not isinstance(seats, Iterable):
        raise BadInput('company takes a table and a list of names, as in company(table, ["Betty"]).')
    known = policies(table.game)
    name = one_of(next(iter(known)) if policy is None else policy, "A policy", known)
    with table.together():
        keys = [table[who].key or "" for who in seats]
        if (wanted := {key: policy or table.bots.get(key, name) for key in keys}) != table.bots:
            table.gm.play(SeatBots(wanted), seen=len(table.log))
    return keep_company(table)
