"""A table: one game, played move by move into its store."""

import os
import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self

import msgspec

from kit import catalogue
from kit.core import (
    MOST_NAME,
    BadInput,
    Dice,
    Game,
    IllegalMove,
    Move,
    NotFound,
    Player,
    RandomDice,
    Step,
    TypedDice,
    listed,
    plain_text,
    whole_number,
)
from kit.core.dice import NoDice, run_together
from kit.core.html import h
from kit.core.pieces import grid
from kit.core.words import quoted, suggest
from kit.table import undoing
from kit.table.connection import SaveError
from kit.table.followers import Followers
from kit.table.hosting import HOST_MOVES, HostMove, Join, Release, Undo, host
from kit.table.links import Links
from kit.table.live import keep_up
from kit.table.log import Entry, Log, Turn
from kit.table.seat import S, Seat
from kit.table.seating import first_seats
from kit.table.store import Row, Store
from kit.table.validation import checked_game, checked_move, saved_name

MOST_BEHIND = 1000
"""A tap from a screen that is more moves behind than this is stale, whatever it answers."""
MOST_IN_TEN_SECONDS = 50
"""Moves from one guest's link. A page takes at most 25 taps in that time."""
MOST_RUNS_FOR_ODDS = 1500
"""Keeping a roll's odds must not hold up the move. Past this many runs, the report counts them if it still can."""


class StaleMove(IllegalMove):
    """The move answers a prompt that has passed.

    >>> with contextlib.suppress(StaleMove):
    ...     seat.play(move, seen=3)
    """


class _Now(NamedTuple):
    number: int
    standing: int
    game: Game[Any]
    state: Any


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def as_position(game: Game[Any], state: object) -> bytes:
    return msgspec.json.encode({"rulings": game, "state": state})


def _time() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _odds(now: _Now, seat: str, move: Move) -> tuple[tuple[str | int | None, str], ...]:
    """The chances that a roll had, to keep with it: its rule may have been rewritten by the time of a report."""
    try:
        chances = now.game.outcome_odds(now.state, seat, move, MOST_RUNS_FOR_ODDS)
        kept = [(outcome, str(chance)) for outcome, chance in chances.items() if chance]
        return msgspec.convert(kept, tuple[tuple[str | int | None, str], ...])
    except Exception:  # Too many to count, or a fault on a path that the dice did not take. Neither undoes the roll.
        return ()


def _file(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f'A table\'s path must be a file name, such as "friday.table", not {quoted(path)}.')
    return Path(path).expanduser().absolute()


class Table(Generic[S]):
    """A game in progress: in memory, or saved move by move in a file.

    >>> from kit.games import tqb
    ... table = Table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
    ... table["Alex"].play(tqb.Announce("I bar the door"))

    `players` are names, `Player`s or a roster, in clockwise order, and `gm` is one of their names. `path` is a file to
    save to, which must not exist yet. `title` is the table's name. `seed` makes this object's rolls repeatable; it is
    not saved.
    """

    def __init__(
        self,
        game: Game[S],
        players: Iterable[str | Player],
        *,
        gm: str | None = None,
        path: str | os.PathLike[str] | None = None,
        title: str = "",
        seed: int | None = None,
    ) -> None:
        game = checked_game(game)
        title = plain_text(title, "A table's name", MOST_NAME, blank=True)
        state = game.start(first_seats(game, players, gm))
        with Store.starting(None if path is None else _file(path), as_position(game, state)) as store:
            self._attach(store, type(game), seed)
            store.set_about("game", saved_name(type(game)) if path else game.name)
            store.set_about("title", title)
            store.set_about("started", _time())
            self._remember_keys(state)

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], *, game: Game[S] | type[Game[S]] | None = None, seed: int | None = None
    ) -> Self:
        """Resumes a saved table.

        >>> table = Table.open("friday.table")

        `game` is needed only for rules that the kit cannot find, such as a house rule. The rulings come from the file.
        """
        store = Store.open(_file(path))
        try:
            name = store.about("game")
            if game is None and (folder := catalogue.named(name)):
                game = folder.game
            kind = game if game is None or isinstance(game, type) else type(game)
            if kind is None:
                raise SaveError(f"{store.label} is a game of {quoted(name)}: open it with Table.open(path, game=…).")
            if not issubclass(kind, Game) or name not in (kind.name, f"{kind.name}/{kind.__name__}"):
                raise SaveError(f"{store.label} is a game of {quoted(name)}, which is not the game given.")
            table = cls.__new__(cls)
            table._attach(store, kind, seed)
            table._now()
        except BadInput:
            store.close()
            raise
        return table

    def _attach(self, store: Store, kind: type[Game[Any]], seed: int | None) -> None:
        self._store, self._kind = store, kind
        self._random = None if seed is None else random.Random(whole_number(seed, "A seed", 0, 2**64))
        self._newest: _Now | None = None
        self._version: int | None = None
        self._read_at = 0
        self.followers = Followers(store.is_gone)
        self.links = Links(store)
        self.log = Log(store)

    def close(self) -> None:
        """Lets go of the file. Nothing is lost without this: every move is already saved."""
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Table of {self.game.title}: {', '.join(seat.name for seat in self.seats)}; {len(self.log)} moves>"

    def _repr_html_(self) -> str:
        """What anyone may see of it."""
        seats = listed(seat.name + " (GM)" * seat.gm for seat in self.seats)
        rows = [(entry.number, str(entry)) for entry in self.audience.log[-10:] if entry.lines]
        waiting = f" Waiting for {listed(map(self.state.name, self.waiting))}." * bool(self.waiting)
        about = h("p", h("b", self.title), f": {self.game.title}, with {seats}.{waiting}")
        return h("div.tex2jax_ignore.mathjax_ignore", about, bool(rows) and grid(["Move", "What happened"], rows))

    def _ipython_key_completions_(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def path(self) -> Path | None:
        return self._store.path

    @property
    def title(self) -> str:
        return self._store.about("title") or (self.path.stem if self.path else self._kind.title)

    @title.setter
    def title(self, title: str) -> None:
        self._store.set_about("title", plain_text(title, "A table's name", MOST_NAME))
        self._tell_followers()

    @property
    def game(self) -> Any:
        """The game, with the rulings now in force."""
        return self._now().game

    @property
    def state(self) -> S:
        """The whole state, secrets too. A seat's `view` is what a player may know."""
        state: S = self._now().state
        return state

    @property
    def seats(self) -> tuple[Player, ...]:
        seats: tuple[Player, ...] = self.state.seats
        return seats

    @property
    def waiting(self) -> tuple[str, ...]:
        """The keys of the seats whose move it is."""
        now = self._now()
        return now.game.waiting(now.state)

    @property
    def standing(self) -> int:
        """The number of the move that `undo` would take back, or 0."""
        return self._now().standing

    def __getitem__(self, who: str) -> Seat[S]:
        """A seat, by its name or else its key."""
        keys = {seat.key: seat.key for seat in self.seats} | {seat.name: seat.key for seat in self.seats}
        if not isinstance(who, str) or who not in keys:
            raise NotFound(f"Nobody here is called {quoted(who)}{suggest(who, (seat.name for seat in self.seats))}")
        return Seat(self, keys[who])

    def __iter__(self) -> Iterator[Seat[S]]:
        return (Seat(self, seat.key) for seat in self.seats)

    @property
    def gm(self) -> Seat[S]:
        """The GM's seat. Where no seat has the role, one with the GM's rights and no place in the game."""
        return Seat(self, self.state.gm)

    @property
    def audience(self) -> Seat[S]:
        """A seat that sees no secrets and makes no moves."""
        return Seat(self, None)

    @property
    def bots(self) -> dict[str, str]:
        """The policy that plays each bot's seat, by key. `lab.company` seats them."""
        with self._store.sound():
            kept = msgspec.json.decode(self._store.about("bots") or "{}", type=dict[str, str])
        return {key: policy for key, policy in kept.items() if key in self.state.keys}

    def _set_bots(self, bots: Mapping[str, str]) -> None:
        if bots != self.bots:
            self._store.set_about("bots", _json(bots))

    def _relieve_bot(self, key: str) -> None:
        """Its player is back."""
        self._set_bots({other: policy for other, policy in self.bots.items() if other != key})

    def undo(self, number: int | None = None) -> Entry:
        """Takes back the newest move, as the GM. Repeat it to go further back. `number` is as for a seat's `undo`."""
        return self.gm.undo(number)

    def on_move(self, callback: Callable[[Entry], object]) -> Callable[[], None]:
        """Calls `callback` with each new log entry, whichever process made it. Gives the function that stops this.

        >>> stop = table.on_move(lambda entry: print(entry.name, entry.kind, entry.outcome))

        A callback that raises is shown, and the move stands. These entries hold secrets: a seat's `on_move` does not.
        """
        return self._listen(self.log, callback, lambda: None)

    def _listen(self, log: Log, callback: Callable[[Entry], object], check: Callable[[], object]) -> Callable[[], None]:
        stop = self.followers.listen(log, callback, check)
        keep_up(self)
        return stop

    def history(self) -> Iterator[Turn]:
        """Every move that still stands, oldest first, with the whole state before and after it."""
        known: tuple[type[Move], ...] = (*HOST_MOVES, *self._kind.move_types)
        kinds = {kind.__name__: kind for kind in known}
        positions = self._store.positions(len(self.log))
        before = None
        for (earlier, position), entry in zip(pairwise(positions), self.log, strict=False):
            if entry.undone or entry.undoes is not None:
                before = None
                continue
            before = before or self._read(earlier)[1]
            game, after = self._read(position)
            try:
                move = msgspec.convert(entry.fields, kinds[entry.kind])
            except (KeyError, ValueError, msgspec.DecodeError):
                move = None
            yield Turn(entry, game, before, move, after)
            before = after

    @contextmanager
    def together(self) -> Iterator[None]:
        """Makes the moves within it all or nothing, with no other seat's between them."""
        try:
            with self._store.writing():
                yield
        finally:
            self._newest = None
        self._tell_followers()

    def poll(self) -> None:
        """Tells followers if another process has changed the file."""
        try:
            version = self._store.poll()
        except SaveError:
            version = -1  # Followers meet the error when they look, and show it.
        if version != self._version:
            self._version = version
            self._tell_followers()

    def _tell_followers(self) -> None:
        if self._store.in_transaction:
            return  # Nothing is shown until it is on disk.
        self.followers.tell()

    def _read(self, position: bytes) -> tuple[Game[Any], Any]:
        try:
            parts = msgspec.json.decode(position, type=dict[str, msgspec.Raw])
            game = msgspec.json.decode(parts["rulings"], type=self._kind)
            return game, msgspec.json.decode(parts["state"], type=self._kind.state_type)
        except (ValueError, KeyError, msgspec.DecodeError) as error:
            raise self._store.damaged() from error

    def _now(self) -> _Now:
        store = self._store
        with store.lock:
            # A row never changes in play, but erasing names rewrites them all, and a copy may replace them.
            if self._newest is None or (store.newest(), store.revision) != (self._newest.number, self._read_at):
                with store.reading():
                    row = store.row(store.newest())
                    self._read_at = store.revision
                    self._newest = _Now(row.number, row.standing, *self._read(store.position()))
            return self._newest

    def _used_keys(self) -> list[str]:
        return msgspec.json.decode(self._store.about("keys") or "[]", type=list[str])

    def _remember_keys(self, state: Any) -> None:
        """A key is never given out twice, or a newcomer would inherit a leaver's link and secrets."""
        self._store.set_about("keys", _json(sorted({*self._used_keys(), *state.keys})))

    def _decide(self, seat: Seat, move: Move, dice: Dice) -> tuple[Move, Game[Any], Step[Any]]:
        """What a move would do to the newest state. Playing and checking both come through here."""
        now = self._now()
        if seat.key is None:
            raise IllegalMove("This screen only watches the game.")
        seat._verify(now.state)
        move = checked_move(now.game, move)
        try:
            if isinstance(move, Undo):
                return move, *undoing.undo(self, seat._helper or seat.key, move.number, dry=isinstance(dice, NoDice))
            if isinstance(move, HostMove):
                return move, *host(now.game, now.state, seat.key, move, self._used_keys())
            return move, now.game, now.game.play(now.state, seat.key, move, dice)
        except (IllegalMove, SaveError):
            raise
        except BadInput as refusal:
            raise IllegalMove(str(refusal)) from None

    def _refuse_stale(self, now: _Now, seat: Seat, move: Move, seen: int) -> None:
        if seen == now.number or (isinstance(move, Undo) and move.number is not None):
            return
        if (
            max(0, now.number - MOST_BEHIND) <= seen < now.number
            and seat.key is not None
            and not isinstance(move, Undo)
        ):
            since = self._store.kinds(seen)
            # Someone joining by the link is written as the GM's move, but the GM did not make it.
            answered = any(
                kind in ("Undo", "ChangeRulings") or (who == seat.key and kind != "Join") for who, kind in since
            )
            if not answered and (asked := now.game.prompt(now.state, seat.key)) is not None:
                _, then = self._read(self._store.position(seen))
                if seat.key in then.keys and asked == now.game.prompt(then, seat.key):
                    return
        raise StaleMove("The table moved on before that arrived, so nothing was played.")

    def _refuse_flood(self, key: str) -> None:
        time = self._store.time_of(key, MOST_IN_TEN_SECONDS)
        if time and 0 <= (datetime.now(UTC) - datetime.fromisoformat(time)).total_seconds() < 10:
            raise IllegalMove("This seat is moving too fast: wait a few seconds.")

    def _spaced(self, seat: Seat, move: Move, faces: str | int | Iterable[int]) -> str | int | Iterable[int]:
        """Faces that were typed with nothing between them, read apart if the move cannot take them as they are."""
        if isinstance(faces, str) and re.search(r"\d\d", faces):
            try:
                self._decide(seat, move, TypedDice(faces))
            except IllegalMove:
                return run_together(faces, [roll.sides for roll in seat.needs(move) for _ in roll.shown]) or faces
        return faces

    def _play(self, seat: Seat, move: Move, faces: str | int | Iterable[int] | None, seen: int | None) -> Entry:
        with self._store.writing():
            now = self._now()
            if seat._link and seat.key and now.state.gm not in (seat.key, seat._helper):
                self._refuse_flood(seat.key)
            if seen is not None:
                self._refuse_stale(now, seat, move, seen)
            dice = RandomDice(self._random) if faces is None else TypedDice(self._spaced(seat, move, faces))
            move, game, step = self._decide(seat, move, dice)
            if isinstance(dice, TypedDice):
                dice.finish()
            number, key = now.number + 1, seat.key or ""
            undoes = (move.number or now.standing) if isinstance(move, Undo) else None
            entry = Entry(
                number,
                _time(),
                key,
                now.state.name(key),
                step.lines,
                dice=tuple(dice.rolls),
                real_dice=faces is not None and bool(dice.rolls),
                outcome=step.outcome,
                helper="a bot" * seat._bot if seat._helper is None else now.state.name(seat._helper),
                final=bool(dice.rolls) or step.revealed or isinstance(move, HostMove),
                undoes=undoes,
                bot=seat._bot,
                about=step.about,
                odds=_odds(now, key, move) if dice.rolls and step.outcome is not None else (),
            )
            standing = number if not undoes else now.standing
            if undoes == now.standing:
                standing = self._store.standing_before(now.standing)
            row = Row(number, standing, now.standing, undoes, key, _json(entry), _json({type(move).__name__: move}))
            self._store.append(row, as_position(game, step.state))
            if isinstance(move, Join):
                self._remember_keys(step.state)
            elif isinstance(move, Release):
                self.links.withdraw("seat", now.state.find(move.seat))
            elif seat._link and not seat._helper and not isinstance(move, HostMove | Undo):
                self._relieve_bot(key)
        self._tell_followers()
        return entry.with_move(row.move)
