"""What a move changed, as a list of edits to JSON that can be made forwards or backwards.

An edit is `[path, old, new]` for one value, or `[path, at, old, new]` for a run of a list's items or an object's
members. The order of members is kept, since games rely on it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from msgspec import Raw, json

Path = tuple[str | int, ...]
Edit = tuple[Any, ...]

# Decoded a level at a time, so that whatever has not changed is only compared as bytes.
_members, _items = json.Decoder(dict[str, Raw]).decode, json.Decoder(list[Raw]).decode
_SMALL_ITEM = 40


def between(old: bytes, new: bytes) -> str:
    """The edits that make `new` from `old`."""
    return json.encode(list(_edits(Raw(old), Raw(new), ()))).decode()


def _edits(old: Raw, new: Raw, path: Path) -> Iterator[Edit]:
    if old == new:
        return
    kinds = memoryview(old)[0], memoryview(new)[0]
    if kinds == (ord("{"),) * 2:
        yield from _member_edits(_members(old), _members(new), path)
    elif kinds == (ord("["),) * 2:
        yield from _item_edits(_items(old), _items(new), path)
    else:
        yield path, old, new


def _runs(old: Sequence[Any], new: Sequence[Any], matched: bool) -> Iterator[tuple[int, int, int, int]]:
    """Where the two differ, from the end backwards. Unless `matched`, that is one run."""
    start, (end, stop) = 0, (len(old), len(new))
    while start < min(end, stop) and old[start] == new[start]:
        start += 1
    while start < min(end, stop) and old[end - 1] == new[stop - 1]:
        end, stop = end - 1, stop - 1
    if not matched or min(end, stop) - start < 2:
        if max(end, stop) > start:
            yield start, end, start, stop
        return
    for kind, a, b, c, d in reversed(SequenceMatcher(None, old[start:end], new[start:stop], False).get_opcodes()):
        if kind != "equal":
            yield start + a, start + b, start + c, start + d


def _member_edits(old: dict[str, Raw], new: dict[str, Raw], path: Path) -> Iterator[Edit]:
    was, now = list(old), list(new)
    runs = list(_runs(was, now, True)) if was != now else []
    gone = {key for a, b, _, _ in runs for key in was[a:b]}
    for key, value in old.items():
        if key not in gone and value != new[key]:
            yield from _edits(value, new[key], (*path, key))
    # Every removal comes first, because a member that moves is removed and then added.
    yield from ((path, a, {key: old[key] for key in was[a:b]}, {}) for a, b, _, _ in runs if a < b)
    yield from ((path, c, {}, {key: new[key] for key in now[c:d]}) for _, _, c, d in reversed(runs) if c < d)


def _item_edits(old: list[Raw], new: list[Raw], path: Path) -> Iterator[Edit]:
    large = sum(map(len, old)) > _SMALL_ITEM * len(old)
    for a, b, c, d in _runs(list(map(bytes, old)), list(map(bytes, new)), large):
        if large and b - a == d - c:
            for at in range(b - a):
                yield from _edits(old[a + at], new[c + at], (*path, a + at))
        else:
            yield path, a, old[a:b], new[c:d]


def apply(document: dict[str, Any], change: str | list[Any], *, backwards: bool = False) -> None:
    """Makes the edits, or takes them back, in decoded JSON."""
    edits = json.decode(change) if isinstance(change, str) else change
    for path, *at, old, new in reversed(edits) if backwards else edits:
        old, new = (new, old) if backwards else (old, new)
        # A game may have dropped a field since the move was made.
        with suppress(KeyError):
            target: Any = document
            for step in path if at else path[:-1]:
                target = target[step]
            if not at:
                target[path[-1]] = new
            elif isinstance(target, list):
                target[at[0] : at[0] + len(old)] = new
            else:
                for key in (*old, *new):
                    target.pop(key, None)
                after = {key: target.pop(key) for key in list(target)[at[0] :]} if new else {}
                target |= new | after
