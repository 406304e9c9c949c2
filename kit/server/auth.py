"""Who is asking. A valid link earns a browser a cookie; without one it is served nothing."""

import asyncio
import secrets
from contextlib import suppress
from typing import Any

from jupyter_server.auth.identity import IdentityProvider, User
from tornado.web import RequestHandler

from kit.table.connection import TableHeld
from kit.table.shelf import Access, Shelf

COOKIE_DAYS = 365
HELD_SECONDS = 4


def _cookie(handler: RequestHandler, name: str) -> str | None:
    # Cookies ignore the port, and one computer may run two kits.
    value = handler.get_signed_cookie(f"playkit-{name}-{handler.settings['port']}", max_age_days=COOKIE_DAYS)
    return value.decode() if value else None


def _set_cookie(handler: RequestHandler, name: str, value: str) -> None:
    name = f"playkit-{name}-{handler.settings['port']}"
    handler.set_signed_cookie(name, value, expires_days=COOKIE_DAYS, httponly=True, samesite="Lax")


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


async def admit(handler: RequestHandler) -> tuple[Access, str, str] | None:
    """The page's rights, its token and the browser's id. A token in the address outranks the host's cookie."""
    shelf: Shelf = handler.settings["shelf"]
    token = handler.get_query_argument("token", None)
    if token is None and _cookie(handler, "host"):
        token = await asyncio.to_thread(lambda: shelf.host_token)
    if not token or not (access := await _look_up(shelf, token)):
        return None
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
