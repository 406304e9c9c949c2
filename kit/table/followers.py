"""Whoever redraws when a table changes."""

import weakref
from collections.abc import Callable
from contextlib import suppress

from kit.table.store import SaveError


class Followers:
    """Bound methods, held weakly, so that a table keeps no widget alive."""

    def __init__(self) -> None:
        self._methods: list[weakref.WeakMethod[Callable[[], None]]] = []

    def __bool__(self) -> bool:
        return any(method() for method in self._methods)

    def add(self, method: Callable[[], None]) -> None:
        self._methods.append(weakref.WeakMethod(method))

    def remove(self, method: Callable[[], None]) -> None:
        self._methods = [each for each in self._methods if each() not in (None, method)]

    def tell(self) -> None:
        for each in list(self._methods):
            # One follower may close another, and a lost file must not stop the rest from hearing of it.
            if each in self._methods and (method := each()):
                with suppress(SaveError):
                    method()
