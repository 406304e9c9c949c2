"""Forks kernels from one process that has the kit loaded: they start in a moment and share its memory."""

import atexit
import multiprocessing
import os
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any


def available() -> bool:
    """Without it, as on Windows or with PLAYKIT_NO_FORK set, each kernel is an ordinary process."""
    return "forkserver" in multiprocessing.get_all_start_methods() and not os.environ.get("PLAYKIT_NO_FORK")


def give_up() -> None:
    """A forked kernel died as it started, as some systems' libraries make it do. The rest are ordinary processes."""
    if available():
        os.environ["PLAYKIT_NO_FORK"] = "1"
        print("A page's process ended as it started, so pages will now start the slower way.", flush=True)


def start() -> None:
    # The solvers' matrices are small, and a pool of threads for each page would only cost memory.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    if available():
        from multiprocessing import forkserver, util

        forkserver.set_forkserver_preload(["kit.server.preload"])
        try:
            forkserver.ensure_running()
            # multiprocessing removes its folder at exit, and prints a traceback if the system has already done so.
            atexit.register(Path(util.get_temp_dir()).mkdir, 0o700, parents=True, exist_ok=True)
        except OSError:  # The temporary folder's path is too long for a socket, say.
            os.environ["PLAYKIT_NO_FORK"] = "1"


def revive() -> None:
    """Starts another if its socket has been removed. The old one stays, for the kernels that it forked."""
    if not available():
        return
    from multiprocessing import forkserver

    server: Any = forkserver._forkserver
    if str(address := server._forkserver_address).startswith(os.sep) and not Path(address).exists():
        multiprocessing.current_process()._config.pop("tempdir", None)  # type: ignore[attr-defined]
        Path(tempfile.gettempdir()).mkdir(parents=True, exist_ok=True)
        server.__init__()
        start()


def _become_kernel(connection_file: str, environment: dict[str, str]) -> None:
    from kit.server import kernel

    os.setsid()
    os.environ.clear()
    os.environ.update(environment)
    kernel.main(connection_file)


class ForkedKernel:
    """A forked kernel, with as much of `subprocess.Popen` as jupyter_client uses."""

    stdin = stdout = stderr = None

    def __init__(self, connection_file: str, environment: dict[str, str]) -> None:
        context: Any = multiprocessing.get_context("forkserver")
        self._process = context.Process(target=_become_kernel, args=(connection_file, environment), daemon=True)
        self._process.start()
        self.pid: int = self._process.pid

    def poll(self) -> int | None:
        code: int | None = self._process.exitcode
        return code

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if (code := self.poll()) is None:
            raise subprocess.TimeoutExpired("kernel", timeout or 0)
        return code

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            with suppress(ProcessLookupError):  # It may end between the two.
                os.kill(self.pid, number)

    def kill(self) -> None:
        self._process.kill()

    def terminate(self) -> None:
        self._process.terminate()
