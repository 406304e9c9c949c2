"""The log: what happened, as each reader may see it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import make_dataclass
from datetime import datetime
from fractions import Fraction
from itertools import chain, pairwise
from typing import Any, NamedTuple, overload

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import replace

from kit.core import HOST, Game, Line, Move, Roll, whole_number
from kit.core.game import Outcome
from kit.table.store import BATCH, Store

MOST_SEARCHES = 300


class Entry(Struct, frozen=True, omit_defaults=True):
    """One move in the log, as one reader may see it.

    >>> entry = table.log[-1]
    >>> entry.name, entry.kind, entry.fields, entry.faces, entry.outcome, entry.text
    ('Betty', 'Note', {'text': 'Welcome.'}, (), None, 'Welcome.')

    `kind` is the name of the move's class and `fields` what it held. In a game with secrets, only the seat that made
    a move is given its fields, and only one who has all its lines and dice is given its outcome.
    `lines` are the sentences that tell it, and `dice` its rolls.
    """

    number: int
    time: str
    seat: str
    name: str
    lines: tuple[Line, ...]
    dice: tuple[Roll, ...] = ()
    real_dice: bool = False
    outcome: Outcome = None
    helper: str = ""
    """The GM's name, where they made the move for the seat, or "a bot"."""
    final: bool = False
    """It rolled or revealed something, so only the GM can undo it."""
    undoes: int | None = None
    undone: bool = False
    kind: str = ""
    fields: dict[str, Any] = {}
    bot: bool = False
    about: tuple[str, ...] = ()
    """The parts of the game that it touched, if it can be undone apart from the rest."""
    odds: tuple[tuple[Outcome, str], ...] = ()
    """Each outcome that it could have had, with its chance as text: see `chances`."""
    aside: bool = False
    """It is the kit's own notice and no move, so Undo passes over it."""

    def __hash__(self) -> int:
        return hash((self.number, self.time, self.lines))

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face that the move rolled, in order."""
        return tuple(face for roll in self.dice for face in roll.shown)

    @property
    def stands(self) -> bool:
        """Whether it is a move, and has not been undone."""
        return not (self.undone or self.aside) and self.undoes is None

    @property
    def chances(self) -> dict[Any, Fraction]:
        """The chance that each outcome had when the dice were rolled. Empty if that was not kept, or is a secret."""
        return {outcome: Fraction(chance) for outcome, chance in self.odds}

    @property
    def is_hidden(self) -> bool:
        """Whether the move was told only to others, so that this reader has nothing but its number."""
        return not self.kind

    def record(self) -> dict[str, Any]:
        """The entry as one flat dict."""
        return {
            "number": self.number,
            "time": self.time,
            "name": self.name,
            "move": self.kind,
            **{f"move_{field}": value for field, value in self.fields.items()},
            "faces": list(self.faces),
            "outcome": self.outcome,
            "real_dice": self.real_dice,
            "undone": self.undone,
            "bot": self.bot,
            "text": self.text,
        }

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def __str__(self) -> str:
        marks = (
            ("real dice", self.real_dice),
            (f"played by {self.helper}", self.helper),
            ("undone", self.undone),
        )
        return self.text + "".join(f" [{mark}]" for mark, applies in marks if applies)

    def seen_by(self, seat: str | None, game: Game[Any] | type[Game[Any]], is_gm: bool = False) -> "Entry":
        """Without the lines and dice meant for others. An entry with nothing left keeps only its place.

        What was told to `HOST` is for whoever is GM when it is read.
        """

        def named(to: tuple[str, ...] | None) -> bool:
            return to is None or seat in to or (is_gm and HOST in to)

        lines = tuple(line for line in self.lines if named(line.to))
        told = bool(lines) or not self.lines
        by_default = told and (game.open_dice or not game.has_secrets)
        dice = tuple(roll for roll in self.dice if (by_default if roll.to is UNSET else named(roll.to)))
        if not (told or dice):
            return Entry(self.number, "", "", "", ())
        seen = replace(self, lines=lines, dice=dice)
        if len(dice) < len(self.dice) or (game.has_secrets and len(lines) < len(self.lines)):
            seen = replace(seen, outcome=None)
        # The odds were counted from the whole state, and so could tell any part of it.
        if game.has_secrets or len(lines) < len(self.lines):
            seen = replace(seen, odds=())
        return replace(seen, fields={}, about=()) if game.has_secrets and seat != self.seat else seen

    def with_move(self, saved: str) -> "Entry":
        ((kind, fields),) = msgspec.json.decode(saved).items()
        return replace(self, kind=kind, fields=fields if isinstance(fields, dict) else {})


def is_a_time(text: str) -> bool:
    """Whether it is one that the kit could have written. Raises `ValueError` if it is no time at all."""
    time = datetime.fromisoformat(text)
    return time.tzinfo is not None and 1970 < time.year < 3000


# pandas makes a row of anything that has a dataclass's fields, and fails on other items of a sequence like the log.
_ROW = ("number", "time", "name", "kind", "fields", "faces", "outcome", "real_dice", "undone", "text")
Entry.__dataclass_fields__ = make_dataclass("LogRow", _ROW).__dataclass_fields__  # type: ignore[attr-defined]


class Turn(NamedTuple):
    """A move that still stands, with everything around it. `move` is None if the game no longer reads it.

    >>> [(turn.move, turn.after.pools) for turn in table.history()]
    [(Note(text='Welcome.', to=None), {'Alex': 20, 'Betty': 20})]

    `entry` is its line of the log, `game` the rulings in force, and `before` and `after` the whole state.
    """

    entry: Entry
    game: Game[Any]
    before: Any
    move: Move | None
    after: Any


class Evening(NamedTuple):
    """The moves from one `StartEvening` to the next."""

    title: str
    moves: range


class Log(Sequence[Entry]):
    """A live, read-only list of entries, oldest first. Only the rows asked for are read.

    >>> [record["move"] for record in table.log.records()]
    ['Note']

    A table's log holds everything, and a seat's only what that seat may know.
    """

    def __init__(
        self,
        store: Store,
        *,
        reader: str | None = None,
        game: "type[Game[Any]] | None" = None,
        gm: Callable[[], str] = lambda: HOST,
        secret_moves: Callable[[], tuple[type[Move], ...]] = tuple,
    ) -> None:
        """Without a `game`, it is the whole log. `gm` gives the key of whoever is GM now, and `secret_moves` the kinds
        of move whose fields are now the GM's alone."""
        self._store, self._reader, self._game, self._gm = store, reader, game, gm
        self._secret_moves = secret_moves

    def __len__(self) -> int:
        return self._store.newest()

    @property
    def revision(self) -> int:
        """Changes when rows that were already written may have changed."""
        return self._store.revision

    @overload
    def __getitem__(self, at: int) -> Entry: ...

    @overload
    def __getitem__(self, at: slice) -> list[Entry]: ...

    def __getitem__(self, at: int | slice) -> Entry | list[Entry]:
        numbers = range(1, len(self) + 1)
        if not isinstance(at, slice):
            return self._between(numbers[at], numbers[at])[0]
        wanted = numbers[at]
        if not wanted:
            return []
        first, last = sorted((wanted[0], wanted[-1]))
        return self._between(first, last)[:: wanted.step]

    def __iter__(self) -> Iterator[Entry]:
        return self.within(self.numbers(None))

    def __repr__(self) -> str:
        shown = [f"{entry.number}. {entry}" for entry in self[-20:] if entry.lines]
        return "\n".join((["…"] if len(self) > 20 else []) + shown) or "Nothing has happened yet."

    def last(self) -> Entry | None:
        """The newest entry that this reader may see."""
        number = self.newest("not hidden", lambda entry: not entry.is_hidden)
        return self[number - 1] if number else None

    def newest(self, search: Hashable, fits: Callable[[Entry], bool]) -> int:
        """The number of the newest entry that `fits`, or 0. An entry that does not fit must never come to.

        The same `search` made again reads only the rows added since, so a page's work does not grow with the log.
        """
        store, search = self._store, (search, self._reader, self._game and self._gm())
        with store.reading():
            end = len(self)
            read, mark, found = store.searches.pop(search, (0, "", 0))
            if read > end or store.entry(read) != mark:  # A copy has replaced the file.
                read = found = 0
            unread = chain(self._newest_first(range(read + 1, end + 1)), self._newest_first(range(1, found + 1)))
            found = next((entry.number for entry in unread if fits(entry)), 0)
            if len(store.searches) >= MOST_SEARCHES:
                del store.searches[next(iter(store.searches))]
            store.searches[search] = end, store.entry(end), found
        return found

    def records(self) -> list[dict[str, Any]]:
        """A flat dict for each move: `number`, `time`, `name`, `move` (its kind), `move_<field>` for each of its
        fields, `faces`, `outcome`, `real_dice`, `undone`, `bot` and `text`."""
        return [entry.record() for entry in self if not entry.is_hidden]

    def evenings(self) -> list[Evening]:
        """Each has a `title`, and the numbers of its `moves`. Any moves before the first mark make an evening too."""
        marks = [self[number - 1] for number in self._store.numbers_of("StartEvening")]
        starts = {each.number: each for each in (*self[:1], *marks) if not each.undone or each.number == 1}
        found = []
        for count, (first, end) in enumerate(pairwise([*starts, len(self) + 1]), 1):
            # From the line, since in a game with secrets only the GM is given the move's fields.
            entry = starts[first]
            name = entry.text.partition(": ")[2][:-1] if entry.kind == "StartEvening" and not entry.undone else ""
            day = entry.time and "{0.day} {0:%b %Y}".format(datetime.fromisoformat(entry.time).astimezone())
            found.append(Evening(f"Evening {count}{f': {name or day}' if name or day else ''}", range(first, end)))
        return found

    def numbers(self, evening: int | None) -> range:
        """The numbers of the moves of one evening, counted from 1, or with None of all."""
        if evening is None:
            return range(1, len(self) + 1)
        evenings = self.evenings() or [Evening("", range(1, 1))]
        return evenings[whole_number(evening, "The evening", 1, len(evenings)) - 1].moves

    def within(self, numbers: range) -> Iterator[Entry]:
        for first in numbers[::BATCH]:
            yield from self._between(first, min(numbers[-1], first + BATCH - 1))

    def _newest_first(self, numbers: range) -> Iterator[Entry]:
        """Read a few at a time, since what is sought is usually near the end."""
        size = 1
        while numbers:
            yield from reversed(self._between(numbers[-size:][0], numbers[-1]))
            numbers, size = numbers[:-size], min(BATCH, size * 3)

    def _between(self, first: int, last: int) -> list[Entry]:
        with self._store.refusing_damage():
            entries = [
                replace(msgspec.json.decode(entry, type=Entry).with_move(move), undone=bool(undone))
                for entry, move, undone in self._store.entries(first, last)
            ]
            if len(entries) <= last - first or not all(is_a_time(entry.time) for entry in entries):
                raise self._store.damaged()
        if not self._game:
            return entries
        is_gm = self._reader is not None and self._reader == self._gm()
        secret = () if is_gm else [kind.__name__ for kind in self._secret_moves()]
        seen = (entry.seen_by(self._reader, self._game, is_gm) for entry in entries)
        return [replace(entry, fields={}) if entry.kind in secret else entry for entry in seen]
