"""Tells whether a user's rules have been edited, by a digest of their code. A save holds the digest and no code."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any

import msgspec

from kit.core.game import lineage
from kit.table.faults import is_the_users

_PYTHON = "{}.{}".format(*sys.version_info)
_NO_RULE = ("__doc__", "__module__", "__firstlineno__", "__annotations__")


@cache
def digest(game: type[Any]) -> str:
    """Of a game's or a case's classes, and of the user's own code and values that they name. Blank for the kit's."""
    own = {top for kind in (game, *lineage(game)) if (top := kind.__module__.partition(".")[0]) != "kit"}
    if not own:
        return ""
    words = "\0".join(_Describer(own).words(game))
    return f"{_PYTHON} {sha256(words.encode(errors='replace')).hexdigest()[:16]}"


def differ(one: str, other: str) -> bool:
    """Whether two digests show an edit. Each version of Python compiles the same code in its own way."""
    return one != other and one.split()[:1] == other.split()[:1]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _names(each)


class _Describer:
    """Puts into words what decides how code behaves, and not its comments, its layout or where it is."""

    def __init__(self, packages: set[str]) -> None:
        self._packages = packages
        self._met: dict[int, object] = {}

    def _is_the_users(self, module: str | None) -> bool:
        return str(module).partition(".")[0] in self._packages or is_the_users(str(module))

    def words(self, value: Any, names: tuple[str, ...] = ()) -> Iterator[str]:
        """`names` are those used by the code that refers to `value`: all that it can take from a module."""
        if isinstance(value, int | float | str | bytes | range | None):
            yield repr(value)
        elif isinstance(value, set | frozenset):
            yield from sorted("\0".join(_Describer(self._packages).words(each)) for each in value)
        elif isinstance(value, ModuleType):
            if self._is_the_users(value.__name__):
                yield from self._all({name: vars(value)[name] for name in names if name in vars(value)})
        elif id(value) not in self._met or isinstance(value, tuple):
            self._met[id(value)] = value
            yield type(value).__name__
            yield from self._inside(value)

    def _all(self, values: Any, names: tuple[str, ...] = ()) -> Iterator[str]:
        for each in values.items() if isinstance(values, Mapping) else enumerate(values):
            yield from self.words(each[0])
            yield from self.words(each[1], names)

    def _inside(self, value: Any) -> Iterator[str]:
        if isinstance(value, tuple | list | dict):
            yield from self._all(value)
        elif isinstance(value, CodeType):
            yield from self._all([value.co_code, value.co_names, value.co_consts])
        elif isinstance(value, partial):
            yield from self._all([value.func, value.args, value.keywords])
        elif isinstance(value, property):
            yield from self.words(value.fget)
        elif isinstance(value, type | FunctionType) and not self._is_the_users(value.__module__):
            yield value.__qualname__
        elif isinstance(value, type):
            members = {name: each for name, each in vars(value).items() if name not in _NO_RULE}
            yield from self._all([value.__bases__, getattr(value, "__struct_defaults__", ())])
            yield from self._all({name: each for name, each in members.items() if name[:2] != "__" or callable(each)})
        elif isinstance(value, FunctionType):
            yield from self._function(value)
        elif isinstance(value, msgspec.Struct):
            yield from self._all([type(value), *msgspec.structs.astuple(value)])
        elif hasattr(value, "__wrapped__"):
            yield from self.words(value.__wrapped__)
        elif self._is_the_users(type(value).__module__):
            yield from self._all([type(value), getattr(value, "__dict__", None)])
        elif hasattr(value, "as_integer_ratio") or hasattr(value, "tolist"):
            yield str(value)

    def _function(self, function: FunctionType) -> Iterator[str]:
        code, names = function.__code__, tuple(_names(function.__code__))
        kept = tuple(None if each is function.__doc__ else each for each in code.co_consts)
        yield from self._all([code.replace(co_consts=kept), function.__defaults__, function.__kwdefaults__])
        yield from self._all(
            {name: function.__globals__[name] for name in names if name in function.__globals__}, names
        )
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # It has not been given a value yet.
                yield from self.words(cell.cell_contents, names)
