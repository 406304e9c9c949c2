"""A table: one game, played move by move into its store."""

import os
import random
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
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
    Line,
    Move,
    NotFound,
    Player,
    RandomDice,
    Ruling,
    Step,
    TypedDice,
    listed,
    plain_text,
    whole_number,
)
from kit.core.dice import FaceDice, run_together
from kit.core.game import OVER, Outcome
from kit.core.html import h
from kit.core.pieces import grid
from kit.core.words import quoted, spaced, suggest
from kit.table import positions, rules_code, undoing
from kit.table.connection import SaveError
from kit.table.followers import Followers
from kit.table.hosting import HostMove, Join, Note, Release, SeatBots, Undo, host, result_of, seat_bots
from kit.table.links import Links
from kit.table.live import keep_up
from kit.table.log import Entry, Log, Turn
from kit.table.positions import Position
from kit.table.seat import S, Seat
from kit.table.seating import first_seats
from kit.table.store import LogRow, Store
from kit.table.tray import TRAY_MOVES, TrayMove, use_tray
from kit.table.validation import checked_game, checked_move, refuse_ambiguous, saved_name

MOST_BEHIND = 1000
"""A tap from a screen that is more moves behind than this is stale, whatever it answers."""
MOST_IN_TEN_SECONDS = 50
"""Moves from one guest's link. A page takes at most 25 taps in that time."""
LONGEST_HOLD = 60
"""Seconds. A longer one was made by another clock."""
MOST_RUNS_FOR_ODDS = 1500
"""Keeping a roll's odds must not hold up the move. Past this many runs, the report counts them if it still can."""


class StaleMove(IllegalMove):
    """The move answers a prompt that has passed.

    >>> table["Alex"].play(tqb.Announce(), seen=3)
    Traceback (most recent call last):
    kit.table.table.StaleMove: The table moved on before that arrived, so nothing was played.
    """


class RulesChanged(IllegalMove):
    """The table has gone on to an edited version of the rules that this process has."""


class _Now(NamedTuple):
    number: int
    standing: int
    position: Position
    as_read: str


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _time() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _odds(now: Position, seat: str, move: Move) -> tuple[tuple[Outcome, str], ...]:
    """The chances that a roll had, to keep with it: its rule may have been rewritten by the time of a report."""
    try:
        chances = now.game.outcome_odds(now.state, seat, move, MOST_RUNS_FOR_ODDS)
        kept = [(outcome, str(chance)) for outcome, chance in chances.items() if chance]
        return msgspec.convert(kept, tuple[tuple[Outcome, str], ...])
    except Exception:  # Too many to count, or a fault on a path that the dice did not take. Neither undoes the roll.
        return ()


def _played(game: Game[Any], state: Any, seat: str, move: Move, dice: Dice) -> Step[Any]:
    """With a line for a move that has no words of its own, and one for the end of the game."""
    if game.winners(state) is not None:
        raise IllegalMove(OVER)
    step = game.play(state, seat, move, dice)
    if not isinstance(step, Step):
        raise BadInput(f"The play of {game.title} must return a Step, as in Step(state).")
    lines = step.lines
    if not (lines or game.has_secrets):
        chosen = (f"{name} {Ruling.show(value)}" for name, value in msgspec.structs.asdict(move).items())
        lines = (Line(f"{state.name(seat)}: {', '.join([spaced(type(move).__name__), *chosen])}."),)
    if (winners := game.winners(step.state)) is not None:
        lines = (*lines, result_of(step.state, (winners,) if isinstance(winners, str) else tuple(winners)))
    return step if lines is step.lines else msgspec.structs.replace(step, lines=lines)


def _file(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise BadInput(f'A table\'s path must be a file name, such as "friday.table", not {quoted(path)}.')
    return Path(path).expanduser().absolute()


class Table(Generic[S]):
    """A game in progress: in memory, or saved move by move in a file.

    >>> from kit.games import tqb
    >>> table = Table(tqb.Game(), ["Alex", "Betty"], gm="Betty")
    >>> table["Alex"].play(tqb.Announce("I bar the door"))
    Entry(...)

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
        with Store.starting(None if path is None else _file(path), Position(game, state, {}).as_json()) as store:
            self._attach(store, type(game), seed)
            store.set_about("game", saved_name(type(game)) if path else game.name)
            store.set_about("title", title)
            store.set_about("started", _time())
            store.set_about("rules", rules_code.digest(type(game)))
            self._remember_keys(state)

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], *, game: Game[S] | type[Game[S]] | None = None, seed: int | None = None
    ) -> Self:
        """Resumes a saved table.

        >>> Table(tqb.Game(), ["Alex", "Betty"], path="friday.table").close()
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
            store.check_links()
            table._attach(store, kind, seed)
            table._rules_found = store.about("rules")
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
        self._held_by: int | None = None
        self._rules_found = rules_code.digest(kind)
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
        seats = listed(seat.name + (" (GM)" if seat.gm else "") for seat in self.seats)
        rows = [(entry.number, str(entry)) for entry in self.audience.log[-10:] if entry.lines]
        waiting = f" Waiting for {listed(map(self.state.name, self.waiting))}." if self.waiting else ""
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
        return self._now().position.game

    @property
    def state(self) -> S:
        """The whole state, secrets too. A seat's `view` is what a player may know."""
        state: S = self._now().position.state
        return state

    @property
    def seats(self) -> tuple[Player, ...]:
        seats: tuple[Player, ...] = self.state.seats
        return seats

    @property
    def waiting(self) -> tuple[str, ...]:
        """The keys of the seats whose move it is."""
        now = self._now().position
        return now.game.waiting(now.state) if self.winners is None else ()

    @property
    def winners(self) -> tuple[str, ...] | None:
        """None while the game goes on, then the winners' keys, or () for a draw."""
        now = self._now().position
        found = now.game.winners(now.state)
        return None if found is None else (found,) if isinstance(found, str) else tuple(found)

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
        now = self._now().position
        return {key: policy for key, policy in now.bots.items() if key in now.state.keys}

    def welcome_back(self, key: str) -> None:
        """A seat's player has come back, so any bot that has it leaves, and the log says so."""
        if key in self.bots:
            with self.together():
                self._relieve_bot(key)

    def _relieve_bot(self, key: str) -> None:
        if (bots := self.bots).pop(key, None) is not None:
            now = self._now().position
            said = Line(f"{now.state.name(key)} is back, so the bot leaves that seat.")
            self._write(key, SeatBots(bots), now._replace(bots=bots), (said,), final=True)

    def hold_bots(self, seconds: float) -> None:
        """Keeps every process's bots from moving for this long, while someone decides something."""
        if self.bots:
            self._store.set_about("bots wait", str(datetime.now(UTC).timestamp() + seconds))

    @property
    def bots_are_held(self) -> bool:
        with self._store.refusing_damage():
            return 0 < float(self._store.about("bots wait") or 0) - datetime.now(UTC).timestamp() < LONGEST_HOLD

    def remember(self, name: str, text: str) -> None:
        """Keeps something about the table that is no part of its play, for every process that has it open."""
        if self.remembered(name) != text:
            self._store.set_about(name, text)

    def remembered(self, name: str) -> str:
        return self._store.about(name)

    def as_bytes(self) -> bytes:
        """Its file, without the links."""
        return self._store.as_bytes()

    def kinds_played(self) -> set[str]:
        """The name of each kind of move in the log."""
        return {kind for _, kind in self._store.kinds()}

    def store_to_rewrite(self) -> Store:
        """The file itself, for erasing names: nothing else may change a row once it is written."""
        return self._store

    def position(self, number: int) -> Position:
        """The rulings, the state and the bots as they were just after a row of the log."""
        return self._read(self._store.position(number))

    @property
    def has_older_rules(self) -> bool:
        """Whether the table has taken up an edit to its rules since this process opened it."""
        saved = self._store.about("rules")
        return saved != self._rules_found and rules_code.differ(saved, rules_code.digest(self._kind))

    def adopt_rules(self) -> bool:
        """Makes the rules that this process has the table's only ones, and says whether that was a change."""
        own = rules_code.digest(self._kind)
        if self._store.about("rules") == own:
            return False
        with self.together():
            if self.has_older_rules:
                raise RulesChanged("The rules have been edited since this was opened: reload it, then make the move.")
            if edited := rules_code.differ(self._store.about("rules"), own):
                now, said = self._now().position, "The rules have been edited, and play goes on by the new ones."
                self._store.set_about("rules since", str(len(self.log)))
                self._write(now.state.gm, Note(said), now, (Line(said),), aside=True)
            self._store.set_about("rules", own)
        self._rules_found = own
        return edited

    @property
    def rules_since(self) -> int:
        """The number of the last move that was played by other rules than this process has, or 0."""
        if rules_code.differ(self._store.about("rules"), rules_code.digest(self._kind)):
            return len(self.log)
        return int(self._store.about("rules since") or 0)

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
        return undoing.history(self)

    @contextmanager
    def held_still(self) -> Iterator[int]:
        """Within this, the state stays as it is whatever other processes play. Gives the length of the log."""
        number, before, self._held_by = self._now().number, self._held_by, threading.get_ident()
        try:
            yield number
        finally:
            self._held_by = before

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

    def _read(self, saved: bytes) -> Position:
        return positions.read(self._store, self._kind, saved)

    def _now(self) -> _Now:
        store = self._store
        with store.lock:
            if self._newest and self._held_by == threading.get_ident() and not store.is_writing:
                return self._newest
            # A row never changes in play, but erasing names rewrites them all, and a copy may replace them.
            if self._newest is None or (store.newest(), store.revision) != (self._newest.number, self._read_at):
                with store.reading():
                    row = store.row(store.newest())
                    self._read_at = store.revision
                    position = self._read(store.position())
                    self._newest = _Now(row.number, row.standing, position, _json(position.state))
            return self._newest

    def _used_keys(self) -> list[str]:
        return msgspec.json.decode(self._store.about("keys") or "[]", type=list[str])

    def _remember_keys(self, state: Any) -> None:
        """A key is never given out twice, or a newcomer would inherit a leaver's link and secrets."""
        self._store.set_about("keys", _json(sorted({*self._used_keys(), *state.keys})))

    def _decide(self, seat: Seat, move: Move, dice: Dice) -> tuple[Move, Position, Step[Any]]:
        """What a move would do to the newest position. Playing and checking both come through here."""
        now = self._now().position
        if seat.key is None:
            raise IllegalMove("This screen only watches the game.")
        seat._verify(now.state)
        move = checked_move(now.game, move)
        try:
            if isinstance(move, Undo):
                going = undoing.checked(self, seat._helper or seat.key, move)
                return move, now, Step(now.state, tuple(undoing.told(self, seat.key, each) for each in going))
            if isinstance(move, SeatBots):
                now.state.only_gm(seat.key, "change the table")
                bots, said = seat_bots(now.state, self.bots, move)
                return move, now._replace(bots=bots), Step(now.state, (said,))
            if isinstance(move, HostMove):
                game, step = host(now.game, now.state, seat.key, move, self._used_keys())
            elif isinstance(move, TrayMove):
                if now.game.anyone_may_join:
                    raise IllegalMove("A class has no tray.")
                game, step = now.game, use_tray(now.state, seat.key, move, dice)
            else:
                game, step = now.game, _played(now.game, now.state, seat.key, move, dice)
            return move, Position(game, step.state, now.bots), step
        except (IllegalMove, SaveError):
            raise
        except BadInput as refusal:
            raise IllegalMove(str(refusal)) from None

    def _is_stale(self, key: str, seen: int) -> bool:
        """Whether what a seat was being asked, when its screen showed that many moves, has since passed."""
        number, _, (game, state, _), _ = self._now()
        if not max(0, number - MOST_BEHIND) <= seen <= number:
            return True
        since = self._store.kinds(seen)
        # Someone joining by the link is written as the GM's move, and a bot's leaving as its player's.
        passing = ("Join", "SeatBots", *(each.__name__ for each in TRAY_MOVES))
        if any(kind == "ChangeRulings" or (who == key and kind not in passing) for who, kind in since):
            return True
        if all(kind in undoing.LEAVE_THE_GAME_ALONE for _, kind in since):
            return False
        if (asked := game.prompt(state, key)) is None:
            return True
        # After an undo, the same prompt may be put again about something else.
        thens = map(self.position, [seen, *self._store.numbers_of("Undo", seen)])
        return any(
            then.game != game or key not in then.state.keys or game.prompt(then.state, key) != asked for then in thens
        )

    def _refuse_stale(self, seat: Seat, move: Move, seen: int) -> None:
        if (
            seen == self._now().number
            or isinstance(move, TrayMove)
            or (isinstance(move, Undo) and move.number is not None)
        ):
            return
        if seat.key is None or isinstance(move, Undo) or self._is_stale(seat.key, seen):
            raise StaleMove("The table moved on before that arrived, so nothing was played.")

    def _refuse_changed_in_place(self) -> None:
        """A move is tried many times before it is played, and each try would count."""
        if _json((now := self._now()).position.state) != now.as_read:
            self._newest = None
            raise BadInput(
                f"The state of {now.position.game.title} was changed in place, so nothing was played. A rule must make "
                "a new one, as in replace(state, score={**state.score, seat: 5})."
            )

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
            now, key = self._now().position, seat.key or ""
            if seat.link_secret and key and now.state.gm not in (key, seat._helper):
                self._refuse_flood(key)
            if seen is not None:
                self._refuse_stale(seat, move, seen)
            elif not seat._bot:
                refuse_ambiguous(now.game, now.state, key, move)
            dice = RandomDice(self._random) if faces is None else TypedDice(self._spaced(seat, move, faces))
            move, after, step = self._decide(seat, move, dice)
            self._refuse_changed_in_place()
            if isinstance(dice, TypedDice):
                dice.finish()
            found = self._rules_found
            try:
                self.adopt_rules()
                entry = self._record(seat, move, after, step, dice)
            except BaseException:
                self._rules_found = found
                raise
        self._tell_followers()
        return entry

    def _record(self, seat: Seat, move: Move, after: Position, step: Step[Any], dice: FaceDice) -> Entry:
        now, key = self._now().position, seat.key or ""
        helper = ("a bot" if seat._bot else "") if seat._helper is None else now.state.name(seat._helper)
        if isinstance(move, Undo):
            for gone in undoing.checked(self, who := seat._helper or key, move):
                said, after = undoing.told(self, who, gone), undoing.without(self, gone)
                alone = Undo(gone.number) if move.answers else move
                entry = self._write(key, alone, after, (said,), helper=helper, undoes=gone.number)
            return entry
        # The host's screen has the GM's rights even while a bot has the GM's seat.
        if not (helper or isinstance(move, HostMove | TrayMove) or (key == now.state.gm and not seat.link_secret)):
            self._relieve_bot(key)
            after = after._replace(bots=self._now().position.bots)
        entry = self._write(
            key,
            move,
            after,
            step.lines,
            dice=tuple(dice.rolls),
            real_dice=isinstance(dice, TypedDice) and bool(dice.rolls),
            outcome=step.outcome,
            helper=helper,
            final=bool(dice.rolls) or step.revealed or isinstance(move, HostMove),
            bot=seat._bot,
            about=step.about,
            aside=(aside := isinstance(move, TrayMove)),
            odds=_odds(now, key, move) if dice.rolls and step.outcome is not None and not aside else (),
        )
        if isinstance(move, Join):
            self._remember_keys(step.state)
        elif isinstance(move, Release):
            self.links.withdraw("seat", now.state.find(move.seat))
        return entry

    def _write(self, key: str, move: Move, after: Position, lines: tuple[Line, ...], **more: Any) -> Entry:
        now = self._now()
        entry = Entry(now.number + 1, _time(), key, now.position.state.name(key), lines, **more)
        standing = entry.number if entry.stands else now.standing
        if entry.undoes == now.standing:
            standing = self._store.standing_before(now.standing)
        saved = _json({type(move).__name__: move})
        told = positions.sure_to_read(after.game, entry, Entry).decode()
        self._store.append(
            LogRow(entry.number, standing, now.standing, entry.undoes, key, told, saved), after.as_json()
        )
        self._newest = None
        return entry.with_move(saved)
