"""A position: all that a move can change at a table, and its form in the file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, get_args, get_origin

import msgspec
from msgspec.structs import replace

from kit.core import BadInput, Game
from kit.table import changes
from kit.table.connection import SaveError
from kit.table.store import Store


class Position(NamedTuple):
    """`game` holds the rulings, and `bots` the policy of each seat that a bot plays, by key."""

    game: Game[Any]
    state: Any
    bots: dict[str, str]

    def as_json(self) -> bytes:
        state = msgspec.Raw(sure_to_read(self.game, self.state, self.game.state_type))
        return msgspec.json.encode({"rulings": self.game, "state": state, "bots": self.bots})


def sure_to_read(game: Game[Any], value: object, kind: type) -> bytes:
    """As JSON. Structs check nothing, and a field of the wrong type would leave a table that cannot be opened."""
    try:
        msgspec.json.decode(encoded := msgspec.json.encode(value), type=kind)
    except (msgspec.ValidationError, TypeError) as error:
        problem, _, where = str(error).partition(" - at ")
        field = f"{kind.__name__}{where.strip('`$')}".replace("Entry", "Step", 1)
        raise BadInput(f"The rules of {game.title} gave {field} a value that cannot be saved: {problem}.") from None
    return encoded


def read(store: Store, kind: type[Game[Any]], saved: bytes) -> Position:
    with store.refusing_damage():
        parts = msgspec.json.decode(saved, type=dict[str, msgspec.Raw])
        # Before format 3 the bots were kept beside the log.
        bots = msgspec.json.decode(parts.get("bots") or store.about("bots") or "{}", type=dict[str, str])
        try:
            game = msgspec.json.decode(parts["rulings"], type=kind)
            return Position(game, msgspec.json.decode(parts["state"], type=kind.state_type), bots)
        except msgspec.ValidationError as error:
            if kind.__module__.startswith("kit."):
                raise
            raise SaveError(f"{store.label} does not fit these rules as they now are. {_misfit(error)}") from None


def _misfit(error: msgspec.ValidationError) -> str:
    problem, _, where = str(error).partition(" - at ")
    if missing := re.search(r"required field `(.+)`", problem):
        return f"It was saved without the field {missing[1]}: give that field a default."
    return f"The field {where.strip('`$.')} was saved as another type ({problem}): put its type back, or rename it."


class _Rereader:
    """Follows a log's changes, and decodes only what each touched: a field of the state, or one item of a field."""

    def __init__(self, store: Store, kind: type[Game[Any]]) -> None:
        self._store, self._kind = store, kind
        self._saved = msgspec.json.decode(store.position(0))
        self.position = read(store, kind, store.position(0))
        self._fields = {field.encode_name: field for field in msgspec.structs.fields(kind.state_type)}
        self._items: dict[str, dict[int, tuple[Any, Any]]] = defaultdict(dict)
        """By field, each item's JSON and its value, under the id of the JSON."""

    def apply(self, change: str) -> None:
        touched: set[Any] = set()
        for edit in msgspec.json.decode(change):
            path = edit[0]
            touched.add(path[1] if path[:1] == ["state"] and path[1:] else None)
            if path[:1] == ["state"] and path[2:]:
                with suppress(LookupError):
                    self._items[path[1]].pop(id(self._saved["state"][path[1]][path[2]]))
            changes.apply(self._saved, [edit])
        try:
            fresh = {self._fields[name].name: self._field(name) for name in touched}
            self.position = self.position._replace(state=replace(self.position.state, **fresh))
        except (KeyError, TypeError, AttributeError, msgspec.ValidationError):
            # It touched more than the state's fields.
            self.position = read(self._store, self._kind, msgspec.json.encode(self._saved))

    def _field(self, name: str) -> Any:
        kind, saved = self._fields[name].type, self._saved["state"][name]
        origin, inner = get_origin(kind), get_args(kind)
        if origin is dict and inner[0] is str:
            return dict(zip(saved, self._each(name, inner[1], saved.values()), strict=True))
        if origin is tuple and inner[1:] == (...,):
            return tuple(self._each(name, inner[0], saved))
        return _as(kind, saved)

    def _each(self, name: str, kind: Any, saved: Iterable[Any]) -> list[Any]:
        known = self._items[name]
        pairs = [known.get(id(item)) or (item, _as(kind, item)) for item in saved]
        self._items[name] = {id(pair[0]): pair for pair in pairs}
        return [value for _, value in pairs]


def _as(kind: Any, saved: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(saved), type=kind)


def each(store: Store, kind: type[Game[Any]], last: int) -> Iterator[Position]:
    """The position after each row, from 0 to `last`. A row costs what it changed, however large the state."""
    with store.refusing_damage():
        yield (reader := _Rereader(store, kind)).position
        for change in store.changes(last):
            reader.apply(change)
            yield reader.position
