"""Whoever hears of a table's moves: widgets that redraw, and the user's own callbacks."""

import sys
import threading
import traceback
import weakref
from collections.abc import Callable
from contextlib import suppress
from inspect import iscoroutinefunction, ismethod

from kit.core import BadInput
from kit.core.words import quoted
from kit.table.connection import SaveError
from kit.table.faults import located
from kit.table.log import Entry, Log

# JupyterLab may run callbacks on a thread of their own, while tables are watched from the main one.
LOCK = threading.RLock()


def show_traceback() -> None:
    """Of the exception being handled: in a notebook as IPython shows one, and otherwise on stderr."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    (shell.showtraceback if shell else traceback.print_exc)()


class _Listener:
    """Hands a callback each entry that is new in a log, once and in order."""

    def __init__(self, log: Log, callback: Callable[[Entry], object], check: Callable[[], object]) -> None:
        self.log, self.callback, self.check = log, callback, check
        self.heard = len(log)
        self.busy = threading.Lock()


class Followers:
    """`add` takes a function of no arguments, to call at any change. A method does not keep its widget alive."""

    def __init__(self, is_gone: Callable[[], bool]) -> None:
        self._is_gone = is_gone
        self._held: list[Callable[[], Callable[[], object] | None]] = []
        self._listeners: list[_Listener] = []
        self.faults, self.fault, self.mistake = 0, "", ""
        """How many callbacks have raised, what the last one did, and where if it was in the user's own code."""

    def __bool__(self) -> bool:
        return bool(self._listeners) or any(held() for held in self._held)

    @property
    def listening(self) -> bool:
        return bool(self._listeners)

    def add(self, method: Callable[[], object]) -> None:
        self._held.append(weakref.WeakMethod(method) if ismethod(method) else lambda: method)

    def remove(self, method: Callable[[], object]) -> None:
        self._held = [each for each in self._held if each() not in (None, method)]

    def listen(self, log: Log, callback: Callable[[Entry], object], check: Callable[[], object]) -> Callable[[], None]:
        """Gives the function that stops it. It stops by itself once `check` refuses."""
        if not callable(callback):
            raise BadInput(f"on_move takes a function of one log entry, not {quoted(callback)}.")
        if iscoroutinefunction(callback):
            raise BadInput("on_move takes a plain function, not an async def: have it start a task, if it must wait.")
        self._listeners.append(listener := _Listener(log, callback, check))
        return lambda: self._stop(listener)

    def _stop(self, listener: _Listener) -> None:
        self._listeners = [each for each in self._listeners if each is not listener]

    def safely(self, callback: Callable[[], object]) -> None:
        """A move is saved before anyone hears of it, and no fault of theirs may seem to refuse it."""
        try:
            callback()
        except Exception as error:
            if isinstance(error, SaveError) and self._is_gone():
                return  # No fault of the callback's, and every component says so.
            self.faults, self.fault, self.mistake = self.faults + 1, type(error).__name__, located(error)
            show_traceback()

    def tell_listeners(self) -> None:
        for listener in self._listeners:
            # A callback may itself play a move, which it then hears of in its turn.
            if listener.busy.acquire(blocking=False):
                try:
                    with suppress(SaveError):
                        self._catch_up(listener)
                finally:
                    listener.busy.release()

    def _catch_up(self, listener: _Listener) -> None:
        listener.heard = min(listener.heard, len(listener.log))
        while listener in self._listeners and listener.heard < len(listener.log):
            try:
                listener.check()
            except SaveError:
                raise
            except BadInput:
                return self._stop(listener)
            entry = listener.log[listener.heard]
            listener.heard += 1
            if not entry.is_hidden:
                self.safely(lambda: listener.callback(entry))  # noqa: B023

    def tell(self) -> None:
        self.tell_listeners()
        for each in list(self._held):
            # One follower may close another, and a lost file must not stop the rest from hearing of it.
            if each in self._held and (method := each()):
                with suppress(SaveError):
                    method() if ismethod(method) else self.safely(method)
