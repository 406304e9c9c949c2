"""Starts, counts and ends the kernels: one for each open page, and none for a closed one."""

import asyncio
import os
import sys
import tempfile
import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager, ServerKernelManager

from kit.pages import presence
from kit.pages.notebooks import DASHBOARDS, Page
from kit.server import fork_server
from kit.server.light_kernel import WANTED
from kit.server.limits import HOST_SPARE, Rates, most_for_a_link

CONNECT_SECONDS = 90
"""How long a kernel waits for its page to finish loading."""


class OwnKernelSpec(KernelSpecManager):
    """Always this Python, whatever kernelspecs the user has."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(argv=[sys.executable, "-m", "kit.server.kernel", "{connection_file}"], language="python")


class _Forking(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> Any:
        forked: Any = await asyncio.to_thread(fork_server.ForkedKernel, cmd[-1], kwargs["env"])
        self.process, self.pid = forked, forked.pid
        return self.connection_info


class PageKernel(ServerKernelManager):
    async def start_kernel(self, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        # A page whose kernel has died reloads. A restarted kernel would have none of its widgets.
        self.autorestart = False
        if fork_server.available():
            # Sockets in the private folder: many kernels starting at once can race for TCP ports.
            self.transport, self.cache_ports = "ipc", False
            self.ip = str(Path(self.connection_file).with_name(uuid.uuid4().hex[:10]))
            self.provisioner = _Forking(kernel_id=kwargs["kernel_id"], kernel_spec=self.kernel_spec, parent=self)
        return await super().start_kernel(*args, **kwargs)


class PageKernels(AsyncMappingKernelManager):
    def start_watching_activity(self, kernel_id: str) -> None:
        """Not watched: that decodes every message a second time, for a culler that pages do not need."""
        kernel: Any = self.get_kernel(kernel_id)
        kernel.last_activity, kernel.execution_state = datetime.now(UTC), "idle"


class _Owner(NamedTuple):
    visitor: str
    token: str
    role: str


class Pages:
    """The open pages: which browser each kernel belongs to. A launch counts from the moment that it is allowed."""

    def __init__(self, manager: Any, most: int, fit: int, online: bool) -> None:
        """`most` is the cap on tables' pages, and again on lessons. `fit` is what the computer can hold of both."""
        self.manager, self.most, self._fit, self._online = manager, most, fit, online
        self.lines: dict[str, list[int]] = {}
        """For each kernel, how many messages its page has sent, and been sent."""
        self._owners: dict[str, _Owner] = {}
        self._rates = Rates()
        self._unconnected: dict[str, asyncio.TimerHandle] = {}
        self._ending: set[asyncio.Task[None]] = set()

    def link_may_open(self, token: str, role: str) -> bool:
        """Whether a link is within its own limits. Filling the whole server is for `reserve` to refuse."""
        most = most_for_a_link(role, self.most, self._online)
        crowded = most < self.most and sum(each.token == token for each in self._owners.values()) >= most
        return role == "host" or ((role == "lessons" or not crowded) and self._rates.allow(token, role))

    def reserve(self, visitor: str, token: str, role: str) -> str | None:
        """The id for a new kernel, or None if there is no room. A lesson has a place only while no table needs it."""
        lessons = [each for each, owner in self._owners.items() if owner.role == "lessons"]
        spare = HOST_SPARE if role == "host" else 0
        if (len(lessons) if role == "lessons" else len(self._owners) - len(lessons)) >= self.most + spare:
            return None
        if len(self._owners) >= self._fit + spare:
            if role == "lessons" or not lessons:
                return None
            self.end(lessons[-1])
        kernel_id = str(uuid.uuid4())
        self._owners[kernel_id] = _Owner(visitor, token, role)
        return kernel_id

    async def start(self, kernel_id: str, query: str, page: Page) -> Any:
        self._keep_a_private_folder()
        private = str(Path(self.manager.connection_dir) / "ipython")
        environment = {**os.environ, "QUERY_STRING": query, "IPYTHONDIR": private, "PLAYKIT_PAGE": page.route}
        environment["PLAYKIT_BESIDE"] = str(page.path.parent) if page.path and page.kind == "own" else ""
        environment[WANTED] = "1" if page.path and page.path.parent == DASHBOARDS else ""
        environment["PLAYKIT_GUEST"] = "" if self._owners[kernel_id].role == "host" else "1"
        environment[presence.FOLDER] = self.manager.connection_dir
        await self.manager.start_kernel(kernel_id=kernel_id, env=environment)
        return self.manager.get_kernel(kernel_id)

    def _keep_a_private_folder(self) -> None:
        """A system clears out old temporary files, even those of a server that is still running."""
        folder = Path(self.manager.connection_dir)
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700, parents=True)
        if hasattr(os, "getuid") and folder.lstat().st_uid != os.getuid():  # Another user has taken its name.
            self.manager.connection_dir = tempfile.mkdtemp(prefix="playkit-")
        fork_server.revive()

    def await_browser(self, kernel_id: str) -> None:
        self._unconnected[kernel_id] = asyncio.get_running_loop().call_later(CONNECT_SECONDS, self.end, kernel_id)

    def connected(self, kernel_id: str) -> None:
        if timer := self._unconnected.pop(kernel_id, None):
            timer.cancel()

    def owns(self, visitor: str | None, kernel_id: str) -> bool:
        return kernel_id in self._owners and self._owners[kernel_id].visitor == visitor

    async def is_alive(self, kernel_id: str) -> bool:
        return (
            kernel_id in self._owners
            and kernel_id in self.manager
            and await self.manager.get_kernel(kernel_id).is_alive()
        )

    def end(self, kernel_id: str) -> None:
        """Kills a kernel. That loses nothing: a move is on disk before it is shown."""
        self.connected(kernel_id)
        self.lines.pop(kernel_id, None)
        if self._owners.pop(kernel_id, None) is not None and kernel_id in self.manager:
            task = asyncio.ensure_future(self._kill(kernel_id))
            self._ending.add(task)
            task.add_done_callback(self._ending.discard)

    async def close_lessons(self, are_open: Callable[[str], bool]) -> None:
        """Ends the lessons of pupils whose class has a question unrevealed. Their work is kept on their devices."""
        classes = {key: each.token.rpartition(".")[0] for key, each in self._owners.items() if each.role == "lessons"}
        closed = {name for name in set(classes.values()) if name and not await asyncio.to_thread(are_open, name)}
        for kernel_id, name in classes.items():
            if name in closed:
                self.end(kernel_id)

    async def _kill(self, kernel_id: str) -> None:
        await self.manager.get_kernel(kernel_id).provisioner.kill()
        with suppress(RuntimeError, ProcessLookupError):
            await self.manager.shutdown_kernel(kernel_id, now=True)

    async def end_all(self) -> None:
        for kernel_id in list(self._owners):
            self.end(kernel_id)
        await asyncio.gather(*self._ending, return_exceptions=True)
