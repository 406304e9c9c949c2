"""A table: one game, played move by move into its store."""

import os
import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from kit import catalogue
from kit.core import (
    MOST_NAME,
    BadInput,
    Dice,
    Game,
    IllegalMove,
    Line,
    Move,
    NotFound,
    Player,
    RandomDice,
    Step,
    TypedDice,
    plain_text,
    whole_number,
)
from kit.core.words import quoted, suggest
from kit.table.followers import Followers
from kit.table.hosting import HOST_MOVES, HostMove, Join, Release, Undo, host
from kit.table.links import Links
from kit.table.log import Entry, Log, Turn
from kit.table.seat import Seat
from kit.table.seating import first_seats
from kit.table.store import SaveError, Store
from kit.table.validation import checked_game, checked_move, saved_name


class StaleMove(IllegalMove):
    """The move answers a prompt that has passed."""


class _Row(NamedTuple):
    number: int
    standing: int
    game: Game[Any]
    state: Any


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _time() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _file(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f'A table\'s path must be a file name, such as "friday.table", not {quoted(path)}.')
    return Path(path).expanduser().absolute()


class Table:
    """A game in progress: in memory, or saved move by move at `path`, which must not exist yet.

    `players` are names or a roster, in clockwise order. `seed` makes this object's rolls repeatable; it is not saved.
    """

    def __init__(
        self,
        game: Game[Any],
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
        with Store.creating(None if path is None else _file(path)) as store:
            self._attach(store, type(game), seed)
            store.set_about("game", saved_name(type(game)) if path else game.name)
            store.set_about("title", title)
            store.set_about("started", _time())
            self._remember_keys(state)
            store.rows("INSERT INTO log VALUES (0, 0, 0, NULL, '', '{}', '{}', ?, ?)", _json(game), _json(state))

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], *, game: Game[Any] | type[Game[Any]] | None = None, seed: int | None = None
    ) -> Self:
        """Resumes a saved table. `game` is needed only for rules of your own; the rulings come from the file."""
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
        self._newest: _Row | None = None
        self._version: int | None = None
        self._read_at = 0
        self.followers = Followers()
        self.links = Links(store)
        self.log = Log(store, whole=True)

    def close(self) -> None:
        """Lets go of the file. Nothing is lost without this: every move is already saved."""
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Table of {self.game.title}: {', '.join(seat.name for seat in self.seats)}; {len(self.log)} moves>"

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
    def state(self) -> Any:
        """The whole state, secrets too. A seat's `view` is what a player may know."""
        return self._now().state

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

    def __getitem__(self, who: str) -> Seat:
        """A seat, by its name or else its key."""
        keys = {seat.key: seat.key for seat in self.seats} | {seat.name: seat.key for seat in self.seats}
        if not isinstance(who, str) or who not in keys:
            raise NotFound(f"Nobody here is called {quoted(who)}{suggest(who, (seat.name for seat in self.seats))}")
        return Seat(self, keys[who])

    def __iter__(self) -> Iterator[Seat]:
        return (Seat(self, seat.key) for seat in self.seats)

    @property
    def gm(self) -> Seat:
        """The GM's seat. Where no seat has the role, one with the GM's rights and no place in the game."""
        return Seat(self, self.state.gm)

    @property
    def audience(self) -> Seat:
        """A seat that sees no secrets and makes no moves."""
        return Seat(self, None)

    def undo(self) -> Entry:
        """Takes back the newest move, as the GM. Repeat it to go further back."""
        return self.gm.undo()

    def history(self) -> Iterator[Turn]:
        """Every move that still stands, oldest first, with the whole state before and after it."""
        known: tuple[type[Move], ...] = (*HOST_MOVES, *self._kind.move_types)
        kinds = {kind.__name__: kind for kind in known}
        before = self._row(0)
        for entry in self.log:
            if entry.undone or entry.undoes is not None:
                continue
            after = self._row(entry.number)
            saved = self._store.one("SELECT move FROM log WHERE number = ?", entry.number)
            try:
                ((kind, fields),) = msgspec.json.decode(saved).items()
                move = msgspec.convert(fields, kinds[kind])
            except (KeyError, ValueError, msgspec.DecodeError):
                move = None
            yield Turn(entry, after.game, before.state, move, after.state)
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

    def _row(self, number: int) -> _Row:
        try:
            ((standing, rulings, state),) = self._store.rows(
                "SELECT standing, rulings, state FROM log WHERE number = ?", number
            )
            game = msgspec.json.decode(rulings, type=self._kind)
            return _Row(number, standing, game, msgspec.json.decode(state, type=self._kind.state_type))
        except SaveError:
            raise
        except (ValueError, msgspec.DecodeError) as error:
            raise self._store.damaged() from error

    def _now(self) -> _Row:
        with self._store.lock:
            number = self._store.one("SELECT max(number) FROM log")
            # A row never changes in play, but erasing names rewrites them all, and a copy may replace them.
            if self._newest is None or (self._newest.number, self._read_at) != (number, self._store.revision):
                self._read_at, self._newest = self._store.revision, self._row(number)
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
                return move, *self._undo(now, seat._helper or seat.key)
            if isinstance(move, HostMove):
                return move, *host(now.game, now.state, seat.key, move, self._used_keys())
            return move, now.game, now.game.play(now.state, seat.key, move, dice)
        except (IllegalMove, SaveError):
            raise
        except BadInput as refusal:
            raise IllegalMove(str(refusal)) from None

    def _previous(self, number: int) -> int:
        return int(self._store.one("SELECT previous FROM log WHERE number = ?", number))

    def _undo(self, now: _Row, key: str) -> tuple[Game[Any], Step[Any]]:
        if not now.standing:
            raise IllegalMove("There is nothing to undo.")
        last = self.log[now.standing - 1]
        if key != now.state.gm:
            if last.seat != key:
                raise IllegalMove("Only the GM can undo another's move.")
            if last.final:
                raise IllegalMove("That move rolled or revealed something, so only the GM can undo it.")
        before = self._row(self._previous(now.standing))
        said = f"{now.state.name(key)} undoes move {last.number}."
        if self._store.one("SELECT move FROM log WHERE number = ?", last.number).startswith('{"Release":'):
            said += " The old link stays dead: the phone rejoins by the table's code."
        return before.game, Step(before.state, (Line(said),))

    def _refuse_stale(self, now: _Row, seat: Seat, move: Move, seen: int) -> None:
        if seen == now.number:
            return
        if 0 <= seen < now.number and seat.key is not None and not isinstance(move, Undo):
            answered = self._store.one(
                # Someone joining by the link is written as the GM's move, but the GM did not make it.
                """SELECT 1 FROM log WHERE number > ? AND ((seat = ? AND move NOT LIKE '{"Join":%')
                OR undoes IS NOT NULL OR rulings != (SELECT rulings FROM log WHERE number = ?))""",
                *(seen, seat.key, seen),
            )
            then = self._row(seen).state
            asked = now.game.prompt(now.state, seat.key)
            if (
                not answered
                and asked is not None
                and seat.key in then.keys
                and asked == now.game.prompt(then, seat.key)
            ):
                return
        raise StaleMove("The table moved on before that arrived, so nothing was played.")

    def _play(self, seat: Seat, move: Move, faces: str | int | Iterable[int] | None, seen: int | None) -> Entry:
        dice = RandomDice(self._random) if faces is None else TypedDice(faces)
        with self._store.writing():
            now = self._now()
            if seen is not None:
                self._refuse_stale(now, seat, move, seen)
            move, game, step = self._decide(seat, move, dice)
            if isinstance(dice, TypedDice):
                dice.finish()
            number, key = now.number + 1, seat.key or ""
            undoes = now.standing if isinstance(move, Undo) else None
            entry = Entry(
                number,
                _time(),
                key,
                now.state.name(key),
                step.lines,
                dice=tuple(dice.rolls),
                real_dice=faces is not None and bool(dice.rolls),
                outcome=step.outcome,
                helper="" if seat._helper is None else now.state.name(seat._helper),
                final=bool(dice.rolls) or step.revealed or isinstance(move, HostMove),
                undoes=undoes,
            )
            self._store.rows(
                "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(number, self._previous(undoes) if undoes else number, now.standing, undoes, key),
                *(_json(each) for each in (entry, {type(move).__name__: move}, game, step.state)),
            )
            if isinstance(move, Join):
                self._remember_keys(step.state)
            elif isinstance(move, Release):
                self.links.withdraw("seat", now.state.find(move.seat))
        self._tell_followers()
        return entry
