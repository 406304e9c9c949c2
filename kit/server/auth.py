"""Who is asking. A valid link earns a browser a cookie; without one it is served nothing."""

import asyncio
import secrets
from contextlib import suppress
from typing import Any

from jupyter_server.auth.identity import IdentityProvider, User
from tornado.web import RequestHandler

from kit.table.connection import TableHeld
from kit.table.shelf import Access, Shelf
from kit.teaching import classroom
from kit.teaching.classroom.records import lessons_open
from kit.ui.environment import served_path

COOKIE_DAYS = 365
HELD_SECONDS = 4


def _cookie(handler: RequestHandler, name: str) -> str | None:
    # Cookies ignore the port, and one computer may run two kits.
    value = handler.get_signed_cookie(f"playkit-{name}-{handler.settings['port']}", max_age_days=COOKIE_DAYS)
    return value.decode() if value else None


def _set_cookie(handler: RequestHandler, name: str, value: str) -> None:
    name = f"playkit-{name}-{handler.settings['port']}"
    secure = {"secure": True} if handler.settings["origin"] else {}
    options: Any = {"path": served_path() or "/", "httponly": True, "samesite": "Lax", **secure}
    handler.set_signed_cookie(name, value, expires_days=COOKIE_DAYS, **options)


def visitor(handler: RequestHandler) -> str | None:
    """The browser's id. It gets the page's scripts and the browser's own kernels, and no rights at any table."""
    return _cookie(handler, "visitor")


async def _look_up(shelf: Shelf, token: str) -> Access | None:
    """Neither the loop nor a thread waits for a table's lock, so that one held table holds up nobody else."""
    for _ in range(HELD_SECONDS * 20):
        with suppress(TableHeld):
            return await asyncio.to_thread(shelf.admit, token, wait=0)
        await asyncio.sleep(0.05)
    return await asyncio.to_thread(shelf.admit, token, wait=0)


class LessonsClosed(Exception):
    """A link to a table gives the lessons only to a pupil, and not while they would give an answer away."""


async def admit(handler: RequestHandler) -> tuple[Access, str, str] | None:
    """The page's rights, its token and the browser's id. A token in the address outranks the host's cookie."""
    shelf: Shelf = handler.settings["shelf"]
    token = handler.get_query_argument("token", None)
    if token is None and _cookie(handler, "host"):
        token = await asyncio.to_thread(lambda: shelf.host_token)
    # A lesson's links to the next hold no token.
    to_lessons = token is None or "lessons" in handler.request.query_arguments
    token = _cookie(handler, "lessons") if token is None else token
    if not token or not (access := await _look_up(shelf, token)):
        return None
    if to_lessons and access.link:
        is_pupil = access.role == "seat" and access.game.partition("/")[0] == classroom.Game.name
        if not (is_pupil and await asyncio.to_thread(lessons_open, shelf, access.name)):
            raise LessonsClosed
        access = Access("lessons")
    if access.role == "lessons":
        _set_cookie(handler, "lessons", token)
    browser = visitor(handler) or secrets.token_urlsafe(16)
    _set_cookie(handler, "visitor", browser)
    if access.role == "host":
        _set_cookie(handler, "host", "yes")
    return access, token, browser


class KernelOwner(IdentityProvider):
    """For Jupyter's own handlers, which here all serve one kernel: only the browser that it was started for."""

    def get_user(self, handler: Any) -> User | None:
        browser = visitor(handler)
        owns = handler.settings["pages"].owns(browser, handler.path_kwargs.get("kernel_id", ""))
        return User("player") if owns else None
